//! One seed's random steps.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use wardroom_console::view::{Phase, ScreenView};
use wardroom_console::{Input, Typed};

use super::bot::Bot;
use super::checks::{self, TableCheck};
use super::operator::{OrderCheck, random_order};
use super::{ALIASES, Counts, OPERATOR, PEOPLE, PHONE};
use crate::tests::world::{World, device};

const GAMES: &[&str] = &[
    "battleships 6",
    "battleships salvo 6",
    "battleships fleet=3,2,1 again=on 6",
    "battleships salvo fleet=3,2,2,1 touch=off 6",
    "war rounds=6",
    "josephus 3",
    "war coin rounds=9 clock=5",
];
/// The devices that play.
const DEVICES: usize = PHONE + 1;
/// Far more than it takes to finish every match that a run can leave.
const MOST_TURNS: usize = 2000;

pub struct Run {
    world: World,
    rng: ChaCha8Rng,
    bots: [Bot; DEVICES],
    /// Only for those with one device, whose notices and requests come in one order.
    tables: [TableCheck; 2],
    orders: OrderCheck,
    last_id: u64,
}

impl Run {
    pub fn new(seed: u64, tells_before_saving: bool) -> Self {
        let mut world = World::new(seed);
        for [name, _] in ALIASES {
            world.arrive(name, |settings| settings.has_dialogs = false);
        }
        world.arrive_as(device(2), "", |settings| settings.has_dialogs = false);
        world.arrive_as(device(3).hosting(), "Host", |settings| {
            (settings.has_dialogs, settings.is_scripted) = (false, true);
        });
        world.tells_before_saving = tells_before_saving;
        let tables = [TableCheck::new(1), TableCheck::new(2)];
        Self {
            world,
            rng: ChaCha8Rng::seed_from_u64(seed),
            bots: Default::default(),
            tables,
            orders: OrderCheck::default(),
            last_id: 0,
        }
    }

    pub fn chaos(&mut self) {
        let who = self.rng.random_range(0..=OPERATOR);
        match self.rng.random_range(0..1000) {
            0..4 => self.world.crash(Duration::from_secs(100)),
            4..14 => self.world.cut(who),
            14..19 | 190..310 if who == OPERATOR => {}
            110..130 if who == OPERATOR => {
                let order = random_order(&mut self.rng);
                self.type_line(who, order);
            }
            130..170 if who == OPERATOR => {}
            14..19 => self.restart(who),
            19..25 => self.wait(),
            25..50 => drop(self.world.notice_a_cut()),
            50..110 => self.world.connect(who),
            110..170 => self.use_lobby(who),
            170..190 => drop(self.world.run_ai_job()),
            190..310 if self.is_challenged(who) => self.use_lobby(who),
            190..310 => drop(self.play(who)),
            310..470 => drop(self.world.deliver_request(who)),
            470..620 => drop(self.world.save()),
            _ => drop(self.world.deliver_notice(who)),
        }
        self.tables.iter_mut().for_each(|check| check.observe(&self.world));
        self.orders.observe(&self.world);
    }

    /// Plays every match out, and checks all that happened.
    pub fn finish(mut self) -> Counts {
        self.world.connect(OPERATOR);
        self.world.settle();
        for name in ALIASES[0] {
            self.world.types(OPERATOR, &format!("unban {name}"));
        }
        // A kick that she missed costs her one login.
        self.restart(0);
        self.world.settle();
        // One of Ann's devices has to win her seat, and it may have been told to stop.
        self.world.cut(PHONE);
        self.restart(0);
        (0..PHONE).for_each(|who| self.world.connect(who));
        self.world.settle();
        self.play_out([0, 1, 2]);
        // A sealed match goes on only on the device that has her fleet.
        if self.world.clients[0].console.view().name.is_none() {
            self.world.cut(0);
            self.restart(PHONE);
            self.world.settle();
            self.play_out([1, 2, PHONE]);
        }
        let left = self.world.store.recover().unwrap();
        assert!(left.running.is_empty() && left.earliest_left.is_none(), "a match never ended");

        let mut counts = checks::against_the_disk(&mut self.world, &PEOPLE, left.last_id);
        counts.insert("tables kept", self.tables.iter().map(TableCheck::kept).sum());
        counts.extend(self.orders.into_counts());
        counts
    }

    /// Plays until none of these devices has a move to make or a match to go back to.
    fn play_out(&mut self, devices: [usize; 3]) {
        for _ in 0..MOST_TURNS {
            let has_moved = devices.iter().any(|&who| self.play(who));
            if !has_moved && !devices.iter().any(|&who| self.resume(who)) {
                return;
            }
            self.world.settle();
        }
        panic!("play never ended");
    }

    /// No link holds a message for so long that it would be taken for dead, and then delivers it.
    fn wait(&mut self) {
        let time = Duration::from_secs(self.rng.random_range(0..100));
        if time >= crate::limits::DEAD_AFTER {
            self.world.settle();
        }
        self.world.wait(time);
    }

    fn restart(&mut self, who: usize) {
        self.read_events(who);
        self.world.restart_client(who);
        self.bots[who] = Bot::default();
    }

    fn read_events(&mut self, who: usize) {
        for event in self.world.take(who).events() {
            if event["event"] == "start" {
                self.last_id = self.last_id.max(event["id"].as_u64().unwrap());
            }
            self.bots[who].read(event, PEOPLE[0].contains(&who));
        }
    }

    fn type_line(&mut self, who: usize, line: String) {
        if self.world.clients[who].console.wants_input() {
            self.world.input(who, Input::Typed(Typed::Line(line)));
        }
    }

    fn play(&mut self, who: usize) -> bool {
        self.read_events(who);
        let Some(lines) = self.bots[who].take_turn(&mut self.rng) else { return false };
        // The turn was in a match that they have left waiting, and `resume` announces it again.
        if !self.is_at_match(who) {
            return true;
        }
        lines.into_iter().for_each(|line| self.type_line(who, line));
        true
    }

    /// Goes back to a match that was left waiting, unless they are still in another.
    fn resume(&mut self, who: usize) -> bool {
        let view = self.world.clients[who].console.view();
        let is_playing = matches!(view.screen, ScreenView::Match(it) if matches!(it.phase, Phase::Playing { .. }));
        let can_resume = view.is_online && !is_playing && !view.games.is_empty();
        if can_resume {
            // Past the rate at which they may ask.
            self.world.wait(Duration::from_secs(1));
            self.type_line(who, "resume".into());
        }
        can_resume
    }

    /// `lobby` leaves a match against the computer with no event to say so.
    fn is_at_match(&self, who: usize) -> bool {
        matches!(self.world.clients[who].console.view().screen, ScreenView::Match(_))
    }

    fn is_challenged(&mut self, who: usize) -> bool {
        self.read_events(who);
        self.bots[who].is_challenged
    }

    fn use_lobby(&mut self, who: usize) {
        self.read_events(who);
        let game = GAMES.choose(&mut self.rng).unwrap();
        let other = ALIASES.as_flattened().choose(&mut self.rng).unwrap();
        self.bots[who].is_in_match &= self.is_at_match(who);
        let bot = &mut self.bots[who];
        let line = match self.rng.random_range(0..19) {
            _ if !bot.is_named => match self.bots[0].link_code.take_if(|_| who == PHONE) {
                Some(code) => format!("login {code}"),
                None => return,
            },
            _ if std::mem::take(&mut bot.is_challenged) && self.rng.random_ratio(3, 4) => {
                "accept".into()
            }
            0 if self.rng.random_ratio(1, 8) => "resign".into(),
            1 => "claim".into(),
            2 if bot.is_in_match => "abort".into(),
            3 if bot.is_in_match => "hurry".into(),
            4 if who == 0 => "link".into(),
            5 if bot.is_in_match => "lobby".into(),
            16 => "resume".into(),
            17 => {
                format!("{} {other}", ["mute", "unmute", "unmute"].choose(&mut self.rng).unwrap())
            }
            18 => format!("tell {other} ahoy"),
            _ if bot.is_in_match => "say ahoy".into(),
            2..6 => format!("open {game}"),
            6..10 => "join".into(),
            10 => format!("play {game} easy"),
            11 => format!("watch {}", self.last_id),
            12..=14 => format!("challenge {other} {game}"),
            _ => "y".into(),
        };
        self.type_line(who, line);
    }
}
