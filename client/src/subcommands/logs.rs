//! Logs go to stderr, and never into a player's terminal.

use std::env;
use std::io::{self, IsTerminal};
use std::sync::{PoisonError, RwLock};

use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::{DefaultFields, Writer};
use tracing_subscriber::fmt::{self, FormatFields};
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;
use wardroom_server::Handle;

use super::log_queue::{Flush, LogQueue};

/// The latest server in this process, whose `status` shows the last warning or error.
static SERVER: RwLock<Option<Handle>> = RwLock::new(None);

/// For `serve`, which has no player. Keep the result until the end.
pub fn always() -> Option<Flush> {
    start(Some(asked_for().unwrap_or_else(|| Targets::new().with_default(LevelFilter::INFO))))
}

/// Only if `RUST_LOG` asks, and stderr goes somewhere else.
pub fn if_redirected() -> Option<Flush> {
    start(asked_for().filter(|_| !io::stderr().is_terminal()))
}

pub fn tell_errors_to(server: &Handle) {
    *SERVER.write().unwrap_or_else(PoisonError::into_inner) = Some(server.clone());
}

fn asked_for() -> Option<Targets> {
    env::var("RUST_LOG").ok()?.parse().ok()
}

fn start(filter: Option<Targets>) -> Option<Flush> {
    let lines = filter.map(|filter| {
        let (queue, flush) = LogQueue::start(io::stderr());
        let layer = fmt::layer().with_writer(queue).with_target(false).log_internal_errors(false);
        (layer.with_filter(filter), flush)
    });
    let (lines, flush) = lines.unzip();
    tracing_subscriber::registry()
        .with(lines)
        .with(LastError.with_filter(LevelFilter::WARN))
        .init();
    flush
}

struct LastError;

impl<S: Subscriber> Layer<S> for LastError {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut text = String::new();
        let server = SERVER.read().unwrap_or_else(PoisonError::into_inner).clone();
        if let Some(server) = server
            && DefaultFields::new().format_fields(Writer::new(&mut text), event).is_ok()
        {
            server.note_error(text);
        }
    }
}
