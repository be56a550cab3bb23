//! Plays moves at any kind of table, in the same way, and measures them.

use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};

use crate::Result;
use crate::process::Process;

const SEATING_AT_ONCE: usize = 16;
const IN_FLIGHT: usize = 100;
const WARM_UP_MOVES: usize = 10_000;
const FLAT_OUT_MOVES: usize = 50_000;
const PACED_MOVES: usize = 4000;
/// 500 moves a second.
const PACED_GAP: Duration = Duration::from_millis(2);

pub trait Table: Send + 'static {
    /// Sends one shot, and waits until both players have heard its result.
    fn play_move(&mut self) -> impl Future<Output = Result<()>>;

    /// Pings, if a real client would by now.
    fn keep_alive(&mut self) -> impl Future<Output = Result<()>> + Send;
}

pub struct Tables<T>(Vec<Arc<Mutex<T>>>);

pub struct Measure {
    pub cpu_us_per_move: f64,
    pub moves_per_s: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
}

impl<T: Table> Tables<T> {
    pub async fn seat<F: Future<Output = Result<T>>>(
        count: usize,
        open: impl Fn(usize) -> F,
    ) -> Result<Self> {
        let opened =
            stream::iter(0..count).map(open).buffer_unordered(SEATING_AT_ONCE).map_ok(|table| {
                let table = Arc::new(Mutex::new(table));
                tokio::spawn(keep_alive(Arc::downgrade(&table)));
                table
            });
        Ok(Self(opened.try_collect().await?))
    }

    pub async fn flat_out(&self, process: &Process) -> Result<Measure> {
        self.play(process, WARM_UP_MOVES, None).await?;
        self.play(process, FLAT_OUT_MOVES, None).await
    }

    pub async fn paced(&self, process: &Process) -> Result<Measure> {
        self.play(process, PACED_MOVES, Some(PACED_GAP)).await
    }

    /// Takes the tables in rotation.
    pub async fn play(
        &self,
        process: &Process,
        moves: usize,
        gap: Option<Duration>,
    ) -> Result<Measure> {
        let (cpu, started) = (process.cpu_times()?, Instant::now());
        let play_one = async |number: usize| -> Result<Duration> {
            if let Some(gap) = gap {
                sleep_until(started + gap * number as u32).await;
            }
            let mut table = self.0[number % self.0.len()].lock().await;
            let sent = Instant::now();
            table.play_move().await?;
            Ok(sent.elapsed())
        };
        let mut latencies: Vec<Duration> =
            stream::iter(0..moves).map(play_one).buffer_unordered(IN_FLIGHT).try_collect().await?;
        let (cpu_us, elapsed) = (process.cpu_us_since(&cpu)?, started.elapsed());
        latencies.sort();
        let percentile = |rank: usize| latencies[moves * rank / 100].as_secs_f64() * 1000.0;
        Ok(Measure {
            cpu_us_per_move: cpu_us / moves as f64,
            moves_per_s: moves as f64 / elapsed.as_secs_f64(),
            p50_ms: percentile(50),
            p99_ms: percentile(99),
        })
    }
}

/// A failure here shows when the table's next move fails.
async fn keep_alive<T: Table>(table: Weak<Mutex<T>>) -> Result<()> {
    loop {
        sleep(Duration::from_secs(2)).await;
        table.upgrade().ok_or("the run is over")?.lock().await.keep_alive().await?;
    }
}
