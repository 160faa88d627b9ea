//! The manual: its command examples run as printed, and its links lead somewhere.
//!
//! - In a `console` block, each line after `$ ` runs in bash. The lines below it, if any, are all that it may print.
//!   It must succeed, unless one of those lines starts with `error`.
//! - A command in the running text, between backticks, must succeed. Anywhere else, a command is a fault.
//! - A command that ends in `# opens the window` has only its arguments checked.
//! - Each page's commands run in a temporary folder, which holds `SAMPLES` and each `ron` block that starts
//!   with `// NAME`.
//! - Commands that build or install take too long to run, so only the paths and Cargo targets that they name
//!   are looked for.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use markdown::ParseOptions;
use markdown::mdast::{Definition, Image, Link, Node};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WINDOW_MARK: &str = "# opens the window";

/// The files that examples take the reader to have already.
const SAMPLES: [(&str, &str); 3] = [
    ("mine.hsc", include_str!("../crates/storage/tests/samples/kdl-1.hsc")),
    ("times.csv", include_str!("../crates/storage/tests/samples/times.csv")),
    ("states.txt", "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB\n"),
];

struct Example {
    command: String,
    /// Empty if the page shows none.
    output: String,
}

#[derive(Default)]
struct Page {
    examples: Vec<Example>,
    /// Lines that look like examples, but stand where they would not be run.
    strays: Vec<String>,
    files: Vec<(String, String)>,
    /// Every code span and code block.
    code: Vec<String>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        Self::parse(&fs::read_to_string(path).expect("the page can be read"))
    }

    fn parse(markdown: &str) -> Self {
        let mut page = Self::default();
        page.add(&markdown::to_mdast(markdown, &ParseOptions::gfm()).expect("any text is Markdown"));
        page
    }

    fn add(&mut self, node: &Node) {
        match node {
            Node::Link(Link { url, .. })
            | Node::Image(Image { url, .. })
            | Node::Definition(Definition { url, .. }) => {
                self.links.push(url.clone());
            }
            Node::Heading(_) => self.anchors.push(anchor(&node.to_string())),
            Node::Code(block) => self.add_block(block.lang.as_deref().unwrap_or_default(), &block.value),
            Node::InlineCode(span) => {
                let code = span.value.replace('\n', " ");
                if calls_hypertwist(&code) {
                    self.examples.push(Example { command: code.clone(), output: String::new() });
                }
                self.code.push(code);
            }
            Node::Text(_) | Node::Html(_) => self.add_strays(&node.to_string()),
            _ => {}
        }
        for child in node.children().into_iter().flatten() {
            self.add(child);
        }
    }

    fn add_block(&mut self, language: &str, text: &str) {
        self.code.push(text.into());
        if language == "console" && text.starts_with("$ ") {
            for example in format!("\n{text}").split("\n$ ").skip(1) {
                let (command, output) = example.split_once('\n').unwrap_or((example, ""));
                self.examples.push(Example { command: command.into(), output: output.trim_end().into() });
            }
            return;
        }
        self.add_strays(text);
        if let ("ron", Some(name)) = (language, text.lines().next().and_then(|line| line.strip_prefix("// ")))
        {
            self.files.push((name.into(), text.into()));
        }
    }

    fn add_strays(&mut self, text: &str) {
        self.strays.extend(text.lines().filter(|line| calls_hypertwist(line)).map(String::from));
    }

    fn example_faults(&self) -> Vec<String> {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let own = self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        for (name, text) in SAMPLES.into_iter().chain(own) {
            fs::write(folder.path().join(name), text).expect("the folder is writable");
        }
        let strays = self.strays.iter().map(|line| format!("`{line}` is not run: put it in a console block"));
        strays.chain(self.examples.iter().filter_map(|example| example.fault(folder.path()))).collect()
    }

    /// The paths in the repository, packages, benchmarks and Cargo examples that are named but do not exist.
    fn name_faults(&self) -> Vec<String> {
        let root = Path::new(ROOT);
        let packages = [entries(&root.join("crates")), vec![root.to_owned()]].concat();
        let has_target = |folder: &str, name: &str| {
            let mut paths = packages.iter().map(|package| package.join(folder).join(name));
            paths.any(|path| path.is_dir() || path.with_extension("rs").exists())
        };
        let is_folder = |name: &str| ["assets", "crates", "packaging", "scripts", "web"].contains(&name);
        let exists = |before: &str, word: &str| match (before, word.split_once('/')) {
            // A pattern, or a placeholder such as `NAME`.
            _ if word.contains('*') || word.contains("NAME") => true,
            ("-p", _) => {
                word.strip_prefix("hypertwist-").is_none_or(|name| root.join("crates").join(name).exists())
            }
            ("--bench", _) => has_target("benches", word),
            ("--example", _) => has_target("examples", word),
            (_, Some((folder, _))) if is_folder(folder) => root.join(word).exists(),
            _ => true,
        };
        let missing =
            self.code.iter().flat_map(|code| word_pairs(code)).filter(|(before, word)| !exists(before, word));
        missing.map(|(_, word)| format!("`{word}` does not exist")).collect()
    }

    /// `path` is the page's own, from which relative links start.
    fn link_faults(&self, path: &Path) -> Vec<String> {
        let leads_somewhere = |link: &str| {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let has_anchor = |page: &Self| page.anchors.iter().any(|own| own == anchor);
            if file.is_empty() {
                return has_anchor(self);
            }
            let target = path.parent().expect("a page is in a folder").join(file);
            target.exists() && (anchor.is_empty() || has_anchor(&Self::read(&target)))
        };
        let broken = self.links.iter().filter(|link| !link.contains("://") && !leads_somewhere(link));
        broken.map(|link| format!("the link to `{link}` is broken")).collect()
    }
}

impl Example {
    fn fault(&self, folder: &Path) -> Option<String> {
        let (command, expected) = match self.command.strip_suffix(WINDOW_MARK) {
            // The program's own help comes only if the arguments before `--help` are the game's.
            Some(launch) => (format!("{launch} --help"), run("hypertwist --help", folder).1),
            None => (self.command.clone(), self.output.clone()),
        };
        let (succeeded, printed) = run(&command, folder);
        let should_succeed = !expected.lines().any(|line| line.starts_with("error"));
        let is_right = succeeded == should_succeed && (expected.is_empty() || printed == expected);
        let outcome = if succeeded { "succeeded" } else { "failed" };
        (!is_right).then(|| format!("`{command}` {outcome}, printing\n{printed}\ninstead of\n{expected}"))
    }
}

/// Whether the command succeeded, and what a terminal would show.
fn run(command: &str, folder: &Path) -> (bool, String) {
    let binary = Path::new(env!("CARGO_BIN_EXE_hypertwist"));
    let others = env::var_os("PATH").unwrap_or_default();
    let folders = binary.parent().map(PathBuf::from).into_iter().chain(env::split_paths(&others));
    let output = Command::new("bash")
        .args(["-o", "pipefail", "-c", &format!("exec 2>&1; {command}")])
        .current_dir(folder)
        .env("PATH", env::join_paths(folders).expect("no folder has a colon in its name"))
        .env("HOME", folder)
        .env("HYPERTWIST_HOME", folder.join("home"))
        // With no display, an example that lacks `WINDOW_MARK` fails instead of waiting in a window.
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .expect("bash starts");
    (output.status.success(), String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

/// Whether the line runs the program with arguments. After Cargo's `-p`, the name is the package's.
fn calls_hypertwist(line: &str) -> bool {
    let is_argument =
        |word: &str| word.starts_with(|first: char| first.is_alphanumeric() || "-[<\"".contains(first));
    let mut triples = word_pairs(line).zip(line.split_whitespace().skip(1));
    triples
        .any(|((before, word), after)| before != "-p" && word.ends_with("hypertwist") && is_argument(after))
}

/// Each word, after the word before it.
fn word_pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    [""].into_iter().chain(text.split_whitespace()).zip(text.split_whitespace())
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path()).collect()
}

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let paths = entries(folder)
        .into_iter()
        .flat_map(|path| if path.is_dir() { pages_under(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn assert_no_page_has(faults: impl Fn(&Path) -> Vec<String>) {
    let root = Path::new(ROOT);
    let mut report = Vec::new();
    for path in
        [pages_under(&root.join("docs")), vec![root.join("README.md"), root.join("CHANGELOG.md")]].concat()
    {
        report.extend(faults(&path).iter().map(|fault| format!("{}: {fault}", path.display())));
    }
    assert!(report.is_empty(), "{}", report.join("\n\n"));
}

#[test]
fn every_example_runs_as_printed() {
    assert_no_page_has(|path| Page::read(path).example_faults());
}

#[test]
fn every_link_leads_somewhere() {
    assert_no_page_has(|path| Page::read(path).link_faults(path));
}

#[test]
fn every_named_path_and_cargo_target_exists() {
    assert_no_page_has(|path| Page::read(path).name_faults());
}

#[test]
fn the_readme_lists_every_page() {
    let root = Path::new(ROOT);
    let listed: Vec<PathBuf> =
        Page::read(&root.join("README.md")).links.iter().map(|link| root.join(link)).collect();
    for page in pages_under(&root.join("docs")) {
        assert!(listed.contains(&page), "the README has no link to {}", page.display());
    }
}

#[test]
fn a_stale_or_hidden_example_is_a_fault() {
    for (markdown, faults) in [
        ("```console\n$ hypertwist solve 2x2 --scramble R | wc -l | tr -d ' '\n1\n```", 0),
        ("```console\n$ hypertwist list\nstale\n$ hypertwist info no-such-puzzle\n```", 2),
        ("```console\n$ hypertwist info no-such-puzzle | cat\n```", 1),
        ("```console\nhypertwist list\n```", 1),
        ("```sh\ntime ./hypertwist list\n```", 1),
        ("    hypertwist list", 1),
        ("Run hypertwist list, or `hypertwist check FILE`, or `hypertwist list`.", 2),
        ("```console\n$ hypertwist --puzzle 3^4 # opens the window\n```", 0),
        ("```console\n$ hypertwist --no-such-option # opens the window\n```", 1),
        ("```console\n$ hypertwist list # opens the window\n```", 1),
    ] {
        assert_eq!(Page::parse(markdown).example_faults().len(), faults, "{markdown}");
    }
}

#[test]
fn a_missing_page_picture_or_heading_is_a_fault() {
    let faults = |markdown| Page::parse(markdown).link_faults(&Path::new(ROOT).join("page.md")).len();
    assert_eq!(faults("# What's `new`\n[a](#whats-new) [b](README.md#limits) [c](https://example.org)"), 0);
    assert_eq!(faults("# New\n[a](#old) [b](README.md#new) [c](none.md) ![d](none.png)"), 4);
}

#[test]
fn a_missing_script_package_or_benchmark_is_a_fault() {
    let faults = |markdown| Page::parse(markdown).name_faults().len();
    assert_eq!(
        faults("`scripts/play`, `crates/*/tests`, `cargo bench -p hypertwist-solve --bench general`"),
        0
    );
    assert_eq!(
        faults("`crates/none`\n```sh\nscripts/none\ncargo bench -p hypertwist-none --bench none\n```"),
        4
    );
}
