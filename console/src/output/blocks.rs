//! What `/ws` sends a caller that does not ask for views: text as styled blocks, with a status bar and buttons.
//!
//! Programs rely on these names, so an object may gain fields but never lose or rename one.

use serde::Serialize;
use wardroom_protocol::MatchId;

use super::text;
use crate::layout::Block;
use crate::view::{Argument, Audience, Event, HelpEntry, Menu, Phase, Prompt, ScreenView, View};

#[derive(Debug, Serialize)]
pub struct BlocksMessage {
    blocks: Vec<Block>,
    status: Status,
}

#[derive(Debug, Serialize)]
struct Status {
    name: Option<String>,
    is_my_turn: bool,
    /// The match whose boards belong on screen.
    viewing: Option<MatchId>,
    playing: Option<MatchId>,
    /// Lines that can be typed now. One that ends in a space needs more typed after it.
    buttons: Vec<String>,
    /// Who would hear `say`.
    audience: Audience,
    bell: bool,
}

impl BlocksMessage {
    pub fn new(events: &[Event], view: &View, commands: &[HelpEntry]) -> Self {
        let shown = if let ScreenView::Match(shown) = &view.screen { Some(shown) } else { None };
        let playing = shown.filter(|shown| matches!(shown.phase, Phase::Playing { .. }));
        let mut buttons = match &view.prompt {
            Some(Prompt::Menu(menu)) => menu_buttons(menu),
            _ => Vec::new(),
        };
        buttons.extend(commands.iter().filter_map(command_button));
        let status = Status {
            name: view.name.clone(),
            is_my_turn: shown
                .is_some_and(|shown| matches!(shown.phase, Phase::Playing { can_move: true, .. })),
            viewing: shown.map(|shown| shown.header.id),
            playing: playing.map(|playing| playing.header.id),
            buttons,
            audience: view.audience,
            bell: view.has_bell,
        };
        Self { blocks: text::blocks(events), status }
    }
}

/// Every choice, or for a number, its default and a few larger ones.
fn menu_buttons(menu: &Menu) -> Vec<String> {
    match menu.default.parse::<u32>() {
        Ok(default) => (0..4).map(|more| (default + 2 * more).to_string()).collect(),
        Err(_) => menu.choices.iter().map(|choice| choice.name.clone()).collect(),
    }
}

fn command_button(entry: &HelpEntry) -> Option<String> {
    Some(match entry.command()? {
        (word, Argument::Required(_)) => format!("{word} "),
        (word, _) => word.to_owned(),
    })
}
