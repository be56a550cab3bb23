//! The `wardroom` program, as a library for its own binary and fuzz targets.
//!
//! Nothing here is a public interface: any release may change it.

#![doc(hidden)]

mod bot;
mod cli;
mod console;
mod discovery;
mod error;
mod failure;
mod games;
mod gateway;
mod home;
mod layout;
mod limits;
mod lines;
mod output;
mod phrase;
mod sealed;
mod session;
mod subcommands;
mod telnet;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

pub use cli::Cli;
pub use console::{Console, Effect, Input, Login, Mode, Settings, Typed};
pub use layout::{Style, TextRenderer};
pub use output::Format;
pub use subcommands::run;
pub use telnet::TelnetFilter;

/// The other parsers that the fuzz targets feed.
pub mod parsers {
    pub use crate::games::battleships::Adviser;
    pub use crate::gateway::{Opening, Token, is_own_origin, real_address};
    pub use crate::output::{BlocksMessage, PageStream};
    pub use crate::session::Address;
}
