//! One file a command. Wiring only.

mod advise;
mod host;
mod join;
mod listen;
mod logs;
mod menu;
mod play;
mod serve;
mod signals;

use std::io::{IsTerminal, Write};

use clap::CommandFactory;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use wardroom_protocol::Refusal;
use wardroom_server::{Server, Versus};

use crate::cli::{Cli, Command, Flags, GameWords};
use crate::console::{Intent, Settings, Venue};
use crate::failure::Failure;
use crate::frontends::{Frontend, Local};
use crate::games::read_spec;
use crate::home::Home;
use crate::render::Script;
use crate::session::{Session, Stop};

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

/// The person, or the script, at this process's stdin and stdout.
struct Player {
    flags: Flags,
    home: Home,
    frontend: Local,
}

/// Runs a command that has a player, and leaves the terminal tidy however it ends.
async fn seated(
    flags: Flags,
    command: impl AsyncFnOnce(&mut Player) -> Result<(), Failure>,
) -> Result<(), Failure> {
    logs::if_redirected();
    let home = Home::open()?;
    let stop = signals::stop_requested();
    let mut player = Player { frontend: Local::open(&flags), flags, home };
    let result = tokio::select! {
        result = command(&mut player) => result,
        () = stop => Ok(()),
    };
    player.frontend.close().await;
    result
}

impl Player {
    fn settings(&self, venue: Venue, intent: Intent, ledger_prefix: String) -> Settings {
        // A stream of its own, or the player's random fleet could be the computer's.
        let seeded = |seed: u64| ChaCha8Rng::seed_from_u64(!seed).random();
        Settings {
            venue,
            intent,
            name: self.flags.name.clone(),
            default_name: self.home.last_name(),
            asks: !self.flags.json,
            pauses: Local::is_terminal() && !self.flags.fast && !self.flags.json,
            is_scripted: !std::io::stdin().is_terminal(),
            ledger_prefix: Some(ledger_prefix),
            run: rand::random(),
            seed: self.flags.seed.map_or_else(rand::random, seeded),
        }
    }

    async fn tell(&mut self, write: impl FnOnce(&mut Script)) {
        let mut script = Script::default();
        write(&mut script);
        // If nobody is looking, the session that follows finds out and ends.
        let _ = self.frontend.show(script.into_blocks()).await;
    }

    /// Runs a session on a server of this process's own, then stops the server.
    async fn play_on(
        &mut self,
        server: Server,
        session: Session,
        settings: Settings,
    ) -> Result<(), Failure> {
        let is_hosting = session.hosted.is_some();
        let play = async {
            match session.run(settings, &mut self.frontend).await {
                // Whoever took the seat over is playing on this very server.
                Err(Stop::Failed(cause)) if is_hosting => {
                    let text = format!("{cause} The server goes on until you type `quit` here.");
                    self.tell(|out| out.notice("still_hosting", &text)).await;
                    let only_quit = |_: &str| {
                        Err::<(), _>(Refusal::new("not_now", "Only `quit` works here now."))
                    };
                    self.ask(|_| {}, only_quit).await;
                    Ok(())
                }
                played => played,
            }
        };
        let played = tokio::select! {
            played = play => played,
            () = server.failed() => Ok(()),
        };
        server.stop().await?;
        Ok(played?)
    }
}
