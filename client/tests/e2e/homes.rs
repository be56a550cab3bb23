//! Today's build opens the home folders that each release left when it was killed in mid-play.
//!
//! `tests/fixtures/homes/README.md` says what is in them.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::Value;

use crate::harness::{Home, Page, Process, Server, Socket, assert_sound, play_out};

const FORMATS: [u32; 3] = [1, 2, 3];
/// Those that have sealed fleets, drafts and backups.
const LATER_FORMATS: [u32; 2] = [2, 3];
/// The fields of a move that every release has.
const MOVE: &[&str] =
    &["event", "by", "at", "result", "ship", "winner", "you", "opponent", "order"];
const PAST_MATCH: &[&str] = &["id", "game", "opponent", "winner", "reason"];

/// Copies of one release's folders, with today's server running from its own.
struct Party {
    server: Server,
    ann: Home,
    bob: Home,
    /// What the release told its players.
    told: Value,
}

impl Party {
    fn of(format: u32) -> Self {
        let home = |name| Home::copy_of(&fixtures(format).join(name));
        let told = fs::read_to_string(fixtures(format).join("told.json")).unwrap();
        let (server, told) = (home("server"), serde_json::from_str(&told).unwrap());
        Self { server: Server::start_in(&server), ann: home("ann"), bob: home("bob"), told }
    }

    /// Format 3 as if its server had only just been killed, so that nothing in it has lapsed.
    fn at_once() -> Self {
        const DATES: [(&str, &str); 8] = [
            ("running", "left_at"),
            ("results", "ended_at"),
            ("link_codes", "expires_at"),
            ("open_tables", "kept_until"),
            ("letters", "sent_at"),
            ("operators", "until"),
            ("tournaments", "closes_at"),
            ("tournaments", "paused_at"),
        ];
        let (mut party, home) = (Self::of(3), Home::copy_of(&fixtures(3).join("server")));
        let store = Connection::open(home.path().join("server.db")).unwrap();
        for (table, date) in DATES {
            let sql = format!("UPDATE {table} SET {date} = {date} + unixepoch() - ?");
            store.execute(&sql, [party.told["killed_at"].as_i64()]).unwrap();
        }
        drop(store);
        party.server = Server::start_in(&home);
        party
    }

    fn ann(&self) -> Process {
        self.ann.join(&self.server.address, "Ann")
    }

    /// The two players of a match that was running.
    fn players(&self, running: &Value) -> [Process; 2] {
        let name = |seat: usize| running["names"][seat].as_str().unwrap();
        let address = &self.server.address;
        [self.ann.join(address, name(0)), self.bob.join(address, name(1))]
    }

    fn page(&self, name: &str, of: &str) -> Page {
        let token = hex::decode(self.told[of]["token"].as_str().unwrap()).unwrap();
        Page::open(&self.server.address, name, &token)
    }

    fn each(&self, list: &str) -> &[Value] {
        self.told[list].as_array().filter(|list| !list.is_empty()).unwrap()
    }
}

fn fixtures(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/homes/format-{format}"))
}

/// These fields of each row in a list, such as the `matches` of a `history` event.
fn columns(rows: &Value, fields: &[&str]) -> Vec<Vec<Value>> {
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| fields.iter().map(|field| row[field].clone()).collect()).collect()
}

fn history(client: &mut Process) -> Value {
    client.send("history");
    client.event("history")["matches"].take()
}

#[track_caller]
fn assert_has_heard(client: &Process, told: &Value) {
    assert_eq!(columns(&client.story().into(), MOVE), columns(&told["moves"], MOVE));
}

#[track_caller]
fn assert_replays(client: &mut Process, finished: &Value) {
    client.send(&format!("replay {}", finished["id"]));
    client.event("over");
    assert_has_heard(client, finished);
}

#[track_caller]
fn assert_resumes(client: &mut Process, running: &Value) {
    assert_eq!(client.event("start")["resumed"], true);
    client.await_turn().unwrap();
    assert_has_heard(client, running);
}

#[test]
fn a_match_between_people_resumes_and_ends_verified() {
    for party in FORMATS.map(Party::of) {
        for running in party.each("running") {
            let [mut ann, mut bob] = party.players(running);
            assert_resumes(&mut ann, running);
            play_out(&mut ann, &mut bob);
        }
    }
}

#[test]
fn a_shot_that_waited_for_its_answer_gets_it() {
    for party in LATER_FORMATS.map(Party::of) {
        let [mut ann, mut bob] = party.players(&party.told["unanswered"]);
        play_out(&mut ann, &mut bob);
    }
}

#[test]
fn a_sealed_match_against_a_browser_goes_on() {
    for party in LATER_FORMATS.map(Party::of) {
        let mut ann = party.ann.join(&party.server.address, "Ann-phone");
        assert_resumes(&mut ann, &party.told["phone"]);
        let mut cy = party.page("Cy", "phone");
        cy.until("Back in match");
        ann.play_moves(1);
        ann.event("shot");
        cy.send("resign");
        cy.send("yes");
        let over = ann.event("over");
        assert_eq!((&over["winner"], &over["verified"]), (&"you".into(), &true.into()));
    }
}

#[test]
fn a_browsers_half_placed_fleet_is_still_there() {
    for party in LATER_FORMATS.map(Party::of) {
        let mut di = party.page("Di", "draft");
        di.until("cruiser");
        di.send("A1 h");
        di.until("destroyer");
    }
}

#[test]
fn a_solo_match_resumes_and_ends_verified() {
    for party in FORMATS.map(Party::of) {
        for running in party.each("solo_running") {
            let name = running["name"].as_str().unwrap();
            let mut ann = party.ann.spawn(&format!("play --json --name {name}"));
            assert_resumes(&mut ann, running);
            ann.play_to_end();
            assert_sound(&ann);
            ann.finish().succeeded();
        }
    }
}

#[test]
fn a_server_keeps_its_history_ratings_and_replays() {
    for party in FORMATS.map(Party::of) {
        let mut ann = party.ann();
        assert_eq!(
            columns(&history(&mut ann), PAST_MATCH),
            columns(&party.told["history"], PAST_MATCH)
        );
        ann.send("top battleships");
        // The deviation grows as the fixture ages.
        let fields = ["name", "rating", "wins", "losses"];
        assert_eq!(
            columns(&ann.event("top")["players"], &fields),
            columns(&party.told["top"], &fields)
        );
        party.each("finished").iter().for_each(|finished| assert_replays(&mut ann, finished));
    }
}

#[test]
fn stored_matches_are_given_their_right_results() {
    let history = history(&mut Party::of(2).ann());
    let results = columns(&history, &["reason", "result", "counted"]);
    let with = |reason: &str| results.iter().filter(|row| row[0] == reason).collect::<Vec<_>>();
    assert!(matches!(with("aborted")[..], [row] if row[1] == "void" && row[2] == false));
    assert_eq!(with("timeout").iter().map(|row| &row[1]).collect::<Vec<_>>(), ["both_lost"; 2]);
    assert!(matches!(with("sunk")[..], [row, ..] if row[2] == true));
}

#[test]
fn solo_play_keeps_its_history_and_replays() {
    for party in FORMATS.map(Party::of) {
        // `play` always starts a match, which has to end before a replay can begin.
        let mut ann = party.ann.spawn("play war rounds=1 --json --name Ann");
        ann.event("start");
        let told = columns(&party.told["solo_history"], PAST_MATCH);
        assert_eq!(columns(&history(&mut ann), PAST_MATCH), told);
        ann.play_to_end();
        party.each("solo_finished").iter().for_each(|finished| assert_replays(&mut ann, finished));
    }
}

#[test]
fn a_backup_is_restored_with_its_history() {
    for format in LATER_FORMATS {
        let (party, home) = (Party::of(format), Home::new());
        let backup = fixtures(format).join("server.backup");
        fs::copy(backup, home.path().join("backup")).unwrap();
        home.run(&format!("restore {}", home.path().join("backup").display()), "").succeeded();
        let server = Server::start_in(&home);
        let listed = history(&mut party.ann.join(&server.address, "Ann"));
        assert_eq!(columns(&listed, PAST_MATCH), columns(&party.told["history"], PAST_MATCH));
    }
}

#[test]
fn an_upgraded_store_leaves_a_whole_copy_in_the_old_format() {
    let party = Party::of(1);
    let copy =
        Connection::open(party.server.process.home.path().join("server.format-1.db")).unwrap();
    let number = |sql| copy.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize;
    assert_eq!(number("PRAGMA user_version"), 1);
    assert_eq!(number("SELECT count(*) FROM results"), party.each("history").len());
    assert_eq!(number("SELECT count(*) FROM running"), party.each("running").len());
}

#[test]
fn a_name_stays_with_its_key() {
    for party in FORMATS.map(Party::of) {
        let arguments = format!("join {} --json --name Ann", party.server.address);
        Home::new().spawn(&arguments).coded("name_taken");
    }
}

#[test]
fn the_last_name_used_is_offered_again() {
    for party in FORMATS.map(Party::of) {
        let solo = party.ann.run("play war --json", "\n").succeeded();
        assert_eq!(solo.all("welcome")[0]["name"], "Ann-ring");
    }
}

#[test]
fn a_known_server_is_told_from_another_at_its_address() {
    let has_warned = |client: &Process| client.events.iter().any(|e| e["code"] == "new_server_key");
    for mut party in FORMATS.map(Party::of) {
        for known in [&party.ann, &party.bob].map(|home| home.path().join("known-servers")) {
            let old_address = party.told["address"].as_str().unwrap();
            let moved =
                fs::read_to_string(&known).unwrap().replace(old_address, &party.server.address);
            fs::write(known, moved).unwrap();
        }
        assert!(!has_warned(&party.ann()));
        party.server.replace_with(&Home::new());
        assert!(has_warned(&party.bob.join(&party.server.address, "Bob")));
    }
}

#[test]
fn the_latest_fixture_has_a_row_in_every_table() {
    let home = Home::copy_of(&fixtures(3).join("server"));
    let store = Connection::open(home.path().join("server.db")).unwrap();
    let mut tables = store.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    for table in tables.query_map([], |row| row.get::<_, String>(0)).unwrap().flatten() {
        assert!(
            store.prepare(&format!("SELECT * FROM {table}")).unwrap().exists([]).unwrap(),
            "{table}"
        );
    }
}

#[test]
fn what_waited_for_a_family_is_still_waiting() {
    let party = Party::at_once();
    let bob = |name| party.bob.join(&party.server.address, name);
    let [mut slow_ann, mut slow_bob] = party.players(&party.told["slow"]);
    assert_resumes(&mut slow_ann, &party.told["slow"]);
    play_out(&mut slow_ann, &mut slow_bob);

    let mut away = bob("Bob-away");
    assert_eq!(away.event("chat")["text"], "your move");
    away.send("join Ann-asks");
    assert_eq!(away.event("start")["opponent"], "Ann-asks");

    let owed = bob("Bob-owes").event("missed");
    assert_eq!((&owed["id"], &owed["result"]), (&party.told["owed"]["id"], &"won".into()));
    party.page("Ed", "shared").until("Flo");
}

#[test]
fn names_codes_and_the_operators_orders_still_hold() {
    let party = Party::at_once();
    let (address, told) =
        (&party.server.address, |field: &str| party.told[field].as_str().unwrap());
    party.bob.join(address, "Ann-link").coded("motd");
    assert_eq!(party.bob.join(address, "Bob-Old").events[0]["name"], "Bob-New");
    let found = Home::new()
        .run(&format!("join {address} --json"), format!("login {}\n", told("link_code")));
    assert_eq!(found.all("welcome")[0]["name"], "Bob-Lost");
    Socket::open(&party.server).send(format!("resume {}\n", told("resume_code"))).until("Josephus");

    let mut visitor = party.server.join("Visitor");
    visitor.send(&format!("join {}", party.told["private"]["code"].as_str().unwrap()));
    assert_eq!(visitor.event("start")["opponent"], "Ann-table");

    let status = party.server.admin("status --json").events.remove(0);
    assert_eq!((&status["banned"][0], &status["silenced"][0]), (&"Rude".into(), &"Loud".into()));
    let download =
        format!("GET /results.csv HTTP/1.1\r\nCookie: wardroom={}\r\n\r\n", told("operator_token"));
    Socket::open(&party.server).send(download).until("200 OK");
}

#[test]
fn a_paused_arena_keeps_its_standings_and_its_time() {
    let party = Party::at_once();
    let told = &party.told["arena"];
    let arena = party.server.admin(&format!("standings {} --json", told["id"])).events.remove(0);
    assert_eq!([&arena["standings"], &arena["paused"]], [&told["standings"], &told["paused"]]);
    assert!(
        arena["seconds_left"].as_u64().unwrap().abs_diff(told["seconds_left"].as_u64().unwrap())
            <= 2
    );
}
