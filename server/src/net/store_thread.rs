//! The thread that owns the store.

use std::path::{Path, PathBuf};
use std::{io, thread};

use tokio::sync::mpsc;

use super::health::{ProbeReply, Unhealthy};
use crate::records::{Receipt, Work};
use crate::store::{Store, StoreError};

pub enum Job {
    Commit(Work),
    Probe(ProbeReply),
}

/// The driver's end. There is one job of each kind at a time, so neither queue fills.
pub struct StoreThread {
    jobs: std::sync::mpsc::SyncSender<Job>,
    receipts: mpsc::Receiver<Result<Receipt, StoreError>>,
    path: PathBuf,
}

impl StoreThread {
    pub fn spawn(mut store: Store, path: &Path) -> io::Result<Self> {
        let (jobs, queued) = std::sync::mpsc::sync_channel(2);
        let (done, receipts) = mpsc::channel(1);
        thread::Builder::new().name("store".to_owned()).spawn(move || {
            for job in queued {
                match job {
                    Job::Commit(work) => drop(done.blocking_send(store.commit(work))),
                    Job::Probe(reply) => {
                        let probed = store.probe();
                        let probed = probed.inspect_err(|error| tracing::warn!("{error}"));
                        let _ = reply.send(probed.map_err(|_| Unhealthy::Unwritable));
                    }
                }
            }
            // `close` takes the end of the receipts to mean that the file is closed.
            drop(store);
        })?;
        Ok(Self { jobs, receipts, path: path.to_owned() })
    }

    /// If the thread has died, [`receipt`](Self::receipt) says so.
    pub fn send(&self, job: Job) {
        let _ = self.jobs.send(job);
    }

    /// The result of the oldest commit. Cancelling the wait loses nothing.
    pub async fn receipt(&mut self) -> Result<Receipt, StoreError> {
        let receipt = self.receipts.recv().await;
        receipt.unwrap_or_else(|| Err(StoreError::unwritable(&self.path, "its thread has stopped")))
    }

    /// Waits until the file is closed.
    pub async fn close(self) {
        let Self { jobs, mut receipts, .. } = self;
        drop(jobs);
        while receipts.recv().await.is_some() {}
    }
}
