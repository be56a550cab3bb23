//! What scripts rely on in `--json` is still there. `transcript` says how to add a case.
//!
//! Each field must keep its name and type, and the events must come in order, with the same codes,
//! reasons and verdicts. Wording and the computer's choices may differ, and there may be more.

mod course;
mod playback;
mod shapes;
mod store;
mod transcript;

use serde_json::json;

use self::course::follows;
use self::playback::verify;
use self::shapes::Shapes;
use self::transcript::{Action, Transcript, in_parallel};

fn released_shapes() -> Shapes {
    let mut shapes = Shapes::default();
    for step in Transcript::all().into_iter().flat_map(|transcript| transcript.steps) {
        step.output.iter().for_each(|output| shapes.learn(&output.event));
    }
    shapes
}

#[test]
fn this_build_keeps_the_released_fields_and_shapes() {
    let shapes = released_shapes();
    in_parallel(Transcript::all(), |transcript| verify(&transcript, &shapes));
}

#[test]
fn comparing_by_shape_allows_a_computer_that_chooses_differently() {
    let mut reseeded = Transcript::all();
    reseeded.retain_mut(|transcript| match &mut transcript.steps[0].actions[0] {
        Action::Run { arguments, .. } if arguments.contains("--seed ") => {
            *arguments = arguments.replace("--seed ", "--seed 100");
            true
        }
        _ => false,
    });
    assert!(!reseeded.is_empty());
    let shapes = released_shapes();
    in_parallel(reseeded, |transcript| verify(&transcript, &shapes));
}

#[test]
fn a_released_field_that_is_renamed_or_changes_type_is_a_fault() {
    let shapes = released_shapes();
    for (message, fault) in [
        (json!({"event": "welcome", "player": "Ann"}), "(welcome).name is missing"),
        (json!({"event": "turn", "action": "fire"}), "(turn)(fire).shots is missing"),
        (json!({"event": "text", "text": ["Help"]}), "(text).text is an array"),
    ] {
        assert_eq!(shapes.faults(&message), [fault]);
    }
}

#[test]
fn a_new_event_or_field_is_no_fault() {
    let shapes = released_shapes();
    for message in [
        json!({"event": "invented", "name": 1}),
        json!({"event": "welcome", "name": "Ann", "invented": 1}),
    ] {
        assert_eq!(shapes.faults(&message), [""; 0]);
    }
}

#[test]
fn released_events_must_all_come_in_order_whatever_comes_between() {
    let error =
        |code: &str, message: &str| json!({"event": "error", "code": code, "message": message});
    let over = |verified: bool| json!({"event": "over", "verified": verified});
    let released = [error("bad_cell", "Old words."), over(true)];
    let invented = json!({"event": "invented"});
    assert!(follows(&released, &[error("bad_cell", "New words."), invented, over(true)]));
    assert!(!follows(&released, &[over(true)]));
    assert!(!follows(&released, &[over(true), error("bad_cell", "")]));
    assert!(!follows(&released, &[error("not_now", ""), over(true)]));
    assert!(!follows(&released, &[error("bad_cell", ""), over(false)]));
}
