//! Players, and who plays whom.

use wardroom_games::catalog::MatchConfig;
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
    /// `None` is the computer.
    pub people: BySeat<Option<Person>>,
    /// Wins so far in this run of rematches, or in this matchup.
    pub score: BySeat<u32>,
    /// Set in a tournament.
    pub matchup: Option<MatchupRef>,
    /// The seat of a person who plays a bot.
    pub spared: Option<Seat>,
}

impl Pairing {
    /// A first match, outside any tournament.
    pub fn new(spec: Spec, people: BySeat<Option<Person>>) -> Self {
        Self { spec, people, score: BySeat::default(), matchup: None, spared: None }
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
        self.people.find(Option::is_none)
    }

    /// Who plays a rematch, given who won. People swap seats, so that they take turns to go first.
    /// Against the computer, the person always goes first.
    pub fn into_rematch(mut self, winner: Option<Seat>) -> Self {
        if let Some(winner) = winner {
            self.score[winner] += 1;
        }
        if self.computer().is_none() {
            self.people.0.reverse();
            self.score.0.reverse();
        }
        self
    }

    pub fn names(&self) -> BySeat<String> {
        BySeat::from_fn(|seat| self.people[seat].as_ref().map_or(COMPUTER, |p| &p.name).to_owned())
    }

    pub fn tournament(&self) -> Option<TournamentId> {
        self.matchup.map(|matchup| matchup.fixture.tournament)
    }

    /// The most that a result can count towards. Only two people with lasting names are ranked.
    pub fn stakes(&self, config: &MatchConfig) -> Scoring {
        let is_ranked = self.seated().filter(|(_, person)| !person.guest).count() == 2;
        if is_ranked { config.game.scoring() } else { Scoring::Stats }
    }

    /// The details of the match that these two play, for one viewer.
    pub fn info(&self, id: MatchId, salt: &Salt, sealing: Sealing, viewer: PlayerId) -> MatchInfo {
        MatchInfo {
            id,
            uid: salt.uid(),
            spec: self.spec.clone(),
            names: self.names(),
            computer: self.computer(),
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
