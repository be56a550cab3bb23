//! Players, and who plays whom.

use wardroom_games::catalog::{self, MatchConfig};
use wardroom_games::referee::Salt;
use wardroom_protocol::text::COMPUTER;
use wardroom_protocol::{
    BySeat, Fixture, MatchId, MatchInfo, Scoring, Sealing, Seat, Spec, TournamentId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub i64);

/// A player, as the store knows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
    /// A guest is unrated, and holds the name only while playing.
    pub guest: bool,
}

/// A game, and who plays it in which seat.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub spec: Spec,
    /// `None` is the computer, or else the partner.
    pub people: BySeat<Option<Person>>,
    /// What the second seat is called, where it shares the first one's device.
    pub partner: Option<String>,
    /// Wins so far in this run of rematches, or in this matchup.
    pub score: BySeat<u32>,
    /// Set in a tournament.
    pub matchup: Option<MatchupRef>,
    /// The seat of a person who plays a bot.
    pub spared: Option<Seat>,
}

impl Pairing {
    /// A first match, outside any tournament. `owner` is the seat of whoever chose its options.
    pub fn new(spec: &Spec, people: BySeat<Option<Person>>, owner: Seat) -> Self {
        let spec = catalog::seated(spec, owner);
        Self { spec, people, partner: None, score: BySeat::default(), matchup: None, spared: None }
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.people.find(|person| person.as_ref().is_some_and(|person| person.id == player))
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Person)> {
        Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.people[seat].as_ref()?)))
    }

    /// Those who are not guests, and so can be shown an ending at their next login.
    pub fn members(&self) -> Vec<PlayerId> {
        self.seated().filter(|(_, it)| !it.guest).map(|(_, it)| it.id).collect()
    }

    /// Does nothing if that person is not playing.
    pub fn rename(&mut self, renamed: &Person) {
        if let Some(seat) = self.seat_of(renamed.id) {
            self.people[seat] = Some(renamed.clone());
        }
    }

    pub fn computer(&self) -> Option<Seat> {
        self.people.find(Option::is_none).filter(|_| self.partner.is_none())
    }

    /// Whether only one device plays it.
    pub fn is_alone(&self) -> bool {
        self.people.0.contains(&None)
    }

    pub fn is_slow(&self) -> bool {
        self.matchup.is_none() && !self.is_alone() && self.spec.is_slow()
    }

    /// Whether its players may leave it and come back. Any other match is live.
    pub fn can_wait(&self) -> bool {
        self.is_slow() || (self.matchup.is_none() && self.is_alone())
    }

    /// Who plays a rematch, given who won. People swap seats, so that they take turns to go first.
    /// Against the computer, the person always goes first.
    pub fn into_rematch(mut self, winner: Option<Seat>, is_contest: bool) -> Self {
        if let Some(winner) = winner {
            self.score[winner] += 1;
        }
        if is_contest || !self.is_alone() {
            self.spec = catalog::swapped(&self.spec);
            self.people.0.reverse();
            self.score.0.reverse();
        }
        self
    }

    pub fn names(&self) -> BySeat<String> {
        let other = self.partner.as_deref().unwrap_or(COMPUTER);
        BySeat::from_fn(|seat| self.people[seat].as_ref().map_or(other, |it| &it.name).to_owned())
    }

    pub fn tournament(&self) -> Option<TournamentId> {
        self.matchup.map(|matchup| matchup.fixture.tournament)
    }

    /// The most that a result can count towards. Only two people with lasting names are ranked.
    pub fn stakes(&self, config: &MatchConfig) -> Scoring {
        let is_ranked = self.seated().filter(|(_, person)| !person.guest).count() == 2;
        match self.partner {
            Some(_) => Scoring::Nothing,
            None if is_ranked => config.game.scoring(),
            None => Scoring::Stats,
        }
    }

    /// The details of the match that these two play, for one viewer.
    pub fn info(&self, id: MatchId, salt: &Salt, sealing: Sealing, viewer: PlayerId) -> MatchInfo {
        MatchInfo {
            id,
            uid: salt.uid(),
            spec: self.spec.clone(),
            names: self.names(),
            computer: self.computer(),
            is_shared: self.partner.is_some(),
            can_wait: self.can_wait(),
            seat: self.seat_of(viewer),
            score: self.score,
            fixture: self.matchup.map(|matchup| matchup.fixture),
            sealing,
            is_fleet_hidden: false,
            draft: None,
        }
    }
}

/// The matchup that a tournament's match is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchupRef {
    pub fixture: Fixture,
    /// An index into the tournament's matchups.
    pub index: usize,
}

impl PlayerId {
    /// A viewer who has no seat anywhere. The store numbers players from 1.
    pub const NOBODY: Self = Self(0);
}
