//! Events in words and drawings, for a person to read.

mod contest;
mod game;
mod help;
mod invitation;
mod lobby;
mod matches;
mod news;
mod people;
mod prompt;
mod report;
mod tournament;

pub use contest::forfeit_sentence;
pub use invitation::qr_code;
pub use lobby::{describe, own_match};
pub use matches::{epilogue, recap_sentence};
pub use news::sentence as news;
pub use people::challenge;

use crate::error::in_full;
use crate::games::battleships;
use crate::layout::{Block, Document, Line, Tone, time_span};
use crate::view::{Event, Greeting, Names, News, Records, Remark};

pub fn blocks(events: &[Event]) -> Vec<Block> {
    let mut doc = Document::default();
    for event in events {
        write(event, &mut doc);
    }
    doc.into_blocks()
}

/// One event's words, for an output that draws no boards from text.
pub fn sentences(event: &Event) -> Vec<Block> {
    let mut doc = Document::spoken();
    write(event, &mut doc);
    doc.into_blocks()
}

fn write(event: &Event, doc: &mut Document) {
    match event {
        Event::Greeting(greeting) => greet(*greeting, doc),
        Event::Prompt(prompt) => prompt::write(prompt, doc),
        Event::Error(refusal) => doc.line(Line::prose(Tone::Bad, &in_full(refusal))),
        Event::News(News::Told { name, text }) => {
            doc.line(Line::toned(Tone::Chat, format!("(only to {name}) ")).and(Tone::Plain, text));
        }
        Event::News(News::Announcement { text } | News::Motd { text }) => {
            doc.line(Line::toned(Tone::Warning, "From the host: ").and(Tone::Strong, text));
        }
        Event::Report(report) => report::write(report, doc),
        Event::News(News::Rating(change)) if !lobby::shows_rating(change.tally) => {
            doc.line(format!("In ranked matches here you have {}.", lobby::tally(change.tally)));
        }
        Event::News(news) => doc.line(Line::prose(Tone::Warning, &news::sentence(news))),
        Event::Remark(remark) => make_remark(remark, doc),
        Event::Answer(answer) => help::answer(answer, doc),
        Event::Chat(chat) => people::chat(chat, doc),
        Event::EarlierChat(lines) => {
            doc.dim("Said at this table earlier:");
            lines.iter().for_each(|chat| people::chat(chat, doc));
        }
        Event::People(people) => people::list(people, doc),
        Event::Challenge(challenge) => {
            doc.line(Line::prose(Tone::Warning, &people::challenge(challenge)))
        }
        Event::Forfeit(forfeit) => contest::forfeit(forfeit, doc),
        Event::Contest(results) => contest::table(results, doc),
        Event::Records(Records::Stats(stats)) => people::stats(stats, doc),
        Event::Games(games) => lobby::own_matches(games, doc),
        Event::LinkCode { code, seconds, link } => {
            let lead = "On your other device, when Wardroom asks for your name, type:";
            people::link_code(lead, "you", code, link.as_deref(), *seconds, doc);
        }
        Event::TableOpened(table) => lobby::own_table(table, doc),
        Event::Invitation(invitation) => invitation::write(invitation, doc),
        Event::Listing(listing) => lobby::listing(listing, doc),
        Event::Records(Records::History(history)) => lobby::history(history, doc),
        Event::Records(Records::Ranking(ranking)) => lobby::ranking(ranking, doc),
        Event::Tournament { tournament, occasion } => tournament::write(tournament, occasion, doc),
        Event::MatchOpened { header, arrival, rules } => {
            matches::opening(header, *arrival, rules.as_ref(), doc);
        }
        Event::CaughtUp { header, game } => game::position(game, Names(header), doc),
        Event::Game { header, event, .. } => game::event(event, Names(header), doc),
        Event::MatchOver { header, game, ending } => {
            matches::ending(game, ending, Names(header), doc);
        }
        Event::MatchRecap { header, game, ending, is_missed } => {
            matches::recap(game, ending, *is_missed, Names(header), doc);
        }
        Event::Advice(advice) => battleships::text::advice::event(advice, doc),
        Event::Bell => doc.push(Block::Bell),
        Event::Colour(is_on) => doc.line(if *is_on { "Colour is on." } else { "Colour is off." }),
        Event::Goodbye { has_match, seconds_to_return } => {
            doc.line(goodbye(*has_match, *seconds_to_return))
        }
        // A person gets these as a prompt, or as the last line before the program ends.
        Event::Servers(_) | Event::Welcome { .. } | Event::Turn(_) | Event::Dismissed(_) => {}
    }
}

pub fn goodbye(has_match: bool, seconds_to_return: Option<u32>) -> String {
    match seconds_to_return.map(time_span) {
        Some(time) => format!(
            "Goodbye! Come back under the same name within {time}, or you can lose this match."
        ),
        None if has_match => {
            "Goodbye! Come back under the same name to go on with this match.".into()
        }
        None => "Goodbye!".into(),
    }
}

fn greet(greeting: Greeting, doc: &mut Document) {
    match greeting {
        Greeting::Menu => {
            doc.logo();
            doc.line("Welcome aboard! `quit` or Ctrl-C leaves at any time, and `help` helps.");
        }
        Greeting::Logo => doc.logo(),
        Greeting::Visitor => {
            doc.line("Welcome aboard! `help` shows what you can type, at any time.");
        }
    }
}

fn make_remark(remark: &Remark, doc: &mut Document) {
    match remark {
        Remark::Searching => doc.dim("Looking for a server on your network…"),
        Remark::Found(server) => doc.dim(&format!("Found {} at {}.", server.label, server.address)),
        Remark::AnswerOrQuit => doc.line("Answer the question, or type `back` or `quit`."),
        Remark::AutopilotOn => doc.dim("Playing for you. Press Enter to stop."),
        Remark::Reviewing => doc.dim("Going over the shots…"),
        Remark::MoveWaits => doc.dim("Your move will be sent when the connection is back."),
        Remark::TableChat => doc.dim("`say` chats to this table only."),
        Remark::Arrived { name } => doc.line(Line::toned(Tone::Good, format!("{name} has come."))),
        Remark::SecondTerminal => {
            doc.dim("Another terminal on this machine is playing, so this one needs its own name.")
        }
        Remark::MatchStaysHere => doc.dim("Your fleet is sealed here, so finish this match first."),
        Remark::NobodyHasCome => doc.line(
            "Can nobody get in? A firewall here may block the port, or a guest Wi-Fi may keep devices apart. A phone's hotspot does not.",
        ),
        Remark::BotArrived { name } => {
            doc.line(format!("{name} is in the lobby, and takes any challenge. Ctrl-C stops it."))
        }
        Remark::Entered => doc.line("You have entered the tournament. `standings` shows it."),
        Remark::CarryingOn => doc.dim("Carrying on."),
        Remark::WhatToDoWithPeople => {
            doc.dim(
                "`challenge NAME` asks for a match, `tell NAME` chats, and `watch NAME` follows.",
            );
        }
    }
}
