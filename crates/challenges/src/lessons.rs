//! What each lesson says.

/// One stage of solving the 3×3×3 layer by layer, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// What its progress is stored under. It never changes.
    pub id: &'static str,
    /// A few words.
    pub title: &'static str,
    /// One sentence.
    pub goal: &'static str,
    /// A few short sentences for someone who has never solved a cube.
    pub look_for: &'static str,
}

/// The seven stages in order, and then a whole scramble.
pub const LESSONS: [Lesson; 8] = [
    Lesson {
        id: "first-edges",
        title: "The white cross",
        goal: "Make a white cross underneath, with each arm matching the centre above it.",
        look_for: "An edge is a piece with two colours. Find the white edge that is not yet in the cross. \
                   Bring its other colour beside the centre of that colour, then turn that face to take it down.",
    },
    Lesson {
        id: "first-corners",
        title: "The white corners",
        goal: "Finish the bottom layer by putting each white corner between the centres of its colours.",
        look_for: "A corner is a piece with three colours. Find a white one in the top layer, and turn the top \
                   until it is straight above its place. Then a short routine drops it in.",
    },
    Lesson {
        id: "middle-edges",
        title: "The middle layer",
        goal: "Put the four edges that have no yellow into the middle layer.",
        look_for: "Find an edge on top with no yellow, and turn the top until its side colour meets its centre. \
                   Its top colour tells you whether it goes down to the left or to the right.",
    },
    Lesson {
        id: "place-corners",
        title: "Place the top corners",
        goal: "Get each yellow corner between the centres of its colours, whichever way it faces.",
        look_for: "Turn the top until two corners sit between their own colours. \
                   Hold the other two on the right, and swap them with the routine.",
    },
    Lesson {
        id: "place-edges",
        title: "Place the top edges",
        goal: "Get each yellow edge above the centre of its other colour, even if it is upside down.",
        look_for: "Line the corners up, then look for the one edge that is already in its place. \
                   The routine leaves it there and moves the other three round.",
    },
    Lesson {
        id: "flip-edges",
        title: "Flip the top edges",
        goal: "Turn all four top edges yellow side up.",
        look_for: "Edges flip in pairs. Flip one at the front, turn only the top to bring the other there, \
                   and make the routine backwards. The cube looks wrecked halfway, and mends itself at the end.",
    },
    Lesson {
        id: "twirl-corners",
        title: "Twirl the top corners",
        goal: "Turn all four top corners yellow side up, which solves the cube.",
        look_for: "Hold the cube so that a top corner's yellow sticker faces you. Twirl it, turn only the top \
                   to bring the next wrong corner there, and make the routine backwards.",
    },
    Lesson {
        id: "whole-cube",
        title: "The whole cube",
        goal: "Solve a fully scrambled cube, one stage after another.",
        look_for: "Keep white underneath and start with the cross. Work on one piece at a time. \
                   You have met every routine that you need.",
    },
];
