//! One try at a puzzle.

use std::fmt;

use narabe_engine::Timer;
use narabe_rules::{Game, MoveError, Point};

use super::puzzle::ends_in_a_win;
use super::{MoveVerdict, Puzzle, judge};

/// How an attempt ended, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Finish {
    /// The player gave up.
    Failed,
    /// The player won, after a hint or a wrong move.
    Helped,
    /// The player won without either.
    Solved,
}

/// `failed`, `helped` or `solved`.
impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Finish::Failed => "failed",
            Finish::Helped => "helped",
            Finish::Solved => "solved",
        })
    }
}

/// What comes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It wins by force, and the computer has answered.
    Right {
        /// The longest defence, now on the board.
        defence: Point,
    },
    /// The game is won, by this move or by the foul that it forced.
    Won,
    /// No forced win was found, and the move is not played.
    Wrong {
        /// How the engine would answer it.
        defence: Option<Point>,
    },
    /// It may win, but that is not proved. It is neither played nor held against the player.
    Unclear,
    /// The timer was stopped. The move is neither played nor held against the player.
    Stopped,
}

/// One try at a puzzle. Any move that wins by force is right, whether or not the solution has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    /// A win from the position now.
    line: Vec<Point>,
    is_helped: bool,
    finish: Option<Finish>,
}

impl Attempt {
    /// At the puzzle's position.
    pub fn new(puzzle: Puzzle) -> Attempt {
        let game = Game::from_position(puzzle.position().clone()).expect("a puzzle is still open");
        let line = puzzle.solution().to_vec();
        Attempt { puzzle, game, line, is_helped: false, finish: None }
    }

    /// An attempt that was left after `played` moves of `line`, if that is a win of this puzzle.
    pub fn restore(
        puzzle: Puzzle,
        line: Vec<Point>,
        played: usize,
        is_helped: bool,
    ) -> Option<Attempt> {
        let is_sound = played < line.len()
            && played.is_multiple_of(2)
            && ends_in_a_win(puzzle.position(), &line);
        let mut attempt = is_sound.then(|| Attempt { line, is_helped, ..Attempt::new(puzzle) })?;
        attempt.follow(played);
        Some(attempt)
    }

    /// The moves played, and then the rest of a win.
    pub fn whole_line(&self) -> Vec<Point> {
        self.game.moves().iter().filter_map(|turn| turn.point()).chain(self.line.clone()).collect()
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle's position, and the moves played from it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How it ended, if it has.
    pub fn finish(&self) -> Option<Finish> {
        self.finish
    }

    /// Whether a hint was taken or a wrong move tried.
    pub fn is_helped(&self) -> bool {
        self.is_helped
    }

    /// How many more moves the known win takes.
    pub fn moves_left(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// Tries a move. One that leaves the known line can take seconds to judge.
    pub fn play(&mut self, point: Point, timer: &dyn Timer) -> Result<Reply, MoveError> {
        let known = self.known_verdict(point)?;
        Ok(self.take(known.unwrap_or_else(|| judge(self.game.position(), point, timer))))
    }

    /// The verdict on a move, unless it must be [judged](judge). An illegal move is refused.
    pub fn known_verdict(&self, point: Point) -> Result<Option<MoveVerdict>, MoveError> {
        self.game.check(point)?;
        let position = self.game.position();
        Ok(if self.line.first() == Some(&point) {
            Some(MoveVerdict::Wins(self.line.clone()))
        } else {
            position.wins(point, position.to_move()).then(|| MoveVerdict::Wins(vec![point]))
        })
    }

    /// Takes the verdict on a move in the present position.
    pub fn take(&mut self, verdict: MoveVerdict) -> Reply {
        match verdict {
            MoveVerdict::Wins(line) => self.line = line,
            MoveVerdict::Unclear => return Reply::Unclear,
            MoveVerdict::Stopped => return Reply::Stopped,
            MoveVerdict::Fails(defence) => {
                self.is_helped = true;
                return Reply::Wrong { defence };
            }
        }
        let played = self.follow(2);
        if let (None, &[_, defence]) = (self.game.outcome(), &played[..]) {
            return Reply::Right { defence };
        }
        self.finish = Some(if self.is_helped { Finish::Helped } else { Finish::Solved });
        Reply::Won
    }

    /// A winning move, unless the attempt is over. It counts as help.
    pub fn hint(&mut self) -> Option<Point> {
        let point = *self.line.first()?;
        self.is_helped = true;
        Some(point)
    }

    /// Ends the attempt, plays the rest of the win, and gives those moves.
    pub fn give_up(&mut self) -> Vec<Point> {
        self.finish.get_or_insert(Finish::Failed);
        self.follow(usize::MAX)
    }

    fn follow(&mut self, moves: usize) -> Vec<Point> {
        let played = Vec::from_iter(self.line.drain(..moves.min(self.line.len())));
        for &point in &played {
            self.game.play_as_recorded(point).expect("the referee has seen this line");
        }
        played
    }
}
