//! The hub's state. Each part guards its own, and calls no other part.

mod ai_queue;
mod guesses;
mod lobby;
mod matches;
mod moderation;
mod outbox;
mod pending;
mod rates;
mod sessions;
mod timers;
mod tournaments;
mod troubles;

pub use ai_queue::{AiJob, AiQueue};
pub use lobby::{FinishedTable, Lobby, OpenChallenge, table_row};
pub use matches::{ClockEvent, ComputerTurn, Follower, Match, Matches};
pub use moderation::{Moderation, Policy};
pub use outbox::{Mail, Outbox};
pub use pending::PendingRequests;
pub use rates::Rated;
pub use sessions::{Operator, Place, Requester, Sessions};
pub use timers::{Timer, Timers};
pub use tournaments::{Bout, Tournament, Tournaments, report};
pub use troubles::Troubles;
