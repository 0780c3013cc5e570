//! `narabe show`.

use std::collections::HashSet;
use std::io::{self, Write};

use narabe_records::{NodeId, Record};
use narabe_rules::opening::NamedOpening;
use narabe_rules::{Game, Move, Outcome, Side, spaced};
use serde::Serialize;

use crate::args::{Chosen, PositionArgs};
use crate::json::OpeningJson;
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
    if args.json {
        let mut shown = Shown::of(&game, &moves);
        if let Some(chosen) = &chosen {
            shown.games = chosen.contents.games;
            shown.record = Some(RecordFacts::of(chosen, node));
        }
        return Ok(crate::json::print(&shown)?);
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    write_text(&mut out, &game, &moves)?;
    chosen.iter().try_for_each(|chosen| write_record(&mut out, chosen, node))?;
    Ok(out.flush()?)
}

/// What `--json` prints.
#[derive(Serialize)]
struct Shown<'a> {
    /// How many the file holds, broken ones included.
    games: usize,
    game: &'static str,
    width: usize,
    height: usize,
    connect: usize,
    moves: Vec<String>,
    opening: Option<OpeningJson>,
    black: Vec<String>,
    white: Vec<String>,
    to_move: &'static str,
    /// The result on the board.
    result: Option<&'static str>,
    winning_row: Vec<String>,
    forbidden: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<RecordFacts<'a>>,
}

/// What the file says of its game, and of the position shown.
#[derive(Serialize)]
struct RecordFacts<'a> {
    format: &'static str,
    game_number: usize,
    broken_games: Vec<usize>,
    rule_is_named: bool,
    black: Option<&'a str>,
    white: Option<&'a str>,
    result: Option<&'static str>,
    variations: usize,
    comment: String,
    next: Vec<String>,
}

impl Shown<'_> {
    fn of(game: &Game, moves: &[Move]) -> Self {
        let variant = game.variant();
        let position = game.position();
        let stones =
            |side| names(position.stones().filter(|stone| stone.1 == side).map(|(at, _)| at));
        Shown {
            games: 1,
            game: variant.name(),
            width: variant.size().width(),
            height: variant.size().height(),
            connect: variant.connect(),
            moves: names(moves),
            opening: NamedOpening::of(game).map(Into::into),
            black: stones(Side::Black),
            white: stones(Side::White),
            to_move: game.to_move().name(),
            result: game.outcome().map(|outcome| winner_or_draw(outcome.winner())),
            winning_row: match game.outcome() {
                Some(Outcome::Row { row, .. }) => names(row),
                _ => Vec::new(),
            },
            forbidden: names(position.forbidden_points().into_iter().map(|(point, _)| point)),
            record: None,
        }
    }
}

impl<'a> RecordFacts<'a> {
    fn of(chosen: &'a Chosen, node: Option<NodeId>) -> Self {
        let Chosen { contents, number, record, .. } = chosen;
        let (comment, next) = remarks(record, node);
        RecordFacts {
            format: contents.format.name(),
            game_number: *number,
            broken_games: contents.broken.iter().map(|it| it.0).collect(),
            rule_is_named: record.rule_is_named(),
            black: record.player(Side::Black),
            white: record.player(Side::White),
            result: record.result().map(|result| winner_or_draw(result.winner())),
            variations: variations(chosen),
            comment,
            next: names(next),
        }
    }
}

fn winner_or_draw(winner: Option<Side>) -> &'static str {
    winner.map_or("draw", Side::name)
}

fn write_text(out: &mut impl Write, game: &Game, moves: &[Move]) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}", game.variant(), text::state(game))?;
    write!(out, "{}", text::opening_line(game))?;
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
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut open = Vec::from_iter(record.children(node).next());
    while let Some(node) = open.pop() {
        open.extend(record.next_sibling(node));
        match record.turn(node) {
            // After an edit it is another position.
            _ if !record.notes(node).setup.is_empty() => {}
            Some(turn) => found.extend(seen.insert(turn.play).then_some((turn.play, node))),
            None => open.extend(record.children(node).next()),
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
fn remarks(record: &Record, node: Option<NodeId>) -> (String, Vec<Move>) {
    let Some(node) = node else { return Default::default() };
    let next = continuations(record, node).into_iter().map(|(play, _)| play);
    (record.notes(node).into_owned().comment, next.collect())
}

fn variations(Chosen { record, .. }: &Chosen) -> usize {
    record.subtree(NodeId::ROOT).filter(|&node| record.next_sibling(node).is_some()).count()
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
