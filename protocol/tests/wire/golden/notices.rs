use wardroom_protocol::Seat::{First, Second};
use wardroom_protocol::{
    BySeat, Commitment, Listing, MatchId, MatchInfo, Notice, OpenTable, Outcome, PastMatch,
    Refusal, RunningMatch, Secret, Spec, Standing, Step,
};

use super::Samples;

/// The bytes of the values that several notices hold.
macro_rules! part {
    (spec) => {
        " 03'war' 01 08'rounds=9' "
    };
    (names) => {
        " 03'Ann' 03'Bob' "
    };
    (table) => {
        concat!(" 07 03'Ann'", part!(spec))
    };
    (info) => {
        concat!(" 07", part!(spec), part!(names), "0101 0100 02 03 ")
    };
}

pub fn samples() -> Samples<Notice> {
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
    vec![
        (Notice::Pong, "00"),
        (Notice::Done, "01"),
        (Notice::Refused(refusal.clone()), "02 04'busy' 03'No.'"),
        (Notice::Goodbye(refusal.clone()), "03 04'busy' 03'No.'"),
        (Notice::Welcome { name: "Ann".into(), playing: None }, "04 03'Ann' 00"),
        (
            Notice::Welcome { name: "Ann".into(), playing: Some(info.clone()) },
            concat!("04 03'Ann' 01", part!(info)),
        ),
        (
            Notice::Seated { table: table.clone(), code: Some("otter".into()) },
            concat!("05", part!(table), "01 05'otter'"),
        ),
        (Notice::TableOpened(table), concat!("06", part!(table))),
        (Notice::Start(info.clone()), concat!("07", part!(info))),
        (Notice::Found(info), concat!("08", part!(info))),
        (Notice::Step { id, step: opening }, "09 07 00 00 0100 00 02 0100"),
        (
            Notice::Step { id, step },
            "09 07 04 0101 0100 01'abcdefghijklmnopqrstuvwxyz012345' 02 0100",
        ),
        (
            Notice::Over { id, outcome: Outcome::new(Some(First), "sunk"), secrets: vec![secret] },
            "0a 07 0100 04'sunk' 01 02'ABCDEFGHIJKLMNOPQRSTUVWXYZ012345' 01 09",
        ),
        (Notice::PageEnd { id, more: true }, "0b 07 01"),
        (Notice::MoveRefused { id, number: 3, refusal }, "0c 07 03 04'busy' 03'No.'"),
        (Notice::Away { id, seat: Second, claim_in_seconds: 60 }, "0d 07 01 3c"),
        (Notice::Back { id, seat: First }, "0e 07 00"),
        (Notice::Hurry { id, seconds: 10 }, "0f 07 0a"),
        (Notice::RematchOffered { id }, "10 07"),
        (Notice::RematchOff { id }, "11 07"),
        (
            Notice::Chat { from: "Ann".into(), text: "hi".into(), at_table: true },
            "12 03'Ann' 02'hi' 01",
        ),
        (
            Notice::Listing(listing),
            concat!("13 01 02 01", part!(table), "01 07", part!(names), part!(spec), "01 02'Cy'"),
        ),
        (
            Notice::History { page: 2, more: false, matches: vec![past] },
            concat!("14 02 00 01", part!(info), "00 06'rounds' fb2c01"),
        ),
        (
            Notice::Top { game: "war".into(), standings },
            "15 03'war' 03 03'Ann' 01 fbb80b fb5e01 030201 03'Ann' 01 05 09 030201 03'Ann' 00 030201",
        ),
        (Notice::ResumeCode { code: "7-3k7m".into() }, "16 06'7-3k7m'"),
        (Notice::Studied { id, matches: 5 }, "17 07 05"),
    ]
}
