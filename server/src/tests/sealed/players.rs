//! A player who lies, will not reveal, or stops answering.

use wardroom_console::{Cue, Login};
use wardroom_games::battleships::{Class, Move};
use wardroom_protocol::limits::CLAIM_AFTER;
use wardroom_protocol::{Message, Secret};

use super::*;
use crate::limits::REVEAL_TIME;

fn withhold(world: &mut World, cheat: usize) {
    world.forge =
        Box::new(move |who, request| who != cheat || !matches!(request, Request::Reveal { .. }));
}

fn answer_falsely(request: &mut Request, lie: Answer) {
    if let Request::Answer { body, .. } = request {
        let mut shots = super::shots_in(body);
        shots[0].answer = lie;
        *body = wardroom_games::battleships::Event::Fired(shots).encode();
    }
}

#[test]
fn a_liar_loses_at_the_reveal_and_both_are_told_why() {
    let (mut world, [first, second]) = played(&[]);
    world.forge = Box::new(|_, request| {
        answer_falsely(request, Answer::Miss);
        true
    });
    assert_eq!(world.types(first, "A1").one("shot")["result"], "miss");
    let shown = world.types(first, "resign\ny");
    assert_eq!(result(&shown), "you lied null");
    assert_eq!(shown.one("over")["rated"], true);
    shown.says("sealed fleet was illegal, or did not fit the answers given.");
    world.take(second).says("Your sealed fleet was illegal, or did not fit");
}

#[test]
fn an_illegal_fleet_loses_though_no_answer_was_wrong() {
    let (mut world, [first, second]) = seated("");
    let empty = Secret { step: 1, salt: [7; 32], body: Move::Place(Vec::new()).encode() };
    world.forge = Box::new(move |who, request| {
        match request {
            Request::Move { body, .. } if who == second => {
                *body = Move::Seal(empty.commitment()).encode()
            }
            // Its own client has no such fleet, and so only resigns.
            Request::Resign { id } if who == second => {
                *request = Request::Reveal { id: *id, secret: empty.clone() }
            }
            _ => {}
        }
        true
    });
    world.types(second, FLEET);
    world.types(first, FLEET);
    world.types(first, "resign\ny");
    world.types(second, "resign\ny");
    assert_eq!(result(&world.take(first)), "you lied null");
}

#[test]
fn an_answer_that_no_fleet_could_give_is_refused_and_the_shot_still_waits() {
    let (mut world, [first, second]) = played(&[]);
    world.forge = Box::new(|_, request| {
        answer_falsely(request, Answer::Sunk(Class::Carrier));
        true
    });
    assert_eq!(world.types(first, "A1").all("shot").len(), 0);
    world.take(second).says("No fleet could give that answer.");
    world.forge = Box::new(|_, _| true);
    restart(&mut world, second);
    assert_eq!(world.take(first).one("shot")["result"], "hit");
}

#[test]
fn a_winner_who_will_not_reveal_loses_and_the_other_is_free_meanwhile() {
    let (mut world, players @ [first, second]) = seated("");
    let last = nearly_won(&mut world, players);
    withhold(&mut world, first);
    world.types(first, &last);
    world.wait(3 * SECOND);
    let shown = world.take(second);
    assert_eq!(result(&shown), "opponent sunk null");
    assert_eq!(shown.one("over")["provisional"], true);
    world.types(second, "play war").one("start");

    world.wait(REVEAL_TIME - SECOND);
    assert_eq!(world.take(first).all("over").len(), 0);
    world.wait(SECOND);
    assert_eq!(result(&world.take(first)), "opponent unrevealed null");
    world.take(second).says("is settled. You win.");
    assert!(world.clients[second].console.view().prompt.is_some());
    assert_eq!(world.store.recover().unwrap().running.len(), 1);
}

#[test]
fn a_winner_loses_only_if_the_sealing_device_stays_a_minute_without_revealing() {
    let (mut world, [first, second]) = played(&["A1", "A1"]);
    let code = world.types(second, "link").one("link")["code"].as_str().unwrap().to_owned();
    let name = world.clients[second].console.view().name.unwrap();
    world.leave(second);
    assert_eq!(world.types(first, "resign\ny").one("over")["counted"], false);

    let laptop = world.arrive_as(device(7), "", |it| it.login = Some(Login::Code(code)));
    world.wait(2 * REVEAL_TIME);
    let host = world.host();
    world.types(host, &format!("kick {name}"));
    assert!(world.clients[laptop].exit.is_some());
    assert!(!world.take(first).text().contains("settled"));

    withhold(&mut world, second);
    restart(&mut world, second);
    world.wait(REVEAL_TIME - SECOND);
    assert_eq!(world.take(second).endings().len(), 0);
    world.wait(SECOND);
    assert_eq!(result(&world.take(second)), "opponent unrevealed null");
}

#[test]
fn a_winner_who_was_away_reveals_on_coming_back_through_a_shelving_and_a_crash() {
    let (mut world, [first, second]) = played(&["A1", "A1"]);
    world.cut(second);
    world.settle();
    world.wait(5 * SECOND);
    world.types(first, "resign\ny").says("This result is unconfirmed");
    world.types(first, "play war");
    world.cut(first);
    world.settle();
    world.wait(3600 * SECOND);
    world.crash(SECOND);
    let shown = restart(&mut world, second);
    assert_eq!(result(&shown), "you resigned true");
    assert_eq!(shown.one("missed")["rated"], true);
    // The loser hears of it, and still has the match that they began since.
    let shown = restart(&mut world, first);
    assert_eq!(shown.one("missed")["reason"], "resigned");
    shown.says("War");
}

#[test]
fn a_loser_who_never_reveals_holds_the_winner_up_for_three_seconds() {
    let (mut world, players @ [first, second]) = seated("");
    let last = nearly_won(&mut world, players);
    withhold(&mut world, second);
    assert_eq!(world.types(first, &last).all("over").len(), 0);
    world.wait(3 * SECOND);
    let shown = world.take(first);
    assert_eq!(result(&shown), "you sunk null");
    world.types(first, "verify").says("Not checked: a sealed fleet was not revealed.");
}

#[test]
fn a_defender_who_stops_answering_runs_out_of_time() {
    let (mut world, [first, second]) = seated("clock=30");
    world.types(first, FLEET);
    world.types(second, FLEET);
    world.forge = Box::new(|_, request| !matches!(request, Request::Answer { .. }));
    world.wait(20 * SECOND);
    world.types(first, "A1");
    world.wait(29 * SECOND);
    assert_eq!(world.take(first).all("over").len(), 0);
    world.wait(SECOND);
    assert_eq!(result(&world.take(first)), "you timeout true");
}

#[test]
fn with_no_clock_such_a_defender_can_be_hurried() {
    let (mut world, [first, _]) = played(&[]);
    world.forge = Box::new(|_, request| !matches!(request, Request::Answer { .. }));
    world.types(first, "A1");
    world.wait(60 * SECOND);
    world.take(first).says("the answer waits for them");
    world.types(first, "hurry");
    world.wait(60 * SECOND);
    assert_eq!(result(&world.take(first)), "you timeout true");
}

#[test]
fn a_shot_at_an_absent_defender_waits_cannot_be_replaced_and_allows_a_claim() {
    let (mut world, [first, second]) = played(&[]);
    world.cut(second);
    world.settle();
    world.types(first, "A1").says("Your shot is saved.");
    assert_eq!(world.error_code(first, "B1"), "not_your_turn");
    world.wait(CLAIM_AFTER);
    assert_eq!(result(&world.types(first, "claim")), "you claimed null");
}

#[test]
fn a_lost_file_is_explained_and_its_owner_is_no_cheat() {
    let (mut world, [first, second]) = played(&["A1"]);
    world.clients[second].fleets.clear();
    restart(&mut world, second).says("missing or damaged");
    assert_eq!(world.error_code(second, "A1"), "not_now");
    assert_eq!(result(&world.types(second, "resign\ny")), "opponent resigned null");
    assert_eq!(result(&world.take(first)), "you resigned null");
}

#[test]
fn a_loser_who_misses_being_set_free_is_told_again() {
    let (mut world, [first, second]) = played(&["A1", "A1"]);
    world.cut(second);
    world.settle();
    world.wait(5 * SECOND);
    world.lie = Box::new(|notice| {
        if let Notice::Over(_) = notice {
            *notice = Notice::Pong;
        }
    });
    assert_eq!(world.types(first, "resign\ny").all("over").len(), 0);
    world.lie = Box::new(|_| {});
    world.cut(first);
    world.connect(first);
    world.settle();
    assert_eq!(world.take(first).one("over")["provisional"], true);
}

#[test]
fn a_tournament_goes_on_without_a_reveal_and_a_late_reversal_removes_the_winner() {
    let mut world = World::new(1);
    for (key, name) in (1..).zip(["Ann", "Bob", "Cat"]) {
        world.arrive_as(device(key), name, |it| it.has_dialogs = false);
    }
    world.types(0, "tournament battleships league\nenter");
    [1, 2].into_iter().for_each(|who| drop(world.types(who, "enter")));
    world.types(0, "begin");
    let is_playing = |&who: &usize| world.clients[who].console.cue() == Cue::Move;
    let [loser, winner] = (0..3).filter(is_playing).collect::<Vec<_>>()[..] else { panic!() };
    world.place_and_fire([loser, winner], &[]);
    world.leave(winner);
    world.types(loser, "resign");
    let name = world.clients[winner].console.view().name.unwrap();
    let row = |world: &mut World| {
        let sent = world.types(loser, "standings").all("tournament").pop().unwrap();
        let rows = sent["standings"].as_array().unwrap();
        rows.iter().find(|it| it["name"] == name).unwrap().clone()
    };
    assert_eq!(row(&mut world)["points"], 1);

    withhold(&mut world, winner);
    restart(&mut world, winner);
    world.wait(REVEAL_TIME);
    world.take(loser).says("is settled. You win.");
    let row = row(&mut world);
    assert_eq!((&row["points"], &row["removed"]), (&0.into(), &true.into()));
}
