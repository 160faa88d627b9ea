//! Every way of finishing in a few moves, looked up by the key of the position that it finishes.
//!
//! Entries with equal keys are all kept and every match is replayed, so a collision of keys can neither
//! give a wrong answer nor hide a shorter one.

use super::moves::MoveId;

pub(super) type EntryId = u32;
const NONE: EntryId = EntryId::MAX;

const ENTRIES_PER_FILTER_WORD: usize = 4;
/// Entries are indexed this many at a time, in a loop tight enough for its cache misses to overlap.
const INDEXING_BATCH: usize = 256;

/// The memory that one ending takes, with its bucket and its share of the filter.
pub(super) const BYTES_PER_ENTRY: usize =
    size_of::<Entry>() + size_of::<EntryId>() + size_of::<u64>() / ENTRIES_PER_FILTER_WORD;

/// One *ending*: a sequence that leads to a goal, as its first move and a shorter ending.
struct Entry {
    /// The half of the key that does not choose the bucket.
    tag: u32,
    next_in_bucket: EntryId,
    first_move: MoveId,
    /// The ending that is left after the first move.
    rest: EntryId,
}

/// The backward half of the search, as a hash table of endings.
pub(super) struct BackwardTable {
    /// A Bloom filter. Nearly every look-up fails, and this lets it fail in one read of memory.
    filter: Vec<u64>,
    buckets: Vec<EntryId>,
    entries: Vec<Entry>,
}

/// A table while it is being filled.
pub(super) struct BackwardTableBuilder {
    table: BackwardTable,
    /// The keys of the last entries, which are not yet in their buckets.
    pending: Vec<u64>,
}

impl BackwardTableBuilder {
    /// None if the system has too little memory to give.
    pub fn with_capacity(capacity: usize) -> Option<Self> {
        let mut entries = Vec::new();
        entries.try_reserve_exact(capacity).ok()?;
        let filter = filled(0, capacity.div_ceil(ENTRIES_PER_FILTER_WORD))?;
        Some(Self {
            table: BackwardTable { filter, buckets: filled(NONE, capacity)?, entries },
            pending: Vec::new(),
        })
    }

    /// Adds a solved position.
    pub fn insert_goal(&mut self, key: u64) -> EntryId {
        self.insert(key, 0, NONE)
    }

    /// Adds a position that `first_move` takes to the one of `rest`.
    pub fn insert(&mut self, key: u64, first_move: MoveId, rest: EntryId) -> EntryId {
        let id = self.table.entries.len() as EntryId;
        self.table.entries.push(Entry { tag: key as u32, next_in_bucket: NONE, first_move, rest });
        self.pending.push(key);
        if self.pending.len() == INDEXING_BATCH {
            self.index_pending();
        }
        id
    }

    pub fn finish(mut self) -> BackwardTable {
        self.index_pending();
        self.table
    }

    fn index_pending(&mut self) {
        let BackwardTable { filter, buckets, entries } = &mut self.table;
        let first = entries.len() - self.pending.len();
        for (id, key) in (first..).zip(self.pending.drain(..)) {
            let (word, bucket) = (index(key, filter.len()), index(key, buckets.len()));
            filter[word] |= filter_bits(key);
            entries[id].next_in_bucket = std::mem::replace(&mut buckets[bucket], id as EntryId);
        }
    }
}

impl BackwardTable {
    /// A quick test before [`Self::matches`]: if false, there are none.
    pub fn may_have(&self, key: u64) -> bool {
        self.filter[index(key, self.filter.len())] & filter_bits(key) == filter_bits(key)
    }

    /// The endings that may solve a position with this key.
    pub fn matches(&self, key: u64) -> impl Iterator<Item = impl Iterator<Item = MoveId>> {
        let head = self.entry(self.buckets[index(key, self.buckets.len())]);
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
}

/// Spreads the key's upper half evenly over `0..len`.
fn index(key: u64, len: usize) -> usize {
    (((key >> 32) * len as u64) >> 32) as usize
}

fn filter_bits(key: u64) -> u64 {
    1 << (key & 63) | 1 << (key >> 6 & 63) | 1 << (key >> 12 & 63)
}

fn filled<T: Clone>(value: T, len: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).ok()?;
    items.resize(len, value);
    Some(items)
}
