//! A whole Swiss tournament at 10×10 Battleships, with every entrant moving at once.

use std::time::Instant;

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use wardroom_protocol::{Entrant, Format, Notice, Request, Stage, TournamentSpec};

use crate::player::{MOVES_IN_A_MATCH, Player, board};
use crate::process::{Process, new_home};
use crate::{Result, rounded};

pub async fn run(entrants: usize) -> Result<Value> {
    let server = Process::server(new_home()?)?;
    let mut players = enter(server.port, "p", entrants).await?;
    let (start, before) = (Instant::now(), server.cpu_times()?);
    let played = play(&mut players).await?;
    let (seconds, cpu_us) = (start.elapsed().as_secs_f64(), server.cpu_us_since(&before)?);

    let matches = played.iter().map(|(matches, _)| matches).sum::<u32>() / 2;
    let points = played[0].1.iter().map(|it| u32::from(it.half_points)).sum::<u32>() / 2;
    Ok(json!({
        "entrants": played[0].1.len(),
        "matches": matches,
        "points": points,
        "seconds": rounded(seconds),
        "server_cpu_us_a_move": rounded(cpu_us / f64::from(matches * (MOVES_IN_A_MATCH + 2))),
        "server_mib": rounded(server.resident_kib()? / 1024.0),
    }))
}

/// Opens a tournament, and enters players whose names are `prefix` and a number.
pub async fn enter(port: u16, prefix: &str, entrants: usize) -> Result<Vec<Player>> {
    let mut players = Vec::new();
    for number in 0..entrants {
        let mut player = Player::log_in(port, format!("{prefix}{number}")).await?;
        if number == 0 {
            let (spec, format) = (board(&["sealed=off"]), Some(Format::Swiss));
            player
                .ask(Request::OpenTournament(TournamentSpec {
                    spec,
                    format,
                    best_of: 1,
                    length: None,
                }))
                .await?;
        }
        player.ask(Request::Enter { id: None }).await?;
        players.push(player);
    }
    Ok(players)
}

/// Plays the first player's tournament to its end.
pub async fn play(players: &mut [Player]) -> Result<Vec<(u32, Vec<Entrant>)>> {
    players
        .first_mut()
        .ok_or("no entrants")?
        .send(Request::Direct { id: None, direction: wardroom_protocol::Direction::Begin })
        .await?;
    try_join_all(players.iter_mut().map(compete)).await
}

/// Returns how many matches they played, and the final standings.
async fn compete(player: &mut Player) -> Result<(u32, Vec<Entrant>)> {
    let mut matches = 0;
    player.send(Request::Ready).await?;
    loop {
        player.keep_alive().await?;
        match player.until(Some).await? {
            Notice::Step { step, .. } => player.answer(&step).await?,
            Notice::Over(_) => {
                matches += 1;
                player.send(Request::Ready).await?;
            }
            Notice::Tournament(it) if it.info.stage == Stage::Finished => {
                return Ok((matches, it.standings));
            }
            _ => {}
        }
    }
}
