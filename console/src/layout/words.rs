//! Small helpers for English.

/// `1 card`, `2 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// `1st`, `12th`, `22nd`.
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number / 10 % 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
    };
    format!("{number}{ending}")
}

/// `a, b, c`, or `none`.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}

/// `90 s`, `5 minutes` or `2 days`: a time in its largest handy unit, to the nearest one.
pub fn time_span(seconds: u32) -> String {
    // Each begins where the next would round up to two of it, so that 48 hours are always 2 days.
    let units =
        [(2 * 86_400 - 1800, 86_400, "day"), (2 * 3600 - 30, 3600, "hour"), (120, 60, "minute")];
    match units.into_iter().find(|&(least, ..)| seconds >= least) {
        Some((_, length, unit)) => {
            counted((seconds.saturating_add(length / 2) / length) as usize, unit)
        }
        None => format!("{seconds} s"),
    }
}
