//! The studio's limits. `docs/reference/limits.md` states them to users.

/// Bytes in a reconstruction, a link or a list of algorithms.
pub const TEXT_BYTES: usize = 4 << 20;
/// Moves that a scramble or a solution may expand to.
pub const MOVES: usize = 1_000_000;
/// Lines of a solution whose steps are recognised, and twists of a timed solve that is split into steps.
pub const RECOGNISED: usize = 2_000;
/// Moves in one of the user's algorithms.
pub const ALGORITHM_MOVES: usize = 60;
/// Algorithms that the user may keep.
pub const ALGORITHMS: usize = 10_000;
/// Rows of text in the solution on a card.
pub const CARD_ROWS: usize = 160;
/// Frames in an animation. A long solve goes faster to fit.
pub const FRAMES: usize = 400;
