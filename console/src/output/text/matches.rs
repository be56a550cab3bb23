//! How every match opens and ends.

use wardroom_protocol::Reason;

use super::game;
use super::lobby::{describe, has_no_result};
use super::sealed;
use crate::games::Names;
use crate::layout::{Block, Document, Line, Tone};
use crate::limits;
use crate::view::{
    Arrival, Ending, Fixture, GameView, MatchHeader, Revealed, Side, Sides, Verdict,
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
    if let Some(Fixture { tournament, round }) = header.fixture {
        text += &format!(" {} of tournament {tournament}.", round.title());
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
    announce(ending, names, doc);
    game::reveal(game, names, doc);
    doc.line(Line::toned(Tone::Strong, explain(game, ending, names)));
    if ending.is_void && ending.winner.is_some() {
        let lead = if names.0.fixture.is_some() { "outside the tournament " } else { "" };
        doc.dim(&format!(
            "Somebody had yet to move, so {lead}this match counts in no ranking or record."
        ));
    }
    if is_draw(ending) && names.0.fixture.is_some_and(|it| it.round.needs_winner) {
        doc.dim("A knockout needs a winner, so a tie that ends level is played again.");
    }
    if ending.revealed == Some(Revealed::NotYet) {
        doc.dim("The result stands once the winner's sealed fleet is revealed. You need not wait.");
    }
    match ending.verdict {
        Verdict::Verified if ending.revealed.is_some() => {
            doc.dim("Fair play verified: every answer fits the fleets as they were sealed.");
        }
        Verdict::Verified => {
            doc.dim("Fair play verified: every answer fits what the server committed to.");
        }
        Verdict::ServerCheated => doc.line(Line::toned(
            Tone::Bad,
            "WARNING: THE SERVER CHEATED. Its answers do not fit what it committed to.",
        )),
        Verdict::NotChecked
            if ending.revealed == Some(Revealed::Some) && ending.winner.is_some() =>
        {
            doc.dim("Not checked: a sealed fleet was not revealed.");
        }
        Verdict::NotChecked | Verdict::PlayerLied => {}
    }
    if let Some(score) = &ending.score {
        doc.line(format!("Score: {}.", names.tally(score)));
    }
}

fn announce(ending: &Ending, names: Names<'_>, doc: &mut Document) {
    let (word, tone, aside) = match ending.winner {
        Some(winner) if names.is_viewer(winner) => ("You win", Tone::Good, "You win! Well played."),
        Some(winner) if names.is_viewer(winner.other()) => {
            ("You lose", Tone::Warning, "You lose. Better luck next time!")
        }
        Some(winner) => {
            return doc.line(Line::toned(Tone::Good, format!("{}!", names.does(winner, "win"))));
        }
        None if is_draw(ending) => ("A draw", Tone::Water, "A draw. Honours even."),
        None => return,
    };
    doc.push(Block::Banner { word, tone, aside: vec![Line::default(), Line::toned(tone, aside)] });
}

fn is_draw(ending: &Ending) -> bool {
    // Only a tournament's match can be lost by both.
    let have_both_lost = matches!(ending.reason.parse(), Ok(Reason::Timeout | Reason::Forfeit));
    ending.winner.is_none() && !have_both_lost && !has_no_result(&ending.reason)
}

fn explain(game: &GameView, ending: &Ending, names: Names<'_>) -> String {
    let loser = ending.winner.map(|winner| names.subject(winner.other()));
    let whose = ending.winner.map(|winner| names.leading_possessive(winner.other()));
    match (ending.reason.parse(), loser) {
        (Ok(Reason::Resigned), Some(loser)) => format!("{loser} resigned."),
        (Ok(Reason::Claimed), Some(loser)) => {
            format!("{loser} stayed away, so the win was claimed.")
        }
        (Ok(Reason::Timeout), loser) => format!("{} ran out of time.", loser.unwrap_or("Both")),
        (Ok(Reason::Forfeit), loser) => format!("{} forfeited.", loser.unwrap_or("Both")),
        (Ok(Reason::Aborted), _) => {
            "The match is called off. Nobody wins, and it counts for nothing.".to_owned()
        }
        (Ok(Reason::Abandoned), _) if ending.revealed.is_some() => {
            "The match could not be finished, and counts for nothing.".to_owned()
        }
        (Ok(reason), _) if let Some(fault) = sealed::fault(reason, whose.as_deref()) => fault,
        (Ok(Reason::Abandoned), _) => {
            format!("Nobody came back for {} days.", limits::ABANDON_AFTER.as_secs() / 86_400)
        }
        _ => game::ending(game, ending, names),
    }
}
