//! Format 2: all that lasts around a match.

use tempfile::TempDir;
use wardroom_protocol::{
    Awaiting, BySeat, Code, Credential, MatchId, MatchResult, Outcome, Reason, Recipient, Reply,
    Request, TableRef, TournamentId, Welcome, Whereabouts,
};
use wardroom_server::Server;

use crate::fixture;
use crate::player::{Player, TO_THE_END, caller, guest, login};

/// A second key of Ann's.
const LINKED_KEY: u8 = 8;
const BANNED_KEY: u8 = 7;
const BOBS_LINK_CODE: &str = "candle-maple-lemon-turtle-badger";
const IDAS_TABLE_CODE: &str = "lizard-castle-lemon-blanket";
const GUSS_RESUME_CODE: &str = "11-0yqw-c09z-v45s";

fn open_a_copy() -> (Server, TempDir) {
    let redate = "UPDATE standings SET rated_at = unixepoch();
                  UPDATE link_codes SET expires_at = unixepoch() + 600;
                  UPDATE tournaments SET opened_at = unixepoch();
                  UPDATE tournaments SET ended_at = unixepoch() WHERE ended_at IS NOT NULL";
    fixture::open_a_copy(2, redate)
}

/// Logs in with the name's own key.
async fn arrive(server: &Server, name: &str) -> Player {
    let key = if name == "Ann" { 1 } else { 2 };
    Player::log_in(server, name, key).await.unwrap()
}

/// A client that seals its fleet.
async fn sealer(server: &Server, name: &str) -> Player {
    let request = login(Credential::Name(name.into()));
    let mut player = Player::connect(server, caller(4), name.as_bytes()[0], request).await.unwrap();
    player.seals = true;
    player
}

/// A player's place, their missed ending and their lapsed table.
fn arrival(player: &Player) -> (&Whereabouts, Option<u64>, Option<u64>) {
    let Welcome { place, missed, closed_table, .. } = player.welcome();
    (place, missed.as_ref().map(|info| info.id.0), closed_table.map(|id| id.0))
}

fn earlier_chat(player: &Player) -> Vec<String> {
    player.welcome().chat.iter().map(|line| format!("{}: {}", line.from, line.text)).collect()
}

#[tokio::test]
async fn a_name_opens_to_its_first_key_and_its_linked_key_alone() {
    let (server, _folder) = open_a_copy();
    for (key, is_hers) in [(1, true), (LINKED_KEY, true), (9, false)] {
        assert_eq!(Player::log_in(&server, "Ann", key).await.is_ok(), is_hers);
    }
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_new_name_is_checked_against_those_that_are_held() {
    let (server, _folder) = open_a_copy();
    // Hal was a guest, and has gone.
    for (name, is_free) in [("B0b", false), ("lda", false), ("Gus", false), ("Hal", true)] {
        assert_eq!(Player::log_in(&server, name, 9).await.is_ok(), is_free, "{name}");
    }
    server.stop().await.unwrap();
}

#[tokio::test]
async fn an_unused_link_code_still_works() {
    let (server, _folder) = open_a_copy();
    let request = login(Credential::LinkCode(BOBS_LINK_CODE.into()));
    let bob = Player::connect(&server, caller(9), 9, request).await.unwrap();
    assert_eq!(bob.welcome().name, "Bob");
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_private_table_keeps_its_number_code_and_chat() {
    let (server, _folder) = open_a_copy();
    let (mut ida, mut dee) = (arrive(&server, "Ida").await, arrive(&server, "Dee").await);
    assert_eq!(earlier_chat(&ida), ["Ida: anybody there?"]);
    dee.ask(Request::Join(TableRef { code: Some(IDAS_TABLE_CODE.into()), ..TableRef::default() }))
        .await;
    tokio::join!(ida.play(TO_THE_END), dee.play(TO_THE_END));
    assert_eq!((ida.match_id(), ida.passes_audit()), (MatchId(10), true));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_guest_gets_their_table_back_by_its_resume_code() {
    let (server, _folder) = open_a_copy();
    let request = login(Credential::ResumeCode(GUSS_RESUME_CODE.into()));
    let gus = Player::connect(&server, guest(9), 9, request).await.unwrap();
    assert!(matches!(arrival(&gus).0, Whereabouts::Table(own) if own.table.host == "Gus"));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn the_owner_of_a_lapsed_table_is_told() {
    let (server, _folder) = open_a_copy();
    assert_eq!(arrival(&arrive(&server, "Dee").await), (&Whereabouts::Lobby, None, Some(6)));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn an_unseen_ending_comes_with_its_rating_change() {
    let (server, _folder) = open_a_copy();
    let (ann, mut bob) = (arrive(&server, "Ann").await, arrive(&server, "Bob").await);
    assert_eq!([arrival(&ann).1, arrival(&bob).1], [None, Some(8)]);
    let id = MatchId(8);
    let reply = bob.ask(Request::Seen { id }).await;
    assert!(matches!(reply, Reply::Rating { before: 1338, after: 1280, .. }), "{reply:?}");
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_finished_table_keeps_its_chat_score_and_rematch_offer() {
    let (server, _folder) = open_a_copy();
    let mut bob = arrive(&server, "Bob").await;
    assert_eq!(earlier_chat(&bob), ["Ann: again?", "Bob: good game"]);
    assert!(bob.passes_audit());
    assert!(bob.ending.as_ref().unwrap().ruling.is_rated_for(None));
    bob.ask(Request::Rematch { id: MatchId(8) }).await;
    let rematch = bob.info.unwrap();
    assert_eq!((rematch.id, rematch.score), (MatchId(21), BySeat([0, 2])));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn watchers_are_back_at_their_tables() {
    let (server, _folder) = open_a_copy();
    for (name, id) in [("Wat", 8), ("Vic", 9)] {
        assert_eq!(arrival(&arrive(&server, name).await).0, &Whereabouts::Watching(MatchId(id)));
    }
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_draft_comes_back_to_its_own_player() {
    let (server, _folder) = open_a_copy();
    let (eve, fay) = (arrive(&server, "Eve").await, arrive(&server, "Fay").await);
    assert_eq!([eve, fay].map(|it| it.info.unwrap().draft), [Some("carrier A1 h".into()), None]);
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_shelved_match_wakes_with_its_chat_and_goes_on() {
    let (server, _folder) = open_a_copy();
    let mut cy = arrive(&server, "Cy").await;
    assert_eq!(earlier_chat(&cy), ["Cy: back tomorrow"]);
    cy.play(TO_THE_END).await;
    assert_eq!((cy.digest(6), cy.passes_audit()), ("bad07c4f89075095".into(), true));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn an_aborted_match_replays_and_passes_an_audit() {
    let (server, _folder) = open_a_copy();
    let mut dee = arrive(&server, "Dee").await;
    dee.replay(4).await;
    assert!(dee.passes_audit());
    let Outcome { result, reason } = dee.ending.unwrap().ruling.outcome;
    assert_eq!((result, reason), (MatchResult::Void, Reason::Aborted));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn stats_and_standings_are_as_they_were() {
    let (server, _folder) = open_a_copy();
    let mut ann = arrive(&server, "Ann").await;
    assert_eq!(
        [ann.stats().await, ann.standings().await].concat(),
        [
            "battleships, people: 2-0",
            "battleships, easy: 1-0",
            "war, people: 1-0",
            "josephus, people: 0-1",
            "rules=classic size=6: 3 wins, 92 shots",
            "Bob: 3-0",
            "Hal: 0-1",
            "battleships Ann Some((1720, 260)) 2-0",
            "battleships Pam Some((1662, 290)) 1-0",
            "battleships Bob Some((1280, 260)) 0-2",
            "battleships Quin Some((1338, 290)) 0-1",
            "war Ann None 1-0",
            "war Kim None 1-1",
            "war Bob None 0-1"
        ]
    );
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_ban_a_silence_and_a_new_name_still_hold() {
    let (server, _folder) = open_a_copy();
    for name in ["Rude", "Newcomer"] {
        let refusal = Player::log_in(&server, name, BANNED_KEY).await.err().unwrap();
        assert!(refusal.is(Code::Banned), "{name}");
    }
    let said = arrive(&server, "Loud")
        .await
        .try_ask(Request::Say { to: Recipient::Lobby, text: "hi".into() })
        .await;
    assert!(said.unwrap_err().is(Code::Silenced));
    let olive = arrive(&server, "Oops").await;
    assert_eq!(olive.welcome().name, "Olive");
    server.stop().await.unwrap();
}

#[tokio::test]
async fn tournaments_keep_their_standings_and_ties() {
    let (server, _folder) = open_a_copy();
    let mut kim = Player::log_in(&server, "Kim", 3).await.unwrap();
    let mut summaries = Vec::new();
    for id in [12, 14, 19, 20] {
        let answer = kim.ask(Request::Standings { id: Some(TournamentId(id)) }).await;
        let Reply::Standings(it) = answer else { panic!("{answer:?}") };
        let rows =
            it.standings.iter().map(|it| format!("{} {} {:?}", it.name, it.half_points, it.kind));
        let (rows, matchups) = (rows.collect::<Vec<_>>().join(", "), it.matchups.len());
        summaries
            .push(format!("{:?} {:?}, {matchups} ties: {rows}", it.info.stage, it.info.format));
    }
    assert_eq!(
        summaries,
        [
            "Finished Knockout, 1 ties: Kim 2 Person, Lou 0 Bot",
            "Running League, 3 ties: Lou 2 Bot, Max 0 Person, Kim 0 Person",
            "Running Swiss, 2 ties: Ned 2 Person, Pia 0 Person, Zoe 0 Person, Computer (easy) 0 Computer",
            "Open League, 0 ties: "
        ]
    );
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_sealed_match_by_house_rules_replays_and_passes_an_audit() {
    let (server, _folder) = open_a_copy();
    let pam = sealer(&server, "Pam").await;
    assert!(pam.passes_audit());
    assert_eq!(
        pam.info.unwrap().spec.options.join(" "),
        "rules=classic fleet=3,2,1 again=on size=6"
    );
    server.stop().await.unwrap();
}

#[tokio::test]
async fn an_unanswered_shot_is_asked_about_again_and_play_goes_on() {
    let (server, _folder) = open_a_copy();
    let (mut rae, mut sam) = (sealer(&server, "Rae").await, sealer(&server, "Sam").await);
    assert!(matches!(rae.asked, Some(Awaiting::Answer { step: 3, .. })));
    tokio::join!(rae.play(TO_THE_END), sam.play(TO_THE_END));
    assert_eq!((rae.match_id(), rae.passes_audit()), (MatchId(17), true));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_winner_can_still_reveal_and_win() {
    let (server, _folder) = open_a_copy();
    let mut tom = sealer(&server, "Tom").await;
    tom.play(TO_THE_END).await;
    let (info, over) = tom.info.zip(tom.ending).unwrap();
    assert_eq!((info.id, over.ruling.outcome), (MatchId(18), Reason::Resigned.outcome(info.seat)));
    server.stop().await.unwrap();
}
