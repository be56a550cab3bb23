//! Finds out whether a move could be saved now, by saving something.

use tokio::sync::{Mutex, oneshot};
use tokio::time::{Instant, timeout};

use crate::limits;

/// Why moves cannot be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unhealthy {
    /// The store refused a write.
    #[error("The store cannot be written. The server's log says why.")]
    Unwritable,
    /// The store is taking too long.
    #[error("The store has not answered for several seconds.")]
    Stalled,
    /// The server has stopped, or is stopping.
    #[error("The server is stopping.")]
    Stopped,
}

/// Where the store's thread sends the result of a probe.
pub type ProbeReply = oneshot::Sender<Result<(), Unhealthy>>;

/// However many callers ask, there is one probe at a time, and they share its result.
#[derive(Debug, Default)]
pub struct Health(Mutex<Probes>);

#[derive(Debug, Default)]
struct Probes {
    /// It outlives a caller who gives up waiting.
    running: Option<oneshot::Receiver<Result<(), Unhealthy>>>,
    last: Option<(Instant, Result<(), Unhealthy>)>,
}

impl Health {
    /// `start` hands a probe to the store.
    pub async fn check<F: Future>(
        &self,
        start: impl FnOnce(ProbeReply) -> F,
    ) -> Result<(), Unhealthy> {
        let check = async {
            let mut probes = self.0.lock().await;
            if let Some((_, result)) =
                probes.last.filter(|(at, _)| at.elapsed() < limits::HEALTH_CHECK_AGE)
            {
                return result;
            }
            // One that ended with nobody waiting may have done so long ago.
            probes.running.take_if(|running| !running.is_empty());
            let running = match &mut probes.running {
                Some(running) => running,
                none => {
                    let (reply, running) = oneshot::channel();
                    start(reply).await;
                    none.insert(running)
                }
            };
            let result = running.await.unwrap_or(Err(Unhealthy::Stopped));
            *probes = Probes { running: None, last: Some((Instant::now(), result)) };
            result
        };
        timeout(limits::HEALTH_CHECK_TIME, check).await.unwrap_or(Err(Unhealthy::Stalled))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_result_is_used_again_for_a_moment_and_a_silent_store_is_stalled() {
        let health = Health::default();
        let answer = |result| move |reply: ProbeReply| std::future::ready(reply.send(result));
        assert_eq!(health.check(answer(Ok(()))).await, Ok(()));
        assert_eq!(health.check(answer(Err(Unhealthy::Unwritable))).await, Ok(()));
        tokio::time::sleep(limits::HEALTH_CHECK_AGE).await;
        let (started, mut unanswered) = (Instant::now(), None);
        let result = health.check(|reply| std::future::ready(unanswered.replace(reply))).await;
        assert_eq!(
            (result, started.elapsed()),
            (Err(Unhealthy::Stalled), limits::HEALTH_CHECK_TIME)
        );
    }
}
