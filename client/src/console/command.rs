//! Typed lines that mean the same in every game.

use wardroom_protocol::text::{fold, printable};
use wardroom_protocol::{MatchId, Refusal};
use wardroom_server::Versus;

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Rules,
    Quit,
    Say(String),
    Mute(String),
    Unmute(String),
    Invite,
    List(u32),
    History(u32),
    Top(String),
    /// `play` or `open`, with the words after it.
    Begin(Versus, Vec<String>),
    Join(String),
    Watch(MatchId),
    Replay(MatchId),
    /// A guest's way back to a match, by its code.
    Resume(String),
    Leave,
    Board,
    Hint,
    /// Of the shots of the player with this name, or else of one's own.
    Review(String),
    Resign,
    Claim,
    Auto,
    Skip,
    Yes,
    No,
    /// For the game to read, in lower case. Enter alone is an empty one.
    Other(String),
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, Refusal> {
        if line.len() > limits::LINE_BYTES {
            let text = format!("That line is too long: the most is {} bytes.", limits::LINE_BYTES);
            return Err(Refusal::new("too_long", text));
        }
        let line = printable(line);
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (fold(word), rest.trim());
        let word = word.trim_start_matches('/');
        let words = || rest.split_whitespace().map(str::to_owned).collect();
        Ok(match (word, rest) {
            ("help" | "?", _) => Self::Help,
            ("rules", "") => Self::Rules,
            ("quit" | "exit", "") => Self::Quit,
            ("say", _) => Self::Say(rest.to_owned()),
            ("mute", _) => Self::Mute(rest.to_owned()),
            ("unmute", _) => Self::Unmute(rest.to_owned()),
            ("invite", "") => Self::Invite,
            ("list", _) => Self::List(page(word, rest)?),
            ("history", _) => Self::History(page(word, rest)?),
            ("top", _) => Self::Top(rest.to_owned()),
            ("play", _) => Self::Begin(Versus::Computer, words()),
            ("open", _) => Self::Begin(Versus::Person, words()),
            ("join", _) => Self::Join(rest.to_owned()),
            ("watch", _) => Self::Watch(match_id(word, rest, "list")?),
            ("replay", _) => Self::Replay(match_id(word, rest, "history")?),
            ("resume", _) => Self::Resume(rest.to_owned()),
            ("leave", "") => Self::Leave,
            ("board" | "boards", "") => Self::Board,
            ("hint", "") => Self::Hint,
            ("review", _) => Self::Review(rest.to_owned()),
            ("resign", "") => Self::Resign,
            ("claim", "") => Self::Claim,
            ("auto", "") => Self::Auto,
            ("skip", "") => Self::Skip,
            ("y" | "yes" | "rematch", "") => Self::Yes,
            ("n" | "no", "") => Self::No,
            ("next", "") => Self::Other(String::new()),
            _ => Self::Other(fold(line)),
        })
    }

    /// Whether a script means it for now, and not for when its turn comes.
    pub fn needs_no_turn(&self) -> bool {
        use Command::{
            Board, Claim, Help, Invite, Leave, List, Mute, Quit, Resign, Rules, Say, Unmute,
        };
        matches!(self, Help | Rules | Quit | Say(_) | Mute(_) | Unmute(_) | Invite | List(_))
            || matches!(self, Board | Resign | Claim | Leave)
    }

    /// Whether it only makes sense in a match, or straight after one.
    pub fn needs_a_match(&self) -> bool {
        use Command::{Auto, Board, Claim, Hint, Other, Resign, Review, Skip, Yes};
        matches!(self, Other(_) | Auto | Skip | Board | Hint | Review(_) | Resign | Claim | Yes)
    }
}

fn page(word: &str, rest: &str) -> Result<u32, Refusal> {
    let bad =
        |_| Refusal::new("bad_number", format!("`{word}` takes a page number, like `{word} 2`."));
    if rest.is_empty() { Ok(1) } else { rest.parse().map_err(bad) }
}

fn match_id(word: &str, rest: &str, source: &str) -> Result<MatchId, Refusal> {
    rest.trim_start_matches('#').parse().map(MatchId).map_err(|_| {
        Refusal::new(
            "bad_number",
            format!("`{word}` takes a match's number, which `{source}` shows."),
        )
    })
}
