//! `wardroom restore`: puts a backup in the home folder.

use std::io::{self, Write};
use std::path::Path;

use wardroom_server::backup;

use crate::failure::Failure;
use crate::home::{Home, read_key};

pub fn run(file: &Path) -> Result<(), Failure> {
    let home = Home::open()?;
    let folder = home.path().display();
    let failed = |cause: &str| {
        Failure::new(format!("Cannot restore {}: {}.", file.display(), cause.trim_end_matches('.')))
    };
    let key_text = backup::key_in(file).map_err(|cause| failed(&cause.to_string()))?;
    let key = read_key(key_text.as_bytes()).ok_or_else(|| failed("its key is damaged"))?;
    // The key that is there may hold its owner's names on other servers.
    if home.key_or(&key_text)?.public() != key.public() {
        return Err(failed(&format!(
            "{folder} has another key. Set WARDROOM_HOME to a new folder"
        )));
    }
    let replaced = backup::restore(file, &home.server_store());
    #[cfg(unix)]
    home.adopt_files().map_err(|cause| {
        failed(&format!("{folder} has files that its owner cannot be given ({cause})"))
    })?;
    let mut report = format!("Restored to {folder}. Start the server, and its matches go on.");
    report += "\nResults, bans and renames since the backup are undone.";
    if let Some(aside) = replaced.map_err(|cause| failed(&cause.to_string()))? {
        report += &format!("\nThe store that was there is kept as {}.", aside.display());
    }
    let _ = writeln!(io::stdout(), "{report}");
    Ok(())
}
