//! Any bytes, for each small parser that meets outside text before a console does.

#![no_main]

use std::net::IpAddr;

use http::{HeaderMap, HeaderName, HeaderValue};
use libfuzzer_sys::fuzz_target;
use wardroom_console::Typed;
use wardroom_console::address::Address;
use wardroom_console::games::battleships::Adviser;
use wardroom_games::battleships::coach::Placer;
use wardroom_games::battleships::{BoardConfig, Rules};
use wardroom_games::catalog::{Scoresheet, TournamentConfig, Versus, read_game, read_spec};
use wardroom_protocol::text::Name;
use wardroom_server::fuzzing::{Opening, TelnetFilter, Token, is_own_origin, real_address};

const HEADERS: [&str; 5] = ["cookie", "origin", "host", "x-forwarded-for", "x-forwarded-host"];
/// Each answer costs the adviser a count of the layouts.
const MOST_ANSWERS: usize = 6;

fuzz_target!(|bytes: &[u8]| {
    let [parser, bytes @ ..] = bytes else { return };
    let text = String::from_utf8_lossy(bytes);
    match parser {
        0..64 => telnet(bytes, usize::from(*parser) + 1),
        64..96 => drop(Opening::of(bytes)),
        96..128 => headers(bytes),
        128..160 => address(&text),
        160..192 => name(&text),
        192..224 => options(&text),
        224..255 => saved_match(&text, usize::from(*parser)),
        255 => adviser(&text),
    }
});

/// How the bytes are cut into reads must change neither the lines nor the replies.
fn telnet(bytes: &[u8], read_size: usize) {
    let filter = |read_size| {
        let (mut filter, mut replies) = (TelnetFilter::default(), Vec::new());
        let mut typed: Vec<Typed> =
            bytes.chunks(read_size).flat_map(|read| filter.push(read, &mut replies)).collect();
        typed.push(filter.finish());
        let lines = typed.into_iter().filter_map(|typed| match typed {
            Typed::Line(line) | Typed::Scripted(line) => Some(line),
            _ => None,
        });
        (lines.collect::<Vec<String>>(), replies)
    };
    let (lines, replies) = filter(read_size);
    assert!(replies.len() <= bytes.len());
    assert_eq!((lines, replies), filter(usize::MAX));
}

fn headers(bytes: &[u8]) {
    let names = HEADERS.into_iter().cycle().map(HeaderName::from_static);
    let values = bytes.split(|&byte| byte == b'\n').map(HeaderValue::from_bytes);
    let headers: HeaderMap =
        names.zip(values).filter_map(|(name, value)| Some((name, value.ok()?))).collect();
    let peer = IpAddr::from([127, 0, 0, 1]);
    assert_eq!(real_address(peer, &headers, |_| false), peer);
    real_address(peer, &headers, |address| address.is_loopback());
    is_own_origin(&headers, true);
    assert!(HeaderValue::from_str(&Token::of(&headers).cookie(true)).is_ok());
}

fn address(text: &str) {
    if let Ok(address) = text.parse::<Address>() {
        assert!(!address.to_string().contains(char::is_control));
    }
}

fn name(text: &str) {
    if let Ok(name) = Name::new(text) {
        assert_eq!(Name::new(&name.to_string()), Ok(name));
    }
}

/// What a server sends as a match's options must read as the same match.
fn options(text: &str) {
    let words: Vec<String> = text.split(' ').map(str::to_owned).collect();
    drop(Placer::take_from(&words));
    drop(read_game(&words, TournamentConfig::parse));
    for versus in [Versus::Computer, Versus::Person] {
        if let Ok(spec) = read_spec(&words, versus) {
            let again = [vec![spec.game.clone()], spec.options.clone()].concat();
            assert_eq!(read_spec(&again, versus), Ok(spec));
        }
    }
}

/// A fuzzer would seldom find a whole heading, so most inputs are given one.
fn saved_match(text: &str, choice: usize) {
    const HEADINGS: [&str; 5] = [
        "",
        "wardroom match 1\ngame war rounds=2\nfirst a\nsecond b\ndeal ",
        "wardroom match 1\ngame josephus rounds=2\nfirst a\nsecond b\ndeal ",
        "wardroom match 1\ngame battleships 6 fleet=2,1\nfirst a\nsecond b\ndeal\n",
        "wardroom match 1\ngame battleships 6 fleet=1\nfirst a\nsecond b\ndeal\n\
         1 place boat:A1:h\n2 place boat:B2:h\n",
    ];
    if let Ok(sheet) = Scoresheet::read(&[HEADINGS[choice % HEADINGS.len()], text].concat()) {
        assert_eq!(Scoresheet::read(&sheet.to_string()), Ok(sheet));
    }
}

fn adviser(text: &str) {
    let (mut adviser, _) =
        Adviser::new(BoardConfig::new(Rules::Classic, 6).unwrap(), Placer::People);
    text.lines().take(MOST_ANSWERS).for_each(|line| drop(adviser.handle_line(line)));
}
