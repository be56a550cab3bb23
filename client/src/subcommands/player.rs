//! What every subcommand with a player has in common.

use std::fs::File;
use std::io::IsTerminal;
use std::pin::pin;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use wardroom_console::error::{check_length, not_now};
use wardroom_console::phrase::Phrase;
use wardroom_console::session::{Frontend, InProcess, Leaving, Session, Stop, Transport};
use wardroom_console::view::{Event, Greeting, News, Remark};
use wardroom_console::{Intent, Login, Mode, RunsOn, Settings, Typed};
use wardroom_protocol::Refusal;
use wardroom_protocol::text::Name;
use wardroom_server::{Caller, Server};

use super::logs;
use super::signals::{self, Signal};
use crate::cli::Flags;
use crate::device::ThisMachine;
use crate::failure::Failure;
use crate::home::Home;
use crate::terminal::Terminal;

/// The person, or the script, at this process's stdin and stdout.
pub struct Player {
    pub flags: Flags,
    pub home: Home,
    pub terminal: Terminal,
    /// Set if the player gave a code from `link` in place of a name.
    pub link_code: Option<String>,
    /// Set if the player named a table before choosing a server.
    pub table: Option<String>,
    /// Set when the player leaves a subcommand with `back`.
    pub is_going_back: bool,
    /// Set if the player came by the opening menu.
    pub has_menu: bool,
    /// Held while this process plays under the home folder's name.
    name_in_use: Option<File>,
    interrupt: CancellationToken,
    sessions: TaskTracker,
}

/// Runs a subcommand that has a player, and leaves the terminal tidy however it ends.
pub async fn with_player(
    flags: Flags,
    command: impl AsyncFnOnce(&mut Player) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let _logs = logs::if_redirected();
    let home = Home::open()?;
    let signal = signals::stop_requested();
    let (interrupt, sessions) = (CancellationToken::new(), TaskTracker::new());
    let unread_interrupt = CancellationToken::new();
    let mut player = Player {
        terminal: Terminal::open(&flags, unread_interrupt.clone()),
        flags,
        home,
        link_code: None,
        table: None,
        is_going_back: false,
        has_menu: false,
        name_in_use: None,
        interrupt: interrupt.clone(),
        sessions: sessions.clone(),
    };
    let mut stopped = pin!(async {
        // Ctrl-C closes the player's table, as `quit` does. After a shutdown it is still there.
        if unread_interrupt.run_until_cancelled(signal).await != Some(Signal::Terminate) {
            interrupt.cancel();
            sessions.close();
            let _ = timeout(signals::GRACE, sessions.wait()).await;
        }
    });
    let ended = tokio::select! {
        result = command(&mut player) => Some(result),
        () = &mut stopped => None,
    };
    // Output that nobody reads is waited for, but not for long once a signal has come.
    let out_of_time = async {
        if ended.is_some() {
            stopped.await;
        }
        sleep(signals::GRACE).await;
    };
    let printed = tokio::select! {
        printed = player.terminal.close() => printed,
        () = out_of_time => Ok(()),
    };
    ended.unwrap_or(Ok(())).and(Failure::of_printing(printed))
}

impl Player {
    pub fn settings(&self, mode: Mode, intent: Intent, ledger_prefix: String) -> Settings {
        // A stream of its own, or the player's random fleet could be the computer's.
        let seeded = |seed: u64| ChaCha8Rng::seed_from_u64(!seed).random();
        // Against a person, a known seed would give a fleet away, even a sealed one.
        let seed = self.flags.seed.filter(|_| matches!(mode, Mode::Solo));
        let seed = seed.map_or_else(rand::random, seeded);
        Settings {
            intent,
            login: self.link_code.clone().map(Login::Code).or(self
                .flags
                .name
                .clone()
                .map(Login::Name)),
            has_bell: self.home.has_bell(),
            default_name: self.default_name(),
            remembers_name: !self.is_second_terminal(),
            draws_view: self.terminal.is_fixed(),
            is_at_terminal: self.is_at_terminal(),
            has_opening_menu: self.has_menu,
            has_dialogs: !self.flags.json,
            has_pauses: Terminal::is_interactive() && !self.flags.fast && !self.flags.json,
            is_scripted: !std::io::stdin().is_terminal(),
            runs_on: RunsOn::OwnDevice { ledger_prefix },
            ..Settings::new(mode, rand::random(), seed)
        }
    }

    pub fn is_at_terminal(&self) -> bool {
        Terminal::is_interactive() && !self.flags.json
    }

    /// Whether another terminal is on a server under this home folder's name, and would be thrown
    /// off if this one took it.
    pub fn is_second_terminal(&self) -> bool {
        self.is_at_terminal() && self.name_in_use.is_none() && self.home.is_name_in_use()
    }

    pub fn has_screen(&self) -> bool {
        self.terminal.is_fixed()
    }

    pub fn default_name(&self) -> Option<Name> {
        self.home.last_name().filter(|_| !self.is_second_terminal())
    }

    /// Whether the player has left a subcommand with `back`, since this was last asked.
    pub fn has_gone_back(&mut self) -> bool {
        std::mem::take(&mut self.is_going_back)
    }

    pub async fn tell(&mut self, event: impl Into<Event>) {
        // If nobody is looking, the session that follows finds out and ends.
        let _ = self.terminal.print(&[event.into()]).await;
    }

    /// Asks until the answer is good. `None` if the player leaves instead.
    pub async fn ask<T>(
        &mut self,
        question: &[Event],
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Option<T> {
        loop {
            let _ = self.terminal.print(question).await;
            let (Typed::Line(line) | Typed::Scripted(line)) = self.terminal.read().await else {
                return None;
            };
            let phrase = Phrase::new(&line);
            match (phrase.words(), check_length(&line).and_then(|()| read(&line))) {
                ("quit" | "exit", _) if let Err(question) = phrase.order() => {
                    self.tell(question).await
                }
                ("quit" | "exit", _) => return None,
                ("help" | "?", _) => self.tell(Remark::AnswerOrQuit).await,
                (_, Ok(answer)) => return Some(answer),
                (_, Err(refusal)) => self.tell(refusal).await,
            }
        }
    }

    /// Runs a session until the player leaves.
    pub async fn play(
        &mut self,
        session: Session<impl Transport, ThisMachine>,
        settings: Settings,
    ) -> Result<(), Stop> {
        if !self.has_menu {
            self.tell(Event::Greeting(Greeting::Logo)).await;
        }
        if self.is_second_terminal() && settings.login.is_none() {
            self.tell(Remark::SecondTerminal).await;
        }
        if !matches!(settings.mode, Mode::Solo) && !self.is_second_terminal() {
            self.name_in_use = self.home.use_name();
        }
        let running = session.stopped_by(self.interrupt.clone()).run(settings, &mut self.terminal);
        if let Leaving::ForOpeningMenu(unread) = self.sessions.track_future(running).await? {
            self.terminal.put_back(unread);
            self.is_going_back = true;
        }
        Ok(())
    }

    /// Runs a session on a server of this process's own, then stops the server.
    pub async fn play_on(
        &mut self,
        server: Server,
        caller: Caller,
        device: ThisMachine,
        settings: Settings,
    ) -> Result<(), Failure> {
        let is_hosting = device.hosted.is_some();
        let session = Session::new(InProcess::from(server.handle().connect(caller)), device);
        let play = async {
            match self.play(session, settings).await {
                // Whoever took the seat over is playing on this very server.
                Err(Stop::Failed(cause)) if is_hosting => {
                    self.tell(News::StillHosting { cause }).await;
                    let only_quit = |_: &str| Err::<(), _>(not_now("Only `quit` works here now."));
                    self.ask(&[], only_quit).await;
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
