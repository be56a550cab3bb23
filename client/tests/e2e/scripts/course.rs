//! Whether a step took the released course, whatever the wording and the computer's choices.

use serde_json::Value;

/// The fields of an event that the typed lines alone decide.
const DECIDED: [&str; 7] = ["event", "game", "resumed", "action", "code", "reason", "verified"];
/// How many of these a match has depends on how well the computer plays.
const MOVES: [&str; 4] = ["turn", "shot", "round", "count"];

/// Whether `sent` has all that `released` had, in its order. It may have more. Only the first move
/// of each kind in a match counts, and only the first of a run of like errors.
pub fn follows(released: &[Value], sent: &[Value]) -> bool {
    let (mut sent, mut moves, mut previous) = (sent.iter(), Vec::new(), None);
    for event in released {
        let kind = event["event"].as_str().unwrap();
        let outline = DECIDED.map(|field| event.get(field));
        let is_repeat = moves.contains(&outline) || (kind == "error" && previous == Some(outline));
        previous = Some(outline);
        if kind == "start" {
            moves.clear();
        } else if MOVES.contains(&kind) {
            moves.push(outline);
        }
        let is_alike = |other: &Value| {
            DECIDED.iter().all(|field| event.get(field).is_none_or(|value| other[field] == *value))
        };
        if !is_repeat && !sent.any(is_alike) {
            return false;
        }
    }
    true
}
