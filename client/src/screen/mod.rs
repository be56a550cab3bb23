//! The screen that stays still, drawn from the console's view and events. Pure.
//!
//! From top to bottom it has a `header`, the `stage`, the `news` and a `footer` with the line being
//! typed. It holds no rule of any game, and all that it gives back is lines.

mod completion;
mod footer;
mod header;
mod keys;
mod line;
mod news;
mod panel;
mod pointer;
mod scene;
mod stage;
mod surface;
mod theme;

use std::slice;
use std::time::Duration;

use completion::Vocabulary;
use footer::Note;
pub use keys::Action;
use line::LineEditor;
use news::{NewsLog, Until};
use panel::{Content, Panel};
use pointer::Pointer;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use scene::Scene;
use surface::{Surface, Target, below, row};
use wardroom_console::Console;
use wardroom_console::layout::Block;
use wardroom_console::output::text;
use wardroom_console::view::{
    Answer, Event, GameEvent, Greeting, Occasion, Prompt, ScreenView, Turn, battleships,
};
use wardroom_protocol::Stage;

/// An answer of more blocks than this gets a panel.
const SHORT_ANSWER: usize = 2;
const DOUBT_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Screen {
    has_colour: bool,
    has_motion: bool,
    scene: Scene,
    news: NewsLog,
    panel: Option<Panel>,
    /// A tournament's result, which waits until the player has left their match.
    next_panel: Option<Panel>,
    line: LineEditor,
    vocabulary: Vocabulary,
    pointer: Pointer,
    /// The last line sent, to stand beside its error.
    sent: String,
    note: Option<Note>,
    /// What could be pointed at in the last frame.
    targets: Vec<(Rect, Target)>,
    rings: bool,
    /// When to wonder why nobody has answered the host's invitation.
    doubt_at: Option<Duration>,
    last_result: Option<Event>,
    goodbye: Option<Event>,
}

/// All that the terminal should show now.
pub struct Frame {
    pub buffer: Buffer,
    pub cursor: Position,
    pub wants_mouse: bool,
    pub rings: bool,
    /// When to draw again, even if nothing happens.
    pub stale_at: Option<Duration>,
}

impl Screen {
    pub fn new(has_colour: bool, has_motion: bool) -> Self {
        Self { has_colour, has_motion, ..Self::default() }
    }

    /// Takes what a session has to show.
    pub fn show(&mut self, events: &[Event], console: &Console, now: Duration) {
        events.iter().for_each(|event| self.hear(event, now));
        let turn = self.scene.turn();
        self.scene.follow(console.view(), console.is_ahead(), now);
        self.vocabulary =
            Vocabulary { first_words: console.vocabulary(), commands: console.commands() };
        // A line that was aimed for one turn must not be sent in another.
        if self.line.is_written() && turn != self.scene.turn() {
            self.line.clear();
            self.pointer.let_go();
        }
        if self.scene.shown_match().is_none() && self.next_panel.is_some() {
            self.panel = self.next_panel.take();
        }
        let is_at_table =
            self.scene.view.as_ref().is_some_and(|it| matches!(it.screen, ScreenView::Table(_)));
        let is_alone = self
            .scene
            .view
            .as_ref()
            .and_then(|it| it.lobby.as_ref())
            .is_none_or(|it| it.total_people < 2);
        let is_inviting = events.iter().any(|event| matches!(event, Event::Invitation(_)));
        self.doubt_at = self
            .doubt_at
            .or(is_inviting.then(|| now + DOUBT_AFTER))
            .filter(|_| is_at_table && is_alone);
        if let Some(invitation) = &self.scene.invitation
            && !is_at_table
            && is_inviting
        {
            self.panel = Some(Panel::new(Content::Invitation(invitation.clone())));
        }
    }

    /// Takes events from outside any session.
    pub fn tell(&mut self, events: &[Event], now: Duration) {
        if self.scene.view.is_some() {
            self.scene = Scene::default();
        }
        events.iter().for_each(|event| self.hear(event, now));
        if let Some(Prompt::Menu(menu)) = &self.scene.prompt {
            self.complete(menu.choices.iter().map(|it| it.name.clone()).collect());
        }
    }

    /// Replaces the console's own question.
    pub fn ask(&mut self, prompt: Prompt) {
        self.scene.ask(Some(prompt));
    }

    /// Sets the words that Tab completes, where there is no console to ask.
    pub fn complete(&mut self, first_words: Vec<String>) {
        self.vocabulary = Vocabulary { first_words, commands: Vec::new() };
    }

    /// What to leave in the shell.
    pub fn farewell(&mut self) -> Vec<Event> {
        self.last_result.take().into_iter().chain(self.goodbye.take()).collect()
    }

    /// Gives each event its place on the screen.
    fn hear(&mut self, event: &Event, now: Duration) {
        self.scene.hear(event, now);
        self.news.drop_what_is_outdated_by(event);
        let until = Until::of(event);
        let blocks = || text::blocks(slice::from_ref(event));
        match event {
            Event::Bell => self.rings = true,
            // The last holder's lines would give their fleet away.
            Event::Prompt(Prompt::Curtain { .. }) => {
                (self.line, self.note, self.panel, self.sent) = Default::default()
            }
            Event::Error(_) => {
                self.note = Some(Note::error(&std::mem::take(&mut self.sent), blocks()))
            }
            Event::Goodbye { .. } => self.goodbye = Some(event.clone()),
            Event::Welcome { .. } | Event::Turn(_) => (self.sent, self.note) = Default::default(),
            Event::MatchOpened { .. } => {
                (self.panel, self.note, self.pointer, self.last_result) = Default::default();
            }
            Event::MatchOver { header, game, ending }
            | Event::MatchRecap { header, game, ending, .. } => {
                if let Event::MatchRecap { is_missed, .. } = event {
                    let recap = text::recap_sentence(header, *is_missed);
                    self.news.add(vec![Block::Text(recap.into())], until);
                }
                self.news.add(text::epilogue(game, ending, header), until);
                (self.panel, self.note, self.last_result) = (None, None, Some(event.clone()));
            }
            Event::Game { event: GameEvent::Battleships(played), .. } => match played {
                battleships::Event::Review(review) => {
                    self.panel = Some(Panel::new(Content::Review(review.clone(), blocks())));
                }
                battleships::Event::Hint { .. } => self.note = Some(Note::hint(blocks())),
                _ => {}
            },
            Event::Tournament { tournament, occasion } => match (occasion, tournament.info.stage) {
                (Occasion::Asked { .. }, _) => {
                    self.panel = Some(Panel::new(Content::Text(blocks())))
                }
                (Occasion::NewStage, Stage::Finished) => {
                    self.next_panel = Some(Panel::new(Content::Text(blocks())))
                }
                (Occasion::NewStage, Stage::Open | Stage::Running) => {}
                _ => self.news.add(blocks(), until),
            },
            // The stage shows these.
            Event::Prompt(_)
            | Event::Game { .. }
            | Event::CaughtUp { .. }
            | Event::Invitation(_)
            | Event::TableOpened(_)
            | Event::Greeting(Greeting::Logo | Greeting::Menu)
            | Event::Answer(Answer::Board { .. }) => {}
            Event::Answer(_)
            | Event::Report(_)
            | Event::People(_)
            | Event::Listing(_)
            | Event::Games(_)
            | Event::Records(_)
            | Event::LinkCode { .. } => match blocks() {
                short if short.len() <= SHORT_ANSWER => self.news.add(short, until),
                long => self.panel = Some(Panel::new(Content::Text(long))),
            },
            Event::Advice(battleships::Advice::Call { .. }) => {}
            _ => self.news.add(blocks(), until),
        }
    }

    pub fn draw(&mut self, size: Size, now: Duration) -> Frame {
        let whole = Rect::new(0, 0, size.width, size.height);
        let mut surface = Surface {
            buffer: Buffer::empty(whole),
            now,
            has_colour: self.has_colour,
            has_motion: self.has_motion,
            targets: Vec::new(),
            stale_at: None,
        };
        if self.doubt_at.take_if(|at| *at <= now).is_some() {
            self.note = Some(Note::hint(text::blocks(&[
                wardroom_console::view::Remark::NobodyHasCome.into(),
            ])));
        }
        surface.stale_at = self.doubt_at;
        let body = below(Rect { height: whole.height.saturating_sub(footer::ROWS), ..whole }, 1);
        let aim = stage::Aim { line: self.line.text(), cursor: self.pointer.cursor() };
        let drawn = stage::draw(&mut surface, body, &self.scene, aim);
        header::draw(&mut surface, row(whole, 0), &self.scene);
        let (top, cursor) = footer::draw(
            &mut surface,
            below(whole, 1),
            &self.scene,
            &self.line,
            self.note.as_ref(),
        );
        let free = body.intersection(Rect { height: top, ..whole });
        self.news.draw(&mut surface, below(free, drawn.rows).inner(Margin::new(1, 0)));
        if let Some(panel) = &mut self.panel {
            panel.draw(&mut surface, free, drawn.spare.map(|spare| spare.intersection(free)));
        }
        surface.isolate_phrases();
        if !self.has_colour {
            theme::strip_colour(&mut surface.buffer);
        }
        self.targets = surface.targets;
        Frame {
            buffer: surface.buffer,
            cursor,
            // At any other time the mouse is the terminal's, for selecting text.
            wants_mouse: self.panel.is_none()
                && self.scene.turn().is_some_and(|it| it != Turn::War),
            rings: std::mem::take(&mut self.rings),
            stale_at: surface.stale_at,
        }
    }
}
