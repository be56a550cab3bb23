//! What every screen and command may use.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{Code, MatchId};

use super::connection::Connection;
use super::exports::Exports;
use super::pacer::Pacer;
use super::ports::Effect;
use super::settings::Settings;
use super::social::Social;
use super::tracker::TournamentTracker;
use crate::Chore;
use crate::view::{Event, Lobby, OwnMatch, Records};

/// The state that outlives a screen, and the only way for a screen to reach the outside.
pub struct Context {
    pub settings: Settings,
    pub now: Duration,
    pub rng: ChaCha8Rng,
    pub connection: Connection,
    pub pacer: Pacer,
    pub social: Social,
    pub tracker: TournamentTracker,
    pub exports: Exports,
    pub lobby: Option<Arc<Lobby>>,
    /// The player's matches that they are not at.
    pub games: Vec<OwnMatch>,
    /// The last match that they were at.
    pub last_left: Option<MatchId>,
    /// The table of a link that came during a live match.
    pub kept_link: Option<String>,
    /// The server's link for others.
    pub link: Option<String>,
    pub records: Option<Arc<Records>>,
    /// Only a guest's console sets this. A terminal's colour is the terminal's own affair.
    pub has_colour: bool,
    /// Whether anybody could hear the player.
    pub has_chat: bool,
    effects: Vec<Effect>,
    is_coaching: bool,
    is_leaving: bool,
    /// Set while the last requests are on their way: when to stop waiting for their answers.
    exit_by: Option<Duration>,
    /// Waits until the screen that the player has come back to has been shown.
    after_arrival: Vec<Event>,
}

impl Context {
    pub fn new(settings: Settings) -> Self {
        Self {
            now: Duration::ZERO,
            rng: ChaCha8Rng::from_seed(settings.seed),
            connection: Connection::new(&settings),
            pacer: Pacer::default(),
            social: Social::default(),
            tracker: TournamentTracker::default(),
            exports: Exports::default(),
            lobby: None,
            games: Vec::new(),
            last_left: None,
            kept_link: None,
            link: None,
            records: None,
            has_colour: false,
            has_chat: !settings.mode.is_solo(),
            effects: Vec::new(),
            is_coaching: false,
            is_leaving: false,
            exit_by: None,
            after_arrival: Vec::new(),
            settings,
        }
    }

    pub fn emit(&mut self, event: impl Into<Event>) {
        self.pacer.emit(event);
    }

    /// Shows an event once the server has answered all that is open.
    pub fn emit_when_settled(&mut self, event: Event) {
        self.after_arrival.retain(|it| discriminant(it) != discriminant(&event));
        self.after_arrival.push(event);
    }

    /// Asks for the player's attention, unless they have turned the bell off.
    pub fn ring(&mut self) {
        if self.settings.has_bell {
            self.emit(Event::Bell);
        }
    }

    pub fn remember_name(&mut self, name: String) {
        if self.settings.remembers_name {
            self.chore(Chore::RememberName(name));
        }
    }

    pub fn chore(&mut self, chore: Chore) {
        self.effect(Effect::Chore(chore));
    }

    pub fn effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Whether typed lines must wait for the server or the coach.
    pub fn is_busy(&self) -> bool {
        self.connection.is_waiting() || self.is_coaching
    }

    pub fn is_coaching(&self) -> bool {
        self.is_coaching
    }

    pub fn start_coaching(&mut self, job: impl FnMut() -> Option<Event> + Send + 'static) {
        self.is_coaching = true;
        self.effect(Effect::RunCoach(Box::new(job)));
    }

    pub fn finish_coaching(&mut self, result: Option<Event>) {
        self.is_coaching = false;
        let failed = || Code::Failed.refuse("The coach could not work that out.").into();
        self.emit(result.unwrap_or_else(failed));
    }

    /// While this is set, no more lines are read or run.
    pub fn is_leaving(&self) -> bool {
        self.is_leaving
    }

    pub fn set_leaving(&mut self, is_leaving: bool) {
        self.is_leaving = is_leaving;
    }

    /// Shows all that is held back, and ends the session.
    pub fn exit(&mut self, result: Result<(), String>) {
        self.show_due(true);
        self.is_leaving = true;
        self.effect(Effect::Exit(result));
    }

    /// Ends the session, for the menu that led to it.
    pub fn go_back(&mut self) {
        self.is_leaving = true;
        self.effect(Effect::GoBack);
    }

    /// Ends the session once the server has answered the last requests, or `patience` runs out.
    pub fn exit_when_settled(&mut self, patience: Duration) {
        self.is_leaving = true;
        self.exit_by = Some(self.now + patience);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.pacer.deadline().into_iter().chain(self.exit_by).chain(self.tracker.deadline()).min()
    }

    /// Does whatever was waiting for the server's answers.
    pub fn settle(&mut self) {
        let is_settled = !self.connection.is_waiting();
        if is_settled {
            std::mem::take(&mut self.after_arrival).into_iter().for_each(|it| self.emit(it));
        }
        if self.exit_by.is_some_and(|at| is_settled || at <= self.now) {
            self.exit_by = None;
            self.exit(Ok(()));
        }
    }

    pub fn show_due(&mut self, skips_pauses: bool) {
        if skips_pauses || !self.settings.has_pauses {
            self.pacer.skip_pauses();
        }
        let events = self.pacer.take_due(self.now);
        if !events.is_empty() {
            self.effect(Effect::Show(events));
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.extend(self.connection.take_outgoing().map(Effect::Send));
        std::mem::take(&mut self.effects)
    }
}
