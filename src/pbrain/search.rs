//! Searching for a move, and pondering.

use std::time::Instant;

use narabe_engine::opening::balance_two;
use narabe_engine::{Engine, Level, Network, Report, Request, Score, Timer};
use narabe_rules::{Game, Point, Position, spaced};

use crate::board::Board;
use crate::command::{Fault, Goal};
use crate::input::Ticket;
use crate::memory::Build;
use crate::output::{Commentary, say};
use crate::session::Session;
use crate::settings::Settings;

/// The engine. It is built for the first search, when the memory allowed is known, and again
/// whenever the settings call for other threads or another hash table.
pub(crate) struct Brain {
    network: Network,
    built: Option<(Build, Engine)>,
}

impl Brain {
    pub(crate) fn new(network: Network) -> Brain {
        Brain { network, built: None }
    }

    pub(crate) fn engine(&mut self, settings: &Settings) -> &mut Engine {
        let build = settings.memory.build();
        // The old table goes first, for the two together might pass the limit.
        drop(self.built.take_if(|(built, _)| *built != build));
        let new =
            || Engine::new(build.threads, build.hash_bytes).with_network(self.network.clone());
        &mut self.built.get_or_insert_with(|| (build, new())).1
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

impl Session {
    /// Takes `board` as the board, moves on it, and answers with exactly one line of moves.
    pub(crate) fn search(
        &mut self,
        mut board: Board,
        goal: Goal,
        ticket: &Ticket,
    ) -> Result<(), Fault> {
        let rule = self.settings.rule()?;
        let position = board.position(rule)?;
        // Where every point is a foul the protocol still wants one: it has no pass.
        let last_resort = position.empty_points().next();
        let last_resort = last_resort.ok_or_else(|| Fault("the board is full".into()))?;
        let mut request = self.request(&position);
        let mut moves = Vec::new();
        match goal {
            Goal::Best(lines) => request.lines = lines,
            Goal::BalanceOne(score) => request.balance = Some(Score::estimate(score)),
            Goal::BalanceTwo(score) => {
                request.balance = Some(Score::estimate(score));
                let engine = self.brain.engine(&self.settings);
                moves
                    .extend(balance_two(engine, &position, &request, ticket).into_iter().flatten());
            }
        }
        if moves.is_empty() {
            moves.push(self.think(&position, &request, ticket).unwrap_or(last_resort));
        }
        self.answer(spaced(moves.iter().map(|&point| board.xy(point))), ticket);
        moves.into_iter().for_each(|point| board.engine_plays(point));
        self.to_ponder = Some(board.position(rule)?);
        self.set_board(board);
        Ok(())
    }

    fn think(&mut self, position: &Position, request: &Request, ticket: &Ticket) -> Option<Point> {
        let settings = &self.settings;
        let commentary = Commentary { settings, size: position.size() };
        let watched = settings.yixin_board || settings.realtime_lines || settings.detail_lines;
        let mut told = None;
        let mut tell = |report: &Report| {
            if !ticket.abandoned() && told.as_ref() != Some(report) {
                commentary.tell(report);
                told = Some(report.clone());
            }
        };
        let report = self.brain.engine(settings).think(position, request, ticket, &mut |report| {
            if watched || report.elapsed.as_secs() > 0 {
                tell(report);
            }
        });
        tell(&report);
        report.best().point()
    }

    /// The request for a search. This is also the moment to tell of a fault in an `INFO`.
    pub(crate) fn request(&mut self, position: &Position) -> Request {
        if let Some(complaint) = self.settings.complaint.take() {
            say(format!("MESSAGE {complaint}"));
        }
        self.settings.request(position)
    }

    /// Ends a search with its answer, and charges it to the clock.
    pub(crate) fn answer(&mut self, answer: String, ticket: &Ticket) {
        if !ticket.abandoned() {
            say(answer);
        }
        self.settings.clock.charge(ticket.elapsed());
        self.answered = Some(Instant::now());
    }

    /// Fills the hash table on the opponent's time, until the command after `last` comes.
    /// It takes up again if that command leaves the position as it is.
    pub(crate) fn ponder(&mut self, last: &Ticket) {
        let timer = last.until_next_command();
        if !self.settings.pondering || timer.stopped() {
            return;
        }
        let now = self.settings.rule().and_then(|rule| self.board()?.position(rule));
        let Some(position) = now.ok().filter(|now| Some(now) == self.to_ponder.as_ref()) else {
            return;
        };
        let goes_on =
            Game::from_position(position.clone()).is_ok_and(|game| game.outcome().is_none());
        if goes_on && self.settings.request(&position).level == Level::FULL {
            let engine = self.brain.engine(&self.settings);
            engine.think(&position, &Request::default(), &timer, &mut |_| {});
        }
        if !timer.stopped() {
            self.to_ponder = None;
        }
    }
}
