//! Attempts at challenges and lessons, and a real cube, as `unfinished.ron` keeps them between runs.

use std::collections::BTreeMap;

use bevy::prelude::*;
use hypertwist_course::{Chapter, LESSONS, chapters};
use hypertwist_desk::SavedGuide;
use hypertwist_puzzle::{Puzzle, Twist};
use hypertwist_record::{Document, Home, Step};
use serde::{Deserialize, Serialize};

use super::{Activity, Course, Start};
use crate::desk::Desk;
use crate::loading::Loader;
use crate::screen::Screen;
use crate::twisting::Session;

#[derive(Resource, Deref, DerefMut)]
pub struct Unfinished(pub UnfinishedWork);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnfinishedWork {
    format: u32,
    /// The [id](Start::id) of what was on the screen, which the next run opens on.
    open: Option<String>,
    /// By the id of their challenge or lesson.
    pub attempts: BTreeMap<String, SavedAttempt>,
    pub real_cube: SavedCube,
    /// The attempt that a fresh one has just replaced, for Undo.
    #[serde(skip)]
    pub replaced: Option<SavedAttempt>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedAttempt {
    /// The moves that set the puzzle up.
    start: String,
    pub moves: String,
    pub hints: usize,
    /// The twist that the latest hint has named, if it is yet to be made.
    pub hint: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedCube {
    /// Of the cube that was last on the screen.
    pub size: Option<usize>,
    /// The letters of each size's entry.
    pub colors: BTreeMap<usize, String>,
    /// The step of the tour of the faces.
    pub face: usize,
    /// How many stickers of that face have been typed.
    pub typed: Option<usize>,
    pub guide: Option<SavedGuide>,
}

impl Default for UnfinishedWork {
    fn default() -> Self {
        Self { format: Self::FORMAT, open: None, attempts: default(), real_cube: default(), replaced: None }
    }
}

impl Document for UnfinishedWork {
    const NAME: &str = "unfinished";
    const FORMAT: u32 = 1;

    fn clamp(&mut self) {
        self.format = Self::FORMAT;
        self.real_cube.size.take_if(|size| !hypertwist_desk::SIZES.contains(size));
    }

    fn absorb(&mut self, on_disk: Self, as_read: &Self) {
        for (id, attempt) in on_disk.attempts {
            if self.attempts.get(&id) == as_read.attempts.get(&id) {
                self.attempts.insert(id, attempt);
            }
        }
        if self.real_cube == as_read.real_cube {
            self.real_cube = on_disk.real_cube;
        }
    }
}

impl UnfinishedWork {
    pub fn set_attempt(&mut self, id: &str, attempt: Option<SavedAttempt>) {
        match attempt {
            Some(attempt) => self.attempts.insert(id.to_owned(), attempt),
            None => self.attempts.remove(id),
        };
    }

    /// What was on the screen when the game last ended, if it can still be found.
    pub fn left_open(&self, home: &Home) -> Option<Start> {
        let id = self.open.as_ref()?;
        let own = home.files_in("challenges").into_iter().filter_map(|path| Chapter::open(&path).ok());
        let challenges = chapters().iter().cloned().chain(own).flat_map(|chapter| chapter.challenges);
        let lessons = (0..LESSONS.len()).map(Start::Lesson);
        let others =
            lessons.chain([Start::Desk(self.real_cube.size.unwrap_or(3)), Start::Challenge(Course::today())]);
        others.chain(challenges.map(Start::Challenge)).find(|start| start.id() == *id)
    }
}

impl SavedAttempt {
    pub fn of(session: &Session, start: &[Twist], hints: usize, hint: Option<Twist>) -> Self {
        let moves: Vec<Twist> = session.history().steps().flat_map(Step::twists).copied().collect();
        Self {
            start: session.puzzle.print_moves(start),
            moves: session.puzzle.print_moves(&moves),
            hints,
            hint: session.puzzle.print_moves(hint.as_slice()),
        }
    }

    /// The set-up and the moves, if both can be read.
    pub fn twists(&self, puzzle: &Puzzle) -> Option<(Vec<Twist>, Vec<Twist>)> {
        puzzle.parse_moves(&self.start).ok().zip(puzzle.parse_moves(&self.moves).ok())
    }
}

pub(super) fn note_what_is_open(
    mut unfinished: ResMut<Unfinished>,
    (activity, screen, loader, desk): (Res<Activity>, Res<Screen>, Res<Loader>, Res<Desk>),
) {
    let open = match &*activity {
        _ if loader.is_busy() => return,
        _ if *screen != Screen::Play => None,
        Activity::Challenge(attempt) if attempt.stars.is_none() => Some(attempt.challenge.id.clone()),
        Activity::Lesson(class) if !class.is_done() => Some(Start::Lesson(class.number).id()),
        Activity::Desk if !desk.is_solved() => Some(Start::Desk(desk.size()).id()),
        _ => None,
    };
    if unfinished.open != open {
        unfinished.open = open;
    }
}

#[cfg(test)]
mod tests {
    use hypertwist_record::Keeper;

    use super::*;

    #[test]
    fn format_1_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("unfinished.ron"), include_str!("../tests/samples/unfinished.ron"))
            .unwrap();
        let home = Home::at(folder.path());
        let (_, work, warning) = Keeper::<UnfinishedWork>::open(&home);
        assert_eq!((warning, work.attempts["hypercube-one"].hints), (None, 1));
        assert!(matches!(work.left_open(&home), Some(Start::Desk(2))));
        let cube = std::sync::Arc::new(Start::Desk(2).source().unwrap().build(&default()).unwrap());
        let guide = hypertwist_desk::Guide::restore(cube, &work.real_cube.guide.unwrap()).unwrap();
        assert_eq!(guide.current().unwrap().notation, "U'");
    }
}
