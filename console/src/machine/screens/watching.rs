//! A match that the player only looks at: live, or a step at a time.

use super::finished::Finished;
use crate::games::Pace;
use crate::machine::client_match::{ClientMatch, MatchNews, Update};
use crate::machine::context::Context;
use crate::view::{Arrival, News, Phase, Prompt, Sides, Verdict};

pub struct Watching {
    current: ClientMatch,
    /// Whether each step waits for Enter.
    is_replay: bool,
}

impl Watching {
    pub fn new(current: ClientMatch, is_replay: bool) -> Self {
        Self { current, is_replay }
    }

    pub fn current(&self) -> &ClientMatch {
        &self.current
    }

    pub fn current_mut(&mut self) -> &mut ClientMatch {
        &mut self.current
    }

    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// Whether there is nothing left to show but the result.
    pub fn is_over(&self) -> bool {
        self.current.has_result() && !self.is_replay
    }

    pub fn phase(&self) -> Phase {
        if !self.is_replay {
            return Phase::Watching {
                is_awaited: Sides::from_fn(|side| self.current.awaits(side)),
            };
        }
        Phase::Replaying { shown: self.current.steps_shown(), steps: self.current.steps().len() }
    }

    pub fn prompt(&self) -> Prompt {
        if self.is_replay { Prompt::Replaying } else { Prompt::Watching }
    }

    pub fn catch_up(&mut self, cx: &mut Context) {
        self.current.catch_up(cx);
    }

    /// Shows a replay's next move.
    pub fn step(&mut self, cx: &mut Context) {
        self.is_replay = self.current.show_next(cx, Pace::Fast);
        if self.is_replay {
            cx.emit(self.prompt());
        }
    }

    pub fn step_back(&mut self, cx: &mut Context) {
        let moves = self.current.steps_shown().saturating_sub(1);
        self.seek(cx, moves.saturating_sub(1));
    }

    /// Goes to just after this many moves, forwards or back.
    pub fn seek(&mut self, cx: &mut Context, moves: usize) {
        // Step 0 is the opening, which is nobody's move.
        self.current.seek(moves.saturating_add(1));
        self.current.show_position(cx);
        cx.emit(self.prompt());
    }

    /// Shows all that is left of a replay.
    pub fn skip_to_end(&mut self, cx: &mut Context) {
        self.current.show_rest(cx);
        self.is_replay = false;
    }

    pub fn hear(&mut self, cx: &mut Context, news: MatchNews) {
        match self.current.hear(cx, news) {
            Some(Update::Step) if !self.is_replay => {
                self.current.show_next(cx, self.current.pace(cx));
            }
            Some(Update::CaughtUp) => {
                // Only a finished match can be replayed. One that is still running is watched.
                if !self.current.has_result() {
                    self.skip_to_end(cx);
                    self.current.show_position(cx);
                } else if cx.settings.draws_view && self.current.steps_shown() == 0 {
                    return self.seek(cx, 0);
                }
                cx.emit(self.prompt());
            }
            Some(Update::WentBack) => {
                if let Some(fresh) = self.current.reopen(cx, Arrival::Watching) {
                    *self = Self::new(fresh, false);
                    cx.emit(News::WentBack { to_move: None });
                }
            }
            Some(Update::Stage) => cx.emit(News::PlayEnded),
            _ => {}
        }
    }

    /// Announces the result. `None` if there is none yet.
    pub fn finish(mut self, cx: &mut Context) -> Option<Finished> {
        // A watcher can catch a lie, but cannot know that the commitments came before the moves.
        let verdict = match self.current.audit(cx, &[]) {
            Verdict::Verified => Verdict::NotChecked,
            verdict => verdict,
        };
        let (ending, table) = self.current.finish(verdict)?;
        self.current.show_ending(cx, &ending);
        Some(Finished::watched(self.current, ending, table))
    }
}
