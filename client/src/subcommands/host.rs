//! `wardroom host`: a server, a table, and what to tell a friend.

use std::net::Ipv4Addr;

use wardroom_console::address::DEFAULT_PORT;
use wardroom_console::{HostInfo, Intent, Mode, Settings};
use wardroom_server::Caller;

use super::listen::{self, Listening};
use super::player::Player;
use crate::cli::ServerFlags;
use crate::device::ThisMachine;
use crate::failure::Failure;

pub async fn run(player: &mut Player, intent: Intent, flags: &ServerFlags) -> Result<(), Failure> {
    let name = player.flags.name.clone().or_else(|| player.home.last_name());
    let label = name.map_or("a friend's table".to_owned(), |name| format!("{name}'s table"));
    let Listening { server, services, .. } =
        listen::start(&player.home, flags, DEFAULT_PORT, &label)?;
    let secret = player.home.key()?;
    let key = secret.public();
    let caller = Caller::player(key, Ipv4Addr::LOCALHOST.into()).hosting();
    let device =
        ThisMachine { hosted: Some(server.handle().clone()), ..ThisMachine::at(&player.home) };
    let host = HostInfo {
        addresses: services.addresses.clone(),
        is_announced: services.mdns.is_some(),
        takes_browsers: !flags.no_guests,
        has_password: flags.policy()?.password.is_some(),
        public_url: flags.public_url.clone(),
    };
    let settings = Settings {
        is_operator: true,
        lock_key: secret.lock_key(key),
        ..player.settings(Mode::Host(host), intent, key.to_string())
    };
    let played = player.play_on(server, caller, device, settings).await;
    services.close().await;
    played
}
