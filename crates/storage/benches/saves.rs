//! A solve of a million twists: opening it, jumping in it, and what the autosave costs.

use std::time::{Duration, Instant};

use hypertwist_puzzle::Job;
use hypertwist_puzzle::camera::Camera;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_storage::{Author, Autosave, AutosavedSolve, DataDir, History, Save, Step};

const MILLION: usize = 1_000_000;

fn twist(history: &mut History, rng: &mut Scrambler) {
    let twists = history.puzzle().basic_twists();
    let step = Step::Twist(twists[rng.below(twists.len())], Author::Player);
    history.push(step, Duration::from_millis(history.position() as u64 * 700));
}

fn solve(id: &str, twists: usize) -> Save {
    let source = PuzzleSource::find(id, &[]).expect("a built-in");
    let mut history = History::new(source.build(&Job::default()).expect("built-ins build").into());
    let mut rng = Scrambler::new(1);
    let scramble = rng.scramble(history.puzzle(), None).expect("built-ins mix");
    history.push(Step::Scramble(scramble.into()), Duration::ZERO);
    (0..twists).for_each(|_| twist(&mut history, &mut rng));
    Save::new(source, history)
}

/// The worst matters as much as the median here: it is the stall that a player would see.
fn time<T>(what: &str, runs: usize, mut work: impl FnMut() -> T) {
    let run = |_| {
        let start = Instant::now();
        let _result = std::hint::black_box(work());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(run).collect();
    times.sort_unstable();
    println!("{what}: median {:.1?}, worst {:.1?} of {runs}", times[runs / 2], times[runs - 1]);
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (mut rng, job, path) = (Scrambler::new(2), Job::default(), folder.path().join("million.twist"));

    for id in ["3^4", "33x33x33", "120-cell"] {
        let mut history = solve(id, MILLION).history;
        time(&format!("jump/{id}"), 1_000, || history.seek(rng.below(MILLION)));
    }

    let mut save = solve("3^4", MILLION);
    time("write a new file", 1, || save.write(&path).expect("it is written"));
    println!("size of the file: {:.1} MB", path.metadata().expect("it is there").len() as f64 / 1e6);
    time("open the file", 5, || hypertwist_storage::files::open(&path, &job).expect("it opens"));
    let long = save.history.current_node();
    save.history.seek(1);
    twist(&mut save.history, &mut rng);
    let short = save.history.current_node();
    time("list the branches", 20, || save.history.branches());
    time("to the far end of another branch, and back", 20, || {
        [long, short].map(|end| save.history.go_to(end))
    });

    for length in [2_000, MILLION] {
        let (data_dir, mut save) =
            (DataDir::at(&folder.path().join(length.to_string())), solve("3^4", length));
        let (mut autosave, view) = (Autosave::begin(&data_dir, &save), Camera::home(save.history.puzzle()));
        let mut play = |autosave: &mut Autosave| {
            twist(&mut save.history, &mut rng);
            autosave.update(&save.history, Duration::ZERO, &view);
        };
        play(&mut autosave);
        autosave.flush().expect("it is saved");
        time(&format!("autosave after {length}/in the frame"), 1_000, || play(&mut autosave));
        time(&format!("autosave after {length}/on the disk"), 100, || {
            play(&mut autosave);
            autosave.flush().expect("it is saved");
        });
        drop(autosave);
        time(&format!("autosave after {length}/list"), 100, || AutosavedSolve::list(&data_dir));
        time(&format!("autosave after {length}/resume"), 5, || {
            AutosavedSolve::list(&data_dir)[0].resume(&data_dir, &job).expect("it comes back")
        });
    }
}
