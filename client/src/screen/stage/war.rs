//! War, on a card table.

use std::time::Duration;

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{self, BorderType, Widget};
use wardroom_console::layout::{self, Tone, counted};
use wardroom_console::view::war::{Event, Position};
use wardroom_console::view::{MatchHeader, Names, Side, Sides};
use wardroom_games::war::{Card, Suit};

use super::{Drawn, TooSmall, require};
use crate::screen::surface::{Surface, below, centred, halves, row};
use crate::screen::theme::{BLACK, CARD_BACK, FELT, FOAM, GOLD, NAP, WHITE, paint, styled};

const TURNING: Duration = Duration::from_millis(280);
/// How many of the cards beneath a war's last are fanned out.
const MOST_FANNED: usize = 4;

#[derive(Default)]
pub struct Motion {
    turned_at: Option<Duration>,
    /// Set in the middle of a round.
    table: Option<Table>,
}

/// What lies on the table.
#[derive(Clone, Default)]
struct Table {
    up: Sides<Option<Card>>,
    beneath: usize,
    words: String,
}

impl Motion {
    pub fn hear(&mut self, event: &Event, shown: &mut Position, now: Duration) {
        let table = self.table.get_or_insert_default();
        match *event {
            Event::Flipped { cards, .. } => {
                (*table, self.turned_at) = (Table { up: cards, ..Table::default() }, Some(now));
            }
            Event::TurnedUp { face_down, cards } => {
                (table.up, table.beneath, self.turned_at) =
                    (cards, table.beneath + face_down + 1, Some(now));
            }
            Event::War { .. } | Event::TooFewCards => table.words = "W A R !".to_owned(),
            Event::CoinToss => table.words = "A tie! The coin is in the air…".to_owned(),
            Event::Taken(ref round) => {
                (self.table, shown.held, shown.last_round) =
                    (None, round.held, Some(round.clone()));
            }
        }
    }
}

/// The table as the last round left it.
fn settled(position: &Position, names: Names<'_>) -> Table {
    let Some(round) = &position.last_round else {
        return Table {
            words: "The higher card takes both. Ace is high. Take them all to win.".to_owned(),
            ..Table::default()
        };
    };
    let cards = counted(round.laid.near.len() + round.laid.far.len(), "card");
    Table {
        up: Sides::from_fn(|side| round.laid[side].last().copied()),
        beneath: round.laid.near.len().saturating_sub(1),
        words: round.winner.map_or("Nobody takes them.".to_owned(), |side| {
            format!("{} {cards}.", names.does(side, "take"))
        }),
    }
}

pub fn draw(
    surface: &mut Surface,
    stage: Rect,
    header: &MatchHeader,
    position: &Position,
    motion: &Motion,
) -> Result<Drawn, TooSmall> {
    require(stage, 60, 13)?;
    let names = Names(header);
    let card = match (stage.width, stage.height) {
        (110.., 24..) => Size::new(17, 13),
        (76.., 16..) => Size::new(13, 9),
        _ => Size::new(9, 7),
    };
    surface.fill(stage, FELT);
    let area = centred(stage, Size::new(card.width * 6, card.height + 6));
    let table = motion.table.clone().unwrap_or_else(|| settled(position, names));
    let turning = surface.progress(motion.turned_at, TURNING);
    let winner = position.last_round.as_ref().and_then(|round| round.winner);
    let winner = winner.filter(|_| motion.table.is_none() && turning.is_none());

    for (side, half) in Side::BOTH.into_iter().zip(halves(area)) {
        // Each pack lies on the outside, and its card is turned up towards the middle.
        let from_edge = |offset: u16, width: u16| {
            let x =
                if side == Side::Near { half.x + offset } else { half.right() - offset - width };
            Rect::new(x, half.y + 2, width, card.height)
        };
        let name = layout::Line::toned(Tone::Strong, names.subject(side))
            .truncated(usize::from(half.width) - 13);
        let label = styled(
            &name.and(Tone::Plain, format!("  {}", counted(position.held[side].into(), "card"))),
        );
        let label = if side == Side::Near { label } else { label.right_aligned() };
        surface.text(row(half, 0).inner(Margin::new(1, 0)), label.style(Style::new().fg(WHITE)));
        if position.held[side] > 0 {
            draw_back(surface, from_edge(1, card.width));
        }
        let offset = half.width - card.width - 2;
        for depth in (1..=table.beneath.min(MOST_FANNED) as u16).rev() {
            draw_back(surface, from_edge(offset - 2 * depth, card.width));
        }
        let place = from_edge(offset, card.width);
        match (table.up[side], turning) {
            (None, _) => outline(surface, place, Style::new().fg(NAP)),
            (Some(up), None) => draw_face(surface, place, up, winner == Some(side)),
            (Some(up), Some(progress)) => {
                let width = (f32::from(card.width) * (2.0 * progress - 1.0).abs()) as u16 | 1;
                let edge_on = centred(place, Size::new(width, card.height));
                if progress < 0.5 {
                    draw_back(surface, edge_on)
                } else {
                    draw_face(surface, edge_on, up, false)
                }
            }
        }
    }
    let under = below(area, card.height + 3);
    if turning.is_none() {
        let words = layout::Line::toned(Tone::Strong, &table.words);
        let ink = if motion.table.is_some() { GOLD } else { WHITE };
        surface.text(
            Rect { x: stage.x, width: stage.width, ..row(under, 0) },
            styled(&words).style(Style::new().fg(ink)).centered(),
        );
    }
    if !position.history.is_empty() {
        let round = Line::styled(format!("Round {}", position.history.len()), Style::new().fg(NAP));
        surface.text(row(under, 1), round.centered());
    }
    draw_shares(surface, row(under, 2), position.held);
    Ok(Drawn::rows(stage.height))
}

/// The whole pack as one bar, which each side fills from its own end.
fn draw_shares(surface: &mut Surface, area: Rect, held: Sides<u8>) {
    let share =
        |side, mark: &str, ink| Span::styled(mark.repeat(held[side].into()), Style::new().fg(ink));
    surface.text(
        area,
        Line::from(vec![share(Side::Near, "█", GOLD), share(Side::Far, "░", FOAM)]).centered(),
    );
}

fn outline(surface: &mut Surface, area: Rect, style: Style) {
    widgets::Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(style)
        .render(area, &mut surface.buffer);
}

fn draw_back(surface: &mut Surface, area: Rect) {
    surface.fill(area, CARD_BACK);
    outline(surface, area, paint(WHITE, CARD_BACK));
    for at in area.inner(Margin::new(1, 1)).positions() {
        surface.glyph(at, if (at.x + at.y) % 2 == 0 { '╱' } else { '╲' }, Style::new().fg(FOAM));
    }
}

fn draw_face(surface: &mut Surface, area: Rect, card: Card, has_won: bool) {
    let (ink, picture) = suit(card.suit());
    if has_won {
        let glow = Rect::new(area.x - 1, area.y * 2 - 1, area.width + 2, area.height * 2 + 2);
        surface.pixels(glow, GOLD);
    }
    surface.fill(area, WHITE);
    let inside = area.inner(Margin::new(1, 0));
    let corner = Line::styled(card.label(), paint(ink, WHITE).bold());
    surface.text(row(inside, 0), corner.clone());
    surface.text(row(inside, area.height - 1), corner.right_aligned());
    if inside.width >= 7 {
        let (left, top) = (area.x + (area.width - 7) / 2, area.y * 2 + area.height - 4);
        for (pixels, y) in picture.iter().zip(top..) {
            pixels
                .chars()
                .zip(left..)
                .filter(|&(it, _)| it == '#')
                .for_each(|(_, x)| surface.pixel(x, y, ink));
        }
    }
}

/// Its ink is never solid, so that it shows on the card without colour too.
fn suit(suit: Suit) -> (Color, [&'static str; 8]) {
    const CRIMSON: Color = Color::Indexed(124);
    match suit {
        Suit::Hearts => (
            CRIMSON,
            [
                "       ", " ## ## ", "#######", "#######", "#######", " ##### ", "  ###  ",
                "   #   ",
            ],
        ),
        Suit::Diamonds => (
            CRIMSON,
            [
                "       ", "   #   ", "  ###  ", " ##### ", "#######", " ##### ", "  ###  ",
                "   #   ",
            ],
        ),
        Suit::Spades => (
            BLACK,
            [
                "   #   ", "  ###  ", " ##### ", "#######", "#######", "## # ##", "   #   ",
                "  ###  ",
            ],
        ),
        Suit::Clubs => (
            BLACK,
            [
                "  ###  ", "  ###  ", "  ###  ", "## # ##", "#######", "## # ##", "   #   ",
                "  ###  ",
            ],
        ),
    }
}
