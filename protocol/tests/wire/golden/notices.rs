use wardroom_protocol::{
    Attendance, BySeat, Code, Commitment, MatchId, Notice, Over, Postgame, Reason, Remedy, Reply,
    Ruling, Scoring, Seat, Secret, Step,
};

/// One of every kind, and some with values that take every form of the encoding.
pub fn samples() -> Vec<Notice> {
    let id = MatchId(7);
    let step = Step {
        number: 4,
        by: Some(Seat::Second),
        awaited: BySeat([true, false]),
        commitment: Some(Commitment(*b"abcdefghijklmnopqrstuvwxyz012345")),
        event: vec![1, 0],
    };
    let over = Over {
        id,
        ruling: Ruling::new(Reason::Resigned.outcome(Some(Seat::First)), Scoring::Rated, true),
        is_fleet_to_come: false,
        secrets: vec![Secret {
            step: 2,
            salt: *b"ABCDEFGHIJKLMNOPQRSTUVWXYZ012345",
            body: vec![9],
        }],
        table: Postgame {
            is_at_table: true,
            attendance: BySeat([Attendance::Here, Attendance::Left]),
            asked: BySeat([true, false]),
        },
    };
    let mut samples = crate::reference::trace().2;
    samples.extend([
        Notice::Step { id, step },
        Notice::Over(over),
        Notice::Refused(Code::NoSuchTable.refuse("No.").advising(Remedy::Watch(id))),
        Notice::Reply(Reply::Rating { before: 1500, after: -3, tally: Default::default() }),
    ]);
    samples
}
