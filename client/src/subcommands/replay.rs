//! `wardroom replay`: a saved match, on a server inside this process that holds nothing else.

use std::net::Ipv4Addr;

use wardroom_console::{Intent, Login, Mode, Settings, Typed};
use wardroom_games::catalog::Scoresheet;
use wardroom_protocol::PublicKey;
use wardroom_protocol::text::Name;
use wardroom_server::{Caller, Config, Server};

use super::player::Player;
use crate::device::ThisMachine;
use crate::failure::Failure;

pub async fn run(player: &mut Player, sheet: Scoresheet) -> Result<(), Failure> {
    let mut config = Config::in_memory();
    config.first_match = Some(sheet);
    let settings = Settings {
        login: Name::new("Onlooker").ok().map(Login::Name),
        remembers_name: false,
        ..player.settings(Mode::Solo, Intent::Lobby, "replay".to_owned())
    };
    let lines = [Typed::Scripted("replay 1".to_owned())]
        .into_iter()
        .chain(player.flags.json.then_some(Typed::End));
    player.terminal.put_back(lines.collect());
    let caller = Caller::player(PublicKey([1; 32]), Ipv4Addr::LOCALHOST.into());
    player.play_on(Server::start(config)?, caller, ThisMachine::default(), settings).await
}
