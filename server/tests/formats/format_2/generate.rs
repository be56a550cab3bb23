//! How the fixture was made. It prints the codes that the tests need.

use std::time::Duration;

use wardroom_protocol::limits::PLACE_KEPT;
use wardroom_protocol::{MatchId, Notice, Request, Sanction, Seat};
use wardroom_server::Server;

use super::{BANNED_KEY, LINKED_KEY, arrive, entrant, sealer};
use crate::fixture;
use crate::player::{Player, TO_THE_END, lasting, lasting_guest, login, meet, open, solo, words};

#[tokio::test]
#[ignore = "writes the fixture"]
async fn playing_makes_the_fixture() {
    fixture::make(2, async |server| {
        play_and_go(server).await;
        // That shelves Cy's match, and closes Dee's table.
        fixture::skip(PLACE_KEPT + Duration::from_secs(60)).await;
        play_and_stay(server).await;
        keep_order(server).await;
        compete(server).await;
        seal(server).await;
        organise(server).await;
    })
    .await;
}

async fn say(player: &mut Player, text: &str) {
    player.ask(Request::Say { text: text.into() }).await;
}

async fn link_code(player: &mut Player) -> String {
    let Some(Notice::LinkCode { code, .. }) = player.ask(Request::Link).await else { panic!() };
    code
}

async fn guest(server: &Server, name: &str) -> Player {
    Player::connect(server, lasting_guest(5), 5, login(name)).await.unwrap()
}

/// Numbers 1 to 6.
async fn play_and_go(server: &Server) {
    let (ann, bob) = &mut (arrive(server, "Ann").await, arrive(server, "Bob").await);
    solo(ann, TO_THE_END).await;
    meet(ann, bob, "war", "coin 9", TO_THE_END).await;
    meet(ann, &mut guest(server, "Hal").await, "josephus", "3", TO_THE_END).await;
    meet(ann, bob, "battleships", "6", 0).await;
    ann.ask(Request::Abort { id: ann.match_id() }).await;

    let code = link_code(ann).await;
    let request = Request::LoginByCode { code, session: 2 };
    Player::connect(server, lasting(LINKED_KEY), 1, request).await.unwrap();

    let cy = &mut arrive(server, "Cy").await;
    solo(cy, 3).await;
    say(cy, "back tomorrow").await;
    arrive(server, "Dee").await.ask(open("war", "private")).await;
}

/// Numbers 7 to 11.
async fn play_and_stay(server: &Server) {
    let (ann, bob) = &mut (arrive(server, "Ann").await, arrive(server, "Bob").await);
    meet(ann, bob, "battleships", "6", TO_THE_END).await;
    say(ann, "again?").await;
    let id = ann.match_id();
    ann.ask(Request::Rematch { id }).await;
    bob.ask(Request::Rematch { id }).await;
    arrive(server, "Wat").await.replay(bob.match_id().0).await;
    (ann.info, ann.ending) = (None, None);
    tokio::join!(ann.play(TO_THE_END), bob.play(TO_THE_END));
    let id = ann.match_id();
    say(bob, "good game").await;
    ann.ask(Request::Seen { id }).await;
    ann.ask(Request::Rematch { id }).await;
    println!("link code: {}", link_code(bob).await);

    let (eve, fay) = &mut (arrive(server, "Eve").await, arrive(server, "Fay").await);
    meet(eve, fay, "battleships", "6 clock=1d", 0).await;
    let draft = Request::SaveDraft { id: eve.match_id(), draft: "carrier A1 h".into() };
    eve.ask(draft).await;
    arrive(server, "Vic").await.replay(eve.match_id().0).await;

    let ida = &mut arrive(server, "Ida").await;
    println!("{:?}", ida.ask(open("josephus", "2 private")).await);
    say(ida, "anybody there?").await;
    println!("{:?}", guest(server, "Gus").await.ask(open("war", "5")).await);
}

async fn keep_order(server: &Server) {
    Player::connect(server, lasting(BANNED_KEY), 1, login("Rude")).await.unwrap();
    for name in ["Loud", "Oops"] {
        arrive(server, name).await;
    }
    let mut operator =
        Player::connect(server, lasting(1).operating(), 1, Request::Status).await.unwrap();
    for (sanction, name) in [(Sanction::Ban, "Rude"), (Sanction::Silence, "Loud")] {
        operator.ask(Request::Sanction { sanction, name: name.into() }).await;
    }
    operator.ask(Request::Rename { name: "Oops".into(), to: "Olive".into() }).await;
}

/// Tournament 12 is finished. In 14, Kim and Lou's bot have met, and Max has played nobody.
async fn compete(server: &Server) {
    let (kim, lou) = &mut (entrant(server, "Kim").await, entrant(server, "Lou").await);
    let max = &mut entrant(server, "Max").await;
    for (format, has_third) in [("knockout", false), ("league", true)] {
        let options = words(&format!("{format} coin 9"));
        kim.ask(Request::OpenTournament { game: "war".into(), options }).await;
        if has_third {
            max.ask(Request::Enter { id: None }).await;
        }
        for player in [&mut *kim, &mut *lou] {
            player.ask(Request::Enter { id: None }).await;
        }
        kim.ask(Request::Begin).await;
        for player in [&mut *kim, &mut *lou] {
            (player.info, player.ending) = (None, None);
            player.ask(Request::Ready).await;
        }
        tokio::join!(kim.play(TO_THE_END), lou.play(TO_THE_END));
    }
}

/// Sealed matches: 16 is finished, 17 has a shot to be answered, and 18 waits for its winner's fleet.
async fn seal(server: &Server) {
    let (pam, quin) = &mut (sealer(server, "Pam").await, sealer(server, "Quin").await);
    meet(pam, quin, "battleships", "6 fleet=3,2,1 again=on", TO_THE_END).await;

    let (rae, sam) = &mut (sealer(server, "Rae").await, sealer(server, "Sam").await);
    meet(rae, sam, "battleships", "6 clock=1d", 1).await;
    let shooter = if rae.info.as_ref().unwrap().seat == Some(Seat::First) { rae } else { sam };
    shooter.fire_first_shot().await;

    let (tom, uma) = &mut (sealer(server, "Tom").await, sealer(server, "Uma").await);
    meet(tom, uma, "battleships", "6 fleet=3,2 touch=off", 1).await;
    // Resigning again says that she has no fleet to reveal.
    for _ in 0..2 {
        uma.ask(Request::Resign { id: uma.match_id() }).await;
    }
    while uma.ending.is_none() {
        uma.hear().await;
    }
}

/// Tournament 19 has a computer, and an entrant who withdrew. 20 is still open.
async fn organise(server: &Server) {
    let (ned, pia) = &mut (entrant(server, "Ned").await, entrant(server, "Pia").await);
    let zoe = &mut entrant(server, "Zoe").await;
    let open =
        |options| Request::OpenTournament { game: "josephus".into(), options: words(options) };
    ned.ask(open("swiss bestof=3")).await;
    ned.ask(Request::AddComputer { level: "easy".into() }).await;
    for player in [&mut *ned, &mut *pia, &mut *zoe] {
        player.ask(Request::Enter { id: Some(MatchId(19)) }).await;
    }
    ned.ask(Request::Begin).await;
    zoe.ask(Request::Withdraw).await;
    entrant(server, "Yan").await.ask(open("")).await;
}
