//! The latest lines said at each table, for people who come back to it.

use std::collections::{HashMap, VecDeque};

use wardroom_protocol::{ChatLine, MatchId};

use crate::limits;

/// A table that nobody has spoken at takes no room here.
#[derive(Default)]
pub struct TableChat(HashMap<MatchId, VecDeque<ChatLine>>);

impl TableChat {
    pub fn add(&mut self, table: MatchId, line: ChatLine) {
        let lines = self.0.entry(table).or_default();
        lines.push_back(line);
        let bytes = |lines: &VecDeque<ChatLine>| -> usize {
            lines.iter().map(|line| line.from.len() + line.text.len()).sum()
        };
        while lines.len() > limits::CHAT_LINES_KEPT || bytes(lines) > limits::CHAT_BYTES_KEPT {
            lines.pop_front();
        }
    }

    pub fn remove_lines_of(&mut self, name: &str) {
        self.0.values_mut().for_each(|lines| lines.retain(|line| line.from != name));
    }

    /// Oldest first.
    pub fn lines(&self, table: MatchId) -> Vec<ChatLine> {
        self.0.get(&table).into_iter().flatten().cloned().collect()
    }

    /// Returns `false` if there was nothing to remove.
    pub fn remove(&mut self, table: MatchId) -> bool {
        self.0.remove(&table).is_some()
    }

    /// Gives a table's chat to its rematch. Returns `false` if there was none.
    pub fn carry_over(&mut self, from: MatchId, to: MatchId) -> bool {
        let Some(lines) = self.0.remove(&from) else { return false };
        self.0.insert(to, lines);
        true
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
