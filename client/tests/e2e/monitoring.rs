//! `/healthz`, `/metrics` and the log.

use crate::harness::{Server, play_out};

#[test]
fn health_is_answered_without_guests_and_metrics_only_when_asked_for() {
    for flags in ["", "--no-guests", "--password secret"] {
        let server = Server::with(flags);
        assert!(server.get("/healthz").starts_with("HTTP/1.1 200"), "{flags}");
        assert!(!server.get("/metrics").contains("wardroom_"), "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn health_fails_when_the_disk_takes_no_more() {
    use std::thread;
    use std::time::{Duration, Instant};

    use crate::harness::{Home, PATIENCE};

    fn wait_for_health(server: &Server, status: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !server.get("/healthz").starts_with(&format!("HTTP/1.1 {status}")) {
            assert!(Instant::now() < deadline, "/healthz never answered {status}");
            thread::sleep(Duration::from_millis(100));
        }
    }

    // With the signal ignored, a write past the limit fails as it would on a full disk.
    let serve = format!("serve --bind {}", crate::harness::ANY_PORT);
    let server = Server::listening(Home::new().spawn_after("trap '' XFSZ", &serve));
    wait_for_health(&server, "200");
    let pid = rustix::process::Pid::from_raw(server.process.id() as i32);
    let limit = |current| {
        let limit = rustix::process::Rlimit { current, maximum: None };
        rustix::process::prlimit(pid, rustix::process::Resource::Fsize, limit).unwrap();
    };
    limit(Some(1));
    wait_for_health(&server, "503");
    assert!(server.admin("--json status").succeeded().events[0]["last_error"].is_object());
    limit(None);
    wait_for_health(&server, "200");
}

#[test]
fn metrics_count_what_happened_and_name_nobody() {
    let server = Server::with("--metrics --no-guests");
    let [mut ann, mut bob] = server.pair(["Annabel", "Bobby"], "war coin rounds=3");
    play_out(&mut ann, &mut bob);
    ann.send("tell Zed hello");
    ann.coded("no_such_player");

    let metrics = server.get("/metrics");
    for line in [
        "wardroom_people{door=\"client\"} 2",
        "wardroom_matches 0",
        "wardroom_moves_total 6",
        "wardroom_refusals_total{code=\"no_such_player\"} 1",
        "wardroom_computer_queue 0",
    ] {
        assert!(metrics.lines().any(|it| it == line), "no {line} in:\n{metrics}");
    }
    assert!(metrics.contains("wardroom_commit_seconds_bucket"));
    assert!(!["Annabel", "Bobby", "Zed"].iter().any(|name| metrics.contains(name)));
}

#[test]
fn the_log_has_a_line_for_each_arrival_result_refusal_and_departure() {
    let mut server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob\"by=x"], "war coin rounds=3");
    server.process.log(r#"arrived name="Ann""#);
    server.process.log(r#"arrived name="Bob\"by=x""#);
    play_out(&mut ann, &mut bob);
    server.process.log("match over");
    ann.finish();
    server.process.log(r#"left name="Ann""#);
    server.admin("ban Ann").succeeded();
    ann.home.run(&format!("join {} --name Ann", server.address), "");
    server.process.log("refused code=banned");
}
