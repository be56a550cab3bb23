//! Holds output back during pauses. The server answers at once: suspense is made here.

use std::collections::VecDeque;
use std::time::Duration;

use crate::render::{Beat, Block, Script};

/// With this much held, the match has run ahead of the show, so pauses are dropped.
const MOST_HELD_BEATS: usize = 100;

#[derive(Debug, Default)]
pub struct Pacer {
    held: VecDeque<Beat>,
    paused_until: Option<Duration>,
}

impl Pacer {
    pub fn add(&mut self, script: Script) {
        self.held.extend(script.0);
        if self.held.len() > MOST_HELD_BEATS {
            self.hurry();
        }
    }

    /// Drops the current pause and all that are waiting.
    pub fn hurry(&mut self) {
        self.paused_until = None;
        self.held.retain(|beat| matches!(beat, Beat::Show(_)));
    }

    pub fn due(&mut self, now: Duration, pauses: bool) -> Vec<Block> {
        if !pauses {
            self.hurry();
        }
        self.paused_until.take_if(|until| *until <= now);
        let mut blocks = Vec::new();
        while self.paused_until.is_none()
            && let Some(beat) = self.held.pop_front()
        {
            match beat {
                Beat::Show(block) => blocks.push(block),
                Beat::Pause(length) => self.paused_until = Some(now + length),
            }
        }
        blocks
    }

    pub fn is_idle(&self) -> bool {
        self.paused_until.is_none()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.paused_until
    }
}
