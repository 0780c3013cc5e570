//! What each empty point is worth for attack and for defence.

use narabe_rules::Point;

/// An empty point's worth, in the points of the player who scored it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heat {
    /// Where.
    pub point: Point,
    /// What a stone here is worth to the side to move.
    pub attack: i64,
    /// What it would be worth to the other side.
    pub defence: i64,
}

/// Which scores of a heat map are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aspect {
    /// On each point, the higher of the two.
    #[default]
    Both,
    /// The worth to the side to move.
    Attack,
    /// The worth to the other side.
    Defence,
}

/// How hot a point is, for drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    /// Where.
    pub point: Point,
    /// Whether the score is for attack, and not for defence.
    pub is_attack: bool,
    /// From 1 to 9, which is the highest score on the board.
    pub grade: u8,
}

/// A player's scores for the points of one position, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeatMap(pub Vec<Heat>);

impl HeatMap {
    /// Every point that was scored.
    pub fn cells(&self) -> &[Heat] {
        &self.0
    }

    /// One point's scores.
    pub fn at(&self, point: Point) -> Option<Heat> {
        self.0.iter().copied().find(|heat| heat.point == point)
    }

    /// The points that stand out, graded.
    ///
    /// The players' scales differ, and a winning point dwarfs all others. So a grade is a score's
    /// rank among the two dozen highest, and a point that is worth nothing has none.
    pub fn grades(&self, aspect: Aspect) -> Vec<Grade> {
        const MOST_SHOWN: usize = 24;
        let shown = |heat: &Heat| match aspect {
            Aspect::Attack => (heat.attack, true),
            Aspect::Defence => (heat.defence, false),
            Aspect::Both => (heat.attack.max(heat.defence), heat.attack >= heat.defence),
        };
        let mut scores: Vec<i64> = self.0.iter().map(|heat| shown(heat).0).collect();
        scores.sort_unstable_by(|a, b| b.cmp(a));
        let floor = scores.get(MOST_SHOWN).map_or(0, |&score| score.max(0));
        scores.retain(|&score| score > floor);
        scores.dedup();
        let grade = |heat: &Heat| {
            let (score, is_attack) = shown(heat);
            let rank = scores.iter().position(|&other| other == score)?;
            let grade = 9 - (8 * rank).div_ceil((scores.len() - 1).max(4)) as u8;
            Some(Grade { point: heat.point, is_attack, grade })
        };
        self.0.iter().filter_map(grade).collect()
    }
}
