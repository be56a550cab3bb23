//! A library that hosts Wardroom matches.
//!
//! A [`Server`] referees any number of matches at once, and tells each player only what they
//! may see. It saves each move before it tells either player, so a crash loses no confirmed move.
//!
//! ```
//! use std::net::Ipv4Addr;
//! use wardroom_protocol::{Credential, LockKey, Login, Notice, PublicKey, Request};
//! use wardroom_server::{Caller, Config, Server};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let server = Server::start(Config::in_memory())?;
//! let caller = Caller::player(PublicKey([7; 32]), Ipv4Addr::LOCALHOST.into());
//! let mut channel = server.handle().connect(caller);
//! let login = Login::new(Credential::Name("Ann".into()), LockKey([8; 32]), 1);
//! channel.send(&Request::Login(login)).await?;
//! assert!(matches!(channel.receive().await?, Notice::Welcome(_)));
//! server.stop().await?;
//! # Ok(())
//! # }
//! ```

#![cfg_attr(not(fuzzing), warn(missing_docs, clippy::missing_errors_doc))]

mod codes;
mod gateway;
mod hub;
mod limits;
mod net;
mod pool;
mod records;
mod store;
#[cfg(test)]
mod tests;
mod tournament;

/// What the targets in `.fuzz` drive. Only a fuzzer's build has it.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::gateway::{Opening, TelnetFilter, Token, is_own_origin, real_address};
    pub use crate::hub::{ConnectionId, Hub, Input, Mail};
    pub use crate::store::Store;
}

pub use gateway::{Gateway, Offer};
pub use hub::{Caller, Links, OPERATOR_LOG, Policy};
pub use net::{Config, Handle, Server, Unhealthy};
pub use pool::in_background;
pub use store::{StoreError, backup, results};
pub use wardroom_games::josephus::counting as josephus;
