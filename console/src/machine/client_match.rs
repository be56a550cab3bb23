//! One match as this client follows it, whatever the game and whether it plays or watches.

use std::mem::replace;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use wardroom_games::battleships::{Cell, Move};
use wardroom_games::catalog::audit;
use wardroom_games::referee::Heard;
use wardroom_protocol::{
    Absence, Attendance, Awaiting, BySeat, MatchId, MatchInfo, Message, Notice, Over, Postgame,
    Reason, Refusal, Request, Ruling, Scoring, Sealing, SeatState, Secret, Step,
};

use super::context::Context;
use super::settings::RunsOn;
use crate::games::{self, CoachJob, GameModel, Pace, Timeline, TimelineItem};
use crate::limits;
use crate::view::{
    Answer, Arrival, Ending, Event, GameEvent, MatchHeader, MatchView, News, Outcome, Phase,
    RatingChange, Revealed, Side, Sides, Verdict,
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
    result: Option<Over>,
    /// When each running clock runs out.
    clocks: Sides<Option<Duration>>,
    is_away: Sides<bool>,
    /// Who has offered to call the match off.
    abort_offer: Option<Side>,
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
}

/// What the server says about one match.
pub enum MatchNews {
    Notice(Notice),
    /// A page of its steps has ended.
    PageEnd {
        more: bool,
    },
    /// What its result did to the player's rating.
    Rating(RatingChange),
    /// It has been told that it went back, and has not ended the match for that.
    ObjectionHeard,
    /// It has gone back to before the match began.
    Undone,
}

/// What that news means for the screen that holds the match.
pub enum Update {
    /// The next step, which is now the match's latest.
    Step,
    /// The last page of missed steps has come.
    CaughtUp,
    /// The server no longer has some steps that it sent, so the match must be opened afresh.
    WentBack,
    /// A sealed match has come to another [`SealedStage`].
    Stage,
    /// The clocks have changed, or who is away. This is the far side's absence, if any.
    Seats(Option<Absence>),
    /// It is not about the steps, so the screen must read it.
    Other(Box<Notice>),
}

impl ClientMatch {
    /// `None` if the game or its options are not known.
    pub fn new(info: MatchInfo) -> Option<Self> {
        let header = Arc::new(MatchHeader::from(&info));
        Some(Self {
            game: games::open(&info.spec, header.perspective)?,
            sealed: (info.sealing != Sealing::Off).then_some(SealedStage::Move),
            info,
            header,
            steps: Vec::new(),
            forgotten: 0,
            has_moved: Sides::default(),
            shown: 0,
            is_caught_up: true,
            unconfirmed: 0..0,
            result: None,
            clocks: Sides::default(),
            is_away: Sides::default(),
            abort_offer: None,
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
        self.header = Arc::new(MatchHeader::from(&self.info));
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

    /// Whether the other side is the computer, or shares the device.
    pub fn is_alone(&self) -> bool {
        self.is_against_computer() || self.info.is_shared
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
            Some(SealedStage::Reveals { .. }) => false,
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

    /// Whether both sides have moved.
    pub fn has_begun(&self) -> bool {
        self.has_moved.near && self.has_moved.far
    }

    /// For a finished match, whose table says who is away.
    pub fn set_away(&mut self, side: Side, is_away: bool) {
        self.is_away[side] = is_away;
    }

    pub fn abort_offer(&self) -> Option<Side> {
        self.abort_offer
    }

    /// The time allowed for each move, if the match has a clock.
    pub fn move_limit(&self) -> Option<Duration> {
        self.info.spec.clock()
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
            is_away: self.is_away,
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

    /// Asks again for the latest steps too, since a lost connection may have been a restore from a
    /// backup.
    pub fn catch_up(&mut self, cx: &mut Context) {
        let from = self.next_step().saturating_sub(STEPS_CONFIRMED).max(self.forgotten);
        self.unconfirmed = from..self.next_step();
        self.fetch_from(cx, from);
    }

    /// This match with no step heard. It is announced again, and its steps are asked for.
    pub fn reopen(&self, cx: &mut Context, arrival: Arrival) -> Option<Self> {
        let mut fresh = Self::new(self.info.clone())?;
        cx.emit(Event::MatchOpened { header: fresh.header.clone(), arrival, rules: None });
        fresh.fetch(cx);
        Some(fresh)
    }

    /// Keeps the log up to date. Returns `None` if that is all that the news needs.
    pub fn hear(&mut self, cx: &mut Context, news: MatchNews) -> Option<Update> {
        let is_confirming = !self.unconfirmed.is_empty();
        match news {
            MatchNews::Notice(Notice::Step { step, .. }) if is_confirming => {
                if self.steps.get(self.unconfirmed.start - self.forgotten) == Some(&step) {
                    self.unconfirmed.start += 1;
                }
            }
            MatchNews::PageEnd { .. } if is_confirming => return Some(Update::WentBack),
            MatchNews::Notice(Notice::Over(_) | Notice::Awaiting { .. }) if is_confirming => {}
            // It has overtaken the steps that were asked for, and comes again after them.
            MatchNews::Notice(Notice::Over(_)) if self.next_step() == 0 => {}
            MatchNews::PageEnd { more: true } => self.fetch(cx),
            MatchNews::PageEnd { more: false } => {
                self.is_caught_up = true;
                return Some(Update::CaughtUp);
            }
            MatchNews::Notice(Notice::Step { step, .. }) => return self.add_step(cx, step),
            MatchNews::Notice(Notice::Awaiting { what, .. }) => return self.begin_waiting(what),
            MatchNews::Notice(Notice::Seats { seats, .. }) => {
                return Some(self.update_seats(cx, &seats));
            }
            MatchNews::Notice(Notice::Over(mut over)) => {
                let is_new =
                    |own: &Secret| over.secrets.iter().all(|secret| secret.step != own.step);
                let own = self.own_secret.clone().filter(is_new);
                over.secrets.extend(own);
                self.result = Some(over);
                self.clear_seats();
            }
            MatchNews::Notice(other) => return Some(Update::Other(Box::new(other))),
            MatchNews::Undone => {
                self.result = Some(undone(self.id()));
                (self.is_caught_up, self.unconfirmed) = (true, 0..0);
                self.clear_seats();
            }
            MatchNews::Rating(_) | MatchNews::ObjectionHeard => {}
        }
        None
    }

    fn add_step(&mut self, cx: &mut Context, step: Step) -> Option<Update> {
        if self.next_step() >= limits::MATCH_STEPS {
            cx.exit(Err("The server sent more moves than any match has.".to_owned()));
            return None;
        }
        // After a reconnection, a step can come twice.
        if step.number as usize != self.next_step() {
            return None;
        }
        if let Some(side) = step.by.map(|seat| self.header.perspective.side(seat)) {
            self.has_moved[side] = true;
            self.clocks[side] = None;
        }
        self.steps.push(step);
        self.set_stage(SealedStage::Move);
        Some(Update::Step)
    }

    fn begin_waiting(&mut self, what: Awaiting) -> Option<Update> {
        let perspective = self.header.perspective;
        let stage = match what {
            Awaiting::Answer { step, by, body } => {
                let Ok(Move::Fire(cells)) = Move::decode(&body) else { return None };
                SealedStage::Answer { by: perspective.side(by), step, cells }
            }
            Awaiting::Reveals(outcome) => {
                self.clear_seats();
                SealedStage::Reveals { winner: outcome.winner().map(|seat| perspective.side(seat)) }
            }
        };
        self.set_stage(stage)
    }

    /// Takes in the clocks and absences, and tells the viewer what is new in them.
    fn update_seats(&mut self, cx: &mut Context, seats: &BySeat<SeatState>) -> Update {
        let perspective = self.header.perspective;
        let seats = perspective.sides(seats);
        for side in Side::BOTH {
            let SeatState { millis_left, absence, .. } = seats[side];
            let name = (!perspective.is_viewer(side)).then(|| self.header.names[side].clone());
            let was_away = replace(&mut self.is_away[side], absence.is_some());
            match (name.clone(), absence) {
                (Some(name), None) if was_away => cx.emit(News::PlayerBack { name }),
                (Some(name), Some(absence)) if !was_away => cx.emit(match absence {
                    _ if !perspective.is_seated => {
                        News::PlayerAway { name, claim_in_seconds: None }
                    }
                    Absence { has_been_here: false, .. } => News::PlayerNotHere { name },
                    Absence { claim_in_seconds, .. } => News::PlayerAway { name, claim_in_seconds },
                }),
                _ => {}
            }
            let ends_at = millis_left.map(|millis| cx.now + Duration::from_millis(millis.into()));
            let was_running = replace(&mut self.clocks[side], ends_at).is_some();
            // Only `hurry` starts a clock in a match that has none.
            if let Some(millis) =
                millis_left.filter(|_| !was_running && self.move_limit().is_none())
            {
                cx.emit(News::Hurried { name, seconds: millis.div_ceil(1000) });
                if perspective.is_viewer(side) {
                    cx.ring();
                }
            }
        }
        let offer = Side::BOTH.into_iter().find(|&side| seats[side].offers_abort);
        if replace(&mut self.abort_offer, offer) != offer
            && let Some(by) = offer
            && perspective.is_seated
        {
            cx.emit(News::AbortOffered { opponent: self.opponent(), is_own: by == Side::Near });
        }
        Update::Seats(seats.far.absence)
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
        let mut told = Timeline::default();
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
            self.game.apply(step, Pace::CatchingUp, &mut Timeline::default());
        }
        self.shown = count;
    }

    pub fn show_position(&self, cx: &mut Context) {
        cx.emit(Event::CaughtUp { header: self.header.clone(), game: self.game.view() });
    }

    /// Gives a typed line to the game. Returns the encoded move once there is a whole one.
    pub fn read_move(&mut self, cx: &mut Context, line: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let mut told = Timeline::default();
        let body = self.game.handle_line(line, &mut cx.rng, &mut told)?;
        self.emit(cx, told, Pace::Fast);
        Ok(body)
    }

    /// Makes a first move ready for the player to accept, in a game where that saves them work.
    pub fn suggest_move(&mut self, cx: &mut Context) {
        let mut told = Timeline::default();
        self.game.suggest(&mut cx.rng, &mut told);
        self.emit(cx, told, Pace::Fast);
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
        let (Some(over), RunsOn::OwnDevice { .. }) = (&self.result, &cx.settings.runs_on) else {
            return Verdict::NotChecked;
        };
        let Over { ruling, is_fleet_to_come, secrets, .. } = over;
        audit(
            &self.info,
            Heard {
                seat: self.info.seat,
                steps: &self.steps,
                sent,
                outcome: ruling.outcome,
                is_fleet_to_come: *is_fleet_to_come,
                secrets,
            },
        )
    }

    /// Reveals the secrets. Returns the ending and how the table stands, or `None` if there is no
    /// result yet.
    pub fn finish(&mut self, verdict: Verdict) -> Option<(Ending, Postgame)> {
        let Over { ruling, secrets, table, .. } = self.result.take()?;
        self.game.reveal(&secrets);
        let outcome = Outcome::new(&self.header, ruling);
        let had_wins = self.header.score != Default::default()
            || self.header.fixture.is_some_and(|it| it.best_of > 1);
        let mut score = self.header.score;
        if let Some(winner) = outcome.winner {
            score[winner] = score[winner].saturating_add(1);
        }
        // The opening has a secret too.
        let committed = 1 + Side::BOTH.into_iter().filter(|&side| self.has_moved[side]).count();
        let revealed = if secrets.len() < committed { Revealed::Some } else { Revealed::All };
        let revealed = (self.info.sealing == Sealing::On).then_some(revealed);
        Some((
            Ending { outcome, verdict, score: had_wins.then_some(score), revealed, rating: None },
            table,
        ))
    }

    pub fn show_ending(&self, cx: &mut Context, ending: &Ending) {
        let (header, game) = (self.header.clone(), self.game.view());
        cx.emit(Event::MatchOver { header, game, ending: ending.clone() });
    }

    fn set_stage(&mut self, stage: SealedStage) -> Option<Update> {
        *self.sealed.as_mut()? = stage;
        Some(Update::Stage)
    }

    fn clear_seats(&mut self) {
        (self.clocks, self.is_away, self.abort_offer) = Default::default();
    }

    fn fetch_from(&mut self, cx: &mut Context, from: usize) {
        // The server says again what is waiting. Until then the viewer's own shot must stand.
        if !matches!(self.sealed, Some(SealedStage::Answer { by: Side::Near, .. })) {
            self.set_stage(SealedStage::Move);
        }
        self.is_caught_up = false;
        self.clear_seats();
        cx.connection.send(Request::Fetch {
            id: self.id(),
            uid: Some(self.info.uid),
            from: from as u32,
        });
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

/// The ending of a match that the server has forgotten.
fn undone(id: MatchId) -> Over {
    Over {
        id,
        ruling: Ruling::new(Reason::Undone.outcome(None), Scoring::Nothing, false),
        is_fleet_to_come: false,
        secrets: Vec::new(),
        table: Postgame {
            is_at_table: false,
            attendance: BySeat([Attendance::Left; 2]),
            asked: BySeat::default(),
        },
    }
}
