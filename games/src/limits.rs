//! The limits that the games keep to. Each is well above real play.

// # The games

/// A player's latest matches that the computer may learn from.
pub const MATCHES_STUDIED: u32 = 20;
/// A revealed fleet. The largest real one has fewer than 50 bytes.
pub const SECRET_BYTES: usize = 1024;
