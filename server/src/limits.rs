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

/// Chat lines from one device.
pub const CHAT_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(1) };
/// Refused requests from one connection, beyond which it is closed.
pub const REFUSAL_RATE: Rate = Rate { burst: 200, refill: Duration::from_millis(50) };
/// Finished matches opened by one device, each of which is refereed again.
pub const REPLAY_RATE: Rate = Rate { burst: 100, refill: Duration::from_millis(200) };
/// Wrong codes from one key.
pub const WRONG_CODE_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(60) };
/// Wrong codes from one address, which may be a whole classroom's. Keys cost nothing, so this is
/// what makes guessing hopeless: a day's tries find a given table's code once in 30,000 days.
pub const ADDRESS_WRONG_CODE_RATE: Rate = Rate { burst: 300, refill: Duration::from_secs(10) };
/// Wrong passwords from one key.
pub const WRONG_PASSWORD_RATE: Rate = Rate { burst: 10, refill: Duration::from_secs(30) };
/// Wrong passwords from one address. It allows a class of 30 to get it wrong twenty times each.
pub const ADDRESS_WRONG_PASSWORD_RATE: Rate = Rate { burst: 600, refill: Duration::from_secs(2) };
/// New names from one address. Loopback is exempt, and so are guests, whose names do not last.
pub const NEW_NAME_RATE: Rate = Rate { burst: 600, refill: Duration::from_secs(10) };
/// Addresses whose rates are remembered. Beyond it, new addresses share one token bucket.
pub const TRACKED_ADDRESSES: usize = 50_000;
/// Connections to one server, by default.
pub const CONNECTIONS: usize = 20_000;
/// One address may hold this share of the connections: a tenth. Loopback is exempt. A classroom
/// can share an address, and each browser opens seven connections as it loads the page.
pub const ADDRESSES_TO_FILL: usize = 10;
/// Connections that one address may hold, however small the server.
pub const LEAST_CONNECTIONS_PER_ADDRESS: usize = 100;
/// A pause of the server or its disk, beyond which the time counts against no player.
pub const STALL: Duration = Duration::from_secs(2);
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
/// Rows in one page of a list.
pub const PAGE_ROWS: usize = 8;
/// People in the lobby, beyond which new tables are not announced to each of them.
pub const ANNOUNCED_LOBBY: usize = 100;
/// How long everybody must be away before a match is kept on disk alone.
pub const SHELVE_AFTER: Duration = Duration::from_secs(60);
/// Connections being told that the server is full. Beyond it, they are closed with no message.
pub const REFUSALS_IN_PROGRESS: usize = 256;
/// How long a hurried player has left to move.
pub const HURRY_TIME: Duration = Duration::from_secs(60);
/// People who are away and have a place kept. Beyond it, a place is given up at once.
pub const PLACES_KEPT: usize = 50_000;
/// How long after a match ends its table is still there when the server starts again.
pub const FINISHED_TABLE_AGE: Duration = Duration::from_secs(3600);
/// Bytes of a table's chat that are kept, so that all of it fits one notice.
pub const CHAT_BYTES_KEPT: usize = 60_000;
/// Names in one page of `who`.
pub const PAGE_PEOPLE: usize = 100;
/// How long a challenge waits for its answer.
pub const CHALLENGE_TIME: Duration = Duration::from_secs(120);
/// Challenges from one player. One that is accepted restores the whole burst.
pub const CHALLENGE_RATE: Rate = Rate { burst: 5, refill: Duration::from_secs(30) };
/// How long a link code works.
pub const LINK_TIME: Duration = Duration::from_secs(600);
/// Keys that may be linked to one name. Beyond it, the oldest link is dropped.
pub const LINKED_KEYS: u32 = 20;
/// Requests from one device that only make work for the store, such as drafts and `stats`.
pub const STORE_RATE: Rate = Rate { burst: 100, refill: Duration::from_millis(100) };
/// Bytes in a draft of a move.
pub const DRAFT_BYTES: usize = 1024;
/// How long a player waits for their opponent's sealed fleet to be revealed.
pub const REVEAL_WAIT: Duration = Duration::from_secs(3);
/// How long the device that keeps an unconfirmed winner's fleet may be connected without revealing.
pub const REVEAL_TIME: Duration = Duration::from_secs(60);
/// Finished matches that one login can add a missing fleet to. The next login takes the rest.
pub const OWED_FLEETS: u32 = 10;
/// Lock keys that one device holds, its own included.
pub const LOCK_KEYS: usize = 8;
/// Shelved matches whose locked fleets stay open in memory. Beyond it, a shot waits for the owner.
pub const SHELVED_FLEETS: usize = 200_000;
/// How often the time on slow clocks is saved. A crash gives a player up to this much back.
pub const CLOCKS_SAVED_EVERY: Duration = Duration::from_secs(300);
/// Lines that wait for somebody who is away.
pub const LETTERS: u32 = 50;
/// How many of those may be from one person.
pub const LETTERS_FROM_ONE: u32 = 10;
/// Opponents, and boards, that `stats` lists.
pub const STATS_ROWS: u32 = 20;
/// Banned names, and silenced ones, that `status` lists.
pub const SANCTIONS_LISTED: u32 = 50;
/// Characters of the last error that `status` gives.
pub const ERROR_CHARACTERS: usize = 400;
/// How long a health check waits for the disk.
pub const HEALTH_CHECK_TIME: Duration = Duration::from_secs(3);
/// How long a health check's result is used again, so that checks cannot keep the disk busy.
pub const HEALTH_CHECK_AGE: Duration = Duration::from_secs(1);

/// Tournaments that are open or running. As many again are kept in memory after they end.
pub const TOURNAMENTS: usize = 32;

/// How long a tournament that has ended is still shown to those who log in, and on a projector.
/// It is also how long an open one waits with nobody here.
pub const TOURNAMENT_KEPT: Duration = Duration::from_secs(3600);

/// Matches in a row that an entrant may miss before they are withdrawn.
pub const ABSENCES: u8 = 2;

/// Finished tournaments in a player's history.
pub const PAST_TOURNAMENTS: u32 = 5;

/// Running matches that a projector is sent.
pub const LIVE_MATCHES: usize = 8;

/// Bytes in an HTTP request's headers. They must arrive within [`HELLO_TIME`].
pub const HTTP_HEADER_BYTES: usize = 16 << 10;
/// Time between two answers to projectors, over all of them. Each asks once a second.
pub const OVERVIEW_GAP: Duration = Duration::from_millis(20);
/// Life of an HTTP connection that does not become a WebSocket. A request that is in progress then
/// has as long again.
pub const HTTP_TIME: Duration = Duration::from_secs(60);
/// Time for a person on a text connection to type a first line.
pub const GUEST_NAME_TIME: Duration = Duration::from_secs(300);
/// How long a browser or a text connection is kept with nothing at all happening.
pub const GUEST_IDLE: Duration = Duration::from_secs(2 * 3600);
/// Bytes in a link that the page asks for a QR code of.
pub const QR_LINK_BYTES: usize = 300;
/// Tables, and matches, in the lobby that is kept up to date.
pub const LOBBY_ROWS: usize = 50;
/// People in it.
pub const LOBBY_PEOPLE: usize = 250;
/// The least time between two updates of it.
pub const LOBBY_GAP: Duration = Duration::from_millis(200);
/// What each reader of one update adds to that time, so that a crowd costs no more than a few.
pub const LOBBY_GAP_A_READER: Duration = Duration::from_millis(10);
/// Names that a device is offered, of those that it holds.
pub const OFFERED_NAMES: u32 = 8;
/// The least time between two pings that a page has asked for.
pub const PING_GAP: Duration = Duration::from_millis(200);

/// Requests from one device that start a match or open a table.
pub const START_RATE: Rate = Rate { burst: 200, refill: Duration::from_millis(50) };
/// Requests from one device that go with playing, such as logging in and fetching steps.
pub const PLAY_RATE: Rate = Rate { burst: 1000, refill: Duration::from_millis(10) };
/// New tables and tournaments from one device that the lobby is told of.
pub const NEWS_RATE: Rate = Rate { burst: 5, refill: Duration::from_secs(10) };
/// Matches in an arena.
pub const ARENA_MATCHES: usize = 10_000;
/// Computer players in a tournament.
pub const COMPUTER_ENTRANTS: usize = 8;
/// How long a tournament's matches go on once its time is up.
pub const OVERTIME: Duration = Duration::from_secs(120);
/// The time for each move then.
pub const OVERTIME_MOVE: Duration = Duration::from_secs(10);
/// How long a projector stays with an announcement, or with the operator's podium.
pub const PROJECTED_FOR: Duration = Duration::from_secs(300);
/// How long a browser is the operator's, once it has opened their page.
pub const OPERATOR_SESSION: Duration = Duration::from_secs(12 * 3600);
/// Pages of a ranking.
pub const TOP_PAGES: u32 = 20;
/// Names that one player may keep from their tables.
pub const MUTES: usize = 200;
