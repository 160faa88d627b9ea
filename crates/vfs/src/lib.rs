//! The one way to the player's files: the real file system, or in a browser a tree in memory that the page keeps.
//!
//! Both sides offer the same functions. `native.rs` says what each promises.

#[cfg(any(target_family = "wasm", test))]
pub mod memory;
#[cfg(not(target_family = "wasm"))]
mod native;

pub use std::fs::TryLockError;

#[cfg(target_family = "wasm")]
pub use self::memory::*;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;

/// Nothing, then `-2`, `-3` and so on.
fn suffixes() -> impl Iterator<Item = String> {
    (1_u64..).map(|number| if number == 1 { String::new() } else { format!("-{number}") })
}

#[cfg(test)]
mod tests {
    /// The same test of each side.
    macro_rules! behaves {
        ($side:ident) => {
            #[test]
            fn $side() {
                use std::io::{ErrorKind, read_to_string};

                use crate::$side::*;

                let root = tempfile::tempdir().unwrap();
                let folder = create_unique_folder(&root.path().join("solves"), "cube-").unwrap();
                let (path, lock) = (folder.join("a.txt"), folder.with_extension("lock"));
                assert_eq!(open(&path).unwrap_err().kind(), ErrorKind::NotFound);
                create_atomically(&path, "first").unwrap();
                assert_eq!(create_atomically(&path, "").unwrap_err().kind(), ErrorKind::AlreadyExists);
                assert_eq!(read(&path).unwrap(), b"first");
                write_atomically(&path, "one two").unwrap();
                write_from(&path, 3, b", 2").unwrap();
                append(&path, b", 3").unwrap();
                assert_eq!(read_to_string(open(&path).unwrap()).unwrap(), "one, 2, 3");
                assert_eq!(length(&path).unwrap(), 9);
                assert!(is_file(&path) && exists(&folder) && !is_file(&folder));

                let second =
                    write_new(&folder, "new", |suffix| folder.join(format!("a{suffix}.txt"))).unwrap();
                assert_eq!(second, folder.join("a-2.txt"));
                rename(&second, &path).unwrap();
                assert_eq!((entries(&folder), read(&path).unwrap()), (vec![path.clone()], b"new".to_vec()));
                assert_eq!(entries(&root.path().join("solves")), std::slice::from_ref(&folder));
                assert_ne!(create_unique_folder(&root.path().join("solves"), "cube-").unwrap(), folder);

                let held = Lock::wait(&lock).unwrap();
                assert!(matches!(Lock::try_take(&lock), Err(crate::TryLockError::WouldBlock)));
                drop(held);
                assert!(Lock::try_take(&lock).is_ok());

                remove_dir_all(&folder).unwrap();
                assert!(!exists(&folder));
                assert_eq!(write_from(&path, 0, b"").unwrap_err().kind(), ErrorKind::NotFound);
            }
        };
    }

    behaves!(native);
    behaves!(memory);
}
