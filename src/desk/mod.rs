//! "Solve my cube": a real cube is entered, solved, and followed one move at a time.

mod entering;
mod following;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use hypertwist_desk::{Cube, Entry, Guide};
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{ColorId, Slot, Status};
use hypertwist_solve::Method;

pub use self::entering::Entering;
pub use self::following::Following;
use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::{Activity, Start, Unfinished};
use crate::animation::{Cue, Queue};
use crate::loading::Loaded;
use crate::notice::Topic;
use crate::redraw::Redraw;
use crate::solver::{self, Requests};
use crate::task::{Built, Running};
use crate::twisting::{self, Twister};

pub fn plugin(app: &mut App) {
    let at_the_desk = |activity: Res<Activity>| matches!(*activity, Activity::Desk);
    let systems =
        (arrive, obey, (advance, remember.run_if(on_message::<Cue>)).chain().run_if(at_the_desk)).chain();
    app.init_resource::<Desk>()
        .add_systems(Update, systems.after(twisting::apply_actions).in_set(Phase::Apply));
}

#[derive(Clone, Debug)]
pub enum Request {
    /// Chooses what the pointer paints with; none rubs out.
    Brush(Option<ColorId>),
    /// A sticker of the net.
    Paint(Slot),
    /// Paints the next sticker in reading order.
    Type(ColorId),
    Backspace,
    /// Goes to this step of the tour of the faces.
    Face(usize),
    TurnFace,
    Paste(String),
    Clear,
    /// Makes one of the fixes on offer.
    Fix(usize),
    Solve(Method),
    Replay,
    /// The real cube is not as shown.
    Doubt,
    /// Shows one of the likely slips.
    Slip(usize),
    /// Solves afresh from the slip shown.
    GoOnFromSlip,
    /// Back to the colours, as the cube should now be.
    EnterAgain,
    AnotherCube,
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Desk(request)
    }
}

/// It outlives the activity, so that leaving the screen loses nothing.
#[derive(Resource, Default)]
pub struct Desk {
    pub entering: Option<Entering>,
    pub following: Option<Following>,
    search: Option<Running<Result<Guide, String>>>,
    method: Method,
    other_sizes: HashMap<usize, Entry>,
}

impl Desk {
    pub fn size(&self) -> usize {
        self.entering.as_ref().map_or(3, |entering| entering.entry.size())
    }

    pub fn is_entering(&self) -> bool {
        self.following.is_none() && self.search.is_none()
    }

    /// Whether the last move of a solution has been made.
    pub fn is_solved(&self) -> bool {
        self.following.as_ref().is_some_and(|following| following.guide.current().is_none())
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn status(&self) -> Option<Status> {
        self.search.as_ref()?.status()
    }

    fn solve(&mut self, cube: Cube, requests: &Requests) {
        let request = requests.of(self.method, cube.puzzle(), cube.state().clone());
        let source = Source::find(cube.puzzle().id(), &[]).expect("the desk's cubes are built in");
        let input = (Built { source, puzzle: cube.puzzle().clone() }, request);
        self.search = Some(Running::apart_then(input, solver::search, |found| Ok(Guide::new(cube, &found?))));
    }

    fn enter(&mut self, entry: Entry, twister: &mut Twister) {
        let entering = Entering::new(entry);
        entering.face_the_player(twister);
        (self.entering, self.following, self.search) = (Some(entering), None, None);
    }
}

fn arrive(
    mut loaded: MessageReader<Loaded>,
    activity: Res<Activity>,
    mut desk: ResMut<Desk>,
    mut twister: Twister,
    unfinished: Res<Unfinished>,
) {
    if loaded.read().count() == 0 || !matches!(*activity, Activity::Desk) {
        return;
    }
    let (desk, size) = (&mut *desk, twister.session.puzzle.cube_size().unwrap_or_default());
    if let Some(other) = desk.entering.take_if(|entering| entering.entry.size() != size) {
        desk.other_sizes.insert(other.entry.size(), other.entry);
    }
    match (&desk.entering, &mut desk.following) {
        (Some(_), Some(following)) => following.show(&mut twister),
        (Some(entering), None) => entering.face_the_player(&mut twister),
        (None, _) => {
            let (saved, puzzle) = (&unfinished.real_cube, twister.session.puzzle.clone());
            let restored = || Entry::from_letters(puzzle.clone(), saved.colors.get(&size)?);
            let mut entering = Entering::new(
                desk.other_sizes
                    .remove(&size)
                    .or_else(restored)
                    .unwrap_or_else(|| Entry::new(puzzle.clone())),
            );
            let was_open = saved.size == Some(size);
            let first_blank =
                entering.tour.steps.iter().position(|step| entering.entry.next_blank(step.face).is_some());
            entering.step = if was_open {
                saved.face.min(entering.tour.steps.len() - 1)
            } else {
                first_blank.unwrap_or(0)
            };
            entering.typed = saved.typed.filter(|&typed| was_open && typed <= size * size);
            let guide =
                saved.guide.as_ref().filter(|_| was_open).and_then(|guide| Guide::restore(puzzle, guide));
            (desk.following, desk.search) = (guide.map(Following::new), None);
            match &mut desk.following {
                Some(following) => following.show(&mut twister),
                None => entering.face_the_player(&mut twister),
            }
            desk.entering = Some(entering);
        }
    }
}

/// Every change of the cube changes its picture, so this runs after each.
fn remember(desk: Res<Desk>, mut unfinished: ResMut<Unfinished>) {
    let Some(entering) = &desk.entering else { return };
    let saved = &mut unfinished.real_cube;
    saved.colors.insert(desk.size(), entering.entry.letters());
    (saved.size, saved.face, saved.typed) = (Some(desk.size()), entering.step, entering.typed);
    saved.guide = desk.following.as_ref().map(|following| following.guide.saved());
}

fn obey(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    activity: Res<Activity>,
    mut desk: ResMut<Desk>,
    mut twister: Twister,
    requests: Requests,
) {
    if !matches!(*activity, Activity::Desk) {
        return actions.p0().clear();
    }
    let (desk, size) = (&mut *desk, twister.session.puzzle.cube_size());
    let size_before = desk.size();
    for action in actions.p0().read() {
        let Some(entering) = &mut desk.entering else { continue };
        match (action, &mut desk.following) {
            (Action::Command(Command::CancelSearch) | Action::Go(_), _) => desk.search = None,
            _ if desk.search.is_some() => {}
            (Action::Desk(Request::Solve(method)), None) => {
                if let Some(Ok(cube)) = entering.verdict.clone() {
                    desk.method = *method;
                    desk.solve(cube, &requests);
                }
            }
            (Action::Desk(Request::GoOnFromSlip), Some(following)) => {
                following.chosen_slip().cloned().into_iter().for_each(|slip| desk.solve(slip.cube, &requests))
            }
            (Action::Desk(Request::EnterAgain), Some(following)) => {
                let entry = following.guide.cube().entry();
                desk.enter(entry, &mut twister);
            }
            (Action::Desk(Request::AnotherCube), following) => {
                // Undo then gives the cube as it is in the hand.
                let mut entry =
                    following.as_ref().map_or_else(|| entering.entry.clone(), |it| it.guide.cube().entry());
                entry.clear();
                desk.enter(entry, &mut twister);
            }
            (_, Some(following)) => following.obey(action, &mut twister),
            (_, None) => entering.obey(action, &mut twister),
        }
    }
    // A paste, or the undoing of one, has brought a cube of another size.
    if desk.size() != size_before && Some(desk.size()) != size {
        actions.p1().write(Action::Begin(Start::Desk(desk.size())));
    }
}

fn advance(
    mut desk: ResMut<Desk>,
    mut twister: Twister,
    queue: Res<Queue>,
    time: Res<Time>,
    mut redraw: ResMut<Redraw>,
) {
    match Running::finish(&mut desk.search, &mut redraw) {
        Some(Ok(guide)) => desk.following.insert(Following::new(guide)).show(&mut twister),
        Some(Err(error)) => twister.notice.show(Topic::Play, error),
        None => {}
    }
    if let Some(following) = desk.following.as_mut().filter(|following| following.is_replaying()) {
        redraw.keep_drawing();
        following.tick(if queue.is_idle() { time.delta_secs() } else { 0.0 }, &mut twister);
    }
}
