//! A challenge being played: its count, its hints and its stars.

use bevy::prelude::*;
use hypertwist_course::{Challenge, Directions, Setup, count_moves, stars};
use hypertwist_puzzle::view::{Camera, picture};
use hypertwist_puzzle::{Puzzle, Twist};
use hypertwist_record::{Author, Step};

use super::{Activity, SavedAttempt, Unfinished};
use crate::action::{Action, Command};
use crate::library::PICTURE_SIZE;
use crate::notice::Topic;
use crate::redraw::Redraw;
use crate::settings::Achievements;
use crate::task::{Built, Running};
use crate::twisting::{Pace, Twister};

/// A hint turns slowly, to be seen.
const HINT_SECONDS: f32 = 0.7;

pub struct Attempt {
    pub challenge: Challenge,
    pub setup: Setup,
    /// The pattern to make, as RGBA.
    pub goal_picture: Option<Vec<u8>>,
    pub moves: usize,
    pub hints: usize,
    /// What remains of the twist that a hint has named, while the state is on its way.
    pub hinted: Option<Twist>,
    directions: Option<Directions>,
    /// Once it is won.
    pub stars: Option<u8>,
    hint: Option<Running<Result<Twist, String>>>,
    judged: u64,
}

impl Attempt {
    pub(super) fn new(
        challenge: Challenge,
        setup: Setup,
        hints: usize,
        directions: Option<Directions>,
        puzzle: &Puzzle,
    ) -> Self {
        let goal_picture = setup.goal.as_ref().map(|goal| picture(puzzle, goal, PICTURE_SIZE));
        Self {
            challenge,
            setup,
            goal_picture,
            moves: 0,
            hints,
            hinted: None,
            directions,
            stars: None,
            hint: None,
            judged: u64::MAX,
        }
    }

    /// The hint, named for the faces as the camera shows them.
    pub fn hint_as_seen(&self, puzzle: &Puzzle, camera: &Camera) -> Option<String> {
        Some(puzzle.print_move(puzzle.twist_as_seen(self.hinted?, &camera.nearest_hold(puzzle).0)))
    }

    pub fn can_hint(&self) -> bool {
        self.hint.is_none() && self.stars.is_none()
    }
}

pub(super) fn referee(
    mut activity: ResMut<Activity>,
    mut actions: MessageReader<Action>,
    mut twister: Twister,
    (mut achievements, mut unfinished): (ResMut<Achievements>, ResMut<Unfinished>),
    mut redraw: ResMut<Redraw>,
) {
    let wants_hint =
        actions.read().filter(|action| matches!(action, Action::Command(Command::Hint))).count() > 0;
    let Activity::Challenge(attempt) = &mut *activity else { return };
    let puzzle = twister.session.puzzle.clone();

    let before = (attempt.judged, attempt.hints);
    // A search for an earlier state would be wrong now.
    if attempt.judged != twister.session.revision() {
        attempt.directions.iter_mut().for_each(|hint| hint.follow(&puzzle, twister.session.state()));
        attempt.directions.take_if(|hint| hint.is_finished());
        (attempt.hint, attempt.hinted) =
            (None, attempt.directions.as_ref().and_then(|hint| hint.next(&puzzle)));
    }
    let played = attempt.hinted.take_if(|_| wants_hint);
    attempt.directions.take_if(|_| played.is_some());
    if let Some(twist) = played {
        twister.twist(twist, Author::Hint, Pace::Seconds(HINT_SECONDS));
    }
    match Running::finish(&mut attempt.hint, &mut redraw) {
        Some(Ok(twist)) => {
            (attempt.hints, attempt.hinted) = (attempt.hints + 1, Some(twist));
            attempt.directions = Some(Directions::new(&puzzle, twister.session.state(), vec![twist]));
        }
        Some(Err(error)) => twister.notice.show(Topic::Play, error),
        None => {}
    }

    if std::mem::replace(&mut attempt.judged, twister.session.revision()) != attempt.judged
        && attempt.stars.is_none()
    {
        let twists = twister.session.history().steps().flat_map(Step::twists);
        attempt.moves = count_moves(&puzzle, &twists.copied().collect::<Vec<_>>());
        if attempt.setup.is_won(&puzzle, twister.session.state()) {
            let stars = stars(attempt.setup.par, attempt.moves, attempt.hints);
            attempt.stars = Some(stars);
            achievements.award(&attempt.challenge.id, stars);
            twister.congratulate();
        }
    }

    if before != (attempt.judged, attempt.hints) {
        let is_begun = attempt.stars.is_none() && (attempt.hints > 0 || twister.session.can_undo());
        let saved = is_begun
            .then(|| SavedAttempt::of(&twister.session, &attempt.setup.start, attempt.hints, attempt.hinted));
        unfinished.set_attempt(&attempt.challenge.id, saved);
    }
    if wants_hint && played.is_none() && attempt.can_hint() {
        let input = (Built::of(&twister.session), attempt.setup.clone(), twister.session.state().clone());
        attempt.hint = Some(Running::apart(input, |(puzzle, setup, state), job| {
            setup.hint(&puzzle, &state, job).map_err(|error| error.to_string())
        }));
        redraw.keep_drawing();
    }
}
