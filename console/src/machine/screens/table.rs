//! The player's own table, waiting for a friend.

use wardroom_games::catalog::Versus;
use wardroom_protocol::{OpenTable, Spec};

use crate::machine::context::Context;
use crate::view::{OwnTable, Setup};

pub struct Table {
    spec: Spec,
    view: OwnTable,
}

impl Table {
    pub fn new(table: OpenTable, code: Option<String>) -> Self {
        let view = OwnTable { id: table.id, setup: Setup::from(&table.spec), code };
        Self { spec: table.spec, view }
    }

    pub fn view(&self) -> &OwnTable {
        &self.view
    }

    /// A server of the first release closes a table with its connection, so this opens another.
    pub fn reopen(&self, cx: &mut Context) {
        cx.connection.begin(self.spec.clone(), Versus::Person);
    }
}
