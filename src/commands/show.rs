//! `narabe show`.

use std::collections::VecDeque;
use std::io::{self, Write};

use narabe_records::{NodeId, Record};
use narabe_rules::{Game, Move, Outcome, Side, spaced};
use serde_json::json;

use crate::args::{Chosen, PositionArgs};
use crate::refusal::one_line;
use crate::text::{self, Board, names};

/// Show a position: the board, whose turn it is, the result and the forbidden points
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe show --moves \"h8 i9 h9\"
  narabe show --game renju --black \"f8 g8 h6 h7\" --to-move black
  narabe show games.sgf --game-number 2 --move 30 --json
  narabe show openings.lib --game renju --move 0 --moves \"h8 i9 i7\"")]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (game, chosen) = args.position.game_and_record()?;
    let (moves, node) = match &chosen {
        None => (game.moves().to_vec(), None),
        // The game starts at the record's last edit, and goes on with --moves.
        Some(Chosen { record, node, .. }) => {
            let added = &game.moves()[record.game_at(*node)?.moves().len()..];
            ([&record.moves_to(*node), added].concat(), follow(record, *node, added))
        }
    };
    let mut out = io::stdout().lock();
    if args.json {
        let mut json = as_json(&game, &moves);
        chosen.iter().for_each(|chosen| add_record(&mut json, chosen, node));
        crate::json::print(&json)?;
    } else {
        write_text(&mut out, &game, &moves)?;
        chosen.iter().try_for_each(|chosen| write_record(&mut out, chosen, node))?;
    }
    Ok(())
}

fn as_json(game: &Game, moves: &[Move]) -> serde_json::Value {
    let (variant, position) = (game.variant(), game.position());
    let stones = |side| names(position.stones().filter(|stone| stone.1 == side).map(|(at, _)| at));
    let winning_row = match game.outcome() {
        Some(Outcome::Row { row, .. }) => names(row),
        _ => Vec::new(),
    };
    json!({
        "games": 1,
        "game": variant.name(),
        "width": variant.size().width(),
        "height": variant.size().height(),
        "connect": variant.connect(),
        "moves": names(moves),
        "black": stones(Side::Black),
        "white": stones(Side::White),
        "to_move": game.to_move().name(),
        "result": game.outcome().map(|outcome| outcome.winner().map_or("draw", Side::name)),
        "winning_row": winning_row,
        "forbidden": names(position.forbidden_points().into_iter().map(|(point, _)| point)),
    })
}

fn write_text(out: &mut impl Write, game: &Game, moves: &[Move]) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}", game.variant(), text::state(game))?;
    if !moves.is_empty() {
        writeln!(out, "moves: {}", spaced(moves))?;
    }
    let forbidden = game.position().forbidden_points();
    if !forbidden.is_empty() {
        let named = names(forbidden.iter().map(|(point, foul)| format!("{point} ({foul})")));
        writeln!(out, "forbidden (#): {}", named.join(", "))?;
    }
    Ok(())
}

/// The moves with which the record goes on from `node`, the main line's first, and their nodes.
fn continuations(record: &Record, node: NodeId) -> Vec<(Move, NodeId)> {
    let (mut found, mut open) = (Vec::new(), VecDeque::from_iter(record.children(node)));
    while let Some(node) = open.pop_front() {
        match record.turn(node) {
            // After an edit it is another position.
            _ if !record.notes(node).setup.is_empty() => {}
            Some(turn) => found.push((turn.play, node)),
            None => {
                let children = Vec::from_iter(record.children(node));
                children.into_iter().rev().for_each(|child| open.push_front(child));
            }
        }
    }
    found
}

/// Where these moves lead from `node`, unless they leave the record.
fn follow(record: &Record, node: NodeId, moves: &[Move]) -> Option<NodeId> {
    moves.iter().try_fold(node, |node, &play| {
        Some(continuations(record, node).into_iter().find(|next| next.0 == play)?.1)
    })
}

/// The record's comment on the position shown, and its next moves.
fn remarks(record: &Record, node: Option<NodeId>) -> (&str, Vec<Move>) {
    let Some(node) = node else { return ("", Vec::new()) };
    let next = continuations(record, node).into_iter().map(|(play, _)| play);
    (&record.notes(node).comment, next.collect())
}

fn variations(Chosen { record, .. }: &Chosen) -> usize {
    record.subtree(NodeId::ROOT).filter(|&node| record.next_sibling(node).is_some()).count()
}

fn add_record(json: &mut serde_json::Value, chosen: &Chosen, node: Option<NodeId>) {
    let Chosen { contents, number, record, .. } = chosen;
    let (comment, next) = remarks(record, node);
    json["games"] = json!(contents.games);
    json["record"] = json!({
        "format": contents.format.name(),
        "game_number": number,
        "broken_games": contents.broken,
        "rule_is_named": record.rule_is_named(),
        "black": record.player(Side::Black),
        "white": record.player(Side::White),
        "result": record.result().map(|result| result.winner().map_or("draw", Side::name)),
        "variations": variations(chosen),
        "comment": comment,
        "next": names(next),
    });
}

fn write_record(out: &mut impl Write, chosen: &Chosen, node: Option<NodeId>) -> io::Result<()> {
    let Chosen { contents, number, record, .. } = chosen;
    let (comment, next) = remarks(record, node);
    let result = record.result().map(|result| result.to_string());
    let variations = Some(variations(chosen)).filter(|&count| count > 0).map(|n| n.to_string());
    let next = (!next.is_empty()).then(|| spaced(next));
    let facts = [
        ("black", record.player(Side::Black)),
        ("white", record.player(Side::White)),
        ("event", record.info("EV")),
        ("date", record.info("DT")),
        ("recorded result", result.as_deref()),
        ("variations", variations.as_deref()),
        ("next in the record", next.as_deref()),
    ];
    for (name, value) in facts {
        value.iter().try_for_each(|value| writeln!(out, "{name}: {}", one_line(value)))?;
    }
    for line in comment.lines() {
        writeln!(out, "> {}", one_line(&line.replace('\t', " ")))?;
    }
    if !record.rule_is_named() {
        writeln!(out, "the rule is a guess: name it with --game")?;
    }
    if contents.games > 1 {
        writeln!(
            out,
            "game {number} of {} games: choose another with --game-number",
            contents.games
        )?;
    }
    Ok(())
}
