//! The finished matches, and then the places in each finished tournament, as CSV.

use std::io;
use std::path::Path;

use rusqlite::{Connection, Row};
use unicode_normalization::UnicodeNormalization;
use wardroom_protocol::text::COMPUTER;

use super::open;

const COLUMNS: [&str; 15] = [
    "id",
    "started",
    "ended",
    "game",
    "options",
    "first",
    "second",
    "winner",
    "reason",
    "rated",
    "tournament",
    "round",
    "rank",
    "points",
    "result",
];

const PLACINGS: &str = "
    SELECT datetime(opened_at, 'unixepoch') AS started, datetime(ended_at, 'unixepoch') AS ended,
           game, options, ifnull(name, 'Computer (' || level || ')') AS first, format AS reason,
           tournament, rank, half_points
    FROM entrants CROSS JOIN tournaments AS t ON t.id = tournament
    LEFT JOIN players ON players.id = player
    WHERE rank IS NOT NULL ORDER BY tournament, rank, number";

/// Every finished match in the store of a running server, oldest first, under a row of headings.
///
/// # Errors
/// If the store cannot be read.
pub fn csv(store: &Path) -> io::Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(COLUMNS)?;
    write_rows(&open::beside_its_server(store)?, &mut csv).map_err(io::Error::other)?;
    String::from_utf8(csv.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
}

fn write_rows(
    db: &Connection,
    csv: &mut csv::Writer<Vec<u8>>,
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut select = db.prepare(
        "SELECT m.id, datetime(started_at, 'unixepoch') AS started,
                datetime(ended_at, 'unixepoch') AS ended, game, options,
                a.name AS first, ifnull(b.name, m.partner) AS second, winner, reason, result, tournament, round,
                scoring = 'rated' AS rated
         FROM results CROSS JOIN matches AS m ON m.id = results.match
         LEFT JOIN players AS a ON a.id = m.first
         LEFT JOIN players AS b ON b.id = m.second ORDER BY results.match",
    )?;
    for record in select.query_map([], record)? {
        csv.write_record(record?)?;
    }
    for record in db.prepare(PLACINGS)?.query_map([], placing)? {
        csv.write_record(record?)?;
    }
    Ok(())
}

fn record(row: &Row<'_>) -> rusqlite::Result<[String; COLUMNS.len()]> {
    let name = |seat: &str| {
        row.get::<_, Option<String>>(seat).map(|name| as_text(name.as_deref().unwrap_or(COMPUTER)))
    };
    let winner = match row.get::<_, Option<u8>>("winner")? {
        Some(1) => name("first")?,
        Some(_) => name("second")?,
        None => String::new(),
    };
    Ok([
        row.get::<_, i64>("id")?.to_string(),
        row.get("started")?,
        row.get("ended")?,
        row.get("game")?,
        row.get("options")?,
        name("first")?,
        name("second")?,
        winner,
        row.get("reason")?,
        if row.get("rated")? { "yes" } else { "no" }.to_owned(),
        number_if_any(row, "tournament")?,
        number_if_any(row, "round")?,
        String::new(),
        String::new(),
        row.get("result")?,
    ])
}

/// An entrant's place in a finished tournament.
fn placing(row: &Row<'_>) -> rusqlite::Result<[String; COLUMNS.len()]> {
    let text = |column: &str| row.get::<_, String>(column);
    let mut record = COLUMNS.map(|_| String::new());
    for (column, cell) in COLUMNS.into_iter().zip(&mut record) {
        *cell = match column {
            "started" | "ended" | "game" | "options" | "reason" => text(column)?,
            "first" => as_text(&text(column)?),
            "tournament" | "rank" => number_if_any(row, column)?,
            "points" => (row.get::<_, f64>("half_points")? / 2.0).to_string(),
            _ => continue,
        };
    }
    Ok(record)
}

fn number_if_any(row: &Row<'_>, column: &str) -> rusqlite::Result<String> {
    Ok(row.get::<_, Option<i64>>(column)?.map(|number| number.to_string()).unwrap_or_default())
}

/// A spreadsheet would work out `=1+1`, and turn `007` into 7, even in quotes. It leaves a cell
/// alone if that starts with an apostrophe.
fn as_text(name: &str) -> String {
    let is_risky = |first: char| first.is_ascii() && !first.is_ascii_alphabetic();
    if name.nfkc().next().is_some_and(is_risky) { format!("'{name}") } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn only_a_name_that_could_be_a_formula_or_a_number_is_marked() {
        for name in ["=1+1", "+1", "-2", "@SUM(A1)", "＝1+1", "007", "1/2", "'Ann"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        for name in ["Ann", "Zoë", "a=b", "李", "🐙"] {
            assert_eq!(as_text(name), name);
        }
    }
}
