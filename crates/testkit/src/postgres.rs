//! A PostgreSQL server of the test's own, from the system's package.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// Runs the server until its standard input closes, which it does however the test ends, and then cleans up.
const KEEPER: &str = r#"
    set -e
    data=$(mktemp -d)
    trap 'rm -rf "$data"' EXIT
    "$1/initdb" -D "$data" -U oddsmith -A trust -E UTF8 --locale=C --no-sync
    "$1/postgres" -D "$data" -h 127.0.0.1 -p "$2" -k "$data" -c fsync="$3" -c max_connections=300 &
    read -r _ || true
    kill -QUIT $!
    wait
"#;

fn programs() -> Option<PathBuf> {
    let configured = Command::new("pg_config").arg("--bindir").output().ok();
    let configured = configured.map(|output| PathBuf::from(String::from_utf8_lossy(&output.stdout).trim()));
    let packaged = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = configured
        .into_iter()
        .chain(packaged.map(|entry| entry.path().join("bin")))
        .chain(std::env::split_paths(&path));
    folders.find(|folder| cfg!(unix) && folder.join("initdb").is_file())
}

/// PostgreSQL refuses to run as root.
#[cfg(unix)]
fn drop_root(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;
    if Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0") {
        command.uid(NOBODY).gid(NOBODY).env_remove("TMPDIR");
    }
}

#[cfg(not(unix))]
fn drop_root(_: &mut Command) {}

/// A port below those that the system hands out, as another test could be given one of those while `initdb` runs.
fn spare_port() -> u16 {
    let first = 20_000 + (std::process::id() % 10_000) as u16;
    (first..32_768).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).expect("no port is free")
}

/// A running server on a free port of 127.0.0.1.
pub struct Postgres {
    keeper: Child,
    programs: PathBuf,
    port: u16,
    databases: AtomicU32,
}

impl Postgres {
    /// `None` where PostgreSQL is not installed. Only a benchmark needs it to be `durable`.
    pub fn start(durable: bool) -> Option<Self> {
        let programs = programs()?;
        let port = spare_port();
        let mut command = Command::new("sh");
        command
            .args(["-c", KEEPER, "sh"])
            .arg(&programs)
            .args([port.to_string().as_str(), if durable { "on" } else { "off" }]);
        drop_root(command.current_dir("/").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()));
        let mut server =
            Self { keeper: command.spawn().unwrap(), programs, port, databases: AtomicU32::new(0) };
        for _ in 0..1200 {
            if server.run("postgres", "SELECT 1") {
                return Some(server);
            }
            assert!(server.keeper.try_wait().unwrap().is_none(), "PostgreSQL's initdb failed");
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("PostgreSQL did not start");
    }

    /// The one server that a test program shares. Where there can be none, this names `suite` as skipped.
    pub fn shared(suite: &str) -> Option<&'static Self> {
        static SHARED: OnceLock<Option<Postgres>> = OnceLock::new();
        let start = || {
            let server = Self::start(false);
            if server.is_none() {
                crate::skip(suite, "PostgreSQL is not installed");
            }
            server
        };
        SHARED.get_or_init(start).as_ref()
    }

    fn url(&self, database: &str) -> String {
        format!("postgres://oddsmith@127.0.0.1:{}/{database}", self.port)
    }

    fn run(&self, database: &str, sql: &str) -> bool {
        let psql =
            Command::new(self.programs.join("psql")).args(["-X", "-c", sql, &self.url(database)]).output();
        psql.unwrap().status.success()
    }

    /// The folder of `pg_restore` and its fellows.
    pub fn programs(&self) -> &Path {
        &self.programs
    }

    /// Makes an empty database, and gives its URL.
    pub fn database(&self) -> String {
        let name = format!("test{}", self.databases.fetch_add(1, Ordering::Relaxed));
        assert!(self.run("postgres", &format!("CREATE DATABASE {name}")), "cannot make a database");
        self.url(&name)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // Waiting closes the keeper's standard input first.
        let _ = self.keeper.wait();
    }
}
