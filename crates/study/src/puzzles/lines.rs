//! Text with a heading that gives the format's version, and then an entry a line.

const VERSION: u32 = 1;

/// An entry, or why the rest of its file cannot be read.
pub type Line<'a> = Result<&'a str, String>;

/// What a file holds, as its heading names it.
#[derive(Clone, Copy)]
pub struct Kind(pub &'static str);

impl Kind {
    /// Puzzles.
    pub const PUZZLES: Kind = Kind("puzzles");
    /// Finished attempts.
    pub const PROGRESS: Kind = Kind("progress");

    /// Attempts that are under way.
    pub const ATTEMPTS: Kind = Kind("attempts");
    /// The results of rated games.
    pub const RATINGS: Kind = Kind("ratings");
    /// Deep searches and proofs, by position.
    pub const ANALYSIS: Kind = Kind("analysis");
    /// The answers given in drills.
    pub const DRILL: Kind = Kind("drill");
    /// The positions solved in lessons.
    pub const LESSONS: Kind = Kind("lessons");
    /// Every kind that is stored.
    pub const ALL: [Kind; 7] = [
        Kind::PUZZLES,
        Kind::PROGRESS,
        Kind::ATTEMPTS,
        Kind::RATINGS,
        Kind::ANALYSIS,
        Kind::DRILL,
        Kind::LESSONS,
    ];

    /// The first line.
    pub fn heading(self) -> String {
        format!("narabe {} {VERSION}", self.0)
    }

    /// The version, if this line is a heading.
    pub fn version_in(self, line: &str) -> Option<u32> {
        let lower = line.get(.."narabe progress 1000".len()).unwrap_or(line).to_ascii_lowercase();
        lower.strip_prefix("narabe ")?.strip_prefix(self.0)?.trim().parse().ok()
    }

    /// The entries with their line numbers. A heading may repeat, if two copies began the file.
    pub fn lines(self, text: &str) -> impl Iterator<Item = (usize, Line<'_>)> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        lines.filter_map(move |(number, line)| match self.version_in(line) {
            Some(VERSION) => None,
            Some(other) => Some((
                number,
                Err(format!("it has format {other}, and this narabe reads {VERSION}")),
            )),
            None => (!line.is_empty() && !line.starts_with('#')).then_some((number, Ok(line))),
        })
    }
}
