//! The tournaments that are open or running, or have just ended.

mod bulletin;
mod report;
mod state;

use std::collections::{BTreeMap, BTreeSet};

pub use report::{distinct_names, report};
pub use state::{Bout, Tournament};
use wardroom_protocol::{Code, Refusal, Remedy, Stage, TournamentId};

use crate::limits;
use crate::records::{EntrantStatus, Pairing, Person, PlayerId};

/// Owns the tournaments, and knows which of them the hub has yet to look at.
#[derive(Default)]
pub struct Tournaments {
    all: BTreeMap<TournamentId, Tournament>,
    touched: BTreeSet<TournamentId>,
}

impl Tournaments {
    /// Adds a tournament. The oldest that has ended may make way for it.
    pub fn insert(&mut self, tournament: Tournament) {
        if self.all.len() >= 2 * limits::TOURNAMENTS {
            let ended = self.all.values().find(|it| it.stage().is_over()).map(Tournament::id);
            self.all.retain(|&id, _| Some(id) != ended);
        }
        self.touched.insert(tournament.id());
        self.all.insert(tournament.id(), tournament);
    }

    pub fn remove(&mut self, id: TournamentId) {
        self.all.remove(&id);
    }

    pub fn get(&self, id: TournamentId) -> Option<&Tournament> {
        self.all.get(&id)
    }

    /// A tournament to change. It will be advanced, saved and reported before the input ends.
    pub fn touch(&mut self, id: TournamentId) -> Option<&mut Tournament> {
        let tournament = self.all.get_mut(&id)?;
        self.touched.insert(id);
        Some(tournament)
    }

    /// Touches the tournament that a player is in or organises.
    pub fn touch_own(&mut self, player: PlayerId) -> Option<&mut Tournament> {
        self.touch(self.involving(player)?.id())
    }

    pub fn pop_touched(&mut self) -> Option<TournamentId> {
        self.touched.pop_first()
    }

    /// For the code that advances a tournament, which must not touch it again.
    pub fn get_mut(&mut self, id: TournamentId) -> Option<&mut Tournament> {
        self.all.get_mut(&id)
    }

    /// Oldest first.
    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = &Tournament> + Clone {
        self.all.values().filter(|tournament| !tournament.stage().is_over())
    }

    /// The unfinished tournament in which a player is an active entrant.
    pub fn entered_by(&self, player: PlayerId) -> Option<&Tournament> {
        self.unfinished().find(|it| it.status_of(player) == Some(EntrantStatus::Active))
    }

    /// The unfinished tournament that a player opened.
    pub fn organised_by(&self, player: PlayerId) -> Option<&Tournament> {
        self.unfinished().find(|it| it.header().organiser.id == player)
    }

    /// The tournament that matters most to a player: one that they play in or organise, or else
    /// the latest that they did.
    pub fn involving(&self, player: PlayerId) -> Option<&Tournament> {
        let past = || self.all.values().rev().find(|it| it.involves(player));
        self.entered_by(player).or_else(|| self.organised_by(player)).or_else(past)
    }

    /// The running tournament that has more matches for a player.
    pub fn awaiting(&self, player: PlayerId) -> Option<&Tournament> {
        self.entered_by(player).filter(|it| it.has_more_for(player))
    }

    /// The tournament that an onlooker would want to see, at the Unix time `date`.
    pub fn featured(&self, date: i64) -> Option<&Tournament> {
        let fresh_since = date - limits::PROJECTED_FOR.as_secs().cast_signed();
        let is_chosen = |it: &&Tournament| {
            it.header().is_featured
                && it.stage() != Stage::Cancelled
                && it.header().ended_at.is_none_or(|at| at > fresh_since)
        };
        // A cancelled one must not bring an earlier champion back.
        let last_ended = self
            .all
            .values()
            .filter(|it| it.stage().is_over())
            .max_by_key(|it| it.header().ended_at);
        (self.all.values().find(is_chosen))
            .or_else(|| {
                self.unfinished().find(|it| it.attended_since().is_some() || it.is_paused())
            })
            .or_else(|| self.unfinished().find(|it| it.stage() == Stage::Running))
            .or(last_ended.filter(|it| it.stage() == Stage::Finished))
    }

    /// Puts one tournament on the projector, in place of any other.
    pub fn feature(&mut self, id: TournamentId) {
        for tournament in
            self.all.values_mut().filter(|it| it.header().is_featured != (it.id() == id))
        {
            tournament.set_featured(tournament.id() == id);
            self.touched.insert(tournament.id());
        }
    }

    /// Refuses any other match to a player whose next tournament match could start at any moment.
    pub fn check_free(&self, player: PlayerId, name: Option<&str>) -> Result<(), Refusal> {
        let Some(id) = self.awaiting(player).map(Tournament::id) else { return Ok(()) };
        Err(match name {
            Some(name) => Code::NotFree.refuse(format!("{name} is playing in tournament {id}.")),
            None => Code::InTournament
                .refuse(format!("Your next match in tournament {id} may start at any moment."))
                .advising(Remedy::Withdraw),
        })
    }

    /// Refuses a new match if a tournament has a claim on either of its players.
    pub fn check_all_free(&self, pairing: &Pairing) -> Result<(), Refusal> {
        pairing.seated().try_for_each(|(_, person)| self.check_free(person.id, Some(&person.name)))
    }

    pub fn rename(&mut self, renamed: &Person) {
        for tournament in self.all.values_mut().filter(|it| it.involves(renamed.id)) {
            tournament.rename(renamed);
            self.touched.insert(tournament.id());
        }
    }
}
