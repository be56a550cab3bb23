//! `wardroom host`: a server, a table, and what to tell a friend.

use std::net::{Ipv4Addr, SocketAddr};

use serde_json::json;
use wardroom_server::Caller;

use super::Player;
use super::listen::{self, Listening};
use crate::cli::ServerFlags;
use crate::console::{Intent, Venue};
use crate::failure::Failure;
use crate::render::{Line, Script, Tone};
use crate::session::{DEFAULT_PORT, Link, Session};

const ADDRESSES_SHOWN: usize = 3;

pub async fn run(player: &mut Player, intent: Intent, flags: &ServerFlags) -> Result<(), Failure> {
    let name = player.flags.name.clone().or_else(|| player.home.last_name());
    let label = name.map_or("a friend's table".to_owned(), |name| format!("{name}'s table"));
    let Listening { server, bound, beacon } =
        listen::start(&player.home, flags, DEFAULT_PORT, &label)?;
    let key = player.home.key()?.public();
    let session = Session {
        link: Link::in_process(server.handle(), Caller::player(key, Ipv4Addr::LOCALHOST.into())),
        home: Some(player.home.clone()),
        hosted: Some(server.handle().clone()),
    };
    let venue =
        Venue::Hosting { invitation: invitation(&listen::reachable_at(bound), beacon.is_some()) };
    let settings = player.settings(venue, intent, key.to_string());
    player.play_on(server, session, settings).await
}

fn invitation(addresses: &[SocketAddr], is_announced: bool) -> Script {
    let mut out = Script::default();
    out.say(if is_announced {
        "Tell your friend to run `wardroom join`, or if that finds nothing:"
    } else {
        "Tell your friend to run:"
    });
    for address in addresses.iter().take(ADDRESSES_SHOWN) {
        let short = if address.port() == DEFAULT_PORT {
            address.ip().to_string()
        } else {
            address.to_string()
        };
        out.say(Line::toned(Tone::Command, format!("  wardroom join {short}")));
    }
    if addresses.iter().all(|address| address.ip().is_loopback()) {
        out.murmur("Only this machine can reach that address.");
    }
    let all: Vec<String> = addresses.iter().map(ToString::to_string).collect();
    out.event(json!({"event": "hosting", "port": addresses.first().map(SocketAddr::port), "addresses": all}));
    out
}
