//! The challenge file, format 1. `docs/reference/challenge-files.md` describes it to users.

mod document;

use std::path::Path;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::ron_text::{self, Kind};
use ron::value::RawValue;
use serde::Deserialize;

use self::document::Document;
pub(crate) use self::document::{Location, Quoted};
use crate::challenge::Task;
use crate::{Challenge, ChallengeError, Chapter};

const KIND: Kind = Kind { root: "Challenges", noun: "challenge", format: 1 };

/// The most bytes in a challenge file.
pub const CHALLENGE_FILE_BYTES: usize = 256 * 1024;
const CHALLENGES: usize = 200;
const TITLE_LENGTH: usize = 60;
const TIP_LENGTH: usize = 300;
/// Moves in a scramble or a pattern, after brackets are expanded.
const MOVES: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    Game,
    Player,
}

/// Values stay slices of the text, so that a mistake found later still has its line and column.
#[derive(Deserialize)]
#[serde(rename = "Challenges", deny_unknown_fields)]
struct Body<'a> {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(borrow)]
    title: &'a RawValue,
    challenges: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
#[serde(rename = "Challenge", deny_unknown_fields)]
struct Entry<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    title: &'a RawValue,
    tip: Option<&'a RawValue>,
    puzzle: &'a RawValue,
    scramble: Option<&'a RawValue>,
    pattern: Option<&'a RawValue>,
    par: Option<&'a RawValue>,
}

pub(crate) fn parse(text: &str, path: &Path, author: Author) -> Result<Chapter, ChallengeError> {
    let document = Document::new(path, ron_text::tidy(text));
    let body: Body = document.parse()?;
    let title = document.quoted(body.title)?.line(TITLE_LENGTH)?;
    if body.challenges.is_empty() {
        return Err(document.location(body.title).mistake("this chapter has no challenges"));
    }
    if let Some(extra) = body.challenges.get(CHALLENGES) {
        return Err(document
            .location(extra.title)
            .mistake(format!("a file holds at most {CHALLENGES} challenges")));
    }
    let mut challenges: Vec<Challenge> = Vec::new();
    for entry in &body.challenges {
        let challenge = entry.read(&document, author)?;
        if challenges.iter().any(|earlier| earlier.id == challenge.id) {
            let location = document.location(entry.id.unwrap_or(entry.title));
            return Err(location.mistake("this challenge is in the file twice"));
        }
        challenges.push(challenge);
    }
    Ok(Chapter { title, challenges })
}

impl Entry<'_> {
    fn read(&self, document: &Document, author: Author) -> Result<Challenge, ChallengeError> {
        let optional = |value: Option<&RawValue>| value.map(|value| document.quoted(value)).transpose();
        let title = document.quoted(self.title)?.line(TITLE_LENGTH)?;
        let title_location = document.location(self.title);
        let tip = optional(self.tip)?.filter(|tip| !tip.text.trim().is_empty());
        let tip = tip.map(|tip| tip.line(TIP_LENGTH)).transpose()?.unwrap_or_default();
        let source = find_puzzle(&document.quoted(self.puzzle)?, document.path())?;
        let (scramble, pattern) = (optional(self.scramble)?, optional(self.pattern)?);
        if scramble.is_none() && pattern.is_none() {
            return Err(title_location.mistake("this challenge needs a `scramble`, a `pattern` or both"));
        }
        let name = optional(self.id)?.map_or(Ok(title.clone()), |id| id.line(TITLE_LENGTH))?;
        let id = match author {
            Author::Game => name,
            Author::Player => {
                let [scramble, pattern] =
                    [&scramble, &pattern].map(|moves| moves.as_ref().map_or("", |m| &m.text));
                format!("own/{name}/{:016x}", fingerprint(&[&source.id(), scramble, pattern]))
            }
        };
        let par = self.par.map(|par| document.number(par)).transpose()?;
        let par_location = self.par.map(|par| document.location(par));
        Ok(Challenge {
            id,
            title,
            tip,
            source,
            par,
            task: Task::Written { scramble, pattern, title_location, par_location },
        })
    }
}

fn find_puzzle(name: &Quoted, beside: &Path) -> Result<PuzzleSource, ChallengeError> {
    let source = if Path::new(&name.text).extension().is_some() {
        PuzzleSource::open(&beside.with_file_name("").join(&name.text))
    } else {
        PuzzleSource::find(&name.text, &[])
    };
    source.map_err(|error| name.location.mistake(error.to_string()))
}

/// FNV-1a of the parts' words. Written out because stars are stored under it, so it may never change.
fn fingerprint(parts: &[&str]) -> u64 {
    let words = parts.iter().flat_map(|part| part.split_whitespace().chain(["\n"]));
    let bytes = words.flat_map(|word| word.bytes().chain([b' ']));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
