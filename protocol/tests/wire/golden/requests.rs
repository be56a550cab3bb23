use wardroom_protocol::{Credential, LockKey, Login, MatchId, Opponent, Recipient, Request, Spec};

/// One of every kind, and some with values that take every form of the encoding.
pub fn samples() -> Vec<Request> {
    let id = MatchId(7);
    let spec = Spec { game: "war".into(), options: vec!["rounds=9".into()] };
    let mut samples = crate::reference::trace().1;
    samples.extend([
        Request::Login(Login::new(Credential::Name("Ann".into()), LockKey([7; 32]), 300)),
        Request::Login(Login {
            is_returning: true,
            ..Login::new(Credential::Name("Dée".into()), LockKey([7; 32]), u64::MAX)
        }),
        Request::NewMatch { spec, opponent: Opponent::Person("Bob".into()) },
        Request::Fetch { id, uid: None, from: 70_000 },
        Request::Move { id, number: 3, body: vec![1, 1, 1, 4] },
        Request::Say { to: Recipient::Table, text: "hi".into() },
    ]);
    samples
}
