//! Settings and progress on disk.
#![allow(clippy::unwrap_used)]

use std::fs;

use hypertwist_storage::{Achievements, DataDir, Document, DocumentFile, KeyPreset, Layout, Settings};
use tempfile::TempDir;

fn home_with<T: Document>(contents: impl AsRef<[u8]>) -> (TempDir, DataDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(format!("{}.ron", T::NAME)), contents).unwrap();
    let home = DataDir::at(folder.path());
    (folder, home)
}

/// Opens a sample, also as a Windows editor saves it, and checks that writing it back loses nothing.
fn sample<T: Document + std::fmt::Debug>(text: &str) -> T {
    let (_folder, home) = home_with::<T>(format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let (mut keeper, mut document, warning) = DocumentFile::<T>::open(&home);
    assert_eq!(warning, None);
    keeper.save(&mut document).unwrap();
    assert_eq!(DocumentFile::<T>::open(&home).1, document);
    document
}

#[test]
fn format_1_opens_whole() {
    let settings: Settings = sample(include_str!("samples/settings.ron"));
    assert_eq!((settings.volume, settings.layout, settings.keys_4d), (0.25, Layout::Both, KeyPreset::Grips));
    assert_eq!(settings.changed_keys["Undo"], "Backspace");
    let puzzle = &settings.puzzles["3x3x3x3"];
    assert_eq!((puzzle.lens.unwrap().eye_3d, &*puzzle.colors["U"]), (12.0, "#33aaff"));
    assert_eq!(puzzle.filters[0].filter.hidden_types, [3, 4]);

    let progress: Achievements = sample(include_str!("samples/progress.ron"));
    assert_eq!((progress.total_stars(), progress.finished.len()), (4, 1));
    assert_eq!(progress.last_puzzle.as_deref(), Some("megaminx"));
}

#[test]
fn a_value_out_of_range_is_clamped() {
    let settings: Settings = sample("(format: 1, interface_scale: 0, volume: 7, animation_speed: NaN)");
    assert_eq!((settings.interface_scale, settings.volume, settings.animation_speed), (0.75, 1.0, 1.0));
    assert_eq!(sample::<Achievements>("(format: 1, stars: {\"one\": 300, \"two\": -1})").total_stars(), 3);
}

#[test]
fn a_damaged_file_is_reported_and_set_aside() {
    let (folder, home) = home_with::<Achievements>("");
    for (damage, aside) in [
        (&b"(format: 1, stars: {\"one\": "[..], "progress-damaged.ron"),
        (b"\0\0\0", "progress-damaged-2.ron"),
    ] {
        fs::write(home.path("progress.ron"), damage).unwrap();
        let (mut keeper, mut progress, warning) = DocumentFile::<Achievements>::open(&home);
        assert!(warning.unwrap().contains(aside));
        progress.award("two", 2);
        keeper.save(&mut progress).unwrap();
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), damage);
    }
}

#[test]
fn a_newer_file_is_left_as_it_is() {
    let text = "(format: 2, layout: Hologram)";
    let (_folder, home) = home_with::<Settings>(text);
    let (mut keeper, settings, warning) = DocumentFile::<Settings>::open(&home);
    assert!(warning.unwrap().contains("newer Hypertwist"));
    keeper.save(&mut Settings { volume: 0.0, ..settings }).unwrap();
    assert_eq!(fs::read_to_string(home.path("settings.ron")).unwrap(), text);
}

#[test]
fn two_running_copies_keep_each_other_s_stars() {
    let (_folder, home) = home_with::<Achievements>("(format: 1)");
    let copies = [("one", 3), ("two", 2), ("one", 1)]
        .map(|result| (DocumentFile::<Achievements>::open(&home), result));
    for ((mut keeper, mut progress, _), (challenge, stars)) in copies {
        progress.award(challenge, stars);
        keeper.save(&mut progress).unwrap();
    }
    assert_eq!(DocumentFile::<Achievements>::open(&home).1.total_stars(), 5);
}

#[test]
fn a_failed_write_is_still_owed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("home");
    let (mut keeper, mut progress, _) = DocumentFile::<Achievements>::open(&DataDir::at(&path));
    // A link to nowhere can be read past, but not written into, even by root.
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.path().join("gone/away"), &path).unwrap();
        progress.award("one", 3);
        assert!(keeper.save(&mut progress).unwrap_err().contains("cannot be saved"));
        assert!(keeper.is_behind(&progress));
        fs::remove_file(&path).unwrap();
    }
    keeper.save(&mut progress).unwrap();
    assert_eq!(DocumentFile::<Achievements>::open(&DataDir::at(&path)).1, progress);
}
