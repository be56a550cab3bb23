//! `wardroom join`: a seat at somebody else's server.

use serde_json::json;
use wardroom_protocol::SecretKey;

use super::player::Player;
use crate::console::{Intent, Venue, pick};
use crate::discovery;
use crate::failure::Failure;
use crate::render::Script;
use crate::session::{Address, Dialled, Link, Session, dial, dial_sighting};

const WHAT_TO_TRY: &str = "Try `wardroom join ADDRESS` with the address that the host printed. \
    Check that the host's firewall lets Wardroom in, and that neither of you is on guest Wi-Fi.";

pub async fn run(player: &mut Player, address: Option<Address>) -> Result<(), Failure> {
    let key = player.home.key()?;
    let dialled = match address {
        Some(address) => Some(dial(&address, &key).await.map_err(Failure::new)?),
        None => find(player, &key).await?,
    };
    let Some(dialled) = dialled else { return Ok(()) };
    if player.home.key_has_changed(&dialled.address.to_string(), dialled.server) {
        let text = format!(
            "{} has a new key: it is not the server that you met there before.",
            dialled.address
        );
        player.tell(|out| out.notice("new_server_key", &text)).await;
    }
    let intent = dialled.address.table.clone().map_or(Intent::Lobby, Intent::Join);
    let settings = player.settings(Venue::Visiting, intent, dialled.server.to_string());
    let session = Session {
        link: Link::over_tcp(dialled, key),
        home: Some(player.home.clone()),
        hosted: None,
        idle_limit: None,
    };
    Ok(session.run(settings, &mut player.frontend).await?)
}

/// Searches the local network. `None` if the player leaves without choosing a server.
async fn find(player: &mut Player, key: &SecretKey) -> Result<Option<Dialled>, Failure> {
    player.tell(|out| out.murmur("Looking for a server on your network…")).await;
    let cannot_search =
        |cause| Failure::new(format!("Cannot search the network ({cause}). {WHAT_TO_TRY}"));
    let servers = discovery::search(None).await.map_err(cannot_search)?;
    let places: Vec<String> = servers
        .iter()
        .map(|server| Address::all_of(server).iter().take(1).map(Address::to_string).collect())
        .collect();
    let choices: Vec<(&str, &str)> = places
        .iter()
        .zip(&servers)
        .map(|(place, server)| (place.as_str(), server.label.as_str()))
        .collect();
    let chosen = match choices.as_slice() {
        [] => {
            return Err(Failure::new(format!(
                "No server was found on this network. {WHAT_TO_TRY}"
            )));
        }
        [_] => Some(0),
        several => {
            let ask = |out: &mut Script| {
                pick::ask("Which server?", several, "1", out);
                let servers: Vec<_> = several
                    .iter()
                    .map(|(address, label)| json!({"address": address, "label": label}))
                    .collect();
                out.event(json!({"event": "servers", "servers": servers}));
            };
            player.ask(ask, |line| pick::read(line, several, "1")).await
        }
    };
    let Some(index) = chosen else { return Ok(None) };
    let dialled = dial_sighting(&servers[index], key).await.map_err(Failure::new)?;
    player
        .tell(|out| out.murmur(&format!("Found {} at {}.", choices[index].1, dialled.address)))
        .await;
    Ok(Some(dialled))
}
