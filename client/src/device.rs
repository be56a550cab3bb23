//! What a console asks of this machine: its home folder, its threads, and any server that it hosts.

use tokio::task::spawn_blocking;
use wardroom_console::games::CoachJob;
use wardroom_console::session::Device;
use wardroom_console::view::{Event, Report};
use wardroom_console::{Chore, ExportJob, Input};
use wardroom_protocol::{Code, Refusal};
use wardroom_server::Handle;

use crate::export;
use crate::home::Home;

#[derive(Default)]
pub struct ThisMachine {
    /// Where the name, the ledgers and the fleets are kept. Without it, nothing is.
    pub home: Option<Home>,
    /// The server that stops when the session does.
    pub hosted: Option<Handle>,
}

impl ThisMachine {
    pub fn at(home: &Home) -> Self {
        Self { home: Some(home.clone()), hosted: None }
    }
}

impl Device for ThisMachine {
    fn coach(job: CoachJob<Event>) -> impl Future<Output = Option<Event>> + Send + 'static {
        wardroom_server::in_background(job)
    }

    fn export(&self, job: ExportJob) -> impl Future<Output = Result<Report, Refusal>> + use<> {
        let home = self.home.clone();
        async move {
            let exported = spawn_blocking(move || Some(export::run(&home?, &job))).await;
            exported
                .ok()
                .flatten()
                .unwrap_or_else(|| Err(Code::Failed.refuse("Nothing was copied.")))
        }
    }

    async fn carry_out(&mut self, chore: Chore) -> Result<Option<Input>, String> {
        if let (Chore::CountOthers(name), Some(server)) = (&chore, &self.hosted) {
            return Ok(Some(Input::OthersPlaying(server.others_playing(name).await)));
        }
        let Some(home) = &self.home else { return Ok(None) };
        match chore {
            Chore::CountOthers(_) => return Ok(Some(Input::OthersPlaying(0))),
            Chore::LoadLedger(name) => {
                return Ok(Some(Input::LedgerLoaded(home.ledgers().load(&name))));
            }
            Chore::LoadFleet(name) => {
                return Ok(Some(Input::FleetLoaded(home.fleets().load(&name).map(Box::new))));
            }
            Chore::SaveLedger(name, ledger) => home.ledgers().save(&name, &ledger),
            Chore::SaveFleet(name, file) => {
                let fleets = home.fleets();
                let saved = spawn_blocking(move || fleets.save(&name, &file)).await;
                saved.unwrap_or_else(|panic| Err(panic.into())).map_err(|cause| {
                    format!(
                        "Cannot save your sealed fleet in {}: {cause}. Nothing was sent. \
                         Mend that, and join again to go on.",
                        home.path().display()
                    )
                })?;
            }
            Chore::DeleteLedger(name) => home.ledgers().delete(&name),
            Chore::DeleteFleet(name) => home.fleets().delete(&name),
            Chore::PruneLedgers { prefix, player, keep } => {
                return Ok(Some(Input::LedgersPruned(
                    home.ledgers().prune(&prefix, &player, &keep),
                )));
            }
            Chore::RememberName(name) => home.remember_name(&name),
            Chore::RememberBell(is_on) => home.remember_bell(is_on),
        }
        Ok(None)
    }
}
