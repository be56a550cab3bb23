//! Carries out `backup` and `results`, which read the server's store in the home folder.

use std::fs::File;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use wardroom_console::ExportJob;
use wardroom_console::view::Report;
use wardroom_protocol::{Code, Refusal};
use wardroom_server::{backup, results};

use crate::home::Home;

/// Without it, Excel reads a UTF-8 file as some other encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// It blocks for as long as the copy takes.
pub fn run(home: &Home, job: &ExportJob) -> Result<Report, Refusal> {
    let store = home.server_store();
    match job {
        ExportJob::Backup { file } => {
            save(file, |path| backup::write(&store, &home.key_text()?, path))
        }
        ExportJob::Results { file: Some(file) } => save(file, |path| {
            let csv = [BYTE_ORDER_MARK, &results::csv(&store)?].concat();
            // It gets its name only once all of it is on disk.
            let mut file = tempfile::Builder::new()
                .make_in(path.parent().unwrap_or(path), |it| File::create_new(it))?;
            file.write_all(csv.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist_noclobber(path)?;
            Ok(csv.len() as u64)
        }),
        ExportJob::Results { file: None } => results::csv(&store)
            .map(|csv| Report::Results { csv })
            .map_err(|cause| Code::Failed.refuse(format!("Cannot read the results: {cause}."))),
    }
}

/// `write` returns the file's size.
fn save(typed: &str, write: impl FnOnce(&Path) -> io::Result<u64>) -> Result<Report, Refusal> {
    let saved = path::absolute(expand_tilde(typed)).and_then(|path| {
        Ok(Report::Saved { bytes: write(&path)?, file: path.display().to_string() })
    });
    saved.map_err(|cause| {
        Code::BadFile.refuse(match cause.kind() {
            io::ErrorKind::AlreadyExists => format!("{typed} exists already. Choose another name."),
            _ => format!("Cannot save {typed}: {cause}."),
        })
    })
}

/// No shell has seen a line typed at the host's prompt.
fn expand_tilde(typed: &str) -> PathBuf {
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}
