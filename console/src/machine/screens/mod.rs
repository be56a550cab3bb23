//! Where the player is. Each screen owns its state; [`Screens`] moves between them.

mod dialog;
mod finished;
mod game_menu;
mod going;
mod leaving;
mod opponent;
mod playing;
mod recap;
mod refusals;
mod router;
mod screen;
mod verdict;
mod watching;

pub use dialog::{Dialog, FLEET_ELSEWHERE};
pub use finished::Finished;
pub use game_menu::GameMenu;
pub use playing::Playing;
pub use refusals::needs_a_screen;
pub use router::{DialogReply, Screens};
pub use screen::Screen;
