//! Tournaments, with their entrants and matchups.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use wardroom_games::catalog::read_level;
use wardroom_protocol::{
    BySeat, Format, Length, MatchupResult, PastTournament, PublicKey, Seat, TournamentId,
};

use super::columns::{damaged, seat, seat_number, spec, tournament_id, tournament_row, word};
use crate::limits;
use crate::records::{
    Contender, Person, PlayerId, SavedEntrant, SavedTournament, TournamentHeader,
};
use crate::tournament::{Matchup, Placing};

const HEADERS: &str = "SELECT t.*, name, guest FROM tournaments AS t
                       CROSS JOIN players ON players.id = organiser";

pub fn save_header(db: &Connection, header: &TournamentHeader) -> Result<()> {
    let (rounds, seconds) = match header.length {
        Some(Length::Rounds(rounds)) => (Some(rounds), None),
        Some(Length::Seconds(seconds)) => (None, Some(seconds)),
        None => (None, None),
    };
    let barred: Vec<String> = header.barred.iter().map(|player| player.0.to_string()).collect();
    db.prepare_cached(
        "INSERT INTO tournaments (id, organiser, game, options, format, best_of, stage, opened_at, ended_at,
                                  rounds, seconds, closes_at, paused_at, featured, device, barred)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, unixepoch(), ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
         ON CONFLICT DO UPDATE SET format = ?5, stage = ?7, ended_at = ?8, closes_at = ?11,
                                   paused_at = ?12, featured = ?13, barred = ?15",
    )?
    .execute(params![
        tournament_row(header.id),
        header.organiser.id.0,
        header.spec.game,
        header.spec.options.join(" "),
        header.format.map(<&str>::from),
        header.best_of,
        <&str>::from(header.stage),
        header.ended_at,
        rounds,
        seconds,
        header.closes_at,
        header.paused_at,
        header.is_featured,
        header.device.map(|key| key.0),
        barred.join(" "),
    ])
    .map(drop)
}

pub fn save_entrants(db: &Connection, id: TournamentId, entrants: &[SavedEntrant]) -> Result<()> {
    db.prepare_cached("DELETE FROM entrants WHERE tournament = ?")?
        .execute([tournament_row(id)])?;
    let mut insert =
        db.prepare_cached("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?)")?;
    for (number, SavedEntrant { who, rating, status, absences, is_remote, .. }) in
        (0..).zip(entrants)
    {
        insert.execute(params![
            tournament_row(id),
            number,
            who.person().map(|person| person.id.0),
            who.level().map(|level| level.name()),
            matches!(who, Contender::Player { is_bot: true, .. }),
            rating,
            <&str>::from(status),
            absences,
            is_remote,
        ])?;
    }
    Ok(())
}

pub fn save_matchups(
    db: &Connection,
    id: TournamentId,
    matchups: &[(usize, Matchup)],
) -> Result<()> {
    let mut replace =
        db.prepare_cached("REPLACE INTO ties VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for &(number, matchup) in matchups {
        replace.execute(params![
            tournament_row(id),
            number as i64,
            matchup.round,
            matchup.slot,
            matchup.first as i64,
            matchup.second.map(|second| second as i64),
            matchup.wins[Seat::First],
            matchup.wins[Seat::Second],
            matchup.draws,
            matchup.result.and_then(|result| result.winner).map(seat_number),
            matchup.result.map(|result| result.is_forfeit),
        ])?;
    }
    Ok(())
}

pub fn save_placings(db: &Connection, id: TournamentId, placings: &[Placing]) -> Result<()> {
    let mut update = db.prepare_cached(
        "UPDATE entrants SET rank = ?, half_points = ? WHERE tournament = ? AND number = ?",
    )?;
    for &Placing { entrant, rank, half_points, .. } in placings {
        update.execute((rank, half_points, tournament_row(id), entrant as i64))?;
    }
    Ok(())
}

/// Those that have not ended, and the latest of those that had just ended at the Unix time `now`.
pub fn current(db: &Connection, now: i64) -> Result<Vec<SavedTournament>> {
    let ended_since = now - limits::TOURNAMENT_KEPT.as_secs().cast_signed();
    let rest = "WHERE ended_at IS NULL OR ended_at > ? ORDER BY ended_at DESC NULLS FIRST LIMIT ?";
    db.prepare_cached(&format!("{HEADERS} {rest}"))?
        .query_map((ended_since, 2 * limits::TOURNAMENTS as i64), |row| whole(db, row))?
        .collect()
}

pub fn one(db: &Connection, id: TournamentId) -> Result<Option<SavedTournament>> {
    let mut select = db.prepare_cached(&format!("{HEADERS} WHERE t.id = ?"))?;
    select.query_row([tournament_row(id)], |row| whole(db, row)).optional()
}

/// The latest finished tournaments that a player was in, latest first.
pub fn past(db: &Connection, player: PlayerId) -> Result<Vec<PastTournament>> {
    db.prepare_cached(&format!(
        "SELECT h.*, rank, max(0, unixepoch() - ended_at) AS seconds_ago,
                (SELECT count(*) FROM entrants WHERE tournament = h.id) AS entrants
         FROM entrants CROSS JOIN ({HEADERS}) AS h ON h.id = tournament
         WHERE player = ? AND rank IS NOT NULL ORDER BY tournament DESC LIMIT ?"
    ))?
    .query_map((player.0, limits::PAST_TOURNAMENTS), |row| {
        Ok(PastTournament {
            info: header(row)?.info(row.get::<_, u16>("entrants")?.into()),
            rank: row.get("rank")?,
            seconds_ago: row.get::<_, i64>("seconds_ago")?.cast_unsigned(),
        })
    })?
    .collect()
}

/// Whether a player can still come back to a tournament.
pub fn holds_place(db: &Connection, player: PlayerId) -> Result<bool> {
    db.prepare_cached(
        "SELECT 1 FROM entrants CROSS JOIN tournaments ON id = tournament
         WHERE player = ? AND status != 'expelled' AND ended_at IS NULL",
    )?
    .exists([player.0])
}

fn whole(db: &Connection, row: &Row<'_>) -> Result<SavedTournament> {
    let header = header(row)?;
    let id = tournament_row(header.id);
    let entrants: Vec<SavedEntrant> = db
        .prepare_cached(
            "SELECT e.*, name, guest FROM entrants AS e LEFT JOIN players ON id = player
             WHERE tournament = ? ORDER BY number",
        )?
        .query_map([id], entrant)?
        .collect::<Result<_>>()?;
    let matchups = db
        .prepare_cached("SELECT * FROM ties WHERE tournament = ? ORDER BY number")?
        .query_map([id], |row| matchup(row, entrants.len(), header.format))?
        .collect::<Result<_>>()?;
    Ok(SavedTournament { header, entrants, matchups })
}

fn header(row: &Row<'_>) -> Result<TournamentHeader> {
    let (rounds, seconds): (Option<u16>, Option<u32>) = (row.get("rounds")?, row.get("seconds")?);
    let barred: String = row.get("barred")?;
    Ok(TournamentHeader {
        length: rounds.map(Length::Rounds).or(seconds.map(Length::Seconds)),
        closes_at: row.get("closes_at")?,
        paused_at: row.get("paused_at")?,
        is_featured: row.get("featured")?,
        device: row.get::<_, Option<[u8; 32]>>("device")?.map(PublicKey),
        barred: barred.split_whitespace().flat_map(str::parse).map(PlayerId).collect(),
        id: tournament_id(row.get("id")?),
        organiser: person(row, "organiser")?,
        spec: spec(row)?,
        format: row.get::<_, Option<String>>("format")?.map(|_| word(row, "format")).transpose()?,
        best_of: row.get("best_of")?,
        stage: word(row, "stage")?,
        ended_at: row.get("ended_at")?,
    })
}

fn entrant(row: &Row<'_>) -> Result<SavedEntrant> {
    let who = match row.get::<_, Option<String>>("level")? {
        Some(level) => Contender::Computer(read_level(&level).map_err(|_| damaged())?),
        None => Contender::Player { person: person(row, "player")?, is_bot: row.get("bot")? },
    };
    let (rating, absences) = (row.get("rating")?, row.get("absences")?);
    Ok(SavedEntrant {
        who,
        rating,
        status: word(row, "status")?,
        absences,
        is_remote: row.get("remote")?,
        final_rank: row.get("rank")?,
    })
}

fn matchup(row: &Row<'_>, entrants: usize, format: Option<Format>) -> Result<Matchup> {
    let winner = row.get::<_, Option<u8>>("winner")?.map(seat).transpose()?;
    let is_forfeit: Option<bool> = row.get("forfeit")?;
    let matchup = Matchup {
        round: row.get("round")?,
        slot: row.get("slot")?,
        first: row.get::<_, u16>("first")?.into(),
        second: row.get::<_, Option<u16>>("second")?.map(usize::from),
        wins: BySeat([row.get("first_wins")?, row.get("second_wins")?]),
        draws: row.get("draws")?,
        result: is_forfeit.map(|is_forfeit| MatchupResult { winner, is_forfeit }),
    };
    matchup.is_possible(entrants, format).then_some(matchup).ok_or_else(damaged)
}

fn person(row: &Row<'_>, id: &str) -> Result<Person> {
    Ok(Person { id: PlayerId(row.get(id)?), name: row.get("name")?, guest: row.get("guest")? })
}
