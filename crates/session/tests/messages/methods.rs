use narabe_classic::{Level, minimax};
use narabe_session::methods::Defect;
use serde_json::{Value, json};

use crate::host::{Home, Host, list, place};

fn step(place: &Value, pruning: &str, step: &Value) -> Value {
    json!({"type": "step", "place": place, "iq": null, "pruning": pruning, "only": [], "step": step})
}

#[test]
fn a_search_is_stepped_to_its_first_cut() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let place = place("tictactoe", "b2 a3 c1 a1 a2");
    assert!(host.ask(step(&place, "none", &json!(0)), "frame")["next_cut"].is_null());
    let first = host.ask(step(&place, "alpha-beta", &json!(0)), "frame");
    assert_eq!(list(&first["outline"]).len() as u64, first["nodes"]);

    let cut = host.ask(step(&place, "alpha-beta", &first["next_cut"]), "frame");
    let here = list(&cut["stack"]).last().unwrap();
    assert!(here["alpha"].as_i64().unwrap() >= here["beta"].as_i64().unwrap());
    assert_eq!(list(&here["children"]).last().unwrap()["progress"], "cut");
    assert_eq!(list(&cut["board"]["stones"]).len(), 4 + list(&cut["stack"]).len());

    let mut request = step(&place, "none", &json!(0));
    request["only"] = json!(["b2"]);
    assert_eq!(host.refusal(request)["message"], "b2 is not an empty cell of the board");
}

#[test]
fn every_example_can_be_stepped_through_and_has_cuts() {
    let home = Home::default();
    let mut host = Host::at(&home);
    for example in list(&host.ask(json!({"type": "exhibits"}), "exhibits")["examples"]) {
        let mut request = step(&example["place"], "alpha-beta", &json!(u32::MAX));
        request["only"] = example["only"].clone();
        let end = host.ask(request, "frame");
        assert!(end["saved"].as_u64() > Some(0), "{example}");
    }
}

#[test]
fn each_defects_story_is_what_the_levels_do() {
    let [room, stale, shapes] = Defect::all();
    assert_eq!(room.scene.moves.map(|it| it.to_string()), ["e8", "e2"]);

    let remembered = stale.before.unwrap().moves;
    assert!(stale.scene.moves.iter().all(|it| ["b8", "f8"].contains(&it.to_string().as_str())));
    let values = |position, iq| minimax::think(position, Level::new(iq).unwrap(), &|| false).moves;
    let branches = values(stale.scene.game.position(), 4);
    let value = |point| branches.iter().find(|it| it.point == point).unwrap().value;
    assert!(remembered.into_iter().all(|point| value(point) < 0));
    assert_eq!(stale.scene.moves.map(value), [0, 0]);

    let [bare, mended] = shapes.scene.moves;
    let branches = values(shapes.scene.game.position(), 5);
    let value = |point| branches.iter().find(|it| it.point == point).unwrap().value;
    assert!(mended == shapes.point && value(mended) > 0 && value(bare) == 0);
}

#[test]
fn the_win_tables_weights_add_up_to_wintables_scores() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let place = place("standard", "h8 i9 h9 h10 h7 a1 h5");
    let lines = host.ask(json!({"type": "win-table", "place": place}), "lines");
    assert_eq!(list(&lines).len(), 572);
    let heat = &host.replies(json!({"type": "explain", "place": place, "player": "wintable"}))[0];
    for cell in list(&heat["cells"]) {
        let through = list(&lines).iter().filter(|it| list(&it["points"]).contains(&cell["point"]));
        let weights = Vec::from_iter(through.map(|it| &it["weights"]));
        let sum = |side: usize| weights.iter().filter_map(|it| it[side].as_i64()).sum::<i64>();
        assert_eq!(json!([sum(1), sum(0)]), json!([cell["attack"], cell["defence"]]));
    }
}
