//! `narabe learn terms`.

use anyhow::Context;
use narabe_rules::{Side, quoted};
use narabe_study::lessons::{TERMS, Term};
use serde::Serialize;

use crate::narration::capitalised;
use crate::plain::say;
use crate::teaching;
use crate::terminal::wrap;
use crate::text::names;

/// Look up a term of the game with its diagram, or list them all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe learn terms
  narabe learn terms open three
  narabe learn terms vcf --json")]
pub(super) struct Args {
    /// A term, such as four-three
    term: Vec<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct TermsJson {
    terms: Vec<TermJson>,
}

#[derive(Serialize)]
struct TermJson {
    name: &'static str,
    title: String,
    meaning: String,
    lesson: &'static str,
    diagram: DiagramJson,
}

/// The flags of a position, with Black to move first.
#[derive(Serialize)]
struct DiagramJson {
    game: &'static str,
    size: usize,
    black: Vec<String>,
    white: Vec<String>,
    moves: Vec<String>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let typed = args.term.join(" ");
    let unknown = || format!("{} is no term: `narabe learn terms` lists them", quoted(&typed));
    let named = (!typed.is_empty()).then(|| Term::typed(TERMS, &typed).with_context(unknown));
    match (named.transpose()?, args.json) {
        (Some(term), true) => crate::json::print(&TermsJson { terms: vec![json(term)] })?,
        (None, true) => crate::json::print(&TermsJson { terms: TERMS.iter().map(json).collect() })?,
        (Some(term), false) => say(teaching::definition(term))?,
        (None, false) => {
            for term in TERMS {
                let line = format!("{:<15} {}", capitalised(&term.title()), term.meaning());
                say(wrap(&line, 80).join("\n"))?;
            }
            say("\n`narabe learn terms fork` shows one with its diagram.")?;
        }
    }
    Ok(())
}

fn json(term: &Term) -> TermJson {
    let game = term.diagram();
    let stones = |side: Side| names(game.start().stones().filter(|it| it.1 == side).map(|it| it.0));
    TermJson {
        name: term.name,
        title: term.title(),
        meaning: term.meaning().to_string(),
        lesson: term.lesson,
        diagram: DiagramJson {
            game: game.variant().name(),
            size: game.variant().size().width(),
            black: stones(Side::Black),
            white: stones(Side::White),
            moves: names(game.moves()),
        },
    }
}
