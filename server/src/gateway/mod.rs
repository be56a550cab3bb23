//! Serves callers who have no Wardroom of their own, on the server's one port: browsers, and
//! guests on netcat or telnet. Each gets a console, which runs here on their behalf.

mod detect;
mod forwarded;
mod guest;
mod host;
mod http;
mod monitoring;
mod opening;
mod page;
mod qr;

mod telnet;
#[cfg(test)]
mod tests;
mod text_socket;
mod token;
mod upgrade;
mod websocket;

pub use detect::Visitor;
pub use host::{Gateway, Offer};
#[cfg(fuzzing)]
pub use {
    forwarded::{is_own_origin, real_address},
    opening::Opening,
    telnet::TelnetFilter,
    token::Token,
};
