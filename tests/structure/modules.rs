//! Works out from the source which modules use which. A re-exported name counts for the module that defines it.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

type ModulePath = Vec<String>;

/// Bounds the search through globs, which may lead back to where they began.
const DEEPEST_RE_EXPORT: usize = 5;

#[derive(Default)]
struct Module {
    declared: Vec<String>,
    defined: BTreeSet<String>,
    imported: BTreeMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
    /// Every path in the file, as it is written.
    mentioned: BTreeSet<Vec<String>>,
}

impl Module {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree) {
        let (ident, name) = match tree {
            UseTree::Path(next) => {
                return self.import([path, vec![next.ident.to_string()]].concat(), &next.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree));
            }
            UseTree::Glob(_) => {
                self.mentioned.insert(path.clone());
                return self.globs.push(path);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(renamed) => (&renamed.ident, Some(renamed.rename.to_string())),
        };
        path.extend((ident != "self").then(|| ident.to_string()));
        self.imported.insert(name.or(path.last().cloned()).unwrap(), path.clone());
        self.mentioned.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(import) => self.import(Vec::new(), &import.tree),
            // An inline module holds a file's unit tests.
            Item::Mod(inner) => return self.declared.push(inner.ident.to_string()),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => _ = self.defined.insert(ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is a local one, or is counted at its `use`.
        if path.segments.len() > 1 {
            self.mentioned.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

pub struct Modules(BTreeMap<ModulePath, Module>);

impl Modules {
    /// From each file's path under `src/`, and its text.
    pub fn read(files: &[(String, String)]) -> Self {
        let read = |(path, text): &(String, String)| {
            let names = path.trim_end_matches(".rs").split('/').filter(|name| !["mod", "lib"].contains(name));
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(text).unwrap());
            (names.map(str::to_owned).collect(), module)
        };
        Self(files.iter().map(read).collect())
    }

    pub fn declared_at_the_top(&self) -> &[String] {
        &self.0[&Vec::new()].declared
    }

    /// The module that a path names, or that defines what it names. None for another crate's.
    fn resolve(&self, from: &[String], path: &[String], depth: usize) -> Option<ModulePath> {
        let Some((name, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let (module, child) = (self.0.get(from)?, [from, &path[..1]].concat());
        let through = |import: &[String], rest: &[String]| {
            self.resolve(from, &[import, rest].concat(), depth.checked_sub(1)?)
        };
        match name.as_str() {
            "crate" => self.resolve(&[], rest, depth),
            "self" => self.resolve(from, rest, depth),
            "super" => self.resolve(from.split_last()?.1, rest, depth),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest, depth),
            _ if module.defined.contains(name) => Some(from.to_vec()),
            _ => match module.imported.get(name) {
                Some(import) => through(import, rest),
                None => module.globs.iter().find_map(|glob| through(glob, path)),
            },
        }
    }

    /// Pairs of siblings, of which the first or something in it uses the second or something in it.
    pub fn uses_among_siblings(&self) -> BTreeSet<(String, String)> {
        let mut uses = BTreeSet::new();
        for (user, module) in &self.0 {
            for used in module.mentioned.iter().filter_map(|path| self.resolve(user, path, DEEPEST_RE_EXPORT))
            {
                let parting = user.iter().zip(&used).position(|(a, b)| a != b);
                uses.extend(parting.map(|depth| (user[..=depth].join("::"), used[..=depth].join("::"))));
            }
        }
        uses
    }

    pub fn in_cycles(&self) -> Vec<String> {
        let mut uses = self.uses_among_siblings();
        // A use cannot be part of a cycle if nothing leads to it, or nothing follows it.
        loop {
            let before = uses.clone();
            uses.retain(|(user, used)| {
                before.iter().any(|it| it.1 == *user) && before.iter().any(|it| it.0 == *used)
            });
            if uses == before {
                return Vec::from_iter(uses.into_iter().map(|it| it.0).collect::<BTreeSet<_>>());
            }
        }
    }
}
