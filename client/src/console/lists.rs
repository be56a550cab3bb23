//! Tables, matches and records, in words and as events.

use serde_json::{Value, json};
use wardroom_protocol::{Listing, OpenTable, PastMatch, Spec, Standing};
use wardroom_server::{Versus, check_game};

use super::sitting::{Role, Sitting};
use crate::games::{self, Cast};
use crate::render::{Block, Line, Script, Tone, counted, listed};

/// `Battleships (salvo, 12×12, hard)`, leaving out what goes without saying.
pub fn describe(spec: &Spec) -> String {
    let defaults =
        check_game(&spec.game, &[], Versus::Person).map(|spec| spec.options).unwrap_or_default();
    let entry = games::entry(&spec.game);
    let has_levels = entry.is_none_or(|game| game.questions.iter().any(|q| q.key == "level"));
    let options: Vec<String> = (spec.options.iter())
        .filter_map(|option| match option.split_once('=')? {
            ("size", size) => Some(format!("{size}×{size}")),
            _ if defaults.contains(option) => None,
            ("level", _) if !has_levels => None,
            ("rules" | "level", value) => Some(value.to_owned()),
            ("clock", seconds) => Some(format!("{seconds} s a move")),
            ("rounds", count) => Some(counted(count.parse().ok()?, "round")),
            (switch, "on") => Some(switch.to_owned()),
            _ => Some(option.clone()),
        })
        .collect();
    let title = entry.map_or(spec.game.as_str(), |game| game.title);
    if options.is_empty() { title.to_owned() } else { format!("{title} ({})", options.join(", ")) }
}

fn options(spec: &Spec) -> Value {
    spec.options.iter().filter_map(|option| option.split_once('=')).collect()
}

fn row(out: &mut Script, number: impl ToString, text: String) {
    let label = Line::toned(Tone::Command, format!("{:>4}  ", number.to_string()));
    out.show(Block::Labelled(label, Line::toned(Tone::Plain, text)));
}

pub fn introduce(sitting: &Sitting, out: &mut Script) {
    let (info, cast) = (&sitting.info, &sitting.cast);
    let lead = match sitting.role {
        Role::Starting | Role::Late => "Match",
        Role::Resuming => "Back in match",
        Role::Watching => "Watching match",
        Role::Replaying => "Replaying match",
    };
    let (near, far) = (cast.whom(cast.near()), cast.whom(cast.far()));
    let mut text = format!(" {}, {near} against {far}.", describe(&info.spec));
    if info.score != Default::default() {
        text += &format!(" So far: {}.", cast.tally(&info.score));
    }
    out.say(Line::toned(Tone::Strong, format!("{lead} {}:", info.id)).and(Tone::Plain, text));
    out.event(json!({
        "event": "start",
        "id": info.id,
        "game": info.spec.game,
        "opponent": info.seat.map(|_| sitting.opponent()),
        "resumed": sitting.role == Role::Resuming,
        "options": options(&info.spec),
        "players": info.names,
        "score": {"you": info.score[cast.near()], "opponent": info.score[cast.far()]},
    }));
}

pub fn opened(table: &OpenTable, out: &mut Script) {
    let OpenTable { id, host, spec } = table;
    out.notice("table_opened", &format!("{host} opened table {id} for {}.", describe(spec)));
    out.ask(&format!("Press Enter or type `join {id}` to sit down:"));
}

pub fn offer_seat(table: &OpenTable, out: &mut Script) {
    out.ask(&format!("Press Enter to sit down with {}, or see `help`:", table.host));
}

pub fn listing(listing: &Listing, out: &mut Script) {
    let Listing { page, pages, tables, matches, people } = listing;
    out.gap();
    out.say(Line::toned(
        Tone::Strong,
        if tables.is_empty() { "No open tables." } else { "Open tables" },
    ));
    for table in tables {
        row(out, table.id, format!("{}: {}", table.host, describe(&table.spec)));
    }
    if !matches.is_empty() {
        out.say(Line::toned(Tone::Strong, "Matches to watch"));
    }
    for running in matches {
        row(
            out,
            running.id,
            format!("{}: {}", running.names.0.join(" v "), describe(&running.spec)),
        );
    }
    if !people.is_empty() {
        out.show(Block::Labelled(
            Line::toned(Tone::Strong, "Here: "),
            Line::toned(Tone::Plain, listed(people)),
        ));
    }
    if page < pages {
        out.murmur(&format!("Page {page} of {pages}. `list {}` shows the next.", page + 1));
    }
    let tables = tables.iter().map(|OpenTable { id, host, spec }| {
json!({"id": id, "host": host, "game": spec.game, "options": options(spec)})
});
    let matches = matches.iter().map(|m| {
        json!({"id": m.id, "players": m.names, "game": m.spec.game, "options": options(&m.spec)})
    });
    out.event(json!({
        "event": "list",
        "page": page,
        "pages": pages,
        "tables": tables.collect::<Value>(),
        "matches": matches.collect::<Value>(),
        "people": people,
    }));
}

pub fn history(page: u32, more: bool, matches: &[PastMatch], out: &mut Script) {
    let mut events = Vec::new();
    for PastMatch { info, outcome, seconds_ago } in matches {
        let cast = Cast::of(info);
        let opponent = &info.names[cast.far()];
        let result = match outcome.winner {
            Some(winner) if cast.is_viewer(winner) => "won against",
            Some(_) => "lost to",
            None => "drew with",
        };
        row(
            out,
            info.id,
            format!("{}: {result} {opponent}, {}", describe(&info.spec), ago(*seconds_ago)),
        );
        events.push(json!({
            "id": info.id,
            "game": info.spec.game,
            "opponent": opponent,
            "winner": outcome.winner.map(|seat| cast.role(seat)),
            "reason": outcome.reason,
            "seconds_ago": seconds_ago,
        }));
    }
    out.murmur(&match (matches.first(), more) {
        (None, _) => "No finished matches here.".to_owned(),
        (Some(latest), false) => format!("`replay {}` steps through one.", latest.info.id),
        (Some(_), true) => format!(
            "`replay NUMBER` steps through one. `history {}` shows older.",
            page.saturating_add(1)
        ),
    });
    out.event(json!({"event": "history", "page": page, "more": more, "matches": events}));
}

fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(length, _)| seconds >= length);
    unit.map_or("just now".to_owned(), |(length, name)| {
        counted((seconds / length) as usize, name) + " ago"
    })
}

pub fn top(game: &str, standings: &[Standing], out: &mut Script) {
    let title = games::entry(game).map_or(game, |game| game.title);
    out.say(Line::toned(
        Tone::Strong,
        match standings {
            [] => format!("No two people have finished a match of {title} here yet."),
            _ => format!("Best at {title}"),
        },
    ));
    let mut events = Vec::new();
    for (Standing { name, rating, wins, losses, draws }, place) in standings.iter().zip(1..) {
        let rated =
            rating.map_or(String::new(), |(mean, deviation)| format!("{mean} ± {deviation}, "));
        let drawn = if *draws > 0 { format!(", drew {draws}") } else { String::new() };
        row(out, place, format!("{name}: {rated}won {wins}, lost {losses}{drawn}"));
        events.push(json!({
            "name": name,
            "rating": rating.map(|(mean, _)| mean),
            "deviation": rating.map(|(_, deviation)| deviation),
            "wins": wins,
            "losses": losses,
            "draws": draws,
        }));
    }
    out.event(json!({"event": "top", "game": game, "players": events}));
}
