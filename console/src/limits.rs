//! Every limit that a console keeps to. Each is well above real play.

use std::time::Duration;

pub use wardroom_protocol::limits::*;

// # Every client

/// A typed line. A longer one gets `too_long`, and the turn is kept.
pub const LINE_BYTES: usize = 2048;
/// Lines read ahead from a pipe, beyond which it waits.
pub const QUEUED_LINES: usize = 64;
/// Steps in one match, beyond which the client stops. The longest game of War has 20,001.
pub const MATCH_STEPS: usize = 100_000;
/// How long a script with no more input waits for a lost server, before it exits with status 1.
pub const SCRIPT_PATIENCE: Duration = Duration::from_secs(60);
/// How long `quit` waits for the server to confirm that the player has left their table.
pub const LEAVING_TIME: Duration = Duration::from_millis(500);
/// How long a script that has fired, or a client that is leaving, waits on a sealed fleet.
pub const ANSWER_TIME: Duration = Duration::from_secs(3);
/// Events held for a page while the server answers. Beyond it, the oldest moves are not logged.
pub const HELD_EVENTS: usize = 200;

// # A bot's output

/// Lines of a bot's that are refused in a row, before it forfeits.
pub const BOT_MISTAKES: usize = 20;
/// Lines that a bot writes for one move, beyond which it forfeits.
pub const BOT_LINES: usize = 1000;
/// A bot's output for one move, beyond which it forfeits.
pub const BOT_OUTPUT_BYTES: usize = 256 << 10;
