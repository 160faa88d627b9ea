//! A solution being played, paused, stepped through or scrubbed.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use hypertwist_puzzle::{Metric, PieceId, Puzzle, State, Twist};
use hypertwist_record::Author;
use hypertwist_solve::{Method, Solution, Stage, Step};

use crate::action::{Action, Command};
use crate::animation::Cue;
use crate::settings::Settings;
use crate::twisting::{Pace, Twister};

/// Slow enough to follow.
const TWIST_SECONDS: f32 = 0.38;
const HURRIED_SECONDS: f32 = 30.0;
/// Beyond this many twists at once, recolouring the picture is quicker than carrying its pieces.
const MOST_CARRIED: usize = 8;
/// So many twists with one time were pasted or read from a log, and not made at that pace.
const MOST_IN_AN_INSTANT: usize = 6;
/// A breath before each routine.
const PAUSE_SECONDS: f32 = 0.45;

pub struct Playback {
    pub title: &'static str,
    pub solution: Solution,
    pub twists: Vec<Twist>,
    /// How many of the twists have been made.
    pub position: usize,
    pub playing: bool,
    /// Twists a second, in place of the usual speed.
    pub hurry: Option<f32>,
    /// The moves in each number of twists, so that no frame has to count them.
    moves_in: Vec<usize>,
    /// What the solution ends in.
    end: State,
    /// The twists of each stage.
    pub stages: Vec<Range<usize>>,
    /// Each step that has twists, in order.
    spans: Vec<Span>,
    pause: f32,
    /// Only a replay has one.
    schedule: Option<Schedule>,
}

/// When the twists of a replay come.
struct Schedule {
    /// When each was made.
    made: Vec<Duration>,
    /// When each is played. This is later, once twists with no times of their own have been spread out.
    due: Vec<Duration>,
    now: Duration,
}

impl Schedule {
    fn new(made: Vec<Duration>) -> Self {
        let (mut due, mut delay) = (Vec::with_capacity(made.len()), Duration::ZERO);
        for instant in made.chunk_by(PartialEq::eq) {
            let is_untimed = instant.len() >= MOST_IN_AN_INSTANT || instant.len() == made.len();
            let gap = Duration::from_secs_f32(if is_untimed { TWIST_SECONDS } else { 0.0 });
            due.extend((0..instant.len() as u32).map(|index| instant[0] + delay + gap * index));
            delay += gap * (instant.len() as u32 - 1);
        }
        Self { made, due, now: Duration::ZERO }
    }

    /// What the solve's clock showed, after this many twists; nothing if the solve has no times.
    fn clock(&self, position: usize) -> Option<Duration> {
        let end = *self.made.last().filter(|end| !end.is_zero())?;
        let since = |last: usize| self.made[last] + self.now.saturating_sub(self.due[last]);
        Some(
            position
                .checked_sub(1)
                .map_or(Duration::ZERO, since)
                .min(*self.made.get(position).unwrap_or(&end)),
        )
    }
}

/// Where one of the solution's steps lies among its twists.
pub struct Span {
    pub stage: usize,
    pub step: usize,
    pub twists: Range<usize>,
}

impl Playback {
    pub fn start(title: &'static str, solution: Solution, twister: &mut Twister) -> Self {
        twister.session.note_help();
        let mut spans: Vec<Span> = Vec::new();
        for (stage, steps) in solution.stages.iter().map(|stage| &stage.steps).enumerate() {
            for (step, count) in
                steps.iter().map(|step| step.twists.len()).enumerate().filter(|(_, count)| *count > 0)
            {
                let start = spans.last().map_or(0, |span| span.twists.end);
                spans.push(Span { stage, step, twists: start..start + count });
            }
        }
        let twists: Vec<Twist> = solution.twists().collect();
        let mut moves_in = vec![0];
        for &twist in &twists {
            moves_in
                .push(moves_in[moves_in.len() - 1] + twister.session.puzzle.length(&[twist], Metric::Half));
        }
        let mut stages: Vec<Range<usize>> = Vec::new();
        for stage in &solution.stages {
            let start = stages.last().map_or(0, |last| last.end);
            stages.push(start..start + stage.twists().count());
        }
        let end = twister.session.puzzle.after(twister.session.state(), twists.iter().copied());
        let mut playback = Self {
            end,
            title,
            solution,
            twists,
            hurry: None,
            moves_in,
            stages,
            position: 0,
            playing: true,
            spans,
            pause: PAUSE_SECONDS,
            schedule: None,
        };
        playback.arrive(twister);
        playback
    }

    /// Twists that are each made at their time.
    pub fn replay(timed: Vec<(Twist, Duration)>, twister: &mut Twister) -> Self {
        let stage = plain_stage(
            "The solve",
            "Each move comes at the moment when it was made. Those with no time of their own come one by one.",
            timed.iter().map(|it| it.0),
        );
        let solution = Solution { method: Method::Auto, optimal: false, stages: vec![stage] };
        let first = timed.first().map_or(Duration::ZERO, |it| it.1);
        let times = timed.iter().map(|it| it.1.saturating_sub(first)).collect();
        Self { schedule: Some(Schedule::new(times)), ..Self::start("Replay", solution, twister) }
    }

    /// What a replay's clock shows.
    pub fn time(&self) -> Option<Duration> {
        self.schedule.as_ref()?.clock(self.position)
    }

    pub fn is_replay(&self) -> bool {
        self.schedule.is_some()
    }

    /// How many moves some of the twists count for.
    pub fn moves(&self, twists: Range<usize>) -> usize {
        self.moves_in[twists.end] - self.moves_in[twists.start]
    }

    /// Of the pieces of the types that a stage works on, how many are home, and how many there are.
    pub fn pieces_home(&self, stage: &Stage, puzzle: &Puzzle, state: &State) -> (usize, usize) {
        // Counted as at the start of the step in hand, since a sequence unsettles many pieces on its way.
        let made = self
            .step_at(self.position)
            .map_or(&[][..], |(span, _)| &self.twists[span.twists.start..self.position]);
        let state = puzzle.after(state, made.iter().rev().map(|&twist| puzzle.inverse(twist)));
        let in_hand = stage.steps.iter().flat_map(|step| &step.focus);
        let types: BTreeSet<usize> = in_hand.map(|&place| puzzle.piece(place).slots.len()).collect();
        let pieces = puzzle.pieces().iter().filter(|piece| types.contains(&piece.slots.len()));
        let home = pieces
            .clone()
            .filter(|piece| piece.slots.iter().all(|&slot| state.color(slot) == self.end.color(slot)));
        (home.count(), pieces.count())
    }

    pub fn is_over(&self) -> bool {
        self.position == self.twists.len()
    }

    /// The step that holds a twist.
    pub fn step_at(&self, twist: usize) -> Option<(&Span, &Step)> {
        let span = self.spans.get(self.spans.partition_point(|span| span.twists.end <= twist))?;
        Some((span, &self.solution.stages[span.stage].steps[span.step]))
    }

    pub(super) fn obey(&mut self, action: &Action, twister: &mut Twister, settings: &Settings) {
        let pace = Pace::Seconds(TWIST_SECONDS / settings.playback_speed);
        let was_playing = self.playing;
        match *action {
            Action::Command(Command::PlayPause) if self.is_over() => self.seek(0, twister),
            Action::Command(Command::PlayPause) | Action::Hold { .. } => {}
            Action::Command(Command::StepOn) => self.step_on(twister, pace),
            Action::Command(Command::StepBack) if self.position > 0 => {
                self.position -= 1;
                twister.undo(pace);
                self.arrive(twister);
            }
            Action::Seek(position) => self.seek(position, twister),
            Action::Command(Command::Hurry) => {
                let rate = (self.twists.len() - self.position) as f32 / HURRIED_SECONDS;
                (self.hurry, self.playing, self.pause) = (self.hurry.xor(Some(rate)), !self.is_over(), 0.0);
                return;
            }
            _ => return,
        }
        self.playing = matches!(action, Action::Command(Command::PlayPause)) && !was_playing;
    }

    /// Goes on playing. Only a replay does so before the picture has caught up.
    pub(super) fn tick(&mut self, seconds: f32, caught_up: bool, twister: &mut Twister, settings: &Settings) {
        if let Some(Schedule { due: times, now, .. }) =
            self.schedule.as_mut().filter(|_| self.hurry.is_none())
        {
            self.pause -= seconds;
            *now += Duration::from_secs_f32(if self.pause < 0.0 {
                seconds * settings.playback_speed
            } else {
                0.0
            });
            let (due, now) = (times.partition_point(|time| time < now), *now);
            (self.position..due).for_each(|_| self.step_on(twister, Pace::Seconds(settings.twist_seconds())));
            self.schedule.iter_mut().for_each(|schedule| schedule.now = now);
            self.playing = !self.is_over();
            return;
        }
        if !caught_up {
            return;
        }
        if let Some(rate) = self.hurry.filter(|&rate| rate * TWIST_SECONDS > settings.playback_speed) {
            // Here the pause counts the twists that are owed.
            self.pause = self.pause.max(0.0) + seconds * rate;
            self.seek(self.position + self.pause as usize, twister);
            (self.pause, self.playing) = (self.pause.fract(), !self.is_over());
            return;
        }
        self.pause -= seconds * settings.playback_speed;
        if self.pause <= 0.0 {
            self.step_on(twister, Pace::Seconds(TWIST_SECONDS / settings.playback_speed));
            let starts_routine =
                |(span, step): (&Span, &Step)| span.twists.start == self.position && step.twists.len() > 1;
            self.pause =
                if self.step_at(self.position).is_some_and(starts_routine) { PAUSE_SECONDS } else { 0.0 };
            // With no turning to watch, each twist still gets its time.
            self.pause += if settings.reduced_motion { TWIST_SECONDS } else { 0.0 };
            self.playing = !self.is_over();
        }
    }

    fn step_on(&mut self, twister: &mut Twister, pace: Pace) {
        if let Some(&twist) = self.twists.get(self.position) {
            twister.twist(twist, Author::Solver, pace);
            self.position += 1;
            self.arrive(twister);
        }
    }

    pub(super) fn seek(&mut self, position: usize, twister: &mut Twister) {
        let position = position.min(self.twists.len());
        let far = position.abs_diff(self.position) > MOST_CARRIED;
        let pace = if far { Pace::Unseen } else { Pace::AtOnce };
        (position..self.position).for_each(|_| twister.undo(pace));
        (self.position..position)
            .for_each(|index| _ = twister.twist(self.twists[index], Author::Solver, pace));
        self.position = position;
        if far {
            twister.show_state();
        }

        self.arrive(twister);
    }

    /// Back to the scramble, or where there was none, to the start of the solution.
    pub(super) fn rewind_to_scramble(&mut self, twister: &mut Twister) {
        self.seek(0, twister);
        if let Some(scrambled) = twister.session.history().progress().scrambled_at {
            twister.rewind_to(scrambled, Pace::Unseen);
        }
    }

    /// Sets a replay's clock, and marks the pieces that the step in hand works on, wherever they now are.
    fn arrive(&mut self, twister: &mut Twister) {
        let position = self.position;
        if let Some(Schedule { due: times, now, .. }) = &mut self.schedule {
            *now = position.checked_sub(1).map_or(Duration::ZERO, |last| times[last]);
        }
        let puzzle = &twister.session.puzzle;
        let places = self.step_at(position).map_or(Vec::new(), |(span, step)| {
            let made = &self.twists[span.twists.start..position];
            step.focus
                .iter()
                .map(|&place| made.iter().fold(place, |place, &twist| follow(puzzle, place, twist)))
                .collect()
        });
        twister.cues.write(Cue::TakeInHand(places));
    }
}

/// Twists that have no reason to give.
pub(super) fn plain_stage(name: &str, explanation: &str, twists: impl Iterator<Item = Twist>) -> Stage {
    let step =
        |twist| Step { routine: None, explanation: String::new(), twists: vec![twist], focus: Vec::new() };
    Stage { name: name.to_owned(), explanation: explanation.to_owned(), steps: twists.map(step).collect() }
}

fn follow(puzzle: &Puzzle, place: PieceId, twist: Twist) -> PieceId {
    let slot = puzzle.piece(place).slots[0];
    puzzle.moved(twist).find(|&(from, _)| from == slot).map_or(place, |(_, to)| puzzle.sticker(to).piece)
}
