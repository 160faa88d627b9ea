//! Counts that are known from elsewhere.

use hypertwist_puzzle::{Job, catalogue};
use hypertwist_solve::analysis::{AnalysisError, BigUint, format_count, positions};

use crate::{count, from_fields, puzzle};

fn factorial(n: u32) -> BigUint {
    (1..=n).product()
}

fn power(base: u32, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
}

#[test]
fn short_counts_are_exact() {
    for (id, expected) in [
        ("2x2x2", "3674160"),
        ("3x3x3", "43252003274489856000"),
        ("skewb", "3149280"),
        ("pyraminx", "75582720"),
        ("dino", "19958400"),
        ("fto", "31408133379194880000000"),
        ("helicopter", "493694233804800000"),
        ("2^4", "3357894533384932272635904000"),
        ("one-cube-2", "135277941853080"),
        ("one-cube-3", "4212390092651019262132517644472196000"),
    ] {
        assert_eq!(count(&puzzle(id)).to_string(), expected, "{id}");
    }
}

#[test]
fn long_counts_start_as_published() {
    for (id, start, exponent) in [
        ("4x4x4", "7401", 45),
        ("5x5x5", "2828", 74),
        ("6x6x6", "1571", 116),
        ("7x7x7", "1950", 160),
        ("megaminx", "1006", 68),
        ("3^4", "1756", 120),
        ("4^4", "1304", 344),
        ("5^4", "1236", 701),
    ] {
        let digits = count(&puzzle(id)).to_string();
        assert_eq!((&digits[..4], digits.len() - 1), (start, exponent), "{id}");
    }
}

#[test]
fn the_largest_puzzles_match_their_formulas() {
    let even = |n| factorial(n) / 2_u8;
    let centres = |n, colors, alike| factorial(n) / factorial(alike).pow(colors);
    assert_eq!(
        count(&puzzle("hyperskewb")),
        even(32) * power(3, 32) * centres(32, 8, 4).pow(2) * even(8) / 96_u8
    );
    assert_eq!(
        count(&puzzle("33x33x33")),
        count(&puzzle("3x3x3")) * factorial(24).pow(15) * centres(24, 6, 4).pow(240)
    );
    assert_eq!(
        count(&puzzle("120-cell")),
        even(600) * even(1200) * even(720) * power(2, 720) * power(6, 1200) * power(12, 600) / 12_u8
    );
}

#[test]
fn every_listed_puzzle_has_a_count() {
    for source in catalogue::entries() {
        assert!(
            count(&source.build(&Job::default()).expect("built-ins build")) > 1_u8.into(),
            "{}",
            source.id()
        );
    }
}

#[test]
fn a_count_beyond_the_limits_is_refused() {
    // Each of many small orbits has colourings that a rotation keeps, and their combinations are too many to try.
    let puzzle = from_fields(REFUSED);
    assert_eq!(positions(&puzzle, &Job::default()), Err(AnalysisError::TooSymmetric));
}

const REFUSED: &str = r##"shape: Product([Regular([]), Scaled(2, Regular([])), Scaled(3, Regular([]))]),
    cuts: [(axes: Faces, layers: 10)],
    colors: {"U": "#fff", "D": "#fff", "R": "#f00", "L": "#f00", "F": "#f00", "B": "#fff"}"##;

#[test]
fn a_cancelled_job_gives_no_count() {
    let job = Job::default();
    job.cancel();
    assert!(matches!(positions(&puzzle("3x3x3"), &job), Err(AnalysisError::Cancelled(_))));
}

#[test]
fn counts_are_written_for_people() {
    for (count, expected) in [
        (0_u128, "0"),
        (999, "999"),
        (3_674_160, "3,674,160"),
        (999_999_999_999, "999,999,999,999"),
        (1_004_999_999_999, "1.00 × 10¹²"),
        (9_995_000_000_000, "1.00 × 10¹³"),
        (43_252_003_274_489_856_000, "4.33 × 10¹⁹"),
    ] {
        assert_eq!(format_count(&count.into()), expected);
    }
}
