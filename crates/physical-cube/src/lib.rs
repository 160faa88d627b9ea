//! A real cube's colours: entering, checking and following a solution.
//!
//! The player paints an [`FaceletInput`], face by face along a [`ScanOrder`]. [`FaceletInput::check`] gives a [`Cube`] or the
//! [`InvalidCube`] with it. A [`Guide`] then leads through the cube's solution, with an [`Arrow`] for each move.
//!
//! A *paint* is one of the cube puzzle's six colours, standing for that colour on the real cube, on whichever
//! face it belongs there. Slots are those of the cube as it is held when its first face is entered.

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
mod reading;
mod saved;
mod scan_order;
mod words;

pub use arrow::Arrow;
pub use check::{InvalidCube, InvalidKind};
pub use cube::Cube;
pub use fixes::{Fix, Mistake};
pub use guide::{Guide, Hold, Move};
pub use input::{FaceletInput, SIZES, Shown};
pub use misturns::Misturn;
pub use paste::PasteError;
pub use saved::SavedGuide;
pub use scan_order::{ScanOrder, ScanStep};
