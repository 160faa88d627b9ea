//! "Solve my cube", from the first sticker to the last move.

use hypertwist_puzzle::ColorId;
use hypertwist_solve::Method;

use super::*;
use crate::modes::real_cube::{Entering, Following, RealCube, Request, StartRealCube};

const MIXED: &str = "F2 D' L U2 B R' D F U' L2 B' R2";

impl Game {
    fn with_a_real_cube(size: usize) -> Self {
        let mut game = Self::new("3x3");
        game.ask(StartRealCube(Some(size)));
        game
    }

    pub(super) fn entering(&self) -> &Entering {
        self.get::<RealCube>().entering.as_ref().unwrap()
    }

    pub(super) fn following(&self) -> &Following {
        self.get::<RealCube>().following.as_ref().unwrap()
    }

    pub(super) fn after(&self, state: &State, moves: &str) -> State {
        self.puzzle().after(state, self.puzzle().parse_moves(moves).unwrap())
    }

    /// Makes each move that is shown on `real`, and checks that the picture keeps step with it.
    pub(super) fn follow(&mut self, mut real: State) -> State {
        while let Some(twist) = self.following().guide.current().map(|next| next.twist) {
            assert_eq!(self.picture(), real);
            self.puzzle().apply(&mut real, twist);
            self.ask(Command::StepForward);
        }
        real
    }
}

#[test]
fn typing_what_each_face_shows_after_each_turn_enters_the_cube() {
    let mut game = Game::with_a_real_cube(3);
    let first_hold = game.after(&game.puzzle().solved(), &format!("{MIXED} x z"));
    let mut real = first_hold.clone();
    for step in 0..6 {
        real = game.puzzle().after(&real, game.entering().order.steps[step].twists.clone());
        assert_eq!(game.entering().step, step);
        (18..27).for_each(|front| game.act(Request::Type(real.color(StickerPosition::new(front)))));
    }
    game.rest();
    assert_eq!(game.picture(), real);
    game.ask(Request::Solve(Method::Auto));
    let end = game.follow(first_hold);
    game.update();
    assert!(game.puzzle().is_solved(&end));
    assert_eq!(game.wins(), 1);
}

#[test]
fn a_click_paints_the_sticker_that_is_seen_and_never_twists() {
    let mut game = Game::with_a_real_cube(2);
    game.ask(Command::StepForward);
    game.act(Request::Brush(Some(ColorId::new(4))));
    let (from, to) = (game.pixel(8), game.pixel(9));
    game.drag(from, to - from);
    game.button(MouseButton::Left, ButtonState::Released);
    game.key(KeyCode::KeyU, "u", ButtonState::Pressed);
    game.update();
    let painted: Vec<usize> = (0..24)
        .filter(|&slot| game.entering().input.shown(StickerPosition::new(slot)).color().is_some())
        .collect();
    assert_eq!((painted, game.moves()), (vec![4, 5], String::new()), "the right face's top row");
}

#[test]
fn a_paste_brings_its_own_size_and_leaving_loses_nothing() {
    let mut game = Game::with_a_real_cube(3);
    game.ask(Request::Paste("wwww rrrr gggg yyyy oooo".into()));
    assert!(game.notice(Topic::Play).is_some());
    game.ask(Request::Paste("wwww rrrr gggg yyyy oooo bbbb".into()));
    game.ask(CONTINUE);
    game.ask(StartRealCube(None));
    assert_eq!((game.puzzle().cube_size(), game.picture()), (Some(2), game.puzzle().solved()));
}

#[test]
fn a_move_turned_the_wrong_way_is_among_the_misturns_and_is_recovered_from() {
    let mut game = Game::with_a_real_cube(3);
    let mut real = game.after(&game.puzzle().solved(), "R U F");
    game.ask(Request::Paste(game.puzzle().print_state(&real)));
    game.ask(Request::Solve(Method::Auto));
    game.ask(Request::Replay);
    game.run_until(|game| !game.following().is_replaying());
    game.update();
    assert_eq!(game.picture(), real);

    real = game.after(&real, "F");
    game.ask(Command::StepForward);
    game.ask(Request::ToggleMisturns);
    let misturns = game.following().misturns.as_ref().unwrap();
    let index = misturns.iter().take(3).position(|misturn| misturn.state == real).unwrap();
    game.ask(Request::Misturn(index));
    game.ask(Request::GoOnFromMisturn);
    let end = game.follow(real);
    assert!(game.puzzle().is_solved(&end));
}
