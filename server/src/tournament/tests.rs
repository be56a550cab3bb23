use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use wardroom_protocol::{BySeat, Format, MatchupResult, Seat};

use super::matchup::MOST_REPLAYS;
use super::*;

/// Each small field, and those around the larger powers of two.
fn sizes() -> impl Iterator<Item = usize> {
    (2..=66).chain([127, 128, 129, 255, 256])
}

/// Plays a tournament to its end, with random results. `between` may change who is active.
fn play(
    format: Format,
    active: &mut Vec<bool>,
    rng: &mut ChaCha8Rng,
    mut between: impl FnMut(&mut Vec<bool>, &mut ChaCha8Rng),
) -> Schedule {
    let mut schedule = Schedule::new(format, 1, Vec::new());
    loop {
        schedule.advance(active);
        if schedule.is_decided() {
            return schedule;
        }
        let due = schedule.due(active.len());
        assert!(!due.is_empty(), "{format:?} of {} is stuck", active.len());
        for (index, players) in due {
            let winner = players.0.get(rng.random_range(0..5) / 2);
            schedule.record(index, winner.map_or(MatchupEvent::Drawn, |&it| MatchupEvent::Won(it)));
        }
        between(active, rng);
    }
}

fn play_through(format: Format, entrants: usize) -> Schedule {
    let mut rng = ChaCha8Rng::seed_from_u64(entrants as u64);
    play(format, &mut vec![true; entrants], &mut rng, |_, _| {})
}

/// Each pair that met, with a bye as a meeting with oneself.
fn meetings(matchups: &[Matchup]) -> Vec<[usize; 2]> {
    let pair =
        |matchup: &Matchup| [matchup.entrants().min().unwrap(), matchup.entrants().max().unwrap()];
    matchups.iter().map(pair).collect()
}

fn assert_no_repeats(matchups: &[Matchup], entrants: usize) {
    let mut met = vec![false; entrants * entrants];
    let mut is_busy = vec![false; entrants * 256];
    for (matchup, [a, b]) in matchups.iter().zip(meetings(matchups)) {
        assert!(!std::mem::replace(&mut met[a * entrants + b], true), "{entrants}: {matchup:?}");
        for entrant in matchup.entrants() {
            let at = entrant * 256 + usize::from(matchup.round);
            assert!(!std::mem::replace(&mut is_busy[at], true), "{entrants}: twice in {matchup:?}");
        }
    }
}

fn worst_seat_balance(matchups: &[Matchup], entrants: usize) -> i16 {
    matchup::claims(matchups, entrants).iter().map(|claim| claim.owed.abs()).max().unwrap()
}

#[test]
fn in_a_league_everybody_meets_once_and_goes_first_as_often_as_second() {
    for entrants in sizes() {
        let matchups = league::matchups(entrants);
        assert_eq!(matchups.len(), entrants * (entrants - 1) / 2);
        assert_no_repeats(&matchups, entrants);
        assert_eq!(matchups.last().unwrap().round, rounds(Format::League, entrants));
        assert_eq!(worst_seat_balance(&matchups, entrants), i16::from(entrants.is_multiple_of(2)));
    }
}

#[test]
fn a_swiss_pairs_everybody_in_each_round_with_no_repeat_or_second_bye() {
    for entrants in sizes() {
        let schedule = play_through(Format::Swiss, entrants);
        let (matchups, rounds) =
            (schedule.matchups(), usize::from(rounds(Format::Swiss, entrants)));
        assert_eq!(matchups.len(), entrants.div_ceil(2) * rounds);
        assert_no_repeats(matchups, entrants);
        assert!(worst_seat_balance(matchups, entrants) <= 4, "{entrants}");
        let half_points =
            schedule.placings(&vec![false; entrants], false).into_iter().map(|it| it.half_points);
        assert_eq!(usize::from(half_points.sum::<u16>()), 2 * matchups.len());
    }
}

#[test]
fn a_swiss_brings_equal_scores_together() {
    let mut schedule = Schedule::new(Format::Swiss, 1, Vec::new());
    for _ in 0..5 {
        schedule.advance(&[true; 32]);
        let half_points = standings::half_points(Format::Swiss, schedule.matchups(), 32);
        for (index, BySeat([a, b])) in schedule.due(32) {
            assert_eq!(half_points[a], half_points[b]);
            schedule.record(index, MatchupEvent::Won(a.min(b)));
        }
    }
    assert_eq!(meetings(schedule.matchups())[..2], [[0, 16], [1, 17]]);
    assert_eq!(schedule.placings(&[false; 32], false)[0].half_points, 10);
}

/// The fewest repeats with which `waiting` can be paired, found by trying every way.
fn fewest_repeats(waiting: &[usize], met: &[[usize; 2]]) -> usize {
    let Some((&a, others)) = waiting.split_first() else { return 0 };
    let repeats = |b: usize| met.iter().filter(|&&pair| pair == [a, b]).count();
    let with = |b: usize| {
        let rest: Vec<usize> = others.iter().copied().filter(|&other| other != b).collect();
        repeats(b) + fewest_repeats(&rest, met)
    };
    let bye = (waiting.len() % 2 == 1).then_some(a);
    others.iter().copied().chain(bye).map(with).min().unwrap()
}

#[test]
fn with_withdrawals_and_late_entries_a_swiss_repeats_only_what_it_must() {
    let mut repeats_forced = 0;
    for seed in 0..400 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut active = vec![true; rng.random_range(2..10)];
        let schedule = play(Format::Swiss, &mut active, &mut rng, |active, rng| {
            active.iter_mut().for_each(|is_active| *is_active = rng.random_ratio(3, 5));
            active.extend((active.len() < 10 && rng.random()).then_some(true));
        });
        let mut met = Vec::new();
        for round in schedule.matchups().chunk_by(|a, b| a.round == b.round) {
            let paired: BTreeSet<usize> = round.iter().flat_map(Matchup::entrants).collect();
            let times_met = |pair| met.iter().filter(|&&earlier| earlier == pair).count();
            let repeats: usize = meetings(round).into_iter().map(times_met).sum();
            assert_eq!(repeats, fewest_repeats(&Vec::from_iter(paired), &met), "seed {seed}");
            repeats_forced += repeats;
            met.extend(meetings(round));
        }
    }
    assert!(repeats_forced > 0);
}

#[test]
fn a_knockout_gives_its_byes_to_the_top_seeds_and_ends_with_one_winner() {
    for entrants in sizes() {
        let schedule = play_through(Format::Knockout, entrants);
        let (byes, played): (Vec<Matchup>, Vec<Matchup>) =
            schedule.matchups().iter().partition(|matchup| matchup.second.is_none());
        let with_byes: BTreeSet<usize> = byes.iter().map(|matchup| matchup.first).collect();
        assert!(with_byes.into_iter().eq(0..entrants.next_power_of_two() - entrants));
        assert_eq!(played.len(), entrants - 1);
        assert_no_repeats(schedule.matchups(), entrants);
        let ranks: Vec<u16> =
            schedule.placings(&vec![false; entrants], false).iter().map(|it| it.rank).collect();
        assert!([1, 2, 3, 3].starts_with(&ranks[..entrants.min(4)]), "{entrants}: {ranks:?}");
    }
}

#[test]
fn the_top_two_seeds_are_in_different_halves_of_a_bracket() {
    let pairs = meetings(&knockout::first_round(8));
    assert_eq!(pairs, [[0, 7], [3, 4], [1, 6], [2, 5]]);
}

#[test]
fn every_format_ends_whoever_withdraws_and_comes_back() {
    for (seed, entrants) in (2..40).enumerate() {
        for format in [Format::League, Format::Swiss, Format::Knockout] {
            let mut rng = ChaCha8Rng::seed_from_u64(seed as u64);
            let schedule = play(format, &mut vec![true; entrants], &mut rng, |active, rng| {
                active.iter_mut().for_each(|is_active| *is_active = rng.random_ratio(4, 5));
            });
            let counts = |matchup: &&Matchup| match (matchup.second, matchup.result.unwrap()) {
                (None, _) => format == Format::Swiss,
                (_, result) => result.winner.is_some() || !result.is_forfeit,
            };
            let half_points = schedule
                .placings(&vec![false; entrants], false)
                .into_iter()
                .map(|it| it.half_points);
            let expected = 2 * schedule.matchups().iter().filter(counts).count();
            assert_eq!(usize::from(half_points.sum::<u16>()), expected);
        }
    }
}

#[test]
fn a_league_or_knockout_tie_does_not_wait_for_the_rest_of_its_round() {
    for format in [Format::League, Format::Knockout] {
        let mut schedule = Schedule::new(format, 1, Vec::new());
        schedule.advance(&[true; 8]);
        for (index, players) in schedule.due(8).into_iter().skip(1) {
            schedule.record(index, MatchupEvent::Won(players[Seat::First]));
        }
        schedule.advance(&[true; 8]);
        let rounds = schedule.due(8).into_iter().map(|(index, _)| schedule.matchups()[index].round);
        assert_eq!(rounds.collect::<BTreeSet<_>>(), BTreeSet::from([1, 2]));
    }
}

#[test]
fn a_tie_ends_once_it_cannot_be_caught_up() {
    let winner_after = |best_of, needs_winner, matches: &str| {
        let mut matchup = Matchup::new(1, 0, [1, 0]);
        for result in matches.chars() {
            assert_eq!(matchup.result, None, "{matches} ended early");
            let winner = result.to_digit(2).map(|winner| MatchupEvent::Won(winner as usize));
            matchup.record(winner.unwrap_or(MatchupEvent::Drawn), best_of, needs_winner);
        }
        assert!(matchup.result.is_some(), "{matches} did not end");
        matchup.winner()
    };
    assert_eq!(winner_after(3, false, "11"), Some(1));
    assert_eq!(winner_after(3, false, "100"), Some(0));
    assert_eq!(winner_after(3, false, "1=0"), None);
    assert_eq!(winner_after(5, false, "1=1="), Some(1));
    assert_eq!(winner_after(1, true, "==1"), Some(1));
    assert_eq!(winner_after(1, true, &"=".repeat(1 + usize::from(MOST_REPLAYS))), Some(0));
}

/// The final of the 8th World Correspondence Chess Championship (ICCF, 1975 to 1980), won by Jørn
/// Sloth. Wikipedia's article on the Sonneborn–Berger score gives it as its example.
#[test]
fn tie_breaks_agree_with_a_published_cross_table() {
    let table = [
        (".==1==11=1=1111", 11.0, 69.5),
        ("=.0=1=111=11111", 11.0, 66.75),
        ("=1.=====11=1111", 10.5, 67.5),
        ("0==.=1=011=1=1=", 8.5, 54.75),
        ("=0==.====011=11", 8.0, 47.75),
        ("===0=.==01==011", 7.0, 45.25),
        ("00====.=10==11=", 7.0, 42.5),
        ("00=1===.0=101=1", 7.0, 41.5),
        ("=000=101.1====1", 7.0, 41.5),
        ("0=00101=0.11101", 7.0, 40.5),
        ("=0==0==0=0.01=1", 5.5, 33.25),
        ("00000==1=01.==1", 5.5, 28.5),
        ("000==100=00=.=1", 4.5, 24.75),
        ("0000000==1===.1", 4.5, 22.75),
        ("000=00=0000000.", 1.0, 7.75),
    ];
    let mut matchups = league::matchups(table.len());
    for matchup in &mut matchups {
        let winner = match table[matchup.first].0.as_bytes()[matchup.second.unwrap()] {
            b'1' => Some(Seat::First),
            b'0' => Some(Seat::Second),
            _ => None,
        };
        matchup.result = Some(MatchupResult { winner, is_forfeit: false });
    }
    let placings = standings::placings(Format::League, &matchups, &vec![false; table.len()], false);
    for Placing { entrant, half_points, tie_break, .. } in &placings {
        let figures = (f64::from(*half_points) / 2.0, f64::from(*tie_break) / 4.0);
        assert_eq!(figures, (table[*entrant].1, table[*entrant].2), "row {entrant}");
    }
    // The eighth and ninth rows are level on both figures, and the ninth won their game.
    let order: Vec<usize> = placings.iter().map(|placing| placing.entrant).collect();
    assert_eq!(order, [0, 1, 2, 3, 4, 5, 6, 8, 7, 9, 10, 11, 12, 13, 14]);
    assert!(placings.iter().map(|placing| placing.rank).eq(1..=15));
}

#[test]
fn three_who_beat_each_other_in_a_ring_share_first_place() {
    let mut schedule = Schedule::new(Format::League, 1, league::matchups(3));
    for (index, matchup) in schedule.matchups().to_vec().into_iter().enumerate() {
        schedule.record(index, MatchupEvent::Won(matchup.first));
    }
    assert!(schedule.placings(&[false; 3], false).iter().all(|placing| placing.rank == 1));
}

/// FIDE's tie-break exercise, with the figures for the rules of March 2026, as Sharly Chess has
/// them: `tests/json/tec-swiss.json` and `test_sonneborn_berger_swiss` in
/// <https://github.com/Sharly-Chess/sharly-chess>.
#[test]
fn swiss_tie_breaks_agree_with_fides_worked_example() {
    // `>` is a win, `=` a draw and `+` a walkover. Against 0 is a bye.
    let rounds = [
        "1>9 2>10 3=11 4>12 13>5 14>6 7>15 8=16",
        "1=13 2>7 3>6 4=0 15>5 8>14 10>9 16>11 12>0",
        "1=2 3>8 4>13 5>11 6>0 16>7 9=0 15>10 12+14",
        "1>15 2>16 3=4 5=7 6>10 8>13 11+9",
        "1=4 2=3 5>10 6>8 11>7 9>0 14>13 16>15",
    ];
    let mut matchups = Vec::new();
    for (round, results) in (1..).zip(rounds) {
        for (slot, result) in results.split(' ').enumerate() {
            let (first, second) = result.split_once(['>', '=', '+']).unwrap();
            let [first, second] =
                [first, second].map(|it| it.parse::<usize>().unwrap().checked_sub(1));
            let winner = (!result.contains('=')).then_some(Seat::First);
            let result = Some(MatchupResult { winner, is_forfeit: result.contains('+') });
            matchups.push(Matchup { second, result, ..Matchup::bye(round, slot, first.unwrap()) });
        }
    }
    let mut placings = standings::placings(Format::Swiss, &matchups, &[false; 16], true);
    placings.sort_by_key(|placing| placing.entrant);
    let tie_breaks = placings.iter().map(|placing| f64::from(placing.tie_break) / 4.0);
    let wanted =
        [8.0, 9.5, 10.5, 9.25, 4.25, 6.0, 3.25, 5.25, 2.25, 1.5, 4.75, 4.0, 4.25, 4.5, 3.5, 7.25];
    assert_eq!(tie_breaks.collect::<Vec<_>>(), wanted);
}

#[test]
fn a_bye_does_not_follow_a_walkover_and_a_forfeit_is_no_meeting() {
    let walkover = MatchupResult { winner: Some(Seat::First), is_forfeit: true };
    let first_round =
        [Matchup { result: Some(walkover), ..Matchup::new(1, 0, [0, 1]) }, Matchup::bye(1, 1, 2)];
    let byes = swiss::round(2, &first_round, &[0, 4, 4], &[true; 3])
        .into_iter()
        .filter(|it| it.second.is_none());
    assert_eq!(byes.map(|it| it.first).collect::<Vec<_>>(), [1]);
    let again = swiss::round(2, &first_round[..1], &[4, 4, 0, 0], &[true; 4]);
    assert!(meetings(&again).contains(&[0, 1]));
}

#[test]
fn an_arena_pairs_no_more_once_it_has_had_its_matches() {
    let free = [Availability { is_computer: false, is_here: true, is_ready: true }; 2];
    let mut schedule = Schedule::new(Format::Arena, 1, Vec::new());
    schedule.pair_free(&free, &[]);
    schedule.record(0, MatchupEvent::Won(0));
    let played = vec![schedule.matchups()[0]; crate::limits::ARENA_MATCHES - 1];
    let mut schedule = Schedule::new(Format::Arena, 1, played);
    schedule.pair_free(&free, &[]);
    schedule.record(crate::limits::ARENA_MATCHES - 1, MatchupEvent::Won(0));
    schedule.pair_free(&free, &[]);
    assert_eq!(schedule.matchups().len(), crate::limits::ARENA_MATCHES);
}
