//! Boards, sides and moves as plain text.

use std::fmt::{self, Display};

pub use narabe_players::counted;
use narabe_rules::opening::NamedOpening;
use narabe_rules::{Game, Outcome, Point, Side, Variant};

/// Whether the game is small enough to be drawn as tic-tac-toe is, with O and X in cells.
pub fn is_noughts_and_crosses(variant: Variant) -> bool {
    variant.size().width().max(variant.size().height()) <= 5
}

/// The letter that stands for a side's stones.
pub fn mark(variant: Variant, side: Side) -> char {
    if (side == Side::Black) == is_noughts_and_crosses(variant) { 'O' } else { 'X' }
}

/// A side with its letter: `black (X)`.
pub fn marked(variant: Variant, side: Side) -> String {
    format!("{side} ({})", mark(variant, side))
}

/// A side, with its sign only if the stones are drawn as letters.
pub fn side_as_drawn(variant: Variant, side: Side, has_letters: bool) -> String {
    if has_letters { marked(variant, side) } else { side.to_string() }
}

/// Points or moves as JSON lists them.
pub fn names<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// A chance from 0 to 1 in percent. Only a certain one reads `0%` or `100%`.
pub fn chance(chance: f64) -> String {
    let is_certain = chance == 0.0 || chance == 1.0;
    format!("{:.0}%", 100.0 * if is_certain { chance } else { chance.clamp(0.01, 0.99) })
}

/// The letter of a column, counted from 0.
pub fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

/// A game's board, a row a line. The last move is in `( )`, a winning row in `[ ]`, and a
/// forbidden point is a `#`.
pub struct Board<'a> {
    game: &'a Game,
    from_zero: bool,
    hides_fouls: bool,
    asked: Option<Point>,
}

impl<'a> Board<'a> {
    /// Labelled as points are named: letters, and row numbers from the bottom.
    pub fn new(game: &'a Game) -> Board<'a> {
        Board { game, from_zero: false, hides_fouls: false, asked: None }
    }

    /// Labelled for a move prompt: tic-tac-toe has row and column numbers from 0 at the top left.
    pub fn for_prompt(game: &'a Game) -> Board<'a> {
        Board { game, from_zero: game.variant() == Variant::TIC_TAC_TOE, ..Board::new(game) }
    }

    /// The same with no mark on the forbidden points.
    #[must_use]
    pub fn without_fouls(self) -> Board<'a> {
        Board { hides_fouls: true, ..self }
    }

    /// The same with a `?` on an empty point.
    #[must_use]
    pub fn asking(self, asked: Option<Point>) -> Board<'a> {
        Board { asked, ..self }
    }

    fn brackets(&self, point: Point) -> (char, char) {
        match self.game.outcome() {
            Some(Outcome::Row { row, .. }) if row.contains(&point) => ('[', ']'),
            _ if self.game.moves().last() == Some(&point.into()) => ('(', ')'),
            _ => (' ', ' '),
        }
    }
}

impl Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.game.position();
        let size = self.game.variant().size();
        let forbidden = if self.hides_fouls { Vec::new() } else { position.forbidden_points() };
        let mut lines = vec![String::from("   ")];
        for column in 0..size.width() {
            let label =
                if self.from_zero { column.to_string() } else { column_letter(column).into() };
            lines[0] += &format!("{label:>2} ");
        }
        for point in size.points() {
            if let (0, y) = size.xy(point) {
                lines.push(format!("{:>2} ", if self.from_zero { y } else { point.row() + 1 }));
            }
            let symbol = match position.stone(point) {
                Some(side) => mark(position.variant(), side),
                None if self.asked == Some(point) => '?',
                None if forbidden.iter().any(|&(at, _)| at == point) => '#',
                None => '.',
            };
            let (open, close) = self.brackets(point);
            lines[size.xy(point).1 + 1].extend([open, symbol, close]);
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}

/// `opening: D4 Kagetsu` and a line break, if the game began with one of the 26.
pub fn opening_line(game: &Game) -> String {
    NamedOpening::of(game).map(|opening| format!("opening: {opening}\n")).unwrap_or_default()
}

/// Whose turn it is, or how the game ended.
pub fn state(game: &Game) -> String {
    match game.outcome() {
        Some(outcome) => outcome.to_string(),
        None => format!("{} to move", marked(game.variant(), game.to_move())),
    }
}
