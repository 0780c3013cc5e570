//! A term of the game, and finding terms in an explanation.

use narabe_rules::{Game, Phrase, Point, Rule, Side, phrase};

use super::goal::rows;
use super::{play_line, set_up};

/// A term of the game, with its diagram.
#[derive(Debug)]
pub struct Term {
    /// What it goes by in commands.
    pub name: &'static str,
    /// The name of the lesson that teaches it.
    pub lesson: &'static str,
    pub(super) spellings: fn() -> Phrase,
    pub(super) meaning: fn() -> Phrase,
    pub(super) rule: Rule,
    pub(super) diagram: &'static str,
}

impl Term {
    /// Words that hold a term's spelling and are no term, with `|` between them.
    pub fn false_friends() -> Phrase {
        phrase!(
            "term.none",
            "the three|three moves|three stones|three fouls|three in a row|four in a row|four of five"
        )
    }

    /// The ways to write it, with `|` between them. The first is its title.
    pub fn spellings(&self) -> Phrase {
        (self.spellings)()
    }

    /// Its first spelling in English.
    pub fn title(&self) -> String {
        self.spellings().to_string().split('|').next().unwrap_or_default().to_owned()
    }

    /// One sentence.
    pub fn meaning(&self) -> Phrase {
        (self.meaning)()
    }

    /// A game whose moves show it.
    pub fn diagram(&self) -> Game {
        let (mut game, line) = set_up(self.rule, 9, Side::Black, self.diagram);
        play_line(&mut game, &line);
        game
    }

    /// The ends of the threes and fours that the diagram's first move makes.
    pub fn rows(&self) -> Vec<[Point; 2]> {
        let (game, line) = set_up(Rule::Freestyle, 9, Side::Black, self.diagram);
        rows(game.position(), line[0])
    }

    /// Those of these terms that an English text uses, in its order. The longest spelling counts,
    /// so `open four` is no mention of a four.
    pub fn used_in<'a>(terms: &'a [Term], text: &str) -> Vec<&'a Term> {
        let mut spellings = Vec::new();
        let lists = terms.iter().map(|term| (term.spellings(), Some(term)));
        for (list, term) in lists.chain([(Term::false_friends(), None)]) {
            spellings.extend(list.to_string().split('|').map(|it| (words_of(it), term)));
        }
        let words = words_of(text);
        let mut rest = &words[..];
        let mut used = Vec::<&Term>::new();
        while !rest.is_empty() {
            let here = spellings.iter().filter(|it| rest.starts_with(&it.0));
            let longest = here.max_by_key(|it| it.0.len());
            let term = longest.and_then(|it| it.1);
            used.extend(term.filter(|term| used.iter().all(|it| it.name != term.name)));
            rest = &rest[longest.map_or(1, |it| it.0.len())..];
        }
        used
    }

    /// The one that a person means by a name or any spelling, with or without hyphens.
    pub fn typed<'a>(terms: &'a [Term], text: &str) -> Option<&'a Term> {
        let typed = words_of(text);
        let is_meant = |it: &str| words_of(it) == typed;
        terms
            .iter()
            .find(|it| is_meant(it.name) || it.spellings().to_string().split('|').any(is_meant))
    }
}

/// Punctuation but a hyphen is a word of its own, so that no term reaches across it.
fn words_of(text: &str) -> Vec<String> {
    let spaced =
        text.to_lowercase().replace('-', " ").replace(|c: char| c.is_ascii_punctuation(), " . ");
    spaced.split_whitespace().map(str::to_owned).collect()
}
