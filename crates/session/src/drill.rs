//! A drill: the computer plays a repertoire's lines against the player, and steers them to the
//! positions that are due.

use std::collections::HashSet;
use std::slice;
use std::sync::Arc;
use std::time::Duration;

use narabe_rules::{Game, MoveError, Phrase, Phrased, Point, PositionKey, Side, phrase};
use narabe_study::drill::{Answer, Repertoire, Schedule};
use narabe_study::puzzles::lines::Kind;

use crate::puzzles::journal;
use crate::{Storage, StorageError};

/// One sitting at a repertoire. What is answered is saved at once.
pub struct Drill {
    repertoire: Repertoire,
    starts: Vec<Game>,
    side: Side,
    storage: Arc<dyn Storage>,
    schedule: Schedule,
    trouble: Vec<StorageError>,
    line: Line,
    /// What was missed in the line before this one. It waits, so that it is recalled and not copied.
    just_missed: HashSet<PositionKey>,
    right: usize,
    missed: usize,
}

/// The line under way.
struct Line {
    game: Game,
    state: DrillState,
    news: Vec<DrillMove>,
    missed: HashSet<PositionKey>,
    /// Whether it has asked anything that was new or due.
    has_taught: bool,
}

/// What a line waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrillState {
    /// The player's move.
    Asked,
    /// One of the right moves, which are shown after a wrong one or on request.
    Missed {
        /// The wrong move.
        tried: Option<Point>,
    },
    /// Nothing: the repertoire goes no further.
    Ended,
}

/// A move that has just been made, and what the repertoire says of the position after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrillMove {
    /// Who made it and where. The position that a line starts from has none.
    pub stone: Option<(Side, Point)>,
    /// It may be empty.
    pub comment: String,
}

/// How far the player has got with the positions that a drill asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrillStanding {
    /// Never asked.
    pub new: usize,
    /// Missed, or rested for long enough.
    pub due: usize,
    /// Resting after a right answer.
    pub learned: usize,
    /// How long it is until the first of those is due.
    pub next_due: Option<Duration>,
}

/// What is asked first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Due(Duration),
    New,
    JustMissed,
}

impl Drill {
    /// Begins with a first line, from the end of `from`, or else where the repertoire's lines start.
    /// The player has `side`, or else Black unless only White has moves to find.
    pub fn new(
        repertoire: Repertoire,
        from: Option<Game>,
        side: Option<Side>,
        storage: Arc<dyn Storage>,
    ) -> Result<Drill, Phrase> {
        let own = repertoire.starts().iter().filter_map(|it| Game::from_position(it.clone()).ok());
        let starts = from.map_or_else(|| own.collect(), |game| vec![game]);
        let has_questions = |side| !repertoire.questions(&starts, side).is_empty();
        let side =
            side.or(Side::BOTH.into_iter().find(|&it| has_questions(it))).unwrap_or(Side::Black);
        if !has_questions(side) {
            return Err(phrase!(
                "drill.nothing",
                "no line from here has a move for {side} to find",
                side
            ));
        }
        let mut trouble = Vec::new();
        let answers = journal::entries(&*storage, Kind::DRILL, Answer::read, &mut trouble);
        let mut drill = Drill {
            line: Line { has_taught: true, ..Line::from(starts[0].clone()) },
            repertoire,
            starts,
            side,
            storage,
            schedule: Schedule::after(answers),
            trouble,
            just_missed: HashSet::new(),
            right: 0,
            missed: 0,
        };
        drill.next_line();
        Ok(drill)
    }

    /// The line so far.
    pub fn game(&self) -> &Game {
        &self.line.game
    }

    /// The player's colour.
    pub fn side(&self) -> Side {
        self.side
    }

    /// What the line waits for.
    pub fn state(&self) -> DrillState {
        self.line.state
    }

    /// The moves since the player was last asked.
    pub fn news(&self) -> &[DrillMove] {
        &self.line.news
    }

    /// The right moves, once the player has missed them.
    pub fn shown(&self) -> Vec<Point> {
        if matches!(self.line.state, DrillState::Missed { .. }) { self.moves() } else { Vec::new() }
    }

    /// What to tell the player of a miss.
    pub fn correction(&self) -> Option<Phrase> {
        let DrillState::Missed { tried } = self.line.state else { return None };
        let moves = Phrase::one_of(self.moves());
        Some(match tried {
            Some(tried) => {
                phrase!("drill.wrong", "not {tried}: the repertoire plays {moves}", tried, moves)
            }
            None => phrase!("drill.shown", "the repertoire plays {moves}", moves),
        })
    }

    /// How many positions were answered rightly in this sitting, and how many were missed.
    pub fn score(&self) -> (usize, usize) {
        (self.right, self.missed)
    }

    /// Why progress could not be read or saved, since this was last asked.
    pub fn trouble(&mut self) -> Vec<StorageError> {
        std::mem::take(&mut self.trouble)
    }

    /// The counts as they are now.
    pub fn standing(&self) -> DrillStanding {
        let now = self.storage.now();
        let mut standing = DrillStanding::default();
        for key in self.repertoire.questions(&self.starts, self.side) {
            match self.schedule.due(key).map(|due| due.saturating_sub(now)) {
                None => standing.new += 1,
                Some(Duration::ZERO) => standing.due += 1,
                Some(wait) => {
                    standing.learned += 1;
                    standing.next_due = Some(standing.next_due.map_or(wait, |it| it.min(wait)));
                }
            }
        }
        standing
    }

    /// Takes the player's move, and answers a right one. A move that the referee refuses is no miss.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        if self.line.state == DrillState::Ended {
            return Err(MoveError::GameOver(point.into()));
        }
        self.line.game.check(point)?;
        let is_right = self.repertoire.accepts(self.line.game.position(), point);
        self.count(is_right);
        if is_right {
            self.line.news.clear();
            self.make(point);
            self.go_on();
        } else {
            self.line.state = DrillState::Missed { tried: Some(point) };
        }
        Ok(())
    }

    /// Shows the right moves, which counts as a miss.
    pub fn show(&mut self) {
        if self.line.state == DrillState::Asked {
            self.count(false);
            self.line.state = DrillState::Missed { tried: None };
        }
    }

    /// Starts the line to the most urgent position, or if nothing is due any line.
    pub fn next_line(&mut self) {
        self.just_missed = std::mem::take(&mut self.line.missed);
        let route = self.route(&self.starts).or_else(|| self.any_route(&self.starts));
        let (start, way) = route.expect("a drill has a question");
        let start = self.starts[start].clone();
        let lead_in = self.lead_in(&start, &way);
        let comment = self.repertoire.comment(start.position()).to_owned();
        self.line = Line::from(start);
        self.line.news.push(DrillMove { stone: None, comment });
        way[..lead_in].iter().for_each(|&point| self.make(point));
        self.go_on();
    }

    /// How many moves of the way are played for the player. Where several moves are right, the
    /// player could turn off for ever, so the line starts after the last such choice if its goal is
    /// due, or if the line before reached nothing new.
    fn lead_in(&self, start: &Game, way: &[Point]) -> usize {
        let mut position = start.position().clone();
        let mut last_choice = 0;
        for (played, &point) in (1..).zip(way) {
            let is_right =
                |&other: &Point| other != point && self.repertoire.accepts(&position, other);
            let has_choice = self.repertoire.moves(&position, self.side).iter().any(is_right);
            if position.to_move() == self.side && (has_choice || !self.line.has_taught) {
                last_choice = played;
            }
            position.place(point);
        }
        match self.urgency(position.key(), self.storage.now()) {
            Some(Urgency::New) if self.line.has_taught => 0,
            Some(_) => last_choice,
            None => 0,
        }
    }

    /// The computer moves if it is its turn, and then the player is asked if the line goes on.
    fn go_on(&mut self) {
        if self.line.game.to_move() != self.side {
            let here = slice::from_ref(&self.line.game);
            let route = self.route(here).or_else(|| self.any_route(here));
            let reply = route.map_or_else(|| self.moves(), |(_, way)| way);
            reply.first().into_iter().for_each(|&point| self.make(point));
        }
        let is_asked = self.line.game.to_move() == self.side && !self.moves().is_empty();
        self.line.state = if is_asked { DrillState::Asked } else { DrillState::Ended };
    }

    fn make(&mut self, point: Point) {
        let stone = Some((self.line.game.to_move(), point));
        self.line.game.play_on(point).expect("the repertoire's moves are on empty points");
        let comment = self.repertoire.comment(self.line.game.position()).to_owned();
        self.line.news.push(DrillMove { stone, comment });
    }

    fn moves(&self) -> Vec<Point> {
        self.repertoire.moves(self.line.game.position(), self.side)
    }

    fn route(&self, from: &[Game]) -> Option<(usize, Vec<Point>)> {
        let now = self.storage.now();
        self.repertoire.route(from, self.side, |key| self.urgency(key, now))
    }

    fn any_route(&self, from: &[Game]) -> Option<(usize, Vec<Point>)> {
        self.repertoire.route(from, self.side, |_| Some(fastrand::u32(..)))
    }

    fn urgency(&self, key: PositionKey, now: Duration) -> Option<Urgency> {
        match self.schedule.due(key) {
            None => Some(Urgency::New),
            Some(due) if due > now => None,
            Some(_) if self.just_missed.contains(&key) => Some(Urgency::JustMissed),
            Some(due) => Some(Urgency::Due(due)),
        }
    }

    /// Only the first try at a position counts.
    fn count(&mut self, is_right: bool) {
        if self.line.state != DrillState::Asked {
            return;
        }
        let key = self.line.game.position().key();
        let now = self.storage.now();
        self.line.has_taught |= self.urgency(key, now).is_some();
        if is_right {
            self.right += 1;
        } else {
            self.missed += 1;
            self.line.missed.insert(key);
        }
        let answer = Answer { key, seconds: now.as_secs(), is_right };
        if self.schedule.take(answer) {
            self.trouble
                .extend(journal::add(&*self.storage, Kind::DRILL, &[answer.to_string()]).err());
        }
    }
}

impl From<Game> for Line {
    fn from(game: Game) -> Line {
        let state = DrillState::Ended;
        Line { game, state, news: Vec::new(), missed: HashSet::new(), has_taught: false }
    }
}

impl DrillStanding {
    /// Whether nothing is new or due.
    pub fn is_done(&self) -> bool {
        self.new + self.due == 0
    }
}

/// `3 due, 12 new, 40 learned`, or when the next is due.
impl Phrased for DrillStanding {
    fn phrase(&self) -> Phrase {
        let DrillStanding { new, due, learned, next_due } = *self;
        match next_due.filter(|_| self.is_done()).map(|wait| wait.as_secs().div_ceil(3600) as usize)
        {
            None => phrase!(
                "drill.standing",
                "{due} due, {new} new, {learned} learned",
                due,
                new,
                learned
            ),
            Some(n @ ..48) => phrase!(
                "drill.done-hours",
                "all is learned for now: come back in {n} {n|hour|hours}",
                n
            ),
            Some(hours) => phrase!(
                "drill.done-days",
                "all is learned for now: come back in {n} days",
                n = hours.div_ceil(24)
            ),
        }
    }
}
