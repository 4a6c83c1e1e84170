use std::path::PathBuf;
use std::sync::LazyLock;

use oddsmith_pack::{Folder, PackError, Packages, Packed, Role, Subject, Theme};
use oddsmith_testkit::repo_path;
use resvg::tiny_skia::{Color, IntRect, Pixmap};

/// Leaves a test that needs the fonts, if they are not installed.
macro_rules! need_fonts {
    () => {
        if !oddsmith_testkit::repo_path("web/node_modules/@fontsource").exists() {
            return oddsmith_testkit::skip("the theme packer's tests", "run `npm ci` in web/");
        }
    };
}
pub(crate) use need_fonts;

pub const SQUARE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>"#;

/// The fonts alone, as the set of icons takes long to read.
pub fn packages() -> Packages {
    static FONTS: LazyLock<[(&str, &[u8]); 2]> = LazyLock::new(|| {
        let paths = [
            "@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff2",
            "@fontsource/lalezar/files/lalezar-arabic-400-normal.woff2",
        ];
        paths.map(|path| (path, &*std::fs::read(repo_path("web/node_modules").join(path)).unwrap().leak()))
    });
    Packages::built_in(&*FONTS)
}

pub fn installed_packages() -> Packages {
    Packages::default().and_installed_near(&repo_path("web"))
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}

pub fn subject(names: &[&str]) -> Subject {
    names.iter().fold(Subject::new("test", "Test"), |subject, name| subject.with_symbol(name, Role::Paying))
}

pub fn folder(files: &[(&str, &[u8])]) -> Folder {
    let mut folder = Folder::default();
    files.iter().for_each(|(path, bytes)| folder.insert(path, bytes.to_vec()));
    folder
}

/// The built-in backgrounds take most of the time of a pack.
pub fn with_plain_backgrounds(mut folder: Folder) -> Folder {
    for name in ["base", "freeGames"] {
        folder.insert(&format!("backgrounds/{name}.svg"), SQUARE.as_bytes());
    }
    folder
}

/// A theme for a game whose one symbol is `A`.
pub fn open(files: &[(&str, &[u8])]) -> Result<Theme, PackError> {
    Theme::open(with_plain_backgrounds(folder(files)), subject(&["A"]), &packages())
}

pub fn fixture_theme() -> Theme {
    let folder = Folder::read(&repo_path("crates/pack/tests/fixtures/theme-v1")).unwrap();
    Theme::open(with_plain_backgrounds(folder), subject(&["RED", "SHARED", "FADE", "HOLE"]), &packages())
        .unwrap()
}

pub static FIXTURE: LazyLock<Packed> = LazyLock::new(|| fixture_theme().pack().unwrap());

pub fn png(width: u32, height: u32, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    let mut pixmap = Pixmap::new(width, height).unwrap();
    pixmap.fill(Color::from_rgba8(red, green, blue, 255));
    pixmap.encode_png().unwrap()
}

/// A texture at its lowest resolution, cut from the PNG sheet as a browser would.
pub fn texture(packed: &Packed, id: &str) -> Pixmap {
    let mut lowest = packed.manifest().bundles.values().flatten().map(|atlas| &atlas.variants[0]);
    let variant =
        lowest.find(|variant| variant.frames.contains_key(id)).unwrap_or_else(|| panic!("no texture {id}"));
    let [x, y, width, height] = variant.frames[id];
    let sheet = Pixmap::decode_png(packed.file(&variant.picture.png).unwrap()).unwrap();
    sheet.clone_rect(IntRect::from_xywh(x as i32, y as i32, width, height).unwrap()).unwrap()
}

/// The colour at shares of the width and height.
pub fn color_at(pixmap: &Pixmap, x: f32, y: f32) -> [u8; 4] {
    let pixel = pixmap.pixel((pixmap.width() as f32 * x) as u32, (pixmap.height() as f32 * y) as u32);
    let color = pixel.unwrap().demultiply();
    [color.red(), color.green(), color.blue(), color.alpha()]
}

/// An empty folder for one test.
pub fn scratch(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("pack").join(name);
    let _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    path
}
