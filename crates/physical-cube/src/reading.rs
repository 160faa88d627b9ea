//! From paints to pieces: which scheme fits, which pieces cannot be, and whether twists reach the rest.

use crate::layout::{BLANK, Layout, Orbit, Placement, Scheme, Seen, opposite};

/// How a complete set of pieces differs from one that twists can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assembly {
    pub twisted: bool,
    pub flipped: bool,
    pub swapped: bool,
}

/// What no twist changes about a complete orbit, given the parity of the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// The homes met so far, as bits.
    homes: u32,
    pub twist: usize,
    pub odd: bool,
}

impl Tally {
    /// With the next place's piece, unless that has been met already.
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
    /// None unless every piece is there once.
    pub fn tally(&self, paints: &[u8], scheme: &Scheme) -> Option<Tally> {
        self.read(paints, scheme).try_fold(Tally::default(), |tally, seen| match seen {
            Seen::Piece(piece) => tally.with(piece),
            _ => None,
        })
    }

    /// The fewest places that must be wrong.
    fn fault_count(&self, paints: &[u8], scheme: &Scheme) -> usize {
        let mut met = [false; 24];
        let is_fault = |seen: &Seen| match seen {
            Seen::Nothing => true,
            Seen::Several => false,
            Seen::Piece(piece) => std::mem::replace(&mut met[piece.home], true),
        };
        self.read(paints, scheme).filter(is_fault).count()
    }
}

/// The places that show the same piece as `seen[place]`, itself included.
pub(crate) fn twins(seen: &[Seen], place: usize) -> impl Iterator<Item = usize> {
    (0..seen.len()).filter(move |&other| match (seen[place], seen[other]) {
        (Seen::Piece(one), Seen::Piece(another)) => one.home == another.home,
        _ => false,
    })
}

impl Layout {
    /// The scheme of a fully painted cube that can be solved.
    pub fn legal_scheme(&self, paints: &[u8]) -> Option<Scheme> {
        let scheme = self.evident_scheme(paints)?;
        (self.assembly(paints, &scheme)? == Assembly::default()).then_some(scheme)
    }

    /// The scheme by the middles, or else by one corner and the paints that never meet on any.
    fn evident_scheme(&self, paints: &[u8]) -> Option<Scheme> {
        let mut scheme = [BLANK; 7];
        for (face, &slot) in self.middles.iter().enumerate() {
            scheme[usize::from(paints[slot])] = face as u8;
        }
        if self.middles.is_empty() {
            let corners = &self.corners().places;
            for &slot in &corners[0] {
                let paints_of = |slots: &Vec<usize>| slots.iter().fold(0_u8, |set, &s| set | 1 << paints[s]);
                let beside = corners.iter().map(paints_of).filter(|set| set >> paints[slot] & 1 == 1);
                let across = beside.fold(0, |all, set| all | set).trailing_ones().min(5);
                scheme[across as usize] = opposite(slot / self.area()) as u8;
                scheme[usize::from(paints[slot])] = (slot / self.area()) as u8;
            }
        }
        (!scheme[..6].contains(&BLANK)).then_some(scheme)
    }

    /// None unless every piece is there once. Wings and centres reach every order, as centres look alike.
    pub fn assembly(&self, paints: &[u8], scheme: &Scheme) -> Option<Assembly> {
        let corners = self.corners().tally(paints, scheme)?;
        let mut assembly = Assembly { twisted: corners.twist % 3 != 0, ..Assembly::default() };
        for orbit in &self.orbits[1..] {
            let tally = orbit.tally(paints, scheme)?;
            if orbit.places.len() == 12 {
                assembly.flipped = tally.twist % 2 != 0;
                assembly.swapped = tally.odd != corners.odd;
            }
        }
        let is_even = |slots: &Vec<usize>| counts(slots.iter().map(|&slot| paints[slot])) == [4; 6];
        self.centres.iter().all(is_even).then_some(assembly)
    }

    /// Every scheme, with the fewest pieces that are wrong under it. Without middles, one hold of each will do.
    pub fn scheme_faults(&self, paints: &[u8]) -> Vec<(usize, Scheme)> {
        let hold_count = if self.middles.is_empty() { 1 } else { 24 };
        let rate = |holds: &Vec<Scheme>| {
            let pieces: usize = self.orbits.iter().map(|orbit| orbit.fault_count(paints, &holds[0])).sum();
            let rated = |scheme: &Scheme| (pieces + self.stray_middles(paints, scheme).count(), *scheme);
            holds[..hold_count].iter().map(rated).collect::<Vec<_>>()
        };
        self.schemes.iter().flat_map(rate).collect()
    }

    /// The middles whose paints the scheme puts on other faces.
    pub fn stray_middles(&self, paints: &[u8], scheme: &Scheme) -> impl Iterator<Item = usize> {
        self.middles.iter().copied().filter(move |&slot| {
            paints[slot] != BLANK && usize::from(scheme[usize::from(paints[slot])]) != slot / self.area()
        })
    }
}

/// How often each paint occurs.
pub(crate) fn counts(paints: impl IntoIterator<Item = u8>) -> [usize; 6] {
    let mut counts = [0; 6];
    paints.into_iter().filter(|&paint| paint != BLANK).for_each(|paint| counts[usize::from(paint)] += 1);
    counts
}

/// For each face, the paint that belongs on it.
pub(crate) fn paints_by_face(scheme: &Scheme) -> [u8; 6] {
    let mut paints = [0; 6];
    (0..6).for_each(|paint| paints[usize::from(scheme[paint])] = paint as u8);
    paints
}
