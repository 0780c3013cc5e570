//! The flags that name a position.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use narabe_records::read_moves;
use narabe_rules::{Game, Point, Position, Side, parse_points};

use super::{Chosen, RecordArgs, VariantArgs};
use crate::refusal::warn;

/// A record or set-up stones, and moves from there.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct PositionArgs {
    /// A game record of any format, or - for standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["black", "white", "to_move"])]
    file: Option<PathBuf>,

    #[command(flatten)]
    record: RecordArgs,

    #[command(flatten)]
    pub(crate) variant: VariantArgs,

    /// Black's set-up stones, such as "h8 h9"
    #[arg(long, value_name = "POINTS", help_heading = "Position")]
    black: Option<String>,

    /// White's set-up stones
    #[arg(long, value_name = "POINTS", help_heading = "Position")]
    white: Option<String>,

    /// Who moves first from the set-up [default: white if black has more stones]
    #[arg(long, value_name = "black|white", value_parser = side, help_heading = "Position")]
    to_move: Option<Side>,

    /// Moves played from there, such as "h8 i9"
    #[arg(long, value_name = "MOVES", help_heading = "Position")]
    moves: Option<String>,
}

impl PositionArgs {
    /// The record's file, if one is named.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Whether any flag names a game or a position.
    pub(crate) fn is_given(&self) -> bool {
        let VariantArgs { game, size, connect } = self.variant;
        [&self.black, &self.white, &self.moves].iter().any(|flag| flag.is_some())
            || (self.file.is_some() || self.to_move.is_some())
            || (game.is_some() || size.is_some() || connect.is_some())
    }

    /// The game up to the position that the flags name. It may be over.
    pub(crate) fn game(&self) -> anyhow::Result<Game> {
        Ok(self.game_and_record()?.0)
    }

    /// The same, with the record that it comes from if there is a file.
    pub(crate) fn game_and_record(&self) -> anyhow::Result<(Game, Option<Chosen>)> {
        let (mut game, mut chosen) = match &self.file {
            None => (self.set_up()?, None),
            Some(path) => {
                let mut chosen = self.record.choose(path, &self.variant)?;
                (chosen.game(path, &self.variant)?, Some(chosen))
            }
        };
        let list =
            read_moves(self.moves.as_deref().unwrap_or_default(), &game).context("--moves")?;
        let follows_record = self.record.last_move.is_none() && !game.moves().is_empty();
        let hint = if follows_record {
            "; --moves follows the record, unless you add --move 0"
        } else {
            ""
        };
        for (number, &turn) in (1..).zip(&list.moves) {
            game.play_as_recorded(turn)
                .map_err(|why| anyhow!("--moves, move {number}: {why}{hint}"))?;
        }
        if let (Some(path), Some(chosen)) = (&self.file, &mut chosen) {
            chosen.record.unfold_line(chosen.node, &list.moves);
            self.record.report(path, chosen);
        }
        list.warnings.iter().for_each(|warning| warn(format_args!("--moves: {warning}")));
        Ok((game, chosen))
    }

    fn set_up(&self) -> anyhow::Result<Game> {
        let black = points("--black", &self.black)?;
        let white = points("--white", &self.white)?;
        Position::with_stones(self.variant.variant()?, &black, &white, self.to_move)
            .and_then(Game::from_position)
            .context("--black and --white")
    }
}

fn points(flag: &'static str, text: &Option<String>) -> anyhow::Result<Vec<Point>> {
    parse_points(text.as_deref().unwrap_or_default()).context(flag)
}

/// Reads `black` or `white`: a `value_parser` for clap.
///
/// `X` and `O` are refused, since Black is O on a small board and X on a large one.
pub(crate) fn side(text: &str) -> Result<Side, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "black" | "b" => Ok(Side::Black),
        "white" | "w" => Ok(Side::White),
        _ => Err("choose black or white; black moves first, and is O in tic-tac-toe"),
    }
}
