//! Rate limits.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use crate::limits::{self, Rate};

/// A token bucket, stored as the time at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub struct TokenBucket {
    full_at: Duration,
}

impl TokenBucket {
    fn has_token(self, rate: Rate, now: Duration) -> bool {
        self.full_at + rate.refill <= now + rate.refill * rate.burst
    }

    /// Uses one token. Returns `false` if there is none.
    pub fn take_token(&mut self, rate: Rate, now: Duration) -> bool {
        let has_token = self.has_token(rate, now);
        if has_token {
            self.full_at = self.full_at.max(now) + rate.refill;
        }
        has_token
    }
}

/// A [`TokenBucket`] for each address or player. Full buckets are dropped, to save memory.
#[derive(Debug)]
pub struct Buckets<K> {
    rate: Rate,
    /// The key `None` is shared by all those that there is no room to track.
    by_key: HashMap<Option<K>, TokenBucket>,
    next_sweep: Duration,
}

impl<K: Copy + Eq + Hash> Buckets<K> {
    pub fn new(rate: Rate) -> Self {
        Self { rate, by_key: HashMap::new(), next_sweep: Duration::ZERO }
    }

    pub fn has_token(&self, key: K, now: Duration) -> bool {
        let bucket = self.by_key.get(&self.tracked_as(key));
        bucket.is_none_or(|bucket| bucket.has_token(self.rate, now))
    }

    /// Uses one token. Returns `false` if there is none.
    pub fn take_token(&mut self, key: K, now: Duration) -> bool {
        if now >= self.next_sweep {
            self.by_key.retain(|_, bucket| bucket.full_at > now);
            self.next_sweep = now + self.rate.refill;
        }
        self.by_key.entry(self.tracked_as(key)).or_default().take_token(self.rate, now)
    }

    /// Puts one token back.
    pub fn return_token(&mut self, key: K) {
        if let Some(bucket) = self.by_key.get_mut(&self.tracked_as(key)) {
            bucket.full_at = bucket.full_at.saturating_sub(self.rate.refill);
        }
    }

    pub fn refill(&mut self, key: K) {
        self.by_key.remove(&Some(key));
    }

    fn tracked_as(&self, key: K) -> Option<K> {
        let has_room = self.by_key.len() < limits::TRACKED_ADDRESSES;
        Some(key).filter(|_| has_room || self.by_key.contains_key(&Some(key)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_that_there_is_no_room_to_track_share_one_allowance() {
        let mut buckets = Buckets::new(Rate { burst: 1, refill: Duration::from_secs(1) });
        let mut is_let_in = |key| buckets.take_token(key, Duration::ZERO);
        assert!((0..=limits::TRACKED_ADDRESSES).all(&mut is_let_in));
        assert!(!is_let_in(usize::MAX));
        assert!(buckets.take_token(usize::MAX, Duration::from_secs(1)));
    }
}
