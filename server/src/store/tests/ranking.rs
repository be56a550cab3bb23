//! The order of `top`, and what absence does to a rating.

use wardroom_protocol::Standing;

use super::*;
use crate::store::rating::PERIOD_SECONDS;
use crate::store::standings;

/// Gives a new player a rating that was last changed this many periods before time 0.
fn rate(store: &mut Store, name: &str, rating: f64, deviation: f64, periods_ago: i64) -> Person {
    let person = claim(store, name, 1, false).unwrap();
    let sql = "INSERT INTO standings VALUES (?1, ?2, 0, 0, 0, ?3, ?4, 0.06, ?5, ?3 - 2 * ?4)";
    let rated_at = -periods_ago * PERIOD_SECONDS;
    store.db.execute(sql, (GAME, person.id.0, rating, deviation, rated_at)).unwrap();
    person
}

fn top_at(store: &Store, now: i64) -> Vec<Standing> {
    standings::top(&store.db, GAME, false, 10, now).unwrap()
}

#[test]
fn one_lucky_win_does_not_lead() {
    let mut store = in_memory();
    rate(&mut store, "Lucky", 1662.0, 290.0, 0);
    rate(&mut store, "Steady", 1450.0, 80.0, 0);
    assert_eq!(top_at(&store, 0)[0].name, "Steady");
}

#[test]
fn a_deviation_grows_for_each_whole_period_away_up_to_a_new_players() {
    let mut store = in_memory();
    rate(&mut store, "Ann", 1600.0, 60.0, 0);
    // After 100 periods: √(60² + 100 × (0.06 × 173.7178)²).
    for (now, deviation) in [
        (-PERIOD_SECONDS, 60),
        (PERIOD_SECONDS - 1, 60),
        (100 * PERIOD_SECONDS, 120),
        (10_000 * PERIOD_SECONDS, 350),
    ] {
        assert_eq!(rating_of(&top_at(&store, now)[0]), Some((1600, deviation)));
    }
}

/// Twenty strong players who left long ago, and twelve weaker ones who still play.
fn absent_and_present() -> Store {
    let mut store = in_memory();
    for number in 0..20 {
        rate(&mut store, &format!("Absent {number}"), 1800.0, 50.0, 1000);
    }
    for number in 0..12 {
        rate(&mut store, &format!("Present {number}"), 1500.0 - f64::from(number), 50.0, 0);
    }
    store
}

#[test]
fn absent_players_sink_below_present_ones() {
    let names = top_at(&absent_and_present(), 0).into_iter().map(|standing| standing.name);
    assert!(names.eq((0..10).map(|number| format!("Present {number}"))));
}

#[test]
fn a_player_who_has_sunk_is_not_read_again() {
    let store = absent_and_present();
    let first = top_at(&store, 0);
    // A row with no volatility cannot be read.
    let spoil = "UPDATE standings SET volatility = NULL WHERE rating = 1800";
    assert_eq!(store.db.execute(spoil, []).unwrap(), 20);
    assert_eq!(top_at(&store, 0), first);
}

#[test]
fn a_result_moves_a_rating_further_after_an_absence() {
    let mut store = in_memory();
    let people = ["Ann", "Bob"].map(|name| Some(rate(&mut store, name, 1500.0, 60.0, 0)));
    let ann = people[0].as_ref().unwrap().id;
    store
        .db
        .execute("UPDATE standings SET rated_at = unixepoch() WHERE player = ?", [ann.0])
        .unwrap();
    let result = ended(1, Reason::Sunk.outcome(Some(Seat::First)), "", Scoring::Rated);
    save(&mut store, [started(1, &people), result]);
    let Answer::Reply(Reply::Ranking(Ranking { players: standings, .. })) =
        ask(&mut store, Query::Top { game: GAME, of_bots: false, page: 1 })
    else {
        panic!()
    };
    let [ann, bob] = [0, 1].map(|rank| rating_of(&standings[rank]).unwrap());
    assert!(ann.0 < 1510 && bob.0 < 1350 && bob.1 < 300, "{standings:?}");
}

#[test]
fn a_ranking_ends_at_its_last_page() {
    let (mut store, last) = (in_memory(), crate::limits::TOP_PAGES);
    for number in 0..=10 * last {
        rate(&mut store, &format!("P{number}"), 1500.0, 100.0, 0);
    }
    let ranking = standings::page(&store.db, GAME, false, last + 1).unwrap();
    assert_eq!((ranking.first_place, ranking.next_page), (10 * last - 9, None));
}
