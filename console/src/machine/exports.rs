//! A `backup` or `results` that is under way. The server allows it, and then the session does it.

use wardroom_protocol::{Export, Refusal, Request};

use super::ports::ExportJob;
use crate::error::not_now;

#[derive(Debug, Default)]
pub enum Exports {
    #[default]
    Idle,
    Asking(ExportJob),
    Running,
}

impl Exports {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// Returns what to ask the server.
    pub fn begin(&mut self, job: ExportJob) -> Result<Request, Refusal> {
        if !self.is_idle() {
            return Err(not_now("The last copy is still being made. Wait for it."));
        }
        let export = match job {
            ExportJob::Backup { .. } => Export::Backup,
            ExportJob::Results { .. } => Export::Results,
        };
        *self = Self::Asking(job);
        Ok(Request::Export(export))
    }

    /// Returns the job that may now run.
    pub fn allowed(&mut self) -> Option<ExportJob> {
        let Self::Asking(job) = self else { return None };
        let job = job.clone();
        *self = Self::Running;
        Some(job)
    }

    /// The server has said no, or can no longer be heard.
    pub fn not_allowed(&mut self) {
        if let Self::Asking(_) = self {
            *self = Self::Idle;
        }
    }

    pub fn finished(&mut self) {
        *self = Self::Idle;
    }
}
