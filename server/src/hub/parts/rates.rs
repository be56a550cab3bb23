//! How fast one device may ask for things. A reconnection changes nothing.

use std::time::Duration;

use wardroom_protocol::{Code, PublicKey, Refusal, Request};

use crate::hub::caller::Caller;
use crate::hub::token_bucket::Buckets;
use crate::limits;

/// Something that a device may do only so often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RateLimit {
    Chat,
    /// Opening a finished match.
    Replay,
    /// A request that only makes work for the store.
    StoreWork,
    Start,
    Play,
    /// Having the lobby told of something new.
    News,
}

/// The rate that a request counts against, or else the reason that it needs none.
pub fn rate_of(request: &Request) -> Result<RateLimit, &'static str> {
    use Request::*;
    match request {
        Ping | Here => Err("Nobody else is told, and nothing is saved."),
        Move { .. } | Answer { .. } | Reveal { .. } => Err("The rules allow one at a time."),
        Leave | Ready | Decline(_) | Resign { .. } => {
            Err("It does something only once, after a request that has a rate.")
        }
        Say { .. } => Ok(RateLimit::Chat),
        NewMatch { .. }
        | Join(_)
        | Accept(_)
        | Rematch { .. }
        | Resume { .. }
        | CloseTable { .. } => Ok(RateLimit::Start),
        Login(_)
        | Fetch { .. }
        | Seen { .. }
        | Recall { .. }
        | WentBack { .. }
        | Abort { .. }
        | Claim { .. }
        | Hurry { .. }
        | Find(_)
        | FollowLobby
        | Lookup { .. }
        | Games
        | Mute { .. } => Ok(RateLimit::Play),
        Preview(_)
        | Overview { .. }
        | SaveDraft { .. }
        | List { .. }
        | Who { .. }
        | History { .. }
        | Top { .. }
        | Stats { .. }
        | Link { .. }
        | OpenTournament(_)
        | Enter { .. }
        | Withdraw
        | Standings { .. }
        | Direct { .. }
        | Operate { .. } => Ok(RateLimit::StoreWork),
        Status
        | Sanction { .. }
        | Rename { .. }
        | Announce { .. }
        | Export(_)
        | Members { .. }
        | Motd { .. }
        | OperatorPage => Err("Anybody but the operator is refused, and refusals have a rate."),
    }
}

/// In the order of [`RateLimit`].
#[derive(Debug)]
pub struct Rates([Buckets<PublicKey>; 6]);

impl Default for Rates {
    fn default() -> Self {
        use limits::{CHAT_RATE, NEWS_RATE, PLAY_RATE, REPLAY_RATE, START_RATE, STORE_RATE};
        Self(
            [CHAT_RATE, REPLAY_RATE, STORE_RATE, START_RATE, PLAY_RATE, NEWS_RATE]
                .map(Buckets::new),
        )
    }
}

impl Rates {
    pub fn count(
        &mut self,
        what: RateLimit,
        caller: &Caller,
        now: Duration,
    ) -> Result<(), Refusal> {
        // A class of guests may share an address, so that limits only what reaches other people.
        let reaches_others = matches!(what, RateLimit::Chat | RateLimit::News);
        let owner = if reaches_others { caller.device() } else { caller.key };
        if !caller.is_throttled
            || caller.is_operator
            || self.0[what as usize].take_token(owner, now)
        {
            return Ok(());
        }
        Err(Code::TooFast.refuse(match what {
            RateLimit::Chat => "You are chatting too fast. Wait a second.",
            RateLimit::Replay => "You are opening matches too fast. Wait a second.",
            _ => "You are doing that too fast. Wait a second.",
        }))
    }
}
