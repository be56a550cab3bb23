use wardroom_protocol::Spec;

use super::*;
use crate::options::Values;

fn check(line: &str, versus: Versus) -> Result<String, String> {
    let words: Vec<String> = line.split(' ').map(str::to_owned).collect();
    let spec = check_game(&words[0], &words[1..], versus).map_err(|refusal| refusal.text)?;
    assert_eq!(check_game(&spec.game, &spec.options, versus).as_ref(), Ok(&spec));
    Ok(spec.options.join(" "))
}

#[test]
fn bare_words_and_defaults_are_filled_in() {
    for (line, options) in [
        ("battleships", "rules=classic size=8"),
        ("BATTLESHIP Russian", "rules=russian size=10"),
        ("battleships 12x12 clock = 60 private", "rules=classic size=12 private=on clock=60"),
        ("war 50 three-down", "rules=three-down rounds=50"),
        ("war 50 rounds three-down", "rules=three-down rounds=50"),
    ] {
        assert_eq!(check(line, Versus::Person).unwrap(), options);
    }
}

#[test]
fn a_bad_option_is_refused_with_its_cause() {
    for (line, cause) in [
        ("chess", "the games are battleships, war"),
        ("batleships", "did you mean `battleships`?"),
        ("battleships 5", "use 6 to 16"),
        ("battleships russian 8", "use 10 to 16"),
        ("battleships hadr", "did you mean `hard`?"),
        ("battleships easy hard", "given twice"),
        ("battleships level=god", "use easy, medium, hard"),
        ("battleships size 10", "needs a value"),
        ("war size=10", "use rules, rounds"),
        ("war rounds=0", "use 1 to 10000"),
    ] {
        let text = check(line, Versus::Computer).unwrap_err();
        assert!(text.contains(cause), "{line}: {text}");
    }
    assert!(check("war hard", Versus::Person).unwrap_err().contains("for the computer"));
}

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(str::to_owned).collect()
}

#[test]
fn a_description_lists_the_options_that_apply() {
    let keys = |versus| {
        let options = describe("battleships", &[], versus).unwrap();
        options.iter().map(|option| option.key).collect::<Vec<_>>()
    };
    let own = ["rules", "fleet", "touch", "again", "size", "hints"];
    assert_eq!(keys(Versus::Computer), [&own[..], &["level", "clock"]].concat());
    assert_eq!(keys(Versus::Person), [&own[..], &["sealed", "private", "clock"]].concat());
}

#[test]
fn a_description_follows_the_options_so_far() {
    let size = |line| {
        let size = describe("battleships", &words(line), Versus::Person).unwrap().remove(4);
        (size.values, size.value.unwrap())
    };
    assert_eq!(size(""), (Values::Number(6..=16), "8".into()));
    assert_eq!(size("russian"), (Values::Number(10..=16), "10".into()));
    assert_eq!(size("russian 12"), (Values::Number(10..=16), "12".into()));
}

#[test]
fn the_menu_asks_only_about_choices_that_matter() {
    let asked = |game| {
        let options = describe(game, &[], Versus::Computer).unwrap().into_iter();
        let asked = options.filter(|option| option.question.is_some() && !option.is_house_rule);
        asked.map(|option| option.key).collect()
    };
    let asked: Vec<Vec<_>> = games().map(|game| asked(game.name)).collect();
    assert_eq!(asked[..3], [vec!["rules", "size", "level"], vec!["rules"], vec!["level"]]);
}

#[test]
fn a_summary_leaves_out_what_goes_without_saying() {
    for (game, options, expected) in [
        ("battleships", "rules=classic size=8", "8×8"),
        ("battleships", "rules=salvo size=12 hints=on level=hard", "salvo, 12×12, hints, hard"),
        ("war", "rules=classic rounds=10000 level=hard", ""),
        ("war", "rules=coin rounds=1 private=on clock=60", "coin, 1 round, private, 60 s a move"),
        ("josephus", "rounds=3 level=medium ", "3 rounds, medium"),
    ] {
        let spec = Spec { game: game.into(), options: words(options) };
        assert_eq!(summary(&spec).join(", "), expected);
    }
}

#[test]
fn a_clock_takes_units_and_is_kept_in_seconds() {
    for (typed, seconds) in
        [("90", 90), ("90s", 90), ("2m", 120), ("2MIN", 120), ("1h30m", 5400), ("1d", 86_400)]
    {
        let options = check(&format!("josephus clock={typed}"), Versus::Person).unwrap();
        assert_eq!(options, format!("rounds=5 clock={seconds}"));
    }
}

#[test]
fn a_bad_clock_is_refused_with_examples() {
    let overflows = ["4294967297s", "18446744073709551615s1000000000ns"];
    for typed in ["", "0", "0s", "-5", "15d", "soon", "1500ms"].into_iter().chain(overflows) {
        let text = check(&format!("war clock={typed}"), Versus::Person).unwrap_err();
        assert!(text.contains("use 1 s to 14 days, such as `clock=90s`"), "{typed}: {text}");
    }
}

#[test]
fn a_summary_gives_a_clock_in_its_largest_exact_unit() {
    for (seconds, time) in [
        (60, "60 s"),
        (90, "90 s"),
        (120, "2 min"),
        (3600, "1 hour"),
        (5400, "90 min"),
        (7200, "2 hours"),
        (86_400, "1 day"),
    ] {
        let spec = Spec { game: "war".into(), options: vec![format!("clock={seconds}")] };
        assert_eq!(summary(&spec), [format!("{time} a move")]);
    }
}

#[test]
fn house_rules_are_read_as_people_type_them_and_kept_only_where_they_differ() {
    for (line, options) in [
        ("fleet=2,5,3", "rules=classic fleet=5,3,2 size=8"),
        ("fleet=5, 3, 2, 9", "rules=classic fleet=5,3,2 size=9"),
        ("fleet 5 3 2", "rules=classic fleet=5,3,2 size=8"),
        ("salvo 5,3,2 again=off", "rules=salvo fleet=5,3,2 size=10"),
        ("fleet=5-3-2 touch off again", "rules=classic fleet=5,3,2 touch=off again=on size=8"),
        ("fleet=3,3,2,4,5 touch=on again=off", "rules=classic size=8"),
        ("russian touch=on again=off", "rules=russian touch=on again=off size=10"),
        ("russian fleet=2,1 6", "rules=russian fleet=2,1 size=6"),
        ("fleet=5,4,4,3,3,3,2,2,2,2", "rules=classic fleet=5,4,4,3,3,3,2,2,2,2 size=10"),
    ] {
        assert_eq!(check(&format!("battleships {line}"), Versus::Person).unwrap(), options);
    }
}

#[test]
fn house_rules_that_make_no_sense_are_refused_with_the_reason() {
    for (line, cause) in [
        ("salvo again=on", "does not go with `salvo`"),
        ("fleet=6,2", "1 to 5 cells long, not 6"),
        ("fleet=0", "1 to 5 cells long, not 0"),
        ("fleet=", "not a list of lengths"),
        ("fleet=big", "not a list of lengths"),
        ("fleet=1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "1 to 15 ships, not 16"),
        ("fleet=5,4,4,3,3,3,2,2,2,2 touch=off size=8", "use 10 to 16. That fleet is too tight"),
        ("touch=maybe", "`on` or `off`"),
        ("house", "House rules are options"),
    ] {
        let refusal = check(&format!("battleships {line}"), Versus::Person).unwrap_err();
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
}
