//! The subcommands
