//! A puzzle, its name, its goal and its grade.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Game, Move, Outcome, Phrase, Point, Position, Symmetry, ToArgument};
use narabe_rules::{phrase, quoted};

use super::{Theme, rating, theme};
use crate::review::shapes::{after, winning_point};

/// What a puzzle asks of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Goal {
    /// To win by force.
    Win,
    /// To stop the other side's forced win.
    Defence,
}

/// `win` or `defence`.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Goal::Win { "win" } else { "defence" })
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Goal, String> {
        match text.trim().to_ascii_lowercase().trim_end_matches('s') {
            "win" | "attack" => Ok(Goal::Win),
            "defence" | "defense" | "defend" => Ok(Goal::Defence),
            _ => Err(format!("{} is not a goal: choose win or defence", quoted(text))),
        }
    }
}

/// How hard a puzzle is, by the number of moves that the winner needs. A crowded board raises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Up to 3 moves, among up to 15 stones.
    Beginner,
    /// 4 moves, among up to 25 stones.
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

    pub(super) const BEGINNERS_STONES: usize = 15;
    const EASY_STONES: usize = 25;

    /// A win in one or two is easy on any board.
    fn of(moves: usize, stones: usize) -> Grade {
        Grade::of_length(moves).max(match stones {
            ..=Grade::BEGINNERS_STONES => Grade::Beginner,
            _ if stones <= Grade::EASY_STONES || moves <= 2 => Grade::Easy,
            _ => Grade::Medium,
        })
    }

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
        let stones = Vec::from_iter(position.stones());
        let seen_by = |symmetry: Symmetry| {
            let mut stones = Vec::from_iter(stones.iter().map(|it| (symmetry.apply(it.0), it.1)));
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

/// What a defence puzzle is up against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Danger {
    /// The other side's win, if the side to move were to pass.
    pub(super) threat: Vec<Point>,
    /// If only one move holds: the moves of the longest win against any other.
    pub(super) others_lose_in: Option<usize>,
}

/// Themes, worked out when they are first wanted. They follow from the rest of a puzzle.
#[derive(Clone, Debug, Default)]
struct Themes(OnceLock<Vec<Theme>>);

impl PartialEq for Themes {
    fn eq(&self, _: &Themes) -> bool {
        true
    }
}

impl Eq for Themes {}

/// A position in which the side to move wins by force, or must stop a forced win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    id: PuzzleId,
    position: Position,
    method: ProofMethod,
    solution: Vec<Point>,
    danger: Option<Danger>,
    origin: String,
    themes: Themes,
}

impl Puzzle {
    const LONGEST_ORIGIN: usize = 200;

    /// A puzzle, if `solution` is a legal line that ends in a win for the side to move.
    pub(super) fn new(
        position: Position,
        method: ProofMethod,
        solution: Vec<Point>,
    ) -> Option<Puzzle> {
        ends_in_a_win(&position, &solution).then(|| Puzzle::of(position, method, solution, None))?
    }

    /// A puzzle of defence, if the threat is a legal line that ends in a win, and `hold` is a legal
    /// move after which neither side has five at once.
    pub(super) fn defence(
        position: Position,
        against: ProofMethod,
        hold: Point,
        danger: Danger,
    ) -> Option<Puzzle> {
        let mut game = Game::from_position(position.clone()).ok()?;
        let is_sound = ends_in_a_win(&after(&position, Move::Pass), &danger.threat)
            && game.play(hold).is_ok()
            && game.outcome().is_none()
            && winning_point(game.position(), game.to_move()).is_none();
        is_sound.then(|| Puzzle::of(position, against, vec![hold], Some(danger)))?
    }

    /// A puzzle whose moves are taken on trust.
    pub(super) fn of(
        position: Position,
        method: ProofMethod,
        solution: Vec<Point>,
        danger: Option<Danger>,
    ) -> Option<Puzzle> {
        (position.variant().connect() == 5).then(|| Puzzle {
            id: PuzzleId::of(&position),
            position,
            method,
            solution,
            danger,
            origin: String::new(),
            themes: Themes::default(),
        })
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

    /// The stones, with the player to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether it asks for a win or for a defence.
    pub fn goal(&self) -> Goal {
        if self.danger.is_some() { Goal::Defence } else { Goal::Win }
    }

    /// In a defence, the other side's win after a pass. Otherwise nothing.
    pub fn threat(&self) -> &[Point] {
        self.danger.as_ref().map_or(&[], |danger| &danger.threat)
    }

    /// Whether it is a defence in which every other move is proved to lose.
    pub fn has_one_defence(&self) -> bool {
        self.danger.as_ref().is_some_and(|danger| danger.others_lose_in.is_some())
    }

    /// The kind of win. A puzzle by threats has no win by fours. A defence must leave no win of this
    /// kind, and one against threats leaves none by fours either.
    pub fn method(&self) -> ProofMethod {
        self.method
    }

    /// Both sides' moves, up to a five or a foul that Black is forced into. In a defence, a move
    /// that holds.
    pub fn solution(&self) -> &[Point] {
        &self.solution
    }

    /// How many moves the winner makes in the solution. In a defence, how many of the other side's
    /// must be foreseen.
    pub fn moves(&self) -> usize {
        match &self.danger {
            None => self.solution.len().div_ceil(2),
            Some(danger) => danger.others_lose_in.unwrap_or(danger.threat.len().div_ceil(2)),
        }
    }

    /// Whether the solution ends with a foul that Black is forced into, and not with a five.
    pub fn forces_a_foul(&self) -> bool {
        self.solution.len().is_multiple_of(2)
    }

    /// What is asked of the side to move, which is called `solver`.
    pub fn task(&self, solver: impl ToArgument) -> Phrase {
        let method = self.method;
        let moves = self.moves();
        if self.has_one_defence() {
            phrase!("puzzle.task-only", "{solver} to move and defend. Only one move holds.", solver)
        } else if self.goal() == Goal::Defence && method == ProofMethod::Fours {
            phrase!("puzzle.task-fours", "{solver} to move and stop a win by fours.", solver)
        } else if self.goal() == Goal::Defence {
            phrase!(
                "puzzle.task-defend",
                "{solver} to move and defend. Find a move that holds.",
                solver
            )
        } else if self.forces_a_foul() {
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
        Grade::of(self.moves(), self.position.stone_count())
    }

    /// Whether its stones, and not its length, give it its grade.
    pub fn is_crowded(&self) -> bool {
        self.grade() != Grade::of_length(self.moves())
    }

    /// How hard it is on an Elo scale, as estimated from its length, its kind and its stones.
    pub fn rating(&self) -> u32 {
        rating::of_puzzle(self)
    }

    /// What it is about, the most telling first. There is at least one.
    pub fn themes(&self) -> &[Theme] {
        self.themes.0.get_or_init(|| match self.threat() {
            [] => theme::of_win(&self.position, &self.solution),
            threat => {
                theme::of_defence(&self.position, self.solution[0], threat, self.has_one_defence())
            }
        })
    }

    /// Where it comes from, or nothing. This may be anyone's text.
    pub fn origin(&self) -> &str {
        &self.origin
    }
}

/// `black wins by fours in 4`, `black defends` or `black has one defence`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.position.to_move();
        match self.goal() {
            Goal::Win => write!(f, "{side} wins by {} in {}", self.method, self.moves()),
            Goal::Defence if self.has_one_defence() => write!(f, "{side} has one defence"),
            Goal::Defence => write!(f, "{side} defends"),
        }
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
