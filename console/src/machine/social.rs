//! The player's dealings with other people, which go on whatever the screen: chat, mutes and
//! challenges.

use std::collections::{BTreeMap, VecDeque};

use wardroom_protocol::text::plain_spelling;
use wardroom_protocol::{self as wire, ChallengeEnd, ChallengeId, ChatLine, Code, Refusal};

use super::naming::Errand;
use crate::limits;
use crate::view::{Challenge, News, Setup};

#[derive(Debug, Default)]
pub struct Social {
    /// Each name as it was given, by its plain spelling.
    muted: BTreeMap<String, String>,
    /// The latest lines heard at a table, so that none is shown twice after a reconnection.
    heard: VecDeque<ChatLine>,
    challenge: Option<Challenge>,
    /// A line that waits for the server to say whose name it begins with.
    pub errand: Option<Errand>,
    /// Whether the player has been told how to chat at a table.
    pub knows_of_chat: bool,
    pub is_silenced: bool,
}

impl Social {
    pub fn is_muted(&self, name: &str) -> bool {
        self.muted.contains_key(&plain_spelling(name))
    }

    pub fn muted(&self) -> Vec<String> {
        self.muted.values().cloned().collect()
    }

    pub fn mute(&mut self, name: &str) -> Result<(), Refusal> {
        if self.muted.len() >= limits::MUTED_NAMES {
            let text = "That is too many muted names: `unmute` one first.";
            return Err(Code::TooMany.refuse(text));
        }
        self.muted.insert(plain_spelling(name), name.to_owned());
        Ok(())
    }

    pub fn unmute(&mut self, name: &str) {
        self.muted.remove(&plain_spelling(name));
    }

    /// A mute follows its person. Returns `true` if they are the other side of the challenge.
    pub fn rename(&mut self, from: &str, to: &str) -> bool {
        if self.muted.remove(&plain_spelling(from)).is_some() {
            self.muted.insert(plain_spelling(to), to.to_owned());
        }
        let challenge = self.challenge.as_mut().filter(|challenge| challenge.name == from);
        challenge.map(|challenge| to.clone_into(&mut challenge.name)).is_some()
    }

    pub fn heard_at_table(&mut self, line: ChatLine) {
        if self.heard.len() == limits::CHAT_LINES_KEPT {
            self.heard.pop_front();
        }
        self.heard.push_back(line);
    }

    /// Takes a table's latest lines, and returns those that are new to the player.
    pub fn catch_up(&mut self, lines: Vec<ChatLine>) -> Vec<ChatLine> {
        // The lines up to `count` were heard if they end the way that the heard ones do. The
        // table's may reach further back, to before the player sat down.
        let were_heard = |&count: &usize| {
            let mut pairs = lines[..count].iter().rev().zip(self.heard.iter().rev());
            !self.heard.is_empty() && pairs.all(|(line, heard)| line == heard)
        };
        let known = (1..=lines.len()).rev().find(were_heard).unwrap_or(0);
        let mut new = lines[known..].to_vec();
        new.iter().for_each(|line| self.heard_at_table(line.clone()));
        new.retain(|line| !self.is_muted(&line.from));
        new
    }

    /// Lines heard at one table say nothing about the next one's.
    pub fn left_table(&mut self) {
        self.heard.clear();
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.challenge.as_ref()
    }

    /// Takes note of a challenge, and returns it as the player sees it.
    pub fn challenged(&mut self, challenge: wire::Challenge, is_own: bool) -> &Challenge {
        self.challenge.insert(Challenge {
            id: challenge.id,
            name: if is_own { challenge.to } else { challenge.from },
            setup: Setup::from(&challenge.spec),
            is_own,
        })
    }

    /// Drops the challenge `id`, or with `None` any challenge, and returns the news of that.
    pub fn end_challenge(&mut self, id: Option<ChallengeId>, reason: ChallengeEnd) -> Option<News> {
        let challenge = self.challenge.take_if(|open| id.is_none_or(|id| id == open.id))?;
        Some(News::ChallengeOff { challenge, reason })
    }
}
