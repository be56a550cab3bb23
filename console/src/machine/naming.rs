//! Reads the people and tables that a player names.
//!
//! A name may hold spaces, and only the server knows who is here. So for `tell` and `challenge`,
//! the console asks about each way that the line could begin.

use wardroom_games::catalog::{Versus, read_spec};
use wardroom_protocol::codes::read_table_code;
use wardroom_protocol::text::{chat_line, trim_punctuation};
use wardroom_protocol::{Code, Opponent, Recipient, Refusal, Request, TableRef};

use crate::limits;

const QUOTES: [char; 3] = ['"', '“', '”'];
/// What people put between a name and the words for its owner.
const SEPARATORS: [char; 2] = [':', ','];
/// Keeps a lookup within one request.
const LOOKUP_BYTES: usize = 3000;

/// The text without any double quotes around it.
pub fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inside.unwrap_or(text)
}

/// One name, which may be written `@Ann` or `"Ann"`.
pub fn read_name(typed: &str) -> String {
    single_spaced(unquoted(typed).trim_start_matches('@'))
}

/// A name that is one word or is in double quotes, and what follows it.
pub fn split_name(line: &str) -> (String, String) {
    let quoted = line.strip_prefix(QUOTES).and_then(|rest| rest.rsplit_once(QUOTES));
    let (name, rest) = quoted.or(line.split_once(' ')).unwrap_or((line, ""));
    (name.to_owned(), rest.to_owned())
}

/// Each thing that `typed` could be: a table's number, its host or its code. A question is only
/// ever a host whose name ends like one.
pub fn read_table(typed: &str) -> TableRef {
    let is_question = typed.ends_with('?');
    TableRef {
        number: trim_punctuation(typed)
            .trim_start_matches('#')
            .parse()
            .ok()
            .filter(|_| !is_question),
        host: (!typed.is_empty()).then(|| read_name(typed)),
        is_exact: is_question,
        code: read_table_code(typed)
            .filter(|code| !is_question && code.len() <= limits::NAME_BYTES),
    }
}

/// A typed line that begins with somebody's name.
#[derive(Debug)]
pub struct Errand {
    purpose: Purpose,
    /// Shortest name first, after any that is in quotes.
    readings: Vec<Reading>,
}

#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Tell,
    Challenge,
}

#[derive(Debug)]
struct Reading {
    name: String,
    rest: String,
    is_quoted: bool,
}

impl Errand {
    pub fn new(purpose: Purpose, line: &str) -> Self {
        let reading = |name: &str, rest: &str, is_quoted| Reading {
            name: single_spaced(name),
            rest: rest.trim_start_matches(SEPARATORS).trim().to_owned(),
            is_quoted,
        };
        let quoted = line.strip_prefix(QUOTES).and_then(|rest| rest.split_once(QUOTES));
        let mut readings: Vec<_> =
            quoted.map(|(name, rest)| reading(name, rest, true)).into_iter().collect();
        let word_ends =
            line.match_indices(char::is_whitespace).map(|(at, _)| at).chain([line.len()]);
        for end in word_ends.filter(|&end| !line[..end].ends_with(char::is_whitespace)) {
            let (name, rest) = line.split_at(end);
            let bare = name.trim_start_matches('@').trim_end_matches(SEPARATORS);
            readings.push(reading(name, rest, false));
            readings.extend((bare != name).then(|| reading(bare, rest, false)));
            if readings.len() >= limits::LOOKUP_NAMES {
                break;
            }
        }
        readings.truncate(limits::LOOKUP_NAMES);
        let mut bytes = 0;
        readings.retain(|reading| {
            bytes += reading.name.len();
            bytes <= LOOKUP_BYTES
        });
        Self { purpose, readings }
    }

    pub fn lookup(&self) -> Request {
        Request::Lookup { names: self.readings.iter().map(|it| it.name.clone()).collect() }
    }

    /// What to ask for, given the server's answer to the [`lookup`](Self::lookup).
    pub fn into_request(self, names: Vec<Option<String>>) -> Result<Request, Refusal> {
        let mut found: Vec<Reading> = Vec::new();
        for (reading, name) in self.readings.into_iter().zip(names) {
            let is_settled = |it: &Reading| {
                it.is_quoted || it.rest == reading.rest || Some(&it.name) == name.as_ref()
            };
            if !found.iter().any(is_settled)
                && let Some(name) = name
            {
                found.push(Reading { name, ..reading });
            }
        }
        found.reverse();
        match self.purpose {
            Purpose::Tell => tell(&found),
            Purpose::Challenge => challenge(&found),
        }
    }
}

fn tell(found: &[Reading]) -> Result<Request, Refusal> {
    match found {
        [Reading { name, rest, .. }] if rest.is_empty() => {
            Err(Code::BadChat.refuse(format!("Tell them what? Try `tell {name} hello`.")))
        }
        [Reading { name, rest, .. }] => {
            Ok(Request::Say { to: Recipient::Person(name.clone()), text: chat_line(rest)? })
        }
        // A guess could give a private line to the wrong person.
        several => {
            let ways: Vec<_> =
                several.iter().map(|it| format!("`tell \"{}\" …`", it.name)).collect();
            Err(Code::AmbiguousName.refuse(format!("Who is that for? Type {}.", ways.join(" or "))))
        }
    }
}

/// The longest name that leaves a game and its options is the one meant.
fn challenge(found: &[Reading]) -> Result<Request, Refusal> {
    let request = |Reading { name, rest, .. }: &Reading| {
        let words: Vec<String> = rest.split_whitespace().map(str::to_owned).collect();
        Ok(Request::NewMatch {
            spec: read_spec(&words, Versus::Person)?,
            opponent: Opponent::Person(name.clone()),
        })
    };
    let best = found.iter().map(request).min_by_key(Result::is_err);
    best.unwrap_or_else(|| Err(Code::NoSuchPlayer.refuse("Nobody with that name is here.")))
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
