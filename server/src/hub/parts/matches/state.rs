//! One match, as the hub holds it.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::Saved;
use wardroom_games::catalog::{MatchConfig, Versus};
use wardroom_games::referee::{Act, Custody, Log, Referee, Salt, Stage};
use wardroom_protocol::{
    Attendance, Awaiting, BySeat, LiveMatch, MatchId, MatchInfo, Notice, Outcome, Over, Postgame,
    Refusal, Ruling, RunningMatch, Scoring, Seat,
};

use super::clocks::{ClockEvent, Clocks};
use super::computer::{ComputerSeat, ComputerTurn};
use crate::hub::parts::FinishedTable;
use crate::hub::{ConnectionId, codes};
use crate::limits;
use crate::records::{
    Pairing, Person, PlayerId, Record, SavedMatch, Sealing, move_line, read_move_line,
};

/// Owns one match's referee, clocks and computer player, and the list of who follows it.
/// `Matches` holds the running ones, and a session holds a finished one while it replays it.
pub struct Match {
    id: MatchId,
    pairing: Pairing,
    salt: Salt,
    private: bool,
    /// The most that its result can count towards.
    stakes: Scoring,
    /// Every move so far, as saved.
    moves: String,
    /// Set only in a match that was read back after its end.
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
    /// Deals a new match, and returns it with its record for the store. `salt` is its table's.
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
        let salt = salt.unwrap_or_else(|| Salt(rng.random()));
        let saved = SavedMatch {
            id,
            pairing,
            salt,
            deal,
            moves: String::new(),
            ruling: None,
            drafts: BySeat::default(),
            sealing: if may_seal && config.can_be_sealed() { Sealing::On } else { Sealing::Off },
        };
        // Building it from its record means that a restart rebuilds exactly the same match.
        let dealt = Self::build(saved.clone(), &config).expect("a game accepts its own deal");
        Ok((dealt, saved))
    }

    /// Rebuilds a saved match by replaying its moves. `None` if they break its rules.
    pub fn restore(saved: SavedMatch) -> Option<Box<Self>> {
        let config = config_of(&saved.pairing).ok()?;
        Self::build(saved, &config)
    }

    fn build(saved: SavedMatch, config: &MatchConfig) -> Option<Box<Self>> {
        let SavedMatch { id, pairing, salt, deal, moves, ruling, drafts, sealing } = saved;
        let mut referee = config.referee(sealing != Sealing::Off, &deal, salt)?;
        for line in moves.lines() {
            let (seat, saved) = read_move_line(line)?;
            referee.replay(seat, saved).ok()?;
        }
        let computer = pairing.computer().zip(config.level).map(|(seat, level)| {
            let opponent = config.game.opponent(level, seat, salt.derive("computer", 0));
            ComputerSeat::new(seat, opponent, referee.log())
        });
        let mut clocks = Clocks::new(config.clock, pairing.computer());
        if pairing.matchup.is_some() && config.opens_with_setup {
            for seat in Seat::BOTH.into_iter().filter(|&seat| referee.log().moves_by(seat) == 0) {
                clocks.allow_for_setup(seat, limits::TURN_UP_TIME);
            }
        }
        if let Stage::Reveals { .. } = referee.stage() {
            clocks.settle(referee.awaited(), Duration::ZERO);
        }
        Some(Box::new(Self {
            id,
            salt,
            private: config.private,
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
        }))
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    pub fn pairing(&self) -> &Pairing {
        &self.pairing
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
        self.clocks.is_settling()
    }

    /// Whether it is a sealed match out of a backup, which cannot go on.
    pub fn is_restored(&self) -> bool {
        self.sealing == Sealing::Restored
    }

    /// The people who have not gone free from a sealed match that awaits its result.
    pub fn players(&self) -> impl Iterator<Item = (Seat, &Person)> {
        self.pairing.seated().filter(|&(seat, _)| !self.custody(seat).has_left)
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.pairing.seat_of(player).filter(|&seat| !self.custody(seat).has_left)
    }

    /// In a match against the computer, this is its opponent.
    pub fn first_person(&self) -> Option<PlayerId> {
        self.pairing.seated().next().map(|(_, person)| person.id)
    }

    /// How many moves the seat has made, counting a volley that waits for its answer.
    pub fn moves_by(&self, seat: Seat) -> u32 {
        self.referee.moves_by(seat)
    }

    /// Set if this is a finished match from the store.
    pub fn saved_ruling(&self) -> Option<Ruling> {
        self.saved_ruling
    }

    pub fn ruling_on(&self, outcome: Outcome) -> Ruling {
        Ruling::new(outcome, self.stakes, self.has_begun())
    }

    /// Whether both sides have made a move. Until then the match counts for nothing.
    pub fn has_begun(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.has_moved(seat))
    }

    pub fn salt(&self) -> Salt {
        self.salt
    }

    pub fn clocks(&self) -> &Clocks {
        &self.clocks
    }

    /// Keeps a draft, and returns its record. `None` if the seat has already moved.
    pub fn save_draft(&mut self, seat: Seat, draft: &str) -> Option<Record> {
        if self.has_moved(seat) {
            return None;
        }
        self.drafts[seat] = Some(draft.to_owned());
        Some(Record::Drafted { id: self.id, seat, draft: draft.to_owned() })
    }

    /// The code with which the guest in `seat` can come back.
    pub fn resume_code(&self, seat: Seat) -> String {
        codes::resume_code(self.id.0, &self.salt, seat)
    }

    /// Makes a move, and returns its record for the store. A refused move changes nothing.
    pub fn play(&mut self, seat: Seat, body: &[u8], now: Duration) -> Result<Record, Refusal> {
        let saved = self.referee.play(seat, body)?;
        self.clocks.moved(seat, self.referee.awaited(), now);
        if let Some(computer) = &mut self.computer {
            computer.observe_latest(self.referee.log());
        }
        Ok(self.record(seat, &saved, now))
    }

    /// Answers the move that waits in a sealed match.
    pub fn answer(&mut self, seat: Seat, body: &[u8], now: Duration) -> Result<Record, Refusal> {
        let saved = self.referee.answer(seat, body)?;
        self.clocks.answered(self.referee.awaited(), now);
        Ok(self.record(seat, &saved, now))
    }

    /// Takes anything else that happens in a sealed match.
    pub fn act(&mut self, seat: Seat, act: &Act, now: Duration) -> Result<Record, Refusal> {
        self.referee.act(seat, act)?;
        if *act == Act::Leave {
            self.clocks.left(seat, now);
        }
        Ok(self.record(seat, &act.save(), now))
    }

    fn record(&mut self, seat: Seat, saved: &str, now: Duration) -> Record {
        if self.is_sealed() && matches!(self.stage(), Stage::Reveals { .. }) {
            self.clocks.settle(self.referee.awaited(), now);
        }
        let line = move_line(seat, saved);
        self.moves.push_str(&line);
        Record::Moved { id: self.id, line }
    }

    /// Asks for a [`ClockEvent::Settle`] at this time, or for none.
    pub fn settle_again_at(&mut self, at: Option<Duration>) {
        self.clocks.settle_again_at(at);
    }

    pub fn computer_mut(&mut self) -> Option<&mut ComputerSeat> {
        self.computer.as_mut()
    }

    /// Begins the computer's turn, if it plays, is to move and is not already busy.
    pub fn begin_computer_turn(&mut self) -> Option<ComputerTurn> {
        self.computer.as_mut()?.begin_turn(self.referee.log(), &self.salt)
    }

    pub fn mark_away(&mut self, seat: Seat, now: Duration) {
        self.clocks.left(seat, now);
    }

    /// For a player who is away when the match starts, or when it comes back from the store.
    pub fn mark_not_yet_here(&mut self, seat: Seat, now: Duration) {
        self.clocks.not_yet_here(seat, self.has_moved(seat), self.referee.awaited(), now);
    }

    pub fn mark_present(&mut self, seat: Seat, now: Duration) {
        self.clocks.arrived(seat, self.referee.awaited(), now);
    }

    pub fn hurry(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.clocks.hurry(seat, now)
    }

    /// When [`check_clocks`](Self::check_clocks) will next have something to report.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.clocks.next_deadline()
    }

    pub fn check_clocks(&mut self, now: Duration) -> Option<ClockEvent> {
        self.clocks.check(now)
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

    pub fn follower_in(&self, seat: Seat) -> Option<ConnectionId> {
        self.followers_in(|it| it == Some(seat)).next()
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

    pub fn info_for(&self, viewer: PlayerId) -> MatchInfo {
        let info = self.pairing.info(self.id, &self.salt, self.sealing, viewer);
        let placing = info.seat.filter(|&seat| !self.has_moved(seat));
        MatchInfo { draft: placing.and_then(|seat| self.drafts[seat].clone()), ..info }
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
        let seats = BySeat::from_fn(|seat| self.clocks.state(seat, now));
        (seats != BySeat::default()).then_some(Notice::Seats { id: self.id, seats })
    }

    /// What the followers must be told after a change. In most matches that is nothing.
    pub fn seats_update(&mut self, now: Duration) -> Option<Notice> {
        let notice = self.seats_notice(now);
        let had_told = std::mem::replace(&mut self.has_told_of_seats, notice.is_some());
        notice.or_else(|| had_told.then(|| Notice::Seats { id: self.id, seats: BySeat::default() }))
    }

    /// Reveals every secret, so it is only for a match that has ended.
    pub fn over_notice(&self, ruling: Ruling, table: Postgame) -> Notice {
        Notice::Over(self.over(ruling, table))
    }

    /// What a player who leaves a sealed match early is sent in place of its result.
    pub fn provisional_notice(&self) -> Option<Notice> {
        let Stage::Reveals { so_far, .. } = self.stage() else { return None };
        let table = Postgame {
            is_at_table: false,
            attendance: BySeat([Attendance::Left; 2]),
            asked: BySeat::default(),
        };
        Some(Notice::Over(Over { is_final: false, ..self.over(self.ruling_on(so_far), table) }))
    }

    fn over(&self, ruling: Ruling, table: Postgame) -> Over {
        Over { id: self.id, ruling, is_final: true, secrets: self.referee.secrets(), table }
    }

    pub fn result_record(&self, ruling: Ruling) -> Record {
        let unseen_by =
            self.pairing.seated().filter(|(_, it)| !it.guest).map(|(_, it)| it.id).collect();
        Record::Finished { id: self.id, ruling, moves: self.moves.clone(), unseen_by }
    }

    pub fn into_table(self, winner: Option<Seat>) -> FinishedTable {
        FinishedTable { pairing: self.pairing, winner, salt: self.salt, sealing: self.sealing }
    }

    /// Returns the record that shelves the match. `left_at` is a Unix time.
    pub fn into_shelved(self, left_at: i64) -> Record {
        let players = self.players().map(|(_, person)| person.id).collect();
        Record::Shelved { id: self.id, moves: self.moves, left_at, players }
    }

    /// Whether a move of the seat's has been made in full, which an unanswered volley has not.
    pub fn has_moved(&self, seat: Seat) -> bool {
        self.log().moves_by(seat) > 0
    }
}
