//! What every command with a player has in common.

use std::io::IsTerminal;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use wardroom_protocol::{Refusal, text::fold};
use wardroom_server::Server;

use super::{logs, signals};
use crate::cli::Flags;
use crate::console::{Intent, Settings, Typed, Venue};
use crate::failure::Failure;
use crate::frontends::{Frontend, Local};
use crate::home::Home;
use crate::render::Script;
use crate::session::{Session, Stop};

/// The person, or the script, at this process's stdin and stdout.
pub struct Player {
    pub flags: Flags,
    pub home: Home,
    pub frontend: Local,
}

/// Runs a command that has a player, and leaves the terminal tidy however it ends.
pub async fn seated(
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
    pub fn settings(&self, venue: Venue, intent: Intent, ledger_prefix: String) -> Settings {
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

    pub async fn tell(&mut self, write: impl FnOnce(&mut Script)) {
        let mut script = Script::default();
        write(&mut script);
        // If nobody is looking, the session that follows finds out and ends.
        let _ = self.frontend.show(script.into_blocks()).await;
    }

    /// Asks until the answer is good. `None` if the player leaves instead.
    pub async fn ask<T>(
        &mut self,
        question: impl Fn(&mut Script),
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Option<T> {
        loop {
            self.tell(&question).await;
            let (Typed::Line(line) | Typed::Scripted(line)) = self.frontend.read().await else {
                return None;
            };
            match (fold(&line).as_str(), read(&line)) {
                ("quit" | "exit", _) => return None,
                ("help" | "?", _) => {
                    self.tell(|out| out.say("Answer the question, or type `quit`.")).await
                }
                (_, Ok(answer)) => return Some(answer),
                (_, Err(refusal)) => self.tell(|out| out.error(&refusal)).await,
            }
        }
    }

    /// Runs a session on a server of this process's own, then stops the server.
    pub async fn play_on(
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
