//! The puzzle picker's facts, and Copy and edit.

use std::fs;

use super::*;
use crate::menus::puzzle_picker::CopyAndEdit;
use crate::menus::thumbnails::{Choose, Thumbnails};

#[test]
fn the_chosen_puzzle_gets_its_picture_and_its_exact_count() {
    let mut game = Game::new("3x3");
    let skewb = built_in("skewb");
    game.act(Go::To(Screen::Puzzles));
    game.act(Choose(skewb.clone()));
    game.run_until(|game| game.get::<Thumbnails>().positions(&skewb).is_some());
    let facts = game.get::<Thumbnails>().facts(&skewb).unwrap().as_ref().unwrap();
    assert_eq!(game.get::<Thumbnails>().positions(&skewb), Some(&Ok(3_149_280_u32.into())));
    assert_eq!(facts.pieces.iter().map(|kind| kind.count).sum::<usize>(), 14);
}

#[test]
fn a_copy_is_played_followed_and_listed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new("3x3");
    game.insert_resource(Files(DataDir::at(folder.path())));
    game.act(CopyAndEdit(built_in("5x5")));
    game.run_until(|game| game.puzzle().name() == "My 5×5×5");

    let path = folder.path().join("puzzles/my-cube.ron");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("[4, 3]", "[5, 3]")).unwrap();
    fs::write(folder.path().join("puzzles/broken.ron"), "Puzzle(").unwrap();
    game.run_until(|game| game.puzzle().faces().len() == 12);
    game.act(Go::To(Screen::Puzzles));
    let thumbnails = game.get::<Thumbnails>();
    assert_eq!(thumbnails.entries.iter().filter_map(PuzzleSource::path).collect::<Vec<_>>(), [&path]);
    assert!(thumbnails.broken[0].1.starts_with("broken.ron, line 1"));
}
