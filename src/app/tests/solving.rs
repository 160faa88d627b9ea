//! Auto-solve and its playback.

use hypertwist_solve::Method;

use super::*;
use crate::solver::{AskCoach, Coach, Playback, Seek, SolveBy};

impl Game {
    fn playback(&self) -> &Playback {
        self.get::<Solver>().playback.as_ref().unwrap()
    }

    /// A scrambled cube that is solving itself, `position` twists in.
    fn watching(position: usize) -> (Self, State) {
        let mut game = Self::new("3x3");
        game.set(|settings| (settings.method, settings.playback_speed) = ("layers".into(), 8.0));
        game.act(Command::Scramble);
        let scrambled = game.session().state().clone();
        game.type_moves("R U");
        game.act(Command::Solve);
        game.run_until(|game| {
            game.get::<Solver>().playback.as_ref().is_some_and(|playback| playback.position == position)
        });
        (game, scrambled)
    }

    fn focused_pieces(&mut self) -> usize {
        self.world_mut().query::<&Highlights>().iter(self.world()).filter(|marks| marks.focused).count()
    }
}

#[test]
fn scrubbing_pauses_and_playing_on_ends_solved() {
    let (mut game, _) = Game::watching(10);
    game.act(Seek(3));
    game.settle();
    assert_eq!((game.playback().position, game.playback().playing), (3, false));
    for (command, position) in [(Command::StepForward, 4), (Command::StepBack, 3), (Command::StepBack, 2)] {
        game.act(command);
        game.settle();
        assert_eq!(game.playback().position, position);
    }
    game.act(Command::PlayPause);
    assert!(game.playback().playing);
    game.settle();
    assert!(game.session().is_solved() && !game.playback().playing);
    assert_eq!((game.wins(), game.focused_pieces()), (0, 0));
}

#[test]
fn a_twist_drops_the_solution_and_the_next_starts_from_the_state_shown() {
    let (mut game, _) = Game::watching(4);
    assert!(game.focused_pieces() > 0);
    game.type_moves("D");
    game.settle();
    assert!(game.get::<Solver>().playback.is_none() && game.moves().ends_with(" D"));
    assert_eq!(game.focused_pieces(), 0);
    game.act(Command::Solve);
    game.settle();
    assert!(game.session().is_solved());
}

#[test]
fn let_me_try_returns_to_the_scramble() {
    let (mut game, scrambled) = Game::watching(6);
    game.act(Command::TakeOver);
    game.settle();
    assert_eq!(game.picture(), scrambled);
    assert!(game.get::<Solver>().playback.is_none() && !game.session().history.progress().auto_solved);
    assert!(game.session().history.progress().assisted, "a solution that has been seen stays seen");
}

#[test]
fn a_twist_or_cancel_ends_a_search() {
    for interruption in [Command::CancelSearch, Command::Undo] {
        let mut game = Game::new("4x4");
        game.act(Command::Scramble);
        game.act(SolveBy(Method::Optimal));
        assert!(game.get::<Solver>().is_searching());
        game.act(interruption);
        assert!(!game.get::<Solver>().is_searching() && game.get::<Solver>().playback.is_none());
    }
}

#[test]
fn solve_does_nothing_when_solved_and_says_so_when_it_cannot() {
    let mut game = Game::new("9^4");
    game.act(Command::Solve);
    assert!(!game.get::<Solver>().is_searching());
    game.act(Command::Scramble);
    game.act(SolveBy(Method::Optimal));
    game.settle();
    assert!(game.notice(Topic::Play).is_some());
}

#[test]
fn following_hints_ends_solved_and_is_congratulated_as_assisted() {
    let mut game = Game::new("3x3");
    game.act(Command::Scramble);
    for round in 0..600 {
        // Leaving the solution once must not spoil the rest.
        if round == 3 {
            game.type_moves("F D'");
        }
        game.act(Command::Hint);
        game.run_until(|game| !game.get::<Coach>().is_searching());
    }
    game.settle();
    assert!(game.session().is_solved() && game.session().history.progress().assisted);
    assert_eq!(game.wins(), 1);
}

#[test]
fn rewind_plays_the_history_backwards_and_a_long_one_ends_in_half_a_minute() {
    let mut game = Game::new("3^4");
    game.act(Command::Rewind);
    assert!(game.get::<Solver>().playback.is_none());
    game.act(lightly(5));
    game.type_moves("(RO IUF {2}UR DB)25000");
    game.settle();
    game.act(Command::Rewind);
    assert_eq!(game.playback().twists.len(), 100_005);
    game.act(Command::SpeedUp);
    game.set_frame(Duration::from_millis(100));
    (0..290).for_each(|_| game.update());
    assert!(game.playback().playing);
    (0..20).for_each(|_| game.update());
    assert!(game.playback().is_over() && game.session().is_solved());
    game.settle();
    assert_eq!(game.wins(), 0);
}

#[test]
fn plain_solve_and_hint_always_solve_whatever_method_was_last_chosen() {
    let mut game = Game::new("4x4");
    game.set(|settings| (settings.method, settings.reduced_motion) = ("optimal".into(), true));
    game.act(Command::Scramble);
    game.start(Command::Hint);
    assert_eq!(game.moves(), "", "a hint is shown before anything moves");
    game.start(Command::Hint);
    assert!(!game.moves().is_empty());
    game.act(Command::Solve);
    game.run_until(|game| !game.get::<Solver>().is_searching());
    game.act(Seek(usize::MAX));
    assert!(game.session().is_solved());
}

#[test]
fn a_long_solution_is_a_time_lapse_in_which_the_unfinished_pieces_are_dimmed() {
    let mut game = Game::new("6^4");
    game.act(Command::Scramble);
    game.act(Command::Solve);
    game.run_until(|game| game.get::<Solver>().playback.is_some());
    assert!(game.playback().rate.is_some() && game.playback().time_left(1.0).as_secs() <= 75);
    let dimmed = [1, 2, 3, 4].map(|quarters| {
        game.start(Seek(game.playback().twists.len() * quarters / 4));
        game.world_mut().query::<&Highlights>().iter(game.world()).filter(|it| it.waiting).count()
    });
    assert!(dimmed.is_sorted_by(|a, b| a > b) && dimmed[3] == 0, "{dimmed:?}");
}

#[test]
fn the_coach_follows_undo_into_the_step_before_and_takes_up_a_half_made_step() {
    let mut game = Game::new("3^4");
    game.start(Command::Scramble);
    game.start(Command::Hint);
    (0..36).for_each(|_| game.act(AskCoach::PlayStep));
    let step = game.get::<Coach>().advice.as_ref().unwrap().step.clone();
    game.act(AskCoach::PlayStep);
    let end = game.session().state().clone();

    (0..3).for_each(|_| game.act(Command::Undo));
    game.act(AskCoach::PlayStep);
    assert_eq!(game.session().state(), &end);

    (0..3).for_each(|_| game.act(Command::Undo));
    game.act(AskCoach::Close);
    game.start(Command::Hint);
    assert_eq!(game.get::<Coach>().advice.as_ref().unwrap().step.explanation, step.explanation);
    game.act(AskCoach::PlayStep);
    assert_eq!(game.session().state(), &end);
}

#[test]
fn on_a_large_puzzle_the_coach_follows_a_move_typed_after_looking_round() {
    let mut game = Game::new("6^4");
    game.start(Command::Scramble);
    game.start(Command::Hint);
    game.start(MoveCamera::Centre(hypertwist_puzzle::FaceId::new(0)));
    for _ in 0..12 {
        let (twist, view) = (game.get::<Coach>().next_twist(game.puzzle()).unwrap(), game.get::<View>());
        game.act(Edit::Named(vec![
            game.puzzle().twist_as_seen(twist, &view.rotation_as_seen(game.puzzle())),
        ]));
    }
    assert!(game.session().history.steps().any(|step| matches!(step, Step::Reorientation(_))));
}
