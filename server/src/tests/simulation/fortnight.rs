//! A family that has several slow matches each, and visits them over some weeks.
//!
//! Each visit answers every match whose turn it is. So a match is lost on time only by somebody who
//! stayed away for a whole clock while the server ran.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use wardroom_console::view::Prompt;
use wardroom_protocol::{MatchId, Notice, Reason, Seat};

use super::bot::Bot;
use super::{Counts, checks};
use crate::tests::world::{Shown, World, seconds};

const GAMES: &[&str] = &["battleships fleet=2 6", "war rounds=3", "josephus 1"];
const NAMES: [&str; 3] = ["Ann", "Bob", "Gran"];
/// She has a screen, which she shares with [`PARTNER`].
const GRAN: usize = 2;
const PARTNER: &str = "Kid";
const CLOCK: Duration = Duration::from_secs(6 * 3600);
const STEPS: usize = 30;

struct Family {
    world: World,
    rng: ChaCha8Rng,
    /// How long the server has run since each person's last visit, and the most that has been.
    away: [(Duration, Duration); 3],
    host: usize,
    /// The lines that the server has said that it keeps for each person, until they have been heard.
    letters: [Vec<String>; 3],
    counts: Counts,
}

pub fn run(seed: u64) -> Counts {
    let (mut world, rng) = super::gather(seed, &NAMES);
    world.clients[GRAN].settings.draws_view = true;
    let (host, away, letters, counts) =
        (world.host(), Default::default(), Default::default(), Counts::new());
    let mut family = Family { world, rng, host, away, letters, counts };
    (0..STEPS).for_each(|_| family.step());
    while (0..NAMES.len()).fold(false, |has_moved, who| family.visit(who) | has_moved) {
        // With no time between them, so many visits would be refused as too fast.
        family.world.wait(seconds(1));
    }
    family.check()
}

impl Family {
    fn step(&mut self) {
        let who = self.rng.random_range(0..NAMES.len());
        match self.rng.random_range(0..12) {
            0 => {
                self.count("crashes");
                self.world.crash(seconds(self.rng.random_range(0..40) * 86_400));
            }
            1..3 => {
                let time = seconds(self.rng.random_range(0..3 * 3600));
                self.world.wait(time);
                for (away, longest) in &mut self.away {
                    *away += time;
                    *longest = (*longest).max(*away);
                }
            }
            10 if self.rng.random_ratio(1, 3) => self.forget(who),
            10 => self.write_to(who),
            11 if who == GRAN => {
                self.visit(who);
                let game = GAMES.choose(&mut self.rng).unwrap();
                self.world.types(who, &format!("share {PARTNER} {game}\nlobby"));
            }
            kind => {
                self.visit(who);
                let game = format!("{} clock=6h", GAMES.choose(&mut self.rng).unwrap());
                let line = match kind {
                    3 => format!("open {game}"),
                    4 => format!("play {game}"),
                    5..7 => format!("challenge {} {game}", NAMES.choose(&mut self.rng).unwrap()),
                    _ => "join".to_owned(),
                };
                self.world.types(who, &format!("{line}\nlobby"));
                self.visit(who);
                if self.rng.random_ratio(3, 4) {
                    self.world.leave(who);
                }
            }
        }
    }

    fn write_to(&mut self, who: usize) {
        let (from, text) = ((who + 1) % NAMES.len(), self.rng.random::<u32>().to_string());
        self.visit(from);
        let shown = self.world.types(from, &format!("tell {} {text}", NAMES[who]));
        if shown.all("notice").iter().any(|notice| notice["code"] == "line_kept") {
            self.letters[who].push(text);
        }
    }

    /// The host can remove a name only while it has no match. Its owner then starts afresh.
    fn forget(&mut self, who: usize) {
        self.visit(who);
        self.world.connect(self.host);
        self.world.settle();
        if !self
            .world
            .types(self.host, &format!("forget {}", NAMES[who]))
            .all("sanction")
            .is_empty()
        {
            self.count("forgotten");
            // What they wrote goes with their name.
            self.letters[(who + NAMES.len() - 1) % NAMES.len()].clear();
            self.visit(who);
            assert_eq!(self.world.types(who, "history").one("history")["matches"], json!([]));
        }
    }

    /// Accepts each challenge, and moves wherever it is their turn. Returns whether they moved.
    fn visit(&mut self, who: usize) -> bool {
        self.world.restart_client(who);
        self.world.settle();
        self.away[who].0 = Duration::ZERO;
        for letter in std::mem::take(&mut self.letters[who]) {
            let is_it = |it: &&Notice| matches!(it, Notice::Chat { text, .. } if *text == letter);
            assert_eq!(
                self.world.clients[who].heard.iter().filter(is_it).count(),
                1,
                "a letter was lost or repeated"
            );
            self.count("letters");
        }
        let games = self.world.types(who, "lobby\ngames").one("games");
        for table in games["tables"].as_array().unwrap() {
            self.world.types(who, &format!("join {}\nlobby", table["id"]));
        }
        let games = self.world.types(who, "games").one("games");
        let games = games["matches"].as_array().unwrap();
        if games.len() >= 3 {
            self.count("three at once");
        }
        let due: Vec<&Value> = games.iter().filter(|game| game["your_turn"] == true).collect();
        for game in &due {
            self.count("returns");
            let mut shown = self.world.types(who, &format!("resume {}", game["id"]));
            if let Some(Prompt::Curtain { .. }) = self.world.clients[who].console.view().prompt {
                self.count("curtains lifted");
                shown = self.world.types(who, "y");
            }
            self.take_turns(who, shown);
            self.world.types(who, "lobby");
        }
        !due.is_empty()
    }

    fn take_turns(&mut self, who: usize, mut shown: Shown) {
        assert!(!shown.all("turn").is_empty(), "a turn was listed and not given: {}", shown.json());
        let mut bot = Bot::default();
        loop {
            shown.events().for_each(|event| bot.read(event, false));
            let Some(lines) = bot.take_turn(&mut self.rng) else { return };
            shown = self.world.types(who, &lines.join("\n"));
        }
    }

    fn check(mut self) -> Counts {
        let mut endings = BTreeMap::<MatchId, _>::new();
        for client in &self.world.clients {
            for notice in &client.heard {
                if let Notice::Ended { info, ruling } = notice {
                    endings.insert(info.id, *ruling);
                }
            }
        }
        let last_id = self.world.store.recover().unwrap().last_id;
        for (id, names, ruling) in checks::rulings(&mut self.world, last_id) {
            assert!(endings.get(&id).is_none_or(|told| *told == ruling), "an ending changed");
            // Its clock stands still, so only the usual limit on idle matches ends it.
            if ruling.outcome.reason == Reason::Abandoned && names[Seat::Second] == "Computer" {
                continue;
            }
            if ruling.outcome.reason != Reason::Timeout {
                assert!(
                    matches!(ruling.outcome.reason, Reason::Sunk | Reason::Rounds),
                    "{ruling:?}"
                );
                self.count("played out");
                continue;
            }
            let was_away = |seat: Seat| {
                let who = NAMES.iter().position(|name| *name == names[seat]);
                // Somebody who has been forgotten has another name.
                who.map_or(&self.away[..], |who| &self.away[who..=who])
                    .iter()
                    .any(|it| it.1 >= CLOCK)
            };
            let is_fair = match ruling.outcome.winner() {
                Some(winner) => was_away(winner.other()),
                None => Seat::BOTH.into_iter().any(was_away),
            };
            assert!(is_fair, "match {id} was lost on time unfairly");
            self.count("lost on time");
        }
        self.counts.extend(checks::against_the_disk(&mut self.world, &[&[0], &[1], &[2]], last_id));
        self.counts
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }
}
