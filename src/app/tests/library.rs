//! The puzzle browser's facts, and Copy and edit.

use std::fs;

use hypertwist_storage::DataDir;

use super::*;
use crate::library::Library;
use crate::screen::Screen;
use crate::settings::Files;

#[test]
fn the_chosen_puzzle_gets_its_picture_and_its_exact_count() {
    let mut game = Game::new("3x3");
    let skewb = PuzzleSource::find("skewb", &[]).unwrap();
    game.act(Action::Go(Screen::Puzzles));
    game.act(Action::Choose(skewb.clone()));
    game.run_until(
        |game| matches!(game.get::<Library>().facts(&skewb), Some(Ok(facts)) if facts.positions.is_some()),
    );
    let facts = game.get::<Library>().facts(&skewb).unwrap().as_ref().unwrap();
    assert_eq!(facts.positions, Some(Ok(3_149_280_u32.into())));
    assert_eq!(facts.pieces.iter().map(|kind| kind.count).sum::<usize>(), 14);
}

#[test]
fn a_copy_is_played_followed_and_listed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new("3x3");
    game.insert_resource(Files(DataDir::at(folder.path())));
    game.act(Action::CopyAndEdit(PuzzleSource::find("5x5", &[]).unwrap()));
    game.run_until(|game| game.puzzle().name() == "My 5×5×5");

    let path = folder.path().join("puzzles/my-cube.ron");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("[4, 3]", "[5, 3]")).unwrap();
    fs::write(folder.path().join("puzzles/broken.ron"), "Puzzle(").unwrap();
    game.run_until(|game| game.puzzle().faces().len() == 12);
    game.act(Action::Go(Screen::Puzzles));
    let library = game.get::<Library>();
    assert_eq!(library.entries.iter().filter_map(PuzzleSource::path).collect::<Vec<_>>(), [&path]);
    assert!(library.broken[0].1.starts_with("broken.ron, line 1"));
}
