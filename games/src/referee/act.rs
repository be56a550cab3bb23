//! What happens in a sealed match besides its moves and their answers.
//! Each is saved among them, as one line.

use hex::FromHex;
use wardroom_protocol::{Commitment, PublicKey, Reason};

use crate::Saved;

/// Something that one seat does, or that is done to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// Places a fleet, which is saved only as its commitment and in encrypted form.
    Lock {
        commitment: Commitment,
        locked: Vec<u8>,
    },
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
    /// Changes nothing. Matches that were saved in format 2 can have it.
    Leave,
}

impl Saved for Act {
    fn save(&self) -> String {
        match self {
            Self::Lock { commitment, locked } => {
                format!("lock {commitment} {}", hex::encode(locked))
            }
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
            "lock" => Self::Lock {
                commitment: Commitment(FromHex::from_hex(words.next()?).ok()?),
                locked: hex::decode(words.next()?).ok()?,
            },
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
