//! The standings of a league or a Swiss, with a cross-table where one fits.

use wardroom_protocol::{EntrantKind, Format};

use super::shortened;
use crate::layout::{Block, Document, Line, Tone};
use crate::view::{Entrant, Matchup, MatchupState, Tournament};

const NAME_WIDTH: usize = 22;
/// A league has a column for each opponent, and a Swiss one for each round.
const MOST_OPPONENTS: usize = 12;
const MOST_IN_SWISS_COLUMNS: usize = 64;

/// A column of results: its heading, and the matchup that it holds for a row.
type Column<'a> = (String, Box<dyn Fn(usize) -> Option<&'a Matchup> + 'a>);

/// The first `most_rows`, and the viewer's own.
pub fn write(tournament: &Tournament, most_rows: usize, doc: &mut Document) {
    let rows = tournament.standings.iter().enumerate();
    let rows: Vec<_> =
        rows.filter(|&(row, _)| row < most_rows || tournament.own == Some(row)).collect();
    let widths = rows.iter().map(|(_, entrant)| Line::from(&*entrant.name).width());
    let name_width = widths.max().unwrap_or(0).clamp(4, NAME_WIDTH);
    let columns = columns(tournament);

    let headings = columns.iter().map(|(heading, _)| Line::toned(Tone::Faint, heading).padded(3));
    let header = headings.fold(Line::default().padded(name_width + 8), Line::then);
    let mut drawn = vec![header.and(
        Tone::Faint,
        if tournament.info.format == Format::Arena {
            "Points  Won, %"
        } else {
            "Points  Tie-break"
        },
    )];
    for &(row, entrant) in &rows {
        let (mark, tone) =
            if tournament.own == Some(row) { (">", Tone::Strong) } else { (" ", Tone::Plain) };
        let mut line = Line::toned(tone, format!("{mark}{:>3}  ", entrant.rank))
            .then(shortened(tone, &entrant.name, name_width).padded(name_width + 2));
        for (_, matchup_of) in &columns {
            line = line.then(cell(matchup_of(row), row).padded(3));
        }
        let figures = format!("{:<8}{:<6}", entrant.points, entrant.tie_break);
        drawn.push(line.and(tone, figures).and(Tone::Faint, remark(entrant).unwrap_or_default()));
    }
    let spoken = rows.iter().map(|(_, entrant @ Entrant { rank, name, points, tie_break, .. })| {
        let remark = remark(entrant).map(|remark| format!(", {remark}")).unwrap_or_default();
        Line::from(format!("Place {rank}: {name}{remark}. Points {points}, tie-break {tie_break}."))
    });
    doc.push(Block::Art { drawn, spoken: spoken.collect() });
    if let more @ 1.. = tournament.standings.len() - rows.len() {
        doc.dim(&format!("And {more} more: `standings {} all` lists them.", tournament.info.id));
    }
}

fn columns(tournament: &Tournament) -> Vec<Column<'_>> {
    let entrants = tournament.standings.len();
    let against = |other: usize| -> Column<'_> {
        let initials = tournament.name(other).rsplit('(').next().unwrap_or_default();
        let heading = Line::from(initials).cut(2).spans().map(|span| span.text).collect();
        let matchup_of =
            move |row| tournament.matchups_of(row).find(|it| it.opponent_of(row) == Some(other));
        (heading, Box::new(matchup_of))
    };
    let in_round = |round: u16| -> Column<'_> {
        (
            format!("R{round}"),
            Box::new(move |row| tournament.matchups_of(row).find(|it| it.round == round)),
        )
    };
    match tournament.info.format {
        Format::League if entrants <= MOST_OPPONENTS => (0..entrants).map(against).collect(),
        Format::Swiss if entrants <= MOST_IN_SWISS_COLUMNS => {
            (1..=tournament.rounds.min(8)).map(in_round).collect()
        }
        _ => Vec::new(),
    }
}

/// A forfeit is `+` or `-`, as in a chess cross-table.
fn cell(matchup: Option<&Matchup>, row: usize) -> Line {
    let (tone, text) = match matchup.map(|matchup| matchup.state) {
        None => (Tone::Faint, ""),
        Some(MatchupState::Later | MatchupState::Due { .. }) => (Tone::Faint, "·"),
        Some(MatchupState::Playing { .. }) => (Tone::Warning, "…"),
        Some(MatchupState::Over { winner, is_forfeit }) if winner == Some(row) => (
            Tone::Good,
            if is_forfeit || matchup.is_some_and(|it| it.second.is_none()) { "+" } else { "1" },
        ),
        Some(MatchupState::Over { is_forfeit: true, .. }) => (Tone::Plain, "-"),
        Some(MatchupState::Over { winner: None, .. }) => (Tone::Plain, "½"),
        Some(MatchupState::Over { .. }) => (Tone::Plain, "0"),
    };
    Line::toned(tone, text)
}

fn remark(entrant: &Entrant) -> Option<&'static str> {
    match entrant {
        Entrant { is_removed: true, .. } => Some("removed"),
        Entrant { is_withdrawn: true, .. } => Some("withdrawn"),
        Entrant { is_here: false, .. } => Some("away"),
        Entrant { kind: EntrantKind::Bot, .. } => Some("bot"),
        _ => None,
    }
}
