//! The few widgets that the whole interface is made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{
    self, Align, Align2, Area, Color32, CornerRadius, CursorIcon, FontId, Id, Layout, Popup,
    PopupCloseBehavior, Rect, RectAlign, Response, RichText, Sense, Ui, Vec2, Widget, WidgetInfo, WidgetType,
    pos2, vec2,
};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::Status;

use super::theme::{self, GAP};
use crate::action::{Action, Command};
use crate::input::{Keymap, Meaning};
use crate::notice::{Notice, Topic};

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Only text until it is hovered.
    Plain,
    Filled,
    /// The one in force, of several.
    Chosen,
    /// The likeliest next step.
    Accent,
}

pub struct Button<'a> {
    label: &'a str,
    look: Look,
    before: Option<&'a str>,
    after: Option<&'a str>,
    show_label: bool,
    short: Option<&'a str>,
    min_width: f32,
    padding: f32,
    corners: CornerRadius,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str, look: Look) -> Self {
        Self {
            label,
            look,
            before: None,
            after: None,
            show_label: true,
            short: None,
            min_width: theme::BUTTON_HEIGHT,
            padding: 26.0,
            corners: theme::BUTTON_CORNER.into(),
        }
    }

    /// Only an icon. The label still names it.
    pub fn icon(label: &'a str, icon: &'a str, look: Look) -> Self {
        Self { show_label: false, padding: 0.0, ..Self::new(label, look).before(icon) }
    }

    /// On a phone it is only this icon.
    pub fn or_icon(self, icon: &'a str) -> Self {
        Self { short: Some(icon), ..self }
    }

    /// With an icon, which stands alone on a phone.
    pub fn compact(self, icon: &'a str) -> Self {
        self.before(icon).or_icon(icon)
    }

    pub fn before(self, icon: &'a str) -> Self {
        Self { before: Some(icon), ..self }
    }

    pub fn after(self, icon: &'a str) -> Self {
        Self { after: Some(icon), ..self }
    }

    /// The left half of a split button.
    pub fn left_half(self) -> Self {
        Self { corners: CornerRadius { ne: 0, se: 0, ..self.corners }, ..self }
    }

    /// The right half of a split button, which opens a menu.
    pub fn right_half(label: &'a str, look: Look) -> Self {
        let button = Self::icon(label, icon::CARET_UP, look).min_width(28.0);
        Self { corners: CornerRadius { nw: 0, sw: 0, ..button.corners }, ..button }
    }

    pub fn exact_width(self, width: f32) -> Self {
        Self { padding: 0.0, ..self.min_width(width) }
    }

    pub fn min_width(self, min_width: f32) -> Self {
        Self { min_width, ..self }
    }
}

impl Widget for Button<'_> {
    fn ui(mut self, ui: &mut Ui) -> Response {
        if theme::is_phone(ui.ctx()) {
            if let Some(icon) = self.short {
                self = Self { corners: self.corners, ..Self::icon(self.label, icon, self.look) };
            }
            self.padding = self.padding.min(18.0);
            self.min_width = if self.show_label { self.min_width } else { self.min_width.max(40.0) };
        }
        let font =
            if self.look == Look::Accent { theme::bold(theme::BODY) } else { theme::regular(theme::BODY) };
        let icon = |icon: &str| (icon.to_owned(), theme::icons(16.0));
        let parts = [
            self.before.map(icon),
            self.show_label.then(|| (self.label.to_owned(), font)),
            self.after.map(icon),
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .flatten()
            .map(|(text, font)| ui.painter().layout_no_wrap(text, font, Color32::PLACEHOLDER))
            .collect();
        let width = parts.iter().map(|part| part.size().x + 6.0).sum::<f32>() - 6.0;

        // Not focusable, so that Space and Enter keep their own meanings after a click.
        let size = vec2((width + self.padding).max(self.min_width), theme::target_height(ui.ctx()));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);

        let (fill, ink) = match (self.look, response.hovered()) {
            (Look::Plain, false) => (Color32::TRANSPARENT, theme::TEXT.lerp_to_gamma(theme::MUTED, 0.5)),
            (Look::Chosen, _) => (theme::BUTTON.lerp_to_gamma(theme::ACCENT, 0.35), theme::TEXT),
            (Look::Filled, false) => (theme::BUTTON, theme::TEXT),
            (Look::Plain | Look::Filled, true) => (theme::HOVER, theme::TEXT),
            (Look::Accent, hovered) => (
                theme::ACCENT.lerp_to_gamma(Color32::WHITE, if hovered { 0.2 } else { 0.0 }),
                theme::STAGE_EDGE,
            ),
        };
        ui.painter().rect_filled(
            rect.shrink(if response.is_pointer_button_down_on() { 1.0 } else { 0.0 }),
            self.corners,
            fill,
        );
        let mut x = rect.center().x - width / 2.0;
        for part in parts {
            let size = part.size();
            ui.painter().galley(pos2(x, rect.center().y - size.y / 2.0), part, ink);
            x += size.x + 6.0;
        }
        clickable(ui, response, self.label)
    }
}

/// Names a hand-drawn control, for screen readers and for the window tests.
pub fn clickable(ui: &Ui, response: Response, label: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    if ui.is_enabled() && !ui.is_sizing_pass() {
        let centre = response.rect.center() * ui.ctx().zoom_factor();
        ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Places>(Id::NULL).insert(label.to_owned(), [centre.x, centre.y])
        });
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// The middle of each control that can be used, by its name.
pub type Places = BTreeMap<String, [f32; 2]>;

/// Tells the widgets which keys are in force, for their tooltips.
pub fn remember_keys(context: &egui::Context, keymap: Keymap) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Arc::new(keymap)));
}

/// The keys in force.
pub fn keymap(ui: &Ui) -> Option<Arc<Keymap>> {
    ui.data(|data| data.get_temp(Id::NULL))
}

pub fn key_of(ui: &Ui, command: Command) -> Option<String> {
    keymap(ui)?.key(&Meaning::Command(command)).map(str::to_owned)
}

/// A button that sends an action.
pub fn act(ui: &mut Ui, button: Button, action: impl Into<Action>, actions: &mut Vec<Action>) -> Response {
    let tip = (!button.show_label).then_some(button.label);
    let response = ui.add(button);
    actions.extend(response.clicked().then(|| action.into()));
    match tip {
        Some(tip) => response.on_hover_text(tip),
        None => response,
    }
}

/// A row of a menu that sends an action and closes the menu.
pub fn item(ui: &mut Ui, title: &str, detail: &str, action: impl Into<Action>, actions: &mut Vec<Action>) {
    let action = action.into();
    let key = if let Action::Command(command) = action { key_of(ui, command) } else { None };
    if row(ui, title, detail, &key.unwrap_or_default(), false).clicked() {
        actions.push(action);
        ui.close();
    }
}

/// An [`item`] whose action is costly to make.
pub fn lazy_item(
    ui: &mut Ui,
    title: &str,
    detail: &str,
    action: impl FnOnce() -> Action,
    actions: &mut Vec<Action>,
) {
    if row(ui, title, detail, "", false).clicked() {
        actions.push(action());
        ui.close();
    }
}

/// A button that sends a command, with its key as a tooltip.
pub fn command(ui: &mut Ui, button: Button, command: Command, enabled: bool, actions: &mut Vec<Action>) {
    let mut response = ui.add_enabled(enabled, button);
    if response.hovered()
        && let Some(key) = key_of(ui, command)
    {
        response = response.on_hover_text(format!("{}  ·  {key}", command.label()));
    }
    actions.extend(response.clicked().then_some(command.into()));
}

/// A row of a list: a title, perhaps a sentence under it, and something short at the right.
pub fn row(ui: &mut Ui, title: &str, detail: &str, aside: &str, selected: bool) -> Response {
    let mut job = LayoutJob::default();
    job.append(detail, 0.0, prose(theme::regular(theme::SMALL), theme::MUTED));
    rich_row(ui, title, job, aside, selected)
}

/// Text that is comfortable to read over several lines.
pub fn prose(font: FontId, color: Color32) -> TextFormat {
    TextFormat { line_height: Some((font.size * 1.35).round()), ..TextFormat::simple(font, color) }
}

pub fn paragraph(ui: &mut Ui, text: &str, color: Color32) {
    ui.label(LayoutJob::single_section(text.to_owned(), prose(theme::regular(theme::BODY), color)));
}

/// A panel's title, under a small line that places it.
pub fn heading(ui: &mut Ui, above: &str, title: &str) {
    muted(ui, above);
    ui.add_space(-4.0);
    label(ui, title, theme::bold(20.0), theme::TEXT);
}

/// A [`row`] whose detail has formats of its own.
pub fn rich_row(ui: &mut Ui, title: &str, mut detail: LayoutJob, aside: &str, selected: bool) -> Response {
    let width = ui.available_width();
    detail.wrap.max_width = width - 3.0 * GAP;
    let detail = ui.painter().layout_job(detail);
    let extra = theme::target_height(ui.ctx()) - theme::BUTTON_HEIGHT;
    let height = 34.0 + extra + if detail.text().is_empty() { 0.0 } else { detail.size().y + 2.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::CLICK);
    if selected || response.hovered() {
        ui.painter().rect_filled(
            rect,
            theme::BUTTON_CORNER,
            if response.hovered() { theme::HOVER } else { theme::BUTTON },
        );
    }
    let (inner, font) = (
        rect.shrink2(vec2(1.5 * GAP, GAP + extra / 2.0)),
        if selected { theme::bold } else { theme::regular },
    );
    let aside = ui.painter().text(
        inner.right_top(),
        Align2::RIGHT_TOP,
        aside,
        theme::regular(theme::BODY),
        theme::MUTED,
    );
    let title_text = one_line(ui, title, font(theme::BODY), theme::TEXT, inner.width() - aside.width() - 4.0);
    ui.painter().galley(inner.left_top(), title_text, theme::TEXT);
    ui.painter().galley(inner.left_top() + vec2(0.0, 20.0), detail, theme::MUTED);
    clickable(ui, response, title)
}

/// A bar filled to a fraction. If it is `named` it can be dragged, and then it gives the fraction pointed at.
pub fn bar(ui: &mut Ui, fraction: f32, named: Option<&str>) -> Option<f32> {
    let sense = if named.is_some() { Sense::CLICK | Sense::DRAG } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(
        vec2(
            ui.available_width(),
            if named.is_some() && theme::is_phone(ui.ctx()) { 4.0 * GAP } else { 2.0 * GAP },
        ),
        sense,
    );
    let track = Rect::from_center_size(rect.center(), vec2(rect.width(), 5.0));
    let end = track.lerp_inside(vec2(fraction.clamp(0.0, 1.0), 0.5));
    ui.painter().rect_filled(track, 3, theme::BORDER);
    ui.painter().rect_filled(track.with_max_x(end.x), 3, theme::ACCENT);
    let response = clickable(ui, response, named?);
    ui.painter().circle_filled(end, if response.hovered() { 7.5 } else { 6.0 }, theme::TEXT);
    response
        .interact_pointer_pos()
        .map(|pointer| ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0))
}

/// A line of controls, which on a phone may take a second line.
pub fn flow(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if theme::is_phone(ui.ctx()) {
        ui.set_max_width(ui.ctx().content_rect().width() - 2.0 * (theme::MARGIN + GAP + 1.0));
        ui.horizontal_wrapped(contents);
    } else {
        ui.horizontal(contents);
    }
}

/// Something at each end of a line.
pub fn ends(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        left(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), right);
    });
}

pub fn muted(ui: &mut Ui, text: &str) -> Response {
    label(ui, text, theme::regular(theme::SMALL), theme::MUTED)
}

pub fn label(ui: &mut Ui, text: &str, font: FontId, color: Color32) -> Response {
    ui.label(RichText::new(text).font(font).color(color))
}

/// A job's progress, and the way to stop it.
pub fn progress(ui: &mut Ui, status: &Status, cancel: Command, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.add_space(GAP);
        ui.vertical(|ui| {
            ui.set_width((ui.ctx().content_rect().width() - 160.0).min(300.0));
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(egui::Label::new(&status.label).truncate());
            bar(ui, status.fraction, None);
        });
        command(ui, Button::new(cancel.label(), Look::Filled), cancel, true, actions);
    });
}

/// A message written for the terminal, with a capital and proper quotes.
pub fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first_word = message.split([' ', ',']).next().unwrap_or_default();
    // A file's name keeps its spelling.
    let first = letters
        .next()
        .map(|c| if first_word.contains('.') { c.to_string() } else { c.to_uppercase().collect() });
    // Messages quote with backticks, for the terminal.
    let quotes = ["“", "”"].into_iter().cycle();
    let sentence = first.unwrap_or_default() + letters.as_str();
    let mut sentence: String = sentence.split('`').zip(quotes).flat_map(<[&str; 2]>::from).collect();
    sentence.pop();
    sentence
}

/// A problem, as a sentence. Returns whether it was dismissed.
pub fn problem(ui: &mut Ui, message: &str) -> bool {
    news(ui, message, icon::WARNING_CIRCLE, theme::ERROR)
}

fn news(ui: &mut Ui, message: &str, sign: &str, color: Color32) -> bool {
    let frame = theme::panel(GAP as i8).stroke((1.0, color.gamma_multiply(0.5)));
    let contents = |ui: &mut Ui| {
        ui.add_space(4.0);
        label(ui, sign, theme::icons(20.0), color);
        let text = ui.painter().layout(
            sentence(message),
            theme::regular(theme::BODY),
            theme::TEXT,
            (ui.ctx().content_rect().width() - 140.0).min(380.0),
        );
        ui.label(text);
        ui.add(Button::icon("Dismiss", icon::X, Look::Plain)).clicked()
    };
    frame
        .show(ui, |ui| {
            ui.allocate_ui_with_layout(
                vec2(0.0, theme::BUTTON_HEIGHT),
                Layout::left_to_right(Align::Center),
                contents,
            )
            .inner
        })
        .inner
}

/// Something that floats over the stage, `inset` further from its corner or edge than the margin.
pub fn float(
    context: &egui::Context,
    name: &str,
    anchor: Align2,
    inset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let offset = -anchor.to_sign() * (inset + Vec2::splat(theme::MARGIN));
    Area::new(Id::new(name)).anchor(anchor, offset).fade_in(false).show(context, contents).response.rect
}

/// A menu that a button opens. It stays open until `ui.close()` or a click outside.
pub fn menu(button: &Response, align: RectAlign, width: f32, contents: impl FnOnce(&mut Ui)) {
    let popup =
        Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.align(align).gap(1.5 * GAP).width(width).show(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        contents(ui);
    });
}

/// A small heading inside a menu, lined up with its rows.
pub fn menu_heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.add_space(1.5 * GAP);
        muted(ui, text);
    });
}

/// A screen that fills the window.
pub fn page(context: &egui::Context, name: &str, contents: impl FnOnce(&mut Ui)) {
    let rect = context
        .content_rect()
        .shrink2(vec2(if theme::is_phone(context) { 1.5 } else { 3.0 } * GAP, theme::MARGIN));
    Area::new(Id::new(name)).fixed_pos(rect.min).constrain(false).fade_in(false).show(context, |ui| {
        ui.set_min_size(rect.size());
        ui.set_max_size(rect.size());
        contents(ui);
    });
}

/// The top of a page: the way back, the title, and whatever follows it.
pub fn page_heading(
    ui: &mut Ui,
    title: &str,
    actions: &mut Vec<Action>,
    rest: impl FnOnce(&mut Ui, &mut Vec<Action>),
) {
    ui.horizontal(|ui| {
        command(
            ui,
            Button::new("Back", Look::Filled).compact(icon::CARET_LEFT),
            Command::Back,
            true,
            actions,
        );
        ui.add_space(GAP);
        label(ui, title, theme::bold(22.0), theme::TEXT);
        ui.add_space(GAP);
        rest(ui, actions);
    });
}

/// What has been done with files, and whatever is wrong with them.
pub fn problems(ui: &mut Ui, notice: &mut Notice) {
    for topic in [Topic::File, Topic::Course, Topic::Saving] {
        if notice.about(topic).is_some_and(|message| problem(ui, message)) {
            notice.clear(topic);
        }
    }
    if notice.about(Topic::Done).is_some_and(|message| news(ui, message, icon::CHECK_CIRCLE, theme::GOOD)) {
        notice.clear(Topic::Done);
    }
}

/// Text cut short to fit a width.
pub fn one_line(ui: &Ui, text: &str, font: FontId, color: Color32, width: f32) -> Arc<egui::Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// Three stars, this many of them lit.
pub fn stars(lit: u8, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for star in 0..3 {
        job.append(
            "★",
            0.0,
            TextFormat::simple(theme::regular(size), if star < lit { theme::GOLD } else { theme::HOVER }),
        );
    }
    job
}
