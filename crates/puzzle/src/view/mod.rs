//! Seeing and handling a puzzle, without a renderer: its triangles, their projection, and what a pointer means.

mod bodies;
mod camera;
mod gesture;
mod lens;
mod light;
mod model;
mod pick;
mod picture;
mod rotor;
mod track;
mod vantage;

pub use camera::{Camera, Projection};
pub use gesture::Drag;
pub use lens::Lens;
pub use model::{Model, Vertex};
pub use pick::Hit;
pub use picture::picture;
pub use rotor::Rotor;
pub use track::Track;
