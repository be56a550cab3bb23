//! A whole Swiss tournament at 10×10 Battleships, with every entrant moving at once.

use std::time::Instant;

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use wardroom_protocol::{Capabilities, Entrant, Notice, Request, Stage};

use crate::player::{MOVES_IN_A_MATCH, Player, SIZE};
use crate::process::{Process, new_home};
use crate::{Result, rounded};

/// What a client must offer to take part in a tournament.
pub const OFFER: Capabilities =
    Capabilities::LASTING_TABLES.union(Capabilities::TOURNAMENTS).union(Capabilities::HOUSE_RULES);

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
        let mut player = Player::log_in_offering(port, format!("{prefix}{number}"), OFFER).await?;
        if number == 0 {
            let options = vec![SIZE.to_string(), "swiss".to_owned()];
            player.ask(Request::OpenTournament { game: "battleships".into(), options }).await?;
        }
        player.ask(Request::Enter { id: None }).await?;
        players.push(player);
    }
    Ok(players)
}

/// Plays the first player's tournament to its end.
pub async fn play(players: &mut [Player]) -> Result<Vec<(u32, Vec<Entrant>)>> {
    players.first_mut().ok_or("no entrants")?.send(Request::Begin).await?;
    try_join_all(players.iter_mut().map(compete)).await
}

/// Returns how many matches they played, and the final standings.
async fn compete(player: &mut Player) -> Result<(u32, Vec<Entrant>)> {
    let (mut matches, mut standings) = (0, Vec::new());
    player.send(Request::Ready).await?;
    loop {
        player.keep_alive().await?;
        match player.until(Some).await? {
            Notice::Step { step, .. } => player.answer(&step).await?,
            Notice::Over { .. } => {
                matches += 1;
                player.send(Request::Ready).await?;
            }
            Notice::Entrants(rows) => standings.extend(rows),
            Notice::Tournament(mut tournament) if tournament.info.stage == Stage::Finished => {
                standings.append(&mut tournament.standings);
                return Ok((matches, standings));
            }
            Notice::Tournament(_) => standings.clear(),
            _ => {}
        }
    }
}
