//! `hypertwist info`

use std::fmt;

use hypertwist_puzzle::Puzzle;
use hypertwist_solve::Method;
use serde::Serialize;

use crate::args::PuzzleArgs;
use crate::failure::Failure;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Info {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: Output,
}

impl Info {
    pub fn run(&self) -> Result<(), Failure> {
        self.output.print(&Summary::of(&self.puzzle.build()?))
    }
}

#[derive(Serialize)]
pub struct Summary<'a> {
    id: &'a str,
    name: &'a str,
    dimension: usize,
    pieces: usize,
    stickers: usize,
    colors: usize,
    notation: &'a str,
    methods: Vec<&'static str>,
}

impl<'a> Summary<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self {
            id: puzzle.id(),
            name: puzzle.name(),
            dimension: puzzle.dimension(),
            pieces: puzzle.pieces().len(),
            stickers: puzzle.stickers().len(),
            colors: puzzle.colors().len(),
            notation: puzzle.notation_name(),
            methods: Method::ALL
                .into_iter()
                .filter(|method| method.applies_to(puzzle))
                .map(Method::name)
                .collect(),
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} ({})", self.name, self.id)?;
        writeln!(f, "  dimensions  {}", self.dimension)?;
        writeln!(f, "  pieces      {}", self.pieces)?;
        writeln!(f, "  stickers    {}", self.stickers)?;
        writeln!(f, "  colours     {}", self.colors)?;
        writeln!(f, "  notation    {}", self.notation)?;
        write!(f, "  methods     {}", self.methods.join(", "))
    }
}
