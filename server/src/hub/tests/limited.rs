//! What the hub refuses, when it is asked too much or has no room.

use super::*;
use crate::hub::parts::Place;
use crate::records::{Person, PlayerId};

#[test]
fn one_persons_typos_do_not_lock_out_the_room_but_guessing_is_limited_by_address() {
    let mut harness = Harness::new(u64::MAX);
    let mut tries_allowed = |key: u8| {
        let caller = Caller::player(PublicKey([key; 32]), REMOTE.into());
        harness.log_in(&format!("Pupil {key}"), caller).unwrap();
        let mut guess = || harness.ask(key.into(), join("apple arrow badger cloud")).unwrap_err();
        (0..50).filter(|_| guess() == "wrong_code").count()
    };
    let tries: Vec<usize> = (0..32).map(&mut tries_allowed).collect();
    assert_eq!(tries, [[10; 30].as_slice(), &[0; 2]].concat());
    harness.now += limits::WRONG_CODE_RATE.refill;
    assert_eq!(harness.ask(0, join("apple arrow badger cloud")).unwrap_err(), "wrong_code");
}

#[test]
fn new_names_are_limited_by_address_unless_they_are_guests() {
    let mut harness = Harness::new(u64::MAX);
    let mut accepted = |group: &str, caller: Caller| {
        (0..700).filter(|n| harness.log_in(&format!("{group} {n}"), caller).is_ok()).count()
    };
    let key = PublicKey([0; 32]);
    assert_eq!(accepted("Guest", Caller::guest(key, REMOTE.into())), 700);
    assert_eq!(accepted("Far", Caller::player(PublicKey([2; 32]), REMOTE.into())), 600);
    assert_eq!(accepted("Near", Caller::player(PublicKey([1; 32]), [127, 0, 0, 1].into())), 700);
}

#[test]
fn floods_are_refused_but_legal_moves_never_are() {
    let mut harness = Harness::with(&["Ann", "Bob", "Cy"]);
    let said = (0..50)
        .filter(|_| {
            harness.ask(0, Request::Say { to: Recipient::Lobby, text: "hi".into() }).is_ok()
        })
        .count();
    assert_eq!(said, limits::CHAT_RATE.burst as usize);

    let codes: Vec<_> =
        (0..=limits::REFUSAL_RATE.burst).map(|_| harness.ask(1, join("9"))).collect();
    assert_eq!(codes.last(), Some(&Err("too_many_refusals")));

    (0..limits::QUEUED_REQUESTS + 1)
        .for_each(|_| harness.send(2, Request::History { page: 1, of: None }));
    assert_eq!(harness.ask(2, Request::Leave).unwrap_err(), "too_fast");

    harness.now += Duration::from_secs(60);
    for _ in 0..5 {
        let Notice::Started(info) = harness.ask(0, play_war()).unwrap().remove(0) else { panic!() };
        for number in 0.. {
            let heard = harness
                .ask(0, Request::Move { id: info.id, number, body: war::Move::Flip.encode() });
            if matches!(heard.unwrap().last(), Some(Notice::Over(_))) {
                break;
            }
        }
    }
    harness.now += Duration::from_secs(60);
    let opened = (0..150).take_while(|n| {
        harness.ask(0, Request::Find(MatchRef::Number(MatchId(1 + n % 2)))).is_ok()
    });
    assert_eq!(opened.count(), limits::REPLAY_RATE.burst as usize);
}

#[test]
fn a_full_store_refuses_new_matches_and_finishes_running_ones() {
    let mut harness = Harness::new(260_000);
    let caller = Caller::player(PublicKey([0; 32]), REMOTE.into()).unthrottled();
    ["Ann", "Bob"].iter().for_each(|name| drop(harness.log_in(name, caller)));
    harness.ask(0, play_war()).unwrap();
    let refusal = (2..2000).find_map(|id| {
        let refusal = harness.ask(1, play_war()).err();
        harness.send(1, Request::Resign { id: MatchId(id) });
        refusal
    });
    assert_eq!(refusal, Some("store_full"));
    harness.ask(0, flip(0)).unwrap();
    harness.ask(0, Request::Resign { id: MatchId(1) }).unwrap();
}

#[test]
fn a_busy_computer_takes_no_new_match() {
    let mut harness = Harness::new(u64::MAX);
    let caller = Caller::player(PublicKey([0; 32]), [127, 0, 0, 1].into()).unthrottled();
    let started = (0..1000).take_while(|&who| {
        harness.log_in(&format!("P{who}"), caller).unwrap();
        harness.ask(who, new_match("battleships", Opponent::Computer)).is_ok()
    });
    assert_eq!(started.count(), limits::QUEUED_COMPUTER_MOVES);
}

#[test]
fn a_tournament_goes_on_when_the_store_is_full() {
    let mut harness = Harness::new(u64::MAX);
    harness.log_in("Ann", player(0)).unwrap();
    harness.log_in("Bob", player(1)).unwrap();
    harness.ask(0, open_tournament()).unwrap();
    for who in [0, 1] {
        harness.ask(who, Request::Enter { id: None }).unwrap();
        harness.ask(who, Request::Ready).unwrap();
    }
    harness.hub.matches.set_store_full(true);
    harness.send(0, Request::Direct { id: None, direction: wardroom_protocol::Direction::Begin });
    assert_eq!(harness.hub.matches.count(), 1);
}

#[test]
fn tournaments_drafts_and_work_for_the_store_are_limited() {
    let mut harness = Harness::new(u64::MAX);
    let refusals = (0..=limits::TOURNAMENTS).filter_map(|who| {
        harness
            .log_in(&format!("P{who}"), Caller::player(PublicKey([who as u8; 32]), REMOTE.into()))
            .unwrap();
        Some((who, harness.ask(who, open_tournament()).err()?))
    });
    assert_eq!(
        refusals.collect::<Vec<_>>(),
        [(limits::TOURNAMENTS - 1, "busy"), (limits::TOURNAMENTS, "busy")]
    );

    let who = limits::TOURNAMENTS;
    let Notice::Started(info) = harness.ask(who, play_war()).unwrap().remove(0) else { panic!() };
    let draft = |bytes| Request::SaveDraft { id: info.id, draft: "x".repeat(bytes) };
    assert_eq!(harness.ask(who, draft(limits::DRAFT_BYTES + 1)).unwrap_err(), "too_long");
    harness.now += Duration::from_secs(10);
    for _ in 0..limits::STORE_RATE.burst {
        harness.ask(who, draft(limits::DRAFT_BYTES)).unwrap();
    }
    assert_eq!(harness.ask(who, Request::Stats { of: None }).unwrap_err(), "too_fast");
}

#[test]
fn the_hub_takes_no_more_input_while_too_much_mail_waits_for_the_disk() {
    let mut harness = Harness::with(&["Ann"]);
    harness.send(0, play_war());
    (0..limits::HELD_NOTICES).for_each(|_| harness.send(0, Request::Ping));
    assert!(harness.hub.is_backed_up());
    harness.commit();
    assert!(!harness.hub.is_backed_up());
}

#[test]
fn a_crowded_lobby_is_listed_in_pages_and_is_not_told_of_tables() {
    let mut harness = Harness::new(u64::MAX);
    for who in 0..=limits::PAGE_PEOPLE.max(limits::ANNOUNCED_LOBBY) {
        harness.log_in(&format!("P{who}"), player(0)).unwrap();
    }
    let page = harness.ask(0, Request::Who { page: 2 }).unwrap().remove(0);
    assert!(
        matches!(page, Notice::Reply(Reply::People(People { page: 2, pages: 2, people })) if people.len() == 1)
    );
    let mut is_told_of_table = |leaver: usize| {
        harness.ask(0, open("war")).unwrap();
        harness.close(leaver);
        harness.inboxes[1].iter().any(|notice| matches!(notice, Notice::TableOpened(_)))
    };
    assert_eq!([is_told_of_table(2), is_told_of_table(3)], [false, true]);
}

#[test]
fn wrong_passwords_are_limited_by_address() {
    let mut harness = Harness::new(u64::MAX);
    let policy = Policy { password: Some(Password::new("sesame")), ..Policy::default() };
    harness.hub = Hub::new([0; 32], policy, harness.store.recover().unwrap()).unwrap();
    let guesses = (0..1000_u32).take_while(|tried| {
        let who = harness.connect(player((tried / 5) as u8));
        let guess = Login { password: Some(Password::new("x")), ..login("Eve", 0) };
        harness.ask(who, Request::Login(guess)).unwrap_err() == "wrong_password"
    });
    assert_eq!(guesses.count(), limits::ADDRESS_WRONG_PASSWORD_RATE.burst as usize);
}

#[test]
fn a_server_with_too_many_matches_takes_no_more() {
    let mut harness = Harness::with(&["Ann", "Bob", "Cat"]);
    harness.sit_down("josephus");
    let saved = harness.store.recover().unwrap().running.remove(0);
    for id in 2..=limits::RUNNING_MATCHES as u64 {
        let copy = SavedMatch { id: MatchId(1000 + id), ..saved.clone() };
        harness.hub.matches.insert(parts::Match::restore(copy).unwrap());
    }
    assert_eq!(harness.ask(2, play_war()).unwrap_err(), "busy");
    harness.hub.matches.remove(MatchId(1002));
    harness.ask(2, play_war()).unwrap();
}

#[test]
fn a_place_is_not_kept_once_too_many_people_are_away() {
    let mut harness = Harness::with(&["Ann", "Bob"]);
    for number in 1..limits::PLACES_KEPT as i64 {
        let person = Person { id: PlayerId(-number), name: number.to_string(), guest: false };
        harness.hub.sessions.add_absent_player(person, Place::Lobby);
    }
    for who in [0, 1] {
        harness.ask(who, open("war")).unwrap();
        harness.close(who);
    }
    assert!(harness.hub.lobby.public_tables().map(|table| &table.owner.name).eq(["Ann"]));
}
