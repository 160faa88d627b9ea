//! Filters, the finder, and where pieces go.

use hypertwist_puzzle::piece_finder::{Filter, destinations, find};
use hypertwist_puzzle::{ColorId, PiecePosition, Puzzle, State};

use crate::properties::PUZZLES;
use crate::{after, puzzle};

fn colors(puzzle: &Puzzle, symbols: &str) -> Vec<ColorId> {
    let id = |symbol| ColorId::new(puzzle.colors().iter().position(|color| color.symbol == symbol).unwrap());
    symbols.split_whitespace().map(id).collect()
}

fn homes(puzzle: &Puzzle, symbols: &str) -> Vec<PiecePosition> {
    find(puzzle, &puzzle.solved(), &colors(puzzle, symbols))
}

#[test]
fn a_filter_goes_by_colours_and_types() {
    let cube = puzzle("3x3");
    let state = after(&cube, "R U F");
    for (text, count) in [
        ("()", 26),
        (r#"(with: ["U"])"#, 9),
        (r#"(with: ["U", "?"], without: ["F"], hidden_types: [3])"#, 4),
        (r#"(any_of: ["U", "D"])"#, 18),
        (r#"(any_of: ["?"])"#, 26),
    ] {
        let filter: Filter = ron::from_str(text).unwrap();
        assert_eq!(filter.is_empty(), text == "()");
        assert_eq!(filter.shown(&cube, &state).iter().filter(|&&shown| shown).count(), count, "{text}");
    }
}

#[test]
fn the_finder_prefers_an_exact_match() {
    let cube = puzzle("3x3");
    assert_eq!(find(&cube, &after(&cube, "R"), &colors(&cube, "F R")), homes(&cube, "U R"));
    assert_eq!(["U R", "U D", ""].map(|symbols| homes(&cube, symbols).len()), [1, 0, 0]);
    assert_eq!(homes(&puzzle("2x2"), "U R").len(), 2);
}

#[test]
fn a_twisted_piece_belongs_where_it_came_from() {
    for puzzle in &*PUZZLES {
        // With one twist, a puzzle without fixed centres may as well have had its other part turned.
        let twist = puzzle.basic_twists()[0];
        if 3 * puzzle.moved(twist).count() > puzzle.stickers().len() {
            continue;
        }
        let state = puzzle.after(&puzzle.solved(), [twist]);
        for (from, to) in puzzle.moved(twist).step_by(7) {
            let [from, to] = [from, to].map(|slot| puzzle.sticker(slot).piece);
            assert!(destinations(puzzle, &state, to).contains(&from), "{}", puzzle.id());
        }
    }
}

#[test]
fn fixed_centres_decide_the_orientation() {
    let cube = puzzle("3x3");
    assert_eq!(destinations(&cube, &after(&cube, "M"), homes(&cube, "U R")[0]), homes(&cube, "F R"));
    let cube = puzzle("4x4");
    let corner = homes(&cube, "U F L")[0];
    assert_eq!(destinations(&cube, &after(&cube, "y R"), corner), [corner]);
}

#[test]
fn look_alikes_share_only_the_places_that_they_can_reach() {
    for (id, symbols, count) in [("4x4", "U F", 1), ("4x4", "U", 4), ("helicopter", "U", 1), ("4^4", "U", 8)]
    {
        let puzzle = puzzle(id);
        for piece in homes(&puzzle, symbols) {
            let places = destinations(&puzzle, &puzzle.solved(), piece);
            assert!(places.len() == count && places.contains(&piece), "{id} {symbols}: {places:?}");
        }
    }
}

#[test]
fn a_state_or_piece_of_another_puzzle_finds_nothing() {
    let (cube, short) = (puzzle("3x3"), State::from_colors([]));
    assert!(find(&cube, &short, &colors(&cube, "U")).is_empty());
    assert!(destinations(&cube, &short, PiecePosition::new(0)).is_empty());
    assert!(destinations(&cube, &cube.solved(), PiecePosition::new(99)).is_empty());
}
