//! The server's Prometheus metrics. No label holds anything that a player typed.

use std::time::Duration;

use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use wardroom_protocol::Code;

use crate::hub::{Census, Hub};
use crate::records::{Record, Work};

/// One metric for each value of one label.
type By<M> = Family<[(&'static str, &'static str); 1], M>;

/// Counters are kept as things happen. Gauges are read when somebody asks.
#[derive(Debug)]
pub struct Metrics {
    registry: Registry,
    connections: Gauge,
    people: By<Gauge>,
    tables: Gauge,
    matches: Gauge,
    computer_queue: Gauge,
    moves: Counter,
    finished: By<Counter>,
    refusals: By<Counter>,
    commit_seconds: Histogram,
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("wardroom");
        let all = &mut registry;
        // From a quarter of a millisecond to four seconds.
        let commit_times = Histogram::new(exponential_buckets(0.000_25, 2.0, 15));
        Self {
            connections: add(all, "connections", "Open sockets", Gauge::default()),
            people: add(all, "people", "Players logged in, by door", By::default()),
            tables: add(all, "tables", "Tables with a free seat", Gauge::default()),
            matches: add(all, "matches", "Matches being played", Gauge::default()),
            computer_queue: add(all, "computer_queue", "Moves to choose", Gauge::default()),
            moves: add(all, "moves", "Moves made", Counter::default()),
            finished: add(all, "matches_finished", "Matches ended, by reason", By::default()),
            refusals: add(all, "refusals", "Requests and callers refused, by code", By::default()),
            commit_seconds: add(all, "commit_seconds", "Time to save a transaction", commit_times),
            registry,
        }
    }

    pub fn count_work(&self, work: &Work) {
        let mut moves = 0;
        for record in &work.records {
            match record {
                Record::Moved { .. } => moves += 1,
                Record::Finished { ruling, .. } => {
                    self.finished
                        .get_or_create(&[("reason", ruling.outcome.reason.as_str())])
                        .inc();
                }
                _ => {}
            }
        }
        self.moves.inc_by(moves);
    }

    pub fn count_commit(&self, time: Duration) {
        self.commit_seconds.observe(time.as_secs_f64());
    }

    pub fn count_refusals(&self, code: Code, count: u64) {
        self.refusals.get_or_create(&[("code", code.as_str())]).inc_by(count);
    }

    /// All of them, in the OpenMetrics text format.
    pub fn encode(&self, hub: &mut Hub, connections: usize) -> String {
        let Census { people, tables, matches } = hub.census();
        for (door, count) in
            [("client", people.client), ("browser", people.browser), ("text", people.text)]
        {
            self.people.get_or_create(&[("door", door)]).set(count.into());
        }
        self.connections.set(connections as i64);
        self.tables.set(tables.into());
        self.matches.set(matches.into());
        self.computer_queue.set(hub.ai_backlog() as i64);
        hub.take_refusals().into_iter().for_each(|(code, count)| self.count_refusals(code, count));

        let mut encoded = String::new();
        text::encode(&mut encoded, &self.registry).expect("writing to memory cannot fail");
        encoded
    }
}
