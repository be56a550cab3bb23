//! The client as a state machine: `(now, typed line | server notice | tick) -> effects`. Pure.
//!
//! Every front end runs this same core. Each file here adds one concern to [`Console`].

mod chat;
mod choices;
mod command;
mod connection;
mod ending;
mod help;
mod invitation;
mod ledger;
mod lists;
mod naming;
mod notices;
mod obey;
mod pacer;
pub mod pick;
mod picker;
mod ports;
mod prompt;
mod questions;
mod queue;
mod settings;
mod sitting;
mod status;

use std::collections::{BTreeSet, VecDeque};
use std::mem::take;
use std::time::Duration;

use rand::{SeedableRng, rngs::ChaCha8Rng};
use wardroom_protocol::{MatchInfo, Refusal, Request};

use crate::games::Job;
use crate::render::Script;
pub use invitation::Invitation;
use invitation::Table;
pub use ledger::Ledger;
pub use naming::{ask_name, read_name};
use pacer::Pacer;
use picker::Picker;
pub use ports::{Effect, Input, Typed};
pub use settings::{Intent, Settings, Venue};
use sitting::Sitting;
pub use status::Status;

enum Stage {
    Lobby,
    Table(Table),
    /// Playing, watching or replaying.
    Match(Box<Sitting>),
    After(Box<Sitting>, Rematch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rematch {
    Possible,
    /// This player has said yes.
    Asked,
    Off,
}

/// A question that the next line answers.
enum Asking {
    Name,
    Game(Picker),
    Resume(MatchInfo),
    Resign,
    StopServer(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    Connecting,
    Up,
    Down { since: Duration, has_met_stranger: bool },
}

pub struct Console {
    settings: Settings,
    now: Duration,
    rng: ChaCha8Rng,
    link: Link,
    /// The name as the server confirmed it.
    name: Option<String>,
    stage: Stage,
    asking: Option<Asking>,
    /// Requests not yet closed by `Done` or `Refused`, oldest first.
    open_requests: VecDeque<Request>,
    /// Requests that a lost connection cut off, to make again.
    interrupted: Vec<Request>,
    /// Whether the match being looked up is to be stepped through.
    wants_replay: bool,
    /// Whether Enter has been offered, since the last match, as the way to sit down.
    is_seat_offered: bool,
    typed: VecDeque<Typed>,
    muted: BTreeSet<String>,
    out: Script,
    pacer: Pacer,
    effects: Vec<Effect>,
    is_thinking: bool,
    is_leaving: bool,
}

impl Console {
    pub fn new(settings: Settings) -> Self {
        Self {
            rng: ChaCha8Rng::from_seed(settings.seed),
            settings,
            now: Duration::ZERO,
            link: Link::Connecting,
            name: None,
            stage: Stage::Lobby,
            asking: None,
            open_requests: VecDeque::new(),
            interrupted: Vec::new(),
            wants_replay: false,
            is_seat_offered: false,
            typed: VecDeque::new(),
            muted: BTreeSet::new(),
            out: Script::default(),
            pacer: Pacer::default(),
            effects: Vec::new(),
            is_thinking: false,
            is_leaving: false,
        }
    }

    pub fn handle(&mut self, now: Duration, input: Input) -> Vec<Effect> {
        self.now = now;
        match input {
            Input::Typed(typed) => self.enqueue(typed),
            Input::Connected => self.connected(),
            Input::Disconnected => self.disconnected(),
            Input::Stranger => self.met_stranger(),
            Input::Notice(notice) => self.heard(notice),
            Input::Recalled(ledger) => {
                if let Stage::Match(sitting) = &mut self.stage {
                    sitting.recalled(ledger);
                }
            }
            Input::OthersPlaying(count) => self.quit_unless_missed(count),
            Input::Thought(script) => self.thought(script),
            Input::Tick => self.check_patience(),
        }
        loop {
            self.flush();
            if self.is_leaving || !(self.run_next_line() || self.act_unasked()) {
                return take(&mut self.effects);
            }
        }
    }

    /// When the next [`Input::Tick`] is due.
    pub fn deadline(&self) -> Option<Duration> {
        let claim = self.sitting().and_then(|sitting| sitting.claim_at);
        [self.pacer.deadline(), claim, self.patience_ends()].into_iter().flatten().min()
    }

    fn sitting(&self) -> Option<&Sitting> {
        if let Stage::Match(sitting) = &self.stage { Some(sitting) } else { None }
    }

    /// The running match in which this client has a seat.
    fn own_match(&self) -> Option<&Sitting> {
        self.sitting().filter(|sitting| sitting.seat().is_some())
    }

    /// In the lobby, or as good as: a finished match is on screen, with no rematch to be had.
    fn is_free_to_sit(&self) -> bool {
        matches!(self.stage, Stage::Lobby | Stage::After(_, Rematch::Off))
    }

    fn request(&mut self, request: Request) {
        self.open_requests.push_back(request.clone());
        self.effects.push(Effect::Send(request));
    }

    fn think(&mut self, job: Job) {
        self.is_thinking = true;
        self.effects.push(Effect::Think(job));
    }

    fn thought(&mut self, script: Option<Script>) {
        self.is_thinking = false;
        match script {
            Some(script) => self.out.append(script),
            None => self.out.error(&Refusal::new("failed", "The coach could not work that out.")),
        }
        self.prompt();
    }

    /// Hands over all that is due to be shown.
    fn flush(&mut self) {
        let is_skipping = self.sitting().is_some_and(Sitting::is_skipping);
        self.pacer.add(take(&mut self.out));
        let blocks = self.pacer.due(self.now, self.settings.pauses && !is_skipping);
        if !blocks.is_empty() {
            self.effects.push(Effect::Show(blocks));
        }
    }

    /// Shows something ahead of any pause.
    fn interject(&mut self, write: impl FnOnce(&mut Script)) {
        let mut script = Script::default();
        write(&mut script);
        self.effects.push(Effect::Show(script.into_blocks()));
    }

    fn exit(&mut self, result: Result<(), String>) {
        self.settings.pauses = false;
        self.flush();
        self.is_leaving = true;
        self.effects.push(Effect::Exit(result));
    }

    /// What a match does with no line typed. Returns whether anything was done.
    fn act_unasked(&mut self) -> bool {
        let Stage::Match(sitting) = &mut self.stage else { return false };
        if sitting.announce_claim(self.now, &mut self.out) {
            return true;
        }
        let is_ready = self.pacer.is_idle() && self.link == Link::Up;
        let request = if is_ready { sitting.autopilot_move() } else { None };
        request.map(|request| self.effects.push(Effect::Send(request))).is_some()
    }
}
