//! One try at a puzzle.

use std::fmt;

use narabe_engine::Timer;
use narabe_rules::{Game, MoveError, Point};

use super::puzzle::ends_in_a_win;
use super::{Goal, Hint, MoveVerdict, Puzzle, Region, Trial, theme};

/// How an attempt ended, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Finish {
    /// The player gave up.
    Failed,
    /// The player found it, after a hint or a wrong move.
    Helped,
    /// The player found it without either.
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The defence holds, and is on the board.
    Held,
    /// The move loses, and is not played.
    Punished {
        /// The other side's win after it.
        line: Vec<Point>,
    },
    /// A four that only puts the threat off. It is neither played nor held against the player.
    Delayed {
        /// The other side's block.
        block: Point,
    },
}

/// One try at a puzzle. Any move that wins by force, or holds, is right, whether or not the solution has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    /// A win from the position now, or a move that holds.
    line: Vec<Point>,
    is_helped: bool,
    /// How many steps of the hint for this move have been given.
    hints: usize,
    finish: Option<Finish>,
}

impl Attempt {
    /// At the puzzle's position.
    pub fn new(puzzle: Puzzle) -> Attempt {
        let game = Game::from_position(puzzle.position().clone()).expect("a puzzle is still open");
        let line = puzzle.solution().to_vec();
        Attempt { puzzle, game, line, is_helped: false, hints: 0, finish: None }
    }

    /// An attempt that was left after `played` moves of `line`, if that solves this puzzle.
    pub fn restore(
        puzzle: Puzzle,
        line: Vec<Point>,
        played: usize,
        is_helped: bool,
    ) -> Option<Attempt> {
        let is_sound = played < line.len()
            && played.is_multiple_of(2)
            && match puzzle.goal() {
                Goal::Win => ends_in_a_win(puzzle.position(), &line),
                Goal::Defence => line == puzzle.solution(),
            };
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
        Ok(self.take(known.unwrap_or_else(|| self.trial(point).judge(timer))))
    }

    /// A move that has no [known verdict](Attempt::known_verdict), ready to be judged.
    pub fn trial(&self, point: Point) -> Trial {
        let against = (self.puzzle.goal() == Goal::Defence).then(|| self.puzzle.method());
        Trial { position: self.game.position().clone(), point, against }
    }

    /// The verdict on a move, unless it must be [judged](Trial::judge). An illegal move is refused.
    pub fn known_verdict(&self, point: Point) -> Result<Option<MoveVerdict>, MoveError> {
        self.game.check(point)?;
        let position = self.game.position();
        Ok(if self.line.first() == Some(&point) {
            Some(match self.puzzle.goal() {
                Goal::Win => MoveVerdict::Wins(self.line.clone()),
                Goal::Defence => MoveVerdict::Holds(point),
            })
        } else {
            position.wins(point, position.to_move()).then(|| MoveVerdict::Wins(vec![point]))
        })
    }

    /// Takes the verdict on a move in the present position.
    pub fn take(&mut self, verdict: MoveVerdict) -> Reply {
        match verdict {
            MoveVerdict::Wins(line) => self.line = line,
            MoveVerdict::Holds(point) => self.line = vec![point],
            MoveVerdict::Delays(block) => return Reply::Delayed { block },
            MoveVerdict::Loses(line) => {
                self.is_helped = true;
                return Reply::Punished { line };
            }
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
        if self.game.outcome().is_some() { Reply::Won } else { Reply::Held }
    }

    /// A right move, unless the attempt is over. It counts as help.
    pub fn hint(&mut self) -> Option<Point> {
        let point = *self.line.first()?;
        self.is_helped = true;
        Some(point)
    }

    /// The next step of the hint for this move: the idea, then the region, then the move. Each counts
    /// as help.
    pub fn next_hint(&mut self) -> Option<Hint> {
        let point = self.hint()?;
        let position = self.game.position();
        let is_defence = self.puzzle.goal() == Goal::Defence;
        self.hints = (self.hints + 1).min(Hint::STEPS);
        Some(match self.hints {
            1 if is_defence => Hint::Idea { theme: self.puzzle.themes()[0], is_defence },
            1 => Hint::Idea { theme: theme::of_win(position, &self.line)[0], is_defence },
            2 => Hint::Region(Region::around(position, point)),
            _ => Hint::Move(point),
        })
    }

    /// How many steps of the hint for this move have been given, from 0 to 3.
    pub fn hints(&self) -> usize {
        self.hints
    }

    /// The region that a hint has shown for this move, if one has.
    pub fn region(&self) -> Option<Region> {
        let point = self.line.first().filter(|_| self.hints >= 2)?;
        Some(Region::around(self.game.position(), *point))
    }

    /// Ends the attempt, plays the rest of the solution, and gives those moves.
    pub fn give_up(&mut self) -> Vec<Point> {
        self.finish.get_or_insert(Finish::Failed);
        self.follow(usize::MAX)
    }

    fn follow(&mut self, moves: usize) -> Vec<Point> {
        self.hints = 0;
        let played = Vec::from_iter(self.line.drain(..moves.min(self.line.len())));
        for &point in &played {
            self.game.play_as_recorded(point).expect("the referee has seen this line");
        }
        played
    }
}
