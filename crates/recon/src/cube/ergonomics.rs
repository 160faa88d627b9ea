//! How well a sequence suits the hands.

use hypertwist_cube3::Turn;

const HALF_TURN: u32 = 2;
const AWKWARD_HALF_TURN: u32 = 8;
const REGRIP: u32 = 5;
const CHANGE_OF_HAND: u32 = 3;

/// The cost of some turns, in tenths of an easy one. R and U are cheap; B, rotations and regrips are dear.
pub fn fingertrick_cost(turns: &[Turn]) -> u32 {
    // For each hand, how far it has turned since it took its grip, and the ends of the range that it has covered.
    let mut wrists = [(0, 0, 0); 2];
    let (mut total, mut last_hand) = (0, None);
    for &turn in turns {
        total += match turn.letter() {
            'R' | 'U' => 10,
            'L' | 'r' => 11,
            'l' | 'M' => 12,
            'y' => 13,
            'D' => 15,
            'F' => 16,
            'x' => 8,
            'f' | 'u' | 'd' | 'z' => 17,
            _ => 22,
        };
        total += match turn.quarters {
            2 if matches!(turn.letter(), 'y' | 'F' | 'B') => AWKWARD_HALF_TURN,
            2 => HALF_TURN,
            _ => 0,
        };
        let hand = match turn.letter() {
            'R' | 'r' => 0,
            'L' | 'l' => 1,
            'x' | 'y' | 'z' => {
                (wrists, last_hand) = (Default::default(), None);
                continue;
            }
            _ => continue,
        };
        total += if last_hand.replace(hand).is_some_and(|last| last != hand) { CHANGE_OF_HAND } else { 0 };
        let (at, low, high): (i32, i32, i32) = wrists[hand];
        let by = match turn.quarters {
            1 => 1,
            3 => -1,
            _ if 2 * at > low + high => -2,
            _ => 2,
        };
        wrists[hand] = (at + by, low.min(at + by), high.max(at + by));
        if high.max(at + by) - low.min(at + by) > 2 {
            wrists[hand] = (by, by.min(0), by.max(0));
            total += REGRIP;
        }
    }
    total
}
