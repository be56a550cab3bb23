//! Every limit that the program keeps to. Each is well above real play.

use std::time::Duration;

pub use wardroom_console::limits::*;

// # The terminal and bots

/// Typed lines that can be recalled.
pub const HISTORY_LINES: usize = 200;
/// Lines of news and chat that Page Up can bring back.
pub const NEWS_LINES: usize = 500;
/// Servers that one search of the network lists, and addresses for each.
pub const SERVERS_FOUND: usize = 20;
/// Ledgers left in the home folder from other matches. The oldest are deleted.
pub const LEDGERS: usize = 1000;
/// Sealed fleets left there, of matches whose end this device never saw.
pub const FLEETS: usize = 1000;
/// Lines about players and callers that are logged in one period. The rest are only counted.
pub const LOG_LINES: usize = 1000;
/// That period.
pub const LOG_PERIOD: Duration = Duration::from_secs(60);
/// Log lines waiting to be written. Any more are only counted.
pub const QUEUED_LOG_LINES: usize = 4096;
/// Items for `wardroom josephus --count`. Each takes 8 bytes of memory.
pub const JOSEPHUS_ITEMS: u32 = 20_000_000;
/// How long a bot may take to start, beyond its time for a move.
pub const BOT_START_TIME: Duration = Duration::from_secs(30);
/// The most that `--move-seconds` may give a bot.
pub const BOT_MOVE_TIME: Duration = Duration::from_secs(24 * 3600);
/// Events that a bot leaves unread, beyond which it forfeits.
pub const BOT_UNREAD_BYTES: usize = 16 << 20;
/// Forfeits in a row that put a bot out of a contest.
pub const BOT_FORFEITS: u32 = 3;
/// The end of a bot's standard error that is shown.
pub const BOT_STDERR_BYTES: usize = 2048;
/// Lines of it.
pub const BOT_STDERR_LINES: usize = 10;
/// Bots in a contest.
pub const CONTEST_BOTS: usize = 64;
/// Games for each pair in a contest. A pair's matches are held in memory.
pub const CONTEST_GAMES: u32 = 10_000;
/// A saved match. The longest game of War takes a tenth of it.
pub const SCORESHEET_BYTES: u64 = 2 << 20;
