//! Adjudication: ending a game once both players' scores agree on its result.

use std::fmt;
use std::str::FromStr;

use narabe_rules::Side;
use serde::{Deserialize, Serialize};

use crate::referee::GameEnd;
use crate::{MatchError, ReportedScore, Termination};

/// When games end by the players' scores. The default is never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// A side wins when both players have it ahead by the rule's score or more.
    pub win: Option<AdjudicationRule>,
    /// The game is drawn when both players' scores are within the rule's score of 0.
    pub draw: Option<AdjudicationRule>,
}

/// A score, and how long it must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AdjudicationRule {
    /// The threshold, on each player's own scale.
    pub score: u32,
    /// For how many moves in a row of each player. At least 1.
    pub moves: u32,
    /// The fewest stones on the board.
    pub stones: u32,
}

/// `SCORE,MOVES,STONES`.
impl fmt::Display for AdjudicationRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.score, self.moves, self.stones)
    }
}

/// `SCORE,MOVES`, or `SCORE,MOVES,STONES`.
impl FromStr for AdjudicationRule {
    type Err = MatchError;

    fn from_str(text: &str) -> Result<AdjudicationRule, MatchError> {
        let numbers = text.split(',').map(|word| word.trim().parse());
        match numbers.collect::<Result<Vec<u32>, _>>().as_deref() {
            Ok(&[score, moves @ 1..=u32::MAX]) => Ok(AdjudicationRule { score, moves, stones: 0 }),
            Ok(&[score, moves @ 1..=u32::MAX, stones]) => Ok(AdjudicationRule { score, moves, stones }),
            _ => Err(MatchError::Plan(
                "write a score from 0 and a number of moves from 1, such as 600,3, or add the fewest stones: 600,3,20".into(),
            )),
        }
    }
}

/// Follows the scores of one game.
pub(crate) struct Adjudicator {
    rules: Adjudication,
    /// The scores since the last move that had none, each from Black's side.
    scores: Vec<i64>,
}

impl Adjudicator {
    pub(crate) fn new(rules: Adjudication) -> Adjudicator {
        Adjudicator { rules, scores: Vec::new() }
    }

    /// Takes the score of the next move.
    pub(crate) fn record(&mut self, mover: Side, score: Option<ReportedScore>) {
        match score.map(ReportedScore::points) {
            Some(points) if mover == Side::Black => self.scores.push(points),
            Some(points) => self.scores.push(-points),
            None => self.scores.clear(),
        }
    }

    /// The result, if the scores so far settle it.
    pub(crate) fn decision(&self, stones: usize) -> Option<GameEnd> {
        let holds = |rule: &AdjudicationRule, test: &dyn Fn(i64, i64) -> bool| {
            let latest = self.scores.iter().rev();
            let streak = latest.take_while(|&&score| test(score, rule.score.into())).count();
            stones >= rule.stones as usize && streak / 2 >= rule.moves as usize
        };
        let end = |winner, detail| GameEnd { winner, reason: Termination::Adjudication, detail };
        for (side, sign) in [(Side::Black, 1), (Side::White, -1)] {
            let ahead = |score: i64, least: i64| sign * score >= least;
            if let Some(rule) = self.rules.win.filter(|rule| holds(rule, &ahead)) {
                let detail =
                    format!("{side} wins: both players have it {} or more ahead", rule.score);
                return Some(end(Some(side), detail));
            }
        }
        let rule =
            self.rules.draw.filter(|rule| holds(rule, &|score, most| score.abs() <= most))?;
        Some(end(None, format!("draw: both players' scores are within {} of even", rule.score)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ReportedScore::{LossIn, Score, WinIn};

    /// After how many of these moves the game ends, and who wins.
    fn ending(scores: &[Option<ReportedScore>]) -> Option<(usize, Option<Side>)> {
        let mut adjudicator = Adjudicator::new(Adjudication {
            win: Some(AdjudicationRule { score: 500, moves: 2, stones: 0 }),
            draw: Some(AdjudicationRule { score: 10, moves: 1, stones: 4 }),
        });
        scores.iter().enumerate().find_map(|(index, &score)| {
            adjudicator.record(Side::BOTH[index % 2], score);
            Some((index + 1, adjudicator.decision(index + 1)?.winner))
        })
    }

    fn estimates(points: &[i32]) -> Vec<Option<ReportedScore>> {
        points.iter().map(|&points| Some(Score(points))).collect()
    }

    #[test]
    fn a_win_needs_both_players_to_agree_for_long_enough() {
        assert_eq!(ending(&estimates(&[500, -500, 900, -900])), Some((4, Some(Side::Black))));
        assert_eq!(ending(&estimates(&[0, 600, -600, 600, -600])), Some((5, Some(Side::White))));
        assert_eq!(ending(&estimates(&[500, -500, 499, -900, 900, -900])), None);
        assert_eq!(ending(&estimates(&[900; 8])), None, "each thinks that it is winning");
        let forced = [LossIn(9), WinIn(8), LossIn(7), WinIn(6)].map(Some);
        assert_eq!(ending(&forced), Some((4, Some(Side::White))));
    }

    #[test]
    fn a_move_without_a_score_starts_the_count_again() {
        let mut scores = estimates(&[900, -900, 900, -900, 900, -900, 900, -900]);
        scores[3] = None;
        assert_eq!(ending(&scores), Some((8, Some(Side::Black))));
    }

    #[test]
    fn a_draw_waits_for_its_stones() {
        assert_eq!(ending(&estimates(&[0, 0, 10, -10, 0])), Some((4, None)));
        assert_eq!(ending(&estimates(&[0, 0, 0, 11, 0, 0])), Some((6, None)));
    }
}
