//! The hub alone, given requests and commits one at a time.

mod limited;

use wardroom_games::battleships::Move;
use wardroom_games::catalog::{Versus, check_game};
use wardroom_games::{Saved, war};
use wardroom_protocol::codes::read_table_code;
use wardroom_protocol::{
    BySeat, Code, Credential, History, LockKey, Login, MatchRef, Message, Notice, Opponent,
    Password, People, PublicKey, Recipient, Reply, Seat, Spec, TableRef, TournamentSpec,
    Whereabouts,
};

use super::*;
use crate::records::{Pairing, SavedMatch};
use crate::store::Store;

const REMOTE: [u8; 4] = [192, 0, 2, 1];
const FLEET: &str = "place destroyer:A1:h submarine:A2:h cruiser:A3:h battleship:A4:h carrier:A5:h";

struct Harness {
    hub: Hub,
    store: Store,
    now: Duration,
    inboxes: Vec<Vec<Notice>>,
}

impl Harness {
    fn new(most_store_bytes: u64) -> Self {
        let mut store = Store::open(None, most_store_bytes).unwrap();
        let hub = Hub::new([0; 32], Policy::default(), store.recover().unwrap()).unwrap();
        Self { hub, store, now: Duration::ZERO, inboxes: Vec::new() }
    }

    fn with(names: &[&str]) -> Self {
        let mut harness = Self::new(u64::MAX);
        names.iter().for_each(|name| {
            drop(harness.log_in(name, Caller::player(PublicKey([0; 32]), REMOTE.into())))
        });
        harness
    }

    fn connect(&mut self, caller: Caller) -> usize {
        self.hub
            .handle(self.now, Input::Connected(ConnectionId(self.inboxes.len() as u64), caller));
        self.inboxes.push(Vec::new());
        self.inboxes.len() - 1
    }

    fn log_in(&mut self, name: &str, caller: Caller) -> Result<Vec<Notice>, &'static str> {
        let who = self.connect(caller);
        self.ask(who, Request::Login(login(name, who as u64)))
    }

    /// Gives the hub a request, with no commit after it.
    fn send(&mut self, who: usize, request: Request) {
        self.hub.handle(self.now, Input::Request(ConnectionId(who as u64), request));
        self.collect();
    }

    fn collect(&mut self) {
        for (connection, mail) in self.hub.take_mail() {
            if let Mail::Notice(bytes) | Mail::Deferrable(bytes) = mail {
                self.inboxes[connection.0 as usize].push(Notice::decode(&bytes).unwrap());
            }
        }
    }

    fn commit(&mut self) {
        while let Some(work) = self.hub.take_work() {
            self.hub.handle(self.now, Input::Saved(self.store.commit(work).unwrap()));
        }
        self.collect();
    }

    /// The notices that a request brings, or its refusal's code.
    fn ask(&mut self, who: usize, request: Request) -> Result<Vec<Notice>, &'static str> {
        let before = self.inboxes[who].len();
        self.send(who, request);
        self.commit();
        match &self.inboxes[who][before..] {
            [
                ..,
                Notice::Refused(refusal)
                | Notice::Goodbye(refusal)
                | Notice::MoveRefused { refusal, .. },
            ] => Err(refusal.code.as_str()),
            notices => Ok(notices.to_vec()),
        }
    }

    fn close(&mut self, who: usize) {
        self.hub.handle(self.now, Input::Closed(ConnectionId(who as u64)));
        self.commit();
    }

    /// Seats connections 0 and 1 at match 1, and returns them in seat order.
    fn sit_down(&mut self, game: &str) -> [usize; 2] {
        self.ask(0, open(game)).unwrap();
        match &self.ask(1, join("")).unwrap()[0] {
            Notice::Started(info) if info.seat == Some(Seat::First) => [1, 0],
            _ => [0, 1],
        }
    }

    fn starts(&self, who: usize) -> usize {
        self.inboxes[who].iter().filter(|notice| matches!(notice, Notice::Started(_))).count()
    }
}

fn login(name: &str, session: u64) -> Login {
    Login::new(Credential::Name(name.into()), LockKey([7; 32]), session)
}

fn resume(code: String) -> Request {
    Request::Login(Login::new(Credential::ResumeCode(code), LockKey([7; 32]), 0))
}

fn new_match(game: &str, opponent: Opponent) -> Request {
    Request::NewMatch { spec: Spec { game: game.into(), options: Vec::new() }, opponent }
}

fn open(game: &str) -> Request {
    new_match(game, Opponent::Anybody)
}

fn play_war() -> Request {
    new_match("war", Opponent::Computer)
}

fn join(table: &str) -> Request {
    Request::Join(TableRef {
        number: table.parse().ok(),
        code: read_table_code(table),
        ..TableRef::default()
    })
}

fn flip(number: u32) -> Request {
    Request::Move { id: MatchId(1), number, body: war::Move::Flip.encode() }
}

fn battleships_move(number: u32, line: &str) -> Request {
    Request::Move { id: MatchId(1), number, body: Move::load(line).unwrap().encode() }
}

fn is_welcome_to_match(notice: &Notice) -> bool {
    matches!(notice, Notice::Welcome(it) if matches!(it.place, Whereabouts::Playing(_)))
}

/// A commitment is meant to depend on the secret, while hiding it.
fn without_commitments(mut notices: Vec<Notice>) -> Vec<Notice> {
    for notice in &mut notices {
        if let Notice::Step { step, .. } = notice {
            step.commitment = None;
        }
    }
    notices
}

#[test]
fn what_a_seat_or_a_watcher_receives_does_not_depend_on_hidden_ships() {
    let received = |second_fleet: &str| {
        let mut harness = Harness::with(&["Ann", "Bob", "Cy"]);
        let [first, second] = harness.sit_down("battleships");
        harness.ask(second, battleships_move(0, second_fleet)).unwrap();
        harness.ask(2, Request::Fetch { id: MatchId(1), uid: None, from: 0 }).unwrap();
        harness.ask(first, battleships_move(0, FLEET)).unwrap();
        for (number, shot) in (1..).zip(["fire A1", "fire H8", "fire B1"]) {
            harness.ask(first, battleships_move(number, shot)).unwrap();
            harness.ask(second, battleships_move(number, shot)).unwrap();
        }
        harness.ask(first, Request::Fetch { id: MatchId(1), uid: None, from: 0 }).unwrap();
        [first, 2, second].map(|who| without_commitments(harness.inboxes[who].clone()))
    };
    let elsewhere = "place destroyer:A1:h submarine:C2:v cruiser:D2:v battleship:E2:v carrier:F2:v";
    let (one, other) = (received(FLEET), received(elsewhere));
    assert_eq!(one[..2], other[..2]);
    assert_ne!(one[2], other[2], "the owner does see their own fleet");
}

#[test]
fn what_a_seat_receives_does_not_depend_on_unplayed_cards() {
    let received = |deck: Vec<war::Card>| {
        let mut harness = Harness::with(&["Ann"]);
        let pairing = Pairing {
            matchup: None,
            spared: None,
            partner: None,
            spec: check_game("war", &[], Versus::Computer).unwrap(),
            people: wardroom_protocol::BySeat([
                harness.hub.sessions.connected_people().next().cloned(),
                None,
            ]),
            score: Default::default(),
        };
        let deal = war::Deal::Shuffled { deck, tosses: Vec::new() }.save();
        let salt = wardroom_games::referee::Salt([0; 32]);
        let saved = SavedMatch {
            sealing: wardroom_protocol::Sealing::Off,
            is_restored: false,
            id: MatchId(1),
            pairing,
            salt,
            deal,
            moves: String::new(),
            ruling: None,
            drafts: BySeat::default(),
            due: BySeat::default(),
        };
        harness.hub.wake(saved);
        harness.ask(0, Request::Resume { id: MatchId(1), seat: None }).unwrap();
        harness.ask(0, Request::Fetch { id: MatchId(1), uid: None, from: 0 }).unwrap();
        (0..3).for_each(|number| drop(harness.ask(0, flip(number)).unwrap()));
        without_commitments(harness.inboxes.remove(0))
    };
    let reversed_from = |card: usize| {
        let mut deck = war::Card::deck();
        deck[card..].reverse();
        deck
    };
    assert_eq!(received(war::Card::deck()), received(reversed_from(6)));
    assert_ne!(received(war::Card::deck()), received(reversed_from(5)));
}

#[test]
fn nobody_hears_of_a_move_before_its_commit() {
    let mut harness = Harness::with(&["Ann", "Bob", "Cy"]);
    harness.sit_down("war");
    harness.inboxes.iter_mut().for_each(Vec::clear);
    harness.send(0, flip(0));
    harness.send(2, Request::Fetch { id: MatchId(1), uid: None, from: 0 });
    let work = harness.hub.take_work().unwrap();
    harness.send(1, Request::Fetch { id: MatchId(1), uid: None, from: 0 });
    assert!(harness.inboxes.iter().all(Vec::is_empty));
    harness.hub.handle(harness.now, Input::Saved(harness.store.commit(work).unwrap()));
    harness.collect();
    assert!(!harness.inboxes.iter().any(Vec::is_empty));
}

#[test]
fn a_commit_waits_for_more_moves_unless_its_match_is_played_at_full_speed() {
    let mut harness = Harness::with(&["Ann", "Bob"]);
    harness.sit_down("war");
    harness.send(0, flip(0));
    assert!(harness.hub.work_can_wait());
    harness.commit();
    harness.send(1, flip(0));
    assert!(!harness.hub.work_can_wait());
}

#[test]
fn a_resent_move_applies_once() {
    let mut harness = Harness::with(&["Ann"]);
    harness.ask(0, play_war()).unwrap();
    assert!(!harness.ask(0, flip(0)).unwrap().is_empty());
    assert_eq!(harness.ask(0, flip(0)), Ok(Vec::new()));
    assert_eq!(harness.ask(0, flip(2)).unwrap_err(), "out_of_order");
}

#[test]
fn a_race_for_a_seat_or_a_rematch_makes_exactly_one_match() {
    let mut harness = Harness::with(&["Ann", "Bob", "Cy"]);
    harness.ask(0, open("war")).unwrap();
    harness.send(1, join("1"));
    assert_eq!(harness.ask(2, join("1")).unwrap_err(), "no_such_table");
    harness.ask(0, Request::Resign { id: MatchId(1) }).unwrap();
    [0, 1, 0, 1].into_iter().for_each(|who| harness.send(who, Request::Rematch { id: MatchId(1) }));
    harness.commit();
    assert_eq!([0, 1, 2].map(|who| harness.starts(who)), [2, 2, 0]);
}

#[test]
fn a_name_belongs_to_its_key_and_an_old_run_cannot_take_its_seat_back() {
    let mut harness = Harness::with(&["Ann"]);
    let caller = |key: u8| Caller::player(PublicKey([key; 32]), REMOTE.into());
    assert_eq!(harness.log_in("ANN", caller(9)).unwrap_err(), "name_taken");
    harness.log_in("ann", caller(0)).unwrap();
    assert!(
        matches!(harness.inboxes[0].last(), Some(Notice::Goodbye(why)) if why.is(Code::Replaced))
    );
    let old = harness.connect(caller(0));
    let login = Request::Login(Login { is_returning: true, ..login("Ann", 0) });
    assert_eq!(harness.ask(old, login).unwrap_err(), "replaced");
    harness.ask(2, play_war()).unwrap();
}

#[test]
fn a_match_is_shelved_under_the_real_date_after_that_has_jumped() {
    let mut harness = Harness::with(&["Ann"]);
    let date = harness.store.recover().unwrap().unix_time + 8 * 86_400;
    harness.hub.handle(harness.now, Input::Date(date));
    harness.ask(0, play_war()).unwrap();
    harness.close(0);
    harness.hub.handle(limits::SHELVE_AFTER, Input::Tick);
    harness.commit();
    assert_eq!(harness.store.recover().unwrap().earliest_left, Some(date));
}

#[test]
fn a_guest_holds_a_name_and_a_code_only_while_playing() {
    let mut harness = Harness::new(u64::MAX);
    let guest = |key: u8| Caller::guest(PublicKey([key; 32]), REMOTE.into());
    harness.log_in("Ann", guest(1)).unwrap();
    let Notice::ResumeCode { code } = harness.ask(0, play_war()).unwrap().remove(1) else {
        panic!()
    };
    harness.close(0);
    harness.now += limits::SHELVE_AFTER;
    harness.hub.handle(harness.now, Input::Tick);
    assert!(harness.hub.matches.is_empty() && harness.hub.sessions.is_empty());
    assert!(!harness.hub.timers.has_match_timers());
    assert_eq!(harness.log_in("Ann", guest(2)).unwrap_err(), "name_taken");
    assert_eq!(harness.ask(1, resume("1-0000-0000-0000".into())).unwrap_err(), "wrong_code");
    let welcome = harness.ask(1, resume(code.to_uppercase())).unwrap().remove(0);
    assert!(is_welcome_to_match(&welcome));
    harness.ask(1, Request::Resign { id: MatchId(1) }).unwrap();
    harness.ask(1, Request::Leave).unwrap();
    harness.close(1);
    let late = harness.connect(guest(3));
    assert_eq!(harness.ask(late, resume(code)).unwrap_err(), "wrong_code");
    harness.log_in("Ann", guest(4)).unwrap();
}

#[test]
fn nothing_stays_in_memory_once_everybody_has_gone() {
    let mut harness = Harness::with(&["Ann", "Bob", "Cy"]);
    harness.sit_down("war");
    harness.ask(2, open("war")).unwrap();
    harness.ask(0, Request::Resign { id: MatchId(1) }).unwrap();
    (0..3).for_each(|who| harness.close(who));
    harness.hub.handle(limits::PLACE_KEPT, Input::Tick);
    harness.commit();
    let Hub { sessions, pending, lobby, matches, .. } = &harness.hub;
    assert!(sessions.is_empty() && pending.is_empty() && lobby.is_empty() && matches.is_empty());
    assert_eq!(harness.hub.deadline(), None);
}

#[test]
fn requests_are_answered_in_order_when_several_wait_for_the_store() {
    let mut harness = Harness::with(&["Ann"]);
    harness.inboxes[0].clear();
    for request in [
        Request::History { page: 1, of: None },
        Request::Ping,
        Request::History { page: 2, of: None },
    ] {
        harness.send(0, request);
    }
    harness.ask(0, Request::Ping).unwrap();
    let history = |page| {
        Notice::Reply(Reply::History(History {
            of: None,
            page,
            has_more: false,
            matches: Vec::new(),
            tournaments: Vec::new(),
        }))
    };
    let expected = [history(1), Notice::Pong, history(2), Notice::Pong];
    assert_eq!(harness.inboxes[0], expected);
}

fn open_tournament() -> Request {
    let spec = Spec { game: "war".into(), options: Vec::new() };
    Request::OpenTournament(TournamentSpec { spec, format: None, best_of: 1, length: None })
}

fn player(key: u8) -> Caller {
    Caller::player(PublicKey([key; 32]), REMOTE.into())
}

/// Ann has opened tournament 1. Gus, a guest, has entered it, and has left match 2 on the shelf.
/// Returns his tournament's code.
fn shelve_an_entrants_match(harness: &mut Harness) -> String {
    harness.log_in("Ann", player(0)).unwrap();
    harness.ask(0, open_tournament()).unwrap();
    harness.log_in("Gus", Caller::guest(PublicKey([1; 32]), REMOTE.into())).unwrap();
    let entered = harness.ask(1, Request::Enter { id: None }).unwrap().remove(0);
    let Notice::ResumeCode { code } = entered else { panic!() };
    harness.ask(1, play_war()).unwrap();
    harness.close(1);
    harness.now += limits::SHELVE_AFTER;
    harness.hub.handle(harness.now, Input::Tick);
    harness.commit();
    assert!(harness.hub.matches.is_empty());
    code
}

#[test]
fn a_tournaments_code_brings_a_guest_back_to_their_shelved_match() {
    let mut harness = Harness::new(u64::MAX);
    let code = shelve_an_entrants_match(&mut harness);
    let gus = harness.connect(Caller::guest(PublicKey([2; 32]), REMOTE.into()));
    let arrived = harness.ask(gus, resume(code)).unwrap().remove(0);
    assert!(is_welcome_to_match(&arrived));
}

#[test]
fn a_guest_with_a_shelved_match_keeps_their_name_when_their_tournament_ends() {
    let mut harness = Harness::new(u64::MAX);
    shelve_an_entrants_match(&mut harness);
    harness
        .ask(0, Request::Direct { id: None, direction: wardroom_protocol::Direction::Cancel })
        .unwrap();
    assert_eq!(harness.log_in("Gus", player(3)).unwrap_err(), "name_taken");
}

#[test]
fn the_computer_does_not_think_about_a_match_that_has_ended() {
    let mut harness = Harness::with(&["Ann"]);
    for id in [1, 2] {
        harness.ask(0, new_match("battleships", Opponent::Computer)).unwrap();
        if id == 1 {
            harness.ask(0, Request::Resign { id: MatchId(id) }).unwrap();
        }
    }
    let has_move = harness.hub.take_ai_jobs().map(|job| !(job.plan)().is_empty());
    assert_eq!(has_move.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_login_that_has_to_ask_the_store_again_does_not_displace_a_later_one() {
    let mut harness = Harness::with(&["Ann"]);
    harness.ask(0, play_war()).unwrap();
    harness.close(0);
    let login = |session| Request::Login(login("Ann", session));
    let [earlier, later] = [0; 2].map(|key| harness.connect(player(key)));
    harness.send(earlier, login(1));
    let work = harness.hub.take_work().unwrap();
    harness.send(later, login(2));
    // Her match is shelved while the store answers, so that answer is stale.
    harness.now += limits::SHELVE_AFTER;
    harness.hub.handle(harness.now, Input::Tick);
    harness.hub.handle(harness.now, Input::Saved(harness.store.commit(work).unwrap()));
    harness.commit();
    let is_dismissed = |who: usize| matches!(harness.inboxes[who].last(), Some(Notice::Goodbye(_)));
    assert_eq!([earlier, later].map(is_dismissed), [true, false]);
}
