//! The flags that say which moves are weighed, and for what.

use anyhow::{Context, bail, ensure};
use narabe_rules::opening::{Action, OpeningRule};
use narabe_rules::{Game, Point, parse_points};
use narabe_study::analysis::{Aim, Query, QueryError};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct AimArgs {
    /// Weigh only these moves, such as "g9 i9"
    #[arg(long, value_name = "POINTS", help_heading = "Moves")]
    only: Option<String>,

    /// Weigh all moves but these and their mirror twins
    #[arg(long, value_name = "POINTS", help_heading = "Moves")]
    avoid: Option<String>,

    /// Seek the move that leaves the game nearest to even
    #[arg(long, help_heading = "Moves")]
    balance: bool,

    /// Find every defence to the other side's threat, and weigh those
    #[arg(long, alias = "defenses", help_heading = "Moves", conflicts_with_all = ["only", "avoid", "balance"])]
    defences: bool,

    /// Answer what this rule asks next: pro, long-pro, swap, swap2, rif, yamaguchi, soosorv-8 or
    /// taraguchi-10
    #[arg(long, value_name = "RULE", help_heading = "Moves",
          conflicts_with_all = ["only", "avoid", "balance", "defences"])]
    opening: Option<OpeningRule>,

    /// The number of fifth moves that was named, under yamaguchi or soosorv-8
    #[arg(
        long,
        value_name = "N",
        help_heading = "Moves",
        requires = "opening",
        allow_negative_numbers = true
    )]
    fifths: Option<usize>,

    /// The opening's choices since the last stone, such as "stay offer:g9"
    #[arg(long, value_name = "CHOICES", help_heading = "Moves", requires = "opening")]
    after: Option<String>,
}

impl AimArgs {
    /// Refuses these flags for a player that would not heed them.
    pub(super) fn refuse_for(&self, player: &str) -> anyhow::Result<()> {
        match self.first_given() {
            Some(flag) => bail!("{flag} is for the built-in engine alone, and not for {player}"),
            None => Ok(()),
        }
    }

    /// `lines` stands in for a number of fifth moves that was named before the last stone.
    pub(super) fn query(&self, game: &Game, lines: Option<usize>) -> anyhow::Result<Query> {
        let only = points(&self.only).context("--only")?;
        ensure!(self.only.is_none() || !only.is_empty(), "--only: name at least one point");
        let avoid = points(&self.avoid).context("--avoid")?;
        let aim = match self.opening {
            Some(rule) => {
                let was_named = rule == OpeningRule::Yamaguchi && game.moves().len() == 4;
                let fifths = self.fifths.or(lines.filter(|_| was_named));
                Aim::Open { rule, fifths, after: self.actions().context("--after")? }
            }
            None if self.defences => Aim::Defend,
            None if self.balance => Aim::Balance,
            None => Aim::Best,
        };
        Query::new(game, aim, &only, &avoid).map_err(|error| {
            let flag = match error {
                QueryError::Avoid(_) | QueryError::NothingLeft => "--avoid",
                QueryError::NoNumber(_) => "--fifths",
                QueryError::StoneAsChoice(_) => "--after",
                _ => self.first_given().unwrap_or_default(),
            };
            anyhow::Error::new(error).context(flag)
        })
    }

    fn first_given(&self) -> Option<&'static str> {
        let flags = [
            self.only.as_ref().map(|_| "--only"),
            self.avoid.as_ref().map(|_| "--avoid"),
            self.balance.then_some("--balance"),
            self.defences.then_some("--defences"),
            self.opening.map(|_| "--opening"),
        ];
        flags.into_iter().flatten().next()
    }

    fn actions(&self) -> anyhow::Result<Vec<Action>> {
        let words =
            self.after.iter().flat_map(|it| it.split(|c: char| c.is_whitespace() || c == ','));
        Ok(words.filter(|word| !word.is_empty()).map(str::parse).collect::<Result<_, _>>()?)
    }
}

fn points(text: &Option<String>) -> anyhow::Result<Vec<Point>> {
    Ok(parse_points(text.as_deref().unwrap_or_default())?)
}
