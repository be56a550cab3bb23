//! Bytes that are not exactly one known message.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use tokio::io::{AsyncRead, AsyncWrite, join, sink};
use wardroom_games::{battleships, war};
use wardroom_protocol::{Channel, ChannelError, Malformed, Message, Notice, Request};

use crate::golden::{Table, tables};
use crate::{bytes, seeded};

fn hearing(stream: &[u8]) -> Channel<impl AsyncRead + AsyncWrite + Unpin> {
    Channel::in_process(join(stream, sink()))
}

#[test]
fn an_unknown_kind_is_malformed() {
    for table in tables() {
        for kind in table.kinds..=250 {
            assert_eq!((table.recode)(&[kind]), Err(Malformed));
            assert_eq!((table.recode)(&[kind, 0, 0]), Err(Malformed));
        }
    }
}

#[test]
fn a_message_cut_short_or_followed_by_more_is_malformed() {
    for table in tables() {
        for golden in table.rows.iter().map(|row| row.golden.as_slice()) {
            for length in 0..golden.len() {
                assert_eq!((table.recode)(&golden[..length]), Err(Malformed), "{golden:x?}");
            }
            assert_eq!((table.recode)(&[golden, &[0]].concat()), Err(Malformed), "{golden:x?}");
        }
    }
}

#[test]
fn a_huge_claimed_length_is_malformed() {
    for length in ["fc 00000040", "fd 0000000000010000", "fd ffffffffffffffff"] {
        // A string, a list of strings and a list of bytes.
        for start in ["18 00", "04 00", "0c 07 00"] {
            assert_eq!(Request::decode(&bytes(&format!("{start} {length} 00"))), Err(Malformed));
        }
        assert_eq!(Notice::decode(&bytes(&format!("01 05 {length}"))), Err(Malformed));
        assert_eq!(battleships::Move::decode(&bytes(&format!("00 {length}"))), Err(Malformed));
    }
}

#[test]
fn an_impossible_value_is_malformed() {
    for (written, what) in [
        ("01 04 02", "bool"),
        ("08 07 00 02", "option"),
        ("08 07 00 01 02", "seat"),
        ("05 01 ff", "UTF-8"),
        ("0c 07 fd 0000000001000000", "u32"),
    ] {
        assert_eq!(Notice::decode(&bytes(written)), Err(Malformed), "{what}");
    }
    assert_eq!(battleships::Move::decode(&bytes("01 01 1a00")), Err(Malformed));
    for card in ["0100", "0f00", "0204"] {
        assert_eq!(war::Deal::decode(&bytes(&format!("00 01 {card} 00"))), Err(Malformed));
    }
}

#[tokio::test]
async fn a_frame_cut_short_is_never_a_message() {
    let frame = bytes("0005 1b 00 02'hi'");
    assert!(hearing(&frame).receive::<Request>().await.is_ok());
    for length in 0..frame.len() {
        let heard = hearing(&frame[..length]).receive::<Request>().await;
        assert!(matches!(heard, Err(ChannelError::Io(_) | ChannelError::Closed)), "{heard:?}");
    }
}

static TABLES: LazyLock<Vec<Table>> = LazyLock::new(tables);

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn arbitrary_bytes_never_panic_a_decoder(
        kind: u8,
        rest in vec(prop_oneof![0..4u8, 250..=255u8, any::<u8>()], 0..64),
    ) {
        for table in &*TABLES {
            let _ = (table.recode)(&[&[kind % table.kinds], &rest[..]].concat());
        }
    }

    #[test]
    fn a_message_with_a_byte_changed_is_refused_or_reads_back_the_same(at: Index, byte: u8) {
        for table in &*TABLES {
            for mut changed in table.rows.iter().map(|row| row.golden.clone()) {
                *at.get_mut(&mut changed) = byte;
                if let Ok(again) = (table.recode)(&changed) {
                    prop_assert_eq!((table.recode)(&again), Ok(again));
                }
            }
        }
    }
}
