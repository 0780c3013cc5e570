//! `narabe review --all`: finding the games, and judging one after another.

mod json;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use narabe_engine::{Stopwatch, Timer};
use narabe_players::Opponent;
use narabe_records::Record;
use narabe_session::{GameQuery, Stage, Storage};
use narabe_store::Store;
use narabe_study::review::{GameCard, Reviewer, Summary, keep_games_of};

use super::{Args, progress_bar};
use crate::args::{RecordArgs, files_of};
use crate::refusal::warn;
use crate::saved_games;

/// Where a game is.
#[derive(Clone)]
struct Source {
    file: PathBuf,
    /// From 1.
    number: usize,
}

/// A file or a game that could not be reviewed.
#[derive(serde::Serialize)]
struct Skipped {
    file: String,
    /// From 1, unless it is the whole file.
    game: Option<usize>,
    reason: String,
    /// Whether it was reported when the file was read.
    #[serde(skip)]
    is_told: bool,
}

/// All that is printed.
#[derive(Default)]
struct Report {
    player: Option<String>,
    summary: Summary,
    /// One for each of the summary's games.
    sources: Vec<Source>,
    skipped: Vec<Skipped>,
    /// How many games were still to come at Ctrl-C.
    unreviewed: usize,
}

type Games = Vec<(GameCard, (Source, Record))>;

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let named = args.position.file().into_iter().chain(args.more.iter().map(PathBuf::as_path));
    let mut report = Report { player: args.player.clone(), ..Report::default() };
    ensure!(
        args.player.as_ref().is_none_or(|it| !it.trim().is_empty()),
        "--player: the name is empty"
    );
    let mut games = Games::new();
    if args.position.file().is_none() {
        report.player.get_or_insert(Opponent::Human.to_string());
        read_saved(&mut games)?;
    }
    for path in named {
        // A name that was mistyped is refused before any time is spent.
        ensure!(
            path == Path::new("-") || path.exists(),
            "{}: there is no such file",
            path.display()
        );
        match files_of(path) {
            Ok(files) => files.iter().for_each(|file| report.read(file, args, &mut games)),
            Err(error) => report.skip(path, None, &error),
        }
    }
    if let Some(player) = &report.player {
        keep_games_of(player, &mut games)?;
    }
    report.review(games, args);
    match report.skipped.first() {
        _ if !report.sources.is_empty() => {}
        _ if report.unreviewed > 0 => bail!("stopped before the first game was reviewed"),
        Some(skipped) => bail!("there is no game to review: {}", skipped.reason),
        None => bail!("there is no game to review"),
    }
    report
        .skipped
        .iter()
        .filter(|it| !it.is_told)
        .for_each(|it| warn(format_args!("{}; skipped", it.reason)));
    let text = if args.json { crate::json::line(&json::of(&report)) } else { report.to_string() };
    Ok(crate::stdout::write_file(text.as_bytes())?)
}

fn read_saved(games: &mut Games) -> anyhow::Result<()> {
    let store = Store::of_user();
    let query = GameQuery::last(usize::MAX, Stage::Finished);
    for listed in saved_games::list(&store, query)?.games {
        if let (Some(file), Some(game)) =
            (store.path_of(&listed.name), store.read_game(&listed.name)?)
        {
            let record = game.table.to_record();
            games.push((GameCard::of(&record), (Source { file, number: 1 }, record)));
        }
    }
    let folder = store.games_folder()?;
    ensure!(!games.is_empty(), "--all: there is no finished game in {}", folder.display());
    Ok(())
}

impl Report {
    /// Adds the games of a file.
    fn read(&mut self, path: &Path, args: &Args, games: &mut Games) {
        let take = |number, mut record: Record| {
            if args.player.as_ref().is_none_or(|player| GameCard::may_be_of(&record, player)) {
                if args.position.variant.game.is_none() {
                    record.relax_rule();
                }
                games.push((GameCard::of(&record), (Source { file: path.into(), number }, record)));
            }
            Ok(())
        };
        match RecordArgs::default().each(path, &args.position.variant, take) {
            Ok(contents) => {
                let file = path.display().to_string();
                self.skipped.extend(contents.broken.iter().map(|(number, fault)| Skipped {
                    file: file.clone(),
                    game: Some(*number),
                    reason: format!("{file}: game {number}: {fault}"),
                    is_told: true,
                }));
            }
            Err(error) => self.skip(path, None, &error),
        }
    }

    fn skip(&mut self, file: &Path, game: Option<usize>, error: &anyhow::Error) {
        let (file, reason) = (file.display().to_string(), format!("{error:#}"));
        self.skipped.push(Skipped { file, game, reason, is_told: false });
    }

    /// Ctrl-C ends the work, and the games that are done get their summary.
    fn review(&mut self, games: Games, args: &Args) {
        let timer = Stopwatch::start();
        let button = timer.clone();
        // Without the handler Ctrl-C just ends the program.
        let _ = ctrlc::set_handler(move || button.stop());
        let bar = progress_bar(games.len(), "games");
        let mut reviewer = Reviewer::new(args.threads.into());
        self.unreviewed = games.len();
        for (card, (source, mut record)) in games {
            let end = record.end();
            let place = || format!("{}: game {}", source.file.display(), source.number);
            match args.transcript(&mut record, end).with_context(place) {
                Err(error) => self.skip(&source.file, Some(source.number), &error),
                Ok(transcript) => {
                    let review = reviewer.review(&transcript, args.effort(), &timer, &mut |_| {});
                    if timer.stopped() {
                        return;
                    }
                    self.summary.add(card, &review);
                    self.sources.push(source);
                }
            }
            self.unreviewed -= 1;
            bar.inc(1);
        }
    }
}
