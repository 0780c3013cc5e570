//! What a record shows of its opening: the stones that a rule governed, and the choice of colour.

use narabe_rules::opening::{Action, Choice, NamedOpening, OpeningRule};
use narabe_rules::{Move, Rule, Side};

use crate::formats::piskvork::TIME;
use crate::{NodeId, Record};

/// The private property that says how many of the first moves were given to the players.
pub(crate) const GIVEN: &str = "NX";
/// SGF's property for the opening. narabe writes its steps there: `h8 i9 k6 swap`.
pub(crate) const STEPS: &str = "ON";
/// The private property that names the opening rule.
pub(crate) const RULE: &str = "NO";
/// In a saved game's node, a step that places no stone.
const ACTION: &str = "NA";

/// No opening rule governs a move after this one.
pub(crate) const MOST_STONES: usize = 5;
/// Piskvork times a given stone too, at up to one tick of its clock, in milliseconds.
const TICK: u64 = 16;

/// The first of these found in a rule's name decides: how many stones it governs, and after which
/// of them the colours may be swapped.
const RULES: &[(&str, usize, &[usize])] = &[
    ("soos,索索,ソーソロフ,соос", 5, &[3, 4]),
    ("taraguchi,tarannikov,塔,タラグチ,四珠交替,тарагучи,таранников", 5, &[1, 2, 3, 4, 5]),
    ("rif,yamaguchi,山口,題数指定,五手,ямагучи,риф", 5, &[3]),
    ("sakata,jonsson", 5, &[]),
    // The choice comes after three stones or after five, so a bare sign does not tell whose it was.
    ("swap2,swap 2,swap-2,swaptwo,swap two,своп2,своп-2", 5, &[]),
    ("swap1,swap 1,swap-1,一手交换", 1, &[1]),
    ("swap,三手交换,своп", 3, &[3]),
    ("pro,longpro", 3, &[]),
];

/// The first moves of a game, which an opening rule governed or which the players were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RecordedOpening {
    /// How many they are. Where the record leaves that open, it is the most that they can be.
    pub stones: usize,
    /// The choice that settled the colours, if the record shows who made it.
    pub choice: Option<ColourChoice>,
}

/// The last choice of colour in an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColourChoice {
    /// How many moves came before it.
    pub after: usize,
    /// The colour that was taken, and so the one that the chooser played.
    pub side: Side,
}

/// A step that places no stone, with the number of moves before it.
type Decision = (usize, Choice);

impl Record {
    /// Which of the 26 openings the main line begins with.
    pub fn named_opening(&self) -> Option<NamedOpening> {
        let mut moves = Vec::new();
        for node in self.line_from(NodeId::ROOT) {
            if self.has_notes(node) && !self.notes(node).setup.is_empty() {
                return NamedOpening::of(&self.game_at(node).ok()?);
            }
            let turn = self.turn(node);
            if turn.is_some_and(|turn| turn.side != Side::BOTH[moves.len() % 2]) {
                return None;
            }
            moves.extend(turn.map(|turn| turn.play));
            if moves.len() == 3 {
                break;
            }
        }
        NamedOpening::of_moves(self.variant(), &moves)
    }

    /// States the opening rule, for a record that does not.
    pub fn set_opening_rule(&mut self, rule: OpeningRule) {
        self.set_info(RULE, rule.name());
    }

    /// What the main line's opening was, by all that the record shows of it.
    pub fn opening(&self) -> RecordedOpening {
        let line = self.main_line();
        let is_set_up = !self.notes(NodeId::ROOT).setup.is_empty();
        if is_set_up || self.info(RULE) == Some(OpeningRule::Free.name()) {
            return RecordedOpening::default();
        }
        let names = [RULE, "RU"].into_iter().filter_map(|name| self.info(name));
        let rule = names.filter_map(opening_rule).next();
        let has_offers = ["ALT", "5A"].iter().any(|name| {
            let is_offer = |text: &str| text.contains(char::is_alphanumeric);
            line.iter()
                .take(2 * MOST_STONES)
                .any(|&it| self.property(it, name).is_some_and(is_offer))
        });
        let is_renju = has_offers || self.variant().rule() == Rule::Renju;
        let (laid, mut decisions) = self.steps(&line);
        let mut stones = rule.map_or(0, |rule| rule.0);
        if let Some(&(after, choice)) = decisions.last() {
            let is_unfinished = matches!(choice, Choice::AddTwo | Choice::OfferTen);
            let has_fifths = rule.map_or(is_renju && after > 1, |it| it.0 == 5 && !it.1.is_empty());
            stones = if is_unfinished || has_fifths { MOST_STONES } else { after };
        } else if let Some(signs) = self.swap_signs() {
            stones = rule.map_or(MOST_STONES, |rule| rule.0);
            decisions = decisions_of(&signs, rule.map(|rule| rule.1), has_offers);
        }
        let given = self.info(GIVEN).and_then(|text| text.trim().parse().ok()).unwrap_or(0);
        let offered = if has_offers { MOST_STONES } else { 0 };
        let stones =
            [laid, given, offered, self.untimed_moves(&line)].into_iter().fold(stones, usize::max);
        let is_taraguchi = rule.map_or(is_renju, |rule| rule.1.len() == MOST_STONES);
        RecordedOpening { stones, choice: last_choice(&decisions, is_taraguchi) }
    }

    /// How many stones the written steps lay, and the decisions among them or in the nodes.
    fn steps(&self, line: &[NodeId]) -> (usize, Vec<Decision>) {
        let mut moves = Vec::new();
        let mut decisions = Vec::new();
        for &node in line {
            moves.extend(self.turn(node).map(|turn| turn.play));
            if let Some(Ok(Action::Choose(choice))) = self.property(node, ACTION).map(str::parse) {
                decisions.push((moves.len(), choice));
            }
        }
        let mut laid = 0;
        let mut written = Vec::new();
        for word in self.info(STEPS).unwrap_or_default().split_whitespace() {
            match word.parse::<Action>().map(|action| (action, action.stone())) {
                Ok((Action::Choose(choice), _)) => written.push((laid, choice)),
                Ok((_, None)) => {}
                Ok((_, Some(point))) if moves.get(laid) == Some(&Move::Place(point)) => laid += 1,
                // Other programs put the opening's name here.
                _ => return (0, decisions),
            }
        }
        (laid, if written.is_empty() { decisions } else { written })
    }

    /// Whether the colours were swapped at each chance: RenjuNet's `R-`, or `Swap: +, -` in a comment.
    fn swap_signs(&self) -> Option<Vec<bool>> {
        let signs = |text: &str| {
            let sign = |c| "-Rr+".find(c).map(|at| at > 0);
            let signs = text.chars().filter(|&c| !c.is_whitespace() && c != ',').map(sign);
            signs.collect::<Option<Vec<bool>>>().filter(|signs| !signs.is_empty())
        };
        if let Some(text) = self.info("SWAP") {
            return Some(signs(text).unwrap_or_default());
        }
        self.notes(NodeId::ROOT).comment.lines().find_map(|line| {
            let (name, text) = line.split_once([':', '：'])?;
            signs(text).filter(|_| name.to_lowercase().contains("swap"))
        })
    }

    /// How many of the first moves took no time, in a game whose later moves did: a manager laid them.
    fn untimed_moves(&self, line: &[NodeId]) -> usize {
        let time = |&node: &NodeId| self.property(node, TIME).and_then(|it| it.parse().ok());
        let moves = line.iter().filter(|&&node| self.turn(node).is_some());
        let times: Vec<u64> = moves.map(|node| time(node).map_or(0, |it: u32| it.into())).collect();
        let (given, played) = times.split_at(times.iter().take_while(|&&it| it <= TICK).count());
        let were_thought_about = played.iter().sum::<u64>() > 4 * TICK * played.len() as u64;
        if given.len() > 1 && were_thought_about { given.len() } else { 0 }
    }
}

/// The stones and the swaps of the opening rule that free text names.
fn opening_rule(text: &str) -> Option<(usize, &'static [usize])> {
    let text = text.to_lowercase().replace('õ', "o");
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let has = |word: &str| {
        text.match_indices(word).any(|(at, _)| {
            // So short a word also begins others, such as "problem".
            let goes_on = matches!(word, "pro" | "rif") && text[at + 3..].starts_with(is_letter);
            !(goes_on || word.is_ascii() && text[..at].ends_with(is_letter))
        })
    };
    RULES.iter().find(|rule| rule.0.split(',').any(has)).map(|rule| (rule.1, rule.2))
}

/// The decisions that signs stand for, or none if they do not fit the rule's `chances`.
fn decisions_of(signs: &[bool], chances: Option<&[usize]>, has_offers: bool) -> Vec<Decision> {
    let fitting = || RULES.iter().map(|rule| rule.2).find(|it| it.len() == signs.len());
    let chances = chances.or_else(|| fitting().filter(|_| has_offers || signs.len() > 1));
    let choice = |&swaps| if swaps { Choice::Swap } else { Choice::Stay };
    match chances.unwrap_or_default() {
        [1, ..] if has_offers => vec![(4, Choice::OfferTen)],
        all if all.len() == signs.len() => {
            all.iter().copied().zip(signs.iter().map(choice)).collect()
        }
        _ => Vec::new(),
    }
}

/// The player who did not lay the last stone decides, except after swap2's two more stones.
fn last_choice(decisions: &[Decision], is_taraguchi: bool) -> Option<ColourChoice> {
    let &(after, choice) = decisions.last()?;
    let held =
        if after == MOST_STONES && !is_taraguchi { Side::Black } else { Side::BOTH[after % 2] };
    match choice {
        Choice::Swap => Some(ColourChoice { after, side: held.opponent() }),
        Choice::Stay | Choice::OfferTen => Some(ColourChoice { after, side: held }),
        Choice::AddTwo => None,
    }
}
