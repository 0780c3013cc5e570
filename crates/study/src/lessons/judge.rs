//! Whether an answer meets a goal, and what the other side makes of it.

use narabe_engine::solve::ProofMethod;
use narabe_engine::{Prospect, Threat, survey};
use narabe_players::{line_shapes, threat_at};
use narabe_rules::{Foul, Move, Phrase, Point, Position, Rule, Side, Variant, phrase};

use super::goal::{Goal, Shape, named, rows};
use super::prover::Prover;
use crate::review::shapes::{after, winning_point};

/// How many of the other side's likeliest replies are tried against a move that misses a win.
const REPLIES: usize = 6;

/// What an answer comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It misses the goal, and is taken back.
    Wrong,
    /// It wins, but not in the way that was asked, or the solver cannot tell whether it does. It is
    /// taken back, and is no slip.
    Aside,
    /// It is right, the other side has replied, and there is more to do.
    GoesOn,
    /// The goal is met.
    Done,
}

/// A verdict with its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// What the answer comes to.
    pub verdict: Verdict,
    /// The moves that show it, from the position in which the answer was given.
    pub line: Vec<Point>,
    /// The ends of the rows that the words are about.
    pub rows: Vec<[Point; 2]>,
    /// Whole sentences.
    pub said: Vec<Phrase>,
}

fn ruling(verdict: Verdict, line: Vec<Point>, said: Vec<Phrase>) -> Ruling {
    Ruling { verdict, line, rows: Vec::new(), said }
}

/// Judges answers in one position.
pub(super) struct Judge<'a> {
    position: &'a Position,
    pub(super) prover: Prover,
}

impl Judge<'_> {
    pub(super) fn new(position: &Position) -> Judge<'_> {
        Judge { position, prover: Prover::new() }
    }

    /// Judges a stone on an empty point.
    pub(super) fn point(&mut self, goal: Goal, point: Point) -> Ruling {
        match goal {
            Goal::Find(foul) => self.foul(point, Some(foul)),
            _ => self.right(goal, point).unwrap_or_else(|| self.wrong(goal, point)),
        }
    }

    /// A point that meets the goal.
    pub(super) fn hint(&mut self, goal: Goal) -> Option<Point> {
        let position = self.position;
        match goal {
            Goal::Find(foul) => {
                position.empty_points().find(|&it| position.foul(it, Side::Black) == Some(foul))
            }
            Goal::Win(_) => self.prover.any_win(position)?.first().copied(),
            _ => {
                // A four that only puts the matter off is the last resort.
                let mut right =
                    likeliest(position).filter_map(|it| Some((it, self.right(goal, it)?)));
                let (first, ruling) = right.next()?;
                let is_delay = goal == Goal::Hold && ruling.verdict == Verdict::GoesOn;
                let better = is_delay.then(|| right.find(|it| it.1.verdict == Verdict::Done));
                Some(better.flatten().map_or(first, |it| it.0))
            }
        }
    }

    /// Judges the claim that Black's stone on `point` would be this foul, or none.
    pub(super) fn foul(&self, point: Point, claimed: Option<Foul>) -> Ruling {
        let foul = self.position.foul(point, Side::Black);
        let free = unrestricted(self.position);
        let shapes = line_shapes(&free, point, Side::Black);
        let has_closed_three = shapes.iter().any(|it| it.threat == Threat::ClosedThree);
        let said = match (foul, taught(threat_at(&free, point, Side::Black))) {
            (Some(foul), _) => {
                phrase!("ruling.forbidden", "{point} is a forbidden {foul}.", point, foul)
            }
            (None, Threat::Five) => phrase!(
                "ruling.five-allowed",
                "{point} is allowed: a five wins, whatever else the stone makes.",
                point
            ),
            (None, Threat::DoubleThree) => phrase!(
                "ruling.false-three",
                "{point} is allowed: one of its threes is a false three.",
                point
            ),
            (None, Threat::Three) if has_closed_three => phrase!(
                "ruling.closed-three",
                "{point} is allowed: one of its threes is a closed three.",
                point
            ),
            (None, Threat::None) => phrase!("ruling.harmless", "{point} is allowed.", point),
            (None, threat) => {
                phrase!("ruling.allowed", "{point} is allowed: it makes {threat}.", point, threat)
            }
        };
        let verdict = if foul == claimed { Verdict::Done } else { Verdict::Wrong };
        Ruling { rows: rows(&free, point), ..ruling(verdict, vec![point], vec![said]) }
    }

    /// Judges the choice of a colour. `sample` is how a game with no forced win may go.
    pub(super) fn side(&mut self, goal: Goal, chosen: Side, sample: &[Point]) -> Ruling {
        let mover = self.position.to_move();
        let (winner, line) = match goal {
            Goal::Ahead(side) => (side, sample.to_vec()),
            _ => match self.prover.any_win(self.position) {
                Some(line) => (mover, line),
                None => (mover.opponent(), self.prover.loss(self.position).unwrap_or_default()),
            },
        };
        let side = named(winner);
        let said = match goal {
            Goal::Ahead(_) => phrase!(
                "ruling.ahead",
                "{side} is far ahead. One game of the engine against itself went like this.",
                side
            ),
            _ => phrase!("ruling.winner", "{side} wins by force, like this.", side),
        };
        ruling(if chosen == winner { Verdict::Done } else { Verdict::Wrong }, line, vec![said])
    }

    fn other(&self) -> Phrase {
        named(self.position.to_move().opponent())
    }

    fn threat(&self, point: Point) -> Threat {
        taught(threat_at(self.position, point, self.position.to_move()))
    }

    /// Whether the mover would then win by fours, if the other side passed.
    fn is_threat(&mut self, point: Point) -> bool {
        let passed = after(&after(self.position, point), Move::Pass);
        self.prover.win(&passed, ProofMethod::Fours).is_some()
    }

    /// The ruling on a move, if it is right.
    fn right(&mut self, goal: Goal, point: Point) -> Option<Ruling> {
        let position = self.position;
        if position.wins(point, position.to_move()) {
            let said = phrase!("ruling.five", "Five in a row: you win!");
            return Some(ruling(Verdict::Done, vec![point], vec![said]));
        }
        if position.foul(point, position.to_move()).is_some() {
            return None;
        }
        let threat = self.threat(point);
        match goal {
            Goal::Make(shape) if !shape.is_made(position, point, threat) => None,
            Goal::Make(shape) if !shape.is_decisive() => self.made(shape, point),
            Goal::Hold => self.held(point),
            Goal::Win(ProofMethod::Fours) if threat < Threat::Four => None,
            Goal::Win(_) if !self.is_threat(point) => None,
            Goal::Win(by) => self.winning(point, threat, by),
            _ => self.winning(point, threat, ProofMethod::Threats),
        }
    }

    /// A three or a four, which must not lose.
    fn made(&mut self, shape: Shape, point: Point) -> Option<Ruling> {
        let next = after(self.position, point);
        if self.prover.glance(|it| it.any_win(&next)).is_some() {
            return None;
        }
        let mut line = vec![point];
        let mut said = vec![phrase!("ruling.makes", "{point} makes {shape}.", point, shape)];
        if let Some(reply) = self.parry(&next, Goal::Win(ProofMethod::Fours)) {
            line.push(reply);
            let other = self.other();
            said.push(phrase!("ruling.blocks", "{other} blocks on {reply}.", other, reply));
        }
        Some(Ruling { rows: rows(self.position, point), ..ruling(Verdict::Done, line, said) })
    }

    /// A move that keeps a forced win is met with the longest defence.
    fn winning(&mut self, point: Point, threat: Threat, by: ProofMethod) -> Option<Ruling> {
        let reply = *self.prover.win_with(self.position, point, by)?.get(1)?;
        let next = after(self.position, point);
        let other = self.other();
        let mut said = vec![if threat >= Threat::Three {
            phrase!("ruling.makes", "{point} makes {shape}.", point, shape = threat)
        } else {
            phrase!("ruling.threatens", "{point} prepares a win by fours.", point)
        }];
        let foul = next.foul(reply, next.to_move());
        said.push(match foul {
            Some(foul) => phrase!(
                "ruling.trapped",
                "Black can only block on {reply}, which is a forbidden {foul}. You win!",
                reply,
                foul
            ),
            None => phrase!("ruling.replies", "{other} replies on {reply}. Go on!", other, reply),
        });
        let verdict = if foul.is_some() { Verdict::Done } else { Verdict::GoesOn };
        Some(Ruling {
            rows: rows(self.position, point),
            ..ruling(verdict, vec![point, reply], said)
        })
    }

    /// A four is blocked first, and holds only if the danger is then over or can still be met.
    fn held(&mut self, point: Point) -> Option<Ruling> {
        if punishment(&mut self.prover, self.position, point).is_some() {
            return None;
        }
        let other = self.other();
        let mut line = vec![point];
        let mut said = Vec::new();
        let next = after(self.position, point);
        if let Some(reply) = winning_point(&next, self.position.to_move()) {
            line.push(reply);
            said.push(phrase!("ruling.blocks", "{other} blocks on {reply}.", other, reply));
            if self.prover.any_win(&after(&after(&next, reply), Move::Pass)).is_some() {
                said.push(phrase!("ruling.danger", "The danger is not over. Go on!"));
                return Some(ruling(Verdict::GoesOn, line, said));
            }
        }
        said.push(if self.prover.is_certain {
            phrase!("ruling.holds", "That holds: {other}'s threats now lead nowhere.", other)
        } else {
            phrase!(
                "ruling.may-hold",
                "In the time it has, the solver finds no win for {other}.",
                other
            )
        });
        Some(ruling(Verdict::Done, line, said))
    }

    fn wrong(&mut self, goal: Goal, point: Point) -> Ruling {
        let position = self.position;
        if position.foul(point, position.to_move()).is_some() {
            return self.foul(point, None);
        }
        let other = self.other();
        let punish = |prover: &mut Prover| punishment(prover, position, point);
        let loss =
            if goal == Goal::Hold { punish(&mut self.prover) } else { self.prover.glance(punish) };
        if let Some(line) = loss {
            let reply = line[1];
            let said =
                match threat_at(&after(position, point), reply, position.to_move().opponent()) {
                    Threat::Five => {
                        phrase!("ruling.loses-now", "{other} makes five on {reply}.", other, reply)
                    }
                    shape if shape == Threat::DoubleThree || shape >= Threat::FourThree => phrase!(
                        "ruling.loses-to",
                        "{other} makes {shape} on {reply}, and wins.",
                        other,
                        shape,
                        reply
                    ),
                    _ => phrase!(
                        "ruling.loses",
                        "{other} replies on {reply}, and wins by force.",
                        other,
                        reply
                    ),
                };
            return ruling(Verdict::Wrong, line, vec![said]);
        }

        if !self.prover.is_certain {
            return unsettled(point, Vec::new());
        }
        if goal == Goal::Win(ProofMethod::Threats) && !self.is_threat(point) {
            let said = phrase!(
                "ruling.no-threat",
                "{point} makes no threat, so {other} is free to play anywhere.",
                point,
                other
            );
            return ruling(Verdict::Wrong, vec![point], vec![said]);
        }

        let threat = self.threat(point);
        let shape = match goal {
            Goal::Make(shape) => Some(shape),
            Goal::Win(ProofMethod::Fours) => Some(Shape::Four),
            _ => None,
        };
        let missed = shape.filter(|shape| !shape.is_made(position, point, threat));
        let mut said = Vec::from_iter(missed.map(|shape| match threat {
            Threat::None => {
                phrase!("ruling.misses", "{point} does not make {shape}.", point, shape)
            }
            _ => phrase!(
                "ruling.instead",
                "{point} makes {threat}, not {shape}.",
                point,
                threat,
                shape
            ),
        }));
        let is_forcing = missed.is_some() && threat >= Threat::Three;
        if is_forcing && self.prover.win_with(position, point, ProofMethod::Threats).is_some() {
            said.push(phrase!("ruling.aside", "It wins too, but look for what was asked."));
            return ruling(Verdict::Aside, vec![point], said);
        }
        if !self.prover.is_certain {
            return unsettled(point, said);
        }
        let mut line = vec![point];
        if let Some(reply) = self.parry(&after(position, point), goal) {
            line.push(reply);
            said.push(phrase!(
                "ruling.parried",
                "{other} replies on {reply}, and your chance is gone.",
                other,
                reply
            ));
        } else if said.is_empty() {
            said.push(phrase!("ruling.no-win", "No forced win was found after {point}.", point));
        }
        ruling(Verdict::Wrong, line, said)
    }

    /// A reply in `next` that is proved to put the goal out of reach for the move after it.
    fn parry(&mut self, next: &Position, goal: Goal) -> Option<Point> {
        let us = self.position.to_move();
        let block = winning_point(next, us);
        let replies = likeliest(next).filter(|&it| block.is_none_or(|block| block == it));
        replies.take(REPLIES).find(|&reply| {
            let then = after(next, reply);
            match goal {
                Goal::Make(shape) => {
                    let makes = |it: &Prospect| shape.is_made(&then, it.point, it.threat[us]);
                    winning_point(&then, us).is_none() && !survey(&then).iter().any(makes)
                }
                Goal::Win(by) => self.prover.has_no_win(&then, by),
                _ => false,
            }
        })
    }
}

/// A threat without its lesser lines, for which the lessons have no term.
fn taught(threat: Threat) -> Threat {
    match threat {
        Threat::ThreeTwo => Threat::Three,
        Threat::FourTwo => Threat::Four,
        Threat::DoubleTwo => Threat::None,
        threat => threat,
    }
}

/// A move that may win, for all that the solver found.
fn unsettled(point: Point, mut said: Vec<Phrase>) -> Ruling {
    said.push(phrase!(
        "ruling.unsettled",
        "The solver cannot tell in time whether {point} wins, so it is no slip. Look for a \
         clearer way.",
        point
    ));
    ruling(Verdict::Aside, vec![point], said)
}

/// The other side's forced win after a move, which the line begins with.
fn punishment(prover: &mut Prover, position: &Position, point: Point) -> Option<Vec<Point>> {
    let next = after(position, point);
    let mut line = vec![point];
    if let Some(win) = prover.any_win(&next) {
        line.extend(win);
    } else {
        // A four may only put the loss off.
        let block = winning_point(&next, position.to_move())?;
        line.push(block);
        line.extend(prover.loss(&after(&next, block))?);
    }
    Some(line)
}

/// The legal points, from the one where the side that is not to move would make the most.
fn likeliest(position: &Position) -> impl Iterator<Item = Point> {
    let mover = position.to_move();
    let mut prospects = survey(position);
    let rank = move |it: &Prospect| {
        (it.threat[mover.opponent()], it.worth[mover.opponent()] + it.worth[mover])
    };
    let best = move || {
        let (index, _) = prospects.iter().enumerate().max_by_key(|(_, it)| rank(it))?;
        Some(prospects.swap_remove(index).point)
    };
    std::iter::from_fn(best).filter(move |&it| position.foul(it, mover).is_none())
}

/// The same stones where nothing is forbidden, so that a foul's shapes have their names.
fn unrestricted(position: &Position) -> Position {
    let variant = Variant::new(Rule::Freestyle, position.size(), 5).expect("five fit this board");
    let mut free = Position::new(variant);
    for (point, side) in position.stones() {
        free.set(point, Some(side)).expect("the boards have one size");
    }
    free
}
