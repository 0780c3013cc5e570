//! One search or proof as a line of text, in its position's canonical orientation.
//!
//! ```text
//! 5d0f3a9c1b2e4f60 search 2 14 912000 2000 31:h8,i9,j7 -12:g7,h9 ;
//! 5d0f3a9c1b2e4f60 fours win 12 h8,i8,h9,h10,h5 ;
//! ```

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use narabe_players::{Method, PrincipalVariation, Reasoning, Score, Thought};
use narabe_rules::{Game, Move, Position, PositionHashes, PositionKey, Symmetry};

use crate::{By, Solution, Verdict};

/// A smaller search is over in a moment, and is not worth a line.
const FEWEST_NODES: u64 = 10_000;
/// More of a line than this is guesswork, unless it is forced.
const LONGEST_LINE: usize = 20;
/// Ends an entry, so that one that was cut short is not taken for whole.
const END: &str = " ;";

/// A search or a proof, under the key of its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) key: PositionKey,
    pub(super) found: Found,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Search(Search),
    Proof(By, Solution),
}

/// The lines that the engine found at full strength, with every move to choose from.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Search {
    /// The best first. Never empty.
    pub lines: Vec<PrincipalVariation>,
    /// How many lines were asked for. A position may have fewer.
    pub width: usize,
    /// In plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Search {
    /// The search behind a thought of the engine's, for which so many lines were asked.
    pub fn of(thought: &Thought, width: usize) -> Option<Search> {
        let Reasoning::Engine { ref variations, depth, nodes, elapsed } = thought.reasoning else {
            return None;
        };
        Some(Search { lines: variations.clone(), width, depth, nodes, elapsed })
    }

    /// The same search as a thought about its position.
    pub fn thought(self, position: &Position) -> Thought {
        let Search { lines: variations, depth, nodes, elapsed, .. } = self;
        Thought {
            player: Method::Engine.strongest(),
            position: position.clone(),
            score: variations[0].score.points(),
            line: variations[0].moves.clone(),
            reasoning: Reasoning::Engine { variations, depth, nodes, elapsed },
        }
    }

    /// Whether it has as many lines as `other`, and is as deep.
    pub fn covers(&self, other: &Search) -> bool {
        self.width >= other.width && self.rank() >= other.rank()
    }

    /// A search ends early at a forced result, which outranks any depth.
    pub(super) fn rank(&self) -> (bool, u32) {
        (self.lines[0].score.plies_to_end().is_some(), self.depth)
    }
}

impl Entry {
    /// The entry for a search, if that is deep enough to keep.
    pub fn of_search(position: &Position, search: &Search) -> Option<Entry> {
        let mut search = search.clone();
        for line in search.lines.iter_mut().filter(|line| line.score.plies_to_end().is_none()) {
            line.moves.truncate(LONGEST_LINE);
        }
        let is_deep = search.depth > 0 && (search.nodes >= FEWEST_NODES || search.rank().0);
        is_deep.then(|| Entry::new(position, Found::Search(search)))
    }

    /// The entry for a proof, if it proves something of a game that is not over.
    pub fn of_proof(game: &Game, by: By, solution: &Solution) -> Option<Entry> {
        let is_proof = solution.verdict != Verdict::Unknown && game.outcome().is_none();
        is_proof.then(|| Entry::new(game.position(), Found::Proof(by, solution.clone())))
    }

    fn new(position: &Position, mut found: Found) -> Entry {
        let hashes = PositionHashes::of(position);
        found.turn(hashes.symmetry());
        Entry { key: hashes.key(), found }
    }

    /// What it says of a position with its key, unless its lines cannot be played there.
    pub(super) fn seen_from(mut self, position: &Position) -> Option<Found> {
        let size = position.size();
        let is_inside = |turn: &Move| turn.point().is_none_or(|point| size.contains(point));
        self.found.lines().iter().all(|line| line.iter().all(is_inside)).then_some(())?;
        self.found.turn(PositionHashes::of(position).symmetry().inverse());
        let start = Game::from_position(position.clone()).ok()?;
        let is_playable = |line: &&mut Vec<Move>| {
            let mut game = start.clone();
            line.iter().all(|&turn| game.play_on(turn).is_ok())
        };
        let is_sound = self.found.lines().iter().all(is_playable);
        is_sound.then_some(self.found)
    }

    /// Whether it leaves `other` nothing to add.
    pub(super) fn covers(&self, other: &Entry) -> bool {
        self.key == other.key
            && match (&self.found, &other.found) {
                (Found::Search(one), Found::Search(other)) => one.covers(other),
                (Found::Proof(one, _), Found::Proof(other, _)) => one == other,
                _ => false,
            }
    }
}

impl Found {
    fn lines(&mut self) -> Vec<&mut Vec<Move>> {
        match self {
            Found::Search(search) => search.lines.iter_mut().map(|line| &mut line.moves).collect(),
            Found::Proof(_, solution) => vec![&mut solution.line],
        }
    }

    fn turn(&mut self, symmetry: Symmetry) {
        for turn in self.lines().into_iter().flatten() {
            *turn = turn.point().map_or(Move::Pass, |point| symmetry.apply(point).into());
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |moves: &[Move]| Vec::from_iter(moves.iter().map(Move::to_string)).join(",");
        write!(f, "{:016x} ", self.key.0)?;
        match &self.found {
            Found::Search(Search { lines, width, depth, nodes, elapsed }) => {
                write!(f, "search {width} {depth} {nodes} {}", elapsed.as_millis())?;
                for line in lines {
                    write!(f, " {}:{}", line.score.points(), joined(&line.moves))?;
                }
            }
            Found::Proof(by, Solution { verdict, line, nodes }) => {
                write!(f, "{by} {verdict} {nodes}")?;
                if !line.is_empty() {
                    write!(f, " {}", joined(line))?;
                }
            }
        }
        f.write_str(END)
    }
}

impl FromStr for Entry {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Entry, &'static str> {
        read(text).ok_or("this is no stored search or proof")
    }
}

narabe_rules::serde_as_text!(Entry);

/// The key that an entry's text begins with.
pub(super) fn key_of(text: &str) -> Option<PositionKey> {
    u64::from_str_radix(text.get(..16)?, 16).ok().map(PositionKey)
}

fn read(text: &str) -> Option<Entry> {
    let moves = |list: &str| list.split(',').map(|word| word.parse().ok()).collect::<Option<_>>();
    let line = |word: &&str| {
        let (score, list) = word.split_once(':')?;
        let score = Score::from_points(score.parse().ok()?);
        Some(PrincipalVariation { score, moves: moves(list)? })
    };
    let found = match Vec::from_iter(text.strip_suffix(END)?.split_whitespace())[..] {
        [_, "search", width, depth, nodes, millis, ref lines @ ..] if !lines.is_empty() => {
            Found::Search(Search {
                lines: lines.iter().map(line).collect::<Option<_>>()?,
                width: width.parse().ok()?,
                depth: depth.parse().ok()?,
                nodes: nodes.parse().ok()?,
                elapsed: Duration::from_millis(millis.parse().ok()?),
            })
        }
        [_, by, verdict, nodes, ref line @ ..] if line.len() <= 1 => {
            let verdicts = [Verdict::Win, Verdict::Draw, Verdict::Loss, Verdict::NoWin];
            let solution = Solution {
                verdict: verdicts.into_iter().find(|it| it.to_string() == verdict)?,
                line: line.first().map_or(Some(Vec::new()), |list| moves(list))?,
                nodes: nodes.parse().ok()?,
            };
            Found::Proof(By::ALL.into_iter().find(|it| it.to_string() == by)?, solution)
        }
        _ => return None,
    };
    Some(Entry { key: key_of(text)?, found })
}
