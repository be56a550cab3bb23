//! Players, and who plays whom.

use wardroom_protocol::text::COMPUTER;
use wardroom_protocol::{BySeat, MatchId, MatchInfo, Seat, Spec};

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
    /// Wins so far in this run of rematches, or in this tie.
    pub score: BySeat<u32>,
    /// Set in a tournament.
    pub fixture: Option<Fixture>,
}

impl Pairing {
    /// A first match, outside any tournament.
    pub fn new(spec: Spec, people: BySeat<Option<Person>>) -> Self {
        Self { spec, people, score: BySeat::default(), fixture: None }
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.people.find(|person| person.as_ref().is_some_and(|person| person.id == player))
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Person)> {
        Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.people[seat].as_ref()?)))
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

    pub fn info(&self, id: MatchId, seat: Option<Seat>) -> MatchInfo {
        let (spec, computer) = (self.spec.clone(), self.computer());
        MatchInfo { id, spec, names: self.names(), computer, seat, score: self.score }
    }
}

/// Where in a tournament a match belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub tournament: MatchId,
    /// An index into its ties.
    pub tie: usize,
    pub round: u16,
}
