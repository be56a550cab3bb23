//! Every limit, in one place. Each is well above real play, and may be raised in a later release.

use std::time::Duration;

/// A token bucket: `burst` uses at once, then one more for each `refill` that passes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rate {
    /// Uses allowed at once.
    pub burst: u32,
    /// Time to earn one use back.
    pub refill: Duration,
}

/// Bytes in a frame from a client.
pub const REQUEST_FRAME_BYTES: usize = 4096;
/// Bytes in a frame from a server, which is the most that Noise can carry.
pub const NOTICE_FRAME_BYTES: usize = 65_535;
/// Bytes in a typed line.
pub const LINE_BYTES: usize = 2048;
/// Lines read ahead of the one being acted on.
pub const QUEUED_LINES: usize = 64;
/// Visible characters in a name.
pub const NAME_CHARACTERS: usize = 20;
/// Bytes in a name, whose characters may each be several code points.
pub const NAME_BYTES: usize = 400;
/// Code points in a chat line.
pub const CHAT_CHARACTERS: usize = 400;
/// Chat lines from one connection.
pub const CHAT_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(1) };
/// Refused requests from one connection, beyond which it is closed.
pub const REFUSAL_RATE: Rate = Rate { burst: 200, refill: Duration::from_millis(50) };
/// Finished matches opened by one connection, each of which is refereed again.
pub const REPLAY_RATE: Rate = Rate { burst: 100, refill: Duration::from_millis(200) };
/// Wrong table codes and resume codes from one address.
pub const WRONG_CODE_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(60) };
/// New names from one address. Loopback is exempt.
pub const NEW_NAME_RATE: Rate = Rate { burst: 60, refill: Duration::from_secs(60) };
/// Addresses whose rates are remembered. Beyond it, new addresses share one allowance.
pub const TRACKED_ADDRESSES: usize = 50_000;
/// Connections to one server, by default.
pub const CONNECTIONS: usize = 20_000;
/// Connections from one address. Loopback is exempt.
pub const CONNECTIONS_PER_ADDRESS: usize = 100;
/// Time to finish the hello and the handshake.
pub const HELLO_TIME: Duration = Duration::from_secs(10);
/// Silence after which a client pings.
pub const PING_AFTER: Duration = Duration::from_secs(8);
/// Silence after which either end takes the link for dead.
pub const DEAD_AFTER: Duration = Duration::from_secs(25);
/// Requests from one connection that wait for an earlier one's answer.
pub const QUEUED_REQUESTS: usize = 64;
/// Notices waiting for one connection to read them, beyond which it is closed.
pub const QUEUED_NOTICES: usize = 2048;
/// Inputs waiting for the hub, beyond which sockets are not read.
pub const QUEUED_INPUTS: usize = 1024;
/// Notices waiting for a commit, beyond which the hub takes no input.
pub const HELD_NOTICES: usize = 65_536;
/// Computer moves waiting for a thread, beyond which no new match against the computer starts.
pub const QUEUED_COMPUTER_MOVES: usize = 512;
/// Matches in progress that are held in memory.
pub const RUNNING_MATCHES: usize = 50_000;
/// Size of the store, by default, beyond which no new match starts.
pub const STORE_BYTES: u64 = 4 << 30;
/// Steps in one page of a catch-up.
pub const PAGE_STEPS: u32 = 256;
/// Rows in one page of a list.
pub const PAGE_ROWS: usize = 8;
/// People in the lobby, beyond which new tables are not announced to each of them.
pub const ANNOUNCED_LOBBY: usize = 100;
/// How long an opponent must be away before the win can be claimed.
pub const CLAIM_AFTER: Duration = Duration::from_secs(60);
/// How long everybody must be away before a match is kept on disk alone.
pub const SHELVE_AFTER: Duration = Duration::from_secs(60);
/// How long everybody must be away before a match is closed as abandoned.
pub const ABANDON_AFTER: Duration = Duration::from_secs(7 * 24 * 3600);
/// Callers being told that there is no room. Beyond it, they are dropped without a word.
pub const REFUSALS_IN_PROGRESS: usize = 256;
/// Steps that a client keeps of one match; the longest game of War has 20,001.
pub const MATCH_STEPS: usize = 100_000;
/// Names that one client may mute.
pub const MUTED_NAMES: usize = 200;
/// How long a script with no more input waits for a lost server.
pub const SCRIPT_PATIENCE: Duration = Duration::from_secs(60);
/// Servers that one search of the network lists, and addresses for each.
pub const SERVERS_FOUND: usize = 20;
/// Bytes in an HTTP request's headers. They must arrive within [`HELLO_TIME`].
pub const HTTP_HEADER_BYTES: usize = 16 << 10;
/// Life of an HTTP connection that does not become a WebSocket.
pub const HTTP_TIME: Duration = Duration::from_secs(60);
/// Time for a person on a text connection to type a first line.
pub const GUEST_NAME_TIME: Duration = Duration::from_secs(300);
/// How long a browser or a text connection is kept with nothing at all happening.
pub const GUEST_IDLE: Duration = Duration::from_secs(2 * 3600);
/// A player's latest matches that the computer may learn from.
pub const MATCHES_STUDIED: u32 = 20;
