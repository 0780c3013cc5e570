//! Yixin-Board's extensions.

use std::collections::HashSet;

use crate::manager::{EngineProcess, NO_LIMIT, drawn, xy};

const MIDDLE_GAME: &str = "yxboard|7,7,1|7,8,2|9,9,1|8,8,2|done";

fn yixin(settings: &str) -> EngineProcess {
    let mut engine = EngineProcess::started(settings);
    let ceilings = engine.transcript("yxshowinfo");
    assert!(ceilings[0].starts_with("MESSAGE INFO MAX_THREAD_NUM "));
    assert!(ceilings[1].starts_with("MESSAGE INFO MAX_HASH_SIZE "));
    engine
}

/// What follows `prefix` on the lines that have it.
fn after<'a>(prefix: &str, lines: &'a [String]) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

#[test]
fn rule_2_is_renju_and_its_fouls_are_shown() {
    let mut engine = yixin("info rule 2");
    let double_three = "yxboard|5,7,1|0,0,2|6,7,1|0,2,2|7,5,1|0,4,2|7,6,1|0,6,2|done|yxshowforbid";
    assert_eq!(engine.transcript(double_three), ["FORBID 0707."]);
    assert_eq!(engine.transcript("start 15 15|yxshowforbid"), ["OK", "FORBID ."]);
    assert_eq!(engine.transcript(&format!("info rule 0|{double_three}")), ["FORBID ."]);
}

#[test]
fn the_old_board_gives_width_and_height_but_points_by_row() {
    let mut engine = yixin("");
    assert_eq!(engine.ask("start 20 10"), "OK");
    let lines = engine.transcript("board|9,19,1|9,18,1|9,17,1|9,16,1|done");
    assert_eq!(lines.last().unwrap(), "9,15");
    assert!(lines[0].ends_with(" pv P1"), "{lines:?}");
}

#[test]
fn commands_that_are_left_out_pass_in_silence() {
    let mut engine = yixin("");
    let left_out = "yxdraw|yxblockpath|7,7|8,8|done|yxsetdatabase|C:\\a b.db|yxstop|yxhashclear";
    assert_eq!(engine.transcript(left_out), [""; 0]);
    let refusal = ["MESSAGE the hash table cannot be saved or loaded"];
    assert_eq!(EngineProcess::started("").transcript("yxhashdump|table.bin"), refusal);
}

#[test]
fn a_stop_brings_exactly_one_move_for_each_search() {
    for stop in ["yxstop", "STOP"] {
        let mut engine = yixin(NO_LIMIT);
        engine.send(&format!("{MIDDLE_GAME}|yxnbest 2"));
        assert!(engine.line().starts_with("MESSAGE depth "));
        let lines = engine.transcript(&format!("start 15|turn 7,7|{stop}|{stop}"));
        let answers = Vec::from_iter(lines.iter().filter(|line| !line.starts_with("MESSAGE ")));
        assert_eq!(answers.len(), 3, "{answers:?}");
        assert_eq!(answers[1], "OK");
        assert!(xy(answers[0]) != (7, 7) && xy(answers[2]) != (7, 7));
    }
}

#[test]
fn a_stop_while_idle_does_not_cut_the_next_search() {
    let search = format!("{MIDDLE_GAME}|yxnbest 1");
    let nodes = |commands: &str| {
        let lines = EngineProcess::started("").transcript(commands);
        lines[lines.len() - 2].split(' ').nth(6).unwrap().parse::<u64>().unwrap()
    };
    assert!(nodes(&search) > 1_000);
    assert_eq!(nodes(&format!("yxstop|{search}")), nodes(&search));
}

#[test]
fn detail_and_realtime_lines_come_only_on_request() {
    let search = format!("{MIDDLE_GAME}|yxnbest 3");
    let plain = yixin("").transcript(&search);
    assert!(plain[..plain.len() - 1].iter().all(|line| line.starts_with("MESSAGE depth ")));

    let lines = yixin("info show_detail 3").transcript(&search);
    let answer = lines.last().unwrap().as_str();
    assert_eq!(after("MESSAGE REALTIME BEST ", &lines).last(), Some(&answer));
    assert!(after("INFO PV ", &lines).ends_with(&["0", "DONE", "1", "DONE", "2", "DONE"]));
    let last_lines = after("INFO BESTLINE ", &lines).into_iter().rev().take(3);
    let firsts = Vec::from_iter(last_lines.map(|line| line.split(' ').next().unwrap()));
    assert_eq!((firsts[2], HashSet::<&&str>::from_iter(&firsts).len()), (answer, 3));

    let won = yixin("info show_detail 2").transcript("board|0,0,1|0,1,1|0,2,1|0,3,1|done");
    assert_eq!((after("INFO EVAL ", &won)[0], after("INFO WINRATE ", &won)[0]), ("+M1", "1.000"));
}

#[test]
fn blocked_points_outlive_start_until_they_are_lifted() {
    let mut engine = yixin("");
    let board = format!("board|{}", drawn('1', "\n. 1 1 1 1 .").0);
    assert_eq!(engine.ask("yxblock|0,0|5,0|done|start 15"), "OK");
    assert!(![(0, 0), (5, 0)].contains(&engine.ask_move(&board)));
    assert_eq!(engine.ask(&format!("yxblockundo|5,0|done|{board}")), "5,0");
    assert_eq!(engine.ask(&format!("yxblockreset|yxblock|5,0|done|{board}")), "0,0");
}

#[test]
fn turn_follows_yxboard_for_the_side_to_move() {
    let mut engine = yixin("");
    let black_to_move = "yxboard|0,0,1|0,9,2|1,0,1|2,9,2|2,0,1|14,14,2|done";
    assert_eq!(engine.ask(&format!("{black_to_move}|turn 3,0")), "4,0");
}

#[test]
fn balance_does_not_take_a_win() {
    let mut engine = yixin("info max_node 20000");
    let open_three = "yxboard|6,7,1|6,9,2|7,7,1|7,10,2|8,7,1|0,0,2|done";
    let winning = [(5, 7), (9, 7)];
    assert!(winning.contains(&engine.ask_move(&format!("{open_three}|yxnbest 1"))));
    assert!(!winning.contains(&engine.ask_move(&format!("{open_three}|yxbalanceone 0"))));
    let pair = engine.ask(&format!("{open_three}|yxbalancetwo 0"));
    let pair = Vec::from_iter(pair.split(' ').map(xy));
    assert!(pair.len() == 2 && pair[0] != pair[1] && !winning.contains(&pair[0]), "{pair:?}");
}

#[test]
fn pondering_fills_the_hash_in_silence_and_yields_to_any_command() {
    let mut engine = yixin("info hash_size 1024|info max_node 10|info pondering 1");
    engine.ask_move(&format!("{MIDDLE_GAME}|yxnbest 1"));
    let filled = (0..3_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        let [usage] = &engine.transcript("yxshowhashusage")[..] else { panic!("not silent") };
        !usage.starts_with("MESSAGE the hash table of 1 MB is 0.")
    });
    assert!(filled);
    assert_ne!(engine.ask_move("turn 0,0"), (0, 0));
    engine.send("end");
    assert_eq!(engine.final_lines(), [""; 0]);
}

#[test]
fn swap2_steps_are_answered_in_messages() {
    let mut engine = yixin("info rule 1");
    let laid = engine.transcript("yxswap2step1");
    let moves = Vec::from_iter(after("MESSAGE SWAP2 MOVE", &laid).iter().map(|line| &line[..1]));
    assert_eq!(moves, ["1", "2", "3"]);
    for (stones, step, answer) in [
        ("7,7,2|0,0,1|8,7,2", 2, "SWAP1 YES"),
        ("0,0,2|7,7,1|14,14,2", 2, "SWAP1 NO"),
        ("7,7,2|0,0,1|8,7,2|14,0,1|8,8,2", 3, "SWAP2 YES"),
        ("0,0,2|7,7,1|14,14,2|8,7,1|0,14,2", 3, "SWAP2 NO"),
    ] {
        let lines = engine.transcript(&format!("yxboard|{stones}|done|yxswap2step{step}"));
        assert_eq!(lines, [format!("MESSAGE SWAP2 {answer}")]);
    }
}

#[test]
fn soosorv_steps_are_answered_in_messages() {
    let mut engine = yixin("info rule 2");
    let mut step = |commands: &str| {
        let lines = engine.transcript(&format!("yxsoosorvstep{commands}"));
        Vec::from_iter(lines.iter().map(|line| line.replace("MESSAGE SOOSORV ", "")))
    };
    let laid = step("1");
    assert_eq!((laid.len(), laid[0].as_str()), (3, "MOVE1 7 7"));
    let three = "7,7|6,7|7,8";
    assert!(matches!(&step(&format!("2|{three}|done"))[..], [swap] if swap.starts_with("SWAP1 ")));
    let fourth = step(&format!("3|{three}|done"));
    assert!(fourth[0].starts_with("MOVE4 ") && fourth[0].split(' ').count() == 4, "{fourth:?}");
    assert_eq!(step(&format!("4 1|{three}|0,0|done")), ["SWAP2 NO"]);
    let offers = step(&format!("5 3|{three}|6,6|done"));
    assert_eq!((offers.len(), &*offers[0], &*offers[4]), (5, "MOVE5 REFRESH", "MOVE5 DONE"));
    assert_eq!(step(&format!("6|{three}|6,6|7,9|14,14|done")), ["MOVE5C 14 14"]);
    assert_eq!(step("6|7,7|done"), ["ERROR this step comes after 5 stones, not 1"]);
}

#[test]
fn one_of_a_persons_offers_is_kept_even_if_two_are_alike() {
    let mut engine = yixin("info rule 2");
    // Alike about the board's axis, and about the stones' own.
    for stones in ["7,7|6,7|5,7|8,7|6,6|6,8", "7,7|6,7|7,8|6,8|6,6|6,9"] {
        let lines = engine.transcript(&format!("yxsoosorvstep6|{stones}|done"));
        assert_eq!(lines, ["MESSAGE SOOSORV MOVE5C 6 6"]);
    }
}

#[test]
fn a_refused_stone_is_named_as_the_board_labels_it() {
    let lines = yixin("info rule 2").transcript("yxsoosorvstep2|7,7|6,7|7,11|done");
    assert_eq!(lines, ["ERROR move 3 goes within the central 5x5, and L8 is not"]);
}

#[test]
fn an_opening_is_laid_under_no_limit() {
    let mut engines = ["yxswap2step1", "yxsoosorvstep1"].map(|step| {
        let mut engine = yixin(&format!("info rule 2|{NO_LIMIT}"));
        engine.send(step);
        engine
    });
    for engine in &mut engines {
        let laid = [(); 3].map(|()| engine.line());
        assert!(laid[2].contains(" MOVE3 "), "{laid:?}");
    }
}
