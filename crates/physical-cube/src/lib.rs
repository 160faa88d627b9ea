//! A real cube's colours: entering, checking and following a solution.
//!
//! The player paints a [`FaceletInput`], face by face along a [`ScanOrder`]. [`FaceletInput::check`] gives a
//! [`Cube`] or an [`InvalidCube`]. A [`Guide`] then leads through the solution, with an [`Arrow`] for each move.
//!
//! Colours are the real cube's, in whatever scheme it has; only [`Cube::state`] is relabelled into the puzzle's
//! own scheme. Sticker positions are those of the cube as it is held when its first face is entered.

mod arrow;
mod check;
mod cube;
mod fixes;
mod guide;
mod inferred;
mod input;
mod layout;
mod misturns;
mod motion;
mod paste;
mod pieces;
mod saved;
mod scan_order;
mod words;

pub use arrow::Arrow;
pub use check::{InvalidCube, InvalidKind};
pub use cube::Cube;
pub use fixes::{Fix, Mistake};
pub use guide::{Guide, GuideMove, Orientation};
pub use input::{FaceletInput, SIZES, Shown};
pub use misturns::Misturn;
pub use paste::PasteError;
pub use saved::SavedGuide;
pub use scan_order::{ScanOrder, ScanStep};
