//! `wardroom advise`: the expert, for a game played elsewhere.

use wardroom_protocol::battleships::Sea;
use wardroom_protocol::text::{fold, printable};
use wardroom_server::Versus;

use super::player::Player;
use crate::console::Typed;
use crate::failure::Failure;
use crate::frontends::Frontend;
use crate::games::{Adviser, read_spec};
use crate::render::Script;

pub fn read_sea(options: &[String]) -> Result<Sea, Failure> {
    let spec = read_spec(options, Versus::Computer).map_err(Failure::usage)?;
    Sea::of(&spec).ok_or_else(|| {
        Failure::usage("`advise` is for Battleships: give options like size=10 or russian.")
    })
}

pub async fn run(player: &mut Player, sea: Sea) -> Result<(), Failure> {
    let mut out = Script::default();
    let mut adviser = Adviser::new(sea, &mut out);
    player.frontend.complete(Adviser::WORDS.to_vec());
    while player.frontend.show(std::mem::take(&mut out).into_blocks()).await.is_ok()
        && let Typed::Line(line) | Typed::Scripted(line) = player.frontend.read().await
    {
        match fold(&printable(&line)).as_str() {
            "quit" | "exit" => break,
            line => adviser.typed(line, &mut out),
        }
    }
    Ok(())
}
