//! What every game provides: its rules, and what each viewer may see of it.

use std::time::Duration;

use rand::Rng;
use wardroom_protocol::{Code, Message, Outcome, Refusal, Scoring, Seat, Spec};

use crate::options::OptionParser;

/// How a game is introduced to players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameInfo {
    /// What is typed, sent and saved, such as `war`.
    pub name: &'static str,
    /// What is shown, such as `War`.
    pub title: &'static str,
    /// A few words about it, for a menu.
    pub about: &'static str,
}

/// A two-player game. The value is the whole state of one match, secrets included.
pub trait Game: Sized + Send + 'static {
    const INFO: GameInfo;
    /// The options that choose the board. Wins are compared only on the same board.
    const BOARD_KEYS: &[&str] = &[];
    /// Whether each player's first move sets their side up, and so deserves more time.
    const OPENS_WITH_SETUP: bool = false;
    /// Options that keep a tournament's matches short, unless its organiser chooses others.
    const TOURNAMENT_DEFAULTS: &[(&str, &str)] = &[];

    type Options: Clone + Send;
    /// Everything that chance decides. It is fixed and committed to before the first move.
    type Deal: Message + Saved;
    type Move: Message + Saved;
    type Event: Message;

    /// Reads the game's own options. Menus and help list them in the order that they are read.
    fn options(parser: &mut OptionParser) -> Result<Self::Options, Refusal>;

    /// The options of a match that was sent or saved. `None` unless it is a match of this game.
    fn options_in(spec: &Spec) -> Option<Self::Options> {
        let is_ours = spec.game == Self::INFO.name;
        Self::options(&mut OptionParser::new(&spec.options)).ok().filter(|_| is_ours)
    }

    /// The most that a result between two people counts towards.
    fn scoring(options: &Self::Options) -> Scoring;

    fn deal(options: &Self::Options, rng: &mut impl Rng) -> Self::Deal;

    /// The opening position and its event, or `None` if the deal is not a possible one.
    fn begin(options: Self::Options, deal: Self::Deal) -> Option<(Self, Self::Event)>;

    /// Whether `seat` may move. Not asked once there is an outcome.
    fn awaits(&self, seat: Seat) -> bool;

    /// Makes an awaited seat's move. A refused move changes nothing.
    fn apply(&mut self, seat: Seat, action: &Self::Move) -> Result<Self::Event, Refusal>;

    /// Who has won and why, once the game's own rules have decided it.
    fn outcome(&self) -> Option<Outcome>;

    /// What `seat` has, as one number that any watcher could work out.
    fn tally(&self, seat: Seat) -> u32;

    /// What everybody but the mover sees in place of an event, or `None` if it hides nothing.
    /// Events are all that viewers are sent, so this is what keeps a secret.
    fn masked(event: &Self::Event) -> Option<Self::Event>;

    /// The move that an event makes public. Any other move is committed to, and revealed at
    /// the end.
    fn public_move(by: Seat, event: &Self::Event) -> Option<Self::Move>;

    /// The longest that a front end takes to show an event. No clock runs meanwhile.
    fn showing_time(event: &Self::Event) -> Duration;

    /// The shots that the winner's moves add up to, if the game has shots and they won it.
    fn shots_to_win(_outcome: Outcome, _moves: impl Iterator<Item = Self::Move>) -> Option<u32> {
        None
    }
}

/// The form kept on disk: one line of text, so that it never depends on the wire's encoding.
pub trait Saved: Sized {
    fn save(&self) -> String;
    fn load(line: &str) -> Option<Self>;
}

pub fn unexpected_move(instead: &str) -> Refusal {
    Code::BadMove.refuse(format!("That move does not fit now: {instead}."))
}
