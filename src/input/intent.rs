//! What a key, the mouse or a finger can mean.

use bevy::prelude::*;
use hypertwist_puzzle::{PiecePosition, StickerPosition, Twist};

use crate::animation::Animate;
use crate::drawing::ToggleMark;
use crate::macros;
use crate::projection::MoveCamera;
use crate::session::{Command, Picked};
use crate::twisting::{Edit, NewScramble};

pub enum Action {
    /// A layer is dragged, and is this many steps round.
    Drag {
        twist: Twist,
        steps: f32,
    },
    Edit(Edit),
    Camera(MoveCamera),
    Command(Command),
    Macro(macros::Request),
    ScrambleLightly(usize),
    Mark(PiecePosition),
    Pick(StickerPosition),
}

impl Action {
    pub fn send(self, commands: &mut Commands) {
        match self {
            Self::Drag { twist, steps } => commands.trigger(Animate::Drag { twist, steps }),
            Self::Edit(edit) => commands.trigger(edit),
            Self::Camera(motion) => commands.trigger(motion),
            Self::Command(command) => commands.trigger(command),
            Self::Macro(request) => commands.trigger(request),
            Self::ScrambleLightly(twists) => {
                commands.trigger(NewScramble { twists: Some(twists), ..default() })
            }
            Self::Mark(piece) => commands.trigger(ToggleMark(piece)),
            Self::Pick(slot) => commands.trigger(Picked(slot)),
        }
    }
}
