//! Writes a command's files so that a failure leaves the old ones whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use miette::miette;

use crate::catalog::GAME_FILE;

/// The game file that `--out` means: a folder, or a name with no extension, gets a `game.json`.
pub fn game_file(out: &Path) -> PathBuf {
    if out.is_dir() || out.extension().is_none() && !out.exists() {
        out.join(GAME_FILE)
    } else {
        out.to_owned()
    }
}

/// The same, but a file that exists is refused without `--force`.
pub fn new_game_file(out: &Path, force: bool) -> miette::Result<PathBuf> {
    let file = game_file(out);
    if file.exists() && !force {
        return Err(miette!(
            help = "choose another --out, or add --force",
            "{} exists already",
            file.display()
        ));
    }
    Ok(file)
}

/// Writes `bytes` beside `path`, then moves them into its place, with its permissions. Missing folders are made.
pub fn replace(path: &Path, bytes: &[u8]) -> miette::Result<()> {
    let write = || {
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
        let mut file = std::fs::File::create(&draft)?;
        if let Ok(old) = path.metadata() {
            // Some file systems have none to set.
            let _ = file.set_permissions(old.permissions());
        }
        let moved = file
            .write_all(bytes)
            .and_then(|()| file.sync_all())
            .and_then(|()| std::fs::rename(&draft, &path));
        moved.inspect_err(|_| drop(std::fs::remove_file(&draft)))
    };
    let help = "check the folder's permissions and free space, and close the file if it is open";
    write().map_err(|error| miette!(help = help, "cannot write {}: {error}", path.display()))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_private_file_stays_private() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_permissions(PermissionsExt::from_mode(0o640)).unwrap();
        super::replace(file.path(), b"new").unwrap();
        assert_eq!(std::fs::read(file.path()).unwrap(), b"new");
        assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
