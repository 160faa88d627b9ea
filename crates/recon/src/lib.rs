//! Reconstructions: steps, suggestions and pictures. `docs/studio.md` is the guide for users.
//!
//! A [`Draft`] is what the user typed, and a [`Recon`] is all that follows from it on a puzzle. Steps,
//! suggestions and the trainer are for the 3×3×3; the rest serves every puzzle.

mod counts;
mod draft;
pub mod limits;
mod link;
mod rewrite;
mod script;
pub mod time;

pub use counts::Counts;
pub use draft::{Draft, DraftError};
pub use link::Site;
pub use rewrite::{Rewrite, RewriteError};
pub use script::{Line, Script};
