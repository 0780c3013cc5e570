//! One page's game and study, and where each of its requests goes.

use std::time::Duration;

use narabe_classic::experience::Weights;
use narabe_rules::opening::OpeningRule;
use serde::Deserialize;

use super::event::{Event, Letter};
use super::job::{Finding, Job, Lane, Note};
use super::named::names;
use super::place::Board;
use super::play::Play;
use super::refusal::{Cause, Refusal};
use super::request::Request;
use super::study::Study;
use super::trainer::Trainer;
use super::{LONGEST_MESSAGE, analysis, catalogue, games, threats, why};
use crate::Store;

/// The bytes of a message that is not a file. Parsing takes several times as much memory.
const LONGEST_PLAIN_MESSAGE: usize = 1 << 20;

/// Something that happens to a session.
#[non_exhaustive]
pub enum Input<'a> {
    /// The page sent a message.
    Message(&'a str),
    /// A job has something to tell.
    Note(Note),
    /// The time of its [`alarm`](Session::alarm) has come.
    Alarm,
}

/// Something that a session's host must do.
pub enum Effect {
    /// Send this message to the page.
    Send(String),
    /// Stop any job in this one's lane, and run it.
    Start(Job),
    /// Stop any job in this lane.
    Stop(Lane),
}

/// One page's game and study. Sessions share nothing but the store of saved games.
pub struct Session {
    store: Store,
    weights: Weights,
    play: Play,
    study: Study,
    trainer: Trainer,
}

/// An event at once, or a job that will bring one.
enum Reply {
    Now(Event),
    Later(Job),
}

/// What is read of a message before it is trusted with memory.
#[derive(Deserialize)]
struct Heading {
    id: Option<u64>,
    #[serde(rename = "type")]
    kind: Option<String>,
}

impl Session {
    /// A session with no game and nothing to study, whose games go to `store`.
    pub fn new(store: Store) -> Session {
        let (play, study) = (Play::new(store.clone()), Study::default());
        Session { trainer: Trainer::new(&store), store, weights: Weights::default(), play, study }
    }

    /// Takes one input. `now` counts from any fixed moment, and never goes back.
    pub fn handle(&mut self, input: Input<'_>, now: Duration) -> Vec<Effect> {
        let mut effects = Vec::new();
        let send = |id, event| Effect::Send(Letter::last(id, event).text());
        effects.extend(self.play.run_clock(now).map(|event| send(None, event)));
        match input {
            Input::Alarm => {}
            Input::Note(Note(finding)) => effects.extend(match *finding {
                Finding::Letter(letter) => Some(Effect::Send(letter.text())),
                Finding::Answer(number, answer) => {
                    self.play.accept(number, &answer).map(|event| send(None, event))
                }
                Finding::Tried(id, tried) => Some(send(id, self.trainer.accept(*tried).into())),
            }),
            Input::Message(text) => {
                let (id, request) = read(text);
                match request.and_then(|request| self.answer(request, &mut effects)) {
                    Ok(Reply::Now(event)) => effects.push(send(id, event)),
                    Ok(Reply::Later(mut job)) => {
                        job.id = id;
                        effects.push(Effect::Start(job));
                    }
                    Err(refusal) => effects.push(send(id, Event::Refused { refusal })),
                }
            }
        }
        effects.extend(self.play.prompt_computer(&self.weights));
        effects
    }

    /// When it next needs an [`Input::Alarm`], unless another input comes first.
    pub fn alarm(&self) -> Option<Duration> {
        self.play.alarm()
    }

    fn answer(&mut self, request: Request, effects: &mut Vec<Effect>) -> Result<Reply, Refusal> {
        use Reply::{Later, Now};
        Ok(match request {
            Request::Hello => Now(Event::Catalogue { catalogue: catalogue::catalogue() }),
            Request::Openings { variant } => {
                let variant = variant.checked()?;
                let rules = OpeningRule::ALL.iter().copied().filter(|rule| rule.suits(variant));
                Now(Event::Openings { rules: names(rules) })
            }
            Request::Show { place } => Now(Event::Board { board: Board::of(&place.game()?) }),
            Request::Stop { lane } => {
                effects.push(Effect::Stop(lane));
                Now(Event::Done)
            }

            Request::NewGame { setup } => Now(self.play.begin(setup)?),
            Request::Resume { bookmark } => Now(self.play.resume(bookmark)?),
            Request::Act { deed, after } => Now(self.play.act(deed, after)?),
            Request::Hint => Later(self.play.hint()?),
            Request::Games { skip } => Now(Event::Games { games: games::list(&self.store, skip)? }),

            Request::Weigh { weights } => {
                self.weights = weights;
                Now(Event::Done)
            }
            Request::Explain { place, player } => {
                Later(why::explain(place.unfinished()?, player.0, self.weights.clone()))
            }
            Request::Inspect { place, player, point } => {
                Now(why::inspect(&place.unfinished()?, player.0, point.0, &self.weights)?)
            }
            Request::Threats { place } => {
                Now(Event::Threats { threats: threats::threats(&place.unfinished()?) })
            }
            Request::Unfold { place, depth, path } => {
                Later(why::unfold(place.unfinished()?, depth, path))
            }

            Request::Analyse { place, lines } => {
                Later(analysis::analyse(place.unfinished()?, lines))
            }
            Request::Solve { place, by } => Later(analysis::solve(place.unfinished_game()?, by)),

            Request::Open { source } => Now(self.study.open(source, &self.store)?),
            Request::Search { text, skip } => Now(self.study.search(&text, skip)?),
            Request::Study { change } => Now(self.study.change(change)?),
            Request::Export { format } => Later(self.study.export(format)),

            Request::Review => Later(self.study.review()?),
            Request::TryAgain { number, r#move } => Later(self.study.try_again(number, r#move.0)?),
            Request::Annotate => Now(self.study.annotate()?),
            Request::Harvest => Later(self.trainer.harvest(self.study.record())?),

            Request::Puzzle { filter, puzzle } => Now(self.trainer.pose(filter, puzzle.as_deref())),
            Request::PuzzleMove { point } => Later(self.trainer.play(point.0)?),
            Request::PuzzleHint => Now(self.trainer.hint()?),
            Request::GiveUp => Now(self.trainer.give_up()?),
        })
    }
}

fn read(text: &str) -> (Option<u64>, Result<Request, Refusal>) {
    let bad = |error: serde_json::Error| {
        Refusal::new(Cause::BadMessage, String::from_iter(error.to_string().chars().take(300)))
    };
    let Heading { id, kind } = match serde_json::from_str(text) {
        Ok(heading) => heading,
        Err(error) => return (None, Err(bad(error))),
    };
    // A file is one long string. Other bulk would swell many times over as it is parsed.
    let is_file = || {
        kind.as_deref() == Some("open")
            && text.bytes().filter(|byte| b",[{".contains(byte)).count() < LONGEST_PLAIN_MESSAGE
    };
    let is_long = text.len() > LONGEST_PLAIN_MESSAGE;
    let longest = if is_long && is_file() { LONGEST_MESSAGE } else { LONGEST_PLAIN_MESSAGE };
    if text.len() > longest {
        let limit = format!("this message may have {longest} bytes at most");
        return (id, Err(Refusal::too_large(limit)));
    }
    (id, serde_json::from_str(text).map_err(bad))
}
