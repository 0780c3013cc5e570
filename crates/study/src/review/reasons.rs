//! Why a fault is worse than the better move, in shapes that a player can find on the board.
//!
//! Each reason is a difference between the two moves. What is as true of one as of the other
//! explains nothing, and is not said.

use narabe_engine::{Prospect, Threat, survey};
use narabe_players::line_shapes;
use narabe_rules::{Direction, Point, Position, Side};

use super::shapes::{after, is_fork, urgent_row};
use super::{Build, Remark};

/// A stone with no other this near takes no part in the fight.
const NEAR: usize = 2;

/// A position, and what a stone of either side would make on each of its empty points.
struct Outlook {
    position: Position,
    prospects: Vec<Prospect>,
}

impl Outlook {
    fn of(position: Position) -> Outlook {
        Outlook { prospects: survey(&position), position }
    }

    fn threat(&self, point: Point, side: Side) -> Threat {
        let prospect = self.prospects.iter().find(|it| it.point == point);
        prospect.map_or(Threat::None, |it| it.threat[side])
    }

    /// Where `side` can make `least` or more.
    fn points_for(&self, side: Side, least: Threat) -> Vec<Point> {
        self.prospects.iter().filter(|it| it.threat[side] >= least).map(|it| it.point).collect()
    }

    /// What `side` makes on `point`, if that is `least` or more but no win.
    fn build(&self, point: Point, side: Side, least: Threat) -> Option<Build> {
        let threat =
            Some(self.threat(point, side)).filter(|it| (least..Threat::Five).contains(it))?;
        let is_one_line = matches!(threat, Threat::Three | Threat::Four | Threat::OpenFour);
        let lines = line_shapes(&self.position, point, side).into_iter();
        let stones = lines.take(if is_one_line { 1 } else { 2 }).flat_map(|line| line.stones);
        let stones = Vec::from_iter(stones);
        (!stones.is_empty()).then_some(Build { side, point, threat, stones })
    }
}

/// A fault beside the better move.
pub(super) struct Contrast {
    us: Side,
    them: Side,
    played: Point,
    better: Point,
    /// The other side's best answer to the move played.
    reply: Option<Point>,
    before: Outlook,
    after_played: Outlook,
    after_better: Outlook,
}

impl Contrast {
    pub(super) fn new(
        position: &Position,
        played: Point,
        better: Point,
        reply: Option<Point>,
    ) -> Contrast {
        Contrast {
            us: position.to_move(),
            them: position.to_move().opponent(),
            played,
            better,
            reply,
            before: Outlook::of(position.clone()),
            after_played: Outlook::of(after(position, played)),
            after_better: Outlook::of(after(position, better)),
        }
    }

    /// The reasons that hold, the plainest first.
    pub(super) fn reasons(&self) -> Vec<Remark> {
        let reply = self.reply_builds(Threat::DoubleTwo);
        let is_told = reply.as_ref().and_then(Remark::reply) == Some(self.better);
        let blocks = self.better_blocks(Threat::DoubleTwo).filter(|_| !is_told);
        let leaves = self.leaves(Threat::Three).filter(|_| blocks.is_none() && reply.is_none());
        let builds = self.better_builds().or_else(|| self.better_prepares(Threat::Three));
        [self.remote(), self.spends_threat(), reply, blocks, builds, leaves]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Smaller differences, for a quiet move that has no other reason.
    pub(super) fn faint_reasons(&self) -> Vec<Remark> {
        let defence = (self.leaves(Threat::DoubleTwo))
            .or_else(|| self.better_blocks(Threat::Two))
            .or_else(|| self.reply_builds(Threat::Two));
        let attack = self.better_prepares(Threat::DoubleTwo).or_else(|| self.cramped());
        defence.into_iter().chain(attack).collect()
    }

    fn remote(&self) -> Option<Remark> {
        let is_near = |point: Point| {
            self.before.position.stones().any(|(stone, _)| stone.distance(point) <= NEAR)
        };
        (!is_near(self.played) && is_near(self.better)).then_some(Remark::Remote)
    }

    /// The position after the reply, if the move made a three or a four and the reply stopped it.
    fn after_block(&self) -> Option<Position> {
        let next = after(&self.after_played.position, self.reply?);
        let is_forcing = self.before.threat(self.played, self.us) >= Threat::Three
            && urgent_row(&self.after_played.position, self.us).is_some();
        (is_forcing && urgent_row(&next, self.us).is_none()).then_some(next)
    }

    fn spends_threat(&self) -> Option<Remark> {
        let has_fork = survey(&self.after_block()?).iter().any(|it| is_fork(it.threat[self.us]));
        let is_better_quiet = self.before.threat(self.better, self.us) < Threat::Three;
        let row = urgent_row(&self.after_played.position, self.us)?;
        (!has_fork && is_better_quiet).then_some(Remark::SpendsThreat { row, point: self.reply? })
    }

    fn reply_builds(&self, least: Threat) -> Option<Remark> {
        let reply = self.reply?;
        if self.after_block().is_some() {
            return self
                .after_played
                .build(reply, self.them, Threat::ClosedThree)
                .map(Remark::HelpsDefence);
        }
        let build = self.after_played.build(reply, self.them, least)?;
        let is_prevented = self.after_better.threat(reply, self.them) < build.threat;
        (is_prevented && !is_fork(build.threat)).then_some(Remark::ReplyBuilds(build))
    }

    fn better_blocks(&self, least: Threat) -> Option<Remark> {
        let build = self.after_played.build(self.better, self.them, least)?;
        let is_more = build.threat > self.before.threat(self.played, self.them);
        is_more.then_some(Remark::BetterBlocks(build))
    }

    fn better_builds(&self) -> Option<Remark> {
        let build = self.before.build(self.better, self.us, Threat::Two)?;
        let less = self.before.threat(self.played, self.us);
        (build.threat > less).then_some(Remark::BetterBuilds { build, played: self.played, less })
    }

    fn leaves(&self, least: Threat) -> Option<Remark> {
        let points = surplus(&self.after_played, &self.after_better, self.them, least)?;
        Some(Remark::LeavesPoints { side: self.them, least, points, better: self.better })
    }

    fn better_prepares(&self, least: Threat) -> Option<Remark> {
        let points = surplus(&self.after_better, &self.after_played, self.us, least)?;
        Some(Remark::BetterPrepares { better: self.better, least, points })
    }

    fn cramped(&self) -> Option<Remark> {
        let [rows, more] =
            [self.played, self.better].map(|it| free_rows(&self.before.position, it));
        (3 * rows <= 2 * more && rows < more).then_some(Remark::Cramped {
            rows,
            better: self.better,
            more,
        })
    }
}

/// The points for `least` or more that `side` has in `one` and not in `other`, if it has more of
/// them there.
fn surplus(one: &Outlook, other: &Outlook, side: Side, least: Threat) -> Option<Vec<Point>> {
    let [mut more, fewer] = [one, other].map(|it| it.points_for(side, least));
    let is_more = more.len() > fewer.len();
    more.retain(|point| !fewer.contains(point));
    is_more.then_some(more)
}

/// How many rows of a winning length run through a point, and hold no stone of the mover's opponent.
fn free_rows(position: &Position, point: Point) -> usize {
    let length = position.variant().connect() as isize;
    let is_free = |line, steps| {
        let cell = position.size().step(point, line, steps);
        cell.is_some_and(|it| position.stone(it) != Some(position.to_move().opponent()))
    };
    let along = |line| {
        let is_row = |&first: &isize| (first..first + length).all(|steps| is_free(line, steps));
        (1 - length..=0).filter(is_row).count()
    };
    Direction::ALL.into_iter().map(along).sum()
}

#[cfg(test)]
mod tests;
