//! An opening in progress.

use super::alike::StoneSymmetries;
use super::script::{self, Script, ScriptStep};
use super::{Action, Ask, Choice, OpeningError, OpeningRule, Role};
use crate::{Game, Point, Position, Side, Variant, spaced};

/// An opening in progress: it tells who must do what, and takes or refuses their actions.
///
/// Once it [is over](Opening::is_over), ordinary play goes on from its [`game`](Opening::game).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    game: Game,
    /// The steps still to take.
    steps: Script,
    black: Role,
    fifth_moves: Option<usize>,
    offered: Vec<Point>,
    history: Vec<(Role, Action)>,
}

impl Opening {
    /// The opening on the empty board, if the rule [suits](OpeningRule::suits) the game.
    pub fn new(rule: OpeningRule, variant: Variant) -> Result<Opening, OpeningError> {
        match rule.lacking(variant) {
            Some(needs) => Err(OpeningError::Unsuited { rule, variant, needs }),
            None => Ok(Opening::start(rule, variant)),
        }
    }

    fn start(rule: OpeningRule, variant: Variant) -> Opening {
        Opening {
            rule,
            game: Game::new(variant),
            steps: script::of(rule),
            black: Role::Opener,
            fifth_moves: (rule == OpeningRule::Rif).then_some(2),
            offered: Vec::new(),
            history: Vec::new(),
        }
    }

    /// The opening after the actions of a [`transcript`](Opening::transcript), each taken
    /// [as recorded](Opening::act_as_recorded).
    pub fn replay(
        rule: OpeningRule,
        variant: Variant,
        transcript: &str,
    ) -> Result<Opening, OpeningError> {
        let mut opening = Opening::new(rule, variant)?;
        let words = transcript.split(|c: char| c.is_whitespace() || c == ',');
        for (number, word) in (1..).zip(words.filter(|word| !word.is_empty())) {
            word.parse()
                .and_then(|action| opening.act_as_recorded(action))
                .map_err(|cause| OpeningError::InTranscript { number, cause: Box::new(cause) })?;
        }
        Ok(opening)
    }

    /// The actions so far, as text: `h8 h9 j10 swap g9 offer:i9 offer:g7 keep:g7`.
    pub fn transcript(&self) -> String {
        spaced(self.history.iter().map(|(_, action)| action))
    }

    /// The actions so far, each with the player who took it.
    pub fn history(&self) -> &[(Role, Action)] {
        &self.history
    }

    /// The opening rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones placed so far, as a game. Offered fifth moves are not among them.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Whether the colours are settled and no restriction is left.
    pub fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    /// Who must act. When the opening is over, it is the player who makes the next move.
    pub fn actor(&self) -> Role {
        self.holder_of(self.steps.first().map_or(self.game.to_move(), |step| step.taken_by()))
    }

    /// The colour that `player` holds now.
    pub fn side_of(&self, player: Role) -> Side {
        if player == self.black { Side::Black } else { Side::White }
    }

    /// The player who holds `side` now.
    pub fn holder_of(&self, side: Side) -> Role {
        if side == Side::Black { self.black } else { self.black.opponent() }
    }

    /// Whether the players can still exchange colours.
    pub fn may_yet_swap(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, ScriptStep::Choose(..)))
    }

    /// How many fifth moves Black offers, once the rule or a player has said so.
    pub fn fifth_moves(&self) -> Option<usize> {
        self.fifth_moves
    }

    /// The fifth moves on offer. They leave this list when one is kept.
    pub fn offered(&self) -> &[Point] {
        &self.offered
    }

    /// What the [actor](Opening::actor) is asked, unless the opening is over.
    pub fn ask(&self) -> Option<Ask> {
        Some(match *self.steps.first()? {
            ScriptStep::Stone(_, zone) => Ask::Stone { side: self.game.to_move(), zone },
            ScriptStep::Choose(_, choices) => Ask::Choice(choices),
            ScriptStep::Name(_, most) => Ask::Number { most },
            ScriptStep::Offer => {
                Ask::Offer { number: self.offered.len() + 1, of: self.fifth_moves? }
            }
            ScriptStep::Keep => Ask::Keep,
        })
    }

    /// What pointing at `point` means now: placing a stone there, offering it or keeping it.
    pub fn action_at(&self, point: Point) -> Action {
        match self.ask() {
            Some(Ask::Offer { .. }) => Action::Offer(point),
            Some(Ask::Keep) => Action::Keep(point),
            _ => Action::Place(point),
        }
    }

    /// The points that may be placed, offered or kept now, in reading order.
    pub fn allowed_points(&self) -> Vec<Point> {
        let allowed = |&point: &Point| self.check(self.action_at(point)).is_ok();
        match self.ask() {
            None | Some(Ask::Choice(_) | Ask::Number { .. }) => Vec::new(),
            Some(_) => self.position().empty_points().filter(allowed).collect(),
        }
    }

    /// Every action that [`act`](Opening::act) would take now.
    pub fn allowed_actions(&self) -> Vec<Action> {
        match self.ask() {
            Some(Ask::Choice(choices)) => choices.iter().copied().map(Action::Choose).collect(),
            Some(Ask::Number { most }) => (1..=most).map(Action::Name).collect(),
            _ => self.allowed_points().into_iter().map(|point| self.action_at(point)).collect(),
        }
    }

    /// Whether [`act`](Opening::act) would take this action, and if not, why.
    pub fn check(&self, action: Action) -> Result<(), OpeningError> {
        self.check_by(action, StoneSymmetries::of)
    }

    /// `symmetries` gives those by which two offers are alike.
    fn check_by(
        &self,
        action: Action,
        symmetries: fn(&Position) -> StoneSymmetries,
    ) -> Result<(), OpeningError> {
        let refusal = match (self.ask().ok_or(OpeningError::Over(action))?, action) {
            (Ask::Stone { zone, .. }, Action::Place(point)) => {
                self.game.check(point)?;
                let number = self.game.moves().len() + 1;
                let outside = !zone.contains(self.position().size(), point);
                outside.then_some(OpeningError::OutOfZone { number, point, zone })
            }
            (Ask::Choice(choices), Action::Choose(choice)) if choices.contains(&choice) => None,
            (Ask::Number { most }, Action::Name(named)) => {
                (!(1..=most).contains(&named)).then_some(OpeningError::Number { named, most })
            }
            (Ask::Offer { .. }, Action::Offer(point)) if self.offered.contains(&point) => {
                Some(OpeningError::OfferedTwice(point))
            }
            (Ask::Offer { .. }, Action::Offer(point)) => {
                self.game.check(point)?;
                let symmetries = symmetries(self.position());
                let twin = self.offered.iter().find(|&&offered| symmetries.alike(offered, point));
                twin.map(|&offered| OpeningError::Alike { point, offered })
            }
            (Ask::Keep, Action::Keep(point)) => {
                (!self.offered.contains(&point)).then_some(OpeningError::NotOffered(point))
            }
            _ => Some(OpeningError::NotAsked { action, asked: self.asked() }),
        };
        refusal.map_or(Ok(()), Err)
    }

    /// Takes the actor's action. A refused action changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), OpeningError> {
        self.check(action)?;
        self.apply(action)
    }

    /// Takes an action of a saved game. It differs from [`act`](Opening::act) in one way: two
    /// offers are alike only about the board's centre, which is how release 0.1 judged the games it
    /// saved.
    pub fn act_as_recorded(&mut self, action: Action) -> Result<(), OpeningError> {
        self.check_by(action, StoneSymmetries::about_the_board)?;
        self.apply(action)
    }

    fn apply(&mut self, action: Action) -> Result<(), OpeningError> {
        self.history.push((self.actor(), action));
        let mut next = &self.steps[1..];
        match action {
            Action::Place(point) | Action::Keep(point) => {
                self.game.play(point)?;
                self.offered.clear();
            }
            Action::Choose(Choice::Swap) => self.black = self.black.opponent(),
            Action::Choose(Choice::Stay) => {}
            Action::Choose(Choice::AddTwo) => next = script::ADD_TWO,
            Action::Choose(Choice::OfferTen) => {
                self.fifth_moves = Some(10);
                next = script::OFFER_TEN;
            }
            Action::Name(number) => self.fifth_moves = Some(number),
            Action::Offer(point) => {
                self.offered.push(point);
                if Some(self.offered.len()) < self.fifth_moves {
                    next = self.steps;
                }
            }
        }
        self.steps = next;
        Ok(())
    }

    /// Takes back the last action, and tells which it was.
    pub fn undo(&mut self) -> Option<Action> {
        let (&(_, last), earlier) = self.history.split_last()?;
        let mut before = Opening::start(self.rule, self.game.variant());
        for &(_, action) in earlier {
            before.apply(action).expect("these actions were taken once already");
        }
        *self = before;
        Some(last)
    }
}
