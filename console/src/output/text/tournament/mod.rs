//! Tournaments in words: what has happened in one, and what is next for the player.

mod bracket;
mod podium;
mod table;

use wardroom_protocol::{Format, Stage};

use super::lobby::describe;
use crate::layout::{Block, Document, Line, Tone, counted, listed, time_span};
use crate::limits;
use crate::view::{Matchup, MatchupState, Next, Occasion, Role, Tournament, TournamentRow};

/// Rows that fit a small terminal under a heading, and beside a match's result or a podium.
const ROWS_ALONE: usize = 14;
const ROWS_AFTER_RESULT: usize = 6;
/// Matchups that are named as being played now.
const MOST_LIVE: usize = 4;

/// Such as "Battleships (8×8), league, best of 3".
pub fn summary(info: &TournamentRow) -> String {
    let format = if info.format == Format::Swiss { "Swiss" } else { info.format.into() };
    let best_of = (info.best_of > 1).then(|| format!(", best of {}", info.best_of));
    format!("{}, {format}{}", describe(&info.setup), best_of.unwrap_or_default())
}

pub fn write(tournament: &Tournament, occasion: &Occasion, doc: &mut Document) {
    match occasion {
        Occasion::Asked { is_whole: true } => overview(tournament, usize::MAX, doc),
        Occasion::Asked { .. } => overview(tournament, ROWS_ALONE, doc),
        Occasion::NewStage if tournament.info.stage == Stage::Cancelled => heading(tournament, doc),
        Occasion::Time => doc.line(Line::toned(Tone::Warning, state_of_time(tournament))),
        Occasion::NewStage => {
            // A bracket alone would not explain a champion whose last match was drawn.
            let last = tournament.matchup_at(tournament.rounds, 0);
            if let Some(matchup) = last.filter(|matchup| is_settled_by_seed(matchup)) {
                doc.line(Line::toned(Tone::Warning, result(tournament, matchup)));
            }
            overview(tournament, ROWS_AFTER_RESULT + 2, doc);
        }
        Occasion::OwnResult { matchup } => {
            if matches!(matchup.state, MatchupState::Over { is_forfeit: true, .. })
                || is_settled_by_seed(matchup)
                || tournament.info.best_of > 1
            {
                doc.line(Line::toned(Tone::Warning, result(tournament, matchup)));
            }
            if tournament.info.format != Format::Knockout {
                table::write(tournament, ROWS_AFTER_RESULT, doc);
            }
        }
        Occasion::Changed { entered, left, decided } => {
            for (names, what) in [(entered, "entered"), (left, "withdrew")] {
                if !names.is_empty() {
                    let active = tournament.standings.iter().filter(|it| !it.is_withdrawn).count();
                    let now = counted(active, "entrant");
                    doc.line(Line::toned(
                        Tone::Faint,
                        format!("{} {what}: {now} now.", listed(names)),
                    ));
                }
            }
            for matchup in decided {
                doc.line(Line::toned(Tone::Faint, result(tournament, matchup)));
            }
        }
    }
}

/// The prompt of a player who is between matches.
pub fn prompt(role: &Role, doc: &mut Document) {
    let versus = |[first, second]: &[String; 2]| format!("{first} v {second}");
    let next = match &role.next {
        Next::Enter if role.can_begin => {
            return doc.question("`enter` to play too, `add hard` for the computer, then `begin`:");
        }
        Next::Begin { .. } if role.can_begin => {
            return doc.question(
                "You are in. `begin` when everybody is, or `add hard` for the computer:",
            );
        }
        Next::Begin { organiser } => format!("You are in, and waiting for {organiser} to begin."),
        Next::Start { opponent, round } => {
            return doc.line(format!("Next: you play {opponent} in {round}, in a moment."));
        }
        Next::Absent { opponent, round, seconds_left } => {
            let limit = seconds_left.map(|left| format!(" They forfeit in {}.", time_span(left)));
            format!("Next: {opponent} in {round}, who is away.{}", limit.unwrap_or_default())
        }
        Next::Opponent { opponent, round } => {
            format!("Next: {opponent} in {round}, who has a match to finish first.")
        }
        Next::Winner { of: Some(names), round } => {
            format!("Next: the winner of {}, in {round}.", versus(names))
        }
        Next::Winner { of: None, round } => format!("You are through to {round}."),
        Next::Round { round, matchups_left, first, has_bye } => {
            let bye = if *has_bye { "You have a bye, worth a point. " } else { "" };
            match (first, matchups_left) {
                (Some(names), 1) => format!("{bye}Round {round} is waiting for {}.", versus(names)),
                _ => format!("{bye}Round {round} has {matchups_left} matches still to end."),
            }
        }
        Next::KnockedOut => "You are out of this tournament.".to_owned(),
        Next::Pairing => "You play as soon as somebody else is free.".to_owned(),
        Next::Paused => "The tournament is paused.".to_owned(),
        Next::Closing => "The time is up, and the last matches are ending.".to_owned(),
        Next::Removed => "You were removed from this tournament.".to_owned(),
        Next::Withdrawn { can_return: false } => "You have withdrawn.".to_owned(),
        Next::Withdrawn { can_return: true } => {
            return doc
                .question("You are withdrawn. `enter` brings you back, and `standings` shows it:");
        }
        Next::Enter | Next::Playing | Next::Rest | Next::Over => {
            "You have no match to wait for.".to_owned()
        }
    };
    doc.line(Line::toned(Tone::Strong, next));
    let watch = role.watch.map(|id| format!("`watch {id}`, ")).unwrap_or_default();
    doc.question(&format!("Meanwhile: {watch}`standings` or `help`:"));
}

fn state_of_time(tournament: &Tournament) -> String {
    let [overtime, each] =
        [limits::OVERTIME, limits::OVERTIME_MOVE].map(|it| time_span(it.as_secs() as u32));
    match tournament.seconds_left {
        _ if tournament.is_paused => {
            "The tournament is paused, and its clocks have stopped.".into()
        }
        Some(0) => format!(
            "The tournament's time is up. Matches in play have {overtime}, at {each} a move."
        ),
        _ => "The tournament goes on.".into(),
    }
}

fn heading(tournament: &Tournament, doc: &mut Document) {
    let Tournament { info, rounds, .. } = tournament;
    let round = tournament.round_at(tournament.round);
    let stage = match info.stage {
        Stage::Open => "is open".to_owned(),
        Stage::Running if tournament.is_paused => "is paused".to_owned(),
        Stage::Running if info.format == Format::Arena => "is on".to_owned(),
        Stage::Running if round.name.is_some() => format!("is in {round}"),
        Stage::Running => format!("is in {round} of {rounds}"),
        Stage::Finished => "is over".to_owned(),
        Stage::Cancelled => "was cancelled".to_owned(),
    };
    doc.blank_line();
    let title = Line::toned(Tone::Strong, format!("Tournament {} {stage}:", info.id));
    let left = tournament
        .seconds_left
        .map(|left| format!(", {} to play", time_span(left)))
        .unwrap_or_default();
    doc.line(title.and(Tone::Plain, format!(" {}{left}.", summary(info))));
}

fn overview(tournament: &Tournament, most_rows: usize, doc: &mut Document) {
    heading(tournament, doc);
    if tournament.round == 0 {
        let names = tournament.standings.iter().map(|entrant| &entrant.name);
        let names =
            if tournament.standings.is_empty() { "nobody yet".into() } else { listed(names) };
        doc.push(Block::Labelled(Line::toned(Tone::Strong, "Entered: "), names.into()));
        if tournament.info.stage == Stage::Open {
            doc.dim(&format!("Anybody here joins in with `enter {}`.", tournament.info.id));
        }
        return;
    }
    let is_finished = tournament.info.stage == Stage::Finished;
    if tournament.info.format == Format::Knockout {
        bracket::write(tournament, most_rows, doc);
    } else {
        table::write(tournament, most_rows, doc);
    }
    if is_finished {
        return podium::write(tournament, doc);
    }
    let live = tournament
        .matchups
        .iter()
        .filter(|matchup| tournament.own.is_none_or(|row| !matchup.has(row)));
    for (matchup, id) in
        live.filter_map(|matchup| Some((matchup, matchup.match_id()?))).take(MOST_LIVE)
    {
        let command = Line::toned(Tone::Command, format!("watch {id}"));
        doc.line(command.and(Tone::Plain, format!("  {}", result(tournament, matchup))));
    }
}

/// A matchup as a sentence, whether or not it is over.
fn result(tournament: &Tournament, matchup: &Matchup) -> String {
    let first = tournament.name(matchup.first);
    let Some(second) = matchup.second.map(|row| tournament.name(row)) else {
        return format!("{first} has a bye.");
    };
    let MatchupState::Over { winner, is_forfeit } = matchup.state else {
        return format!("{first} v {second}.");
    };
    let (most, fewest) =
        (matchup.wins[0].max(matchup.wins[1]), matchup.wins[0].min(matchup.wins[1]));
    let score = (tournament.info.best_of > 1).then(|| format!(", {most} to {fewest}"));
    let score = score.unwrap_or_default();
    let (ahead, behind) = if winner == matchup.second { (second, first) } else { (first, second) };
    match (winner, is_forfeit) {
        (Some(_), true) => format!("{behind} forfeited to {ahead}."),
        _ if is_settled_by_seed(matchup) => {
            format!("{ahead} stayed level with {behind}, and wins as the better seed.")
        }
        (Some(_), false) => format!("{ahead} beat {behind}{score}."),
        (None, true) => format!("{first} and {second} both lost."),
        (None, false) => format!("{first} drew with {second}."),
    }
}

fn is_settled_by_seed(matchup: &Matchup) -> bool {
    let is_won = matches!(matchup.state, MatchupState::Over { winner: Some(_), is_forfeit: false });
    is_won && matchup.second.is_some() && matchup.wins[0] == matchup.wins[1]
}

/// As much of a name as fits in `width` columns.
fn shortened(tone: Tone, name: &str, width: usize) -> Line {
    Line::toned(tone, name).truncated(width)
}
