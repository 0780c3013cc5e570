//! What can be chosen: games, opponents and their levels.

use narabe_rules::{Rule, Size};
use serde::Serialize;

use super::named::{Named, names};
use super::phrase::PhraseView;
use super::place::Variant;
use super::{analysis, edits, files};
use narabe_players::{Method, Opponent, OutsideEngines};

/// Grows only when a message changes in a way that an older page cannot follow.
const VERSION: u32 = 1;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Catalogue {
    /// The version of these messages.
    version: u32,
    games: Vec<GameEntry>,
    methods: Vec<MethodEntry>,
    /// The outside engines that the host was given.
    outside: Vec<Named<Opponent>>,
    shortest_side: usize,
    longest_side: usize,
    most_lines: usize,
    /// In bytes.
    largest_file: usize,
    /// In characters.
    longest_comment: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameEntry {
    name: &'static str,
    variant: Variant,
    /// The lengths of a winning row that its rule can be played with.
    connects: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MethodEntry {
    method: Named<Method>,
    /// The highest level. The lowest is 1.
    levels: u8,
    usual: u8,
    /// A few words for each level.
    level_names: Vec<PhraseView>,
}

pub(super) fn catalogue(outside: &OutsideEngines) -> Catalogue {
    use narabe_rules::Variant as Checked;
    let variants = Rule::ALL.iter().map(|&rule| Checked::usual(rule)).chain([Checked::TIC_TAC_TOE]);
    let game = |variant: Checked| GameEntry {
        name: variant.name(),
        variant: variant.into(),
        connects: (1..=Size::LONGEST)
            .filter(|&length| Checked::new(variant.rule(), Checked::GOMOKU.size(), length).is_ok())
            .collect(),
    };
    let method = |&method: &Method| MethodEntry {
        method: Named(method),
        levels: method.strongest().level(),
        usual: method.usual().level(),
        level_names: method.players().map(|it| PhraseView::of(&it.level_name())).collect(),
    };
    Catalogue {
        version: VERSION,
        games: variants.map(game).collect(),
        methods: Method::ALL.iter().map(method).collect(),
        outside: names(outside.names().map(Opponent::Outside)),
        shortest_side: Size::SHORTEST,
        longest_side: Size::LONGEST,
        most_lines: analysis::MOST_LINES,
        largest_file: files::LARGEST_FILE,
        longest_comment: edits::LONGEST_COMMENT,
    }
}
