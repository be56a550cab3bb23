//! The limits that a client must know of.
use std::time::Duration;

// # The wire

/// A frame from a client, or a message from a page. A larger one closes the connection.
pub const REQUEST_FRAME_BYTES: usize = 4096;
/// A frame from a server, which is the most that Noise can carry.
pub const NOTICE_FRAME_BYTES: usize = 65_535;
/// A notice, which may take several frames. A larger one makes the client reconnect.
pub const NOTICE_BYTES: usize = 1 << 20;
/// Time to finish the hello and the handshake, or to send an HTTP request's headers.
pub const HELLO_TIME: Duration = Duration::from_secs(10);
/// Silence after which a client pings.
pub const PING_AFTER: Duration = Duration::from_secs(8);
/// Silence, or time with output unread, after which a connection is closed. It can resume.
pub const DEAD_AFTER: Duration = Duration::from_secs(25);
/// Time to answer a `Probe`, after which a player counts as away until they do.
pub const PROBE_TIME: Duration = Duration::from_secs(2);
/// Requests that wait for an earlier one's answer. More close the connection.
pub const QUEUED_REQUESTS: usize = 64;
/// Notices that one connection leaves unread. More close it, and it can resume.
pub const QUEUED_NOTICES: usize = 2048;
/// Names in one `Lookup`: the readings that `tell` and `challenge` try.
pub const LOOKUP_NAMES: usize = 21;
/// Steps in one page of a catch-up.
pub const PAGE_STEPS: u32 = 256;

// # Players and their matches

/// Visible characters in a name. More get `bad_name`.
pub const NAME_CHARACTERS: usize = 20;
/// A name, whose characters may each be several code points.
pub const NAME_BYTES: usize = 400;
/// Characters in a chat line, an announcement, a password or the message of the day.
pub const CHAT_CHARACTERS: usize = 400;
/// Lines of a table's chat that are kept for somebody who comes back.
pub const CHAT_LINES_KEPT: usize = 50;
/// How long an opponent must be away, at least, before the win can be claimed.
pub const CLAIM_AFTER: Duration = Duration::from_secs(60);
/// How long an opponent must have had the move before they can be hurried.
pub const HURRY_AFTER: Duration = Duration::from_secs(60);
/// How long a place at a table is kept for somebody who is away, outside a running match.
pub const PLACE_KEPT: Duration = Duration::from_secs(600);
/// How long everybody must be away before a match, or a running tournament, is closed.
pub const ABANDON_AFTER: Duration = Duration::from_secs(7 * 24 * 3600);
/// The shortest clock that makes a match a slow one.
pub const SLOW_CLOCK: Duration = Duration::from_secs(3600);
/// Matches and slow tables that wait for one player, and slow challenges to them. More get
/// `too_many`.
pub const WAITING_MATCHES: usize = 20;
/// How long a slow table, a slow challenge or a `tell` waits for somebody who is away.
pub const SLOW_WAIT: Duration = Duration::from_secs(7 * 24 * 3600);
/// Names that one player has muted. More get `too_many`.
pub const MUTED_NAMES: usize = 200;
/// How long a link code, or the link to the operator's page, works. A new one ends the last.
pub const LINK_TIME: Duration = Duration::from_secs(600);
/// The deviation above which a rating is provisional.
pub const PROVISIONAL_DEVIATION: u32 = 110;
/// Entrants in a tournament. More get `entry_closed`.
pub const ENTRANTS: usize = 256;
/// Time to turn up for a tournament's match, and the least time for placing a fleet in one.
pub const TURN_UP_TIME: Duration = Duration::from_secs(120);
/// Rounds in a Swiss.
pub const SWISS_ROUNDS: u16 = 20;
/// How long a tournament's matches go on once its time is up.
pub const OVERTIME: Duration = Duration::from_secs(120);
/// The time for each move then.
pub const OVERTIME_MOVE: Duration = Duration::from_secs(10);
