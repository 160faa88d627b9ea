//! The lists of challenges and of lessons. Nothing in them is locked.

use hypertwist_challenges::{Challenge, Exercise, LESSONS};
use hypertwist_jobs::THUMBNAIL_SIZE;
use hypertwist_puzzle::Job;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_view::picture;

use super::{cards, courses};
use crate::modes::challenge::{Chapters, StartChallenge};
use crate::modes::course::Course;
use crate::modes::lesson::StartLesson;
use crate::platform::Notice;
use crate::session::LastPuzzle;
use crate::storage::Achievements;
use crate::ui::prelude::*;
use crate::ui::textures::Textures;

pub fn challenges(
    layout: Res<Layout>,
    chapters: Res<Chapters>,
    achievements: Res<Achievements>,
    notice: Res<Notice>,
) {
    widgets::page(&layout.context, "Challenges", |ui| {
        widgets::page_heading(ui, "Challenges", |ui| {
            widgets::label(ui, &format!("★ {}", achievements.total_stars()), bold(18.0), GOLD);
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                let open = Button::filled("Open your own").compact(icon::FOLDER_OPEN);
                open.command(ui, Command::OpenFile);
            });
        });
        widgets::problems(ui, &notice);
        ui.add_space(GAP);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for chapter in chapters.all() {
                group(ui, &chapter.title, &chapter.challenges, &achievements);
            }
            group(ui, "Today", &[Chapters::today()], &achievements);
            cards::replaced_files(ui, &chapters.replaced);
        });
    });
}

fn group(ui: &mut Ui, title: &str, challenges: &[Challenge], achievements: &Achievements) {
    let stars = |challenge: &Challenge| achievements.stars_for(&challenge.id);
    let won: usize = challenges.iter().map(|challenge| usize::from(stars(challenge))).sum();
    ui.horizontal(|ui| {
        widgets::label(ui, title, bold(16.0), TEXT);
        widgets::muted(ui, &format!("{won} of {} stars", 3 * challenges.len()));
    });
    let next = Chapters::first_unwon(achievements).map(|challenge| &challenge.id);
    widgets::grid(ui, challenges, if is_phone(ui.ctx()) { 160.0 } else { 190.0 }, |ui, challenge, width| {
        let response = cards::blank(ui, &challenge.title, vec2(width, 68.0), next == Some(&challenge.id));
        let inner = response.rect.shrink(12.0);
        if ui.is_rect_visible(inner) {
            let title = widgets::one_line(ui, &challenge.title, bold(BODY), TEXT, inner.width());
            ui.painter().galley(inner.left_top(), title, TEXT);
            let par = challenge.par.map_or(String::new(), |par| format!(" · par {par}"));
            let words = challenge.source.name() + &par;
            let detail = widgets::one_line(ui, &words, regular(SMALL), MUTED, inner.width() - 52.0);
            ui.painter().galley(inner.left_bottom() - vec2(0.0, detail.size().y), detail, MUTED);
            let stars = ui.painter().layout_job(widgets::stars(stars(challenge), 15.0));
            ui.painter().galley(inner.right_bottom() - stars.size(), stars, GOLD);
        }
        response.clicked().then(|| StartChallenge::Open(challenge.clone())).send(ui);
    });
    ui.add_space(MARGIN);
}

pub fn lessons(
    layout: Res<Layout>,
    (achievements, course, last): (Res<Achievements>, Res<Course>, Res<LastPuzzle>),
    mut textures: ResMut<Textures>,
    mut pictures: Local<Vec<Vec<u8>>>,
) {
    widgets::page(&layout.context, "Lessons", |ui| {
        widgets::page_heading(ui, "Learn to solve", |_| {});
        courses::tabs(ui, &course, &last);
        if let Some(source) = &course.source {
            return courses::lessons(ui, &course, source, &achievements, &mut textures);
        }
        // One a frame, since each takes a solve and a rendering.
        if pictures.len() < LESSONS.len() {
            let pixels = case_picture(pictures.len());
            pictures.push(pixels);
            ui.ctx().request_repaint();
        }
        let words = "The 3×3×3, one layer at a time. You make the moves, and any way of reaching a lesson's goal counts.";
        widgets::label(ui, words, regular(BODY), MUTED);
        ui.add_space(GAP);
        let is_done = |number: usize| achievements.finished.contains(LESSONS[number].id);
        let numbers: Vec<usize> = (0..LESSONS.len()).collect();
        let next = numbers.iter().copied().find(|&number| !is_done(number));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::grid(ui, &numbers, 280.0, |ui, &number, width| {
                let lesson = &LESSONS[number];
                let response = cards::blank(ui, lesson.title, vec2(width, 248.0), next == Some(number));
                let (inner, painter) = (response.rect.shrink(MARGIN), ui.painter());
                if let Some(pixels) = pictures.get(number) {
                    textures.paint(ui, Id::new(lesson.id), pixels, inner.with_max_y(inner.top() + 120.0));
                }
                painter.text(inner.left_top(), Align2::LEFT_TOP, number + 1, bold(28.0), ACCENT);
                if is_done(number) {
                    painter.text(inner.right_top(), Align2::RIGHT_TOP, "✓ Done", bold(BODY), GOLD);
                }
                let corner = inner.left_top() + vec2(0.0, 124.0);
                painter.text(corner, Align2::LEFT_TOP, lesson.title, bold(17.0), TEXT);
                let goal = painter.layout(lesson.goal.to_owned(), regular(BODY), MUTED, inner.width());
                painter.galley(inner.left_top() + vec2(0.0, 152.0), goal, MUTED);
                response.clicked().then_some(StartLesson::Open(number)).send(ui);
            });
        });
    });
}

/// A cube that has this lesson still to do.
fn case_picture(lesson: usize) -> Vec<u8> {
    let cube = PuzzleSource::built_in("3x3x3")
        .and_then(|it| it.build(&Job::default()).ok())
        .expect("the 3x3x3 is built in");
    picture(&cube, &cube.after(&cube.solved(), Exercise::new(lesson, &cube, 1).start), THUMBNAIL_SIZE)
}
