//! Challenges that wait for an answer.

use std::collections::HashMap;

use wardroom_protocol::{ChallengeId, Spec};

use crate::records::PlayerId;

/// Each player is in at most one challenge, on either side of it.
#[derive(Default)]
pub struct Challenges {
    by_player: HashMap<PlayerId, OpenChallenge>,
    last_id: u64,
}

#[derive(Clone)]
pub struct OpenChallenge {
    pub id: ChallengeId,
    pub from: PlayerId,
    pub to: PlayerId,
    pub spec: Spec,
}

impl Challenges {
    /// Neither of its players may be in another.
    pub fn add(&mut self, from: PlayerId, to: PlayerId, spec: Spec) -> ChallengeId {
        self.last_id += 1;
        let id = ChallengeId(self.last_id);
        self.by_player
            .extend([from, to].map(|it| (it, OpenChallenge { id, from, to, spec: spec.clone() })));
        id
    }

    /// The challenge that `player` has made or received.
    pub fn of(&self, player: PlayerId) -> Option<&OpenChallenge> {
        self.by_player.get(&player)
    }

    /// Removes that challenge, for both of its players.
    pub fn take(&mut self, player: PlayerId) -> Option<OpenChallenge> {
        let challenge = self.by_player.remove(&player)?;
        self.by_player.remove(&challenge.from);
        self.by_player.remove(&challenge.to);
        Some(challenge)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_player.is_empty()
    }
}
