//! One match as this client follows it, whatever the game.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};
use wardroom_protocol::{MatchInfo, Outcome, Refusal, Request, Seat, Secret, Step, text::fold};
use wardroom_server::{Heard, audit};

use super::ledger::{Ledger, Witness};
use crate::games::{self, Cast, Pace, Play};
use crate::render::{Block, Script};

const AUTO_PAUSE_MILLIS: u64 = 900;

/// How this client came to the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Starting,
    /// Its start was missed during a lost connection.
    Late,
    /// It was begun by an earlier run.
    Resuming,
    Watching,
    /// Stepping through it, a line at a time.
    Replaying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autopilot {
    Off,
    Paced,
    Skipping,
}

pub struct Sitting {
    pub info: MatchInfo,
    pub role: Role,
    pub cast: Cast,
    pub game: Box<dyn Play>,
    pub autopilot: Autopilot,
    pub witness: Witness,
    /// When to say that the win can be claimed.
    pub claim_at: Option<Duration>,
    pub is_opponent_away: bool,
    /// Held back in a replay until the last step has been shown.
    pub ending: Option<(Outcome, Vec<Secret>)>,
    steps: Vec<Step>,
    shown: usize,
    /// This run's moves, each with the step that answered it.
    sent: Vec<(u32, Vec<u8>)>,
    own_moves: u32,
    /// Sent but not yet heard back, so it is sent again after a lost connection.
    in_flight: Option<Vec<u8>>,
    is_caught_up: bool,
    is_turn_announced: bool,
}

impl Sitting {
    /// `None` if this release cannot play the game.
    pub fn open(info: MatchInfo, role: Role) -> Option<Box<Self>> {
        let cast = Cast::of(&info);
        Some(Box::new(Self {
            game: (games::entry(&info.spec.game)?.open)(&info.spec, cast.clone())?,
            info,
            role,
            cast,
            autopilot: Autopilot::Off,
            witness: Witness::default(),
            claim_at: None,
            is_opponent_away: false,
            ending: None,
            steps: Vec::new(),
            shown: 0,
            sent: Vec::new(),
            own_moves: 0,
            in_flight: None,
            is_caught_up: role == Role::Starting,
            is_turn_announced: false,
        }))
    }

    /// The seat that this client plays, as opposed to looks on from.
    pub fn seat(&self) -> Option<Seat> {
        self.info.seat.filter(|_| !matches!(self.role, Role::Watching | Role::Replaying))
    }

    pub fn opponent(&self) -> &str {
        &self.info.names[self.cast.far()]
    }

    /// With no name, the viewer's side.
    pub fn seat_named(&self, name: &str) -> Result<Seat, Refusal> {
        let named = self.info.names.find(|own| fold(own) == fold(name));
        named.or(name.is_empty().then(|| self.cast.near())).ok_or_else(|| {
            let [first, second] = &self.info.names.0;
            Refusal::new("bad_name", format!("That match was between {first} and {second}."))
        })
    }

    pub fn has_review(&self) -> bool {
        self.game.review(self.cast.near()).is_some()
    }

    pub fn steps_heard(&self) -> usize {
        self.steps.len()
    }

    pub fn is_my_turn(&self) -> bool {
        self.in_flight.is_none() && self.seat().is_some_and(|seat| self.awaits(seat))
    }

    pub fn has_move_in_flight(&self) -> bool {
        self.in_flight.is_some()
    }

    /// Whether more is sure to come without any person doing anything.
    pub fn is_about_to_go_on(&self) -> bool {
        self.info.computer.is_some() || !Seat::BOTH.into_iter().any(|seat| self.awaits(seat))
    }

    pub fn is_on_autopilot(&self) -> bool {
        self.autopilot != Autopilot::Off
    }

    pub fn is_skipping(&self) -> bool {
        self.autopilot == Autopilot::Skipping
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.steps.last().is_some_and(|step| step.awaited[seat])
    }

    pub fn recalled(&mut self, ledger: Option<Ledger>) {
        self.witness.recall(ledger);
    }

    /// The request for the steps that are missing.
    pub fn fetch(&mut self) -> Request {
        // The server says again who is away.
        (self.is_caught_up, self.is_opponent_away, self.claim_at) = (false, false, None);
        Request::Fetch { id: self.info.id, from: self.steps.len() as u32 }
    }

    /// Takes a step, unless it is one already heard.
    pub fn hear(&mut self, step: Step, pauses: bool, out: &mut Script) {
        if step.number as usize != self.steps.len() {
            return;
        }
        self.witness.hear(self.info.id, &step);
        let is_own = step.by.is_some() && step.by == self.seat();
        if is_own {
            match self.in_flight.take() {
                Some(body) => self.sent.push((step.number, body)),
                None => self.witness.found_earlier_move(),
            }
            (self.own_moves, self.is_turn_announced) = (self.own_moves + 1, false);
        }
        self.steps.push(step);
        match (self.role, self.is_caught_up) {
            (Role::Replaying, _) => {}
            (_, false) => drop(self.show_next(Pace::CatchingUp, out)),
            (_, true) => {
                self.show_next(if pauses { Pace::Leisurely } else { Pace::Brisk }, out);
                self.announce_turn(out);
                if is_own && self.info.computer.is_none() && !self.is_on_autopilot() {
                    self.say_waiting(out);
                }
            }
        }
    }

    /// Shows the next step. Returns `false` if there is none.
    pub fn show_next(&mut self, pace: Pace, out: &mut Script) -> bool {
        let Some(step) = self.steps.get(self.shown) else { return false };
        self.shown += 1;
        let mut told = Script::default();
        self.game.step(step, pace, &mut told);
        match pace {
            Pace::CatchingUp => told.into_blocks().into_iter().for_each(|block| out.show(block)),
            Pace::Brisk | Pace::Leisurely => out.append(told),
        }
        true
    }

    /// The last page has come. Returns the move to send again, if one was lost.
    pub fn caught_up(&mut self, out: &mut Script) -> Option<Request> {
        self.is_caught_up = true;
        self.witness.heard_all();
        if self.role != Role::Replaying {
            self.game.draw(out);
            if !self.announce_turn(out) {
                self.prompt(out);
            }
        }
        self.move_request()
    }

    /// Returns whether there was a new turn to announce.
    fn announce_turn(&mut self, out: &mut Script) -> bool {
        if !self.is_my_turn() || std::mem::replace(&mut self.is_turn_announced, true) {
            return false;
        }
        let mut event = json!({"event": "turn"});
        if let (Value::Object(event), Value::Object(fields)) = (&mut event, self.game.turn()) {
            event.extend(fields);
        }
        out.event(event);
        match self.autopilot {
            Autopilot::Off => self.game.ask(out),
            Autopilot::Paced => out.pause(AUTO_PAUSE_MILLIS),
            Autopilot::Skipping => {}
        }
        if self.info.computer.is_none() && !self.is_on_autopilot() {
            out.show(Block::Bell);
        }
        true
    }

    /// Says what is wanted now.
    pub fn prompt(&self, out: &mut Script) {
        match self.role {
            Role::Replaying => out.ask("Enter for the next move, `skip` to the end, or `leave`:"),
            Role::Watching => out.murmur("You are watching. `say` chats, and `leave` stops."),
            _ if self.is_on_autopilot() => {}
            _ if self.is_my_turn() => self.game.ask(out),
            _ => self.say_waiting(out),
        }
    }

    fn say_waiting(&self, out: &mut Script) {
        if !self.is_my_turn() && self.awaits(self.cast.far()) {
            out.murmur(&format!("Waiting for {}…", self.opponent()));
        }
    }

    /// Gives a line to the game. Returns the move to send, once there is one.
    pub fn typed(
        &mut self,
        line: &str,
        rng: &mut ChaCha8Rng,
        out: &mut Script,
    ) -> Result<Option<Request>, Refusal> {
        self.in_flight = self.game.typed(line, rng, out)?;
        if self.in_flight.is_none() {
            self.game.ask(out);
        }
        Ok(self.move_request())
    }

    pub fn autopilot_move(&mut self) -> Option<Request> {
        if !(self.is_on_autopilot() && self.is_caught_up && self.is_my_turn()) {
            return None;
        }
        self.in_flight = self.game.only_move();
        self.move_request()
    }

    pub fn move_refused(&mut self, number: u32) {
        if number == self.own_moves {
            (self.in_flight, self.autopilot) = (None, Autopilot::Off);
        }
    }

    fn move_request(&self) -> Option<Request> {
        Some(Request::Move {
            id: self.info.id,
            number: self.own_moves,
            body: self.in_flight.clone()?,
        })
    }

    /// Returns whether the time had come.
    pub fn announce_claim(&mut self, now: Duration, out: &mut Script) -> bool {
        let has_come = self.claim_at.take_if(|at| *at <= now).is_some();
        if has_come {
            let text =
                format!("{} is still away. `claim` the win, or keep waiting.", self.opponent());
            out.notice("claimable", &text);
        }
        has_come
    }

    /// Whether the server played fair; `None` where that cannot be told from here.
    pub fn verdict(&mut self, outcome: &Outcome, secrets: &[Secret]) -> Option<bool> {
        self.witness.heard_all();
        let heard =
            Heard { seat: self.info.seat, steps: &self.steps, sent: &self.sent, outcome, secrets };
        // Only a player knows that the commitments came before the moves.
        let witnessed = self.seat().and(self.witness.verdict());
        match audit(&self.info.spec, heard) {
            Some(true) => witnessed,
            Some(false) => Some(false),
            None => witnessed.filter(|&kept_its_story| !kept_its_story),
        }
    }
}
