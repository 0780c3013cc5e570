//! Finding a name as people type it: in any case, without its accents, or by a part of it.

/// Each plain spelling, and the small letters that it stands for.
const PLAIN: [(&str, &str); 25] = [
    ("a", "àáâãäåāăąǎạảấầẩẫậắằẳẵặ"),
    ("ae", "æ"),
    ("c", "çćĉċč"),
    ("d", "ðďđ"),
    ("e", "èéêëēĕėęěẹẻẽếềểễệ"),
    ("g", "ĝğġģ"),
    ("h", "ĥħ"),
    ("i", "ìíîïĩīĭįıǐỉị"),
    ("j", "ĵ"),
    ("k", "ķ"),
    ("l", "ĺļľł"),
    ("n", "ñńņň"),
    ("o", "òóôõöøōŏőơǒọỏốồổỗộớờởỡợ"),
    ("oe", "œ"),
    ("r", "ŕŗř"),
    ("s", "śŝşšș"),
    ("ss", "ß"),
    ("t", "ţťț"),
    ("th", "þ"),
    ("u", "ùúûüũūŭůűųưǔǖǘǚǜụủứừửữự"),
    ("w", "ŵ"),
    ("y", "ýÿŷỳỵỷỹ"),
    ("z", "źżž"),
    ("σ", "ς"),
    ("е", "ё"),
];

/// The text in small letters without accents, for comparing.
pub fn searchable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    for letter in text.chars().flat_map(char::to_lowercase).filter(|it| !is_accent(it)) {
        match PLAIN.iter().find(|row| !letter.is_ascii() && row.1.contains(letter)) {
            Some(row) => plain.push_str(row.0),
            None => plain.push(letter),
        }
    }
    plain
}

/// How well a name fits what was typed, from the worst to the best. Case never matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameFit {
    /// Each typed word is somewhere in it: `ann` in `Joanna`.
    Letters,
    /// Each typed word is one of its words: `ann` in `Ann Aa`.
    Words,
    /// It is the whole name, but for accents and punctuation.
    Whole,
    /// It is the whole name.
    Exact,
}

/// A name that somebody is looking for.
#[derive(Clone, Debug)]
pub struct NameQuery {
    exact: String,
    plain: String,
}

impl NameQuery {
    /// The query for a typed text.
    pub fn new(typed: &str) -> NameQuery {
        NameQuery { exact: typed.trim().to_lowercase(), plain: searchable(typed) }
    }

    /// Letters that the [`searchable`] form of each fitting name has.
    pub fn clue(&self) -> &str {
        words(&self.plain).max_by_key(|word| word.len()).unwrap_or_default()
    }

    /// How well a name fits, if at all.
    pub fn fit(&self, name: &str) -> Option<NameFit> {
        let plain = searchable(name);
        if name.trim().to_lowercase() == self.exact {
            Some(NameFit::Exact)
        } else if self.clue().is_empty() || !words(&self.plain).all(|word| plain.contains(word)) {
            None
        } else if words(&self.plain).eq(words(&plain)) {
            Some(NameFit::Whole)
        } else if words(&self.plain).all(|word| words(&plain).any(|it| it == word)) {
            Some(NameFit::Words)
        } else {
            Some(NameFit::Letters)
        }
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
