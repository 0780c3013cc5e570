//! What people do at a table.

use std::time::Duration;

use narabe_players::{Tally, TimeControl};
use narabe_records::{Ending, GameResult};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Move, Rule, Side, parse_moves};
use narabe_session::{Seat, Step, TableError};

use super::*;

fn edit(point: &str, stone: Option<Side>) -> Step {
    Step::Edit(point.parse().unwrap(), stone)
}

#[test]
fn undo_takes_back_the_persons_move_with_the_reply_and_redo_plays_both_again() {
    let mut table = table(Variant::TIC_TAC_TOE, "minimax:9");
    play(&mut table, "a1 a2");
    assert_eq!(moves(&table), "a1 b2 a2 a3");
    table.undo().unwrap();
    assert_eq!(moves(&table), "a1 b2");
    table.undo().unwrap();
    assert_eq!(table.undo(), Err(TableError::NothingToUndo));
    table.redo().unwrap();
    assert_eq!(moves(&table), "a1 b2");
    play(&mut table, "c3");
    assert_eq!(table.redo(), Err(TableError::NothingToRedo));
}

#[test]
fn the_computers_first_move_is_not_the_persons_to_take_back() {
    let mut setup = setup(Variant::TIC_TAC_TOE, "wintable");
    setup.host_side = Side::White;
    let mut table = Table::new(setup).unwrap();
    assert_eq!(table.act(table.read("a1").unwrap()), Err(TableError::ComputersTurn));
    let_computer_act(&mut table, &quick(1));
    assert_eq!(table.undo(), Err(TableError::NothingToUndo));
    assert_eq!(moves(&table), "b2");
}

#[test]
fn two_people_take_back_one_move_at_a_time_and_the_one_to_move_resigns() {
    let mut table = table(Variant::GOMOKU, "human");
    play(&mut table, "h8 i9 h9 h10");
    table.undo().unwrap();
    assert_eq!(moves(&table), "h8 i9 h9");
    table.act(Step::Resign).unwrap();
    assert_eq!(table.result(), Some(GameResult::Win(Side::Black, Ending::Resignation)));
    assert_eq!(table.act(Step::SwapSides), Err(TableError::Over));
    assert_eq!(table.act(edit("h8", None)), Err(TableError::Over));
}

#[test]
fn resigning_while_the_computer_thinks_is_the_persons_loss_and_voids_the_answer() {
    let mut table = table(Variant::GOMOKU, "wintable");
    table.act(table.read("h8").unwrap()).unwrap();
    let question = table.question(&quick(1), &Weights::default()).unwrap();
    table.act(Step::Resign).unwrap();
    assert_eq!(table.tally(), Tally { losses: 1, ..Tally::default() });
    table.undo().unwrap();
    let answer = question.answer(&mut Computer::default(), &Stopwatch::start(), &mut |_| {});
    assert_eq!(table.accept(&answer), Err(TableError::Stale));
}

#[test]
fn after_swapping_sides_a_win_of_the_old_colour_is_a_loss() {
    let mut setup = setup(Variant::TIC_TAC_TOE, "wintable");
    parse_moves("a1 b1 a2 b2")
        .unwrap()
        .into_iter()
        .for_each(|turn| setup.start.play(turn).unwrap());
    let mut table = Table::new(setup).unwrap();
    table.act(Step::SwapSides).unwrap();
    let_computer_act(&mut table, &quick(1));
    assert_eq!(moves(&table), "a1 b1 a2 b2 a3");
    assert_eq!(table.tally().losses, 1);
    table.rematch();
    assert_eq!((table.side_of(Seat::Host), moves(&table).as_str()), (Side::Black, "a1 b1 a2 b2"));
}

#[test]
fn a_foul_is_refused_with_its_reason_and_the_turn_stays() {
    let mut table = table(Variant::usual(Rule::Renju), "human");
    play(&mut table, "f8 a1 g8 a3 h6 a5 h7 a7");
    let refusal = table.act(table.read("h8").unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "h8 is forbidden: double three");
    assert_eq!(table.actor(), Some(Seat::Host));
}

#[test]
fn after_edits_each_classic_player_answers_as_from_a_fresh_set_up() {
    for opponent in ["minimax:2", "experience:1", "experience:4", "wintable"] {
        let mut edited = table(Variant::GOMOKU, opponent);
        play(&mut edited, "h8 c3");
        for step in [edit("h8", Some(Side::White)), edit("c3", None), edit("m2", Some(Side::Black))]
        {
            edited.act(step).unwrap();
        }
        edited.act(Step::GiveTurn(Side::White)).unwrap();
        let mut fresh = setup(Variant::GOMOKU, opponent);
        fresh.start = Game::from_position(edited.game().position().clone()).unwrap();
        let mut fresh = Table::new(fresh).unwrap();
        let_computer_act(&mut edited, &quick(1));
        let_computer_act(&mut fresh, &quick(1));
        assert_eq!(edited.game().moves().len(), 1);
        assert_eq!(edited.game().moves(), fresh.game().moves(), "{opponent}");
    }
}

#[test]
fn an_edit_can_end_the_game_and_another_can_mend_that() {
    let mut table = table(Variant::TIC_TAC_TOE, "human");
    play(&mut table, "a1 b1 a2 b2");
    table.act(edit("a3", Some(Side::Black))).unwrap();
    assert_eq!(table.tally().wins, 1);
    assert!(matches!(table.act(edit("b3", Some(Side::White))), Err(TableError::Setup(_))));
    table.act(edit("a3", None)).unwrap();
    assert_eq!(table.result(), None);
    assert_eq!(table.act(edit("a3", None)).unwrap_err().to_string(), "a3 has no stone");
    assert!(table.act(edit("d1", Some(Side::Black))).is_err());
}

#[test]
fn a_clock_runs_for_the_mover_gains_its_increment_and_loses_at_zero() {
    let seconds = Duration::from_secs;
    let mut setup = setup(Variant::GOMOKU, "human");
    setup.clock = Some(TimeControl::new(seconds(60), seconds(2)));
    let mut table = Table::new(setup).unwrap();
    let clocks = |table: &Table| [Seat::Host, Seat::Guest].map(|seat| table.time_left(seat));
    table.tick(seconds(10));
    play(&mut table, "h8");
    table.tick(seconds(59));
    assert_eq!(clocks(&table), [Some(seconds(52)), Some(seconds(1))]);
    table.tick(seconds(5));
    assert_eq!(table.result(), Some(GameResult::Win(Side::Black, Ending::Time)));
    table.undo().unwrap();
    assert_eq!((table.result(), clocks(&table)), (None, [Some(seconds(60)); 2]));
}

#[test]
fn a_pass_is_taken_in_renju_alone() {
    for (rule, is_taken) in [(Rule::Renju, true), (Rule::Omok, false)] {
        let mut table = table(Variant::usual(rule), "human");
        play(&mut table, "h8 i9 h9");
        assert_eq!(table.act(Step::Play(Move::Pass)).is_ok(), is_taken, "{rule}");
    }
}

#[test]
fn a_swap_in_the_opening_changes_the_seats_colours() {
    let mut setup = setup(Variant::GOMOKU, "human");
    setup.opening = OpeningRule::Swap2;
    let mut table = Table::new(setup).unwrap();
    play(&mut table, "h8 i9");
    assert_eq!(table.actor(), Some(Seat::Host));
    assert_eq!(table.act(edit("h8", None)), Err(TableError::EditInOpening));
    play(&mut table, "k6 swap");
    assert!(table.opening().is_none());
    assert_eq!((table.side_of(Seat::Host), table.actor()), (Side::White, Some(Seat::Host)));
    table.undo().unwrap();
    assert_eq!((table.side_of(Seat::Host), table.actor()), (Side::Black, Some(Seat::Guest)));
}

#[test]
fn the_computer_plays_either_part_of_every_opening_rule() {
    for &rule in OpeningRule::ALL {
        for (side, opponent) in [(Side::Black, "engine:3"), (Side::White, "wintable")] {
            let mut setup = setup(Variant::usual(Rule::Renju), opponent);
            setup.opening = rule;
            setup.host_side = side;
            let mut table = Table::new(setup).unwrap();
            let_computer_act(&mut table, &quick(2));
            while let Some(opening) = table.opening() {
                let allowed = opening.allowed_actions();
                table.act(Step::Open(allowed[allowed.len() / 2])).unwrap();
                let_computer_act(&mut table, &quick(2));
            }
            assert!(table.awaits_person(), "{rule}");
            assert_eq!(table.side_of(Seat::Host), table.game().to_move(), "{rule}");
        }
    }
}

#[test]
fn two_computers_play_a_whole_game_and_one_seed_repeats_it() {
    let game = |seed| {
        let mut setup = setup(Variant::GOMOKU, "engine:2");
        setup.host = "engine:4".parse().unwrap();
        let mut table = Table::new(setup).unwrap();
        assert_eq!(table.act(Step::Resign), Err(TableError::NoPerson));
        let_computer_act(&mut table, &quick(seed));
        assert!(table.result().is_some());
        moves(&table)
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn the_stones_of_an_opening_rule_are_not_reviewed() {
    let mut table =
        Table::new(Setup { opening: OpeningRule::Swap, ..setup(Variant::GOMOKU, "human") })
            .unwrap();
    play(&mut table, "a1 h8 o15 stay h9 i9");
    let record = table.to_record();
    let transcript = narabe_study::review::Transcript::past_opening(&record, record.end()).unwrap();
    assert!(transcript.moves().map(|it| it.0).eq([4, 5]));
}
