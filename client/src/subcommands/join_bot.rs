//! `wardroom join --bot`: a seat at somebody's server, for a program.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use wardroom_console::address::Address;
use wardroom_console::output::Format;
use wardroom_console::session::Session;
use wardroom_console::view::{Event, News, Occasion, Remark};
use wardroom_console::{Intent, Login, RunsOn, Settings};
use wardroom_protocol::text::Name;
use wardroom_protocol::{Code, Purpose};

use super::join::Entry;
use super::signals::{self, Signal};
use crate::bot::{Bot, JoinedBot, Program};
use crate::cli::Flags;
use crate::device::ThisMachine;
use crate::failure::Failure;
use crate::home::Home;
use crate::remote::{Remote, dial};
use crate::terminal;

pub async fn run(
    flags: &Flags,
    address: &Address,
    entry: Entry,
    command: &str,
    move_time: Duration,
) -> Result<(), Failure> {
    let stop = signals::stop_requested();
    let program = Program::parse(command)?;
    // Never the name that the person last played under, which would be marked as a bot's.
    let name = flags.name.clone().or_else(|| program.name());
    let name = name.ok_or_else(|| Failure::usage("Give the bot a name, with --name."))?;
    let mut bot = Bot::start(name.to_string(), program, move_time).map_err(Failure::usage)?;
    let leave = CancellationToken::new();
    let stopped = async {
        if stop.await == Signal::Interrupt {
            leave.cancel();
            tokio::time::sleep(signals::GRACE).await;
        }
    };
    tokio::select! {
        visited = visit(&mut bot, name, address, entry, terminal::format(flags), &leave) => visited?,
        () = stopped => return Ok(()),
    }
    bot.finish().await;
    Ok(())
}

async fn visit(
    bot: &mut Bot,
    name: Name,
    address: &Address,
    entry: Entry,
    format: Format,
    leave: &CancellationToken,
) -> Result<(), Failure> {
    let home = Home::open()?;
    let key = home.key()?;
    let connection = dial(address, &key, Purpose::Play).await.map_err(Failure::new)?;
    let settings = Settings {
        login: Some(Login::Name(name)),
        intent: address.table.clone().map_or(Intent::Lobby, Intent::Join),
        runs_on: RunsOn::OwnDevice { ledger_prefix: connection.server.to_string() },
        ..Settings::for_bot(rand::random(), rand::random())
    };
    if home.has_other_key(&connection.address, connection.server) {
        let news = News::NewServerKey { address: connection.address.to_string() };
        let _ = terminal::print(log(format, &[news.into()])).await;
    }
    let settings = entry.admit(&home, &key, &connection, settings)?;
    let session = Session::new(Remote::new(connection, key), ThisMachine::at(&home))
        .stopped_by(leave.clone());
    let mut joined = JoinedBot::new(bot, |events: &[Event]| log(format, events));
    session.run(settings, &mut joined).await?;
    match joined.turned_away() {
        Some(refusal) if refusal.is(Code::PasswordNeeded) => {
            Err(Failure::new("This server has a password. Give it with --password."))
        }
        Some(refusal) if refusal.is(Code::NameTaken) => {
            Err(Failure::new("Somebody here has that name. Give the bot another, with --name."))
        }
        Some(refusal) => Err(Failure::new(refusal.text)),
        None => Ok(()),
    }
}

/// A script gets every event, and a person only the news.
fn log(format: Format, events: &[Event]) -> String {
    let is_news = |event: &Event| {
        matches!(
            event,
            Event::News(_)
                | Event::Chat(_)
                | Event::Forfeit(_)
                | Event::MatchOver { .. }
                | Event::Tournament { occasion: Occasion::NewStage, .. }
        )
    };
    match format {
        Format::Json => format.render(events),
        Format::Text(_) => {
            let news = events.iter().filter_map(|event| match event {
                Event::Welcome { name } => Some(Remark::BotArrived { name: name.clone() }.into()),
                event => is_news(event).then(|| event.clone()),
            });
            format.render(&news.collect::<Vec<_>>())
        }
    }
}
