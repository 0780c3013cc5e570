//! The players' reasons as data, so that a page can draw them and say them in any language.

use std::time::Duration;

use narabe_classic::experience::{self, Duty, Outlook, RuleOfThumb, Weights};
use narabe_classic::wintable::{self, LiveLine, Plan};
use narabe_classic::{Level, minimax};
use narabe_engine::{Threat, survey};
use narabe_rules::{Foul, Move, MoveError, Point, Position, Side};
use serde::Serialize;

use super::analysis::Candidate;
use super::event::Event;
use super::job::{Job, Lane};
use super::named::{Named, names};
use super::refusal::Refusal;
use narabe_players::{Aspect, Heat, HeatMap, Method, Player, Reasoning, ThinkLimits, Thought};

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
        effect: Option<Effect>,
    },
    Minimax {
        depth: u32,
        cut_short: bool,
        branches: Vec<Branch>,
    },
    Experience {
        duty: Option<Named<Duty>>,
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
    weight: i32,
    usual: i32,
}

/// What the mover's stone on a point makes, and what the other side's would have made there.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Effect {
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
    detail: Detail,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "by", rename_all = "kebab-case")]
enum Detail {
    Shapes { effect: Effect },
    Rules { attack: Vec<Fired>, defence: Vec<Fired> },
    Lines { attack: Vec<Live>, defence: Vec<Live> },
}

/// A rule of thumb that fired.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Fired {
    rule: Named<RuleOfThumb>,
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

/// Sends the heat map at once, and the move when the player has thought.
pub(super) fn explain(position: Position, player: Player, weights: Weights) -> Job {
    let lane = match player.method() {
        Method::Engine => Lane::Engine,
        Method::Minimax => Lane::Minimax,
        Method::Experience => Lane::Experience,
        Method::Wintable => Lane::Wintable,
    };
    Job::new(lane, move |desk| {
        desk.computer.set_weights(weights);
        let mut think = |time: Duration| {
            let limits = ThinkLimits { time: Some(time), ..ThinkLimits::default() };
            desk.computer.think(player, &position, &limits, desk.timer, &mut |_| {})
        };
        // The scores of the cells do not depend on how far the player looks ahead.
        (desk.tell)(Event::Heat { cells: cells(&think(Duration::ZERO).heat(), player) });
        Ok(Event::Choice { choice: Choice::of(&think(player.usual_time())) })
    })
}

pub(super) fn inspect(
    position: &Position,
    player: Player,
    point: Point,
    weights: &Weights,
) -> Result<Event, Refusal> {
    let fired = |reasons: Vec<experience::Reason>| {
        let fired = |it: experience::Reason| Fired {
            rule: Named(it.rule),
            times: it.times,
            points: it.points,
        };
        reasons.into_iter().map(fired).collect()
    };
    let live = |lines: Vec<LiveLine>| {
        let live =
            |it: LiveLine| Live { points: names(it.points), stones: it.stones, weight: it.weight };
        lines.into_iter().map(live).collect()
    };
    let detail = match player.method() {
        _ if !position.size().contains(point) => {
            return Err(MoveError::OffBoard { point, size: position.size() }.into());
        }
        _ if !position.is_empty(point) => None,
        Method::Engine if position.variant().connect() == 5 => {
            Effect::of(position, point).map(|effect| Detail::Shapes { effect })
        }
        Method::Experience => experience::explain(position, point, level_of(player), weights)
            .map(|why| Detail::Rules { attack: fired(why.attack), defence: fired(why.defence) }),
        _ => wintable::explain(position, point)
            .map(|why| Detail::Lines { attack: live(why.attack), defence: live(why.defence) }),
    };
    let detail = detail.ok_or(MoveError::Occupied(point))?;
    let foul = position.foul(point, position.to_move()).map(Named);
    Ok(Event::Inspection { inspection: Inspection { point: Named(point), foul, detail } })
}

pub(super) fn unfold(position: Position, depth: u32, path: Vec<Named<Point>>) -> Job {
    Job::new(Lane::Unfold, move |desk| {
        let path = Vec::from_iter(path.iter().map(|point| point.0));
        let stop = || desk.timer.stopped() || desk.timer.elapsed() >= UNFOLD_TIME;
        let report = minimax::unfold(&position, depth, &path, &stop)?;
        Ok(Event::Branches { branches: branches(&report), cut_short: report.cut_short })
    })
}

fn cells(map: &HeatMap, player: Player) -> Vec<Cell> {
    let both = |heat: &Heat| match player.method() {
        Method::Experience => heat.attack + heat.defence,
        _ => heat.attack.max(heat.defence),
    };
    let joint =
        HeatMap(map.cells().iter().map(|heat| Heat { attack: both(heat), ..*heat }).collect());
    let maps =
        [joint.grades(Aspect::Attack), map.grades(Aspect::Attack), map.grades(Aspect::Defence)];
    let cell = |heat: &Heat| Cell {
        point: Named(heat.point),
        attack: heat.attack,
        defence: heat.defence,
        both: both(heat),
        grades: maps.each_ref().map(|grades| {
            grades.iter().find(|grade| grade.point == heat.point).map_or(0, |grade| grade.grade)
        }),
    };
    map.cells().iter().map(cell).collect()
}

fn branches(report: &minimax::Report) -> Vec<Branch> {
    let branch = |it: &minimax::Branch| Branch {
        point: Named(it.point),
        value: it.value,
        ends_in: it.ends_in,
    };
    report.moves.iter().map(branch).collect()
}

fn level_of(player: Player) -> Level {
    Level::new(player.level().into()).unwrap_or(Level::MAX)
}

impl Choice {
    fn of(thought: &Thought) -> Choice {
        let grounds = match &thought.reasoning {
            Reasoning::Engine(report) => Grounds::Engine {
                depth: report.depth,
                nodes: report.nodes,
                candidate: Candidate::of(&report.lines[0]),
                effect: report
                    .best()
                    .point()
                    .and_then(|point| Effect::of(&thought.position, point)),
            },
            Reasoning::Minimax(report) => Grounds::Minimax {
                depth: report.depth,
                cut_short: report.cut_short,
                branches: branches(report),
            },
            Reasoning::Experience(report, weights) => {
                let level = level_of(thought.player);
                let weight = |(rule, weight): (RuleOfThumb, i32)| Weight {
                    rule: Named(rule),
                    weight,
                    usual: rule.usual_weight(level),
                };
                Grounds::Experience {
                    duty: report.duty.map(Named),
                    guesses: report.guesses.iter().map(Guess::of).collect(),
                    weights: weights.list(level).map(weight).collect(),
                    file: weights.to_toml(level),
                }
            }
            Reasoning::Wintable(report) => {
                Grounds::Wintable { plan: Named(report.plan), winning_lines: report.winning_lines }
            }
        };
        let (best, line) = (Named(thought.best()), names(thought.line()));
        Choice { best, score: thought.score(), line, grounds }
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

impl Effect {
    /// Shapes are those of five in a row. At other lengths only a win and its block have a name.
    pub(super) fn of(position: &Position, point: Point) -> Option<Effect> {
        let prospect = survey(position).into_iter().find(|prospect| prospect.point == point);
        let threat = |side: Side| match &prospect {
            _ if position.wins(point, side) => Threat::Five,
            Some(prospect) if position.foul(point, side).is_none() => prospect.threat[side],
            _ => Threat::None,
        };
        let mover = position.to_move();
        let [makes, stops] = [mover, mover.opponent()].map(threat);
        let is_known = position.variant().connect() == 5 || makes.max(stops) == Threat::Five;
        is_known.then_some(Effect { makes: Named(makes), stops: Named(stops) })
    }
}
