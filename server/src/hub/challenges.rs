//! One person asking another for a match.

use rand::RngExt;
use wardroom_games::catalog::{Versus, check_game};
use wardroom_protocol::{
    BySeat, Challenge, ChallengeEnd, ChallengeId, Code, Notice, Refusal, Remedy, Seat, Spec,
};

use super::parts::{OpenChallenge, Place, Requester, Timer};
use super::play::Source;
use super::{DONE, Handled, Hub};
use crate::limits;
use crate::records::{Pairing, Person, PlayerId, Query};

impl Hub {
    /// Sends a challenge, in place of any that the challenger had made or received.
    pub(super) fn challenge(&mut self, who: &Requester, name: &str, spec: &Spec) -> Handled {
        self.check_may_start(who)?;
        let spec = check_game(&spec.game, &spec.options, Versus::Person)?;
        let free = self
            .connected_player(name)
            .and_then(|to| self.check_can_be_challenged(who, to).and(Ok(to)));
        if spec.is_slow() {
            self.check_room_to_wait(who.player)?;
            if free.is_err() {
                return Ok(super::Next::Ask(Query::Members(vec![name.to_owned()])));
            }
        }
        let (from, to) = (who.player, free?);
        self.moderation.count_challenge(from, who.now)?;
        self.call_challenge_off(from);
        let id = self.lobby.challenges.add(from, to, spec.clone());
        let challenge = Challenge {
            id,
            from: self.sessions.name_of(from),
            to: self.sessions.name_of(to),
            spec,
        };
        let notice = Notice::Challenged(challenge);
        [from, to].into_iter().for_each(|player| self.send_to(player, &notice));
        self.timers.set(Timer::Challenge(from), Some(who.now + limits::CHALLENGE_TIME));
        DONE
    }

    /// Sends a slow challenge to somebody who is away or busy.
    pub(super) fn challenge_slowly(
        &mut self,
        who: &Requester,
        invitee: Person,
        spec: &Spec,
    ) -> Handled {
        let owner = self.sessions.person(who.player).cloned().filter(|it| it.id != invitee.id);
        let owner = owner.ok_or_else(|| Code::NotFree.refuse("That is you."))?;
        self.moderation.count_challenge(who.player, who.now)?;
        self.keep_challenge(owner, invitee, check_game(&spec.game, &spec.options, Versus::Person)?)
            .and(DONE)
    }

    /// Starts the match. Who goes first is random.
    pub(super) fn accept(&mut self, who: &Requester, id: ChallengeId) -> Handled {
        let received =
            self.lobby.challenges.of(who.player).filter(|it| it.id == id && it.to == who.player);
        let OpenChallenge { from, spec, .. } = received.cloned().ok_or_else(no_challenge)?;
        self.check_may_start(who)?;
        if spec.is_slow() {
            self.check_room_to_wait(who.player)?;
            self.step_out(who.player);
        }
        self.tournaments.check_free(from, Some(&self.sessions.name_of(from)))?;
        let OpenChallenge { to, spec, .. } =
            self.lobby.challenges.take(from).ok_or_else(no_challenge)?;
        self.moderation.forgive_challenges(from);
        let mut people = [from, to].map(|player| self.sessions.person(player).cloned());
        let owner = if self.rng.random() { Seat::Second } else { Seat::First };
        if owner == Seat::Second {
            people.reverse();
        }
        self.start_if_free(Pairing::new(&spec, BySeat(people), owner), Source::Request)
    }

    pub(super) fn decline(&mut self, who: &Requester, id: ChallengeId) -> Handled {
        self.lobby.challenges.of(who.player).filter(|it| it.id == id).ok_or_else(no_challenge)?;
        self.call_challenge_off(who.player);
        DONE
    }

    /// Ends the challenge that `challenger` made, if it is still unanswered.
    pub(super) fn lapse_challenge(&mut self, challenger: PlayerId) {
        if self.lobby.challenges.of(challenger).is_some_and(|it| it.from == challenger) {
            self.end_challenge(challenger, ChallengeEnd::Lapsed);
        }
    }

    /// Ends any challenge that `player` has made or received, and tells both sides why.
    pub(super) fn end_challenge(&mut self, player: PlayerId, reason: ChallengeEnd) {
        let Some(OpenChallenge { id, from, to, spec }) = self.lobby.challenges.take(player) else {
            return;
        };
        let is_unanswered = matches!(reason, ChallengeEnd::Lapsed | ChallengeEnd::Unavailable);
        let is_kept = match [from, to].map(|it| self.sessions.person(it).cloned()) {
            [Some(from), Some(to)] if is_unanswered && spec.is_slow() => {
                self.keep_challenge(from, to, spec).is_ok()
            }
            _ => false,
        };
        let notice =
            Notice::ChallengeOff { id, reason: if is_kept { ChallengeEnd::Kept } else { reason } };
        [from, to].into_iter().for_each(|player| self.send_to(player, &notice));
    }

    /// Ends any challenge of the player's by their own choice.
    fn call_challenge_off(&mut self, player: PlayerId) {
        let is_own = self.lobby.challenges.of(player).is_some_and(|it| it.from == player);
        self.end_challenge(
            player,
            if is_own { ChallengeEnd::Withdrawn } else { ChallengeEnd::Declined },
        );
    }

    fn check_can_be_challenged(&self, who: &Requester, player: PlayerId) -> Result<(), Refusal> {
        let name = self.sessions.name_of(player);
        let busy = |doing: &str| Code::NotFree.refuse(format!("{name} {doing}"));
        Err(match (self.sessions.place_of(player), self.lobby.challenges.of(player)) {
            _ if player == who.player => {
                Code::NotFree.refuse("That is you.").advising(Remedy::SeePeople)
            }
            (Some(Place::Match(_)), _) => busy("is playing a match."),
            (Some(Place::Table(id)), _) if self.lobby.public_table(id).is_some() => {
                busy(&format!("is waiting at table {id}.")).advising(Remedy::Join(id))
            }
            (Some(Place::Table(_)), _) => busy("is waiting for somebody at a private table."),
            (Some(Place::Watching(id)), _) if self.matches.contains(id) => {
                busy("is watching a match.").advising(Remedy::Tell)
            }
            (_, Some(open)) if open.to == who.player => {
                busy("has already challenged you.").advising(Remedy::AnswerChallenge)
            }
            (_, Some(open)) if open.from != who.player => {
                busy("is busy with another challenge. Try again in a minute.")
            }
            _ => return self.tournaments.check_free(player, Some(&name)),
        })
    }
}

fn no_challenge() -> Refusal {
    Code::NoChallenge.refuse("That challenge is no longer open.")
}
