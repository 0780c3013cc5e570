//! The coach: whether a move throws the game away, and what it overlooks.
//!
//! It speaks only of what a solver has proved. Its limits are nodes, so a move gets the same
//! warning on any machine, and again after a reload.

use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver, Value, exact};
use narabe_engine::{Engine, Report, Request, Timer};
use narabe_rules::{Move, Phrase, Phrased, Point, Position, phrase};
use serde::{Deserialize, Serialize};

use crate::review::shapes::{after, urgent_row, winning_point};
use crate::review::{ForcedWin, Row};

/// The nodes of each proof and search, which take some hundredths of a second.
const NODES: u64 = 20_000;
/// The proof of a quiet move has to go through every reply.
const QUIET_NODES: u64 = 100_000;
const MEMORY: usize = 2 << 20;
/// How many of the engine's moves are tried, for one that holds.
const DEFENCES_TRIED: usize = 4;
/// A win in so many moves comes of a four or an open three, which anyone should stop.
const PLAIN_WIN: usize = 2;
/// A win that takes this many moves more is one that the opponent has yet to find.
const RESPITE: usize = 3;

/// What a move overlooks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Warning {
    /// The move.
    pub played: Move,
    /// Whether the win is the mover's own, and was passed over. If not, the move allows it.
    pub is_missed: bool,
    /// The winner's row that stands on the board, if the win starts from one.
    pub row: Option<Row>,
    /// The win, from the position after the move if that allows it.
    pub win: ForcedWin,
}

/// A sentence, with the line.
impl Phrased for Warning {
    fn phrase(&self) -> Phrase {
        let Warning { played, win, .. } = self;
        let winner = win.winner;
        match &self.row {
            _ if self.is_missed => phrase!("coach.misses", "{played} misses {win}.", played, win),
            Some(row) => phrase!(
                "coach.leaves",
                "{played} does not stop {row}, and gives {winner} {win}.",
                played,
                row,
                winner,
                win
            ),
            None => phrase!("coach.allows", "{played} gives {winner} {win}.", played, winner, win),
        }
    }
}

impl Warning {
    /// The stones of the row.
    pub fn stones(&self) -> &[Point] {
        self.row.as_ref().map_or(&[], Row::stones)
    }
}

/// Checks a legal move that does not end the game. There is a warning if it passes over a win at
/// once, or if it loses by force and some other move does not. In a position that is lost, only a
/// move that turns a long loss into a plain one gets a warning.
pub fn check(position: &Position, played: Move, timer: &dyn Timer) -> Option<Warning> {
    if let Some(win) = win_at_once(position) {
        let row = urgent_row(position, win.winner);
        return Some(Warning { played, is_missed: true, row, win });
    }
    let mut prover = Prover { solver: Solver::new(MEMORY), engine: Engine::new(1, MEMORY), timer };
    let next = after(position, played);
    let (win, is_avoidable) = if let Some(win) = prover.forcing_win(&next) {
        let is_avoidable = prover.has_defence(position, played, &win);
        (win, is_avoidable)
    } else {
        let win = prover.quiet_win(&next)?;
        (win, !prover.search(position, Vec::from_iter(played.point())).score().is_loss())
    };
    let is_avoidable = is_avoidable && !timer.stopped();
    let row = urgent_row(&next, win.winner).filter(|row| begins_from(&next, row, &win));
    is_avoidable.then_some(Warning { played, is_missed: false, row, win })
}

fn win_at_once(position: &Position) -> Option<ForcedWin> {
    let winner = position.to_move();
    let line = vec![winning_point(position, winner)?.into()];
    Some(ForcedWin { winner, method: None, moves: 1, line })
}

/// Whether the win's last move completes this row.
fn begins_from(position: &Position, row: &Row, win: &ForcedWin) -> bool {
    let end = win.line.iter().fold(position.clone(), |now, &turn| after(&now, turn));
    let five = win.line.last().and_then(|turn| end.winning_row(turn.point()?, win.winner));
    five.is_some_and(|five| row.stones().iter().all(|stone| five.contains(stone)))
}

struct Prover<'a> {
    solver: Solver,
    engine: Engine,
    timer: &'a dyn Timer,
}

impl Prover<'_> {
    /// A win for the side to move, by threats all the way. At other lengths than five it is any win.
    fn forcing_win(&mut self, position: &Position) -> Option<ForcedWin> {
        if let Some(win) = win_at_once(position) {
            return Some(win);
        }
        let limits = ProofLimits::nodes(NODES);
        let (method, line) = if position.variant().connect() == 5 {
            [ProofMethod::Fours, ProofMethod::Threats].into_iter().find_map(|method| {
                let proof = self.solver.prove(position, method, limits, self.timer).ok()?;
                let line = Vec::from_iter(proof.line.into_iter().map(Move::Place));
                (proof.verdict == ProofStatus::Win).then_some((Some(method), line))
            })?
        } else {
            let solution = exact(position, limits, self.timer);
            (solution.value == Some(Value::Win)).then_some((None, solution.line))?
        };
        let moves = line.len().div_ceil(2);
        (moves > 0).then_some(ForcedWin { winner: position.to_move(), method, moves, line })
    }

    /// A win that begins with a move which threatens nothing yet. The engine finds that move, and
    /// the solver proves it.
    fn quiet_win(&mut self, position: &Position) -> Option<ForcedWin> {
        let report = self.search(position, Vec::new());
        let first = report.best().point().filter(|_| report.score().is_win())?;
        let limits = ProofLimits::nodes(QUIET_NODES);
        let proof =
            self.solver.prove_move(position, first, ProofMethod::Threats, limits, self.timer);
        let proof = proof.ok().filter(|proof| proof.verdict == ProofStatus::Win)?;
        let line = Vec::from_iter(proof.line.into_iter().map(Move::Place));
        let moves = line.len().div_ceil(2);
        Some(ForcedWin { winner: position.to_move(), method: None, moves, line })
    }

    /// Whether another move allows no forcing win, or a far longer one than this.
    fn has_defence(&mut self, position: &Position, played: Move, win: &ForcedWin) -> bool {
        let mut barred = Vec::from_iter(played.point());
        for _ in 0..DEFENCES_TRIED {
            let best = self.search(position, barred.clone()).best().point();
            let Some(best) = best.filter(|point| !barred.contains(point)) else { return false };
            let next = after(position, best);
            let Some(other) = self.forcing_win(&next) else { return true };
            // A four of one's own only puts the loss off.
            let is_delay = winning_point(&next, position.to_move()).is_some();
            if win.moves <= PLAIN_WIN && other.moves >= win.moves + RESPITE && !is_delay {
                return true;
            }
            barred.push(best);
        }
        false
    }

    fn search(&mut self, position: &Position, barred: Vec<Point>) -> Report {
        let mut request = Request::default();
        request.nodes = Some(NODES);
        request.barred = barred;
        self.engine.think(position, &request, self.timer, &mut |_| {})
    }
}
