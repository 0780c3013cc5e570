//! Playing a match's games, several at a time.

use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use narabe_players::{Stopwatch, Timer};

use crate::built_in::BuiltIn;
use crate::competitor::{Competitor, NoAnswer};
use crate::outside::Outside;
use crate::plan::Fixture;
use crate::starts::OpeningCache;
use crate::{EntrantKind, MatchError, MatchGame, MatchPlan, ProtocolLog, Standings, referee};

/// Plays a match's games somewhere else, each by [`Runner::play_alone`].
pub trait RemoteHost: Debug + Send + Sync {
    /// Plays one game. Gives nothing once `stop` is stopped.
    fn play(
        &self,
        plan: &MatchPlan,
        fixture: Fixture,
        stop: &Stopwatch,
    ) -> Result<Option<MatchGame>, MatchError>;
}

/// How a match is run. None of this changes which games are played.
#[derive(Debug)]
pub struct Runner {
    /// How many games are played at a time.
    pub parallel: usize,
    /// Stopping it ends the match, and drops the games under way.
    pub stop: Stopwatch,
    /// Gets every line to and from the outside engines.
    pub log: Option<ProtocolLog>,
    /// Where the games are played, if not on this machine.
    pub remote: Option<Arc<dyn RemoteHost>>,
}

impl Default for Runner {
    fn default() -> Runner {
        Runner { parallel: 1, stop: Stopwatch::start(), log: None, remote: None }
    }
}

impl Runner {
    /// Plays the games that `standings` lacks, until they or its SPRT are finished or the match is
    /// stopped. Each game is added and then shown to `finished`, which may end the match.
    ///
    /// Every engine has ended by the time this returns.
    pub fn run(
        &self,
        standings: &mut Standings,
        finished: &mut dyn FnMut(&Standings, &MatchGame) -> ControlFlow<()>,
    ) -> Result<(), MatchError> {
        let plan = standings.plan();
        let done: HashSet<u64> = standings.games().iter().map(|game| game.number).collect();
        let queue = Mutex::new(plan.schedule().filter(|game| !done.contains(&game.number)));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let openings = &OpeningCache::default();
        let workers = standings.remaining().min(self.parallel.max(1) as u64);
        thread::scope(|scope| {
            // However this ends, the workers must stop before the scope waits for them.
            let _stop = StopOnDrop(&self.stop);
            let (results, finished_games) = mpsc::sync_channel(0);
            for _ in 0..workers {
                let results = results.clone();
                thread::Builder::new()
                    .stack_size(16 << 20)
                    .spawn_scoped(scope, move || self.work(plan, openings, &next, &results))
                    .map_err(|error| MatchError::Plan(format!("cannot start a thread: {error}")))?;
            }
            drop(results);
            for played in finished_games {
                let played = played?;
                standings.add(played.clone());
                if finished(standings, &played).is_break() || standings.remaining() == 0 {
                    break;
                }
            }
            Ok(())
        })
    }

    fn work(
        &self,
        plan: &MatchPlan,
        openings: &OpeningCache,
        next: &dyn Fn() -> Option<Fixture>,
        results: &mpsc::SyncSender<Result<MatchGame, MatchError>>,
    ) {
        let mut kept = Vec::new();
        while let Some(fixture) = next().filter(|_| !self.stop.stopped()) {
            let result = match &self.remote {
                Some(remote) => remote.play(plan, fixture, &self.stop),
                None => self.play(plan, fixture, openings, &mut kept),
            };
            // Whatever stopped the match may have hit the engine too, which is not its fault.
            let result = result.transpose().filter(|_| !self.stop.stopped());
            if result.is_none_or(|result| results.send(result).is_err()) {
                return;
            }
        }
    }

    /// Plays one game on this machine, with players that end after it. Gives nothing if it was stopped.
    pub fn play_alone(
        &self,
        plan: &MatchPlan,
        fixture: Fixture,
    ) -> Result<Option<MatchGame>, MatchError> {
        self.play(plan, fixture, &OpeningCache::default(), &mut Vec::new())
    }

    /// Plays one game on this machine. Gives nothing if it was stopped.
    fn play<'a>(
        &'a self,
        plan: &'a MatchPlan,
        fixture: Fixture,
        openings: &OpeningCache,
        kept: &mut Vec<(usize, Box<dyn Competitor + 'a>)>,
    ) -> Result<Option<MatchGame>, MatchError> {
        // Players stay from game to game, but only two at a time take up memory.
        kept.retain(|(entrant, _)| fixture.seats.contains(entrant));
        let [mut first, mut second] = fixture.seats.map(|entrant| {
            let found = kept.iter().position(|seat| seat.0 == entrant);
            found.map_or_else(|| self.player(plan, entrant), |at| kept.swap_remove(at).1)
        });
        let stones = openings.stones(&plan.start, plan.variant, fixture.round, &self.stop);
        let play =
            |stones: Vec<_>| referee::play(plan, fixture, &stones, [&mut *first, &mut *second]);
        let result = stones.and_then(play);
        kept.extend(fixture.seats.into_iter().zip([first, second]));
        match result {
            Ok(played) => Ok(Some(played)),
            Err(NoAnswer::Failed(error)) => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn player<'a>(&'a self, plan: &'a MatchPlan, entrant: usize) -> Box<dyn Competitor + 'a> {
        let entrant = &plan.entrants[entrant];
        match &entrant.kind {
            EntrantKind::BuiltIn(player) => {
                Box::new(BuiltIn::new(*player, entrant, plan.seed, &self.stop))
            }
            EntrantKind::Guest => unreachable!("guests meet by `play_guests`"),
            EntrantKind::Outside(program) => {
                Box::new(Outside::new(entrant, program, plan.variant, self))
            }
        }
    }
}

struct StopOnDrop<'a>(&'a Stopwatch);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
