//! Netcat, telnet and HTTP, on the server's one port.

use crate::harness::{Home, Page, Proxy, Server, Socket, cells};

/// The head of the response.
fn request(server: &Server, line: &str, headers: &str) -> String {
    let request = format!("{line} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n", server.address);
    Socket::open(server).send(request).until("\r\n\r\n").to_lowercase()
}

fn upgrade(server: &Server, headers: &str) -> String {
    let upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    request(server, "GET /ws", &format!("{upgrade}{headers}"))
}

#[test]
fn a_whole_match_is_played_over_a_raw_socket_against_a_client() {
    let server = Server::start();
    let mut ann = server.join("Ann");
    ann.send("open battleships 6");
    ann.event("table");
    let mut bob = Socket::open(&server);
    assert!(bob.until("What is your name?").contains("100 Wardroom"));
    let shots: String = cells(6).map(|cell| cell + "\r\n").collect();
    bob.send(format!("Bob\r\njoin\r\nrandom\r\nready\r\n{shots}"));
    let over = ann.play_to_end();
    let screen = bob.until("Play again?");
    assert!(
        screen.contains(if over["winner"] == "you" { "You lose" } else { "You win" }),
        "{screen}"
    );
    assert!(!screen.contains('\x1b') && !screen.contains("verified"));
    ann.send("top");
    assert_eq!(ann.event("top")["players"], serde_json::json!([]), "a guest is unrated");
}

#[test]
fn telnet_negotiation_does_no_harm_and_colour_can_be_turned_on() {
    let server = Server::start();
    let mut guest = Socket::open(&server);
    guest
        .send(b"\xff\xfd\x03\xff\xfb\x18\xff\xfa\x1f\x00P\x00\x0a\xff\xf0")
        .until("What is your name?");
    guest.send(b"Bo\xff\xfb\x01b\r\0").until("Here: Bob\r\n");
    guest.send("colour\r\n").until("Colour is on");
    assert!(guest.send("list\r\n").until("Bob").contains("\x1b["));
}

#[test]
fn a_backspace_erases_in_a_name_and_in_a_shot() {
    let server = Server::start();
    let mut guest = Socket::open(&server);
    guest.send("Boo\x7fb\r\n").until("Here: Bob\r\n");
    guest.send("play battleships 12\r\nrandom\r\nready\r\nB1\x082\r\n").until("You fire at B2:");
}

#[test]
fn ssh_is_closed_at_once() {
    assert_eq!(Socket::open(&Server::start()).send("SSH-2.0-OpenSSH_9.2\r\n").rest(), "");
}

#[test]
fn a_trusted_proxy_is_never_greeted_and_its_https_visitors_get_a_cookie_of_their_own() {
    let mut server = Server::with("--trusted-proxy 127.0.0.1");
    let mut early = Socket::open(&server);
    std::thread::sleep(std::time::Duration::from_millis(900));
    assert!(early.send("GET / HTTP/1.1\r\n\r\n").until("\r\n").starts_with("HTTP/1.1 200"));

    let [plain, secure] = ["a", "b"].map(|digit| digit.repeat(32));
    let visit = |cookies: &str| {
        request(&server, "GET /", &format!("X-Forwarded-Proto: https\r\nCookie: {cookies}\r\n"))
    };
    assert!(visit(&format!("wardroom={plain}")).contains(&format!("__host-wardroom={plain}")));
    assert!(visit(&format!("wardroom={plain}; __Host-wardroom={secure}")).contains(&secure));
    assert!(request(&server, "GET /", "").contains("set-cookie: wardroom="));

    assert!(request(&server, "GET /ws", "").contains(" 400 "));
    server.process.log("a proxy must use HTTP/1.1");
}

#[test]
fn a_guest_resumes_by_code_even_after_a_restart() {
    let mut server = Server::start();
    let screen = Socket::open(&server).send("Bob\nplay war\nflip\n").until("Round 1");
    let code = screen.split("`resume ").nth(1).unwrap().split('`').next().unwrap().to_owned();
    server.restart();
    let mut guest = Socket::open(&server);
    guest.send("Bob\n").until("`resume`");
    guest.send("resume 1-aaaa-bbbb-cccc\n").until("code is wrong");
    guest.send(format!("resume {code}\n")).until("After 1 round");
}

#[test]
fn a_client_whose_hello_is_held_up_calls_again() {
    let server = Server::start();
    let address = Proxy::holding_up(1, &server.address).address;
    assert_eq!(Home::new().join(&address, "Ann").events[0]["name"], "Ann");
}

#[test]
fn the_page_comes_with_a_strict_policy_and_a_token_that_is_stored_only_hashed() {
    let server = Server::start();
    let head = request(&server, "GET /", "");
    for guard in
        ["200 ok", "content-security-policy: default-src 'none'", "httponly", "samesite=lax"]
    {
        assert!(head.contains(guard), "{head}");
    }
    assert!(!head.contains("unsafe-"));
    let token = &head.split("wardroom=").nth(1).unwrap()[..32];

    let mut call = tungstenite::client::IntoClientRequest::into_client_request(format!(
        "ws://{}/ws?views=1&name=Bob",
        server.address
    ))
    .unwrap();
    call.headers_mut().insert("cookie", format!("wardroom={token}").parse().unwrap());
    let (mut socket, _) = tungstenite::connect(call).unwrap();
    while !socket.read().unwrap().to_string().contains(r#""name":"Bob""#) {}
    for file in std::fs::read_dir(server.process.home.path()).unwrap().flatten() {
        let bytes = std::fs::read(file.path()).unwrap_or_default();
        assert!(
            !hex::encode(&bytes).contains(token)
                && !String::from_utf8_lossy(&bytes).contains(token)
        );
    }

    socket.send(format!("say {}", "x".repeat(100_000)).into()).unwrap();
    while let Ok(message) = socket.read() {
        assert!(!message.to_string().contains("too long"), "an oversize message was read");
    }
}

#[test]
fn the_page_is_compressed_and_validated_and_its_files_are_named_by_version() {
    let server = Server::start();
    let head = request(&server, "GET /", "Accept-Encoding: gzip, br\r\n");
    assert!(head.contains("content-encoding: gzip") && head.contains("no-cache"), "{head}");
    let version = head.split("etag: w/\"").nth(1).unwrap().split('"').next().unwrap();
    let again = |tag: &str| request(&server, "GET /", &format!("If-None-Match: W/\"{tag}\"\r\n"));
    assert!(again(version).contains(" 304 ") && again("older").contains(" 200 "));

    let script = request(&server, &format!("GET /page/{version}/main.js"), "");
    assert!(script.contains("immutable") && !script.contains("content-encoding"), "{script}");
    assert!(request(&server, "GET /page/older/main.js", "").contains(" 404 "));
}

#[test]
fn a_qr_code_is_drawn_for_a_link_of_any_sensible_length() {
    let server = Server::start();
    let draw = |length| request(&server, &format!("GET /qr.svg?link={}", "x".repeat(length)), "");
    assert!(draw(300).contains("image/svg+xml"));
    assert!(draw(301).contains(" 400 "));
}

#[test]
fn a_websocket_from_a_foreign_origin_is_refused() {
    let server = Server::start();
    assert!(upgrade(&server, &format!("Origin: http://{}\r\n", server.address)).contains(" 101 "));
    for origin in ["http://elsewhere.example", "null", "http://127.0.0.1:1"] {
        assert!(upgrade(&server, &format!("Origin: {origin}\r\n")).contains(" 403 "), "{origin}");
    }
}

#[test]
fn a_request_of_any_method_is_never_typed_lines() {
    let server = Server::start();
    for method in ["POST", "PUT", "BREW"] {
        assert!(request(&server, &format!("{method} /"), "").starts_with("http/1.1 405"));
    }
    let mut late = Socket::open(&server);
    late.until("What is your name?");
    late.send("POST / HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: 4\r\n\r\nEve\n");
    assert!(late.rest().starts_with("\r\nHTTP/1.1 405"));
}

#[test]
fn behind_a_trusted_proxy_browsers_are_limited_by_their_real_address() {
    for (flags, accepted) in [("--trusted-proxy 127.0.0.0/8", 100), ("", 110)] {
        let server = Server::with(&format!("--max-connections 1000 {flags}"));
        let open = |_| {
            let mut call = tungstenite::client::IntoClientRequest::into_client_request(format!(
                "ws://{}/ws",
                server.address
            ))
            .unwrap();
            call.headers_mut().insert("x-forwarded-for", "203.0.113.7".parse().unwrap());
            let (mut socket, _) = tungstenite::connect(call).unwrap();
            let first = socket.read().unwrap();
            (!first.to_text().unwrap().contains("dismissed")).then_some(socket)
        };
        assert_eq!((0..110).filter_map(open).collect::<Vec<_>>().len(), accepted);
    }
}

#[test]
fn no_guests_shuts_both_doors() {
    let server = Server::with("--no-guests");
    for opening in ["GET / HTTP/1.1\r\n\r\n", "Bob the guest\r\n"] {
        let answer = Socket::open(&server).send(opening).rest();
        assert!(answer.contains("takes only Wardroom clients"), "{answer}");
    }
    server.join("Ann");
}

#[test]
fn a_page_that_never_answers_has_not_come_and_cannot_lose_on_time() {
    let server = Server::start();
    // It reads no more, as on a phone that has gone to sleep.
    let mut ann = Page::open(&server.address, "Ann", &[3; 16]);
    ann.send("open war clock=1");
    ann.until("Table");
    let mut bob = server.join("Bob");
    bob.send("join\nflip");
    bob.coded("opponent_away");
    bob.send("abort");
    assert_eq!(bob.event("over")["result"], "void");
}
