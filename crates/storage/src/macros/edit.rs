//! Changes to a list of macros, in a form that can be made again on whatever list the disk now holds.

use super::file::StoredMacro;

#[derive(Clone, Debug)]
pub(super) enum Edit {
    /// At this index, or at the end.
    Add(Option<usize>),
    Remove,
    Rename(String),
    Bind(Option<String>),
    MoveTo(usize),
}

impl Edit {
    pub fn apply(&self, subject: &StoredMacro, list: &mut Vec<StoredMacro>) {
        let is_subject = |other: &StoredMacro| {
            let is_renumbered = matches!(self, Self::Add(_)) && is_numbered(&other.name, &subject.name);
            (other.name == subject.name || is_renumbered)
                && (&other.references, &other.moves) == (&subject.references, &subject.moves)
        };
        match (self, list.iter().position(is_subject)) {
            (Self::Add(index), None) => {
                let key = subject
                    .key
                    .clone()
                    .filter(|key| list.iter().all(|other| other.key.as_ref() != Some(key)));
                let added = StoredMacro { name: free_name(list, &subject.name), key, ..subject.clone() };
                list.insert(index.map_or(list.len(), |index| index.min(list.len())), added);
            }
            // It is there already, or another running copy has removed it.
            (Self::Add(_), Some(_)) | (_, None) => {}
            (Self::Remove, Some(index)) => _ = list.remove(index),
            (Self::Rename(name), Some(index)) => {
                let old = list.remove(index);
                list.insert(index, StoredMacro { name: free_name(list, name), ..old });
            }
            (Self::Bind(key), Some(index)) => {
                list.iter_mut().filter(|other| other.key == *key).for_each(|other| other.key = None);
                list[index].key.clone_from(key);
            }
            (&Self::MoveTo(to), Some(index)) => {
                let moved = list.remove(index);
                list.insert(to.min(list.len()), moved);
            }
        }
    }
}

/// The name, with a number after it if it is taken.
fn free_name(list: &[StoredMacro], name: &str) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|name| list.iter().all(|other| other.name != *name)).unwrap_or_default()
}

fn is_numbered(name: &str, plain: &str) -> bool {
    let number = name.strip_prefix(plain).and_then(|rest| rest.strip_prefix(" (")?.strip_suffix(')'));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}
