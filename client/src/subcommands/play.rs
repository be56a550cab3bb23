//! `wardroom play`: the computer, on a server inside this process.

use std::net::Ipv4Addr;

use wardroom_console::view::News;
use wardroom_console::{Intent, Mode};
use wardroom_protocol::PublicKey;
use wardroom_server::{Caller, Config, Server, StoreError};

use super::player::Player;
use crate::device::ThisMachine;
use crate::failure::Failure;

/// Whoever can open the solo store is its only caller, so there is nothing to prove.
const SOLO_KEY: PublicKey = PublicKey([0; 32]);

pub async fn run(player: &mut Player, intent: Intent) -> Result<(), Failure> {
    if matches!(intent, Intent::Share { .. }) && !player.has_screen() {
        return Err(Failure::usage(
            "--with needs a terminal's own screen, since a transcript would show both fleets.",
        ));
    }
    let seed = player.flags.seed;
    let start = |mut config: Config| {
        config.seed = seed;
        Server::start(config)
    };
    let (server, home) = match start(Config::saving_to(player.home.solo_store())) {
        Err(StoreError::InUse { .. }) => {
            player.tell(News::NotSaved).await;
            (start(Config::in_memory())?, None)
        }
        started => (started?, Some(player.home.clone())),
    };
    let caller = Caller::player(SOLO_KEY, Ipv4Addr::LOCALHOST.into());
    let settings = player.settings(Mode::Solo, intent, "solo".to_owned());
    player.play_on(server, caller, ThisMachine { home, hosted: None }, settings).await
}
