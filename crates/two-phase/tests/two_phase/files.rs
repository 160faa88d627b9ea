use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;

fn saved(tables: &Tables) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().expect("a folder");
    let path = folder.path().join("cache/tables");
    tables.save(&path, &Job::default()).expect("it is written");
    (folder, path)
}

fn open(size: Size, path: &Path) -> Option<Tables> {
    Tables::open(size, path, &Job::default()).expect("not cancelled")
}

#[test]
fn mapped_tables_answer_as_fresh_ones_do_even_once_their_file_is_replaced() {
    let (_folder, path) = saved(&TINY);
    assert!(Tables::are_saved(Size::TINY, &path));
    let mapped = open(Size::TINY, &path).unwrap();
    // Windows does not let a mapped file be replaced.
    if cfg!(unix) {
        SMALL.save(&path, &Job::default()).unwrap();
    }
    for cube in random_cubes(5) {
        let solve = |tables| at_most(22).run(&cube, tables, &Job::default());
        assert_eq!(solve(&mapped), solve(&TINY));
    }
}

#[test]
fn a_damaged_file_is_never_used() {
    let (_folder, path) = saved(&TINY);
    let sound = fs::read(&path).unwrap();
    let places =
        (0..256).step_by(7).chain((256..sound.len()).step_by(sound.len() / 20)).chain([sound.len() - 1]);
    let flipped = places.map(|place| {
        let mut bytes = sound.clone();
        bytes[place] ^= 0x80;
        bytes
    });
    let cut = [0, 3, 40, 1000, sound.len() - 8, sound.len() - 1].map(|length| sound[..length].to_vec());
    for bytes in flipped.chain(cut).chain([[&sound[..], &[0; 8]].concat()]) {
        fs::write(&path, bytes).unwrap();
        assert!(open(Size::TINY, &path).is_none());
    }
}

#[test]
fn a_missing_file_or_one_of_another_size_is_not_ready() {
    let (folder, path) = saved(&TINY);
    for (size, path) in
        [(Size::LARGE, &*path), (Size::TINY, folder.path()), (Size::TINY, &folder.path().join("none"))]
    {
        assert!(!Tables::are_saved(size, path) && open(size, path).is_none());
    }
}

#[test]
fn a_cancelled_save_leaves_the_old_file_and_no_other() {
    let ((_folder, path), job) = (saved(&TINY), Job::default());
    job.cancel();
    assert!(SMALL.save(&path, &job).is_err());
    assert!(open(Size::TINY, &path).is_some());
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_save_clears_away_what_an_ended_process_left() {
    let (_folder, path) = saved(&TINY);
    let [old, recent] =
        [".partial-tables-old", ".partial-tables-recent"].map(|name| path.with_file_name(name));
    fs::File::create(&old).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::File::create(&recent).unwrap();
    TINY.save(&path, &Job::default()).unwrap();
    assert!(!old.exists() && recent.exists());
}

/// If this fails, the tables have changed, and their file needs a new version.
#[test]
#[cfg(target_endian = "little")]
fn version_one_has_the_same_bytes_on_any_number_of_threads() {
    for tables in [&*TINY, &make(Size::TINY, 2)] {
        let (_folder, path) = saved(tables);
        assert_eq!(twox_hash::XxHash64::oneshot(0, &fs::read(path).unwrap()), 17_661_070_596_890_383_212);
    }
}

#[test]
fn the_small_tables_take_under_30_megabytes() {
    assert!(SMALL.bytes() < 28_000_000);
}
