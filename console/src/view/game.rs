//! The parts of a view and of an event that differ from game to game.

use serde::Serialize;

use super::{battleships, josephus, war};

/// How a match stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "snake_case")]
pub enum GameView {
    Battleships(Box<battleships::Position>),
    War(war::Position),
    Josephus(josephus::Position),
}

/// Something that happened in a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "snake_case")]
pub enum GameEvent {
    Battleships(battleships::Event),
    War(war::Event),
    Josephus(josephus::Event),
}

/// The move that the viewer is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "snake_case")]
pub enum Turn {
    Battleships(battleships::Turn),
    War,
    Josephus(josephus::Circle),
}

impl From<battleships::Event> for GameEvent {
    fn from(event: battleships::Event) -> Self {
        Self::Battleships(event)
    }
}

impl From<war::Event> for GameEvent {
    fn from(event: war::Event) -> Self {
        Self::War(event)
    }
}

impl From<josephus::Event> for GameEvent {
    fn from(event: josephus::Event) -> Self {
        Self::Josephus(event)
    }
}
