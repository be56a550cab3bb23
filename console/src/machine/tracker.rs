//! The player's tournament, as the server last described it, and whether they are ready for it.

use std::collections::HashSet;
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use wardroom_protocol::{self as wire, TournamentId};

use crate::view::{Countdown, Fixture, Matchup, Next, Occasion, Role, Tournament};

/// In a tournament larger than this, other people's results would fill the screen.
const MOST_ENTRANTS_REPORTED: usize = 12;

/// Owns the player's own tournament, and the one that they are looking at.
#[derive(Default)]
pub struct TournamentTracker {
    own: Option<(Arc<Tournament>, Role)>,
    /// When `own` was sent.
    heard_at: Duration,
    /// Whether the connection has dropped since `own` was sent.
    is_stale: bool,
    readiness: Readiness,
    looked_at: Option<Arc<Tournament>>,
    /// The last tournament in which the player has sat down to a match.
    played_in: Option<TournamentId>,
    /// Whether the last `standings` asked for every row.
    pub wants_all_rows: bool,
    /// What the link that the player came by was to, which may turn out to be a tournament.
    pub linked: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Readiness {
    /// The server has not been told, on this connection or since the last match began.
    #[default]
    Untold,
    /// The player has until this time to take in their result.
    Resting(Duration),
    Told,
}

impl TournamentTracker {
    pub fn role(&self) -> Option<&Role> {
        self.own.as_ref().map(|(_, role)| role)
    }

    /// The player's role, until their tournament is over.
    pub fn current_role(&self) -> Option<&Role> {
        self.role().filter(|role| role.next != Next::Over)
    }

    pub fn countdown(&self, now: Duration) -> Option<Countdown> {
        let (own, _) =
            self.own.as_ref().filter(|(own, _)| own.info.stage == wire::Stage::Running)?;
        let passed =
            if own.is_paused { 0 } else { now.saturating_sub(self.heard_at).as_secs() as u32 };
        let seconds_left = own.seconds_left.map(|left| left.saturating_sub(passed));
        (own.is_paused || seconds_left.is_some())
            .then_some(Countdown { seconds_left, is_paused: own.is_paused })
    }

    pub fn expects_match(&self) -> bool {
        self.role().is_some_and(Role::expects_match)
    }

    pub fn readiness(&self) -> Readiness {
        self.readiness
    }

    pub fn set_readiness(&mut self, readiness: Readiness) {
        self.readiness = readiness;
    }

    pub fn deadline(&self) -> Option<Duration> {
        if let Readiness::Resting(until) = self.readiness { Some(until) } else { None }
    }

    pub fn disconnected(&mut self) {
        self.is_stale = true;
        self.readiness = Readiness::Untold;
    }

    /// Forgets a tournament of which the server has said nothing at a new login, and returns it.
    pub fn take_if_stale(&mut self) -> Option<TournamentId> {
        let is_stale = take(&mut self.is_stale);
        self.own.take_if(|(_, role)| is_stale && role.next != Next::Over).map(|(_, role)| role.id)
    }

    /// Notes that the player sits down to this fixture, and says if it is their first there.
    pub fn sit_down(&mut self, fixture: Fixture) -> bool {
        self.played_in.replace(fixture.tournament) != Some(fixture.tournament)
    }

    /// Takes a state of the tournament that the player has asked about.
    pub fn look_at(&mut self, sent: wire::Tournament, viewer: Option<&str>) -> Arc<Tournament> {
        Arc::clone(self.looked_at.insert(Arc::new(Tournament::new(sent, viewer))))
    }

    /// The player's own tournament, and the one that they last asked about.
    pub fn standings(&self) -> Vec<Arc<Tournament>> {
        let own = self.own.as_ref().map(|(own, _)| own);
        let other =
            self.looked_at.as_ref().filter(|it| own.is_none_or(|own| own.info.id != it.info.id));
        own.into_iter().chain(other).cloned().collect()
    }

    /// Takes a new state of a tournament that the player has a part in, and says what is new.
    pub fn update(&mut self, new: &Arc<Tournament>, viewer: &str, now: Duration) -> Occasion {
        let old = self.own.as_ref().map(|(old, _)| old).filter(|old| old.info.id == new.info.id);
        let occasion = old.map_or(Occasion::NewStage, |old| compare(old, new));
        let role = Role::new(new, viewer);
        if let Some(shown) = self.looked_at.as_mut().filter(|it| it.info.id == new.info.id) {
            *shown = Arc::clone(new);
        }
        // Somebody who has moved on still hears of a tournament that they withdrew from.
        let is_past = role.as_ref().is_none_or(|it| {
            matches!(it.next, Next::Withdrawn { .. } | Next::Removed | Next::Over)
        });
        if old.is_some() || !is_past || self.current_role().is_none() {
            self.own = role.map(|role| (Arc::clone(new), role));
            (self.is_stale, self.heard_at) = (false, now);
        }
        occasion
    }
}

fn compare(old: &Tournament, new: &Tournament) -> Occasion {
    if old.info.stage != new.info.stage {
        return Occasion::NewStage;
    }
    if (old.is_paused, old.seconds_left == Some(0)) != (new.is_paused, new.seconds_left == Some(0))
    {
        return Occasion::Time;
    }
    let is_news = |matchup: &&Matchup| {
        let was_undecided = |it: &Matchup| !it.is_over();
        matchup.is_over()
            && matchup.second.is_some()
            && old.matchup_at(matchup.round, matchup.slot).is_none_or(was_undecided)
    };
    if let Some(&matchup) = new.own.and_then(|row| new.matchups_of(row).rfind(is_news)) {
        return Occasion::OwnResult { matchup };
    }
    let is_small = new.standings.len() <= MOST_ENTRANTS_REPORTED;
    let decided = new.matchups.iter().filter(|_| is_small).filter(is_news).copied().collect();
    let (entered, left) = (active_only_in(new, old), active_only_in(old, new));
    // A rename looks like one leaving and one entering.
    if entered.len() == left.len() {
        return Occasion::Changed { entered: Vec::new(), left: Vec::new(), decided };
    }
    Occasion::Changed { entered, left, decided }
}

fn active_only_in(one: &Tournament, other: &Tournament) -> Vec<String> {
    let others: HashSet<&String> = active(other).collect();
    active(one).filter(|name| !others.contains(name)).cloned().collect()
}

fn active(tournament: &Tournament) -> impl Iterator<Item = &String> {
    tournament.standings.iter().filter(|it| !it.is_withdrawn).map(|it| &it.name)
}
