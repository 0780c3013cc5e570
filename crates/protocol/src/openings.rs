//! `SWAP2BOARD`, and Yixin-Board's swap2 and Soosõrv-8.

use narabe_engine::opening::decide;
use narabe_rules::opening::{Action, Choice, Opening, OpeningError, OpeningRule, distinct_offers};
use narabe_rules::{Point, Side, Variant, spaced};

use crate::board::ManagerBoard;
use crate::clock::TimeCap;
use crate::command::{Coordinates, Goal, ProtocolError, SoosorvStep, Swap2Step};
use crate::input::CommandTimer;
use crate::output::yixin_label;
use crate::session::ProtocolSession;

const SWAP: Action = Action::Choose(Choice::Swap);
const STAY: Action = Action::Choose(Choice::Stay);

impl ProtocolSession {
    pub(crate) fn swap2_board(
        &mut self,
        points: &[Coordinates],
        timer: &CommandTimer,
    ) -> Result<(), ProtocolError> {
        let mut opening = self.swap2_after(&self.points(points)?)?;
        let engine = opening.actor();
        let actions = self.take_turn(&mut opening, usize::MAX, TimeCap::Never, timer)?;
        let board = self.board()?;
        let answer = if !opening.is_over() {
            spaced(actions.iter().filter_map(|action| action.stone()).map(|point| board.xy(point)))
        } else if opening.side_of(engine) == Side::Black {
            // To the manager, `SWAP` means taking Black, whichever colour was held.
            "SWAP".into()
        } else {
            return self.search(board.clone(), Goal::Best(1), timer);
        };
        self.answer(answer, timer);
        Ok(())
    }

    pub(crate) fn swap2_step(
        &mut self,
        step: Swap2Step,
        timer: &CommandTimer,
    ) -> Result<(), ProtocolError> {
        let stones = self.board()?.points_played();
        let stones = match step {
            Swap2Step::Lay => &[],
            Swap2Step::FirstChoice => exactly(3, &stones)?,
            Swap2Step::SecondChoice => exactly(5, &stones)?,
        };
        let mut opening = self.swap2_after(stones)?;
        let actions = self.take_turn(&mut opening, usize::MAX, TimeCap::WhenUnlimited, timer)?;
        let lines = match step {
            // Here the board asks whether the engine takes Black, which as the opener it holds.
            Swap2Step::SecondChoice => vec![format!("SWAP2 {}", yes_or_no(actions == [STAY]))],
            _ if actions == [SWAP] || actions == [STAY] => {
                vec![format!("SWAP1 {}", yes_or_no(actions == [SWAP]))]
            }
            _ => self.numbered(stones.len() + 1, &actions)?,
        };
        self.answer(messages("SWAP2", &lines), timer);
        Ok(())
    }

    pub(crate) fn soosorv_step(
        &mut self,
        step: SoosorvStep,
        points: &[Coordinates],
        timer: &CommandTimer,
    ) -> Result<(), ProtocolError> {
        let mut opening = self.soosorv_at(step, &self.points(points)?)?;
        // The board asks anew for what follows a refusal to swap.
        let only_a_swap = matches!(step, SoosorvStep::FirstSwap | SoosorvStep::SecondSwap(_));
        let most = if only_a_swap { 1 } else { usize::MAX };
        let actions = self.take_turn(&mut opening, most, TimeCap::WhenUnlimited, timer)?;
        let board = self.board()?;
        let at = |point: Point| format!("{} {}", board.xy(point).0, board.xy(point).1);
        let lines = match (step, &actions[..]) {
            (SoosorvStep::FirstSwap, _) => vec![format!("SWAP1 {}", yes_or_no(actions == [SWAP]))],
            (SoosorvStep::SecondSwap(_), _) => {
                vec![format!("SWAP2 {}", yes_or_no(actions == [SWAP]))]
            }
            (_, &[Action::Place(point), Action::Name(n)]) => {
                vec![format!("MOVE4 {} {n}", at(point))]
            }
            (_, &[Action::Keep(point)]) => vec![format!("MOVE5C {}", at(point))],
            (SoosorvStep::Offer(_), _) => {
                let offers = opening.offered().iter().map(|&point| at(point));
                let words = ["REFRESH".into()].into_iter().chain(offers).chain(["DONE".into()]);
                words.map(|word| format!("MOVE5 {word}")).collect()
            }
            _ => self.numbered(1, &actions)?,
        };
        self.answer(messages("SOOSORV", &lines), timer);
        Ok(())
    }

    fn points(&self, points: &[Coordinates]) -> Result<Vec<Point>, ProtocolError> {
        let mut board = ManagerBoard::empty(self.board()?.size());
        for &xy in points {
            board.engine_plays(board.empty_point(xy)?);
        }
        Ok(board.points_played())
    }

    fn opening(&self, rule: OpeningRule, actions: &[Action]) -> Result<Opening, ProtocolError> {
        let size = self.board()?.size();
        let mut opening = Opening::new(rule, Variant::new(self.settings.rule()?, size, 5)?)?;
        match actions.iter().try_for_each(|&action| opening.act(action)) {
            // Only Yixin-Board's Soosõrv-8 has zones. No other refusal here names a point.
            Err(OpeningError::OutOfZone { number, point, zone }) => Err(ProtocolError(format!(
                "move {number} goes {zone}, and {} is not",
                yixin_label(size, point)
            ))),
            result => Ok(result.map(|()| opening)?),
        }
    }

    fn swap2_after(&self, stones: &[Point]) -> Result<Opening, ProtocolError> {
        let mut actions = Vec::from_iter(stones.iter().copied().map(Action::Place));
        match stones.len() {
            0 | 3 => {}
            5 => actions.insert(3, Action::Choose(Choice::AddTwo)),
            count => {
                return Err(ProtocolError(format!(
                    "swap2 asks after 0, 3 or 5 stones, not {count}"
                )));
            }
        }
        self.opening(OpeningRule::Swap2, &actions)
    }

    /// The board does not tell of earlier swaps, and they change no decision.
    fn soosorv_at(&self, step: SoosorvStep, points: &[Point]) -> Result<Opening, ProtocolError> {
        let (stones, fifth_moves, steps) = match step {
            SoosorvStep::Lay => return self.opening(OpeningRule::Soosorv8, &[]),
            SoosorvStep::FirstSwap => (3, 0, 3),
            SoosorvStep::Fourth => (3, 0, 4),
            SoosorvStep::SecondSwap(n) => (4, n, 6),
            SoosorvStep::Offer(n) => (4, n, 7),
            SoosorvStep::Keep => return self.soosorv_offered(points),
        };
        let (laid, later) = exactly(stones, points)?.split_at(3);
        let mut actions = Vec::from_iter(laid.iter().copied().map(Action::Place));
        actions.push(STAY);
        if let Some(&fourth) = later.first() {
            actions.extend([Action::Place(fourth), Action::Name(fifth_moves), STAY]);
        }
        actions.truncate(steps);
        self.opening(OpeningRule::Soosorv8, &actions)
    }

    /// After four stones and a person's offers. The board lets two offers be alike, and would wait
    /// for ever after a refusal, so the choice is made among the distinct ones.
    fn soosorv_offered(&self, points: &[Point]) -> Result<Opening, ProtocolError> {
        let (stones, offers) = exactly(points.len().max(5), points)?.split_at(4);
        let before_offers = |count| self.soosorv_at(SoosorvStep::Offer(count), stones);
        let offers = distinct_offers(before_offers(1)?.position(), offers.iter().copied());
        let mut opening = before_offers(offers.len())?;
        offers.into_iter().try_for_each(|point| opening.act(Action::Offer(point)))?;
        Ok(opening)
    }

    /// Takes up to `most` actions, until it is the other player's turn, and sets up the board.
    /// Laying an opening is always capped, and any other turn as `cap` says.
    fn take_turn(
        &mut self,
        opening: &mut Opening,
        most: usize,
        cap: TimeCap,
        timer: &CommandTimer,
    ) -> Result<Vec<Action>, ProtocolError> {
        if let Some(guest) = &self.guest {
            return Err(ProtocolError(format!("{:?} follows no opening rule", guest.name())));
        }
        let cap = if opening.history().is_empty() { TimeCap::Always } else { cap };
        let start = opening.position().clone();
        let seed = fastrand::u64(..);
        let player = opening.actor();
        let mut actions = Vec::new();
        while actions.len() < most
            && opening.actor() == player
            && let Some(action) =
                self.within_limits(&start, cap, timer, |session, mut request, timer| {
                    request.seed.get_or_insert(seed);
                    decide(session.engine.get(&session.settings), opening, &request, timer)
                })
        {
            opening.act(action)?;
            actions.push(action);
        }
        let mut board = ManagerBoard::empty(opening.position().size());
        let stones = opening.game().moves().iter().filter_map(|turn| turn.point());
        stones.for_each(|point| board.engine_plays(point));
        self.set_board(board);
        Ok(actions)
    }

    /// `MOVE1 7 7`, and so on for each stone.
    fn numbered(&self, first: usize, actions: &[Action]) -> Result<Vec<String>, ProtocolError> {
        let board = self.board()?;
        let stones = actions.iter().filter_map(|action| action.stone()).map(|at| board.xy(at));
        Ok((first..)
            .zip(stones)
            .map(|(number, Coordinates(x, y))| format!("MOVE{number} {x} {y}"))
            .collect())
    }
}

fn exactly(count: usize, stones: &[Point]) -> Result<&[Point], ProtocolError> {
    let wrong =
        || ProtocolError(format!("this step comes after {count} stones, not {}", stones.len()));
    (stones.len() == count).then_some(stones).ok_or_else(wrong)
}

fn yes_or_no(yes: bool) -> &'static str {
    if yes { "YES" } else { "NO" }
}

fn messages(rule: &str, lines: &[String]) -> String {
    Vec::from_iter(lines.iter().map(|line| format!("MESSAGE {rule} {line}"))).join("\n")
}
