//! csTimer's export, which CubeTime writes too.

mod moves;
mod read;
mod write;

use serde::{Deserialize, Serialize};

use super::SolveKind;
pub(super) use read::read;
pub use write::{CSTIMER_ADVICE, to_cstimer};

/// What csTimer has no field for. It stands in a list's entry in `sessionData`, under `hypertwist`.
#[derive(Serialize, Deserialize)]
struct Extras {
    format: u32,
    puzzle: String,
    kind: SolveKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    /// The date and milliseconds of each, which stay true when csTimer deletes other solves.
    unranked: Vec<(i64, u64)>,
    /// Whether the moves are under csTimer's names. Without it they are under ours.
    #[serde(default)]
    translated: bool,
}

impl Extras {
    const FORMAT: u32 = 1;
}
