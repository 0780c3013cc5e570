//! Who chose each move, and why: as it was then, and after the game has been saved and read back.

use narabe_players::{Method, Opponent};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Rule, Side, parse_moves};
use narabe_session::{Origin, SavedGame, Step};

use super::*;

fn read_back(table: &Table) -> Table {
    SavedGame::read_table(table.to_record().to_sgf().as_bytes()).unwrap()
}

fn whys(table: &Table) -> Vec<String> {
    (0..table.game().moves().len()).map(|ply| table.recall(ply).unwrap().why()).collect()
}

/// The person takes the middle one of whatever is allowed, until the game has so many moves.
fn play_until(table: &mut Table, moves: usize, limits: &ThinkLimits) {
    let_computer_act(table, limits);
    while table.game().moves().len() < moves {
        let actions = table.opening().map(|opening| opening.allowed_actions());
        let free = || Step::Play(table.game().position().legal_points().nth(100).unwrap().into());
        table.act(actions.map_or_else(free, |all| Step::Open(all[all.len() / 2]))).unwrap();
        let_computer_act(table, limits);
    }
}

#[test]
fn every_opponent_under_every_rule_explains_the_move_that_it_played() {
    let players = Method::ALL
        .iter()
        .flat_map(|it| it.levels().map(|level| it.at_level(&level.to_string()).unwrap()));
    // A short time keeps the high levels quick. Whatever they find in it must be what is recalled.
    let limits = ThinkLimits { time: Some(std::time::Duration::from_millis(10)), ..quick(3) };
    for player in players {
        for (&opening, host_side) in
            OpeningRule::ALL.iter().zip(Side::BOTH.into_iter().cycle().skip(player.level().into()))
        {
            let setup = Setup {
                opening,
                host_side,
                ..setup(Variant::usual(Rule::Renju), &player.to_string())
            };
            let mut table = Table::new(setup).unwrap();
            play_until(&mut table, 8, &limits);
            for (ply, (played, why)) in table.game().moves().iter().zip(whys(&table)).enumerate() {
                assert!(
                    why.lines().next().unwrap().contains(&played.to_string()),
                    "{player} {opening} {ply}: {why}"
                );
            }
            let last = table.recall(table.last_computer_ply().unwrap()).unwrap();
            assert_eq!(
                last.thought().map(|it| (it.player, it.best())),
                Some((player, last.played)),
                "{opening}"
            );
            assert_eq!(whys(&read_back(&table)), whys(&table), "{player} {opening}");
        }
    }
}

#[test]
fn an_opening_says_who_chose_or_that_the_rule_did() {
    let begin = |opening, host_side| {
        let mut table =
            Table::new(Setup { opening, host_side, ..setup(Variant::GOMOKU, "experience:2") })
                .unwrap();
        play_until(&mut table, 3, &quick(1));
        table
    };
    let pro = begin(OpeningRule::Pro, Side::White);
    assert_eq!(
        pro.recall(0).unwrap().why(),
        "h8 was nobody's choice: the Pro rule allows no other point."
    );
    assert!(
        pro.recall(2).unwrap().why().contains("was chosen by engine level 5, under the Pro rule.")
    );

    let swap = begin(OpeningRule::Swap2, Side::Black);
    assert!((0..3).all(|ply| swap.recall(ply).unwrap().by == Some(Opponent::Human)));
    assert!(swap.last_computer_ply().is_none_or(|ply| ply >= 3));

    let mut chosen =
        Table::new(Setup { opening: OpeningRule::Swap, ..setup(Variant::GOMOKU, "experience:2") })
            .unwrap();
    play(&mut chosen, "h8 a1 h9");
    let why = chosen.last_choice_reasons().unwrap()[0].to_string();
    assert!(why.starts_with("To swap and take black was the choice of engine level 5"), "{why}");
}

#[test]
fn moves_that_a_game_was_set_up_with_are_nobodys_and_do_not_begin_it() {
    let mut setup = setup(Variant::GOMOKU, "wintable");
    parse_moves("h8 i9").unwrap().into_iter().for_each(|turn| setup.start.play(turn).unwrap());
    let table = read_back(&Table::new(setup.clone()).unwrap());
    assert_eq!((table.has_begun(), table.last_computer_ply()), (false, None));
    assert_eq!((table.recall(1).unwrap().origin, table.setup()), (Origin::Start, &setup));
}

#[test]
fn a_thought_outlasts_undo_and_redo_but_not_an_edit_of_its_move() {
    let mut table = table(Variant::GOMOKU, "engine:5");
    play(&mut table, "h8");
    let why = whys(&table);
    table.undo().unwrap();
    table.redo().unwrap();
    assert_eq!(whys(&table), why);

    let sgf = table.to_record().to_sgf();
    let at = sgf.find(";W[").unwrap();
    let edited = format!("{};W[aa]{}", &sgf[..at], &sgf[at + 6..]);
    let recalled = SavedGame::read_table(edited.as_bytes()).unwrap().recall(1).unwrap();
    assert!(matches!(recalled.origin, Origin::Forgotten(_)), "{recalled:?}");
}
