//! A timer for a deadline that keeps moving away.

use std::pin::Pin;

use tokio::time::{Instant, Sleep, sleep_until};

/// Stays set between waits, because putting a timer off costs less than cancelling it and setting
/// another.
pub struct Alarm(Pin<Box<Sleep>>);

impl Default for Alarm {
    fn default() -> Self {
        Self(Box::pin(sleep_until(Instant::now())))
    }
}

impl Alarm {
    /// Cancelling the wait loses nothing.
    pub async fn wait_until(&mut self, at: Instant) {
        if self.0.deadline() != at {
            self.0.as_mut().reset(at);
        }
        self.0.as_mut().await;
    }
}
