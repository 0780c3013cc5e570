//! One game between two players.

use narabe_rules::opening::{Action, Choice};
use narabe_rules::{Game, Outcome, Point, Side};

use crate::clock::Clock;
use crate::plan::Fixture;
use crate::player::{Effort, Halt, Player};
use crate::{Plan, Played, Reason, Usage, Verdict};

/// A player in a game.
struct Seat<'a> {
    name: &'a str,
    player: &'a mut dyn Player,
    clock: Clock<'a>,
    usage: Usage,
}

impl Seat<'_> {
    /// Puts a question on the clock.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut dyn Player, &Clock) -> Result<(T, Effort), Halt>,
    ) -> Result<T, Halt> {
        let (answer, effort) = question(self.player, &self.clock).inspect_err(|halt| {
            if let Halt::Forfeit(Reason::Time, _) = halt {
                let waited = Effort { time: self.clock.fatal(), ..Effort::default() };
                self.usage.add(&Usage::of(waited, false));
            }
        })?;
        let (allowed, lost) = (self.clock.allowed(), effort.time > self.clock.fatal());
        self.usage.add(&Usage::of(effort, effort.time > allowed && !lost));
        self.clock.charge(effort.time);
        if lost {
            let (taken, allowed) = (effort.time.as_millis(), allowed.as_millis());
            return Err(Halt::Forfeit(
                Reason::Time,
                format!("took {taken} ms with {allowed} ms to spend"),
            ));
        }
        Ok(answer)
    }
}

/// A game under way.
struct Table<'a> {
    plan: &'a Plan,
    /// Black's seat and White's.
    seats: [Seat<'a>; 2],
    game: Game,
    opening: usize,
    opening_actions: String,
    /// Who was last spoken to, and so is to blame for a forfeit.
    asked: Side,
}

/// Plays a game to its end. A forfeit is such an end, and no error.
pub(crate) fn play(
    plan: &Plan,
    fixture: Fixture,
    stones: &[Point],
    [first, second]: [&mut dyn Player; 2],
) -> Result<Played, Halt> {
    let seat = |index: usize, player| {
        let entrant = &plan.entrants[fixture.seats[index]];
        let clock = Clock::new(&entrant.limits);
        Seat { name: &entrant.name, player, clock, usage: Usage::default() }
    };
    let (seats, game) = ([seat(0, &mut *first), seat(1, &mut *second)], Game::new(plan.variant));
    let mut table =
        Table { plan, seats, game, opening: 0, opening_actions: String::new(), asked: Side::Black };
    let (winner, reason, detail) = match table.play_out(fixture.number, stones) {
        Ok(()) => table.ending(),
        Err(Halt::Forfeit(reason, what)) => {
            let loser = &mut table.seats[table.asked as usize];
            loser.player.discard();
            (Some(table.asked.opponent()), reason, format!("{} {what}", loser.name))
        }
        Err(halt) => return Err(halt),
    };
    let [black, white] = &table.seats;
    Ok(Played {
        number: fixture.number,
        black: black.name.to_owned(),
        white: white.name.to_owned(),
        result: Verdict::of(winner),
        reason,
        detail,
        opening: table.opening,
        opening_actions: table.opening_actions,
        moves: table.game.moves().to_vec(),
        usage: [black.usage, white.usage],
    })
}

impl Table<'_> {
    fn play_out(&mut self, number: u64, stones: &[Point]) -> Result<(), Halt> {
        for &point in stones {
            let problem =
                |error| crate::Error::Plan(format!("the book is for another game: {error}"));
            self.game.play(point).map_err(|error| Halt::Failed(problem(error)))?;
        }
        self.opening = self.game.moves().len();
        for side in Side::BOTH {
            self.asked = side;
            self.seats[side as usize].player.new_game(number)?;
        }
        self.follow_opening_rule()?;
        let most = self.plan.draw_after.unwrap_or(usize::MAX);
        while self.game.outcome().is_none() && self.game.position().stone_count() < most {
            self.asked = self.game.to_move();
            let seat = &mut self.seats[self.asked as usize];
            let turn = match seat.player.announced() {
                Some(turn) => turn,
                None => seat.ask(|player, clock| player.choose(&self.game, clock))?,
            };
            self.game.play_as_recorded(turn).map_err(Halt::illegal)?;
        }
        Ok(())
    }

    fn follow_opening_rule(&mut self) -> Result<(), Halt> {
        let mut opening = self.plan.opening().map_err(Halt::Failed)?;
        while !opening.is_over() {
            self.asked = opening.side_of(opening.actor());
            let seat = &mut self.seats[self.asked as usize];
            for action in seat.ask(|player, clock| player.decide(&opening, clock))? {
                opening.act(action).map_err(Halt::illegal)?;
                if action == Action::Choose(Choice::Swap) {
                    self.seats.swap(0, 1);
                }
                self.game = opening.game().clone();
                (self.opening, self.opening_actions) =
                    (self.game.moves().len(), opening.transcript());
            }
        }
        Ok(())
    }

    fn ending(&self) -> (Option<Side>, Reason, String) {
        let Some(outcome) = self.game.outcome() else {
            let stones = self.game.position().stone_count();
            return (None, Reason::StoneLimit, format!("draw: {stones} stones are on the board"));
        };
        let reason = match outcome {
            Outcome::Foul { .. } => Reason::Foul,
            Outcome::BothPassed => Reason::Passes,
            _ if outcome.winner().is_some() => Reason::Row,
            _ => Reason::FullBoard,
        };
        (outcome.winner(), reason, outcome.to_string())
    }
}
