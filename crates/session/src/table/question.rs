//! Asking the computer for a move, a hint or the coach's word, as data that can go to another thread and back.

use std::time::Duration;

use narabe_engine::{Report, Timer};
use narabe_players::{
    Computer, Method, OutsideError, OutsideName, Player, ThinkLimits, Thought, Weights, advice,
};
use narabe_rules::opening::Opening;
use narabe_rules::{Move, Phrase, Phrased, Position, phrase};
use narabe_study::coach::{self, Warning};
use serde::{Deserialize, Serialize};

use super::{Step, Table, TableError};

const HINT_TIME: Duration = Duration::from_millis(800);

/// A request for a move, a hint, or the coach's word.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// Drawn at random, so that an answer can be told from any to an earlier question.
    pub(crate) ticket: u64,
    revision: u64,
    player: Player,
    /// The engine that moves in the place of `player`, once any opening is over.
    outside: Option<OutsideName>,
    position: Position,
    opening: Option<Opening>,
    limits: ThinkLimits,
    weights: Weights,
    /// The person's move in `position`, if the question is for the coach.
    checked: Option<Move>,
}

/// What the computer would do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub(crate) ticket: u64,
    /// The [revision](Table::revision) of the table that asked.
    revision: u64,
    /// One move, or under an opening rule perhaps several steps.
    pub steps: Vec<Step>,
    /// The thought behind a move. The steps of an opening have none.
    pub thought: Option<Thought>,
    /// Why an outside engine has no step.
    pub failure: Option<OutsideError>,
    /// The coach's answer has no step, and perhaps this.
    pub(crate) warning: Option<Warning>,
}

impl Table {
    /// What to ask the computer, if it is a computer's turn.
    ///
    /// Unless `limits` say otherwise, it takes its [usual time](Player::usual_time), or less if
    /// its clock is low, and varies its play from game to game.
    pub fn question(&self, limits: &ThinkLimits, weights: &Weights) -> Option<Question> {
        let seat = self.actor()?;
        let sitter = self.setup.sitter(seat);
        let player = sitter.built_in()?;
        let mut limits = limits.clone();
        let time = limits.time.unwrap_or(player.usual_time());
        let share = self.setup.clock.map(|control| control.share(self.clocks[seat as usize]));
        limits.time = Some(share.map_or(time, |share| share.min(time)));
        // One seed gives a whole game, and a different draw at each move of it.
        let seed = limits.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut draws = fastrand::Rng::with_seed(seed);
        limits.seed = (0..=self.log.len()).map(|_| draws.u64(..)).last();
        Some(Question { outside: sitter.outside(), ..self.ask(player, limits, weights.clone()) })
    }

    /// What to ask the computer for a hint, if it is a person's turn: the engine's best.
    pub(crate) fn hint_question(&self) -> Result<Question, TableError> {
        match self.actor() {
            None => Err(TableError::Over),
            Some(_) if !self.awaits_person() => Err(TableError::ComputersTurn),
            Some(_) => {
                let limits = ThinkLimits { time: Some(HINT_TIME), ..ThinkLimits::default() };
                Ok(self.ask(Method::Engine.strongest(), limits, Weights::default()))
            }
        }
    }

    /// The person's move, if the game has a coach and that move is its last step. An opening's
    /// stones are left alone, since the colours may yet be swapped.
    pub(crate) fn move_to_check(&self) -> Option<Move> {
        let last = self.log.last().filter(|_| self.setup.has_coach && self.result().is_none())?;
        let is_own = Some(last.seat) == self.setup.solo_seat() && !last.is_preset;
        if let Step::Play(turn) = last.step { is_own.then_some(turn) } else { None }
    }

    /// What to ask the coach about that move.
    pub(crate) fn coach_question(&self) -> Option<Question> {
        let checked = Some(self.move_to_check()?);
        let mut before = self.game().clone();
        before.undo()?;
        let asked =
            self.ask(Method::Engine.strongest(), ThinkLimits::default(), Weights::default());
        Some(Question { position: before.position().clone(), checked, ..asked })
    }

    /// Takes the steps of an answer, unless the game has changed since the question. A move keeps
    /// its thought.
    pub fn accept(&mut self, answer: &Answer) -> Result<(), TableError> {
        if answer.revision != self.revision {
            return Err(TableError::Stale);
        }
        answer.steps.iter().try_for_each(|&step| self.take(step))?;
        if let Some((entry, thought)) = self.log.last_mut().zip(answer.thought.as_ref()) {
            entry.note = Some(thought.note());
        }
        Ok(())
    }

    fn ask(&self, player: Player, limits: ThinkLimits, weights: Weights) -> Question {
        Question {
            ticket: fastrand::u64(..),
            revision: self.revision,
            player,
            outside: None,
            position: self.game().position().clone(),
            opening: self.opening().cloned(),
            limits,
            weights,
            checked: None,
        }
    }
}

impl Question {
    pub(crate) fn is_at_full_strength(&self) -> bool {
        self.player == Method::Engine.strongest()
    }

    /// Has a computer answer. The engine tells `progress` of each iteration.
    pub fn answer(
        &self,
        computer: &mut Computer,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(&Report),
    ) -> Answer {
        let &Question { ticket, revision, player, .. } = self;
        let none = Answer {
            ticket,
            revision,
            steps: Vec::new(),
            thought: None,
            failure: None,
            warning: None,
        };
        if let Some(played) = self.checked {
            return Answer { warning: coach::check(&self.position, played, timer), ..none };
        } else if let Some(opening) = &self.opening {
            let actions = computer.open(player, opening, &self.limits, timer);
            let steps = actions.into_iter().map(Step::Open).collect();
            return Answer { steps, ..none };
        } else if let Some(name) = self.outside {
            return match computer.outside().think(name, &self.position, &self.limits, timer) {
                Ok(opinion) => Answer { steps: vec![Step::Play(opinion.line[0])], ..none },
                Err(failure) => Answer { failure: Some(failure), ..none },
            };
        }
        computer.set_weights(self.weights.clone());
        let thought = computer.think(player, &self.position, &self.limits, timer, progress);
        Answer { steps: vec![Step::Play(thought.best())], thought: Some(thought), ..none }
    }

    /// An answer as advice to a person, in sentences. In an opening they name each stone's colour.
    pub fn advice(&self, answer: &Answer) -> Vec<Phrase> {
        let Some(mut opening) = self.opening.clone() else {
            let reasons = answer.thought.iter().flat_map(Thought::reasons);
            return reasons.map(|reason| reason.phrase()).collect();
        };
        let advise = |step: &Step| {
            let &Step::Open(action) = step else { return None };
            let advice = advice(&opening, action);
            opening.act(action).ok().map(|()| advice)
        };
        let steps = Phrase::all_of(answer.steps.iter().filter_map(advise));
        vec![phrase!("advice", "In your place the engine would {steps}.", steps)]
    }
}
