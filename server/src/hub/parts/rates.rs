//! How fast one connection may ask for things.

use std::time::Duration;

use wardroom_protocol::{Code, Refusal};

use crate::hub::token_bucket::TokenBucket;
use crate::limits;

/// Something that a connection may do only so often.
#[derive(Clone, Copy, Debug)]
pub enum RateLimit {
    Chat,
    /// Opening a finished match.
    Replay,
    /// A request that only makes work for the store.
    StoreWork,
    /// Being refused. One too many closes the connection.
    Refusal,
}

#[derive(Default)]
pub(super) struct Rates {
    chat: TokenBucket,
    replay: TokenBucket,
    store_work: TokenBucket,
    refusal: TokenBucket,
}

impl Rates {
    pub fn count(&mut self, what: RateLimit, now: Duration) -> Result<(), Refusal> {
        let (bucket, rate) = match what {
            RateLimit::Chat => (&mut self.chat, limits::CHAT_RATE),
            RateLimit::Replay => (&mut self.replay, limits::REPLAY_RATE),
            RateLimit::StoreWork => (&mut self.store_work, limits::STORE_RATE),
            RateLimit::Refusal => (&mut self.refusal, limits::REFUSAL_RATE),
        };
        if bucket.take_token(rate, now) {
            return Ok(());
        }
        Err(match what {
            RateLimit::Chat => Code::TooFast.refuse("You are chatting too fast. Wait a second."),
            RateLimit::Replay => {
                Code::TooFast.refuse("You are opening matches too fast. Wait a second.")
            }
            RateLimit::StoreWork => {
                Code::TooFast.refuse("You are doing that too fast. Wait a second.")
            }
            RateLimit::Refusal => Code::TooManyRefusals
                .refuse("Too many requests were refused in a short time. Connect again to go on."),
        })
    }
}
