//! `wardroom serve`: the server alone.

use std::io::{self, Write};

use wardroom_console::address::DEFAULT_PORT;

use super::listen::{self, Listening};
use super::{addresses, logs, signals};
use crate::cli::ServerFlags;
use crate::failure::Failure;
use crate::home::Home;

pub async fn run(flags: &ServerFlags) -> Result<(), Failure> {
    let _logs = logs::always();
    let stop = signals::stop_requested();
    let port = if flags.bind.is_some() { DEFAULT_PORT } else { port_from_environment()? };
    let Listening { server, bound, services } =
        listen::start(&Home::open()?, flags, port, "a Wardroom server")?;
    let _ = writeln!(io::stdout(), "Listening on port {}", bound.port());
    for address in addresses::reachable_at(bound) {
        let link =
            if flags.no_guests { String::new() } else { format!(", or at http://{address}/") };
        tracing::info!("players join with `wardroom join {address}`{link}");
    }
    if let Some(link) = &flags.public_url {
        tracing::info!("links and QR codes give {link}");
    }
    if !flags.no_guests {
        tracing::info!("`wardroom admin page` prints a link to the host's page");
    }
    tokio::select! {
        _ = stop => {}
        () = server.failed() => {}
    }
    let stopped = server.stop().await;
    services.close().await;
    Ok(stopped?)
}

fn port_from_environment() -> Result<u16, Failure> {
    let Some(port) = std::env::var("PORT").ok().filter(|port| !port.is_empty()) else {
        return Ok(DEFAULT_PORT);
    };
    port.trim().parse().map_err(|_| {
        Failure::usage(format!("PORT is “{port}”. Set it to a number from 0 to 65535."))
    })
}
