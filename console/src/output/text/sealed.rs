//! Sentences about sealed fleets.

use crate::view::Objection;

pub fn objection(objection: &Objection) -> String {
    match objection {
        Objection::OtherRules => "The server has changed this match's rules.".to_owned(),
        Objection::OtherFleet => {
            "The server does not have the fleet that this device sealed for this match.".to_owned()
        }
        Objection::NoSuchVolley => {
            "The server asked about cells that could not be fired at.".to_owned()
        }
        Objection::Differs { step } => {
            format!("The server's move {step} does not fit the rules and your fleet.")
        }
        Objection::OtherVolley { step, saved, told } => {
            format!("The server says that move {step} was at {told}, but it was at {saved}.")
        }
        Objection::AskedTwice { step, answered } => {
            format!("The server asked about other cells for move {step}, which was at {answered}.")
        }
        Objection::Unsaved { step } => {
            format!("The server's move {step} is not among those that this device saved.")
        }
        Objection::WentBack => {
            "The server has gone back to an earlier move, as it does when a backup is \
            restored. A sealed match cannot go on from there."
                .to_owned()
        }
        Objection::PlaysOn => {
            "The server goes on with this match after your fleet was revealed.".to_owned()
        }
    }
}
