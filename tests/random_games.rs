//! Ten thousand games across all rules, sizes and players: no panic, and no illegal move.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use narabe_engine::Timer;
use narabe_players::{Computer, Method, Player, ThinkLimits};
use narabe_rules::{Game, Move, Rule, Size, Variant};

/// Says to stop after so many looks, so that a seed gives the same game on any machine.
struct Impatient(AtomicU32);

impl Timer for Impatient {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stopped(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |looks| looks.checked_sub(1)).is_err()
    }
}

/// Small boards are the likelier, for there the edges and a full board come into play. About 300
/// games have a board of any size, and each takes as long as seven of the others.
fn variant(random: &mut Rng) -> Variant {
    let longest = if random.u8(..32) == 0 { Size::LONGEST } else { 8 };
    let size = Size::new(random.usize(3..=longest), random.usize(3..=longest)).unwrap();
    let connect = if random.bool() { 5 } else { random.usize(3..=6) };
    Variant::new(*random.choice(Rule::ALL).unwrap(), size, connect)
        .unwrap_or_else(|_| variant(random))
}

fn player(random: &mut Rng) -> Player {
    let method = random.choice(Method::ALL).unwrap();
    method.at_level(&random.u8(method.levels()).to_string()).unwrap()
}

/// Two players, for whom some moves are made at random: that leads where good play does not.
fn play(seed: u64, computer: &mut Computer) {
    let random = &mut Rng::with_seed(seed);
    let mut game = Game::new(variant(random));
    let players = [player(random), player(random)];
    let strays = random.u8(..60);
    let limits =
        ThinkLimits { nodes: Some(random.u64(1..100)), seed: Some(seed), ..ThinkLimits::default() };
    computer.clear();
    while game.outcome().is_none() {
        let position = game.position();
        let player = players[game.to_move() as usize];
        let legal = Vec::from_iter(position.legal_points());
        let turn = if !legal.is_empty() && random.u8(..100) < strays {
            Move::Place(legal[random.usize(..legal.len())])
        } else {
            let timer = Impatient(random.u32(..4).into());
            computer.think(player, position, &limits, &timer, &mut |_| {}).best()
        };
        if legal.is_empty() {
            assert_eq!(turn, Move::Pass, "seed {seed}: {player} in\n{position:?}");
            return;
        }
        assert!(
            turn != Move::Pass && game.check(turn).is_ok(),
            "seed {seed}: {player} plays {turn} in\n{position:?}"
        );
        game.play(turn).unwrap();
    }
}

fn play_every_other_game(first: u64) {
    let mut computer = Computer::new(1, 1 << 16);
    (first..10_000).step_by(2).for_each(|seed| play(seed, &mut computer));
}

#[test]
fn even_seeds() {
    play_every_other_game(0);
}

#[test]
fn odd_seeds() {
    play_every_other_game(1);
}
