use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use wardroom_protocol::{Code, Refusal};

/// A card's suit, which never affects play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Suit {
    /// H.
    Hearts,
    /// S.
    Spades,
    /// C.
    Clubs,
    /// D.
    Diamonds,
}

impl Suit {
    const ALL: [Self; 4] = [Self::Hearts, Self::Spades, Self::Clubs, Self::Diamonds];

    fn name(self) -> &'static str {
        match self {
            Self::Hearts => "Hearts",
            Self::Spades => "Spades",
            Self::Clubs => "Clubs",
            Self::Diamonds => "Diamonds",
        }
    }
}

/// A playing card.
///
/// ```
/// use wardroom_games::war::{Card, Suit};
///
/// let ace = Card::new(14, Suit::Spades).unwrap();
/// assert_eq!(ace.to_string(), "Ace of Spades");
/// assert_eq!(ace.code(), "14S");
/// assert!(ace.compare(Card::from_code("3H").unwrap()).is_gt());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(try_from = "(u8, Suit)")]
pub struct Card {
    number: u8,
    suit: Suit,
}

impl Card {
    /// The card with this number, from 2 to 14: Jack 11, Queen 12, King 13 and Ace 14.
    pub fn new(number: u8, suit: Suit) -> Option<Self> {
        (2..=14).contains(&number).then_some(Self { number, suit })
    }

    /// A new deck: 2 to Ace of Hearts, then Spades, Clubs and Diamonds.
    pub fn deck() -> Vec<Self> {
        Suit::ALL
            .iter()
            .flat_map(|&suit| (2..=14).map(move |number| Self { number, suit }))
            .collect()
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.number
    }

    /// Its suit.
    pub fn suit(self) -> Suit {
        self.suit
    }

    /// Compares by number alone, ace high.
    pub fn compare(self, other: Self) -> Ordering {
        self.number.cmp(&other.number)
    }

    /// As in its corner: `10♦` or `Q♠`.
    pub fn label(self) -> String {
        let suit = match self.suit() {
            Suit::Clubs => '♣',
            Suit::Diamonds => '♦',
            Suit::Hearts => '♥',
            Suit::Spades => '♠',
        };
        match self.number() {
            11 => format!("J{suit}"),
            12 => format!("Q{suit}"),
            13 => format!("K{suit}"),
            14 => format!("A{suit}"),
            number => format!("{number}{suit}"),
        }
    }

    /// Its number and its suit's initial, such as `14S`.
    pub fn code(self) -> String {
        format!("{}{}", self.number, &self.suit.name()[..1])
    }

    /// The card with this [`code`](Self::code).
    pub fn from_code(code: &str) -> Option<Self> {
        Suit::ALL
            .into_iter()
            .find_map(|suit| Self::new(code.strip_suffix(&suit.name()[..1])?.parse().ok()?, suit))
    }
}

impl TryFrom<(u8, Suit)> for Card {
    type Error = Refusal;

    fn try_from((number, suit): (u8, Suit)) -> Result<Self, Refusal> {
        Self::new(number, suit).ok_or_else(|| Code::BadCard.refuse("Cards run from 2 to 14."))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suit = self.suit.name();
        match self.number {
            11 => write!(f, "Jack of {suit}"),
            12 => write!(f, "Queen of {suit}"),
            13 => write!(f, "King of {suit}"),
            14 => write!(f, "Ace of {suit}"),
            number => write!(f, "{number} of {suit}"),
        }
    }
}
