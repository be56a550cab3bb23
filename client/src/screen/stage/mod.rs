//! The middle of the screen: a game, the lobby or a menu.

pub mod battleships;
pub mod invitation;
pub mod josephus;
pub mod war;

mod board;
mod fleet;
mod lobby;
mod result;
mod welcome;

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use wardroom_console::layout::{Block, Line, Tone};
use wardroom_console::view::{GameView, MatchView, Phase, Prompt, ScreenView, View};
use wardroom_games::battleships::Cell;

use super::scene::Scene;
use super::surface::{Surface, wrapped};

/// The line being typed, and the pointer's cursor, so that the stage can show what they would do.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub line: &'a str,
    pub cursor: Option<Cell>,
}

/// How much of its area the stage took. The news has the rest.
pub struct Drawn {
    pub rows: u16,
    /// A part that a panel can cover, and still leave the game in view.
    pub spare: Option<Rect>,
}

impl Drawn {
    fn rows(rows: u16) -> Self {
        Self { rows, spare: None }
    }
}

/// The area would have to be this large.
pub struct TooSmall(Size);

pub fn draw(surface: &mut Surface, body: Rect, scene: &Scene, aim: Aim<'_>) -> Drawn {
    let area = Rect { height: body.height.saturating_sub((body.height / 5).max(1)), ..body };
    let drawn = match (&scene.view, &scene.prompt, &scene.advice) {
        (_, Some(Prompt::Menu(menu)), _) => Ok(welcome::draw(surface, area, Some(menu), aim.line)),
        (_, _, Some(advice)) => battleships::draw_advice(surface, body, advice),
        (Some(view @ View { name: Some(_), .. }), prompt, _)
            if !matches!(prompt, Some(Prompt::Resume { .. })) =>
        {
            match &view.screen {
                ScreenView::Lobby => Ok(lobby::draw(surface, area, view, aim.line)),
                ScreenView::Table(table) => {
                    Ok(invitation::draw_table(surface, body, table, scene.invitation.as_ref()))
                }
                ScreenView::Curtain { .. } => Ok(welcome::draw(surface, area, None, aim.line)),
                ScreenView::Match(shown) => draw_match(surface, [body, area], shown, scene, aim),
            }
        }
        _ => Ok(welcome::draw(surface, area, None, aim.line)),
    };
    drawn.unwrap_or_else(|TooSmall(needed)| {
        let around = surface.buffer.area.height - body.height;
        let (width, height) = (needed.width, needed.height + around);
        let text = format!("This window is too small to show the game. Make it at least {width}×{height}: nothing is lost.");
        let lines = wrapped(&[Block::Text(Line::toned(Tone::Warning, text))], body.width);
        surface.fill(body, Color::Reset);
        surface.lines(body, &lines);
        Drawn::rows(lines.len() as u16)
    })
}

/// Battleships may take more than the `usual` area, out of the whole `body`.
fn draw_match(
    surface: &mut Surface,
    [body, usual]: [Rect; 2],
    shown: &MatchView,
    scene: &Scene,
    aim: Aim<'_>,
) -> Result<Drawn, TooSmall> {
    let (header, motion) = (&*shown.header, &scene.motion);
    let aim = scene.turn().map(|_| aim);
    let drawn = match &shown.game {
        GameView::Battleships(position) => {
            battleships::draw(surface, body, shown, position, &motion.battleships, aim)?
        }
        GameView::War(position) => war::draw(surface, usual, header, position, &motion.war)?,
        GameView::Josephus(position) => {
            josephus::draw(surface, usual, header, position, &motion.josephus, aim)?
        }
    };
    if let Phase::Finished { ending, .. } = &shown.phase {
        result::draw(
            surface,
            Rect { height: drawn.rows, ..body },
            &ending.outcome,
            motion.result_at,
        );
    }
    Ok(drawn)
}

/// Fails unless the stage's `area` has this size. The news needs a quarter as many rows again.
fn require(area: Rect, width: u16, height: u16) -> Result<(), TooSmall> {
    let fits = area.width >= width && area.height >= height;
    if fits { Ok(()) } else { Err(TooSmall(Size::new(width, height + height / 4))) }
}
