//! How every match opens and ends.

use super::game;
use super::lobby::describe;
use crate::layout::{Block, Document, Line, Tone};
use crate::view::{
    Arrival, Ending, Fixture, GameView, MatchHeader, Names, Outcome, ResultKind, Revealed, Side,
    Sides, Verdict,
};

pub fn opening(
    header: &MatchHeader,
    arrival: Arrival,
    rules: Option<&GameView>,
    doc: &mut Document,
) {
    doc.blank_line();
    if let Some(game) = rules {
        game::rules(game, doc);
    }
    let lead = match arrival {
        Arrival::Starting | Arrival::Late => "Match",
        Arrival::Resuming => "Back in match",
        Arrival::Watching => "Watching match",
        Arrival::Replaying => "Replaying match",
    };
    let names = Names(header);
    let [near, far] = Side::BOTH.map(|side| names.object(side));
    let mut text = format!(" {}, {near} against {far}.", describe(&header.setup));
    if let Some(Fixture { tournament, round, best_of }) = header.fixture {
        let series = if best_of > 1 { format!(", best of {best_of}") } else { String::new() };
        text += &format!(" {} of tournament {tournament}{series}.", round.title());
    }
    if header.score != Sides::default() {
        text += &format!(" So far: {}.", names.tally(&header.score));
    }
    doc.line(Line::toned(Tone::Strong, format!("{lead} {}:", header.id)).and(Tone::Plain, text));
}

/// The result of a match that ended before the player arrived.
pub fn recap(
    game: &GameView,
    ending: &Ending,
    is_missed: bool,
    names: Names<'_>,
    doc: &mut Document,
) {
    doc.blank_line();
    doc.line(Line::toned(Tone::Warning, recap_sentence(names.0, is_missed)));
    result(game, ending, names, doc);
}

pub fn recap_sentence(header: &MatchHeader, is_missed: bool) -> String {
    let (id, opponent) = (header.id, &header.names.far);
    if is_missed {
        format!("While you were away, match {id} against {opponent} ended.")
    } else {
        format!("You are back at the table of match {id} against {opponent}.")
    }
}

pub fn ending(game: &GameView, ending: &Ending, names: Names<'_>, doc: &mut Document) {
    doc.blank_line();
    result(game, ending, names, doc);
}

fn result(game: &GameView, ending: &Ending, names: Names<'_>, doc: &mut Document) {
    announce(&ending.outcome, names, doc);
    game::reveal(game, names, doc);
    explain(game, ending, names, doc);
}

/// What follows a result's headline, for a front end that shows the headline its own way.
pub fn epilogue(game: &GameView, ending: &Ending, header: &MatchHeader) -> Vec<Block> {
    let mut doc = Document::default();
    explain(game, ending, Names(header), &mut doc);
    doc.into_blocks()
}

fn explain(game: &GameView, ending: &Ending, names: Names<'_>, doc: &mut Document) {
    let outcome = &ending.outcome;
    let cause = outcome.cause.clone().unwrap_or_else(|| game::ending(game, outcome, names));
    doc.line(Line::toned(Tone::Strong, cause));
    if let Some(caveat) = outcome.caveat {
        let lead = match outcome.is_unconfirmed {
            true => "This result is",
            false => "Somebody had yet to move, so this match",
        };
        doc.dim(&format!("{lead} {caveat}."));
    }
    if outcome.result == ResultKind::Drawn
        && names.0.fixture.is_some_and(|it| it.round.needs_winner)
    {
        doc.dim("A knockout needs a winner, so a pairing that ends level is played again.");
    }
    if ending.verdict == Verdict::ServerCheated {
        fair_play(ending, doc);
    }
    if let Some(score) = &ending.score {
        doc.line(format!("Score: {}.", names.tally(score)));
    }
}

/// Said only when it has failed, or is asked about.
pub fn fair_play(ending: &Ending, doc: &mut Document) {
    let (tone, text) = match (ending.verdict, ending.revealed) {
        (Verdict::Verified, Some(_)) => {
            (Tone::Good, "Fair play verified: every answer fits the fleets as they were sealed.")
        }
        (Verdict::Verified, None) => {
            (Tone::Good, "Fair play verified: every answer fits what the server committed to.")
        }
        (Verdict::ServerCheated, _) => {
            (Tone::Bad, "WARNING: THE SERVER CHEATED. Its answers do not fit what it committed to.")
        }
        (Verdict::PlayerLied, _) => (Tone::Bad, "A sealed fleet did not fit its owner's answers."),
        (Verdict::NotChecked, Some(Revealed::Some)) => {
            (Tone::Plain, "Not checked: a sealed fleet was not revealed.")
        }
        (Verdict::NotChecked, _) => {
            (Tone::Plain, "Not checked: only a terminal that played the whole match can do that.")
        }
    };
    doc.line(Line::toned(tone, text));
}

fn announce(outcome: &Outcome, names: Names<'_>, doc: &mut Document) {
    let (tone, aside) = match outcome.result {
        ResultKind::Won if !names.0.perspective.is_seated => {
            return doc.line(Line::toned(Tone::Good, format!("{}!", outcome.headline)));
        }
        ResultKind::BothLost | ResultKind::Void => {
            return doc.line(Line::toned(Tone::Warning, format!("{}.", outcome.headline)));
        }
        ResultKind::Won => (Tone::Good, "! Well played."),
        ResultKind::Lost => (Tone::Warning, ". Better luck next time!"),
        ResultKind::Drawn => (Tone::Water, ". Honours even."),
    };
    let word = outcome.headline.clone();
    let aside = vec![Line::default(), Line::toned(tone, format!("{word}{aside}"))];
    doc.push(Block::Banner { word, tone, aside });
}
