//! Weighs all the evidence about a match that the player had a seat in.

use crate::Chore;
use crate::machine::client_match::ClientMatch;
use crate::machine::context::Context;
use crate::machine::ledger::{self, TranscriptCheck};
use crate::machine::own_fleet::OwnFleet;
use crate::view::{News, Verdict};

/// Gives the verdict, and deletes the files that were kept for it. `sent` holds this run's moves.
pub fn conclude(
    cx: &mut Context,
    current: &ClientMatch,
    check: &mut TranscriptCheck,
    fleet: &OwnFleet,
    sent: &[(u32, Vec<u8>)],
) -> Verdict {
    let Some(name) = ledger::name(&cx.settings, current.info()) else { return Verdict::NotChecked };
    let has_gone_back = check.caught_up();
    if current.sealed().is_some() {
        if has_gone_back && !fleet.is_open() {
            cx.emit(News::SealedWentBack);
        }
        cx.chore(Chore::DeleteFleet(name.clone()));
    }
    cx.chore(Chore::DeleteLedger(name));
    fleet.verdict(check.verdict(current.audit(cx, sent)))
}
