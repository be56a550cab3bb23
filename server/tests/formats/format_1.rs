//! Format 1: names, matches and standings.

use futures_util::future::join_all;
use tempfile::TempDir;
use wardroom_protocol::{History, MatchId, Opponent, Reply, Request, Spec};
use wardroom_server::Server;

use crate::fixture;
use crate::player::{Player, TO_THE_END};

/// Each name with its key's byte. One key holds several.
const NAMES: [(&str, u8); 7] =
    [("Ann", 1), ("Bob", 2), ("Cy", 1), ("Dée", 2), ("Eve", 1), ("Fay", 3), ("Gus", 4)];

fn open_a_copy() -> (Server, TempDir) {
    fixture::open_a_copy(1, "")
}

async fn everybody(server: &Server) -> [Player; 7] {
    let mut players = Vec::new();
    for (name, key) in NAMES {
        players.push(Player::log_in(server, name, key).await.unwrap());
    }
    players.try_into().ok().unwrap()
}

#[tokio::test]
async fn names_still_belong_to_their_keys() {
    let (server, _folder) = open_a_copy();
    for (name, key) in NAMES {
        let stranger = Player::log_in(&server, name, 9).await;
        assert_eq!(stranger.err().unwrap().code.as_str(), "name_taken");
        assert!(Player::log_in(&server, name, key).await.is_ok());
    }
    server.stop().await.unwrap();
}

#[tokio::test]
async fn history_and_standings_are_as_they_were() {
    let (server, _folder) = open_a_copy();
    let mut ann = Player::log_in(&server, "Ann", 1).await.unwrap();
    let Reply::History(History { matches, .. }) =
        ann.ask(Request::History { page: 1, of: None }).await
    else {
        panic!("no history")
    };
    let mut rows = Vec::new();
    for past in matches {
        let (info, outcome) = (past.info, past.ruling.outcome);
        let (names, options) = (info.names.0.join("-"), info.spec.options.join(" "));
        let winner = &info.names[outcome.winner().unwrap()];
        rows.push(format!("{} {names} {options}: {winner}, {}", info.id, outcome.reason.as_str()));
    }
    rows.extend(ann.standings().await);
    assert_eq!(
        rows,
        [
            "3 Ann-Computer rules=classic size=6 level=easy: Ann, sunk",
            "2 Ann-Bob rules=coin rounds=150: Bob, out_of_cards",
            "1 Bob-Ann rules=classic size=6: Ann, sunk",
            "battleships Ann Some((1662, 290)) 1-0",
            "battleships Bob Some((1338, 290)) 0-1",
            "war Bob None 1-0",
            "war Ann None 0-1",
            "josephus Gus None 1-0",
            "josephus Fay None 0-1"
        ]
    );
    server.stop().await.unwrap();
}

#[tokio::test]
async fn finished_matches_replay_step_for_step_and_pass_an_audit() {
    let (server, _folder) = open_a_copy();
    let mut watcher = Player::log_in(&server, "Watcher", 9).await.unwrap();
    let mut replays = Vec::new();
    for id in [1, 2, 3, 7] {
        watcher.replay(id).await;
        assert!(watcher.passes_audit(), "match {id}");
        let steps = watcher.steps.len();
        replays.push(format!("{steps} steps, {}", watcher.digest(steps)));
    }
    assert_eq!(
        replays,
        [
            "59 steps, 64b9d20b6912b143",
            "213 steps, 03187ad1b2f3f668",
            "68 steps, b92c8bbf24c789a3",
            "7 steps, aa5dd37c4c4fbaa5"
        ]
    );
    server.stop().await.unwrap();
}

#[tokio::test]
async fn running_matches_go_on_to_an_end_that_passes_an_audit() {
    let (server, _folder) = open_a_copy();
    let mut players = everybody(&server).await;
    // Each player's match, and the steps that it had when it was saved.
    let saved = [(4, 9), (4, 9), (5, 11), (5, 11), (6, 9), (8, 5), (8, 5)];
    let mut digests = Vec::new();
    for (player, (id, steps)) in players.iter().zip(saved) {
        assert_eq!(player.info.as_ref().unwrap().id, MatchId(id));
        digests.push(player.digest(steps));
    }
    assert_eq!(
        digests,
        [
            "b75bb804653dd29c",
            "6c16d50e7fa5408f",
            "ebde6b8b004c4ec3",
            "ebde6b8b004c4ec3",
            "be72373b90e1f1ba",
            "19013bfe375983c0",
            "151552889409517a"
        ]
    );

    join_all(players.each_mut().map(|player| player.play(TO_THE_END))).await;
    assert!(players.iter().all(Player::passes_audit));

    let [ann, ..] = &mut players;
    let spec = Spec { game: "war".into(), options: vec![] };
    ann.ask(Request::NewMatch { spec, opponent: Opponent::Computer }).await;
    assert_eq!(ann.info.as_ref().unwrap().id, MatchId(9), "numbers carry on");
    server.stop().await.unwrap();
}

#[tokio::test]
async fn stats_count_the_old_matches() {
    let (server, _folder) = open_a_copy();
    let mut ann = Player::log_in(&server, "Ann", 1).await.unwrap();
    assert_eq!(
        ann.stats().await,
        [
            "battleships, people: 1-0",
            "battleships, easy: 1-0",
            "war, people: 0-1",
            "rules=classic size=6: 2 wins, 61 shots",
            "Bob: 1-1"
        ]
    );
    server.stop().await.unwrap();
}
