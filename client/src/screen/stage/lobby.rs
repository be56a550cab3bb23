//! The lobby, kept up to date. Each row stands for a line, which the arrow keys write.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;
use wardroom_console::layout::{Line, Tone, counted};
use wardroom_console::output::text::{self, describe};
use wardroom_console::view::{Event, Lobby, Next, Occasion, Prompt, View};
use wardroom_games::catalog;
use wardroom_protocol::{Activity, Presence, Stage};

use super::Drawn;
use crate::screen::surface::{Surface, Target, below, centred, row, short, wrapped};

const WIDEST: u16 = 110;
/// Columns for a command, without and with a game's name.
const SHORT: usize = 10;
const LONG: usize = 18;

/// A heading, a remark, or something to choose by this line.
struct Row(Line, Option<String>);

pub fn draw(surface: &mut Surface, stage: Rect, view: &View, line: &str) -> Drawn {
    let area = below(centred(stage, Size::new(WIDEST, stage.height)), 1).inner(Margin::new(1, 0));
    let is_in_tournament = view.tournament.as_ref().is_some_and(|role| role.next != Next::Over);
    if let Some(tournament) = view.standings.first().filter(|_| is_in_tournament) {
        let occasion = Occasion::Asked { is_whole: false };
        let blocks =
            text::blocks(&[Event::Tournament { tournament: tournament.clone(), occasion }]);
        surface.lines(area, wrapped(&blocks, area.width).iter().skip(1));
        return Drawn::rows(stage.height);
    }
    let names = view.lobby.iter().flat_map(|it| &it.people).map(|it| it.name.width() as u16);
    let width = (names.max().unwrap_or(0) + 12).clamp(18, 34).min(area.width / 3);
    let people = view.lobby.as_ref().map(|it| people(it, view.name.as_deref(), width));
    let people = people.unwrap_or_default();
    let right =
        Rect::new(area.right() - width, area.y, width, people.len() as u16).intersection(area);
    let own = view
        .games
        .iter()
        .map(text::own_match)
        .map(|(line, about)| command(line, SHORT + 2, &about));
    let mut rows = section("Your matches", own, 0);
    rows.extend(view.lobby.as_deref().map(going_on).unwrap_or_default());
    rows.extend(to_start(view.prompt != Some(Prompt::SoloLobby)));
    draw_rows(surface, area, right, rows, line);
    draw_rows(surface, right, Rect::ZERO, people, line);
    Drawn::rows(stage.height)
}

fn heading(text: &str) -> Row {
    Row(Line::toned(Tone::Strong, text), None)
}

fn command(line: String, width: usize, about: &str) -> Row {
    Row(
        Line::toned(Tone::Command, format!("{line} ")).padded(width).and(Tone::Plain, about),
        Some(line),
    )
}

/// A list that has rows, under its heading. The server may have sent fewer than its `total`.
fn section(title: &str, rows: impl ExactSizeIterator<Item = Row>, total: u32) -> Vec<Row> {
    let more = (total as usize).saturating_sub(rows.len());
    let more = (more > 0)
        .then(|| Row(Line::prose(Tone::Faint, &format!("  and {more} more: `list`")), None));
    let title = (rows.len() > 0).then(|| heading(title));
    let gap = title.is_some().then(|| heading(""));
    title.into_iter().chain(rows).chain(more).chain(gap).collect()
}

fn going_on(lobby: &Lobby) -> Vec<Row> {
    let tables = lobby.tables.iter().map(|it| {
        command(
            format!("join {}", it.id),
            SHORT,
            &format!("{}: {}", short(&it.host), describe(&it.setup)),
        )
    });
    let tournaments = lobby.tournaments.iter().map(|it| {
        let word = if it.stage == Stage::Open { "enter" } else { "standings" };
        let entrants = counted(it.entrants.into(), "entrant");
        command(format!("{word} {}", it.id), SHORT, &format!("{}, {entrants}", describe(&it.setup)))
    });
    let matches = lobby.matches.iter().map(|it| {
        command(
            format!("watch {}", it.id),
            SHORT,
            &format!(
                "{}: {}",
                it.players.each_ref().map(|name| short(name)).join(" v "),
                it.setup.title
            ),
        )
    });
    let mut rows = section("Open tables", tables, lobby.total_tables);
    rows.extend(section("Tournaments", tournaments, 0));
    rows.extend(section("Being played", matches, lobby.total_matches));
    rows
}

fn to_start(has_company: bool) -> Vec<Row> {
    let mut rows = vec![heading("Against the computer")];
    rows.extend(
        catalog::games().map(|game| command(format!("play {}", game.name), LONG, game.about)),
    );
    rows.extend([heading(""), heading("More")]);
    let more = [
        (has_company, "open", "open a table for a friend"),
        (true, "play", "choose the rules and the level"),
        (true, "share ", "two on this device: add their name"),
        (true, "history", "your finished matches"),
        (has_company, "top", "the best players"),
    ];
    rows.extend(
        more.into_iter()
            .filter(|it| it.0)
            .map(|(_, line, about)| command(line.to_owned(), LONG, about)),
    );
    rows
}

fn people(lobby: &Lobby, own_name: Option<&str>, width: u16) -> Vec<Row> {
    let person = |Presence { name, state, .. }: &Presence| {
        let (tone, state, line) = match state {
            _ if own_name == Some(name) => (Tone::Faint, "you", None),
            Activity::Free => (Tone::Good, "free", Some(format!("challenge {name}"))),
            Activity::Waiting => (Tone::Faint, "waiting", None),
            Activity::Playing => (Tone::Faint, "playing", None),
            Activity::Watching => (Tone::Faint, "watching", None),
        };
        let room = usize::from(width).saturating_sub(state.len() + 4);
        let indent = if line.is_some() { "" } else { "  " };
        let name = Line::toned(Tone::Plain, name).truncated(room).padded(room + 1);
        Row(Line::toned(Tone::Plain, indent).then(name).and(tone, state), line)
    };
    [heading("Here")].into_iter().chain(lobby.people.iter().map(person)).collect()
}

/// Scrolls so as to keep the chosen row in view. A row stops short of the `taken` corner.
fn draw_rows(surface: &mut Surface, area: Rect, taken: Rect, rows: Vec<Row>, line: &str) {
    let is_cut = rows.len() > area.height.into();
    let shown = usize::from(area.height.saturating_sub(is_cut.into()));
    let chosen = rows.iter().position(|Row(_, own)| own.as_deref() == Some(line));
    let first = chosen.map_or(0, |index| (index + 1).saturating_sub(shown));
    if first + shown < rows.len() {
        surface.line(row(area, shown as u16), Line::toned(Tone::Faint, "  ↓ more"));
    }
    for (index, Row(label, own)) in rows.into_iter().enumerate() {
        let place = index.checked_sub(first).filter(|&number| number < shown);
        let mut place = place.map_or(Rect::ZERO, |number| row(area, number as u16));
        if place.intersects(taken) {
            place.width = place.width.saturating_sub(taken.width + 1);
        }
        match own {
            Some(own) => draw_choice(surface, place, label, &own, chosen == Some(index)),
            None => surface.line(place, label),
        }
    }
}

/// One row of a list, which stands for `line`.
pub fn draw_choice(surface: &mut Surface, area: Rect, label: Line, line: &str, is_chosen: bool) {
    surface.line(area, Line::toned(Tone::Warning, if is_chosen { "▸ " } else { "  " }).then(label));
    if is_chosen {
        surface.buffer.set_style(area, Style::new().bold());
    }
    surface.targets.push((area, Target::Line(line.to_owned())));
}
