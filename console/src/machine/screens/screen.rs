//! The screens that a player can be on, and what they have in common.

use std::sync::Arc;

use super::finished::Finished;
use super::playing::Playing;
use super::recap::Recap;
use super::watching::Watching;
use crate::machine::client_match::ClientMatch;
use crate::machine::company;
use crate::machine::context::Context;
use crate::view::{Audience, MatchHeader, Next, OwnTable, Phase, Prompt, ScreenView};

#[derive(Default)]
pub enum Screen {
    #[default]
    Lobby,
    Table(OwnTable),
    /// Hides a match while its device changes hands. The header's near side is who comes next.
    Curtain(Arc<MatchHeader>),
    Playing(Box<Playing>),
    Watching(Box<Watching>),
    Recap(Box<Recap>),
    Finished(Box<Finished>),
}

impl Screen {
    pub fn playing(&self) -> Option<&Playing> {
        if let Self::Playing(playing) = self { Some(playing) } else { None }
    }

    pub fn own_table(&self) -> Option<&OwnTable> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn replay(&self) -> Option<&Watching> {
        match self {
            Self::Watching(watching) if watching.is_replay() => Some(watching),
            _ => None,
        }
    }

    pub fn finished(&self) -> Option<&Finished> {
        if let Self::Finished(finished) = self { Some(finished) } else { None }
    }

    /// The match on screen, running or finished.
    pub fn shown_match(&self) -> Option<&ClientMatch> {
        match self {
            Self::Lobby | Self::Table(_) | Self::Curtain(_) => None,
            Self::Playing(playing) => Some(playing.current()),
            Self::Watching(watching) => Some(watching.current()),
            Self::Recap(recap) => Some(recap.current()),
            Self::Finished(finished) => Some(finished.last()),
        }
    }

    /// Returns `false` if the match on screen has no player called `from`.
    pub fn rename(&mut self, from: &str, to: &str) -> bool {
        let shown = match self {
            Self::Lobby | Self::Table(_) | Self::Curtain(_) => return false,
            Self::Playing(playing) => playing.current_mut(),
            Self::Watching(watching) => watching.current_mut(),
            Self::Recap(recap) => recap.current_mut(),
            Self::Finished(finished) => finished.last_mut(),
        };
        shown.rename(from, to)
    }

    /// Whether a match is being played, watched or replayed.
    pub fn is_in_match(&self) -> bool {
        matches!(self, Self::Playing(_) | Self::Watching(_) | Self::Curtain(_))
    }

    /// Whether the player is at a match or a table that they can leave, and come back to.
    pub fn can_wait(&self) -> bool {
        match self {
            Self::Table(table) => table.is_slow,
            Self::Playing(playing) => playing.current().info().can_wait,
            other => matches!(other, Self::Curtain(_)),
        }
    }

    /// Whether the player has nothing on, and so may be offered a seat.
    pub fn is_free(&self) -> bool {
        matches!(self, Self::Lobby) || self.finished().is_some_and(Finished::is_free)
    }

    /// Who hears what the player says here.
    pub fn audience(&self, cx: &Context) -> Audience {
        match self.is_at_table() {
            _ if !cx.has_chat => Audience::Nobody,
            true => Audience::Table,
            false => Audience::Lobby,
        }
    }

    pub fn is_at_table(&self) -> bool {
        match self {
            Self::Lobby | Self::Recap(_) => false,
            Self::Table(_) | Self::Playing(_) | Self::Curtain(_) => true,
            Self::Watching(watching) => !watching.current().has_result(),
            Self::Finished(finished) => finished.is_at_table(),
        }
    }

    pub fn prompt(&self, cx: &Context) -> Option<Prompt> {
        match self {
            Self::Table(_) => Some(Prompt::WaitForFriend),
            Self::Curtain(header) => Some(Prompt::Curtain { name: header.names.near.clone() }),
            Self::Recap(_) => None,
            Self::Finished(finished) if finished.awaits_rating() => None,
            Self::Playing(playing) => playing.prompt(),
            Self::Watching(watching) => Some(watching.prompt()),
            _ if let Some(own) =
                cx.social.challenge().filter(|it| it.is_own && cx.settings.is_at_terminal) =>
            {
                Some(Prompt::WaitForRematch { opponent: own.name.clone() })
            }
            Self::Finished(_)
                if let Some((accept @ Prompt::Accept { .. }, _)) = company::offer(cx) =>
            {
                Some(accept)
            }
            Self::Finished(finished) if !finished.is_free() => finished.prompt(cx),
            _ if let Some(role) = cx.tracker.current_role() => {
                // Word of what is next follows the result of a match.
                (role.next != Next::Playing).then(|| Prompt::Tournament { role: role.clone() })
            }
            Self::Finished(finished)
                if cx.settings.mode.is_solo() && finished.last().game().has_review() =>
            {
                Some(Prompt::Replayed { id: finished.last().id() })
            }
            _ if cx.settings.mode.is_solo() => Some(Prompt::SoloLobby),
            Self::Lobby if let Some((offer, _)) = company::offer(cx) => Some(offer),
            Self::Lobby | Self::Finished(_) => Some(Prompt::Lobby { audience: self.audience(cx) }),
        }
    }

    pub fn view(&self, cx: &Context) -> ScreenView {
        let (shown, phase) = match self {
            Self::Lobby => return ScreenView::Lobby,
            Self::Curtain(header) => return ScreenView::Curtain { header: Arc::clone(header) },
            Self::Table(table) => return ScreenView::Table(table.clone()),
            Self::Playing(playing) => (playing.current(), playing.phase(cx)),
            Self::Watching(watching) => (watching.current(), watching.phase()),
            Self::Recap(recap) => (recap.current(), Phase::Loading),
            Self::Finished(finished) => (finished.last(), finished.phase()),
        };
        ScreenView::Match(Box::new(shown.view(phase, cx.now)))
    }
}
