//! What nearly every panel needs. `Rect` and `Vec2` are egui's here.

pub use bevy::prelude::*;
pub use bevy_egui::egui::{
    self, Align, Align2, Color32, Id, LayerId, Painter, Pos2, Rect, RectAlign, Response, ScrollArea, Sense,
    Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
pub use egui_phosphor::regular as icon;

pub use super::widgets::{self, Button, Look};
pub use super::{Layout, Panels, Part, SendIfAny, SendIntent};
pub use crate::drawing::theme::{
    self, ACCENT, BODY, BORDER, BUTTON_CORNER, BUTTON_HEIGHT, ERROR, GAP, GOLD, GOOD, MARGIN, MUTED, SMALL,
    TEXT, bold, is_phone, regular,
};
pub use crate::session::{Command, Session};
