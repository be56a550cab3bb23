//! The two kinds of referee that a match can have.

use std::ops::{Deref, DerefMut};

use wardroom_games::battleships::sealed::{self, SealedReferee};
use wardroom_games::catalog::MatchConfig;
use wardroom_games::referee::{Referee, Salt};

use crate::records::Sealing;

/// Either is a [`Referee`], and the sealed one is more besides.
pub enum AnyReferee {
    Open(Box<dyn Referee>),
    Sealed(Box<SealedReferee>),
}

impl AnyReferee {
    /// A referee at the opening position, or `None` if the match is not a possible one.
    pub fn begin(config: &MatchConfig, sealing: Sealing, deal: &str, salt: Salt) -> Option<Self> {
        Some(match sealing {
            Sealing::Off => Self::Open(config.game.referee(deal, salt)?),
            Sealing::On | Sealing::Restored => {
                Self::Sealed(Box::new(SealedReferee::new(sealed::sea_of(&config.spec)?, salt)))
            }
        })
    }
}

impl Deref for AnyReferee {
    type Target = dyn Referee;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Open(referee) => referee.as_ref(),
            Self::Sealed(referee) => referee.as_ref(),
        }
    }
}

impl DerefMut for AnyReferee {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Open(referee) => referee.as_mut(),
            Self::Sealed(referee) => referee.as_mut(),
        }
    }
}
