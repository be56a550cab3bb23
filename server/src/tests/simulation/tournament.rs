//! Whole tournaments, through crashes, absences and withdrawals.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use wardroom_console::{Input, Typed};
use wardroom_protocol::{Format, MatchupState, Notice, Seat, Stage, Tournament};

use super::bot::Bot;
use super::{Counts, checks};
use crate::tests::world::World;

const GAMES: &[&str] = &[
    "battleships 6",
    "battleships fleet=3,2 touch=off again=on 6",
    "war rounds=2",
    "josephus 1",
    "josephus 1 bestof=3",
];
const FORMATS: &[&str] =
    &["league", "swiss", "knockout", "arena length=6m", "swiss length=4", "league length=5m"];
const NAMES: [&str; 6] = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"];

struct Evening {
    world: World,
    rng: ChaCha8Rng,
    host: usize,
    bots: Vec<Bot>,
    /// Those who have walked away for now.
    is_away: Vec<bool>,
}

/// Plays one seed's tournament to its end, and checks every report that anybody was sent.
pub fn run(seed: u64) -> Counts {
    let mut evening = Evening::begin(seed);
    (0..evening.rng.random_range(500..4000)).for_each(|_| evening.chaos());
    let last = evening.finish();
    let mut results = BTreeMap::new();
    let heard = evening.world.clients.iter().flat_map(|client| &client.heard);
    for report in heard.filter_map(report_in).chain([&last]) {
        check_points(report);
        for matchup in &report.matchups {
            let MatchupState::Over(result) = matchup.state else { continue };
            let name = |row: u16| &report.standings[usize::from(row)].name;
            let told = (name(matchup.first), matchup.second.map(name), result);
            let known = results.entry((matchup.round, matchup.slot)).or_insert(told);
            assert_eq!(*known, told, "a result was changed");
        }
    }
    let decided =
        last.matchups.iter().filter(|it| matches!(it.state, MatchupState::Over(_))).count();
    let was_cut_short = decided < last.matchups.len();
    assert_eq!(results.len(), decided, "a result was lost");
    let reports = || evening.world.clients.iter().flat_map(|it| &it.heard).filter_map(report_in);
    let was_paused = reports().any(|report| report.is_paused);
    let is_finish = |it: &wardroom_protocol::Request| {
        matches!(
            it,
            wardroom_protocol::Request::Direct {
                direction: wardroom_protocol::Direction::Finish,
                ..
            }
        )
    };
    let may_be_cut = reports().any(|it| it.seconds_left.is_some())
        || evening.world.clients[evening.host].sent.iter().any(is_finish);
    assert!(may_be_cut || !was_cut_short, "a tie never ended");
    // A withdrawal decides a matchup at once, though its match may still wait for a sealed fleet.
    let left = evening.world.store.recover().unwrap();
    for saved in &left.running {
        let state = last.matchups[saved.pairing.matchup.unwrap().index].state;
        let is_forfeit = matches!(state, MatchupState::Over(result) if result.is_forfeit);
        assert!(is_forfeit && saved.moves.contains(" win "), "a match outlived its tournament");
    }
    let mut counts = Counts::from([
        ("ties", results.len()),
        ("arenas", (last.info.format == Format::Arena).into()),
        ("pauses", was_paused.into()),
        ("cut short", was_cut_short.into()),
        ("removed", last.standings.iter().filter(|row| row.is_removed).count()),
        ("forfeits", results.values().filter(|told| told.2.is_forfeit).count()),
        ("draws", results.values().filter(|told| told.2.winner.is_none()).count()),
        ("withdrawn", last.standings.iter().filter(|row| row.is_withdrawn).count()),
    ]);
    counts.insert("wins", check_wins(&last, &checks::winners(&mut evening.world, left.last_id)));
    counts
}

/// Nobody's matchups hold more wins than they won matches. Returns how many wins that checked.
fn check_wins(report: &Tournament, winners: &[String]) -> usize {
    let check = |name: &&str| {
        let is_theirs = |row: u16| report.standings[usize::from(row)].name == *name;
        let wins = report.matchups.iter().map(|matchup| match matchup.second {
            _ if is_theirs(matchup.first) => matchup.wins[Seat::First],
            Some(second) if is_theirs(second) => matchup.wins[Seat::Second],
            _ => 0,
        });
        let counted: usize = wins.map(usize::from).sum();
        let won = winners.iter().filter(|winner| winner == name).count();
        assert!(counted <= won, "a win of {name}'s was counted twice");
        counted
    };
    NAMES.iter().map(check).sum()
}

fn report_in(notice: &Notice) -> Option<&Tournament> {
    match notice {
        Notice::Tournament(report) | Notice::Standings(report) => Some(report),
        _ => None,
    }
}

/// Each entrant's points are what their own matchups gave them.
fn check_points(report: &Tournament) {
    let mut half_points = vec![0; report.standings.len()];
    for matchup in &report.matchups {
        let MatchupState::Over(result) = matchup.state else { continue };
        let shares = match (matchup.second, result.winner) {
            (None, _) if report.info.format == Format::Swiss => [2, 0],
            (None, _) => [0, 0],
            (_, Some(Seat::First)) => [2, 0],
            (_, Some(Seat::Second)) => [0, 2],
            (_, None) => [u16::from(!result.is_forfeit); 2],
        };
        for (row, share) in [matchup.first].into_iter().chain(matchup.second).zip(shares) {
            half_points[usize::from(row)] += share;
        }
    }
    assert!(report.standings.iter().map(|row| row.half_points).eq(half_points), "{report:?}");
}

impl Evening {
    fn begin(seed: u64) -> Self {
        let (mut world, mut rng) = (World::new(seed), ChaCha8Rng::seed_from_u64(seed));
        let people = rng.random_range(2..=NAMES.len());
        for name in &NAMES[..people] {
            world.arrive(name, |settings| settings.has_dialogs = false);
        }
        let (game, format) = (GAMES.choose(&mut rng).unwrap(), FORMATS.choose(&mut rng).unwrap());
        let game = if format.contains("arena") { game.trim_end_matches(" bestof=3") } else { game };
        world.types(0, &format!("tournament {game} {format}"));
        let host = world.host();
        (0..rng.random_range(0..3)).for_each(|_| drop(world.types(0, "add easy")));
        // The last may enter late, or never.
        (0..(people - 1).max(2)).for_each(|who| drop(world.types(who, "enter")));
        let bots = (0..people).map(|_| Bot::default()).collect();
        let mut evening = Self { world, rng, host, bots, is_away: vec![false; people] };
        evening.type_line(0, "begin".into());
        evening.world.settle();
        evening
    }

    fn chaos(&mut self) {
        let who = self.rng.random_range(0..self.bots.len());
        match self.rng.random_range(0..1000) {
            0..3 => self.world.crash(Duration::from_secs(100)),
            3..9 => self.world.cut(who),
            9..12 => {
                self.is_away[who] ^= true;
                self.world.cut(who);
            }
            12..16 if !self.is_away[who] => {
                self.world.take(who);
                self.world.restart_client(who);
                self.bots[who] = Bot::default();
            }
            16..20 => {
                let time = Duration::from_secs(self.rng.random_range(0..130));
                // A link that holds a message for this long is a dead one.
                if time > crate::limits::DEAD_AFTER {
                    self.world.settle();
                }
                self.world.wait(time);
            }
            20..22 => self.type_line(who, "withdraw".into()),
            22..30 => self.type_line(who, "enter".into()),
            30 => {
                let orders = [
                    "pause",
                    "unpause",
                    "unpause",
                    "unpause",
                    "finish",
                    "remove Bob",
                    "remove Computer (easy)",
                ];
                let order = orders.choose(&mut self.rng).unwrap().to_string();
                self.world.connect(self.host);
                self.world.types(self.host, "status");
                self.type_line(self.host, order);
                self.world.settle();
            }
            31..60 => drop(self.world.notice_a_cut()),
            60..130 if !self.is_away[who] => self.world.connect(who),
            130..160 => drop(self.world.run_ai_job()),
            160..300 => drop(self.play(who)),
            300..480 => drop(self.world.deliver_request(who)),
            480..600 => drop(self.world.save()),
            _ => drop(self.world.deliver_notice(who)),
        }
    }

    /// Those who are still here play on, and the tournament must end without the others.
    fn finish(&mut self) -> Tournament {
        let everybody = 0..self.bots.len();
        self.world.connect(self.host);
        self.world.settle();
        self.world.types(self.host, "unpause");
        for round in 0..400 {
            // If no active entrant is here, it rightly waits for them.
            for who in
                everybody.clone().filter(|&who| who == 0 || !self.is_away[who] || round > 100)
            {
                self.world.connect(who);
            }
            self.world.settle();
            // An arena has no end of turns.
            for _ in 0..25 {
                if everybody.clone().any(|who| self.play(who)) {
                    self.world.settle();
                }
            }
            self.type_line(0, "standings 1".into());
            self.world.wait(Duration::from_secs(if round % 2 == 0 { 30 } else { 55 }));
            let latest = self.world.clients[0].heard.iter().rev().find_map(report_in).unwrap();
            if latest.info.stage == Stage::Finished {
                return latest.clone();
            }
        }
        panic!("the tournament never ended");
    }

    fn type_line(&mut self, who: usize, line: String) {
        if self.world.clients[who].console.wants_input() {
            self.world.input(who, Input::Typed(Typed::Line(line)));
        }
    }

    fn play(&mut self, who: usize) -> bool {
        self.world.take(who).events().for_each(|event| self.bots[who].read(event, false));
        let Some(lines) = self.bots[who].take_turn(&mut self.rng) else { return false };
        lines.into_iter().for_each(|line| self.type_line(who, line));
        true
    }
}
