//! `wardroom josephus`: the Josephus permutation, or its survivor.

use std::io::{self, BufWriter, Write};

use wardroom_games::josephus::counting::{removal_order, survivor_index};
use wardroom_protocol::text::printable;

use crate::cli::JosephusArgs;
use crate::failure::Failure;

pub fn run(args: &JosephusArgs) -> Result<(), Failure> {
    Failure::of_printing(print(args, BufWriter::new(io::stdout().lock())))
}

fn print(args: &JosephusArgs, mut out: impl Write) -> io::Result<()> {
    let &JosephusArgs { ref items, count, start, skip, survivor } = args;
    let count = count.map_or(items.len(), |count| count as usize);
    let print_item = |index: usize| match items.get(index) {
        Some(item) => writeln!(out, "{}", printable(item)),
        None => writeln!(out, "{}", index + 1),
    };
    if survivor {
        survivor_index(count, start, skip).into_iter().try_for_each(print_item)?;
    } else {
        removal_order(count, start, skip).try_for_each(print_item)?;
    }
    out.flush()
}
