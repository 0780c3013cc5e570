//! Which puzzle comes next, and what counts as solved.

use std::sync::Arc;

use narabe_session::{MemoryStorage, PuzzleFilter, PuzzleLog, Trainer};
use narabe_study::puzzles::{Finish, MoveVerdict, shipped};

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
