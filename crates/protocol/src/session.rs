//! Carrying out the commands, one after another.

use std::time::Instant;

use narabe_engine::{Engine, Network};
use narabe_rules::{Position, Rule, Side};

use crate::board::ManagerBoard;
use crate::command::{Coordinates, Extension, Goal, ManagerCommand, Owner, ProtocolError};
use crate::guest::Guest;
use crate::input::CommandTimer;
use crate::output::say;
use crate::search::LazyEngine;
use crate::settings::Settings;

const ABOUT: &str = concat!(
    "name=\"narabe\", version=\"",
    env!("CARGO_PKG_VERSION"),
    "\", author=\"the narabe project\", country=\"international\""
);

/// All that lasts from one command to the next.
pub(crate) struct ProtocolSession {
    pub(crate) settings: Settings,
    pub(crate) engine: LazyEngine,
    /// Who chooses the moves, if not the engine.
    pub(crate) guest: Option<Box<dyn Guest>>,
    board: Option<ManagerBoard>,
    /// The position after the engine's last move, while it is worth pondering on.
    pub(crate) to_ponder: Option<Position>,
    /// When the last search was answered.
    pub(crate) answered: Option<Instant>,
}

impl ProtocolSession {
    pub(crate) fn new(network: Network) -> ProtocolSession {
        let settings = Settings::default();
        let engine = LazyEngine::new(network);
        ProtocolSession {
            settings,
            engine,
            guest: None,
            board: None,
            to_ponder: None,
            answered: None,
        }
    }

    /// Serves until `END` or the end of the input.
    pub(crate) fn serve(mut self, queue: impl IntoIterator<Item = (ManagerCommand, CommandTimer)>) {
        for (command, mut timer) in queue {
            if command == ManagerCommand::End {
                break;
            }
            timer.begin(self.answered);
            if let Err(ProtocolError(cause)) = self.execute(command, &timer) {
                say(format!("ERROR {cause}"));
            }
            self.ponder(&timer);
        }
    }

    /// A command that is refused changes nothing.
    fn execute(
        &mut self,
        command: ManagerCommand,
        timer: &CommandTimer,
    ) -> Result<(), ProtocolError> {
        match command {
            ManagerCommand::Start(bounds) => self.start(ManagerBoard::new(bounds)?),
            ManagerCommand::Restart => self.start(ManagerBoard::empty(self.board()?.size())),
            ManagerCommand::Begin => self.search(self.board()?.clone(), Goal::Best(1), timer)?,
            ManagerCommand::Turn(xy) => {
                let mut board = self.board()?.clone();
                board.opponent_plays(board.empty_point(xy)?);
                self.search(board, Goal::Best(1), timer)?;
            }
            ManagerCommand::Board(stones) => {
                self.search(self.set_up(&stones)?, Goal::Best(1), timer)?
            }
            ManagerCommand::Play(xy) => {
                let mut board = self.board()?.clone();
                board.engine_plays(board.empty_point(xy)?);
                self.set_board(board);
                say(xy);
            }
            ManagerCommand::TakeBack(xy) => {
                let mut board = self.board()?.clone();
                board.take_back(xy)?;
                self.set_board(board);
                say("OK");
            }
            ManagerCommand::Swap2Board(points) => self.swap2_board(&points, timer)?,
            ManagerCommand::Info { key, value } => self.settings.set(&key, &value),
            ManagerCommand::About => match &self.guest {
                Some(guest) => say(format!("name={:?}", guest.name())),
                None => say(ABOUT),
            },
            ManagerCommand::Stop | ManagerCommand::End => self.to_ponder = None,
            ManagerCommand::Yixin(extension) => self.execute_yixin(extension, timer)?,
            ManagerCommand::Malformed(error) => return Err(error),
            // Yixin-Board has many more commands, some with lines of their own after them.
            ManagerCommand::Unknown(_) if self.settings.yixin_board => {}
            ManagerCommand::Unknown(word) => say(format!("UNKNOWN {word} is not a command")),
        }
        Ok(())
    }

    fn execute_yixin(
        &mut self,
        extension: Extension,
        timer: &CommandTimer,
    ) -> Result<(), ProtocolError> {
        self.settings.yixin_rules = true;
        match extension {
            Extension::Board(stones) => self.set_board(self.set_up(&stones)?),
            Extension::Search(goal) => self.search(self.board()?.clone(), goal, timer)?,
            Extension::ShowInfo => {
                self.settings.yixin_board = true;
                let kib = Engine::MAX_HASH_BYTES >> 10;
                say(format!("MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS));
                say(format!("MESSAGE INFO MAX_HASH_SIZE {}", kib.ilog2()));
            }
            Extension::ShowForbidden => say(format!("FORBID {}.", self.forbidden()?)),
            Extension::ShowHashUsage => say(format!("MESSAGE {}", self.engine.hash_usage())),
            Extension::ClearHash => self.engine.clear(),
            Extension::HashFile => say("MESSAGE the hash table cannot be saved or loaded"),
            Extension::Block(points) => {
                let board = self.board()?;
                points.iter().try_for_each(|&xy| board.point(xy).map(drop))?;
                for xy in points {
                    if !self.settings.blocked.contains(&xy) {
                        self.settings.blocked.push(xy);
                    }
                }
            }
            Extension::Unblock(points) => self.settings.blocked.retain(|xy| !points.contains(xy)),
            Extension::UnblockAll => self.settings.blocked.clear(),
            Extension::Swap2(step) => self.swap2_step(step, timer)?,
            Extension::Soosorv(step, points) => self.soosorv_step(step, &points, timer)?,
        }
        Ok(())
    }

    pub(crate) fn board(&self) -> Result<&ManagerBoard, ProtocolError> {
        self.board
            .as_ref()
            .ok_or_else(|| ProtocolError("there is no board yet: send START first".into()))
    }

    pub(crate) fn set_board(&mut self, board: ManagerBoard) {
        self.board = Some(board);
    }

    /// The hash table stays: Yixin-Board sends `START` ahead of every position.
    fn start(&mut self, board: ManagerBoard) {
        self.set_board(board);
        self.settings.clock.new_game();
        if let Some(guest) = &mut self.guest {
            guest.new_game();
        }
        say("OK");
    }

    fn set_up(&self, stones: &[(Coordinates, Owner)]) -> Result<ManagerBoard, ProtocolError> {
        self.board()?.with(stones, self.settings.rule()?)
    }

    /// Black's fouls, at two digits a coordinate.
    fn forbidden(&self) -> Result<String, ProtocolError> {
        let board = self.board()?;
        if self.settings.rule()? != Rule::Renju {
            return Ok(String::new());
        }
        let position = board.position(Rule::Renju)?;
        let fouls = position.empty_points().filter(|&at| position.foul(at, Side::Black).is_some());
        Ok(fouls
            .map(|point| board.xy(point))
            .map(|Coordinates(x, y)| format!("{x:02}{y:02}"))
            .collect())
    }
}
