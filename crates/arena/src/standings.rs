//! A match's results so far.

use std::collections::{BTreeMap, HashMap, HashSet};

use narabe_players::Tally;
use narabe_rules::Side;

use crate::plan::Fixture;
use crate::stats::ratings;
use crate::{Elo, Hypothesis, MatchError, MatchGame, MatchPlan, Pentanomial, Termination, Usage};

/// A match's results so far.
#[derive(Debug)]
pub struct Standings<'a> {
    plan: &'a MatchPlan,
    pairings: Vec<[usize; 2]>,
    games: Vec<MatchGame>,
    encounters: Vec<Encounter>,
    players: Vec<Performance>,
    /// For each pair with one game played: the first player's half-points, and if by forfeit.
    half_pairs: HashMap<u64, (usize, bool)>,
    unplayed: u64,
}

/// The games between two players, as the first of them saw it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Encounter {
    /// Their places among the entrants.
    pub players: [usize; 2],
    /// Every game.
    pub all: Results,
    /// Without the games lost by forfeit, and without the pairs that have such a game.
    pub clean: Results,
}

/// Some games, and the complete pairs among them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// Game by game.
    pub tally: Tally,
    /// Pair by pair.
    pub pairs: Pentanomial,
}

/// One player's whole match.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Performance {
    /// Its games.
    pub tally: Tally,
    /// Those that neither player lost by forfeit.
    pub clean: Tally,
    /// What it spent.
    pub usage: Usage,
    /// How many games it lost by each kind of forfeit.
    pub forfeits: BTreeMap<Termination, u64>,
}

impl<'a> Standings<'a> {
    /// The standings before the first game, if the match can be played.
    pub fn new(plan: &'a MatchPlan) -> Result<Standings<'a>, MatchError> {
        plan.check()?;
        let pairings = plan.encounters();
        let blank = |&players: &[usize; 2]| Encounter { players, ..Encounter::default() };
        Ok(Standings {
            plan,
            games: Vec::new(),
            encounters: pairings.iter().map(blank).collect(),
            players: vec![Performance::default(); plan.entrants.len()],
            half_pairs: HashMap::new(),
            unplayed: plan.games * pairings.len() as u64,
            pairings,
        })
    }

    /// The match.
    pub fn plan(&self) -> &'a MatchPlan {
        self.plan
    }

    /// The games, in the order in which they ended.
    pub fn games(&self) -> &[MatchGame] {
        &self.games
    }

    /// Each two players who meet.
    pub fn encounters(&self) -> &[Encounter] {
        &self.encounters
    }

    /// Each entrant's match.
    pub fn players(&self) -> &[Performance] {
        &self.players
    }

    /// Each entrant's rating, from all the games at once. The mean is 0.
    pub fn ratings(&self) -> Vec<Elo> {
        let results: Vec<_> = self.encounters.iter().map(|e| (e.players, e.all.tally)).collect();
        ratings(self.players.len(), &results)
    }

    /// What the SPRT has decided, if there is one and it has.
    pub fn verdict(&self) -> Option<Hypothesis> {
        self.plan.sprt?.verdict(self.encounters[0].all.pairs)
    }

    /// The most games that are still to be played.
    pub fn remaining(&self) -> u64 {
        if self.verdict().is_some() { 0 } else { self.unplayed }
    }

    /// How many games repeat an earlier one of the same players and colours, move for move.
    /// They tell nothing new, so they make the error bars look narrower than they are.
    pub fn repeats(&self) -> usize {
        let mut seen = HashSet::new();
        let played_out = self.games.iter().filter(|game| !game.reason.is_forfeit());
        played_out.filter(|game| !seen.insert((&game.black, &game.white, &game.moves))).count()
    }

    /// Whether the schedule has this game's number for its two players.
    pub(crate) fn has_place_for(&self, game: &MatchGame) -> bool {
        (1..1 << 40).contains(&game.number) && {
            let seats = Fixture::new(game.number, &self.pairings).seats;
            let names = seats.map(|seat| &self.plan.entrants[seat].name);
            names == [&game.black, &game.white] || names == [&game.white, &game.black]
        }
    }

    /// Counts a game that has its place in the schedule, and was not counted before.
    pub(crate) fn add(&mut self, game: MatchGame) {
        let fixture = Fixture::new(game.number, &self.pairings);
        let side_of = |entrant: usize| {
            if self.plan.entrants[entrant].name == game.black { Side::Black } else { Side::White }
        };
        let forfeit = game.reason.is_forfeit();
        for entrant in fixture.seats {
            let side = side_of(entrant);
            let player = &mut self.players[entrant];
            player.tally.count(game.result.half_points(side));
            player.usage.add(&game.usage[side as usize]);
            if !forfeit {
                player.clean.count(game.result.half_points(side));
            } else if game.result.half_points(side) == 0 {
                *player.forfeits.entry(game.reason).or_default() += 1;
            }
        }
        let encounter = &mut self.encounters[fixture.encounter];
        let gained = game.result.half_points(side_of(encounter.players[0]));
        encounter.all.tally.count(gained);
        if !forfeit {
            encounter.clean.tally.count(gained);
        }
        let pair = (game.number - 1) / 2;
        if let Some((before, forfeit_before)) = self.half_pairs.remove(&pair) {
            encounter.all.pairs.0[before + gained] += 1;
            encounter.clean.pairs.0[before + gained] += u64::from(!forfeit && !forfeit_before);
        } else {
            self.half_pairs.insert(pair, (gained, forfeit));
        }
        self.unplayed -= u64::from(fixture.is_within(self.plan.games));
        self.games.push(game);
    }
}
