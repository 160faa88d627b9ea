//! The history of a solve
