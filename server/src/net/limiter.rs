//! Counts connections, in all and by address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wardroom_protocol::{Code, Refusal};

use super::metrics::Metrics;
use crate::hub::Origin;
use crate::limits;

/// Owns the counts of open connections. The acceptor takes a [`ConnectionPermit`] from it for each.
#[derive(Clone, Debug)]
pub struct ConnectionLimiter {
    most: usize,
    counts: Arc<Mutex<Counts>>,
    metrics: Arc<Metrics>,
}

#[derive(Debug, Default)]
struct Counts {
    total: usize,
    is_loopback_limited: bool,
    by_origin: HashMap<Origin, usize>,
}

/// One connection's place within a server's limits, given back when dropped.
#[derive(Debug)]
pub struct ConnectionPermit {
    limiter: ConnectionLimiter,
    origin: Origin,
}

impl ConnectionLimiter {
    /// Loopback has no share of its own, unless it `is_tunnelled`: then everybody comes from there.
    pub fn new(most: usize, is_tunnelled: bool, metrics: Arc<Metrics>) -> Self {
        let counts = Counts { is_loopback_limited: is_tunnelled, ..Counts::default() };
        Self { most, counts: Arc::new(Mutex::new(counts)), metrics }
    }

    pub fn admit(&self, address: IpAddr) -> Result<ConnectionPermit, Refusal> {
        let origin = Origin::of(address);
        let mut counts = self.counts();
        if counts.total >= self.most {
            return Err(Code::ServerFull.refuse("The server is full. Try again later."));
        }
        counts.add(origin, self.most)?;
        counts.total += 1;
        Ok(ConnectionPermit { limiter: self.clone(), origin })
    }

    pub fn open_connections(&self) -> usize {
        self.counts().total
    }

    /// Logs and counts a caller who is being turned away.
    pub fn note_refusal(&self, address: IpAddr, refusal: &Refusal) {
        tracing::info!(code = %refusal.code.as_str(), %address, "refused");
        self.metrics.count_refusals(refusal.code, 1);
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Counts {
    fn add(&mut self, origin: Origin, most_in_all: usize) -> Result<(), Refusal> {
        let share = most_in_all / limits::ADDRESSES_TO_FILL;
        let count = self.by_origin.entry(origin).or_default();
        if *count >= share.max(limits::LEAST_CONNECTIONS_PER_ADDRESS)
            && (self.is_loopback_limited || !origin.is_loopback())
        {
            let text = "Your address has too many connections to this server. Close some.";
            return Err(Code::TooManyConnections.refuse(text));
        }
        *count += 1;
        Ok(())
    }

    fn remove(&mut self, origin: Origin) {
        match self.by_origin.get_mut(&origin) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.by_origin.remove(&origin)),
        }
    }
}

impl ConnectionPermit {
    /// Counts the connection against `address`, the real client address that a proxy reported.
    ///
    /// # Errors
    /// If that address has too many connections.
    pub fn transfer(&mut self, address: IpAddr) -> Result<(), Refusal> {
        let origin = Origin::of(address);
        if origin != self.origin {
            let mut counts = self.limiter.counts();
            let added = counts.add(origin, self.limiter.most);
            added.inspect_err(|refusal| self.limiter.note_refusal(address, refusal))?;
            counts.remove(std::mem::replace(&mut self.origin, origin));
        }
        Ok(())
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = self.limiter.counts();
        counts.total -= 1;
        counts.remove(self.origin);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(limiter: &ConnectionLimiter, address: &str) -> Vec<ConnectionPermit> {
        std::iter::from_fn(|| limiter.admit(address.parse().unwrap()).ok()).collect()
    }

    #[test]
    fn one_address_can_hold_the_browsers_of_a_large_room() {
        let limiter = ConnectionLimiter::new(limits::CONNECTIONS, false, Arc::new(Metrics::new()));
        assert_eq!(fill(&limiter, "192.0.2.1").len(), 2000);
    }

    #[test]
    fn one_address_is_limited_but_loopback_is_not() {
        let limiter = ConnectionLimiter::new(500, false, Arc::new(Metrics::new()));
        let remote = fill(&limiter, "2001:db8::1");
        assert_eq!(remote.len(), limits::LEAST_CONNECTIONS_PER_ADDRESS);
        assert!(fill(&limiter, "2001:db8::2").is_empty(), "one /64 is one address");
        let mut local = fill(&limiter, "::ffff:127.0.0.1");
        assert_eq!(local.len() + remote.len(), 500);
        assert!(local[0].transfer("2001:db8::3".parse().unwrap()).is_err());
        local[0].transfer("192.0.2.1".parse().unwrap()).unwrap();
        drop((local, remote));
        assert!(limiter.counts().by_origin.is_empty());
    }
}
