//! The messages that the page is sent: what changed in the view, and what happened.

mod patch;
#[cfg(test)]
mod typescript;

use std::collections::VecDeque;

use patch::Patch;
use serde::Serialize;

use super::text;
use crate::layout::{Style, TextRenderer};
use crate::limits;
use crate::view::{Event, GameEntry, Occasion, View};

/// Room for the message that a move makes.
const USUAL_BYTES: usize = 600;

/// One message to the page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Update<'a> {
    /// Only the first message has these.
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<Vec<GameEntry>>,
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    changes: Patch<'a, View>,
    items: Vec<Item<'a>>,
}

/// One thing that happened.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Item<'a> {
    /// Left out where the view says all that the page needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'a Event>,
    /// What happened in words, for the log and for a screen reader.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// Set for a list that a screen draws from the view, so that it is not read aloud as well.
    #[serde(skip_serializing_if = "Option::is_none")]
    is_list: Option<bool>,
}

/// Remembers what one page has been sent, so that it is sent only what is new.
#[derive(Default)]
pub struct PageStream {
    sent: Option<View>,
    held: VecDeque<Event>,
}

impl PageStream {
    /// What has changed and what has been held, if there is anything to say.
    pub fn next_message(&mut self, view: View) -> Option<String> {
        let held = std::mem::take(&mut self.held);
        let items: Vec<Item<'_>> = held.iter().filter_map(item).collect();
        if items.is_empty() && self.sent.as_ref() == Some(&view) {
            return None;
        }
        let old = self.sent.take();
        let games = old.is_none().then(GameEntry::all);
        let changes = Patch { old: old.as_ref(), new: self.sent.insert(view) };
        let mut json = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut json, &Update { games, changes, items }).ok()?;
        String::from_utf8(json).ok()
    }

    /// Keeps events for the next message.
    pub fn hold(&mut self, events: Vec<Event>) {
        let is_move = |event: &Event| matches!(event, Event::Game { .. } | Event::Prompt(_));
        for event in events {
            if self.held.len() >= limits::HELD_EVENTS {
                // The view will show where the oldest moves led.
                self.held.remove(self.held.iter().position(is_move).unwrap_or(0));
            }
            if !matches!(event, Event::Turn(_)) {
                self.held.push_back(event);
            }
        }
    }
}

fn item(event: &Event) -> Option<Item<'_>> {
    let text = TextRenderer::unmeasured(Style::Spoken).render(&text::sentences(event));
    let is_list = matches!(
        event,
        Event::People(_)
            | Event::Games(_)
            | Event::Listing(_)
            | Event::Records(_)
            | Event::Tournament { occasion: Occasion::Asked { .. }, .. }
    );
    let is_wanted = match event {
        Event::Game { is_live, .. } => *is_live,
        Event::Prompt(_) | Event::CaughtUp { .. } | Event::Answer(_) | Event::Tournament { .. } => {
            false
        }
        _ => !is_list,
    };
    let text = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    (is_wanted || text.is_some()).then(|| Item {
        event: is_wanted.then_some(event),
        text,
        is_list: is_list.then_some(true),
    })
}
