//! How callers that are not Wardroom clients share the port, without this crate knowing them.

use std::net::IpAddr;

use tokio::net::TcpStream;
use wardroom_protocol::Refusal;

use super::admission::Pass;

/// Takes the connections that do not open with Wardroom's magic bytes.
pub trait Door: Send + Sync + 'static {
    /// Whether `address` speaks for many people. Its connections are then limited only in all,
    /// until each is [transferred](Pass::transfer) to its real address.
    fn is_proxy(&self, address: IpAddr) -> bool;

    /// Takes a caller who has sent something else, or nothing for a moment. Must not block.
    fn visit(&self, visitor: Visitor);
}

/// A connection with nothing yet read from it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Visitor {
    /// The connection.
    pub stream: TcpStream,
    /// Where it is from.
    pub address: IpAddr,
    /// To be kept for as long as it is open; or why it must be turned away, at once.
    pub pass: Result<Pass, Refusal>,
}
