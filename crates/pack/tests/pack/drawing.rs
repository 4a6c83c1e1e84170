use std::collections::BTreeSet;

use oddsmith_pack::manifest::ThemeManifest;
use oddsmith_pack::{Folder, Packed, Role, Subject, Theme};

use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn middle(packed: &Packed, id: &str) -> [u8; 4] {
    color_at(&texture(packed, id), 0.5, 0.5)
}

/// What the browser relies on: each texture is in the bundle that it is sought in, inside its sheet, and alone.
fn assert_loadable(packed: &Packed) {
    let ThemeManifest { bundles, symbols, panels, particles, backgrounds, logo, .. } = packed.manifest();
    let assert_in = |bundle: &str, id: &String| {
        let has = |atlas: &oddsmith_pack::manifest::Atlas| {
            atlas.variants.iter().all(|variant| variant.frames.contains_key(id))
        };
        assert!(bundles[bundle].iter().any(has), "{id} is not in {bundle}");
    };
    let stills = symbols.values().flat_map(|art| [&art.still, &art.blur, &art.glow]);
    let panels =
        [&panels.frame, &panels.reel, &panels.anticipation, &panels.banner].map(|panel| &panel.texture);
    let particles = ["coin", "spark", "ambient"].iter().flat_map(|name| &particles[*name].frames);
    stills.chain(panels).chain(particles).chain([logo]).for_each(|id| assert_in("main", id));
    for name in ["pick", "picked", "ball", "lock", "pointer", "hub", "held", "tile"] {
        assert_in("props", &packed.manifest().props[name]);
    }
    symbols
        .values()
        .flat_map(|art| &art.win)
        .flat_map(|win| &win.frames)
        .for_each(|id| assert_in("animations", id));
    for (name, backdrop) in backgrounds {
        assert_in(&format!("{name}/landscape"), &backdrop.landscape);
        assert_in(&format!("{name}/portrait"), &backdrop.portrait);
    }
    for variant in bundles.values().flatten().flat_map(|atlas| &atlas.variants) {
        let (width, height) = (variant.picture.width, variant.picture.height);
        assert!(width.max(height) <= 2048);
        for path in [&variant.picture.webp, &variant.picture.png] {
            let size = imagesize::blob_size(packed.file(path).unwrap()).unwrap();
            assert_eq!((size.width, size.height), (width as usize, height as usize));
        }
        let frames: Vec<_> = variant.frames.values().collect();
        for (index, [x, y, w, h]) in frames.iter().enumerate() {
            assert!(x + w <= width && y + h <= height);
            assert!(
                frames[..index]
                    .iter()
                    .all(|[a, b, c, d]| a + c < *x || x + w < *a || b + d < *y || y + h < *b)
            );
        }
    }
}

#[test]
fn a_theme_in_format_1_packs() {
    need_fonts!();
    let manifest = FIXTURE.manifest();
    assert_loadable(&FIXTURE);
    assert_eq!((manifest.colors.accent.as_str(), manifest.colors.text.as_str()), ("#00ff00", "#ffffff"));
    assert_eq!(manifest.colors.lines, ["#102030"]);
    assert_eq!(manifest.fonts.display, ["Heading", "Lalezar", "sans-serif"]);
    assert_eq!(manifest.fonts.body, ["Lilita One", "Arabic", "sans-serif"]);
    assert_eq!(manifest.symbols["RED"].label, "Red square");
    assert!(manifest.symbols["HOLE"].blank);
    assert_eq!((manifest.panels.frame.corner, manifest.panels.frame.outset), (4, 2));
    assert_eq!(middle(&FIXTURE, "symbol/RED"), RED);
    assert_eq!(middle(&FIXTURE, "symbol/SHARED"), GREEN, "a shared element, in the accent colour");
    assert_eq!(middle(&FIXTURE, "background/base/landscape"), RED);
    assert_eq!(middle(&FIXTURE, "background/base/portrait"), GREEN);
    assert_eq!(middle(&FIXTURE, &manifest.particles["petal"].frames[0]), RED);
}

#[test]
fn a_file_and_its_entry_in_another_case_are_one_symbol() {
    need_fonts!();
    let files = folder(&[
        ("symbols/red.svg", b""),
        ("theme.json", br#"{ "symbols": { "RED": { "label": "Red" } } }"#),
    ]);
    let theme = Theme::open(files, subject(&["BLUE"]), &packages()).unwrap();
    assert_eq!(theme.warnings().len(), 1, "{:?}", theme.warnings());
}

#[test]
fn a_file_that_was_named_on_macos_finds_its_symbol() {
    need_fonts!();
    let files = folder(&[("symbols/cafe\u{301}.svg", b""), ("Cre\u{300}me.svg", b"")]);
    let theme = Theme::open(files, subject(&["Café", "Crème"]), &packages()).unwrap();
    assert_eq!((theme.warnings(), theme.generated_symbols()), (&[][..], vec![]));
}

#[test]
fn the_blur_streaks_and_the_glow_takes_its_colour() {
    need_fonts!();
    let (blur, glow) = (texture(&FIXTURE, "blur/RED"), texture(&FIXTURE, "glow/RED"));
    assert_eq!(color_at(&blur, 0.0, 0.5), RED, "sharp across");
    assert!((80..176).contains(&color_at(&blur, 0.5, 24.0 / 208.0)[3]), "half faded at the cell's top");
    let [red, green, blue, alpha] = color_at(&glow, 0.12, 0.5);
    assert!((red, green, blue) == (0, 0, 255) && alpha > 40, "blue outside the cell");
    assert_eq!(color_at(&glow, 0.0, 0.5)[3], 0, "gone before the texture's edge");
}

#[test]
fn a_sprite_sheet_is_cut_row_by_row() {
    need_fonts!();
    let win = FIXTURE.manifest().symbols["RED"].win.clone().unwrap();
    assert_eq!(win.fps, 6);
    assert_eq!(win.frames.iter().map(|id| middle(&FIXTURE, id)).collect::<Vec<_>>(), [RED, GREEN, BLUE]);
}

#[test]
fn an_animated_svg_is_baked_into_frames_and_rests_unanimated() {
    need_fonts!();
    let win = FIXTURE.manifest().symbols["FADE"].win.clone().unwrap();
    let corners: Vec<u8> =
        win.frames.iter().map(|id| color_at(&texture(&FIXTURE, id), 0.1, 0.1)[2]).collect();
    assert_eq!((corners, win.fps), (vec![0, 50, 100, 150], 16));
    assert_eq!(middle(&FIXTURE, &win.frames[2]), RED, "the dot is half way across");
    assert_eq!(middle(&FIXTURE, "symbol/FADE"), [255; 4]);
}

#[test]
fn a_folder_of_pictures_needs_no_theme_file_and_any_saved_form_will_do() {
    need_fonts!();
    let blue = SQUARE.replace("<rect", r#"<rect fill="blue""#);
    let utf16: Vec<u8> = format!("\u{feff}{blue}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let linking = SQUARE.replace("<rect", r#"<image href="../my%20art/Leaf.png""#);
    let files = folder(&[
        ("Symbols/wide.PNG", &png(900, 300, [255, 0, 0])),
        ("symbols/WIDE.win.png", &png(64, 16, [0, 0, 255])),
        ("symbols/MISNAMED.jpg", &png(3, 3, [0, 255, 0])),
        ("utf16.svg", &utf16),
        ("symbols/LINKING.svg", linking.as_bytes()),
        ("my art/leaf.png", &png(8, 8, [0, 255, 0])),
        ("backgrounds/freeGames.svg", SQUARE.as_bytes()),
        ("background.png", &png(31, 17, [0, 0, 255])),
    ]);
    let theme = Theme::open(files, subject(&["WIDE", "MISNAMED", "UTF16", "LINKING"]), &packages()).unwrap();
    assert_eq!((theme.warnings(), theme.generated_symbols()), (&[][..], vec![]));
    let packed = theme.pack().unwrap();
    let wide = texture(&packed, "symbol/WIDE");
    assert_eq!([color_at(&wide, 0.0, 0.5), color_at(&wide, 0.5, 0.2)], [RED, [0; 4]], "it keeps its shape");
    assert_eq!(packed.manifest().symbols["WIDE"].win.as_ref().unwrap().frames.len(), 4);
    assert_eq!(
        ["MISNAMED", "UTF16", "LINKING"].map(|name| middle(&packed, &format!("symbol/{name}"))),
        [GREEN, BLUE, GREEN]
    );
    assert_eq!(color_at(&texture(&packed, "background/base/portrait"), 0.999, 0.999), BLUE, "it covers");
}

#[test]
fn a_game_with_no_art_gets_a_different_picture_for_each_symbol() {
    need_fonts!();
    let paying = ["A", "10", "CHERRY", "Sausage and Bacon", "<b>&\"", "龍", "虎", "نجمة", "../x", "H1", "H2"];
    let roles =
        [("W", Role::Wild), ("W2", Role::Wild), ("S", Role::Scatter), ("C", Role::Coin), ("BAR", Role::Idle)];
    let drawn: Vec<_> = paying.map(|name| (name, Role::Paying)).into_iter().chain(roles).collect();
    let gaps = [("BLANK", Role::Idle), ("--", Role::Idle)];
    let named = Subject::new("bare", "</text> & Sons");
    let subject =
        drawn.iter().chain(&gaps).fold(named, |subject, (name, role)| subject.with_symbol(name, *role));
    let packed = Theme::open(Folder::default(), subject, &installed_packages()).unwrap().pack().unwrap();

    assert_loadable(&packed);
    let inked = |id: &str| texture(&packed, id).pixels().iter().filter(|pixel| pixel.alpha() > 0).count();
    assert!(inked("logo") > 5000);
    for (name, _) in &drawn {
        assert!(inked(&format!("symbol/{name}")) > 5000, "{name} is nearly empty");
    }
    for (name, _) in gaps {
        assert!(packed.manifest().symbols[name].blank && inked(&format!("symbol/{name}")) == 0);
    }
    let pictures: BTreeSet<_> =
        drawn.iter().map(|(name, _)| texture(&packed, &format!("symbol/{name}")).take()).collect();
    assert_eq!(pictures.len(), drawn.len());
    assert!(
        packed
            .manifest()
            .files
            .keys()
            .all(|path| path.bytes().all(|c| c.is_ascii_alphanumeric() || b".-".contains(&c)))
    );
    let notices = String::from_utf8_lossy(packed.file(packed.aliases()["notices.txt"]).unwrap());
    assert!(notices.contains("SIL OPEN FONT LICENSE") && notices.contains("@iconify-json/noto"));
}
