mod files;
mod links;
mod lookalikes;
mod matches;
mod migration;
mod players;
mod ranking;
mod stats;
mod tables;
mod unread;

use std::path::PathBuf;

use tempfile::TempDir;
use wardroom_games::referee::Salt;
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    BySeat, MatchId, Outcome, PublicKey, Ranking, Reason, Reply, Ruling, Scoring, Seat, Spec,
    Standing,
};

use super::Store;
use crate::records::{
    Admission, Answer, NameClaim, Pairing, Person, Query, Record, Recovery, SavedMatch, Ticket,
    Unfit, Work,
};

const GAME: &str = "war";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("server.db")
    }

    /// Opens the store as a server does.
    fn open(&self) -> Store {
        let mut store = Store::open(Some(&self.path()), u64::MAX).unwrap();
        restart(&mut store);
        store
    }
}

fn in_memory() -> Store {
    Store::blank()
}

/// Returns whether the store is full.
fn save(store: &mut Store, records: impl IntoIterator<Item = Record>) -> bool {
    store.commit(Work { records: records.into_iter().collect(), queries: vec![] }).unwrap().full
}

fn ask(store: &mut Store, query: Query) -> Answer {
    let work = Work { records: vec![], queries: vec![(Ticket(1), query)] };
    store.commit(work).unwrap().answers.remove(0).1
}

fn name_query(name: &str, key: u8, guest: bool, may_create: bool) -> Query {
    let admission = if may_create { Admission::Open } else { Admission::TooManyNames };
    Query::Name {
        name: Name::new(name).unwrap(),
        key: PublicKey([key; 32]),
        guest,
        is_bot: false,
        admission,
    }
}

fn try_name(store: &mut Store, query: Query) -> NameClaim {
    let Answer::Name(claim) = ask(store, query) else { panic!() };
    claim
}

/// Who `key` is under this name, unless the name is somebody else's.
fn claim(store: &mut Store, name: &str, key: u8, guest: bool) -> Option<Person> {
    match try_name(store, name_query(name, key, guest, true)) {
        NameClaim::Granted { person, .. } => Some(person),
        NameClaim::Taken | NameClaim::TakenByGuest => None,
        other => panic!("{other:?}"),
    }
}

fn ann_and_bob(store: &mut Store) -> [Option<Person>; 2] {
    [claim(store, "Ann", 1, false), claim(store, "Bob", 2, false)]
}

fn spec(game: &str, options: &str) -> Spec {
    Spec { game: game.into(), options: options.split(' ').map(str::to_owned).collect() }
}

fn started(id: u64, people: &[Option<Person>; 2]) -> Record {
    started_as(id, people, spec(GAME, "rules=coin rounds=9"))
}

fn started_as(id: u64, people: &[Option<Person>; 2], spec: Spec) -> Record {
    Record::Started(Box::new(SavedMatch {
        sealing: wardroom_protocol::Sealing::Off,
        is_restored: false,
        id: MatchId(id),
        pairing: Pairing {
            spec,
            people: BySeat(people.clone()),
            score: BySeat([2, 1]),
            matchup: None,
            spared: None,
            partner: None,
        },
        salt: Salt([id as u8; 32]),
        deal: format!("deal {id}"),
        moves: String::new(),
        ruling: None,
        drafts: BySeat::default(),
        due: BySeat::default(),
    }))
}

fn moved(id: u64, line: &str) -> Record {
    Record::Moved { id: MatchId(id), line: line.to_owned() }
}

fn finished(id: u64, moves: &str) -> Record {
    ended(id, Reason::Resigned.outcome(Some(Seat::Second)), moves, Scoring::Nothing)
}

fn ended(id: u64, outcome: Outcome, moves: &str, stakes: Scoring) -> Record {
    let ruling = Ruling::new(outcome, stakes, true);
    Record::Finished {
        id: MatchId(id),
        ruling,
        moves: moves.into(),
        unseen_by: vec![],
        owed_by: vec![],
    }
}

fn rating_of(standing: &Standing) -> Option<(i32, u32)> {
    standing.rating.zip(standing.deviation)
}

fn shelved(id: u64) -> Record {
    Record::Shelved {
        id: MatchId(id),
        moves: String::new(),
        left_at: 1,
        players: [1, 2].map(crate::records::PlayerId).into(),
    }
}

/// Recovers and accepts the store, as a server does when it starts.
fn restart(store: &mut Store) -> Recovery {
    let recovery = store.recover().unwrap();
    store.accept().unwrap();
    recovery
}

/// Each running match's number and moves.
fn running(store: &mut Store) -> Vec<(u64, String)> {
    store.recover().unwrap().running.into_iter().map(|saved| (saved.id.0, saved.moves)).collect()
}

fn read_back(store: &mut Store, id: u64) -> Option<Box<SavedMatch>> {
    let Answer::LoadMatch(saved) = ask(store, Query::LoadMatch(MatchId(id))) else { panic!() };
    saved
}

fn count(store: &Store, table: &str) -> u32 {
    store.db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}
