//! The flags that name a game.

use anyhow::Context;
use narabe_records::ReadOptions;
use narabe_rules::{Size, Variant};

/// `--game`, `--size` and `--connect`.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct VariantArgs {
    /// tictactoe, gomoku, standard, renju, caro, caro-overlines or omok [default: gomoku]
    #[arg(long, value_name = "NAME", help_heading = "Game")]
    pub(crate) game: Option<Variant>,

    /// The board, such as 19 or 20x15, with 3 to 26 points a side
    #[arg(long, value_name = "N|WxH", help_heading = "Game", allow_negative_numbers = true)]
    pub(crate) size: Option<Size>,

    /// How many in a row win, from 3 to 6
    #[arg(long, value_name = "K", help_heading = "Game", allow_negative_numbers = true)]
    pub(crate) connect: Option<usize>,
}

impl VariantArgs {
    /// The game that the flags name.
    pub(crate) fn variant(&self) -> anyhow::Result<Variant> {
        let usual = self.game.unwrap_or(Variant::GOMOKU);
        let size = self.size.unwrap_or(usual.size());
        Variant::new(usual.rule(), size, self.connect.unwrap_or(usual.connect()))
            .context("--size and --connect")
    }

    /// How the flags have a record read.
    pub(crate) fn read_options(&self) -> ReadOptions {
        let small = self.game.filter(|&game| game == Variant::TIC_TAC_TOE);
        let mut options = ReadOptions::default();
        options.rule = self.game.map(Variant::rule);
        options.size = self.size.or(small.map(Variant::size));
        options.connect = self.connect.or(small.map(Variant::connect));
        options
    }
}
