//! `wardroom josephus`.

use crate::harness::Home;

#[test]
fn it_prints_the_permutation_or_the_survivor() {
    for (arguments, printed) in [
        ("--start 3 --skip 2 a b c d -5", "a\nd\nc\n-5\nb\n"),
        ("--count 5 --skip 3", "4\n3\n5\n2\n1\n"),
        ("--count 41 --skip 2 --survivor", "31\n"),
        ("--count 3 --skip 18446744073709551615 --start 7", "2\n1\n3\n"),
    ] {
        let run = Home::new().run(&format!("josephus {arguments}"), "").succeeded();
        assert_eq!(run.stdout, printed, "{arguments}");
    }
}

#[test]
fn bad_arguments_are_refused_with_the_cause() {
    for (arguments, cause) in [
        ("", "ITEM"),
        ("--count 0", "1..=20000000"),
        ("--count 20000001", "1..=20000000"),
        ("--count 3 a", "cannot be used with"),
        ("--skip -1 a", "--skip"),
    ] {
        let run = Home::new().run(format!("josephus {arguments}").trim(), "");
        assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
    }
}
