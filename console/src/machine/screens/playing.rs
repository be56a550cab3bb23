//! A running match in which the player has a seat.

use std::time::Duration;

use wardroom_protocol::{Absence, Code, Notice, Refusal, Request};

use super::finished::Finished;
use super::opponent::{OpponentWatch, Remedy};
use super::verdict;
use crate::error::not_now;
use crate::machine::client_match::{ClientMatch, MatchNews, SealedStage, Update};
use crate::machine::context::Context;
use crate::machine::ledger::{self, Ledger, TranscriptCheck};
use crate::machine::own_fleet::OwnFleet;
use crate::machine::settings::RunsOn;
use crate::sealed::FleetFile;
use crate::view::{Abort, Arrival, Autopilot, Event, HelpEntry, News, Phase, Prompt, Remark, Side};
use crate::{Chore, limits};

const AUTOPILOT_PAUSE: Duration = Duration::from_millis(900);

/// How long before their clock runs out the player is warned, at most.
const CLOCK_WARNING: Duration = Duration::from_secs(10);

pub struct Playing {
    current: ClientMatch,
    check: TranscriptCheck,
    fleet: OwnFleet,
    autopilot: Autopilot,
    /// How many of the player's moves the server has confirmed. It is also the next one's number.
    moves_made: u32,
    /// Sent but not yet heard back, so it is sent again after a lost connection.
    in_flight: Option<Vec<u8>>,
    /// This run's moves, each with the number of the step that answered it.
    sent: Vec<(u32, Vec<u8>)>,
    is_turn_announced: bool,
    has_had_turn: bool,
    /// Set from restoring a draft until the player has been told of that.
    has_restored_draft: bool,
    opponent: OpponentWatch,
    /// Set while the answer to the player's shot at a sealed fleet can be expected at any moment.
    answer_due: Option<Duration>,
    warning_due: Option<Duration>,
}

impl Playing {
    pub fn new(mut current: ClientMatch) -> Self {
        let draft = current.info().draft.clone();
        Self {
            has_restored_draft: draft.is_some_and(|draft| current.restore_draft(&draft)),
            current,
            check: TranscriptCheck::default(),
            fleet: OwnFleet::default(),
            answer_due: None,
            warning_due: None,
            autopilot: Autopilot::Off,
            moves_made: 0,
            in_flight: None,
            sent: Vec::new(),
            is_turn_announced: false,
            has_had_turn: false,
            opponent: OpponentWatch::default(),
        }
    }

    pub fn current(&self) -> &ClientMatch {
        &self.current
    }

    pub fn current_mut(&mut self) -> &mut ClientMatch {
        &mut self.current
    }

    pub fn is_my_turn(&self) -> bool {
        self.in_flight.is_none()
            && self.current.awaits(Side::Near)
            && self.current.sealed().is_none_or(|stage| *stage == SealedStage::Move)
            && self.fleet.allows_moves()
    }

    /// A shot that is saved counts only until its answer is overdue.
    pub fn has_move_in_flight(&self) -> bool {
        self.in_flight.is_some() && (self.answer_due.is_some() || !self.has_shot_waiting())
    }

    /// Whether another step or the result is sure to come, with no person doing anything.
    pub fn goes_on_by_itself(&self) -> bool {
        let awaits_anybody = Side::BOTH.into_iter().any(|side| self.current.awaits(side));
        self.current.is_alone() || !awaits_anybody
    }

    /// Whether the player can no longer play, because of something to do with their sealed fleet.
    pub fn is_stuck(&self) -> bool {
        self.fleet.trouble().is_some()
    }

    pub fn keeps_fleet(&self) -> bool {
        matches!(self.fleet, OwnFleet::Kept(_))
    }

    pub fn is_on_autopilot(&self) -> bool {
        self.autopilot != Autopilot::Off
    }

    pub fn is_skipping(&self) -> bool {
        self.autopilot == Autopilot::Skipping
    }

    pub fn has_autopilot(&self) -> bool {
        self.current.game().only_move().is_some()
    }

    pub fn has_hint(&self) -> bool {
        self.is_my_turn() && self.current.game().has_hint()
    }

    /// Whether it is the turn of somebody who shares the device, and must not see this side.
    pub fn is_to_be_handed_over(&self) -> bool {
        let is_theirs = self.in_flight.is_none()
            && !self.current.awaits(Side::Near)
            && self.current.awaits(Side::Far);
        self.current.info().is_shared && is_theirs && !self.has_autopilot()
    }

    pub fn is_opponent_away(&self) -> bool {
        self.opponent.is_away()
    }

    /// What `abort` would do, if it is allowed.
    pub fn abort(&self) -> Option<Abort> {
        match self.current.abort_offer() {
            _ if self.current.header().fixture.is_some() => None,
            _ if !self.current.has_begun() || self.opponent.has_yet_to_come() => Some(Abort::Alone),
            _ if self.current.info().is_shared => Some(Abort::Alone),
            _ if self.current.is_alone() => None,
            None => Some(Abort::Offer),
            Some(Side::Near) => Some(Abort::Offered),
            Some(Side::Far) => Some(Abort::Accept),
        }
    }

    /// Whether a person has the move, with no clock on it.
    pub fn is_opponent_off_the_clock(&self) -> bool {
        self.current.awaits(Side::Far)
            && !self.current.is_alone()
            && self.current.move_limit().is_none()
    }

    /// How long the player could stay away without losing, if there is a limit.
    pub fn seconds_to_return(&self, cx: &Context) -> Option<u32> {
        // A clock runs out first, or else the claim waits for it.
        let by_claim = self.current.move_limit().unwrap_or(limits::CLAIM_AFTER);
        let left =
            self.current.time_left(Side::Near, cx.now).map_or(by_claim, |it| it.min(by_claim));
        left.as_secs()
            .try_into()
            .ok()
            .filter(|_| !self.current.info().can_wait && !self.current.is_alone())
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.opponent.deadline().into_iter().chain(self.answer_due).chain(self.warning_due).min()
    }

    pub fn phase(&self, cx: &Context) -> Phase {
        Phase::Playing {
            can_move: self.can_move(cx) && !self.is_on_autopilot(),
            autopilot: self.autopilot,
            remedies: self.opponent.remedies(self.abort(), cx.now),
        }
    }

    pub fn prompt(&self) -> Option<Prompt> {
        if self.is_on_autopilot() || self.is_stuck() {
            None
        } else if self.is_my_turn() {
            Some(Prompt::Move { turn: self.current.game().turn() })
        } else if self.is_to_be_handed_over() {
            Some(Prompt::HandOver { name: self.current.opponent() })
        } else if self.current.awaits(Side::Far) {
            Some(Prompt::WaitForMove { opponent: self.current.opponent() })
        } else {
            None
        }
    }

    /// What can be typed as a move.
    pub fn help(&self) -> Vec<HelpEntry> {
        if self.is_my_turn() { self.current.game().help() } else { Vec::new() }
    }

    /// Takes a line that is no command, in lower case.
    pub fn handle_line(&mut self, cx: &mut Context, line: &str) -> Result<(), Refusal> {
        if line.is_empty() && self.is_on_autopilot() {
            cx.pacer.skip_pauses();
            self.autopilot = Autopilot::Off;
            self.show_prompt(cx);
        } else if self.can_move(cx) {
            let draft = self.current.game().draft();
            let body = self.current.read_move(cx, line)?;
            self.in_flight = body.map(|body| self.fleet.prepare(cx, &self.current, body));
            if self.current.game().draft() != draft {
                self.save_draft(cx);
            }
            if self.in_flight.is_some() {
                self.send_move(cx);
                if !cx.connection.is_online() {
                    cx.emit(Remark::MoveWaits);
                }
            } else {
                self.ask_for_move(cx);
            }
        } else if self.is_stuck() {
            return Err(not_now("This match cannot go on from here: `resign`, or `quit`."));
        } else if line.is_empty() {
            cx.pacer.skip_pauses();
        } else {
            let chat = if cx.has_chat { " To chat, use `say`." } else { "" };
            let text = format!("It is not your turn, so nothing was done with that.{chat}");
            return Err(Code::NotYourTurn.refuse(text));
        }
        Ok(())
    }

    pub fn hint(&self, cx: &mut Context) -> Result<(), Refusal> {
        if !self.can_move(cx) {
            return Err(Code::NotYourTurn.refuse("Ask for a hint when it is your turn."));
        }
        self.current.run_coach(cx, self.current.game().hint()?);
        Ok(())
    }

    pub fn start_autopilot(&mut self, cx: &mut Context, mode: Autopilot) -> Result<(), Refusal> {
        if !self.has_autopilot() {
            return Err(not_now("In this game the choices are yours to make."));
        }
        self.autopilot = mode;
        cx.emit(Remark::AutopilotOn);
        Ok(())
    }

    pub fn resign(&self, cx: &mut Context) -> Result<(), Refusal> {
        cx.connection.try_send(Request::Resign { id: self.current.id() })
    }

    /// Asks for the steps that are missing. With them, the server says again who is away.
    pub fn catch_up(&mut self, cx: &mut Context) {
        self.opponent.came_back();
        self.current.catch_up(cx);
    }

    pub fn load_ledger(&self, cx: &mut Context) {
        if let Some(name) = self.ledger_name(cx) {
            cx.chore(Chore::LoadLedger(name));
        }
    }

    pub fn restore_ledger(&mut self, ledger: Option<Ledger>) {
        if let Some(draft) = ledger.as_ref().and_then(|ledger| ledger.draft.as_ref()) {
            self.has_restored_draft |= self.current.restore_draft(draft);
        }
        self.check.restore(ledger);
    }

    pub fn restore_fleet(&mut self, file: Option<Box<FleetFile>>) {
        self.fleet.restore(file);
    }

    pub fn hear(&mut self, cx: &mut Context, news: MatchNews) {
        let was_known_stuck = self.is_stuck() && self.current.is_caught_up();
        let is_objection_heard = matches!(news, MatchNews::ObjectionHeard);
        match self.current.hear(cx, news) {
            Some(Update::Step) => self.handle_step(cx),
            Some(Update::CaughtUp) => self.handle_caught_up(cx),
            Some(Update::WentBack) => {
                if let Some(fresh) = self.current.reopen(cx, Arrival::Resuming) {
                    *self = Self {
                        check: self.check.restarted(),
                        fleet: self.fleet.restarted(),
                        ..Self::new(fresh)
                    };
                }
            }
            Some(Update::Stage) => self.handle_stage(cx),
            Some(Update::Seats(absence)) => self.handle_seats(cx, absence),
            Some(Update::Other(notice)) => self.handle_news(cx, *notice),
            None => {}
        }
        let is_newly_stuck = self.is_stuck() && !was_known_stuck && self.current.is_caught_up();
        if is_newly_stuck && self.fleet.suspects_old_copy() {
            // If the server agrees, the match is void, and the player need do nothing.
            cx.connection.send(Request::WentBack { id: self.current.id() });
        } else if let Some(trouble) =
            self.fleet.trouble().filter(|_| is_newly_stuck || is_objection_heard)
        {
            cx.emit(trouble);
        }
        let is_hurried = self.current.time_left(Side::Far, cx.now).is_some();
        let is_kept_waiting = self.is_opponent_off_the_clock() && !self.current.awaits(Side::Near);
        if is_kept_waiting && !is_hurried {
            self.opponent.is_thinking(cx.now);
        } else {
            self.opponent.needs_no_hurrying();
        }
    }

    /// Warns, offers a remedy or moves on autopilot. Returns `false` if there was nothing to do.
    pub fn act_unasked(&mut self, cx: &mut Context) -> bool {
        if self.warning_due.take_if(|due| *due <= cx.now).is_some() {
            self.warn_of_clock(cx);
            return true;
        }
        if let Some(remedy) = self.opponent.take_due(cx.now) {
            let opponent = self.current.opponent();
            cx.emit(match remedy {
                Remedy::Claim => News::Claimable { opponent },
                Remedy::Hurry => News::CanHurry { opponent },
            });
            return true;
        }
        let is_away = self.opponent.is_away();
        if self.answer_due.take_if(|due| is_away || *due <= cx.now).is_some() {
            cx.emit(News::ShotWaits { opponent: self.current.opponent() });
            self.show_prompt(cx);
            return true;
        }
        let is_ready = cx.connection.is_online() && self.current.is_caught_up();
        if !(is_ready && self.is_on_autopilot() && self.can_move(cx)) {
            return false;
        }
        self.in_flight = self.current.game().only_move();
        self.send_move(cx);
        self.in_flight.is_some()
    }

    /// Checks the match and announces its result. `None` if it has none yet.
    pub fn finish(mut self, cx: &mut Context) -> Option<Finished> {
        if self.is_skipping() {
            cx.pacer.skip_pauses();
        }
        let verdict =
            verdict::conclude(cx, &self.current, &mut self.check, &self.fleet, &self.sent);
        let (ending, table) = self.current.finish(verdict)?;
        self.current.show_ending(cx, &ending);
        Some(Finished::played(cx, self.current, ending, table))
    }

    fn can_move(&self, cx: &Context) -> bool {
        self.is_my_turn() && self.is_turn_announced && !cx.pacer.is_paused()
    }

    fn has_shot_waiting(&self) -> bool {
        matches!(self.current.sealed(), Some(SealedStage::Answer { by: Side::Near, .. }))
    }

    fn handle_stage(&mut self, cx: &mut Context) {
        self.opponent.needs_no_hurrying();
        if !self.current.awaits(Side::Near) && !self.current.awaits(Side::Far) {
            // Play has ended, so there is nothing left to claim.
            self.opponent.came_back();
            self.in_flight = None;
        }
        self.respond(cx);
    }

    /// Gives any answer or reveal that is owed, and starts the wait for one that is due.
    fn respond(&mut self, cx: &mut Context) {
        self.fleet.respond(cx, &self.current);
        let is_waiting = self.has_shot_waiting() && self.current.is_caught_up();
        self.answer_due = is_waiting.then_some(cx.now + limits::ANSWER_TIME);
    }

    fn handle_step(&mut self, cx: &mut Context) {
        self.answer_due = None;
        self.fleet.follow(cx, &mut self.current);
        let Some(step) = self.current.steps().last() else { return };
        // A console inside the server checks nothing, so it need not keep the evidence.
        let is_checked = cx.settings.runs_on != RunsOn::Server;
        if is_checked {
            self.check.add_step(self.current.info(), step);
        }
        let is_own = step.by.is_some() && step.by == self.current.info().seat;
        if is_own {
            // While the connection was down, another device may have made this move.
            let is_replaced = |body: &[u8]| {
                !self.current.is_caught_up() && !self.current.game().is_step_of(step, body)
            };
            match self.in_flight.take() {
                Some(body) if is_replaced(&body) => {
                    self.check.found_other_move();
                    cx.emit(News::MoveDropped);
                }
                Some(body) if is_checked => self.sent.push((step.number, body)),
                Some(_) => {}
                None => self.check.found_earlier_move(),
            }
            self.moves_made += 1;
            self.is_turn_announced = false;
        } else {
            self.opponent.needs_no_hurrying();
        }
        self.current.show_next(cx, self.current.pace(cx));
        if !is_checked {
            self.current.forget_shown();
        }
        if self.current.is_caught_up() {
            if self.has_new_turn() {
                self.announce_turn(cx);
            } else if is_own && !self.current.is_against_computer() {
                self.show_prompt(cx);
            }
        }
        self.save_ledger(cx);
    }

    fn handle_caught_up(&mut self, cx: &mut Context) {
        self.current.show_position(cx);
        self.respond(cx);
        if self.current.info().is_fleet_hidden {
            cx.emit(News::FleetHidden);
        }
        if self.check.caught_up() && !self.is_stuck() {
            cx.emit(News::WentBack { to_move: self.current.steps().last().map(|it| it.number) });
        }
        if std::mem::take(&mut self.has_restored_draft) && self.moves_made == 0 {
            cx.emit(News::DraftRestored);
        }
        if self.has_new_turn() {
            self.announce_turn(cx);
        } else {
            self.show_prompt(cx);
        }
        self.send_move(cx);
        self.save_ledger(cx);
    }

    fn handle_news(&mut self, cx: &mut Context, notice: Notice) {
        match notice {
            Notice::MoveRefused { number, refusal, .. } => {
                if number == self.moves_made {
                    self.in_flight = None;
                    self.autopilot = Autopilot::Off;
                }
                cx.emit(refusal);
            }
            Notice::Studied { matches, .. } => cx.emit(News::Studied { matches }),
            _ => return,
        }
        self.show_prompt(cx);
    }

    fn handle_seats(&mut self, cx: &Context, opponents_absence: Option<Absence>) {
        match opponents_absence {
            Some(absence) => self.opponent.went_away(cx.now, absence),
            None => self.opponent.came_back(),
        }
        let warning =
            self.current.move_limit().map_or(CLOCK_WARNING, |limit| CLOCK_WARNING.min(limit / 2));
        let until_warning =
            self.current.time_left(Side::Near, cx.now).and_then(|left| left.checked_sub(warning));
        self.warning_due = until_warning.map(|wait| cx.now + wait);
    }

    fn warn_of_clock(&self, cx: &mut Context) {
        let Some(left) = self.current.time_left(Side::Near, cx.now) else { return };
        cx.pacer.interject(News::ClockRunningOut { seconds: left.as_secs_f64().ceil() as u32 });
        if cx.settings.has_bell {
            cx.pacer.interject(Event::Bell);
        }
    }

    /// A player with a home folder keeps the draft there, out of the host's sight.
    fn save_draft(&self, cx: &mut Context) {
        if cx.settings.runs_on != RunsOn::Server {
            self.save_ledger(cx);
        } else if let Some(draft) = self.current.game().draft() {
            cx.connection.send(Request::SaveDraft { id: self.current.id(), draft });
        }
    }

    fn has_new_turn(&self) -> bool {
        self.is_my_turn() && !self.is_turn_announced
    }

    fn announce_turn(&mut self, cx: &mut Context) {
        self.is_turn_announced = true;
        if !std::mem::replace(&mut self.has_had_turn, true) && cx.settings.is_at_terminal {
            self.current.suggest_move(cx);
        }
        cx.emit(Event::Turn(self.current.game().turn()));
        match self.autopilot {
            Autopilot::Off => {
                self.ask_for_move(cx);
                if !self.current.is_alone() {
                    cx.ring();
                }
            }
            Autopilot::Paced => cx.pacer.pause(AUTOPILOT_PAUSE),
            Autopilot::Skipping => {}
        }
    }

    fn ask_for_move(&self, cx: &mut Context) {
        cx.emit(Prompt::Move { turn: self.current.game().turn() });
    }

    fn show_prompt(&self, cx: &mut Context) {
        if let Some(prompt) = self.prompt() {
            cx.emit(prompt);
        }
    }

    fn send_move(&self, cx: &mut Context) {
        if let Some(body) = &self.in_flight {
            cx.connection.send_move(self.current.id(), self.moves_made, body.clone());
        }
    }

    fn ledger_name(&self, cx: &Context) -> Option<String> {
        ledger::name(&cx.settings, self.current.info())
    }

    fn save_ledger(&self, cx: &mut Context) {
        if let Some(name) = self.ledger_name(cx)
            && let Some(mut ledger) = self.check.to_save()
        {
            ledger.player = cx.connection.name().map(str::to_owned);
            ledger.draft = self.current.game().draft();
            cx.chore(Chore::SaveLedger(name, ledger));
        }
    }
}
