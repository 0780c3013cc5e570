//! The best answer to whatever an opening rule asks, and what each answer is worth.
//!
//! This is negamax over the rule's own steps, with the engine's search at the leaves. Whoever picks
//! a colour takes the better one, and White keeps the worst of the fifth moves offered.

use std::cmp::Reverse;
use std::time::Duration;

use narabe_engine::{Score, Timer};
use narabe_players::{Computer, Player, PrincipalVariation, RootMoves, ThinkLimits, advice};
use narabe_rules::opening::{Action, Ask, Choice, Opening, distinct_offers};
use narabe_rules::{Move, Phrase, Point, Position, Side, phrase};

use super::{Analysis, first_points, twins};
use crate::log::Search;
use crate::review::shapes::after;

/// How many stones are weighed for the question itself, at the least, and for each later step.
const BREADTH: usize = 4;
const LATER_BREADTH: usize = 2;
/// A zone with no more distinct points than this, such as the third move's, has them all weighed.
const SMALL_ZONE: usize = 13;
/// The numbers of fifth moves that are weighed, unless more lines are asked for.
const USUAL_NUMBERS: usize = 8;

/// What to do under an opening rule.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The opening, with its question.
    pub opening: Opening,
    /// The best first. Of offers, they are all those that remain to be made.
    pub actions: Vec<WeighedAction>,
    /// What the position is worth to Black, if both players go on as advised.
    pub for_black: Score,
    /// If the advice leads to offers in this position, those offers, the best first.
    pub fifths: Vec<Point>,
}

/// One answer to an opening rule's question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeighedAction {
    /// The answer.
    pub action: Action,
    /// What it is worth to the player who gives it, whichever colour they end up with.
    pub score: Score,
}

impl Advice {
    /// The colour that the player who is asked holds now.
    pub fn side(&self) -> Side {
        self.opening.side_of(self.opening.actor())
    }

    pub(super) fn remarks(&self) -> Vec<Phrase> {
        let is_offer = matches!(self.opening.ask(), Some(Ask::Offer { .. }));
        let taken = self.actions.iter().take(if is_offer { usize::MAX } else { 1 });
        let mut remarks = vec![phrase!(
            "analysis.advice",
            "Under the {rule} rule, whoever holds {side} should {steps}.",
            rule = self.opening.rule().title(),
            side = self.side(),
            steps = Phrase::all_of(taken.map(|it| advice(&self.opening, it.action)))
        )];
        remarks.extend((!is_offer && !self.fifths.is_empty()).then(|| {
            phrase!(
                "analysis.fifths",
                "Black's best {n} fifth {n|move|moves}: {points}.",
                n = self.fifths.len(),
                points = self.fifths
            )
        }));
        let is_forced = self.for_black.plies_to_end().is_some();
        let percent = (100.0 * self.for_black.chance()).round() as u8;
        let percent = if is_forced { percent } else { percent.clamp(1, 99) };
        remarks.push(phrase!("analysis.worth", "Black's chance is then {percent}%.", percent));
        remarks
    }
}

/// The advice for an opening that is not over. Its lines are of the stones that come next.
pub(super) fn advise(
    computer: &mut Computer,
    player: Player,
    opening: &Opening,
    limits: &ThinkLimits,
    timer: &dyn Timer,
) -> Analysis {
    let position = opening.position();
    let mut adviser = Adviser { computer, player, limits, timer, depth: u32::MAX, nodes: 0 };
    let budget = Budget { deadline: limits.time, nodes: limits.nodes };
    let Outlook { actions, for_black, fifths, mut lines, .. } =
        adviser.weigh(opening, Some(limits.lines), budget);
    lines.truncate(if limits.lines == 0 { usize::MAX } else { limits.lines });
    let Adviser { depth, nodes, .. } = adviser;
    let search = Search { width: lines.len(), lines, depth, nodes, elapsed: timer.elapsed() };
    let mut analysis = Analysis::of(search.thought(position));
    analysis.thought.player = player;
    if !fifths.is_empty() {
        let alike = |point: Option<Point>| {
            let is_alike = |&other: &Point| {
                point.is_some_and(|it| {
                    it != other && distinct_offers(position, [it, other]).len() == 1
                })
            };
            position.legal_points().filter(is_alike).collect()
        };
        analysis.twins = first_points(&analysis.thought).map(alike).collect();
    }
    analysis.advice = Some(Advice { opening: opening.clone(), actions, for_black, fifths });
    analysis
}

/// What a step of an opening comes to.
#[derive(Clone)]
struct Outlook {
    actions: Vec<WeighedAction>,
    /// For the player who is asked.
    score: Score,
    for_black: Score,
    /// The stones that are expected from here.
    line: Vec<Move>,
    fifths: Vec<Point>,
    /// The next stones that were weighed, with scores for the side to move.
    lines: Vec<PrincipalVariation>,
}

impl Outlook {
    /// That of a player who gets `score`, when the game goes on by this one of the lines.
    fn along(
        position: &Position,
        lines: Vec<PrincipalVariation>,
        at: usize,
        score: Score,
    ) -> Outlook {
        let for_black = for_side(Side::Black, position, lines[at].score);
        let line = lines[at].moves.clone();
        Outlook { actions: Vec::new(), score, for_black, line, fifths: Vec::new(), lines }
    }

    /// That of the best action, which is the first of any that are as good.
    fn best_of(mut all: Vec<(Action, Outlook)>) -> Outlook {
        all.sort_by_key(|(_, outlook)| Reverse(outlook.score));
        let actions =
            all.iter().map(|(action, it)| WeighedAction { action: *action, score: it.score });
        Outlook { actions: actions.collect(), ..all.swap_remove(0).1 }
    }
}

/// A score for the side to move, as `side` sees it. The same turns it back.
fn for_side(side: Side, position: &Position, score: Score) -> Score {
    if side == position.to_move() { score } else { -score }
}

/// A score for the player whose opponent picks the colours.
fn before_a_swap(score: Score) -> Score {
    score.min(-score)
}

/// What is left for some searches. The deadline is on the timer.
#[derive(Clone, Copy)]
struct Budget {
    deadline: Option<Duration>,
    nodes: Option<u64>,
}

struct Adviser<'a> {
    computer: &'a mut Computer,
    player: Player,
    limits: &'a ThinkLimits,
    timer: &'a dyn Timer,
    /// That of the shallowest search.
    depth: u32,
    nodes: u64,
}

impl Adviser<'_> {
    /// `wanted` is the number of lines asked for, unless this is a later step than the question's.
    fn weigh(&mut self, opening: &Opening, wanted: Option<usize>, budget: Budget) -> Outlook {
        match opening.ask() {
            Some(Ask::Stone { .. }) => self.stone(opening, wanted, budget),
            Some(Ask::Choice(choices)) => self.choice(opening, choices, wanted, budget),
            Some(Ask::Number { most }) => self.number(opening, most, wanted, budget),
            Some(Ask::Offer { number, of }) => {
                self.offers(opening, of + 1 - number, wanted, budget)
            }
            Some(Ask::Keep) => self.keep(opening, budget),
            _ => {
                let position = opening.position();
                let lines = wanted.unwrap_or(1).max(1);
                let mut root = RootMoves::default();
                twins::search_once(position, lines, &mut root);
                let lines = self.search(position, root, lines, budget);
                let score = lines[0].score;
                Outlook::along(position, lines, 0, score)
            }
        }
    }

    /// The outlook after an action, for the player who takes it.
    fn after(
        &mut self,
        opening: &Opening,
        action: Action,
        wanted: Option<usize>,
        budget: Budget,
    ) -> Outlook {
        let next = acted(opening, action);
        let mut outlook = self.weigh(&next, wanted, budget);
        if next.actor() != opening.actor() {
            outlook.score = -outlook.score;
        }
        outlook
    }

    fn choice(
        &mut self,
        opening: &Opening,
        choices: &[Choice],
        wanted: Option<usize>,
        mut budget: Budget,
    ) -> Outlook {
        let mut all = Vec::new();
        let others = Vec::from_iter(choices.iter().filter(|&&choice| choice != Choice::Swap));
        for (done, &&choice) in others.iter().enumerate() {
            let part = self.part(&mut budget, others.len() - done);
            let outlook = self.after(opening, Action::Choose(choice), wanted, part);
            let swapped = Outlook { score: -outlook.score, ..outlook.clone() };
            all.push((Action::Choose(choice), outlook));
            all.extend((choice == Choice::Stay).then_some((Action::Choose(Choice::Swap), swapped)));
        }
        Outlook::best_of(all)
    }

    fn stone(&mut self, opening: &Opening, wanted: Option<usize>, mut budget: Budget) -> Outlook {
        let position = opening.position();
        let points =
            twins::distinct(position, twins::nearest_first(position, opening.allowed_points()));
        let breadth = match wanted {
            Some(_) if points.len() <= SMALL_ZONE => points.len(),
            Some(wanted) => wanted.max(BREADTH),
            None => LATER_BREADTH,
        };
        let next = acted(opening, Action::Place(points[0]));
        let is_last = next.is_over() || is_last_choice(&next);
        // The number of fifth moves evens the game, so White's fourth move may as well be strong.
        let is_fourth =
            matches!(next.ask(), Some(Ask::Number { .. })) && next.position().stone_count() == 4;
        let balance = opening.may_yet_swap() && !is_fourth;
        let part = self.part(&mut budget, if is_last { 1 } else { 4 });
        let root = RootMoves { only: points, balance, ..RootMoves::default() };
        let shortlist = self.search(position, root, breadth, part);

        let mut all = Vec::new();
        for (done, line) in shortlist.iter().enumerate() {
            let action = Action::Place(first_point(line));
            let outlook = if is_last {
                let score = if balance { before_a_swap(line.score) } else { line.score };
                Outlook::along(position, vec![line.clone()], 0, score)
            } else {
                let part = self.part(&mut budget, shortlist.len() - done);
                let mut outlook = self.after(opening, action, None, part);
                outlook.line.insert(0, line.moves[0]);
                outlook
            };
            all.push((action, outlook));
        }
        all.sort_by_key(|(_, outlook)| Reverse(outlook.score));
        let lines = Vec::from_iter(all.iter().map(|(_, outlook)| PrincipalVariation {
            score: for_side(Side::Black, position, outlook.for_black),
            moves: outlook.line.clone(),
        }));
        Outlook { lines, fifths: Vec::new(), ..Outlook::best_of(all) }
    }

    fn number(
        &mut self,
        opening: &Opening,
        most: usize,
        wanted: Option<usize>,
        mut budget: Budget,
    ) -> Outlook {
        let position = opening.position();
        let most = most.min(wanted.unwrap_or(0).max(USUAL_NUMBERS));
        let outlooks: Vec<Outlook> = if position.to_move() == Side::Black {
            let points = position.legal_points().collect();
            let lines = self.fifths(position, points, most.max(wanted.unwrap_or(0)), budget);
            (1..=most.min(lines.len())).map(|count| offering(position, &lines, count)).collect()
        } else {
            // Move 4 is still to come, and White will suit it to the number.
            let breadth = if wanted.is_some() { BREADTH } else { LATER_BREADTH };
            let mut root = RootMoves::default();
            twins::search_once(position, breadth, &mut root);
            let part = self.part(&mut budget, 4);
            let fourths = self.search(position, root, breadth, part);
            let mut table = Vec::new();
            for (done, fourth) in fourths.iter().map(first_point).enumerate() {
                let next = after(position, fourth);
                let part = self.part(&mut budget, fourths.len() - done);
                table.push((fourth, self.fifths(&next, next.legal_points().collect(), most, part)));
            }
            let against = |count: usize| {
                let mut lines = Vec::from_iter(table.iter().map(|(fourth, fifths)| {
                    let kept = &fifths[count.min(fifths.len()) - 1];
                    let moves = [&[Move::Place(*fourth)], &kept.moves[..]].concat();
                    PrincipalVariation { score: -kept.score, moves }
                }));
                lines.sort_by_key(|line| Reverse(line.score));
                Outlook::along(position, lines, 0, Score::EVEN)
            };
            (1..=most).map(against).collect()
        };
        let named = |(count, outlook): (usize, Outlook)| {
            (Action::Name(count), Outlook { score: before_a_swap(outlook.for_black), ..outlook })
        };
        Outlook::best_of((1..).zip(outlooks).map(named).collect())
    }

    /// `left` offers remain to be made.
    fn offers(
        &mut self,
        opening: &Opening,
        left: usize,
        wanted: Option<usize>,
        mut budget: Budget,
    ) -> Outlook {
        let position = opening.position();
        let earlier = (!opening.offered().is_empty()).then(|| {
            let part = self.part(&mut budget, 3);
            self.keep(opening, part)
        });
        let count = left.max(wanted.unwrap_or(0));
        let lines = self.fifths(position, opening.allowed_points(), count, budget);
        let mut outlook = offering(position, &lines, left.min(lines.len()));
        let offer = |it: &PrincipalVariation| WeighedAction {
            action: Action::Offer(first_point(it)),
            score: it.score,
        };
        outlook.actions = lines.iter().take(left).map(offer).collect();
        match earlier.filter(|kept| kept.for_black < outlook.for_black) {
            Some(Outlook { for_black, line, .. }) => {
                Outlook { score: for_black, for_black, line, ..outlook }
            }
            None => outlook,
        }
    }

    fn keep(&mut self, opening: &Opening, budget: Budget) -> Outlook {
        let position = opening.position();
        let root = RootMoves { only: opening.offered().to_vec(), ..RootMoves::default() };
        let mut lines = self.search(position, root, opening.offered().len(), budget);
        lines.reverse();
        let keep = |it: &PrincipalVariation| WeighedAction {
            action: Action::Keep(first_point(it)),
            score: -it.score,
        };
        let actions = Vec::from_iter(lines.iter().map(keep));
        let score = actions[0].score;
        Outlook { actions, ..Outlook::along(position, lines, 0, score) }
    }

    /// The best of some fifth moves, no two alike.
    fn fifths(
        &mut self,
        position: &Position,
        points: Vec<Point>,
        count: usize,
        budget: Budget,
    ) -> Vec<PrincipalVariation> {
        let mut points = twins::nearest_first(position, points);
        let near = points.partition_point(|&it| twins::reach(position, it) <= twins::ENGINE_REACH);
        // With two stones of each colour, at most four points are alike.
        points.truncate(near.max(4 * count));
        let only = distinct_offers(position, points);
        self.search(position, RootMoves { only, ..RootMoves::default() }, count, budget)
    }

    fn search(
        &mut self,
        position: &Position,
        root: RootMoves,
        lines: usize,
        budget: Budget,
    ) -> Vec<PrincipalVariation> {
        let nodes = budget.nodes.map(|nodes| nodes.max(1));
        let limits = ThinkLimits { time: budget.deadline, nodes, lines, ..self.limits.clone() };
        let thought =
            self.computer.search(self.player, position, root, &limits, self.timer, &mut |_| {});
        let search = Search::of(&thought, lines).expect("the engine has searched");
        self.depth = self.depth.min(search.depth);
        self.nodes += search.nodes;
        search.lines
    }

    /// Sets apart one of so many equal parts of what is left.
    fn part(&self, budget: &mut Budget, parts: usize) -> Budget {
        let now = self.timer.elapsed();
        let deadline = budget.deadline.map(|end| now + end.saturating_sub(now) / parts as u32);
        let nodes = budget.nodes.map(|nodes| nodes / parts as u64);
        budget.nodes = budget.nodes.zip(nodes).map(|(all, part)| all - part);
        Budget { deadline, nodes }
    }
}

/// Black's outlook on offering the first `count` of these fifth moves.
fn offering(position: &Position, lines: &[PrincipalVariation], count: usize) -> Outlook {
    let fifths = lines[..count].iter().map(first_point).collect();
    Outlook {
        fifths,
        ..Outlook::along(position, lines.to_vec(), count - 1, lines[count - 1].score)
    }
}

/// Whether a colour is to be picked, and ordinary play follows.
fn is_last_choice(opening: &Opening) -> bool {
    matches!(opening.ask(), Some(Ask::Choice(_)))
        && acted(opening, Action::Choose(Choice::Stay)).is_over()
}

fn acted(opening: &Opening, action: Action) -> Opening {
    let mut next = opening.clone();
    next.act(action).expect("only allowed actions are weighed");
    next
}

fn first_point(line: &PrincipalVariation) -> Point {
    line.moves[0].point().expect("an opening always has a point to play")
}
