//! Leaves the comments and indentation out of a script or a stylesheet, which are a third of it.
//!
//! Only whole lines go, and their line breaks stay, so an error's line number is the source's.
//! That is safe while no string runs over a line's end, which a test checks.

pub fn compact(source: &str) -> String {
    let mut is_in_comment = false;
    let lines = source.lines().map(str::trim_start).map(|line| {
        if !is_in_comment && !line.starts_with("/*") {
            return if line.starts_with("//") { "" } else { line };
        }
        let after = line.split_once("*/").map(|(_, after)| after);
        is_in_comment = after.is_none();
        after.unwrap_or_default()
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::super::sources::{PROJECTOR_SOURCES, SOURCES};
    use super::*;

    #[test]
    fn comments_go_and_code_keeps_its_line() {
        let source = "// a\n/**\n * b\n */\n\tf(\"//\");\n\t/** @type {T} */ (x).y;\n\t* {\n";
        assert_eq!(compact(source), "\n\n\n\nf(\"//\");\n (x).y;\n* {\n");
    }

    #[test]
    fn no_string_runs_over_the_end_of_a_line() {
        for (path, text) in SOURCES.iter().chain(PROJECTOR_SOURCES) {
            for line in compact(text).lines() {
                let backticks = line.replace("\"`\"", "").matches('`').count();
                assert!(backticks % 2 == 0 && !line.ends_with('\\'), "{path}: {line}");
            }
        }
    }
}
