//! `hypertwist recon`

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Puzzle, TextError};
use hypertwist_recon::picture::{self, Card, Style, Theme};
use hypertwist_recon::{Draft, DraftError, OwnAlgorithms, Recon, Step, continuations, limits, pattern, time};
use hypertwist_storage::write_atomically;
use serde::Serialize;

use crate::args::FamilyArgs;
use crate::failure::Failure;
use crate::output::Output;
use crate::{input, progress};

/// In plain output.
const SUGGESTIONS_SHOWN: usize = 5;
/// Longer lines do not push the other lines' comments to the right.
const ALIGNED_WIDTH: usize = 60;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct Reconstruct {
    /// A text file whose first line is the scramble, a saved draft, or a link; - is standard input
    #[arg(group = "source", conflicts_with_all = ["scramble", "solution"])]
    file: Option<PathBuf>,

    /// The moves before the solve
    #[arg(long, value_name = "TEXT", group = "source")]
    scramble: Option<String>,

    /// The solve, with a line for each step
    #[arg(long, value_name = "TEXT", group = "source")]
    solution: Option<String>,

    /// An id from `list`, or the path of a puzzle file; 3x3x3 unless FILE names another
    #[arg(long)]
    puzzle: Option<String>,

    #[command(flatten)]
    family: FamilyArgs,

    /// Draw a card (.png, .svg) or an animation (.gif)
    #[arg(long, value_name = "OUT", value_parser = Image::parse)]
    image: Option<Image>,

    /// Draw it on a light ground
    #[arg(long, requires = "image")]
    light: bool,

    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Debug)]
struct Image {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Png,
    Svg,
    Gif,
}

impl Image {
    fn parse(text: &str) -> Result<Self, String> {
        let path = PathBuf::from(text);
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("gif") => Format::Gif,
            _ => return Err("the name must end in .png, .svg or .gif".to_owned()),
        };
        Ok(Self { path, format })
    }

    fn write(&self, puzzle: &Puzzle, draft: &Draft, recon: &Recon, theme: Theme) -> Result<(), Failure> {
        let style = Style::new(puzzle, theme);
        let bytes = match self.format {
            Format::Png => Card::new(puzzle, draft, recon, &style).png(),
            Format::Svg => Card::new(puzzle, draft, recon, &style).svg().into(),
            Format::Gif => progress::watch(|job| {
                picture::animation(puzzle, &recon.start, recon.solution.twists(), &style, job)
            })
            .map_err(Failure::new)?,
        };
        write_atomically(&self.path, bytes)
            .map_err(|error| Failure::new(format_args!("{} cannot be written: {error}", self.path.display())))
    }
}

impl Reconstruct {
    pub fn run(&self) -> Result<(), Failure> {
        let text = |moves: &Option<String>| {
            moves.clone().unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n")
        };
        let draft = match &self.file {
            Some(path) => read(path, self.puzzle.as_deref())?,
            None => {
                Draft { scramble: text(&self.scramble), solution: text(&self.solution), ..Draft::default() }
            }
        };
        let source = self
            .puzzle
            .as_ref()
            .map_or_else(|| PuzzleSource::recall(&draft.puzzle), |name| PuzzleSource::find(name, &[]));
        let source = source?.with_params(&self.family.params)?;
        let puzzle = progress::watch(|job| source.build(job))?;
        let recon = Recon::new(&puzzle, &draft);
        if let Some((place, mistake)) = recon.first_mistake() {
            return Err(mistake_in(place, mistake));
        }
        if let Some(cause) = recon.niss_warning(&puzzle) {
            let _ = writeln!(io::stderr(), "warning: {cause}");
        }
        if let Some(image) = &self.image {
            image.write(&puzzle, &draft, &recon, if self.light { Theme::Light } else { Theme::Dark })?;
        }
        self.output.print(&Report::new(&puzzle, &draft, &recon)?)
    }
}

fn read(path: &Path, puzzle: Option<&str>) -> Result<Draft, Failure> {
    let link = path.to_str().filter(|text| Draft::is_link(text) && !path.exists());
    let (place, text) = match link {
        Some(link) => ("the link".to_owned(), link.to_owned()),
        None => (input::label(path).display().to_string(), input::read_at_most(path, limits::TEXT_BYTES)?),
    };
    Draft::read_for(&text, puzzle).map_err(|error| match error {
        DraftError::Mistake(mistake) => mistake_in(&place, &mistake),
        DraftError::Unreadable(cause) if link.is_some() => Failure::new(cause),
        DraftError::Unreadable(cause) => Failure::new(format_args!("{place}: {cause}")),
    })
}

fn mistake_in(place: &str, mistake: &TextError) -> Failure {
    Failure::new(format_args!("{place}, {mistake}\n{}", mistake.excerpt))
}

#[derive(Serialize)]
struct Report {
    solved: bool,
    pattern: Option<String>,
    lines: Vec<Moves>,
    suggestions: Vec<Moves>,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    totals: String,
}

#[derive(Serialize)]
struct Moves {
    moves: String,
    step: &'static str,
    case: String,
    #[serde(skip)]
    label: String,
    /// In the user's own spelling.
    #[serde(skip)]
    written: String,
}

impl Moves {
    fn new(moves: String, step: Option<&Step>) -> Self {
        let (case, label) = step.map(|step| (step.case.clone(), step.label())).unwrap_or_default();
        Self {
            written: moves.clone(),
            moves,
            step: step.map_or("none", |step| step.kind.word()),
            case,
            label,
        }
    }
}

impl Report {
    fn new(puzzle: &Puzzle, draft: &Draft, recon: &Recon) -> Result<Self, Failure> {
        let (parsed, counts) = (&recon.solution, recon.counts);
        let lines = parsed.lines().iter().enumerate().filter(|_| !parsed.text().is_empty());
        let next = progress::watch(|job| continuations(puzzle, draft, &OwnAlgorithms::default(), job));
        let mut totals = vec![if recon.solved { "Solved" } else { "Not solved" }.to_owned()];
        totals.extend(recon.method().map(|method| method.to_string()));
        totals
            .push(format!("{} STM, {} HTM, {} QTM, {} ETM", counts.stm, counts.htm, counts.qtm, counts.etm));
        totals.extend(
            recon.time_ms.zip(recon.tps()).map(|(ms, tps)| format!("{}, {tps:.2} TPS", time::print(ms))),
        );
        Ok(Self {
            solved: recon.solved,
            pattern: pattern(puzzle, &recon.end),
            lines: lines
                .map(|(index, line)| Moves {
                    written: parsed.written(line),
                    ..Moves::new(puzzle.print_moves(parsed.twists_of(line)), recon.steps.get(index))
                })
                .collect(),
            suggestions: (next.map_err(Failure::new)?.into_iter())
                .map(|next| Moves::new(next.rest, Some(&next.step)))
                .collect(),
            title: draft
                .title
                .replace(char::is_control, " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
            totals: totals.join("; "),
        })
    }
}

/// All but the moves is in comments, so `apply` reads it.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.lines.iter().filter(|line| !line.written.is_empty());
        let width = lines
            .clone()
            .map(|line| line.written.chars().count())
            .filter(|&width| width <= ALIGNED_WIDTH)
            .max()
            .unwrap_or(0);
        if !self.title.is_empty() {
            writeln!(f, "// {}", self.title)?;
        }
        for Moves { written: moves, label, .. } in lines {
            if label.is_empty() {
                writeln!(f, "{moves}")
            } else {
                writeln!(f, "{moves:width$}  // {label}")
            }?;
        }
        write!(f, "// {}", self.totals)?;
        let mut shown = self.suggestions.iter().take(SUGGESTIONS_SHOWN);
        shown.try_for_each(|next| write!(f, "\n// Next: {}  ({})", next.moves, next.label))
    }
}
