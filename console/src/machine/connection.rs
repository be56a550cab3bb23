//! The console's side of its connection: who it is logged in as, and what it has asked for.

use std::collections::VecDeque;
use std::mem::{discriminant, take};
use std::time::Duration;

use wardroom_games::catalog::Versus;
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    self as wire, Code, Credential, LockKey, MatchId, Opponent, Password, Refusal, Request, Spec,
};

use super::settings::{Login, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// Not yet connected for the first time.
    Connecting,
    Online,
    Offline {
        since: Duration,
        has_met_wrong_server: bool,
    },
}

/// Every request leaves through here, so that each answer is matched to its request and a lost
/// connection loses none.
pub struct Connection {
    state: State,
    session_id: u64,
    lock_key: LockKey,
    is_bot: bool,
    /// How to log in for the first time.
    login: Option<Login>,
    /// Sent only over a connection on which the server has asked for it.
    password: Option<Password>,
    is_password_wanted: bool,
    /// Whether the server is about to close this connection, so that nothing is worth asking.
    expects_goodbye: bool,
    /// Whether the server has said that its host is stopping it.
    is_closing: bool,
    /// The name as the server confirmed it.
    name: Option<String>,
    /// Not yet handed to the transport.
    outgoing: Vec<Request>,
    /// Not yet closed by a reply or a refusal, oldest first.
    open: VecDeque<Request>,
    /// Cut off by a lost connection, and to be sent again.
    interrupted: Vec<Request>,
}

impl Connection {
    pub fn new(settings: &Settings) -> Self {
        Self {
            state: State::Connecting,
            session_id: settings.session_id,
            lock_key: settings.lock_key,
            is_bot: settings.is_bot,
            login: settings.login.clone(),
            password: settings.password.clone(),
            is_password_wanted: false,
            expects_goodbye: false,
            is_closing: false,
            name: None,
            outgoing: Vec::new(),
            open: VecDeque::new(),
            interrupted: Vec::new(),
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn is_online(&self) -> bool {
        self.state == State::Online
    }

    pub fn offline_since(&self) -> Option<Duration> {
        if let State::Offline { since, .. } = self.state { Some(since) } else { None }
    }

    /// Whether the server has yet to answer something.
    pub fn is_waiting(&self) -> bool {
        self.state == State::Connecting || !self.open.is_empty()
    }

    pub fn expect_closing(&mut self) {
        self.is_closing = true;
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    pub fn expect_goodbye(&mut self) {
        self.expects_goodbye = true;
    }

    pub fn expects_goodbye(&self) -> bool {
        self.expects_goodbye
    }

    /// Whether something that the player asked for has yet to be sent again.
    pub fn has_interrupted(&self) -> bool {
        use Request::{Leave, SaveDraft, Seen};
        self.interrupted.iter().any(|it| !matches!(it, Leave | SaveDraft { .. } | Seen { .. }))
    }

    pub fn will_resend(&self, request: &Request) -> bool {
        self.interrupted.contains(request)
    }

    /// Drops a request that turns out to have been met. Returns `false` if it was not to be resent.
    pub fn withdraw(&mut self, request: &Request) -> bool {
        self.interrupted.extract_if(.., |it| it == request).count() > 0
    }

    /// Logs in over a new connection. Returns `false` if there is no name to do that with.
    pub fn connected(&mut self) -> bool {
        (self.state, self.is_closing) = (State::Online, false);
        self.send_login(false)
    }

    /// Logs in, and gives up any match that is sealed on another device.
    pub fn log_in_resigning(&mut self, name: Name) -> Result<(), Refusal> {
        self.require_online()?;
        self.login = Some(Login::Name(name));
        self.send_login(true);
        Ok(())
    }

    /// Returns `false` if there is no connection, or no name to give.
    fn send_login(&mut self, resigns: bool) -> bool {
        let credential =
            self.name.clone().map(Credential::Name).or(self.login.clone().map(Credential::from));
        let Some(credential) = credential.filter(|_| self.is_online()) else { return false };
        let needs_password = self.is_password_wanted && matches!(credential, Credential::Name(_));
        self.send(Request::Login(wire::Login {
            credential,
            password: self.password.clone().filter(|_| needs_password),
            lock_key: self.lock_key,
            session: self.session_id,
            is_returning: self.name.is_some(),
            is_bot: self.is_bot,
            resigns,
        }));
        true
    }

    /// Logs in now, or as soon as there is a connection.
    pub fn log_in(&mut self, login: Login) {
        self.login = Some(login);
        self.send_login(false);
    }

    /// Takes the server's word for the player's name.
    pub fn set_name(&mut self, name: String) {
        self.name = Some(name);
    }

    /// Answers the server's request for its password. Returns `false` if the player must be asked.
    pub fn send_known_password(&mut self) -> bool {
        let was_wanted = std::mem::replace(&mut self.is_password_wanted, true);
        !was_wanted && self.password.is_some() && self.send_login(false)
    }

    /// Sends it now, or when the server next asks.
    pub fn give_password(&mut self, password: Password) {
        self.password = Some(password);
        self.is_password_wanted = self.is_online();
        self.send_login(false);
    }

    pub fn password_refused(&mut self) {
        self.password = None;
    }

    pub fn login_refused(&mut self) {
        self.login = None;
    }

    /// Keeps the open requests that are safe to repeat. Returns `true` if a chat line was open.
    pub fn disconnected(&mut self, now: Duration) -> bool {
        self.state = State::Offline { since: now, has_met_wrong_server: false };
        self.is_password_wanted = false;
        self.expects_goodbye = false;
        let mut has_lost_chat = false;
        for request in take(&mut self.open) {
            match request {
                Request::Say { .. } | Request::Announce { .. } => has_lost_chat = true,
                // A challenge does not outlive the connection, so nor does its answer.
                Request::Login(_)
                | Request::FollowLobby
                | Request::Mute { .. }
                | Request::Preview { .. }
                | Request::Fetch { .. }
                | Request::Ready
                | Request::Accept { .. }
                | Request::Decline { .. } => {}
                // The server asks again for an answer or a reveal that it lacks.
                Request::Answer { .. } | Request::Reveal { .. } => {}
                // An order may have been carried out, and must not be twice.
                Request::Sanction { .. }
                | Request::Rename { .. }
                | Request::Export(_)
                | Request::Direct { direction: wardroom_protocol::Direction::Add(_), .. } => {}
                request => self.send(request),
            }
        }
        has_lost_chat
    }

    /// Returns `true` the first time in each spell offline.
    pub fn met_wrong_server(&mut self) -> bool {
        let State::Offline { has_met_wrong_server, .. } = &mut self.state else { return false };
        !std::mem::replace(has_met_wrong_server, true)
    }

    /// A request for a seat is not repeated if the player turns out to have one.
    pub fn resend_interrupted(&mut self, has_seat: bool) {
        for request in take(&mut self.interrupted) {
            if !(has_seat && changes_seat(&request)) {
                self.send(request);
            }
        }
    }

    pub fn require_online(&self) -> Result<(), Refusal> {
        if self.is_online() {
            return Ok(());
        }
        let text = "That needs the server. Try again once the connection is back.";
        Err(Code::Offline.refuse(text))
    }

    /// Sends a request now, or once the connection is back.
    pub fn send(&mut self, request: Request) {
        if self.offline_since().is_some() {
            // Of each kind, only the latest still matters. That also bounds the list.
            self.interrupted.retain(|kept| discriminant(kept) != discriminant(&request));
            // Going to the lobby takes back a wish to go anywhere else.
            if request == Request::Leave {
                self.interrupted
                    .retain(|it| !changes_seat(it) && !matches!(it, Request::Resume { .. }));
            }
            return self.interrupted.push(request);
        }
        self.open.push_back(request.clone());
        self.outgoing.push(request);
    }

    /// For a request that the player made, which is refused while the connection is down.
    pub fn try_send(&mut self, request: Request) -> Result<(), Refusal> {
        self.require_online()?;
        self.send(request);
        Ok(())
    }

    /// Asks for a match against the computer, or opens a table.
    pub fn begin(&mut self, spec: Spec, versus: Versus) {
        let opponent = match versus {
            Versus::Computer => Opponent::Computer,
            Versus::Person => Opponent::Anybody,
        };
        self.send(Request::NewMatch { spec, opponent });
    }

    /// Tells the server that the player has seen how this match ended.
    pub fn mark_seen(&mut self, id: MatchId) {
        self.send(Request::Seen { id });
    }

    /// A move is answered by its step, not by a reply. While the connection is down this does
    /// nothing, and the match sends the move again once it has caught up.
    pub fn send_move(&mut self, id: MatchId, number: u32, body: Vec<u8>) {
        if self.is_online() {
            self.outgoing.push(Request::Move { id, number, body });
        }
    }

    /// Answers a probe. It has no reply.
    pub fn say_here(&mut self) {
        self.outgoing.push(Request::Here);
    }

    /// The request that a reply or a refusal answers.
    pub fn close_request(&mut self) -> Option<Request> {
        self.open.pop_front()
    }

    pub fn take_outgoing(&mut self) -> impl Iterator<Item = Request> {
        self.outgoing.drain(..)
    }
}

fn changes_seat(request: &Request) -> bool {
    use Request::{Find, Join, Leave, NewMatch, Rematch};
    matches!(request, NewMatch { .. } | Join(_) | Rematch { .. } | Find(_) | Leave)
}
