//! One reader's run. An input that gets a new kind of answer is kept, and damaged further.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, fs, panic};

use hypertwist_puzzle::scramble::Scrambler;

use crate::mutate::mutate;

/// Inputs longer than this are tried, but not built on.
const LONGEST_KEPT: usize = 4096;
const MOST_KEPT: usize = 1000;

/// The message, if the input is refused.
pub type Answer = Result<(), String>;

pub struct Target {
    pub name: &'static str,
    pub samples: fn() -> Vec<String>,
    /// Reads the text, which is also in the file, and uses what it reads as the game would.
    pub read: fn(&str, &Path) -> Answer,
}

pub struct Campaign {
    target: &'static Target,
    dice: Scrambler,
    folder: PathBuf,
    samples: Vec<String>,
    kept: Vec<String>,
    answers: HashSet<String>,
    tried: usize,
    accepted: usize,
    slowest: Duration,
    /// The shortest input for each kind of panic.
    pub findings: BTreeMap<String, String>,
}

impl Campaign {
    pub fn new(target: &'static Target, seed: u64, folder: &Path) -> Self {
        fs::create_dir_all(folder).unwrap();
        let samples = (target.samples)();
        let campaign = Self {
            target,
            dice: Scrambler::new(seed),
            folder: folder.to_owned(),
            kept: samples.clone(),
            samples,
            answers: HashSet::new(),
            tried: 0,
            accepted: 0,
            slowest: Duration::ZERO,
            findings: BTreeMap::new(),
        };
        for sample in &campaign.samples {
            assert_eq!(campaign.read(sample), Ok(()), "{} refuses its sample:\n{sample}", target.name);
        }
        campaign
    }

    pub fn try_one(&mut self) {
        let pool = if self.dice.below(2) == 0 { &self.samples } else { &self.kept };
        let (parent, donor) = (&pool[self.dice.below(pool.len())], &pool[self.dice.below(pool.len())]);
        let input = mutate(parent, donor, &mut self.dice);

        let start = Instant::now();
        let answer = panic::catch_unwind(panic::AssertUnwindSafe(|| self.read(&input)));
        let taken = start.elapsed();
        if taken > self.slowest {
            self.slowest = taken;
            fs::write(self.folder.join("slowest"), &input).unwrap();
        }
        self.tried += 1;
        match answer {
            Ok(Ok(())) => {
                self.accepted += 1;
                if self.dice.below(8) == 0 {
                    self.keep(input);
                }
            }
            Ok(Err(message)) if self.answers.insert(kind_of(&message)) => self.keep(input),
            Ok(Err(_)) => {}
            Err(panic) => {
                let formatted = panic.downcast_ref::<String>().map(String::as_str);
                self.note(formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default(), input);
            }
        }
    }

    fn read(&self, input: &str) -> Answer {
        // Written first, since nothing runs after a stack overflow or a failed allocation.
        let file = self.folder.join("input");
        // Emptying it first would make some file systems wait for the disk.
        let mut open = File::options().write(true).create(true).truncate(false).open(&file).unwrap();
        open.write_all(input.as_bytes()).and_then(|()| open.set_len(input.len() as u64)).unwrap();
        (self.target.read)(input, &file)
    }

    fn keep(&mut self, input: String) {
        match self.kept.len() {
            _ if input.len() > LONGEST_KEPT => {}
            MOST_KEPT => self.kept[self.dice.below(MOST_KEPT)] = input,
            _ => self.kept.push(input),
        }
    }

    fn note(&mut self, panic: &str, input: String) {
        let kind = kind_of(panic);
        if self.findings.get(&kind).is_none_or(|known| input.len() < known.len()) {
            fs::write(self.folder.join(format!("panic-{kind}")), &input).unwrap();
            self.findings.insert(kind, input);
        }
    }
}

/// A message's own words, without its numbers and what it quotes.
fn kind_of(message: &str) -> String {
    let unquoted = message.lines().take(1).flat_map(|line| line.rsplit("input").take(1));
    let pieces = unquoted.flat_map(|line| line.split('`').step_by(2));
    let words = pieces.flat_map(|piece| piece.split(|c: char| !c.is_ascii_lowercase()));
    words.filter(|word| (2..16).contains(&word.len())).take(12).collect::<Vec<_>>().join("-")
}

impl fmt::Display for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { target, tried, accepted, slowest, .. } = self;
        let (refusals, panics) = (self.answers.len(), self.findings.len());
        write!(f, "{}: {tried} inputs, {accepted} accepted, {refusals} kinds of refusal, ", target.name)?;
        write!(f, "{panics} of panic; the slowest took {slowest:.2?}")
    }
}
