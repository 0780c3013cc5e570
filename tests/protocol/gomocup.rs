//! Gomocup's commands, and the habits of its managers.

use std::collections::HashSet;

use narabe_rules::{Game, Rule, Size, Variant};

use crate::manager::{EngineProcess, PROGRAM, drawn, xy};

/// The engine wins at the star, and must otherwise stop the opponent at 4,2.
const RACE: &str = "
    1 1 1 1 * . .
    . . . . . . .
    2 2 2 2 . . .";

#[test]
fn about_is_the_very_first_line() {
    let mut engine = EngineProcess::launch();
    engine.send("about");
    let about = engine.line();
    let keys = about.split(", ").map(|field| field.split_once("=\"").unwrap().0);
    assert_eq!(Vec::from_iter(keys), ["name", "version", "author", "country"]);
}

#[test]
fn two_engines_play_whole_games_under_every_rule() {
    for (number, rule, width, height) in [
        (0, Rule::Freestyle, 20, 20),
        (1, Rule::Standard, 11, 7),
        (4, Rule::Renju, 15, 15),
        (8, Rule::CaroOverlines, 5, 5),
        (9, Rule::Caro, 6, 9),
    ] {
        let size = Size::new(width, height).unwrap();
        let mut game = Game::new(Variant::new(rule, size, 5).unwrap());
        let mut engines = [(); 2]
            .map(|()| EngineProcess::started(&format!("INFO rule {number}|INFO max_node 500")));
        for engine in &mut engines {
            assert_eq!(engine.ask(&format!("RECTSTART {width},{height}")), "OK");
        }
        let mut request = String::from("BEGIN");
        while game.outcome().is_none() {
            let (x, y) = engines[game.moves().len() % 2].ask_move(&request);
            game.play(size.point(x, y).unwrap()).unwrap();
            request = format!("TURN {x},{y}");
        }
    }
}

#[test]
fn board_fields_are_owners_in_any_order_and_any_number() {
    let mut engine = EngineProcess::started("");
    for first in ['1', '2'] {
        let (stones, stars) = drawn(first, RACE);
        assert_eq!(engine.ask_move(&format!("BOARD|{stones}")), stars[0]);
    }
    assert_eq!(engine.ask_move("BOARD|0,2,2|1,2,2|2,2,2|3,2,2|DONE"), (4, 2));
    assert_eq!(engine.ask_move("BOARD|DONE"), (7, 7));
}

#[test]
fn the_rule_decides_whether_six_in_a_row_wins() {
    let drawing = "
        1 1 1 . 1 1 .
        . . . . . . .
        2 2 2 2 . . .";
    // Under renju the first stone listed is Black's, and only White wins with six.
    for (rule, first, wins) in [
        (0, '1', true),
        (1, '1', false),
        (4, '1', false),
        (4, '2', true),
        (8, '1', true),
        (9, '1', false),
    ] {
        let mut engine = EngineProcess::started(&format!("INFO rule {rule}"));
        let answer = engine.ask_move(&format!("BOARD|{}", drawn(first, drawing).0));
        assert_eq!(answer, if wins { (3, 0) } else { (4, 2) }, "rule {rule}");
    }
}

#[test]
fn a_rule_that_is_not_played_is_refused_at_each_request_until_it_is_changed() {
    let mut engine = EngineProcess::started("");
    for rule in [2, 3, 5, 6, 10, 16, -1] {
        assert_eq!(engine.transcript(&format!("INFO rule {rule}")), [""; 0]);
        for request in ["BEGIN", "TURN 7,7", "BOARD|DONE", "SWAP2BOARD|DONE"] {
            assert!(engine.ask(request).starts_with(&format!("ERROR rule {rule} is not played")));
        }
    }
    assert_ne!(engine.ask_move("INFO rule 0|TURN 7,7"), (7, 7));
}

#[test]
fn a_faulty_value_is_told_of_with_the_next_move() {
    let mut engine = EngineProcess::started("");
    let quiet =
        "INFO timeout_turn soon|INFO folder C:\\My Games|INFO evaluate 3,4|INFO game_type 2|INFO";
    assert_eq!(engine.transcript(quiet), [""; 0]);
    let lines = engine.transcript("BEGIN");
    assert_eq!(lines[0], "MESSAGE INFO timeout_turn was ignored: \"soon\" is not a whole number");
    assert_eq!(lines.last().unwrap(), "7,7");
}

#[test]
fn refusals_name_the_cause_and_change_nothing() {
    let mut engine = EngineProcess::launch();
    assert_eq!(engine.ask("BEGIN"), "ERROR there is no board yet: send START first");
    assert_eq!(engine.ask("INFO max_node 1000|START 15"), "OK");
    assert_eq!(engine.ask("PLAY 3,4"), "3,4");
    for (request, answer) in [
        ("START 4", "ERROR a 4x4 board is not played: sizes run from 5 to 26"),
        ("RECTSTART 27,5", "ERROR a 27x5 board is not played: sizes run from 5 to 26"),
        ("START big", "ERROR start: expected a board size, such as 15, not \"big\""),
        ("TURN 15,0", "ERROR 15,0 is off the 15x15 board"),
        ("TURN -1,-1", "ERROR turn: expected a point, such as 7,7, not \"-1,-1\""),
        ("TAKEBACK 0,0", "ERROR there is no stone on 0,0"),
        ("BOARD|1,1,1|1,1,2|DONE", "ERROR 1,1 is occupied"),
        ("BOARD|1,1,1|2,2,3|3,3,1|DONE", "ERROR line 2: dead points belong to the continuous game"),
        ("SWAP2BOARD|1,1|DONE", "ERROR swap2 asks after 0, 3 or 5 stones, not 1"),
        ("HELLO\u{1b}[2J there", "UNKNOWN \"HELLO\\u{1b}[2J\" is not a command"),
        ("TURN 3,4", "ERROR 3,4 is occupied"),
    ] {
        assert_eq!(engine.ask(request), answer);
    }
    assert_eq!(
        engine.ask("BOARD|1,1,1|RESTART"),
        "ERROR \"RESTART\" came before the DONE of a list"
    );
    assert_eq!(engine.line(), "OK");
    assert_eq!(engine.ask("PLAY 3,4"), "3,4");
}

#[test]
fn takeback_undoes_moves_of_either_side() {
    let mut engine = EngineProcess::started("");
    let own = engine.ask("BOARD|0,0,2|9,9,1|1,0,2|14,0,1|2,0,2|DONE");
    assert_eq!(engine.ask(&format!("TAKEBACK {own}")), "OK");
    assert_eq!(engine.ask("PLAY 0,14"), "0,14");
    assert_eq!(engine.ask("TURN 3,0"), "4,0");
    assert_eq!(engine.transcript("TAKEBACK 4,0|TAKEBACK 3,0"), ["OK", "OK"]);
    assert_eq!(engine.ask("TURN 4,0"), "3,0");
}

#[test]
fn the_judge_does_not_wait_and_any_line_ending_is_read() {
    for ending in ["\r\n", "\r", "\n\n"] {
        let mut engine = EngineProcess::launch();
        let settings =
            "\u{feff}START 20|INFO timeout_turn 5000|INFO TIMEOUT_MATCH 120000|info rule 0";
        let script = format!("{settings}|INFO time_left 119990|BOARD|{}|", drawn('1', RACE).0);
        engine.send_bytes(script.replace('|', ending).as_bytes());
        assert_eq!(engine.line(), "OK");
        assert_eq!(engine.listen().1, "4,0");
    }
}

#[test]
fn a_move_comes_when_the_game_is_lost_or_over_or_the_clock_is_spent() {
    let only_defence_is_a_foul = "
        . . . . . 2 .
        . . . . . 2 .
        . . . . . 2 .
        . . . . . 2 .
        . . 1 1 1 * 1 1";
    let (stones, foul) = drawn('1', only_defence_is_a_foul);
    for clock in ["", "INFO time_left -500", "INFO timeout_turn 0"] {
        let mut engine = EngineProcess::started(&format!("INFO rule 4|{clock}"));
        assert_ne!(engine.ask_move(&format!("BOARD|{stones}")), foul[0]);
        assert_eq!(engine.ask_move(&format!("{clock}|BOARD|{}", drawn('1', RACE).0)), (4, 0));
        let answer = engine.ask_move("BOARD|0,0,2|1,0,2|2,0,2|3,0,2|4,0,2|DONE");
        assert!(answer.0 > 4 || answer.1 > 0);
    }
}

#[test]
fn the_last_point_is_played_even_if_it_is_a_foul() {
    let mut engine = EngineProcess::started("INFO rule 4");
    assert_eq!(engine.ask("RECTSTART 6,3"), "OK");
    let (stones, stars) = drawn('1', "1 1 * 1 1 1 \n 2 2 1 2 2 2 \n 2 2 2 1 2 2");
    assert_eq!(engine.ask_move(&format!("BOARD|{stones}")), stars[0]);
    assert_eq!(engine.ask("BEGIN"), "ERROR the board is full");
}

#[test]
fn swap2board_lays_three_stones_and_takes_the_better_colour() {
    let mut engine = EngineProcess::started("INFO rule 1");
    let laid = engine.ask("SWAP2BOARD|DONE");
    assert_eq!(laid.split(' ').map(xy).collect::<HashSet<_>>().len(), 3, "{laid}");
    assert_eq!(engine.ask("SWAP2BOARD|7,7|0,0|8,7|DONE"), "SWAP");
    assert_eq!(engine.ask("SWAP2BOARD|7,7|0,0|8,7|14,0|8,8|DONE"), "SWAP");
    assert_ne!(engine.ask_move("SWAP2BOARD|0,0|7,7|14,14|DONE"), (7, 7));
    assert_ne!(engine.ask_move("SWAP2BOARD|0,0|7,7|14,14|8,7|0,14|DONE"), (7, 7));
}

#[test]
fn flags_are_few() {
    let run = |flag| assert_cmd::Command::new(PROGRAM).arg(flag).write_stdin("START 15").assert();
    run("--force-utf8").success().stdout("OK\n");
    assert!(
        String::from_utf8_lossy(&run("--help").success().get_output().stdout).contains("Examples")
    );
    run("--fast")
        .failure()
        .stderr("pbrain-narabe: \"--fast\" is not a flag of this program: try --help\n");
}
