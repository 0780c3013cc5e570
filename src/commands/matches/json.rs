//! A match's results as JSON.

use std::collections::BTreeMap;

use narabe_arena::{
    Elo, Encounter, Entrant, Hypothesis, MatchGame, Pentanomial, Performance, Results, Sprt,
    Standings, Termination,
};
use narabe_players::Tally;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct MatchJson<'a> {
    game: &'static str,
    width: usize,
    height: usize,
    connect: usize,
    finished: bool,
    players: Vec<PlayerJson<'a>>,
    encounters: Vec<EncounterJson<'a>>,
    sprt: Option<SprtJson>,
    repeats: usize,
    games: Vec<&'a MatchGame>,
}

impl<'a> MatchJson<'a> {
    pub(super) fn of(standings: &'a Standings) -> MatchJson<'a> {
        let plan = standings.plan();
        let players = plan.entrants.iter().zip(standings.players()).zip(standings.ratings());
        let encounters = standings.encounters();
        let mut games = Vec::from_iter(standings.games());
        games.sort_by_key(|game| game.number);
        MatchJson {
            game: plan.variant.name(),
            width: plan.variant.size().width(),
            height: plan.variant.size().height(),
            connect: plan.variant.connect(),
            finished: standings.remaining() == 0,
            players: players
                .map(|((entrant, played), rating)| PlayerJson::of(entrant, played, rating))
                .collect(),
            encounters: encounters.iter().map(|it| EncounterJson::of(it, &plan.entrants)).collect(),
            sprt: plan.sprt.map(|sprt| SprtJson::of(sprt, encounters[0].all.pairs)),
            repeats: standings.repeats(),
            games,
        }
    }
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    all: TallyJson,
    without_forfeits: TallyJson,
    rating: f64,
    rating_margin: Option<f64>,
    forfeits: &'a BTreeMap<Termination, u64>,
    moves: u64,
    late_moves: u64,
    total_ms: f64,
    longest_ms: f64,
    tolerance_ms: u64,
    nodes_per_second: Option<f64>,
    depth: Option<f64>,
}

impl<'a> PlayerJson<'a> {
    fn of(entrant: &'a Entrant, performance: &'a Performance, rating: Elo) -> PlayerJson<'a> {
        let usage = performance.usage;
        PlayerJson {
            name: &entrant.name,
            all: TallyJson::of(performance.tally),
            without_forfeits: TallyJson::of(performance.clean),
            rating: rating.value,
            rating_margin: rating.margin,
            forfeits: &performance.forfeits,
            moves: usage.moves,
            late_moves: usage.late_moves,
            total_ms: usage.total_ms,
            longest_ms: usage.longest_ms,
            tolerance_ms: entrant.limits.tolerance.as_millis() as u64,
            nodes_per_second: usage.nodes_per_second(),
            depth: usage.depth(),
        }
    }
}

#[derive(Serialize)]
struct EncounterJson<'a> {
    players: [&'a str; 2],
    #[serde(flatten)]
    all: ResultsJson,
    without_forfeits: ResultsJson,
}

impl<'a> EncounterJson<'a> {
    fn of(encounter: &Encounter, entrants: &'a [Entrant]) -> EncounterJson<'a> {
        EncounterJson {
            players: encounter.players.map(|player| entrants[player].name.as_str()),
            all: ResultsJson::of(encounter.all),
            without_forfeits: ResultsJson::of(encounter.clean),
        }
    }
}

#[derive(Serialize)]
struct ResultsJson {
    #[serde(flatten)]
    tally: TallyJson,
    pairs: Pentanomial,
    elo: Option<f64>,
    elo_margin: Option<f64>,
    los: Option<f64>,
}

impl ResultsJson {
    fn of(results: Results) -> ResultsJson {
        let elo = results.pairs.elo();
        ResultsJson {
            tally: TallyJson::of(results.tally),
            pairs: results.pairs,
            elo: elo.map(|elo| elo.value),
            elo_margin: elo.and_then(|elo| elo.margin),
            los: results.pairs.superiority(),
        }
    }
}

#[derive(Serialize)]
struct TallyJson {
    #[serde(flatten)]
    tally: Tally,
    score: Option<f64>,
}

impl TallyJson {
    fn of(tally: Tally) -> TallyJson {
        TallyJson { tally, score: tally.score() }
    }
}

#[derive(Serialize)]
struct SprtJson {
    #[serde(flatten)]
    test: Sprt,
    llr: f64,
    bounds: (f64, f64),
    verdict: Option<Hypothesis>,
}

impl SprtJson {
    fn of(test: Sprt, pairs: Pentanomial) -> SprtJson {
        SprtJson { test, llr: test.llr(pairs), bounds: test.bounds(), verdict: test.verdict(pairs) }
    }
}
