//! Every limit that a console keeps to. Each is well above real play.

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
/// How long `quit` waits for the server to confirm that the player has left their table.
pub const LEAVING_TIME: Duration = Duration::from_millis(500);
/// How long an answer about a sealed fleet may take before it is waited for no longer: by a
/// script that has fired, or by a client that is leaving and has one to give.
pub const ANSWER_TIME: Duration = Duration::from_secs(3);
/// Events held for a page while the server answers. Beyond it, the oldest moves are not logged.
pub const HELD_EVENTS: usize = 200;
/// Lines of a bot's that are refused in a row, before it forfeits.
pub const BOT_MISTAKES: usize = 20;
/// Lines that a bot may write for one move, or ahead of its turn.
pub const BOT_LINES: usize = 1000;
/// Bytes that a bot may write for one move, or in one line.
pub const BOT_OUTPUT_BYTES: usize = 256 << 10;
