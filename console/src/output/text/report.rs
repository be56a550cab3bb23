//! The answers to the operator's commands.

use std::collections::HashMap;

use wardroom_protocol::text::printable;
use wardroom_protocol::{ByDoor, Member, Members, Reason, Sanction, Status};

use super::people;
use crate::layout::{Document, Line, Tone, counted, listed, time_span};
use crate::limits;
use crate::view::{Report, title_of};

/// Rows of `results` that are worth reading at a prompt.
const ROWS_SHOWN: usize = 20;

pub fn write(report: &Report, doc: &mut Document) {
    match report {
        Report::Status(status) => doc.columns(Tone::Strong, status_rows(status)),
        Report::Sanctioned { sanction, name } => {
            doc.line(Line::prose(Tone::Plain, &sanctioned(*sanction, name)));
        }
        Report::LinkCode { name, code, seconds, link } => {
            let lead = format!("Tell {name} to type this where Wardroom asks for a name:");
            people::link_code(&lead, name, code, link.as_deref(), *seconds, doc);
        }
        Report::Members(Members { page, more, members }) => {
            let about = |Member { name, matches, banned, silenced }: &Member| {
                let marks = [(*banned, ", banned"), (*silenced, ", silenced")]
                    .map(|(is, mark)| if is { mark } else { "" });
                (printable(name), format!("{matches} played{}", marks.concat()))
            };
            doc.columns(Tone::Strong, members.iter().map(about).collect());
            if *more {
                doc.dim(&format!("`members {}` shows more.", page.saturating_add(1)));
            } else if members.is_empty() {
                doc.line("Nobody is on that page.");
            }
        }
        Report::Page { link } => {
            let time = time_span(limits::LINK_TIME.as_secs() as u32);
            doc.line(format!("This link opens the host's page. It works once, for {time}:"));
            doc.line(Line::toned(Tone::Command, link));
        }
        Report::Motd { text: Some(_) } => doc.line("Each player will be shown that on arrival."),
        Report::Motd { text: None } => doc.line("There is now no message of the day."),
        Report::Results { csv } => {
            let rows = result_rows(csv);
            if rows.is_empty() {
                return doc.line("No match has finished here yet.");
            }
            let all = counted(rows.len(), "result");
            doc.columns(Tone::Strong, rows[rows.len().saturating_sub(ROWS_SHOWN)..].to_vec());
            doc.dim(&format!("`results FILE` saves {all} for a spreadsheet."));
        }
        Report::Saved { file, bytes } => doc.line(format!("Saved {file} ({}).", size(*bytes))),
    }
}

/// Each row of `results` in words.
fn result_rows(csv: &str) -> Vec<(String, String)> {
    let in_words = |row: HashMap<String, String>| {
        let field = |name: &str| row.get(name).map(|text| printable(text)).unwrap_or_default();
        let [id, game, first, second, winner, reason, result] =
            ["id", "game", "first", "second", "winner", "reason", "result"].map(field);
        if id.is_empty() {
            let [tournament, rank] = ["tournament", "rank"].map(field);
            return (format!("Tournament {tournament}"), format!("Place {rank}: {first}"));
        }
        let result = match result.as_str() {
            "won" if winner == first => format!("{first} beat {second}"),
            "won" => format!("{second} beat {first}"),
            "drawn" => format!("{first} drew with {second}"),
            "both_lost" => format!("{first} and {second} both lost"),
            _ => format!("{first} v {second}, void"),
        };
        let is_played_out = reason.parse().is_ok_and(Reason::is_played_out);
        let aside = if is_played_out { String::new() } else { format!(" ({reason})") };
        (format!("Match {id}"), format!("{}: {result}{aside}", title_of(&game)))
    };
    csv::Reader::from_reader(csv.as_bytes()).into_deserialize().flatten().map(in_words).collect()
}

fn sanctioned(sanction: Sanction, name: &str) -> String {
    match sanction {
        Sanction::Kick => format!("{name} is removed, but may come back. `ban` prevents that."),
        Sanction::Ban => format!("{name} is banned. `unban` undoes this."),
        Sanction::Unban => format!("{name} may come back."),
        Sanction::Silence => format!("{name} is silenced. `unsilence` undoes this."),
        Sanction::Forget => format!("{name} is forgotten. Backups and logs still hold the name."),
        Sanction::Unsilence => format!("{name} may chat again."),
    }
}

fn status_rows(status: &Status) -> Vec<(String, String)> {
    let Status { version, tables, matches, shelved_matches, .. } = status;
    let ByDoor { client, browser, text } = status.people;
    let everybody = u64::from(client) + u64::from(browser) + u64::from(text);
    let password = if status.has_password { "a password" } else { "no password" };
    let chat = if status.has_chat { "on" } else { "off" };
    let last_error = status.last_error.as_ref().map_or("none".to_owned(), |error| {
        format!("{} ago: {}", time_span(error.seconds_ago), error.text)
    });
    let rows = [
        ("Wardroom", format!("{version}, up for {}", time_span(status.uptime_seconds))),
        ("People", format!("{everybody}: client {client}, browser {browser}, netcat {text}")),
        ("Tables", format!("{tables} waiting")),
        ("Matches", format!("{matches} being played, {shelved_matches} left unfinished")),
        ("Store", format!("{} of {}", size(status.store_bytes), size(status.most_store_bytes))),
        ("Rules", format!("{password}, chat {chat}")),
        ("Banned", listed(&status.banned)),
        ("Silenced", listed(&status.silenced)),
        ("Last error", last_error),
    ];
    rows.into_iter().map(|(label, text)| (label.to_owned(), printable(&text))).collect()
}

fn size(bytes: u64) -> String {
    let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
    match units.into_iter().find(|&(unit, _)| bytes >= unit) {
        Some((unit, name)) => format!("{:.1} {name}", bytes as f64 / unit as f64),
        None => format!("{bytes} bytes"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_at_a_prompt_are_in_words() {
        let csv = "id,game,first,second,winner,reason,tournament,rank,result\n\
            1,war,Ann,\"Bob, Jr\",\"Bob, Jr\",resigned,,,won\n\
            2,war,Ann,Cy,,rounds,,,drawn\n\
            4,war,Ann,Cy,,timeout,,,both_lost\n\
            5,war,Ann,Cy,,aborted,,,void\n\
            ,war,Ann,,,league,3,1,\n";
        let rows =
            super::result_rows(csv).into_iter().map(|(label, text)| format!("{label}: {text}"));
        let wanted = [
            "Match 1: War: Bob, Jr beat Ann (resigned)",
            "Match 2: War: Ann drew with Cy",
            "Match 4: War: Ann and Cy both lost (timeout)",
            "Match 5: War: Ann v Cy, void (aborted)",
            "Tournament 3: Place 1: Ann",
        ];
        assert_eq!(rows.collect::<Vec<_>>(), wanted);
    }
}
