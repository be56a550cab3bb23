//! What each key and each click does.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use wardroom_console::Typed;
use wardroom_console::view::{Prompt, Turn, battleships};

use super::Screen;
use super::footer::Note;
use super::panel::{Content, Panel};
use super::pointer::{self, Gesture};

/// What a key asks of the world outside the screen.
#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    Send(Typed),
    Suspend,
    /// Draw everything again.
    Repaint,
}

impl Screen {
    pub fn handle(&mut self, event: Event) -> Vec<Action> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.press(key).into_iter().collect()
            }
            Event::Mouse(mouse) => self.point(mouse).into_iter().collect(),
            Event::Paste(text) => self.paste(&text),
            Event::Resize(..) => vec![Action::Repaint],
            _ => Vec::new(),
        }
    }

    fn press(&mut self, key: KeyEvent) -> Option<Action> {
        self.scene.motion.result_at = None;
        self.note.take_if(|note| !note.lasts);
        // On Windows, AltGr comes as Ctrl and Alt.
        let is_control =
            key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (key.code, is_control) {
            (KeyCode::Char('c'), true) => return Some(Action::Send(Typed::Interrupt)),
            (KeyCode::Char('d'), true) if self.line.text().is_empty() => {
                return Some(Action::Send(Typed::Interrupt));
            }
            (KeyCode::Char('z'), true) => return Some(Action::Suspend),
            (KeyCode::Char('l'), true) => return Some(Action::Repaint),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => return self.enter(),
            (KeyCode::Char('d'), true) => self.line.edit(KeyCode::Delete.into()),
            (KeyCode::Char('p'), true) => self.line.older(false),
            (KeyCode::Char('r'), true) => self.line.older(true),
            (KeyCode::Char('n'), true) => _ = self.line.newer(),
            (KeyCode::Esc, _) if self.panel.is_some() => self.panel = None,
            (KeyCode::Esc, _) => {
                self.line.clear();
                self.note = None;
            }
            (KeyCode::Tab, _) => self.tab(),
            (KeyCode::PageUp, _) => self.turn_page(false),
            (KeyCode::PageDown, _) => self.turn_page(true),
            (KeyCode::Char(' '), false) if self.aim(&Gesture::Mark) => {}
            (KeyCode::Left, false) if self.aim(&Gesture::Step(-1, 0)) => {}
            (KeyCode::Right, false) if self.aim(&Gesture::Step(1, 0)) => {}
            (KeyCode::Up, _) if self.aim(&Gesture::Step(0, -1)) || self.choose(-1) => {}
            (KeyCode::Down, _)
                if self.aim(&Gesture::Step(0, 1)) || self.line.newer() || self.choose(1) => {}
            (KeyCode::Up, _) => self.line.older(false),
            (KeyCode::Char(letter), _)
                if key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT) =>
            {
                self.line.insert(&letter.to_string());
            }
            _ => self.line.edit(key),
        }
        if !self.line.is_written() {
            self.pointer.let_go();
        }
        None
    }

    fn enter(&mut self) -> Option<Action> {
        if self.panel.take().is_some() && self.line.text().is_empty() {
            return None;
        }
        match self.scene.turn() {
            Some(Turn::Battleships(battleships::Turn::Fire { shots }))
                if self.pointer.lacks_cells(shots) =>
            {
                self.aim(&Gesture::Mark);
                None
            }
            _ => Some(self.send()),
        }
    }

    fn send(&mut self) -> Action {
        let is_secret = self.scene.prompt == Some(Prompt::Password);
        let line = self.line.take(is_secret);
        (self.panel, self.note) = (None, None);
        self.sent = if is_secret { String::new() } else { line.clone() };
        self.pointer.let_go();
        Action::Send(Typed::Line(line))
    }

    /// Each whole line is sent, and the rest is left to be finished.
    fn paste(&mut self, text: &str) -> Vec<Action> {
        let mut actions = Vec::new();
        for (index, line) in text.replace("\r\n", "\n").split(['\r', '\n']).enumerate() {
            actions.extend((index > 0).then(|| self.send()));
            self.line.insert(line);
        }
        actions
    }

    fn tab(&mut self) {
        if self.scene.prompt != Some(Prompt::Password) {
            let (words, shared) = self.vocabulary.complete(self.line.before_cursor());
            self.line.insert(&shared);
            self.note = (words.len() > 1).then(|| Note::choices(&words));
        }
    }

    fn turn_page(&mut self, forwards: bool) {
        match &mut self.panel {
            Some(panel) => panel.turn_page(forwards),
            None if forwards => {}
            None => self.panel = Some(Panel::new(Content::News(self.news.all()))),
        }
    }

    /// Writes the player's move. Returns `false` if they have none to make, or are typing.
    fn aim(&mut self, gesture: &Gesture) -> bool {
        let line = match (self.scene.turn(), self.scene.boards()) {
            _ if !self.line.is_free() => return false,
            (Some(Turn::Battleships(turn)), Some(position)) => {
                self.pointer.on_board(gesture, turn, position)
            }
            (Some(Turn::Josephus(circle)), _) => {
                pointer::on_circle(gesture, circle, self.line.text())
            }
            _ => return false,
        };
        self.line.write(line);
        (self.panel, self.note) = (None, None);
        true
    }

    /// Writes the line for a row of the list on the stage. Returns `false` if there is none.
    fn choose(&mut self, down: i8) -> bool {
        let from = match (&self.scene.prompt, self.line.text()) {
            (Some(Prompt::Menu(menu)), "") => &menu.default,
            (_, line) => line,
        };
        let line = pointer::in_list(self.targets.iter().map(|(_, target)| target), from, down);
        let Some(line) = line.filter(|_| self.line.is_free()) else { return false };
        self.line.write(line);
        self.panel = None;
        true
    }

    /// A click that writes the line which is there already sends it.
    fn point(&mut self, mouse: MouseEvent) -> Option<Action> {
        let found =
            self.targets.iter().find(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        let before = self.line.text().to_owned();
        let gesture = match (mouse.kind, found.map(|(_, target)| target.clone())) {
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => Gesture::Click(target),
            (MouseEventKind::Drag(MouseButton::Left), Some(target)) => Gesture::Drag(target),
            (MouseEventKind::Down(MouseButton::Right), _) => Gesture::Mark,
            (MouseEventKind::ScrollUp, _) => {
                self.turn_page(false);
                return None;
            }
            _ => return None,
        };
        let is_same = self.aim(&gesture) && !before.is_empty() && self.line.text() == before;
        let is_volley = self
            .scene
            .boards()
            .is_some_and(|position| position.draft.is_none() && position.shots_to_fire > 1);
        (is_same && !is_volley && matches!(gesture, Gesture::Click(_))).then(|| self.send())
    }
}
