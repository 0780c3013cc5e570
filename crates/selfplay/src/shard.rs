//! A shard: one file of games that were played to one plan from one seed.
//!
//! Numbers are little-endian, and a point is two bytes: its column and its row from the bottom.
//!
//! | bytes | what |
//! |---|---|
//! | 8, 1 | `narabeSP`, and the format's version: 1 |
//! | 1, 1, 1 | the rule's place in `Rule::ALL`, the width, the height |
//! | 4, 1, 8, 4 | nodes a move, stray moves in a hundred, the seed, the number of games |
//! | 1, 1, 2 | for each game: the winner (0 none, 1 black, 2 white), the opening's stones, the moves |
//! | 2 each, 6 each | its opening's points; then for each move the point played, the best point, the score |
//! | 4 | the CRC-32 of all that came before |

use narabe_engine::{Engine, Network, Score, Timer};
use narabe_rules::{Point, Position, Rule, Side, Size, Variant};

use crate::{ScoredMove, SelfPlayGame, SelfPlayPlan, opening, play};

const MAGIC: &[u8; 8] = b"narabeSP";
const VERSION: u8 = 1;
const WINNERS: [Option<Side>; 3] = [None, Some(Side::Black), Some(Side::White)];

/// Games that were played to one plan from one seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shard {
    /// How they were played.
    pub plan: SelfPlayPlan,
    /// What chose their openings and stray moves.
    pub seed: u64,
    /// The games.
    pub games: Vec<SelfPlayGame>,
}

/// Why bytes are no shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ShardError {
    #[error("this is not a shard of self-play games")]
    NotAShard,
    #[error("the shard has format {0}, and this narabe reads format {VERSION}")]
    Version(u8),
    #[error("the shard is damaged or cut short: its checksum is wrong")]
    Checksum,
    #[error("the shard has {what} at byte {byte}")]
    Malformed { what: &'static str, byte: usize },
}

impl Shard {
    /// Plays so many games, and calls `played` after each. Gives nothing once `stop` is stopped.
    pub fn play(
        plan: SelfPlayPlan,
        network: &Network,
        seed: u64,
        games: usize,
        stop: &dyn Timer,
        played: &dyn Fn(),
    ) -> Option<Shard> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut engines = [Engine::default().with_network(network.clone())];
        let games = (0..games).map(|_| {
            let opening = opening(plan.variant, &mut engines[0], &mut random);
            let game = play(&plan, opening, &mut engines, &mut random);
            played();
            (!stop.stopped()).then_some(game)
        });
        Some(Shard { plan, seed, games: games.collect::<Option<_>>()? })
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let variant = self.plan.variant;
        let size = variant.size();
        let point = |point: Point| [point.column() as u8, point.row() as u8];
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, variant.rule() as u8, size.width() as u8, size.height() as u8]);
        bytes.extend(self.plan.nodes.to_le_bytes());
        bytes.push(self.plan.stray_percent);
        bytes.extend(self.seed.to_le_bytes());
        bytes.extend((self.games.len() as u32).to_le_bytes());
        for game in &self.games {
            bytes.extend([game.winner.map_or(0, |side| side as u8 + 1), game.opening.len() as u8]);
            bytes.extend((game.turns.len() as u16).to_le_bytes());
            bytes.extend(game.opening.iter().copied().flat_map(point));
            for turn in &game.turns {
                let score = (turn.score.points() as i16).to_le_bytes();
                bytes.extend([point(turn.played), point(turn.best), score].as_flattened());
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the file. Every move in what it gives is on an empty point of the board.
    pub fn from_bytes(bytes: &[u8]) -> Result<Shard, ShardError> {
        match bytes.strip_prefix(MAGIC) {
            None => return Err(ShardError::NotAShard),
            Some(&[version, ..]) if version != VERSION => return Err(ShardError::Version(version)),
            Some(_) => {}
        }
        let (bytes, sum) = bytes.split_last_chunk().ok_or(ShardError::Checksum)?;
        if crc32fast::hash(bytes) != u32::from_le_bytes(*sum) {
            return Err(ShardError::Checksum);
        }
        let mut reader = ShardReader { bytes, at: MAGIC.len() + 1 };
        let [rule, width, height] = reader.take()?.map(usize::from);
        let variant = Rule::ALL.get(rule).zip(Size::new(width, height).ok());
        let variant = variant.and_then(|(&rule, size)| Variant::new(rule, size, 5).ok());
        let plan = SelfPlayPlan {
            variant: variant.ok_or(reader.malformed("an unknown game"))?,
            nodes: u32::from_le_bytes(reader.take()?),
            stray_percent: u8::from_le_bytes(reader.take()?),
        };
        let seed = u64::from_le_bytes(reader.take()?);
        let games = (0..u32::from_le_bytes(reader.take()?)).map(|_| reader.game(plan.variant));
        Ok(Shard { plan, seed, games: games.collect::<Result<_, _>>()? })
    }
}

struct ShardReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl ShardReader<'_> {
    fn malformed(&self, what: &'static str) -> ShardError {
        ShardError::Malformed { what, byte: self.at }
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], ShardError> {
        let bytes = self.bytes.get(self.at..).and_then(<[u8]>::first_chunk);
        let bytes = *bytes.ok_or(self.malformed("an early end"))?;
        self.at += N;
        Ok(bytes)
    }

    fn empty_point(&mut self, position: &Position) -> Result<Point, ShardError> {
        let [column, row] = self.take()?.map(usize::from);
        let point = Point::new(column, row).filter(|&point| position.is_empty(point));
        point.ok_or(self.malformed("a move that is not on an empty point"))
    }

    fn game(&mut self, variant: Variant) -> Result<SelfPlayGame, ShardError> {
        let [winner, stones] = self.take()?.map(usize::from);
        let winner = *WINNERS.get(winner).ok_or(self.malformed("an unknown result"))?;
        let moves = u16::from_le_bytes(self.take()?);
        let mut position = Position::new(variant);
        let mut game = SelfPlayGame { opening: Vec::new(), turns: Vec::new(), winner };
        for _ in 0..stones {
            let point = self.empty_point(&position)?;
            position.place(point);
            game.opening.push(point);
        }
        for _ in 0..moves {
            let played = self.empty_point(&position)?;
            let best = self.empty_point(&position)?;
            let score = Score::from_points(i16::from_le_bytes(self.take()?).into());
            position.place(played);
            game.turns.push(ScoredMove { played, best, score });
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use narabe_engine::Stopwatch;

    use super::*;

    fn shard(seed: u64) -> Shard {
        let plan =
            SelfPlayPlan { variant: Variant::usual(Rule::Renju), nodes: 200, stray_percent: 10 };
        Shard::play(plan, &Network::default(), seed, 4, &Stopwatch::start(), &|| {}).unwrap()
    }

    #[test]
    fn a_seed_gives_its_own_games_and_they_read_back_whole() {
        assert_eq!(Shard::from_bytes(&shard(1).to_bytes()), Ok(shard(1)));
        assert_ne!(shard(1).games, shard(2).games);
    }

    #[test]
    fn any_damage_is_refused() {
        let bytes = shard(3).to_bytes();
        for place in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[place] ^= 0x55;
            assert!(Shard::from_bytes(&damaged).is_err(), "byte {place}");
            assert!(Shard::from_bytes(&bytes[..place]).is_err(), "cut at {place}");
        }
        let mut newer = bytes;
        newer[MAGIC.len()] = 2;
        assert_eq!(Shard::from_bytes(&newer), Err(ShardError::Version(2)));
    }
}
