//! `narabe completions`.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use narabe_players::Method;
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Rule, Side};

/// Print a script with which a shell completes narabe's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(narabe completions bash)
  narabe completions zsh > ~/.zfunc/_narabe
  narabe completions fish > ~/.config/fish/completions/narabe.fish
  narabe completions powershell >> $PROFILE")]
pub(crate) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args, narabe: Command) -> anyhow::Result<()> {
    // The generator offers hidden commands too, and panics if it cannot write.
    let shown = narabe.get_subcommands().filter(|command| !command.is_hide_set());
    let shown = shown.map(|command| command.clone().mut_args(with_names));
    let mut narabe = Command::new("narabe").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut narabe, "narabe", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// These flags have parsers of their own, which cannot list what they take.
fn with_names(flag: Arg) -> Arg {
    let methods = Method::ALL.iter().map(|method| method.name());
    let names: Vec<&str> = match flag.get_long() {
        Some("game") => Rule::ALL.iter().map(|rule| rule.name()).chain(["tictactoe"]).collect(),
        Some("player") => methods.collect(),
        Some("opponent") => methods.chain(["human"]).collect(),
        Some("color" | "to-move") => Side::BOTH.map(Side::name).into(),
        Some("opening" | "opening-rule") => OpeningRule::ALL.iter().map(|it| it.name()).collect(),
        _ => return flag,
    };
    flag.value_parser(PossibleValuesParser::new(names))
}
