//! Holds events back during pauses. The server answers at once, so all suspense is made here.

use std::collections::VecDeque;
use std::time::Duration;

use crate::games::TimelineItem;
use crate::view::Event;

/// With this much held, the match has run far ahead of the screen, so the pauses are dropped.
const MOST_HELD: usize = 100;

#[derive(Debug, Default)]
pub struct Pacer {
    urgent: Vec<Event>,
    held: VecDeque<TimelineItem<Event>>,
    paused_until: Option<Duration>,
}

impl Pacer {
    /// Queues an event behind any pause.
    pub fn emit(&mut self, event: impl Into<Event>) {
        self.held.push_back(TimelineItem::Event(event.into()));
    }

    /// Queues an event ahead of any pause.
    pub fn interject(&mut self, event: impl Into<Event>) {
        self.urgent.push(event.into());
    }

    pub fn pause(&mut self, length: Duration) {
        self.held.push_back(TimelineItem::Pause(length));
    }

    /// Ends the current pause, and drops all that are queued.
    pub fn skip_pauses(&mut self) {
        self.paused_until = None;
        self.held.retain(|item| matches!(item, TimelineItem::Event(_)));
    }

    /// Takes the events that are due, and starts the pause that follows them.
    pub fn take_due(&mut self, now: Duration) -> Vec<Event> {
        if self.held.len() > MOST_HELD {
            self.skip_pauses();
        }
        self.paused_until.take_if(|until| *until <= now);
        let mut due = std::mem::take(&mut self.urgent);
        while self.paused_until.is_none()
            && let Some(item) = self.held.pop_front()
        {
            match item {
                TimelineItem::Event(event) => due.push(event),
                TimelineItem::Pause(length) => self.paused_until = Some(now + length),
            }
        }
        // A server holds a pacer for each browser, and most have nothing in them.
        if self.held.is_empty() {
            self.held = VecDeque::new();
        }
        due
    }

    pub fn is_paused(&self) -> bool {
        self.paused_until.is_some()
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.paused_until
    }
}
