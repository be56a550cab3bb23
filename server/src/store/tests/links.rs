//! Carrying a name to another key.

use super::*;
use crate::limits::LINKED_KEYS;
use crate::records::CodeHash;

const EXPIRY: i64 = 1000;

fn offer(person: &Person, code: u8) -> Record {
    Record::LinkOffered { player: person.id, hash: CodeHash([code; 32]), expires_at: EXPIRY }
}

fn link_query(code: u8, key: Option<u8>, now: i64) -> Query {
    Query::Link {
        hash: CodeHash([code; 32]),
        key: key.map(|key| PublicKey([key; 32])),
        is_operator: false,
        now,
    }
}

fn use_code(store: &mut Store, code: u8, key: Option<u8>, now: i64) -> Option<Person> {
    match try_name(store, link_query(code, key, now)) {
        NameClaim::Granted { person, is_new: false, .. } => Some(person),
        NameClaim::WrongCode => None,
        other => panic!("{other:?}"),
    }
}

/// A store in which Ann, whose key is 1, has offered the code 7.
fn offered() -> (Store, Person) {
    let mut store = in_memory();
    let ann = claim(&mut store, "Ann", 1, false).unwrap();
    save(&mut store, [offer(&ann, 7)]);
    (store, ann)
}

#[test]
fn a_code_gives_a_second_key_that_name_and_no_other() {
    let (mut store, ann) = offered();
    claim(&mut store, "Annie", 1, false);
    assert_eq!(use_code(&mut store, 7, Some(2), 0).as_ref(), Some(&ann));
    for key in [1, 2] {
        assert_eq!(claim(&mut store, "Ann", key, false).as_ref(), Some(&ann));
    }
    assert_eq!(claim(&mut store, "Annie", 2, false), None);
}

#[test]
fn a_code_works_once() {
    let (mut store, _) = offered();
    assert!(use_code(&mut store, 7, Some(2), 0).is_some());
    assert_eq!(use_code(&mut store, 7, Some(3), 0), None);
}

#[test]
fn a_new_code_replaces_the_last() {
    let (mut store, ann) = offered();
    save(&mut store, [offer(&ann, 8)]);
    assert_eq!(use_code(&mut store, 7, Some(2), 0), None);
    assert_eq!(use_code(&mut store, 8, Some(2), EXPIRY - 1), Some(ann));
}

#[test]
fn an_expired_code_is_refused() {
    assert_eq!(use_code(&mut offered().0, 7, Some(2), EXPIRY), None);
}

#[test]
fn a_restart_clears_out_expired_codes() {
    let (mut store, _) = offered();
    restart(&mut store);
    assert_eq!(count(&store, "link_codes"), 0);
}

#[test]
fn a_caller_without_a_key_gets_the_name_but_no_link() {
    let (mut store, ann) = offered();
    assert_eq!(use_code(&mut store, 7, None, 0), Some(ann));
    assert_eq!(count(&store, "linked_keys"), 0);
}

#[test]
fn one_link_too_many_drops_the_oldest_but_never_the_first_key() {
    let (mut store, ann) = offered();
    let last = 2 + LINKED_KEYS as u8;
    // Key 2 is linked again, which leaves key 3 as the oldest.
    for key in (1..last).chain([2, last]) {
        save(&mut store, [offer(&ann, 7)]);
        use_code(&mut store, 7, Some(key), 0);
    }
    let refused = (1..=last).filter(|&key| claim(&mut store, "Ann", key, false).is_none());
    assert_eq!(refused.collect::<Vec<_>>(), [3]);
}

#[test]
fn a_code_wakes_its_players_shelved_match() {
    let (mut store, ann) = offered();
    save(&mut store, [started(1, &[Some(ann), None]), shelved(1)]);
    let queries = vec![(Ticket(1), link_query(7, Some(2), 0))];
    assert_eq!(store.commit(Work { records: vec![], queries }).unwrap().woken[0].id, MatchId(1));
}
