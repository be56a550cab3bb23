//! Hands each game's views and events to that game's own text.

use crate::games::{battleships, josephus, war};
use crate::layout::Document;
use crate::view::{GameEvent, GameView, Names, Outcome, Turn};

pub fn rules(game: &GameView, doc: &mut Document) {
    match game {
        GameView::Battleships(position) => battleships::text::rules(&position.rules, doc),
        GameView::War(position) => war::text::rules(position, doc),
        GameView::Josephus(position) => josephus::text::rules(position, doc),
    }
}

pub fn position(game: &GameView, names: Names<'_>, doc: &mut Document) {
    match game {
        GameView::Battleships(position) => battleships::text::position(position, names, doc),
        GameView::War(position) => war::text::position(position, names, doc),
        GameView::Josephus(position) => josephus::text::position(position, names, doc),
    }
}

pub fn event(event: &GameEvent, names: Names<'_>, doc: &mut Document) {
    match event {
        GameEvent::Battleships(event) => battleships::text::event(event, names, doc),
        GameEvent::War(event) => war::text::event(event, names, doc),
        GameEvent::Josephus(event) => josephus::text::event(event, names, doc),
    }
}

pub fn question(turn: Turn) -> String {
    match turn {
        Turn::Battleships(turn) => battleships::text::question(turn),
        Turn::War => war::text::QUESTION.to_owned(),
        Turn::Josephus(circle) => josephus::text::question(circle),
    }
}

/// Draws what was hidden until the end, in a game where that is worth seeing.
pub fn reveal(game: &GameView, names: Names<'_>, doc: &mut Document) {
    if let GameView::Battleships(position) = game {
        battleships::text::reveal(position, names, doc);
    }
}

/// One sentence on an ending that the game's own rules brought about.
pub fn ending(game: &GameView, outcome: &Outcome, names: Names<'_>) -> String {
    match game {
        GameView::Battleships(position) => battleships::text::ending(position, outcome, names),
        GameView::War(position) => war::text::ending(position, outcome, names),
        GameView::Josephus(position) => josephus::text::ending(position, names),
    }
}
