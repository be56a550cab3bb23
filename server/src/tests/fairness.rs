//! Servers that lie, and what the client says of them.

use serde_json::Value;
use wardroom_games::battleships::{Answer, Event, Move};
use wardroom_games::war;
use wardroom_protocol::{Message, Notice, Over, Reason, Seat, Step};

use super::world::{FLEET, World};

fn on_steps(mut change: impl FnMut(&mut Step) + 'static) -> Box<dyn FnMut(&mut Notice)> {
    Box::new(move |notice| {
        if let Notice::Step { step, .. } = notice {
            change(step);
        }
    })
}

fn hits_become_misses(step: &mut Step) {
    if let Ok(Event::Fired(mut shots)) = Event::decode(&step.event) {
        shots.iter_mut().for_each(|shot| shot.answer = Answer::Miss);
        step.event = Event::Fired(shots).encode();
    }
}

/// A match in which the first player, who is returned, has fired one hit.
fn one_shot_in(lie: Box<dyn FnMut(&mut Notice)>) -> (World, usize) {
    let mut world = World::with(&["Ann", "Bob"]);
    world.lie = lie;
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, FLEET);
    world.types(first, "A1");
    (world, first)
}

fn verdict(world: &mut World, who: usize) -> Value {
    world.types(who, "resign\ny").one("over")["verified"].clone()
}

fn come_back(world: &mut World, who: usize) {
    world.restart_client(who);
    world.settle();
}

#[test]
fn an_honest_match_is_verified_even_across_a_restart_of_the_client() {
    let (mut world, player) = one_shot_in(Box::new(|_| {}));
    come_back(&mut world, player);
    assert_eq!(verdict(&mut world, player), true);
    assert!(world.clients[player].ledgers.is_empty());
}

#[test]
fn a_hit_called_a_miss_gets_a_loud_warning() {
    let (mut world, player) = one_shot_in(on_steps(hits_become_misses));
    let ending = world.types(player, "resign\ny");
    assert_eq!(ending.one("over")["verified"], false);
    ending.says("THE SERVER CHEATED");
}

#[test]
fn a_lie_that_is_taken_back_after_a_restart_is_still_caught() {
    let (mut world, player) = one_shot_in(on_steps(hits_become_misses));
    world.lie = Box::new(|_| {});
    come_back(&mut world, player);
    come_back(&mut world, player);
    assert_eq!(verdict(&mut world, player), false);
}

#[test]
fn a_ship_moved_after_its_commitment_is_caught() {
    let (mut world, player) = one_shot_in(Box::new(|notice| {
        if let Notice::Over(Over { secrets, .. }) = notice {
            let secret = secrets.last_mut().unwrap();
            let Ok(Move::Place(mut ships)) = Move::decode(&secret.body) else { panic!() };
            ships[4].at = "A7".parse().unwrap();
            secret.body = Move::Place(ships).encode();
        }
    }));
    assert_eq!(verdict(&mut world, player), false);
}

#[test]
fn a_shot_moved_to_another_cell_is_caught() {
    let (mut world, player) = one_shot_in(on_steps(|step| {
        if let Ok(Event::Fired(mut shots)) = Event::decode(&step.event) {
            (shots[0].at, shots[0].answer) = ("H8".parse().unwrap(), Answer::Miss);
            step.event = Event::Fired(shots).encode();
        }
    }));
    assert_eq!(verdict(&mut world, player), false);
}

#[test]
fn withheld_secrets_and_invented_wins_are_caught() {
    let withhold = |n: &mut Notice| {
        if let Notice::Over(Over { secrets, .. }) = n {
            secrets.clear()
        }
    };
    let invent = |n: &mut Notice| {
        if let Notice::Over(over) = n {
            over.ruling.outcome.reason = Reason::Sunk
        }
    };
    for lie in [withhold, invent] {
        let (mut world, player) = one_shot_in(Box::new(lie));
        assert_eq!(verdict(&mut world, player), false);
    }
}

#[test]
fn a_card_that_was_not_on_top_is_caught() {
    let mut world = World::with(&["Ann"]);
    world.lie = on_steps(|step| {
        if let Ok(war::Event::Round(mut round)) = war::Event::decode(&step.event) {
            round.laid.0.swap(0, 1);
            round.winner = round.winner.map(Seat::other);
            step.event = war::Event::Round(round).encode();
        }
    });
    assert_eq!(world.types(0, "play war 3\nskip").one("over")["verified"], false);
}

#[test]
fn without_its_ledger_a_client_claims_nothing() {
    let (mut world, player) = one_shot_in(Box::new(|_| {}));
    world.clients[player].ledgers.clear();
    come_back(&mut world, player);
    come_back(&mut world, player);
    let ending = world.types(player, "resign\ny");
    assert_eq!(ending.one("over")["verified"], Value::Null);
    assert!(!ending.text().contains("verified"));
}
