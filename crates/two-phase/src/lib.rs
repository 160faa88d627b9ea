//! The 3×3×3's two-phase and optimal searches.
