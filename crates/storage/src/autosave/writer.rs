//! The disk work, on a thread of its own where there are threads.

use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use hypertwist_puzzle::{Puzzle, State};
use web_time::SystemTime;

use super::folder::{Folder, PICTURE, SOLVES, SUMMARY, Summary};
use crate::ron_out::readable;
use crate::save::Seconds;
use crate::storage::file_stem;
use crate::{DataDir, write_atomically};

/// Changes that come sooner than this after a write share the next one.
const REST: Duration = Duration::from_millis(200);
const REST_AFTER_FAILING: Duration = Duration::from_secs(1);

/// What has yet to reach the disk.
#[derive(Debug, Default)]
pub(super) struct Changes {
    /// The lines are a whole journal, for a folder that takes the place of the present one.
    pub afresh: bool,
    pub lines: String,
    pub summary: Option<Summary>,
    pub picture: Option<(Arc<Puzzle>, State)>,
}

impl Changes {
    fn add(&mut self, later: Self) {
        if later.afresh || self.lines.is_empty() {
            self.lines = later.lines;
        } else {
            self.lines += &later.lines;
        }
        self.afresh |= later.afresh;
        self.summary = later.summary.or(self.summary.take());
        self.picture = later.picture.or(self.picture.take());
    }
}

/// Shared with the game's thread, and so never held while the disk works.
#[derive(Debug, Default)]
pub(super) struct Mailbox {
    changes: Changes,
    pub is_behind: bool,
    /// Why the last write failed.
    pub trouble: Option<String>,
    /// The journal has gone, and only the game can say what was in it.
    pub wants_everything: bool,
}

#[derive(Debug)]
struct Disk {
    home: DataDir,
    folder: Option<Folder>,
    /// To be removed once the new folder is complete.
    replaced: Vec<Folder>,
    owed: Changes,
}

impl Disk {
    fn write(&mut self) -> io::Result<()> {
        let owed = &mut self.owed;
        let Some(summary) = &mut owed.summary else { return Ok(()) };
        if mem::take(&mut owed.afresh) {
            self.replaced.extend(self.folder.take());
        }
        let folder = match &mut self.folder {
            Some(folder) => folder,
            none => none.insert(Folder::create(&self.home, &file_stem(&summary.puzzle.id))?),
        };
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        (summary.saved, summary.bytes) =
            (Seconds(now.as_millis() as u64), folder.bytes + owed.lines.len() as u64);
        let (path, text) = (folder.path.join(SUMMARY), readable("Solve", summary));

        // A folder is a solve once it has a journal, so a new one gets that last. After that the summary
        // goes last, and never speaks of lines that are not there.
        let is_new = folder.bytes == 0;
        if is_new {
            write_atomically(&path, &text)?;
        }
        folder.append(&owed.lines)?;
        owed.lines = String::new();
        if !is_new {
            write_atomically(&path, &text)?;
        }
        if let Some((puzzle, state)) = &owed.picture {
            hypertwist_vfs::write(folder.path.join(PICTURE), puzzle.print_state(state))?;
        }
        *owed = Changes::default();
        // One that cannot be removed is only a spare copy.
        self.replaced.drain(..).for_each(|old| _ = old.remove());
        Ok(())
    }
}

#[derive(Debug)]
struct Shared {
    mailbox: Mutex<Mailbox>,
    /// `None` once the writer is closed.
    disk: Mutex<Option<Disk>>,
}

fn hold<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn write(&self) -> Result<(), String> {
        let mut disk = hold(&self.disk);
        let Some(disk) = &mut *disk else { return Ok(()) };
        disk.owed.add(mem::take(&mut hold(&self.mailbox).changes));
        let is_lost = !disk.owed.afresh && disk.folder.as_ref().is_some_and(Folder::has_lost_its_journal);
        let written = if is_lost { Err(io::Error::other("its journal has gone")) } else { disk.write() };
        let written = written.map_err(|error| {
            let folder = disk.home.path(SOLVES);
            format!(
                "The solve cannot be saved in {}: {error}. Saving is being tried again.",
                folder.display()
            )
        });
        let mut mailbox = hold(&self.mailbox);
        mailbox.is_behind = written.is_err() || mailbox.changes.summary.is_some();
        mailbox.wants_everything = is_lost && !mailbox.changes.afresh;
        mailbox.trouble = written.clone().err();
        written
    }

    fn serve(&self, bell: &Receiver<()>) {
        while bell.recv().is_ok() {
            while self.write().is_err() && bell.try_recv() != Err(TryRecvError::Disconnected) {
                thread::sleep(REST_AFTER_FAILING);
            }
            thread::sleep(REST);
        }
    }
}

#[derive(Debug)]
pub(super) struct Writer {
    shared: Arc<Shared>,
    /// `None` where there are no threads.
    bell: Option<SyncSender<()>>,
}

impl Writer {
    pub fn start(home: &DataDir, folder: Option<Folder>) -> Self {
        let disk = Disk { home: home.clone(), folder, replaced: Vec::new(), owed: Changes::default() };
        let shared = Arc::new(Shared { mailbox: Mutex::default(), disk: Mutex::new(Some(disk)) });
        let ((bell, rung), server) = (mpsc::sync_channel(1), shared.clone());
        let thread = thread::Builder::new().name("autosave".to_owned()).spawn(move || server.serve(&rung));
        Self { shared, bell: thread.is_ok().then_some(bell) }
    }

    pub fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        hold(&self.shared.mailbox)
    }

    pub fn send(&self, changes: Changes) {
        let mut mailbox = self.mailbox();
        mailbox.wants_everything &= !changes.afresh;
        mailbox.is_behind = true;
        mailbox.changes.add(changes);
        drop(mailbox);
        match &self.bell {
            // If it is full, it has been rung already.
            Some(bell) => _ = bell.try_send(()),
            None => _ = self.flush(),
        }
    }

    pub fn flush(&self) -> Result<(), String> {
        self.shared.write()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.flush();
        *hold(&self.shared.disk) = None;
    }
}
