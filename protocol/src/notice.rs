use serde::{Deserialize, Serialize};

use crate::{
    BySeat, Challenge, ChatLine, Entrant, Listing, LiveMatch, MatchId, MatchInfo, Message,
    OpenTable, Outcome, PastMatch, PastTournament, Postgame, Presence, Refusal, Sanction, Seat,
    Secret, Standing, Stats, Status, Step, Tournament, TournamentInfo, Whereabouts,
};

/// From a server to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each kind's comment covers its fields")]
pub enum Notice {
    /// Answers `Ping`.
    Pong,
    /// The oldest open request was carried out.
    Done,
    /// The oldest open request was not carried out.
    Refused(Refusal),
    /// The server is closing this connection, and the client should not reconnect by itself.
    Goodbye(Refusal),
    /// The name is yours. If you are `playing`, `Fetch` the steps that you lack.
    Welcome { name: String, playing: Option<MatchInfo> },
    /// Your table is open. A private one has a `code`.
    Seated { table: OpenTable, code: Option<String> },
    /// Somebody else opened a table.
    TableOpened(OpenTable),
    /// Your match begins. Its steps follow without a `Fetch`.
    Start(MatchInfo),
    /// Answers `Find`.
    Found(MatchInfo),
    /// The next step of a match.
    Step { id: MatchId, step: Step },
    /// Follows a match's last step, revealing all that was committed to.
    Over { id: MatchId, outcome: Outcome, secrets: Vec<Secret> },
    /// Ends a page of steps. With `more`, `Fetch` again; without, you are up to date.
    PageEnd { id: MatchId, more: bool },
    /// Your move `number` was not made, and the turn is as it was.
    MoveRefused { id: MatchId, number: u32, refusal: Refusal },
    /// The player in `seat` is not connected. The other may `Claim` in `claim_in_seconds`.
    Away { id: MatchId, seat: Seat, claim_in_seconds: u32 },
    /// The player in `seat` is connected again.
    Back { id: MatchId, seat: Seat },
    /// Your clock runs out in `seconds`.
    Hurry { id: MatchId, seconds: u32 },
    /// Your opponent in the finished match `id` would like another.
    RematchOffered { id: MatchId },
    /// Your opponent in the finished match `id` has left the table.
    RematchOff { id: MatchId },
    /// A chat line, your own included, said `at_table` or else in the lobby.
    Chat { from: String, text: String, at_table: bool },
    /// Answers `List`.
    Listing(Listing),
    /// Answers `History`; `more` if there is a later page.
    History { page: u32, more: bool, matches: Vec<PastMatch> },
    /// Answers `Top`, best first.
    Top { game: String, standings: Vec<Standing> },
    /// For a guest: what to `Reclaim` their place at a table or in a tournament with.
    ResumeCode { code: String },
    /// The computer has learned something from this many of your finished `matches`.
    Studied { id: MatchId, matches: u32 },
    /// In place of `Welcome`, where tables last. `missed` is a match of yours whose ending you
    /// have not `Seen`, and `closed_table` is a table that closed because you stayed away.
    Arrived {
        name: String,
        place: Whereabouts,
        missed: Option<MatchInfo>,
        closed_table: Option<MatchId>,
    },
    /// Follows `Arrived`: the latest lines said at your table, oldest first.
    EarlierChat { lines: Vec<ChatLine> },
    /// Comes just before `Over`, where tables last.
    Postgame(Postgame),
    /// How long each seat has left to move, if its clock is running.
    Clocks { id: MatchId, millis_left: BySeat<Option<u32>> },
    /// The player in `seat` has been hurried, and must move within `seconds`.
    Hurried { id: MatchId, seat: Seat, seconds: u32 },
    /// Answers `Who`.
    People { page: u32, pages: u32, people: Vec<Presence> },
    /// A chat line for one person. Its sender gets it too.
    Told { from: String, to: String, text: String },
    /// A challenge, sent to both of its people.
    Challenged(Challenge),
    /// That challenge will not be played. `reason` is a [`ChallengeEnd`](crate::ChallengeEnd).
    ChallengeOff { id: MatchId, reason: String },
    /// Answers `Link`: a code for `LoginByCode` that works once, within `seconds`.
    LinkCode { code: String, seconds: u32 },
    /// Answers `Stats`.
    Stats(Stats),
    /// Answers `Seen`: what that match did to your rating.
    Rating { id: MatchId, before: i32, after: i32 },
    /// Comes before step 0 of your own match, if you saved a draft and have yet to move.
    Draft { id: MatchId, draft: String },
    /// Answers `Preview`.
    Preview(OpenTable),
    /// Answers `Status`.
    Status(Status),
    /// Answers `Sanction`. The player is sent it too, if they are connected.
    Sanctioned { sanction: Sanction, name: String },
    /// The operator has changed somebody's name, which may be yours. Everybody is sent it.
    Renamed { from: String, to: String },
    /// The operator says this to everybody.
    Announcement { text: String },
    /// Follows a login that is not `returning`: the server's message of the day.
    Motd { text: String },
    /// The first rows of the standings in the next `Tournament` or `Standings`, where one frame
    /// might not hold them all.
    Entrants(Vec<Entrant>),
    /// A tournament that you organise or are in, after a login and whenever it has changed.
    Tournament(Tournament),
    /// Answers `Standings`.
    Standings(Tournament),
    /// Somebody else opened a tournament.
    TournamentOpened(TournamentInfo),
    /// Comes before the first page of a `Listing`: the tournaments that are open or running.
    Tournaments(Vec<TournamentInfo>),
    /// Comes before the details of a match that is part of a tournament.
    TournamentMatch { id: MatchId, tournament: MatchId, round: u16 },
    /// Comes before the first page of `History`: your latest tournaments, latest first.
    PastTournaments(Vec<PastTournament>),
    /// Answers `Overview`: some of the `total` matches that anybody may watch.
    LiveMatches { matches: Vec<LiveMatch>, total: u32 },
    /// Comes before step 0 of a match in which a player may seal their fleet. If play ends while
    /// you are away, `Arrived` names the match both as your place and as `missed`.
    Sealed { id: MatchId },
    /// A volley at a sealed fleet is saved. The defender's `Answer` will make it this `step`.
    Volley { id: MatchId, step: u32, by: Seat, body: Vec<u8> },
    /// Play has ended in a sealed match. `Reveal` any fleet, and `outcome` stands if all is well.
    PlayEnded { id: MatchId, outcome: Outcome },
    /// The winner has yet to reveal, so the `Over` that follows is not final. You are in the lobby.
    Provisional { id: MatchId },
    /// The result of a match that you left after `Provisional`.
    Settled { info: MatchInfo, outcome: Outcome },
    /// Comes before a login is refused because the fleet of `name` is sealed on another device.
    FleetElsewhere { id: MatchId, name: String },
}

impl Message for Notice {
    const KINDS: u8 = 57;
}
