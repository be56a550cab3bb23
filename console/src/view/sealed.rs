//! What a player is told about sealed fleets.

use serde::{Deserialize, Serialize};

/// Why a client has stopped answering for its fleet. It is saved with the fleet, so its names stay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Objection {
    /// The match has other rules than when the fleet was sealed.
    OtherRules,
    /// The match has another fleet for the player, or an open one.
    OtherFleet,
    /// The server asked about cells that the opponent could not fire at just then.
    NoSuchVolley,
    /// A step breaks the rules, or has an answer that this fleet does not give.
    Differs { step: u32 },
    /// A step has other cells than were saved for it.
    OtherVolley { step: u32, saved: String, told: String },
    /// The server asked about other cells for a step that was already `answered`.
    AskedTwice { step: u32, answered: String },
    /// A step has a shot of which nothing was saved.
    Unsaved { step: u32 },
    /// The server has lost steps.
    WentBack,
    /// The server goes on with a match in which the fleet has been revealed.
    PlaysOn,
}

impl Objection {
    /// Whether only a server that cheats could cause it. An old copy of the server's store, or of
    /// the fleet's file, can cause the others.
    pub fn proves_cheating(&self) -> bool {
        matches!(
            self,
            Self::OtherRules | Self::NoSuchVolley | Self::Differs { .. } | Self::OtherVolley { .. }
        )
    }
}

/// How far a sealed match got with revealing its fleets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Revealed {
    All,
    Some,
}
