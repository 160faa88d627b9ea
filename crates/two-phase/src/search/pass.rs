//! The order in which solutions are tried, and its division among threads.
//!
//! A *round* tries the solutions with a given number of moves outside phase two. A *strand* is its part for
//! one view and one number of pre-moves, and a *share* is the part of that with some moves fixed.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use hypertwist_puzzle::Metric;

use super::phase_one::PhaseOne;
use super::record::Record;
use super::view::View;
use crate::moves::{MOVES, Move, Path};
use crate::tables::{Size, Tables};
use crate::workers;

/// A share leaves so many moves open, which is some tens of microseconds of work.
const OPEN_MOVES: usize = 11;
/// Few cubes can end phase one in fewer moves, so more pre-moves would mostly be made in vain.
const LEAST_DEPTH: usize = 8;
/// Phase two searches this far beyond what its filters see. Another phase one is cheaper than going on.
const BLIND_TURNS: usize = 2;
/// Earlier rounds are over before anyone could read about them.
const FIRST_REPORTED: usize = 13;
/// About a second of work.
const LEAST_ALLOWANCE: f64 = 5e6;

/// What all the passes of one search work on.
pub struct Course<'a> {
    pub tables: &'a Tables,
    pub views: Vec<View>,
    pub record: Record<'a>,
}

#[derive(Clone, Copy)]
pub enum Pass {
    /// Every solution of up to so many turns, however soon the search should end.
    Opening(usize),
    /// The likeliest solutions first, up to this round.
    Hunt(usize),
    /// Every solution of up to so many turns.
    Proof(usize),
}

pub struct Strand<'a> {
    pub view: &'a View,
    /// The length of phase one.
    pub depth: usize,
    pub premoves: usize,
}

pub struct Share<'a> {
    pub pass: Pass,
    pub strand: &'a Strand<'a>,
    pub premoves: Path,
    pub head: Path,
    size: Size,
}

impl Pass {
    /// No later round fits in a path.
    pub fn last_possible_round(size: Size) -> usize {
        size.tails + Path::LONGEST
    }

    /// Fails with the first round that it left unfinished.
    pub fn run(self, course: &Course, threads: usize) -> Result<(), usize> {
        let Course { tables, views, record } = course;
        let (strands, allowance) = (self.strands(views), self.allowance(record));
        let (tickets, arrivals, unfinished) =
            (AtomicU64::new(0), AtomicU64::new(0), AtomicUsize::new(usize::MAX));
        let is_over = || self.is_over(record);
        workers::together(threads, || {
            let mut phase_one = PhaseOne::new(tables, record, &is_over);
            let (mut first, mut ticket) = (0, tickets.fetch_add(1, Ordering::Relaxed));
            for (index, strand) in strands.iter().enumerate() {
                while ticket < first + strand.shares() {
                    let number = ticket - first;
                    if !self.wants(strand.round(), record) {
                        return;
                    }
                    if strand.round() >= FIRST_REPORTED && number.is_multiple_of(1024) {
                        self.report(&strands, index, number as f32 / strand.shares() as f32, record);
                    }
                    if let Some((premoves, head)) = strand.fixed_moves(number) {
                        let work = phase_one.search(&Share {
                            pass: self,
                            strand,
                            premoves,
                            head,
                            size: tables.size,
                        });
                        if arrivals.fetch_add(work, Ordering::Relaxed) > allowance || is_over() {
                            unfinished.fetch_min(strand.round(), Ordering::Relaxed);
                            return;
                        }
                    }
                    ticket = tickets.fetch_add(1, Ordering::Relaxed);
                }
                first += strand.shares();
            }
        });
        match unfinished.into_inner() {
            usize::MAX => Ok(()),
            round => Err(round),
        }
    }

    /// How many ways into the subgroup it may try: over twice what a random cube has. One whose pieces are
    /// mostly oriented has many times more, and must not take that much longer to refuse.
    fn allowance(self, record: &Record) -> u64 {
        // For one strand of nine moves, and with each further move.
        let ways = |round: usize| 1.7 * 13.35_f64.powi(round as i32 - 9);
        match self {
            _ if record.has_time_limit() => u64::MAX,
            Self::Opening(_) => u64::MAX,
            Self::Hunt(last) => (40.0 * ways(last)) as u64,
            Self::Proof(turns) => (8.0 * ways(turns - 1)).max(LEAST_ALLOWANCE) as u64,
        }
    }

    pub fn is_over(self, record: &Record) -> bool {
        !matches!(self, Self::Opening(_)) && record.is_over()
    }

    /// A solution's last turn is in the subgroup of its own axis. So to try them all, three views are
    /// enough, with a phase one that is a move shorter.
    fn strands(self, views: &[View]) -> Vec<Strand<'_>> {
        let (last, is_hunt) = match self {
            Self::Opening(turns) | Self::Proof(turns) => (turns.saturating_sub(1), false),
            Self::Hunt(last) => (last, true),
        };
        let mut strands = Vec::new();
        for round in 0..=last {
            let most_premoves = if is_hunt { round.saturating_sub(LEAST_DEPTH) } else { 0 };
            for premoves in 0..=most_premoves {
                let views = views.iter().filter(|view| is_hunt || !view.is_inverse);
                strands.extend(views.map(|view| Strand { view, depth: round - premoves, premoves }));
            }
        }
        strands
    }

    /// A hunt ends where a proof would be cheaper than its next round.
    fn wants(self, round: usize, record: &Record) -> bool {
        match self {
            Self::Opening(_) | Self::Proof(_) => round == 0 || (round as i32) < record.limit(),
            Self::Hunt(_) => round as i32 + 1 < record.limit(),
        }
    }

    fn report(self, strands: &[Strand], index: usize, fraction: f32, record: &Record) {
        let round = strands[index].round();
        let in_round =
            |strands: &[Strand]| strands.iter().filter(|strand| strand.round() == round).count() as f32;
        let label = match self {
            Self::Hunt(_) => "Looking for a solution with fewer moves".into(),
            Self::Opening(_) | Self::Proof(_) => format!("Trying every solution of {} moves", round + 1),
        };
        record.job.report(&label, (in_round(&strands[..index]) + fraction) / in_round(strands));
    }
}

impl Strand<'_> {
    pub fn round(&self) -> usize {
        self.depth + self.premoves
    }

    fn fixed_count(&self) -> usize {
        self.round().saturating_sub(OPEN_MOVES)
    }

    fn shares(&self) -> u64 {
        (MOVES as u64).pow(self.fixed_count() as u32)
    }

    /// The pre-moves and the head that a share's number spells, unless they are never tried.
    fn fixed_moves(&self, mut number: u64) -> Option<(Path, Path)> {
        let (mut premoves, mut head) = (Path::default(), Path::default());
        for place in 0..self.fixed_count() {
            let next = Move((number % MOVES as u64) as u8);
            number /= MOVES as u64;
            let path = if place < self.premoves { &mut premoves } else { &mut head };
            let last = path.before_end(0);
            if !next.follows(last) || (place + 1 == self.premoves && !next.ends_phase_one(last)) {
                return None;
            }
            *path = path.then(next);
        }
        // A mirror would reverse the last two pre-moves, which are only tried clockwise.
        let start = if self.premoves == 0 {
            head.take(usize::MAX)
        } else {
            premoves.take(self.premoves.saturating_sub(2))
        };
        self.view.is_first_of_its_images(start).then_some((premoves, head))
    }
}

impl Share<'_> {
    /// The most turns that phase two may take. None if the rest is too long already.
    pub fn phase_two_turns(&self, record: &Record) -> Option<usize> {
        let round = self.strand.round();
        let most = match self.pass {
            Pass::Opening(turns) | Pass::Proof(turns) => turns - round,
            // Most turns of phase two count double, so a long one seldom wins.
            Pass::Hunt(_) if record.metric == Metric::Qtm => self.size.near,
            Pass::Hunt(_) => self.size.near + BLIND_TURNS,
        };
        usize::try_from(record.limit() - round as i32).ok().map(|wanted| wanted.min(most))
    }
}
