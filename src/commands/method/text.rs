//! The methods as plain text.

use std::io::{self, Write};
use std::ops::Range;

use narabe_classic::minimax::Trace;
use narabe_classic::wintable;
use narabe_rules::{Game, spaced};
use narabe_session::methods::{Defect, Scene, SearchSpec};

use crate::method_text as words;
use crate::terminal::wrap;
use crate::text::{self, Board, counted};

/// The columns of one level's rules.
const COLUMN: u16 = 39;

/// The board and the stack at the first of `steps`, and then a line for each.
pub(super) fn write_search(
    out: &mut dyn Write,
    search: &SearchSpec,
    trace: &Trace,
    steps: Range<u32>,
) -> io::Result<()> {
    let first = trace.frame(steps.start);
    writeln!(out, "{}", Board::new(&first.game))?;
    writeln!(out, "{}: {}\n", search.game.variant(), words::search_heading(search))?;
    for ply in &first.stack {
        let children = spaced(ply.children.iter().map(words::child));
        writeln!(
            out,
            "{}",
            format!("{} {children}", words::ply_head(ply, search.pruning)).trim_end()
        )?;
    }
    writeln!(out)?;
    let digits = steps.end.to_string().len();
    for frame in steps.clone().map(|step| trace.frame(step)) {
        let indent = "│ ".repeat(frame.stack.len() - 1);
        let bounds = words::bounds(frame.current(), search.pruning, 0);
        let line =
            format!("{:>digits$}  {indent}{}  {bounds}", frame.step, words::step_words(&frame));
        writeln!(out, "{}", line.trim_end())?;
    }
    if steps.end <= trace.last_step() {
        let left = counted((trace.last_step() + 1 - steps.end) as usize, "more step");
        writeln!(out, "… {left}: go on with --step {}", steps.end)?;
    }
    let end = trace.frame(trace.last_step());
    let lead = if steps.end > end.step { String::new() } else { words::step_words(&end) + " " };
    writeln!(out, "\nIn all: {lead}{}", words::progress(search, trace, &end))
}

pub(super) fn write_defects(out: &mut dyn Write, defects: &[(usize, Defect)]) -> io::Result<()> {
    for (number, defect) in defects {
        writeln!(out, "{number}. {}\n", defect.title)?;
        writeln!(out, "{}\n", wrap(&defect.story.to_string(), 2 * COLUMN).join("\n"))?;
        if let Some(before) = &defect.before {
            writeln!(out, "Before the edit:\n")?;
            write_scene(out, before, defect)?;
            writeln!(out, "After the edit:\n")?;
        }
        write_scene(out, &defect.scene, defect)?;
    }
    Ok(())
}

fn write_scene(out: &mut dyn Write, scene: &Scene, defect: &Defect) -> io::Result<()> {
    writeln!(out, "{}{}\n", Board::new(&scene.game), text::state(&scene.game))?;
    let [left, right] =
        [0, 1].map(|which| wrap(&words::reading(scene, which, defect.point).join("\n"), COLUMN));
    for at in 0..left.len().max(right.len()) {
        let [left, right] = [&left, &right].map(|lines| lines.get(at).map_or("", String::as_str));
        let width = usize::from(COLUMN);
        writeln!(out, "{}", format!("{left:<width$}  {right}").trim_end())?;
    }
    writeln!(out)
}

pub(super) fn write_table(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}\n", game.variant(), text::state(game))?;
    writeln!(out, " {}", words::TABLE_HEAD)?;
    let last = game.moves().last().and_then(|turn| turn.point());
    for (number, row) in (1..).zip(wintable::rows(game.position())) {
        let is_changed = last.is_some_and(|point| row.points.contains(&point));
        writeln!(out, "{}{}", if is_changed { '*' } else { ' ' }, words::table_row(number, &row))?;
    }
    writeln!(out, "\nEach side has its count, and what the line adds to each of its empty cells.")?;
    if let Some(point) = last {
        writeln!(out, "The stone on {point} changed the counts marked *.")?;
    }
    words::wintable_thought(game).map_or(Ok(()), |thought| writeln!(out, "\n{}", thought.why()))
}
