//! One match, as the hub holds it.

mod locks;

use std::time::Duration;

pub use locks::Unsaved;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::Saved;
use wardroom_games::catalog::{MatchConfig, Versus};
use wardroom_games::referee::{Act, Custody, Log, Referee, Salt, Stage};
use wardroom_protocol::{
    Awaiting, BySeat, Level, LiveMatch, MatchId, MatchInfo, MatchUid, Needs, Notice, Outcome, Over,
    OwnMatch, Postgame, Refusal, Ruling, RunningMatch, Scoring, Sealing, Seat, SeatState,
};

use crate::hub::ConnectionId;
use crate::hub::parts::matches::clocks::{ClockEvent, Clocks};
use crate::hub::parts::matches::computer::{ComputerSeat, ComputerTurn};
use crate::hub::parts::{FinishedTable, Keyring};
use crate::limits;
use crate::records::{Pairing, Person, PlayerId, Record, SavedMatch, move_line, read_move_line};

/// Owns one match's referee, clocks and computer player, and the list of who follows it.
/// `Matches` holds the running ones, and a session holds a finished one while it replays it.
pub struct Match {
    id: MatchId,
    pairing: Pairing,
    salt: Salt,
    private: bool,
    /// The pairing's, which would read the options again at each move.
    can_wait: bool,
    /// The most that its result can count towards.
    stakes: Scoring,
    /// Every move so far, as saved.
    moves: String,
    /// Set once it has finished.
    saved_ruling: Option<Ruling>,
    sealing: Sealing,
    referee: Box<dyn Referee>,
    computer: Option<ComputerSeat>,
    followers: Vec<Follower>,
    clocks: Clocks,
    /// Whether the followers were last told of a running clock or an absence.
    has_told_of_seats: bool,
    /// Each seat's unfinished first move, for a client with no disk of its own.
    drafts: BySeat<Option<String>>,
    /// Where two share a device, the seat that holds it.
    holder: Seat,
    /// A slow match's clocks, as they were last saved.
    saved_due: BySeat<Option<i64>>,
    /// Who has offered to call the match off, since the last move.
    abort_offer: Option<Seat>,
    /// Whether each seat has yet to move or answer since the server started. Until it does, its
    /// word is taken that the store is an old copy.
    may_object: BySeat<bool>,
    /// Set once play has ended in a sealed match: when the wait for its reveals ends.
    settles_at: Option<Duration>,
}

/// A connection that is sent each new step of a match.
#[derive(Clone, Copy)]
pub struct Follower {
    pub connection: ConnectionId,
    /// The seat whose view it gets, or `None` for a watcher.
    pub seat: Option<Seat>,
}

fn config_of(pairing: &Pairing) -> Result<MatchConfig, Refusal> {
    let versus = if pairing.computer().is_some() { Versus::Computer } else { Versus::Person };
    MatchConfig::parse(&pairing.spec.game, &pairing.spec.options, versus)
}

impl Match {
    /// Deals a new match, and returns it with its record for the store.
    /// `may_seal` if either player could keep a fleet on their own device.
    pub fn deal(
        id: MatchId,
        pairing: Pairing,
        may_seal: bool,
        salt: Option<Salt>,
        rng: &mut ChaCha8Rng,
    ) -> Result<(Box<Self>, SavedMatch), Refusal> {
        let config = config_of(&pairing)?;
        let deal = config.game.deal(rng);
        let sealing = if pairing.is_alone() { Sealing::Off } else { config.sealing(may_seal) };
        let salt = salt.unwrap_or_else(|| Salt(rng.random()));
        let saved = SavedMatch::new(id, pairing, salt, deal, sealing);
        // Building it from its record means that a restart rebuilds exactly the same match.
        let mut dealt = Self::build(saved.clone(), &config).expect("a game accepts its own deal");
        dealt.may_object = BySeat::default();
        Ok((dealt, saved))
    }

    /// Rebuilds a saved match by replaying its moves. `None` if they break its rules.
    pub fn restore(saved: SavedMatch) -> Option<Box<Self>> {
        let config = config_of(&saved.pairing).ok()?;
        Self::build(saved, &config)
    }

    fn build(saved: SavedMatch, config: &MatchConfig) -> Option<Box<Self>> {
        let SavedMatch { id, pairing, salt, deal, moves, ruling, drafts, sealing, due, .. } = saved;
        let mut referee = config.referee(sealing, &deal, salt)?;
        for line in moves.lines() {
            let (seat, saved) = read_move_line(line)?;
            referee.replay(seat, saved).ok()?;
        }
        referee.take_showing_time();
        // Where a partner would have no choice to make, the device need not change hands.
        let stand_in = (pairing.partner.is_some() && !config.has_choices)
            .then_some((Seat::Second, Level::Easy));
        let computer = pairing.computer().zip(config.level).or(stand_in).map(|(seat, level)| {
            let opponent = config.game.opponent(level, seat, salt.derive("computer", 0));
            ComputerSeat::new(seat, opponent, referee.log())
        });
        let mut clocks =
            Clocks::new(config.clock, pairing.people.find(Option::is_none), pairing.is_slow());
        if pairing.matchup.is_some() && config.opens_with_setup {
            for seat in Seat::BOTH.into_iter().filter(|&seat| referee.log().moves_by(seat) == 0) {
                clocks.allow_for_setup(seat, limits::TURN_UP_TIME);
            }
        }
        let settles_at = matches!(referee.stage(), Stage::Reveals { .. }).then_some(Duration::ZERO);
        Some(Box::new(Self {
            id,
            salt,
            can_wait: pairing.can_wait(),
            private: config.private || pairing.partner.is_some(),
            holder: referee
                .awaited()
                .find(|&it| it)
                .filter(|_| stand_in.is_none())
                .unwrap_or(Seat::First),
            saved_due: due,
            stakes: pairing.stakes(config),
            moves,
            saved_ruling: ruling,
            drafts,
            sealing,
            referee,
            clocks,
            computer,
            pairing,
            followers: Vec::new(),
            has_told_of_seats: false,
            abort_offer: None,
            may_object: BySeat([true; 2]),
            settles_at,
        }))
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    pub fn pairing(&self) -> &Pairing {
        &self.pairing
    }

    pub fn can_wait(&self) -> bool {
        self.can_wait
    }

    pub fn rename(&mut self, renamed: &Person) {
        self.pairing.rename(renamed);
    }

    pub fn is_private(&self) -> bool {
        self.private
    }

    pub fn log(&self) -> &Log {
        self.referee.log()
    }

    pub fn stage(&self) -> Stage {
        self.referee.stage()
    }

    pub fn custody(&self, seat: Seat) -> Custody {
        self.referee.custody(seat)
    }

    pub fn is_sealed(&self) -> bool {
        self.sealing != Sealing::Off
    }

    /// Whether it is a sealed match in which play has ended.
    pub fn is_settling(&self) -> bool {
        self.settles_at.is_some()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        let seat = self.pairing.seat_of(player)?;
        Some(if self.pairing.partner.is_some() { self.holder } else { seat })
    }

    /// Does nothing unless two share the device, and take turns to hold it. With no seat, it goes
    /// to whoever has to move.
    pub fn hand_to(&mut self, seat: Option<Seat>) {
        let awaited = self.referee.awaited();
        let mover = awaited.find(|&it| it).filter(|_| !awaited[self.holder]);
        if let Some(seat) = seat.or(mover).filter(|_| self.computer.is_none()) {
            self.holder = seat;
        }
    }

    /// The seat whose player's coming and going stands for this one's.
    fn attended_by(&self, seat: Seat) -> Seat {
        if self.pairing.partner.is_some() { Seat::First } else { seat }
    }

    /// How it stands for one of its players.
    pub fn own_row(&self, player: PlayerId) -> Option<OwnMatch> {
        let seat = self.pairing.seat_of(player)?;
        let is_awaited = self.referee.awaited()[seat] || self.pairing.partner.is_some();
        Some(OwnMatch {
            id: self.id,
            spec: self.pairing.spec.clone(),
            opponent: Some(self.pairing.names()[seat.other()].clone()),
            needs: if is_awaited { Needs::YourMove } else { Needs::TheirMove },
            moves: self.log().steps() - 1,
        })
    }

    /// Takes up a slow match's saved clocks. `at` converts their times to the hub's.
    pub fn run_on(&mut self, at: impl Fn(i64) -> Duration) {
        if self.saved_due != BySeat::default() {
            self.clocks.run_on(BySeat(self.saved_due.0.map(|due| due.map(&at))));
        }
    }

    /// The record of a slow match's clocks, if they have changed. `run_time` converts their times.
    pub fn clocks_to_save(&mut self, run_time: impl Fn(Duration) -> i64) -> Option<Record> {
        let due = BySeat(self.clocks.due().0.map(|due| due.map(&run_time)));
        (self.pairing.is_slow() && std::mem::replace(&mut self.saved_due, due) != due)
            .then_some(Record::Due(self.id, due))
    }

    /// In a match against the computer, this is its opponent.
    pub fn first_person(&self) -> Option<PlayerId> {
        self.pairing.seated().next().map(|(_, person)| person.id)
    }

    /// How many moves the seat has made, counting a volley that waits for its answer.
    pub fn moves_by(&self, seat: Seat) -> u32 {
        self.referee.moves_by(seat)
    }

    /// Set once the match has finished.
    pub fn saved_ruling(&self) -> Option<Ruling> {
        self.saved_ruling
    }

    pub fn ruling_on(&self, outcome: Outcome) -> Ruling {
        Ruling {
            spared: self.pairing.spared,
            ..Ruling::new(outcome, self.stakes, self.has_begun())
        }
    }

    /// Whether both sides have made a move. Until then the match counts for nothing.
    pub fn has_begun(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.has_moved(seat))
    }

    pub fn uid(&self) -> MatchUid {
        self.salt.uid()
    }

    pub fn clocks(&self) -> &Clocks {
        &self.clocks
    }

    /// Makes a move, and returns its record for the store. A refused move changes nothing.
    pub fn play(&mut self, seat: Seat, body: &[u8], now: Duration) -> Result<Record, Refusal> {
        let saved = self.referee.play(seat, body)?;
        self.note_move(seat, now);
        if let Some(computer) = &mut self.computer {
            computer.observe_latest(self.referee.log());
        }
        Ok(self.record(move_line(seat, &saved), now))
    }

    /// Answers the move that waits in a sealed match.
    pub fn answer(&mut self, seat: Seat, body: &[u8], now: Duration) -> Result<Record, Refusal> {
        let saved = self.referee.answer(seat, body)?;
        self.may_object[seat] = false;
        Ok(self.record(move_line(seat, &saved), now))
    }

    /// Takes anything else that happens in a sealed match.
    pub fn act(&mut self, seat: Seat, act: &Act, now: Duration) -> Result<Record, Refusal> {
        self.referee.act(seat, act)?;
        Ok(self.record(move_line(seat, &act.save()), now))
    }

    fn note_move(&mut self, seat: Seat, now: Duration) {
        (self.abort_offer, self.may_object[seat]) = (None, false);
        self.drafts[seat] = None;
        self.clocks.moved(seat, now);
    }

    /// Follows a change that is saved as `line`. A shot at an unlocked fleet is answered at once.
    fn record(&mut self, mut line: String, now: Duration) -> Record {
        line.extend(self.referee.answer_unlocked().map(|(by, saved)| move_line(by, &saved)));
        if self.is_sealed() && matches!(self.stage(), Stage::Reveals { .. }) {
            self.settles_at.get_or_insert(now + limits::REVEAL_WAIT);
        }
        self.clocks.advance(self.referee.awaited(), self.referee.take_showing_time(), now);
        // Doubling would leave this the largest thing that a player costs, and much of it empty.
        if self.moves.capacity() < self.moves.len() + line.len() {
            self.moves.reserve_exact(line.len() + self.moves.len() / 4);
        }
        self.moves.push_str(&line);
        Record::Moved { id: self.id, line }
    }

    /// Whether a sealed match in which play has ended waits for a reveal that could come at once.
    pub fn expects_reveal(&self, now: Duration) -> bool {
        let is_due = |seat| self.custody(seat).is_sealed && !self.clocks.is_away(seat);
        self.settles_at.is_some_and(|at| now < at) && Seat::BOTH.into_iter().any(is_due)
    }

    /// Whether this seat's word is taken that the server has gone back.
    pub fn may_object(&self, seat: Seat) -> bool {
        self.may_object[seat] && self.sealing == Sealing::On
    }

    /// Notes an offer to call the match off. Returns `true` if the other seat has made one too.
    pub fn offer_abort(&mut self, seat: Seat) -> bool {
        *self.abort_offer.get_or_insert(seat) != seat
    }

    pub fn computer_mut(&mut self) -> Option<&mut ComputerSeat> {
        self.computer.as_mut()
    }

    /// Begins the computer's turn, if it plays, is to move and is not already busy.
    pub fn begin_computer_turn(&mut self) -> Option<ComputerTurn> {
        self.computer.as_mut()?.begin_turn(self.referee.log(), &self.salt)
    }

    pub fn mark_away(&mut self, seat: Seat, now: Duration) {
        self.clocks.left(self.attended_by(seat), now);
    }

    /// For a player who is away when the match starts, or when it comes back from the store. The
    /// match waits for one who has yet to move, or who may have been further in it.
    pub fn mark_not_here(&mut self, seat: Seat, is_restored: bool, now: Duration) {
        self.clocks.not_here(seat, self.referee.awaited(), now);
        if is_restored || !(self.has_moved(seat) || self.pairing.is_slow()) {
            self.clocks.wait_for(seat);
        }
    }

    /// Until the player is [`heard`](Self::mark_heard), they may not have seen the start.
    pub fn doubt_turnout(&mut self, seat: Seat) {
        self.clocks.doubt_turnout(seat);
    }

    pub fn mark_heard(&mut self, seat: Seat) {
        self.clocks.heard(seat);
    }

    /// Says whether its tournament's network has failed. Returns `false` if that was known.
    pub fn set_outage(&mut self, has_outage: bool, now: Duration) -> bool {
        self.clocks.set_outage(has_outage, now)
    }

    pub fn mark_present(&mut self, seat: Seat, now: Duration) {
        self.clocks.arrived(self.attended_by(seat), self.referee.awaited(), now);
    }

    pub fn hurry(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.clocks.hurry(seat, now)
    }

    /// Returns `false` if its moves had no longer than `limit` already.
    pub fn shorten_clock(&mut self, limit: Duration, now: Duration) -> bool {
        self.clocks.shorten(limit, now)
    }

    /// When [`check_clocks`](Self::check_clocks) will next have something to report.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.settles_at.or_else(|| self.clocks.next_deadline())
    }

    pub fn check_clocks(&mut self, now: Duration) -> Option<ClockEvent> {
        if self.is_settling() { Some(ClockEvent::Settle) } else { self.clocks.check(now) }
    }

    pub fn add_follower(&mut self, follower: Follower) {
        self.followers.push(follower);
    }

    pub fn remove_follower(&mut self, connection: ConnectionId) {
        self.followers.retain(|follower| follower.connection != connection);
    }

    pub fn followers(&self) -> impl Iterator<Item = ConnectionId> {
        self.followers_in(|_| true)
    }

    /// Those whose seat passes `test`. A watcher's is `None`.
    pub fn followers_in(
        &self,
        test: impl Fn(Option<Seat>) -> bool,
    ) -> impl Iterator<Item = ConnectionId> {
        self.followers.iter().filter(move |it| test(it.seat)).map(|it| it.connection)
    }

    /// Whether anybody is following it, its computer is busy, or a tournament waits for it.
    pub fn is_in_use(&self) -> bool {
        self.pairing.matchup.is_some()
            || !self.followers.is_empty()
            || self.computer.as_ref().is_some_and(ComputerSeat::is_busy)
    }

    pub fn listed(&self) -> RunningMatch {
        RunningMatch { id: self.id, names: self.pairing.names(), spec: self.pairing.spec.clone() }
    }

    pub fn live(&self) -> LiveMatch {
        let (tally, awaited) = (self.referee.tally(), self.referee.awaited());
        LiveMatch { running: self.listed(), tally, awaited }
    }

    /// `keyring` is that of the viewer's device.
    pub fn info_for(&self, viewer: PlayerId, keyring: Option<&Keyring>) -> MatchInfo {
        let info = self.pairing.info(self.id, &self.salt, self.sealing, viewer);
        let info = MatchInfo { seat: self.seat_of(viewer), ..info };
        MatchInfo {
            draft: info.seat.and_then(|seat| self.draft(seat, keyring?)),
            is_fleet_hidden: info.seat.is_some_and(|seat| self.hides_fleet(seat, keyring)),
            ..info
        }
    }

    pub fn step_notice(&self, number: u32, viewer: Option<Seat>) -> Option<Notice> {
        Some(Notice::Step { id: self.id, step: self.log().step(number, viewer)? })
    }

    /// `None` if the match waits for a move, or for nothing.
    pub fn awaiting_notice(&self) -> Option<Notice> {
        let what = match self.stage() {
            Stage::Answer { by, body } => Awaiting::Answer { step: self.log().steps(), by, body },
            Stage::Reveals { played, .. } => Awaiting::Reveals(played),
            Stage::Move | Stage::Over(_) => return None,
        };
        Some(Notice::Awaiting { id: self.id, what })
    }

    /// `None` if no clock is running and both are here, which a new follower takes for granted.
    pub fn seats_notice(&self, now: Duration) -> Option<Notice> {
        let state = |seat| SeatState {
            offers_abort: self.abort_offer == Some(seat),
            ..self.clocks.state(seat, now)
        };
        // Once play has ended, no clock or absence is anybody's concern.
        let seats = BySeat::from_fn(state);
        (seats != BySeat::default() && !self.is_settling())
            .then_some(Notice::Seats { id: self.id, seats })
    }

    /// What the followers must be told after a change. In most matches that is nothing.
    pub fn seats_update(&mut self, now: Duration) -> Option<Notice> {
        let notice = self.seats_notice(now);
        let had_told = std::mem::replace(&mut self.has_told_of_seats, notice.is_some());
        notice.or_else(|| had_told.then(|| Notice::Seats { id: self.id, seats: BySeat::default() }))
    }

    /// Reveals every secret, so it is only for a match that has ended.
    pub fn over_notice(&self, ruling: Ruling, table: Postgame) -> Notice {
        let custody =
            ruling.outcome.winner().map(|winner| self.custody(winner)).unwrap_or_default();
        let is_fleet_to_come = custody.is_sealed || custody.is_locked;
        Notice::Over(Over {
            id: self.id,
            ruling,
            is_fleet_to_come,
            secrets: self.referee.secrets(),
            table,
        })
    }

    /// Ends the match, and returns its result with its record. `unseen_by` must be shown it.
    pub fn finish(&mut self, outcome: Outcome, unseen_by: Vec<PlayerId>) -> (Ruling, Record) {
        let mut ruling = self.ruling_on(outcome);
        let is_unproven =
            |it: &Self, seat| outcome.winner() == Some(seat) && it.custody(seat).is_sealed;
        if Seat::BOTH.into_iter().any(|seat| is_unproven(self, seat)) {
            ruling.scoring = Scoring::Unconfirmed;
        }
        self.reveal_unlocked();
        let owes = |&(seat, _): &(Seat, _)| is_unproven(self, seat) || self.custody(seat).is_locked;
        let owed_by = self.pairing.seated().filter(owes).map(|(_, person)| person.id).collect();
        self.saved_ruling = Some(ruling);
        (
            ruling,
            Record::Finished { id: self.id, ruling, moves: self.moves.clone(), unseen_by, owed_by },
        )
    }

    pub fn table(&self, winner: Option<Seat>) -> FinishedTable {
        FinishedTable {
            pairing: self.pairing.clone(),
            winner,
            salt: self.salt,
            sealing: self.sealing,
        }
    }

    /// Returns the record that shelves the match. `left_at` is a Unix time.
    pub fn into_shelved(self, left_at: i64) -> Record {
        let players = self.pairing.seated().map(|(_, person)| person.id).collect();
        Record::Shelved { id: self.id, moves: self.moves, left_at, players }
    }

    /// Whether a move of the seat's has been made in full, which an unanswered volley has not.
    pub fn has_moved(&self, seat: Seat) -> bool {
        self.log().moves_by(seat) > 0
    }
}
