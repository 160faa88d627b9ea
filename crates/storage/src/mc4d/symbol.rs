//! MagicCube4D's names for its puzzles, and ours for the same.

use std::fmt;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::text::shorten;

/// The shape of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Simplex,
    Hypercube,
    Cell120,
    DodecahedralPrism,
    Duoprism(usize, usize),
}

/// The shapes that have no parameter, each with its symbol and the stem of our file.
const NAMED: [(Shape, &str, &str); 4] = [
    (Shape::Simplex, "{3,3,3}", "simplex"),
    (Shape::Hypercube, "{4,3,3}", "hypercube"),
    (Shape::Cell120, "{5,3,3}", "120-cell"),
    (Shape::DodecahedralPrism, "{5,3}x{}", "dodecahedral-prism"),
];

/// A shape at one length, printed as `{4,3,3} 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Symbol {
    pub shape: Shape,
    pub length: usize,
}

impl Shape {
    pub fn parse(symbol: &str) -> Result<Self, String> {
        let plain = symbol.replace(['×', 'X', '*'], "x");
        let duoprism = || {
            let (p, q) = plain.strip_prefix('{')?.strip_suffix('}')?.split_once("}x{")?;
            Some(Self::Duoprism(p.parse::<u16>().ok()?.into(), q.parse::<u16>().ok()?.into()))
        };
        let named = NAMED.iter().find(|(_, name, _)| *name == plain).map(|&(shape, ..)| shape);
        named.or_else(duoprism).ok_or_else(|| {
            let known = NAMED.map(|(_, name, _)| name).join(", ");
            format!("Hypertwist has no puzzle `{}`; it reads {known} and {{p}}x{{q}}", shorten(symbol))
        })
    }

    fn names(self) -> (String, &'static str) {
        if let Self::Duoprism(p, q) = self {
            return (format!("{{{p}}}x{{{q}}}"), "duoprism");
        }
        let (_, symbol, stem) = NAMED.iter().find(|(shape, ..)| *shape == self).expect("the rest are named");
        ((*symbol).to_owned(), stem)
    }
}

impl Symbol {
    /// Reads a length, which may be written as `3.0`.
    pub fn parse_length(text: &str) -> Result<usize, String> {
        match text.parse::<f64>() {
            Ok(1.0) => Err("a puzzle of length 1 has no cuts, and Hypertwist does not have it".to_owned()),
            Ok(length) if length.fract() == 0.0 && (0.0..1e6).contains(&length) => Ok(length as usize),
            _ => Err(format!("the length must be a whole number of layers, not `{}`", shorten(text))),
        }
    }

    /// The symbol of a member of a family that has the name of one of MagicCube4D's.
    pub fn of(source: &PuzzleSource) -> Option<Self> {
        let param = |name: &str| usize::try_from(*source.params().get(name)?).ok();
        let stem = source.stem();
        let shape = match NAMED.iter().find(|(.., name)| *name == stem) {
            Some(&(shape, ..)) => shape,
            None if stem == "duoprism" => Shape::Duoprism(param("p")?, param("q")?),
            None => return None,
        };
        Some(Self { shape, length: param("n")? })
    }

    /// The built-in puzzle.
    pub fn source(self) -> Result<PuzzleSource, String> {
        let mut params = vec![("n", self.length)];
        if let Shape::Duoprism(p, q) = self.shape {
            params.extend([("p", p), ("q", q)]);
        }
        let params: Vec<_> =
            params.into_iter().map(|(name, value)| (name.to_owned(), value as i64)).collect();
        PuzzleSource::find(self.shape.names().1, &params).map_err(|error| error.to_string())
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.shape.names().0, self.length)
    }
}
