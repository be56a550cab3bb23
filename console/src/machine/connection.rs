//! The console's side of its connection: who it is logged in as, and what it has asked for.

use std::collections::VecDeque;
use std::mem::{discriminant, take};
use std::time::Duration;

use wardroom_games::catalog::Versus;
use wardroom_protocol::{MatchId, Password, Refusal, Request, Spec};

use super::settings::Login;
use crate::error::ClientCode;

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
    /// How to log in for the first time.
    login: Option<Login>,
    /// Sent only if the server asks, and then once for each connection.
    password: Option<Password>,
    has_sent_password: bool,
    /// Whether the server keeps a place at a table for a player who is away.
    has_lasting_tables: bool,
    /// Whether the server is about to close this connection, so that nothing is worth asking.
    expects_goodbye: bool,
    /// The name as the server confirmed it.
    name: Option<String>,
    /// Not yet handed to the transport.
    outgoing: Vec<Request>,
    /// Not yet closed by `Done` or `Refused`, oldest first.
    open: VecDeque<Request>,
    /// Cut off by a lost connection, and to be sent again.
    interrupted: Vec<Request>,
}

impl Connection {
    pub fn new(login: Option<Login>, password: Option<Password>, session_id: u64) -> Self {
        Self {
            state: State::Connecting,
            session_id,
            login,
            password,
            has_sent_password: false,
            has_lasting_tables: false,
            expects_goodbye: false,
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

    pub fn has_lasting_tables(&self) -> bool {
        self.has_lasting_tables
    }

    pub fn expect_goodbye(&mut self) {
        self.expects_goodbye = true;
    }

    pub fn expects_goodbye(&self) -> bool {
        self.expects_goodbye
    }

    /// The request that the server is answering now.
    pub fn oldest_open(&self) -> Option<&Request> {
        self.open.front()
    }

    /// Whether something that the player asked for has yet to be sent again.
    pub fn has_interrupted(&self) -> bool {
        use Request::{Leave, SaveDraft, Seen};
        self.interrupted.iter().any(|it| !matches!(it, Leave | SaveDraft { .. } | Seen { .. }))
    }

    pub fn will_resend(&self, request: &Request) -> bool {
        self.interrupted.contains(request)
    }

    /// Logs in over a new connection. Returns `false` if there is no name to do that with.
    pub fn connected(&mut self) -> bool {
        self.state = State::Online;
        let session = self.session_id;
        self.send(match (self.name.clone(), self.login.clone()) {
            (Some(name), _) => Request::Login { name, session, returning: true },
            (None, Some(Login::Name(name))) => {
                Request::Login { name: name.to_string(), session, returning: false }
            }
            (None, Some(Login::Code(code))) => Request::LoginByCode { code, session },
            (None, None) => return false,
        });
        true
    }

    /// Logs in now, or as soon as there is a connection.
    pub fn log_in(&mut self, login: Login) {
        self.login = Some(login);
        if self.is_online() {
            self.connected();
        }
    }

    pub fn logged_in(&mut self, name: String, has_lasting_tables: bool) {
        self.name = Some(name);
        self.has_lasting_tables = has_lasting_tables;
    }

    pub fn renamed(&mut self, name: String) {
        self.name = Some(name);
    }

    /// Answers the server's request for its password. Returns `false` if the player must be asked.
    pub fn send_known_password(&mut self) -> bool {
        let Some(password) = self.password.clone().filter(|_| !self.has_sent_password) else {
            return false;
        };
        self.give_password(password);
        true
    }

    /// Sends it now, or when the server next asks.
    pub fn give_password(&mut self, password: Password) {
        self.password = Some(password.clone());
        if self.is_online() {
            self.has_sent_password = true;
            self.send(Request::Password(password));
        }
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
        self.has_sent_password = false;
        self.expects_goodbye = false;
        let mut has_lost_chat = false;
        for request in take(&mut self.open) {
            match request {
                Request::Say { .. }
                | Request::SayAtTable { .. }
                | Request::Tell { .. }
                | Request::Announce { .. } => {
                    has_lost_chat = true;
                }
                // A challenge does not outlive the connection, so nor does its answer.
                Request::Login { .. }
                | Request::LoginByCode { .. }
                | Request::Password(_)
                | Request::Preview { .. }
                | Request::Fetch { .. }
                | Request::Ready
                | Request::Accept { .. }
                | Request::Decline { .. } => {}
                // The server asks again for an answer or a reveal that it lacks.
                Request::Answer { .. } | Request::Reveal { .. } | Request::ResignAs { .. } => {}
                // An order may have been carried out, and must not be twice.
                Request::Sanction { .. }
                | Request::Rename { .. }
                | Request::Export(_)
                | Request::AddComputer { .. } => {}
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
        use Request::{Challenge, Find, Join, Leave, Open, Play, Rematch, Watch};
        for request in take(&mut self.interrupted) {
            let changes_seat = matches!(
                request,
                Play { .. }
                    | Open { .. }
                    | Join { .. }
                    | Rematch { .. }
                    | Find { .. }
                    | Watch { .. }
                    | Challenge { .. }
                    | Leave
            );
            if !(has_seat && changes_seat) {
                self.send(request);
            }
        }
    }

    pub fn require_online(&self) -> Result<(), Refusal> {
        if self.is_online() {
            return Ok(());
        }
        let text = "That needs the server. Try again once the connection is back.";
        Err(ClientCode::Offline.refuse(text))
    }

    /// Sends a request now, or once the connection is back.
    pub fn send(&mut self, request: Request) {
        if self.offline_since().is_some() {
            // Of each kind, only the latest still matters. That also bounds the list.
            self.interrupted.retain(|kept| discriminant(kept) != discriminant(&request));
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
    pub fn begin(&mut self, Spec { game, options }: Spec, versus: Versus) {
        self.send(match versus {
            Versus::Computer => Request::Play { game, options },
            Versus::Person => Request::Open { game, options },
        });
    }

    /// Tells the server that the player has seen how this match ended.
    pub fn mark_seen(&mut self, id: MatchId) {
        if self.has_lasting_tables {
            self.send(Request::Seen { id });
        }
    }

    /// A move is answered by its step, not by `Done`. While the connection is down this does
    /// nothing, and the match sends the move again once it has caught up.
    pub fn send_move(&mut self, id: MatchId, number: u32, body: Vec<u8>) {
        if self.is_online() {
            self.outgoing.push(Request::Move { id, number, body });
        }
    }

    /// The request that a `Done` or a `Refused` answers.
    pub fn close_request(&mut self) -> Option<Request> {
        self.open.pop_front()
    }

    pub fn take_outgoing(&mut self) -> impl Iterator<Item = Request> {
        self.outgoing.drain(..)
    }
}
