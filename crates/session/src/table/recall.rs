//! Who or what chose a move of the game, and why. Nothing here thinks again.

use narabe_players::{Opponent, OutsideName, Player, Reason, Thought, advice};
use narabe_rules::opening::{Action, Ask, Opening, OpeningRule};
use narabe_rules::{Move, Phrase, Phrased, Point, Position, phrase};

use super::{Entry, State, Step, Table, as_move};

/// A move that was played, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recollection {
    /// The position before it.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// Who chose it, if anyone did.
    pub by: Option<Opponent>,
    /// How.
    pub origin: Origin,
}

/// Where a move came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The game was set up with it.
    Start,
    /// A person chose it.
    Person,
    /// The opening rule allowed no other point.
    Rule(OpeningRule),
    /// A computer placed or kept it under an opening rule.
    #[allow(missing_docs, reason = "the names say it")]
    Opening { rule: OpeningRule, player: Player, offered: Vec<Point>, may_yet_swap: bool },
    /// A computer chose it by this thought.
    Thought(Box<Thought>),
    /// A computer chose it, and the saved game does not say how.
    Forgotten(Player),
    /// An outside engine chose it.
    Outside(OutsideName),
}

impl Table {
    /// The move at this index of the [game](Table::game)'s moves.
    pub fn recall(&self, ply: usize) -> Option<Recollection> {
        let at = *self.move_entries().get(ply)?;
        let state = self.state_before(at)?;
        let entry = &self.log[at];
        let position = state.game.position().clone();
        let origin = self.origin(entry, &position, state.opening.as_ref());
        let is_chosen = !matches!(origin, Origin::Start | Origin::Rule(_));
        let by = is_chosen.then(|| self.setup.sitter(entry.seat));
        Some(Recollection { position, played: as_move(entry.step)?, by, origin })
    }

    /// The index, among the game's moves, of the last that a computer made.
    pub fn last_computer_ply(&self) -> Option<usize> {
        let is_computers =
            |entry: &Entry| !entry.is_preset && self.setup.sitter(entry.seat) != Opponent::Human;
        self.move_entries().into_iter().rposition(|at| is_computers(&self.log[at]))
    }

    /// Who made the computer's last step, in sentences, if that was an opening's choice of colour.
    pub fn last_choice_reasons(&self) -> Option<Vec<Phrase>> {
        let player_of = |entry: &Entry| self.setup.sitter(entry.seat).built_in();
        let at = self.log.iter().rposition(|entry| player_of(entry).is_some())?;
        let Step::Open(action @ Action::Choose(_)) = self.log[at].step else { return None };
        let player = player_of(&self.log[at])?;
        let opener = player.opener();
        let choice = advice(&self.state_before(at)?.opening?, action);
        let chosen = phrase!(
            "origin.choice",
            "To {choice} was the choice of {opener}, which compared each side's chances.",
            choice,
            opener
        );
        Some([chosen].into_iter().chain(stand_in(self.setup.sitter(self.log[at].seat))).collect())
    }

    fn state_before(&self, at: usize) -> Option<State> {
        let mut state = State::start(&self.setup).ok()?;
        self.log[..at].iter().try_for_each(|entry| state.take(entry.seat, entry.step)).ok()?;
        Some(state)
    }

    /// Where in the log each of the game's moves is. Those before an edit are no longer the game's.
    fn move_entries(&self) -> Vec<usize> {
        let mut all =
            Vec::from_iter((0..self.log.len()).filter(|&at| as_move(self.log[at].step).is_some()));
        all.split_off(all.len().saturating_sub(self.game().moves().len()))
    }

    fn origin(&self, entry: &Entry, position: &Position, opening: Option<&Opening>) -> Origin {
        let is_forced = |opening: &Opening| {
            matches!(opening.ask(), Some(Ask::Stone { .. })) && opening.allowed_points().len() == 1
        };
        match (self.setup.sitter(entry.seat), opening) {
            _ if entry.is_preset => Origin::Start,
            (_, Some(opening)) if is_forced(opening) => Origin::Rule(opening.rule()),
            (Opponent::Human, _) => Origin::Person,
            (Opponent::Outside(name), None) => Origin::Outside(name),
            (computer, Some(opening)) => {
                let player = computer.built_in().expect("it is no person");
                let is_kept = matches!(entry.step, Step::Open(Action::Keep(_)));
                let offered = if is_kept { opening.offered().to_vec() } else { Vec::new() };
                Origin::Opening {
                    rule: opening.rule(),
                    player,
                    offered,
                    may_yet_swap: opening.may_yet_swap(),
                }
            }
            (Opponent::Computer(player), None) => {
                let thought = entry.note.as_ref().and_then(|note| note.thought(player, position));
                // Someone may have changed the move in the file, and left its note.
                let thought = thought.filter(|thought| Some(thought.best()) == as_move(entry.step));
                thought.map_or(Origin::Forgotten(player), |it| Origin::Thought(Box::new(it)))
            }
        }
    }
}

/// That the engine opens for a player, if it does.
fn stand_in(sitter: Opponent) -> Option<Phrase> {
    if let Opponent::Outside(name) = sitter {
        return Some(phrase!(
            "origin.outside-opener",
            "The built-in engine plays the opening for {name}.",
            name = name.as_str()
        ));
    }
    sitter.player().filter(|&player| player.opener() != player).map(|player| {
        phrase!(
            "origin.opener",
            "The engine plays the opening for {player}, which knows no opening rule.",
            player
        )
    })
}

impl Recollection {
    /// Why it was played, in sentences. The first names the move, and who or what chose it.
    pub fn reasons(&self) -> Vec<Phrase> {
        let point = self.played;
        let of_stone = point.point().map(|point| Reason::of_stone(&self.position, point).phrase());
        let with_effect = |first: Phrase| [first].into_iter().chain(of_stone.clone()).collect();
        match &self.origin {
            Origin::Thought(thought) => thought.reasons().iter().map(Phrased::phrase).collect(),
            Origin::Start => vec![phrase!(
                "origin.start",
                "{point} was on the board when the game began.",
                point
            )],
            Origin::Rule(rule) => vec![phrase!(
                "origin.rule",
                "{point} was nobody's choice: the {rule} rule allows no other point.",
                point,
                rule = rule.title()
            )],
            Origin::Person => with_effect(phrase!(
                "origin.person",
                "{point} was chosen by a person, and not by the computer.",
                point
            )),
            Origin::Forgotten(player) => with_effect(phrase!(
                "origin.forgotten",
                "{point} was chosen by {player}, whose reasons were not saved with this game.",
                point,
                player
            )),
            Origin::Outside(name) => with_effect(phrase!(
                "origin.outside",
                "{point} was chosen by {name}, an outside engine, which gives no reasons.",
                point,
                name = name.as_str()
            )),
            Origin::Opening { rule, player, offered, may_yet_swap } => {
                let opener = player.opener();
                let mut reasons = vec![phrase!(
                    "origin.opening",
                    "{point} was chosen by {opener}, under the {rule} rule.",
                    point,
                    opener,
                    rule = rule.title()
                )];
                reasons.extend(self.by.and_then(stand_in));
                if !offered.is_empty() {
                    reasons.push(phrase!("origin.kept", "Of the fifth moves offered, {offered}, it kept the one that it liked best for white.", offered));
                } else if *may_yet_swap {
                    reasons.push(phrase!(
                        "origin.even",
                        "The colours could still be swapped, so it aimed at an even position."
                    ));
                } else {
                    reasons.extend(of_stone);
                }
                reasons
            }
        }
    }

    /// The thought that chose it, if one did.
    pub fn thought(&self) -> Option<&Thought> {
        if let Origin::Thought(thought) = &self.origin { Some(thought) } else { None }
    }

    /// The reasons in lines of English, with a thought's figures.
    pub fn why(&self) -> String {
        let sentences = || Vec::from_iter(self.reasons().iter().map(Phrase::to_string)).join("\n");
        self.thought().map_or_else(sentences, Thought::why)
    }
}
