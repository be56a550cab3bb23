//! What one device, looping one request as fast as it can, does to everybody else's moves.

use std::convert::Infallible;

use serde_json::{Value, json};
use wardroom_protocol::{
    MatchId, MatchRef, Opponent, Recipient, Request, TableRef, TournamentSpec,
};

use crate::drive::Tables;
use crate::player::{Match, Player, board, open_table};
use crate::process::{Process, new_home};
use crate::{Result, rounded};

/// The requests that reach other people, the store or the computer.
fn loops() -> Vec<(&'static str, Vec<Request>)> {
    let id = MatchId(1);
    let tournament = TournamentSpec { spec: board(&[]), format: None, best_of: 1, length: None };
    let cancel = Request::Direct { id: None, direction: wardroom_protocol::Direction::Cancel };
    let expert = Request::NewMatch { spec: board(&["level=expert"]), opponent: Opponent::Computer };
    vec![
        ("tables", vec![open_table(&[]), Request::Leave, Request::Join(TableRef::default())]),
        ("chat", vec![Request::Say { to: Recipient::Lobby, text: "x".repeat(400) }]),
        (
            "records",
            vec![
                Request::History { page: 99_999, of: None },
                Request::Stats { of: Some("a0".into()) },
                Request::Top { game: "battleships".into(), of_bots: false, page: 99 },
            ],
        ),
        ("lists", vec![Request::List { page: 99 }, Request::Who { page: 99 }, Request::Games]),
        (
            "watching",
            vec![Request::Find(MatchRef::Number(id)), Request::Fetch { id, uid: None, from: 0 }],
        ),
        ("saving", vec![Request::Link { name: None }, Request::Seen { id }]),
        (
            "tournaments",
            vec![Request::OpenTournament(tournament), Request::Enter { id: None }, cancel],
        ),
        ("computer", vec![expert, Request::Leave]),
    ]
}

pub async fn run(matches: usize) -> Result<Value> {
    let server = Process::server(new_home()?)?;
    let tables = Tables::seat(matches, |n| Match::open(server.port, n.to_string())).await?;
    let calm = tables.paced(&server).await?.latency_ms(99);
    let mut report = json!({ "calm_p99_ms": rounded(calm) });
    for (name, requests) in loops() {
        let measure = tokio::select! {
            measure = tables.paced(&server) => measure?,
            Err(cause) = pester(server.port, name, &requests) => return Err(cause),
        };
        report[name] = json!(rounded(measure.latency_ms(99) / calm));
    }
    report["calm_again"] = json!(rounded(tables.paced(&server).await?.latency_ms(99) / calm));
    Ok(report)
}

/// Connects again whenever it is thrown off.
async fn pester(port: u16, name: &str, requests: &[Request]) -> Result<Infallible> {
    loop {
        let mut player = match Player::log_in(port, format!("{name} pest")).await {
            Err(cause) if cause.to_string().contains("too fast") => continue,
            logged_in => logged_in?,
        };
        for request in requests.iter().cycle() {
            if player.pester(request.clone()).await.is_err() {
                break;
            }
        }
    }
}
