//! Finished matches on their way out of the store, and into it.

use rusqlite::{Connection, Result};
use wardroom_games::catalog::Scoresheet;
use wardroom_games::referee::Salt;
use wardroom_protocol::{BySeat, MatchId, Ruling, Scoring, Sealing, Seat};

use super::{read, write};
use crate::records::{Pairing, Person, PlayerId, Record, SavedMatch, move_line};

/// `None` if a fleet has not been revealed.
pub fn of(db: &Connection, id: MatchId) -> Result<Option<Scoresheet>> {
    Ok(read::one(db, "results", id)?.and_then(|saved| {
        let moves =
            BySeat::from_fn(|seat| saved.played_by(seat).into_iter().map(Into::into).collect());
        let names = saved.pairing.names();
        Scoresheet::new(saved.pairing.spec, names, saved.deal, moves, saved.ruling?.outcome)
    }))
}

/// Adds it as the first match of an empty store. Its players hold no name.
pub fn add(db: &Connection, sheet: Scoresheet) -> Result<()> {
    let mut people = BySeat::default();
    for seat in Seat::BOTH {
        let name = sheet.names[seat].clone();
        let id = db
            .prepare_cached(
                "INSERT INTO players (name, key, guest) VALUES (?, zeroblob(32), TRUE)",
            )?
            .insert([&name])?;
        people[seat] = Some(Person { id: PlayerId(id), name, guest: true });
    }
    let (id, moves) =
        (MatchId(1), sheet.moves.iter().map(|(seat, saved)| move_line(*seat, saved)).collect());
    let pairing = Pairing::new(&sheet.spec, people, Seat::First);
    let started = SavedMatch::new(id, pairing, Salt([0; 32]), sheet.deal, Sealing::Off);
    let ruling = Ruling::new(sheet.outcome, Scoring::Stats, true);
    let finished =
        Record::Finished { id, ruling, moves, unseen_by: Vec::new(), owed_by: Vec::new() };
    write::records(db, &[Record::Started(Box::new(started)), finished])
}
