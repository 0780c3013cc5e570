//! Matches between players of the calling program, on its own thread.

use narabe_players::Timer;
use narabe_rules::opening::{Action, Opening};
use narabe_rules::{Game, Move};

use crate::clock::MatchClock;
use crate::competitor::{Competitor, NoAnswer, SearchStats};
use crate::starts::OpeningCache;
use crate::{MatchError, Standings, Termination, referee};

/// The player of an [`EntrantKind::Guest`](crate::EntrantKind::Guest).
pub trait Guest {
    /// Gets ready for a game. The seed follows from the match's, the game's number and the entrant.
    fn new_game(&mut self, seed: u64);

    /// Its move, which the referee has yet to judge, or why it has none.
    fn choose(&mut self, game: &Game) -> Result<Move, String>;
}

/// Plays a match of two guests, one game after another. Stopping `stop` ends it, and drops the
/// game under way.
pub fn play_guests(
    standings: &mut Standings,
    [first, second]: [&mut dyn Guest; 2],
    stop: &dyn Timer,
) -> Result<(), MatchError> {
    let plan = standings.plan();
    let mut random = fastrand::Rng::with_seed(plan.seed);
    let mut first = SeatedGuest { guest: first, seed: random.u64(..), stop };
    let mut second = SeatedGuest { guest: second, seed: random.u64(..), stop };
    let openings = OpeningCache::default();
    for fixture in plan.schedule() {
        let mut seats: [&mut dyn Competitor; 2] = [&mut first, &mut second];
        seats.swap(0, fixture.seats[0]);
        let stones = openings.stones(&plan.start, plan.variant, fixture.round, stop);
        match stones.and_then(|stones| referee::play(plan, fixture, &stones, seats)) {
            Ok(played) => standings.add(played),
            Err(NoAnswer::Failed(error)) if !stop.stopped() => return Err(error),
            Err(_) => break,
        }
    }
    Ok(())
}

struct SeatedGuest<'a> {
    guest: &'a mut dyn Guest,
    seed: u64,
    stop: &'a dyn Timer,
}

impl Competitor for SeatedGuest<'_> {
    fn new_game(&mut self, number: u64) -> Result<(), NoAnswer> {
        self.guest.new_game(self.seed.wrapping_add(number));
        Ok(())
    }

    fn decide(
        &mut self,
        _: &Opening,
        _: &MatchClock,
    ) -> Result<(Vec<Action>, SearchStats), NoAnswer> {
        Err(NoAnswer::Failed(MatchError::Plan("a guest follows no opening rule".into())))
    }

    fn choose(&mut self, game: &Game, _: &MatchClock) -> Result<(Move, SearchStats), NoAnswer> {
        let answer = self.guest.choose(game);
        if self.stop.stopped() {
            return Err(NoAnswer::Stopped);
        }
        let failed = |why| NoAnswer::Forfeit(Termination::Crash, format!("failed: {why}"));
        // A call cannot be cut short, so a guest is off the clock.
        Ok((answer.map_err(failed)?, SearchStats::default()))
    }

    fn discard(&mut self) {}
}
