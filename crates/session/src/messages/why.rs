//! The players' reasons as data, so that a page can draw them and say them in any language.

use std::time::Duration;

use narabe_classic::experience::{self, Outlook, Priority, RuleOfThumb, Term, Weights};
use narabe_classic::minimax;
use narabe_classic::wintable::{self, LiveLine, Plan};
use narabe_engine::{Threat, Timer};
use narabe_players::{
    Aspect, Breakdown, Computer, Heat, HeatMap, Player, Reason, Reasoning, Scoring, ThinkLimits,
    Thought, threat_at,
};
use narabe_rules::{Foul, Move, MoveError, Point, Position};
use serde::Serialize;

use super::analysis::Candidate;
use super::named::{Named, names};
use super::phrase::PhraseView;
use super::refusal::Refusal;

const UNFOLD_TIME: Duration = Duration::from_secs(3);

/// A point of a heat map.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Cell {
    point: Named<Point>,
    attack: i64,
    defence: i64,
    /// What the player goes by: for experience their sum, and for the others the higher.
    both: i64,
    /// From 1 to 9, or 0 unless it stands out: on the map of both, of attack and of defence.
    grades: [u8; 3],
}

/// A player's move, and how it came to it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice {
    best: Named<Move>,
    score: i32,
    line: Vec<Named<Move>>,
    /// In sentences. The first names the move.
    reasons: Vec<PhraseView>,
    grounds: Grounds,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "method", rename_all = "kebab-case")]
enum Grounds {
    Engine {
        depth: u32,
        nodes: u64,
        candidate: Candidate,
        effect: Option<MoveEffect>,
    },
    Minimax {
        depth: u32,
        cut_short: bool,
        branches: Vec<Branch>,
    },
    Experience {
        duty: Option<Named<Priority>>,
        guesses: Vec<Guess>,
        weights: Vec<Weight>,
        file: String,
    },
    Wintable {
        plan: Named<Plan>,
        winning_lines: usize,
    },
}

/// A move in minimax's tree. Its value is for the side that makes it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Branch {
    point: Named<Point>,
    value: i32,
    /// For a win or a loss, how many more stones are played.
    ends_in: Option<u32>,
}

/// A move that experience looked ahead from.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Guess {
    line: Vec<Named<Point>>,
    #[cfg_attr(test, ts(type = r#""wins" | "balance" | "loses""#))]
    outlook: &'static str,
    /// The plies to the end, or the balance.
    amount: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Weight {
    rule: Named<RuleOfThumb>,
    phrase: PhraseView,
    weight: i32,
    usual: i32,
}

/// What the mover's stone on a point makes, and what the other side's would have made there.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MoveEffect {
    makes: Named<Threat>,
    stops: Named<Threat>,
}

/// What lies behind one point's scores.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Inspection {
    point: Named<Point>,
    /// Why the mover may not play there.
    foul: Option<Named<Foul>>,
    totals: Totals,
    /// What a stone there would do.
    reasons: Vec<PhraseView>,
    detail: Detail,
}

/// A point's scores, as a cell has them. A forbidden point has them too.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Totals {
    attack: i64,
    defence: i64,
    both: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "by", rename_all = "kebab-case")]
enum Detail {
    Shapes { effect: MoveEffect },
    Rules { attack: Vec<Fired>, defence: Vec<Fired> },
    Lines { attack: Vec<Live>, defence: Vec<Live> },
}

/// A rule of thumb that fired.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Fired {
    rule: Named<RuleOfThumb>,
    phrase: PhraseView,
    times: u32,
    points: i32,
}

/// A line on which a side can still win.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Live {
    points: Vec<Named<Point>>,
    stones: usize,
    weight: i32,
}

/// What a player would do in a position, as if it were its turn in a game.
pub(super) fn explain(
    position: &Position,
    player: Player,
    weights: Weights,
    computer: &mut Computer,
    timer: &dyn Timer,
) -> Choice {
    computer.set_weights(weights);
    let limits = ThinkLimits { time: Some(player.usual_time()), ..ThinkLimits::default() };
    Choice::of(&computer.think(player, position, &limits, timer, &mut |_| {}))
}

pub(super) fn inspect(
    position: &Position,
    player: Player,
    point: Point,
    weights: Weights,
) -> Result<Inspection, Refusal> {
    if !position.size().contains(point) {
        return Err(MoveError::OffBoard { point, size: position.size() }.into());
    }
    let scores = Scoring::new(player, position, weights).at(point);
    let (Heat { attack, defence, both, .. }, breakdown) =
        scores.ok_or(MoveError::Occupied(point))?;
    let fired = |terms: Vec<Term>| {
        let fired = |it: Term| Fired {
            rule: Named(it.rule),
            phrase: PhraseView::of(&it),
            times: it.times,
            points: it.points,
        };
        terms.into_iter().map(fired).collect()
    };
    let live = |lines: Vec<LiveLine>| {
        let live =
            |it: LiveLine| Live { points: names(it.points), stones: it.stones, weight: it.weight };
        lines.into_iter().map(live).collect()
    };
    Ok(Inspection {
        point: Named(point),
        foul: position.foul(point, position.to_move()).map(Named),
        totals: Totals { attack, defence, both },
        reasons: PhraseView::all(&[Reason::of_stone(position, point)]),
        detail: match breakdown {
            Breakdown::Shapes => Detail::Shapes { effect: MoveEffect::at(position, point) },
            Breakdown::Rules(why) => {
                Detail::Rules { attack: fired(why.attack), defence: fired(why.defence) }
            }
            Breakdown::Lines(why) => {
                Detail::Lines { attack: live(why.attack), defence: live(why.defence) }
            }
        },
    })
}

/// The branches of one node of minimax's tree, and whether the time ended first.
pub(super) fn unfold(
    position: &Position,
    depth: u32,
    path: &[Point],
    timer: &dyn Timer,
) -> Result<(Vec<Branch>, bool), Refusal> {
    let stop = || timer.stopped() || timer.elapsed() >= UNFOLD_TIME;
    let report = minimax::unfold(position, depth, path, &stop)?;
    Ok((report.moves.iter().map(Branch::of).collect(), report.cut_short))
}

pub(super) fn cells(map: &HeatMap) -> Vec<Cell> {
    let maps = [Aspect::Both, Aspect::Attack, Aspect::Defence].map(|aspect| map.grades(aspect));
    let cell = |heat: &Heat| Cell {
        point: Named(heat.point),
        attack: heat.attack,
        defence: heat.defence,
        both: heat.both,
        grades: maps.each_ref().map(|grades| {
            grades.iter().find(|grade| grade.point == heat.point).map_or(0, |grade| grade.grade)
        }),
    };
    map.cells().iter().map(cell).collect()
}

impl Branch {
    fn of(&minimax::Branch { point, value, ends_in }: &minimax::Branch) -> Branch {
        Branch { point: Named(point), value, ends_in }
    }
}

impl Choice {
    pub(super) fn of(thought: &Thought) -> Choice {
        let grounds = match &thought.reasoning {
            Reasoning::Engine { variations, depth, nodes, .. } => Grounds::Engine {
                depth: *depth,
                nodes: *nodes,
                candidate: Candidate::of(&variations[0]),
                effect: MoveEffect::of(thought),
            },
            Reasoning::Minimax { branches, depth, cut_short, .. } => Grounds::Minimax {
                depth: *depth,
                cut_short: *cut_short,
                branches: branches.iter().map(Branch::of).collect(),
            },
            Reasoning::Experience { priority, guesses, weights, .. } => {
                let level = thought.player.classic_level();
                let weight = |(rule, weight): (RuleOfThumb, i32)| Weight {
                    rule: Named(rule),
                    phrase: PhraseView::of(&rule),
                    weight,
                    usual: rule.usual_weight(level),
                };
                Grounds::Experience {
                    duty: priority.map(Named),
                    guesses: guesses.iter().map(Guess::of).collect(),
                    weights: weights.list(level).map(weight).collect(),
                    file: weights.to_toml(level),
                }
            }
            Reasoning::Wintable { plan } => Grounds::Wintable {
                plan: Named(*plan),
                winning_lines: wintable::think(&thought.position).winning_lines,
            },
        };
        Choice {
            best: Named(thought.best()),
            score: thought.score,
            line: names(thought.line.iter().copied()),
            reasons: PhraseView::all(&thought.reasons()),
            grounds,
        }
    }
}

impl Guess {
    fn of(guess: &experience::Guess) -> Guess {
        let (outlook, amount) = match guess.outlook {
            Outlook::Wins(plies) => ("wins", plies.into()),
            Outlook::Balance(balance) => ("balance", balance),
            Outlook::Loses(plies) => ("loses", plies.into()),
        };
        Guess { line: names(guess.line.iter().copied()), outlook, amount }
    }
}

impl MoveEffect {
    /// Shapes are those of five in a row. At other lengths only a win and its block have a name.
    pub(super) fn of(thought: &Thought) -> Option<MoveEffect> {
        let effect = MoveEffect::at(&thought.position, thought.best().point()?);
        let is_win = effect.makes.0.max(effect.stops.0) == Threat::Five;
        (thought.position.variant().connect() == 5 || is_win).then_some(effect)
    }

    fn at(position: &Position, point: Point) -> MoveEffect {
        let mover = position.to_move();
        let [makes, stops] =
            [mover, mover.opponent()].map(|side| Named(threat_at(position, point, side)));
        MoveEffect { makes, stops }
    }
}
