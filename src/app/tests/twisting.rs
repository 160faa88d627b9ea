//! Twisting by pointer and by key, and what earns congratulations.

use bevy::input::ButtonState::{Pressed, Released};

use super::*;
use crate::animation::AnimationQueue;
use crate::input::UiCapture;

/// The bottom right sticker of a 3×3×3's front face.
const FRONT_CORNER: usize = 26;

#[test]
fn a_dragged_layer_follows_the_pointer_and_settles_on_the_nearest_stop() {
    for (rise, expected) in [(60.0, ""), (200.0, "R")] {
        let mut game = Game::new("3x3");
        game.drag(game.pixel(FRONT_CORNER), Vec2::NEG_Y * 20.0);
        let early = game.active().steps;
        game.point_at(game.pixel(FRONT_CORNER) + Vec2::NEG_Y * rise);
        (0..20).for_each(|_| game.update());
        assert!((game.active().steps / early - rise / 20.0).abs() < 0.01);
        assert_eq!(
            game.world_mut()
                .query::<&Pose>()
                .iter(game.world())
                .filter(|pose| **pose == Pose::Turning)
                .count(),
            9
        );
        game.let_go();
        assert_eq!(game.moves(), expected);
    }
}

#[test]
fn a_flick_carries_a_layer_to_the_next_stop() {
    let mut game = Game::new("3x3");
    game.drag(game.pixel(FRONT_CORNER), Vec2::Y * 60.0);
    game.let_go();
    assert_eq!(game.moves(), "R'");
}

#[test]
fn no_key_is_dropped_and_a_queue_speeds_up() {
    let mut game = Game::new("3x3");
    for _ in 0..50 {
        game.key(KeyCode::KeyR, "r", Pressed);
        game.key(KeyCode::ShiftLeft, "", Pressed);
        game.key(KeyCode::KeyU, "U", Pressed);
        game.key(KeyCode::ShiftLeft, "", Released);
    }
    game.update();
    assert_eq!(game.moves(), ["R U'"; 50].join(" "));
    (0..100).for_each(|_| game.update());
    assert!(game.get::<AnimationQueue>().is_idle());
    game.settle();
}

#[test]
fn shortcuts_and_typing_never_twist() {
    let mut game = Game::new("3x3");
    game.type_moves("U F");
    game.key(KeyCode::ControlLeft, "", Pressed);
    game.key(KeyCode::KeyZ, "z", Pressed);
    game.key(KeyCode::KeyL, "l", Pressed);
    game.key(KeyCode::ControlLeft, "", Released);
    game.update();
    game.get_mut::<UiCapture>().typing = true;
    game.key(KeyCode::KeyR, "r", Pressed);
    game.settle_after_input();
    assert_eq!(game.moves(), "U");
}

#[test]
fn a_slice_key_that_the_cube_lacks_does_nothing() {
    let mut game = Game::new("2x2");
    game.key(KeyCode::KeyM, "m", Pressed);
    game.key(KeyCode::KeyR, "к", Pressed);
    game.settle_after_input();
    assert_eq!(game.moves(), "R");
}

#[test]
fn a_twist_is_seen_part_way_after_a_pause_and_at_four_frames_a_second() {
    for frame in [Duration::from_secs(10), Duration::from_millis(250)] {
        let mut game = Game::new("3x3");
        game.set_frame(frame);
        game.type_moves("R");
        assert!((0.05..0.95).contains(&game.active().steps), "{:?}", game.active());
        game.settle();
    }
}

#[test]
fn a_reset_in_mid_twist_leaves_nothing_to_land() {
    let mut game = Game::new("3x3");
    game.get_mut::<Settings>().animation_speed = 0.125;
    game.type_moves("F D2 L B'");
    while game.active().twist.is_none_or(|twist| twist.amount != 2) {
        game.update();
    }
    game.act(Command::Reset);
    for _ in 0..100 {
        assert_eq!(game.picture(), game.puzzle().solved());
        game.update();
    }
    assert_eq!(game.session().history.progress().moves, 0);
}

#[test]
fn solving_a_scramble_by_hand_is_celebrated_once() {
    let mut game = Game::new("3x3");
    game.act(lightly(3));
    let Some(Step::Scramble(scramble)) = game.session().history.steps().next().cloned() else { panic!() };
    game.type_moves(&format!("({})'", game.puzzle().print_moves(&scramble.twists)));
    assert_eq!(game.wins(), 0, "not before the last twist lands");
    game.settle();
    assert!(game.get::<Celebration>().banner.as_ref().unwrap().detail.starts_with("3 moves in"));
    game.act(Command::Undo);
    game.act(Command::Redo);
    game.settle();
    assert_eq!((game.wins(), &game.get::<Celebration>().banner), (1, &None));
}

#[test]
fn other_ways_back_to_solved_earn_nothing() {
    for way_back in [Some(Command::Reset), Some(Command::Undo), Some(Command::Solve), None] {
        let mut game = Game::new("3x3");
        game.type_moves("R R'");
        game.act(lightly(2));
        game.type_moves("F");
        game.act(Command::Undo);
        match way_back {
            Some(command) => game.act(command),
            None => game.act(load("2x2")),
        }
        game.settle();
        assert!(game.session().is_solved());
        assert_eq!(game.wins(), 0);
    }
}

#[test]
fn a_stray_scramble_is_undone() {
    let mut game = Game::new("7x7");
    game.type_moves("(3Rw U)100");
    let state = game.session().state().clone();
    game.act(Command::Scramble);
    game.act(Command::Undo);
    game.settle();
    assert_eq!((game.picture(), game.session().history.progress().moves), (state, 200));
}

#[test]
fn a_double_turn_of_the_megaminx_is_shown_the_way_that_it_is_written() {
    let mut game = Game::new("megaminx");
    let twist = game.puzzle().parse_moves("D++").unwrap()[0];
    game.act(Edit::Named(vec![twist]));
    let mut shares = Vec::new();
    for _ in 0..60 {
        game.update();
        let active = game.active();
        shares.extend(active.twist.map(|_| active.steps / f32::from(twist.amount)));
    }
    assert_eq!(twist.amount.abs(), 2);
    assert!(shares.is_sorted() && shares[0] >= 0.0 && shares[0] < 0.9, "{shares:?}");
    assert!(shares.last().is_some_and(|last| (0.9..=1.0).contains(last)), "{shares:?}");
}

#[test]
fn a_reset_a_link_or_a_scramble_that_hides_a_solve_says_so_until_the_next_step() {
    let link = |game: &mut Game| {
        game.act(Edit::Scramble(game.puzzle().parse_moves("B").unwrap().into(), Some("A link")))
    };
    for replace in
        [link, |game: &mut Game| game.act(Command::Reset), |game: &mut Game| game.act(Command::Scramble)]
    {
        let mut game = Game::new("3x3");
        let is_told = |game: &Game| game.notice(Topic::Undoable).is_some();
        replace(&mut game);
        assert!(!is_told(&game), "a solved puzzle is no loss");
        game.act(lightly(4));
        game.type_moves("R U");
        replace(&mut game);
        assert!(is_told(&game));
        game.act(Command::Undo);
        assert_eq!((is_told(&game), game.moves().as_str()), (false, "R U"));
    }
}

#[test]
fn a_mode_refuses_the_edits_that_it_does_not_allow_wherever_they_come_from() {
    let mut game = Game::opening(Wanted::Nothing);
    let before = game.session().history.current_node();
    let solution = game.attempt().setup.solution.clone();
    [Edit::Reset, Edit::Seek(0), Edit::Macro("Cheat".into(), solution)]
        .into_iter()
        .for_each(|edit| game.act(edit));
    [Command::Scramble, Command::Solve, Command::Rewind].into_iter().for_each(|command| game.ask(command));
    assert_eq!((game.session().history.current_node(), game.attempt().stars), (before, None));
}

#[test]
fn a_cubie_keeps_its_entity_and_its_colours_through_a_scramble_and_a_jump() {
    for id in ["3x3", "4x4", "3^4", "one-cube-3"] {
        let mut game = Game::new(id);
        let stickers = |game: &mut Game| {
            let mut query = game.world_mut().query::<(Entity, &StickerColor, &ChildOf)>();
            query
                .iter(game.world())
                .map(|(it, paint, cubie)| (it, paint.0, cubie.parent()))
                .collect::<Vec<_>>()
        };
        let before = stickers(&mut game);
        for command in [Command::Scramble, Command::Scramble, Command::Undo, Command::Reset] {
            game.start(command);
            assert_eq!(stickers(&mut game), before, "{id}");
        }
    }
}
