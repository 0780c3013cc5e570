//! A match's results as JSON.

use narabe_arena::{Encounter, Results, Standings};
use narabe_players::Tally;
use serde_json::{Value, json};

pub(super) fn of(standings: &Standings) -> Value {
    let plan = standings.plan();
    let encounter = |encounter: &Encounter| {
        let mut value = results(encounter.all);
        value["players"] = json!(encounter.players.map(|player| &plan.entrants[player].name));
        value["without_forfeits"] = results(encounter.clean);
        value
    };
    let sprt = plan.sprt.map(|sprt| {
        let mut value = json!(sprt);
        value["llr"] = json!(sprt.llr(standings.encounters()[0].all.pairs));
        value["bounds"] = json!(sprt.bounds());
        value["verdict"] = json!(standings.verdict());
        value
    });
    let mut games = Vec::from_iter(standings.games());
    games.sort_by_key(|game| game.number);
    json!({
        "game": plan.variant.name(),
        "width": plan.variant.size().width(),
        "height": plan.variant.size().height(),
        "connect": plan.variant.connect(),
        "finished": standings.remaining() == 0,
        "players": players(standings),
        "encounters": Vec::from_iter(standings.encounters().iter().map(encounter)),
        "sprt": sprt,
        "repeats": standings.repeats(),
        "games": games,
    })
}

fn players(standings: &Standings) -> Vec<Value> {
    let all = standings.plan().entrants.iter().zip(standings.players()).zip(standings.ratings());
    all.map(|((entrant, player), rating)| {
        let mut value = tally(player.tally);
        value["name"] = json!(entrant.name);
        value["without_forfeits"] = tally(player.clean);
        value["rating"] = json!(rating.value);
        value["rating_margin"] = json!(rating.margin);
        value["forfeits"] = json!(player.forfeits);
        value["moves"] = json!(player.usage.moves);
        value["late_moves"] = json!(player.usage.late_moves);
        value["total_ms"] = json!(player.usage.total_ms);
        value["longest_ms"] = json!(player.usage.longest_ms);
        value["tolerance_ms"] = json!(entrant.limits.tolerance.as_millis() as u64);
        value["nodes_per_second"] = json!(player.usage.nodes_per_second());
        value["depth"] = json!(player.usage.depth());
        value
    })
    .collect()
}

fn tally(tally: Tally) -> Value {
    let mut value = json!(tally);
    value["score"] = json!(tally.score());
    value
}

fn results(results: Results) -> Value {
    let (mut value, elo) = (tally(results.tally), results.pairs.elo());
    value["pairs"] = json!(results.pairs);
    value["elo"] = json!(elo.map(|elo| elo.value));
    value["elo_margin"] = json!(elo.and_then(|elo| elo.margin));
    value["los"] = json!(results.pairs.superiority());
    value
}
