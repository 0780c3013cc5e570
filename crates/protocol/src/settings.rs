//! The `INFO` keys. They outlive `START`.

use narabe_engine::{Level, Request};
use narabe_rules::{Position, Rule, quoted};

use crate::clock::{ManagerClock, TimeCap};
use crate::command::{Coordinates, ProtocolError};
use crate::memory::Memory;
use crate::parser::integer;

/// The nodes for a move that is wanted as fast as possible: a few milliseconds' worth.
const INSTANT_NODES: u64 = 2_000;

/// The keys that limit a search, and so apply to one that is under way.
pub(crate) const LIMIT_KEYS: [&str; 6] =
    ["timeout_turn", "timeout_match", "time_left", "time_increment", "max_node", "max_depth"];

/// Whether this `INFO` asks for moves as fast as possible. In mid-search it is Piskvork's "move
/// now".
pub(crate) fn is_move_now(key: &str, value: &str) -> bool {
    key == "timeout_turn" && integer(value).is_some_and(|time| time <= 0)
}

/// All that the manager has set.
#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) clock: ManagerClock,
    pub(crate) memory: Memory,
    pub(crate) pondering: bool,
    pub(crate) realtime_lines: bool,
    pub(crate) detail_lines: bool,
    /// Whether any of Yixin-Board's commands has come, but for `yxstop`, which others send too.
    pub(crate) yixin_rules: bool,
    /// Whether `yxshowinfo` has come, with which Yixin-Board itself opens.
    pub(crate) yixin_board: bool,
    /// The points of `yxblock`.
    pub(crate) blocked: Vec<Coordinates>,
    /// The last fault in an `INFO`. It is held back until the next search.
    pub(crate) warning: Option<String>,
    rule: i64,
    level: Option<Level>,
    seed: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

impl Settings {
    /// Takes an `INFO`. Unknown keys are passed over, and a faulty value changes nothing.
    pub(crate) fn set(&mut self, key: &str, value: &str) {
        let setter: fn(&mut Settings, i64) = match key {
            "timeout_turn" => |all, time| all.clock.set_turn(time),
            "timeout_match" => |all, time| all.clock.set_game(time),
            "time_left" => |all, time| all.clock.set_left(time),
            "time_increment" => |all, time| all.clock.set_increment(time),
            "max_memory" => |all, bytes| all.memory.limit = limit(bytes),
            "hash_size" => |all, kib| all.memory.hash_bytes = limit(kib.saturating_mul(1024)),
            "thread_num" => |all, threads| all.memory.threads = limit(threads),
            "max_node" => |all, nodes| all.nodes = limit(nodes),
            "max_depth" => |all, depth| all.depth = limit(depth),
            "rule" => |all, rule| all.rule = rule,
            "pondering" => |all, on| all.pondering = on != 0,
            "show_detail" => |all, bits| {
                all.realtime_lines = matches!(bits, 1 | 3);
                all.detail_lines = matches!(bits, 2 | 3);
            },
            "level" => Settings::set_level,
            "strength" => |all, percent| all.set_level(1 + percent.clamp(0, 100) * 9 / 100),
            "seed" => |all, seed| all.seed = Some(seed as u64),
            _ => return,
        };
        match integer(value) {
            Some(number) => setter(self, number),
            None => self.warn(key, format!("{} is not a whole number", quoted(value))),
        }
    }

    fn set_level(&mut self, number: i64) {
        match Level::new(number) {
            Ok(level) => self.level = Some(level),
            Err(error) => self.warn("level", error.to_string()),
        }
    }

    fn warn(&mut self, key: &str, cause: String) {
        self.warning = Some(format!("INFO {key} was ignored: {cause}"));
    }

    pub(crate) fn rule(&self) -> Result<Rule, ProtocolError> {
        match self.rule {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::Standard),
            2 if self.yixin_rules => Ok(Rule::Renju),
            4 => Ok(Rule::Renju),
            8 => Ok(Rule::CaroOverlines),
            9 => Ok(Rule::Caro),
            other => Err(ProtocolError(format!(
                "rule {other} is not played: choose 0 (freestyle), 1 (standard), 4 (renju), \
                 8 (caro with overlines) or 9 (caro)"
            ))),
        }
    }

    /// The request for a move in this position, which takes no longer than `cap`.
    pub(crate) fn request(&self, position: &Position, cap: TimeCap) -> Request {
        let mut request = Request::default();
        request.level = self.level.unwrap_or(Level::FULL);
        request.seed = self.seed;
        request.nodes =
            self.nodes.into_iter().chain(self.clock.is_instant().then_some(INSTANT_NODES)).min();
        request.depth = self.depth;
        let otherwise_limited = request.nodes.is_some() || self.depth.is_some();
        request.time = self.clock.time(position, otherwise_limited, cap);
        request.barred = self
            .blocked
            .iter()
            .filter_map(|&Coordinates(x, y)| position.size().point(x, y))
            .collect();
        request
    }
}

/// Zero, a negative number and one too large to matter all mean no limit.
fn limit<T: TryFrom<i64>>(number: i64) -> Option<T> {
    T::try_from(number).ok().filter(|_| number > 0)
}
