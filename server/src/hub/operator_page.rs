//! How a browser becomes the operator's: by a link that works once, for a session that ends.

use rand::RngExt;
use wardroom_protocol::{Code, Reply};

use super::parts::{Operator, Timer};
use super::{Caller, ConnectionId, DONE, Handled, Hub, Next, OPERATOR_LOG};
use crate::records::Record;
use crate::{codes, limits};

impl Hub {
    pub(super) fn open(&mut self, connection: ConnectionId, caller: Caller) {
        let session_end = self.operator_page.session_end(caller.key, self.timers.date());
        self.timers
            .set(Timer::Operator(connection), session_end.map(|at| self.timers.hub_time(at)));
        self.sessions
            .open(connection, if session_end.is_some() { caller.operating() } else { caller });
    }

    pub(super) fn end_operator_session(&mut self, connection: ConnectionId) {
        if self.sessions.is_open(connection) {
            let text =
                "This browser's time as the host is over. A new link opens the host's page again.";
            self.say_goodbye(connection, Code::NotOperator.refuse(text));
        }
    }

    pub(super) fn offer_page(&mut self, by: &Operator) -> Handled {
        let no_page = || Code::NotNow.refuse("This server turns browsers away, so it has no page.");
        let home = &self.links.as_ref().ok_or_else(no_page)?.operator;
        let code = hex::encode(self.rng.random::<[u8; 16]>());
        self.operator_page.offer(codes::link_hash(&code), self.timers.now() + limits::LINK_TIME);
        tracing::info!(target: OPERATOR_LOG, by = by.label, "page");
        Ok(Next::Reply(Reply::PageLink(format!("{home}#/host/{code}"))))
    }

    pub(super) fn operate(&mut self, connection: ConnectionId, code: &str) -> Handled {
        let caller = self.sessions.anonymous_caller(connection)?;
        if !self.operator_page.take_code(codes::link_hash(code), self.timers.now()) {
            return Err(Code::NotOperator
                .refuse("That link is used or out of date. Ask the server for a new one."));
        }
        tracing::info!(target: OPERATOR_LOG, address = %caller.origin, "page opened");
        let until = self.timers.unix_time(self.timers.now() + limits::OPERATOR_SESSION);
        self.operator_page.admit(caller.key, until);
        self.outbox.save(Record::Operator(caller.key, until));
        DONE
    }

    /// The link for this caller to give to others, if the way that they came will not do.
    pub(super) fn link_for(&self, caller: &Caller) -> Option<String> {
        self.links
            .as_ref()
            .filter(|it| it.is_public || !caller.is_remote())
            .map(|it| it.players.clone())
    }
}
