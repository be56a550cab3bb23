//! What a player saves of a running match, so that after the client restarts, the server cannot
//! send it a different past.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use wardroom_protocol::{MatchId, MatchInfo, MatchUid, Step, encode};

use super::settings::{RunsOn, Settings};
use crate::view::Verdict;

/// Goes before each step that is hashed. Ledgers on disk depend on it.
const STEP_TAG: u8 = 9;

/// Saved as JSON in the home folder, so its fields keep their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// Every step that was heard.
    #[serde(flatten)]
    all: Transcript,
    /// Those up to the player's own last move. A server that has gone back to a backup cannot have
    /// that move without them, so any difference before it is a lie.
    #[serde(default)]
    to_own_move: Transcript,
    /// Set for good once the server has contradicted itself.
    is_contradicted: bool,
    /// Set for good if play began before this ledger did, or the server went back.
    has_gap: bool,
    /// A hash of the fields above, and of `of`. Format 1 has none.
    #[serde(default)]
    checksum: String,
    /// Whose match it is. One home folder can hold several names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Which match it is. Format 2 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    of: Option<(MatchId, MatchUid)>,
    /// A first move that is not finished, such as half of a fleet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft: Option<String>,
}

impl Ledger {
    /// Which match it is, unless it may be damaged.
    pub fn of(&self) -> Option<(MatchId, MatchUid)> {
        self.of.filter(|_| self.checksum == self.true_checksum())
    }

    fn true_checksum(&self) -> String {
        let Self { all, to_own_move: own, is_contradicted, has_gap, .. } = self;
        let of = self.of.map(|(id, uid)| format!(" {id} {uid}")).unwrap_or_default();
        let counts = format!("{} {} {is_contradicted} {has_gap}{of}", all.steps, own.steps);
        hex::encode(Sha256::digest([&all.chain, &own.chain, &counts].map(String::as_str).join(" ")))
    }
}

/// Some steps from the start of a match, with their commitments.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Transcript {
    steps: usize,
    /// A chain of hashes through them.
    chain: String,
}

impl Transcript {
    fn differs_from(&self, other: &Self) -> bool {
        self.steps == other.steps && self.chain != other.chain
    }
}

/// The name of a player's ledger for a match, or `None` where none is kept.
pub fn name(settings: &Settings, info: &MatchInfo) -> Option<String> {
    // A device that is not shown its fleet hears other steps once the match is over.
    let seat_number = info.seat.filter(|_| !info.is_fleet_hidden)? as u8 + 1;
    let RunsOn::OwnDevice { ledger_prefix } = &settings.runs_on else { return None };
    Some(format!("{ledger_prefix}-{}-{seat_number}", info.id))
}

/// Compares what is being heard with what was heard before.
#[derive(Debug, Default)]
pub struct TranscriptCheck {
    heard: Ledger,
    earlier: Option<Ledger>,
    /// Whether the steps so far are known to differ from the earlier ones.
    has_diverged: bool,
}

impl TranscriptCheck {
    pub fn restore(&mut self, earlier: Option<Ledger>) {
        let Some(mut earlier) = earlier else { return };
        // A ledger that may be damaged can still agree with the server, but cannot accuse it.
        if earlier.checksum != earlier.true_checksum() {
            let has_gap =
                earlier.has_gap || earlier.is_contradicted || !earlier.checksum.is_empty();
            earlier = Ledger { all: earlier.all, has_gap, ..Ledger::default() };
        }
        let Ledger { is_contradicted, has_gap, .. } = earlier;
        self.heard = Ledger { is_contradicted, has_gap, ..Ledger::default() };
        self.earlier = Some(earlier);
    }

    /// A check for the same match, which is about to be heard again from its start.
    pub fn restarted(&self) -> Self {
        let mut fresh = Self::default();
        fresh.restore(self.to_save().or_else(|| self.earlier.clone()));
        fresh
    }

    pub fn add_step(&mut self, info: &MatchInfo, step: &Step) {
        let bytes = encode(&(STEP_TAG, info.id, step));
        self.heard.of = Some((info.id, info.uid));
        let all = &mut self.heard.all;
        all.chain =
            hex::encode(Sha256::new().chain_update(&all.chain).chain_update(bytes).finalize());
        all.steps += 1;
        let is_own = step.by.is_some() && step.by == info.seat;
        if is_own {
            self.heard.to_own_move = all.clone();
        }
        if let Some(earlier) = &self.earlier {
            self.has_diverged |= all.differs_from(&earlier.all);
            self.heard.is_contradicted |= is_own && all.differs_from(&earlier.to_own_move);
        }
    }

    /// The server says that it has sent every step. Returns `true` if it has lost some that it
    /// sent before, as it does when a backup is restored.
    pub fn caught_up(&mut self) -> bool {
        if !self.has_diverged && !self.is_behind() {
            return false;
        }
        let was_intact = self.earlier.take().is_some_and(|it| it.checksum == it.true_checksum());
        self.has_diverged = false;
        self.heard.has_gap = true;
        was_intact && !self.heard.is_contradicted
    }

    /// The ledger to save, unless the one on disk still knows more.
    pub fn to_save(&self) -> Option<Ledger> {
        (self.heard.is_contradicted || !(self.has_diverged || self.is_behind()))
            .then(|| Ledger { checksum: self.heard.true_checksum(), ..self.heard.clone() })
    }

    /// One of the player's moves came back that this run did not send. Without an earlier run's
    /// ledger, the commitments were then first seen too late to prove anything.
    pub fn found_earlier_move(&mut self) {
        self.heard.has_gap |= self.earlier.is_none();
    }

    /// The player's move came back different, which a second device can cause. So can a server
    /// that lies, and the two cannot be told apart.
    pub fn found_other_move(&mut self) {
        self.heard.has_gap = true;
    }

    /// The verdict on the match, given that of the `audit` of its steps.
    pub fn verdict(&self, audit: Verdict) -> Verdict {
        match audit {
            _ if self.heard.is_contradicted => Verdict::ServerCheated,
            Verdict::Verified if self.heard.has_gap => Verdict::NotChecked,
            audit => audit,
        }
    }

    fn is_behind(&self) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| self.heard.all.steps < earlier.all.steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ledger_saved_in_format_2_opens_whole() {
        let json = include_str!("../../tests/fixtures/format-2/ledger.json");
        let ledger: Ledger = serde_json::from_str(json).unwrap();
        assert_eq!(ledger.checksum, ledger.true_checksum());
        assert_eq!(serde_json::to_string(&ledger).unwrap(), json.trim_end());
    }
}
