//! A puzzle, its name and its grade.

use std::fmt;
use std::str::FromStr;

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Game, Outcome, Phrase, Point, Position, Symmetry, ToArgument, phrase, quoted};

/// How hard a puzzle is, by the number of moves that the winner needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Up to 3 moves.
    Beginner,
    /// 4 moves.
    Easy,
    /// 5 or 6 moves.
    Medium,
    /// 7 or 8 moves.
    Hard,
    /// 9 moves or more.
    Master,
}

impl Grade {
    /// From the easiest to the hardest.
    pub const ALL: [Grade; 5] =
        [Grade::Beginner, Grade::Easy, Grade::Medium, Grade::Hard, Grade::Master];

    pub(super) fn of_length(moves: usize) -> Grade {
        match moves {
            ..=3 => Grade::Beginner,
            4 => Grade::Easy,
            5 | 6 => Grade::Medium,
            7 | 8 => Grade::Hard,
            _ => Grade::Master,
        }
    }

    /// `beginner`, `easy`, `medium`, `hard` or `master`.
    pub const fn name(self) -> &'static str {
        match self {
            Grade::Beginner => "beginner",
            Grade::Easy => "easy",
            Grade::Medium => "medium",
            Grade::Hard => "hard",
            Grade::Master => "master",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a grade's name in any letter case, or its number from 1 to 5.
impl FromStr for Grade {
    type Err = String;

    fn from_str(text: &str) -> Result<Grade, String> {
        let word = text.trim().to_ascii_lowercase();
        let is_it = |&grade: &Grade| word == grade.name() || word.parse() == Ok(grade as u8 + 1);
        let choices = "choose beginner, easy, medium, hard or master";
        let unknown = || format!("{} is not a grade: {choices}", quoted(text));
        Grade::ALL.into_iter().find(is_it).ok_or_else(unknown)
    }
}

/// A puzzle's name: ten hex digits that follow from its position, however that is turned or
/// mirrored. They never change, so progress outlives any change to a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId(u64);

impl PuzzleId {
    const DIGITS: usize = 10;

    pub(super) fn of(position: &Position) -> PuzzleId {
        let seen_by = |symmetry: Symmetry| {
            let mut stones =
                Vec::from_iter(position.stones().map(|it| (symmetry.apply(it.0), it.1)));
            stones.sort_unstable();
            stones
        };
        let stones = Symmetry::all(position.size()).map(seen_by).min().unwrap_or_default();
        let size = position.size();
        let head = [size.width(), size.height(), position.to_move() as usize];
        let body = stones.iter().flat_map(|&(at, side)| [at.column(), at.row(), side as usize]);
        let bytes = position.rule().name().bytes().map(usize::from).chain(head).chain(body);
        // FNV-1a, whose high bits are the well mixed ones.
        let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ byte as u64).wrapping_mul(0x0100_0000_01b3)
        });
        PuzzleId((hash ^ hash << 24) >> (64 - 4 * PuzzleId::DIGITS))
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:01$x}", self.0, PuzzleId::DIGITS))
    }
}

impl FromStr for PuzzleId {
    type Err = String;

    fn from_str(text: &str) -> Result<PuzzleId, String> {
        let digits = Some(text.trim()).filter(|digits| digits.len() == PuzzleId::DIGITS);
        let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        let unreadable = || format!("{} is not a puzzle's name of ten hex digits", quoted(text));
        number.map(PuzzleId).ok_or_else(unreadable)
    }
}

/// A position in which the side to move wins by force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    id: PuzzleId,
    position: Position,
    method: ProofMethod,
    solution: Vec<Point>,
    origin: String,
}

impl Puzzle {
    const LONGEST_ORIGIN: usize = 200;

    /// A puzzle, if `solution` is a legal line that ends in a win for the side to move.
    pub(super) fn new(
        position: Position,
        method: ProofMethod,
        solution: Vec<Point>,
    ) -> Option<Puzzle> {
        let is_sound = position.variant().connect() == 5 && ends_in_a_win(&position, &solution);
        let id = PuzzleId::of(&position);
        is_sound.then_some(Puzzle { id, position, method, solution, origin: String::new() })
    }

    /// The same, with a note of where it comes from: one line of up to 200 characters.
    #[must_use]
    pub fn with_origin(mut self, origin: &str) -> Puzzle {
        let plain = origin.chars().map(|c| if c.is_control() { ' ' } else { c });
        self.origin = String::from_iter(plain.take(Puzzle::LONGEST_ORIGIN)).trim().to_owned();
        self
    }

    /// Its name.
    pub fn id(&self) -> PuzzleId {
        self.id
    }

    /// The stones, with the winner to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The kind of win. A puzzle by threats has no win by fours.
    pub fn method(&self) -> ProofMethod {
        self.method
    }

    /// Both sides' moves, up to a five or a foul that Black is forced into.
    pub fn solution(&self) -> &[Point] {
        &self.solution
    }

    /// How many moves the winner makes in the solution.
    pub fn moves(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// Whether the solution ends with a foul that Black is forced into, and not with a five.
    pub fn forces_a_foul(&self) -> bool {
        self.solution.len().is_multiple_of(2)
    }

    /// What is asked of the side to move, which is called `solver`.
    pub fn task(&self, solver: impl ToArgument) -> Phrase {
        let method = self.method;
        let moves = self.moves();
        if self.forces_a_foul() {
            phrase!(
                "puzzle.task-foul",
                "{solver} to move and win by {method} in {moves}, by forcing black to a forbidden point.",
                solver,
                method,
                moves
            )
        } else {
            phrase!(
                "puzzle.task",
                "{solver} to move and win by {method} in {moves}.",
                solver,
                method,
                moves
            )
        }
    }

    /// How hard it is.
    pub fn grade(&self) -> Grade {
        Grade::of_length(self.moves())
    }

    /// Where it comes from, or nothing. This may be anyone's text.
    pub fn origin(&self) -> &str {
        &self.origin
    }
}

/// `black wins by fours in 4`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} wins by {} in {}", self.position.to_move(), self.method, self.moves())
    }
}

/// Whether the referee takes the line, and gives the game to the side that begins it.
pub(super) fn ends_in_a_win(position: &Position, line: &[Point]) -> bool {
    Game::from_position(position.clone()).is_ok_and(|mut game| {
        !line.is_empty()
            && line.iter().all(|&point| game.play_as_recorded(point).is_ok())
            && game.outcome().and_then(Outcome::winner) == Some(position.to_move())
    })
}
