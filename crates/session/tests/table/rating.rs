//! Ratings: what counts, and how soon the even level is found.

use std::sync::Arc;
use std::time::Duration;

use narabe_players::{Opponent, ThinkLimits};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Rule, Side, Size, Variant};
use narabe_session::{
    Backup, FlowOptions, GameCommand, GameFlow, GameScore, Ladder, MemoryStorage, RatedGame,
    Rating, Ratings, SavedGame, Setup, Start, Step, Storage, Table,
};
use narabe_study::puzzles::lines::Kind;

use super::{answer_all, setup};

const NOW: Duration = Duration::ZERO;

/// A simulated player, whose results follow Elo's model against the ladder.
struct Simulated {
    strength: f64,
    rating: Rating,
}

impl Simulated {
    fn chance(&self, level: u8, start: Start) -> f64 {
        let lead = self.strength - self.rating.ladder.strength(level, start);
        1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
    }

    /// Plays the even opponent, and tells what its chance was.
    fn play(&mut self, start: Start, random: &mut fastrand::Rng) -> f64 {
        let level = self.rating.even_opponent(start).level();
        let chance = self.chance(level, start);
        let score = if random.f64() < chance { GameScore::Win } else { GameScore::Loss };
        let ladder = self.rating.ladder;
        self.rating.add(RatedGame { time: NOW, id: String::new(), ladder, level, start, score });
        chance
    }
}

/// `--nocapture` prints the figures that docs/reference/strength.md gives.
#[test]
fn simulated_players_of_every_strength_settle_within_ten_games() {
    let mut random = fastrand::Rng::with_seed(1);
    let ladders = Ladder::ALL.iter().filter(|it| it.game != "tictactoe");
    let cases = ladders.flat_map(|it| [(it, Start::First), (it, Start::Second)]);
    let cases = Vec::from_iter(cases).repeat(20);
    for below in 1..=8 {
        // The squared error, whether the level is one of the two nearest, and the next five games.
        let mut sums = [0.0; 3];
        for &(ladder, start) in &cases {
            let [low, high] = [below, below + 1].map(|level| ladder.strength(level, start));
            let strength = low + random.f64() * (high - low);
            let mut player = Simulated { strength, rating: Rating::new(ladder) };
            assert_eq!(player.rating.even_opponent(start).level(), 1);
            (0..10).for_each(|_| _ = player.play(start, &mut random));
            sums[0] += (f64::from(player.rating.value().unwrap()) - strength).powi(2);
            let level = player.rating.even_opponent(start).level();
            sums[1] += f64::from(level == below || level == below + 1);
            sums[2] += (0..5).map(|_| player.play(start, &mut random)).sum::<f64>() / 5.0;
        }
        let [square, near, score] = sums.map(|sum| sum / cases.len() as f64);
        let error = square.sqrt();
        println!("above level {below}: off by {error:.0}, {near:.2} near, then scores {score:.2}");
        assert!(error < 200.0 && near > 0.75 && (0.43..0.57).contains(&score));
    }
}

#[test]
fn players_beyond_the_ladder_stay_at_its_ends() {
    let mut random = fastrand::Rng::with_seed(3);
    for ladder in Ladder::ALL {
        for (strength, end) in [(-1e4, 1), (1e4, *ladder.levels().end())] {
            let mut player = Simulated { strength, rating: Rating::new(ladder) };
            (0..10).for_each(|_| _ = player.play(Start::Second, &mut random));
            assert_eq!(player.rating.even_opponent(Start::Second).level(), end, "{}", ladder.game);
        }
    }
}

#[test]
fn the_even_level_follows_a_player_who_improves_and_allows_for_colour() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut player = Simulated { strength: 700.0, rating: Rating::new(&Ladder::ALL[0]) };
    for game in 0..150 {
        player.strength += if game < 100 { 8.0 } else { 0.0 };
        player.play(Start::First, &mut random);
    }
    assert!((f64::from(player.rating.value().unwrap()) - player.strength).abs() < 200.0);
    let [first, second] = [Start::First, Start::Second].map(|it| player.rating.even_opponent(it));
    assert!(first.level() > second.level());
}

fn flow_of(setup: Setup, storage: &Arc<MemoryStorage>) -> GameFlow {
    let mut flow = GameFlow::new(Table::new(setup).unwrap(), storage.clone()).without_pauses();
    flow.proceed(NOW);
    flow
}

fn even(variant: Variant) -> Setup {
    Setup { is_even: true, ..setup(variant, "engine") }
}

fn play_a1(flow: &mut GameFlow) {
    flow.apply(GameCommand::Step(flow.table().read("a1").unwrap()), NOW).unwrap();
    answer_all(flow);
}

fn resign(flow: &mut GameFlow) {
    flow.apply(GameCommand::Step(Step::Resign), NOW).unwrap();
}

fn note(flow: &GameFlow) -> String {
    flow.rating_note().map(|it| it.to_string()).unwrap_or_default()
}

fn results(storage: &MemoryStorage) -> usize {
    Ratings::read(storage).all().iter().map(|it| it.history.len()).sum()
}

fn reopened(flow: &GameFlow, storage: &Arc<MemoryStorage>) -> GameFlow {
    let saved = SavedGame::read(flow.sgf().into_bytes(), "copy").unwrap();
    GameFlow::resume(saved, storage.clone())
}

#[test]
fn a_game_counts_once_when_it_ends_however_it_is_resumed_or_copied() {
    let storage = Arc::default();
    let mut flow = flow_of(even(Variant::GOMOKU), &storage);
    assert_eq!(flow.table().setup().guest.to_string(), "engine:1");
    play_a1(&mut flow);
    flow.leave(NOW);
    assert_eq!(results(&storage), 0, "an abandoned game is not counted");

    let [mut one, mut other] = [(); 2].map(|()| reopened(&flow, &storage));
    resign(&mut one);
    resign(&mut other);
    assert_eq!(results(&storage), 1);
    assert!(note(&one).starts_with("Your first rating is"));
    assert_eq!(note(&reopened(&one, &storage)), note(&one));
    one.apply(GameCommand::Undo, NOW).unwrap();
    assert_eq!(note(&one), "The game's first result is rated, and stands.");
    resign(&mut one);
    assert_eq!(results(&storage), 1);

    one.apply(GameCommand::Rematch, NOW).unwrap();
    resign(&mut one);
    assert!(note(&one).contains(" (-"), "{}", note(&one));
    assert_eq!(Ratings::read(&*storage).at(Variant::usual(Rule::Renju)).value(), None);

    let restored = MemoryStorage::default();
    for added in [2, 0] {
        assert_eq!(Backup::of(&*storage).unwrap().0.restore(&restored).unwrap().results, added);
    }
    let rating = |storage| Ratings::read(storage).at(Variant::GOMOKU).value();
    assert_eq!(rating(&restored), rating(&*storage));
}

#[test]
fn help_of_any_kind_ends_the_rating_for_good() {
    let steps = [Step::SwapSides, Step::Edit("o15".parse().unwrap(), Some(Side::Black))];
    let limits = ThinkLimits { time: Some(Duration::from_millis(1)), ..ThinkLimits::default() };
    for (kind, cause) in ["colours", "stones", "taken back", "hint", "time"].iter().enumerate() {
        let storage = Arc::default();
        let mut flow = flow_of(even(Variant::GOMOKU), &storage);
        play_a1(&mut flow);
        match kind {
            0 | 1 => flow.apply(GameCommand::Step(steps[kind]), NOW).unwrap(),
            2 => [GameCommand::Undo, GameCommand::Redo]
                .iter()
                .for_each(|&it| flow.apply(it, NOW).unwrap()),
            3 => _ = flow.hint_question(NOW).unwrap(),
            _ => flow = flow.with_options(&FlowOptions { limits: limits.clone(), weights: None }),
        }
        let mut flow = reopened(&flow, &storage);
        resign(&mut flow);
        assert!(note(&flow).contains(cause) && results(&storage) == 0, "{}", note(&flow));
        flow.apply(GameCommand::Rematch, NOW).unwrap();
        assert!(note(&flow).starts_with("A rated game"));
    }
}

#[test]
fn only_some_set_ups_are_rated() {
    let board = |side, connect| {
        even(Variant::new(Rule::Freestyle, Size::new(side, side).unwrap(), connect).unwrap())
    };
    let mut begun = Game::new(Variant::GOMOKU);
    begun.play("h8".parse::<narabe_rules::Move>().unwrap()).unwrap();
    let gomoku = even(Variant::GOMOKU);
    let against = |opponent| setup(Variant::GOMOKU, opponent);
    for (setup, said) in [
        (against("engine:9"), "Your first"),
        (board(19, 5), "Your first"),
        (even(Variant::TIC_TAC_TOE), "Your first"),
        (Setup { opening: OpeningRule::Swap2, ..gomoku.clone() }, "Your first"),
        (board(9, 5), "Not rated: the levels are not measured"),
        (board(15, 4), "Not rated: the levels are not measured"),
        (Setup { has_coach: true, ..gomoku.clone() }, "Not rated: the coach"),
        (Setup { start: begun, ..gomoku }, "Not rated: it began from a set"),
        (against("engine:10"), "Not rated: only"),
        (against("wintable"), "Not rated: only"),
        (against("outside:rapfi"), "Not rated: only"),
        (against("human"), ""),
    ] {
        let storage = Arc::default();
        let is_shared = setup.guest == Opponent::Human;
        let mut flow = flow_of(setup, &storage);
        resign(&mut flow);
        assert!(note(&flow).starts_with(said) && note(&flow).is_empty() == is_shared, "{said}");
        assert_eq!(results(&storage), usize::from(said == "Your first"), "{said}");
    }
}

#[test]
fn a_rematch_follows_the_results_and_a_later_format_is_left_alone() {
    let storage = Arc::<MemoryStorage>::default();
    let mut flow = flow_of(even(Variant::GOMOKU), &storage);
    let won =
        "narabe ratings 1\n5 b gomoku engine:3 first win\nscrawl\n1 a gomoku engine:1 first win\n";
    storage.append_journal(Kind::RATINGS, won).unwrap();
    flow.apply(GameCommand::Rematch, NOW).unwrap();
    assert_eq!(flow.table().setup().guest.to_string(), "engine:5");
    let ratings = Ratings::read(&*storage);
    assert!(ratings.damage[0].to_string().contains("line 3"));
    assert_eq!(ratings.at(Variant::GOMOKU).history[0].0.id, "a");

    storage.replace_journal(Kind::RATINGS, "narabe ratings 2\n").unwrap();
    resign(&mut flow);
    assert!(note(&flow).contains("not stored yet: cannot use ratings: it has format 2"));
    storage.replace_journal(Kind::RATINGS, "").unwrap();
    flow.leave(NOW);
    assert_eq!(results(&storage), 1);
}
