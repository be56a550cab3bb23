//! Keeps the manual in step with the code, and its links whole.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const LIMITS_HEADING: &str = "# Limits

Each limit is well above real play: a bot that makes legal moves as fast as it can meets none of
them, nor does a classroom behind one address. An IPv6 /64 counts as one address. Loopback is exempt
from the limits on connections and new names, unless `--public-url` is given. A server that runs out
of file descriptors keeps its matches going, and accepts again as connections close.

The page keeps 300 lines of chat and 400 of its log. [Rules](rules.md#options) has the range of each
option. The rest is generated from each crate's `src/limits.rs`.
";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn read(file: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(file)).unwrap().replace("\r\n", "\n")
}

fn inside<'a>(text: &'a str, open: &str, close: char) -> Option<&'a str> {
    Some(text.split_once(open)?.1.split_once(close)?.0)
}

/// Works out a product or a shift, such as `2 * 3600` or `16 << 10`.
fn evaluate(expression: &str) -> u64 {
    if let Some((left, right)) = expression.split_once("<<") {
        return evaluate(left) << evaluate(right);
    }
    let factor = |text: &str| text.trim().replace('_', "").parse::<u64>().expect(expression);
    expression.split('*').map(factor).product()
}

fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// In the largest unit that leaves a whole number.
fn in_units(amount: u64, units: &[(u64, &str)]) -> String {
    let (size, unit) = units.iter().rfind(|(size, _)| amount.is_multiple_of(*size)).unwrap();
    format!("{} {unit}", with_commas(amount / size))
}

fn value_of(name: &str, expression: &str) -> String {
    const TIME: [(u64, &str); 5] =
        [(1, "ms"), (1000, "s"), (60_000, "min"), (3_600_000, "h"), (86_400_000, "d")];
    const SIZE: [(u64, &str); 4] =
        [(1, "bytes"), (1 << 10, "KiB"), (1 << 20, "MiB"), (1 << 30, "GiB")];
    let seconds = inside(expression, "from_secs(", ')').map(|it| 1000 * evaluate(it));
    let millis = seconds.or_else(|| inside(expression, "from_millis(", ')').map(evaluate));
    match (inside(expression, "burst:", ','), millis.map(|it| in_units(it, &TIME))) {
        (Some(burst), Some(time)) => {
            format!("{}, then one in {time}", with_commas(evaluate(burst)))
        }
        (_, Some(time)) => time,
        _ if name.contains("BYTES") => in_units(evaluate(expression), &SIZE),
        _ => with_commas(evaluate(expression)),
    }
}

#[test]
fn the_page_of_limits_says_what_the_code_does() {
    let mut page = LIMITS_HEADING.to_owned();
    for package in ["protocol", "games", "server", "console", "client"] {
        let source = read(format!("{package}/src/limits.rs"));
        for section in source.split("\n// # ").skip(1) {
            let (heading, items) = section.split_once('\n').unwrap();
            writeln!(page, "\n## {heading}\n\n| Limit | Value |\n|---|---|").unwrap();
            for item in items.split(";\n").filter(|item| !item.trim().is_empty()) {
                let (comment, constant) = item.split_once("pub const ").unwrap();
                let words = comment.split_whitespace().filter(|&word| word != "///");
                let (name, expression) = constant.split_once('=').unwrap();
                let (about, value) = (Vec::from_iter(words).join(" "), value_of(name, expression));
                writeln!(page, "| {about} | {value} |").unwrap();
            }
        }
    }
    if env::var_os("WARDROOM_WRITE_TYPES").is_some() {
        fs::write(root().join("docs/limits.md"), &page).unwrap();
    }
    assert!(read("docs/limits.md") == page, "docs/limits.md is stale: see docs/testing.md");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || it == '-').collect()
    };
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|file| file.unwrap().path());
    let pages = docs.chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)));
    for page in pages.filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let text = read(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{} links to {link}", page.display());
            let has_heading =
                || read(&target).lines().any(|it| it.starts_with('#') && anchor(it) == heading);
            assert!(heading.is_empty() || has_heading(), "{} links to {link}", page.display());
        }
    }
}
