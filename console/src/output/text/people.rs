//! Chat, who is here, challenges, and the player's own record.

use wardroom_protocol::{Activity, Presence};

use super::lobby::{describe, tally};
use crate::layout::{Block, Document, Line, Tone, counted, listed, time_span};
use crate::view::{Challenge, Chat, ChatTo, People, Stats};

pub fn chat(Chat { from, text, to }: &Chat, doc: &mut Document) {
    let place = match to {
        ChatTo::Table => "",
        ChatTo::Lobby => " (lobby)",
        ChatTo::You => " (only to you)",
    };
    doc.line(Line::toned(Tone::Chat, format!("<{from}>{place} ")).and(Tone::Plain, text));
}

pub fn list(People { page, pages, people }: &People, doc: &mut Document) {
    let groups = [
        (Activity::Free, "Free"),
        (Activity::Waiting, "Waiting"),
        (Activity::Playing, "Playing"),
        (Activity::Watching, "Watching"),
    ];
    let named = |person: &Presence| {
        let marks = [(person.host, " (host)"), (person.bot, " (bot)")];
        let marks = marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark));
        person.name.clone() + &marks.collect::<String>()
    };
    for (state, label) in groups {
        let mut group = people.iter().filter(|person| person.state == state).peekable();
        if group.peek().is_some() {
            doc.section(Tone::Strong, label, Line::toned(Tone::Plain, listed(group.map(named))));
        }
    }
    if page < pages {
        doc.dim(&format!("Page {page} of {pages}. `who {}` shows the next.", page + 1));
    }
    if people.is_empty() {
        doc.line("Nobody is here.");
    }
}

pub fn challenge(Challenge { name, setup, is_own, .. }: &Challenge) -> String {
    let game = describe(setup);
    if *is_own {
        format!("You have challenged {name} to {game}. `leave` takes it back.")
    } else {
        format!("{name} challenges you to {game}. Type `accept` or `decline`.")
    }
}

pub fn stats(stats: &Stats, doc: &mut Document) {
    if stats.games.is_empty() {
        return match &stats.of {
            Some(name) => doc.line(format!("{name} has no public record here yet.")),
            None => doc.dim("You have no record here yet. Finish a match to begin one."),
        };
    }
    let games = stats.games.iter().map(|record| {
        let against = record.level.as_deref().unwrap_or("people");
        (format!("{} against {against}", record.title), tally(record.tally))
    });
    let title = stats
        .of
        .as_ref()
        .map_or("Your record".to_owned(), |name| format!("{name}'s public record"));
    table(&title, games.collect(), doc);
    let boards = stats.boards.iter().map(|record| {
        let wins = counted(record.wins as usize, "win");
        (describe(&record.setup), format!("{:.1}, over {wins}", record.mean_shots))
    });
    table("Mean shots to win", boards.collect(), doc);
    let opponents = stats.opponents.iter().map(|record| (record.name.clone(), tally(record.tally)));
    table("Against each person", opponents.collect(), doc);
}

fn table(heading: &str, rows: Vec<(String, String)>, doc: &mut Document) {
    if !rows.is_empty() {
        doc.line(Line::toned(Tone::Strong, heading));
        doc.columns(Tone::Plain, rows);
    }
}

/// `owner` is whose name the code carries.
pub fn link_code(
    lead: &str,
    owner: &str,
    code: &str,
    link: Option<&str>,
    seconds: u32,
    doc: &mut Document,
) {
    if let Some(rows) = link.and_then(super::qr_code) {
        doc.push(Block::QrCode(rows));
    }
    doc.line(lead);
    doc.line(Line::toned(Tone::Command, format!("  login {code}")));
    if let Some(link) = link {
        doc.line("Or open this in a browser:");
        doc.line(Line::toned(Tone::Command, format!("  {link}")));
    }
    let time = time_span(seconds);
    doc.dim(&format!("It works once, for {time}. Whoever has it can play as {owner}."));
}
