//! A real cube's colours: entering, checking and following a solution.
