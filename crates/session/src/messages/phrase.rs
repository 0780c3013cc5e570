//! Words for people, as a key with arguments that the page puts into its own language.

use std::collections::BTreeMap;

use narabe_rules::{Argument, Phrased};
use serde::Serialize;

/// A reason, a refusal or a part of one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Phrase"))]
pub(super) struct PhraseView {
    key: &'static str,
    /// All of it in English.
    pub(super) text: String,
    /// A string is the same in every language.
    #[cfg_attr(test, ts(type = "Record<string, string | number | Phrase>"))]
    args: BTreeMap<&'static str, ArgumentView>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum ArgumentView {
    Text(String),
    Number(i64),
    Phrase(PhraseView),
}

impl PhraseView {
    pub(super) fn of(said: &impl Phrased) -> PhraseView {
        let phrase = said.phrase();
        let view = |argument: &Argument| match argument {
            Argument::Text(text) => ArgumentView::Text(text.clone()),
            Argument::Number(number) => ArgumentView::Number(*number),
            Argument::Phrase(phrase) => ArgumentView::Phrase(PhraseView::of(phrase)),
        };
        let args = phrase.arguments().iter().map(|(name, it)| (*name, view(it))).collect();
        PhraseView { key: phrase.key(), text: phrase.to_string(), args }
    }

    pub(super) fn all(said: &[impl Phrased]) -> Vec<PhraseView> {
        said.iter().map(PhraseView::of).collect()
    }
}
