//! A player's static scores for the points of a position, and the terms that they are sums of.

use narabe_classic::experience::{self, Weights};
use narabe_classic::{Cell, wintable};
use narabe_engine::{Prospect, survey};
use narabe_rules::{Point, Position};

use crate::{Heat, HeatMap, Method, Player};

/// How one player scores the points of one position, before any search.
///
/// Minimax has no scores of its own, nor has the engine unless five in a row win. They borrow the
/// win table's.
pub struct Scoring<'a> {
    player: Player,
    position: &'a Position,
    weights: Weights,
}

/// The terms behind one point's scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakdown {
    /// The engine's scores come from shapes, and have no terms to list.
    Shapes,
    /// The rules of thumb that fire.
    Rules(experience::Explanation),
    /// The live lines through the point.
    Lines(wintable::Explanation),
}

impl<'a> Scoring<'a> {
    /// Only experience has a use for `weights`.
    pub fn new(player: Player, position: &'a Position, weights: Weights) -> Scoring<'a> {
        Scoring { player, position, weights }
    }

    /// Whose scores these are.
    pub fn method(&self) -> Method {
        match self.player.method() {
            Method::Engine if self.position.variant().connect() == 5 => Method::Engine,
            Method::Experience => Method::Experience,
            _ => Method::Wintable,
        }
    }

    /// Every point that the side to move may play.
    pub fn heat_map(&self) -> HeatMap {
        let position = self.position;
        let of_cells = |cells: Vec<Cell>| {
            cells.iter().map(|cell| self.heat(cell.point, cell.attack, cell.defence)).collect()
        };
        HeatMap::new(match self.method() {
            Method::Engine => {
                let is_legal =
                    |it: &&Prospect| position.foul(it.point, position.to_move()).is_none();
                survey(position).iter().filter(is_legal).map(|it| self.of_prospect(it)).collect()
            }
            Method::Experience => {
                of_cells(experience::cells(position, self.player.classic_level(), &self.weights))
            }
            _ => of_cells(wintable::think(position).cells),
        })
    }

    /// The scores of any empty point, forbidden or not, and their terms.
    pub fn at(&self, point: Point) -> Option<(Heat, Breakdown)> {
        let position = self.position;
        if !position.size().contains(point) {
            return None;
        }
        Some(match self.method() {
            Method::Engine => {
                let prospect = survey(position).into_iter().find(|it| it.point == point)?;
                (self.of_prospect(&prospect), Breakdown::Shapes)
            }
            Method::Experience => {
                let rules = experience::explain(
                    position,
                    point,
                    self.player.classic_level(),
                    &self.weights,
                )?;
                let sum = |terms: &[experience::Term]| terms.iter().map(|it| it.points).sum();
                (self.heat(point, sum(&rules.attack), sum(&rules.defence)), Breakdown::Rules(rules))
            }
            _ => {
                let lines = wintable::explain(position, point)?;
                let sum = |terms: &[wintable::LiveLine]| terms.iter().map(|it| it.weight).sum();
                (self.heat(point, sum(&lines.attack), sum(&lines.defence)), Breakdown::Lines(lines))
            }
        })
    }

    fn of_prospect(&self, prospect: &Prospect) -> Heat {
        let mover = self.position.to_move();
        self.heat(prospect.point, prospect.worth[mover], prospect.worth[mover.opponent()])
    }

    fn heat(&self, point: Point, attack: i32, defence: i32) -> Heat {
        let [attack, defence] = [attack, defence].map(i64::from);
        let both = if self.method() == Method::Experience {
            attack + defence
        } else {
            attack.max(defence)
        };
        Heat { point, attack, defence, both }
    }
}
