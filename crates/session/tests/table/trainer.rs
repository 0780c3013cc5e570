//! Which puzzle comes next, and what counts as solved.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use narabe_session::{MemoryStorage, PuzzleFilter, PuzzleLog, Storage, Trainer};
use narabe_study::puzzles::lines::Kind;
use narabe_study::puzzles::{Finish, Goal, MoveVerdict, Puzzle, shipped};

fn trainer(storage: &Arc<MemoryStorage>) -> Trainer {
    Trainer::new(storage.clone(), Some(shipped()[100..103].to_vec()))
}

fn next(trainer: &mut Trainer) -> usize {
    trainer.pose_next(PuzzleFilter::default());
    trainer.number_of(trainer.attempt().unwrap().puzzle().id())
}

fn play_right(trainer: &mut Trainer) {
    let attempt = trainer.open_attempt().unwrap();
    let point = attempt.whole_line()[attempt.game().moves().len()];
    let verdict = attempt.known_verdict(point).unwrap().unwrap();
    trainer.play(point, verdict).unwrap();
}

fn finish(trainer: &mut Trainer) -> Option<Finish> {
    while trainer.open_attempt().is_some() {
        play_right(trainer);
    }
    trainer.attempt().unwrap().finish()
}

#[test]
fn untried_puzzles_come_first_and_then_the_one_that_has_waited_longest() {
    let storage = Arc::default();
    for (number, finish, then) in [
        (2, Finish::Failed, Some(1)),
        (1, Finish::Helped, Some(3)),
        (3, Finish::Solved, Some(2)),
        (2, Finish::Solved, Some(1)),
        (2, Finish::Failed, Some(1)),
        (1, Finish::Solved, None),
    ] {
        PuzzleLog::default()
            .record_finish(&*storage as &MemoryStorage, shipped()[99 + number].id(), finish)
            .unwrap();
        let trainer = trainer(&storage);
        assert_eq!(trainer.due(PuzzleFilter::default()).map(|id| trainer.number_of(id)), then);
    }
}

#[test]
fn skipping_goes_round_all_whether_or_not_they_have_been_tried() {
    let mut trainer = trainer(&Arc::default());
    for _ in 0..3 {
        next(&mut trainer);
        trainer.give_up();
    }
    let mut round = Vec::from_iter((0..9).map(|_| next(&mut trainer)));
    assert!(round.windows(2).all(|pair| pair[0] != pair[1]), "{round:?}");
    round.truncate(3);
    round.sort_unstable();
    assert_eq!(round, [1, 2, 3]);
}

#[test]
fn help_and_moves_outlast_a_reload() {
    let storage = Arc::default();
    let mut first = trainer(&storage);
    next(&mut first);
    first.hint();
    first.play("a1".parse().unwrap(), MoveVerdict::Fails(None));
    play_right(&mut first);

    let mut second = trainer(&storage);
    next(&mut second);
    assert_eq!(second.attempt(), first.attempt());
    assert_eq!(finish(&mut second), Some(Finish::Helped));

    let mut third = trainer(&storage);
    assert!(third.pose(shipped()[100].id()));
    assert_eq!(finish(&mut third), Some(Finish::Solved), "a new attempt starts clean");
}

#[test]
fn a_hint_in_another_tab_is_help() {
    let storage = Arc::default();
    let [mut one, mut other] = [trainer(&storage), trainer(&storage)];
    assert_eq!(next(&mut one), next(&mut other));
    other.hint();
    assert_eq!(finish(&mut one), Some(Finish::Helped));
}

#[test]
fn a_skip_after_help_has_failed_and_a_plain_one_or_an_unclear_move_has_not() {
    let mut trainer = trainer(&Arc::default());
    next(&mut trainer);
    trainer.play("a1".parse().unwrap(), MoveVerdict::Unclear);
    assert_eq!(next(&mut trainer), 2);
    trainer.hint();
    next(&mut trainer);
    let failed = trainer.puzzles(PuzzleFilter { failed: true, ..PuzzleFilter::default() });
    assert_eq!(Vec::from_iter(failed.map(|it| it.0)), [2]);
}

/// Sets the next of all the shipped puzzles, and solves it if `solves` says so of it.
fn train(trainer: &mut Trainer, solves: impl FnOnce(&Puzzle) -> bool) -> Puzzle {
    trainer.pose_next(PuzzleFilter::default());
    let puzzle = trainer.attempt().unwrap().puzzle().clone();
    if solves(&puzzle) {
        finish(trainer);
    } else {
        trainer.give_up();
    }
    puzzle
}

#[test]
fn a_failed_puzzle_comes_back_after_three_others_and_once_solved_after_twenty_more() {
    let storage = Arc::<MemoryStorage>::default();
    let mut trainer = Trainer::new(storage.clone(), None);
    let failed = train(&mut trainer, |_| false);
    assert_eq!(failed, shipped()[0]);
    let mut turns = Vec::new();
    for turn in 1..=50 {
        if turn == 10 {
            trainer = Trainer::new(storage.clone(), None);
        }
        if train(&mut trainer, |_| true) == failed {
            assert_eq!(trainer.log().rating_change(), None, "only a first attempt is rated");
            turns.push(turn);
        }
    }
    assert_eq!(turns, [4, 25]);
    assert_eq!(PuzzleLog::read(&*storage).rating(), trainer.log().rating());
}

#[test]
fn one_who_fails_all_still_gets_a_new_puzzle_every_other_time() {
    let mut trainer = Trainer::new(Arc::<MemoryStorage>::default(), None);
    let ids = HashSet::<_>::from_iter((0..30).map(|_| train(&mut trainer, |_| false).id()));
    assert!((15..25).contains(&ids.len()), "{}", ids.len());
}

#[test]
fn the_rating_finds_a_players_strength_and_picks_puzzles_to_suit() {
    for strength in [800, 1400] {
        let mut trainer = Trainer::new(Arc::<MemoryStorage>::default(), None);
        let set = Vec::from_iter((0..45).map(|_| train(&mut trainer, |it| it.rating() < strength)));
        let rating = trainer.log().rating();
        assert!(rating.abs_diff(strength) < 200, "{rating} for {strength}");
        assert!(set[30..].iter().all(|it| it.rating().abs_diff(strength) < 300));
        let new = HashMap::<_, _>::from_iter(set.iter().map(|it| (it.id(), it.goal())));
        assert_eq!(new.values().filter(|&&it| it == Goal::Defence).count(), new.len() / 3);
    }
}

#[test]
fn progress_on_the_first_releases_puzzles_stays_and_a_failed_one_comes_back() {
    let storage = Arc::<MemoryStorage>::default();
    let progress = "narabe progress 1\n40db46d0e6 failed\ncf46b4f9e8 solved\n32f1a3eafd solved\n";
    storage.append_journal(Kind::PROGRESS, progress).unwrap();
    let mut trainer = Trainer::new(storage, None);
    let log = trainer.log();
    assert_eq!(log.puzzles().filter(|it| log.standing(it.id()).is_solved()).count(), 2);
    train(&mut trainer, |_| true);
    assert_eq!(train(&mut trainer, |_| true).id().to_string(), "40db46d0e6");
}
