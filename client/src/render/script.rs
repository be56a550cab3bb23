//! Things to show, in order, with the pauses between them.

use std::time::Duration;

use serde_json::{Value, json};
use wardroom_protocol::Refusal;

use super::{Block, Line, Look, Style, Tone};

#[derive(Clone, Debug)]
pub enum Beat {
    Show(Block),
    Pause(Duration),
}

#[derive(Clone, Debug, Default)]
pub struct Script(pub Vec<Beat>);

impl Script {
    pub fn show(&mut self, block: Block) {
        self.0.push(Beat::Show(block));
    }

    pub fn say(&mut self, line: impl Into<Line>) {
        self.show(Block::Text(line.into()));
    }

    pub fn gap(&mut self) {
        self.say(Line::default());
    }

    /// An aside that can be skimmed past.
    pub fn murmur(&mut self, text: &str) {
        self.say(Line::prose(Tone::Faint, text));
    }

    pub fn ask(&mut self, text: &str) {
        self.show(Block::Question(Line::prose(Tone::Strong, text)));
    }

    pub fn section(&mut self, tone: Tone, label: &str, text: impl Into<Line>) {
        self.show(Block::Labelled(Line::toned(tone, label).padded(9), text.into()));
    }

    pub fn event(&mut self, event: Value) {
        self.show(Block::Event(event));
    }

    /// News that a script needs as much as a person does.
    pub fn notice(&mut self, code: &str, text: &str) {
        self.say(Line::prose(Tone::Warning, text));
        self.event(json!({"event": "notice", "code": code, "message": text}));
    }

    pub fn error(&mut self, refusal: &Refusal) {
        self.say(Line::prose(Tone::Bad, &refusal.text));
        self.event(json!({"event": "error", "code": refusal.code, "message": refusal.text}));
    }

    pub fn pause(&mut self, millis: u64) {
        self.0.push(Beat::Pause(Duration::from_millis(millis)));
    }

    /// Shows something that was asked for, which a script gets as a `text` event.
    pub fn answer(&mut self, write: impl FnOnce(&mut Self)) {
        let mut answer = Self::default();
        write(&mut answer);
        let blocks = answer.into_blocks();
        let text = Look { style: Style::Spoken, ..Look::PLAIN_TEXT }.draw(&blocks);
        self.0.extend(blocks.into_iter().map(Beat::Show));
        self.event(json!({"event": "text", "text": text.trim_end()}));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Everything at once, without the pauses.
    pub fn into_blocks(self) -> Vec<Block> {
        let shown = |beat: Beat| if let Beat::Show(block) = beat { Some(block) } else { None };
        self.0.into_iter().filter_map(shown).collect()
    }
}
