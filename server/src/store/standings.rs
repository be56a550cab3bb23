//! Ratings and tallies, which change in the same transaction as the result.
//!
//! `now` is a Unix time.

use rusqlite::{Connection, OptionalExtension, Result, Row};
use skillratings::glicko2::Glicko2Rating;
use wardroom_protocol::{BySeat, MatchId, Reply, Ruling, Scoring, Standing, Tally};

use super::columns::row_id;
use super::rating::{after_absence, after_match, points, score};
use super::stats::tally;
use crate::records::{PlayerId, SavedMatch};

const TOP_ROWS: usize = 10;

/// Adds a result to both players' tallies, if it counts there.
pub fn count(db: &Connection, saved: &SavedMatch, ruling: Ruling) -> Result<()> {
    if ruling.scoring < Scoring::Tally {
        return Ok(());
    }
    let mut count = db.prepare_cached(
        "INSERT INTO standings (game, player, wins, losses, draws) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET wins = wins + ?3, losses = losses + ?4, draws = draws + ?5",
    )?;
    for (seat, person) in saved.pairing.seated().filter(|&(seat, _)| ruling.spared != Some(seat)) {
        let result = tally(ruling.outcome.result, seat);
        let game = &saved.pairing.spec.game;
        count.execute((game, person.id.0, result.wins, result.losses, result.draws))?;
    }
    Ok(())
}

/// Changes the ratings that the result moves. It has been [counted](count), so they have rows.
pub fn rate(db: &Connection, saved: &SavedMatch, ruling: Ruling, now: i64) -> Result<()> {
    if !ruling.is_rated_for(None) {
        return Ok(());
    }
    let (id, game) = (row_id(saved.id), &saved.pairing.spec.game);
    let mut before = BySeat::<Glicko2Rating>::default();
    for (seat, person) in saved.pairing.seated() {
        before[seat] = db
            .prepare_cached("SELECT * FROM standings WHERE game = ? AND player = ?")?
            .query_row((game, person.id.0), |row| current_rating(row, now))
            .optional()?
            .flatten()
            .unwrap_or_default();
    }
    let after = after_match(before, ruling.outcome.winner());
    for (seat, person) in
        saved.pairing.seated().filter(|&(seat, _)| ruling.is_rated_for(Some(seat)))
    {
        let (player, new) = (person.id.0, after[seat]);
        db.prepare_cached(
            "UPDATE standings SET rating = ?, deviation = ?, volatility = ?, score = ?, rated_at = ?
             WHERE game = ? AND player = ?",
        )?
        .execute((new.rating, new.deviation, new.volatility, score(new), now, game, player))?;
        db.prepare_cached(
            "UPDATE appearances SET rating_before = ?, rating_after = ?
             WHERE player = ? AND match = ?",
        )?
        .execute((points(before[seat]), points(new), player, id))?;
    }
    Ok(())
}

fn current_rating(row: &Row<'_>, now: i64) -> Result<Option<Glicko2Rating>> {
    let Some(rating) = row.get("rating")? else { return Ok(None) };
    let (deviation, volatility) = (row.get("deviation")?, row.get("volatility")?);
    let seconds_away = now.saturating_sub(row.get("rated_at")?);
    Ok(Some(after_absence(Glicko2Rating { rating, deviation, volatility }, seconds_away)))
}

/// A player's rating before and after a match, if it was rated.
pub fn rating_change(db: &Connection, player: PlayerId, id: MatchId) -> Result<Option<Reply>> {
    db.prepare_cached(
        "SELECT rating_before, rating_after, wins, losses, draws
         FROM appearances JOIN matches ON matches.id = match
         JOIN standings ON standings.player = ?1 AND standings.game = matches.game
         WHERE appearances.player = ?1 AND match = ?2 AND rating_after IS NOT NULL",
    )?
    .query_row((player.0, row_id(id)), |row| {
        let (before, after, wins, losses, draws) = row.try_into()?;
        Ok(Reply::Rating { before, after, tally: Tally { wins, losses, draws } })
    })
    .optional()
}

/// The best players who are not banned: by score in a rated game, and otherwise by wins.
///
/// A stored score can only be too high, so rows are read best first until none can beat those
/// found. Any that has fallen is saved, so that absent players sink and are not read again.
pub fn top(
    db: &Connection,
    game: &str,
    of_bots: bool,
    count: usize,
    now: i64,
) -> Result<Vec<Standing>> {
    let mut best: Vec<(Option<f64>, Standing)> = Vec::new();
    let mut fallen: Vec<(i64, Option<f64>)> = Vec::new();
    let mut select = db.prepare_cached(
        "SELECT s.*, name FROM standings AS s CROSS JOIN players ON id = player
         WHERE game = ? AND bot = ? AND id NOT IN (SELECT player FROM sanctions WHERE kind = 'ban')
         ORDER BY score DESC, wins DESC, losses",
    )?;
    let mut rows = select.query((game, of_bots))?;
    while let Some(row) = rows.next()? {
        let stored: Option<f64> = row.get("score")?;
        if best.get(count - 1).is_some_and(|(last, _)| stored <= *last) {
            break;
        }
        let rating = current_rating(row, now)?;
        let current = rating.map(score);
        if current < stored {
            fallen.push((row.get("player")?, current));
        }
        let rank = best.partition_point(|(better, _)| *better >= current);
        best.insert(rank, (current, standing(row, rating)?));
        best.truncate(count);
    }
    drop(rows);
    for (player, current) in fallen {
        db.prepare_cached("UPDATE standings SET score = ? WHERE game = ? AND player = ?")?
            .execute((current, game, player))?;
    }
    Ok(best.into_iter().map(|(_, standing)| standing).collect())
}

/// Moves a player to the bots' list, or back to the people's.
pub fn mark_bot(db: &Connection, player: PlayerId, is_bot: bool) -> Result<()> {
    db.prepare_cached("UPDATE players SET bot = ?1 WHERE id = ?2 AND bot != ?1")?
        .execute((is_bot, player.0))
        .map(drop)
}

/// A player's rating in a game, which is a newcomer's if they have none.
pub fn rating(db: &Connection, player: PlayerId, game: &str) -> Result<i32> {
    let rated = db
        .prepare_cached("SELECT * FROM standings WHERE game = ? AND player = ?")?
        .query_row((game, player.0), |row| current_rating(row, 0))
        .optional()?;
    Ok(points(rated.flatten().unwrap_or_default()))
}

fn standing(row: &Row<'_>, rating: Option<Glicko2Rating>) -> Result<Standing> {
    let deviation = rating.map(|rating| rating.deviation.round() as u32);
    Ok(Standing {
        name: row.get("name")?,
        rating: rating.map(points),
        deviation,
        provisional: deviation > Some(crate::limits::PROVISIONAL_DEVIATION),
        wins: row.get("wins")?,
        losses: row.get("losses")?,
        draws: row.get("draws")?,
    })
}

/// A page that is out of range gets the nearest.
pub fn page(
    db: &Connection,
    game: &str,
    of_bots: bool,
    page: u32,
) -> Result<wardroom_protocol::Ranking> {
    let page = page.clamp(1, crate::limits::TOP_PAGES);
    let (before, end) = ((page as usize - 1) * TOP_ROWS, page as usize * TOP_ROWS);
    let best = top(db, game, of_bots, end + 1, super::read::unix_time(db)?)?;
    Ok(wardroom_protocol::Ranking {
        game: game.to_owned(),
        of_bots,
        first_place: before as u32 + 1,
        next_page: (best.len() > end && page < crate::limits::TOP_PAGES).then_some(page + 1),
        players: best.into_iter().take(end).skip(before).collect(),
    })
}
