//! Seeing and handling a puzzle, without a renderer: its triangles, their projection, and what a pointer means.

mod bodies;
mod camera;
mod gesture;
mod model;
mod pick;
mod rotor;
mod track;

pub use camera::{Camera, Lens, Projection};
pub use gesture::Drag;
pub use model::{Model, Vertex};
pub use pick::Hit;
pub use rotor::Rotor;
pub use track::Track;
