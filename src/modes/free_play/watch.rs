//! Notices when a file is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Watches until it is dropped.
pub struct Watch {
    pub path: PathBuf,
    changed: Arc<AtomicBool>,
    _watcher: Box<dyn Send + Sync>,
}

impl Watch {
    pub fn start(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let changed: Arc<AtomicBool> = Arc::default();
        let flag = changed.clone();
        let on_change = move || {
            flag.store(true, Ordering::Relaxed);
            wake();
        };
        Self { path: path.to_owned(), changed, _watcher: Box::new(watcher(path, on_change)) }
    }

    /// The file's path, once for each save.
    pub fn take_change(&self) -> Option<PathBuf> {
        (self.changed.swap(false, Ordering::Relaxed) && self.path.exists()).then(|| self.path.clone())
    }
}

/// Polling by path follows editors that save by replacing the file. The timeout lets a save finish first.
#[cfg(not(target_family = "wasm"))]
fn watcher(path: &Path, on_change: impl Fn() + Send + 'static) -> Option<impl Send + Sync + 'static> {
    use notify_debouncer_mini::{Config, DebounceEventResult, new_debouncer_opt, notify};
    let interval = std::time::Duration::from_millis(100);
    let polling = notify::Config::default().with_poll_interval(interval);
    let config = Config::default().with_timeout(interval * 3 / 2).with_notify_config(polling);
    let handle = move |events: DebounceEventResult| events.into_iter().for_each(|_| on_change());
    let mut debouncer = new_debouncer_opt::<_, notify::PollWatcher>(config, handle).ok()?;
    debouncer.watcher().watch(path, notify::RecursiveMode::NonRecursive).ok().map(|()| debouncer)
}

/// Nothing else can change a browser's files.
#[cfg(target_family = "wasm")]
fn watcher(_: &Path, _: impl Fn()) -> Option<()> {
    None
}
