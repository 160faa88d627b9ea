//! What each line of a 3×3×3 solve does, judged from the cube alone.

mod icon;
mod last_layer;
mod layered;
mod progress;
mod roux;
mod split;
mod tracker;

use std::fmt;

pub use icon::{Icon, Paint, Shape};
pub(crate) use last_layer::case_icon;
pub(crate) use progress::{LastLayerState, LayerProgress, RouxStage};
pub(crate) use tracker::{SolveStyle, StepTracker};

/// A way of solving the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A cross, four pairs, and the last layer. ZB is among these.
    Cfop,
    /// Two blocks, the corners, and the last six edges.
    Roux,
    /// Edges oriented from the start.
    Zz,
    /// A 2×2×2 grown into a 2×2×3.
    Petrus,
    /// A 1×2×3 grown into a 2×2×3.
    Apb,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["CFOP", "Roux", "ZZ", "Petrus", "APB"][*self as usize])
    }
}

macro_rules! step_kinds {
    ($($(#[$doc:meta])* $kind:ident $word:literal $title:literal,)*) => {
        /// The steps of all the methods.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum StepKind {
            $($(#[$doc])* $kind,)*
        }

        impl StepKind {
            /// What the command line calls it.
            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$kind => $word,)*
                }
            }

            /// What solvers call it.
            pub fn title(self) -> &'static str {
                match self {
                    $(Self::$kind => $title,)*
                }
            }
        }
    };
}

step_kinds! {
    /// No turn, before there is a cross.
    Inspection "inspection" "Inspection",
    /// No turn, later on; or turns after the cube is solved.
    Idle "none" "",
    /// The four bottom edges.
    Cross "cross" "Cross",
    /// A cross with one pair or more.
    XCross "xcross" "X-cross",
    /// A cross with every edge oriented.
    EoCross "eocross" "EOCross",
    /// Two bottom edges with every edge oriented.
    EoLine "eoline" "EOLine",
    /// A 2×2×2 or a 2×2×3.
    Block "block" "Block",
    /// One pair or more.
    F2l "f2l" "F2L",
    /// The edges that are left are oriented.
    Eo "eo" "Edge orientation",
    /// The last layer is oriented.
    Oll "oll" "OLL",
    /// The last layer's corners are oriented and permuted at once.
    Coll "coll" "COLL",
    /// The last layer, with its edges oriented, is solved at once.
    Zbll "zbll" "ZBLL",
    /// The last layer's corners are permuted.
    Cpll "cpll" "Corner permutation",
    /// The last layer is permuted.
    Pll "pll" "PLL",
    /// The last layer is turned into place.
    Auf "auf" "AUF",
    /// Roux's first 1×2×3.
    FirstBlock "fb" "First block",
    /// Roux's second 1×2×3.
    SecondBlock "sb" "Second block",
    /// Roux's top corners.
    Cmll "cmll" "CMLL",
    /// Roux's UL and UR edges.
    SideEdges "ulur" "UL and UR",
    /// The end of Roux's last six edges.
    Lse "lse" "Last edges",
}

/// What a line does.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The step that it finishes or works towards.
    pub kind: StepKind,
    /// Such as "White cross", "Green-red pair", "OLL 27" or "T perm".
    pub case: String,
    /// What the line also achieved, such as "PLL skip".
    pub bonus: Option<&'static str>,
    /// Where a single pair went, as the cube was then held: "front right".
    pub slot: Option<&'static str>,
    /// The line leaves the step unfinished.
    pub partial: bool,
    /// A picture of it.
    pub icon: Icon,
}

impl Step {
    fn new(kind: StepKind, case: impl Into<String>, icon: Icon) -> Self {
        Self { kind, case: case.into(), bonus: None, slot: None, partial: false, icon }
    }

    fn plain(kind: StepKind, icon: Icon) -> Self {
        Self::new(kind, kind.title(), icon)
    }

    fn with_bonus(self, bonus: Option<&'static str>) -> Self {
        Self { bonus, ..self }
    }

    /// The case and its bonus, for a comment or a caption. Empty for an idle line.
    pub fn label(&self) -> String {
        match self.bonus {
            _ if self.partial => format!("{}, begun", self.case),
            Some(bonus) => format!("{}, {bonus}", self.case),
            None => self.case.clone(),
        }
    }
}
