//! A server that is restored from a backup, and a ledger that is damaged.

use serde_json::Value;

use super::world::World;

/// The same match each time, after some shots by turns. Returns its players in seat order.
fn played(shots: &[&str]) -> (World, [usize; 2]) {
    let mut world = World::with(&["Ann", "Bob"]);
    let players = world.sit_down("battleships sealed=off");
    world.place_and_fire(players, shots);
    (world, players)
}

fn verdicts(world: &mut World, [first, second]: [usize; 2]) -> [Value; 2] {
    [world.types(first, "resign\ny"), world.take(second)]
        .map(|it| it.one("over")["verified"].clone())
}

#[test]
fn play_goes_on_from_a_backup_and_is_called_neither_verified_nor_cheating() {
    let (mut world, players @ [first, second]) = played(&["A1", "A1", "B1", "B1", "C1"]);
    world.restart_client(second);
    world.restore(played(&["A1", "A1"]).0.store);
    for who in players {
        world.take(who).says("The server went back to move 4");
    }
    assert_eq!(world.types(first, "B1").one("shot")["result"], "sunk");
    assert_eq!(world.types(second, "H8").one("shot")["result"], "miss");
    world.restart_client(first);
    world.settle();
    assert_eq!(verdicts(&mut world, players), [Value::Null, Value::Null]);
}

#[test]
fn a_lost_move_that_the_opponent_has_since_played_differently_is_no_cheating() {
    let (mut world, players @ [first, second]) = played(&["A1", "A1", "B1"]);
    world.store = played(&["A1", "A1"]).0.store;
    world.crash(Default::default());
    world.connect(first);
    world.settle();
    world.types(first, "H8");
    world.connect(second);
    world.settle();
    world.take(second).says("went back");
    assert_eq!(verdicts(&mut world, players), [Value::Null, Value::Null]);
}

#[test]
fn a_match_that_had_ended_runs_again_for_its_players_and_a_watcher() {
    let (mut world, players @ [first, _]) = played(&["A1", "A1", "B1"]);
    verdicts(&mut world, players);
    let watcher = world.arrive("Cy", |_| {});
    world.restore(played(&["A1", "A1"]).0.store);
    world.take(first).says("went back");
    world.types(watcher, "watch 1");
    assert_eq!(world.types(first, "C1").one("shot")["at"], "C1");

    let (mut backup, _) = played(&["A1", "A1"]);
    backup.arrive("Cy", |_| {});
    world.restore(backup.store);
    world.take(watcher).says("went back");
    world.types(first, "D1");
    assert_eq!(world.take(watcher).one("shot")["at"], "D1");
}

#[test]
fn no_changed_digit_in_a_ledger_accuses_the_server() {
    let saved = |world: &World, who: usize| {
        serde_json::to_string(world.clients[who].ledgers.values().next().unwrap()).unwrap()
    };
    let (world, [first, _]) = played(&["A1"]);
    let text = saved(&world, first);
    let digits = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
    for at in digits.filter(|&at| at % 8 == 0 || text[..at].ends_with(':')) {
        let (mut world, players) = played(&["A1"]);
        let mut damaged = text.clone();
        damaged.replace_range(at..=at, if text[at..].starts_with('7') { "8" } else { "7" });
        let Ok(ledger) = serde_json::from_str(&damaged) else { continue };
        *world.clients[first].ledgers.values_mut().next().unwrap() = ledger;
        world.restart_client(first);
        world.settle();
        assert!(!world.take(first).text().contains("went back"));
        assert_eq!(verdicts(&mut world, players), [Value::Null, true.into()], "{damaged}");
    }
}

#[test]
fn a_ledger_does_not_grow_with_its_commitments() {
    let mut world = World::with(&["Ann"]);
    let mut size_after = |lines: &str| {
        world.types(0, lines);
        serde_json::to_string(world.clients[0].ledgers.values().next().unwrap()).unwrap().len()
    };
    let early = size_after("play josephus 100\n1");
    assert!(size_after(&["1"; 90].join("\n")) < early + 10);
}
