//! A host who wants to see the fleet.

use wardroom_games::battleships::{Event, Move, Shot};
use wardroom_protocol::{Awaiting, Message, Over, Reason, Whereabouts};

use super::*;

/// The client has said `why`, and gives no answer even to a proper question, before or after a
/// restart.
fn assert_closed(world: &mut World, [first, second]: [usize; 2], why: &str) {
    world.settle();
    world.take(second).says(why);
    let answered = answers_sent(world, second);
    world.restart_client(second);
    world.settle();
    world.take(second).says(why);
    world.types(first, "H8");
    assert_eq!(answers_sent(world, second), answered);
    assert_eq!(world.error_code(second, "G7"), "not_now");
}

#[test]
fn a_question_that_is_no_legal_volley_gets_no_answer() {
    // Too many cells, one already fired at, one off the board, and a step that is not next.
    for (step, names) in [(5, "B1 C1"), (5, "A1"), (5, "P16"), (6, "B1"), (1, "B1")] {
        let (mut world, players @ [_, second]) = played(&["A1", "A1"]);
        ask(&mut world, second, step, names);
        assert_eq!(answers_sent(&world, second).len(), 1, "{names}");
        assert_closed(&mut world, players, "could not be fired at");
        world.types(second, "resign\ny").says("THE SERVER CHEATED");
    }
}

#[test]
fn a_question_out_of_turn_gets_no_answer() {
    let (mut world, [_, second]) = played(&["A1"]);
    ask(&mut world, second, 4, "B1");
    assert_eq!(answers_sent(&world, second).len(), 1);
    world.take(second).says("could not be fired at");
}

#[test]
fn a_question_before_the_opponent_has_committed_gets_no_answer() {
    let (mut world, [_, second]) = seated("");
    world.types(second, FLEET);
    ask(&mut world, second, 2, "A1");
    assert_eq!(answers_sent(&world, second), []);
}

#[test]
fn a_step_is_answered_once_even_across_a_restart() {
    let (mut world, players @ [_, second]) = played(&[]);
    world.forge = Box::new(|_, request| !matches!(request, Request::Answer { .. }));
    ask(&mut world, second, 3, "A1");
    world.forge = Box::new(|_, _| true);
    restart(&mut world, second);
    ask(&mut world, second, 3, "B1");
    assert_eq!(answers_sent(&world, second), []);
    assert_closed(&mut world, players, "other cells for move 3, which was at A1");
}

/// Has the server change each `Fired` step from now on.
fn tamper(world: &mut World, change: fn(&mut Shot)) {
    world.lie = Box::new(move |notice| {
        if let Notice::Step { step, .. } = notice
            && let Ok(Event::Fired(mut shots)) = Event::decode(&step.event)
        {
            change(&mut shots[0]);
            step.event = Event::Fired(shots).encode();
        }
    });
}

#[test]
fn a_step_must_be_the_shot_that_was_saved_and_answered() {
    let (mut world, [first, second]) = played(&[]);
    tamper(&mut world, |shot| shot.at = cells("H7")[0]);
    world.types(first, "H8").says("move 3 was at H7, but it was at H8");
    world.take(second).says("move 3 was at H7, but it was at H8");
    assert_eq!(result(&world.types(first, "resign\ny")), "opponent resigned false");
}

#[test]
fn a_step_must_have_the_answer_that_was_given() {
    let (mut world, [first, second]) = played(&[]);
    tamper(&mut world, |shot| shot.answer = Answer::Hit);
    world.types(first, "H8");
    world.take(second).says("move 3 does not fit the rules and your fleet");
    assert_eq!(world.error_code(second, "A1"), "not_now");
}

#[test]
fn a_change_of_rules_does_not_buy_a_larger_volley() {
    let (mut world, [_, second]) = played(&[]);
    world.lie = Box::new(|notice| {
        if let Notice::Welcome(welcome) = notice
            && let Whereabouts::Playing(info) = &mut welcome.place
        {
            info.spec.options[0] = "rules=salvo".to_owned();
        }
    });
    restart(&mut world, second).says("changed this match's rules");
    ask(&mut world, second, 3, "A1 B1 C1 D1 E1");
    assert_eq!(answers_sent(&world, second), []);
}

#[test]
fn a_client_that_has_revealed_never_plays_on() {
    let (mut world, [first, second]) = played(&["A1"]);
    let outcome = Reason::Resigned.outcome(Some(Seat::Second));
    world.input(
        second,
        Input::Notice(Notice::Awaiting { id: MATCH, what: Awaiting::Reveals(outcome) }),
    );
    world.settle();
    assert!(world.clients[second].sent.iter().any(|it| matches!(it, Request::Reveal { .. })));
    let moves = |world: &World| {
        world.clients[second].sent.iter().filter(|it| matches!(it, Request::Move { .. })).count()
    };
    let before = moves(&world);
    world.types(second, "A1");
    restart(&mut world, second).says("after your fleet was revealed");
    assert_eq!(world.error_code(second, "A1"), "not_now");
    assert_eq!(moves(&world), before);
    assert_eq!(world.take(first).all("shot").len(), 0);
}

#[test]
fn a_win_without_the_winners_fleet_is_cheating() {
    let (mut world, [first, _]) = played(&["A1", "A1"]);
    world.lie = Box::new(|notice| {
        if let Notice::Over(Over { secrets, .. }) = notice {
            secrets.truncate(1);
        }
    });
    assert_eq!(result(&world.types(first, "resign\ny")), "opponent resigned false");
}

#[test]
fn calling_an_honest_player_a_liar_is_cheating() {
    let (mut world, [first, _]) = played(&["A1", "A1"]);
    world.lie = Box::new(|notice| {
        if let Notice::Over(over) = notice {
            over.ruling.outcome.reason = Reason::Lied;
        }
    });
    assert_eq!(result(&world.types(first, "resign\ny")), "opponent lied false");
}

#[test]
fn starting_the_match_again_with_the_revealed_fleet_in_the_open_gets_no_move() {
    let (mut world, [_, second]) = played(&["A1"]);
    let outcome = Reason::Resigned.outcome(Some(Seat::Second));
    world.input(
        second,
        Input::Notice(Notice::Awaiting { id: MATCH, what: Awaiting::Reveals(outcome) }),
    );
    let fleet = world.clients[second].fleets.values().next().unwrap().secret(0).body;
    let Ok(Move::Place(ships)) = Move::decode(&fleet) else { panic!() };
    for mut notice in world.clients[second].heard.clone() {
        match &mut notice {
            Notice::Step { step, .. } if step.by == Some(Seat::Second) => {
                step.event = Event::Placed(Some(ships.clone())).encode();
            }
            Notice::Started(_) | Notice::Step { .. } => {}
            _ => continue,
        }
        world.input(second, Input::Notice(notice));
    }
    world.settle();
    world.take(second).says("does not have the fleet that this device sealed");
    assert_eq!(world.error_code(second, "A1"), "not_now");
}
