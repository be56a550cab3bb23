//! The link that opens the operator's page, and the browsers that have used one.

use std::collections::HashMap;
use std::time::Duration;

use wardroom_protocol::PublicKey;

use crate::records::CodeHash;

/// Where browsers reach a server. Each link ends in a slash.
#[derive(Clone, Debug)]
pub struct Links {
    /// For players.
    pub players: String,
    /// For the operator, whose rights must not cross a network in the clear.
    pub operator: String,
    /// Whether the link for players is the one to give out, however somebody came.
    pub is_public: bool,
}

#[derive(Debug)]
pub struct OperatorPage {
    /// The latest link's code, and when it ends.
    offer: Option<(CodeHash, Duration)>,
    /// Each with the Unix time at which its session ends.
    browsers: HashMap<PublicKey, i64>,
}

impl OperatorPage {
    pub fn new(browsers: &[(PublicKey, i64)]) -> Self {
        Self { offer: None, browsers: browsers.iter().copied().collect() }
    }

    /// A new code ends the last.
    pub fn offer(&mut self, code: CodeHash, until: Duration) {
        self.offer = Some((code, until));
    }

    /// Returns `true` once, for the code that is on offer.
    pub fn take_code(&mut self, code: CodeHash, now: Duration) -> bool {
        self.offer.take_if(|(offered, _)| *offered == code).is_some_and(|(_, until)| now < until)
    }

    pub fn admit(&mut self, key: PublicKey, until: i64) {
        self.browsers.insert(key, until);
    }

    /// When this key's session ends, if it has one at the Unix time `date`.
    pub fn session_end(&self, key: PublicKey, date: i64) -> Option<i64> {
        self.browsers.get(&key).copied().filter(|&until| date < until)
    }
}
