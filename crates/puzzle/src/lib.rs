//! Puzzle definitions, geometry, state, twists and notation
