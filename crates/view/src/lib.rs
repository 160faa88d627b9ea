//! Seeing and handling a puzzle, without a renderer: its triangles, their projection, and what a pointer means.

mod bodies;
mod drag;
mod grip;
mod hints;
mod light;
mod mesh;
mod net;
mod pick;
mod polygon;
mod projection;
mod projection_settings;
mod software_renderer;
mod track;
mod turns;

pub use drag::Drag;
pub use grip::grip_at;
pub use hypertwist_puzzle::camera::{Camera, Rotor};
pub use mesh::{PuzzleMesh, Vertex, core_in_turn};
pub use net::Net;
pub use pick::Hit;
pub use projection::Projection;
pub use projection_settings::ProjectionSettings;
pub use software_renderer::{SoftwareRenderer, picture};
pub use track::Track;
pub use turns::ViewTurns;
