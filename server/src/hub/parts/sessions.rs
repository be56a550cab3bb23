//! Who is connected, and where each player is.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use wardroom_protocol::text::fold;
use wardroom_protocol::{Code, Login, MatchId, OwnMatch, PublicKey, Refusal, Remedy};

use super::keyring::Keyring;
use super::matches::Match;
use crate::hub::caller::{Caller, ConnectionId};
use crate::hub::token_bucket::TokenBucket;
use crate::limits;
use crate::records::{Person, PlayerId, SavedPlace};

/// Owns a session for each connection, and the players that they have logged in as.
/// The hub uses it to find out who is asking, and how to reach a player.
#[derive(Default)]
pub struct Sessions {
    sessions: HashMap<ConnectionId, Session>,
    players: BTreeMap<PlayerId, Player>,
    /// The players, by their folded names.
    by_name: HashMap<Box<str>, PlayerId>,
    /// Those whose place is [`Place::Watching`], by match.
    watchers: BTreeSet<(MatchId, PlayerId)>,
    /// The logged-in connections that follow no match.
    in_lobby: BTreeSet<ConnectionId>,
    /// The players whose own matches may have changed, during this input.
    touched: Vec<PlayerId>,
}

/// One connection.
struct Session {
    caller: Caller,
    /// Set once it has logged in.
    player: Option<PlayerId>,
    /// The random number by which the client identifies this run of itself.
    session_id: u64,
    /// The running match whose steps it is sent.
    following: Option<MatchId>,
    /// The finished match that it is paging through.
    replay: Option<Box<Match>>,
    /// The finished match whose winning fleet it has yet to reveal.
    owed: Option<Box<Match>>,
    /// Set once it has logged in.
    keyring: Option<Keyring>,
    /// A guest's.
    resume_code: Option<Box<str>>,
    probe: Probe,
    /// Whether its player's next tournament match may start.
    is_ready: bool,
    /// The last `Games` that it was sent.
    games: Box<[OwnMatch]>,
    refusals: TokenBucket,
}

/// What is known of whether a connection's link is alive.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Probe {
    /// There is no reason to doubt it.
    Answered,
    Sent,
    /// Its player counts as away until they answer.
    Overdue,
}

/// Somebody who is connected, or has a match or a place outside the lobby.
struct Player {
    person: Person,
    connection: Option<ConnectionId>,
    place: Place,
    /// The running matches in which they have a seat. They are at one of them, or at none.
    matches: Vec<MatchId>,
}

/// Where a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Lobby,
    /// Waiting for an opponent at their own table.
    Table(MatchId),
    Match(MatchId),
    /// Still at the table of a finished match, where a rematch can be agreed.
    AfterMatch {
        id: MatchId,
        wants_rematch: bool,
    },
    /// Watching a match, or still at its table now that it has finished.
    Watching(MatchId),
}

impl Place {
    /// The number of the table or match.
    pub fn table(self) -> Option<MatchId> {
        match self {
            Self::Lobby => None,
            Self::Table(id)
            | Self::Match(id)
            | Self::AfterMatch { id, .. }
            | Self::Watching(id) => Some(id),
        }
    }
}

impl From<SavedPlace> for Place {
    fn from(saved: SavedPlace) -> Self {
        match saved {
            SavedPlace::Finished { id, wants_rematch } => Self::AfterMatch { id, wants_rematch },
            SavedPlace::Watching(id) => Self::Watching(id),
        }
    }
}

/// The logged-in player who sent the request being handled.
pub struct Requester {
    pub connection: ConnectionId,
    pub caller: Caller,
    pub player: PlayerId,
    pub place: Place,
    /// When the request is being handled.
    pub now: Duration,
}

impl Requester {
    /// Refuses a player who is in a running match.
    pub fn check_not_playing(&self) -> Result<(), Refusal> {
        if let Place::Match(_) = self.place {
            return Err(Code::InMatch.refuse("You are in a match.").advising(Remedy::Resign));
        }
        Ok(())
    }
}

/// Proof that the request being handled is the operator's.
pub struct Operator {
    pub connection: ConnectionId,
    pub key: PublicKey,
    /// Who they are, for the log: any name that they are playing under, and their address.
    pub label: String,
}

impl Sessions {
    pub fn open(&mut self, connection: ConnectionId, caller: Caller) {
        let session = Session {
            caller,
            player: None,
            session_id: 0,
            following: None,
            replay: None,
            owed: None,
            keyring: None,
            resume_code: None,
            probe: Probe::Answered,
            is_ready: false,
            games: Box::default(),
            refusals: TokenBucket::default(),
        };
        self.sessions.insert(connection, session);
    }

    pub fn is_open(&self, connection: ConnectionId) -> bool {
        self.sessions.contains_key(&connection)
    }

    /// Ends a session. Returns its player, if that leaves them with no connection.
    pub fn close(&mut self, connection: ConnectionId) -> Option<PlayerId> {
        self.in_lobby.remove(&connection);
        let id = self.sessions.remove(&connection)?.player?;
        let player = self.players.get_mut(&id)?;
        if player.connection != Some(connection) {
            return None;
        }
        player.connection = None;
        Some(id)
    }

    pub fn caller(&self, connection: ConnectionId) -> Option<Caller> {
        self.sessions.get(&connection).map(|session| session.caller)
    }

    /// `None` if the player is not connected.
    pub fn caller_of(&self, player: PlayerId) -> Option<Caller> {
        self.caller(self.connection_of(player)?)
    }

    /// The caller on a connection that has yet to log in. Refuses one that already has.
    pub fn anonymous_caller(&self, connection: ConnectionId) -> Result<Caller, Refusal> {
        match self.sessions.get(&connection) {
            Some(session) if session.player.is_none() => Ok(session.caller),
            _ => Err(Code::HasName.refuse("This connection already has a name.")),
        }
    }

    /// Makes `connection` this person's. Returns the one that it replaces, which must be closed.
    pub fn log_in(
        &mut self,
        connection: ConnectionId,
        login: &Login,
        person: Person,
        keyring: Keyring,
        resume_code: Option<String>,
    ) -> Option<ConnectionId> {
        let session = self.sessions.get_mut(&connection)?;
        session.player = Some(person.id);
        session.session_id = login.session;
        session.caller.is_bot = login.is_bot;
        (session.keyring, session.resume_code) = (Some(keyring), resume_code.map(Into::into));
        self.in_lobby.insert(connection);
        let id = person.id;
        self.add_absent_player(person, Place::Lobby);
        self.players.get_mut(&id)?.connection.replace(connection)
    }

    /// The player on a connection. Refuses one that has not logged in.
    pub fn player_on(&self, connection: ConnectionId) -> Result<PlayerId, Refusal> {
        self.sessions.get(&connection).and_then(|session| session.player).ok_or_else(no_name)
    }

    /// Refuses a connection that has not logged in.
    pub fn requester(&self, connection: ConnectionId, now: Duration) -> Result<Requester, Refusal> {
        let session = self.sessions.get(&connection).ok_or_else(no_name)?;
        let player = session.player.ok_or_else(no_name)?;
        let place = self.place_of(player).ok_or_else(no_name)?;
        Ok(Requester { connection, caller: session.caller, player, place, now })
    }

    /// Refuses anybody but the operator, who need not have logged in.
    pub fn operator(&self, connection: ConnectionId) -> Result<Operator, Refusal> {
        let session = self.sessions.get(&connection).filter(|session| session.caller.is_operator);
        let text = "Only this server's operator can do that: whoever holds its home folder.";
        let Session { caller, player, .. } =
            session.ok_or_else(|| Code::NotOperator.refuse(text))?;
        let label = match player {
            Some(player) => {
                format!("the operator, as {}, at {}", self.name_of(*player), caller.origin)
            }
            None => format!("the operator at {}", caller.origin),
        };
        Ok(Operator { connection, key: caller.key, label })
    }

    pub fn following(&self, connection: ConnectionId) -> Option<MatchId> {
        self.sessions.get(&connection)?.following
    }

    /// Notes which match a connection follows. One that follows none hears the lobby instead.
    pub fn set_following(&mut self, connection: ConnectionId, id: Option<MatchId>) {
        let Some(session) = self.sessions.get_mut(&connection) else { return };
        session.following = id;
        if id.is_none() && session.player.is_some() {
            self.in_lobby.insert(connection);
        } else {
            self.in_lobby.remove(&connection);
        }
    }

    /// The connections that hear lobby chat and new tables.
    pub fn in_lobby(&self) -> impl ExactSizeIterator<Item = ConnectionId> {
        self.in_lobby.iter().copied()
    }

    /// The finished match that a connection is paging through.
    pub fn replay(&self, connection: ConnectionId) -> Option<&Match> {
        self.sessions.get(&connection)?.replay.as_deref()
    }

    pub fn set_replay(&mut self, connection: ConnectionId, replay: Option<Box<Match>>) {
        if let Some(session) = self.sessions.get_mut(&connection) {
            session.replay = replay;
        }
    }

    /// The finished match whose winning fleet a connection has yet to reveal.
    pub fn owed(&self, connection: ConnectionId) -> Option<&Match> {
        self.sessions.get(&connection)?.owed.as_deref()
    }

    /// Returns the match that it owed before.
    pub fn replace_owed(
        &mut self,
        connection: ConnectionId,
        owed: Option<Box<Match>>,
    ) -> Option<Box<Match>> {
        std::mem::replace(&mut self.sessions.get_mut(&connection)?.owed, owed)
    }

    /// The keys of the device that a player is connected from.
    pub fn keyring(&self, player: PlayerId) -> Option<&Keyring> {
        self.session_of(player)?.keyring.as_ref()
    }

    /// Set for a guest who is connected.
    pub fn resume_code(&self, player: PlayerId) -> Option<&str> {
        self.session_of(player)?.resume_code.as_deref()
    }

    /// Whether a player is connected, and has let no probe go unanswered.
    pub fn is_here(&self, player: PlayerId) -> bool {
        self.session_of(player).is_some_and(|session| session.probe != Probe::Overdue)
    }

    /// Returns `false` if the player is not connected, or has yet to answer an earlier probe.
    pub fn begin_probe(&mut self, player: PlayerId) -> bool {
        self.advance_probe(player, Probe::Answered, Probe::Sent)
    }

    /// Returns `false` if no probe was waiting for its answer.
    pub fn give_up_on_probe(&mut self, player: PlayerId) -> bool {
        self.advance_probe(player, Probe::Sent, Probe::Overdue)
    }

    /// Returns `true` if the player had counted as away.
    pub fn end_probe(&mut self, player: PlayerId) -> bool {
        self.advance_probe(player, Probe::Sent, Probe::Answered);
        self.advance_probe(player, Probe::Overdue, Probe::Answered)
    }

    fn advance_probe(&mut self, player: PlayerId, from: Probe, to: Probe) -> bool {
        let session = self.connection_of(player).and_then(|own| self.sessions.get_mut(&own));
        session.filter(|session| session.probe == from).map(|session| session.probe = to).is_some()
    }

    fn session_of(&self, player: PlayerId) -> Option<&Session> {
        self.sessions.get(&self.connection_of(player)?)
    }

    /// Counts a refused request. One too many must close the connection.
    pub fn count_refusal(
        &mut self,
        connection: ConnectionId,
        now: Duration,
    ) -> Result<(), Refusal> {
        let session = self.sessions.get_mut(&connection).filter(|it| it.caller.is_throttled);
        if session.is_none_or(|it| it.refusals.take_token(limits::REFUSAL_RATE, now)) {
            return Ok(());
        }
        Err(Code::TooManyRefusals
            .refuse("Too many requests were refused in a short time. Connect again to go on."))
    }

    /// Adds a player who is not connected, unless they are known already.
    pub fn add_absent_player(&mut self, person: Person, place: Place) {
        let id = person.id;
        if self.players.contains_key(&id) {
            return;
        }
        self.by_name.insert(fold(&person.name).into(), id);
        let player = Player { person, connection: None, place: Place::Lobby, matches: Vec::new() };
        self.players.insert(id, player);
        self.set_place(id, place);
    }

    /// The running matches in which the player has a seat.
    pub fn matches_of(&self, player: PlayerId) -> Vec<MatchId> {
        self.players.get(&player).map(|player| player.matches.clone()).unwrap_or_default()
    }

    pub fn touch(&mut self, player: PlayerId) {
        self.touched.push(player);
    }

    pub fn pop_touched(&mut self) -> Option<PlayerId> {
        self.touched.pop()
    }

    /// Returns `false` if the connection has these already.
    pub fn replace_games(&mut self, connection: ConnectionId, games: &[OwnMatch]) -> bool {
        let session = self.sessions.get_mut(&connection).filter(|it| *it.games != *games);
        session.map(|it| it.games = games.into()).is_some()
    }

    pub fn add_match(&mut self, player: PlayerId, id: MatchId) {
        self.players.entry(player).and_modify(|player| player.matches.push(id));
    }

    pub fn remove_match(&mut self, player: PlayerId, id: MatchId) {
        self.players.entry(player).and_modify(|player| player.matches.retain(|&it| it != id));
    }

    /// Drops a player, unless they are connected or have a match.
    pub fn remove_if_idle(&mut self, player: PlayerId) -> Option<Person> {
        self.players.get(&player).filter(|it| it.connection.is_none() && it.matches.is_empty())?;
        self.set_place(player, Place::Lobby);
        let person = self.players.remove(&player)?.person;
        self.by_name.remove(fold(&person.name).as_str());
        Some(person)
    }

    /// Does nothing if that person is not in memory.
    pub fn rename(&mut self, renamed: &Person) {
        let Some(player) = self.players.get_mut(&renamed.id) else { return };
        let before = std::mem::replace(&mut player.person, renamed.clone());
        self.by_name.remove(fold(&before.name).as_str());
        self.by_name.insert(fold(&renamed.name).into(), renamed.id);
    }

    /// Roughly how many players are not connected.
    pub fn absent_count(&self) -> usize {
        self.players.len().saturating_sub(self.sessions.len())
    }

    pub fn player_named(&self, name: &str) -> Option<PlayerId> {
        self.by_name.get(fold(name).as_str()).copied()
    }

    pub fn person(&self, player: PlayerId) -> Option<&Person> {
        self.players.get(&player).map(|player| &player.person)
    }

    pub fn name_of(&self, player: PlayerId) -> String {
        self.person(player).map(|person| person.name.clone()).unwrap_or_default()
    }

    pub fn connection_of(&self, player: PlayerId) -> Option<ConnectionId> {
        self.players.get(&player)?.connection
    }

    /// Which run of a client the player is connected from.
    pub fn session_id_of(&self, player: PlayerId) -> Option<u64> {
        Some(self.session_of(player)?.session_id)
    }

    pub fn place_of(&self, player: PlayerId) -> Option<Place> {
        self.players.get(&player).map(|player| player.place)
    }

    pub fn set_ready(&mut self, player: PlayerId, is_ready: bool) {
        if let Some(session) =
            self.connection_of(player).and_then(|own| self.sessions.get_mut(&own))
        {
            session.is_ready = is_ready;
        }
    }

    /// Whether a tournament match may start for the player now.
    pub fn is_ready(&self, player: PlayerId) -> bool {
        self.session_of(player).is_some_and(|it| it.is_ready && it.probe != Probe::Overdue)
    }

    pub fn is_at(&self, player: PlayerId, table: MatchId) -> bool {
        self.place_of(player).and_then(Place::table) == Some(table)
    }

    /// `Hub::move_to` also saves the place.
    pub fn set_place(&mut self, id: PlayerId, place: Place) {
        let Some(player) = self.players.get_mut(&id) else { return };
        if let Place::Watching(watched) = std::mem::replace(&mut player.place, place) {
            self.watchers.remove(&(watched, id));
        }
        if let Place::Watching(watched) = place {
            self.watchers.insert((watched, id));
        }
    }

    /// The player's place as the store keeps it. A guest has no way back to watching.
    pub fn saved_place(&self, player: PlayerId) -> Option<SavedPlace> {
        let player = self.players.get(&player)?;
        match player.place {
            Place::AfterMatch { id, wants_rematch } => {
                Some(SavedPlace::Finished { id, wants_rematch })
            }
            Place::Watching(id) if !player.person.guest => Some(SavedPlace::Watching(id)),
            _ => None,
        }
    }

    /// Whether the player has a place outside a running match that outlives their connection.
    pub fn has_lasting_place(&self, player: PlayerId) -> bool {
        let owns_table = matches!(self.place_of(player), Some(Place::Table(_)));
        self.saved_place(player).is_some() || owns_table
    }

    pub fn watchers(&self, id: MatchId) -> impl Iterator<Item = PlayerId> {
        let range = (id, PlayerId(i64::MIN))..=(id, PlayerId(i64::MAX));
        self.watchers.range(range).map(|&(_, player)| player)
    }

    /// Everybody who is connected, in the order that their names were first registered.
    pub fn connected_people(&self) -> impl Iterator<Item = &Person> + Clone {
        self.connected_players().map(|player| &player.person)
    }

    /// Every connection that has logged in.
    pub fn logged_in(&self) -> impl Iterator<Item = (ConnectionId, Caller)> + Clone {
        let connections = self.players.values().filter_map(|player| player.connection);
        connections.filter_map(|connection| Some((connection, self.caller(connection)?)))
    }

    /// How many people are in running matches and connected, other than the one with `name`.
    pub fn others_playing(&self, name: &str) -> usize {
        let others = self.connected_players().filter(|player| player.person.name != name);
        others.filter(|player| matches!(player.place, Place::Match(_))).count()
    }

    fn connected_players(&self) -> impl Iterator<Item = &Player> + Clone {
        self.players.values().filter(|player| player.connection.is_some())
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.sessions.is_empty()
            && self.players.is_empty()
            && self.by_name.is_empty()
            && self.watchers.is_empty()
            && self.in_lobby.is_empty()
    }
}

fn no_name() -> Refusal {
    Code::NoName.refuse("Log in with a name first.")
}
