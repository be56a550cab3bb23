//! How many messages one arrival costs, in lobbies of different sizes.

use futures_util::future::try_join_all;
use serde_json::{Map, Value, json};
use wardroom_protocol::Request;

use crate::player::{Player, open_table};
use crate::process::{Process, new_home};
use crate::{Result, rounded};

/// The largest lobby that, with a visitor, is still told of each new table.
const LARGEST_TOLD: usize = 99;
const VISITORS: usize = 300;
/// Requests made at once, so that they share the server's commits.
const BATCH: usize = 50;

pub async fn run(people: usize) -> Result<Value> {
    let sizes = [LARGEST_TOLD, people / 10, people];
    let reports = try_join_all(sizes.map(measure)).await?;
    let labels = sizes.map(|size| format!("lobby_of_{size}"));
    Ok(labels.into_iter().zip(reports).collect::<Map<_, _>>().into())
}

async fn measure(size: usize) -> Result<Value> {
    let server = Process::server(new_home()?)?;
    let mut lobby = Vec::new();
    while lobby.len() < size {
        let numbers = lobby.len()..size.min(lobby.len() + BATCH);
        let batch = numbers.map(|number| Player::log_in(server.port, format!("a{number}")));
        lobby.extend(try_join_all(batch).await?);
        keep_alive(&mut lobby).await?;
    }
    let while_filling = count_unread(&mut lobby).await?;

    let mut to_visitors = 0;
    for number in 0..VISITORS {
        to_visitors += visit(server.port, number).await?;
        keep_alive(&mut lobby).await?;
    }
    let to_lobby = count_unread(&mut lobby).await?;
    let per_arrival = |messages: usize| rounded(messages as f64 / VISITORS as f64);
    Ok(json!({
        "arrivals": VISITORS,
        "messages_per_arrival": per_arrival(to_visitors + to_lobby),
        "of_those_to_the_lobby": per_arrival(to_lobby),
        "unasked_while_it_filled": while_filling,
    }))
}

/// Somebody new lists, opens a table and goes. Half close their table, and half just vanish.
/// Returns the number of messages that they received.
async fn visit(port: u16, number: usize) -> Result<usize> {
    let mut visitor = Player::log_in(port, format!("b{number}")).await?;
    visitor.ask(Request::List { page: 1 }).await?;
    visitor.ask(open_table(&[])).await?;
    if number.is_multiple_of(2) {
        visitor.ask(Request::Leave).await?;
    }
    Ok(visitor.heard)
}

async fn keep_alive(lobby: &mut [Player]) -> Result<()> {
    for player in lobby {
        player.keep_alive().await?;
    }
    Ok(())
}

/// Reads all that the lobby has been sent, and counts it. Each person asks for a `Listing`, which
/// comes after anything sent earlier.
async fn count_unread(lobby: &mut [Player]) -> Result<usize> {
    let mut unread = 0;
    for batch in lobby.chunks_mut(BATCH) {
        let counts = batch.iter_mut().map(async |player| -> Result<usize> {
            let before = player.heard;
            player.ask(Request::List { page: 1 }).await?;
            Ok(player.heard - before - 1)
        });
        unread += try_join_all(counts).await?.into_iter().sum::<usize>();
    }
    Ok(unread)
}
