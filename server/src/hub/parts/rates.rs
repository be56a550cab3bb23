//! How fast one connection may ask for things.

use std::time::Duration;

use wardroom_protocol::{Code, Refusal};

use crate::hub::token_bucket::TokenBucket;
use crate::limits;

/// Something that a connection may do only so often.
#[derive(Clone, Copy, Debug)]
pub enum Rated {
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
    pub fn count(&mut self, what: Rated, now: Duration) -> Result<(), Refusal> {
        let (bucket, rate) = match what {
            Rated::Chat => (&mut self.chat, limits::CHAT_RATE),
            Rated::Replay => (&mut self.replay, limits::REPLAY_RATE),
            Rated::StoreWork => (&mut self.store_work, limits::STORE_RATE),
            Rated::Refusal => (&mut self.refusal, limits::REFUSAL_RATE),
        };
        if bucket.take_token(rate, now) {
            return Ok(());
        }
        Err(match what {
            Rated::Chat => Code::TooFast.refuse("You are chatting too fast. Wait a second."),
            Rated::Replay => {
                Code::TooFast.refuse("You are opening matches too fast. Wait a second.")
            }
            Rated::StoreWork => Code::TooFast.refuse("You are doing that too fast. Wait a second."),
            Rated::Refusal => Code::TooManyRefusals
                .refuse("Too many requests were refused in a short time. Connect again to go on."),
        })
    }
}
