use serde_json::{Value, json};

use crate::host::{Home, Host, list, place};

const MIDDLE_GAME: &str = "h8 i9 i7 g9 h9 h10 g8 i8";

#[test]
fn the_terms_of_every_cell_add_up_to_its_heat() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let place = place("gomoku", MIDDLE_GAME);
    host.replies(json!({"type": "weigh", "weights": {"own_near": 17}}));
    for (player, term) in
        [("experience:1", "points"), ("experience:4", "points"), ("wintable", "weight")]
    {
        let replies = host.replies(json!({"type": "explain", "place": place, "player": player}));
        let cells = list(&replies[0]["cells"]);
        let choice = &replies[1]["choice"];
        assert_eq!(cells.len(), 225 - 8);
        for cell in cells {
            let request = json!({"type": "inspect", "place": place, "player": player, "point": cell["point"]});
            let detail = host.ask(request, "inspection")["detail"].take();
            for kind in ["attack", "defence"] {
                let sum: i64 =
                    list(&detail[kind]).iter().map(|it| it[term].as_i64().unwrap()).sum();
                assert_eq!(cell[kind], sum, "{player} {cell}");
            }
        }
        let chosen = cells.iter().find(|cell| cell["point"] == choice["best"]).unwrap();
        assert_eq!(chosen["both"], choice["score"], "{player}");
    }
}

#[test]
fn an_unfolded_branch_has_the_opposite_value() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let place = place("tictactoe", "b2 b3");
    let choice =
        host.ask(json!({"type": "explain", "place": place, "player": "minimax:9"}), "choice");
    assert_eq!(choice["score"], 3);
    for branch in list(&choice["grounds"]["branches"]) {
        let request =
            json!({"type": "unfold", "place": place, "depth": 9, "path": [branch["point"]]});
        assert_eq!(host.ask(request, "branches")[0]["value"], -branch["value"].as_i64().unwrap());
    }
}

fn threats(game: &str, black: &str, white: &str) -> Vec<String> {
    let home = Home::default();
    let mut place = place(game, "");
    place["black"] = black.split_whitespace().collect();
    place["white"] = white.split_whitespace().collect();
    let threats = Host::at(&home).ask(json!({"type": "threats", "place": place}), "threats");
    let words =
        |it: &Value| format!("{} {} {} {}", it["side"], it["kind"], it["stones"], it["points"]);
    list(&threats).iter().map(|it| words(it).replace('"', "")).collect()
}

#[test]
fn threats_are_rows_and_forks() {
    assert_eq!(threats("gomoku", "g8 h8 i8", ""), ["black open-three [g8,h8,i8] [f8,j8]"]);
    assert_eq!(threats("gomoku", "a2", "b2 c2 e2 f2"), ["white one-short [b2,c2,e2,f2] [d2]"]);
    assert_eq!(threats("gomoku", "f8 g8 h6 h7", ""), ["black double-three [] [h8]"]);
    assert_eq!(threats("gomoku", "e8 f8 g8 h6 h7", "d8"), ["black four-three [] [h8]"]);
    assert_eq!(threats("tictactoe", "a1 c3", "b2"), ["black fork [] [a3]", "black fork [] [c1]"]);
}

#[test]
fn a_forbidden_fork_and_a_cramped_three_threaten_nothing() {
    assert_eq!(threats("renju", "f8 g8 h6 h7", ""), [""; 0]);
    assert_eq!(threats("gomoku", "g8 h8 i8", "e8 k8"), [""; 0]);
}

#[test]
fn at_tic_tac_toe_only_a_win_and_a_block_are_named() {
    let home = Home::default();
    let effect = |moves| {
        let place = place("tictactoe", moves);
        let request = json!({"type": "explain", "place": place, "player": "engine:10"});
        Host::at(&home).ask(request, "choice")["grounds"]["effect"].take()
    };
    assert_eq!(effect("a1 b2"), Value::Null);
    assert_eq!(effect("a1 b2 a2"), json!({"makes": "none", "stops": "five"}));
}
