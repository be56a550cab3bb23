//! What the player has been shown so far. The console's view can be ahead of that, during a pause.

use std::time::Duration;

use wardroom_console::layout::Block;
use wardroom_console::output::text;
use wardroom_console::view::battleships::{Advice, Position};
use wardroom_console::view::{
    Event, GameEvent, GameView, Invitation, MatchView, News, Phase, Prompt, ScreenView, Turn, View,
};

use super::stage::{battleships, josephus, war};

/// A result waits this long, so that the last move is seen first.
const BEFORE_RESULT: Duration = Duration::from_millis(900);

#[derive(Default)]
pub struct Scene {
    /// `None` outside a session: in the opening menu, or with the adviser.
    pub view: Option<View>,
    /// When the clocks in the view were read.
    pub seen_at: Duration,
    pub prompt: Option<Prompt>,
    /// The prompt in words, without any menu.
    pub question: Vec<Block>,
    pub is_closed: bool,
    pub invitation: Option<Invitation>,
    pub advice: Option<Advice>,
    pub motion: Motion,
}

/// What is moving in the match on screen.
#[derive(Default)]
pub struct Motion {
    pub battleships: battleships::Motion,
    pub war: war::Motion,
    pub josephus: josephus::Motion,
    /// When the result fills the screen.
    pub result_at: Option<Duration>,
}

impl Scene {
    pub fn shown_match(&self) -> Option<&MatchView> {
        match &self.view.as_ref()?.screen {
            ScreenView::Match(shown) => Some(shown),
            ScreenView::Lobby | ScreenView::Table(_) | ScreenView::Curtain { .. } => None,
        }
    }

    pub fn boards(&self) -> Option<&Position> {
        if let GameView::Battleships(position) = &self.shown_match()?.game {
            Some(position)
        } else {
            None
        }
    }

    /// The move that the player can make now.
    pub fn turn(&self) -> Option<Turn> {
        let can_move = matches!(self.shown_match()?.phase, Phase::Playing { can_move: true, .. });
        if let Some(Prompt::Move { turn }) = self.prompt
            && can_move
        {
            Some(turn)
        } else {
            None
        }
    }

    /// While the view `is_ahead`, the match stays as its events have left it.
    pub fn follow(&mut self, mut view: View, is_ahead: bool, now: Duration) {
        match self.view.take().filter(|_| is_ahead) {
            Some(before) => (view.screen, view.prompt) = (before.screen, None),
            None => self.seen_at = now,
        }
        self.ask(view.prompt.clone());
        self.view = Some(view);
    }

    pub fn ask(&mut self, prompt: Option<Prompt>) {
        self.question = text::blocks(prompt.clone().map(Event::Prompt).as_slice());
        self.question.retain(
            |it| matches!(it, Block::Question(line) | Block::Text(line) if line.width() > 0),
        );
        self.prompt = prompt;
    }

    pub fn hear(&mut self, event: &Event, now: Duration) {
        match event {
            Event::Prompt(prompt) => self.ask(Some(prompt.clone())),
            Event::News(News::Disconnected { is_closed, .. }) => self.is_closed = *is_closed,
            Event::Invitation(invitation) => self.invitation = Some(invitation.clone()),
            Event::Advice(advice @ (Advice::Call { .. } | Advice::Sunk { .. })) => {
                self.ask(None);
                self.question = text::blocks(std::slice::from_ref(event));
                self.question.retain(|it| matches!(it, Block::Question(_)));
                self.advice = Some(advice.clone());
            }
            Event::MatchOpened { .. } | Event::CaughtUp { .. } => self.motion = Motion::default(),
            Event::MatchOver { header, .. } if header.perspective.is_seated => {
                self.motion.result_at = Some(now + BEFORE_RESULT);
            }
            Event::Game { event, is_live: true, .. } => self.play(event, now),
            _ => {}
        }
    }

    fn play(&mut self, event: &GameEvent, now: Duration) {
        let Some(View { screen: ScreenView::Match(shown), .. }) = &mut self.view else { return };
        match (event, &mut shown.game) {
            (GameEvent::Battleships(event), GameView::Battleships(position)) => {
                self.motion.battleships.hear(event, position, now);
            }
            (GameEvent::War(event), GameView::War(position)) => {
                self.motion.war.hear(event, position, now)
            }
            (GameEvent::Josephus(event), GameView::Josephus(position)) => {
                self.motion.josephus.hear(event, position, now);
            }
            _ => {}
        }
    }
}
