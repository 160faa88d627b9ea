//! What the steps add up to: moves, time, and whether the solve may set a record.

use std::collections::BTreeMap;
use std::time::Duration;

use hypertwist_puzzle::{State, Twist};

use super::{Author, Deed, History, Node, NodeId, Scramble, Step};

/// The solve so far, since the last scramble or reset. Times are on the solve's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// Whole-puzzle rotations are free.
    pub moves: usize,
    /// The history's position just after the scramble, if there was one.
    pub scrambled_at: Option<usize>,
    /// Whether the scramble was a full one.
    pub full_scramble: bool,
    /// Whether a solver has helped with this scramble, even if its moves were undone.
    pub assisted: bool,
    /// Whether any of the moves came from playing a solution, which earns no congratulations as a hint does.
    pub auto_solved: bool,
    /// Whether a macro has been used on this scramble, even if it was undone.
    pub macro_aided: bool,
    /// Whether this scramble had been solved before, on another branch.
    pub repeated: bool,
    /// When the first move after the scramble was made, even if it was undone.
    pub started: Option<Duration>,
    /// When the scramble was solved.
    pub finished: Option<Duration>,
}

impl Progress {
    /// What the clock shows, for a scrambled puzzle.
    pub fn elapsed(&self, now: Duration) -> Option<Duration> {
        self.scrambled_at?;
        Some(
            self.started
                .map_or(Duration::ZERO, |started| self.finished.unwrap_or(now).saturating_sub(started)),
        )
    }

    /// Whether this is a full scramble that has not been solved before, and unassisted.
    pub fn may_set_record(&self) -> bool {
        self.full_scramble && !self.assisted && !self.repeated
    }
}

/// The steps that are not undone, since the last scramble or reset.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// The state that it began in.
    pub start: State,
    /// What made that state, if twists did.
    pub scramble: Option<Scramble>,
    /// With rotations and regrips, each at its time on the solve's clock.
    pub twists: Vec<(Twist, Duration)>,
}

/// What undoing does not take back: the first time of each thing, over all the branches from one scramble.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tried {
    moved: Option<Duration>,
    helped: Option<Duration>,
    used_macro: Option<Duration>,
    solved: Option<Duration>,
    last_won: Option<Duration>,
}

/// Progress along one line but for the count of moves, which leaves something that seldom changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Phase {
    progress: Progress,
    scramble: Option<NodeId>,
}

#[derive(Clone, Debug)]
pub(super) struct Ledger {
    phases: Vec<Phase>,
    tried: BTreeMap<NodeId, Tried>,
}

impl Ledger {
    pub fn new() -> Self {
        Self { phases: vec![Phase::default()], tried: BTreeMap::new() }
    }

    /// Whether no scramble is waiting to be solved at this point.
    pub fn is_solved_or_free(&self, node: &Node) -> bool {
        self.is_free_play(node) || self.phases[node.phase as usize].progress.finished.is_some()
    }

    /// Whether there is no scramble to solve at this point.
    pub fn is_free_play(&self, node: &Node) -> bool {
        self.phases[node.phase as usize].scramble.is_none()
    }
}

fn keep_earliest(first: &mut Option<Duration>, time: Duration) {
    *first = Some(first.map_or(time, |first| first.min(time)));
}

impl History {
    /// The solve so far.
    pub fn progress(&self) -> Progress {
        let Phase { progress, scramble } = self.phase();
        let progress = Progress { moves: self.tree.node(self.at).moves as usize, ..progress };
        let Some(tried) = scramble.and_then(|scramble| self.ledger.tried.get(&scramble)) else {
            return progress;
        };
        let in_time = |first: Option<Duration>| {
            first.is_some_and(|first| progress.finished.is_none_or(|end| first <= end))
        };
        let begun_again =
            tried.solved.is_some_and(|solved| progress.started.is_none_or(|start| start > solved));
        Progress {
            assisted: progress.assisted || in_time(tried.helped),
            macro_aided: progress.macro_aided || in_time(tried.used_macro),
            repeated: tried.solved.is_some() && tried.solved != progress.finished,
            started: if begun_again { progress.started } else { tried.moved },
            ..progress
        }
    }

    /// Marks the attempt as assisted, for help that was shown and made no twist.
    pub fn note_help(&mut self, now: Duration) {
        let is_news =
            |scramble: &NodeId| !self.progress().assisted && !self.notes.helps.contains_key(scramble);
        if let Some(scramble) = self.phase().scramble.filter(is_news) {
            self.note_help_with(scramble, now.as_millis() as u64);
        }
    }

    pub(crate) fn note_help_with(&mut self, scramble: NodeId, millis: u64) {
        keep_earliest(
            &mut self.ledger.tried.entry(scramble).or_default().helped,
            Duration::from_millis(millis),
        );
        self.notes.helps.entry(scramble).or_insert(millis);
        self.notes.revision += 1;
    }

    /// The position just after the last scramble, start or reset; 0 if there was none.
    pub fn attempt_start(&self) -> usize {
        let afresh = self.tree.ancestry(self.at).find(|&point| self.tree.deed(point).step.starts_afresh());
        afresh.map_or(0, |point| self.tree.node(point).depth as usize)
    }

    /// The twists that led here, for replaying them at their real pace.
    pub fn attempt(&self) -> Attempt {
        let first = self.attempt_start();
        let opening = &self.tree.deed(self.line[first]).step;
        let mut start = self.puzzle.solved();
        opening.take(&self.puzzle, &mut start);
        let entries = self.line[first + 1..=self.position()].iter().map(|&point| self.tree.entry(point));
        Attempt {
            start,
            scramble: if let Step::Scramble(scramble) = opening { Some(scramble.clone()) } else { None },
            twists: entries.flat_map(|e| e.step.twists().iter().map(move |&twist| (twist, e.time))).collect(),
        }
    }

    /// Whether the next move would begin a scramble that has been solved all over again.
    pub(super) fn is_at_solved_scramble(&self) -> bool {
        let progress = self.progress();
        progress.repeated && progress.started.is_none()
    }

    fn phase(&self) -> Phase {
        self.ledger.phases[self.tree.node(self.at).phase as usize]
    }

    /// The moves and the phase of the next point, whose state is in place, and whether it wins.
    pub(super) fn account_for(&mut self, deed: &Deed, cost: u32, now: Duration) -> (u32, u32, bool) {
        let (parent, before) = (*self.tree.node(self.at), self.phase());
        let scrambled = |full_scramble| Phase {
            progress: Progress {
                scrambled_at: Some(parent.depth as usize + 1),
                full_scramble,
                ..Progress::default()
            },
            scramble: Some(NodeId(self.tree.size() as u32)),
        };
        let (moves, phase, wins) = match &deed.step {
            Step::Scramble(scramble) => (0, scrambled(scramble.full), false),
            Step::Start(state) if !self.puzzle.is_solved(state) => (0, scrambled(false), false),
            Step::Start(_) | Step::Reset => (0, Phase::default(), false),
            &Step::Twist(_, author) if cost > 0 || deed.group.is_some() => {
                // Twisting a finished solve is free play.
                let (moves, before) = if before.progress.finished.is_some() {
                    (0, Phase::default())
                } else {
                    (parent.moves, before)
                };
                let (phase, wins) = self.after_move(before, deed, author, now);
                (moves.saturating_add(cost), phase, wins)
            }
            Step::Twist(..) | Step::Regrip(_) => (parent.moves, before, false),
        };
        if phase == before {
            return (moves, parent.phase, wins);
        }
        self.ledger.phases.push(phase);
        (moves, self.ledger.phases.len() as u32 - 1, wins)
    }

    fn after_move(&mut self, mut phase: Phase, deed: &Deed, author: Author, now: Duration) -> (Phase, bool) {
        let progress = &mut phase.progress;
        progress.assisted |= author != Author::Player;
        progress.auto_solved |= author == Author::Solver;
        progress.macro_aided |= deed.group.is_some();
        let Some(scramble) = phase.scramble else { return (phase, false) };

        let started = *progress.started.get_or_insert(now);
        // A macro may pass through solved on its way.
        let solved = !deed.continues && self.puzzle.is_solved(&self.state);
        progress.finished = solved.then_some(now);
        let tried = self.ledger.tried.entry(scramble).or_default();
        for (first, happens) in [
            (&mut tried.moved, true),
            (&mut tried.helped, author != Author::Player),
            (&mut tried.used_macro, deed.group.is_some()),
            (&mut tried.solved, solved),
        ] {
            if happens {
                keep_earliest(first, now);
            }
        }
        // Undoing the end of a solve and finishing it another way does not win it again.
        let wins = solved && !progress.auto_solved && tried.last_won.is_none_or(|won| started > won);
        tried.last_won = tried.last_won.max(wins.then_some(now));
        (phase, wins)
    }
}
