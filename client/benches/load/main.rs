//! Measures the real `wardroom serve`, saving every move, beside a bare relay. Linux only.

mod archive;
mod churn;
mod drive;
mod player;
mod process;
mod relay;

use std::time::Duration;

use clap::Parser;
use serde_json::{Value, json};
use tokio::time::timeout;

use drive::{Measure, Tables};
use player::{Match, Player};
use process::Process;
use relay::Pair;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const LONGEST_RUN: Duration = Duration::from_secs(900);
/// About the pace of a person who knows what they want.
const EXPERT_MOVE_GAP: Duration = Duration::from_millis(250);

#[derive(Parser)]
struct Options {
    /// Players to seat
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(2..))]
    players: u32,
    /// Also measure latency with this many matches against the expert running
    #[arg(long, value_name = "MATCHES")]
    experts: Option<usize>,
    /// Instead, time start-up and the lists with 10,000 and with 100,000 matches stored
    #[arg(long)]
    archive: bool,
    /// Instead, watch memory while players join, play and vanish
    #[arg(long, value_name = "SECONDS")]
    churn: Option<u64>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Be the relay
    #[arg(long, hide = true)]
    relay: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let churn = options.churn.map(Duration::from_secs);
    let report = timeout(LONGEST_RUN + churn.unwrap_or_default(), async {
        match churn {
            _ if options.relay => relay::serve().await,
            _ if options.archive => archive::run().await,
            Some(length) => churn::run(length).await,
            None => beside_the_relay(options.players as usize / 2, options.experts).await,
        }
    });
    let report = report.await??;
    if options.json {
        println!("{report}");
    } else {
        print(&report, 0);
    }
    Ok(())
}

fn print(report: &Value, depth: usize) {
    for (name, value) in report.as_object().into_iter().flatten() {
        let label = format!("{:depth$}{}", "", name.replace('_', " "));
        if value.is_object() {
            println!("{label}");
            print(value, depth + 2);
        } else {
            println!("{label:32}{value}");
        }
    }
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

/// One after the other, since one process may not have descriptors enough for both.
async fn beside_the_relay(matches: usize, experts: Option<usize>) -> Result<Value> {
    let server = Process::server(process::new_home()?)?;
    let (port, idle_kib) = (server.port, server.resident_kib()?);
    let tables = Tables::seat(matches, |number| Match::open(port, format!("{number}"))).await?;
    let flat_out = tables.flat_out(&server).await?;
    let paced = tables.paced(&server).await?;
    let kib_per_player = (server.resident_kib()? - idle_kib) / (2 * matches) as f64;
    let with_experts = match experts {
        Some(count) => Some(beside_experts(&tables, &server, count).await?),
        None => None,
    };
    drop((server, tables));

    let relay = Process::relay()?;
    let pairs = Tables::seat(matches, |_| Pair::open(relay.port)).await?;
    let compare = |ours: &Measure, floor: Measure| {
        json!({
            "cpu_us_per_move": rounded(ours.cpu_us_per_move),
            "relay_cpu_us_per_move": rounded(floor.cpu_us_per_move),
            "ratio": rounded(ours.cpu_us_per_move / floor.cpu_us_per_move),
            "moves_per_s": ours.moves_per_s.round(),
            "p50_ms": rounded(ours.p50_ms),
            "p99_ms": rounded(ours.p99_ms),
        })
    };
    let mut report = json!({
        "players": 2 * matches,
        "flat_out": compare(&flat_out, pairs.flat_out(&relay).await?),
        "paced": compare(&paced, pairs.paced(&relay).await?),
        "kib_per_player": rounded(kib_per_player),
    });
    if let Some((measure, expert_moves)) = with_experts {
        report["with_experts"] = json!({
            "expert_moves": expert_moves,
            "p99_ms": rounded(measure.p99_ms),
            "p99_ratio": rounded(measure.p99_ms / paced.p99_ms),
        });
    }
    Ok(report)
}

/// The paced run again, and how many moves the expert made during it.
async fn beside_experts(
    tables: &Tables<Match>,
    server: &Process,
    count: usize,
) -> Result<(Measure, usize)> {
    let (port, moves) = (server.port, std::cell::Cell::new(0));
    let challenge = async |number: usize| -> Result<()> {
        let mut player = Player::log_in(port, format!("x{number}")).await?;
        loop {
            player.challenge_expert().await?;
            while player.trade_shots().await? {
                moves.set(moves.get() + 1);
                tokio::time::sleep(EXPERT_MOVE_GAP).await;
            }
        }
    };
    tokio::select! {
        measure = tables.paced(server) => Ok((measure?, moves.get())),
        failed = futures_util::future::try_join_all((0..count).map(challenge)) => {
            Err(failed.err().unwrap_or_else(|| "there were no matches against the expert".into()))
        }
    }
}
