//! `wardroom admin`: one of the operator's commands, for a server that runs alone.

use std::io::{self};

use wardroom_console::address::Address;
use wardroom_console::error::in_full;
use wardroom_console::output::Format;
use wardroom_console::session::{Frontend, Session};
use wardroom_console::view::{Event, News, Report};
use wardroom_console::{Console, Mode, Settings, Typed};
use wardroom_protocol::{Code, Purpose, Refusal};

use crate::cli::Flags;
use crate::device::ThisMachine;
use crate::failure::Failure;
use crate::home::Home;
use crate::remote::{DialError, Remote, dial};
use crate::terminal;

/// A name or a text is taken as it is, even if it looks like a flag. So only `admin`'s own flags are
/// picked out of the `typed` words.
pub async fn run(
    mut flags: Flags,
    mut at: Option<String>,
    typed: Vec<String>,
) -> Result<(), Failure> {
    let (mut typed, mut words) = (typed.into_iter(), Vec::new());
    while let Some(word) = typed.next() {
        match word.as_str() {
            "--json" => flags.json = true,
            "--plain" => flags.plain = true,
            "--" => words.extend(&mut typed),
            "--at" => {
                at = Some(typed.next().ok_or_else(|| Failure::usage("--at needs an address."))?)
            }
            _ if let Some(address) = word.strip_prefix("--at=") => at = Some(address.to_owned()),
            _ => words.push(word),
        }
    }
    let at = at.map(|at| at.parse::<Address>()).transpose().map_err(Failure::usage)?;
    let answer = ask(&Home::open()?, at, &words).await?;
    let text = match (&answer, terminal::format(&flags)) {
        (Event::Error(_), Format::Text(_)) => String::new(),
        (Event::Report(Report::Results { csv }), Format::Text(_)) => csv.clone(),
        (_, format) => format.render(std::slice::from_ref(&answer)),
    };
    match (terminal::print(text).await, answer) {
        (_, Event::Error(refusal)) if refusal.is(Code::NotUnderstood) => {
            Err(Failure::usage(refusal.text.replace("`help`", "`wardroom admin --help`")))
        }
        (_, Event::Error(refusal)) => Err(Failure::new(in_full(&refusal))),
        (printed, _) => Failure::of_printing(printed),
    }
}

/// Runs a console for one line, so that the line means what it would at the host's prompt.
async fn ask(home: &Home, at: Option<Address>, words: &[String]) -> Result<Event, Failure> {
    let noted = home.server_address().and_then(|address| address.parse().ok());
    // Before `key`, which would make one in a folder that may be waiting for a restore.
    let Some(address) = at.clone().or(noted) else { return Ok(no_server(home).into()) };
    let key = home.key()?;
    // A full server takes this call, if the key is its own.
    let connection = match dial(&address, &key, Purpose::Operate).await {
        Ok(connection) if connection.server == key.public() => connection,
        Ok(_) | Err(DialError::Unanswered(_)) if at.is_none() => return Ok(no_server(home).into()),
        Ok(_) => return Ok(not_operator(home, &address).into()),
        Err(cause) => return Ok(Code::NoServer.refuse(cause.to_string()).into()),
    };
    let settings = Settings {
        is_operator: true,
        is_scripted: true,
        ..Settings::new(Mode::Admin, rand::random(), rand::random())
    };
    let session = Session::new(Remote::new(connection, key), ThisMachine::at(home));
    let mut order = Order { line: Some(line_of(words)), answer: None };
    session.run(settings, &mut order).await?;
    let text = "The connection was lost, so that may not have been done. `status` shows.";
    Ok(order.answer.unwrap_or_else(|| Code::Offline.refuse(text).into()))
}

fn no_server(home: &Home) -> Refusal {
    let folder = home.path().display();
    Code::NoServer.refuse(format!(
        "No server is running from {folder}. Start one, or set WARDROOM_HOME to its folder."
    ))
}

fn not_operator(home: &Home, address: &Address) -> Refusal {
    let folder = home.path().display();
    Code::NotOperator.refuse(format!(
        "Only its operator can do that: the server at {address} does not run from {folder}."
    ))
}

/// The shell has taken the quotes off, and `rename` needs them round a name like `Go to bed`.
fn line_of(words: &[String]) -> String {
    let is_rename = words.first().is_some_and(|first| first.eq_ignore_ascii_case("rename"));
    let needs_quotes = |word: &str| is_rename && words.len() > 2 && word.contains(' ');
    let quoted =
        |word: &String| if needs_quotes(word) { format!("\"{word}\"") } else { word.clone() };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ").replace(['\r', '\n'], " ")
}

/// The front end that types one line, and keeps the answer.
struct Order {
    line: Option<String>,
    answer: Option<Event>,
}

impl Frontend for Order {
    async fn read(&mut self) -> Typed {
        self.line.take().map_or(Typed::End, Typed::Scripted)
    }

    fn show<'a>(
        &'a mut self,
        events: Vec<Event>,
        _: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a> {
        let mut shown = Ok(());
        for event in events {
            match event {
                Event::News(News::Disconnected { .. }) => shown = Err(io::ErrorKind::NotConnected),
                Event::Prompt(_) | Event::News(News::ChatLost) => {}
                answer => drop(self.answer.get_or_insert(answer)),
            }
        }
        std::future::ready(shown.map_err(io::Error::from))
    }
}
