use std::cell::Cell;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::time::SystemTime;

use tempfile::{TempDir, tempdir};

use super::*;

fn file(folder: &TempDir, name: &str) -> CacheFile {
    CacheFile::new(folder.path().join(name), 1)
}

fn written(file: CacheFile, contents: &[u8]) -> CacheFile {
    file.write(&[contents], &Job::default(), |_| {}).unwrap();
    file
}

fn contents(file: &CacheFile) -> Option<Vec<u8>> {
    file.read(&Job::default()).unwrap().map(|mapped| mapped.to_vec())
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn set_age(path: &Path, hours: u64) {
    let time = SystemTime::now() - Duration::from_secs(3600 * hours);
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

#[test]
fn parts_are_read_back_as_one_and_aligned_for_words() {
    let folder = tempdir().unwrap();
    let file = file(&folder, "new/folder/a.table");
    assert!(!file.exists() && contents(&file).is_none());
    file.write(&["one ", "", "two"], &Job::default(), |_| {}).unwrap();
    let mapped = file.read(&Job::default()).unwrap().unwrap();
    assert!(file.exists() && &*mapped == b"one two" && mapped.as_ptr().cast::<u64>().is_aligned());
}

/// Windows does not let a mapped file be replaced.
#[test]
#[cfg(unix)]
fn mapped_contents_outlast_the_replacement_of_their_file() {
    let folder = tempdir().unwrap();
    let file = written(file(&folder, "a.table"), b"first");
    let mapped = file.read(&Job::default()).unwrap().unwrap();
    assert_eq!(contents(&written(file, b"second")).unwrap(), b"second");
    assert_eq!(&*mapped, b"first");
}

#[test]
fn a_file_with_any_wrong_byte_or_the_wrong_length_is_not_read() {
    let folder = tempdir().unwrap();
    let file = written(file(&folder, "a.table"), b"some contents");
    let sound = fs::read(file.path()).unwrap();
    for place in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[place] ^= 0x80;
        fs::write(file.path(), flipped).unwrap();
        assert_eq!(contents(&file), None, "byte {place}");
    }
    let longer = [&sound[..], &[0]].concat();
    for length in (0..=longer.len()).filter(|&length| length != sound.len()) {
        fs::write(file.path(), &longer[..length]).unwrap();
        assert!(!file.exists() && contents(&file).is_none(), "length {length}");
    }
}

#[test]
fn a_file_of_another_key_or_version_is_not_read_and_nor_is_a_folder() {
    let folder = tempdir().unwrap();
    let (first, second) = (written(file(&folder, "a.table"), b"contents"), file(&folder, "b.table"));
    fs::copy(first.path(), second.path()).unwrap();
    assert_eq!(contents(&second), None);
    for other in [first.path(), folder.path()].map(|path| CacheFile::new(path.into(), 2)) {
        assert!(!other.exists() && contents(&other).is_none());
    }
}

#[test]
fn a_write_removes_other_versions_and_formats_of_its_kind_only() {
    let folder = tempdir().unwrap();
    written(file(&folder, "same.plan"), b"contents");
    for name in ["older.plan", "other.table"] {
        let elsewhere = tempdir().unwrap();
        let older = written(CacheFile::new(elsewhere.path().join(name), 0), b"contents");
        fs::copy(older.path(), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("oldest.plan"), [&b"Hypertwist plan 1\n"[..], &[0; 100]].concat()).unwrap();
    written(file(&folder, "new.plan"), b"contents");
    assert_eq!(names(&folder), ["new.plan", "other.table", "same.plan"]);
}

#[test]
fn the_files_unused_for_longest_make_room_under_the_size_cap() {
    let folder = tempdir().unwrap();
    let capped = |name| file(&folder, name).with_size_cap(3500);
    for (name, hours) in [("a.plan", 3), ("b.plan", 2), ("c.plan", 1)] {
        set_age(written(capped(name), &[0; 1000]).path(), hours);
    }
    assert!(contents(&capped("a.plan")).is_some());
    written(capped("d.plan"), &[0; 1000]);
    let refused = capped("e.plan").write(&[[0; 3500]], &Job::default(), |_| {});
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::FileTooLarge);
    assert_eq!(names(&folder), ["a.plan", "c.plan", "d.plan"]);
}

#[test]
fn a_read_or_a_write_removes_abandoned_partial_files_but_not_fresh_ones() {
    let folder = tempdir().unwrap();
    let leave = |name, hours| {
        fs::write(folder.path().join(name), "half").unwrap();
        set_age(&folder.path().join(name), hours);
    };
    leave(".partial-fresh", 0);
    leave(".partial-tables-old", 1);
    let file = written(file(&folder, "a.table"), b"contents");
    assert_eq!(names(&folder), [".partial-fresh", "a.table"]);
    leave(".partial-old", 1);
    assert!(contents(&file).is_some());
    assert_eq!(names(&folder), [".partial-fresh", "a.table"]);
}

#[test]
fn a_write_that_is_cancelled_halfway_leaves_the_old_file_and_no_other() {
    let (folder, job) = (tempdir().unwrap(), Job::default());
    let file = written(file(&folder, "a.table"), b"old");
    let cancel_halfway = |fraction| {
        if fraction >= 0.5 {
            job.cancel();
        }
    };
    assert!(file.write(&["new", "new"], &job, cancel_halfway).is_err());
    assert!(file.read(&job).is_err());
    assert_eq!(contents(&file).unwrap(), b"old");
    assert_eq!(names(&folder), ["a.table"]);
}

#[test]
fn a_wait_for_a_lock_ends_when_it_is_released_or_the_job_is_cancelled() {
    let (mutex, job) = (Mutex::new(7), Job::default());
    let held = Cell::new(mutex.lock().ok());
    let guard = lock(&mutex, &job, || drop(held.take())).unwrap();
    assert_eq!(*guard, 7);
    assert!(lock(&mutex, &job, || job.cancel()).is_err());
}

#[test]
fn a_lock_outlives_a_panic_of_its_holder() {
    let mutex = Mutex::new(7);
    let panicked = std::panic::catch_unwind(|| {
        let _guard = mutex.lock();
        std::panic::resume_unwind(Box::new(()));
    });
    assert!(panicked.is_err() && mutex.is_poisoned());
    assert_eq!(*lock(&mutex, &Job::default(), || {}).unwrap(), 7);
}
