//! What a player is told of the time that they were away.

use super::*;
use crate::records::{PlayerId, Unread};

fn bobs_unread(store: &mut Store) -> Unread {
    let claim = try_name(store, name_query("Bob", 2, false, true));
    let NameClaim::Granted { unread, .. } = claim else { panic!("{claim:?}") };
    unread
}

fn see(store: &mut Store, player: PlayerId, id: u64) -> Option<(i32, i32)> {
    let answer = ask(store, Query::Seen { player, id: MatchId(id) });
    let Answer::Reply(reply) = answer else { panic!() };
    if let Reply::Rating { before, after, .. } = reply { Some((before, after)) } else { None }
}

/// A store in which Ann claimed match 1 while Bob was away.
fn claimed(scoring: Scoring) -> (Store, Person) {
    let mut store = in_memory();
    let people = ann_and_bob(&mut store);
    let bob = people[1].clone().unwrap();
    let ruling = Ruling::new(Reason::Claimed.outcome(Some(Seat::First)), scoring, true);
    let result = Record::Finished {
        id: MatchId(1),
        ruling,
        moves: String::new(),
        unseen_by: vec![bob.id],
        owed_by: vec![],
    };
    save(&mut store, [started(1, &people), result]);
    (store, bob)
}

#[test]
fn a_missed_ending_is_offered_until_that_one_has_been_seen() {
    let (mut store, bob) = claimed(Scoring::Nothing);
    for seen in [2, 1] {
        let (missed, _) = bobs_unread(&mut store).missed.remove(0);
        assert_eq!((missed.id, missed.seat), (MatchId(1), Some(Seat::Second)));
        see(&mut store, bob.id, seen);
    }
    assert_eq!(bobs_unread(&mut store).missed, []);
}

#[test]
fn a_new_match_leaves_a_missed_ending_to_be_seen() {
    let (mut store, bob) = claimed(Scoring::Nothing);
    save(&mut store, [started(2, &[Some(bob), None])]);
    assert_eq!(bobs_unread(&mut store).missed.len(), 1);
}

#[test]
fn only_a_rated_match_has_a_rating_change() {
    for (scoring, change) in [(Scoring::Rated, Some((1500, 1338))), (Scoring::Tally, None)] {
        let (mut store, bob) = claimed(scoring);
        assert_eq!(see(&mut store, bob.id, 1), change);
        assert_eq!(
            read_back(&mut store, 1).unwrap().ruling.unwrap().is_rated_for(None),
            change.is_some()
        );
    }
}

#[test]
fn a_lapsed_table_is_reported_once() {
    let (mut store, bob) = claimed(Scoring::Nothing);
    save(&mut store, [Record::TableLapsed { id: MatchId(2), owner: bob.id }]);
    assert_eq!(bobs_unread(&mut store).closed_table, Some(MatchId(2)));
    assert_eq!(bobs_unread(&mut store).closed_table, None);
}
