use wardroom_protocol::Seat::{First, Second};
use wardroom_protocol::{
    Activity, BoardRecord, ByDoor, BySeat, Challenge, ChatLine, Commitment, Entrant, EntrantKind,
    Format, GameRecord, LastError, Listing, LiveMatch, MatchId, MatchInfo, Notice, OpenTable,
    OpponentRecord, Outcome, PastMatch, PastTournament, Postgame, Presence, Refusal, RunningMatch,
    Sanction, Seat, Secret, Spec, Stage, Standing, Stats, Status, Step, Tally, Tie, TieResult,
    TieState, Tournament, TournamentInfo, Whereabouts,
};

pub fn samples() -> Vec<Notice> {
    let id = MatchId(7);
    let spec = Spec { game: "war".into(), options: vec!["rounds=9".into()] };
    let names = BySeat(["Ann".to_owned(), "Bob".to_owned()]);
    let table = OpenTable { id, host: "Ann".into(), spec: spec.clone() };
    let running = RunningMatch { id, names: names.clone(), spec: spec.clone() };
    let (computer, seat, score) = (Some(Second), Some(First), BySeat([2, 3]));
    let info = MatchInfo { id, spec, names, computer, seat, score };
    let refusal = Refusal::new("busy", "No.");
    let step = Step {
        number: 4,
        by: Some(Second),
        awaited: BySeat([true, false]),
        commitment: Some(Commitment(*b"abcdefghijklmnopqrstuvwxyz012345")),
        event: vec![1, 0],
    };
    let opening = Step { number: 0, by: None, commitment: None, ..step.clone() };
    let secret = Secret { step: 2, salt: *b"ABCDEFGHIJKLMNOPQRSTUVWXYZ012345", body: vec![9] };
    let past =
        PastMatch { info: info.clone(), outcome: Outcome::new(None, "rounds"), seconds_ago: 300 };
    let standing = |rating| Standing { name: "Ann".into(), rating, wins: 3, losses: 2, draws: 1 };
    let standings = [Some((1500, 350)), Some((-3, 9)), None].map(standing).into();
    let (tables, people) = (vec![table.clone()], vec!["Cy".into()]);
    let listing = Listing { page: 1, pages: 2, tables, matches: vec![running], people };
    let lasting_tables = lasting_tables(&table, &info);
    let mut samples = vec![
        Notice::Pong,
        Notice::Done,
        Notice::Refused(refusal.clone()),
        Notice::Goodbye(refusal.clone()),
        Notice::Welcome { name: "Ann".into(), playing: None },
        Notice::Welcome { name: "Ann".into(), playing: Some(info.clone()) },
        Notice::Seated { table: table.clone(), code: Some("otter".into()) },
        Notice::TableOpened(table),
        Notice::Start(info.clone()),
        Notice::Sealed { id: info.id },
        Notice::Volley { id: info.id, step: 3, by: First, body: vec![1, 1, 1, 4] },
        Notice::PlayEnded { id: info.id, outcome: Outcome::new(Some(First), "sunk") },
        Notice::Provisional { id: info.id },
        Notice::Settled { info: info.clone(), outcome: Outcome::new(Some(Second), "lied") },
        Notice::FleetElsewhere { id: info.id, name: "Ann".into() },
        Notice::Found(info),
        Notice::Step { id, step: opening },
        Notice::Step { id, step },
        Notice::Over { id, outcome: Outcome::new(Some(First), "sunk"), secrets: vec![secret] },
        Notice::PageEnd { id, more: true },
        Notice::MoveRefused { id, number: 3, refusal },
        Notice::Away { id, seat: Second, claim_in_seconds: 60 },
        Notice::Back { id, seat: First },
        Notice::Hurry { id, seconds: 10 },
        Notice::RematchOffered { id },
        Notice::RematchOff { id },
        Notice::Chat { from: "Ann".into(), text: "hi".into(), at_table: true },
        Notice::Listing(listing),
        Notice::History { page: 2, more: false, matches: vec![past] },
        Notice::Top { game: "war".into(), standings },
        Notice::ResumeCode { code: "7-3k7m".into() },
        Notice::Studied { id, matches: 5 },
    ];
    samples.extend(lasting_tables);
    samples
}

fn lasting_tables(table: &OpenTable, info: &MatchInfo) -> Vec<Notice> {
    let (id, spec, name) = (info.id, || info.spec.clone(), || "Ann".to_owned());
    let arrived = |place| Notice::Arrived { name: name(), place, missed: None, closed_table: None };
    let (missed, closed_table) = (Some(info.clone()), Some(MatchId(8)));
    let asked = BySeat([false, true]);
    let presence = |state| Presence { name: name(), state, host: true, bot: false };
    let states = [Activity::Free, Activity::Waiting, Activity::Playing, Activity::Watching];
    let tally = Tally { wins: 3, losses: 2, draws: 1 };
    let stats = Stats {
        games: vec![GameRecord { game: "war".into(), level: Some("easy".into()), tally }],
        boards: vec![BoardRecord { spec: spec(), wins: 9, shots: 300 }],
        opponents: vec![OpponentRecord { name: "Bob".into(), tally }],
    };
    vec![
        Notice::Arrived { name: name(), place: Whereabouts::Lobby, missed, closed_table },
        arrived(Whereabouts::Table { table: table.clone(), code: Some("otter".into()) }),
        arrived(Whereabouts::Playing(info.clone())),
        arrived(Whereabouts::Finished(info.clone())),
        arrived(Whereabouts::Watching(id)),
        Notice::EarlierChat { lines: vec![ChatLine { from: name(), text: "hi".into() }] },
        Notice::Postgame(Postgame { id, rated: true, at_table: false, can_rematch: false, asked }),
        Notice::Postgame(Postgame { id, rated: false, at_table: true, can_rematch: false, asked }),
        Notice::Clocks { id, millis_left: BySeat([Some(1500), None]) },
        Notice::Hurried { id, seat: Second, seconds: 60 },
        Notice::People { page: 1, pages: 2, people: states.map(presence).into() },
        Notice::Told { from: name(), to: "Bob".into(), text: "hi".into() },
        Notice::Challenged(Challenge { id, from: name(), to: "Bob".into(), spec: spec() }),
        Notice::ChallengeOff { id, reason: "lapsed".into() },
        Notice::LinkCode { code: "3k7m".into(), seconds: 600 },
        Notice::Stats(stats),
        Notice::Rating { id, before: 1500, after: -3 },
        Notice::Draft { id, draft: "A1".into() },
        Notice::Preview(table.clone()),
        Notice::Status(Status {
            version: "0.1.0".into(),
            uptime_seconds: 300,
            people: ByDoor { client: 1, browser: 2, text: 3 },
            tables: 4,
            matches: 5,
            shelved_matches: 6,
            store_bytes: 4096,
            most_store_bytes: 1 << 32,
            has_password: true,
            has_chat: false,
            banned: vec![name()],
            silenced: Vec::new(),
            last_error: Some(LastError { text: "oh".into(), seconds_ago: 7 }),
        }),
        Notice::Sanctioned { sanction: Sanction::Silence, name: name() },
        Notice::Renamed { from: name(), to: "Bob".into() },
        Notice::Announcement { text: "hi".into() },
        Notice::Motd { text: "hi".into() },
        Notice::Entrants(vec![entrant(EntrantKind::Person)]),
        Notice::Tournament(tournament(Format::Swiss, Stage::Running)),
        Notice::Standings(tournament(Format::Knockout, Stage::Cancelled)),
        Notice::TournamentOpened(tournament(Format::League, Stage::Open).info),
        Notice::Tournaments(vec![tournament(Format::League, Stage::Open).info]),
        Notice::TournamentMatch { id: MatchId(8), tournament: MatchId(7), round: 1 },
        Notice::PastTournaments(vec![PastTournament {
            info: tournament(Format::League, Stage::Finished).info,
            rank: 2,
            seconds_ago: 60,
        }]),
        Notice::LiveMatches {
            matches: vec![LiveMatch {
                running: RunningMatch {
                    id: MatchId(8),
                    names: BySeat(["Ann".into(), "Bob".into()]),
                    spec: war(),
                },
                tally: BySeat([30, 22]),
                awaited: BySeat([true, false]),
            }],
            total: 1,
        },
    ]
}

fn war() -> Spec {
    Spec { game: "war".into(), options: vec!["clock=60".into()] }
}

fn entrant(kind: EntrantKind) -> Entrant {
    let name = "Ann".into();
    Entrant {
        name,
        kind,
        rank: 1,
        half_points: 3,
        tie_break: 5,
        is_withdrawn: false,
        is_here: true,
    }
}

fn tournament(format: Format, stage: Stage) -> Tournament {
    let tie =
        |state| Tie { round: 1, slot: 0, first: 1, second: Some(0), wins: BySeat([1, 0]), state };
    let (id, organiser) = (MatchId(7), "Ann".into());
    Tournament {
        info: TournamentInfo { id, organiser, spec: war(), format, best_of: 3, stage, entrants: 2 },
        is_organiser_here: true,
        round: 1,
        rounds: 2,
        standings: vec![entrant(EntrantKind::Bot), entrant(EntrantKind::Computer)],
        ties: vec![
            tie(TieState::Later),
            tie(TieState::Due { seconds_left: Some(90) }),
            tie(TieState::Playing(Some(MatchId(8)))),
            tie(TieState::Over(TieResult { winner: Some(Seat::First), is_forfeit: true })),
        ],
    }
}
