//! The screen of "Solve my cube".

mod entering;
mod following;
mod verdict;

use bevy_egui::egui::{self, Ui};
use hypertwist_puzzle::Slot;

use super::frame::Room;
use super::theme::{self, GAP};
use super::{Game, banner, drawers, frame, net, widgets};
use crate::action::{Action, Command};
use crate::desk::Request;
use crate::projection::Stage;

#[derive(Default)]
pub struct DeskScreen {
    /// The stickers that the fix under the pointer would change.
    pointed_out: Vec<Slot>,
    facelets: String,
}

impl DeskScreen {
    /// Gives the space that is left for the cube.
    pub fn show(&mut self, context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) -> Stage {
        net::paint_letters(context, game);
        let top = frame::top_left(context, game, actions, |ui, game, actions| {
            if game.desk.is_entering() {
                entering::sizes(ui, game.desk.size(), actions);
            }
        });
        frame::news(context, game, actions);
        let Some(entering) =
            game.desk.entering.as_ref().filter(|it| Some(it.entry.size()) == game.session.puzzle.cube_size())
        else {
            return *game.stage;
        };

        let side = drawers::scrolled_side_panel(context, "desk", |ui| match &game.desk.following {
            Some(following) => following::panel(ui, following, game, actions),
            None => self.panel(ui, entering, actions),
        });
        let mut room = Room::new(context, top, Some(side));
        let width = room.bar_width() - 3.0 * GAP;
        let bar = |ui: &mut Ui| match (game.desk.status(), &game.desk.following) {
            (Some(status), _) => widgets::progress(ui, &status, Command::CancelSearch, actions),
            (None, Some(following)) => following::bar(ui, following, width, actions),
            (None, None) => entering::bar(ui, entering, game, actions),
        };
        let name = if game.desk.following.is_some() { "following" } else { "entering" };
        room.bar(context, name, bar);
        let free = room.free;

        let solid =
            match &game.desk.following {
                Some(following) => {
                    following::arrow(context, following, game);
                    let banner = banner::show(context, free, !drawers::is_narrow(context), game, actions);
                    free.with_min_y(banner.map_or(
                        if drawers::is_narrow(context) { free.top() } else { theme::MARGIN },
                        |banner| banner.bottom(),
                    ))
                }
                None => {
                    // A phone has room for the net only when that has something to show.
                    let shows_net = !theme::is_phone(context) || entering.trouble().is_some();
                    let (solid, flat) =
                        if shows_net { free.split_left_right_at_fraction(0.46) } else { (free, free) };
                    entering::read_keys(context, game, actions);
                    entering::cursor(context, entering, game);
                    if shows_net {
                        entering::net(context, flat.shrink(GAP), entering, &self.pointed_out, game, actions);
                    }
                    solid
                }
            };
        room.problem(context, game);
        frame::stage(context, solid)
    }

    /// Closes the one thing that is in front, if there is any.
    pub fn go_back(game: &Game) -> Option<Action> {
        match &game.desk.following {
            _ if game.desk.is_searching() => Some(Command::CancelSearch.into()),
            Some(following) if following.slips.is_some() => Some(Request::Doubt.into()),
            _ => None,
        }
    }
}
