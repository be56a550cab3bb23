//! `backup`, `restore` and `results`.

use std::fs;

use crate::harness::{Home, Server, assert_sound, play_out, together};

#[test]
fn a_backup_of_a_busy_server_restores_on_another_machine_to_a_resumed_match() {
    let mut server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships sealed=off");
    together([&mut ann, &mut bob], |client| client.play_moves(4));
    let mut busy = server.versus_computer("Cy", "war coin rounds=40");
    let spare = Home::new();
    let file = spare.path().join("friday.backup");
    std::thread::scope(|scope| {
        scope.spawn(|| busy.play_moves(20));
        server.admin(&format!("backup {}", file.display())).succeeded();
    });
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o077, 0);
    }
    assert_eq!(fs::read_dir(spare.path()).unwrap().count(), 1);

    let elsewhere = Home::new();
    elsewhere.run(&format!("restore {}", file.display()), "").succeeded();
    ann.kill();
    bob.kill();
    server.replace_with(&elsewhere);
    let mut ann = ann.home.join(&server.address, "Ann");
    let mut bob = bob.home.join(&server.address, "Bob");
    play_out(&mut ann, &mut bob);
    assert_sound(&ann);
}

#[test]
fn neither_a_backup_nor_a_restore_destroys_anything() {
    let mut server = Server::start();
    let (home, spare) = (server.process.home.clone(), Home::new());
    let [essay, backup] =
        ["essay.txt", "a.backup"].map(|it| spare.path().join(it).display().to_string());
    fs::write(&essay, "mine").unwrap();
    for command in ["backup", "results"] {
        server.admin(&format!("{command} {essay}")).failed_with("essay.txt");
        server.admin(&format!("{command} {essay}/below")).failed_with("below");
    }
    server
        .admin(&format!("backup {}", home.path().join("server.db").display()))
        .failed_with("server.db");
    assert_eq!(fs::read_to_string(&essay).unwrap(), "mine");
    for _ in 0..2 {
        server.admin(&format!("backup {backup}")).succeeded();
    }

    home.run(&format!("restore {essay}"), "").failed_with("essay.txt");
    home.run(&format!("restore {backup}"), "").failed_with("Cannot restore");
    let ann = server.join("Ann");
    ann.home.run(&format!("restore {backup}"), "").failed_with("another key");
    server.process.kill();
    let restored = home.run(&format!("restore {backup}"), "").succeeded();
    assert!(restored.stdout.contains("server.replaced-1.db"), "{restored:?}");
}

#[test]
fn results_are_csv_in_which_a_formula_stays_text() {
    let mut server = Server::start();
    let [mut one, mut other] = server.pair(["=1+1", "Lee,\"Jo\""], "josephus 1");
    play_out(&mut one, &mut other);
    server.restart();

    let csv = server.admin("results").succeeded().stdout;
    let [header, row] = csv.lines().collect::<Vec<_>>()[..] else { panic!("{csv}") };
    assert_eq!(
        header,
        "id,started,ended,game,options,first,second,winner,reason,rated,tournament,round,rank,points,result"
    );
    assert!(row.contains(",'=1+1,") && row.contains(r#","Lee,""Jo""","#), "{row}");
    assert!(!row.contains(",=") && row.ends_with(",drawn"), "{row}");
}

#[cfg(unix)]
#[test]
fn results_that_do_not_fit_on_the_disk_leave_no_file() {
    let (server, spare) = (Server::start(), Home::new());
    let command = format!("admin results {}", spare.path().join("all.csv").display());
    let full_disk = "trap '' XFSZ && ulimit -f 0";
    server.process.home.spawn_after(full_disk, &command).finish().failed_with("Cannot");
    assert_eq!(fs::read_dir(spare.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
#[ignore = "needs root"]
fn a_restore_by_root_gives_its_files_to_the_folders_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let (server, spare, home) = (Server::start(), Home::new(), Home::new());
    let file = spare.path().join("a.backup");
    server.admin(&format!("backup {}", file.display())).succeeded();
    chown(home.path(), Some(4711), Some(4711)).unwrap();
    home.run(&format!("restore {}", file.display()), "").succeeded();
    for name in ["key", "server.db"] {
        assert_eq!(fs::metadata(home.path().join(name)).unwrap().uid(), 4711, "{name}");
    }
}
