//! What to call each side in a sentence.

use std::fmt::Display;

use super::matches::MatchHeader;
use super::side::{Side, Sides};

/// The viewer is "you", and anybody else goes by name.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a>(pub &'a MatchHeader);

impl<'a> Names<'a> {
    /// Where two share a device, neither is "you".
    pub fn is_viewer(self, side: Side) -> bool {
        self.0.perspective.is_viewer(side) && !self.0.is_shared
    }

    /// `You` or `Bob`.
    pub fn subject(self, side: Side) -> &'a str {
        if self.is_viewer(side) { "You" } else { &self.0.names[side] }
    }

    /// `you` or `Bob`.
    pub fn object(self, side: Side) -> &'a str {
        if self.is_viewer(side) { "you" } else { &self.0.names[side] }
    }

    /// `You fire` or `Bob fires`.
    pub fn does(self, side: Side, verb: &str) -> String {
        format!("{} {verb}{}", self.subject(side), if self.is_viewer(side) { "" } else { "s" })
    }

    /// `your` or `Bob's`.
    pub fn possessive(self, side: Side) -> String {
        if self.is_viewer(side) { "your".to_owned() } else { format!("{}'s", self.0.names[side]) }
    }

    /// `Your` or `Bob's`.
    pub fn leading_possessive(self, side: Side) -> String {
        if self.is_viewer(side) { "Your".to_owned() } else { self.possessive(side) }
    }

    /// `you 3, Bob 2`.
    pub fn tally<T: Display>(self, counts: &Sides<T>) -> String {
        Side::BOTH.map(|side| format!("{} {}", self.object(side), counts[side])).join(", ")
    }
}
