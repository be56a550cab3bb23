//! A bot's forfeit, and the table at the end of a contest.

use super::lobby::describe;
use crate::layout::{Block, Document, Line, Tone, counted};
use crate::limits;
use crate::view::{BotResult, Contest, Fault, Forfeit, Mean, PairResult};

/// What the figures leave of 80 columns.
const NAME_WIDTH: usize = 23;
const MOST_PAIRS_LISTED: usize = 15;
const COLUMNS: usize = 15;

pub fn forfeit(forfeit: &Forfeit, doc: &mut Document) {
    doc.line(Line::toned(Tone::Warning, forfeit_sentence(forfeit)));
    if !forfeit.stderr.is_empty() {
        doc.dim("Its standard error ended:");
    }
    for line in &forfeit.stderr {
        doc.push(Block::Labelled(Line::toned(Tone::Faint, "  | "), Line::from(line.as_str())));
    }
}

pub fn forfeit_sentence(Forfeit { name, fault, is_out, .. }: &Forfeit) -> String {
    let reason = match fault {
        Fault::Crashed { how: None } => {
            "it ended. It must go on reading events, match after match.".to_owned()
        }
        Fault::Crashed { how: Some(how) } => format!("it stopped running ({how})."),
        Fault::Hung { allowed, bad_line: Some(line) } => {
            format!(
                "it made no move in {} s. It printed “{line}”, which is not one.",
                allowed.as_secs_f64()
            )
        }
        Fault::Hung { allowed, bad_line: None } => format!(
            "it made no move in {} s. Look for a loop that never ends, an `input()` that waits for a person, a `turn` with no answer, or a line with no flush.",
            allowed.as_secs_f64()
        ),
        Fault::Flooded => format!(
            "it flooded its output, with over {} lines or {} KiB for one move. Log to standard error.",
            limits::BOT_LINES,
            limits::BOT_OUTPUT_BYTES >> 10
        ),
        Fault::NotReading => "it does not read its standard input.".to_owned(),
        Fault::IllegalMoves { first, last } => {
            let quoted = |(line, refusal): &(String, String)| format!("“{line}”: {refusal}");
            let last = if first == last {
                String::new()
            } else {
                format!(" The last was {}", quoted(last))
            };
            format!(
                "it made {} illegal moves in a row. The first was {}{last}",
                limits::BOT_MISTAKES,
                quoted(first)
            )
        }
        Fault::Left => "it left the match.".to_owned(),
    };
    let fate = if *is_out { "is out, after three forfeits in a row" } else { "forfeits" };
    format!("{name} {fate}: {reason}")
}

pub fn table(Contest { setup, results, pairs, played, planned }: &Contest, doc: &mut Document) {
    let games = counted(*planned as usize, "game");
    let extent =
        if played < planned { format!("stopped after {played} of {games}") } else { games };
    doc.line(Line::toned(Tone::Strong, format!("{}: {extent}", describe(setup))));

    let mut ranked: Vec<&BotResult> = results.iter().collect();
    let score = |result: &BotResult| result.score.map_or(0.0, |mean| mean.value);
    ranked.sort_by(|one, other| score(other).total_cmp(&score(one)));
    let widths = ranked.iter().map(|result| Line::from(result.name.as_str()).width());
    let name_width = widths.max().unwrap_or(0).min(NAME_WIDTH);

    let headings = ["Wins", "Losses", "Draws", "Forfeits", "Score %", "Mean shots"];
    let mut drawn = vec![row(Tone::Faint, "", name_width, &headings.map(str::to_owned))];
    let mut spoken = Vec::new();
    for (place, result) in ranked.iter().enumerate() {
        let BotResult { name, wins, losses, draws, forfeits, score, shots } = result;
        let [wins, losses, draws, forfeits] = [wins, losses, draws, forfeits].map(u32::to_string);
        let cells = [wins, losses, draws, forfeits, figure(*score, 100.0), figure(*shots, 1.0)];
        // Two long commands may differ only at their ends.
        let is_long = Line::from(name.as_str()).width() > name_width;
        drawn.extend(is_long.then(|| Line::from(name.as_str())));
        let is_close = place > 0 && is_too_close(ranked[place - 1], result);
        let figures = row(Tone::Plain, if is_long { "" } else { name }, name_width, &cells);
        drawn.push(figures.and(Tone::Warning, if is_close { " ?" } else { "" }));
        let facts = headings.iter().zip(&cells).filter(|(_, cell)| *cell != NO_FIGURE);
        let facts: Vec<_> = facts.map(|(heading, cell)| format!("{heading} {cell}.")).collect();
        let doubt = if is_close { " It cannot yet be told apart from the one before." } else { "" };
        spoken.push(Line::from(format!("{name}: {}{doubt}", facts.join(" "))));
    }
    doc.push(Block::Art { drawn, spoken });
    doc.dim("± is one standard error. A draw scores half. Shots are counted in wins.");
    if ranked.windows(2).any(|two| is_too_close(two[0], two[1])) {
        doc.line(
            "? marks a bot that cannot yet be told apart from the one above. Play more games.",
        );
    }
    if !pairs.is_empty() {
        doc.blank_line();
        pair_table(&ranked, pairs, doc);
    }
}

/// Whether two scores are within twice their errors of each other.
fn is_too_close(one: &BotResult, other: &BotResult) -> bool {
    // More games would not help one that never finishes any.
    let plays = |bot: &BotResult| bot.forfeits == 0 || bot.forfeits < bot.losses;
    plays(other)
        && one.score.zip(other.score).is_some_and(|(one, other)| {
            one.error
                .zip(other.error)
                .is_none_or(|(a, b)| (one.value - other.value).abs() <= 2.0 * (a + b))
        })
}

/// A line for each pair or, where they are many, a cross-table.
fn pair_table(ranked: &[&BotResult], pairs: &[PairResult], doc: &mut Document) {
    let sentence = |PairResult { names: [a, b], wins: [won, lost], draws, .. }: &PairResult| {
        let draws = if *draws > 0 { format!(", {draws} drawn") } else { String::new() };
        Line::from(format!("{a} {won} – {lost} {b}{draws}"))
    };
    let spoken: Vec<Line> = pairs.iter().map(sentence).collect();
    if pairs.len() <= MOST_PAIRS_LISTED {
        doc.line(Line::toned(Tone::Strong, "Each pair"));
        return spoken.into_iter().for_each(|line| doc.line(line));
    }
    doc.line(Line::toned(Tone::Strong, "Each row's wins against each column"));
    let wins = |row: &BotResult, column: &BotResult| {
        let seat = |pair: &PairResult| {
            (0..2).find(|&it| pair.names[it] == row.name && pair.names[1 - it] == column.name)
        };
        pairs.iter().find_map(|pair| Some(pair.wins[seat(pair)?].to_string())).unwrap_or_default()
    };
    let numbered: Vec<_> = (1..).zip(ranked).collect();
    let mut drawn = Vec::new();
    for columns in numbered.chunks(COLUMNS) {
        let headings = columns.iter().map(|(place, _)| format!("{place:>4}"));
        drawn.push(headings.fold(Line::default().padded(20), |line, it| line.and(Tone::Faint, it)));
        for (place, row) in &numbered {
            let name = Line::from(format!("{place:>2} {}", row.name)).truncated(20).padded(20);
            drawn.push(columns.iter().fold(name, |line, (_, it)| {
                line.and(Tone::Plain, format!("{:>4}", wins(row, it)))
            }));
        }
    }
    doc.push(Block::Art { drawn, spoken });
}

fn row(tone: Tone, name: &str, name_width: usize, cells: &[String; 6]) -> Line {
    let [wins, losses, draws, forfeits, score, shots] = cells;
    let figures = format!("{wins:>7}{losses:>7}{draws:>6}{forfeits:>9}{score:>13}{shots:>13}");
    Line::toned(tone, name).padded(name_width).and(tone, figures)
}

const NO_FIGURE: &str = "-";

fn figure(mean: Option<Mean>, scale: f64) -> String {
    match mean {
        Some(Mean { value, error: Some(error) }) => {
            format!("{:.1} ± {:.1}", value * scale, error * scale)
        }
        Some(Mean { value, error: None }) => format!("{:.1}", value * scale),
        None => NO_FIGURE.to_owned(),
    }
}
