//! A bot's forfeit, and the table at the end of a contest.

use super::lobby::describe;
use crate::layout::{Block, Document, Line, Tone, counted};
use crate::limits;
use crate::view::{BotResult, Contest, Fault, Forfeit, Mean};

/// What the figures leave of 80 columns.
const NAME_WIDTH: usize = 24;

pub fn forfeit(forfeit: &Forfeit, doc: &mut Document) {
    doc.line(Line::toned(Tone::Warning, forfeit_sentence(forfeit)));
    if !forfeit.stderr.is_empty() {
        doc.dim("Its standard error ended:");
    }
    for line in &forfeit.stderr {
        doc.push(Block::Labelled(Line::toned(Tone::Faint, "  | "), Line::from(line.as_str())));
    }
}

pub fn forfeit_sentence(Forfeit { name, fault, .. }: &Forfeit) -> String {
    let reason = match fault {
        Fault::Crashed { how } => format!("it ended ({how}). One process plays every match."),
        Fault::Hung { allowed } => format!(
            "it made no move in {} s. Does it flush each line that it prints?",
            allowed.as_secs_f64()
        ),
        Fault::Flooded => format!(
            "it flooded its output, with over {} lines or {} KiB for one move. Log to standard error.",
            limits::BOT_LINES,
            limits::BOT_OUTPUT_BYTES >> 10
        ),
        Fault::NotReading => "it does not read its standard input.".to_owned(),
        Fault::IllegalMoves { line, refusal } => format!(
            "it made {} illegal moves in a row. The last was “{line}”: {refusal}",
            limits::BOT_MISTAKES
        ),
        Fault::Left => "it left the match.".to_owned(),
    };
    format!("{name} forfeits: {reason}")
}

pub fn table(Contest { setup, results, played, planned }: &Contest, doc: &mut Document) {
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
    for result in ranked {
        let BotResult { name, wins, losses, draws, forfeits, score, shots } = result;
        let [wins, losses, draws, forfeits] = [wins, losses, draws, forfeits].map(u32::to_string);
        let cells = [wins, losses, draws, forfeits, figure(*score, 100.0), figure(*shots, 1.0)];
        // Two long commands may differ only at their ends.
        let is_long = Line::from(name.as_str()).width() > name_width;
        drawn.extend(is_long.then(|| Line::from(name.as_str())));
        drawn.push(row(Tone::Plain, if is_long { "" } else { name }, name_width, &cells));
        let facts = headings.iter().zip(&cells).filter(|(_, cell)| *cell != NO_FIGURE);
        let facts: Vec<_> = facts.map(|(heading, cell)| format!("{heading} {cell}.")).collect();
        spoken.push(Line::from(format!("{name}: {}", facts.join(" "))));
    }
    doc.push(Block::Art { drawn, spoken });
    doc.dim("± is one standard error. A draw scores half. Shots are counted in wins.");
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
