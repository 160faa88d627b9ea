//! Seeing and handling a puzzle, without a renderer: its triangles, their projection, and what a pointer means.

mod bodies;
mod camera;
mod gesture;
mod hints;
mod lens;
mod light;
mod model;
mod net;
mod pick;
mod picture;
mod polygon;
mod rotor;
mod track;
mod turns;
mod vantage;

pub use camera::{Camera, Projection};
pub use gesture::Drag;
pub use lens::ProjectionSettings;
pub use model::{PuzzleMesh, Vertex};
pub use net::Net;
pub use pick::Hit;
pub use picture::{SoftwareRenderer, picture};
pub use rotor::Rotor;
pub use track::Track;
pub use turns::ViewTurns;
