//! Tables, lists and records.

use std::fmt::Display;

use wardroom_protocol::{Needs, Stage, Tally};

use super::tournament::summary;
use crate::layout::{Block, Document, Line, Tone, counted, listed};
use crate::view::{
    History, Listing, OwnMatch, OwnTable, PastMatch, PastTournament, Ranking, ResultKind, Setup,
    Standing,
};

/// `Battleships (salvo, 12×12, hard)`.
pub fn describe(Setup { title, summary, .. }: &Setup) -> String {
    if summary.is_empty() { title.clone() } else { format!("{title} ({})", summary.join(", ")) }
}

/// `won 3, lost 1`, and any draws.
pub fn tally(Tally { wins, losses, draws }: Tally) -> String {
    let drawn = if draws > 0 { format!(", drew {draws}") } else { String::new() };
    format!("won {wins}, lost {losses}{drawn}")
}

/// A rating says too little to be shown before its tenth match.
pub fn shows_rating(Tally { wins, losses, draws }: Tally) -> bool {
    wins.saturating_add(losses).saturating_add(draws) >= 10
}

pub fn own_table(table: &OwnTable, doc: &mut Document) {
    let what = format!(" for {}.", describe(&table.setup));
    doc.line(Line::toned(Tone::Good, format!("Table {} is open", table.id)).and(Tone::Plain, what));
    if let Some(code) = &table.code {
        doc.line(format!("It is private: your friend sits down with `join {code}`."));
    }
}

pub fn listing(listing: &Listing, doc: &mut Document) {
    let Listing { page, pages, tables, matches, people, tournaments } = listing;
    doc.blank_line();
    if !tournaments.is_empty() {
        heading("Tournaments", doc);
    }
    for info in tournaments {
        let command = if info.stage == Stage::Open { "enter" } else { "standings" };
        let (entrants, id) = (counted(info.entrants.into(), "entrant"), info.id);
        let text = format!("{}: {}, {entrants}. ", info.organiser, summary(info));
        labelled(id, Line::from(text).and(Tone::Command, format!("{command} {id}")), doc);
    }
    heading(if tables.is_empty() { "No open tables." } else { "Open tables" }, doc);
    for table in tables {
        row(table.id, format!("{}: {}", table.host, describe(&table.setup)), doc);
    }
    if !matches.is_empty() {
        heading("Matches to watch", doc);
    }
    for running in matches {
        let players = running.players.join(" v ");
        row(running.id, format!("{players}: {}", describe(&running.setup)), doc);
    }
    if !people.is_empty() {
        let names = Line::toned(Tone::Plain, listed(people));
        doc.push(Block::Labelled(Line::toned(Tone::Strong, "Here: "), names));
    }
    if page < pages {
        doc.dim(&format!("Page {page} of {pages}. `list {}` shows the next.", page + 1));
    }
}

pub fn history(history: &History, doc: &mut Document) {
    if let Some(name) = &history.of {
        heading(&format!("{name}'s public matches"), doc);
    }
    for PastTournament { info, rank, seconds_ago } in &history.tournaments {
        let (id, when) = (info.id, ago(*seconds_ago));
        let text =
            format!("Tournament of {}: place {rank} of {}, {when}. ", summary(info), info.entrants);
        labelled(id, Line::from(text).and(Tone::Command, format!("standings {id}")), doc);
    }
    for PastMatch { header, outcome, seconds_ago } in &history.matches {
        let result = match outcome.result {
            ResultKind::Won => "won against",
            ResultKind::Lost => "lost to",
            ResultKind::Drawn => "drew with",
            ResultKind::BothLost => "both lost, against",
            ResultKind::Void => "void, against",
        };
        let (game, opponent, when) =
            (describe(&header.setup), &header.names.far, ago(*seconds_ago));
        let caveat = outcome.caveat.map(|caveat| format!(" ({caveat})")).unwrap_or_default();
        row(header.id, format!("{game}: {result} {opponent}, {when}{caveat}"), doc);
    }
    doc.dim(&match history.matches.first() {
        None => "No finished matches here.".to_owned(),
        Some(_) if history.has_more => {
            let next = history.page.saturating_add(1);
            let whose = history.of.as_ref().map(|name| format!("\"{name}\" ")).unwrap_or_default();
            format!("`replay NUMBER` steps through one. `history {whose}{next}` shows older.")
        }
        Some(latest) => format!("`replay {}` steps through one.", latest.header.id),
    });
}

pub fn ranking(
    Ranking { game, title, of_bots, first_place, next_page, players }: &Ranking,
    doc: &mut Document,
) {
    if players.is_empty() && *first_place > 1 {
        return doc.line("Nobody is on that page.");
    }
    if players.is_empty() {
        let nobody = if *of_bots { "No bot has" } else { "No two people have" };
        return heading(&format!("{nobody} finished a match of {title} here yet."), doc);
    }
    heading(&format!("Best{} at {title}", if *of_bots { " bots" } else { "" }), doc);
    let mut has_rating = false;
    for (standing, place) in players.iter().zip(u64::from(*first_place)..) {
        let &Standing { ref name, rating, deviation, wins, losses, draws, provisional } = standing;
        let results = Tally { wins, losses, draws };
        let rating = rating.zip(deviation).filter(|_| shows_rating(results));
        has_rating |= rating.is_some();
        let rated = match rating {
            Some((rating, deviation)) if provisional => {
                format!("{rating} ± {deviation} (provisional), ")
            }
            Some((rating, deviation)) => format!("{rating} ± {deviation}, "),
            None => String::new(),
        };
        row(place, format!("{name}: {rated}{}", tally(results)), doc);
    }
    if let Some(page) = next_page {
        doc.dim(&format!("`top {}{game} {page}` shows more.", if *of_bots { "bots " } else { "" }));
    }
    if has_rating {
        doc.dim("Ranked by rating less twice the ±, which shrinks as you play.");
    }
}

fn heading(text: &str, doc: &mut Document) {
    doc.line(Line::toned(Tone::Strong, text));
}

fn row(number: impl Display, text: String, doc: &mut Document) {
    labelled(number, Line::toned(Tone::Plain, text), doc);
}

fn labelled(number: impl Display, text: Line, doc: &mut Document) {
    let label = Line::toned(Tone::Command, format!("{:>4}  ", number.to_string()));
    doc.push(Block::Labelled(label, text));
}

fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, name)) => counted((seconds / length) as usize, name) + " ago",
        None => "just now".to_owned(),
    }
}

/// What to type to go to it, and what it is.
pub fn own_match(OwnMatch { id, setup, opponent, needs, moves }: &OwnMatch) -> (String, String) {
    let (name, game) = (opponent.as_deref().unwrap_or("a friend"), describe(setup));
    let (word, state) = match needs {
        Needs::YourMove => ("resume", format!("Your turn against {name}")),
        Needs::YourAnswer => ("join", format!("{name} challenges you")),
        Needs::TheirMove => ("resume", format!("{name}'s turn")),
        Needs::Opponent if opponent.is_some() => ("decline", format!("Waiting for {name}")),
        Needs::Opponent => ("resume", format!("Waiting for {name}")),
    };
    let so_far = if *moves > 0 {
        format!(", after {}", counted(*moves as usize, "move"))
    } else {
        String::new()
    };
    (format!("{word} {id}"), format!("{state}: {game}{so_far}"))
}

pub fn own_matches(games: &[OwnMatch], doc: &mut Document) {
    if games.is_empty() {
        doc.line("You have no match running.");
    }
    for (line, about) in games.iter().map(own_match) {
        let label = Line::toned(Tone::Command, format!("  {line} ")).padded(14);
        doc.push(Block::Labelled(label, Line::toned(Tone::Plain, about)));
    }
}
