//! Two browsers' messages, through their consoles to a real hub and store, and back as JSON.
//!
//! The first byte chooses how the evening begins. After it each line is a message from Ann, who
//! is the host, or from Bob if it starts with `>`. One that decodes as a request after a `!` goes
//! straight to the hub, as from a client of somebody's own.

#![no_main]

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use wardroom_console::output::PageStream;
use wardroom_console::{Chore, Console, Effect, Input, Mode, Settings, Typed};
use wardroom_protocol::{Message, Notice, PublicKey, Request};
use wardroom_server::fuzzing::{self as server, ConnectionId, Hub, Mail, Store};
use wardroom_server::{Caller, Policy};

const BEGINNINGS: [&str; 9] = [
    "",
    "Ann\n>Bob",
    "Ann\n>Bob\nopen war\n>join",
    "Ann\n>Bob\nopen josephus\n>join",
    "Ann\n>Bob\nopen battleships 6 fleet=3,1 again=on\n>join\nrandom\nready\n>random",
    "Ann\n>Bob\ntournament josephus 1\nenter\n>enter",
    "Ann\n>Bob\nopen josephus 1\n>join\n1\n>2",
    "Ann\n>Bob\ntournament war 1m\nenter\n>enter\nbegin",
    "Ann\n>Bob\nopen war clock=1d\n>join\nlobby\nshare Cy josephus",
];

thread_local! {
    /// Making a store would take most of each run's time, so one is emptied and used again.
    static STORE: Cell<Option<Store>> = const { Cell::new(None) };
}

fuzz_target!(|bytes: &[u8]| {
    let [beginning, typed @ ..] = bytes else { return };
    let beginning = BEGINNINGS[usize::from(*beginning) % BEGINNINGS.len()];
    let store = STORE.take().unwrap_or_else(|| Store::open(None, u64::MAX).unwrap());
    let mut evening = Evening::new(store);
    for line in beginning.lines().map(str::as_bytes).chain(typed.split(|&byte| byte == b'\n')) {
        let (who, line) = line.strip_prefix(b">").map_or((0, line), |line| (1, line));
        evening.now += Duration::from_secs(5);
        evening.tell_hub(server::Input::Tick);
        if let Some(request) = line.strip_prefix(b"!").and_then(|it| Request::decode(it).ok()) {
            evening.carry_out(who, Effect::Send(request));
        } else if evening.browsers[who].0.wants_input() {
            evening.run(who, Input::Typed(Typed::Line(String::from_utf8_lossy(line).into())));
        }
        evening.run(who, Input::Tick);
    }
    STORE.set(Some(evening.store.emptied().unwrap()));
});

struct Evening {
    now: Duration,
    hub: Hub,
    store: Store,
    browsers: [(Console, PageStream); 2],
    /// What each console has still to be told.
    inputs: VecDeque<(usize, Input)>,
}

impl Evening {
    fn new(mut store: Store) -> Self {
        let hub = Hub::new([0; 32], Policy::default(), store.recover().unwrap()).unwrap();
        let browser = |who| {
            let settings = Settings { draws_view: true, ..Settings::new(Mode::Join, who, [0; 32]) };
            (Console::new(settings), PageStream::default())
        };
        let browsers = [1, 2].map(browser);
        let mut evening = Self { now: Duration::ZERO, hub, store, browsers, inputs: [].into() };
        for who in [0, 1] {
            let caller = Caller::browser(PublicKey([who; 32]), [127, 0, 0, 1].into());
            let caller = if who == 0 { caller.hosting() } else { caller };
            evening.tell_hub(server::Input::Connected(ConnectionId(who.into()), caller));
            evening.run(who.into(), Input::Connected);
        }
        evening
    }

    fn run(&mut self, who: usize, input: Input) {
        self.inputs.push_back((who, input));
        while let Some((who, input)) = self.inputs.pop_front() {
            for effect in self.browsers[who].0.handle(self.now, input) {
                self.carry_out(who, effect);
            }
        }
    }

    fn carry_out(&mut self, who: usize, effect: Effect) {
        let reply = match effect {
            Effect::Send(request) => {
                let from = ConnectionId(who as u64);
                return self.tell_hub(server::Input::Request(from, request));
            }
            Effect::Show(events) => {
                let (console, page) = &mut self.browsers[who];
                page.hold(events);
                let Some(message) = page.next_message(console.view()) else { return };
                return drop(serde_json::from_str::<serde_json::Value>(&message).unwrap());
            }
            Effect::Chore(Chore::LoadLedger(_)) => Input::LedgerLoaded(None),
            Effect::Chore(Chore::LoadFleet(_)) => Input::FleetLoaded(None),
            Effect::Chore(Chore::CountOthers(_)) => Input::OthersPlaying(0),
            // The coach parses nothing, and would take most of the time.
            Effect::RunCoach(_) => Input::CoachDone(None),
            _ => return,
        };
        self.inputs.push_back((who, reply));
    }

    fn tell_hub(&mut self, input: server::Input) {
        self.hub.handle(self.now, input);
        for (ConnectionId(who), mail) in self.hub.take_mail() {
            if let Mail::Notice(bytes) = mail {
                let notice = Notice::decode(&bytes).unwrap();
                self.inputs.push_back((who as usize, Input::Notice(notice)));
            }
        }
        if let Some(work) = self.hub.take_work() {
            let receipt = self.store.commit(work).unwrap();
            self.tell_hub(server::Input::Saved(receipt));
        }
    }
}
