//! The answers to the operator's commands.

use serde::Serialize;
use wardroom_protocol::{Sanction, Status};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Report {
    Status(Box<Status>),
    Sanctioned {
        sanction: Sanction,
        name: String,
    },
    /// A code that gives somebody their name back.
    LinkCode {
        name: String,
        code: String,
        seconds: u32,
        link: Option<String>,
    },
    Members(wardroom_protocol::Members),
    /// The link that opens the operator's page.
    Page {
        link: String,
    },
    /// The message of the day has been changed.
    Motd {
        text: Option<String>,
    },
    Results {
        csv: String,
    },
    /// `backup` or `results` has written a file.
    Saved {
        file: String,
        bytes: u64,
    },
}
