//! What the local front end hands to its threads.

use std::sync::{Arc, Mutex};

use tokio::sync::oneshot;

/// For the writing thread, in order.
pub enum Job {
    Print(String),
    /// Show the prompt and read one line.
    Read,
    /// Leave the terminal as it was found, then reply.
    Finish(oneshot::Sender<()>),
}

/// The words that tab completes.
pub type Vocabulary = Arc<Mutex<Vec<&'static str>>>;
