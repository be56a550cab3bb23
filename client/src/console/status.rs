//! The state of a console at a glance.

use serde::Serialize;
use wardroom_protocol::MatchId;

use super::{Asking, Console, Stage};
use crate::games::Choice;

/// What a front end with more than lines shows round them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Status {
    name: Option<String>,
    is_my_turn: bool,
    /// The match whose boards belong on screen.
    viewing: Option<MatchId>,
    playing: Option<MatchId>,
    /// Lines that can be typed now. One that ends in a space is only a beginning.
    buttons: Vec<String>,
}

impl Console {
    pub fn status(&self) -> Status {
        let button = |choice: &Choice| {
            let needs_more =
                choice.usage.split(' ').nth(1).is_some_and(|next| !next.starts_with('['));
            Some(format!("{}{}", choice.word()?, if needs_more { " " } else { "" }))
        };
        let mut buttons = if let Some(Asking::Game(picker)) = &self.asking {
            picker.answers()
        } else {
            Vec::new()
        };
        buttons.extend(self.choices().iter().filter_map(button));
        Status {
            name: self.name.clone(),
            is_my_turn: self
                .own_match()
                .is_some_and(|own| own.is_my_turn() && !own.is_on_autopilot())
                && self.pacer.is_idle(),
            viewing: match &self.stage {
                Stage::Match(sitting) | Stage::After(sitting, _) => Some(sitting.info.id),
                Stage::Lobby | Stage::Table(..) => None,
            },
            playing: self.own_match().map(|sitting| sitting.info.id),
            buttons,
        }
    }
}
