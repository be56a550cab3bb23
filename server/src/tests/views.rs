//! The view says how things stand, with no help from earlier events.

use serde_json::{Value, json};

use super::world::{FLEET, World};

fn screen(world: &World, who: usize) -> Value {
    serde_json::to_value(world.clients[who].console.view().screen).unwrap()
}

#[test]
fn a_restarted_client_has_the_same_view_of_each_game() {
    for (game, moves) in
        [("battleships", [FLEET, "A1"]), ("war", ["", ""]), ("josephus", ["1", "2"])]
    {
        let mut world = World::with(&["Ann", "Bob"]);
        let [first, second] = world.sit_down(game);
        let opening = screen(&world, first);
        world.types(second, moves[0]);
        world.types(first, &moves.join("\n"));
        let before = screen(&world, first);
        assert_ne!(before, opening, "{game}");
        world.restart_client(first);
        world.settle();
        assert_eq!(screen(&world, first), before, "{game}");
    }
}

#[test]
fn a_view_holds_the_other_fleet_only_once_the_match_is_over() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, FLEET);
    world.types(2, "watch 1");
    let visible = |world: &World, who| {
        let boards = &screen(world, who)["game"]["boards"];
        ["near", "far"].map(|side| !boards[side]["ships"].is_null())
    };
    assert_eq!([visible(&world, first), visible(&world, 2)], [[true, false], [false, false]]);
    world.types(second, "resign\ny");
    assert_eq!([visible(&world, first), visible(&world, 2)], [[true, true], [true, true]]);
}

#[test]
fn a_view_says_whose_turn_it_is_and_what_is_asked() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships salvo");
    world.types(first, FLEET);
    world.types(second, FLEET);
    let prompt =
        |who: usize| serde_json::to_value(world.clients[who].console.view().prompt).unwrap();
    assert_eq!(prompt(first)["turn"], json!({"game": "battleships", "action": "fire", "shots": 5}));
    assert_eq!(prompt(second)["kind"], "wait_for_move");
    assert_eq!(screen(&world, first)["phase"]["can_move"], true);
    assert_eq!(screen(&world, second)["phase"]["can_move"], false);
}
