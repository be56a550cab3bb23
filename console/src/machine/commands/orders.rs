//! The operator's commands. Anybody may type one, and the server refuses the wrong people.

use wardroom_protocol::text::chat_line;
use wardroom_protocol::{Code, Refusal, Request, Sanction};

use super::command::{Arguments, Handled};
use super::handlers::require_multiplayer;
use crate::machine::context::Context;
use crate::machine::naming::unquoted;
use crate::machine::ports::ExportJob;
use crate::machine::screens::Screens;

pub fn status(_: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    send(cx, Request::Status)
}

pub fn kick(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    impose(cx, Sanction::Kick, arguments)
}

pub fn ban(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    impose(cx, Sanction::Ban, arguments)
}

pub fn unban(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    impose(cx, Sanction::Unban, arguments)
}

pub fn silence(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    impose(cx, Sanction::Silence, arguments)
}

pub fn unsilence(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    impose(cx, Sanction::Unsilence, arguments)
}

pub fn forget(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    impose(cx, Sanction::Forget, arguments)
}

pub fn members(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    send(cx, Request::Members { page: arguments.page()? })
}

pub fn page(_: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    send(cx, Request::OperatorPage)
}

pub fn motd(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let text = match arguments.text() {
        "" => return Err(Code::BadChat.refuse("Try `motd Welcome to games club`, or `motd off`.")),
        off if off.eq_ignore_ascii_case("off") => None,
        typed => Some(chat_line(typed)?),
    };
    send(cx, Request::Motd { text })
}

pub fn rename(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let (name, to) = match read_renaming(arguments.text()) {
        Err(_) if !cx.settings.is_operator => {
            let text = "Only the host can rename somebody. Ask them, or `quit` and come back \
                under another name.";
            return Err(Code::NotOperator.refuse(text));
        }
        read => read?,
    };
    send(cx, Request::Rename { name, to })
}

pub fn link(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    send(cx, Request::Link { name: Some(arguments.name()?) })
}

pub fn announce(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    if arguments.text().is_empty() {
        return Err(Code::BadChat.refuse("Announce what? Try `announce Five minutes left`."));
    }
    send(cx, Request::Announce { text: chat_line(arguments.text())? })
}

pub fn results(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    export(cx, ExportJob::Results { file: file_name(arguments) })
}

pub fn backup(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let no_file = || Code::BadFile.refuse("To which file? Try `backup wardroom.backup`.");
    export(cx, ExportJob::Backup { file: file_name(arguments).ok_or_else(no_file)? })
}

fn send(cx: &mut Context, request: Request) -> Handled {
    require_multiplayer(cx)?;
    cx.connection.try_send(request)
}

fn impose(cx: &mut Context, sanction: Sanction, arguments: &Arguments) -> Handled {
    let line = arguments.name()?;
    let (name, reason) = line.split_once(" --reason").unwrap_or((&line, ""));
    let reason = Some(unquoted(reason.trim_start_matches('=').trim())).filter(|it| !it.is_empty());
    send(
        cx,
        Request::Sanction {
            sanction,
            name: name.trim().to_owned(),
            reason: reason.map(str::to_owned),
        },
    )
}

fn export(cx: &mut Context, job: ExportJob) -> Handled {
    let request = cx.exports.begin(job)?;
    send(cx, request).inspect_err(|_| cx.exports.not_allowed())
}

fn file_name(arguments: &Arguments) -> Option<String> {
    Some(unquoted(arguments.text()).to_owned()).filter(|name| !name.is_empty())
}

/// Reads `NAME to NEW`. Either name may hold spaces, or in quotes the word `to`.
fn read_renaming(line: &str) -> Result<(String, String), Refusal> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let split = |at: usize| (words[..at].join(" "), words[at + 1..].join(" "));
    let is_to = |&at: &usize| words[at].eq_ignore_ascii_case("to");
    let mut readings: Vec<_> =
        (1..words.len().saturating_sub(1)).filter(is_to).map(split).collect();
    if readings.len() > 1 {
        readings.retain(|(name, to)| unquoted(name) != name || unquoted(to) != to);
    }
    let (name, to) = match (&readings[..], &words[..]) {
        ([(name, to)], _) => (name.as_str(), to.as_str()),
        ([], &[name, to]) if !(0..2).any(|at| is_to(&at)) => (name, to),
        _ => {
            let text = "Type it like `rename Bob to Robert`. If a name holds the word “to”, \
                put it in double quotes.";
            return Err(Code::BadName.refuse(text));
        }
    };
    Ok((unquoted(name).to_owned(), unquoted(to).to_owned()))
}

#[cfg(test)]
mod tests {
    use super::read_renaming;

    #[test]
    fn a_renaming_is_read_where_it_has_one_meaning() {
        for (line, name, to) in [
            ("Bob to Rob", "Bob", "Rob"),
            ("Bob   TO  Rob Roy", "Bob", "Rob Roy"),
            ("Bob Rob", "Bob", "Rob"),
            ("to to Tom", "to", "Tom"),
            ("“Mary Ann” to \"May\"", "Mary Ann", "May"),
            ("\"Go to bed\" to Tom", "Go to bed", "Tom"),
            ("Tom to \"Go to bed\"", "Tom", "Go to bed"),
        ] {
            assert_eq!(read_renaming(line), Ok((name.into(), to.into())), "{line}");
        }
        for line in ["", "Bob", "Bob to", "to Bob", "Mary Ann May", "Go to bed to Tom"] {
            assert!(read_renaming(line).is_err(), "{line}");
        }
    }
}
