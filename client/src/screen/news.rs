//! News and chat, latest at the bottom.

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::text::Line;
use wardroom_console::layout::{Block, Tone};
use wardroom_console::view::{Event, GameEvent, Greeting, News, battleships};

use super::surface::{Surface, below, has_words, row, wrapped};
use super::theme;
use crate::limits;

#[derive(Default)]
pub struct NewsLog {
    blocks: VecDeque<(Block, Until)>,
}

/// When a line stops being true. Each of these also ends those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Until {
    NextTurn,
    /// For an instruction, such as how to answer a challenge.
    NextSubject,
    NextMatch,
    Never,
}

impl Until {
    /// How long an event's words are true.
    pub fn of(event: &Event) -> Self {
        match event {
            Event::News(
                News::ShotWaits { .. } | News::CanHurry { .. } | News::Claimable { .. },
            ) => Self::NextTurn,
            Event::Remark(_) | Event::Challenge(_) | Event::Greeting(Greeting::Visitor) => {
                Self::NextSubject
            }
            Event::MatchOver { .. }
            | Event::News(
                News::PlayerAway { .. }
                | News::PlayerNotHere { .. }
                | News::PlayerBack { .. }
                | News::Hurried { .. }
                | News::ClockRunningOut { .. }
                | News::AbortOffered { .. }
                | News::RematchOffered { .. }
                | News::OpponentLeft { .. }
                | News::TableClosed
                | News::PlayEnded
                | News::FleetHidden
                | News::DraftRestored
                | News::Studied { .. },
            ) => Self::NextMatch,
            _ => Self::Never,
        }
    }

    fn ended_by(event: &Event) -> Option<Self> {
        match event {
            Event::Turn(_) => Some(Self::NextTurn),
            Event::Welcome { .. }
            | Event::MatchOver { .. }
            | Event::News(News::ChallengeOff { .. })
            | Event::Game {
                event: GameEvent::Battleships(battleships::Event::Review(_)), ..
            } => Some(Self::NextSubject),
            Event::MatchOpened { .. } => Some(Self::NextMatch),
            _ => None,
        }
    }
}

impl NewsLog {
    /// Keeps the words, since the stage has the drawings and the question has a place of its own.
    pub fn add(&mut self, blocks: Vec<Block>, until: Until) {
        for block in blocks.into_iter().filter(has_words) {
            if self.blocks.len() == limits::NEWS_LINES {
                self.blocks.pop_front();
            }
            self.blocks.push_back((block, until));
        }
    }

    pub fn drop_what_is_outdated_by(&mut self, event: &Event) {
        let ended = Until::ended_by(event);
        self.blocks.retain(|&(_, until)| Some(until) > ended);
    }

    /// All that has been kept, for a panel that scrolls.
    pub fn all(&self) -> Vec<Block> {
        self.blocks.iter().map(|(block, _)| block.clone()).collect()
    }

    pub fn draw(&self, surface: &mut Surface, mut area: Rect) {
        if area.height > 3 {
            let rule = Line::styled("─".repeat(area.width.into()), theme::style(Tone::Faint));
            surface.text(row(area, 0), rule);
            area = below(area, 1);
        }
        let rows = usize::from(area.height);
        // Only the latest is ever cut, and it keeps its beginning.
        let mut shown = Vec::new();
        for (block, _) in self.blocks.iter().rev() {
            let lines = wrapped([block], area.width);
            if !shown.is_empty() && shown.len() + lines.len() > rows {
                break;
            }
            shown.splice(..0, lines);
        }
        surface.lines(below(area, rows.saturating_sub(shown.len()) as u16), &shown);
    }
}

#[cfg(test)]
mod tests {
    use wardroom_console::view::Turn;

    use super::*;

    #[test]
    fn only_the_latest_news_is_kept() {
        let (mut log, news) =
            (NewsLog::default(), |number: usize| Block::Text(number.to_string().into()));
        log.add((0..=limits::NEWS_LINES).map(news).collect(), Until::Never);
        assert_eq!(log.all().len(), limits::NEWS_LINES);
        assert!(matches!(&log.all()[0], Block::Text(line) if *line == "1".into()));
    }

    #[test]
    fn a_line_goes_once_it_is_no_longer_true() {
        let opponent = || "Bob".to_owned();
        let mut log = NewsLog::default();
        for news in [
            News::ShotWaits { opponent: opponent() },
            News::PlayerBack { name: opponent() },
            News::Reconnected,
        ] {
            log.add(vec![Block::Text("words".into())], Until::of(&news.into()));
        }
        log.drop_what_is_outdated_by(&Event::Turn(Turn::War));
        assert_eq!(log.all().len(), 2);
    }
}
