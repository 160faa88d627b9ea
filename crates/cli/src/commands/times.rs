//! `hypertwist times`

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use hypertwist_puzzle::text::ReadError;
use hypertwist_storage::times::{
    Average, FileList, ListInfo, Outcome, Score, SolveKind, Statistics, TimesFile,
};
use serde::Serialize;

use crate::failure::Failure;
use crate::input;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Times {
    /// The game's times.jsonl or CSV, or an export of csTimer, Twisty Timer, Cubic Timer, CubeTime or CubeDesk
    file: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl Times {
    pub fn run(&self) -> Result<(), Failure> {
        let label = input::label(&self.file).display();
        let failure = |cause| Failure::new(format_args!("{label}: {cause}"));
        let file = if input::is_stdin(&self.file) {
            TimesFile::read_from(io::stdin())
        } else {
            File::open(&self.file)
                .map_err(|error| ReadError::from(error).to_string())
                .and_then(TimesFile::read_from)
        };
        let file = file.map_err(failure)?;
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
    kind: SolveKind,
    event: Option<&'a str>,
    count: usize,
    dnfs: usize,
    mean_ms: Option<f64>,
    best_ms: Bests,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_result: Option<Outcome>,
    #[serde(skip)]
    info: &'a ListInfo,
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
    fn of(FileList { info, solves }: &'a FileList) -> Self {
        let statistics = info.statistics(solves);
        let [single, mo3, ao5, ao12, ao100] =
            Average::ALL.map(|average| statistics.best(average)?.score.ms());
        Self {
            name: &info.name,
            puzzle: &info.puzzle,
            kind: info.kind,
            event: info.event.as_deref(),
            count: statistics.count(),
            dnfs: statistics.dnfs(),
            mean_ms: statistics.mean_ms(),
            best_ms: Bests { single, mo3, ao5, ao12, ao100 },
            best_result: info.best_outcome(solves),
            info,
            statistics,
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, count, dnfs, best_result, info, statistics, .. } = self;
        let shown = |score: Option<Score>| score.map_or("-".to_owned(), |score| score.to_string());
        let title = format!("{name} ({})", info.description());
        write!(f, "{}\n  solves  {count}", title.replace(char::is_control, " "))?;
        if *dnfs > 0 {
            write!(f, " ({dnfs} DNF)")?;
        }
        if let Some(best) = best_result {
            write!(f, "\n  best    {best}")?;
        }
        if statistics.mean().is_some() {
            write!(f, "\n  mean    {}\n  worst   {}", shown(statistics.mean()), shown(statistics.worst()))?;
        }
        if let Some(pace) = statistics.turns_per_second() {
            write!(f, "\n  pace    {pace:.2} turns a second")?;
        }
        for average in Average::ALL {
            if let Some(latest) = statistics.current(average) {
                let best = shown(statistics.best(average).map(|best| best.score));
                write!(f, "\n  {average:6}  best {best:8}  latest {latest}")?;
            }
        }
        Ok(())
    }
}
