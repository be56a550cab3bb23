//! Closing punctuation changes nothing, and a question mark stops a line from acting.

use super::world::{FLEET, World};

#[test]
fn a_punctuated_line_gets_the_clean_lines_result() {
    for (clean, punctuated) in [
        (
            "play battleships easy 10\nrandom\nready\nB5",
            "Play battleships, easy, 10!\nrandom!\n`ready`.\nB5…",
        ),
        ("play war\nflip\nresign\ny\ny", "play war.\nflip!\nresign !\nyes!\ny."),
        ("play josephus\n3", "play: josephus\n3!"),
        ("play\n2\ncoin", "play!\n2)\ncoin!"),
        ("top war\nlist 1\nbell off\nhelp war", "top war!\nlist 1.\nbell off!\nhelp war?"),
        ("who\nstats\nhelp\nquit", "who?\nstats?\n?\nquit!"),
    ] {
        let [clean, punctuated] = [clean, punctuated].map(|it| World::with(&["Ann"]).types(0, it));
        assert!(clean.all("error").is_empty(), "{}", clean.text());
        assert_eq!(punctuated.text(), clean.text());
    }
}

#[test]
fn a_question_never_acts() {
    let placed = format!("play battleships\n{FLEET}");
    for (before, question) in [
        ("play war", "flip?"),
        ("play war", "resign?"),
        ("play war", "resign ?"),
        ("play war", "quit?"),
        ("play war", "skip?!"),
        ("play war\nresign", "y?"),
        ("play war\nresign\ny", "y?"),
        ("play josephus", "3?"),
        ("play battleships", "random?"),
        ("play battleships", "A1 h?"),
        (&placed, "is it b5?"),
        ("play", "1?"),
        ("who", "play war?"),
    ] {
        let mut world = World::with(&["Ann"]);
        world.types(0, before);
        let (view, sent) = (world.clients[0].console.view(), world.clients[0].sent.len());
        assert_eq!(world.types(0, question).one("error")["code"], "question", "{question}");
        let ann = &world.clients[0];
        assert_eq!((ann.console.view(), ann.sent.len(), &ann.exit), (view, sent, &None));
    }
}

#[test]
fn punctuation_alone_is_not_enter() {
    let mut world = World::with(&["Ann"]);
    let shown = world.types(0, "play war\n!\n...\n??");
    assert_eq!((shown.all("error").len(), shown.all("round").len()), (3, 0));
}

#[test]
fn chat_and_names_keep_their_punctuation() {
    let mut world = World::with(&["Ann", ""]);
    assert_eq!(world.types(1, "Me, Who?").one("welcome")["name"], "Me, Who?");
    for text in ["Really?!", "?", "(B5...)"] {
        assert_eq!(world.types(0, &format!("say {text}")).one("chat")["text"], text);
    }
    world.types(1, "open war");
    assert_eq!(world.types(0, "join me, who?").one("start")["opponent"], "Me, Who?");
}

#[test]
fn a_table_is_joined_with_closing_punctuation_but_not_by_a_question() {
    for table in ["1", "Ann"] {
        let mut world = World::with(&["Ann", "Bob"]);
        world.types(0, "open war");
        world.types(1, &format!("join {table}?")).says("That is a question");
        assert_eq!(world.types(1, &format!("join {table}!")).one("start")["opponent"], "Ann");
    }
}

#[test]
fn an_arrow_key_never_becomes_part_of_a_move() {
    let mut world = World::with(&["Ann"]);
    world.types(0, &format!("play battleships\n{FLEET}"));
    for line in ["\x1b[A5", "\x1b[B2", "a\x1bOD1"] {
        assert_eq!(world.types(0, line).one("error")["code"], "editing_key");
    }
}
