//! War in words, with the drawings that go with them.

use wardroom_games::war::Card;
use wardroom_protocol::Reason;

use super::drawing;
use crate::layout::{Document, Line, Tone, counted, listed};
use crate::view::war::{Event, Position, Round};
use crate::view::{Names, Outcome, Side, Sides};

pub const QUESTION: &str = "Enter to flip, `auto` to keep flipping, or `skip` to the end:";

pub fn rules(position: &Position, doc: &mut Document) {
    let aim = "26 cards each. Both turn one up; the higher takes both. Ace is high.";
    doc.section(Tone::Good, "War", aim);
    let ties = position.face_down.map_or("A coin decides.".to_owned(), |down| {
        format!("War! {} face down and one up, until one is higher.", counted(down, "card"))
    });
    doc.section(Tone::Warning, "Ties", ties);
    let goal = format!("Take every card, or hold more after {} rounds.", position.most_rounds);
    doc.section(Tone::Bad, "To win", goal);
    let play = "Enter flips a card. `auto` flips for you; `skip` goes to the end.";
    doc.section(Tone::Command, "Play", play);
}

pub fn position(position: &Position, names: Names<'_>, doc: &mut Document) {
    let rounds = counted(position.history.len(), "round");
    doc.line(format!("After {rounds}. {}", cards_held(&position.held, names)));
    doc.art(|| vec![drawing::holdings(&position.held, names)], Vec::new());
}

pub fn event(event: &Event, names: Names<'_>, doc: &mut Document) {
    match event {
        Event::Flipped { round, cards } => {
            let label = format!("Round {round} ");
            let heading = || [Line::default(), drawing::heading(&label, names)].into_iter();
            let spoken = format!("{label:9}{}", showing(cards, names));
            doc.art(|| heading().chain(drawing::cards(0, cards)).collect(), vec![spoken.into()]);
        }
        Event::CoinToss => doc.section(Tone::Warning, "A tie!", "The coin is in the air…"),
        Event::War { face_down } => {
            let cards = counted(*face_down, "card");
            let order = format!("Each lays {cards} face down, and turns one up…");
            doc.section(Tone::Warning, "WAR!", order);
        }
        Event::TurnedUp { face_down, cards } => {
            let spoken = vec![showing(cards, names).into()];
            doc.art(|| drawing::cards(*face_down, cards).to_vec(), spoken);
        }
        Event::TooFewCards => {
            doc.section(Tone::Plain, "", "There are too few cards to finish the war.");
        }
        Event::Taken(round) => taken(round, names, doc),
    }
}

pub fn ending(position: &Position, outcome: &Outcome, names: Names<'_>) -> String {
    let rounds = counted(position.history.len(), "round");
    match outcome.winner {
        _ if outcome.reason == Reason::Rounds => {
            format!("That was the last of {rounds}. {}", cards_held(&position.held, names))
        }
        Some(side) => format!("{} every card in {rounds}.", names.does(side, "take")),
        None => "Both ran out of cards in the same war.".to_owned(),
    }
}

fn taken(round: &Round, names: Names<'_>, doc: &mut Document) {
    for cards in &round.hidden {
        doc.section(Tone::Faint, "Hidden", Line::toned(Tone::Faint, showing(cards, names)));
    }
    let cards = counted(round.laid.near.len() + round.laid.far.len(), "card");
    let result = round.winner.map_or(Line::from("Nobody takes them."), |side| {
        Line::toned(names.tone_for(side), format!("{} {cards}.", names.does(side, "take")))
    });
    let held = format!(" {}", cards_held(&round.held, names));
    doc.section(Tone::Plain, "", result.and(Tone::Plain, held));
    doc.art(|| vec![drawing::holdings(&round.held, names)], Vec::new());
}

/// `You: Ace of Spades.  Bob: 3 of Hearts.`
fn showing<'a, T>(cards: &'a Sides<T>, names: Names<'_>) -> String
where
    &'a T: IntoIterator<Item = &'a Card>,
{
    Side::BOTH.map(|side| format!("{}: {}.", names.subject(side), listed(&cards[side]))).join("  ")
}

fn cards_held(held: &Sides<u8>, names: Names<'_>) -> String {
    format!("Cards: {}.", names.tally(held))
}
