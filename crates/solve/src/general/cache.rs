//! Plans on disk. Anything wrong with a file or the folder only means that a plan is made again.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash64;

/// A file is this, a checksum, and the contents.
const HEADER: &[u8] = b"Hypertwist plan 1\n";
const FOLDER: &str = "plans";
const EXTENSION: &str = "plan";
/// For all plans together.
const MOST_BYTES: u64 = 256 << 20;

/// The place of one plan.
pub(super) struct CacheFile {
    folder: PathBuf,
    /// Names the file and seeds its checksum, so a file under another's name counts as damaged.
    key: u64,
}

impl CacheFile {
    /// `inputs` is all that the plan depends on, apart from the code.
    pub fn new(cache: &Path, inputs: impl Hash) -> Self {
        let mut hasher = XxHash64::default();
        (env!("PLANNER_FINGERPRINT"), inputs).hash(&mut hasher);
        Self { folder: cache.join(FOLDER), key: hasher.finish() }
    }

    fn path(&self) -> PathBuf {
        self.folder.join(format!("{:016x}.{EXTENSION}", self.key))
    }

    fn checksum(&self, contents: &[u8]) -> [u8; 8] {
        XxHash64::oneshot(self.key, contents).to_le_bytes()
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let path = self.path();
        fs::metadata(&path).ok().filter(|found| found.is_file() && found.len() <= MOST_BYTES)?;
        let bytes = fs::read(&path).ok()?;
        let (checksum, contents) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
        if *checksum != self.checksum(contents) {
            return None;
        }
        // The date decides what is evicted. A file that cannot be dated serves all the same.
        File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        postcard::from_bytes(contents).ok()
    }

    pub fn write(&self, value: &impl Serialize) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let contents = postcard::to_stdvec(value).map_err(io::Error::other)?;
        let parts = [HEADER, &self.checksum(&contents), &contents];
        let size: u64 = parts.iter().map(|part| part.len() as u64).sum();
        self.evict_down_to(MOST_BYTES.checked_sub(size).ok_or(io::ErrorKind::FileTooLarge)?)?;
        // With the same extension, a draft that a crash leaves behind is evicted in its turn.
        let mut draft =
            tempfile::Builder::new().suffix(&format!(".{EXTENSION}")).tempfile_in(&self.folder)?;
        parts.iter().try_for_each(|part| draft.write_all(part))?;
        draft.persist(self.path()).map(drop).map_err(|failed| failed.error)
    }

    /// Keeps the plans that were used last.
    fn evict_down_to(&self, bytes: u64) -> io::Result<()> {
        let paths = fs::read_dir(&self.folder)?.flatten().map(|entry| entry.path());
        let mut plans: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|end| end == EXTENSION))
            .filter_map(|path| Some((fs::metadata(&path).ok()?, path)))
            .collect();
        plans.sort_by_key(|(found, _)| Reverse(found.modified().ok()));
        let mut total = 0_u64;
        for (found, path) in plans {
            total = total.saturating_add(found.len());
            if total > bytes {
                // Another process may have been quicker.
                fs::remove_file(path).ok();
            }
        }
        Ok(())
    }
}
