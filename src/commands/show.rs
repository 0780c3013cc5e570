//! `narabe show`.

use std::io::{self, Write};

use narabe_rules::{Game, Outcome, Side};
use serde_json::json;

use crate::args::PositionArgs;
use crate::text::{self, Board, names};

/// Show a position: the board, whose turn it is, the result and the forbidden points
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe show --moves \"h8 i9 h9\"
  narabe show --game renju --black \"f8 g8 h6 h7\" --to-move black
  narabe show games.sgf --game-number 2 --move 30 --json")]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (game, games) = (args.position.game()?, 1);
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", as_json(&game, games))?;
    } else {
        write_text(&mut out, &game)?;
        if games > 1 {
            writeln!(out, "the file has {games} games: choose one with --game-number")?;
        }
    }
    Ok(())
}

fn as_json(game: &Game, games: usize) -> serde_json::Value {
    let (variant, position) = (game.variant(), game.position());
    let stones = |side| names(position.stones().filter(|stone| stone.1 == side).map(|(at, _)| at));
    let winning_row = match game.outcome() {
        Some(Outcome::Row { row, .. }) => names(row),
        _ => Vec::new(),
    };
    json!({
        "games": games,
        "game": variant.name(),
        "width": variant.size().width(),
        "height": variant.size().height(),
        "connect": variant.connect(),
        "moves": names(game.moves()),
        "black": stones(Side::Black),
        "white": stones(Side::White),
        "to_move": game.to_move().name(),
        "result": game.outcome().map(|outcome| outcome.winner().map_or("draw", Side::name)),
        "winning_row": winning_row,
        "forbidden": names(position.forbidden_points().into_iter().map(|(point, _)| point)),
    })
}

fn write_text(out: &mut impl Write, game: &Game) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}", game.variant(), text::state(game))?;
    if !game.moves().is_empty() {
        writeln!(out, "moves: {}", text::spaced(game.moves()))?;
    }
    let forbidden = game.position().forbidden_points();
    if !forbidden.is_empty() {
        let named = names(forbidden.iter().map(|(point, foul)| format!("{point} ({foul})")));
        writeln!(out, "forbidden (#): {}", named.join(", "))?;
    }
    Ok(())
}
