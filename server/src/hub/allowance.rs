//! Rate limits.

use core::net::{IpAddr, Ipv6Addr};
use std::collections::HashMap;
use std::time::Duration;

use crate::limits::{self, Rate};

/// An address as limits see it. One IPv6 subscriber has a whole /64, so that counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl Origin {
    /// Stands for every address that there is no room to track.
    const CROWD: Self = Self(IpAddr::V6(Ipv6Addr::from_bits(u128::MAX)));

    pub fn of(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from(v6.to_bits() >> 64 << 64).into(),
            other => other,
        })
    }

    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }
}

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    full_at: Duration,
}

impl Allowance {
    fn has_room(self, rate: Rate, now: Duration) -> bool {
        self.full_at + rate.refill <= now + rate.refill * rate.burst
    }

    /// Uses one token, if there is one.
    pub fn spend(&mut self, rate: Rate, now: Duration) -> bool {
        let has_room = self.has_room(rate, now);
        if has_room {
            self.full_at = self.full_at.max(now) + rate.refill;
        }
        has_room
    }
}

/// An [`Allowance`] for each address.
#[derive(Debug)]
pub struct Allowances {
    rate: Rate,
    by_origin: HashMap<Origin, Allowance>,
    next_sweep: Duration,
}

impl Allowances {
    pub fn new(rate: Rate) -> Self {
        Self { rate, by_origin: HashMap::new(), next_sweep: Duration::ZERO }
    }

    pub fn has_room(&self, origin: Origin, now: Duration) -> bool {
        let allowance = self.by_origin.get(&self.tracked_as(origin));
        allowance.is_none_or(|allowance| allowance.has_room(self.rate, now))
    }

    pub fn spend(&mut self, origin: Origin, now: Duration) {
        if now >= self.next_sweep {
            self.by_origin.retain(|_, allowance| allowance.full_at > now);
            self.next_sweep = now + self.rate.refill;
        }
        self.by_origin.entry(self.tracked_as(origin)).or_default().spend(self.rate, now);
    }

    fn tracked_as(&self, origin: Origin) -> Origin {
        let has_room = self.by_origin.len() < limits::TRACKED_ADDRESSES;
        if has_room || self.by_origin.contains_key(&origin) { origin } else { Origin::CROWD }
    }
}
