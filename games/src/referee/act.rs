//! What happens in a sealed match besides its moves and their answers.
//! Each is saved among them, as one line.

use hex::FromHex;
use wardroom_protocol::{PublicKey, Reason};

use crate::Saved;

/// Something that one seat does, or that is done to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// The device with this key holds the seat's fleet.
    Hold(PublicKey),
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

impl Saved for Act {
    fn save(&self) -> String {
        match self {
            Self::Hold(key) => format!("hold {key}"),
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
