//! The 3×3×3's two-phase and optimal searches.
//!
//! The *subgroup* is what turns of the top and bottom and half turns of the sides can solve. Phase one
//! brings a cube into it, and phase two finishes within it. `docs/internals/solvers.md` describes the method.

mod cosets;
mod cpu;
mod moves;
mod order;
mod search;
mod symmetry;
mod tables;
mod workers;

pub use crate::search::{Outcome, Search, StopCondition};
pub use crate::tables::{Size, Tables};
