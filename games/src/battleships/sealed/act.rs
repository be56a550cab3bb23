//! What happens in a sealed match besides its moves. Each is saved among them, as one line.

use std::borrow::Cow;

use hex::FromHex;
use wardroom_protocol::{Message, PublicKey, Reason, Refusal};

use crate::Saved;
use crate::battleships::{Answer, Class, Move};
use crate::referee::unreadable;

/// Something that one seat does, or that is done to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// The device with this key holds the seat's fleet.
    Hold(PublicKey),
    /// Answers the volley that waits.
    Answer(Vec<Answer>),
    /// Play ends in the seat's favour, before a fleet is sunk.
    Win(Reason),
    Reveal {
        salt: [u8; 32],
        body: Vec<u8>,
    },
    /// The seat has lost its chance to reveal.
    Withhold,
    /// The player goes free, without waiting for the result.
    Leave,
}

impl Act {
    /// Reads a defender's answer, which is the encoded `Event` of the volley.
    pub fn read_answer(body: &[u8]) -> Result<Self, Refusal> {
        let Ok(crate::battleships::Event::Fired(shots)) = Message::decode(body) else {
            return Err(unreadable());
        };
        Ok(Self::Answer(shots.iter().map(|shot| shot.answer).collect()))
    }
}

impl Saved for Act {
    fn save(&self) -> String {
        match self {
            Self::Hold(key) => format!("hold {key}"),
            Self::Answer(answers) => {
                let words: Vec<String> = answers.iter().map(|&it| save_answer(it)).collect();
                format!("answer {}", words.join(" "))
            }
            Self::Win(reason) => format!("win {}", reason.as_str()),
            Self::Reveal { salt, body } => {
                format!("reveal {} {}", hex::encode(salt), hex::encode(body))
            }
            Self::Withhold => "withhold".to_owned(),
            Self::Leave => "leave".to_owned(),
        }
    }

    fn load(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        Some(match words.next()? {
            "hold" => Self::Hold(PublicKey(FromHex::from_hex(words.next()?).ok()?)),
            "answer" => Self::Answer(words.map(load_answer).collect::<Option<_>>()?),
            "win" => Self::Win(words.next()?.parse().ok()?),
            "reveal" => Self::Reveal {
                salt: FromHex::from_hex(words.next()?).ok()?,
                body: hex::decode(words.next()?).ok()?,
            },
            "withhold" => Self::Withhold,
            "leave" => Self::Leave,
            _ => return None,
        })
    }
}

/// One seat's saved lines as moves alone, for those who read a finished match without refereeing
/// it. A fleet that was revealed takes the place of its seal.
pub fn as_played<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Cow<'a, str>> {
    let mut moves: Vec<Cow<'a, str>> = Vec::new();
    for line in lines {
        match (Act::load(line), moves.first_mut()) {
            (None, _) => moves.push(line.into()),
            (Some(Act::Reveal { body, .. }), Some(seal)) => {
                if let Ok(placing @ Move::Place(_)) = Move::decode(&body) {
                    *seal = placing.save().into();
                }
            }
            (Some(_), _) => {}
        }
    }
    moves
}

fn save_answer(answer: Answer) -> String {
    match answer {
        Answer::Miss => "miss".to_owned(),
        Answer::Hit => "hit".to_owned(),
        Answer::Sunk(class) => format!("sunk:{class}"),
    }
}

fn load_answer(word: &str) -> Option<Answer> {
    match word {
        "miss" => Some(Answer::Miss),
        "hit" => Some(Answer::Hit),
        _ => Class::named(word.strip_prefix("sunk:")?).map(Answer::Sunk),
    }
}
