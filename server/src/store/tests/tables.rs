//! Open tables, places and chat.

use wardroom_protocol::ChatLine;

use super::*;
use crate::limits::{CHAT_LINES_KEPT, FINISHED_TABLE_AGE};
use crate::records::{CodeHash, SavedPlace, SavedTable};

fn opened(id: u64, owner: &Person) -> Record {
    Record::TableOpened(Box::new(SavedTable {
        id: MatchId(id),
        owner: owner.clone(),
        seat: Seat::Second,
        spec: spec(GAME, "rounds=9 private=on"),
        code: Some("otter".into()),
        invitee: None,
        kept_until: None,
    }))
}

fn said(id: u64, text: &str) -> Record {
    Record::Said(MatchId(id), ChatLine { from: "Ann".into(), text: text.into() })
}

fn stays(person: &Person, id: u64) -> Record {
    Record::Placed(person.id, Some(SavedPlace::Finished { id: MatchId(id), wants_rematch: true }))
}

fn lines(chat: &[(MatchId, ChatLine)]) -> Vec<(u64, &str)> {
    chat.iter().map(|(id, line)| (id.0, line.text.as_str())).collect()
}

/// A store that knows Ann, and the seats of a match between her and the computer.
fn with_ann() -> (Store, Person, [Option<Person>; 2]) {
    let mut store = in_memory();
    let ann = claim(&mut store, "Ann", 1, false);
    (store, ann.clone().unwrap(), [ann, None])
}

#[test]
fn a_restart_recovers_an_open_table_with_its_number_and_chat() {
    let (mut store, ann, _) = with_ann();
    let text = "'); DROP TABLE chat; --";
    save(&mut store, [opened(4, &ann), said(4, text)]);
    let recovery = restart(&mut store);
    let [table] = &recovery.tables[..] else { panic!("{recovery:?}") };
    assert_eq!((table.id, &table.owner, table.seat), (MatchId(4), &ann, Seat::Second));
    assert_eq!(table.code.as_deref(), Some("otter"));
    assert_eq!((&table.spec, recovery.last_id), (&spec(GAME, "rounds=9 private=on"), 4));
    assert_eq!(lines(&restart(&mut store).chat), [(4, text)]);
}

#[test]
fn a_table_that_closes_or_lapses_is_forgotten_with_its_chat() {
    let (mut store, ann, _) = with_ann();
    let id = MatchId(1);
    for end in [Record::TableClosed(id), Record::TableLapsed { id, owner: ann.id }] {
        save(&mut store, [opened(1, &ann), said(1, "hello"), end]);
        assert_eq!([count(&store, "open_tables"), count(&store, "chat")], [0, 0]);
    }
}

#[test]
fn chat_follows_a_table_into_its_match_and_its_rematch() {
    let (mut store, ann, solo) = with_ann();
    save(&mut store, [opened(1, &ann), said(1, "before"), started(1, &solo), said(1, "during")]);
    let rematch = Record::TableMoved { from: MatchId(1), to: MatchId(2) };
    save(&mut store, [finished(1, ""), started(2, &solo), rematch, said(2, "again")]);
    let recovery = restart(&mut store);
    assert!(recovery.tables.is_empty());
    assert_eq!(lines(&recovery.chat), [(2, "before"), (2, "during"), (2, "again")]);
}

#[test]
fn each_table_keeps_only_its_latest_lines() {
    let (mut store, ann, solo) = with_ann();
    save(&mut store, [opened(1, &ann), said(1, "quiet"), started(2, &solo)]);
    save(&mut store, (0..CHAT_LINES_KEPT + 5).map(|number| said(2, &number.to_string())));
    let chat = restart(&mut store).chat;
    assert_eq!(chat.len(), 1 + CHAT_LINES_KEPT);
    assert_eq!(lines(&chat)[..2], [(1, "quiet"), (2, "5")]);
}

#[test]
fn a_shelved_matchs_chat_comes_back_when_it_wakes() {
    let (mut store, _, solo) = with_ann();
    save(&mut store, [started(1, &solo), said(1, "back soon"), shelved(1)]);
    assert_eq!(restart(&mut store).chat, []);
    let queries = vec![(Ticket(1), name_query("Ann", 1, false, true))];
    let receipt = store.commit(Work { records: vec![], queries }).unwrap();
    assert_eq!(lines(&receipt.chat), [(1, "back soon")]);
}

#[test]
fn a_restart_recovers_places_with_their_finished_matches() {
    let (mut store, ann, solo) = with_ann();
    let [bob, cy] = ["Bob", "Cy"].map(|name| claim(&mut store, name, 2, false).unwrap());
    let watching = SavedPlace::Watching(MatchId(2));
    save(&mut store, [started(1, &solo), finished(1, ""), stays(&ann, 1), said(1, "again?")]);
    save(&mut store, [started(2, &solo), stays(&bob, 1), Record::Placed(bob.id, Some(watching))]);
    save(&mut store, [stays(&cy, 1), Record::Placed(cy.id, None)]);
    restart(&mut store);
    let recovery = restart(&mut store);
    let staying = SavedPlace::Finished { id: MatchId(1), wants_rematch: true };
    assert_eq!(recovery.places, [(ann, staying), (bob, watching)]);
    assert_eq!(recovery.finished.iter().map(|saved| saved.id.0).collect::<Vec<_>>(), [1]);
    assert_eq!(lines(&recovery.chat), [(1, "again?")]);
}

#[test]
fn an_old_finished_table_is_left_out_and_deleted_only_once_accepted() {
    let (mut store, ann, solo) = with_ann();
    save(&mut store, [started(1, &solo), finished(1, ""), stays(&ann, 1), said(1, "old")]);
    save(&mut store, [said(9, "at a number that may be issued again")]);
    let age = FINISHED_TABLE_AGE.as_secs().cast_signed() + 1;
    store.db.execute("UPDATE results SET ended_at = ended_at - ?", [age]).unwrap();
    let Recovery { places, finished, chat, .. } = store.recover().unwrap();
    assert_eq!([places.len(), finished.len(), chat.len()], [0; 3]);
    assert_eq!([count(&store, "places"), count(&store, "chat")], [1, 2]);
    store.accept().unwrap();
    assert_eq!([count(&store, "places"), count(&store, "chat")], [0, 0]);
}

#[test]
fn a_guest_at_an_open_or_finished_table_keeps_the_name_through_a_restart() {
    let mut store = in_memory();
    let [gus, ida] = ["Gus", "Ida"].map(|name| claim(&mut store, name, 1, true).unwrap());
    save(&mut store, [opened(1, &gus), started(2, &[Some(ida.clone()), None])]);
    save(&mut store, [finished(2, ""), stays(&ida, 2)]);
    restart(&mut store);
    assert_eq!(["Gus", "Ida"].map(|name| claim(&mut store, name, 2, false)), [None, None]);
}

#[test]
fn a_released_guest_leaves_no_row_that_points_at_them() {
    let mut store = in_memory();
    let gus = claim(&mut store, "Gus", 1, true).unwrap();
    let code = Record::LinkOffered { player: gus.id, hash: CodeHash([1; 32]), expires_at: 9 };
    save(&mut store, [opened(1, &gus), said(1, "bye"), stays(&gus, 2), code]);
    save(&mut store, [Record::Released(gus.id)]);
    for table in ["players", "open_tables", "chat", "places", "link_codes"] {
        assert_eq!(count(&store, table), 0, "{table}");
    }
}
