//! An evening in one room, whose network fails and whose server goes back to old copies.
//!
//! Everybody moves in good time whenever they can, and claims whenever they may. So only Ann, who
//! wanders off in some seeds, can lose by anything but play.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use wardroom_console::{Input, Typed};

use super::Counts;
use super::bot::Bot;
use crate::store::Store;
use crate::tests::world::{World, seconds};

const GAMES: &[&str] = &[
    "battleships fleet=3,2 6 clock=15",
    "battleships fleet=3,2 6 clock=60",
    "war rounds=4 clock=15",
    "josephus 3 clock=15",
];
const NAMES: [&str; 4] = ["Ann", "Bob", "Cat", "Dan"];
const EVERYBODY: [usize; 4] = [0, 1, 2, 3];
const STEPS: usize = 40;

struct Room {
    world: World,
    rng: ChaCha8Rng,
    bots: [Bot; 4],
    does_ann_wander: bool,
    /// With whether it is a backup.
    copy: Option<(Store, bool)>,
    counts: Counts,
}

pub fn run(seed: u64) -> Counts {
    let (world, mut rng) = super::gather(seed, &NAMES);
    let game = GAMES.choose(&mut rng).unwrap();
    let opening = match ["", "league", "knockout"].choose(&mut rng).unwrap() {
        &"" => [(0, "open"), (1, "join Ann"), (2, "open"), (3, "join Cat")]
            .map(|(who, line)| (who, line.replace("open", &format!("open {game}"))))
            .to_vec(),
        format => {
            let entries = EVERYBODY.map(|who| (who, "enter".to_owned()));
            [&[(1, format!("tournament {game} {format}"))], &entries[..], &[(1, "begin".into())]]
                .concat()
        }
    };
    let copy = rng.random_ratio(1, 8).then(|| (world.store.copy(true), true));
    let mut room = Room {
        world,
        does_ann_wander: rng.random_ratio(1, 4),
        rng,
        bots: Default::default(),
        copy,
        counts: Counts::new(),
    };
    opening.into_iter().for_each(|(who, line)| room.type_line(who, line));
    (0..STEPS).for_each(|_| room.step());
    for _ in 0..20 {
        while room.play(&EVERYBODY) {}
        room.world.wait(seconds(6));
    }
    while room.play(&EVERYBODY) {}
    assert!(room.world.store.recover().unwrap().running.is_empty(), "a match is stuck");
    room.counts
}

impl Room {
    fn step(&mut self) {
        match self.rng.random_range(0..20) {
            0..3 => self.outage(),
            3 => {
                self.world.crash(seconds(100));
                self.come_back(20);
            }
            4..6 => {
                let is_backup = self.rng.random();
                self.copy = Some((self.world.store.copy(is_backup), is_backup));
            }
            6..8 if let Some((copy, is_backup)) = self.copy.take() => {
                self.count(if is_backup { "restores" } else { "copies put back" });
                self.world.store = copy;
                self.world.crash(seconds(100));
                self.come_back(20);
            }
            8 if self.does_ann_wander => {
                self.world.leave(0);
                for _ in 0..self.rng.random_range(1..30) {
                    self.play(&EVERYBODY[1..]);
                    self.world.wait(seconds(5));
                }
                self.world.connect(0);
            }
            _ => self.world.wait(seconds(self.rng.random_range(0..5))),
        }
        self.world.settle();
        self.play(&EVERYBODY);
    }

    fn outage(&mut self) {
        self.count("outages");
        let length = *[2, 10, 14, 20, 40, 75, 300].choose(&mut self.rng).unwrap();
        self.world.outage(&EVERYBODY, seconds(length));
        // After a short one, whoever is back first may be there and waiting before it is noticed.
        self.come_back(if length > 25 { 20 } else { 0 });
    }

    /// Everybody connects again within this many seconds, and plays as soon as they can.
    fn come_back(&mut self, within: u64) {
        let mut order = EVERYBODY;
        order.shuffle(&mut self.rng);
        for here in 1..=order.len() {
            self.world.connect(order[here - 1]);
            self.world.settle();
            self.play(&order[..here]);
            if within > 0 && here < order.len() {
                self.world.wait(seconds(self.rng.random_range(0..=within / 4)));
                self.play(&order[..here]);
            }
        }
    }

    /// Each of these takes one turn, if they have it. Returns `false` if nobody had.
    fn play(&mut self, people: &[usize]) -> bool {
        let mut has_played = false;
        for &who in people {
            for event in self.world.take(who).events() {
                self.check(who, &event);
                self.bots[who].read(event, false);
            }
            match self.bots[who].take_turn(&mut self.rng) {
                Some(lines) => {
                    has_played = true;
                    lines.into_iter().for_each(|line| self.type_line(who, line));
                }
                None if self.bots[who].is_in_match => self.type_line(who, "claim".into()),
                None => {}
            }
        }
        has_played
    }

    fn check(&mut self, who: usize, event: &serde_json::Value) {
        if event["event"] != "over" && event["event"] != "missed" {
            return;
        }
        assert_ne!(event["verified"], false, "an honest server was accused");
        match (event["result"].as_str().unwrap(), event["reason"].as_str().unwrap()) {
            (_, "sunk" | "rounds") => self.count("played out"),
            ("void", "undone") => self.count("undone"),
            ("won", _) => {}
            ("lost", "timeout" | "claimed" | "forfeit") if who == 0 && self.does_ann_wander => {
                self.count("fair losses on time");
            }
            _ => panic!("{} lost unfairly: {event}", NAMES[who]),
        }
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn type_line(&mut self, who: usize, line: String) {
        self.world.input(who, Input::Typed(Typed::Line(line)));
        self.world.settle();
    }
}
