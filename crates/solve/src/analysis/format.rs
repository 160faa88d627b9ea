//! Large numbers, for people.

use num_bigint::BigUint;

/// Digits that are still written out.
const EXACT_DIGITS: usize = 12;
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// "3,674,160" for up to twelve digits, and rounded like "4.33 × 10¹⁹" beyond that.
pub fn format_count(count: &BigUint) -> String {
    let digits: Vec<char> = count.to_string().chars().collect();
    if digits.len() <= EXACT_DIGITS {
        return digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",");
    }
    // Adding half of the last place that is shown may carry into a new digit.
    let rounded = (count + BigUint::from(10_u8).pow(digits.len() as u32 - 4) * 5_u8).to_string();
    let exponent = (rounded.len() - 1).to_string();
    let raised: String = exponent.bytes().map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')]).collect();
    format!("{}.{} × 10{raised}", &rounded[..1], &rounded[1..3])
}
