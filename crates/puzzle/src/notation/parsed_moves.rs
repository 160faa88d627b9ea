//! Move text as an editor needs it: where each twist is written, and every mistake.

use std::ops::Range;

use crate::{TextError, Twist};

/// All that could be read of some text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParsedMoves {
    /// The twists, with groups expanded and mistakes left out.
    pub twists: Vec<Twist>,
    /// Where each of the twists comes from.
    pub spans: Vec<MoveSpan>,
    /// Each move as it is written, once, with its bytes.
    pub words: Vec<(Twist, Range<usize>)>,
    /// The twists of each outermost group in round brackets.
    pub groups: Vec<Range<usize>>,
    /// The bytes of each comment, with its `//` or `/* */`.
    pub comments: Vec<Range<usize>>,
    /// Every mistake, in the order of the text.
    pub mistakes: Vec<TextError>,
}

/// Where a twist is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveSpan {
    /// The bytes of its move, which the repeats of a group share.
    pub bytes: Range<usize>,
    /// The offset at which the text has made the twist: the end of its move, or of the group that repeats or
    /// inverts it. Never less than that of the twist before.
    pub complete_at: usize,
}
