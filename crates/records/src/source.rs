//! What a record keeps from its reading, besides the tree.

use encoding_rs::Encoding;
use narabe_rules::{Game, Move, Phrase, Position, Rule, Side, Variant, phrase};

use crate::Record;
use crate::formats::db::Database;

/// More warnings than this about one game tell nothing new.
const MOST_WARNINGS: usize = 5;

/// What a record keeps from its reading. It is not written, and equal records may differ in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    warnings: Vec<Phrase>,
    /// The file's encoding, unless that is Unicode.
    pub(crate) code_page: Option<&'static Encoding>,
    pub(crate) database: Option<Box<Database>>,
    pub(crate) is_renlib: bool,
}

impl Record {
    /// Notes something that the reader passed over, or had to decide.
    pub(crate) fn warn(&mut self, warning: Phrase) {
        let warnings = &mut self.source.warnings;
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// What whoever opens this record should be told: what the reader passed over or had to
    /// decide, and a stated result that the board contradicts. This replays the main line.
    pub fn warnings(&self) -> Vec<Phrase> {
        self.source.warnings.iter().cloned().chain(self.contradiction()).collect()
    }

    fn contradiction(&self) -> Option<Phrase> {
        let stated = self.result()?.winner();
        let game = self.game().ok()?;
        let winner = game.outcome()?.winner()?;
        let may_be_renju = !self.rule_is_named() && stated == Some(Side::White);
        if stated == Some(winner) || (may_be_renju && ends_in_a_foul(&game)) {
            return None;
        }
        Some(match stated {
            Some(stated) => phrase!(
                "read.result-contradicted",
                "the record's result says that {stated} won, but on the board {winner} wins",
                stated,
                winner
            ),
            None => phrase!(
                "read.draw-contradicted",
                "the record's result is a draw, but on the board {winner} wins",
                winner
            ),
        })
    }
}

/// Whether the last move would be forbidden in renju, as an overline of Black's is.
fn ends_in_a_foul(game: &Game) -> bool {
    let Some(&Move::Place(last)) = game.moves().last() else { return false };
    let [black, white] = Side::BOTH.map(|side| {
        let own = game.position().stones().filter(|&stone| stone.1 == side && stone.0 != last);
        Vec::from_iter(own.map(|stone| stone.0))
    });
    let renju = Variant::new(Rule::Renju, game.variant().size(), game.variant().connect());
    let before = renju.ok().and_then(|it| Position::with_stones(it, &black, &white, None).ok());
    before.is_some_and(|before| before.foul(last, Side::Black).is_some())
}
