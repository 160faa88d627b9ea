//! What the puzzle in play is for: free play, a challenge, a lesson, the tour of 4D, or a show.

mod challenge;
mod course;
mod lesson;
mod replay;
mod show;
mod tour;
mod trainer;
mod unfinished;

use bevy::prelude::*;
use hypertwist_course::{Challenge, Directions, Exercise, LESSONS};
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{Job, Puzzle, Twist};
use hypertwist_record::Step;

pub use self::challenge::Attempt;
pub use self::course::Course;
pub use self::lesson::Class;
pub use self::replay::Replay;
pub use self::show::Show;
pub use self::tour::{STOPS, Tour};
pub use self::trainer::Trainer;
pub use self::unfinished::{SavedAttempt, Unfinished};
use crate::Phase;
use crate::action::{Action, Command};
use crate::screen::Screen;
use crate::settings::Achievements;
use crate::solver;

pub fn plugin(app: &mut App) {
    app.init_resource::<Activity>().add_plugins(course::plugin);
    let systems = (challenge::referee, lesson::teach, tour::guide, show::run, replay::run, trainer::drill);
    app.add_systems(Update, unfinished::note_what_is_open.in_set(Phase::Present));
    app.add_systems(Update, systems.chain().after(solver::Solving).in_set(Phase::Apply));
}

#[derive(Resource, Default)]
pub enum Activity {
    #[default]
    Free,
    Challenge(Box<Attempt>),
    Lesson(Box<Class>),
    Tour(Box<Tour>),
    Show(Show),
    Studio,
    Trainer(Box<Trainer>),
    Replay(Box<Replay>),
    /// A real cube is being entered or solved.
    Desk,
}

impl Activity {
    /// Whether the player may scramble, reset and auto-solve.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Free | Self::Show(_))
    }

    /// Whether the player turns the puzzle. If not, the activity does.
    pub fn takes_twists(&self) -> bool {
        !matches!(self, Self::Desk | Self::Replay(_) | Self::Studio)
    }

    /// Whether a key may do this.
    pub fn allows(&self, action: &Action) -> bool {
        use Command::*;
        match action {
            Action::ScrambleLightly(_) | Action::Command(Scramble | Reset | Solve | Rewind) => self.is_open(),
            Action::Macro(_)
            | Action::Command(Save | SaveAs | ExportLog | Bookmark | ToScramble | ToEnd | Pause) => {
                matches!(self, Self::Free)
            }
            Action::Named(_) | Action::Command(TurnLeft | TurnRight | TurnOver) => self.takes_twists(),
            _ => true,
        }
    }

    /// Where Escape leads.
    pub fn way_out(&self) -> Screen {
        match self {
            Self::Challenge(_) => Screen::Challenges,
            Self::Lesson(_) => Screen::Lessons,
            Self::Replay(replay) => replay.way_out,
            _ => Screen::Home,
        }
    }
}

/// An activity that is yet to be set up.
#[derive(Clone, Debug)]
pub enum Start {
    Challenge(Challenge),
    Lesson(usize),
    /// With the challenge to go on to.
    Tour(Option<Challenge>),
    /// From this place in the programme.
    Show(usize),
    Studio(Box<Source>),
    Trainer,
    Replay(Box<Replay>),
    /// With a cube of this size.
    Desk(usize),
}

impl Start {
    /// The first 4D challenge that a player opens comes after the tour.
    pub fn challenge(challenge: Challenge, achievements: &Achievements) -> Self {
        let needs_tour = challenge.source.dimension() == 4 && !achievements.finished.contains(Tour::ID);
        if needs_tour { Self::Tour(Some(challenge)) } else { Self::Challenge(challenge) }
    }

    /// What its unfinished work is kept under; empty if none is kept.
    pub fn id(&self) -> String {
        match self {
            Self::Challenge(challenge) => challenge.id.clone(),
            Self::Lesson(number) => format!("lesson/{}", LESSONS[*number].id),
            Self::Desk(_) => "real-cube".to_owned(),
            _ => String::new(),
        }
    }

    pub fn way_back(&self) -> Screen {
        if matches!(self, Self::Challenge(_)) { Screen::Challenges } else { Screen::Home }
    }

    pub fn source(&self) -> Result<Source, String> {
        let id = match self {
            Self::Challenge(challenge) => return Ok(challenge.source.clone()),
            Self::Replay(replay) => return Ok(replay.source.clone()),
            Self::Desk(size) => &format!("{size}x{size}x{size}"),
            Self::Studio(source) => return Ok((**source).clone()),
            Self::Lesson(_) | Self::Trainer => "3x3x3",
            Self::Tour(_) => "3^4",
            Self::Show(number) => Show::puzzle(*number),
        };
        Source::find(id, &[]).map_err(|error| error.brief())
    }

    /// The activity, the step that sets its puzzle up, and the moves of the `earlier` attempt that it goes on
    /// with. This may search, so it runs as a job.
    pub fn prepare(
        self,
        puzzle: &Puzzle,
        seed: u64,
        earlier: Option<SavedAttempt>,
        job: &Job,
    ) -> Result<(Activity, Option<Step>, Vec<Twist>), String> {
        let (hints, hint) = earlier.as_ref().map_or((0, ""), |earlier| (earlier.hints, &earlier.hint));
        let hint = puzzle.parse_moves(hint).ok().filter(|twists| !twists.is_empty());
        let (earlier_start, mut moves) = earlier.and_then(|earlier| earlier.twists(puzzle)).unzip();
        let (activity, twists) = match self {
            Self::Replay(replay) => {
                let step = Step::Start(replay.start.clone());
                return Ok((Activity::Replay(replay), Some(step), Vec::new()));
            }
            Self::Challenge(challenge) => {
                let setup = challenge.prepare(puzzle, job).map_err(|error| error.to_string())?;
                let start = setup.start.clone();
                let state = |twists: &[Twist]| puzzle.after(&puzzle.solved(), twists.iter().copied());
                moves.take_if(|_| earlier_start.as_deref().map(state) != Some(state(&start)));
                let hint = hint.zip(moves.as_ref()).map(|(hint, moves)| {
                    Directions::new(puzzle, &state(&[&start[..], moves].concat()), hint)
                });
                (Activity::Challenge(Attempt::new(challenge, setup, hints, hint, puzzle).into()), start)
            }
            Self::Lesson(number) => {
                let exercise = match earlier_start {
                    Some(start) => Exercise::with_start(number, start),
                    None => Exercise::new(number, puzzle, seed),
                };
                let start = exercise.start.clone();
                (
                    Activity::Lesson(
                        Class::new(number, exercise, moves.as_deref().unwrap_or_default(), puzzle).into(),
                    ),
                    start,
                )
            }
            Self::Studio(_) => {
                if puzzle.cube_size() == Some(3) {
                    hypertwist_recon::prepare();
                }
                (Activity::Studio, Vec::new())
            }
            Self::Trainer => (Activity::Trainer(default()), Vec::new()),
            Self::Desk(_) => (Activity::Desk, Vec::new()),
            Self::Tour(then) => (Activity::Tour(Tour::new(then).into()), Vec::new()),
            Self::Show(number) => (Activity::Show(Show::new(number)), Show::scramble(number, puzzle, seed)?),
        };
        Ok((activity, (!twists.is_empty()).then(|| Step::Scramble(twists.into())), moves.unwrap_or_default()))
    }
}
