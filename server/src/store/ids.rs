//! SQLite's integers are signed, and a match's number is not. No server will near the difference.

use wardroom_protocol::MatchId;

pub fn row_id(id: MatchId) -> i64 {
    id.0.cast_signed()
}

pub fn match_id(row: i64) -> MatchId {
    MatchId(row.cast_unsigned())
}
