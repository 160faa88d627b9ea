//! Solvers: a state in, explained stages out
