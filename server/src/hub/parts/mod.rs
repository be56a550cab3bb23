//! The hub's state. Each part guards its own, and calls no other part.

mod ai_queue;
mod errors;
mod feed;
mod keyring;
mod lobby;
mod matches;
mod moderation;
mod operator_page;
mod outbox;
mod pending;
mod rates;
mod sessions;
mod timers;
mod tournaments;

pub use ai_queue::{AiJob, AiQueue};
pub use errors::ErrorStats;
pub use feed::LobbyFeed;
pub use keyring::{Handover, Handovers, Keyring};
pub use lobby::{FinishedTable, Lobby, OpenChallenge, own_table, people_of, table_row};
pub use matches::{ClockEvent, ComputerTurn, Follower, Match, Matches};
pub use moderation::{Moderation, Policy};
pub use operator_page::{Links, OperatorPage};
pub use outbox::{Mail, Outbox};
pub use pending::PendingRequests;
pub use rates::{RateLimit, Rates, rate_of};
pub use sessions::{Operator, Place, Requester, Sessions};
pub use timers::{Timer, Timers};
pub use tournaments::{Bout, Tournament, Tournaments, distinct_names, report};
