//! `wardroom` alone: a welcome, a name, and a choice of the other commands.

use wardroom_protocol::Refusal;
use wardroom_server::Versus;

use super::player::Player;
use super::{host, join, play};
use crate::cli::ServerFlags;
use crate::console::{Intent, ask_name, pick, read_name};
use crate::failure::Failure;
use crate::render::{Script, logo};
use crate::session::Address;

const CHOICES: &[(&str, &str)] = &[
    ("play", "against the computer"),
    ("host", "open a table for a friend"),
    ("join", "sit down at a friend's table"),
];

pub async fn run(player: &mut Player) -> Result<(), Failure> {
    let welcome = |out: &mut Script| {
        logo(out);
        out.say("Welcome aboard! `quit` or Ctrl-C leaves at any time, and `help` helps.");
    };
    player.tell(welcome).await;
    if player.flags.name.is_none() {
        let default = player.home.last_name();
        let asked = player
            .ask(|out| ask_name(default.as_ref(), out), |line| read_name(line, default.as_ref()));
        let Some(name) = asked.await else { return Ok(()) };
        player.flags.name = Some(name);
    }
    let ask = |out: &mut Script| pick::ask("What would you like to do?", CHOICES, "play", out);
    let choice = player.ask(ask, |line| pick::read(line, CHOICES, "play")).await;
    match choice.map(|index| CHOICES[index].0) {
        None => Ok(()),
        Some("play") => play::run(player, Intent::Ask(Versus::Computer)).await,
        Some("host") => {
            host::run(player, Intent::Ask(Versus::Person), &ServerFlags::default()).await
        }
        Some(_) => {
            let ask =
                |out: &mut Script| out.ask("The address that the host printed? (Enter to search)");
            let Some(address) = player.ask(ask, read_address).await else { return Ok(()) };
            join::run(player, address).await
        }
    }
}

fn read_address(line: &str) -> Result<Option<Address>, Refusal> {
    let typed = line.trim().trim_start_matches("wardroom join");
    (!typed.is_empty())
        .then(|| typed.parse())
        .transpose()
        .map_err(|text: String| Refusal::new("bad_address", text))
}
