//! `wardroom join`: a seat at somebody else's server.

use super::Player;
use crate::console::{Intent, Venue};
use crate::failure::Failure;
use crate::session::{Address, Link, Session, dial};

pub async fn run(player: &mut Player, address: Option<Address>) -> Result<(), Failure> {
    let key = player.home.key()?;
    let address =
        address.ok_or_else(|| Failure::usage("Give the address that the host printed."))?;
    let dialled = dial(&address, &key).await.map_err(Failure::new)?;
    if player.home.key_has_changed(&dialled.address.to_string(), dialled.server) {
        let text = format!(
            "{} has a new key: it is not the server that you met there before.",
            dialled.address
        );
        player.tell(|out| out.notice("new_server_key", &text)).await;
    }
    let settings = player.settings(Venue::Visiting, Intent::Lobby, dialled.server.to_string());
    let session = Session {
        link: Link::over_tcp(dialled, key),
        home: Some(player.home.clone()),
        hosted: None,
    };
    session.run(settings, &mut player.frontend).await
}
