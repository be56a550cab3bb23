//! A server and its clients, where nothing happens until a test makes it.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use serde_json::Value;
use wardroom_console::layout::{Style, TextRenderer};
use wardroom_console::output::Format;
use wardroom_console::sealed::FleetFile;
use wardroom_console::view::Event;
use wardroom_console::{
    Chore, Console, Effect, Input, Ledger, Login, Mode, RunsOn, Settings, Typed,
};
use wardroom_protocol::text::Name;
use wardroom_protocol::{LockKey, Message, Notice, Overview, PublicKey, Reply, Request};

use crate::hub::{self, AiJob, ConnectionId, Hub, Mail};
use crate::records::{Receipt, Work};
use crate::store::Store;
use crate::{Caller, Policy, limits};

pub struct Client {
    pub console: Console,
    pub settings: Settings,
    /// Its key and its address.
    pub caller: Caller,
    pub connection: Option<ConnectionId>,
    upstream: VecDeque<Request>,
    downstream: VecDeque<Mail>,
    pub shown: Vec<Event>,
    pub ledgers: HashMap<String, Ledger>,
    pub fleets: HashMap<String, Box<FleetFile>>,
    pub exit: Option<Result<(), String>>,
    /// Everything that crossed the wire, over all of this player's runs.
    pub heard: Vec<Notice>,
    pub sent: Vec<Request>,
}

type Forgery = dyn FnMut(usize, &mut Request) -> bool;

pub struct World {
    pub now: Duration,
    pub clients: Vec<Client>,
    pub store: Store,
    /// Rewrites notices on their way, as a dishonest server would.
    pub lie: Box<dyn FnMut(&mut Notice)>,
    /// Rewrites a client's requests, as a dishonest player would, or drops them with `false`.
    pub forge: Box<Forgery>,
    /// A fault put in on purpose: the hub is told that moves are saved before they are.
    pub tells_before_saving: bool,
    /// A change takes effect at the next crash.
    pub policy: Policy,
    seed: u64,
    hub: Hub,
    hub_started: Duration,
    connections: u64,
    unsaved: VecDeque<Work>,
    receipt: Option<Receipt>,
    ai_jobs: Vec<AiJob>,
    /// Connections that are gone, though the server does not know it yet.
    half_open: Vec<ConnectionId>,
}

/// A machine with a key of its own.
pub fn device(key: u8) -> Caller {
    Caller::player(PublicKey([key; 32]), [127, 0, 0, 1].into())
}

/// Like a [`device`], on another machine than the server's.
pub fn remote(key: u8) -> Caller {
    Caller::player(PublicKey([key; 32]), [10, 0, 0, key].into())
}

pub fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn seed_bytes(a: u64, b: u64) -> [u8; 32] {
    [a, b, 0, 0].map(u64::to_le_bytes).concat().try_into().unwrap()
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut store = Store::blank();
        Self {
            hub: Hub::new(seed_bytes(seed, 0), Policy::default(), store.recover().unwrap())
                .unwrap(),
            now: Duration::ZERO,
            clients: Vec::new(),
            store,
            lie: Box::new(|_| {}),
            forge: Box::new(|_, _| true),
            tells_before_saving: false,
            policy: Policy::default(),
            seed,
            hub_started: Duration::ZERO,
            connections: 0,
            unsaved: VecDeque::new(),
            receipt: None,
            ai_jobs: Vec::new(),
            half_open: Vec::new(),
        }
    }

    /// A world with these people in its lobby, numbered from 0.
    pub fn with(names: &[&str]) -> Self {
        let mut world = Self::new(1);
        for name in names {
            world.arrive(name, |_| {});
        }
        world
    }

    /// A world whose store is this file.
    pub fn on_disk(store: &std::path::Path) -> Self {
        let mut world = Self::new(1);
        world.restore(Store::open(Some(store), u64::MAX).unwrap());
        world
    }

    /// The operator, at the server's own terminal.
    pub fn host(&mut self) -> usize {
        self.arrive_as(device(200).hosting(), "Host", |it| {
            (it.is_operator, it.has_dialogs) = (true, false)
        })
    }

    /// Somebody in a browser on another machine, whose cookie stands for `key`.
    pub fn phone(&mut self, key: u8, login: Login) -> usize {
        self.arrive_as(Caller::browser(PublicKey([key; 32]), [10, 0, 0, key].into()), "", |it| {
            (it.runs_on, it.lock_key) = (RunsOn::Server, LockKey::derive(&[key], b"cookie"));
            it.login = Some(login);
        })
    }

    /// What a projector is sent.
    pub fn overview(&mut self) -> Overview {
        let who = self.arrive("", |_| {});
        self.clients[who].upstream.push_back(Request::Overview { password: None, pinned: None });
        self.settle();
        let Some(Notice::Reply(Reply::Overview(overview))) = self.clients[who].heard.pop() else {
            panic!()
        };
        *overview
    }

    /// Sends a request up to `times` times, each on a new connection. Returns whether one was too fast.
    pub fn flood(&mut self, caller: Caller, request: &Request, times: usize) -> bool {
        (0..times).any(|_| {
            self.connections += 1;
            let id = ConnectionId(self.connections);
            self.tell_hub(hub::Input::Connected(id, caller));
            self.hub.take_refusals();
            self.tell_hub(hub::Input::Request(id, request.clone()));
            self.settle();
            self.tell_hub(hub::Input::Closed(id));
            self.hub.take_refusals().contains_key(&wardroom_protocol::Code::TooFast)
        })
    }

    /// Cuts these people off for `time`. The server notices only as it would a dead link.
    pub fn outage(&mut self, people: &[usize], time: Duration) {
        people.iter().for_each(|&who| self.cut(who));
        let unnoticed = std::mem::take(&mut self.half_open);
        self.wait(time.min(limits::DEAD_AFTER));
        if time >= limits::DEAD_AFTER {
            self.half_open = unnoticed;
            self.settle();
            self.wait(time - limits::DEAD_AFTER);
        }
    }

    pub fn leave(&mut self, who: usize) {
        self.cut(who);
        self.settle();
    }

    /// Connects again, and returns all that has been shown since it was last taken.
    pub fn come_back(&mut self, who: usize) -> Shown {
        self.connect(who);
        self.settle();
        self.take(who)
    }

    /// Somebody at the same machine as everybody else.
    pub fn arrive(&mut self, name: &str, adjust: impl FnOnce(&mut Settings)) -> usize {
        self.arrive_as(device(1), name, adjust)
    }

    pub fn arrive_as(
        &mut self,
        caller: Caller,
        name: &str,
        adjust: impl FnOnce(&mut Settings),
    ) -> usize {
        let home = "http://localhost/".to_owned();
        self.tell_hub(hub::Input::Links(crate::Links {
            players: home.clone(),
            operator: home,
            is_public: false,
        }));
        let who = self.clients.len();
        let mut settings = Settings {
            login: Name::new(name).ok().map(Login::Name),
            has_pauses: false,
            runs_on: RunsOn::OwnDevice { ledger_prefix: "test".into() },
            ..Settings::new(
                Mode::Join,
                who as u64 * 1_000_000,
                seed_bytes(self.seed, who as u64 + 1),
            )
        };
        adjust(&mut settings);
        self.clients.push(Client {
            console: Console::new(settings.clone()),
            settings,
            caller,
            connection: None,
            upstream: VecDeque::new(),
            downstream: VecDeque::new(),
            shown: Vec::new(),
            ledgers: HashMap::new(),
            fleets: HashMap::new(),
            exit: None,
            heard: Vec::new(),
            sent: Vec::new(),
        });
        self.connect(who);
        self.settle();
        who
    }

    pub fn input(&mut self, who: usize, input: Input) {
        let client = &mut self.clients[who];
        let mut replies = Vec::new();
        for effect in client.console.handle(self.now, input) {
            match effect {
                Effect::Send(mut request) => {
                    if (self.forge)(who, &mut request) {
                        client.sent.push(request.clone());
                        client.upstream.push_back(request);
                    }
                }
                Effect::Show(events) => client.shown.extend(events),
                Effect::RunCoach(job) => {
                    replies.push(Input::CoachDone(std::iter::repeat_with(job).flatten().next()))
                }
                Effect::Chore(chore) => match chore {
                    Chore::LoadLedger(name) => {
                        replies.push(Input::LedgerLoaded(client.ledgers.get(&name).cloned()))
                    }
                    Chore::SaveLedger(name, ledger) => drop(client.ledgers.insert(name, ledger)),
                    Chore::DeleteLedger(name) => drop(client.ledgers.remove(&name)),
                    Chore::LoadFleet(name) => {
                        replies.push(Input::FleetLoaded(client.fleets.get(&name).cloned()))
                    }
                    Chore::SaveFleet(name, file) => drop(client.fleets.insert(name, file)),
                    Chore::DeleteFleet(name) => drop(client.fleets.remove(&name)),
                    Chore::CountOthers(name) => {
                        replies.push(Input::OthersPlaying(self.hub.others_playing(&name)))
                    }
                    Chore::PruneLedgers { player, keep, .. } => {
                        let is_stale = |name: &String, ledger: &mut Ledger| {
                            !keep.contains(name) && ledger.player.as_ref() == Some(&player)
                        };
                        let mut pruned: Vec<_> =
                            client.ledgers.extract_if(is_stale).map(|it| it.1).collect();
                        pruned.sort_by_key(|ledger| ledger.of().map(|(id, _)| id));
                        replies.push(Input::LedgersPruned(pruned))
                    }
                    Chore::RememberName(name) => {
                        client.settings.login = Name::new(&name).ok().map(Login::Name)
                    }
                    Chore::RememberBell(is_on) => client.settings.has_bell = is_on,
                },
                Effect::Export(_) => panic!("this world has no files"),
                Effect::Exit(result) => client.exit = Some(result),
                Effect::GoBack => client.exit = Some(Ok(())),
            }
        }
        replies.into_iter().for_each(|reply| self.input(who, reply));
    }

    fn tell_hub(&mut self, input: hub::Input) {
        self.hub.handle(self.now - self.hub_started, input);
        for (connection, mail) in self.hub.take_mail() {
            if let Some(client) = self.clients.iter_mut().find(|c| c.connection == Some(connection))
            {
                client.downstream.push_back(mail);
            }
        }
        self.ai_jobs.extend(self.hub.take_ai_jobs());
        match self.hub.take_work() {
            Some(work) if self.tells_before_saving && work.queries.is_empty() => {
                self.unsaved.push_back(work);
                let receipt = self.store.commit(Work::default()).unwrap();
                self.tell_hub(hub::Input::Saved(receipt));
            }
            work => self.unsaved.extend(work),
        }
    }

    // Each of the next five takes one small step, and says whether there was one to take.

    pub fn deliver_request(&mut self, who: usize) -> bool {
        let client = &mut self.clients[who];
        let (Some(request), Some(from)) = (client.upstream.pop_front(), client.connection) else {
            return false;
        };
        self.tell_hub(hub::Input::Request(from, request));
        true
    }

    pub fn deliver_notice(&mut self, who: usize) -> bool {
        match self.clients[who].downstream.pop_front() {
            Some(Mail::Notice(bytes) | Mail::Deferrable(bytes)) => {
                let mut notice = Notice::decode(&bytes).unwrap();
                (self.lie)(&mut notice);
                self.clients[who].heard.push(notice.clone());
                self.input(who, Input::Notice(notice));
            }
            Some(Mail::Close) => self.cut(who),
            None => return false,
        }
        true
    }

    /// Commits, or else tells the hub of the last commit: a crash can come between the two.
    pub fn save(&mut self) -> bool {
        if let Some(receipt) = self.receipt.take() {
            self.tell_hub(hub::Input::Saved(receipt));
            return true;
        }
        let Some(work) = self.unsaved.pop_front() else { return false };
        let was_acknowledged = self.tells_before_saving && work.queries.is_empty();
        self.receipt = Some(self.store.commit(work).unwrap()).filter(|_| !was_acknowledged);
        true
    }

    pub fn run_ai_job(&mut self) -> bool {
        let Some(AiJob { id, plan }) = self.ai_jobs.pop() else { return false };
        self.tell_hub(hub::Input::Decided(id, Some(plan())));
        true
    }

    pub fn notice_a_cut(&mut self) -> bool {
        let Some(gone) = self.half_open.pop() else { return false };
        self.tell_hub(hub::Input::Closed(gone));
        true
    }

    pub fn settle(&mut self) {
        while (0..self.clients.len())
            .any(|who| self.deliver_request(who) || self.deliver_notice(who))
            || self.save()
            || self.run_ai_job()
            || self.notice_a_cut()
        {}
    }

    pub fn connect(&mut self, who: usize) {
        if self.clients[who].connection.is_none() && self.clients[who].exit.is_none() {
            self.connections += 1;
            let id = ConnectionId(self.connections);
            self.clients[who].connection = Some(id);
            self.clients[who].upstream.clear();
            let caller = self.clients[who].caller;
            self.tell_hub(hub::Input::Connected(id, caller));
            self.input(who, Input::Connected);
        }
    }

    /// Breaks a connection, losing whatever was on its way.
    pub fn cut(&mut self, who: usize) {
        let client = &mut self.clients[who];
        if let Some(connection) = client.connection.take() {
            client.downstream.clear();
            self.half_open.push(connection);
            self.input(who, Input::Disconnected);
        }
    }

    /// Kills a client, while the server goes on writing to its connection.
    pub fn lose_link_unnoticed(&mut self, who: usize) {
        self.cut(who);
        self.half_open.pop();
    }

    /// Kills the server, and lets everybody back in.
    pub fn crash_and_reconnect(&mut self) {
        self.crash(Duration::ZERO);
        (0..self.clients.len()).for_each(|who| self.connect(who));
        self.settle();
    }

    /// Kills a client's process and starts another in the same home.
    pub fn restart_client(&mut self, who: usize) {
        self.cut(who);
        let client = &mut self.clients[who];
        client.settings.session_id += 1;
        (client.console, client.exit) = (Console::new(client.settings.clone()), None);
        client.shown.clear();
        self.connect(who);
    }

    /// Kills the server, and starts it again after `downtime`.
    pub fn crash(&mut self, downtime: Duration) {
        (0..self.clients.len()).for_each(|who| self.cut(who));
        (self.unsaved, self.receipt, self.ai_jobs, self.half_open) = Default::default();
        self.now += downtime;
        self.hub_started = self.now;
        let seed = seed_bytes(self.seed, !self.connections);
        let mut stored = self.store.recover().unwrap();
        stored.unix_time += self.now.as_secs().cast_signed();
        self.hub = Hub::new(seed, self.policy.clone(), stored).unwrap();
        self.store.accept().unwrap();
        self.tell_hub(hub::Input::Tick);
    }

    /// Kills the server, starts it from a copy of its store, and lets everybody back in.
    pub fn restore(&mut self, backup: Store) {
        self.store = backup;
        self.crash_and_reconnect();
    }

    /// Both place [`FLEET`] and fire these shots in turn. What they were shown is dropped.
    pub fn place_and_fire(&mut self, players: [usize; 2], shots: &[&str]) {
        for who in players {
            self.types(who, FLEET);
        }
        for (shot, who) in shots.iter().zip(players.into_iter().cycle()) {
            self.types(who, shot);
        }
        players.into_iter().for_each(|who| drop(self.take(who)));
    }

    /// Lets time pass, waking each part at its own deadlines and no oftener.
    pub fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        loop {
            let hub = self.hub.deadline().map(|at| (at + self.hub_started, None));
            let clients = self.clients.iter().enumerate();
            let clients =
                clients.filter_map(|(who, client)| Some((client.console.deadline()?, Some(who))));
            let Some((at, who)) = clients.chain(hub).min().filter(|&(at, _)| at <= end) else {
                break;
            };
            self.now = self.now.max(at);
            match who {
                Some(who) => self.input(who, Input::Tick),
                None => self.tell_hub(hub::Input::Tick),
            }
            self.settle();
        }
        self.now = end;
    }

    /// Types each line in turn as a person would, and returns all that it caused to be shown.
    pub fn types(&mut self, who: usize, lines: &str) -> Shown {
        self.take(who);
        for line in lines.split('\n') {
            self.input(who, Input::Typed(Typed::Line(line.into())));
            self.settle();
        }
        self.take(who)
    }

    /// Types a line that must be refused.
    pub fn error_code(&mut self, who: usize, line: &str) -> Value {
        self.types(who, line).one("error")["code"].clone()
    }

    pub fn take(&mut self, who: usize) -> Shown {
        Shown(std::mem::take(&mut self.clients[who].shown))
    }

    /// Seats people 0 and 1 at a table, and returns them in the order of their seats.
    pub fn sit_down(&mut self, game: &str) -> [usize; 2] {
        self.types(0, &format!("open {game}"));
        let players = self.types(1, "join").one("start")["players"].clone();
        self.take(0);
        if players[0] == self.clients[0].console.view().name.unwrap() { [0, 1] } else { [1, 0] }
    }
}

/// The classic fleet along the top five rows.
pub const FLEET: &str = "A1 h\nA2 h\nA3 h\nA4 h\nA5 h\nready";

pub struct Shown(pub Vec<Event>);

impl Shown {
    pub fn drawn(&self, style: Style, width: usize) -> String {
        Format::Text(TextRenderer { style, width, height: 24 }).render(&self.0)
    }

    pub fn text(&self) -> String {
        self.drawn(Style::Monochrome, 80)
    }

    pub fn json(&self) -> String {
        Format::Json.render(&self.0)
    }

    /// The events as a script reads them.
    pub fn events(&self) -> std::vec::IntoIter<Value> {
        let parse = |line: &str| serde_json::from_str(line).unwrap();
        self.json().lines().map(parse).collect::<Vec<_>>().into_iter()
    }

    pub fn all(&self, name: &str) -> Vec<Value> {
        self.events().filter(|event| event["event"] == name).collect()
    }

    /// Each `over` and `missed`.
    pub fn endings(&self) -> Vec<Value> {
        self.events().filter(|it| it["event"] == "over" || it["event"] == "missed").collect()
    }

    #[track_caller]
    pub fn one(&self, name: &str) -> Value {
        let mut found = self.all(name);
        assert_eq!(found.len(), 1, "wanted one `{name}` in:\n{}", self.json());
        found.remove(0)
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        let text = self.drawn(Style::Monochrome, 1000);
        assert!(text.contains(words), "wanted “{words}” in:\n{text}");
    }
}
