//! Every limit that the client keeps to. Each is well above real play.

use std::time::Duration;

pub use wardroom_protocol::limits::*;

/// The port that a server listens on, and that `join` assumes, unless another is given.
pub const DEFAULT_PORT: u16 = 7117;
/// Bytes in a typed line.
pub const LINE_BYTES: usize = 2048;
/// Lines read ahead of the one being acted on.
pub const QUEUED_LINES: usize = 64;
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
/// Time between two answers to projectors, over all of them. Each asks once a second.
pub const OVERVIEW_GAP: Duration = Duration::from_millis(20);
/// Life of an HTTP connection that does not become a WebSocket.
pub const HTTP_TIME: Duration = Duration::from_secs(60);
/// Time for a person on a text connection to type a first line.
pub const GUEST_NAME_TIME: Duration = Duration::from_secs(300);
/// How long a browser or a text connection is kept with nothing at all happening.
pub const GUEST_IDLE: Duration = Duration::from_secs(2 * 3600);
/// Ledgers left in the home folder when a match ends.
pub const LEDGERS: usize = 1000;
/// Sealed fleets left there, of matches whose end this device never saw.
pub const FLEETS: usize = 1000;
/// How long `quit` waits for the server to confirm that the player has left their table.
pub const LEAVING_TIME: Duration = Duration::from_millis(500);
/// How long an answer about a sealed fleet may take before it is waited for no longer: by a
/// script that has fired, or by a client that is leaving and has one to give.
pub const ANSWER_TIME: Duration = Duration::from_secs(3);
/// Events held for a page while the server answers. Beyond it, the oldest moves are not logged.
pub const HELD_EVENTS: usize = 200;
/// Bytes in a link that the page asks for a QR code of.
pub const QR_LINK_BYTES: usize = 300;
/// Lines about players and callers that are logged in one [`LOG_PERIOD`].
pub const LOG_LINES: usize = 1000;
pub const LOG_PERIOD: Duration = Duration::from_secs(60);
/// Log lines waiting to be written, beyond which they are left out.
pub const QUEUED_LOG_LINES: usize = 4096;
/// Lines of a bot's that are refused in a row, before it forfeits.
pub const BOT_MISTAKES: usize = 20;
/// Lines that a bot may write for one move, or ahead of its turn.
pub const BOT_LINES: usize = 1000;
/// Bytes that a bot may write for one move, or in one line.
pub const BOT_OUTPUT_BYTES: usize = 256 << 10;
/// Bytes of events that a bot may leave unread.
pub const BOT_UNREAD_BYTES: usize = 16 << 20;
/// How much is kept of the end of a bot's standard error.
pub const BOT_STDERR_BYTES: usize = 2048;
pub const BOT_STDERR_LINES: usize = 10;
/// How long a bot may be given for a move.
pub const BOT_MOVE_TIME: Duration = Duration::from_secs(24 * 3600);
/// Bots in one contest.
pub const CONTEST_BOTS: usize = 64;
/// Games for each pair in a contest. A pair's matches are held in memory.
pub const CONTEST_GAMES: u32 = 10_000;
/// Items for `wardroom josephus --count`. Each takes 8 bytes of memory.
pub const JOSEPHUS_ITEMS: u32 = 20_000_000;
