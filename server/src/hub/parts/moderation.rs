//! Who is let in, how often, and who may speak.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use wardroom_protocol::text::plain_spelling;
use wardroom_protocol::{Code, Password, PublicKey, Refusal};

use crate::hub::caller::{Caller, Origin};
use crate::hub::token_bucket::Buckets;
use crate::limits;
use crate::limits::Rate;
use crate::records::{Admission, PlayerId};

/// The operator's rules for one run of a server.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Policy {
    /// Asked of anybody who wants a name that their key does not hold.
    pub password: Option<Password>,
    /// Whether chat is refused to everybody but the operator.
    pub is_chat_off: bool,
    /// Shown to each player on arrival.
    pub motd: Option<String>,
    /// Whether only the operator may open a tournament.
    pub are_tournaments_reserved: bool,
    /// Whether callers come through a tunnel, so that loopback is exempt from no limit.
    pub is_tunnelled: bool,
    /// Makes the computer a fair yardstick: it takes turns to go first, learns nothing, and in its
    /// nth match makes the choices that follow from this and n.
    pub contest: Option<wardroom_games::referee::Salt>,
}

/// Owns the rules that keep a caller out or quiet, and whatever they remember from one connection
/// to the next. Bans are not here: the store applies those, as it hands out names.
#[derive(Debug)]
pub struct Moderation {
    policy: Policy,
    silenced: HashSet<PlayerId>,
    /// Those who were kicked while they were away, and have yet to be told.
    kicked: HashSet<PlayerId>,
    mutes: HashMap<PlayerId, Vec<String>>,
    new_names: Buckets<Origin>,
    challenges: Buckets<PlayerId>,
    pub codes: Guesses,
    passwords: Guesses,
}

impl Moderation {
    pub fn new(policy: Policy, silenced: &[PlayerId]) -> Self {
        Self {
            policy,
            silenced: silenced.iter().copied().collect(),
            kicked: HashSet::new(),
            mutes: HashMap::new(),
            new_names: Buckets::new(limits::NEW_NAME_RATE),
            challenges: Buckets::new(limits::CHALLENGE_RATE),
            codes: Guesses::new(limits::WRONG_CODE_RATE, limits::ADDRESS_WRONG_CODE_RATE),
            passwords: Guesses::new(
                limits::WRONG_PASSWORD_RATE,
                limits::ADDRESS_WRONG_PASSWORD_RATE,
            ),
        }
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn needs_password(&self, caller: &Caller) -> bool {
        self.policy.password.is_some() && !caller.is_operator
    }

    /// What the caller may do about a new name. Refuses a wrong password.
    pub fn admission(
        &mut self,
        caller: &Caller,
        given: Option<&Password>,
        now: Duration,
    ) -> Result<Admission, Refusal> {
        if let Some((password, given)) = self.policy.password.as_ref().zip(given) {
            self.passwords.check_may_try(caller, now)?;
            if !password.accepts(given) {
                self.passwords.count_wrong(caller, now);
                return Err(
                    Code::WrongPassword.refuse("That is not the password. Capitals matter.")
                );
            }
        }
        Ok(if caller.is_operator {
            Admission::Operator
        } else if self.needs_password(caller) && given.is_none() {
            Admission::NeedsPassword
        } else if self.is_exempt_from_name_rate(caller)
            || self.new_names.has_token(caller.origin, now)
        {
            Admission::Open
        } else {
            Admission::TooManyNames
        })
    }

    pub fn count_new_name(&mut self, caller: &Caller, now: Duration) {
        if !self.is_exempt_from_name_rate(caller) {
            self.new_names.take_token(caller.origin, now);
        }
    }

    pub fn check_may_chat(&self, caller: &Caller, player: PlayerId) -> Result<(), Refusal> {
        if caller.is_operator {
            Ok(())
        } else if self.policy.is_chat_off {
            Err(Code::NoChat.refuse("Chat is turned off on this server."))
        } else if self.silenced.contains(&player) {
            Err(Code::Silenced.refuse("The host has silenced you, so nobody heard that."))
        } else {
            Ok(())
        }
    }

    pub fn silence(&mut self, player: PlayerId) {
        self.silenced.insert(player);
    }

    pub fn is_silenced(&self, player: PlayerId) -> bool {
        self.silenced.contains(&player)
    }

    pub fn unsilence(&mut self, player: PlayerId) {
        self.silenced.remove(&player);
    }

    pub fn kick_on_return(&mut self, player: PlayerId) {
        self.kicked.insert(player);
    }

    /// Returns `true` once, for a player who was kicked while away.
    pub fn take_kick(&mut self, player: PlayerId) -> bool {
        self.kicked.remove(&player)
    }

    /// Counts a challenge by its player, since a count by connection could be reset at will.
    pub fn count_challenge(&mut self, player: PlayerId, now: Duration) -> Result<(), Refusal> {
        if self.challenges.take_token(player, now) {
            return Ok(());
        }
        Err(Code::TooFast.refuse("You have sent many challenges. Wait half a minute."))
    }

    /// Somebody whose challenge was accepted is not pestering.
    pub fn forgive_challenges(&mut self, player: PlayerId) {
        self.challenges.refill(player);
    }

    pub fn set_motd(&mut self, motd: Option<String>) {
        self.policy.motd = motd;
    }

    /// Keeps whoever has this name from a player's tables, or stops doing so.
    pub fn mute(&mut self, player: PlayerId, name: &str, is_on: bool) {
        let (muted, name) = (self.mutes.entry(player).or_default(), plain_spelling(name));
        muted.retain(|it| *it != name);
        if is_on && muted.len() < limits::MUTED_NAMES && name.len() <= limits::NAME_BYTES {
            muted.push(name);
        }
    }

    pub fn has_muted(&self, player: PlayerId, name: &str) -> bool {
        self.mutes.get(&player).is_some_and(|muted| muted.contains(&plain_spelling(name)))
    }

    /// Drops the mutes of everybody for whom `is_kept` is false.
    pub fn keep_mutes(&mut self, is_kept: impl Fn(PlayerId) -> bool) {
        self.mutes.retain(|&player, _| is_kept(player));
    }

    fn is_exempt_from_name_rate(&self, caller: &Caller) -> bool {
        caller.is_guest() || (caller.origin.is_loopback() && !self.policy.is_tunnelled)
    }
}

/// Counts wrong tries by key and by address. One person's slips use up their own tries long before
/// their classroom's.
#[derive(Debug)]
pub struct Guesses {
    by_key: Buckets<PublicKey>,
    by_address: Buckets<Origin>,
}

impl Guesses {
    pub fn new(key_rate: Rate, address_rate: Rate) -> Self {
        Self { by_key: Buckets::new(key_rate), by_address: Buckets::new(address_rate) }
    }

    pub fn check_may_try(&self, caller: &Caller, now: Duration) -> Result<(), Refusal> {
        if self.by_key.has_token(caller.key, now) && self.by_address.has_token(caller.origin, now) {
            return Ok(());
        }
        Err(Code::TooManyTries.refuse("Too many wrong tries. Wait a minute, then try again."))
    }

    pub fn count_wrong(&mut self, caller: &Caller, now: Duration) {
        self.by_key.take_token(caller.key, now);
        self.by_address.take_token(caller.origin, now);
    }

    /// Takes back the count for a try that has turned out to be right.
    pub fn forgive(&mut self, caller: &Caller) {
        self.by_key.return_token(caller.key);
        self.by_address.return_token(caller.origin);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_keeps_only_so_many_from_their_tables() {
        let (mut moderation, ann) = (Moderation::new(Policy::default(), &[]), PlayerId(1));
        let name = |number: usize| "a".repeat(number + 1);
        (0..=limits::MUTED_NAMES).for_each(|number| moderation.mute(ann, &name(number), true));
        assert!(moderation.has_muted(ann, &name(limits::MUTED_NAMES - 1)));
        assert!(!moderation.has_muted(ann, &name(limits::MUTED_NAMES)));
    }
}
