//! Principal variations: as the search collects them, and played out to their end for a report.

use super::{MAX_PLY, Searcher};
use crate::Score;
use crate::board::{Cell, Danger, ThreatStatus};
use crate::pattern::Threat;

/// Both sides' moves from some position.
#[derive(Clone)]
pub(super) struct PrincipalVariation {
    cells: [Cell; MAX_PLY],
    length: usize,
}

impl Default for PrincipalVariation {
    fn default() -> PrincipalVariation {
        PrincipalVariation { cells: [Cell::default(); MAX_PLY], length: 0 }
    }
}

impl PrincipalVariation {
    pub(super) fn clear(&mut self) {
        self.length = 0;
    }

    pub(super) fn set(&mut self, first: Cell, rest: &PrincipalVariation) {
        self.cells[0] = first;
        self.cells[1..=rest.length].copy_from_slice(rest.cells());
        self.length = rest.length + 1;
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells[..self.length]
    }
}

impl Searcher<'_> {
    /// The search ends a line as soon as the threats decide it. This plays a forced win or loss on
    /// to five.
    pub(super) fn play_out(&mut self, line: &PrincipalVariation, score: Score) -> Vec<Cell> {
        let mut cells = Vec::new();
        let length = score.plies_to_end().unwrap_or(0).max(line.cells().len());
        while cells.len() < length {
            let known = line.cells().get(cells.len()).copied();
            let Some(cell) = known.or_else(|| self.obvious_move()) else { break };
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
    fn obvious_move(&self) -> Option<Cell> {
        let board = &self.board;
        let us = board.to_move();
        let them = board.to_move().opponent();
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
                let found = self.tt.probe(board.key(), 0).and_then(|entry| entry.best);
                let threatened = board.danger() != Danger::None;
                let parry = || {
                    board.fours(them).iter().filter(legal).max_by_key(|&it| board.threat(it, them))
                };
                found.filter(legal).or_else(|| parry().filter(|_| threatened))
            }
        }
    }
}
