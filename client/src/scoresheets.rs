//! The files that `contest --save` writes and `replay` reads.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use wardroom_games::catalog::Scoresheet;
use wardroom_protocol::Seat;

use crate::failure::Failure;
use crate::limits;

pub struct Folder {
    path: PathBuf,
    /// The highest number in a file's name, so that no earlier match is replaced.
    last: u64,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let files = fs::create_dir_all(path)
            .and_then(|()| fs::read_dir(path))
            .map_err(|cause| unwritable(path, &cause))?;
        let number =
            |file: fs::DirEntry| file.file_name().to_str()?.split('-').next()?.parse::<u32>().ok();
        Ok(Self {
            path: path.to_owned(),
            last: files.flatten().filter_map(number).max().unwrap_or(0).into(),
        })
    }

    /// The file's name says who lost.
    pub fn save(&mut self, sheet: &Scoresheet) -> Result<(), Failure> {
        let name = |seat: Seat| -> String {
            let words = sheet.names[seat]
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty());
            let letters: Vec<char> = words.collect::<Vec<_>>().join("_").chars().collect();
            letters[letters.len().saturating_sub(24)..].iter().collect()
        };
        let result = match sheet.outcome.winner() {
            Some(winner) => format!("{}-lost-to-{}", name(winner.other()), name(winner)),
            None => format!("{}-drew-with-{}", name(Seat::First), name(Seat::Second)),
        };
        self.last += 1;
        let path = self.path.join(format!("{:04}-{result}.txt", self.last));
        File::create_new(&path)
            .and_then(|mut file| file.write_all(sheet.to_string().as_bytes()))
            .map_err(|cause| unwritable(&path, &cause))
    }
}

fn unwritable(path: &Path, cause: &io::Error) -> Failure {
    Failure::new(format!("Cannot save to {}: {cause}.", path.display()))
}

pub fn read(path: &Path) -> Result<Scoresheet, Failure> {
    let mut bytes = Vec::new();
    let sheet = match File::open(path)
        .and_then(|file| file.take(limits::SCORESHEET_BYTES + 1).read_to_end(&mut bytes))
    {
        Ok(size) if size as u64 > limits::SCORESHEET_BYTES => Err(format!(
            "it is over {} MiB, which no saved match is",
            limits::SCORESHEET_BYTES >> 20
        )),
        Ok(_) => Scoresheet::read(&String::from_utf8_lossy(&bytes)),
        Err(cause) => Err(cause.to_string()),
    };
    sheet.map_err(|cause| Failure::new(format!("Cannot replay {}: {cause}.", path.display())))
}
