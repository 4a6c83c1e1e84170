//! A theme's `theme.json`, and its pictures.

use std::fs;
use std::sync::LazyLock;

use oddsmith_pack::{Folder, PackError, Packages, Role, Subject, Theme};

use crate::games::JSON_WORDS;
use crate::samples::repo_path;
use crate::{Target, samples};

pub const THEME: Target = Target { name: "theme", seeds: theme_seeds, words: JSON_WORDS, test: test_theme };

pub const PICTURE: Target = Target {
    name: "picture",
    seeds: picture_seeds,
    words: r##"<g> </g> <!-- --> <![CDATA[ ]]> &#10; &amp; %20 %é ../ var(--accent) 1e38 NaN inf ms -1 ; href="red.svg#a"
        calcMode="spline" calcMode="discrete" keySplines="0,0,1,1" keyTimes="0;1" additive="sum" begin="-1s" dur="1e-320s""##,
    test: test_picture,
};

const FIXTURE: &str = "crates/pack/tests/fixtures/theme-v1";

static FILES: LazyLock<Folder> = LazyLock::new(|| {
    let mut folder = Folder::read(&repo_path(FIXTURE)).unwrap();
    folder.insert("sfx/reel_stop_0.ogg", b"OggS".as_slice());
    folder
});

/// The fonts alone: the set of icons takes too long to read.
static PACKAGES: LazyLock<Packages> = LazyLock::new(|| {
    let fonts = [
        "@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff2",
        "@fontsource/lalezar/files/lalezar-arabic-400-normal.woff2",
    ];
    let read = |path| fs::read(repo_path("web/node_modules").join(path)).expect("run `npm ci` in web/");
    Packages::built_in(Vec::from(fonts.map(|path| (path, &*read(path).leak()))).leak())
});

fn theme_seeds() -> Vec<Vec<u8>> {
    let themes = samples::json_files(&["crates/pack", "games"], "theme.json");
    samples::as_bytes(themes.into_iter().chain(samples::examples("docs/themes.md")))
}

fn picture_seeds() -> Vec<Vec<u8>> {
    let pictures = samples::paths(&["crates/pack", "games"], ".svg").into_iter().flat_map(fs::read);
    pictures.filter(|bytes| bytes.len() < 2000).collect()
}

fn assert_helpful(error: PackError) {
    assert!(!error.problems.is_empty() && error.to_string().len() < 1 << 20);
    assert!(error.problems.iter().all(|problem| !problem.message.is_empty()));
}

fn test_theme(input: &[u8]) {
    let mut folder = FILES.clone();
    folder.insert("theme.json", input.to_vec());
    let subject = Subject::new("game", "Game").with_symbol("RED", Role::Paying);
    Theme::open(folder, subject, &PACKAGES).map_or_else(assert_helpful, drop);
}

/// Read at run time, since `cargo package --workspace` builds this crate away from the others.
static PARTS: LazyLock<Vec<u8>> =
    LazyLock::new(|| fs::read(repo_path("crates/pack/defaults/parts.svg")).unwrap());

fn test_picture(input: &[u8]) {
    let mut folder = FILES.clone();
    folder.insert("parts.svg", PARTS.clone());
    folder.insert("symbols/it.svg", input.to_vec());
    oddsmith_pack::try_picture(&folder, "symbols/it.svg").unwrap_or_else(assert_helpful);
}
