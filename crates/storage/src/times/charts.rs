//! A list reduced to what a plot can show.

use std::ops::Range;

use super::{Average, Score, Statistics};

const MOST_POINTS: usize = 400;
const MOST_BINS: u64 = 24;
/// In milliseconds: round in seconds, then minutes, then hours. Past the last, they double.
const BIN_WIDTHS: [u64; 21] = [
    100, 200, 500, 1000, 2000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000, 600_000, 900_000,
    1_800_000, 3_600_000, 7_200_000, 10_800_000, 21_600_000, 43_200_000, 86_400_000,
];

/// One solve, or in a long list a run of them. Times are in seconds, and DNFs are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct TrendPoint {
    /// The solves that it stands for.
    pub rows: Range<usize>,
    /// The fastest of them.
    pub fastest: Option<f64>,
    means: [Option<f64>; 5],
}

impl TrendPoint {
    /// The mean of one average over its rows.
    pub fn seconds(&self, average: Average) -> Option<f64> {
        self.means[average as usize]
    }
}

pub(super) fn trend(statistics: &Statistics) -> Vec<TrendPoint> {
    let count = statistics.count();
    let run = count.div_ceil(MOST_POINTS).max(1);
    let point = |first: usize| {
        let rows = first..count.min(first + run);
        let times = |average| rows.clone().filter_map(move |row| statistics.at(average, row)?.ms());
        let means = Average::ALL.map(|average| {
            let (total, count) = times(average).fold((0.0, 0.0), |(sum, n), ms| (sum + ms as f64, n + 1.0));
            (count > 0.0).then(|| total / count / 1000.0)
        });
        let fastest = times(Average::Single).min().map(|ms| ms as f64 / 1000.0);
        TrendPoint { rows, fastest, means }
    };
    (0..count).step_by(run).map(point).collect()
}

/// How the finished solves are spread.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// Where the first bin starts.
    pub start_ms: u64,
    /// The width of each bin.
    pub bin_ms: u64,
    /// The solves in each bin.
    pub counts: Vec<usize>,
    /// Outliers before the first bin.
    pub faster: usize,
    /// Outliers after the last.
    pub slower: usize,
}

impl Histogram {
    pub(super) fn of(statistics: &Statistics) -> Self {
        let single = |row| statistics.at(Average::Single, row).and_then(Score::ms);
        let mut times: Vec<u64> = (0..statistics.count()).filter_map(single).collect();
        let Some((least, most)) = usual_range(&mut times) else { return Self::default() };
        // About two bins for each square root of the count, so that a short list is not all gaps.
        let most_bins = (2 * times.len().isqrt() as u64).clamp(6, MOST_BINS);
        let bins = |width: u64| most / width - least / width + 1;
        let mut widths = BIN_WIDTHS.into_iter().chain((1..32).map(|doublings| 86_400_000 << doublings));
        let bin_ms = widths.find(|&width| bins(width) <= most_bins).unwrap_or(u64::MAX);
        let counts = vec![0; bins(bin_ms) as usize];
        let mut histogram = Self { start_ms: least - least % bin_ms, bin_ms, counts, faster: 0, slower: 0 };
        for ms in times {
            *match ms.checked_sub(histogram.start_ms) {
                Some(past) => {
                    histogram.counts.get_mut((past / bin_ms) as usize).unwrap_or(&mut histogram.slower)
                }
                None => &mut histogram.faster,
            } += 1;
        }
        histogram
    }
}

/// The extremes within Tukey's outer fences, so that a timer left running does not squash the rest.
fn usual_range(times: &mut [u64]) -> Option<(u64, u64)> {
    let last = times.len().checked_sub(1)?;
    let [low, high] = [last / 4, last - last / 4].map(|rank| *times.select_nth_unstable(rank).1);
    let fences = low.saturating_sub(3 * (high - low))..=high + 3 * (high - low);
    let usual = times.iter().copied().filter(|ms| fences.contains(ms));
    usual.clone().min().zip(usual.max())
}
