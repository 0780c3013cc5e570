//! An outside engine as a person's opponent or analyst: it is asked about positions, one at a
//! time, and a failure is told and costs it no game.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use narabe_players::{
    Opinion, OutsideEngine, OutsideFault, OutsideName, Stopwatch, ThinkLimits, Timer,
};
use narabe_rules::{Game, Move, Point, Position, Variant};

use super::{Outside, request};
use crate::clock::MatchClock;
use crate::competitor::{Competitor, NoAnswer};
use crate::{Entrant, EntrantKind, EntrantLimits, Program, Runner, Termination};

/// How many processes wait for another question: one for a game, and one for analysis.
const MOST_IDLE: usize = 2;
/// How often a wait for an answer checks whether it is still wanted.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The processes of one outside engine. Each question gets an idle one, or starts another.
pub struct EnginePool {
    name: OutsideName,
    program: Program,
    limits: EntrantLimits,
    /// The one used last is on top.
    idle: Mutex<Vec<EngineThread>>,
    closed: Stopwatch,
    /// Each question holds it shared, so that shutting down can wait for them all.
    in_use: RwLock<()>,
}

/// A process, and the thread that started it, without which it would be killed.
struct EngineThread {
    /// What it was told as it started: the game, the most nodes and the greatest depth.
    settings: (Variant, Option<u64>, Option<u32>),
    questions: Option<Sender<(Position, EntrantLimits)>>,
    answers: Receiver<Result<Opinion, NoAnswer>>,
    stop: Stopwatch,
    thread: Option<JoinHandle<()>>,
}

impl EnginePool {
    /// A pool that has started nothing yet. Each question brings its own time, nodes and depth.
    pub fn new(name: OutsideName, program: Program, limits: EntrantLimits) -> EnginePool {
        let (idle, in_use) = Default::default();
        EnginePool { name, program, limits, idle, closed: Stopwatch::start(), in_use }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<EngineThread>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, variant: Variant, limits: &EntrantLimits) -> Result<EngineThread, OutsideFault> {
        let settings = (variant, limits.nodes, limits.depth);
        let mut idle = self.idle();
        if let Some(at) = idle.iter().rposition(|engine| engine.settings == settings) {
            return Ok(idle.remove(at));
        }
        let program = self.program.clone();
        let kind = EntrantKind::Outside(program.clone());
        let entrant = Entrant { limits: limits.clone(), ..Entrant::new(String::new(), kind) };
        let runner = Runner::default();
        let stop = runner.stop.clone();
        let (questions, asked) = mpsc::channel();
        let (answering, answers) = mpsc::channel();
        let thread = thread::Builder::new().name("outside engine".into()).spawn(move || {
            answer_all(Outside::new(&entrant, &program, variant, &runner), &asked, &answering);
        });
        let thread = Some(thread.map_err(|cause| OutsideFault::NoStart(cause.to_string()))?);
        Ok(EngineThread { settings, questions: Some(questions), answers, stop, thread })
    }

    fn put_back(&self, engine: EngineThread) {
        let mut idle = self.idle();
        idle.push(engine);
        let oldest = (idle.len() > MOST_IDLE).then(|| idle.remove(0));
        // Ending a process can take a moment, for which no other question should wait.
        drop(idle);
        drop(oldest);
    }
}

impl OutsideEngine for EnginePool {
    fn name(&self) -> OutsideName {
        self.name
    }

    fn check(&self, variant: Variant) -> Result<(), OutsideFault> {
        request::check_rule(&self.program, variant).map_err(OutsideFault::NoRule)
    }

    fn think(
        &self,
        position: &Position,
        limits: &ThinkLimits,
        timer: &dyn Timer,
    ) -> Result<Opinion, OutsideFault> {
        let _in_use = self.in_use.read().unwrap_or_else(PoisonError::into_inner);
        let &ThinkLimits { time, nodes, depth, .. } = limits;
        let limits = EntrantLimits { time, nodes, depth, ..self.limits.clone() };
        let is_wanted = || !timer.stopped() && !self.closed.stopped();
        if !is_wanted() {
            return Err(OutsideFault::Stopped);
        }
        let engine = self.take(position.variant(), &limits)?;
        if let Some(questions) = &engine.questions {
            // If the thread has gone, the wait for its answer will tell.
            let _ = questions.send((position.clone(), limits));
        }
        while is_wanted() {
            match engine.answers.recv_timeout(POLL_INTERVAL) {
                Ok(Ok(opinion)) => {
                    self.put_back(engine);
                    return Ok(opinion);
                }
                Ok(Err(failure)) => return Err(fault(failure)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Err(OutsideFault::Stopped)
    }

    fn shut_down(&self) {
        self.closed.stop();
        let _no_questions = self.in_use.write().unwrap_or_else(PoisonError::into_inner);
        self.idle().clear();
    }
}

/// The protocol cannot stop a search, so a process that is thinking is killed. An idle one is told to end.
impl Drop for EngineThread {
    fn drop(&mut self) {
        self.stop.stop();
        self.questions = None;
        // A panic there has been reported already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Answers until the questions end, or the engine fails.
fn answer_all(
    mut engine: Outside<'_>,
    questions: &Receiver<(Position, EntrantLimits)>,
    answers: &Sender<Result<Opinion, NoAnswer>>,
) {
    // The engine's own board, once it has one.
    let mut board: Option<Position> = None;
    for (position, limits) in questions {
        let started = if board.is_some() { Ok(()) } else { engine.new_game(1) };
        let reply = board.as_ref().and_then(|board| only_move_between(board, &position));
        let opinion = started.and_then(|()| ask(&mut engine, &position, reply, &limits));
        let Ok(Opinion { line, .. }) = &opinion else {
            engine.discard();
            let _ = answers.send(opinion);
            return;
        };
        let next = board.insert(position);
        line[0].point().into_iter().for_each(|point| next.place(point));
        // A send fails only if nobody waits for the answer any more.
        let _ = answers.send(opinion);
    }
}

fn ask(
    engine: &mut Outside<'_>,
    position: &Position,
    reply: Option<Point>,
    limits: &EntrantLimits,
) -> Result<Opinion, NoAnswer> {
    let (best, stats, expected) = engine.choose_in(position, reply, &MatchClock::new(limits))?;
    let game = Game::from_position(position.clone()).map_err(NoAnswer::illegal)?;
    if best != Move::Pass || position.legal_points().next().is_some() {
        game.check(best).map_err(NoAnswer::illegal)?;
    }
    Ok(Opinion {
        line: playable_line(&game, best, &expected).unwrap_or_else(|| vec![best]),
        score: stats.score.map(|score| score.to_string()),
        depth: stats.depth,
        nodes: stats.nodes.map(|nodes| nodes as u64),
    })
}

/// The stone that leads from one position to the other, if a single one does.
fn only_move_between(before: &Position, after: &Position) -> Option<Point> {
    let point = before.empty_points().find(|&point| !after.is_empty(point))?;
    let mut next = before.clone();
    next.place(point);
    (next == *after).then_some(point)
}

/// The line that an engine printed, if there is one way to read it. Engines count rows from either edge.
fn playable_line(game: &Game, best: Move, printed: &[Point]) -> Option<Vec<Move>> {
    let height = game.variant().size().height();
    let flipped = |point: &Point| Point::new(point.column(), height.checked_sub(point.row() + 1)?);
    let mut readings = vec![printed.to_vec(), printed.iter().map(flipped).collect::<Option<_>>()?];
    readings.dedup();
    readings.retain(|line| {
        let mut game = game.clone();
        line.first().copied() == best.point() && line.iter().all(|&it| game.play_on(it).is_ok())
    });
    let [line] = <[Vec<Point>; 1]>::try_from(readings).ok().filter(|_| !printed.is_empty())?;
    Some(line.into_iter().map(Move::Place).collect())
}

fn fault(failure: NoAnswer) -> OutsideFault {
    match failure {
        NoAnswer::Forfeit(Termination::Time | Termination::Flood, it) => OutsideFault::Silence(it),
        NoAnswer::Forfeit(Termination::Illegal, words) => OutsideFault::Illegal(words),
        NoAnswer::Forfeit(Termination::Refusal, words) => OutsideFault::Refusal(words),
        NoAnswer::Forfeit(_, words) => OutsideFault::Crash(words),
        NoAnswer::Failed(error) => OutsideFault::NoStart(error.to_string()),
        NoAnswer::Stopped => OutsideFault::Stopped,
    }
}

#[cfg(test)]
mod tests {
    use narabe_rules::{parse_moves, parse_points};

    use super::*;

    #[test]
    fn a_printed_line_is_taken_only_where_its_rows_are_certain() {
        let game = Game::new(Variant::GOMOKU);
        for (best, printed, wanted) in [
            ("g9", "g9 h10", Some("g9 h10")),
            ("g7", "g9 h10", Some("g7 h6")),
            ("h8", "h8 i8", Some("h8 i8")),
            ("h8", "h8 i9", None),
            ("a1", "g9 h10", None),
            ("g9", "g9 g9", None),
            ("g9", "g9 z26", None),
        ] {
            let read = playable_line(&game, best.parse().unwrap(), &parse_points(printed).unwrap());
            assert_eq!(read, wanted.map(|line| parse_moves(line).unwrap()), "{best}: {printed}");
        }
    }
}
