//! Each player's running totals, which change in the same transaction as the result.

use rusqlite::{Connection, Result, Row};
use wardroom_games::catalog::{self, MatchConfig};
use wardroom_protocol::text::fold;
use wardroom_protocol::{
    BoardRecord, GameRecord, Level, MatchResult, OpponentRecord, Ruling, Seat, Stats, Tally,
};

use super::columns::spec;
use crate::limits::STATS_ROWS;
use crate::records::{Person, PlayerId, SavedMatch};

/// One match's result, for one seat.
pub fn tally(result: MatchResult, seat: Seat) -> Tally {
    let mut tally = Tally::default();
    match result {
        MatchResult::Won(winner) if winner == seat => tally.wins = 1,
        MatchResult::Won(_) | MatchResult::BothLost => tally.losses = 1,
        MatchResult::Drawn => tally.draws = 1,
        MatchResult::Void => {}
    }
    tally
}

/// The totals of a player's public matches alone are kept under the negative of their number.
fn public_ledger(player: PlayerId) -> PlayerId {
    PlayerId(-player.0)
}

/// Adds a result to both players' totals, if it counts there.
pub fn add(db: &Connection, saved: &SavedMatch, ruling: Ruling) -> Result<()> {
    let outcome = ruling.outcome;
    if !ruling.is_counted() {
        return Ok(());
    }
    let Some(config) = MatchConfig::from_spec(&saved.pairing.spec) else { return Ok(()) };
    let (game, level) = (&config.spec.game, config.level.map_or("", Level::name));
    let ledgers = |(seat, person): (Seat, &Person)| {
        let public = (!config.private).then(|| public_ledger(person.id));
        let own = person.id;
        [own].into_iter().chain(public).map(move |ledger| (seat, own, ledger.0))
    };
    for (seat, own, player) in saved.pairing.seated().flat_map(ledgers) {
        // A guest who has gone can never ask for their totals.
        let mut holds_name =
            db.prepare_cached("SELECT 1 FROM players WHERE id = ? AND folded IS NOT NULL")?;
        if !holds_name.exists([own.0])? {
            continue;
        }
        let Tally { wins, losses, draws } = tally(outcome.result, seat);
        db.prepare_cached(
            "INSERT INTO game_totals VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET
             wins = wins + ?4, losses = losses + ?5, draws = draws + ?6",
        )?
        .execute((player, game, level, wins, losses, draws))?;
        if let Some(opponent) = &saved.pairing.people[seat.other()] {
            add_against(db, player, &opponent.name, tally(outcome.result, seat))?;
        }
        let played = saved.played_by(seat);
        let moves: Vec<&str> = played.iter().map(AsRef::as_ref).collect();
        if outcome.winner() == Some(seat)
            && let Some(shots) = config.game.shots_to_win(outcome, &moves)
        {
            db.prepare_cached(
                "INSERT INTO board_totals VALUES (?1, ?2, ?3, 1, ?4)
                 ON CONFLICT DO UPDATE SET wins = wins + 1, shots = shots + ?4",
            )?
            .execute((player, game, config.board().join(" "), shots))?;
        }
    }
    Ok(())
}

/// Moves everybody's record against `from` to the name `to`, adding it to any that is there.
pub fn rename_opponent(db: &Connection, from: &str, to: &str) -> Result<()> {
    type Totals = (i64, u32, u32, u32);
    let moved: Vec<Totals> = db
        .prepare_cached(
            "DELETE FROM opponent_totals WHERE folded = ? RETURNING player, wins, losses, draws",
        )?
        .query_map([fold(from)], |row| row.try_into())?
        .collect::<Result<_>>()?;
    moved.into_iter().try_for_each(|(player, wins, losses, draws)| {
        add_against(db, player, to, Tally { wins, losses, draws })
    })
}

fn add_against(db: &Connection, player: i64, opponent: &str, tally: Tally) -> Result<()> {
    db.prepare_cached(
        "INSERT INTO opponent_totals VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
         SET name = ?3, wins = wins + ?4, losses = losses + ?5, draws = draws + ?6",
    )?
    .execute((player, fold(opponent), opponent, tally.wins, tally.losses, tally.draws))
    .map(drop)
}

pub fn forget(db: &Connection, player: PlayerId) -> Result<()> {
    for delete in [
        "DELETE FROM game_totals WHERE player = ?",
        "DELETE FROM board_totals WHERE player = ?",
        "DELETE FROM opponent_totals WHERE player = ?",
    ] {
        for ledger in [player, public_ledger(player)] {
            db.prepare_cached(delete)?.execute([ledger.0])?;
        }
    }
    Ok(())
}

pub fn public(db: &Connection, member: Person) -> Result<Stats> {
    Ok(Stats { of: Some(member.name), ..of(db, public_ledger(member.id))? })
}

pub fn of(db: &Connection, player: PlayerId) -> Result<Stats> {
    Ok(Stats {
        of: None,
        games: games(db, player)?,
        boards: boards(db, player)?,
        opponents: opponents(db, player)?,
    })
}

fn games(db: &Connection, player: PlayerId) -> Result<Vec<GameRecord>> {
    let mut games: Vec<GameRecord> = db
        .prepare_cached(
            "SELECT game, nullif(level, ''), wins, losses, draws FROM game_totals WHERE player = ?",
        )?
        .query_map([player.0], |row| {
            Ok(GameRecord { game: row.get(0)?, level: row.get(1)?, tally: read_tally(row)? })
        })?
        .collect::<Result<_>>()?;
    games.sort_by_key(|record| {
        let game = catalog::games().position(|game| game.name == record.game);
        (game, Level::ALL.iter().position(|level| Some(level.name()) == record.level.as_deref()))
    });
    Ok(games)
}

fn boards(db: &Connection, player: PlayerId) -> Result<Vec<BoardRecord>> {
    db.prepare_cached(
        "SELECT * FROM board_totals WHERE player = ? ORDER BY wins DESC, game, options LIMIT ?",
    )?
    .query_map((player.0, STATS_ROWS), |row| {
        let shots = row.get::<_, i64>("shots")?.cast_unsigned();
        Ok(BoardRecord { spec: spec(row)?, wins: row.get("wins")?, shots })
    })?
    .collect()
}

fn opponents(db: &Connection, player: PlayerId) -> Result<Vec<OpponentRecord>> {
    db.prepare_cached(
        "SELECT * FROM opponent_totals INDEXED BY most_played WHERE player = ?
         ORDER BY wins + losses + draws DESC LIMIT ?",
    )?
    .query_map((player.0, STATS_ROWS), |row| {
        Ok(OpponentRecord { name: row.get("name")?, tally: read_tally(row)? })
    })?
    .collect()
}

fn read_tally(row: &Row<'_>) -> Result<Tally> {
    Ok(Tally { wins: row.get("wins")?, losses: row.get("losses")?, draws: row.get("draws")? })
}
