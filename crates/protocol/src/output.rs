//! Writing lines, and a search's progress in the forms that managers read.

use std::fmt::Display;
use std::io::{self, Write};
use std::process;

use narabe_engine::{Line, Report, Score};
use narabe_rules::{Point, Size, spaced};

use crate::command::Coordinates;
use crate::settings::Settings;

/// Writes a line in ASCII, at once. When nobody is left to read it, the program ends.
pub fn say(line: impl Display) {
    let line = line.to_string().replace(|c: char| !c.is_ascii(), "?") + "\n";
    let mut output = io::stdout().lock();
    if output.write_all(line.as_bytes()).and_then(|()| output.flush()).is_err() {
        process::exit(0);
    }
}

/// Tells of a search as the settings ask.
pub(crate) struct ProgressPrinter<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) size: Size,
}

impl ProgressPrinter<'_> {
    /// A `MESSAGE` for each line, and the realtime and detail lines if they are asked for.
    pub(crate) fn print(&self, report: &Report) {
        let mut text = Vec::new();
        for (index, line) in report.lines.iter().enumerate() {
            if points(line).next().is_some() {
                text.push(self.message(report, index));
                if self.settings.detail_lines {
                    text.extend(self.details(report, index));
                }
            }
        }
        if self.settings.realtime_lines {
            text.extend(
                self.realtime(report).iter().map(|mark| format!("MESSAGE REALTIME {mark}")),
            );
        }
        if !text.is_empty() {
            say(text.join("\n"));
        }
    }

    fn message(&self, report: &Report, index: usize) -> String {
        let Report { depth, deepest, nodes, .. } = report;
        let line = &report.lines[index];
        let number =
            if report.lines.len() > 1 { format!(" multipv {}", index + 1) } else { "".into() };
        format!(
            "MESSAGE depth {depth}-{deepest}{number} ev {} n {nodes} n/ms {} tm {} pv {}",
            value(line.score),
            speed(report) / 1000,
            report.elapsed.as_millis(),
            self.letters(line),
        )
    }

    fn details(&self, report: &Report, index: usize) -> [String; 11] {
        let line = &report.lines[index];
        [
            format!("INFO PV {index}"),
            format!("INFO NUMPV {}", report.lines.len()),
            format!("INFO DEPTH {}", report.depth),
            format!("INFO SELDEPTH {}", report.deepest),
            format!("INFO TOTALNODES {}", report.nodes),
            format!("INFO TOTALTIME {}", report.elapsed.as_millis()),
            format!("INFO SPEED {}", speed(report)),
            format!("INFO EVAL {}", value(line.score)),
            format!("INFO WINRATE {:.3}", line.score.chance()),
            format!("INFO BESTLINE {}", spaced(points(line).map(|point| self.xy(point)))),
            "INFO PV DONE".into(),
        ]
    }

    fn realtime(&self, report: &Report) -> Vec<String> {
        let mut marks = vec!["REFRESH".to_string()];
        for line in &report.lines {
            let mark = if line.score.is_loss() { "LOSE" } else { "DONE" };
            marks.extend(points(line).next().map(|point| format!("{mark} {}", self.xy(point))));
        }
        if let Some(best) = report.best().point() {
            marks.push(format!("BEST {}", self.xy(best)));
            marks.push(format!("VAL {}", report.score().points()));
            marks.push(format!("PV {}", self.letters(&report.lines[0])));
        }
        marks
    }

    fn xy(&self, point: Point) -> Coordinates {
        let (x, y) = self.size.xy(point);
        Coordinates(x, y)
    }

    /// A line in the manager's own letters. Except under Yixin-Board, `0,0` is `A1`.
    fn letters(&self, line: &Line) -> String {
        spaced(points(line).map(|point| {
            let (x, y) = self.size.xy(point);
            if self.settings.yixin_board { yixin_label(self.size, point) } else { label(x, y + 1) }
        }))
    }
}

/// A point as Yixin-Board labels it. That board sends the row first, and numbers its rows from the
/// bottom.
pub(crate) fn yixin_label(size: Size, point: Point) -> String {
    let (row, column) = size.xy(point);
    label(column, size.width() - row)
}

fn label(column: usize, number: usize) -> String {
    format!("{}{number}", char::from(b'A' + column as u8))
}

/// A line up to its first pass, for which the protocol has no word.
fn points(line: &Line) -> impl Iterator<Item = Point> {
    line.moves.iter().map_while(|turn| turn.point())
}

/// `35`, `-120`, `+M7` or `-M6`.
fn value(score: Score) -> String {
    if score.plies_to_end().is_some() { score.to_string() } else { score.points().to_string() }
}

/// Nodes a second.
fn speed(report: &Report) -> u64 {
    (report.nodes as f64 / report.elapsed.as_secs_f64().max(0.001)) as u64
}
