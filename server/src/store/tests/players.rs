//! Names, ratings and tallies.

use super::*;

/// A name, its rating, and its wins, losses and draws.
type Row = (String, Option<(i32, u32)>, [u32; 3]);

fn top(store: &mut Store, game: &'static str) -> Vec<Row> {
    let Answer::Reply(Reply::Ranking(Ranking { players: standings, .. })) =
        ask(store, Query::Top { game, of_bots: false, page: 1 })
    else {
        panic!()
    };
    standings
        .into_iter()
        .map(|s| (s.name.clone(), rating_of(&s), [s.wins, s.losses, s.draws]))
        .collect()
}

/// The standings after Ann, in the first seat, has played Bob with these results.
fn after(scoring: Scoring, reason: Reason, winners: &[Option<Seat>]) -> Vec<Row> {
    let mut store = in_memory();
    let people = ann_and_bob(&mut store);
    for (id, &winner) in (1..).zip(winners) {
        let result = ended(id, reason.outcome(winner), "", scoring);
        save(&mut store, [started(id, &people), result]);
    }
    assert_eq!(top(&mut store, "battleships"), [], "each game has its own standings");
    top(&mut store, GAME)
}

#[test]
fn a_rated_win_moves_both_ratings_by_glicko_2() {
    let rows = after(Scoring::Rated, Reason::Sunk, &[Some(Seat::Second)]);
    assert_eq!(rows[0], ("Bob".into(), Some((1662, 290)), [1, 0, 0]));
    assert_eq!(rows[1], ("Ann".into(), Some((1338, 290)), [0, 1, 0]));
}

#[test]
fn a_rated_draw_between_equals_only_narrows_the_deviation() {
    let rows = after(Scoring::Rated, Reason::Rounds, &[None]);
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().all(|row| (row.1, row.2) == (Some((1500, 290)), [0, 0, 1])), "{rows:?}");
}

#[test]
fn a_rating_builds_on_the_last_one() {
    let rows = after(Scoring::Rated, Reason::Sunk, &[Some(Seat::First); 2]);
    let (rating, deviation) = rows[0].1.unwrap();
    assert!(rows[0].0 == "Ann" && rating > 1662 && deviation < 290, "{rows:?}");
}

#[test]
fn a_tally_counts_results_without_rating_them() {
    let [ann, bob] = Seat::BOTH.map(Some);
    let rows = after(Scoring::Tally, Reason::Rounds, &[bob, ann, None, bob]);
    assert_eq!(rows, [("Bob".into(), None, [2, 1, 1]), ("Ann".into(), None, [1, 2, 1])]);
}

#[test]
fn unscored_and_abandoned_matches_count_for_nothing() {
    assert_eq!(after(Scoring::Nothing, Reason::Sunk, &[Some(Seat::First)]), []);
    assert_eq!(after(Scoring::Rated, Reason::Abandoned, &[None]), []);
    assert_eq!(after(Scoring::Tally, Reason::Abandoned, &[None]), []);
}

#[test]
fn a_name_belongs_to_its_first_key_however_it_is_written() {
    let folder = Folder::new();
    let ann = claim(&mut folder.open(), "Ann", 1, false).unwrap();
    let mut store = folder.open();
    assert_eq!(claim(&mut store, "ANN", 2, false), None);
    assert_ne!(claim(&mut store, "Annie", 1, false).unwrap().id, ann.id);
    assert_eq!(claim(&mut store, "ann", 1, false), Some(ann));
}

#[test]
fn a_caller_who_may_not_create_a_name_can_still_use_an_old_one() {
    let mut store = in_memory();
    let mut answer = |may_create| ask(&mut store, name_query("Ann", 1, false, may_create));
    assert!(matches!(answer(false), Answer::Name(NameClaim::NotCreated)));
    assert!(matches!(answer(true), Answer::Name(NameClaim::Granted { is_new: true, .. })));
    assert!(matches!(answer(false), Answer::Name(NameClaim::Granted { is_new: false, .. })));
}

#[test]
fn a_released_guest_frees_the_name_but_stays_in_old_matches() {
    let mut store = in_memory();
    let played = [claim(&mut store, "Gus", 1, true), None];
    let idle = claim(&mut store, "Ida", 2, true).unwrap();
    assert_eq!(claim(&mut store, "Gus", 3, false), None);
    let gus = played[0].as_ref().unwrap().id;
    save(&mut store, [started(1, &played), finished(1, "")]);
    save(&mut store, [gus, idle.id].map(Record::Released));

    assert_eq!(count(&store, "players"), 1, "a guest who never played leaves no row");
    assert_ne!(claim(&mut store, "Ida", 3, false).unwrap().id, idle.id);
    assert_ne!(claim(&mut store, "Gus", 3, false).unwrap().id, gus);
    assert_eq!(read_back(&mut store, 1).unwrap().pairing.people.0, played);
}

#[test]
fn a_restart_frees_the_names_of_guests_who_were_not_playing() {
    let folder = Folder::new();
    let mut store = folder.open();
    let playing = [claim(&mut store, "Gus", 1, true), None];
    claim(&mut store, "Ida", 2, true);
    save(&mut store, [started(1, &playing)]);
    drop(store);
    let mut store = folder.open();
    assert!(claim(&mut store, "Ida", 3, false).is_some());
    assert!(claim(&mut store, "Gus", 3, false).is_none());
}

#[test]
fn a_device_is_offered_only_its_latest_names() {
    let (mut store, most) = (in_memory(), crate::limits::OFFERED_NAMES);
    for number in 0..=most {
        claim(&mut store, &format!("P{number}"), 1, false).unwrap();
    }
    let latest = Vec::from_iter((1..=most).rev().map(|number| format!("P{number}")));
    assert_eq!(crate::store::names::held_by(&store.db, PublicKey([1; 32])).unwrap(), latest);
}
