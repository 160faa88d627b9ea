//! Long work that must not stall the window: on the async pool, or in a browser's Web Worker.

mod built;
#[cfg_attr(target_family = "wasm", path = "worker.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "pool.rs")]
mod side;

use std::time::Duration;

use hypertwist_puzzle::{Job, Status};
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_time::Instant;

pub use self::built::Built;
use self::side::Underway;
use crate::redraw::Redraw;

/// Work that is over sooner than this shows no progress bar.
const UNNOTICED: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(40);

/// What can be sent to a worker and back.
pub trait Portable: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Portable for T {}

/// Work that knows only its input, and touches none of the player's files. The error is a sentence.
type Work<I, O> = fn(I, &Job) -> Result<O, String>;

/// A job under way. Dropping it cancels the job.
pub struct Running<T> {
    underway: Underway<T>,
    started: Instant,
}

impl<T: Portable> Running<Result<T, String>> {
    /// Work of any length, such as a search.
    pub fn apart<I: Portable>(input: I, work: Work<I, T>) -> Self {
        Self::apart_then(input, work, |result| result)
    }
}

impl<T: Send + 'static> Running<T> {
    /// Short work that needs the game's memory or files. In a browser it holds up the page.
    pub fn start(work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        Self { underway: Underway::here(work), started: Instant::now() }
    }

    /// Work of any length, then short work on its result.
    pub fn apart_then<I: Portable, O: Portable>(
        input: I,
        work: Work<I, O>,
        then: impl FnOnce(Result<O, String>) -> T + Send + 'static,
    ) -> Self {
        Self { underway: Underway::apart(input, work, then), started: Instant::now() }
    }

    /// Takes the result out of `slot` once there is one, and until then asks for frames.
    pub fn finish(slot: &mut Option<Self>, redraw: &mut Redraw) -> Option<T> {
        let result = slot.as_mut()?.underway.poll();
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
        (self.started.elapsed() > UNNOTICED).then(|| self.underway.status())
    }
}
