//! Lines of play: as the search collects them, and played out to their end for a report.

use super::{LONGEST_LINE, Searcher};
use crate::Score;
use crate::board::{Cell, Danger, ThreatStatus};
use crate::pattern::Threat;

/// Both sides' moves from some position.
#[derive(Clone)]
pub(super) struct Variation {
    cells: [Cell; LONGEST_LINE],
    length: usize,
}

impl Default for Variation {
    fn default() -> Variation {
        Variation { cells: [Cell::default(); LONGEST_LINE], length: 0 }
    }
}

impl Variation {
    pub(super) fn clear(&mut self) {
        self.length = 0;
    }

    pub(super) fn set(&mut self, first: Cell, rest: &Variation) {
        self.cells[0] = first;
        self.cells[1..=rest.length].copy_from_slice(rest.cells());
        self.length = rest.length + 1;
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells[..self.length]
    }
}

impl Searcher<'_> {
    /// The search leaves a line where its end is plain. This plays a forced win or loss on to five.
    pub(super) fn play_out(&mut self, line: &Variation, score: Score) -> Vec<Cell> {
        let mut cells = Vec::new();
        let length = score.plies_to_end().unwrap_or(0).max(line.cells().len());
        while cells.len() < length {
            let known = line.cells().get(cells.len()).copied();
            let Some(cell) = known.or_else(|| self.plain_move()) else { break };
            let wins = self.board.threat(cell, self.board.to_move()) == Threat::Five;
            self.board.play(cell);
            cells.push(cell);
            if wins {
                break;
            }
        }
        cells.iter().for_each(|_| self.board.undo());
        cells
    }

    /// The legal move that a player would make at once in a decided position.
    fn plain_move(&self) -> Option<Cell> {
        let board = &self.board;
        let (us, them) = (board.to_move(), board.to_move().opponent());
        let legal = |&cell: &Cell| board.empty_cells().contains(cell) && !board.is_foul(cell, us);
        let making = |side, threat| {
            board.near_cells().iter().filter(legal).find(|&cell| board.threat(cell, side) == threat)
        };
        match board.threat_status() {
            ThreatStatus::Wins(1) => making(us, Threat::Five),
            ThreatStatus::Wins(_) => {
                (board.winning_fours(us).chain(board.winning_four_threes(us)).next())
                    .or_else(|| making(us, Threat::DoubleThree))
            }
            ThreatStatus::Loses => making(them, Threat::Five),
            ThreatStatus::MustBlock(block, _) => Some(block),
            ThreatStatus::Open => {
                let found = self.hash.find(board.key(), 0).and_then(|finding| finding.best);
                let pressed = board.danger() != Danger::None;
                let parry = || {
                    board.fours(them).iter().filter(legal).max_by_key(|&it| board.threat(it, them))
                };
                found.filter(legal).or_else(|| parry().filter(|_| pressed))
            }
        }
    }
}
