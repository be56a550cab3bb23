//! Sealed fleets, with real files and a real backup.

use std::fs;
use std::path::PathBuf;

use crate::harness::{Home, Server, assert_sound, play_out, together};

fn fleets(home: &Home) -> Vec<PathBuf> {
    let files = fs::read_dir(home.path().join("fleets")).unwrap().map(Result::unwrap);
    // A client that is killed as it saves leaves its temporary file.
    let kept = files.filter(|file| !file.file_name().to_string_lossy().starts_with(".tmp"));
    kept.map(|file| file.path()).collect()
}

#[test]
fn a_restore_ends_a_sealed_match_unrated_and_nobody_is_accused() {
    let mut server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    together([&mut ann, &mut bob], |client| client.play_moves(1));
    ann.event("placed");
    bob.event("placed");
    let elsewhere = Home::new();
    let file = elsewhere.path().join("friday.backup");
    server.admin(&format!("backup {}", file.display())).succeeded();
    together([&mut ann, &mut bob], |client| client.play_moves(3));
    elsewhere.run(&format!("restore {}", file.display()), "").succeeded();
    bob.kill();
    server.replace_with(&elsewhere);

    let mut bob = bob.home.join(&server.address, "Bob");
    for (client, event) in [(&mut ann, "over"), (&mut bob, "missed")] {
        client.coded("went_back");
        let over = client.event(event);
        assert_eq!((&over["reason"], &over["rated"]), (&"undone".into(), &false.into()));
        assert!(over["verified"].is_null() && over["winner"].is_null());
    }
}

#[test]
fn a_damaged_file_stops_its_match_until_it_is_put_back() {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    together([&mut ann, &mut bob], |client| client.play_moves(3));
    ann.kill();
    let [file] = &fleets(&ann.home)[..] else { panic!("one fleet is kept") };
    let whole = fs::read_to_string(file).unwrap();
    fs::write(file, whole.replacen("classic", "russian", 1)).unwrap();
    let mut again = ann.home.join(&server.address, "Ann");
    again.coded("fleet_lost");
    again.kill();

    fs::write(file, whole).unwrap();
    let mut again = ann.home.join(&server.address, "Ann");
    play_out(&mut again, &mut bob);
    assert_sound(&again);
    again.finish().succeeded();
    assert_eq!(fleets(&ann.home), [] as [PathBuf; 0]);
}

#[test]
fn a_fleet_that_cannot_be_saved_is_not_sent() {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    fs::write(ann.home.path().join("fleets"), "not a folder").unwrap();
    bob.play_moves(1);
    bob.event("placed");
    ann.send("random");
    ann.send("ready");
    assert!(ann.finish().stderr.contains("Cannot save your sealed fleet"));
    // That is refused once both have moved.
    bob.send("abort");
    assert_eq!(bob.event("over")["reason"], "aborted");
}
