//! Every way of finishing in a few moves, looked up by the key of the position that it finishes.
//!
//! Entries with equal keys are all kept and every match is replayed, so a collision of keys can neither
//! give a wrong answer nor hide a shorter one.

use super::moves::MoveId;

pub(super) type EntryId = u32;
const NONE: EntryId = EntryId::MAX;

/// The memory that one ending takes, with its bucket.
pub(super) const BYTES_PER_ENTRY: usize = size_of::<Entry>() + size_of::<EntryId>();

struct Entry {
    /// The half of the key that does not choose the bucket.
    tag: u32,
    next_in_bucket: EntryId,
    first_move: MoveId,
    /// The ending that is left after the first move.
    rest: EntryId,
}

#[derive(Default)]
pub(super) struct Endings {
    buckets: Vec<EntryId>,
    entries: Vec<Entry>,
}

impl Endings {
    /// None if the system has too little memory to give.
    pub fn with_capacity(capacity: usize) -> Option<Self> {
        let mut endings = Self::default();
        endings.entries.try_reserve_exact(capacity).ok()?;
        endings.buckets.try_reserve_exact(capacity).ok()?;
        endings.buckets.resize(capacity, NONE);
        Some(endings)
    }

    /// Adds a solved position.
    pub fn insert_goal(&mut self, key: u64) -> EntryId {
        self.insert(key, 0, NONE)
    }

    /// Adds a position that `first_move` takes to the one of `rest`.
    pub fn insert(&mut self, key: u64, first_move: MoveId, rest: EntryId) -> EntryId {
        let id = self.entries.len() as EntryId;
        let bucket = self.bucket(key);
        let next_in_bucket = std::mem::replace(&mut self.buckets[bucket], id);
        self.entries.push(Entry { tag: key as u32, next_in_bucket, first_move, rest });
        id
    }

    /// The endings that may solve a position with this key.
    pub fn matches(&self, key: u64) -> impl Iterator<Item = impl Iterator<Item = MoveId>> {
        let head = self.entry(self.buckets[self.bucket(key)]);
        std::iter::successors(head, |entry| self.entry(entry.next_in_bucket))
            .filter(move |entry| entry.tag == key as u32)
            .map(|entry| {
                std::iter::successors(Some(entry), |entry| self.entry(entry.rest))
                    .take_while(|entry| entry.rest != NONE)
                    .map(|entry| entry.first_move)
            })
    }

    fn entry(&self, id: EntryId) -> Option<&Entry> {
        self.entries.get(id as usize)
    }

    fn bucket(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }
}
