//! What the tour "Into the fourth dimension" says.

/// One thing to try on the 3⁴.
pub struct TourStop {
    /// Its heading.
    pub title: &'static str,
    /// What it explains.
    pub text: &'static str,
    /// What to do, with a mouse.
    pub task: &'static str,
    /// What to do, with fingers.
    pub task_by_touch: &'static str,
}

/// In the order in which they are shown.
pub const TOUR_STOPS: [TourStop; 4] = [
    TourStop {
        title: "The hidden cell",
        text: "A cube has six faces, each a square of stickers. A hypercube has eight cells, each a cube of \
               stickers. You can see seven. The eighth is the nearest to you and would cover all the rest, so \
               it is left out, like the missing wall of a doll's house.",
        task: "Drag the background to look round.",
        task_by_touch: "Drag the background to look round.",
    },
    TourStop {
        title: "What a piece is",
        text: "Each little block is a sticker, not a piece. Cells are drawn apart so that you can see between \
               them, but they really touch, and stickers that face each other across a gap belong to one piece.",
        task: "Point at a sticker on the edge of a cell, and see its piece light up.",
        task_by_touch: "Hold a finger on a sticker at the edge of a cell, and see its piece light up.",
    },
    TourStop {
        title: "A first twist",
        text: "A twist turns a whole cell about the sticker that you choose, and with it the nearest slice of \
               each cell beside it.",
        task: "Click the middle of a side of any cell. The right button turns it back.",
        task_by_touch: "Tap the middle of a side of any cell. The arrows under the puzzle choose the way round.",
    },
    TourStop {
        title: "Recentring",
        text: "The cell in the middle is nothing special: it is only the farthest from you. Bringing another \
               one there changes your view and never the puzzle. It is also how you see the hidden cell.",
        task: "Ctrl-click an outer cell, or click it with the middle button.",
        task_by_touch: "Choose the crosshair under the puzzle, and tap an outer cell.",
    },
];
