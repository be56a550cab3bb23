//! The totals behind `stats`.

use wardroom_protocol::{BoardRecord, Stats, Tally};

use super::*;
use crate::limits::STATS_ROWS;

const FLIPS: &str = "1 flip\n2 flip\n";

fn stats(store: &mut Store, person: &Option<Person>) -> Stats {
    let query = Query::Stats(person.as_ref().unwrap().id);
    let Answer::Reply(Reply::Stats(stats)) = ask(store, query) else { panic!() };
    stats
}

fn first_wins(id: u64, reason: Reason, moves: &str) -> Record {
    ended(id, reason.outcome(Some(Seat::First)), moves, Scoring::Stats)
}

fn tally(wins: u32, losses: u32, draws: u32) -> Tally {
    Tally { wins, losses, draws }
}

#[test]
fn results_are_listed_by_game_with_people_first_then_each_level() {
    let mut store = in_memory();
    let people = ann_and_bob(&mut store);
    let solo = [people[0].clone(), None];
    let [won, lost] = Seat::BOTH.map(Some);
    let matches = [
        ("josephus", "level=hard", &solo, lost),
        ("josephus", "level=medium", &solo, won),
        ("josephus", "rounds=3", &people, None),
        ("josephus", "rounds=5", &people, won),
        ("war", "rounds=5", &people, lost),
    ];
    for (id, (game, options, people, winner)) in (1..).zip(matches) {
        let result = ended(id, Reason::Rounds.outcome(winner), FLIPS, Scoring::Stats);
        save(&mut store, [started_as(id, people, spec(game, options)), result]);
    }
    let games = stats(&mut store, &people[0]).games;
    let rows: Vec<_> = games.iter().map(|r| (&*r.game, r.level.as_deref(), r.tally)).collect();
    assert_eq!(
        rows,
        [
            ("war", None, tally(0, 1, 0)),
            ("josephus", None, tally(1, 0, 1)),
            ("josephus", Some("medium"), tally(1, 0, 0)),
            ("josephus", Some("hard"), tally(0, 1, 0)),
        ]
    );
    let opponents = stats(&mut store, &people[1]).opponents;
    assert_eq!((&*opponents[0].name, opponents[0].tally), ("Ann", tally(1, 1, 1)));
}

#[test]
fn a_match_that_never_began_or_was_abandoned_is_left_out() {
    let mut store = in_memory();
    let people = ann_and_bob(&mut store);
    let endings = [
        (Reason::Resigned, Some(Seat::First), false),
        (Reason::Aborted, None, true),
        (Reason::Abandoned, None, true),
    ];
    for (id, (reason, winner, has_begun)) in (1..).zip(endings) {
        let ruling = Ruling::new(reason.outcome(winner), Scoring::Rated, has_begun);
        let result = Record::Finished {
            id: MatchId(id),
            ruling,
            moves: FLIPS.into(),
            unseen_by: vec![],
            owed_by: vec![],
        };
        save(&mut store, [started(id, &people), result]);
    }
    assert_eq!(stats(&mut store, &people[0]), Stats::default());
}

#[test]
fn a_board_counts_the_winners_shots_in_wins_by_sinking() {
    let mut store = in_memory();
    let people = ann_and_bob(&mut store);
    let moves = "1 place boat:A1:h\n2 place boat:A1:h\n1 fire A1 A2\n2 fire B1\n1 fire A3\n";
    let matches = [
        ("rules=classic size=8", Reason::Sunk),
        ("rules=salvo size=10", Reason::Sunk),
        ("rules=salvo size=10 hints=on clock=60", Reason::Sunk),
        ("rules=salvo size=10", Reason::Resigned),
    ];
    for (id, (options, reason)) in (1..).zip(matches) {
        let start = started_as(id, &people, spec("battleships", options));
        save(&mut store, [start, first_wins(id, reason, moves)]);
    }
    let board =
        |options, wins, shots| BoardRecord { spec: spec("battleships", options), wins, shots };
    let boards = [board("rules=salvo size=10", 2, 6), board("rules=classic size=8", 1, 3)];
    assert_eq!(stats(&mut store, &people[0]).boards, boards);
    assert_eq!(stats(&mut store, &people[1]).boards, []);
}

/// Ann's record after beating a guest of each name, who then goes.
fn after_guests(store: &mut Store, names: impl IntoIterator<Item = String>) -> Stats {
    let ann = claim(store, "Ann", 1, false);
    for (id, name) in (1..).zip(names) {
        let guest = claim(store, &name, 2, true).unwrap();
        let gone = Record::Released(guest.id);
        save(
            store,
            [started(id, &[ann.clone(), Some(guest)]), first_wins(id, Reason::Rounds, FLIPS), gone],
        );
    }
    stats(store, &ann)
}

#[test]
fn guests_who_used_one_name_are_one_opponent() {
    let mut store = in_memory();
    let opponents = after_guests(&mut store, ["gus", "Gus"].map(str::to_owned)).opponents;
    assert_eq!((&*opponents[0].name, opponents[0].tally), ("Gus", tally(2, 0, 0)));
    assert_eq!(
        count(&store, "opponent_totals WHERE player > 0"),
        1,
        "the guests' own totals go with them"
    );
}

#[test]
fn only_the_most_played_opponents_are_listed() {
    let names = (0..=STATS_ROWS).chain([9]).map(|number| format!("Guest {number}"));
    let opponents = after_guests(&mut in_memory(), names).opponents;
    assert_eq!((&*opponents[0].name, opponents.len()), ("Guest 9", STATS_ROWS as usize));
}
