//! Matches under house rules, and the menu that chooses them.

use serde_json::json;

use super::world::World;

#[test]
fn the_rules_in_force_are_stated_in_the_lobby_at_the_start_and_on_request() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "open battleships fleet=2,3,1 touch=off again=on");
    world.types(1, "list").says("ships 3 2 1, no touching, a hit shoots again");
    let start = world.types(1, "join").one("start");
    assert_eq!((&start["fleet"], &start["touch"]), (&json!([3, 2, 1]), &json!(false)));
    let rules = world.types(1, "rules");
    for words in ["boat 1, destroyer 2, cruiser 3", "may not touch", "A hit shoots again"] {
        rules.says(words);
    }
}

#[test]
fn a_hit_shoots_again_in_a_sealed_match_that_is_verified_and_replayed() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships fleet=2,1 again=on");
    for who in [first, second] {
        assert_eq!(world.types(who, "A1\nA3 h\nready").one("placed")["sealed"], true);
    }
    world.types(first, "A1\nH8");
    let over = world.types(second, "A1\nA3\nB3").one("over");
    assert_eq!((&over["winner"], &over["verified"]), (&json!("you"), &json!(true)));
    assert_eq!(world.types(second, "review").one("review")["hits"], 3);
}

#[test]
fn a_volley_may_fall_beside_a_ship_that_it_has_just_sunk() {
    for sealed in ["on", "off"] {
        let mut world = World::with(&["Ann", "Bob"]);
        let game = format!("battleships salvo fleet=2,1 touch=off sealed={sealed}");
        let [first, second] = world.sit_down(&game);
        for who in [first, second] {
            world.types(who, "A1\nA3 h\nready");
        }
        world.types(first, "A1 B1");
        world.types(second, "H8");
        assert_eq!(world.types(first, "A3 B3").one("over")["verified"], true);
        assert_eq!(world.types(first, "review").one("review")["shots"][1]["at"], "B1");
    }
}

#[test]
fn the_menu_asks_about_house_rules_only_on_request() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play\nbattleships").says("4  house");
    world.types(0, "house").says("Which rules to start from?");
    world.types(0, "classic\n6 2").says("1 to 5 cells long, not 6");
    let start = world.types(0, "4 3 2\nn\ny\n\n").one("start");
    let options = json!({
        "rules": "classic", "fleet": "4,3,2", "touch": "off", "again": "on",
        "size": "8", "level": "medium",
    });
    assert_eq!(start["options"], options);
}

#[test]
fn back_takes_one_answer_back_and_then_leaves_the_menu() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play\nbattleships\nhouse\nsalvo");
    world.types(0, "back").says("Which rules to start from?");
    world.types(0, "Back.").says("4  house");
    world.types(0, "back").says("Which game?");
    world.types(0, "back").says("`play` the computer");
    let start = world.types(0, "play\nbattleships\nrussian\nback\nclassic\n6\neasy").one("start");
    assert_eq!(start["options"], json!({"rules": "classic", "size": "6", "level": "easy"}));
}
