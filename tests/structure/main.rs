//! The rules of `docs/architecture.md` that the compiler does not enforce.
#![allow(clippy::unwrap_used)]

mod modules;

use std::fs;
use std::path::Path;

use modules::Modules;
use walkdir::WalkDir;

/// Each Rust file of the game, by its path under `src/`.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("main.rs"))
        .map(|path| (name(&path), fs::read_to_string(&path).unwrap()))
        .collect()
}

#[test]
fn no_sibling_modules_use_each_other_in_a_cycle() {
    assert_eq!(Modules::read(&sources()).in_cycles(), [""; 0]);
}

#[test]
fn each_top_module_uses_only_those_listed_before_it() {
    let modules = Modules::read(&sources());
    let layers = modules.declared_at_the_top();
    assert!(layers.len() <= 16, "{layers:?}");
    let layer = |name: &str| layers.iter().position(|layer| layer == name).unwrap();
    for (user, used) in modules.uses_among_siblings().iter().filter(|(user, _)| !user.contains("::")) {
        assert!(layer(used) < layer(user), "`{user}` uses `{used}`, which src/lib.rs lists after it");
    }
}

#[test]
fn only_the_history_editor_holds_the_session_mutably() {
    let holds = |text: &str| {
        let forms = ["ResMut<Session>", "ResMut<'w, Session>", "resource_mut::<Session>", "Mut<Session>"];
        forms.iter().any(|form| text.contains(form))
    };
    let holders: Vec<String> = sources().into_iter().filter(|(_, text)| holds(text)).map(|it| it.0).collect();
    assert_eq!(holders, ["twisting/apply.rs"]);
}

#[test]
fn a_cycle_is_found_at_any_depth_and_through_re_exports() {
    let cycle = |last: &str| {
        let files = [
            ("lib.rs", "mod top;"),
            ("top/mod.rs", "mod a; mod b; mod c; pub use self::a::A; pub use self::c::*;"),
            ("top/a.rs", "use super::b::{inner::B as Other}; pub struct A;"),
            ("top/b/mod.rs", "pub mod inner;"),
            ("top/b/inner.rs", "pub struct B(crate::top::C);"),
            ("top/c.rs", last),
        ];
        Modules::read(&files.map(|(path, text)| (path.to_owned(), text.to_owned()))).in_cycles()
    };
    assert_eq!(cycle("pub struct C;"), [""; 0]);
    assert_eq!(cycle("use super::A; pub struct C;"), ["top::a", "top::b", "top::c"]);
}
