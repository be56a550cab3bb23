//! The program's subcommands, one file each. They only wire the other modules together.

mod addresses;
mod admin;
mod advise;
mod contest;
mod host;
mod join;
mod join_bot;
mod josephus;
mod listen;
mod log_queue;
mod logs;
mod menu;
mod play;
mod player;
mod replay;
mod restore;
mod serve;
mod signals;

use std::io::Write;

use clap::CommandFactory;
use player::with_player;
use wardroom_console::Intent;
use wardroom_console::address::Address;
use wardroom_games::catalog::{Versus, read_spec};

use crate::cli::{Cli, Command};
use crate::failure::Failure;

/// Enough for handshakes and name look-ups, without letting a flood of callers take every core.
const BLOCKING_THREADS: usize = 4;

/// Runs the subcommand to its end.
pub fn run(cli: Cli) -> Result<(), Failure> {
    // One thread: passing a move along is cheaper than waking another thread to do it.
    let mut patience = std::time::Duration::ZERO;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.max_blocking_threads(BLOCKING_THREADS);
    // A contest's pairs share nothing, so they can use every core.
    if let Some(Command::Contest(_)) = cli.command {
        (builder, patience) = (tokio::runtime::Builder::new_multi_thread(), signals::GRACE);
    }
    let runtime = builder
        .enable_all()
        .build()
        .map_err(|cause| Failure::new(format!("Cannot start: {cause}.")))?;
    let result = runtime.block_on(dispatch(cli));
    // Tasks are dropped meanwhile, which ends any bots. A thread that is stuck writing is left.
    runtime.shutdown_timeout(patience);
    result
}

async fn dispatch(Cli { command, flags }: Cli) -> Result<(), Failure> {
    if flags.seed.is_some()
        && !matches!(command, None | Some(Command::Play { .. } | Command::Contest(_)))
    {
        return Err(Failure::usage(
            "--seed is for `play` and `contest`: on a server it would give every deal away.",
        ));
    }
    match command {
        None if flags.json => {
            let intent = intent(&[], Versus::Computer)?;
            with_player(flags, async |player| play::run(player, intent).await).await
        }
        None => with_player(flags, menu::run).await,
        Some(Command::Play { game, with }) => {
            let intent = match with {
                Some(partner) => Intent::Share {
                    spec: read_spec(&game.words, Versus::Person).map_err(Failure::usage)?,
                    partner,
                },
                None => intent(&game.words, Versus::Computer)?,
            };
            with_player(flags, async |player| play::run(player, intent).await).await
        }
        Some(Command::Host { game, server }) => {
            let intent = intent(&game.words, Versus::Person)?;
            with_player(flags, async |player| host::run(player, intent, &server).await).await
        }
        Some(Command::Join { address, password, trust_new_key, bot, pace }) => {
            let entry = join::Entry::new(password, trust_new_key);
            let address = read_address(address)?;
            match (bot, address) {
                (Some(bot), Some(address)) => {
                    join_bot::run(&flags, &address, entry, &bot, pace.move_time).await
                }
                (Some(_), None) => Err(Failure::usage("A bot needs the address of its server.")),
                (None, address) => {
                    with_player(flags, async |player| join::run(player, address, entry).await).await
                }
            }
        }
        Some(Command::Admin { at, words }) => admin::run(flags, at, words).await,
        Some(Command::Contest(args)) => contest::run(&flags, &args).await,
        Some(Command::Replay { file }) => {
            let sheet = crate::scoresheets::read(&file)?;
            with_player(flags, async |player| replay::run(player, sheet).await).await
        }
        Some(Command::Restore { file }) => restore::run(&file),
        Some(Command::Serve { server }) => serve::run(&server).await,
        Some(Command::Advise { options }) => {
            let game = advise::read_game(&options)?;
            with_player(flags, async |player| advise::run(player, game).await).await
        }
        Some(Command::Josephus(args)) => josephus::run(&args),
        Some(Command::Manual) => Failure::of_printing(
            clap_mangen::Man::new(Cli::command()).render(&mut std::io::stdout()),
        ),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wardroom", &mut script);
            Failure::of_printing(std::io::stdout().write_all(&script))
        }
    }
}

fn read_address(typed: Option<String>) -> Result<Option<Address>, Failure> {
    typed.map(|typed| typed.parse()).transpose().map_err(Failure::usage)
}

fn intent(words: &[String], versus: Versus) -> Result<Intent, Failure> {
    let spec = read_spec(words, versus).map_err(Failure::usage)?;
    Ok(Intent::Begin { spec, versus, is_named: !words.is_empty() })
}
