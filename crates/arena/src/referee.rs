//! One game between two players.

use narabe_rules::opening::{Action, Choice};
use narabe_rules::{Game, Outcome, Point, Side};

use crate::adjudication::Adjudicator;
use crate::clock::MatchClock;
use crate::competitor::{Competitor, NoAnswer, SearchStats};
use crate::plan::Fixture;
use crate::{Entrant, MatchError, MatchGame, MatchPlan, MoveStats, Termination, Usage, Winner};

/// A player in a game.
struct MatchSeat<'a> {
    entrant: &'a Entrant,
    player: &'a mut dyn Competitor,
    clock: MatchClock<'a>,
    usage: Usage,
}

impl MatchSeat<'_> {
    /// Puts a question on the clock.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut dyn Competitor, &MatchClock) -> Result<(T, SearchStats), NoAnswer>,
    ) -> Result<(T, SearchStats), NoAnswer> {
        let (answer, stats) = question(self.player, &self.clock).inspect_err(|failure| {
            if let NoAnswer::Forfeit(Termination::Time, _) = failure {
                let waited = SearchStats { time: self.clock.deadline(), ..SearchStats::default() };
                self.usage.add(&Usage::of(waited, false));
            }
        })?;
        let allowed = self.clock.allowed();
        let lost = stats.time > self.clock.deadline();
        self.usage.add(&Usage::of(stats, stats.time > allowed && !lost));
        self.clock.charge(stats.time);
        if lost {
            let [taken, allowed] = [stats.time, allowed].map(|time| time.as_millis());
            return Err(NoAnswer::Forfeit(
                Termination::Time,
                format!("took {taken} ms with {allowed} ms to spend"),
            ));
        }
        Ok((answer, stats))
    }
}

/// How a game ended.
pub(crate) struct GameEnd {
    pub(crate) winner: Option<Side>,
    pub(crate) reason: Termination,
    pub(crate) detail: String,
}

/// A game under way.
struct RunningGame<'a> {
    plan: &'a MatchPlan,
    /// Black's seat and White's.
    seats: [MatchSeat<'a>; 2],
    game: Game,
    /// One for each of the game's moves.
    move_stats: Vec<Option<MoveStats>>,
    opening: usize,
    opening_actions: String,
    /// Who was last spoken to, and so is to blame for a forfeit.
    asked: Side,
}

/// Plays a game to its end. A forfeit is such an end, and no error.
pub(crate) fn play(
    plan: &MatchPlan,
    fixture: Fixture,
    stones: &[Point],
    [first, second]: [&mut dyn Competitor; 2],
) -> Result<MatchGame, NoAnswer> {
    let seat = |index: usize, player| {
        let entrant = &plan.entrants[fixture.seats[index]];
        let clock = MatchClock::new(&entrant.limits);
        MatchSeat { entrant, player, clock, usage: Usage::default() }
    };
    let mut running = RunningGame {
        plan,
        seats: [seat(0, &mut *first), seat(1, &mut *second)],
        game: Game::new(plan.variant),
        move_stats: Vec::new(),
        opening: 0,
        opening_actions: String::new(),
        asked: Side::Black,
    };
    let GameEnd { winner, reason, detail } = match running.play_out(fixture.number, stones) {
        Ok(end) => end,
        Err(NoAnswer::Forfeit(reason, what)) => {
            let loser = &mut running.seats[running.asked as usize];
            loser.player.discard();
            let detail = format!("{} {what}", loser.entrant.name);
            GameEnd { winner: Some(running.asked.opponent()), reason, detail }
        }
        Err(failure) => return Err(failure),
    };
    let [black, white] = &running.seats;
    Ok(MatchGame {
        number: fixture.number,
        black: black.entrant.name.clone(),
        white: white.entrant.name.clone(),
        result: Winner::of(winner),
        reason,
        detail,
        opening: running.opening,
        opening_actions: running.opening_actions,
        moves: running.game.moves().to_vec(),
        move_stats: running.move_stats,
        usage: [black.usage, white.usage],
    })
}

impl RunningGame<'_> {
    fn play_out(&mut self, number: u64, stones: &[Point]) -> Result<GameEnd, NoAnswer> {
        for &point in stones {
            let problem =
                |error| MatchError::Plan(format!("the book is for another game: {error}"));
            self.game.play(point).map_err(|error| NoAnswer::Failed(problem(error)))?;
        }
        self.count_opening();
        for side in Side::BOTH {
            self.asked = side;
            self.seats[side as usize].player.new_game(number)?;
        }
        self.follow_opening_rule()?;
        let mut adjudicator = Adjudicator::new(self.plan.adjudication);
        loop {
            let stones = self.game.position().stone_count();
            if let Some(end) = self.end_on_board().or_else(|| adjudicator.decision(stones)) {
                return Ok(end);
            }
            self.asked = self.game.to_move();
            let seat = &mut self.seats[self.asked as usize];
            let (turn, stats) = match seat.player.announced() {
                Some(announced) => announced,
                None => seat.ask(|player, clock| player.choose(&self.game, clock))?,
            };
            self.game.play_as_recorded(turn).map_err(NoAnswer::illegal)?;
            self.move_stats.push(Some(stats.into()));
            let score = stats.score.filter(|_| seat.entrant.evaluates_positions());
            adjudicator.record(self.asked, score);
        }
    }

    fn follow_opening_rule(&mut self) -> Result<(), NoAnswer> {
        let mut opening = self.plan.opening().map_err(NoAnswer::Failed)?;
        while !opening.is_over() {
            self.asked = opening.side_of(opening.actor());
            let seat = &mut self.seats[self.asked as usize];
            let (actions, _) = seat.ask(|player, clock| player.decide(&opening, clock))?;
            for action in actions {
                opening.act(action).map_err(NoAnswer::illegal)?;
                if action == Action::Choose(Choice::Swap) {
                    self.seats.swap(0, 1);
                    self.asked = self.asked.opponent();
                }
                self.game = opening.game().clone();
                self.opening_actions = opening.transcript();
                self.count_opening();
            }
        }
        Ok(())
    }

    /// Takes all the moves so far as the opening's.
    fn count_opening(&mut self) {
        self.opening = self.game.moves().len();
        self.move_stats.resize(self.opening, None);
    }

    /// The end by the rules, or by the match's limit of stones.
    fn end_on_board(&self) -> Option<GameEnd> {
        let Some(outcome) = self.game.outcome() else {
            let stones = self.game.position().stone_count();
            return (stones >= self.plan.draw_after?).then(|| GameEnd {
                winner: None,
                reason: Termination::StoneLimit,
                detail: format!("draw: {stones} stones are on the board"),
            });
        };
        let reason = match outcome {
            Outcome::Foul { .. } => Termination::Foul,
            Outcome::BothPassed => Termination::Passes,
            _ if outcome.winner().is_some() => Termination::Row,
            _ => Termination::FullBoard,
        };
        Some(GameEnd { winner: outcome.winner(), reason, detail: outcome.to_string() })
    }
}
