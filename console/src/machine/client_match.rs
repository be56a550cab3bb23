//! One match as this client follows it, whatever the game and whether it plays or watches.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use wardroom_games::battleships::sealed::{self, Finding};
use wardroom_games::battleships::{Cell, Move, Sea};
use wardroom_games::catalog::audit;
use wardroom_games::referee::Heard;
use wardroom_protocol::{
    MatchId, MatchInfo, Message, Notice, Outcome, Postgame, Refusal, Request, Secret, Step,
};

use super::context::Context;
use crate::games::{self, CoachJob, GameModel, Pace, Timeline, TimelineItem};
use crate::limits;
use crate::view::{
    Answer, Arrival, Ending, Event, Fixture, GameEvent, MatchHeader, MatchView, News, Phase,
    Revealed, Side, Sides, Verdict,
};

/// How many steps are fetched a second time after a lost connection. It is more than one side can
/// make in a row, and less than a page.
const STEPS_CONFIRMED: usize = 64;

/// Owns the steps heard so far, and the game's model that they are fed to.
pub struct ClientMatch {
    info: MatchInfo,
    header: Arc<MatchHeader>,
    game: Box<dyn GameModel>,
    steps: Vec<Step>,
    /// How many steps came before the first in `steps`.
    forgotten: usize,
    has_moved: Sides<bool>,
    /// How many of the steps the model has taken. Only a replay lags behind.
    shown: usize,
    /// Whether new steps now arrive unasked.
    is_caught_up: bool,
    /// Steps that are being fetched again after a lost connection, and have yet to come unchanged.
    unconfirmed: Range<usize>,
    result: Option<(Outcome, Vec<Secret>)>,
    /// Comes just before the result, unless the server is of the first release.
    postgame: Option<Postgame>,
    /// When each running clock runs out.
    clocks: Sides<Option<Duration>>,
    /// `None` unless the match is sealed.
    sealed: Option<SealedStage>,
    /// The viewer's sealed fleet, which the server may never have had.
    own_secret: Option<Secret>,
}

/// What a sealed match is waiting for, beyond what its last step says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SealedStage {
    Move,
    /// The answer to this side's volley, which will make this `step`.
    Answer {
        by: Side,
        step: u32,
        cells: Vec<Cell>,
    },
    /// The reveals, after play has ended in this side's favour.
    Reveals {
        winner: Option<Side>,
    },
    /// The winner's reveal, which the viewer need not wait for.
    Provisional,
}

/// What a notice means for the screen that holds the match.
pub enum Update {
    /// The next step, which is now the match's latest.
    Step,
    /// The last page of missed steps has come.
    CaughtUp,
    /// The server no longer has some steps that it sent, so the match must be opened afresh.
    WentBack,
    /// A sealed match has come to another [`SealedStage`].
    Stage,
    /// It is not about the steps, so the screen must read it.
    Other(Box<Notice>),
}

impl ClientMatch {
    /// `None` if this release cannot play the game.
    pub fn new(info: MatchInfo, fixture: Option<Fixture>) -> Option<Self> {
        let header = Arc::new(MatchHeader { fixture, ..MatchHeader::from(&info) });
        Some(Self {
            game: games::open(&info.spec, header.perspective)?,
            info,
            header,
            steps: Vec::new(),
            forgotten: 0,
            has_moved: Sides::default(),
            shown: 0,
            is_caught_up: true,
            unconfirmed: 0..0,
            result: None,
            postgame: None,
            clocks: Sides::default(),
            sealed: None,
            own_secret: None,
        })
    }

    pub fn id(&self) -> MatchId {
        self.info.id
    }

    pub fn info(&self) -> &MatchInfo {
        &self.info
    }

    /// Returns `false` if neither player has the name `from`.
    pub fn rename(&mut self, from: &str, to: &str) -> bool {
        let Some(seat) = self.info.names.find(|name| name == from) else { return false };
        to.clone_into(&mut self.info.names[seat]);
        self.header =
            Arc::new(MatchHeader { fixture: self.header.fixture, ..MatchHeader::from(&self.info) });
        true
    }

    pub fn header(&self) -> &Arc<MatchHeader> {
        &self.header
    }

    pub fn game(&self) -> &dyn GameModel {
        self.game.as_ref()
    }

    pub fn opponent(&self) -> String {
        self.header.names.far.clone()
    }

    pub fn is_against_computer(&self) -> bool {
        self.info.computer.is_some()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn steps_shown(&self) -> usize {
        self.shown
    }

    /// Drops the steps that the model has taken, apart from the last. After that, the match can
    /// be neither audited nor wound back.
    pub fn forget_shown(&mut self) {
        let count = self.shown.saturating_sub(1);
        self.steps.drain(..count);
        self.shown -= count;
        self.forgotten += count;
    }

    pub fn awaits(&self, side: Side) -> bool {
        match self.sealed {
            Some(SealedStage::Answer { by, .. }) => side != by,
            Some(SealedStage::Reveals { .. } | SealedStage::Provisional) => false,
            Some(SealedStage::Move) | None => self
                .steps
                .last()
                .is_some_and(|step| step.awaited[self.header.perspective.seat(side)]),
        }
    }

    /// `None` unless the match is sealed.
    pub fn sealed(&self) -> Option<&SealedStage> {
        self.sealed.as_ref()
    }

    /// Takes in the viewer's sealed fleet, before the step that commits to it is shown.
    pub fn know_own(&mut self, secret: Secret) {
        self.game.know_own(&secret);
        self.own_secret = Some(secret);
    }

    pub fn is_caught_up(&self) -> bool {
        self.is_caught_up
    }

    /// Whether the server has said how the match ended.
    pub fn has_result(&self) -> bool {
        self.result.is_some()
    }

    pub fn postgame(&self) -> Option<Postgame> {
        self.postgame
    }

    /// Whether both sides have moved.
    pub fn has_begun(&self) -> bool {
        self.has_moved.near && self.has_moved.far
    }

    /// The time allowed for each move, if the match has a clock.
    pub fn move_limit(&self) -> Option<Duration> {
        self.info.spec.option("clock")?.parse().ok().map(Duration::from_secs)
    }

    /// How long `side` has left to move, if its clock is running.
    pub fn time_left(&self, side: Side, now: Duration) -> Option<Duration> {
        Some(self.clocks[side]?.saturating_sub(now))
    }

    pub fn view(&self, phase: Phase, now: Duration) -> MatchView {
        let millis_left =
            Sides::from_fn(|side| self.time_left(side, now)?.as_millis().try_into().ok());
        MatchView {
            header: self.header.clone(),
            game: self.game.view(),
            phase,
            millis_left,
            steps: self.next_step(),
        }
    }

    /// Returns `false` if nothing of the draft could be used.
    pub fn restore_draft(&mut self, draft: &str) -> bool {
        self.game.restore_draft(draft)
    }

    /// The answer to `board`.
    pub fn board(&self) -> Answer {
        Answer::Board { header: self.header.clone(), game: self.game.view() }
    }

    /// Asks for the steps that are missing.
    pub fn fetch(&mut self, cx: &mut Context) {
        self.fetch_from(cx, self.next_step());
    }

    /// The same after a lost connection, which may have been a restore from a backup.
    pub fn catch_up(&mut self, cx: &mut Context) {
        let from = self.next_step().saturating_sub(STEPS_CONFIRMED).max(self.forgotten);
        self.unconfirmed = from..self.next_step();
        self.fetch_from(cx, from);
    }

    /// The same match with no step heard. It is announced again, and its steps are asked for.
    pub fn reopen(&self, cx: &mut Context, arrival: Arrival) -> Option<Self> {
        let mut fresh = Self::new(self.info.clone(), self.header.fixture)?;
        cx.emit(Event::MatchOpened { header: fresh.header.clone(), arrival, rules: None });
        fresh.fetch(cx);
        Some(fresh)
    }

    /// Keeps the log up to date. Returns `None` if that is all that the notice needs.
    pub fn handle_notice(&mut self, cx: &mut Context, notice: Notice) -> Option<Update> {
        let own = self.id();
        let is_confirming = !self.unconfirmed.is_empty();
        let perspective = self.header.perspective;
        let side = |seat| perspective.side(seat);
        match notice {
            Notice::Step { id, step } if id == own && is_confirming => {
                if self.steps.get(self.unconfirmed.start - self.forgotten) == Some(&step) {
                    self.unconfirmed.start += 1;
                }
            }
            Notice::Over { id, .. } if id == own && is_confirming => {}
            Notice::PageEnd { id, .. } if id == own && is_confirming => {
                return Some(Update::WentBack);
            }
            Notice::Step { .. } if self.next_step() >= limits::MATCH_STEPS => {
                cx.exit(Err("The server sent more moves than any match has.".to_owned()));
            }
            // After a reconnection, a step can come twice.
            Notice::Step { id, step } if id == own && step.number as usize == self.next_step() => {
                if let Some(seat) = step.by {
                    self.has_moved[self.header.perspective.side(seat)] = true;
                }
                self.steps.push(step);
                // If any clock is still running, the server says so next.
                self.clocks = Sides::default();
                self.set_stage(SealedStage::Move);
                return Some(Update::Step);
            }
            Notice::Sealed { id } if id == own && self.next_step() == 0 => {
                self.sealed = Some(SealedStage::Move)
            }
            Notice::Volley { id, step, by, body } if id == own && !is_confirming => {
                let Ok(Move::Fire(cells)) = Move::decode(&body) else { return None };
                return self.set_stage(SealedStage::Answer { by: side(by), step, cells });
            }
            Notice::PlayEnded { id, outcome } if id == own && !is_confirming => {
                return self.set_stage(SealedStage::Reveals { winner: outcome.winner.map(side) });
            }
            Notice::Provisional { id } if id == own => {
                return self.set_stage(SealedStage::Provisional);
            }
            Notice::PageEnd { id, more: true } if id == own => self.fetch(cx),
            Notice::PageEnd { id, more: false } if id == own => {
                self.is_caught_up = true;
                return Some(Update::CaughtUp);
            }
            Notice::Over { id, outcome, mut secrets } if id == own => {
                let is_new = |own: &Secret| secrets.iter().all(|secret| secret.step != own.step);
                secrets.extend(self.own_secret.clone().filter(is_new));
                self.result = Some((outcome, secrets));
                self.clocks = Sides::default();
            }
            Notice::Postgame(postgame) if postgame.id == own => self.postgame = Some(postgame),
            Notice::Clocks { id, millis_left } if id == own => {
                let ends_at = |millis: u32| cx.now + Duration::from_millis(millis.into());
                let left = self.header.perspective.sides(&millis_left);
                self.clocks = Sides::from_fn(|side| left[side].map(ends_at));
            }
            Notice::Hurried { id, seat, seconds } if id == own => {
                let side = self.header.perspective.side(seat);
                let is_viewer = self.header.perspective.is_viewer(side);
                let name = (!is_viewer).then(|| self.header.names[side].clone());
                cx.emit(News::Hurried { name, seconds });
                if is_viewer {
                    cx.ring();
                }
            }
            other => return Some(Update::Other(Box::new(other))),
        }
        None
    }

    /// The pace for a step that has just arrived.
    pub fn pace(&self, cx: &Context) -> Pace {
        if !self.is_caught_up {
            Pace::CatchingUp
        } else if cx.settings.has_pauses {
            Pace::Slow
        } else {
            Pace::Fast
        }
    }

    /// Shows steps until one has something to tell. Returns `false` if they ran out first.
    pub fn show_next(&mut self, cx: &mut Context, pace: Pace) -> bool {
        let mut told = Timeline::new();
        while told.is_empty() {
            let Some(step) = self.steps.get(self.shown) else { return false };
            self.shown += 1;
            self.game.apply(step, pace, &mut told);
        }
        self.emit(cx, told, pace);
        true
    }

    /// Shows all the steps that are waiting, without pauses.
    pub fn show_rest(&mut self, cx: &mut Context) {
        while self.show_next(cx, Pace::CatchingUp) {}
    }

    /// Gives the model the steps that are waiting, and shows nothing of them.
    pub fn apply_silently(&mut self) {
        self.seek(self.steps.len());
    }

    /// Takes the model to just after the first `count` steps, and shows nothing on the way.
    pub fn seek(&mut self, count: usize) {
        let count = count.min(self.steps.len());
        if count < self.shown
            && let Some(fresh) = games::open(&self.info.spec, self.header.perspective)
        {
            self.game = fresh;
            self.shown = 0;
        }
        for step in self.steps.iter().take(count).skip(self.shown) {
            self.game.apply(step, Pace::CatchingUp, &mut Timeline::new());
        }
        self.shown = count;
    }

    pub fn show_position(&self, cx: &mut Context) {
        cx.emit(Event::CaughtUp { header: self.header.clone(), game: self.game.view() });
    }

    /// Tells of a player's absence, and when the viewer may claim the win if they can.
    pub fn show_away(&self, cx: &mut Context, side: Side, claim_in_seconds: Option<u32>) {
        cx.emit(News::PlayerAway { name: self.header.names[side].clone(), claim_in_seconds });
    }

    /// Gives a typed line to the game. Returns the encoded move once there is a whole one.
    pub fn read_move(&mut self, cx: &mut Context, line: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let mut told = Timeline::new();
        let body = self.game.handle_line(line, &mut cx.rng, &mut told)?;
        self.emit(cx, told, Pace::Fast);
        Ok(body)
    }

    pub fn run_coach(&self, cx: &mut Context, mut job: CoachJob) {
        let header = self.header.clone();
        cx.start_coaching(move || {
            Some(match job()? {
                Ok(event) => Event::Game { header: header.clone(), event, is_live: true },
                Err(refusal) => refusal.into(),
            })
        });
    }

    /// Plays the match again with the server's own referee, from the secrets that it revealed.
    /// `sent` holds the viewer's moves, each with the number of the step that answered it.
    pub fn audit(&self, cx: &Context, sent: &[(u32, Vec<u8>)]) -> Verdict {
        let (Some((outcome, secrets)), Some(_)) = (&self.result, &cx.settings.ledger_prefix) else {
            return Verdict::NotChecked;
        };
        let heard = Heard { seat: self.info.seat, steps: &self.steps, sent, outcome, secrets };
        if let Some((stage, sea)) = self.sealed.as_ref().zip(Sea::of(&self.info.spec)) {
            return match sealed::audit(sea, heard, *stage == SealedStage::Provisional) {
                Finding::Verified => Verdict::Verified,
                Finding::NotChecked => Verdict::NotChecked,
                Finding::PlayerLied => Verdict::PlayerLied,
                Finding::ServerCheated => Verdict::ServerCheated,
            };
        }
        match audit(&self.info.spec, heard) {
            Some(true) => Verdict::Verified,
            Some(false) => Verdict::ServerCheated,
            None => Verdict::NotChecked,
        }
    }

    /// Reveals the secrets. `None` if there is no result yet.
    pub fn finish(&mut self, verdict: Verdict) -> Option<Ending> {
        let (outcome, secrets) = self.result.take()?;
        self.game.reveal(&secrets);
        let winner = outcome.winner.map(|seat| self.header.perspective.side(seat));
        let had_wins = self.header.score != Default::default();
        let mut score = self.header.score;
        if let Some(winner) = winner {
            score[winner] = score[winner].saturating_add(1);
        }
        // The opening has a secret too.
        let committed = 1 + Side::BOTH.into_iter().filter(|&side| self.has_moved[side]).count();
        let revealed = self.sealed.as_ref().map(|stage| match stage {
            SealedStage::Provisional => Revealed::NotYet,
            _ if secrets.len() < committed => Revealed::Some,
            _ => Revealed::All,
        });
        Some(Ending {
            revealed,
            winner,
            reason: outcome.reason,
            verdict,
            score: had_wins.then_some(score),
            is_rated: self.postgame.map(|postgame| postgame.rated),
            is_void: self.postgame.is_some() && !self.has_begun(),
            rating: None,
        })
    }

    pub fn show_ending(&self, cx: &mut Context, ending: &Ending) {
        let (header, game) = (self.header.clone(), self.game.view());
        cx.emit(Event::MatchOver { header, game, ending: ending.clone() });
    }

    fn set_stage(&mut self, stage: SealedStage) -> Option<Update> {
        *self.sealed.as_mut()? = stage;
        self.clocks = Sides::default();
        Some(Update::Stage)
    }

    fn fetch_from(&mut self, cx: &mut Context, from: usize) {
        // The server says again what is waiting. Until then the viewer's own shot must stand.
        if !matches!(self.sealed, Some(SealedStage::Answer { by: Side::Near, .. })) {
            self.set_stage(SealedStage::Move);
        }
        self.is_caught_up = false;
        self.clocks = Sides::default();
        cx.connection.send(Request::Fetch { id: self.id(), from: from as u32 });
    }

    /// The number of the first step not yet heard.
    fn next_step(&self) -> usize {
        self.forgotten + self.steps.len()
    }

    fn emit(&self, cx: &mut Context, told: Timeline<GameEvent>, pace: Pace) {
        for item in told.into_items() {
            match item {
                TimelineItem::Event(event) => {
                    cx.emit(Event::Game {
                        header: self.header.clone(),
                        event,
                        is_live: pace != Pace::CatchingUp,
                    });
                }
                TimelineItem::Pause(_) if pace == Pace::CatchingUp => {}
                TimelineItem::Pause(length) => cx.pacer.pause(length),
            }
        }
    }
}
