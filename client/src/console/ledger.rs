//! What a player keeps of a running match, so that a server cannot retell it after a restart.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use wardroom_protocol::{MatchId, Message, Notice, Step};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// Each commitment, in hex.
    commitments: Vec<String>,
    /// How many steps were heard.
    steps: usize,
    /// A chain of hashes through those steps.
    chain: String,
    /// Set for good once the server has contradicted itself.
    is_contradicted: bool,
    /// Set for good if play began before this ledger did.
    has_gap: bool,
}

/// Compares what is being heard with what an earlier run wrote down.
#[derive(Debug, Default)]
pub struct Witness {
    heard: Ledger,
    earlier: Option<Ledger>,
}

impl Witness {
    pub fn recall(&mut self, earlier: Option<Ledger>) {
        if let Some(&Ledger { is_contradicted, has_gap, .. }) = earlier.as_ref() {
            self.heard = Ledger { is_contradicted, has_gap, ..Ledger::default() };
        }
        self.earlier = earlier;
    }

    pub fn hear(&mut self, id: MatchId, step: &Step) {
        let bytes = Notice::Step { id, step: step.clone() }.encode();
        let heard = &mut self.heard;
        heard.chain =
            hex::encode(Sha256::new().chain_update(&heard.chain).chain_update(bytes).finalize());
        heard.steps += 1;
        heard.commitments.extend(step.commitment.map(|commitment| commitment.to_string()));
        if let Some(earlier) = self.earlier.as_ref().filter(|earlier| earlier.steps == heard.steps)
        {
            heard.is_contradicted |= earlier.chain != heard.chain;
        }
    }

    /// The server says that it has told everything: so it must have got as far as last time.
    pub fn heard_all(&mut self) {
        self.heard.is_contradicted |= self.is_behind();
    }

    /// The ledger to save, unless the one on disk still knows more.
    pub fn to_keep(&self) -> Option<Ledger> {
        (self.heard.is_contradicted || !self.is_behind()).then(|| self.heard.clone())
    }

    /// An own move came back that this run did not send. Unless an earlier run's ledger
    /// vouches for the match, its commitments were first seen too late to prove anything.
    pub fn found_earlier_move(&mut self) {
        self.heard.has_gap |= self.earlier.is_none();
    }

    /// Whether the server kept to its story, if this witness can tell.
    pub fn verdict(&self) -> Option<bool> {
        let Ledger { is_contradicted, has_gap, .. } = self.heard;
        (is_contradicted || !has_gap).then_some(!is_contradicted)
    }

    fn is_behind(&self) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| self.heard.steps < earlier.steps)
    }
}
