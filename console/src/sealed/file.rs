//! What a player saves of a sealed fleet. It is on disk before the server hears of any of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use wardroom_games::battleships::Cell;
use wardroom_protocol::{Commitment, Secret, Spec};

use crate::view::Objection;

/// Saved as JSON in the home folder, so its fields keep their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FleetFile {
    #[serde(with = "hex")]
    salt: [u8; 32],
    /// The encoded `Place`.
    #[serde(with = "hex")]
    body: Vec<u8>,
    /// The match's rules, so that the server cannot go on to ask more than they allow.
    pub(super) options: Vec<String>,
    /// The player's own volleys, by step, such as `B5 C6`.
    pub(super) fired: BTreeMap<u32, String>,
    /// The volleys that were answered. The answers follow from the fleet.
    pub(super) answered: BTreeMap<u32, String>,
    /// How many steps the match had when the fleet was revealed.
    pub(super) revealed_after: Option<u32>,
    pub(super) objection: Option<Objection>,
}

/// The checksum keeps a damaged file from accusing anybody.
#[derive(Serialize, Deserialize)]
struct Checked {
    fleet: FleetFile,
    checksum: String,
}

pub(super) fn volley_text(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

impl FleetFile {
    pub fn new(spec: &Spec, salt: [u8; 32], body: Vec<u8>) -> Self {
        let (fired, answered, revealed_after, objection) = Default::default();
        Self {
            salt,
            body,
            options: spec.options.clone(),
            fired,
            answered,
            revealed_after,
            objection,
        }
    }

    /// `None` if it is damaged.
    pub fn from_json(json: &[u8]) -> Option<Self> {
        let Checked { fleet, checksum } = serde_json::from_slice(json).ok()?;
        (fleet.checksum() == checksum).then_some(fleet)
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(Checked { fleet: self.clone(), checksum: self.checksum() }).to_string()
    }

    pub fn secret(&self, step: u32) -> Secret {
        Secret { step, salt: self.salt, body: self.body.clone() }
    }

    pub fn commitment(&self) -> Commitment {
        self.secret(0).commitment()
    }

    /// Whether the server has been told anything about the fleet.
    pub fn has_given_away(&self) -> bool {
        !self.answered.is_empty() || self.revealed_after.is_some()
    }

    /// Whether it has all that `older` gave away. If not, two clients are answering for one fleet.
    pub fn follows(&self, older: &Self) -> bool {
        let is_kept = |(step, cells)| self.answered.get(step) == Some(cells);
        older.answered.iter().all(is_kept)
            && (older.revealed_after.is_none() || self.revealed_after.is_some())
    }

    fn checksum(&self) -> String {
        hex::encode(Sha256::digest(serde_json::json!(self).to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_saved_in_format_2_open_whole() {
        // A match in play, the same revealed, and then with each objection.
        for json in include_str!("../../tests/fixtures/format-2/fleets.jsonl").lines() {
            let file = FleetFile::from_json(json.as_bytes()).expect(json);
            assert_eq!(file.to_json(), json);
            assert!(hex::encode(file.commitment().0).starts_with("8717102159"));
        }
    }
}
