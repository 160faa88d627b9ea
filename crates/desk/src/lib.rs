//! A real cube's colours: entering, checking and following a solution.
//!
//! The player paints an [`Entry`], face by face along a [`Tour`]. [`Entry::check`] gives a [`Cube`] or the
//! [`Trouble`] with it. A [`Guide`] then leads through the cube's solution, with an [`Arrow`] for each move.
//!
//! A *paint* is one of the cube puzzle's six colours, standing for that colour on the real cube, on whichever
//! face it belongs there. Slots are those of the cube as it is held when its first face is entered.

mod arrow;
mod check;
mod cube;
mod entry;
mod fixes;
mod forced;
mod guide;
mod layout;
mod motion;
mod paste;
mod reading;
mod saved;
mod slips;
mod tour;
mod words;

pub use arrow::Arrow;
pub use check::{Fault, Trouble};
pub use cube::Cube;
pub use entry::{Entry, SIZES, Shown};
pub use fixes::{Fix, Mistake};
pub use guide::{Guide, Hold, Move};
pub use paste::PasteError;
pub use saved::SavedGuide;
pub use slips::Slip;
pub use tour::{Tour, TourStep};
