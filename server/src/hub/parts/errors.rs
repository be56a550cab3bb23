//! What has been refused, and what has gone wrong.

use std::collections::BTreeMap;

use wardroom_protocol::text::printable;
use wardroom_protocol::{Code, LastError, Refusal};

use crate::limits;

/// Owns the counts of refusals, for the metrics, and the last error, for `status`.
#[derive(Debug, Default)]
pub struct ErrorStats {
    /// Since they were last taken. The server has only so many codes.
    refusals: BTreeMap<Code, u64>,
    /// With its Unix time.
    last_error: Option<(String, i64)>,
}

impl ErrorStats {
    pub fn count_refusal(&mut self, refusal: &Refusal) {
        *self.refusals.entry(refusal.code).or_default() += 1;
    }

    pub fn take_refusals(&mut self) -> BTreeMap<Code, u64> {
        std::mem::take(&mut self.refusals)
    }

    pub fn note_error(&mut self, text: &str, unix_time: i64) {
        let text = printable(text).chars().take(limits::ERROR_CHARACTERS).collect();
        self.last_error = Some((text, unix_time));
    }

    pub fn last_error(&self, unix_time: i64) -> Option<LastError> {
        let (text, at) = self.last_error.clone()?;
        Some(LastError { text, seconds_ago: (unix_time - at).try_into().unwrap_or(0) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_error_is_cut_short() {
        let mut stats = ErrorStats::default();
        stats.note_error(&"é".repeat(2 * limits::ERROR_CHARACTERS), 0);
        assert_eq!(stats.last_error(0).unwrap().text, "é".repeat(limits::ERROR_CHARACTERS));
    }
}
