//! `studio.ron`: each of its formats, and two copies of the game that write it.

use hypertwist_recon::trainer::DrillKind;
use hypertwist_recon::{Draft, StudioData};
use hypertwist_storage::{DataDir, DocumentFile};

#[test]
fn format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("studio.ron"), include_str!("../samples/studio-1.ron")).unwrap();
    let (_, data, warning) = DocumentFile::<StudioData>::open(&DataDir::at(folder.path()));
    let Draft { scramble, solution, splits_ms, .. } = data.draft();
    assert_eq!(
        (warning, &**scramble, &**solution, &splits_ms[..]),
        (None, "R U", "U' // top\nR'", &[Some(400)][..])
    );
    assert_eq!(
        (data.algorithms.len(), data.trainer.times(DrillKind::Unsorted, "T perm").unwrap().best_ms),
        (1, 1250)
    );
}

#[test]
fn format_2_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("studio.ron"), include_str!("../samples/studio-2.ron")).unwrap();
    let (_, data, warning) = DocumentFile::<StudioData>::open(&DataDir::at(folder.path()));
    let best = |kind| data.trainer.times(kind, "T perm").unwrap().best_ms;
    assert_eq!((warning, best(DrillKind::Screen), best(DrillKind::Real)), (None, 4100, 1250));
    assert_eq!((&*data.new_algorithms, &*data.emptied[0].scramble), ("R U Q", "F"));
}

#[test]
fn two_running_copies_keep_both_versions_of_a_draft() {
    let folder = tempfile::tempdir().unwrap();
    let home = DataDir::at(folder.path());
    let (mut first, mut mine, _) = DocumentFile::<StudioData>::open(&home);
    mine.draft_mut().scramble = "R".into();
    first.save(&mut mine).unwrap();
    let (mut second, mut theirs, _) = DocumentFile::<StudioData>::open(&home);
    theirs.draft_mut().solution = "R'".into();
    second.save(&mut theirs).unwrap();
    mine.draft_mut().solution = "R3".into();
    first.save(&mut mine).unwrap();
    let solutions: Vec<String> =
        DocumentFile::<StudioData>::open(&home).1.drafts.into_values().map(|it| it.solution).collect();
    assert_eq!(solutions, ["R3", "R'"]);
}
