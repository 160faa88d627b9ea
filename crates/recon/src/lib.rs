//! Reconstructions: steps, suggestions and pictures. `docs/guide/studio.md` is the guide for users.
//!
//! A [`Draft`] is what the user typed, and a [`Recon`] is all that follows from it on a puzzle. Steps,
//! suggestions and the trainer are for the 3×3×3; the rest serves every puzzle.

mod counts;
pub mod cube;
mod draft;
pub mod library;
pub mod limits;
mod link;
mod parsed_text;
pub mod picture;
mod post;
mod recon;
mod rewrite;
mod steps;
mod studio_data;
mod suggest;
pub mod time;
pub mod trainer;

pub use counts::Counts;
pub use cube::pattern;
pub use draft::{Draft, DraftError};
pub use library::OwnAlgorithms;
pub use link::Site;
pub use parsed_text::{Line, ParsedText};
pub use recon::Recon;
pub use rewrite::{Rewrite, RewriteError};
pub use steps::{Icon, Method, Paint, Shape, Step, StepKind};
pub use studio_data::StudioData;
pub use suggest::{Found, Suggestion, SuggestionQuery, continuations, prepare, search};
