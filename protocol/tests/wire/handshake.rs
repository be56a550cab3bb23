//! The hello, the Noise handshake and encrypted frames, over streams in memory.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex};

use tokio::io::{
    AsyncReadExt, AsyncWriteExt, DuplexStream, ReadHalf, WriteHalf, duplex, join, sink, split,
};
use wardroom_protocol::{
    Channel, ChannelError, Notice, PublicKey, Purpose, Recipient, Request, SecretKey, limits,
};

use crate::bytes;

const HELLO: &str = "89'WARDRM'0a 0002 00000000";
/// What each end sends before its first message. They happen to be equal.
const OPENING_BYTES: usize = 114;
const ROOM: usize = 1 << 17;

type Opened = Result<(Channel<DuplexStream>, PublicKey), ChannelError>;
type Tap = Arc<Mutex<Vec<u8>>>;

fn client_key() -> SecretKey {
    SecretKey::new([1; 32])
}

fn server_key() -> SecretKey {
    SecretKey::new([2; 32])
}

/// Passes bytes one way, flipping a bit of the one at `flip`.
fn relay(
    mut from: ReadHalf<DuplexStream>,
    mut to: WriteHalf<DuplexStream>,
    flip: Option<usize>,
) -> Tap {
    let tap = Tap::default();
    let passed = Arc::clone(&tap);
    tokio::spawn(async move {
        for offset in 0.. {
            let Ok(byte) = from.read_u8().await else { break };
            passed.lock().unwrap().push(byte);
            let _ = to.write_u8(byte ^ u8::from(flip == Some(offset))).await;
        }
        let _ = to.shutdown().await;
    });
    tap
}

/// The client's end, the server's, and all that each sends.
async fn open(flip_up: Option<usize>, flip_down: Option<usize>) -> (Opened, Opened, [Tap; 2]) {
    let ((client, near), (server, far)) = (duplex(ROOM), duplex(ROOM));
    let ((from_client, to_client), (from_server, to_server)) = (split(near), split(far));
    let taps = [relay(from_client, to_server, flip_up), relay(from_server, to_client, flip_down)];
    let keys = (client_key(), server_key());
    let (client, server) = tokio::join!(
        Channel::connect(client, &keys.0, Purpose::Play),
        Channel::accept(server, &keys.1)
    );
    (client, server, taps)
}

fn say(text: &str) -> Request {
    Request::Say { to: Recipient::Lobby, text: text.to_owned() }
}

#[tokio::test]
async fn the_hellos_have_their_golden_bytes() {
    let (_, _, taps) = open(None, None).await;
    let [up, down] = taps.map(|tap| tap.lock().unwrap().clone());
    assert!(up.starts_with(&bytes(&format!("{HELLO} 0020"))));
    assert!(down.starts_with(&bytes(&format!("{HELLO} 0000 0060"))));
    assert_eq!([up.len(), down.len()], [OPENING_BYTES; 2]);
}

#[tokio::test]
async fn each_end_learns_the_key_of_the_other() {
    let (client, server, _) = open(None, None).await;
    assert_eq!(client.unwrap().1, server_key().public());
    assert_eq!(server.unwrap().1, client_key().public());
}

#[tokio::test]
async fn the_purpose_is_the_last_four_bytes_of_the_hello() {
    let mut sent = Vec::new();
    let _closed = Channel::connect(join(&[][..], &mut sent), &client_key(), Purpose::Operate).await;
    assert_eq!(sent, bytes("89'WARDRM'0a 0002 00000004"));
}

#[tokio::test]
async fn a_client_of_another_version_is_told_who_must_upgrade() {
    for (version, advice) in [(1, "Upgrade yours"), (3, "Ask its host to upgrade")] {
        let (hello, mut answer) =
            (bytes(&format!("89'WARDRM'0a {version:04x} 0000007b")), Vec::new());
        let opened = Channel::accept(join(&hello[..], &mut answer), &server_key()).await.map(drop);
        assert!(matches!(opened, Err(ChannelError::OtherVersion(it)) if it == version));
        let text = String::from_utf8(answer.split_off(16)).unwrap();
        assert_eq!(answer, bytes(&format!("{HELLO} {:04x}", text.len())));
        assert!(text.contains(advice) && text.contains("browser"), "{text}");
    }
}

#[tokio::test]
async fn a_server_of_another_version_is_noticed_even_if_it_lets_the_client_in() {
    let answer = bytes("89'WARDRM'0a 0001 0000007b 0000");
    let opened = Channel::connect(join(&answer[..], sink()), &client_key(), Purpose::Play).await;
    assert!(matches!(opened, Err(ChannelError::OtherVersion(1))));
}

#[tokio::test]
async fn neither_messages_nor_keys_cross_in_the_clear() {
    let (client, server, taps) = open(None, None).await;
    let (mut client, mut server) = (client.unwrap().0, server.unwrap().0);
    let secret = "my carrier is at C3";
    client.send(&say(secret)).await.unwrap();
    assert_eq!(server.receive::<Request>().await.unwrap(), say(secret));
    let notice = Notice::ResumeCode { code: secret.to_owned() };
    server.send(&notice).await.unwrap();
    assert_eq!(client.receive::<Notice>().await.unwrap(), notice);
    for tap in taps {
        for hidden in [secret.as_bytes(), &client_key().public().0, &server_key().public().0] {
            assert!(!tap.lock().unwrap().windows(hidden.len()).any(|seen| seen == hidden));
        }
    }
}

#[tokio::test]
async fn a_tampered_hello_or_handshake_opens_no_channel() {
    // The purpose, an ephemeral key and a static one.
    for offset in [13, 20, 60] {
        for (up, down) in [(Some(offset), None), (None, Some(offset))] {
            let (client, server, _) = open(up, down).await;
            assert!(server.is_err(), "{up:?} {down:?}");
            let errors = [client.err(), server.err()];
            assert!(errors.iter().any(|error| matches!(error, Some(ChannelError::Encryption))));
        }
    }
}

#[tokio::test]
async fn a_tampered_frame_is_rejected() {
    let in_body = Some(OPENING_BYTES + 2);
    let (client, server, _) = open(in_body, in_body).await;
    let (mut client, mut server) = (client.unwrap().0, server.unwrap().0);
    client.send(&Request::Ping).await.unwrap();
    server.send(&Notice::Pong).await.unwrap();
    assert!(matches!(server.receive::<Request>().await, Err(ChannelError::Encryption)));
    assert!(matches!(client.receive::<Notice>().await, Err(ChannelError::Encryption)));
}

#[tokio::test]
async fn a_request_may_fill_its_frame_but_not_overflow_it() {
    let (client, server, _) = open(None, None).await;
    let (mut client, mut server) = (client.unwrap().0, server.unwrap().0);
    // Less the kind, the recipient, the text's length and the tag.
    let most = limits::REQUEST_FRAME_BYTES - 1 - 1 - 3 - 16;
    client.send(&say(&"x".repeat(most))).await.unwrap();
    assert!(server.receive::<Request>().await.is_ok());
    client.send(&say(&"x".repeat(most + 1))).await.unwrap();
    let heard = server.receive::<Request>().await;
    assert!(matches!(heard, Err(ChannelError::Io(e)) if e.kind() == ErrorKind::InvalidData));
}

#[tokio::test]
async fn a_long_notice_takes_several_frames() {
    let (near, far) = duplex(limits::NOTICE_BYTES);
    let keys = (client_key(), server_key());
    let (client, server) =
        tokio::join!(Channel::connect(near, &keys.0, Purpose::Play), Channel::accept(far, &keys.1));
    let (mut client, mut server) = (client.unwrap().0, server.unwrap().0);
    // These lengths fill one frame exactly, or miss that by a little either way.
    let full = limits::NOTICE_FRAME_BYTES - 16 - 4;
    for length in [full - 1, full, full + 1, 3 * full] {
        let notice = Notice::ResumeCode { code: "x".repeat(length) };
        server.send(&notice).await.unwrap();
        assert!(client.receive::<Notice>().await.unwrap() == notice, "{length}");
    }
}

#[tokio::test]
async fn a_client_that_is_turned_away_is_told_why() {
    let mut answer = Vec::new();
    let hello = bytes(HELLO);
    Channel::turn_away(join(&hello[..], &mut answer), "Full.\u{1b}").await.unwrap();
    assert_eq!(answer, bytes(&format!("{HELLO} 0006 'Full.' 1b")));
    let opened = Channel::connect(join(&answer[..], sink()), &client_key(), Purpose::Play).await;
    assert!(matches!(opened, Err(ChannelError::TurnedAway(why)) if why == "Full."));
}

#[tokio::test]
async fn a_peer_without_the_magic_is_not_wardroom() {
    let saying = |text: &'static str| join(text.as_bytes(), sink());
    let opened = Channel::accept(saying("GET / HTTP/1.1\r\n"), &server_key()).await;
    assert!(matches!(opened, Err(ChannelError::NotWardroom)));
    let opened =
        Channel::connect(saying("SSH-2.0-OpenSSH\r\n"), &client_key(), Purpose::Play).await;
    assert!(matches!(opened, Err(ChannelError::NotWardroom)));
    let opened =
        Channel::connect(saying("HTTP/1.1 100 Continue\r\n"), &client_key(), Purpose::Play).await;
    assert!(matches!(opened, Err(ChannelError::NotWardroom)));
    let opened =
        Channel::connect(saying("HTTP/1.1 100 Wardroom"), &client_key(), Purpose::Play).await;
    assert!(matches!(opened, Err(ChannelError::TakenForText)));
}

async fn write_frame(stream: &mut DuplexStream, frame: &[u8]) {
    stream.write_u16(frame.len().try_into().unwrap()).await.unwrap();
    stream.write_all(frame).await.unwrap();
}

/// Follows docs/protocol.md and uses no `Channel`, so that both ends cannot drift together.
#[tokio::test]
async fn a_client_written_from_the_docs_is_understood() {
    let (mut stream, far) = duplex(ROOM);
    let server = tokio::spawn(async move {
        let (mut channel, key) = Channel::accept(far, &server_key()).await.unwrap();
        (key, channel.receive::<Request>().await.unwrap())
    });
    let hello = bytes(HELLO);
    stream.write_all(&hello).await.unwrap();
    let mut answer = [0; 16];
    stream.read_exact(&mut answer).await.unwrap();
    assert_eq!(answer[..], bytes(&format!("{HELLO} 0000")));

    let prologue = [&hello[..], &answer[..14]].concat();
    let builder = snow::Builder::new("Noise_XX_25519_AESGCM_SHA256".parse().unwrap());
    let builder = builder.local_private_key(&[1; 32]).unwrap().prologue(&prologue).unwrap();
    let mut noise = builder.build_initiator().unwrap();
    let mut frame = [0; 96];
    assert_eq!(noise.write_message(&[], &mut frame).unwrap(), 32);
    write_frame(&mut stream, &frame[..32]).await;
    assert_eq!(stream.read_u16().await.unwrap(), 96);
    stream.read_exact(&mut frame).await.unwrap();
    noise.read_message(&frame, &mut []).unwrap();
    assert_eq!(noise.write_message(&[], &mut frame).unwrap(), 64);
    write_frame(&mut stream, &frame[..64]).await;
    let mut noise = noise.into_transport_mode().unwrap();
    let length = noise.write_message(&bytes("1b 00 02'hi'"), &mut frame).unwrap();
    write_frame(&mut stream, &frame[..length]).await;

    assert_eq!(server.await.unwrap(), (client_key().public(), say("hi")));
}
