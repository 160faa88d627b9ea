//! Challenges, lessons, the tour and the show, from an empty home folder onwards.

use std::fs;

use hypertwist_challenges::{Challenge, LESSONS, chapters};

use super::*;
use crate::action::Command;
use crate::activity::{Activity, Attempt, Class, Course, Start};
use crate::notice::{Notice, Topic};
use crate::screen::Screen;
use crate::settings::{Achievements, Settings};

impl Game {
    pub(super) fn begin(&mut self, start: Start) {
        self.act(Action::Begin(start));
        self.settle();
    }

    pub(super) fn attempt(&self) -> &Attempt {
        let Activity::Challenge(attempt) = self.get::<Activity>() else { panic!("no challenge is on") };
        attempt
    }

    pub(super) fn class(&self) -> &Class {
        let Activity::Lesson(class) = self.get::<Activity>() else { panic!("no lesson is on") };
        class
    }

    pub(super) fn play_solution(&mut self) {
        self.act(Action::Named(self.attempt().setup.solution.clone()));
        self.settle();
    }

    fn quit(mut self) {
        self.world_mut().write_message(AppExit::Success);
        self.update();
    }
}

fn challenge(wanted: impl Fn(&Challenge) -> bool) -> Challenge {
    chapters()
        .iter()
        .flat_map(|chapter| &chapter.challenges)
        .find(|challenge| wanted(challenge))
        .unwrap()
        .clone()
}

#[test]
fn a_first_run_opens_on_a_challenge_and_a_restart_finds_stars_and_settings() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::at_home(folder.path());
    assert_eq!((game.puzzle().id(), game.attempt().setup.par), ("2x2x2", 1));
    game.play_solution();
    assert_eq!((game.attempt().stars, game.get::<Cheers>().0), (Some(3), 1));
    game.set(|settings| settings.volume = 0.2);
    game.quit();

    let game = Game::at_home(folder.path());
    assert_eq!(*game.get::<Screen>(), Screen::Home);
    assert_eq!((game.get::<Achievements>().total_stars(), game.get::<Settings>().volume), (3, 0.2));
}

#[test]
fn a_damaged_file_is_reported_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.ron"), "(format: 1, volume: loud)").unwrap();
    let game = Game::at_home(folder.path());
    assert!(game.get::<Notice>().about(Topic::Saving).unwrap().contains("settings-damaged.ron"));
}

#[test]
fn a_hint_costs_a_star_and_the_best_result_is_kept() {
    let mut game = Game::new("3x3");
    let level = challenge(|challenge| challenge.par == Some(2));
    game.begin(Start::Challenge(level.clone()));
    for _ in 0..2 {
        game.act(Command::Hint);
        game.run_until(|game| game.attempt().hinted.is_some());
        assert_eq!(game.attempt().stars, None);
        game.act(Command::Hint);
    }
    assert_eq!((game.attempt().hints, game.attempt().stars), (2, Some(1)));
    for (detour, stars) in [("", 3), ("(R U R' U')6", 1)] {
        game.begin(Start::Challenge(level.clone()));
        game.type_moves(detour);
        game.play_solution();
        assert_eq!((game.attempt().stars, game.get::<Achievements>().stars_for(&level.id)), (Some(stars), 3));
    }
}

#[test]
fn undo_and_shortcuts_cannot_win_a_challenge() {
    let mut game = Game::new("3x3");
    game.begin(Start::Challenge(challenge(|_| true)));
    game.key(KeyCode::ControlLeft, "", ButtonState::Pressed);
    game.key(KeyCode::KeyZ, "z", ButtonState::Pressed);
    game.key(KeyCode::KeyR, "r", ButtonState::Pressed);
    game.settle_after_input();
    assert!(!game.get::<Session>().is_solved() && game.attempt().stars.is_none());
}

#[test]
fn a_pattern_is_won_by_making_it_and_free_play_waits_meanwhile() {
    let mut game = Game::new("3x3");
    game.type_moves("R U");
    game.begin(Start::Challenge(challenge(|challenge| challenge.title.to_lowercase().contains("checker"))));
    assert!(game.attempt().goal_picture.is_some() && game.attempt().stars.is_none());
    game.play_solution();
    assert!(game.attempt().stars == Some(3) && !game.get::<Session>().is_solved());
    game.act(Action::Continue);
    game.settle();
    assert_eq!(game.moves(), "R U");
}

#[test]
fn the_tour_comes_before_the_first_4d_challenge_only() {
    let mut game = Game::new("3x3");
    let level = challenge(|challenge| challenge.source.dimension() == 4);
    game.begin(Start::challenge(level.clone(), game.get()));
    game.act(Action::Orbit(Vec2::X * 0.1));
    assert!(matches!(game.get::<Activity>(), Activity::Tour(tour) if tour.tried && tour.then.is_some()));
    (0..3).for_each(|_| game.act(Command::StepForward));
    assert!(matches!(Start::challenge(level, game.get()), Start::Challenge(_)));
}

#[test]
fn following_the_advice_finishes_each_lesson() {
    let mut game = Game::new("3x3");
    for (number, lesson) in LESSONS.iter().enumerate() {
        game.begin(Start::Lesson(number));
        for _ in 0..1_000 {
            game.act(Command::Hint);
            if game.class().is_done() {
                break;
            }
        }
        game.settle();
        assert!(game.get::<Achievements>().finished.contains(lesson.id), "{}", lesson.title);
    }
    assert_eq!(game.get::<Cheers>().0, LESSONS.len());
}

#[test]
fn a_broken_stage_is_noticed_and_there_is_a_way_back() {
    let mut game = Game::new("3x3");
    game.begin(Start::Lesson(2));
    game.type_moves("U");
    game.type_moves("R F");
    assert!(game.class().broken().is_some());
    game.act(Command::UndoToLastStage);
    game.settle();
    assert_eq!((game.class().broken(), game.moves().as_str()), (None, "U"));
}

#[test]
fn the_show_goes_from_puzzle_to_puzzle_until_the_player_joins_in() {
    let mut game = Game::new("3x3");
    game.set_frame(Duration::from_millis(200));
    game.act(Action::Begin(Start::Show(0)));
    for id in [
        "2x2x2",
        "3x3x3x3",
        "pyraminx",
        "one-cube-3",
        "3x3x3",
        "hyperskewb",
        "megaminx",
        "skewb",
        "2x2x2x2",
        "fto",
    ] {
        game.run_until(|game| game.puzzle().id() == id && !game.get::<Session>().is_solved());
        game.run_until(|game| game.get::<Session>().is_solved());
    }
    game.type_moves("R");
    (0..100).for_each(|_| game.update());
    assert_eq!((game.puzzle().id(), game.get::<Cheers>().0), ("fto", 0));
}

#[test]
fn a_dropped_challenge_file_is_listed_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, include_str!("../../crates/challenges/tests/samples/format-1.ron")).unwrap();
    let mut game = Game::new("3x3");
    game.drop_file(&path);
    assert_eq!(*game.get::<Screen>(), Screen::Challenges);
    let own = game.get::<Course>().chapters().next().unwrap().challenges[0].clone();
    assert!(own.id.starts_with("own/"));
    game.begin(Start::Challenge(own));
    game.play_solution();
    assert_eq!(game.attempt().stars, Some(3));
}

#[test]
fn a_challenge_file_can_be_named_at_start_up() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/challenges/tests/samples/format-1.ron");
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Game::unopened());
    crate::begin(
        &mut game,
        hypertwist_storage::DataDir::at(folder.path()),
        Some(Action::OpenChallenges(path.into())),
    );
    game.settle_after_input();
    assert_eq!(game.get::<Course>().chapters().count(), chapters().len() + 1);
}

#[test]
fn a_hint_names_the_face_as_it_is_seen_after_looking_round() {
    let mut game = Game::new("3x3");
    game.begin(Start::Challenge(challenge(|level| level.par == Some(1) && level.source.id() == "3x3x3")));
    game.act(Command::Hint);
    game.run_until(|game| game.attempt().hinted.is_some());
    game.act(Action::Orbit(Vec2::new(-1.5, 0.0)));
    game.act(Action::Orbit(Vec2::new(0.0, 1.5)));
    let name = game.attempt().hint_as_seen(game.puzzle(), &game.get::<View>().target).unwrap();
    assert_ne!(name, game.puzzle().print_move(game.attempt().hinted.unwrap()));
    game.type_moves(&name);
    assert!(game.attempt().stars.is_some());
}

#[test]
fn a_lessons_advice_is_followed_by_quarter_turns_while_looking_round() {
    let mut game = Game::new("3x3");
    game.begin(Start::Lesson(4));
    game.act(Command::Hint);
    while let Some(advice) = &game.class().advice {
        assert!(advice.directions.is_on_track());
        let view = game.get::<View>().target.nearest_hold(game.puzzle()).0;
        let twist = advice.directions.twists(game.puzzle(), &view)[advice.directions.done()];
        game.act(Action::Named(vec![hypertwist_puzzle::Twist { amount: twist.amount.signum(), ..twist }]));
        game.act(Action::Orbit(Vec2::X * 1.5));
    }
    assert!(game.class().is_done());
}
