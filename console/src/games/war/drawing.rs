//! Cards and holdings, drawn with characters. Each side has its own half of the table.

use std::iter::repeat_n;

use wardroom_games::war::{Card, Suit};

use crate::layout::{Line, Tone};
use crate::view::{Names, Side, Sides};

/// Columns before the table, which hold a label.
const MARGIN: usize = 9;
/// Columns for one side: a name, or the cards of a war.
const HALF: usize = 26;

/// A card as it lies.
#[derive(Clone, Copy)]
enum Laid {
    Up(Card),
    Down,
}

/// The two names, over their halves.
pub fn heading(label: &str, names: Names<'_>) -> Line {
    let name = |side| Line::toned(Tone::Plain, names.subject(side));
    row(Line::toned(Tone::Strong, label), name)
}

/// Three lines, with each side's cards in a row: any that lie face down, then the one turned up.
pub fn cards(face_down: usize, up: &Sides<Option<Card>>) -> [Line; 3] {
    let laid: Sides<Vec<Laid>> = Sides::from_fn(|side| {
        repeat_n(Laid::Down, face_down).chain(up[side].map(Laid::Up)).collect()
    });
    let border = |edge: &str| {
        row(Line::default(), |side| Line::toned(Tone::Faint, edge.repeat(laid[side].len())))
    };
    let faces = |side| {
        let framed =
            |line: Line, &card| line.and(Tone::Faint, "│").then(face(card)).and(Tone::Faint, "│");
        laid[side].iter().fold(Line::default(), framed)
    };
    [border("┌───┐"), row(Line::default(), faces), border("└───┘")]
}

/// The whole pack as one bar, which each side fills from its own end.
pub fn holdings(held: &Sides<u8>, names: Names<'_>) -> Line {
    let share = |side, mark: &str| (names.tone_for(side), mark.repeat(held[side].into()));
    let [near, far] = [share(Side::Near, "█"), share(Side::Far, "░")];
    Line::toned(Tone::Strong, format!("{:>1$} ", held.near, MARGIN - 1))
        .and(near.0, near.1)
        .and(far.0, far.1)
        .and(Tone::Strong, format!(" {}", held.far))
}

fn row(label: Line, half: impl Fn(Side) -> Line) -> Line {
    label.padded(MARGIN).then(half(Side::Near)).padded(MARGIN + HALF).then(half(Side::Far))
}

fn face(card: Laid) -> Line {
    let Laid::Up(card) = card else { return Line::toned(Tone::Water, "▒▒▒") };
    let is_red = matches!(card.suit(), Suit::Diamonds | Suit::Hearts);
    Line::toned(if is_red { Tone::Bad } else { Tone::Strong }, format!("{:>3}", card.label()))
}
