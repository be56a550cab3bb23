use serde::{Deserialize, Serialize};

use crate::{Export, MatchId, Message, Password, Sanction, Secret};

/// From a client to a server.
///
/// Each request but `Ping` and `Move` is closed by one [`Done`](crate::Notice::Done) or
/// [`Refused`](crate::Notice::Refused), in the order sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each kind's comment covers its fields")]
pub enum Request {
    /// Asks for a `Pong`, to show that the link is alive.
    Ping,
    /// Takes a name. `session` is random for each run of a client, and `returning` is set when
    /// that run reconnects, so that it cannot take its seat back from a newer one.
    Login { name: String, session: u64, returning: bool },
    /// Starts a match against the computer. `options` are words as a player types them.
    Play { game: String, options: Vec<String> },
    /// Opens a table for a person.
    Open { game: String, options: Vec<String> },
    /// Sits down at a table, given its number, its host's name, its code, or nothing for the
    /// only one.
    Join { table: String },
    /// Closes one's table, stops watching, or declines a rematch.
    Leave,
    /// Asks for the details of a match, running or finished, which come in `Found`.
    Find { id: MatchId },
    /// Asks for a page of a match's steps, starting at `from`. After the last page, new steps
    /// are sent as they happen.
    Fetch { id: MatchId, from: u32 },
    /// Makes the sender's move `number`, counted from 0; `body` is the game's encoded `Move`.
    /// Sending it again does nothing.
    Move { id: MatchId, number: u32, body: Vec<u8> },
    /// Gives the match up.
    Resign { id: MatchId },
    /// Takes the win from an opponent who has been away long enough.
    Claim { id: MatchId },
    /// Agrees to play the finished match `id` again.
    Rematch { id: MatchId },
    /// Chats to one's table, or else to the lobby.
    Say { text: String },
    /// Asks for a `Listing`. Pages count from 1.
    List { page: u32 },
    /// Asks for one's finished matches, latest first. Pages count from 1.
    History { page: u32 },
    /// Asks for the best players of a game.
    Top { game: String },
    /// In place of `Login`: takes back a guest's seat by its `ResumeCode`.
    Reclaim { code: String },
    /// Calls off a match in which somebody has yet to move.
    Abort { id: MatchId },
    /// Gives an idle opponent one more minute to move, in a match with no clock.
    Hurry { id: MatchId },
    /// Asks for a page of the `People` who are connected. Pages count from 1.
    Who { page: u32 },
    /// Chats to one person. `line` is their name, then the text.
    Tell { line: String },
    /// Like `Say`, but it is refused rather than sent to the lobby.
    SayAtTable { text: String },
    /// Asks one person for a match. `line` is their name, then any game and options.
    Challenge { line: String },
    /// Starts the match that the sender was challenged to.
    Accept { id: MatchId },
    /// Turns a challenge down, or withdraws the sender's own.
    Decline { id: MatchId },
    /// Like `Find`, for the match that this person is playing.
    Watch { name: String },
    /// Asks for a `LinkCode`.
    Link,
    /// In place of `Login`: takes the name that a `LinkCode` was made for, and adds the sender's
    /// key to it.
    LoginByCode { code: String, session: u64 },
    /// Asks for the sender's own `Stats`.
    Stats,
    /// Says that the player has seen how their match ended. A rated one is answered by `Rating`.
    Seen { id: MatchId },
    /// Has the server keep an unfinished first move, for a client with no disk of its own.
    SaveDraft { id: MatchId, draft: String },
    /// Before logging in: asks which table `Join` would sit down at.
    Preview { table: String },
    /// Before logging in: gives the password, after a `Login` was refused for lack of it.
    Password(Password),
    /// For the operator: asks for the server's `Status`.
    Status,
    /// For the operator: kicks, bans or silences a player, or lifts that.
    Sanction { sanction: Sanction, name: String },
    /// For the operator: gives a player another name.
    Rename { name: String, to: String },
    /// For the operator: asks for a `LinkCode` for somebody else's name.
    LinkFor { name: String },
    /// For the operator: says something to everybody.
    Announce { text: String },
    /// For the operator: has the server log that they are about to read its store. They do that
    /// themselves, in its home folder.
    Export(Export),
    /// Opens a tournament, with the sender as its organiser.
    OpenTournament { game: String, options: Vec<String> },
    /// Enters a tournament, or comes back to it. Without `id`, it is the only one that can be.
    Enter { id: Option<MatchId> },
    /// Leaves the sender's tournament, and forfeits any match of it that they are in.
    Withdraw,
    /// For an organiser: enters a computer player of this level.
    AddComputer { level: String },
    /// For an organiser: begins their tournament.
    Begin,
    /// For an organiser or the operator: calls a tournament off.
    Cancel { id: Option<MatchId> },
    /// Asks for a tournament's `Standings`. Without `id`, it is the sender's own or the latest.
    Standings { id: Option<MatchId> },
    /// Says that the sender's next tournament match may start. It holds until any match of theirs
    /// starts, or the connection ends.
    Ready,
    /// Before logging in: asks for what a projector shows, which is any `Standings`, then
    /// `LiveMatches` and `Top`.
    Overview,
    /// Like `Top`, for bots.
    TopBots { game: String },
    /// Says what each shot of the `Volley` for this `step` found. Sending it again does nothing.
    Answer { id: MatchId, step: u32, body: Vec<u8> },
    /// Opens the sender's sealed fleet, after `PlayEnded`. Sending it again does nothing.
    Reveal { id: MatchId, secret: Secret },
    /// Before logging in, after `FleetElsewhere`: gives up the match that `name` is in.
    ResignAs { name: String },
}

impl Message for Request {
    const KINDS: u8 = 52;
}
