//! Playing a match's games, several at a time.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use narabe_engine::{Stopwatch, Timer};

use crate::built_in::BuiltIn;
use crate::outside::Outside;
use crate::plan::Fixture;
use crate::player::{Halt, Player};
use crate::starts::Dealer;
use crate::{Brain, Cluster, Error, Log, Plan, Played, Standings, referee};

/// How a match is run. None of this changes which games are played.
#[derive(Debug)]
#[non_exhaustive]
pub struct Runner {
    /// How many games are played at a time.
    pub parallel: usize,
    /// Stopping it ends the match, and drops the games under way.
    pub stop: Stopwatch,
    /// Gets every line to and from the outside engines.
    pub log: Option<Log>,
    /// Where the games are played, if not on this machine.
    pub cluster: Option<Cluster>,
}

impl Default for Runner {
    fn default() -> Runner {
        Runner { parallel: 1, stop: Stopwatch::start(), log: None, cluster: None }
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
        finished: &mut dyn FnMut(&Standings, &Played) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let plan = standings.plan();
        let done: HashSet<u64> = standings.games().iter().map(|game| game.number).collect();
        let queue = Mutex::new(plan.schedule().filter(|game| !done.contains(&game.number)));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let dealer = &Dealer::default();
        let workers = standings.remaining().min(self.parallel.max(1) as u64);
        thread::scope(|scope| {
            // However this ends, the workers must stop before the scope waits for them.
            let _stop = StopOnDrop(&self.stop);
            let (results, inbox) = mpsc::sync_channel(0);
            for _ in 0..workers {
                let results = results.clone();
                thread::Builder::new()
                    .stack_size(16 << 20)
                    .spawn_scoped(scope, move || self.work(plan, dealer, &next, &results))
                    .map_err(|error| Error::Plan(format!("cannot start a thread: {error}")))?;
            }
            drop(results);
            for played in inbox {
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
        plan: &Plan,
        dealer: &Dealer,
        next: &dyn Fn() -> Option<Fixture>,
        results: &mpsc::SyncSender<Result<Played, Error>>,
    ) {
        let mut seated = Vec::new();
        while let Some(fixture) = next().filter(|_| !self.stop.stopped()) {
            let result = match &self.cluster {
                Some(cluster) => cluster.play_game(plan, fixture, &self.stop),
                None => self.play(plan, fixture, dealer, &mut seated),
            };
            // Whatever stopped the match may have hit the engine too, which is not its fault.
            let result = result.transpose().filter(|_| !self.stop.stopped());
            if result.is_none_or(|result| results.send(result).is_err()) {
                return;
            }
        }
    }

    /// Plays one game, with players who leave after it.
    pub(crate) fn play_alone(
        &self,
        plan: &Plan,
        fixture: Fixture,
    ) -> Result<Option<Played>, Error> {
        self.play(plan, fixture, &Dealer::default(), &mut Vec::new())
    }

    /// Plays one game on this machine. Gives nothing if it was stopped.
    fn play<'a>(
        &'a self,
        plan: &'a Plan,
        fixture: Fixture,
        dealer: &Dealer,
        seated: &mut Vec<(usize, Box<dyn Player + 'a>)>,
    ) -> Result<Option<Played>, Error> {
        // Players stay from game to game, but only two at a time take up memory.
        seated.retain(|(entrant, _)| fixture.seats.contains(entrant));
        let [mut first, mut second] = fixture.seats.map(|entrant| {
            let kept = seated.iter().position(|seat| seat.0 == entrant);
            kept.map_or_else(|| self.player(plan, entrant), |at| seated.swap_remove(at).1)
        });
        let stones = dealer.stones(&plan.start, plan.variant, fixture.round, &self.stop);
        let play =
            |stones: Vec<_>| referee::play(plan, fixture, &stones, [&mut *first, &mut *second]);
        let result = stones.and_then(play);
        seated.extend(fixture.seats.into_iter().zip([first, second]));
        match result {
            Ok(played) => Ok(Some(played)),
            Err(Halt::Failed(error)) => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn player<'a>(&'a self, plan: &'a Plan, entrant: usize) -> Box<dyn Player + 'a> {
        let entrant = &plan.entrants[entrant];
        match &entrant.brain {
            Brain::BuiltIn(player) => {
                Box::new(BuiltIn::new(*player, entrant, plan.seed, &self.stop))
            }
            Brain::Outside(program) => Box::new(Outside::new(entrant, program, plan.variant, self)),
        }
    }
}

struct StopOnDrop<'a>(&'a Stopwatch);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
