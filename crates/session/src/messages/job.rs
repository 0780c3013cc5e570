//! Work that takes time, which a session hands to its host.
//!
//! A job and its reports are plain data. A host can pass them to a thread as they are, or with
//! serde to a worker that shares no memory with it.

use narabe_engine::Timer;
use narabe_players::{Computer, Method, OutsideEngines, OutsideName, Player, Scoring, Weights};
use narabe_rules::opening::Action;
use narabe_rules::{Move, Phrase, Point, Position, phrase};
use narabe_study::log::Entry;
use narabe_study::puzzles::{Finder, Puzzle};
use narabe_study::review::{Effort, Judgement, Review, Reviewer, Transcript};
use serde::{Deserialize, Serialize};

use super::analysis::{self, AnalysisTask, By, News};
use super::database;
use super::event::{Envelope, Event};
use super::files::{self, Export, RecordAt};
use super::lane::Lane;
use super::named::names;
use super::phrase::PhraseView;
use super::place::Place;
use super::puzzles::PuzzleMove;
use super::refusal::{Cause, Refusal};
use super::stepping::StepRequest;
use super::summary::Batch;
use super::why::{self, MoveEffect};
use crate::database::{DatabaseTask, Exploration};
use crate::methods::Tracer;
use crate::{Answer, Question, Step};

/// Work for a [`Worker`].
#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The request that it answers.
    pub(super) id: Option<u64>,
    pub(super) task: Box<Task>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Task {
    Move(Question),
    Hint(Question),
    Explain { position: Position, player: Player, weights: Weights },
    Unfold { position: Position, depth: u32, path: Vec<Point> },
    Step(StepRequest),
    Analyse(AnalysisTask),
    Consult { position: Position, name: OutsideName },
    Solve { place: Place, by: By },
    Review { ticket: u64, transcript: Transcript },
    TryAgain { judged: Judgement, tried: Move },
    Summary(Batch),
    Harvest(Transcript),
    JudgePuzzle(PuzzleMove),
    Database(DatabaseTask),
    Export { at: RecordAt, format: Export },
}

/// What a job tells its session, as an [`Input::Report`](super::Input::Report).
#[derive(Serialize, Deserialize)]
pub struct JobReport {
    pub(super) id: Option<u64>,
    pub(super) finding: Box<Finding>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Finding {
    /// For the page, as it stands.
    Message(String),
    /// A search or a proof to store.
    Store(Entry),
    Move(Answer),
    ReviewedMove {
        ticket: u64,
        judged: Judgement,
    },
    Review {
        ticket: u64,
        review: Review,
    },
    Tried(Judgement),
    Explored {
        position: Position,
        exploration: Exploration,
    },
    Puzzles(Vec<Puzzle>),
    PuzzleMove(PuzzleMove),
}

impl Job {
    /// What kind of work it is.
    pub fn lane(&self) -> Lane {
        match &*self.task {
            Task::Move(_) => Lane::Move,
            Task::Hint(_) => Lane::Hint,
            Task::Explain { player, .. } => match player.method() {
                Method::Engine => Lane::Engine,
                Method::Minimax => Lane::Minimax,
                Method::Experience => Lane::Experience,
                Method::Wintable => Lane::Wintable,
            },
            Task::Unfold { .. } => Lane::Unfold,
            Task::Step(_) => Lane::Step,
            Task::Analyse(_) | Task::Consult { .. } => Lane::Analyse,
            Task::Solve { .. } => Lane::Solve,
            Task::Review { .. } => Lane::Review,
            Task::TryAgain { .. } => Lane::Try,
            Task::Summary(_) => Lane::Summary,
            Task::Harvest(_) => Lane::Harvest,
            Task::Database(task) => database::lane(task),
            Task::JudgePuzzle(_) => Lane::Puzzle,
            Task::Export { .. } => Lane::Export,
        }
    }

    /// Whether it should wait for the full-strength network, in a host that has to fetch that.
    pub fn wants_network(&self) -> bool {
        !matches!(&*self.task, Task::Move(question) if !question.is_at_full_strength())
    }

    /// The same work as at most so many jobs, which can run at once. Only a review divides.
    pub fn split(self, parts: usize) -> Vec<Job> {
        let Task::Review { ticket, ref transcript } = *self.task else { return vec![self] };
        let job =
            |transcript| Job { id: self.id, task: Box::new(Task::Review { ticket, transcript }) };
        transcript.split(parts).into_iter().map(job).collect()
    }

    /// Does a job of [`Lane::Export`], which needs no [`Worker`].
    pub fn export(self) -> JobReport {
        let Task::Export { at: RecordAt(record, node), format } = &*self.task else {
            return self.fail();
        };
        let event = match files::export(record, *node, *format) {
            Ok(download) => Event::Download { download },
            Err(refusal) => Event::Refused { refusal },
        };
        self.reply(event)
    }

    /// Turns down a [long](Lane::is_long) job for want of room.
    pub fn decline(self) -> JobReport {
        self.refuse(phrase!("refusal.busy", "too many tabs are thinking: stop one of them"))
    }

    /// Gives up a job that its workers have died of.
    pub fn fail(self) -> JobReport {
        self.refuse(failed())
    }

    fn refuse(self, why: Phrase) -> JobReport {
        self.reply(Event::Refused { refusal: Refusal::new(Cause::Busy, why) })
    }

    fn reply(self, event: Event) -> JobReport {
        let finding = Box::new(Finding::Message(Envelope::last(self.id, event).text()));
        JobReport { id: self.id, finding }
    }
}

fn failed() -> Phrase {
    phrase!("refusal.failed", "that could not be finished: memory may be short")
}

/// The memory that jobs think in. Any worker can run any job of any session.
pub struct Worker {
    computer: Computer,
    tracer: Tracer,
}

impl Worker {
    /// A worker whose engine has so many threads and so large a hash table.
    pub fn new(threads: usize, hash_bytes: usize) -> Worker {
        Worker { computer: Computer::new(threads, hash_bytes), tracer: Tracer::default() }
    }

    /// The same, which can also ask these engines.
    #[must_use]
    pub fn with_outside(self, outside: OutsideEngines) -> Worker {
        Worker { computer: self.computer.with_outside(outside), ..self }
    }

    /// Does a job, and ends early if `timer` is stopped. The last report is its result.
    pub fn run(&mut self, job: Job, timer: &dyn Timer, report: &mut dyn FnMut(JobReport)) {
        match job.lane() {
            Lane::Export => report(job.export()),
            _ => self.think(job, timer, report),
        }
    }

    /// The same for any job but an export. A host that calls only this links no writer of files.
    pub fn think(&mut self, job: Job, timer: &dyn Timer, report: &mut dyn FnMut(JobReport)) {
        let id = job.id;
        let mut tell = |finding| report(JobReport { id, finding: Box::new(finding) });
        let refused =
            |refusal| Finding::Message(Envelope::last(id, Event::Refused { refusal }).text());
        let result = self.work(id, *job.task, timer, &mut tell).unwrap_or_else(refused);
        tell(result);
    }

    fn work(
        &mut self,
        id: Option<u64>,
        task: Task,
        timer: &dyn Timer,
        tell: &mut dyn FnMut(Finding),
    ) -> Result<Finding, Refusal> {
        let computer = &mut self.computer;
        let progress = |event| Finding::Message(Envelope { id, more: true, event }.text());
        let reply = |event| Finding::Message(Envelope::last(id, event).text());
        Ok(match task {
            Task::Move(question) => Finding::Move(question.answer(computer, timer, &mut |_| {})),
            Task::Hint(question) => {
                reply(hint(&question, &question.answer(computer, timer, &mut |_| {})))
            }
            Task::Explain { position, player, weights } => {
                let map = Scoring::new(player, &position, weights.clone()).heat_map();
                tell(progress(Event::Heat { cells: why::cells(&map) }));
                reply(Event::Choice {
                    choice: why::explain(&position, player, weights, computer, timer),
                })
            }
            Task::Unfold { position, depth, path } => {
                let (branches, cut_short) = why::unfold(&position, depth, &path, timer)?;
                reply(Event::Branches { branches, cut_short })
            }
            Task::Step(request) => {
                reply(Event::Frame { frame: Box::new(request.frame(&mut self.tracer, timer)?) })
            }
            Task::Analyse(task) => {
                let analysis = task.run(computer, timer, &mut |news| match news {
                    News::Analysis(analysis) => tell(progress(Event::Analysis { analysis })),
                    News::Entry(entry) => tell(Finding::Store(entry)),
                });
                reply(Event::Analysis { analysis })
            }
            Task::Consult { position, name } => {
                let mut so_far = |opinion| tell(progress(Event::Opinion { opinion }));
                let opinion =
                    analysis::consult(computer.outside(), name, &position, timer, &mut so_far)?;
                reply(Event::Opinion { opinion })
            }
            Task::Solve { place, by } => {
                let (proof, entry) = analysis::solve(&place.game()?, by, timer)?;
                entry.map(Finding::Store).into_iter().for_each(&mut *tell);
                reply(Event::Proof { proof })
            }
            Task::Review { ticket, transcript } => {
                let mut so_far = |it: &Review| {
                    tell(Finding::ReviewedMove { ticket, judged: it.moves[0].clone() })
                };
                let review =
                    Reviewer::default().review(&transcript, Effort::default(), timer, &mut so_far);
                Finding::Review { ticket, review }
            }
            Task::TryAgain { judged, tried } => Finding::Tried(Reviewer::default().try_again(
                &judged,
                tried,
                Effort::default(),
                timer,
            )?),
            Task::Summary(batch) => {
                let event = |summary| Event::Summary { summary: Box::new(summary) };
                reply(event(batch.review(timer, &mut |so_far| tell(progress(event(so_far))))))
            }
            Task::Harvest(transcript) => {
                let found = Finder::default().find(&transcript, timer);
                Finding::Puzzles(found.into_iter().map(|found| found.puzzle).collect())
            }
            Task::Database(_) => return Err(database::absent()),
            Task::JudgePuzzle(mut tried) => {
                tried.verdict = Some(tried.trial.judge(timer));
                Finding::PuzzleMove(tried)
            }
            Task::Export { .. } => return Err(Refusal::new(Cause::Busy, failed())),
        })
    }
}

fn hint(question: &Question, answer: &Answer) -> Event {
    let action = |step: &Step| match *step {
        Step::Open(action) => Some(action),
        Step::Play(turn) => turn.point().map(Action::Place),
        _ => None,
    };
    Event::Hint {
        actions: names(answer.steps.iter().filter_map(action)),
        effect: answer.thought.as_ref().and_then(MoveEffect::of),
        reasons: PhraseView::all(&question.advice(answer)),
    }
}
