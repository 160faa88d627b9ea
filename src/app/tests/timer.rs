//! Timing solves, on the screen and off it.

use hypertwist_storage::times::{Penalty, Solve, SolveKind};

use super::*;
use crate::congratulations::Badge;
use crate::drawing::Aids;
use crate::modes::timer::{GiveUp, RealSolve, Request, StopwatchInput, Times, UseScramble};

impl Game {
    pub(super) fn times(&self, kind: SolveKind) -> &[Solve] {
        self.get::<Times>().in_use("2x2x2", kind).map_or(&[], |list| list.solves())
    }

    fn has_set_a_record(&self) -> bool {
        self.get::<Celebration>().banner.as_ref().is_some_and(|banner| banner.badge == Badge::Record)
    }

    fn space(&mut self, state: ButtonState) {
        self.key(KeyCode::Space, " ", state);
        self.update();
    }

    /// Undoes the scramble by hand, with this long between the first twist and the rest.
    pub(super) fn solve_in(&mut self, seconds: u64) {
        let mut twists = self.session().history.attempt().scramble.unwrap().twists;
        twists.iter_mut().for_each(|twist| *twist = self.puzzle().inverse(*twist));
        self.act(Edit::Named(twists.pop().into_iter().collect()));
        self.wait(seconds);
        twists.into_iter().rev().for_each(|twist| self.act(Edit::Named(vec![twist])));
        self.settle();
    }
}

#[test]
fn space_times_a_real_solve_and_any_key_stops_it() {
    let mut game = Game::new("2x2");
    game.act(Go::ToSolve(STOPWATCH));
    for seconds in [12, 9] {
        game.run_until(|game| game.get::<RealSolve>().scramble.is_some());
        let scramble = game.get::<RealSolve>().scramble.as_ref().unwrap().text.clone();
        game.space(ButtonState::Pressed);
        game.wait(1);
        game.space(ButtonState::Released);
        game.wait(seconds);
        game.key(KeyCode::KeyR, "r", ButtonState::Pressed);
        game.settle_after_input();
        let solve = game.times(SolveKind::Real).last().unwrap();
        assert_eq!((solve.ms, &solve.scramble), (seconds * 1000 + 16, &scramble));
    }
    assert_eq!((game.wins(), game.has_set_a_record(), game.moves()), (1, true, String::new()));
    assert!(game.times(SolveKind::Screen).is_empty());

    let last = game.get::<Times>().in_use("2x2x2", SolveKind::Real).unwrap().solve_id(1).unwrap();
    game.get_mut::<Times>().set_penalty(last, Penalty::PLUS_TWO);
    assert_eq!(game.get::<RealSolve>().reading(game.get(), game.get(), Duration::MAX).to_string(), "11.01");
}

#[test]
fn only_an_unassisted_solve_of_a_full_scramble_is_listed_from_free_play() {
    let mut game = Game::new("2x2");
    game.act(lightly(3));
    game.solve_in(1);
    game.act(Command::Scramble);
    game.act(Command::Hint);
    game.settle();
    game.act(Command::ToScramble);
    game.solve_in(1);
    assert!(game.times(SolveKind::Screen).is_empty());
    for (seconds, is_record) in [(8, false), (5, true)] {
        game.act(Command::Scramble);
        game.solve_in(seconds);
        assert_eq!(game.times(SolveKind::Screen).last().unwrap().ms / 1000, seconds);
        assert_eq!(game.has_set_a_record(), is_record);
    }
}

#[test]
fn a_long_inspection_costs_two_seconds_and_only_that_solve() {
    let mut game = Game::new("2x2");
    game.set(|settings| settings.inspection = true);
    game.act(Go::ToSolve(ON_SCREEN));
    for (inspected, penalty) in [(16, Penalty::PLUS_TWO), (5, Penalty::None)] {
        game.space(ButtonState::Pressed);
        game.run_until(|game| game.session().inspection().is_some());
        game.wait(inspected);
        game.solve_in(10);
        let solve = game.times(SolveKind::Screen).last().unwrap();
        assert_eq!((solve.ms / 1000, solve.penalty, solve.unranked), (10, penalty, false));
    }
}

#[test]
fn a_pasted_scramble_is_timed_but_sets_no_record_and_giving_up_is_a_dnf() {
    let mut game = Game::new("2x2");
    game.act(Go::ToSolve(ON_SCREEN));
    for gives_up in [false, true] {
        game.act(UseScramble("R U F".into()));
        game.update();
        if gives_up {
            game.type_moves("R");
            game.act(GiveUp);
        } else {
            game.solve_in(2);
        }
        let solve = game.times(SolveKind::Screen).last().unwrap();
        assert_eq!(
            (&*solve.scramble, solve.unranked, solve.penalty == Penalty::Dnf),
            ("R U F", true, gives_up)
        );
    }
}

#[test]
fn a_pasted_solution_sets_no_record_and_nor_does_a_solve_that_was_given_up() {
    let mut game = Game::new("3x3");
    game.act(Go::ToSolve(ON_SCREEN));
    game.act(Command::Scramble);
    let scramble = game.session().history.attempt().scramble.unwrap().twists;
    game.type_moves(&format!("({})'", game.puzzle().print_moves(&scramble)));
    game.act(Command::Scramble);
    game.type_moves("R R'");
    game.act(GiveUp);
    game.settle_after_input();
    game.act(Command::Undo);
    game.solve_in(1);
    let solves = game.get::<Times>().in_use("3x3x3", SolveKind::Screen).unwrap().solves();
    let listed: Vec<_> = solves.iter().map(|solve| (solve.unranked, solve.penalty)).collect();
    assert_eq!(listed, [(true, Penalty::None), (false, Penalty::Dnf), (true, Penalty::None)]);
}

#[test]
fn a_file_of_times_named_at_start_up_is_imported() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("export.txt");
    std::fs::write(&path, r#"{"session1":[[[0,9500],"R U","",1700000000]]}"#).unwrap();
    let game = Game::launch(home.path(), Wanted::File(path));
    assert_eq!((game.get::<Times>().lists().count(), game.mode()), (1, STOPWATCH));
}

#[test]
fn a_reset_or_an_undone_scramble_is_no_time() {
    let mut game = Game::new("2x2");
    for way_back in [Command::Reset, Command::Undo] {
        game.act(Command::Scramble);
        game.type_moves("F");
        game.act(Command::Undo);
        game.act(way_back);
        game.settle();
        assert!(game.session().is_solved());
        assert!(game.times(SolveKind::Screen).is_empty() && game.wins() == 0);
    }
}

#[test]
fn a_copy_that_came_inside_a_save_keeps_out_of_the_built_in_puzzles_times() {
    let pocket = built_in("2x2");
    let params: Vec<_> = pocket.params().clone().into_iter().collect();
    let copy =
        PuzzleSource::from_text(&pocket.text_for_a_copy(), "copy.ron").unwrap().with_params(&params).unwrap();
    let mut game = Game::new("3x3");
    game.act(Open::puzzle(copy));
    game.settle();
    game.act(Command::Scramble);
    game.solve_in(5);
    assert_eq!((game.get::<Times>().lists().count(), game.times(SolveKind::Screen).len()), (1, 0));
}

#[test]
fn a_time_goes_to_the_list_on_screen_whose_puzzle_the_timer_takes_up() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Game::new("3x3"));
    let path = folder.path().join("export.txt");
    let sessions = r#"{\"1\":{\"name\":\"Big\",\"opt\":{}},\"2\":{\"name\":\"Small\",\"opt\":{\"scrType\":\"222so\"}},\"3\":{\"name\":\"Clock\",\"opt\":{\"scrType\":\"clkwca\"}}}"#;
    let time = |ms: u32| format!(r#"[[[0,{ms}],"R U","",{}]]"#, 1_700_000_000 + ms);
    let [big, small, clock] = [20_000, 4_000, 9_000].map(time);
    let export = format!(
        r#"{{"session1":{big},"session2":{small},"session3":{clock},"properties":{{"sessionData":"{sessions}"}}}}"#
    );
    std::fs::write(&path, export).unwrap();
    game.ask(Request::Import(path));
    for (name, puzzle, has_scrambles) in
        [("Small", "2x2x2", true), ("Clock", "2x2x2", false), ("Big", "3x3x3", true)]
    {
        let list = game.get::<Times>().lists().find(|list| list.info().name == name).unwrap().id();
        game.act(Request::ShowList(list));
        game.settle_after_input();
        game.run_until(|game| !game.get::<RealSolve>().is_drawing());
        game.ask(StopwatchInput::Typed("25".into()));
        let solves = game.get::<Times>().list(list).unwrap().solves();
        assert_eq!((game.puzzle().id(), solves.len()), (puzzle, 2), "{name}");
        assert_eq!(solves[1].scramble.is_empty(), !has_scrambles, "{name}");
        assert_eq!((game.mode(), game.wins()), (STOPWATCH, 0));
    }
}

#[test]
fn a_blindfolded_solve_has_a_list_of_its_own() {
    let mut game = Game::new("2x2");
    for blindfold in [false, true, false] {
        game.get_mut::<Aids>().blindfold = blindfold;
        game.act(Command::Scramble);
        game.solve_in(5);
    }
    let lists = game.get::<Times>().lists().map(|list| (list.info().event.is_some(), list.solves().len()));
    assert_eq!(lists.collect::<Vec<_>>(), [(false, 2), (true, 1)]);
}

#[test]
fn a_blindfolded_list_lowers_the_blindfold_until_it_is_left() {
    let mut game = Game::new("2x2");
    let solve = Solve::just_ended(Duration::from_secs(30), "R");
    game.get_mut::<Times>().add_blindfolded("2x2x2", SolveKind::Screen, solve);
    let list = game.get::<Times>().lists().next().unwrap().id();
    game.ask(Request::ShowList(list));
    assert!(game.get::<Aids>().blindfold);
    game.ask(CONTINUE);
    assert!(!game.get::<Aids>().blindfold);
}

#[test]
fn the_last_choice_of_mode_wins_over_a_load_and_the_stopwatch_leaves_the_blindfold() {
    let mut game = Game::new("3x3");
    game.send(load("2x2"));
    game.ask(Go::ToSolve(ON_SCREEN));
    assert_eq!((game.puzzle().id(), game.mode()), ("2x2x2", ON_SCREEN));
    game.get_mut::<Aids>().blindfold = true;
    game.ask(Go::ToSolve(STOPWATCH));
    game.ask(Open::PuzzleFile("missing.ron".into()));
    assert_eq!((game.mode(), game.get::<Aids>().blindfold), (FREE_PLAY, true));
}
