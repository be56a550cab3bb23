//! A player's side of Wardroom, without its I/O.
//!
//! A [`Console`] takes typed lines and the server's notices. It gives back requests for the server,
//! and the [`view`]'s events for a front end, which [`output`] turns into text or JSON. A terminal,
//! a browser and netcat all run this same console.

pub mod address;
pub mod error;
pub mod games;
pub mod layout;
pub mod limits;
pub mod lines;
pub mod output;
pub mod phrase;
pub mod sealed;
#[cfg(feature = "session")]
pub mod session;
pub mod view;

mod machine;

pub use machine::*;
