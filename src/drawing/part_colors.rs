//! Each part's colour and flags, copied from the entities as they change.

use bevy::prelude::*;
use hypertwist_puzzle::color::{PLASTIC, Rgb};
use hypertwist_puzzle::view::PuzzleMesh;
use hypertwist_puzzle::{Puzzle, Twist};

use super::aids::{Aiding, Palette};
use crate::animation::{Cubie, Flight, Marks, Paint, Pose, Sticker};
use crate::platform::Phase;
use crate::session::{Geometry, Loaded, Session};

// The shader has the same flags.
const TURNING: u8 = 1;
const HOVERED: u8 = 2;
const IN_HAND: u8 = 4;
const BODY: u8 = 8;
const SHOWN: u8 = 16;
const DIMMED: u8 = 32;
const MARKED: u8 = 64;
const FADED: u8 = 128;

pub fn plugin(app: &mut App) {
    app.init_resource::<Looks>().add_observer(clear);
    let systems = (paint_cubies, paint_core).chain();
    app.add_systems(Update, systems.in_set(Painting).in_set(Phase::Present).after(Aiding));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Painting;

/// One texel for each of the model's parts.
#[derive(Resource, Default)]
pub struct Looks(Vec<[u8; 4]>);

impl Looks {
    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    fn set(&mut self, part: usize, [red, green, blue]: Rgb, flags: u8) {
        self.0[part] = [red, green, blue, flags];
    }
}

fn clear(_: On<Loaded>, mut looks: ResMut<Looks>, session: Res<Session>, geometry: Res<Geometry>) {
    looks.0 = vec![[0; 4]; geometry.model.part_count()];
    show_core(&mut looks, &session.puzzle, &geometry.model, None);
}

fn paint_cubies(
    mut looks: ResMut<Looks>,
    session: Res<Session>,
    palette: Res<Palette>,
    all_cubies: Query<Entity, With<Cubie>>,
    changed_cubies: Query<Entity, Or<(Changed<Cubie>, Changed<Pose>, Changed<Marks>)>>,
    changed_stickers: Query<&ChildOf, Changed<Paint>>,
    cubies: Query<(&Cubie, &Pose, &Marks, &Children)>,
    stickers: Query<(&Sticker, &Paint)>,
) {
    let recolored = palette.is_changed().then(|| all_cubies.iter()).into_iter().flatten();
    let changed = changed_cubies.iter().chain(changed_stickers.iter().map(ChildOf::parent)).chain(recolored);
    for (cubie, pose, marks, children) in cubies.iter_many(changed) {
        let flag = |on: bool, flag: u8| if on { flag } else { 0 };
        let flags = SHOWN
            | flag(*pose == Pose::Turning, TURNING)
            | flag(marks.hovered, HOVERED)
            | flag(marks.in_hand || marks.destination, IN_HAND)
            | flag(marks.found || marks.followed, MARKED)
            | flag(marks.faded, FADED)
            | flag(marks.left_behind, DIMMED);
        looks.set(PuzzleMesh::body_part(&session.puzzle, cubie.0), PLASTIC, flags | BODY);
        for (sticker, paint) in stickers.iter_many(children) {
            looks.set(sticker.0.index(), palette.shown(paint.0), flags);
        }
    }
}

fn paint_core(
    mut looks: ResMut<Looks>,
    (session, geometry): (Res<Session>, Res<Geometry>),
    flight: Single<&Flight>,
    mut shown: Local<Option<Twist>>,
) {
    if std::mem::replace(&mut *shown, flight.twist) != flight.twist {
        show_core(&mut looks, &session.puzzle, &geometry.model, flight.twist);
    }
}

/// Shows the slabs of the line that is turning, or of any line when none is.
fn show_core(looks: &mut Looks, puzzle: &Puzzle, model: &PuzzleMesh, twist: Option<Twist>) {
    let (line, turning) = puzzle.core_in_turn(twist);
    model.slab_parts().for_each(|part| looks.set(part, PLASTIC, 0));
    for (layer, part) in model.slabs_of(line).enumerate() {
        looks.set(part, PLASTIC, SHOWN | BODY | if turning.contains(layer) { TURNING } else { 0 });
    }
}
