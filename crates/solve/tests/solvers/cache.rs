//! A plan in memory serves only the folder that it was made with, so each new folder is read afresh.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tempfile::{TempDir, tempdir};

use super::general::mixed;
use super::optimal::custom;
use super::*;

fn solve_with(puzzle: &Puzzle, cache: Option<&Path>) -> Solution {
    let state = mixed(puzzle, &mut ChaCha8Rng::seed_from_u64(1));
    let request = Request { cache: cache.map(Into::into), ..request(state, Method::General) };
    solve(puzzle, &request).expect("a solution")
}

fn files(cache: &TempDir) -> Vec<PathBuf> {
    let entries = fs::read_dir(cache.path().join("plans")).expect("a folder");
    entries.map(|entry| entry.expect("an entry").path()).collect()
}

/// A new cache, the one file that solving leaves in it, and the solution.
fn prepared(puzzle: &Puzzle) -> (TempDir, PathBuf, Solution) {
    let cache = tempdir().expect("a folder");
    let solution = solve_with(puzzle, Some(cache.path()));
    let [file] = files(&cache).try_into().expect("one file");
    (cache, file, solution)
}

/// A new cache, and the path in it of a file with this one's name.
fn beside(file: &Path) -> (TempDir, PathBuf) {
    let cache = tempdir().expect("a folder");
    fs::create_dir(cache.path().join("plans")).expect("a folder");
    let path = cache.path().join("plans").join(file.file_name().expect("a name"));
    (cache, path)
}

fn day(number: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(86_400 * (10_000 + number))
}

#[test]
fn a_cached_plan_is_used_and_gives_the_same_solution() {
    for puzzle in ["3x3x3", "dino", "skewb"].map(puzzle) {
        let (_first, file, solution) = prepared(&puzzle);
        assert_eq!(solution, solve_with(&puzzle, None));
        let (cache, link) = beside(&file);
        fs::hard_link(&file, link).unwrap();
        File::options().write(true).open(&file).unwrap().set_modified(day(0)).unwrap();
        assert_eq!(solution, solve_with(&puzzle, Some(cache.path())));
        // Using the link dates the first file too, whereas replacing it would not.
        assert!(fs::metadata(file).unwrap().modified().unwrap() > day(1));
    }
}

#[test]
fn a_damaged_or_foreign_file_is_replaced() {
    let dino = puzzle("dino");
    let (_first, file, solution) = prepared(&dino);
    let good = fs::read(&file).unwrap();
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    let (_other, other_plan, _) = prepared(&puzzle("skewb"));
    let faults = [
        ("empty", Vec::new()),
        ("cut in the header", good[..20].to_vec()),
        ("cut short", good[..good.len() - 1].to_vec()),
        ("too long", [&good[..], &[0]].concat()),
        ("another version", flipped(16)),
        ("one wrong bit", flipped(good.len() / 2)),
        ("another puzzle's", fs::read(other_plan).unwrap()),
        ("text", b"Not a plan at all, but long enough for one.".to_vec()),
    ];
    for (fault, bytes) in faults {
        let (cache, path) = beside(&file);
        fs::write(&path, bytes).unwrap();
        assert_eq!(solve_with(&dino, Some(cache.path())), solution, "{fault}");
        assert!(fs::read(&path).unwrap() == good && files(&cache) == [path], "{fault}");
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_ignored() {
    let dino = puzzle("dino");
    let (_first, file, solution) = prepared(&dino);
    assert_eq!(solve_with(&dino, Some(&file)), solution);
    let (cache, path) = beside(&file);
    fs::create_dir(&path).unwrap();
    assert_eq!(solve_with(&dino, Some(cache.path())), solution);
    assert_eq!(files(&cache), [path]);
}

#[test]
fn an_edited_puzzle_gets_a_plan_of_its_own() {
    let cache = tempdir().unwrap();
    for edit in ["at: [0])]", "at: [0.2])]", r#"at: [0])], colors: {"U": "red", "R": "red"}"#] {
        let puzzle = custom(&format!("shape: Regular([4, 3]), cuts: [(axes: Vertices, {edit}"));
        solve_with(&puzzle, Some(cache.path()));
    }
    assert_eq!(files(&cache).len(), 3);
}

#[test]
fn plans_in_an_older_format_are_removed_and_other_files_stay() {
    let (cache, old) = beside(Path::new("0123456789abcdef.plan"));
    let notes = old.with_file_name("notes.txt");
    for path in [&old, &notes] {
        fs::write(path, [&b"Hypertwist plan 1\n"[..], &[0; 100]].concat()).unwrap();
    }
    solve_with(&puzzle("dino"), Some(cache.path()));
    assert_eq!((old.exists(), notes.exists(), files(&cache).len()), (false, true, 2));
}
