//! What other people say.

use serde_json::json;
use wardroom_protocol::Refusal;
use wardroom_protocol::text::{fold, printable};

use super::Console;
use crate::limits;
use crate::render::{Line, Tone};

impl Console {
    pub(super) fn chat(&mut self, from: &str, text: &str, at_table: bool) {
        if self.muted.contains(&fold(from)) {
            return;
        }
        let place = if at_table { "" } else { " (lobby)" };
        self.interject(|out| {
            out.say(Line::toned(Tone::Chat, format!("<{from}>{place} ")).and(Tone::Plain, text));
            out.event(json!({"event": "chat", "from": printable(from), "text": printable(text)}));
        });
    }

    pub(super) fn mute(&mut self, name: &str, is_muted: bool) -> Result<(), Refusal> {
        if name.is_empty() {
            return Err(Refusal::new("bad_name", "Whom? Give a name, like `mute Bob`."));
        } else if !is_muted {
            self.muted.remove(&fold(name));
            self.out.notice("unmuted", &format!("You will see what {name} says."));
        } else if self.muted.len() < limits::MUTED_NAMES {
            self.muted.insert(fold(name));
            self.out.notice(
                "muted",
                &format!("You will not see what {name} says. `unmute` undoes this."),
            );
        } else {
            return Err(Refusal::new(
                "too_many",
                "That is too many muted names: `unmute` one first.",
            ));
        }
        Ok(())
    }
}
