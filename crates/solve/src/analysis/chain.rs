//! A stabiliser chain, by the deterministic Schreier-Sims method, whose levels may fix colourings.

use hypertwist_puzzle::{ColorId, Job};
use rustc_hash::FxHashMap;

use super::{AnalysisError, Permutation};

/// Points moved while building. Counting these and not time gives the same outcome on every machine.
const WORK_LIMIT: u64 = 20_000_000_000;
/// Points in the stored permutations, at four bytes each.
const SIZE_LIMIT: usize = 100_000_000;
/// What a permutation costs beyond its points.
const OVERHEAD: usize = 64;

/// What a level holds still.
#[derive(Debug)]
pub(super) enum Base {
    Point(usize),
    /// Colours on some of the points from `start`, which the group keeps among themselves.
    Coloring {
        start: usize,
        colors: Vec<Option<ColorId>>,
    },
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Image {
    Point(usize),
    Coloring(Vec<Option<ColorId>>),
}

impl Base {
    fn image(&self, element: &Permutation) -> Image {
        match self {
            Self::Point(point) => Image::Point(element.image(*point)),
            Self::Coloring { start, colors } => {
                let mut moved = colors.clone();
                (*start..)
                    .zip(colors)
                    .for_each(|(point, &color)| moved[element.image(point) - start] = color);
                Image::Coloring(moved)
            }
        }
    }

    fn is_fixed_by(&self, element: &Permutation) -> bool {
        match self {
            Self::Point(point) => element.image(*point) == *point,
            Self::Coloring { start, colors } => {
                (*start..).zip(colors).all(|(point, &color)| colors[element.image(point) - start] == color)
            }
        }
    }
}

/// One base, and a transversal of its stabiliser.
#[derive(Debug)]
struct Level {
    base: Base,
    /// For each image of the base, its place in `cosets`. Empty while nothing moves the base.
    images: FxHashMap<Image, usize>,
    cosets: Vec<Coset>,
    /// The cosets before this one have met every generator.
    finished: usize,
}

/// A coset's representative, and the inverse of that.
#[derive(Debug)]
struct Coset {
    there: Permutation,
    back: Permutation,
    /// How many of the chain's generators have been tried from here.
    tried: usize,
}

/// A permutation group as a chain of stabilisers, which gives its order and tests membership.
#[derive(Debug)]
pub(super) struct Chain {
    levels: Vec<Level>,
    /// The strong generators, each with the first level whose base it moves.
    generators: Vec<(Permutation, usize)>,
    work: u64,
    size: usize,
}

impl Chain {
    /// The chain of a group in which only the identity fixes all of `bases`.
    pub fn new(bases: Vec<Base>, generators: Vec<Permutation>, job: &Job) -> Result<Self, AnalysisError> {
        let level = |base| Level { base, images: FxHashMap::default(), cosets: Vec::new(), finished: 0 };
        let levels = bases.into_iter().map(level).collect();
        let mut chain = Self { levels, generators: Vec::new(), work: 0, size: 0 };
        let total = generators.len();
        for (done, generator) in generators.into_iter().enumerate() {
            job.report("Linking orbits", done as f32 / total as f32);
            let mut unfinished = chain.absorb(generator, 0);
            while let Some(level) = unfinished {
                unfinished = chain.extend(level, job)?.or(level.checked_sub(1));
            }
        }
        Ok(chain)
    }

    /// For each level, how many images its base has while those before it are held still.
    pub fn orbit_sizes(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().map(|level| level.cosets.len().max(1))
    }

    /// Whether some member of the group does to the first `depth` bases what this permutation does.
    pub fn matches(&self, mut element: Permutation, depth: usize) -> bool {
        self.sift(&mut element, 0..depth, &mut 0).is_none()
    }

    /// Undoes an element level by level. Gives the level at which that fails.
    fn sift(
        &self,
        element: &mut Permutation,
        levels: std::ops::Range<usize>,
        work: &mut u64,
    ) -> Option<usize> {
        for index in levels {
            let level = &self.levels[index];
            if !level.base.is_fixed_by(element) {
                let Some(&coset) = level.images.get(&level.base.image(element)) else { return Some(index) };
                *element = element.then(&level.cosets[coset].back);
                *work += (element.degree() + OVERHEAD) as u64;
            }
        }
        None
    }

    /// Makes a generator of what the levels from `first` cannot undo. Gives the level that it moves.
    fn absorb(&mut self, mut element: Permutation, first: usize) -> Option<usize> {
        let mut work = 4 * (element.degree() + OVERHEAD) as u64;
        let stuck = self.sift(&mut element, first..self.levels.len(), &mut work);
        self.work += work;
        let depth = stuck?;
        if self.levels[depth].cosets.is_empty() {
            self.add_coset(depth, Permutation::identity(element.degree()));
        }
        self.levels[..=depth].iter_mut().for_each(|level| level.finished = 0);
        self.generators.push((element, depth));
        Some(depth)
    }

    fn add_coset(&mut self, index: usize, there: Permutation) {
        let level = &mut self.levels[index];
        self.size += 2 * (there.degree() + OVERHEAD);
        level.images.insert(level.base.image(&there), level.cosets.len());
        level.cosets.push(Coset { back: there.inverse(), there, tried: 0 });
    }

    /// Works on a level until it is complete, or a deeper one, which it gives, has gained a generator.
    fn extend(&mut self, index: usize, job: &Job) -> Result<Option<usize>, AnalysisError> {
        loop {
            job.check()?;
            if self.work > WORK_LIMIT || self.size > SIZE_LIMIT {
                return Err(AnalysisError::TooEntangled);
            }
            let level = &mut self.levels[index];
            let Some(coset) = level.cosets.get_mut(level.finished) else { return Ok(None) };
            let Some((generator, depth)) = self.generators.get(coset.tried) else {
                level.finished += 1;
                continue;
            };
            coset.tried += 1;
            if *depth < index {
                continue;
            }
            let product = coset.there.then(generator);
            if !level.images.contains_key(&level.base.image(&product)) {
                self.add_coset(index, product);
            } else if let Some(deeper) = self.absorb(product, index) {
                return Ok(Some(deeper));
            }
        }
    }
}
