//! Measures the real `wardroom serve`, saving every move, beside a bare relay. Linux only.

mod archive;
mod browser;
mod churn;
mod contest;
mod counted;
mod drive;
mod lobby;
mod monitoring;
mod moves;
mod netcat;
mod nuisance;
mod player;
mod process;
mod relay;
mod sealed;
mod swiss;
mod typist;

use std::time::Duration;

use browser::Browser;
use clap::{Parser, ValueEnum};
use netcat::Netcat;
use player::Match;
use serde_json::Value;
use tokio::time::timeout;
use typist::TypedMatch;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const LONGEST_RUN: Duration = Duration::from_secs(900);

#[derive(Parser)]
struct Options {
    /// Players to seat
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(2..))]
    players: u32,
    /// How the players connect
    #[arg(long, value_enum, default_value_t = Via::Client)]
    #[arg(conflicts_with_all = ["archive", "churn", "contest", "lobby", "monitoring", "nuisance", "sealed", "swiss"])]
    via: Via,
    /// Also measure latency with this many matches against the expert running
    #[arg(long, value_name = "MATCHES")]
    experts: Option<usize>,
    /// Instead, time start-up, a login and the lists with ten times the matches stored
    #[arg(long)]
    archive: bool,
    /// Instead, watch memory while players join, play and vanish
    #[arg(long, value_name = "SECONDS")]
    churn: Option<u64>,
    /// Instead, count the messages that each arrival costs a lobby of `--players` people
    #[arg(long)]
    lobby: bool,
    /// Instead, compare a server that has metrics and its usual log with one that has neither
    #[arg(long)]
    monitoring: bool,
    /// Instead, measure how much one device that floods the server delays the others
    #[arg(long)]
    nuisance: bool,
    /// Instead, compare a shot at a sealed fleet with one at an open fleet
    #[arg(long)]
    sealed: bool,
    /// Instead, play a Swiss tournament of this many to its end
    #[arg(long, value_name = "ENTRANTS")]
    swiss: Option<usize>,
    /// Instead, compare a bot's games a minute in a contest and through `join`
    #[arg(long)]
    contest: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Be the relay
    #[arg(long, hide = true)]
    relay: bool,
    /// Be the bot
    #[arg(long, hide = true)]
    bot: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Via {
    /// Wardroom's own protocol
    Client,
    /// The page's WebSocket
    Browser,
    /// Lines of text, as on netcat
    Text,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    if options.bot {
        return contest::be_the_bot();
    }
    let descriptors = rlimit::increase_nofile_limit(u64::MAX)?;
    let churn = options.churn.map(Duration::from_secs);
    let report = timeout(LONGEST_RUN + churn.unwrap_or_default(), async {
        match churn {
            _ if options.relay => relay::serve().await,
            _ if options.archive => archive::run().await,
            _ if options.lobby => lobby::run(options.players as usize).await,
            _ if options.monitoring => monitoring::run(options.players as usize / 2).await,
            _ if options.sealed => sealed::run(options.players as usize / 2).await,
            _ if options.nuisance => nuisance::run(options.players as usize / 2).await,
            _ if options.contest => contest::run(),
            _ if let Some(entrants) = options.swiss => swiss::run(entrants).await,
            Some(length) => churn::run(length).await,
            None => measure_moves(&options, descriptors).await,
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

async fn measure_moves(options: &Options, descriptors: u64) -> Result<Value> {
    let (matches, experts) = (options.players as usize / 2, options.experts);
    match options.via {
        Via::Client => moves::run(Match::open, matches, experts, descriptors).await,
        Via::Browser => {
            moves::run(TypedMatch::<Browser>::open, matches, experts, descriptors).await
        }
        Via::Text => moves::run(TypedMatch::<Netcat>::open, matches, experts, descriptors).await,
    }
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
