//! The words by which files name a rule.

use narabe_rules::Rule;

/// The first of these found in a name decides, so `standard renju` is renju.
const WORDS: &[(&str, Rule)] = &[
    ("caro-overlines", Rule::CaroOverlines),
    ("caro", Rule::Caro),
    ("omok", Rule::Omok),
    ("renju", Rule::Renju),
    ("rif", Rule::Renju),
    ("yamaguchi", Rule::Renju),
    ("soos", Rule::Renju),
    ("taraguchi", Rule::Renju),
    ("tarannikov", Rule::Renju),
    ("sakata", Rule::Renju),
    ("索索夫", Rule::Renju),
    ("山口", Rule::Renju),
    ("连珠", Rule::Renju),
    ("連珠", Rule::Renju),
    ("рэндзю", Rule::Renju),
    ("free", Rule::Freestyle),
    ("fastgame", Rule::Freestyle),
    ("standard", Rule::Standard),
];

/// The rule that free text names, if it is clear. `Gomoku` alone is not: to some it means exactly
/// five, and to others five or more.
pub(crate) fn rule_named(text: &str) -> Option<Rule> {
    let text = text.to_lowercase();
    let starts_a_word = |word: &str| {
        text.match_indices(word)
            .any(|(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic()))
    };
    WORDS.iter().find(|(word, _)| starts_a_word(word)).map(|&(_, rule)| rule)
}

/// The name to write, which [`rule_named`] reads back.
pub(crate) fn name_of(rule: Rule) -> String {
    let name = if rule == Rule::Freestyle { "freestyle" } else { rule.name() };
    name[..1].to_ascii_uppercase() + &name[1..]
}
