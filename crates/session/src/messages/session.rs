//! One page's connection, and where each of its requests goes.

use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use narabe_players::Weights;
use narabe_rules::opening::OpeningRule;

use super::drill::{DrillView, Drilling};
use super::event::{Envelope, Event};
use super::files::RecordAt;
use super::hub::{Hub, OpenGame};
use super::job::{Finding, Job, JobReport, Task};
use super::lane::Lane;
use super::lessons;
use super::methods::{self, Exhibits};
use super::named::names;
use super::place::{self, Board};
use super::play::{Joined, Thinking, no_game};
use super::puzzles::{Puzzles, Training};
use super::refusal::Refusal;
use super::request::{self, Request, WeightNumbers};
use super::study::{Shown, Study, StudyView};
use super::summary::Batch;
use super::table_view::TableView;
use super::{
    analysis, backup, catalogue, games, query, rating, recall, review, studies, threats, why,
};
use crate::database::DatabaseTask;
use crate::{Course, GameFlow, PuzzleLog, store_analysis};

/// Something that happens to a session.
pub enum Input<'a> {
    /// The page sent a message.
    Message(&'a str),
    /// A job has something to tell.
    Report(JobReport),
    /// The time of its [`alarm`](Session::alarm) has come, or another session has woken it.
    Alarm,
    /// The page has gone. Its game stops, unless another page has joined it.
    Closed,
}

/// Something that a session's host must do.
pub enum HostAction {
    /// Send this message to the page.
    Send(String),
    /// Stop any job in this one's lane, and run it.
    Start(Job),
    /// Stop any job in this lane. Its reports are no longer needed.
    Stop(Lane),
    /// Have the job in this lane end as soon as it can, and pass on its result.
    Hurry(Lane),
    /// Give the hub's other sessions an [`Input::Alarm`], since their game or study may have changed.
    WakeOthers,
}

/// One page's study and puzzles, and its place at a game of the [`Hub`].
pub struct Session {
    hub: Hub,
    /// Until the page sets them, a resumed game goes on with its own.
    weights: Option<Weights>,
    joined: Option<Joined>,
    study: Study,
    course: Option<Course>,
    drilling: Drilling,
    /// Read from the storage when first wanted.
    puzzles: Option<Puzzles>,
    /// The time of the input being handled, and what the host is to do about it.
    now: Duration,
    actions: Vec<HostAction>,
}

/// An event at once, or a job that will bring one.
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
enum Reply {
    Now(Event),
    Later(Task),
}

impl Session {
    /// A session with no game and nothing to study.
    pub fn new(hub: Hub) -> Session {
        let study = Study::new(&hub);
        Session {
            hub,
            weights: None,
            joined: None,
            study,
            course: None,
            drilling: Drilling::default(),
            puzzles: None,
            now: Duration::ZERO,
            actions: Vec::new(),
        }
    }

    /// Takes one input. `now` counts from one moment for all the hub's sessions.
    pub fn handle(&mut self, input: Input<'_>, now: Duration) -> Vec<HostAction> {
        self.now = now;
        self.send_news();
        match input {
            Input::Alarm => {}
            Input::Closed => {
                self.leave();
                self.study.close();
            }
            Input::Report(JobReport { id, finding }) => {
                self.take_in(id, *finding);
                self.wake_fellow_pages();
            }
            Input::Message(text) => {
                let (id, request) = request::read(text);
                match request.and_then(|request| self.answer(request)) {
                    Ok(Reply::Now(event)) => self.send(id, event),
                    Ok(Reply::Later(task)) => self.start(id, task),
                    Err(refusal) => self.send(id, Event::Refused { refusal }),
                }
                self.wake_fellow_pages();
            }
        }
        while let Some(thinking) = self.joined.as_mut().and_then(|it| it.prompt_computer(now)) {
            match thinking {
                Thinking::Start(question) => self.start(None, Task::Move(*question)),
                Thinking::Hurry => self.actions.push(HostAction::Hurry(Lane::Move)),
                Thinking::Stop => self.actions.push(HostAction::Stop(Lane::Move)),
            }
        }
        self.hub.shelf().tidy(now);
        self.send_news();
        self.hub.tidy(now);
        std::mem::take(&mut self.actions)
    }

    /// When it next needs an [`Input::Alarm`], unless another input comes first.
    pub fn alarm(&self) -> Option<Duration> {
        let own = self.flow().ok().and_then(|flow| flow.alarm());
        let studies = self.hub.shelf().alarm();
        own.into_iter().chain(self.hub.alarm()).chain(studies).min()
    }

    fn answer(&mut self, request: Request) -> Result<Reply, Refusal> {
        use Reply::{Later, Now};
        let now = self.now;
        let analysed = request.analysed().and_then(|place| place.unfinished().ok());
        if analysed.is_some_and(|position| self.hub.note_analysis(&position, now)) {
            self.actions.push(HostAction::WakeOthers);
        }
        Ok(match request {
            Request::Hello => {
                Now(Event::Catalogue { catalogue: catalogue::catalogue(self.hub.outside()) })
            }
            Request::Openings { variant } => {
                let variant = variant.checked()?;
                let rules = OpeningRule::ALL.iter().copied().filter(|rule| rule.suits(variant));
                Now(Event::Openings { rules: names(rules) })
            }
            Request::Show { place } => {
                let game = place.game()?;
                Now(Event::Board { board: Board::of(&game), link: place::link(&game) })
            }
            Request::Follow { link } => {
                let game = place::follow(&link)?;
                Now(Event::Board { board: Board::of(&game), link: place::link(&game) })
            }
            Request::Stop { lane } => {
                self.actions.push(HostAction::Stop(lane));
                Now(Event::Done)
            }

            Request::Forecast { setup } => Now(Event::Forecast {
                forecast: rating::forecast(&**self.hub.storage(), setup.checked()?),
            }),
            Request::NewGame { setup } => {
                Now(self
                    .join(self.hub.begin(setup.table(self.hub.outside())?, self.weights.as_ref())))
            }
            Request::Resume { bookmark } => {
                Now(self.join(self.hub.resume(&bookmark, self.weights.as_ref(), now)?))
            }
            Request::Act { deed, after, game } => {
                let joined = self.joined.as_mut().ok_or_else(no_game)?;
                Now(table(joined.act(deed.into(), after, game.as_deref(), now)?))
            }
            Request::Hint => Later(Task::Hint(self.flow()?.hint_question(now)?)),
            Request::Recall { ply } => Now(Event::Recalled {
                recalled: Box::new(recall::recall(self.flow()?.table(), ply)?),
            }),
            Request::Games { skip } => {
                Now(Event::Games { games: games::list(&**self.hub.storage(), skip)? })
            }
            Request::DeleteGame { name } => {
                self.hub.delete(&name, now)?;
                self.actions.push(HostAction::WakeOthers);
                Now(Event::Done)
            }
            Request::Backup { page } => Now(backup::make(&**self.hub.storage(), page)?),
            Request::Restore { base64 } => Now(backup::restore(&**self.hub.storage(), &base64)?),

            Request::Weigh { weights } => {
                let weights = weights.checked()?;
                if let Ok(mut flow) = self.flow() {
                    flow.set_weights(weights.clone());
                }
                self.weights = Some(weights);
                Now(Event::Done)
            }
            Request::WeightsFile { weights, player } => Now(Event::WeightsFile {
                text: weights.checked()?.to_toml(player.0.classic_level()),
            }),
            Request::Explain { place, player, weights } => Later(Task::Explain {
                position: place.unfinished()?,
                player: player.0,
                weights: self.weights_or(weights)?,
            }),
            Request::Inspect { place, player, point, weights } => {
                let weights = self.weights_or(weights)?;
                Now(Event::Inspection {
                    inspection: why::inspect(&place.unfinished()?, player.0, point.0, weights)?,
                })
            }
            Request::Threats { place } => {
                Now(Event::Threats { threats: threats::threats(&place.unfinished()?) })
            }
            Request::Unfold { place, depth, path } => {
                let path = path.into_iter().map(|point| point.0).collect();
                Later(Task::Unfold { position: place.unfinished()?, depth, path })
            }

            Request::Exhibits => Now(Event::Exhibits { exhibits: Exhibits::all() }),
            Request::Step(request) => Later(Task::Step(request)),
            Request::WinTable { place } => {
                let game = place.game()?;
                Now(Event::WinTable { board: Board::of(&game), lines: methods::win_table(&game) })
            }

            Request::Analyse(request) => Later(Task::Analyse(request.task(&**self.hub.storage())?)),
            Request::Consult { place, engine } => {
                let position = place.unfinished()?;
                let name = analysis::outside_engine(engine.0, &position, self.hub.outside())?;
                Later(Task::Consult { position, name })
            }
            Request::Stored { place, lines } => {
                let (analysis, proofs) =
                    analysis::stored(&**self.hub.storage(), &place.unfinished()?, lines)?;
                Now(Event::Stored { analysis, proofs })
            }
            Request::Solve { place, by } => {
                match analysis::stored_proof(&**self.hub.storage(), &place.unfinished()?, by) {
                    Some(proof) => Now(Event::Proof { proof }),
                    None => Later(Task::Solve { place, by }),
                }
            }

            Request::Open { source } => Now(match self.study.open(source)? {
                Shown::Study(study) => Event::Study { study },
                Shown::Contents(contents) => Event::Contents { contents },
            }),
            Request::Search { text, skip } => {
                Now(Event::Contents { contents: self.study.search(&text, skip)? })
            }
            Request::Study { change, ticket } => Now(study(self.study.change(change, ticket)?)),
            Request::Studies { text, skip } => {
                Now(Event::Studies { studies: studies::list(&self.hub, &text, skip)? })
            }
            Request::RenameStudy { name, to } => {
                self.study.rename(name, &to)?;
                self.actions.push(HostAction::WakeOthers);
                Now(Event::Done)
            }
            Request::DeleteStudy { name } => {
                self.hub.shelf().delete(&name)?;
                self.actions.push(HostAction::WakeOthers);
                Now(Event::Done)
            }
            Request::Export { format, place } => {
                let game = place.map(|place| place.game()).transpose()?;
                let at = game.as_ref().map_or_else(|| self.study.here(), RecordAt::end_of);
                Later(Task::Export { at, format })
            }

            Request::Explore { place, filter, listed } => query(DatabaseTask::Explore {
                position: place.game()?.position().clone(),
                filter: filter.into(),
                listed,
            }),
            Request::Players { text } => query(DatabaseTask::Players { text }),
            Request::DatabaseGame { game, place } => {
                query(DatabaseTask::Game { id: game, position: place.game()?.position().clone() })
            }
            Request::Imports => query(DatabaseTask::Imports),
            Request::Import { files, rule, goes_on } => {
                query(DatabaseTask::Import { files, rule: rule.0, goes_on })
            }
            Request::RemoveImport { import } => query(DatabaseTask::Remove { import }),
            Request::ExportGames { format, filter, place, here } => {
                let position = place.game()?.position().clone();
                query(DatabaseTask::Export { format, filter: filter.into(), position, here })
            }

            Request::Review => {
                let (ticket, transcript) = self.study.begin_review()?;
                Later(Task::Review { ticket, transcript })
            }
            Request::TryAgain { number, r#move } => Later(Task::TryAgain {
                judged: self.study.reviewing.of_move(number)?.clone(),
                tried: r#move.0,
            }),
            Request::Annotate => Now(study(self.study.annotate()?)),
            Request::Harvest => Later(Task::Harvest(review::transcript(&self.study.record())?)),
            Request::ReviewSaved => Later(Task::Summary(Batch::of_saved(&**self.hub.storage())?)),
            Request::ReviewCollection { player } => Later(Task::Summary(Batch::of_collection(
                self.study.collection()?,
                player.as_deref(),
            )?)),

            Request::Lessons => Now(Event::Lessons { lessons: lessons::list(self.course()) }),
            Request::Lesson { name, position } => {
                Now(Event::Lesson { lesson: lessons::open(self.course(), &name, position)? })
            }
            Request::LessonAnswer { answer } => {
                Now(Event::Lesson { lesson: lessons::answer(self.course(), answer.as_deref())? })
            }
            Request::Terms => {
                let (terms, false_friends) = lessons::terms();
                Now(Event::Terms { terms, false_friends })
            }

            Request::Drill { side } => {
                let RecordAt(record, node) = self.study.here();
                Now(drill(self.drilling.begin(
                    &record,
                    node,
                    side.map(|it| it.0),
                    self.hub.storage(),
                )?))
            }
            Request::DrillStep { step } => Now(drill(self.drilling.take(step)?)),

            Request::Puzzle { filter, puzzle } => {
                Now(training(self.puzzles().pose(filter, puzzle.as_deref())))
            }
            Request::PuzzleMove { point } => match self.puzzles().check(point.0)? {
                tried if tried.verdict.is_none() => Later(Task::JudgePuzzle(tried)),
                known => Now(training(self.puzzles().play(known)?)),
            },
            Request::PuzzleHint => Now(training(self.puzzles().hint()?)),
            Request::PuzzleClue => Now(training(self.puzzles().next_hint()?)),
            Request::GiveUp => Now(training(self.puzzles().give_up()?)),
        })
    }

    fn take_in(&mut self, id: Option<u64>, finding: Finding) {
        let reviewing = &mut self.study.reviewing;
        match finding {
            Finding::Message(text) => self.actions.push(HostAction::Send(text)),
            // The page has the result all the same, and it can be worked out again.
            Finding::Store(entry) => drop(store_analysis(&**self.hub.storage(), &entry)),
            Finding::Move(answer) => {
                if let Ok(mut flow) = self.flow() {
                    flow.accept(&answer, self.now);
                }
            }
            Finding::ReviewedMove { ticket, judged } => {
                if let Some(review) = reviewing.add(ticket, judged) {
                    let envelope = Envelope { id, more: true, event: Event::Review { review } };
                    self.actions.push(HostAction::Send(envelope.text()));
                }
            }
            Finding::Review { ticket, review } => {
                let Some(review) = reviewing.join(ticket, review) else { return };
                let event = reviewing.finish(ticket, review).map(|review| Event::Review { review });
                self.send(id, event.ok_or_else(review::superseded).into());
            }
            Finding::Tried(judged) => {
                let judged = reviewing.judged(&judged);
                self.send(id, Event::Tried { judged });
            }
            Finding::Explored { position, exploration } => {
                self.send(id, query::explored(&**self.hub.storage(), &position, exploration));
            }
            Finding::Puzzles(puzzles) => {
                let added = PuzzleLog::add_puzzles(&**self.hub.storage(), &puzzles);
                let event = added.map(|added| Event::Harvest { found: puzzles.len(), added });
                self.send(id, event.map_err(Refusal::from).into());
            }
            Finding::PuzzleMove(judged) => {
                let event = self.puzzles().play(judged).map(training);
                self.send(id, event.into());
            }
        }
    }

    fn flow(&self) -> Result<MutexGuard<'_, GameFlow>, Refusal> {
        Ok(self.joined.as_ref().ok_or_else(no_game)?.game.flow())
    }

    fn join(&mut self, game: OpenGame) -> Event {
        if self.joined.as_ref().is_some_and(|joined| !joined.game.is(&game)) {
            self.leave();
        }
        let now = self.now;
        table(self.joined.get_or_insert_with(|| Joined::new(game, now)).view(now))
    }

    fn leave(&mut self) {
        self.wake_fellow_pages();
        if self.joined.take().is_some_and(|joined| joined.is_thinking()) {
            self.actions.push(HostAction::Stop(Lane::Move));
        }
    }

    fn wake_fellow_pages(&mut self) {
        let is_shared = self.joined.as_ref().is_some_and(|joined| joined.game.pages() > 1);
        if is_shared || self.study.is_shared() {
            self.actions.push(HostAction::WakeOthers);
        }
    }

    /// Sends the game and the study, if they have changed by time, the computer or another page.
    fn send_news(&mut self) {
        if let Some(view) = self.joined.as_mut().and_then(|joined| joined.news(self.now)) {
            self.send(None, table(view));
        }
        if let Some(view) = self.study.news() {
            self.send(None, study(view));
        }
    }

    fn send(&mut self, id: Option<u64>, event: Event) {
        self.actions.push(HostAction::Send(Envelope::last(id, event).text()));
    }

    fn start(&mut self, id: Option<u64>, task: Task) {
        self.actions.push(HostAction::Start(Job { id, task: Box::new(task) }));
    }

    fn course(&mut self) -> &mut Course {
        self.course.get_or_insert_with(|| Course::new(Arc::clone(self.hub.storage())))
    }

    fn weights_or(&self, named: Option<WeightNumbers>) -> Result<Weights, Refusal> {
        named.map_or_else(|| Ok(self.weights.clone().unwrap_or_default()), |it| it.checked())
    }

    fn puzzles(&mut self) -> &mut Puzzles {
        self.puzzles.get_or_insert_with(|| Puzzles::new(Arc::clone(self.hub.storage())))
    }
}

fn query(task: DatabaseTask) -> Reply {
    Reply::Later(Task::Database(task))
}

fn table(view: TableView) -> Event {
    Event::Table { table: Box::new(view) }
}

fn study(view: StudyView) -> Event {
    Event::Study { study: Box::new(view) }
}

fn drill(view: DrillView) -> Event {
    Event::Drill { drill: Box::new(view) }
}

fn training(view: Training) -> Event {
    Event::Training { training: Box::new(view) }
}
