//! The Filters drawer: fading pieces, saved filters, the finder, following a piece, and the blindfold.

use std::collections::BTreeSet;

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use hypertwist_puzzle::aids::Filter;
use hypertwist_record::NamedFilter;

use crate::action::{Action, Command};
use crate::ui::widgets::{self, Button, Look};
use crate::ui::{Game, controls, theme};

pub fn show(ui: &mut Ui, game: &mut Game, name: &mut String, actions: &mut Vec<Action>) {
    let (puzzle, palette, aids) = (&game.session.puzzle, &*game.palette, &mut *game.aids);
    let Filter { with, without, any_of, hidden_types } = &mut aids.filter;
    for (title, symbols) in
        [("Show pieces with all of", with), ("With any of", any_of), ("With none of", without)]
    {
        controls::section(ui, title);
        let symbol = |color| puzzle.color(color).symbol.clone();
        if let Some(color) =
            controls::swatches(ui, title, puzzle, palette, |color| symbols.contains(&symbol(color)))
        {
            controls::toggle(symbols, symbol(color));
        }
    }
    controls::section(ui, "With this many colours");
    ui.horizontal_wrapped(|ui| {
        for count in puzzle.pieces().iter().map(|piece| piece.slots.len()).collect::<BTreeSet<_>>() {
            let look = if hidden_types.contains(&count) { Look::Plain } else { Look::Chosen };
            if ui.add(Button::new(&count.to_string(), look).min_width(44.0)).clicked() {
                controls::toggle(hidden_types, count);
            }
        }
    });
    if game.seen.marks.iter().all(|marks| marks.faded) {
        widgets::label(ui, "No piece passes this filter.", theme::regular(theme::SMALL), theme::GOLD);
    }
    saved(ui, game, name, actions);

    let (puzzle, aids) = (&game.session.puzzle, &mut *game.aids);
    controls::section(ui, "Find the piece with these colours");
    if let Some(color) =
        controls::swatches(ui, "Find", puzzle, &game.palette, |color| aids.wanted.contains(&color))
    {
        controls::toggle(&mut aids.wanted, color);
    }
    if !aids.wanted.is_empty() {
        let found = game.seen.marks.iter().filter(|marks| marks.found).count();
        widgets::muted(
            ui,
            &if found == 0 { "No piece has them.".to_owned() } else { format!("{found} outlined in gold.") },
        );
    }

    controls::section(ui, "Follow");
    if game.seen.marks.iter().any(|marks| marks.followed) {
        widgets::command(
            ui,
            Button::new(Command::Unmark.label(), Look::Filled),
            Command::Unmark,
            true,
            actions,
        );
    } else {
        widgets::muted(ui, "Shift-click a piece to mark it. The mark travels with it.");
    }
    controls::switch(ui, "Show where a piece goes", &mut game.settings.show_destination);
    controls::switch(ui, "Blindfold after the first move", &mut aids.blindfold);
}

fn saved(ui: &mut Ui, game: &mut Game, name: &mut String, actions: &mut Vec<Action>) {
    controls::section(ui, "Saved filters");
    let (source, filter) = (&game.session.source, &mut game.aids.filter);
    let before = game.settings.of(source).map_or(Vec::new(), |puzzle| puzzle.filters.clone());
    let mut list = before.clone();
    if widgets::row(ui, "Every piece", "", "", filter.is_empty()).clicked() {
        *filter = Filter::default();
    }
    list.retain(|named| {
        let (chosen, delete) = controls::deletable_row(ui, &named.name, "", *filter == named.filter);
        // A deleted one stays in force, so a slip is mended by saving it again.
        if chosen || delete {
            *filter = named.filter.clone();
        }
        if delete {
            name.clone_from(&named.name);
        }
        !delete
    });
    if !filter.is_empty()
        && list.iter().all(|named| named.filter != *filter)
        && let Some(name) = controls::name_box(ui, name, "Name this filter", "Save")
    {
        let name = if name.trim().is_empty() { format!("Filter {}", list.len() + 1) } else { name };
        list.push(NamedFilter { name, filter: filter.clone() });
    }
    if !list.is_empty() {
        let next = Button::new(Command::NextFilter.label(), Look::Filled).after(icon::CARET_RIGHT);
        widgets::command(ui, next, Command::NextFilter, true, actions);
    }
    if list != before {
        game.settings.of_mut(source).filters = list;
    }
}
