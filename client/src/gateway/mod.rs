//! Serves callers who have no Wardroom of their own, on the server's one port: browsers, and
//! guests on netcat or telnet. Each gets a console, which runs here on their behalf.

mod compact;
mod detect;
mod forwarded;
mod guest;
mod host;
mod http;
mod monitoring;
mod opening;
mod page;
mod projector;
mod qr;
mod sources;
mod text_socket;
mod token;
mod upgrade;
mod websocket;

use std::net::IpAddr;

use wardroom_server::{Door, Visitor};

pub use forwarded::{is_own_origin, real_address};
pub use host::{Gateway, Offer};
pub use opening::Opening;
pub use token::Token;

impl Door for Gateway {
    fn is_proxy(&self, address: IpAddr) -> bool {
        Gateway::is_proxy(self, address)
    }

    fn visit(&self, visitor: Visitor) {
        self.spawn(detect::receive(self.clone(), visitor));
    }
}
