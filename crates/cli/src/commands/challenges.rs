//! `hypertwist challenges`

use std::fmt;
use std::path::PathBuf;

use hypertwist_challenges::{CHALLENGE_FILE_BYTES, Challenge, Chapter, Setup, chapters};
use hypertwist_puzzle::Puzzle;
use serde::Serialize;

use crate::failure::Failure;
use crate::output::Output;
use crate::{input, progress};

#[derive(Debug, clap::Args)]
pub struct Challenges {
    /// A challenge file to list instead of the built-in levels; - is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Challenges {
    pub fn run(&self) -> Result<(), Failure> {
        let Some(path) = &self.file else { return self.list(chapters()) };
        let text = input::read_at_most(path, CHALLENGE_FILE_BYTES)?;
        self.list(&[Chapter::from_text(&text, input::label(path))?])
    }

    fn list(&self, chapters: &[Chapter]) -> Result<(), Failure> {
        for chapter in chapters {
            for (index, challenge) in chapter.challenges.iter().enumerate() {
                let (puzzle, setup) = prepare(challenge)?;
                self.output.print(&Row {
                    id: &challenge.id,
                    chapter: &chapter.title,
                    title: &challenge.title,
                    tip: &challenge.tip,
                    puzzle: challenge
                        .source
                        .path()
                        .map_or(challenge.source.id(), |path| path.display().to_string()),
                    state: puzzle.print_state(&puzzle.after(&puzzle.solved(), setup.start)),
                    goal: setup.goal.map(|goal| puzzle.print_state(&goal)),
                    par: setup.par,
                    proved: setup.is_proved,
                    solution: puzzle.print_moves(&setup.solution),
                    opens_chapter: index == 0,
                })?;
            }
        }
        Ok(())
    }
}

/// Builds the challenge's puzzle and searches for its par.
pub fn prepare(challenge: &Challenge) -> Result<(Puzzle, Setup), Failure> {
    progress::watch(|job| {
        let puzzle = challenge.source.build(job)?;
        let setup = challenge.prepare(&puzzle, job)?;
        Ok((puzzle, setup))
    })
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    chapter: &'a str,
    title: &'a str,
    tip: &'a str,
    puzzle: String,
    state: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
    par: usize,
    proved: bool,
    solution: String,
    #[serde(skip)]
    opens_chapter: bool,
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { chapter, title, puzzle, par, .. } = self;
        if self.opens_chapter {
            writeln!(f, "{chapter}")?;
        }
        let kind = if self.goal.is_some() { ", a pattern" } else { "" };
        let proof = if self.proved { "" } else { " (not proved)" };
        write!(f, "  {title:24}  {puzzle:10}  par {par}{proof}{kind}")
    }
}
