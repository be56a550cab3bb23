//! One match, as the hub holds it.

use std::time::Duration;
use wardroom_games::battleships::Move;
use wardroom_protocol::Message;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::battleships::sealed::{Act, SealedReferee};
use wardroom_games::catalog::{MatchConfig, Versus};
use wardroom_games::referee::{Log, Salt};
use wardroom_games::{Saved, Scoring};
use wardroom_protocol::{
    BySeat, Code, LiveMatch, MatchId, MatchInfo, Notice, Outcome, Refusal, RunningMatch, Seat,
};

use super::any_referee::AnyReferee;
use super::clocks::{ClockEvent, Clocks};
use super::computer::{ComputerSeat, ComputerTurn};
use super::followers::Followers;
use crate::hub::codes;
use crate::limits;
use crate::records::{
    Pairing, Person, PlayerId, Record, SavedMatch, Sealing, is_void, move_line, read_move_line,
};

/// Owns one match's referee, clocks and computer player, and the list of who follows it.
/// `Matches` holds the running ones, and a session holds a finished one while it replays it.
pub struct Match {
    id: MatchId,
    pairing: Pairing,
    salt: Salt,
    private: bool,
    scoring: Scoring,
    /// Every move so far, as saved.
    moves: String,
    /// Set only in a match that was read back after its end: the outcome, and whether it was rated.
    saved_result: Option<(Outcome, bool)>,
    is_restored: bool,
    referee: AnyReferee,
    computer: Option<ComputerSeat>,
    followers: Followers,
    clocks: Clocks,
    /// Each seat's unfinished first move, for a client with no disk of its own.
    drafts: BySeat<Option<String>>,
}

fn config_of(pairing: &Pairing) -> Result<MatchConfig, Refusal> {
    let versus = if pairing.computer().is_some() { Versus::Computer } else { Versus::Person };
    MatchConfig::parse(&pairing.spec.game, &pairing.spec.options, versus)
}

impl Match {
    /// Deals a new match, and returns it with its record for the store. `salt` is its table's.
    pub fn deal(
        id: MatchId,
        pairing: Pairing,
        sealing: Sealing,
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
            outcome: None,
            rated: false,
            drafts: BySeat::default(),
            sealing,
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
        let SavedMatch { id, pairing, salt, deal, moves, outcome, rated, drafts, sealing } = saved;
        let mut referee = AnyReferee::begin(config, sealing, &deal, salt)?;
        for line in moves.lines() {
            let (seat, saved) = read_move_line(line)?;
            referee.replay(seat, saved).ok()?;
        }
        let computer = pairing.computer().zip(config.level).map(|(seat, level)| {
            let opponent = config.game.opponent(level, seat, salt.derive("computer", 0));
            ComputerSeat::new(seat, opponent, referee.log())
        });
        let is_scored = pairing.seated().filter(|(_, person)| !person.guest).count() == 2;
        let mut clocks = Clocks::new(config.clock, pairing.computer());
        if pairing.fixture.is_some() && config.opens_with_setup {
            for seat in Seat::BOTH.into_iter().filter(|&seat| referee.log().moves_by(seat) == 0) {
                clocks.allow_for_setup(seat, limits::TURN_UP_TIME);
            }
        }
        if matches!(&referee, AnyReferee::Sealed(sealed) if sealed.win().is_some()) {
            clocks.settle(referee.awaited(), Duration::ZERO);
        }
        Some(Box::new(Self {
            id,
            salt,
            private: config.private,
            scoring: if is_scored { config.game.scoring() } else { Scoring::Nothing },
            moves,
            saved_result: outcome.map(|outcome| (outcome, rated)),
            drafts,
            is_restored: sealing == Sealing::Restored,
            referee,
            clocks,
            computer,
            pairing,
            followers: Followers::default(),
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

    pub fn sealed(&self) -> Option<&SealedReferee> {
        match &self.referee {
            AnyReferee::Open(_) => None,
            AnyReferee::Sealed(referee) => Some(referee),
        }
    }

    /// Whether it is a sealed match in which play has ended.
    pub fn is_settling(&self) -> bool {
        self.sealed().is_some_and(|sealed| sealed.win().is_some())
    }

    /// Whether it is a sealed match out of a backup, which cannot go on.
    pub fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// Whether the player in `seat` has gone free, while the result waits for the other.
    pub fn has_left(&self, seat: Seat) -> bool {
        self.sealed().is_some_and(|sealed| sealed.has_left(seat))
    }

    /// The people who have not [left](Self::has_left).
    pub fn players(&self) -> impl Iterator<Item = (Seat, &Person)> {
        self.pairing.seated().filter(|&(seat, _)| !self.has_left(seat))
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.pairing.seat_of(player).filter(|&seat| !self.has_left(seat))
    }

    /// How many moves the seat has made, counting a volley that waits for its answer.
    pub fn moves_by(&self, seat: Seat) -> u32 {
        self.referee.moves_by(seat)
    }

    /// The outcome, if the last move decided the match.
    pub fn outcome_by_rules(&self) -> Option<Outcome> {
        self.referee.outcome()
    }

    /// The outcome and whether it was rated, if this is a finished match from the store.
    pub fn saved_result(&self) -> Option<&(Outcome, bool)> {
        self.saved_result.as_ref()
    }

    /// Whether both sides have made a move. Until then the match counts for nothing.
    pub fn has_begun(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.has_moved(seat))
    }

    pub fn is_rated(&self, outcome: &Outcome) -> bool {
        self.scoring_of(outcome) == Scoring::Rated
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

    /// `None` if the seat has no draft, or has moved since.
    pub fn draft_notice(&self, seat: Seat) -> Option<Notice> {
        let draft = self.drafts[seat].clone().filter(|_| !self.has_moved(seat))?;
        Some(Notice::Draft { id: self.id, draft })
    }

    /// The code with which the guest in `seat` can come back.
    pub fn resume_code(&self, seat: Seat) -> String {
        codes::resume_code(self.id, &self.salt, seat)
    }

    /// Makes a move, and returns its record for the store. A refused move changes nothing.
    pub fn play(&mut self, seat: Seat, body: &[u8], now: Duration) -> Result<Record, Refusal> {
        let line = move_line(seat, &self.referee.play(seat, body)?);
        self.moves.push_str(&line);
        self.clocks.moved(seat, self.referee.awaited(), now);
        if self.is_settling() {
            self.clocks.settle(self.referee.awaited(), now);
        }
        if let Some(computer) = &mut self.computer {
            computer.observe_latest(self.referee.log());
        }
        Ok(Record::Moved { id: self.id, line })
    }

    /// The same for anything else that happens in a sealed match.
    pub fn act(&mut self, seat: Seat, act: &Act, now: Duration) -> Result<Record, Refusal> {
        let AnyReferee::Sealed(referee) = &mut self.referee else {
            return Err(Code::BadMove.refuse("That match is not sealed."));
        };
        referee.act(seat, act)?;
        let line = move_line(seat, &act.save());
        self.moves.push_str(&line);
        match act {
            Act::Leave => self.clocks.left(seat, now),
            _ if self.is_settling() => self.clocks.settle(self.referee.awaited(), now),
            Act::Answer(_) => self.clocks.answered(self.referee.awaited(), now),
            _ => {}
        }
        Ok(Record::Moved { id: self.id, line })
    }

    /// Asks for a [`ClockEvent::Review`] at this time, or for none.
    pub fn set_review(&mut self, at: Option<Duration>) {
        self.clocks.set_review(at);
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

    /// Returns `true` if the seat had been away.
    pub fn mark_present(&mut self, seat: Seat, now: Duration) -> bool {
        self.clocks.arrived(seat, self.referee.awaited(), now)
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

    pub fn followers(&self) -> &Followers {
        &self.followers
    }

    pub fn followers_mut(&mut self) -> &mut Followers {
        &mut self.followers
    }

    /// Whether anybody is following it, its computer is busy, or a tournament waits for it.
    pub fn is_in_use(&self) -> bool {
        self.pairing.fixture.is_some()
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
        self.pairing.info(self.id, self.pairing.seat_of(viewer))
    }

    pub fn step_notice(&self, number: u32, viewer: Option<Seat>) -> Option<Notice> {
        Some(Notice::Step { id: self.id, step: self.log().step(number, viewer)? })
    }

    /// `None` if no volley waits for its answer.
    pub fn volley_notice(&self) -> Option<Notice> {
        let (by, cells) = self.sealed()?.volley()?;
        Some(Notice::Volley {
            id: self.id,
            step: self.log().steps(),
            by,
            body: Move::Fire(cells.to_vec()).encode(),
        })
    }

    /// `None` unless the match [is settling](Self::is_settling).
    pub fn play_ended_notice(&self) -> Option<Notice> {
        Some(Notice::PlayEnded { id: self.id, outcome: self.sealed()?.win()?.clone() })
    }

    /// `None` if the seat is not away, or there is no longer any play to come back to.
    pub fn away_notice(&self, seat: Seat, now: Duration) -> Option<Notice> {
        let claim_in_seconds =
            self.clocks.seconds_to_claim(seat, now).filter(|_| !self.is_settling())?;
        Some(Notice::Away { id: self.id, seat, claim_in_seconds })
    }

    /// `None` if no clock is running.
    pub fn clocks_notice(&self, now: Duration) -> Option<Notice> {
        let millis = |left: Duration| u32::try_from(left.as_millis()).unwrap_or(u32::MAX);
        let millis_left = BySeat(self.clocks.time_left(now)?.0.map(|left| left.map(millis)));
        Some(Notice::Clocks { id: self.id, millis_left })
    }

    /// Reveals every secret, so it is only for a match that has ended.
    pub fn over_notice(&self, outcome: Outcome) -> Notice {
        Notice::Over { id: self.id, outcome, secrets: self.referee.secrets() }
    }

    /// Returns the record of the result, and who played.
    pub fn into_result(self, outcome: Outcome) -> (Record, Pairing) {
        // A released client never says that it has seen an ending, so being sent it must do.
        let was_sent = |seat| self.followers.in_seat(seat).is_some_and(|it| !it.is_lasting);
        let unseen =
            self.pairing.seated().filter(|&(seat, person)| !person.guest && !was_sent(seat));
        let unseen_by = unseen.map(|(_, person)| person.id).collect();
        let scoring = self.scoring_of(&outcome);
        let Self { id, moves, pairing, .. } = self;
        (Record::Finished { id, outcome, moves, scoring, unseen_by }, pairing)
    }

    /// Returns the record that shelves the match. `left_at` is a Unix time.
    pub fn into_shelved(self, left_at: i64) -> Record {
        let players = self.players().map(|(_, person)| person.id).collect();
        Record::Shelved { id: self.id, moves: self.moves, left_at, players }
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.log().moves_by(seat) > 0
    }

    fn scoring_of(&self, outcome: &Outcome) -> Scoring {
        if self.has_begun() && !is_void(outcome) { self.scoring } else { Scoring::Nothing }
    }
}
