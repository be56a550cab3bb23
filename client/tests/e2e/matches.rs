//! Whole matches over TCP.

use crate::harness::{ANY_PORT, Home, Server, assert_sound, play_out};

const GAMES: [&str; 2] = ["battleships", "war rounds=40"];

#[test]
fn two_people_play_a_match_and_then_a_rematch() {
    for game in GAMES {
        let server = Server::start();
        let [mut ann, mut bob] = server.pair(["Ann", "Bob"], game);
        play_out(&mut ann, &mut bob);

        ann.send("y");
        bob.coded("rematch_offered");
        bob.send("rematch");
        assert_eq!(ann.event("start")["id"], bob.event("start")["id"]);
        play_out(&mut ann, &mut bob);

        let run = ann.finish().succeeded();
        assert_ne!(run.all("start")[0]["id"], run.all("start")[1]["id"]);
    }
}

#[test]
fn two_people_can_skip_to_the_end_of_war() {
    let server = Server::start();
    let mut pair = server.pair(["Ann", "Bob"], "war rounds=40");
    pair.iter_mut().for_each(|client| client.send("skip"));
    for mut client in pair {
        client.event("over");
        assert_sound(&client);
    }
}

#[test]
fn a_visitor_plays_the_servers_computer() {
    let server = Server::start();
    let mut ann = server.join("Ann");
    for game in GAMES {
        ann.send(&format!("play {game}"));
        ann.play_to_end();
        assert_sound(&ann);
    }
    ann.send("quit");
    ann.exited().succeeded();
}

#[test]
fn a_friend_sits_down_at_the_hosts_table_with_enter() {
    let mut ann = Home::new().spawn(&format!("host war rounds=10 --bind {ANY_PORT} --name Ann"));
    let invitation = ann.line("wardroom join 127.0.0.1:");
    let address = invitation.split(' ').find(|word| word.starts_with("127.")).unwrap();
    let mut bob = Home::new().spawn(&format!("join {address}"));
    bob.line("What is your name?");
    bob.send("Bob");
    bob.line("Enter");
    bob.send("");
    ann.send("skip");
    bob.send("skip");
    for player in [&mut ann, &mut bob] {
        player.line("Play again?");
        player.send("verify");
        player.line("Fair play verified");
    }
}

#[test]
fn an_unfinished_solo_match_is_not_in_the_hosts_way() {
    let home = Home::new();
    home.run("play battleships --name Ann", "random\nready\nB5\n").succeeded();
    let mut ann = home.spawn(&format!("host --bind {ANY_PORT} --json --name Ann"));
    let address = format!("127.0.0.1:{}", ann.event("hosting")["port"]);
    let mut bob = home.join(&address, "Bob");
    bob.send("join Ann");
    assert_eq!(ann.event("start")["opponent"], "Bob");
    play_out(&mut ann, &mut bob);
}

#[test]
fn a_player_is_told_when_the_opponent_leaves_a_match() {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    bob.send("quit");
    bob.exited().succeeded();
    assert!(ann.coded("opponent_away")["message"].as_str().unwrap().contains("Bob"));
}

#[test]
fn a_player_is_told_when_the_opponent_resigns_and_will_not_play_again() {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    bob.send("resign");
    let over = ann.event("over");
    assert_eq!((&over["winner"], &over["reason"]), (&"you".into(), &"resigned".into()));
    bob.send("n");
    ann.coded("no_rematch");
}

#[test]
fn pasting_the_hosts_link_takes_the_seat_even_at_a_private_table() {
    let mut ann =
        Home::new().spawn(&format!("host war private --bind {ANY_PORT} --json --name Ann"));
    let link = ann.event("hosting")["link"].clone();
    let mut bob = Home::new().join(link.as_str().unwrap(), "Bob");
    assert_eq!(bob.event("start")["opponent"], "Ann");
}
