//! What an engine is told.

use std::time::Duration;

use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Move, Point, Position, Rule, Side, Size, Variant};

use crate::{EntrantLimits, MatchPlan, MatchStart, Program};

/// Whether the protocol can tell an engine what game this is.
pub(crate) fn check(program: &Program, plan: &MatchPlan) -> Result<(), String> {
    check_rule(program, plan.variant)?;
    if let MatchStart::Rule(rule) = plan.start
        && !matches!(rule, OpeningRule::Free | OpeningRule::Swap2)
    {
        return Err(format!(
            "the Gomocup protocol has swap2, and no commands for the {rule} opening"
        ));
    }
    Ok(())
}

pub(super) fn check_rule(program: &Program, variant: Variant) -> Result<(), String> {
    if rule_code(variant).is_none() && !sets(program, "rule") {
        let hint = "if the engine has one, give it as info.rule=N";
        return Err(format!("the Gomocup protocol has no rule number for {variant}: {hint}"));
    }
    Ok(())
}

fn rule_code(variant: Variant) -> Option<u8> {
    match variant.rule() {
        // The protocol cannot name a row's length, but a board of 3×3 has room for no other.
        Rule::Freestyle if variant == Variant::TIC_TAC_TOE => Some(0),
        _ if variant.connect() != 5 => None,
        Rule::Freestyle => Some(0),
        Rule::Standard => Some(1),
        Rule::Renju => Some(4),
        Rule::CaroOverlines => Some(8),
        Rule::Caro => Some(9),
        _ => None,
    }
}

fn sets(program: &Program, key: &str) -> bool {
    program.info.iter().any(|(given, _)| given.eq_ignore_ascii_case(key))
}

/// The `INFO` lines for a game.
pub(super) fn settings(program: &Program, limits: &EntrantLimits, variant: Variant) -> Vec<String> {
    let usual = [
        ("rule", rule_code(variant).map(u128::from)),
        ("timeout_turn", Some(millis(limits.turn()))),
        ("timeout_match", Some(limits.clock.map_or(0, millis))),
        ("time_increment", Some(millis(limits.increment)).filter(|&time| time > 0)),
        ("max_memory", Some(limits.memory.into())),
        ("game_type", Some(1)),
        ("thread_num", Some(limits.threads as u128)),
        ("max_depth", limits.depth.map(u128::from)),
        ("max_node", limits.nodes.map(u128::from)),
    ];
    let usual = usual.into_iter().filter(|(key, _)| !sets(program, key));
    let extra = program.info.iter().map(|(key, value)| format!("INFO {key} {value}"));
    usual.filter_map(|(key, value)| Some(format!("INFO {key} {}", value?))).chain(extra).collect()
}

/// The line that goes ahead of every request for a move.
pub(super) fn time_left(left: Option<Duration>) -> String {
    format!("INFO time_left {}", millis(left.unwrap_or(Duration::MAX)))
}

/// `BEGIN` or `TURN`, if either can tell an engine the moves that follow the `seen` it knows.
pub(super) fn turn(game: &Game, seen: usize) -> Option<String> {
    match game.moves()[seen..] {
        [] => Some("BEGIN".to_owned()),
        [Move::Place(point)] => Some(reply(point, game.variant().size())),
        _ => None,
    }
}

/// The time for the next move alone, unless the program has one of its own.
pub(super) fn turn_time(program: &Program, time: Duration) -> Option<String> {
    (!sets(program, "timeout_turn")).then(|| format!("INFO timeout_turn {}", millis(time)))
}

/// The other side's stone.
pub(super) fn reply(point: Point, size: Size) -> String {
    format!("TURN {}", xy(point, size))
}

/// A position without its moves. The colours alternate, as in a game, for as long as both have stones.
pub(super) fn position(position: &Position) -> Vec<String> {
    let mut stones = Vec::new();
    for side in Side::BOTH {
        let own = position.stones().filter(|stone| stone.1 == side);
        let owner = if side == position.to_move() { 1 } else { 2 };
        stones.extend(
            own.map(|(point, _)| format!("{},{owner}", xy(point, position.size()))).enumerate(),
        );
    }
    if stones.is_empty() {
        return vec!["BEGIN".to_owned()];
    }
    stones.sort_by_key(|stone| stone.0);
    let stones = stones.into_iter().map(|stone| stone.1);
    ["BOARD".to_owned()].into_iter().chain(stones).chain(["DONE".to_owned()]).collect()
}

/// The answer to `SUGGEST`.
pub(super) fn play(suggested: Move, size: Size) -> String {
    format!("PLAY {}", suggested.point().map_or("-1,-1".to_owned(), |point| xy(point, size)))
}

/// A command with the stones in playing order. An owner is 1 for the side to move, or else 2.
pub(super) fn board(command: &str, game: &Game, with_owners: bool) -> Vec<String> {
    let turns = game.moves().iter().zip(Side::BOTH.into_iter().cycle());
    let stones = turns.filter_map(|(turn, side)| {
        let point = xy(turn.point()?, game.variant().size());
        let owner = if side == game.to_move() { 1 } else { 2 };
        Some(if with_owners { format!("{point},{owner}") } else { point })
    });
    [command.to_owned()].into_iter().chain(stones).chain(["DONE".to_owned()]).collect()
}

fn xy(point: Point, size: Size) -> String {
    let (x, y) = size.xy(point);
    format!("{x},{y}")
}

/// Many engines read a time into 32 bits, whose top value stands for no limit.
fn millis(time: Duration) -> u128 {
    time.as_millis().min(i32::MAX as u128)
}
