//! Long work that must not stall the window: on the async pool, or in a browser's Web Worker.

#[cfg_attr(target_family = "wasm", path = "worker.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "pool.rs")]
mod backend;

use std::time::Duration;

use hypertwist_jobs::Work;
use hypertwist_puzzle::{Job, Status};
use web_time::Instant;

use self::backend::Backend;
use super::redraw::Redraw;

/// Work that is over sooner than this shows no progress bar.
const UNNOTICED: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(40);

/// A job under way. Dropping it cancels the job. Its error is a sentence for the player.
pub struct Task<T> {
    backend: Backend<Result<T, String>>,
    started: Instant,
}

impl<T: Send + 'static> Task<T> {
    /// Work of any length, such as a search.
    pub fn spawn(work: impl Work<Output = T>) -> Self {
        Self::spawn_then(work, Ok)
    }

    /// Work of any length, then short work on its result.
    pub fn spawn_then<W: Work>(
        work: W,
        then: impl FnOnce(W::Output) -> Result<T, String> + Send + 'static,
    ) -> Self {
        Self { backend: Backend::spawn(work, |result| result.and_then(then)), started: Instant::now() }
    }

    /// Short work that needs the game's memory or files. In a browser it holds up the page.
    pub fn local(work: impl FnOnce(&Job) -> Result<T, String> + Send + 'static) -> Self {
        Self { backend: Backend::local(work), started: Instant::now() }
    }

    /// Takes the result out of `slot` once there is one, and until then asks for frames.
    pub fn finish(slot: &mut Option<Self>, redraw: &Redraw) -> Option<Result<T, String>> {
        let result = slot.as_mut()?.backend.poll();
        if result.is_some() {
            *slot = None;
            redraw.keep_drawing();
        } else {
            redraw.wake_every(POLL);
        }
        result
    }

    /// Its progress, once it has run long enough to need showing.
    pub fn status(&self) -> Option<Status> {
        (self.started.elapsed() > UNNOTICED).then(|| self.backend.status())
    }
}
