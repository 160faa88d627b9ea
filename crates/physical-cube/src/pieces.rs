//! From colours to pieces: which scheme fits, which pieces cannot be, and whether twists reach the rest.

use crate::layout::{BLANK, Layout, Orbit, PieceMatch, Placement, Scheme};

/// How a complete set of pieces differs from one that twists can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assembly {
    pub twisted: bool,
    pub flipped: bool,
    pub swapped: bool,
}

/// What no twist changes about a complete orbit, given the parity of the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrbitInvariants {
    /// The homes of the pieces counted so far, as bits.
    homes: u32,
    pub twist: usize,
    pub odd: bool,
}

impl OrbitInvariants {
    /// Adds the next place's piece; `None` if that piece has been counted already.
    pub fn with(self, piece: Placement) -> Option<Self> {
        let later = self.homes >> piece.home;
        (later & 1 == 0).then(|| Self {
            homes: self.homes | 1 << piece.home,
            twist: self.twist + piece.twist,
            odd: self.odd ^ (later.count_ones() % 2 == 1),
        })
    }
}

impl Orbit {
    /// The orbit's invariants; `None` unless every piece is there once.
    pub fn invariants(&self, colors: &[u8], scheme: &Scheme) -> Option<OrbitInvariants> {
        self.read(colors, scheme).try_fold(OrbitInvariants::default(), |invariants, found| match found {
            PieceMatch::Piece(piece) => invariants.with(piece),
            _ => None,
        })
    }

    /// The fewest places that must be wrong.
    fn fault_count(&self, colors: &[u8], scheme: &Scheme) -> usize {
        let mut is_counted = [false; 24];
        let is_fault = |found: &PieceMatch| match found {
            PieceMatch::Nothing => true,
            PieceMatch::Several => false,
            PieceMatch::Piece(piece) => std::mem::replace(&mut is_counted[piece.home], true),
        };
        self.read(colors, scheme).filter(is_fault).count()
    }
}

/// The places that show the same piece as `matches[place]`, itself included.
pub(crate) fn duplicates(matches: &[PieceMatch], place: usize) -> impl Iterator<Item = usize> {
    (0..matches.len()).filter(move |&other| match (matches[place], matches[other]) {
        (PieceMatch::Piece(one), PieceMatch::Piece(another)) => one.home == another.home,
        _ => false,
    })
}

impl Layout {
    /// The scheme of a fully painted cube that can be solved.
    pub fn legal_scheme(&self, colors: &[u8]) -> Option<Scheme> {
        let scheme = self.evident_scheme(colors)?;
        (self.assembly(colors, &scheme)? == Assembly::default()).then_some(scheme)
    }

    /// The scheme by the fixed centres, or else by one corner and the colours that never meet on any.
    fn evident_scheme(&self, colors: &[u8]) -> Option<Scheme> {
        let mut scheme = [BLANK; 7];
        for (face, &slot) in self.fixed_centres.iter().enumerate() {
            scheme[usize::from(colors[slot])] = face as u8;
        }
        if self.fixed_centres.is_empty() {
            let corners = &self.corners().places;
            for &slot in &corners[0] {
                let colors_of = |slots: &Vec<usize>| slots.iter().fold(0_u8, |set, &s| set | 1 << colors[s]);
                let beside = corners.iter().map(colors_of).filter(|set| set >> colors[slot] & 1 == 1);
                let across = beside.fold(0, |all, set| all | set).trailing_ones().min(5);
                scheme[across as usize] = self.face_of(slot).opposite() as u8;
                scheme[usize::from(colors[slot])] = self.face_of(slot) as u8;
            }
        }
        (!scheme[..6].contains(&BLANK)).then_some(scheme)
    }

    /// What twists cannot undo; `None` unless every piece is there once. Wings and centres reach every
    /// order, as centres look alike.
    pub fn assembly(&self, colors: &[u8], scheme: &Scheme) -> Option<Assembly> {
        let corners = self.corners().invariants(colors, scheme)?;
        let mut assembly = Assembly { twisted: corners.twist % 3 != 0, ..Assembly::default() };
        for orbit in &self.orbits[1..] {
            let invariants = orbit.invariants(colors, scheme)?;
            if orbit.places.len() == 12 {
                assembly.flipped = invariants.twist % 2 != 0;
                assembly.swapped = invariants.odd != corners.odd;
            }
        }
        let is_even = |slots: &Vec<usize>| counts(slots.iter().map(|&slot| colors[slot])) == [4; 6];
        self.centres.iter().all(is_even).then_some(assembly)
    }

    /// Every scheme, with the fewest pieces that are wrong under it. Orientation matters only to fixed centres.
    pub fn scheme_faults(&self, colors: &[u8]) -> Vec<(usize, Scheme)> {
        let orientation_count = if self.fixed_centres.is_empty() { 1 } else { 24 };
        let rate = |orientations: &Vec<Scheme>| {
            let pieces: usize =
                self.orbits.iter().map(|orbit| orbit.fault_count(colors, &orientations[0])).sum();
            let rated =
                |scheme: &Scheme| (pieces + self.stray_fixed_centres(colors, scheme).count(), *scheme);
            orientations[..orientation_count].iter().map(rated).collect::<Vec<_>>()
        };
        self.schemes.iter().flat_map(rate).collect()
    }

    /// The fixed centres whose colours the scheme puts on other faces.
    pub fn stray_fixed_centres(&self, colors: &[u8], scheme: &Scheme) -> impl Iterator<Item = usize> {
        self.fixed_centres.iter().copied().filter(move |&slot| {
            colors[slot] != BLANK && usize::from(scheme[usize::from(colors[slot])]) != slot / self.area()
        })
    }
}

/// How often each colour occurs.
pub(crate) fn counts(colors: impl IntoIterator<Item = u8>) -> [usize; 6] {
    let mut counts = [0; 6];
    colors.into_iter().filter(|&color| color != BLANK).for_each(|color| counts[usize::from(color)] += 1);
    counts
}

/// For each face, the colour that belongs on it.
pub(crate) fn colors_by_face(scheme: &Scheme) -> [u8; 6] {
    let mut colors = [0; 6];
    (0..6).for_each(|color| colors[usize::from(scheme[color])] = color as u8);
    colors
}
