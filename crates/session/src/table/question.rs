//! What a table asks the computer, in a form that can go to another thread and back.

use narabe_engine::{Report, Timer};
use narabe_players::{Computer, Player, ThinkLimits, Thought};
use narabe_rules::Position;
use narabe_rules::opening::Opening;

use crate::Step;

/// A request for a move or a hint, from [`Table::question`](crate::Table::question) or
/// [`Table::hint_question`](crate::Table::hint_question).
#[derive(Clone, Debug)]
pub struct Question {
    pub(crate) revision: u64,
    pub(crate) player: Player,
    pub(crate) position: Position,
    pub(crate) opening: Option<Opening>,
    pub(crate) limits: ThinkLimits,
}

/// What the computer would do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The [revision](crate::Table::revision) of the table that asked.
    pub(crate) revision: u64,
    /// One move, or under an opening rule perhaps several steps. Never empty.
    pub steps: Vec<Step>,
    /// The reasons for a move. The steps of an opening have none.
    pub thought: Option<Thought>,
}

impl Question {
    /// Has a computer answer. The engine tells `progress` of each iteration.
    pub fn answer(
        &self,
        computer: &mut Computer,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(&Report),
    ) -> Answer {
        let Question { revision, player, position, opening, limits } = self;
        if let Some(opening) = opening {
            let steps = computer
                .open(*player, opening, limits, timer)
                .into_iter()
                .map(Step::Open)
                .collect();
            return Answer { revision: *revision, steps, thought: None };
        }
        let thought = computer.think(*player, position, limits, timer, progress);
        let steps = vec![Step::Play(thought.best())];
        Answer { revision: *revision, steps, thought: Some(thought) }
    }
}
