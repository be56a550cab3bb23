//! What to call each side, from the viewer's seat.

use wardroom_protocol::{BySeat, MatchInfo, Seat};

use crate::render::Tone;

#[derive(Clone, Debug)]
pub struct Cast {
    names: BySeat<String>,
    viewer: Option<Seat>,
    computer: Option<Seat>,
}

impl Cast {
    pub fn of(info: &MatchInfo) -> Self {
        Self { names: info.names.clone(), viewer: info.seat, computer: info.computer }
    }

    /// The viewer's seat; for a watcher, the first.
    pub fn near(&self) -> Seat {
        self.viewer.unwrap_or(Seat::First)
    }

    pub fn far(&self) -> Seat {
        self.near().other()
    }

    pub fn is_viewer(&self, seat: Seat) -> bool {
        self.viewer == Some(seat)
    }

    pub fn is_computer(&self, seat: Seat) -> bool {
        self.computer == Some(seat)
    }

    /// `You` or `Bob`.
    pub fn who(&self, seat: Seat) -> &str {
        if self.is_viewer(seat) { "You" } else { &self.names[seat] }
    }

    /// `you` or `Bob`.
    pub fn whom(&self, seat: Seat) -> &str {
        if self.is_viewer(seat) { "you" } else { &self.names[seat] }
    }

    /// `You fire` or `Bob fires`.
    pub fn does(&self, seat: Seat, verb: &str) -> String {
        format!("{} {verb}{}", self.who(seat), if self.is_viewer(seat) { "" } else { "s" })
    }

    /// `your` or `Bob's`.
    pub fn whose(&self, seat: Seat) -> String {
        if self.is_viewer(seat) { "your".to_owned() } else { format!("{}'s", self.names[seat]) }
    }

    /// `Your` or `Bob's`.
    pub fn title(&self, seat: Seat) -> String {
        if self.is_viewer(seat) { "Your".to_owned() } else { self.whose(seat) }
    }

    /// `you 3, Bob 2`.
    pub fn tally<T: std::fmt::Display>(&self, counts: &BySeat<T>) -> String {
        [self.near(), self.far()].map(|s| format!("{} {}", self.whom(s), counts[s])).join(", ")
    }

    /// The colour of news that is good for `seat`.
    pub fn tone_for(&self, seat: Seat) -> Tone {
        match self.viewer {
            None => Tone::Strong,
            Some(viewer) if viewer == seat => Tone::Good,
            Some(_) => Tone::Bad,
        }
    }

    /// A JSON event's `by` or `winner`.
    pub fn role(&self, seat: Seat) -> &str {
        match self.viewer {
            None => &self.names[seat],
            Some(viewer) if viewer == seat => "you",
            Some(_) => "opponent",
        }
    }
}
