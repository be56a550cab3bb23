//! How friends reach a hosted server.

use core::net::SocketAddr;
use std::sync::{Arc, RwLock};

use wardroom_protocol::TournamentId;

use crate::view::{Invitation, OwnTable};

#[derive(Clone, Debug, Default)]
pub struct HostInfo {
    /// Likeliest to work first.
    pub addresses: Arc<RwLock<Vec<SocketAddr>>>,
    pub is_announced: bool,
    pub takes_browsers: bool,
    pub has_password: bool,
    /// Stands in for the likeliest address in links. It ends in a slash.
    pub public_url: Option<String>,
}

impl HostInfo {
    /// An invitation to `table`, or else to the lobby. `None` if there is no address to give.
    pub(super) fn invitation(&self, table: Option<&OwnTable>) -> Option<Invitation> {
        match table {
            Some(OwnTable { code: Some(code), .. }) => {
                self.link(&format!("?join={code}"), Some(code))
            }
            Some(OwnTable { id, .. }) => self.invitation_to(id.0),
            None => self.link("", None),
        }
    }

    pub(super) fn tournament_invitation(&self, id: TournamentId) -> Option<Invitation> {
        let invitation = self.invitation_to(id.0)?;
        let projector = self.page(invitation.address, "screen");
        Some(Invitation { projector, ..invitation })
    }

    fn page(&self, address: SocketAddr, rest: &str) -> Option<String> {
        let home = self.public_url.clone().unwrap_or_else(|| format!("http://{address}/"));
        self.takes_browsers.then(|| home + rest)
    }

    fn invitation_to(&self, number: u64) -> Option<Invitation> {
        self.link(&format!("?join={number}"), None)
    }

    fn link(&self, query: &str, code: Option<&String>) -> Option<Invitation> {
        let addresses = self.addresses.read().ok()?;
        let (&address, others) = addresses.split_first()?;
        Some(Invitation {
            address,
            other_addresses: others.to_vec(),
            is_announced: self.is_announced,
            link: self.page(address, query),
            code: code.cloned(),
            has_password: self.has_password,
            projector: None,
        })
    }
}
