//! The limits that a client must know of.
use std::time::Duration;

/// Bytes in a frame from a client.
pub const REQUEST_FRAME_BYTES: usize = 4096;
/// Bytes in a frame from a server, which is the most that Noise can carry.
pub const NOTICE_FRAME_BYTES: usize = 65_535;
/// Bytes in a notice, which may take several frames.
pub const NOTICE_BYTES: usize = 1 << 20;
/// Visible characters in a name.
pub const NAME_CHARACTERS: usize = 20;
/// Bytes in a name, whose characters may each be several code points.
pub const NAME_BYTES: usize = 400;
/// Code points in a chat line.
pub const CHAT_CHARACTERS: usize = 400;
/// Time to finish the hello and the handshake.
pub const HELLO_TIME: Duration = Duration::from_secs(10);
/// Silence after which a client pings.
pub const PING_AFTER: Duration = Duration::from_secs(8);
/// Silence after which either end treats the connection as lost.
pub const DEAD_AFTER: Duration = Duration::from_secs(25);
/// Time to answer a `Probe`, after which a player counts as away until they do.
pub const PROBE_TIME: Duration = Duration::from_secs(2);
/// Requests from one connection that wait for an earlier one's answer.
pub const QUEUED_REQUESTS: usize = 64;
/// Notices waiting for one connection to read them, beyond which it is closed.
pub const QUEUED_NOTICES: usize = 2048;
/// Names in one `Lookup`.
pub const LOOKUP_NAMES: usize = 21;
/// Steps in one page of a catch-up.
pub const PAGE_STEPS: u32 = 256;
/// How long everybody must be away before a match is closed as abandoned.
pub const ABANDON_AFTER: Duration = Duration::from_secs(7 * 24 * 3600);
/// How long an opponent must be away, at least, before the win can be claimed.
pub const CLAIM_AFTER: Duration = Duration::from_secs(60);
/// How long an opponent must have had the move before they can be hurried.
pub const HURRY_AFTER: Duration = Duration::from_secs(60);
/// How long a place at a table is kept for somebody who is away, outside a running match.
pub const PLACE_KEPT: Duration = Duration::from_secs(600);
/// Lines of a table's chat that are kept for somebody who comes back.
pub const CHAT_LINES_KEPT: usize = 50;
/// A rating is provisional while its deviation is above this.
pub const PROVISIONAL_DEVIATION: u32 = 110;

/// Entrants in a tournament.
pub const ENTRANTS: usize = 256;

/// How long an entrant has to turn up for a match, and the least time for placing a fleet in one.
pub const TURN_UP_TIME: Duration = Duration::from_secs(120);
/// The shortest clock that makes a match a slow one.
pub const SLOW_CLOCK: Duration = Duration::from_secs(3600);
/// Matches and slow tables that one player may have waiting, beside one that is live.
pub const WAITING_MATCHES: usize = 20;
/// How long a slow table, or a line for one person, waits for somebody who is away.
pub const SLOW_WAIT: Duration = Duration::from_secs(7 * 24 * 3600);
/// Rounds in a Swiss.
pub const SWISS_ROUNDS: u16 = 20;
