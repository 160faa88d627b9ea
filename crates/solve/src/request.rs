//! What a solver is asked.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use hypertwist_puzzle::{Metric, Puzzle, State};
use serde::{Deserialize, Serialize};

/// The default of [`Request::memory_cap`]: 256 MiB.
pub const DEFAULT_MEMORY_CAP: usize = 256 << 20;

/// A way of solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Method {
    /// A brief search for the shortest solution, then the best method for the puzzle.
    #[default]
    Auto,
    /// The fewest moves: any state of the 2×2×2, and lightly scrambled states of every puzzle.
    Optimal,
    /// Any 3×3×3 in about 18 moves.
    TwoPhase,
    /// The 2×2×2 or the 3×3×3 as a beginner learns it.
    Layers,
    /// Any state of any puzzle, by sequences that are worked out from its definition.
    General,
}

impl Method {
    /// Every method, in the order of a menu.
    pub const ALL: [Self; 5] = [Self::Auto, Self::Optimal, Self::TwoPhase, Self::Layers, Self::General];

    /// The word for it on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Optimal => "optimal",
            Self::TwoPhase => "two-phase",
            Self::Layers => "layers",
            Self::General => "general",
        }
    }

    /// Its name in a menu.
    pub fn title(self) -> &'static str {
        match self {
            Self::Auto => "Automatic",
            Self::Optimal => "Fewest moves",
            Self::TwoPhase => "Two-phase",
            Self::Layers => "Layer by layer",
            Self::General => "Piece by piece",
        }
    }

    /// One sentence for a menu.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Auto => "Looks for a short solution first, then uses the best method for this puzzle.",
            Self::Optimal => {
                "The shortest solution of any 2×2×2, or of a light scramble of any other puzzle."
            }
            Self::TwoPhase => "Solves any 3×3×3 at once, in about 18 moves.",
            Self::Layers => "Solves the cube as a beginner learns it, with every step explained.",
            Self::General => "Solves any puzzle, one kind of piece after another, a few pieces at a time.",
        }
    }

    /// Whether the method can be tried on `puzzle`. A search may still find a state too far from solved.
    pub fn applies_to(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Auto | Self::Optimal | Self::General => true,
            Self::TwoPhase => puzzle.cube_size() == Some(3),
            Self::Layers => matches!(puzzle.cube_size(), Some(2 | 3)),
        }
    }
}

/// The tables with which the 3×3×3 is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tables {
    /// Made in a moment, once in each process.
    #[default]
    Small,
    /// Faster, and kept in [`Request::cache`]. [`Method::Auto`] uses them only once they are made.
    Large,
}

/// A state to solve, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    /// All that a solver sees: never the moves that led here.
    pub state: State,
    /// The method to use.
    pub method: Method,
    /// How moves are counted.
    pub metric: Metric,
    /// A longer solution is not accepted. The two-phase search stops at the first that is this short.
    pub max_moves: Option<usize>,
    /// How long [`Method::Auto`] may look for the shortest solution when it has a longer one in hand.
    /// It looks briefly even without this. The two-phase search takes this long, or else 100 ms.
    pub time: Option<Duration>,
    /// The most bytes that the table of the shortest-solution search may take.
    pub memory_cap: usize,
    /// The folder where tables are kept between runs. Without one they last as long as the process.
    pub cache: Option<PathBuf>,
    /// The most threads that the search of a 3×3×3 may use; one per core without this.
    pub threads: Option<NonZeroUsize>,
    /// The tables for that search.
    pub tables: Tables,
}

impl Request {
    /// Asks for [`Method::Auto`], counting a twist of any angle as one move.
    pub fn new(state: State) -> Self {
        Self {
            state,
            method: Method::Auto,
            metric: Metric::Htm,
            max_moves: None,
            time: None,
            memory_cap: DEFAULT_MEMORY_CAP,
            cache: None,
            threads: None,
            tables: Tables::Small,
        }
    }
}
