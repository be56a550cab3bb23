//! Events in order, with the pauses between them.

use std::time::Duration;

#[derive(Clone, Debug)]
pub enum TimelineItem<E> {
    Event(E),
    Pause(Duration),
}

#[derive(Clone, Debug)]
pub struct Timeline<E>(Vec<TimelineItem<E>>);

impl<E> Default for Timeline<E> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<E> Timeline<E> {
    pub fn emit(&mut self, event: impl Into<E>) {
        self.0.push(TimelineItem::Event(event.into()));
    }

    pub fn pause(&mut self, length: Duration) {
        self.0.push(TimelineItem::Pause(length));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_items(self) -> Vec<TimelineItem<E>> {
        self.0
    }
}
