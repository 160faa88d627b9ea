//! `hypertwist times`

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use hypertwist_record::times::{FileList, LARGEST_FILE, Measure, Score, Statistics, TimesFile};
use serde::Serialize;

use crate::failure::Failure;
use crate::input;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Times {
    /// The game's times.jsonl, a CSV that it exported, or csTimer's export
    file: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl Times {
    pub fn run(&self) -> Result<(), Failure> {
        let label = input::label(&self.file).display();
        let failure = |cause| Failure::new(format_args!("{label}: {cause}"));
        let file = TimesFile::parse(&input::read_at_most(&self.file, LARGEST_FILE)?).map_err(failure)?;
        file.lists.iter().try_for_each(|list| self.output.print(&Summary::of(list)))?;
        let torn = file.torn_line.map(|line| format!("line {line} is cut short and was passed over"));
        if let Some(warning) = torn.or_else(|| file.lists.is_empty().then(|| "it holds no times".to_owned()))
        {
            let _ = writeln!(io::stderr(), "warning: {label}: {warning}");
        }
        file.damage.map(failure).map_or(Ok(()), Err)
    }
}

#[derive(Serialize)]
struct Summary<'a> {
    name: &'a str,
    puzzle: &'a str,
    count: usize,
    dnfs: usize,
    mean_ms: Option<f64>,
    best_ms: Bests,
    #[serde(skip)]
    list: &'a FileList,
    #[serde(skip)]
    statistics: Statistics,
}

#[derive(Serialize)]
struct Bests {
    single: Option<u64>,
    mo3: Option<u64>,
    ao5: Option<u64>,
    ao12: Option<u64>,
    ao100: Option<u64>,
}

impl<'a> Summary<'a> {
    fn of(list: &'a FileList) -> Self {
        let statistics = Statistics::of(&list.solves);
        let [single, mo3, ao5, ao12, ao100] =
            Measure::ALL.map(|measure| statistics.best(measure)?.score.ms());
        Self {
            name: &list.heading.name,
            puzzle: &list.heading.puzzle,
            count: statistics.count(),
            dnfs: statistics.dnfs(),
            mean_ms: statistics.mean_ms(),
            best_ms: Bests { single, mo3, ao5, ao12, ao100 },
            list,
            statistics,
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, puzzle, count, dnfs, list, statistics, .. } = self;
        let shown = |score: Option<Score>| score.map_or("-".to_owned(), |score| score.to_string());
        let mixed = if list.screen_rows.is_empty() { "" } else { " and on screen" };
        let title = format!("{name} ({puzzle}, {}{mixed})", list.heading.kind);
        write!(f, "{}\n  solves  {count}", title.replace(char::is_control, " "))?;
        if *dnfs > 0 {
            write!(f, " ({dnfs} DNF)")?;
        }
        if statistics.mean().is_some() {
            write!(f, "\n  mean    {}\n  worst   {}", shown(statistics.mean()), shown(statistics.worst()))?;
        }
        if let Some(pace) = statistics.turns_per_second() {
            write!(f, "\n  pace    {pace:.2} turns a second")?;
        }
        for measure in Measure::ALL {
            if let Some(latest) = statistics.current(measure) {
                let best = shown(statistics.best(measure).map(|best| best.score));
                write!(f, "\n  {measure:6}  best {best:8}  latest {latest}")?;
            }
        }
        Ok(())
    }
}
