//! `wardroom join`: a seat at somebody else's server.

use wardroom_console::address::Address;
use wardroom_console::error::{NEW_KEY, not_understood};
use wardroom_console::phrase::Phrase;
use wardroom_console::session::Session;
use wardroom_console::view::{Choice, Event, FoundServer, Menu, News, Prompt, Remark};
use wardroom_console::{Intent, Mode, Settings, read_choice, unless_back};
use wardroom_protocol::{Password, Purpose, Refusal, SecretKey};

use super::player::Player;
use crate::device::ThisMachine;
use crate::discovery::{self, Announcement};
use crate::failure::Failure;
use crate::home::Home;
use crate::remote::{Remote, ServerConnection, dial, dial_announced};

const WHAT_TO_TRY: &str = "Try `wardroom join ADDRESS` with the address that the host printed. \
    Check that the host's firewall lets Wardroom in, and that neither of you is on guest Wi-Fi.";

/// What a player has given for getting in.
pub struct Entry {
    password: Option<Password>,
    trusts_new_key: bool,
}

impl Entry {
    /// An empty variable gives no password.
    pub fn new(password: Option<String>, trusts_new_key: bool) -> Self {
        Self { password: password.filter(|it| !it.is_empty()).map(Password::new), trusts_new_key }
    }

    /// Adds what this server may be given to `settings`. A new key is remembered only once it is
    /// trusted, and until then it gets no password.
    pub fn admit(
        self,
        home: &Home,
        key: &SecretKey,
        connection: &ServerConnection,
        settings: Settings,
    ) -> Result<Settings, Failure> {
        let withholds_password =
            home.has_other_key(&connection.address, connection.server) && !self.trusts_new_key;
        match (withholds_password, &self.password) {
            (true, Some(_)) => return Err(Failure::new(NEW_KEY)),
            (true, None) => {}
            (false, _) => home.remember_key(&connection.address, connection.server),
        }
        Ok(Settings {
            password: self.password,
            withholds_password,
            lock_key: key.lock_key(connection.server),
            ..settings
        })
    }
}

pub async fn run(
    player: &mut Player,
    address: Option<Address>,
    mut entry: Entry,
) -> Result<(), Failure> {
    let key = player.home.key()?;
    let connection = match address {
        Some(address) => Some(dial(&address, &key, Purpose::Play).await.map_err(Failure::new)?),
        None => find(player, &key).await?,
    };
    let Some(connection) = connection else { return Ok(()) };
    if player.home.has_other_key(&connection.address, connection.server) {
        player.tell(News::NewServerKey { address: connection.address.to_string() }).await;
        if !entry.trusts_new_key && player.is_at_terminal() {
            if player.ask(&[Prompt::TrustNewKey.into()], read_consent).await != Some(true) {
                return Ok(());
            }
            entry.trusts_new_key = true;
        }
    }
    let table = player.table.take().or_else(|| connection.address.table.clone());
    let intent = table.map_or(Intent::Lobby, Intent::Join);
    let settings = Settings {
        is_operator: connection.server == key.public(),
        ..player.settings(Mode::Join, intent, connection.server.to_string())
    };
    let settings = entry.admit(&player.home, &key, &connection, settings)?;
    let session = Session::new(Remote::new(connection, key), ThisMachine::at(&player.home));
    Ok(player.play(session, settings).await?)
}

fn read_consent(line: &str) -> Result<bool, Refusal> {
    match Phrase::new(line).order()? {
        "y" | "yes" => Ok(true),
        "" | "n" | "no" => Ok(false),
        _ => Err(not_understood("Answer `y` or `n`.")),
    }
}

/// Searches the local network. `None` if the player leaves without choosing a server.
async fn find(player: &mut Player, key: &SecretKey) -> Result<Option<ServerConnection>, Failure> {
    player.tell(Remark::Searching).await;
    let cannot_search =
        |cause| Failure::new(format!("Cannot search the network ({cause}). {WHAT_TO_TRY}"));
    let servers = discovery::search(None).await.map_err(cannot_search)?;
    let chosen = match servers.as_slice() {
        [] => {
            let cause = format!("No server was found on this network. {WHAT_TO_TRY}");
            return Err(Failure::new(cause));
        }
        [only] => Some(only),
        several => choose(player, several).await,
    };
    let Some(chosen) = chosen else { return Ok(None) };
    let connection = dial_announced(chosen, key, Purpose::Play).await.map_err(Failure::new)?;
    let found =
        FoundServer { address: connection.address.to_string(), label: chosen.label.clone() };
    player.tell(Remark::Found(found)).await;
    Ok(Some(connection))
}

async fn choose<'a>(player: &mut Player, servers: &'a [Announcement]) -> Option<&'a Announcement> {
    let describe = |server: &Announcement| FoundServer {
        address: server.addresses().first().map(Address::to_string).unwrap_or_default(),
        label: server.label.clone(),
    };
    let found: Vec<FoundServer> = servers.iter().map(describe).collect();
    let menu = Menu {
        question: "Which server?",
        choices: found.iter().map(|server| Choice::new(&server.address, &server.label)).collect(),
        default: "1".to_owned(),
    };
    let question = [Prompt::Menu(menu.clone()).into(), Event::Servers(found)];
    let chosen = player.ask(&question, |line| unless_back(line, |line| read_choice(line, &menu)));
    let chosen = chosen.await?;
    player.is_going_back = chosen.is_none();
    servers.get(chosen?)
}
