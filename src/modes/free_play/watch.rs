//! Notices when a file is saved.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

/// Looking by path, not by handle, follows editors that save by replacing the file.
const INTERVAL: Duration = Duration::from_millis(120);

/// Watches until it is dropped.
pub struct Watch {
    path: PathBuf,
    changed: Arc<AtomicBool>,
}

impl Watch {
    pub fn start(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let watch = Self { path: path.to_owned(), changed: Arc::default() };
        let (path, changed, loaded) = (path.to_owned(), Arc::downgrade(&watch.changed), stamp(path));
        // A browser has no threads, and no files that anything else could change.
        _ = thread::Builder::new().spawn(move || follow(&path, loaded, &changed, wake));
        watch
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's path, once for each save.
    pub fn take_change(&self) -> Option<PathBuf> {
        self.changed.swap(false, Ordering::Relaxed).then(|| self.path.clone())
    }
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn follow(path: &Path, mut loaded: Stamp, changed: &Weak<AtomicBool>, wake: impl Fn()) {
    let mut last = loaded;
    loop {
        thread::sleep(INTERVAL);
        let Some(changed) = changed.upgrade() else { return };
        let now = stamp(path);
        // The same twice running, so that a half-written file is not read.
        if now == last && now != loaded && now.is_some() {
            loaded = now;
            changed.store(true, Ordering::Relaxed);
            wake();
        }
        last = now;
    }
}
