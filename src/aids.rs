//! Aids to seeing: the palette, piece filters, the finder, marked pieces, destinations and the blindfold.

use bevy::prelude::*;
use hypertwist_puzzle::aids::{self, Filter};
use hypertwist_puzzle::color::{self, Rgb};
use hypertwist_puzzle::{ColorId, PieceId, State};

use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::Activity;
use crate::congratulations::Celebration;
use crate::cubies::{Cubies, Marks};
use crate::input::{Hovering, Input};
use crate::settings::Settings;
use crate::twisting::Session;

const BLINDFOLD: Rgb = [0x6a, 0x70, 0x82];

pub fn plugin(app: &mut App) {
    app.init_resource::<Aids>().init_resource::<Palette>().init_resource::<Seen>();
    app.add_systems(
        Update,
        (obey, mix_palette, mark).chain().in_set(Aiding).after(Hovering).in_set(Phase::Present),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aiding;

/// What the player has switched on for the puzzle in play.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct Aids {
    pub filter: Filter,
    /// The colours of the piece being looked for.
    pub wanted: Vec<ColorId>,
    pub blindfold: bool,
}

/// How each colour is drawn now.
#[derive(Resource, Default, PartialEq)]
pub struct Palette {
    /// As the player has set them.
    pub chosen: Vec<Rgb>,
    pub blindfolded: bool,
}

impl Palette {
    pub fn shown(&self, color: ColorId) -> Rgb {
        self.chosen.get(color.index()).copied().filter(|_| !self.blindfolded).unwrap_or(BLINDFOLD)
    }
}

/// The picture, which may be a few twists behind the state.
#[derive(Resource, Default)]
pub struct Seen {
    pub state: Option<State>,
    /// By place.
    pub marks: Vec<Marks>,
}

impl Seen {
    pub fn is_faded(&self, place: PieceId) -> bool {
        self.marks.get(place.index()).is_some_and(|marks| marks.faded)
    }
}

fn obey(
    mut actions: MessageReader<Action>,
    mut for_puzzle: Local<u64>,
    mut aids: ResMut<Aids>,
    mut cubies: Cubies,
    session: Res<Session>,
    (settings, activity): (Res<Settings>, Res<Activity>),
) {
    if std::mem::replace(&mut *for_puzzle, session.fingerprint) != session.fingerprint
        || !activity.takes_twists()
    {
        *aids = Aids::default();
    }
    for action in actions.read() {
        match *action {
            Action::Mark(piece) => {
                cubies.mark(|place, marks| Marks { followed: marks.followed != (place == piece), ..marks })
            }
            Action::Command(Command::Unmark) => cubies.mark(|_, marks| Marks { followed: false, ..marks }),
            Action::Command(command @ (Command::NextFilter | Command::PreviousFilter)) => {
                // No filter at all is one stop on the way round.
                let saved = settings.of(&session.source).into_iter().flat_map(|puzzle| &puzzle.filters);
                let round: Vec<Filter> =
                    [Filter::default()].into_iter().chain(saved.map(|named| named.filter.clone())).collect();
                let now = round.iter().rposition(|filter| *filter == aids.filter).unwrap_or(0);
                let step = if command == Command::NextFilter { 1 } else { round.len() - 1 };
                aids.filter = round[(now + step) % round.len()].clone();
            }
            _ => {}
        }
    }
}

fn mix_palette(
    mut palette: ResMut<Palette>,
    session: Res<Session>,
    settings: Res<Settings>,
    aids: Res<Aids>,
    (celebration, activity): (Res<Celebration>, Res<Activity>),
    mut safe_scheme: Local<(u64, Vec<Rgb>)>,
) {
    let puzzle = &session.puzzle;
    if settings.color_blind && safe_scheme.0 != session.fingerprint {
        *safe_scheme = (session.fingerprint, color::color_blind_safe(puzzle));
    }
    let edits = settings.of(&session.source).map(|puzzle| &puzzle.colors);
    let choose = |(index, usual): (usize, &color::Color)| {
        // A real cube has the colours that it has.
        if matches!(*activity, Activity::Desk) {
            return usual.rgb;
        }
        let edited = edits.and_then(|edits| color::parse(edits.get(&usual.symbol)?));
        edited.unwrap_or(if settings.color_blind { safe_scheme.1[index] } else { usual.rgb })
    };
    // Until the first move there is time to learn the scramble by heart.
    let blindfolded = aids.blindfold
        && session.history().progress().moves > 0
        && !session.is_solved()
        && celebration.banner.is_none()
        || session.clock.paused;
    palette.set_if_neq(Palette {
        chosen: puzzle.colors().iter().enumerate().map(choose).collect(),
        blindfolded,
    });
}

fn mark(
    mut cubies: Cubies,
    mut seen: ResMut<Seen>,
    (session, settings, aids, palette): (Res<Session>, Res<Settings>, Res<Aids>, Res<Palette>),
    (input, activity): (Res<Input>, Res<Activity>),
    mut last: Local<(u64, Aids, Option<PieceId>, bool)>,
) {
    let puzzle = &session.puzzle;
    let traced = input.hovered.filter(|_| settings.show_destination && activity.takes_twists());
    let now = (cubies.changes(), aids.clone(), traced, palette.blindfolded);
    if *last != now {
        let state = cubies.state();
        // Each of these would be a peep under the blindfold.
        let sighted = !palette.blindfolded;
        let shown = (sighted && !aids.filter.is_empty()).then(|| aids.filter.shown(puzzle, &state));
        let found = if sighted && !aids.wanted.is_empty() {
            aids::find(puzzle, &state, &aids.wanted)
        } else {
            Vec::new()
        };
        let homes =
            traced.filter(|_| sighted).map_or(Vec::new(), |piece| aids::destinations(puzzle, &state, piece));
        cubies.mark(|place, marks| {
            let (found, destination) = (found.contains(&place), homes.contains(&place));
            let filtered_out = shown.as_ref().is_some_and(|shown| !shown[place.index()]);
            Marks {
                found,
                destination,
                faded: filtered_out && !(found || destination || marks.followed),
                ..marks
            }
        });
        (*last, seen.state) = (now, Some(state));
    }
    cubies.copy_marks(&mut seen.marks);
}
