//! One try at a puzzle.

use std::fmt;

use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_engine::{Engine, Request, Timer};
use narabe_rules::{Game, MoveError, Point, Position};

use super::Puzzle;
use super::puzzle::ends_in_a_win;
use crate::review::shapes::after;

/// The nodes for judging a move that is not the known one: about a second in all.
const FOURS_NODES: u64 = 100_000;
const THREATS_NODES: u64 = 400_000;
const SEARCH_NODES: u64 = 150_000;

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
    /// No forced win follows, and the move is not played.
    Wrong {
        /// How the engine would answer it.
        defence: Option<Point>,
    },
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

    /// Tries a move. One that leaves the known line can take a second or so to judge. An illegal
    /// one is refused, and not held against the player.
    pub fn play(&mut self, point: Point, timer: &dyn Timer) -> Result<Reply, MoveError> {
        self.game.check(point)?;
        let position = self.game.position();
        let judged = if self.line.first() == Some(&point) {
            Ok(self.line.clone())
        } else if position.wins(point, position.to_move()) {
            Ok(vec![point])
        } else {
            judge(position, point, timer)
        };
        match judged {
            Ok(line) => self.line = line,
            Err(_) if timer.stopped() => return Ok(Reply::Stopped),
            Err(defence) => {
                self.is_helped = true;
                return Ok(Reply::Wrong { defence });
            }
        }
        let played = self.follow(2);
        if let (None, &[_, defence]) = (self.game.outcome(), &played[..]) {
            return Ok(Reply::Right { defence });
        }
        self.finish = Some(if self.is_helped { Finish::Helped } else { Finish::Solved });
        Ok(Reply::Won)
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

/// The win that starts with `point`, or else the engine's answer to it. The solver proves wins by
/// forcing moves, and the engine's search those that need a quiet one.
pub(super) fn judge(
    position: &Position,
    point: Point,
    timer: &dyn Timer,
) -> Result<Vec<Point>, Option<Point>> {
    let mut solver = Solver::new(16 << 20);
    for (method, nodes) in
        [(ProofMethod::Fours, FOURS_NODES), (ProofMethod::Threats, THREATS_NODES)]
    {
        if let Ok(proof) =
            solver.prove_move(position, point, method, ProofLimits::nodes(nodes), timer)
            && proof.verdict == ProofStatus::Win
            && ends_in_a_win(position, &proof.line)
        {
            return Ok(proof.line);
        }
    }
    let (mut engine, mut request) = (Engine::default(), Request::default());
    request.nodes = Some(SEARCH_NODES);
    let (mut now, mut line) = (after(position, point), vec![point]);
    let mut report = engine.think(&now, &request, timer, &mut |_| {});
    let defence = report.best().point();
    request.nodes = Some(SEARCH_NODES / 5);
    // A search's line may stop short of the end, so the engine plays a forced win out.
    while report.score().plies_to_end().is_some() && !timer.stopped() {
        let is_winning = report.score().is_win() == (now.to_move() == position.to_move());
        let Some(next) = report.best().point().filter(|_| is_winning) else { break };
        line.push(next);
        if now.wins(next, now.to_move()) {
            return Some(line).filter(|line| ends_in_a_win(position, line)).ok_or(defence);
        }
        now.place(next);
        report = engine.think(&now, &request, timer, &mut |_| {});
    }
    Err(defence)
}
