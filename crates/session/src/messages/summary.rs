//! Many games reviewed at once, and their summary.

use narabe_engine::Timer;
use narabe_players::Opponent;
use narabe_records::Record;
use narabe_rules::{Move, Side, phrase};
use narabe_study::review::{
    Effort, Fault, Figures, GameCard, Reviewer, Summary, SummedGame, Transcript, keep_games_of,
};
use serde::{Deserialize, Serialize};

use super::files::Collection;
use super::named::Named;
use super::phrase::PhraseView;
use super::place::OpeningName;
use super::refusal::Refusal;
use crate::{GameQuery, Stage, Storage};

/// A page reviews so many games at most, which takes some minutes.
const MOST_GAMES: usize = 50;
/// How many are looked through for a player's, and how many moves are named for each kind of fault.
const MOST_CANDIDATES: usize = 1_000;
const EXAMPLES: usize = 4;
const LONGEST_NAME: usize = 80;

/// Where a reviewed game is, as `open` takes it.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "from", rename_all = "kebab-case")]
enum GameSource {
    Saved { name: String },
    Collection { index: usize },
}

/// The games to review.
#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    games: Vec<(GameCard, GameSource, Transcript)>,
    /// Whether there were more than are reviewed.
    is_cut: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SummaryView {
    /// Those that are done.
    games: Vec<ReviewedGame>,
    pending: usize,
    /// Whether there were more games than a page reviews.
    is_cut: bool,
    accuracy: Option<f64>,
    sides: Vec<SummaryRow>,
    players: Vec<SummaryRow>,
    openings: Vec<SummaryRow>,
    /// Mistakes and blunders by what they come down to, the commonest first.
    faults: Vec<FaultGroup>,
    /// Each mistake that was made in the same position of several games.
    repeated: Vec<FaultGroup>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReviewedGame {
    source: GameSource,
    /// Black's and White's.
    players: [Option<String>; 2],
    accuracy: [Option<f64>; 2],
    opening: Option<OpeningName>,
}

/// The figures of a colour, a player, or an opening with a colour.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SummaryRow {
    side: Option<Named<Side>>,
    player: Option<String>,
    opening: Option<OpeningName>,
    games: usize,
    wins: usize,
    losses: usize,
    draws: usize,
    accuracy: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FaultGroup {
    theme: Option<PhraseView>,
    count: usize,
    games: usize,
    examples: Vec<FaultExample>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FaultExample {
    /// Which of the summary's games, from 0.
    game: usize,
    number: usize,
    /// A choice of colour has none.
    played: Option<Named<Move>>,
}

type Candidates = Vec<(GameCard, (GameSource, Record))>;

impl Batch {
    /// The person's last saved games that are over.
    pub(super) fn of_saved(storage: &dyn Storage) -> Result<Batch, Refusal> {
        let player = Opponent::Human.to_string();
        let mut games = Candidates::new();
        for listed in storage.list_games(GameQuery::last(MOST_CANDIDATES, Stage::Finished))?.games {
            let Ok(Some(saved)) = storage.read_game(&listed.name) else { continue };
            let record = saved.table.to_record();
            if GameCard::may_be_of(&record, &player) {
                games.push((
                    GameCard::of(&record),
                    (GameSource::Saved { name: listed.name }, record),
                ));
            }
            if games.len() > MOST_GAMES {
                break;
            }
        }
        let player = Some(player).filter(|_| !games.is_empty());
        Batch::of(games, player.as_deref())
    }

    /// A file's first games, or a player's.
    pub(super) fn of_collection(
        collection: &Collection,
        player: Option<&str>,
    ) -> Result<Batch, Refusal> {
        let player = player.filter(|name| !name.trim().is_empty());
        let mut games = Candidates::new();
        collection.each(|index, mut record| {
            if games.len() < MOST_CANDIDATES
                && player.is_none_or(|it| GameCard::may_be_of(&record, it))
            {
                record.relax_rule();
                games.push((GameCard::of(&record), (GameSource::Collection { index }, record)));
            }
        })?;
        Batch::of(games, player)
    }

    fn of(mut candidates: Candidates, player: Option<&str>) -> Result<Batch, Refusal> {
        player.map_or(Ok(()), |it| keep_games_of(it, &mut candidates)).map_err(Refusal::missing)?;
        let mut all = candidates.into_iter().filter_map(|(card, (source, record))| {
            let transcript = Transcript::past_opening(&record, record.end()).ok()?;
            (!transcript.numbers().is_empty()).then_some((card, source, transcript))
        });
        let games = Vec::from_iter(all.by_ref().take(MOST_GAMES));
        if games.is_empty() {
            return Err(Refusal::missing(phrase!("missing.games", "there is no game to review")));
        }
        Ok(Batch { games, is_cut: all.next().is_some() })
    }

    /// Reviews one game after another. Before each, `progress` gets the summary so far.
    pub(super) fn review(
        &self,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(SummaryView),
    ) -> SummaryView {
        let mut reviewer = Reviewer::default();
        let mut summary = Summary::default();
        for (card, _, transcript) in &self.games {
            progress(self.view(&summary));
            let review = reviewer.review(transcript, Effort::default(), timer, &mut |_| {});
            if timer.stopped() {
                break;
            }
            summary.add(card.clone(), &review);
        }
        self.view(&summary)
    }

    fn view(&self, summary: &Summary) -> SummaryView {
        let short = |name: &str| String::from_iter(name.chars().take(LONGEST_NAME));
        let game = |(game, source): (&SummedGame, &GameSource)| ReviewedGame {
            source: source.clone(),
            players: game.card.players.each_ref().map(|name| name.as_deref().map(short)),
            accuracy: game.accuracy,
            opening: game.card.opening().map(Into::into),
        };
        let of_side = |side, figures| SummaryRow { side: Some(Named(side)), ..row(figures) };
        let sides = Side::BOTH.map(|side| of_side(side, summary.by_side[side]));
        let players = summary.players().into_iter();
        let openings = summary.openings().into_iter();
        let themes = summary.themes().into_iter();
        SummaryView {
            games: summary.games.iter().zip(self.games.iter().map(|it| &it.1)).map(game).collect(),
            pending: self.games.len() - summary.games.len(),
            is_cut: self.is_cut,
            accuracy: summary.total.accuracy(),
            sides: sides.into_iter().filter(|row| row.games > 0).collect(),
            players: Vec::from_iter(
                players.map(|(name, it)| SummaryRow { player: Some(short(name)), ..row(it) }),
            ),
            openings: Vec::from_iter(openings.map(|(opening, side, it)| SummaryRow {
                opening: Some(opening.into()),
                ..of_side(side, it)
            })),
            faults: Vec::from_iter(themes.map(|(theme, faults)| FaultGroup {
                theme: Some(PhraseView::of(&theme)),
                ..group(&faults)
            })),
            repeated: summary.repeated().into_iter().map(group).collect(),
        }
    }
}

fn row(figures: Figures) -> SummaryRow {
    let Figures { games, wins, losses, draws, .. } = figures;
    let accuracy = figures.accuracy();
    SummaryRow { side: None, player: None, opening: None, games, wins, losses, draws, accuracy }
}

fn group(faults: &[Fault]) -> FaultGroup {
    let example = |&Fault { game, number, played, .. }| FaultExample {
        game,
        number,
        played: played.map(Named),
    };
    FaultGroup {
        theme: None,
        count: faults.len(),
        games: Fault::games(faults),
        examples: faults.iter().take(EXAMPLES).map(example).collect(),
    }
}
