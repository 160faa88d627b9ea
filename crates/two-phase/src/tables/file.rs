//! Tables in a file: the words of [`header`], each section's length, a checksum, and then the sections.
//!
//! Words are in the machine's own byte order. A file from another kind of machine fails at its version.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hypertwist_puzzle::{Cancelled, Job};
use memmap2::Mmap;
use tempfile::NamedTempFile;
use twox_hash::XxHash64;

use super::words::Words;
use super::{Size, Tables};

/// Changes whenever a table's contents do.
const VERSION: u64 = 1;
/// The job is checked after so many words.
const CHUNK: usize = 1 << 21;
/// Starts the name of a file that is being written.
const PARTIAL: &str = ".partial-tables-";
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

fn header(size: Size) -> [u64; 5] {
    [u64::from_ne_bytes(*b"HTWCUBE3"), VERSION, size.tails as u64, size.gates as u64, size.near as u64]
}

fn section_count(size: Size) -> usize {
    2 * (size.tails + 1) + size.gates + 1 + size.near + 1
}

impl Tables {
    /// Replaces the file at `path` all at once, so that no reader sees half of one.
    /// A cancelled job leaves it as it was, with an error.
    pub fn save(&self, path: &Path, job: &Job) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        remove_abandoned(folder);
        let mut file = NamedTempFile::with_prefix_in(PARTIAL, folder)?;
        let mut front = header(self.size).to_vec();
        front.extend(self.sections().map(|words| words.len() as u64));
        front.push(self.checksum(job).map_err(io::Error::other)?);
        file.write_all(bytemuck::cast_slice(&front))?;
        let mut written = 0;
        for chunk in self.sections().flat_map(|words| words.chunks(CHUNK)) {
            job.check().map_err(io::Error::other)?;
            job.report("Saving the cube solver's tables", written as f32 / self.bytes() as f32);
            file.write_all(bytemuck::cast_slice(chunk))?;
            written += size_of_val(chunk);
        }
        // There is no wait for the disk: a file that a power cut has spoilt fails its checksum.
        file.persist(path)?;
        Ok(())
    }

    /// Whether `path` has the header and the length of such tables. Only [`Self::open`] checks the rest.
    pub fn are_saved(size: Size, path: &Path) -> bool {
        sections(size, path).is_some()
    }

    /// Maps the tables in a file. None if it is missing, damaged, or of another size or version.
    pub fn open(size: Size, path: &Path, job: &Job) -> Result<Option<Self>, Cancelled> {
        let Some((sections, checksum)) = sections(size, path) else { return Ok(None) };
        let mut sections = sections.into_iter();
        let mut tables = Self::without_contents(size);
        tables.tails =
            std::iter::from_fn(|| Some([sections.next()?, sections.next()?])).take(size.tails + 1).collect();
        tables.gates = sections.by_ref().take(size.gates + 1).collect();
        tables.near = sections.collect();
        Ok((tables.checksum(job)? == checksum).then_some(tables))
    }

    fn checksum(&self, job: &Job) -> Result<u64, Cancelled> {
        let mut hasher = XxHash64::with_seed(0);
        for words in self.sections() {
            hasher.write_u64(words.len() as u64);
            for chunk in words.chunks(CHUNK) {
                job.check()?;
                hasher.write(bytemuck::cast_slice(chunk));
            }
        }
        Ok(hasher.finish())
    }
}

/// A process that is ended while it saves leaves a big file behind.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(PARTIAL) && age() > Some(ABANDONED_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The sections of a file, and the checksum that they should have.
fn sections(size: Size, path: &Path) -> Option<(Vec<Words>, u64)> {
    let file = Arc::new(map(path).ok()?);
    let words: &[u64] = bytemuck::try_cast_slice(&file).ok()?;
    let (lengths, rest) = words.strip_prefix(&header(size))?.split_at_checked(section_count(size))?;
    let (&checksum, contents) = rest.split_first()?;
    let mut end = words.len() - contents.len();
    let section = |&length: &u64| {
        let start = end;
        end = start.checked_add(length.try_into().ok()?)?;
        Some(Words::File(file.clone(), start..end))
    };
    let sections = lengths.iter().map(section).collect::<Option<_>>()?;
    (end == words.len()).then_some((sections, checksum))
}

#[expect(unsafe_code)]
fn map(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    // SAFETY: the file must not change while it is mapped. It lies in our own cache, and `save` never writes
    // to an existing file: it puts a new one in its place.
    let pages = unsafe { Mmap::map(&file) }?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
