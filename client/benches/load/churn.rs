//! Whether memory stays flat while players join, play and vanish.

use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};
use wardroom_protocol::Request;

use crate::drive::Table;
use crate::player::{Match, Player, leave_a_table};
use crate::process::{Process, new_home};
use crate::{Result, swiss};

const ARRIVAL_GAP: Duration = Duration::from_millis(100);
const SAMPLES: u32 = 10;

pub async fn run(length: Duration) -> Result<Value> {
    let server = Process::server(new_home()?)?;
    let (port, started) = (server.port, Instant::now());
    let pairs = length.div_duration_f64(ARRIVAL_GAP) as u32;
    let visits = stream::iter(0..pairs).map(async |number| {
        sleep_until(started + ARRIVAL_GAP * number).await;
        visit(port, number).await
    });
    let samples = stream::iter(1..=SAMPLES).then(async |sample| {
        sleep_until(started + length * sample / SAMPLES).await;
        server.resident_kib()
    });
    let ((), kib): ((), Vec<f64>) =
        tokio::try_join!(visits.buffer_unordered(50).try_collect(), samples.try_collect())?;
    Ok(json!({"players": 2 * pairs, "resident_kib_at_each_tenth": kib}))
}

/// Two new names play a while and vanish without a word. In half of the matches one comes back
/// to resign; the other half are left for good. Now and then somebody leaves a table open, or
/// four people play a tournament.
async fn visit(port: u16, number: u32) -> Result<()> {
    if number.is_multiple_of(10) {
        leave_a_table(port, format!("t{number}")).await?;
    }
    if number.is_multiple_of(100) {
        swiss::play(&mut swiss::enter(port, &format!("s{number}-"), 4).await?).await?;
    }
    let mut table = Match::open(port, number.to_string()).await?;
    for _ in 0..number % 60 {
        table.play_move().await?;
    }
    drop(table);
    if number.is_multiple_of(2) {
        let mut player = Player::log_in(port, format!("a{number}")).await?;
        player.ask(Request::Resign { id: player.id()? }).await?;
    }
    Ok(())
}
