//! Lengths of time, as players type and read them.

/// `humantime` can panic on a time of 2⁶⁴ seconds, which takes more than this to write.
const TYPED_BYTES: usize = 20;

/// Reads a plain number of seconds, or a time with units such as `90s` or `1h30m`.
/// `None` unless it is a whole number of seconds.
pub fn read_seconds(typed: &str) -> Option<u32> {
    if typed.len() > TYPED_BYTES {
        return None;
    }
    typed.parse().ok().or_else(|| {
        let time = humantime::parse_duration(typed).ok().filter(|time| time.subsec_nanos() == 0)?;
        time.as_secs().try_into().ok()
    })
}

/// A time in the largest unit that fits it exactly: `90 s`, `2 min`, `1 day`. One minute is `60 s`.
pub fn time_in_words(seconds: u32) -> String {
    const MINUTE: u32 = 60;
    const HOUR: u32 = 60 * MINUTE;
    const DAY: u32 = 24 * HOUR;
    let (count, unit) = match seconds {
        _ if seconds <= MINUTE || !seconds.is_multiple_of(MINUTE) => (seconds, "s"),
        HOUR => (1, "hour"),
        DAY => (1, "day"),
        _ if seconds.is_multiple_of(DAY) => (seconds / DAY, "days"),
        _ if seconds.is_multiple_of(HOUR) => (seconds / HOUR, "hours"),
        _ => (seconds / MINUTE, "min"),
    };
    format!("{count} {unit}")
}
