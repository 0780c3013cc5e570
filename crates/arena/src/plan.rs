//! What a match is to be, and the games that follow from that.

use narabe_rules::opening::{Opening, OpeningRule};
use narabe_rules::{Variant, quoted};

use crate::{Adjudication, Entrant, MatchError, MatchStart, Sprt};

/// What a match is to be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchPlan {
    /// The game to play.
    pub variant: Variant,
    /// From 2 to 100 players.
    pub entrants: Vec<Entrant>,
    /// Who meets whom.
    pub format: TournamentFormat,
    /// The games of each encounter.
    pub games: u64,
    /// Where the games start from.
    pub start: MatchStart,
    /// A game is drawn once it has this many stones.
    pub draw_after: Option<usize>,
    /// Ends games early by the players' scores.
    pub adjudication: Adjudication,
    /// Ends a match of two players as soon as it has a verdict.
    pub sprt: Option<Sprt>,
    /// Decides the built-in players' random choices.
    pub seed: u64,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TournamentFormat {
    /// All meet all.
    RoundRobin,
    /// The first player meets each of the others.
    Gauntlet,
    /// Players meet those who stand at most this far from them in the list.
    Neighbours(usize),
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// Its place in the schedule, from 1.
    pub number: u64,
    /// Which pair of games this is, for these two players, from 0.
    pub round: u64,
    /// Which of the match's encounters it belongs to, from 0.
    pub encounter: usize,
    /// The entrant who starts with Black, and the other.
    pub seats: [usize; 2],
}

impl Fixture {
    /// The game of this number, from 1. Every encounter plays a pair of games before any plays
    /// another, so a match cut short is balanced, and a longer one begins with the same games.
    pub(crate) fn new(number: u64, encounters: &[[usize; 2]]) -> Fixture {
        let pair = (number - 1) / 2;
        let count = encounters.len() as u64;
        let encounter = (pair % count) as usize;
        let [first, second] = encounters[encounter];
        let seats = if number % 2 == 1 { [first, second] } else { [second, first] };
        Fixture { number, round: pair / count, encounter, seats }
    }

    /// Whether it is played when each encounter has this many games.
    pub(crate) fn is_within(self, games: u64) -> bool {
        2 * self.round + (self.number - 1) % 2 < games
    }
}

impl MatchPlan {
    /// A round robin of two games an encounter, from the empty board.
    pub fn new(variant: Variant, entrants: Vec<Entrant>) -> MatchPlan {
        MatchPlan {
            variant,
            entrants,
            format: TournamentFormat::RoundRobin,
            games: 2,
            start: MatchStart::Rule(OpeningRule::Free),
            draw_after: None,
            adjudication: Adjudication::default(),
            sprt: None,
            seed: 0,
        }
    }

    /// Whether the match can be played, and if not, why.
    pub fn check(&self) -> Result<(), MatchError> {
        let refuse = |problem: String| Err(MatchError::Plan(problem));
        let count = self.entrants.len();
        if !(2..=100).contains(&count) {
            return refuse(format!("a match takes 2 to 100 players, not {count}"));
        } else if !(1..=1_000_000).contains(&self.games) {
            return refuse(format!("an encounter takes 1 to 1000000 games, not {}", self.games));
        } else if self.format == TournamentFormat::Neighbours(0) {
            return refuse("each player must meet at least one neighbour".into());
        } else if self.sprt.is_some() && count > 2 {
            return refuse(format!("an SPRT compares two players, not {count}"));
        }
        if let Some(win) = self.adjudication.win
            && win.score <= self.adjudication.draw.map_or(0, |draw| draw.score)
        {
            return refuse(
                "the score that adjudicates a win must be above 0, and above that for a draw"
                    .into(),
            );
        }
        let evaluators = self.entrants.iter().filter(|entrant| entrant.evaluates_positions());
        if self.adjudication != Adjudication::default() && evaluators.count() < 2 {
            return refuse(
                "adjudication needs the scores of two engines: a classic player's only rank its moves"
                    .into(),
            );
        }
        self.opening()?;
        for (index, entrant) in self.entrants.iter().enumerate() {
            let name = &entrant.name;
            if self.entrants[..index].iter().any(|other| other.name == *name) {
                return refuse(format!("two players are named {}", quoted(name)));
            }
            #[cfg(feature = "runner")]
            if let crate::EntrantKind::Outside(program) = &entrant.kind {
                crate::outside::check(program, self)
                    .or_else(|why| refuse(format!("{name}: {why}")))?;
            }
        }
        Ok(())
    }

    /// The opening rule, on the empty board.
    pub(crate) fn opening(&self) -> Result<Opening, MatchError> {
        let rule = if let MatchStart::Rule(rule) = self.start { rule } else { OpeningRule::Free };
        Opening::new(rule, self.variant).map_err(|why| MatchError::Plan(why.to_string()))
    }

    /// Each two players who meet, the earlier in the list first.
    pub(crate) fn encounters(&self) -> Vec<[usize; 2]> {
        let count = self.entrants.len();
        let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        all.filter(|&[a, b]| match self.format {
            TournamentFormat::RoundRobin => true,
            TournamentFormat::Gauntlet => a == 0,
            TournamentFormat::Neighbours(reach) => b - a <= reach,
        })
        .collect()
    }

    /// Every game, in the order of play.
    pub(crate) fn schedule(&self) -> impl Iterator<Item = Fixture> + Send + use<> {
        let encounters = self.encounters();
        let games = self.games;
        (1..=games.next_multiple_of(2) * encounters.len() as u64)
            .map(move |number| Fixture::new(number, &encounters))
            .filter(move |fixture| fixture.is_within(games))
    }
}
