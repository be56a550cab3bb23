//! Matches, tables and places, as they are kept on disk.

use std::borrow::Cow;

use wardroom_games::battleships::sealed;
use wardroom_games::referee::Salt;
use wardroom_protocol::{BySeat, ChatLine, MatchId, MatchInfo, Ruling, Sealing, Seat, Spec};

use super::pairing::{Pairing, Person};

/// A match as it is kept on disk: enough to referee it again.
#[derive(Clone, Debug)]
pub struct SavedMatch {
    pub id: MatchId,
    pub pairing: Pairing,
    pub salt: Salt,
    pub deal: String,
    /// One [`move_line`] after another.
    pub moves: String,
    /// Set once it has finished.
    pub ruling: Option<Ruling>,
    /// While it runs: each seat's latest draft, which between people is locked.
    pub drafts: BySeat<Option<String>>,
    pub sealing: Sealing,
    /// Whether it has just come out of a backup, and so may have been played further.
    pub is_restored: bool,
    /// In a slow match: when each running clock runs out, in seconds that the server has run.
    pub due: BySeat<Option<i64>>,
}

impl SavedMatch {
    /// A match that has just been dealt.
    pub fn new(id: MatchId, pairing: Pairing, salt: Salt, deal: String, sealing: Sealing) -> Self {
        let (moves, ruling, drafts, due) = Default::default();
        Self { id, pairing, salt, deal, moves, ruling, drafts, sealing, is_restored: false, due }
    }

    pub fn info_for(&self, viewer: super::PlayerId) -> MatchInfo {
        self.pairing.info(self.id, &self.salt, self.sealing, viewer)
    }

    /// One seat's moves in their saved form, with a revealed fleet as an ordinary placing.
    pub fn played_by(&self, seat: Seat) -> Vec<Cow<'_, str>> {
        let lines = self.moves.lines().filter_map(read_move_line);
        sealed::as_played(lines.filter(|&(by, _)| by == seat).map(|(_, line)| line))
    }
}

/// A table whose owner is waiting for an opponent.
#[derive(Clone, Debug)]
pub struct SavedTable {
    pub id: MatchId,
    pub owner: Person,
    /// The seat that the owner will have.
    pub seat: Seat,
    pub spec: Spec,
    /// Set for a private table, which can be found only by this code.
    pub code: Option<String>,
    /// Set for a slow challenge, which only this person can take up.
    pub invitee: Option<Person>,
    /// The Unix time at which a slow table lapses, as the store last had it.
    pub kept_until: Option<i64>,
}

impl SavedTable {
    /// Whether it stays open while its owner is elsewhere. A guest has no way back to one.
    pub fn can_wait(&self) -> bool {
        self.spec.is_slow() && !self.owner.guest
    }

    pub fn is_public(&self) -> bool {
        self.code.is_none() && self.invitee.is_none()
    }
}

/// A line for somebody who was away.
#[derive(Clone, Debug)]
pub struct Letter {
    pub number: i64,
    pub line: ChatLine,
}

/// A place at a table that follows from neither an open table nor a running match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedPlace {
    /// A player is still at the table of this finished match.
    Finished { id: MatchId, wants_rematch: bool },
    /// Somebody is watching this match, or is still at its table now that it has finished.
    Watching(MatchId),
}

/// A hash of a link code or a resume code, so that the store holds nothing that would log anybody in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CodeHash(pub [u8; 32]);

/// A move as it is saved: the seat's number, then the game's own words.
pub fn move_line(seat: Seat, saved: &str) -> String {
    [if seat == Seat::First { "1 " } else { "2 " }, saved, "\n"].concat()
}

pub fn read_move_line(line: &str) -> Option<(Seat, &str)> {
    match line.split_once(' ')? {
        ("1", saved) => Some((Seat::First, saved)),
        ("2", saved) => Some((Seat::Second, saved)),
        _ => None,
    }
}
