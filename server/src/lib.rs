//! A library that hosts Wardroom matches.
//!
//! A [`Server`] referees any number of matches at once, and tells each player only what they
//! may see. It saves each move before it tells either player, so a crash loses no confirmed move.
//!
//! ```
//! use std::net::Ipv4Addr;
//! use wardroom_protocol::{Notice, PublicKey, Request};
//! use wardroom_server::{Caller, Config, Server};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let server = Server::start(Config::in_memory())?;
//! let caller = Caller::player(PublicKey([7; 32]), Ipv4Addr::LOCALHOST.into());
//! let mut channel = server.handle().connect(caller);
//! channel.send(&Request::Login { name: "Ann".into(), session: 1, returning: false }).await?;
//! assert!(matches!(channel.receive().await?, Notice::Welcome { .. }));
//! server.stop().await?;
//! # Ok(())
//! # }
//! ```

#![cfg_attr(feature = "unstable-internals", allow(missing_docs))]

pub mod coach;

mod ai;
mod catalog;
mod games;
mod hub;
mod limits;
mod net;
mod pool;
mod records;
mod referee;
mod sealed;
mod store;
mod tournament;

pub use catalog::{Versus, audit, check_game};
pub use games::josephus::counting as josephus;
pub use hub::{Caller, Policy};
pub use net::{Config, Door, Handle, Pass, Server, Unhealthy, Visitor};
pub use referee::Heard;
pub use store::StoreError;

/// The games, their options and the forms of codes, for this workspace's own client. Any release
/// may change it.
#[doc(hidden)]
pub mod options {
    pub use crate::ai::Level;
    pub use crate::catalog::{
        DEFAULT_GAME, Duel, TournamentConfig, describe, duel, games, read_game, read_level,
        read_spec, summary,
    };
    pub use crate::games::GameInfo;
    pub use crate::games::options::{Choice, OptionInfo, Values};
    pub use crate::hub::{is_link_code, is_table_code};
}

/// Where sunk ships lie, for this workspace's own client. Any release may change it.
#[doc(hidden)]
pub use games::battleships::Wrecks;

/// What a client needs to keep its own fleet and check a sealed match, for this workspace's own
/// client. Any release may change it.
#[doc(hidden)]
pub mod sealing {
    pub use crate::games::battleships::Battle;
    pub use crate::sealed::{Finding, audit};
}

/// What the operator's commands need beside a running server, for this workspace's own client.
/// Any release may change it.
#[doc(hidden)]
pub mod operating {
    pub use crate::hub::OPERATOR_LOG;
    pub use crate::store::{backup, results};
}

/// For this workspace's own tests and benchmarks. Any release may change it.
#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::ai::{Level, battleships};
    pub use crate::hub::{AiJob, ConnectionId, Hub, Input, Mail};
    pub use crate::records::{Receipt, Work};
    pub use crate::store::Store;
}
