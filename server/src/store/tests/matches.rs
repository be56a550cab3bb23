//! Saving matches, and getting them back.

use wardroom_protocol::History;

use super::*;
use crate::limits::PAGE_ROWS;
use crate::store::{SWEEP_AFTER_LINES, StoreError};

#[test]
fn a_restart_recovers_running_matches_with_their_moves_in_order() {
    let folder = Folder::new();
    let mut store = folder.open();
    let people = ann_and_bob(&mut store);
    let solo = [people[0].clone(), None];
    save(&mut store, [started(1, &people), started(2, &solo), started(5, &people)]);
    save(&mut store, [moved(1, "2 b\n"), moved(2, "1 c\n"), moved(5, "1 d\n")]);
    save(&mut store, [moved(1, "1 a\n"), finished(5, "1 d\n")]);
    drop(store);

    let recovery = folder.open().recover().unwrap();
    assert_eq!((recovery.last_id, recovery.full), (5, false));
    let [first, second] = &recovery.running[..] else { panic!("{recovery:?}") };
    assert_eq!((first.id, &*first.moves, &first.ruling), (MatchId(1), "2 b\n1 a\n", &None));
    assert_eq!((first.salt, &*first.deal), (Salt([1; 32]), "deal 1"));
    assert_eq!((&first.pairing.people.0, first.pairing.score), (&people, BySeat([2, 1])));
    assert_eq!(first.pairing.spec.options, ["rules=coin", "rounds=9"]);
    assert_eq!((&*second.moves, &second.pairing.people.0), ("1 c\n", &solo));
}

#[test]
fn finished_matches_leave_the_journal_at_a_sweep_and_still_read_back() {
    let folder = Folder::new();
    let mut store = folder.open();
    let people = ann_and_bob(&mut store);
    save(&mut store, [1, 2, 3].map(|id| started(id, &people)));
    let lines = SWEEP_AFTER_LINES - 1;
    let long = "1 a\n".repeat(lines);
    save(&mut store, (0..lines).map(|_| moved(1, "1 a\n")));
    save(&mut store, [moved(2, "1 b\n"), moved(3, "2 c\n"), finished(1, &long)]);
    assert_eq!(count(&store, "journal") as usize, lines + 2);

    // Dead lines from before a restart count too.
    drop(store);
    let mut store = folder.open();
    save(&mut store, [finished(2, "1 b\n")]);
    assert_eq!(count(&store, "journal"), 1);
    assert_eq!(running(&mut store), [(3, "2 c\n".into())]);
    let saved = read_back(&mut store, 1).unwrap();
    assert!(saved.moves == long);
    assert_eq!(
        saved.ruling.map(|it| it.outcome),
        Some(Reason::Resigned.outcome(Some(Seat::Second)))
    );
    assert!(read_back(&mut store, 3).is_none() && read_back(&mut store, 4).is_none());
}

#[test]
fn a_failed_transaction_saves_nothing() {
    let folder = Folder::new();
    let mut store = folder.open();
    let people = ann_and_bob(&mut store);
    save(&mut store, [started(1, &people)]);
    let records = vec![moved(1, "1 lost\n"), started(2, &people), started(1, &people)];
    assert!(store.commit(Work { records, queries: vec![] }).is_err());
    save(&mut store, [moved(1, "1 kept\n")]);
    drop(store);
    assert_eq!(running(&mut folder.open()), [(1, "1 kept\n".into())]);
}

#[test]
fn a_full_disk_saves_nothing_and_says_what_to_do() {
    let folder = Folder::new();
    let mut store = folder.open();
    let people = ann_and_bob(&mut store);
    save(&mut store, [started(1, &people), moved(1, "1 kept\n")]);
    // SQLite reports this limit as it does a full disk.
    store.db.pragma_update(None, "max_page_count", 1).unwrap();
    let records = vec![moved(1, "2 lost\n"), moved(1, &"x".repeat(100_000))];
    let error = store.commit(Work { records, queries: vec![] }).unwrap_err();
    assert!(matches!(error, StoreError::Unwritable { .. }), "{error}");
    assert!(error.to_string().contains("disk is full"), "{error}");
    drop(store);
    assert_eq!(running(&mut folder.open()), [(1, "1 kept\n".into())]);
}

#[test]
fn a_store_at_its_cap_is_full_but_still_saves() {
    const CAP: u64 = 400_000;
    let folder = Folder::new();
    let open = |cap| Store::open(Some(&folder.path()), cap).unwrap();
    let mut store = open(CAP);
    let people = ann_and_bob(&mut store);
    assert!(!save(&mut store, [started(1, &people), started(2, &people)]));
    assert!(save(&mut store, [finished(1, &"x".repeat(CAP as usize))]));
    assert!(save(&mut store, [moved(2, "1 a\n")]));
    assert!(save(&mut store, [finished(2, "1 a\n")]));
    assert!(read_back(&mut store, 2).is_some());
    drop(store);
    assert!(open(CAP).recover().unwrap().full);
    assert!(!open(CAP * 10).recover().unwrap().full);
}

#[test]
fn history_pages_through_a_players_own_finished_matches_latest_first() {
    let mut store = in_memory();
    let people = ann_and_bob(&mut store);
    let rows = PAGE_ROWS as u64;
    for id in 1..=2 * rows {
        save(&mut store, [started(id, &people), finished(id, "")]);
    }
    let ann_alone = [people[0].clone(), None];
    save(&mut store, [started(98, &ann_alone), finished(98, ""), started(99, &people)]);

    let mut page = |seat: Seat, page| {
        let player = people[seat as usize].as_ref().unwrap().id;
        let answer = ask(&mut store, Query::History { player, page });
        let Answer::Reply(Reply::History(History { has_more: more, matches, .. })) = answer else {
            panic!()
        };
        assert!(matches.iter().all(|past| past.info.seat == Some(seat)));
        (matches.iter().map(|past| past.info.id.0).collect::<Vec<_>>(), more)
    };
    assert_eq!(page(Seat::Second, 1), ((rows + 1..=2 * rows).rev().collect(), true));
    assert_eq!(page(Seat::Second, 2), ((1..=rows).rev().collect(), false));
    assert_eq!(page(Seat::Second, 0), page(Seat::Second, 1));
    assert_eq!(page(Seat::Second, u32::MAX), (vec![], false));
    assert_eq!(page(Seat::First, 3), (vec![1], false));
}

#[test]
fn each_seats_latest_draft_lasts_until_the_match_ends() {
    let mut store = in_memory();
    let people = ann_and_bob(&mut store);
    let draft =
        |draft: &str| Record::Drafted { id: MatchId(1), seat: Seat::Second, draft: draft.into() };
    save(&mut store, [started(1, &people), draft("one ship"), draft("two ships")]);
    assert_eq!(restart(&mut store).running[0].drafts.0, [None, Some("two ships".into())]);
    save(&mut store, [finished(1, ""), draft("too late")]);
    assert_eq!(count(&store, "drafts"), 0);
}

#[test]
fn saving_a_move_writes_one_page() {
    let folder = Folder::new();
    let mut store = folder.open();
    let people = ann_and_bob(&mut store);
    save(&mut store, [started(1, &people)]);
    let log_bytes = || std::fs::metadata(folder.path().with_extension("db-wal")).unwrap().len();
    let before = log_bytes();
    save(&mut store, [moved(1, "1 a\n")]);
    assert_eq!((log_bytes() - before) / 4096, 1);
}

#[test]
fn only_the_latest_matches_are_studied_or_asked_for_a_fleet() {
    use crate::store::read;
    let (mut store, studied) = (in_memory(), wardroom_games::limits::MATCHES_STUDIED);
    let people = ann_and_bob(&mut store);
    let (ann, last) = (people[0].as_ref().unwrap().id, u64::from(studied) + 1);
    for id in 1..=last {
        save(&mut store, [started(id, &people), finished(id, "")]);
    }
    store.db.execute("INSERT INTO owed_fleets SELECT ?, match FROM results", [ann.0]).unwrap();
    let ids = |matches: Vec<SavedMatch>| Vec::from_iter(matches.iter().map(|it| it.id.0));
    assert_eq!(ids(read::past(&store.db, ann, GAME).unwrap()), Vec::from_iter(2..=last));
    let latest = (1..=last).rev().take(crate::limits::OWED_FLEETS as usize);
    assert_eq!(ids(read::owed_by(&store.db, ann).unwrap()), Vec::from_iter(latest));
}
