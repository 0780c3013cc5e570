//! Searching for a move, and pondering.

use std::time::Instant;

use narabe_engine::opening::balance_two;
use narabe_engine::{Engine, Level, Network, Report, Request, Score, Timer};
use narabe_rules::{Game, Point, Position, spaced};

use crate::board::ManagerBoard;
use crate::clock::TimeCap;
use crate::command::{Goal, ProtocolError};
use crate::guest;
use crate::input::CommandTimer;
use crate::memory::EngineSize;
use crate::output::{ProgressPrinter, say};
use crate::session::ProtocolSession;
use crate::settings::Settings;

/// The engine. It is built for the first search, when the memory allowed is known, and again
/// whenever the settings call for other threads or another hash table.
pub(crate) struct LazyEngine {
    network: Network,
    built: Option<(EngineSize, Engine)>,
}

impl LazyEngine {
    pub(crate) fn new(network: Network) -> LazyEngine {
        LazyEngine { network, built: None }
    }

    pub(crate) fn get(&mut self, settings: &Settings) -> &mut Engine {
        let size = settings.memory.size();
        // The old table goes first, for the two together might pass the limit.
        drop(self.built.take_if(|(built, _)| *built != size));
        let new = || Engine::new(size.threads, size.hash_bytes).with_network(self.network.clone());
        &mut self.built.get_or_insert_with(|| (size, new())).1
    }

    pub(crate) fn clear(&mut self) {
        if let Some((_, engine)) = &mut self.built {
            engine.clear();
        }
    }

    pub(crate) fn hash_usage(&self) -> String {
        let (bytes, fill) = self
            .built
            .as_ref()
            .map_or((0, 0), |(_, engine)| (engine.hash_bytes(), engine.hash_fill()));
        format!("the hash table of {} MB is {}.{}% full", bytes >> 20, fill / 10, fill % 10)
    }
}

impl ProtocolSession {
    /// Takes `board` as the board, moves on it, and answers with exactly one line of moves.
    pub(crate) fn search(
        &mut self,
        mut board: ManagerBoard,
        goal: Goal,
        timer: &CommandTimer,
    ) -> Result<(), ProtocolError> {
        let rule = self.settings.rule()?;
        let position = board.position(rule)?;
        // Where every point is a foul the protocol still wants one: it has no pass.
        let last_resort = position.empty_points().next();
        let last_resort = last_resort.ok_or_else(|| ProtocolError("the board is full".into()))?;
        let mut moves = Vec::new();
        if let Some(guest) = &mut self.guest {
            let time = self.settings.clock.target(&position);
            moves.push(guest::ask(&mut **guest, &board.game(rule)?, time)?.unwrap_or(last_resort));
        } else if let Goal::BalanceTwo(_) = goal {
            let pair =
                self.within_limits(&position, TimeCap::Never, timer, |session, request, timer| {
                    let engine = session.engine.get(&session.settings);
                    balance_two(engine, &position, &aimed(request, goal), timer)
                });
            moves.extend(pair.into_iter().flatten());
        }
        if moves.is_empty() {
            moves.push(self.think(&position, goal, timer).unwrap_or(last_resort));
        }
        self.answer(spaced(moves.iter().map(|&point| board.xy(point))), timer);
        moves.into_iter().for_each(|point| board.engine_plays(point));
        self.to_ponder = Some(board.position(rule)?);
        self.set_board(board);
        Ok(())
    }

    fn think(&mut self, position: &Position, goal: Goal, timer: &CommandTimer) -> Option<Point> {
        let mut printed = None;
        let mut print = |settings: &Settings, report: &Report| {
            if !timer.abandoned() && printed.as_ref() != Some(report) {
                ProgressPrinter { settings, size: position.size() }.print(report);
                printed = Some(report.clone());
            }
        };
        let mut earlier: Option<Report> = None;
        let report =
            self.within_limits(position, TimeCap::Never, timer, |session, request, timer| {
                let settings = &session.settings;
                let watched =
                    settings.yixin_board || settings.realtime_lines || settings.detail_lines;
                let spent = earlier.as_ref().map_or(0, |earlier| earlier.nodes);
                // A resumed search starts at depth 1, and says nothing new until it has caught up.
                let so_far = |report: &Report| {
                    let deeper = earlier.as_ref().filter(|earlier| earlier.depth > report.depth);
                    let mut best = deeper.unwrap_or(report).clone();
                    best.nodes = spent + report.nodes;
                    best.elapsed = report.elapsed;
                    best
                };
                let mut request = aimed(request, goal);
                request.nodes = request.nodes.map(|nodes| nodes.saturating_sub(spent).max(1));
                let engine = session.engine.get(settings);
                let report = so_far(&engine.think(position, &request, timer, &mut |report| {
                    let best = so_far(report);
                    if best.depth == report.depth && (watched || report.elapsed.as_secs() > 0) {
                        print(settings, &best);
                    }
                }));
                earlier.insert(report).clone()
            });
        print(&self.settings, &report);
        report.best().point()
    }

    /// Runs `search` under the manager's limits. When new ones come, it is stopped and run again
    /// under those, on the same clock and with the hash table that it has filled.
    pub(crate) fn within_limits<T>(
        &mut self,
        position: &Position,
        cap: TimeCap,
        timer: &CommandTimer,
        mut search: impl FnMut(&mut ProtocolSession, Request, &dyn Timer) -> T,
    ) -> T {
        // The protocol holds a fault in an `INFO` back until the next search.
        if let Some(warning) = self.settings.warning.take() {
            say(format!("MESSAGE {warning}"));
        }
        loop {
            let attempt = timer.take_new_limits(|key, value| self.settings.set(key, value));
            let request = self.settings.request(position, cap);
            let found = search(self, request, &attempt);
            if !attempt.must_resume() {
                return found;
            }
        }
    }

    /// Ends a search with its answer, and charges it to the clock.
    pub(crate) fn answer(&mut self, answer: String, timer: &CommandTimer) {
        if !timer.abandoned() {
            say(answer);
        }
        self.settings.clock.charge(timer.elapsed());
        self.answered = Some(Instant::now());
    }

    /// Fills the hash table on the opponent's time, until the command after `last` comes.
    /// It takes up again if that command leaves the position as it is.
    pub(crate) fn ponder(&mut self, last: &CommandTimer) {
        let timer = last.until_next_command();
        if !self.settings.pondering || self.guest.is_some() || timer.stopped() {
            return;
        }
        let now = self.settings.rule().and_then(|rule| self.board()?.position(rule));
        let Some(position) = now.ok().filter(|now| Some(now) == self.to_ponder.as_ref()) else {
            return;
        };
        let goes_on =
            Game::from_position(position.clone()).is_ok_and(|game| game.outcome().is_none());
        if goes_on && self.settings.request(&position, TimeCap::Never).level == Level::FULL {
            let engine = self.engine.get(&self.settings);
            engine.think(&position, &Request::default(), &timer, &mut |_| {});
        }
        if !timer.stopped() {
            self.to_ponder = None;
        }
    }
}

fn aimed(mut request: Request, goal: Goal) -> Request {
    match goal {
        Goal::Best(lines) => request.lines = lines,
        Goal::BalanceOne(score) | Goal::BalanceTwo(score) => {
            request.balance = Some(Score::estimate(score));
        }
    }
    request
}
