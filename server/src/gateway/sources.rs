//! The list of the page's files.

/// Each path within `web`, with its text.
macro_rules! sources {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../web/", $path))),)*]
    };
}

pub const INDEX: &str = include_str!("../../web/index.html");
pub const PROJECTOR_INDEX: &str = include_str!("../../web/projector/index.html");

/// What only `/screen` loads.
pub const PROJECTOR_SOURCES: &[(&str, &str)] =
    sources!["projector/main.js", "projector/room.js", "projector/room.css",];

/// Stylesheets apply in this order.
pub const SOURCES: &[(&str, &str)] = sources![
    "announcement.js",
    "app.js",
    "art/icon.svg",
    "art/waves.svg",
    "core/changes.js",
    "core/dom.js",
    "core/pace.js",
    "core/places.js",
    "core/route.js",
    "core/session.js",
    "core/socket.js",
    "core/sound.js",
    "core/storage.js",
    "core/taps.js",
    "games/battleships/battle.js",
    "games/battleships/berths.js",
    "games/battleships/board.js",
    "games/battleships/cells.js",
    "games/battleships/drag.js",
    "games/battleships/fleet.js",
    "games/battleships/gunfire.js",
    "games/battleships/index.js",
    "games/battleships/marks.js",
    "games/battleships/placing.js",
    "games/battleships/review.js",
    "games/battleships/seascape.js",
    "games/battleships/ships.js",
    "games/game.js",
    "games/index.js",
    "games/josephus/index.js",
    "games/josephus/ring.js",
    "games/war/cards.js",
    "games/war/index.js",
    "log.js",
    "main.js",
    "news.js",
    "overlays.js",
    "screens/arrival.js",
    "screens/lobby.js",
    "screens/match.js",
    "screens/new-match.js",
    "screens/records.js",
    "screens/replay.js",
    "screens/result.js",
    "screens/screen.js",
    "screens/tournament.js",
    "screens/waiting.js",
    "sheets/chat.js",
    "sheets/commands.js",
    "sheets/link.js",
    "sheets/menu.js",
    "sheets/person.js",
    "tournament/bracket.js",
    "tournament/next.js",
    "tournament/podium.js",
    "tournament/table.js",
    "tournament/words.js",
    "ui/chart.js",
    "ui/controls.js",
    "ui/icons.js",
    "ui/share.js",
    "ui/sheet.js",
    "ui/toast.js",
    "ui/transport.js",
    "ui/words.js",
    "styles/base.css",
    "styles/controls.css",
    "styles/chart.css",
    "styles/overlays.css",
    "styles/lobby.css",
    "styles/tournament.css",
    "styles/match.css",
    "styles/board.css",
    "styles/gunfire.css",
    "styles/battleships.css",
    "styles/war.css",
    "styles/josephus.css",
];
