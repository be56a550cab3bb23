//! The line being typed, with its history.

use std::collections::VecDeque;

use ratatui::crossterm::event::{Event, KeyEvent};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use crate::limits;

#[derive(Default)]
pub struct LineEditor {
    input: Input,
    /// Latest first.
    history: VecDeque<String>,
    /// Which line of the history is shown, and what had been typed before any was.
    recalled: Option<(usize, String)>,
    /// Whether the pointer wrote the line, and so may write over it.
    is_written: bool,
}

impl LineEditor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn before_cursor(&self) -> &str {
        let end = self.text().char_indices().nth(self.input.cursor());
        end.map_or(self.text(), |(at, _)| &self.text()[..at])
    }

    pub fn is_written(&self) -> bool {
        self.is_written
    }

    /// Whether it holds nothing of the player's own typing.
    pub fn is_free(&self) -> bool {
        self.is_written || self.text().is_empty()
    }

    pub fn write(&mut self, line: String) {
        (self.input, self.recalled, self.is_written) = (Input::new(line), None, true);
    }

    pub fn clear(&mut self) {
        (self.input, self.recalled, self.is_written) = Default::default();
    }

    /// Typing replaces a line that the pointer wrote.
    pub fn insert(&mut self, text: &str) {
        if self.is_written && !text.starts_with(' ') {
            self.clear();
        }
        for letter in text.chars().map(|it| if it.is_whitespace() { ' ' } else { it }) {
            // One letter over the limit is kept, so that the console says the line is too long.
            if !letter.is_control() && self.text().len() <= limits::LINE_BYTES {
                self.apply(InputRequest::InsertChar(letter));
            }
        }
    }

    /// Does nothing for a key that does not edit.
    pub fn edit(&mut self, key: KeyEvent) {
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(letter)) => self.insert(letter.encode_utf8(&mut [0; 4])),
            Some(request) => self.apply(request),
            None => {}
        }
    }

    fn apply(&mut self, request: InputRequest) {
        if self.input.handle(request).is_some_and(|changed| changed.value) {
            self.recalled = None;
        }
        self.is_written = false;
    }

    /// Shows the next older line, or if it `searches`, the next that holds what had been typed.
    pub fn older(&mut self, searches: bool) {
        let (next, typed) = match &self.recalled {
            Some((shown, typed)) => (shown + 1, typed.clone()),
            None if self.is_written => (0, String::new()),
            None => (0, self.text().to_owned()),
        };
        let fits = |&index: &usize| !searches || self.history[index].contains(&typed);
        if let Some(index) = (next..self.history.len()).find(fits) {
            self.recall(index, typed);
        }
    }

    /// Returns `false` if no line of the history is shown.
    pub fn newer(&mut self) -> bool {
        match self.recalled.take() {
            Some((0, typed)) => self.input = Input::new(typed),
            Some((shown, typed)) => self.recall(shown - 1, typed),
            None => return false,
        }
        true
    }

    fn recall(&mut self, index: usize, typed: String) {
        self.input = Input::new(self.history[index].clone());
        (self.recalled, self.is_written) = (Some((index, typed)), false);
    }

    /// Empties the line. A secret one is left out of the history.
    pub fn take(&mut self, is_secret: bool) -> String {
        let line = self.text().to_owned();
        self.clear();
        if !is_secret && !line.trim().is_empty() && self.history.front() != Some(&line) {
            self.history.truncate(limits::HISTORY_LINES - 1);
            self.history.push_front(line.clone());
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_lines_can_be_recalled() {
        let mut editor = LineEditor::default();
        for number in 0..=limits::HISTORY_LINES {
            editor.insert(&number.to_string());
            editor.take(false);
        }
        (0..=limits::HISTORY_LINES).for_each(|_| editor.older(false));
        assert_eq!(editor.text(), "1");
    }
}
