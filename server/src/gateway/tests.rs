//! The gateway's limits. The long ones are in virtual time.

use std::future::{pending, ready};
use std::io;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::Role;
use wardroom_console::session::{Frontend, Stop};
use wardroom_console::view::Event;
use wardroom_console::{Console, Mode, Typed};
use wardroom_protocol::{Code, PublicKey, SecretKey};

use super::{Gateway, Offer, host, http};
use crate::{Caller, Config, Server, limits};

const HERE: [u8; 4] = [127, 0, 0, 1];

fn start() -> (Server, Gateway) {
    let server = Server::start(Config::in_memory()).unwrap();
    let offer = Offer { takes_guests: true, has_metrics: false, store: None };
    let gateway = Gateway::new(server.handle().clone(), offer, Vec::new()).unwrap();
    (server, gateway)
}

/// A full server's answers need nothing from another thread, which virtual time would not wait for.
fn call(gateway: &Gateway) -> DuplexStream {
    let (caller, stream) = duplex(1 << 20);
    let full = Err(Code::ServerFull.refuse("Full."));
    tokio::spawn(http::serve(gateway.clone(), stream, HERE.into(), full));
    caller
}

async fn answer(caller: &mut DuplexStream, request: &str) -> String {
    let mut answer = vec![0; 1000];
    let _ = caller.write_all(request.as_bytes()).await;
    let length = caller.read(&mut answer).await.unwrap();
    String::from_utf8_lossy(&answer[..length]).into()
}

#[tokio::test(start_paused = true)]
async fn headers_that_are_too_long_are_refused() {
    let (_server, gateway) = start();
    for (bytes, status) in
        [(limits::HTTP_HEADER_BYTES / 2, "503"), (2 * limits::HTTP_HEADER_BYTES, "431")]
    {
        let request = format!("GET / HTTP/1.1\r\nCookie: {}\r\n\r\n", "a".repeat(bytes));
        assert!(answer(&mut call(&gateway), &request).await.contains(status));
    }
}

#[tokio::test(start_paused = true)]
async fn a_connection_that_is_kept_alive_still_ends() {
    let (_server, gateway) = start();
    let (mut caller, ends_at) = (call(&gateway), Instant::now() + limits::HTTP_TIME);
    let second = Duration::from_secs(1);
    while Instant::now() + second < ends_at {
        assert!(answer(&mut caller, "GET / HTTP/1.1\r\n\r\n").await.ends_with("Full."));
        sleep(second).await;
    }
    sleep(2 * second).await;
    assert_eq!(answer(&mut caller, "GET / HTTP/1.1\r\n\r\n").await, "");
}

#[tokio::test(start_paused = true)]
async fn projectors_take_turns() {
    let ((_server, gateway), started) = (start(), Instant::now());
    for _ in 0..=10 {
        gateway.wait_for_overview_turn().await;
    }
    assert_eq!(started.elapsed(), 10 * limits::OVERVIEW_GAP);
}

#[tokio::test(start_paused = true)]
async fn a_caller_who_does_nothing_for_hours_is_let_go() {
    struct Asleep;
    impl Frontend for Asleep {
        async fn read(&mut self) -> Typed {
            pending().await
        }

        fn show<'a>(
            &'a mut self,
            _: Vec<Event>,
            _: &Console,
        ) -> impl Future<Output = io::Result<()>> + use<'a> {
            ready(Ok(()))
        }
    }
    let ((_server, gateway), started) = (start(), Instant::now());
    let caller = Caller::guest(PublicKey([1; 32]), HERE.into());
    let ended = gateway.run_session(caller, host::settings(Mode::Join), &mut Asleep).await;
    assert!(matches!(ended, Err(Stop::Failed(_))));
    assert_eq!(started.elapsed(), limits::GUEST_IDLE);
}

#[tokio::test]
async fn a_page_that_keeps_asking_is_pinged_only_so_often() {
    let (server, gateway) = start();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut stream = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let upgrade = "GET /ws HTTP/1.1\r\nHost: here\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\
                   Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    stream.write_all(upgrade.as_bytes()).await.unwrap();
    let started = Instant::now();
    server.handle().listen(listener, SecretKey::new([1; 32]), Some(gateway));
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(stream.read_u8().await.unwrap());
    }
    let mut page = WebSocketStream::from_raw_socket(stream, Role::Client, None).await;
    for _ in 0..3 {
        page.send(Message::binary(&b"\"ping\""[..])).await.unwrap();
        while !page.next().await.unwrap().unwrap().is_ping() {}
    }
    assert!(started.elapsed() >= 3 * limits::PING_GAP);
}
