//! The heap that the 120-cell takes. Apart from the timings, which counting would slow.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{GripId, Job, Layers, Twist};
use hypertwist_view::PuzzleMesh;

struct Counting(AtomicUsize);

#[global_allocator]
static HEAP: Counting = Counting(AtomicUsize::new(0));

// SAFETY: both methods pass their arguments to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(layout.size(), Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Ordering::Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn measured<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let before = HEAP.0.load(Ordering::Relaxed);
    let result = work();
    println!("memory/120-cell, {what}: {:.1} MB", (HEAP.0.load(Ordering::Relaxed) - before) as f64 / 1e6);
    result
}

fn main() {
    let source = PuzzleSource::find("120-cell", &[]).expect("a built-in");
    let puzzle = measured("the puzzle", || source.build(&Job::default()).expect("built-ins build"));
    let _mesh = measured("its triangles", || PuzzleMesh::new(&puzzle));
    // A twist's cycles are kept from its first use.
    measured("the cycles of every cell's twists", || {
        let mut state = puzzle.solved();
        for grip in (0..puzzle.grips().len()).map(GripId::new) {
            puzzle.apply(&mut state, Twist { grip, layers: Layers::OUTER, amount: 1 });
        }
    });
}
