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
    /// What the player goes by: for experience the sum of the two, and for the others the higher.
    pub both: i64,
}

/// Which scores of a heat map are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aspect {
    /// What the player goes by.
    #[default]
    Both,
    /// The worth to the side to move.
    Attack,
    /// The worth to the other side.
    Defence,
}

/// How hot a point is, for drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeatGrade {
    /// Where.
    pub point: Point,
    /// Whether the score is for attack, and not for defence.
    pub is_attack: bool,
    /// From 1 to 9, which is the highest score on the board.
    pub grade: u8,
}

/// A player's scores for the points of one position, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeatMap(Vec<Heat>);

impl HeatMap {
    pub(crate) fn new(cells: Vec<Heat>) -> HeatMap {
        HeatMap(cells)
    }

    /// Every point that was scored.
    pub fn cells(&self) -> &[Heat] {
        &self.0
    }

    /// The points that stand out, graded.
    ///
    /// The players' scales differ, and a winning point dwarfs all others. So a grade is a score's
    /// rank among the two dozen highest, and a point that is worth nothing has none. The points that
    /// the player likes best are always graded, however many tie.
    pub fn grades(&self, aspect: Aspect) -> Vec<HeatGrade> {
        const MOST_SHOWN: usize = 24;
        let shown = |heat: &Heat| match aspect {
            Aspect::Attack => (heat.attack, true),
            Aspect::Defence => (heat.defence, false),
            Aspect::Both => (heat.both, heat.attack >= heat.defence),
        };
        let mut scores: Vec<i64> = self.0.iter().map(|heat| shown(heat).0).collect();
        scores.sort_unstable_by(|a, b| b.cmp(a));
        let floor = scores.get(MOST_SHOWN).map_or(0, |&score| score.max(0));
        let best = scores.first().copied().filter(|&best| best > 0 || aspect == Aspect::Both);
        scores.retain(|&score| score > floor || Some(score) == best);
        scores.dedup();
        let grade = |heat: &Heat| {
            let (score, is_attack) = shown(heat);
            let rank = scores.iter().position(|&other| other == score)?;
            let grade = 9 - (8 * rank).div_ceil((scores.len() - 1).max(4)) as u8;
            Some(HeatGrade { point: heat.point, is_attack, grade })
        };
        self.0.iter().filter_map(grade).collect()
    }
}
