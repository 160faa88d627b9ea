//! `hypertwist list`

use std::fmt;

use hypertwist_puzzle::catalogue;
use serde::Serialize;

use crate::failure::Failure;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct List {
    #[command(flatten)]
    output: Output,
}

impl List {
    pub fn run(&self) -> Result<(), Failure> {
        let sources = catalogue::entries();
        let id_width = sources.iter().map(|source| source.id().len()).max().unwrap_or_default();
        sources.iter().try_for_each(|source| {
            self.output.print(&Row {
                id: source.id(),
                name: source.name(),
                dimension: source.dimension(),
                id_width,
            })
        })
    }
}

#[derive(Serialize)]
struct Row {
    id: String,
    name: String,
    dimension: usize,
    #[serde(skip)]
    id_width: usize,
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, name, dimension, id_width } = self;
        write!(f, "{id:id_width$}  {dimension}D  {name}")
    }
}
