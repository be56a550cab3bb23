//! Every limit that the program keeps to. Each is well above real play.

use std::time::Duration;

pub use wardroom_console::limits::*;

/// Servers that one search of the network lists, and addresses for each.
pub const SERVERS_FOUND: usize = 20;
/// Ledgers left in the home folder when a match ends.
pub const LEDGERS: usize = 1000;
/// Sealed fleets left there, of matches whose end this device never saw.
pub const FLEETS: usize = 1000;
/// Lines about players and callers that are logged in one [`LOG_PERIOD`].
pub const LOG_LINES: usize = 1000;
pub const LOG_PERIOD: Duration = Duration::from_secs(60);
/// Log lines waiting to be written, beyond which they are left out.
pub const QUEUED_LOG_LINES: usize = 4096;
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
/// Typed lines that Up can recall.
pub const HISTORY_LINES: usize = 200;
/// Lines of news and chat that Page Up can bring back.
pub const NEWS_LINES: usize = 500;
/// How long a bot's program may take to start, beyond its time for a move.
pub const BOT_START_TIME: Duration = Duration::from_secs(30);
/// Forfeits in a row that put a bot out of a contest.
pub const BOT_FORFEITS: u32 = 3;
/// The size of a saved match. The longest game of War takes a tenth of it.
pub const SCORESHEET_BYTES: u64 = 2 << 20;
