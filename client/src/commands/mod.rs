//! One file a command. Wiring only.

mod advise;
mod host;
mod join;
mod listen;
mod logs;
mod menu;
mod play;
mod player;
mod serve;
mod signals;

use std::io::Write;

use clap::CommandFactory;
use wardroom_server::Versus;

use crate::cli::{Cli, Command, GameWords};
use crate::console::Intent;
use crate::failure::Failure;
use crate::games::read_spec;
use player::seated;

pub async fn run(Cli { command, flags }: Cli) -> Result<(), Failure> {
    if flags.seed.is_some() && !matches!(command, None | Some(Command::Play { .. })) {
        return Err(Failure::usage(
            "--seed is for `play`: on a server it would give every deal away.",
        ));
    }
    match command {
        None if flags.json => {
            let intent = intent(&GameWords { words: Vec::new() }, Versus::Computer)?;
            seated(flags, async |player| play::run(player, intent).await).await
        }
        None => seated(flags, menu::run).await,
        Some(Command::Play { game }) => {
            let intent = intent(&game, Versus::Computer)?;
            seated(flags, async |player| play::run(player, intent).await).await
        }
        Some(Command::Host { game, server }) => {
            let intent = intent(&game, Versus::Person)?;
            seated(flags, async |player| host::run(player, intent, &server).await).await
        }
        Some(Command::Join { address }) => {
            let address = address.map(|typed| typed.parse()).transpose().map_err(Failure::usage)?;
            seated(flags, async |player| join::run(player, address).await).await
        }
        Some(Command::Serve { server }) => serve::run(&server).await,
        Some(Command::Advise { options }) => {
            let sea = advise::read_sea(&options)?;
            seated(flags, async |player| advise::run(player, sea).await).await
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wardroom", &mut script);
            std::io::stdout()
                .write_all(&script)
                .map_err(|cause| Failure::new(format!("Cannot print: {cause}.")))
        }
    }
}

fn intent(game: &GameWords, versus: Versus) -> Result<Intent, Failure> {
    let spec = read_spec(&game.words, versus).map_err(Failure::usage)?;
    Ok(Intent::Begin { spec, versus, is_named: !game.words.is_empty() })
}
