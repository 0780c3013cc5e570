//! Many reviews as one summary of a player: accuracy, openings, and the faults that recur.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use narabe_records::{Ending, GameResult, NameQuery, Record};
use narabe_rules::opening::NamedOpening;
use narabe_rules::{
    Move, PerSide, Phrase, Phrased, PositionHashes, PositionKey, Side, phrase, quoted,
};

use super::{Judgement, Label, Remark, Review};

/// What a summary needs to know of a game besides its review.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GameCard {
    /// Black's name and White's.
    pub players: [Option<String>; 2],
    /// The sides that count: the chosen player's, or both.
    pub sides: Vec<Side>,
    /// Black's score, if the game has a result: 1, a half or 0.
    score: Option<f64>,
    /// The opening's code.
    opening: Option<String>,
}

impl GameCard {
    /// The card of a record's main line, with both sides counted.
    pub fn of(record: &Record) -> GameCard {
        let on_board = || record.game().ok()?.outcome().map(GameResult::from);
        let score =
            |result: GameResult| result.winner().map_or(0.5, |it| f64::from(it == Side::Black));
        GameCard {
            players: Side::BOTH.map(|side| record.player(side).map(|name| name.trim().to_owned())),
            sides: Side::BOTH.to_vec(),
            score: record.result().or_else(on_board).map(score),
            opening: record.named_opening().map(|opening| opening.code().to_owned()),
        }
    }

    /// How it ended.
    pub fn result(&self) -> Option<GameResult> {
        let winner = |score: f64| if score > 0.5 { Side::Black } else { Side::White };
        let win = |score| GameResult::Win(winner(score), Ending::Unstated);
        self.score.map(|score| if score == 0.5 { GameResult::Draw } else { win(score) })
    }

    /// Which of the 26 openings it began with.
    pub fn opening(&self) -> Option<NamedOpening> {
        NamedOpening::with_code(self.opening.as_deref()?)
    }

    /// Whether a name in the record fits `player` at all, as it must for [`keep_games_of`].
    pub fn may_be_of(record: &Record, player: &str) -> bool {
        let query = NameQuery::new(player);
        Side::BOTH
            .into_iter()
            .any(|side| record.player(side).and_then(|it| query.fit(it)).is_some())
    }
}

/// Keeps a player's games, and counts only that player's side in each. Everyone counts whose name
/// [fits](narabe_records::NameFit) as well as any does.
pub fn keep_games_of<T>(player: &str, games: &mut Vec<(GameCard, T)>) -> Result<(), Phrase> {
    let query = NameQuery::new(player);
    let fit = |name: &Option<String>| query.fit(name.as_deref()?);
    let best = games.iter().flat_map(|(card, _)| &card.players).filter_map(fit).max();
    games.retain_mut(|(GameCard { players, sides, .. }, _)| {
        sides.retain(|&side| best.is_some() && fit(&players[side as usize]) == best);
        !sides.is_empty()
    });
    if games.is_empty() {
        return Err(phrase!(
            "summary.no-player",
            "no game has the player {name}",
            name = quoted(player)
        ));
    }
    Ok(())
}

/// Results and faults, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Figures {
    pub games: usize,
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// The sum of the worths of the moves that count for accuracy, and how many they are.
    worth: f64,
    weighed: usize,
}

impl Figures {
    /// As in one [review](Review::accuracy), over all the moves together.
    pub fn accuracy(&self) -> Option<f64> {
        (self.weighed > 0).then(|| self.worth / self.weighed as f64)
    }

    fn add(&mut self, card: &GameCard, review: &Review, side: Side) {
        let score = card.score.map(|black| if side == Side::Black { black } else { 1.0 - black });
        self.games += 1;
        self.wins += usize::from(score == Some(1.0));
        self.losses += usize::from(score == Some(0.0));
        self.draws += usize::from(score == Some(0.5));
        self.inaccuracies += review.count(side, Label::Inaccuracy);
        self.mistakes += review.count(side, Label::Mistake);
        self.blunders += review.count(side, Label::Blunder);
        self.worth += review.worths(side).sum::<f64>();
        self.weighed += review.worths(side).count();
    }
}

/// What a mistake comes down to. Where several fit, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the phrases say it")]
pub enum Theme {
    Foul,
    IgnoredThreat,
    MissedWin,
    Remote,
    WastedThreat,
    AllowedWin,
    LooseDefence,
    SlowAttack,
    WorseColour,
    Other,
}

impl Theme {
    fn of(judged: &Judgement) -> Theme {
        judged.remarks.iter().filter_map(Remark::theme).min().unwrap_or(Theme::Other)
    }

    /// One word, such as `missed-win`.
    pub fn name(self) -> &'static str {
        self.phrase().key().trim_start_matches("theme.")
    }
}

impl Phrased for Theme {
    fn phrase(&self) -> Phrase {
        match self {
            Theme::Foul => phrase!("theme.foul", "playing a forbidden point"),
            Theme::IgnoredThreat => {
                phrase!("theme.ignored-threat", "leaving a three or a four unanswered")
            }
            Theme::MissedWin => phrase!("theme.missed-win", "missing a forced win"),
            Theme::Remote => {
                phrase!("theme.remote", "playing away from the fight")
            }
            Theme::WastedThreat => {
                phrase!("theme.wasted-threat", "spending a three or a four too soon")
            }
            Theme::AllowedWin => phrase!("theme.allowed-win", "allowing a forced win"),
            Theme::LooseDefence => phrase!("theme.loose-defence", "letting the other side build"),
            Theme::SlowAttack => phrase!("theme.slow-attack", "passing over a stronger shape"),
            Theme::WorseColour => phrase!("theme.worse-colour", "taking the worse colour"),
            Theme::Other => phrase!("theme.other", "other mistakes"),
        }
    }
}

/// A mistake or a blunder in one of the games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    /// Which game, from 0, in the order that they were added.
    pub game: usize,
    /// The move's number. For a choice of colour, it is that of the move before.
    pub number: usize,
    /// The move, unless it is a choice of colour.
    pub played: Option<Move>,
    /// The chance that it gave away.
    pub lost: f64,
}

/// One game in a summary.
#[derive(Clone, Debug, PartialEq)]
pub struct SummedGame {
    /// Who played it, and how it ended.
    pub card: GameCard,
    /// Black's accuracy and White's.
    pub accuracy: [Option<f64>; 2],
    /// The number of the move that decided it.
    pub turning_point: Option<usize>,
}

/// The reviews of many games, added up for the sides that their cards count.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// In the order that they were added.
    pub games: Vec<SummedGame>,
    /// Over both colours. A game of which both sides count is in it twice.
    pub total: Figures,
    /// By the colour played.
    pub by_side: PerSide<Figures>,
    players: BTreeMap<String, Figures>,
    openings: BTreeMap<(&'static str, Side), Figures>,
    themes: BTreeMap<Theme, Vec<Fault>>,
    /// By the positions before and after the move.
    moves: BTreeMap<[PositionKey; 2], Vec<Fault>>,
}

impl Summary {
    /// Adds a game whose review is whole.
    pub fn add(&mut self, card: GameCard, review: &Review) {
        let game = self.games.len();
        for &side in &card.sides {
            let name = card.players[side as usize].clone();
            let figures = [
                Some(&mut self.total),
                Some(&mut self.by_side[side]),
                name.map(|name| self.players.entry(name).or_default()),
                card.opening().map(|it| self.openings.entry((it.code(), side)).or_default()),
            ];
            figures.into_iter().flatten().for_each(|it| it.add(&card, review, side));
        }
        let counts = |side, label| card.sides.contains(&side) && label >= Label::Mistake;
        if let Some(choice) = review.choice.filter(|it| counts(it.side, it.label())) {
            let lost = choice.best_chance() - choice.chance;
            let fault = Fault { game, number: choice.after_move, played: None, lost };
            self.themes.entry(Theme::WorseColour).or_default().push(fault);
        }
        for judged in review.moves.iter().filter(|it| counts(it.side(), it.label)) {
            let Judgement { number, played, .. } = *judged;
            let fault = Fault { game, number, played: Some(played), lost: judged.lost() };
            self.themes.entry(Theme::of(judged)).or_default().push(fault);
            let hashes = PositionHashes::of(&judged.position);
            self.moves.entry([hashes.key(), hashes.after(played).key()]).or_default().push(fault);
        }
        self.games.push(SummedGame {
            card,
            accuracy: Side::BOTH.map(|side| review.accuracy(side)),
            turning_point: review.turning_point().map(|judged| judged.number),
        });
    }

    /// Everyone who counts and has a name, the one with the most games first.
    pub fn players(&self) -> Vec<(&str, Figures)> {
        let mut all = Vec::from_iter(self.players.iter().map(|(name, it)| (name.as_str(), *it)));
        all.sort_by_key(|(_, figures)| Reverse(figures.games));
        all
    }

    /// Each of the 26 openings that was played, by colour, the most played first.
    pub fn openings(&self) -> Vec<(NamedOpening, Side, Figures)> {
        let named = |(&(code, side), &it)| Some((NamedOpening::with_code(code)?, side, it));
        let mut all = Vec::from_iter(self.openings.iter().filter_map(named));
        all.sort_by_key(|(.., figures)| Reverse(figures.games));
        all
    }

    /// The mistakes and blunders by theme: the commonest theme first, and in each the costliest.
    pub fn themes(&self) -> Vec<(Theme, Vec<Fault>)> {
        let mut all = Vec::from_iter(self.themes.clone());
        all.iter_mut().for_each(|(_, faults)| faults.sort_by(|a, b| b.lost.total_cmp(&a.lost)));
        all.sort_by_key(|(theme, faults)| (*theme == Theme::Other, Reverse(faults.len())));
        all
    }

    /// Each mistake that was made in the same position of several games, however it was turned.
    pub fn repeated(&self) -> Vec<&[Fault]> {
        let mut all = Vec::from_iter(self.moves.values().map(Vec::as_slice));
        all.retain(|faults| Fault::games(faults) > 1);
        all.sort_by_key(|faults| (Reverse(faults.len()), faults[0].game, faults[0].number));
        all
    }
}

impl Fault {
    /// In how many games these were made.
    pub fn games(faults: &[Fault]) -> usize {
        BTreeSet::from_iter(faults.iter().map(|fault| fault.game)).len()
    }
}
