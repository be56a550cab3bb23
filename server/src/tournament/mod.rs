//! Who meets whom in a tournament, and who is ahead. Pure.
//!
//! An entrant is a number here: 0 is the top seed, and a late entrant gets the next one. Where a
//! function takes `active`, that says for each entrant whether they are still taking part.

mod arena;
mod knockout;
mod league;
mod matchup;
mod schedule;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;

pub use arena::Availability;
pub use matchup::{Matchup, MatchupEvent};
pub use schedule::Schedule;
pub use standings::Placing;
use wardroom_protocol::Format;

/// With more entrants than this, a league takes too long for an evening.
const LARGEST_DEFAULT_LEAGUE: usize = 6;

/// The format of a tournament whose organiser chose none.
pub fn default_format(entrants: usize) -> Format {
    if entrants <= LARGEST_DEFAULT_LEAGUE { Format::League } else { Format::Swiss }
}

/// The usual number of rounds.
pub fn rounds(format: Format, entrants: usize) -> u16 {
    match format {
        Format::Arena => 0,
        _ if entrants < 2 => 0,
        Format::League => entrants.next_multiple_of(2) as u16 - 1,
        Format::Swiss | Format::Knockout => entrants.next_power_of_two().ilog2() as u16,
    }
}
