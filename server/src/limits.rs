//! Every limit that the server keeps to. Each is well above real play.

use std::time::Duration;

pub use wardroom_console::limits::LINE_BYTES;
pub use wardroom_protocol::limits::*;

/// A token bucket: `burst` uses at once, then one more for each `refill` that passes.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// Uses allowed at once.
    pub burst: u32,
    /// Time to earn one use back.
    pub refill: Duration,
}

// # Rates

/// Chat lines from one device. Going beyond a device's rate gets `too_fast`.
pub const CHAT_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(1) };
/// Challenges from one device. One that is accepted restores the whole burst.
pub const CHALLENGE_RATE: Rate = Rate { burst: 5, refill: Duration::from_secs(30) };
/// Requests from one device that start a match or open a table.
pub const START_RATE: Rate = Rate { burst: 200, refill: Duration::from_millis(50) };
/// Requests from one device that go with playing, such as logging in and fetching steps.
pub const PLAY_RATE: Rate = Rate { burst: 1000, refill: Duration::from_millis(10) };
/// Requests from one device that only make work for the store, such as drafts and `stats`.
pub const STORE_RATE: Rate = Rate { burst: 100, refill: Duration::from_millis(100) };
/// Finished matches opened by one device, each of which is refereed again.
pub const REPLAY_RATE: Rate = Rate { burst: 100, refill: Duration::from_millis(200) };
/// New tables and tournaments from one device that the lobby is told of.
pub const NEWS_RATE: Rate = Rate { burst: 5, refill: Duration::from_secs(10) };
/// Refused requests from one connection. More close it, with `too_many_refusals`.
pub const REFUSAL_RATE: Rate = Rate { burst: 200, refill: Duration::from_millis(50) };
/// New names from one address, other than guests'. More get `too_many_names`.
pub const NEW_NAME_RATE: Rate = Rate { burst: 600, refill: Duration::from_secs(10) };
/// Wrong table, resume or link codes from one key. More get `too_many_tries`.
pub const WRONG_CODE_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(60) };
/// Wrong codes from one address. Keys cost nothing, so this is what makes guessing hopeless: a
/// day's tries find a given table's code once in 30,000 days.
pub const ADDRESS_WRONG_CODE_RATE: Rate = Rate { burst: 300, refill: Duration::from_secs(10) };
/// Wrong passwords from one key. More get `too_many_tries`.
pub const WRONG_PASSWORD_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(30) };
/// Wrong passwords from one address. A class of 30 can get it wrong twenty times each.
pub const ADDRESS_WRONG_PASSWORD_RATE: Rate = Rate { burst: 600, refill: Duration::from_secs(2) };
/// Addresses, or devices, whose use of a rate is remembered. Any more share one allowance.
pub const TRACKED_ADDRESSES: usize = 50_000;

// # The server

/// Connections, unless `--max-connections` is given. More are refused, with the reason.
pub const CONNECTIONS: usize = 20_000;
/// Addresses that it takes to use up the connections. A classroom can share an address, and each
/// browser opens seven connections as it loads the page.
pub const ADDRESSES_TO_FILL: usize = 10;
/// Connections that one address may hold, however small the server.
pub const LEAST_CONNECTIONS_PER_ADDRESS: usize = 100;
/// Callers being told at once that the server is full. Any more are closed with no message.
pub const REFUSALS_IN_PROGRESS: usize = 256;
/// Inputs waiting for the hub, beyond which sockets are not read.
pub const QUEUED_INPUTS: usize = 1024;
/// Notices waiting for a commit, beyond which the hub takes no input.
pub const HELD_NOTICES: usize = 65_536;
/// A pause of the server or its disk, beyond which the time counts against no player.
pub const STALL: Duration = Duration::from_secs(2);
/// Computer moves waiting for a thread, beyond which a new match against it gets `busy`.
pub const QUEUED_COMPUTER_MOVES: usize = 512;
/// Running matches in memory, beyond which a new one gets `busy`. A tournament goes on.
pub const RUNNING_MATCHES: usize = 50_000;
/// The store, unless `--max-store-mib` is given. Beyond it, a new match gets `store_full`.
pub const STORE_BYTES: u64 = 4 << 30;
/// How long `/healthz` waits for the disk.
pub const HEALTH_CHECK_TIME: Duration = Duration::from_secs(3);
/// How long its result is used again, so that checks cannot keep the disk busy.
pub const HEALTH_CHECK_AGE: Duration = Duration::from_secs(1);

// # Waiting

/// How long a hurried player has left to move.
pub const HURRY_TIME: Duration = Duration::from_secs(60);
/// How long a live challenge waits for its answer. A player has one at a time.
pub const CHALLENGE_TIME: Duration = Duration::from_secs(120);
/// How long everybody must be away before a match is kept on disk alone.
pub const SHELVE_AFTER: Duration = Duration::from_secs(60);
/// People who are away and have a place kept. Any more give theirs up at once.
pub const PLACES_KEPT: usize = 50_000;
/// How long after a match ends its table is still there when the server starts again.
pub const FINISHED_TABLE_AGE: Duration = Duration::from_secs(3600);
/// A table's chat that is kept, so that all of it fits one notice.
pub const CHAT_BYTES_KEPT: usize = 60_000;
/// How often the time on slow clocks is saved. A crash gives a player up to this much back.
pub const CLOCKS_SAVED_EVERY: Duration = Duration::from_secs(300);
/// Lines that wait for somebody who is away. More get `too_many`.
pub const LETTERS: u32 = 50;
/// Those of them that are from one person.
pub const LETTERS_FROM_ONE: u32 = 10;

// # Names and secret fleets

/// How long a browser is the operator's, once it has opened their page.
pub const OPERATOR_SESSION: Duration = Duration::from_secs(12 * 3600);
/// Keys linked to one name. Beyond it, the oldest link is dropped.
pub const LINKED_KEYS: u32 = 20;
/// Lock keys that one device holds, its own included. The oldest are dropped.
pub const LOCK_KEYS: usize = 8;
/// A draft of a fleet. A longer one gets `too_long`.
pub const DRAFT_BYTES: usize = 1024;
/// The wait for a winner's sealed fleet, after which the win is unconfirmed.
pub const REVEAL_WAIT: Duration = Duration::from_secs(3);
/// How long the device that keeps that fleet may be connected without revealing it.
pub const REVEAL_TIME: Duration = Duration::from_secs(60);
/// Finished matches that one login can add a missing fleet to. The next login takes the rest.
pub const OWED_FLEETS: u32 = 10;
/// Shelved matches whose locked fleets stay open in memory. Beyond it, a shot waits for the owner.
pub const SHELVED_FLEETS: usize = 200_000;

// # Tournaments

/// Tournaments that are open or running, of which the last is kept for the operator.
pub const TOURNAMENTS: usize = 32;
/// Computer players in a tournament.
pub const COMPUTER_ENTRANTS: usize = 8;
/// Matches in an arena.
pub const ARENA_MATCHES: usize = 10_000;
/// Matches in a row that an entrant may miss before they are withdrawn.
pub const ABSENCES: u8 = 2;
/// How long a tournament is shown after it ends, and how long an open one waits with nobody here.
pub const TOURNAMENT_KEPT: Duration = Duration::from_secs(3600);
/// How long a projector stays with an announcement, or with the operator's podium.
pub const PROJECTED_FOR: Duration = Duration::from_secs(300);

// # Lists

/// Rows in a page of `list` or `history`.
pub const PAGE_ROWS: usize = 8;
/// Names in a page of `who`.
pub const PAGE_PEOPLE: usize = 100;
/// Pages of `top`.
pub const TOP_PAGES: u32 = 20;
/// Opponents, and boards, in `stats`. The least played are left out.
pub const STATS_ROWS: u32 = 20;
/// Tournaments in `history`. `standings NUMBER` shows any other.
pub const PAST_TOURNAMENTS: u32 = 5;
/// Names that a device is offered, of those that it holds.
pub const OFFERED_NAMES: u32 = 8;
/// Banned names, and silenced ones, in `status`.
pub const SANCTIONS_LISTED: u32 = 50;
/// Characters of the last error in `status`.
pub const ERROR_CHARACTERS: usize = 400;
/// People in the lobby, beyond which a new table is not announced to each of them.
pub const ANNOUNCED_LOBBY: usize = 100;
/// Tables, and matches, in the lobby that is kept up to date. The rest are only counted.
pub const LOBBY_ROWS: usize = 50;
/// People in it.
pub const LOBBY_PEOPLE: usize = 250;
/// The least time between two updates of it.
pub const LOBBY_GAP: Duration = Duration::from_millis(200);
/// What each reader of one update adds to that time, so that a crowd costs no more than a few.
pub const LOBBY_GAP_A_READER: Duration = Duration::from_millis(10);
/// Running matches that a projector is sent.
pub const LIVE_MATCHES: usize = 8;

// # Browsers and netcat

/// An HTTP request's headers.
pub const HTTP_HEADER_BYTES: usize = 16 << 10;
/// Life of an HTTP connection that is not a WebSocket. A request in progress has as long again.
pub const HTTP_TIME: Duration = Duration::from_secs(60);
/// Time between two answers to projectors, over all of them. Each asks once a second.
pub const OVERVIEW_GAP: Duration = Duration::from_millis(20);
/// The least time between two pings that a page has asked for.
pub const PING_GAP: Duration = Duration::from_millis(200);
/// A link in a QR code. A longer one gets status 400.
pub const QR_LINK_BYTES: usize = 300;
/// Time for a person on netcat to type a first line.
pub const GUEST_NAME_TIME: Duration = Duration::from_secs(300);
/// How long a browser or netcat stays connected with nothing at all happening.
pub const GUEST_IDLE: Duration = Duration::from_secs(2 * 3600);
