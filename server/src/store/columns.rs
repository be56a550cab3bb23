//! Converts values to the form that their columns hold, and back.

use rusqlite::{Error, Result, Row};
use wardroom_protocol::{MatchId, Seat, Spec, TournamentId};

use crate::records::{Person, PlayerId};

/// Reads a column that holds the name of an enum's variant.
pub fn word<T: std::str::FromStr>(row: &Row<'_>, column: &str) -> Result<T> {
    row.get_ref(column)?.as_str()?.parse().map_err(|_| damaged())
}

pub fn damaged() -> Error {
    rusqlite::types::FromSqlError::InvalidType.into()
}

pub fn tournament_row(id: TournamentId) -> i64 {
    id.0.cast_signed()
}

pub fn tournament_id(row: i64) -> TournamentId {
    TournamentId(row.cast_unsigned())
}

/// SQLite's integers are signed. No server will reach 2⁶³ matches.
pub fn row_id(id: MatchId) -> i64 {
    id.0.cast_signed()
}

pub fn match_id(row: i64) -> MatchId {
    MatchId(row.cast_unsigned())
}

pub fn seat_number(seat: Seat) -> u8 {
    seat as u8 + 1
}

pub fn seat(number: u8) -> Result<Seat> {
    let seat = Seat::BOTH.into_iter().find(|&seat| seat_number(seat) == number);
    seat.ok_or(Error::IntegralValueOutOfRange(0, number.into()))
}

/// Reads the columns `game` and `options`.
pub fn spec(row: &Row<'_>) -> Result<Spec> {
    let options: String = row.get("options")?;
    let options = options.split_whitespace().map(str::to_owned).collect();
    Ok(Spec { game: row.get("game")?, options })
}

/// Reads a player's `id`, `name` and `guest` from the first three columns.
pub fn person(row: &Row<'_>) -> Result<Person> {
    Ok(Person { id: PlayerId(row.get(0)?), name: row.get(1)?, guest: row.get(2)? })
}
