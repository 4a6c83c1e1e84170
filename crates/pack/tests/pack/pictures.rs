//! Pictures that are damaged, or that would take all the time or memory there is.

use oddsmith_pack::{Folder, try_picture};
use proptest::prelude::*;

use crate::support::*;

fn svg(body: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>"#).into()
}

fn rect(attribute: &str) -> String {
    format!(r#"<rect width="9" height="9" {attribute}/>"#)
}

/// Nine elements, each of which holds ten links to the one before.
fn multiplying(tag: &str, link: impl Fn(usize) -> String) -> Vec<u8> {
    let level = |at: usize| format!(r#"<{tag} id="a{at}">{}</{tag}>"#, link(at - 1).repeat(10));
    svg(&format!(
        r#"<{tag} id="a0">{}</{tag}>{}{}"#,
        rect(""),
        (1..9).map(level).collect::<String>(),
        link(8)
    ))
}

fn with_entity(value: &str, uses: usize) -> Vec<u8> {
    [format!(r#"<!DOCTYPE svg [<!ENTITY a "{value}">]>"#).into(), svg(&rect(r#"style="&a;""#).repeat(uses))]
        .concat()
}

fn tried(bytes: &[u8]) -> Result<(), String> {
    let files = folder(&[("symbols/A.svg", bytes)]);
    try_picture(&files, "symbols/A.svg").map_err(|error| error.to_string())
}

#[test]
fn a_bad_picture_is_refused_by_name() {
    let mut huge = png(1, 1, [0; 3]);
    huge[16..24].copy_from_slice(&[0, 0, 0xc3, 0x50, 0, 0, 0xc3, 0x50]);
    let pattern = format!(
        r#"<pattern id="p" width="9000" height="9000" patternUnits="userSpaceOnUse">{}</pattern>"#,
        rect("")
    );
    let filter = format!(
        r#"<filter id="f" x="-2" y="-2" width="5" height="5">{}</filter>"#,
        "<feOffset/>".repeat(500)
    );
    let inner = format!("%3Csvg%3E{}", "%3Cg%3E".repeat(1000));
    let cases = [
        (Vec::new(), "nor a valid SVG"),
        (png(64, 64, [9; 3])[..60].to_vec(), "damaged"),
        (huge, "50000 x 50000"),
        (b"<html></html>".to_vec(), "not <svg>"),
        (svg(&"<g>".repeat(100_000)), "nest over 200"),
        (svg(&r#"<g id="/>">"#.repeat(100_000)), "nest over 200"),
        (svg(&"<g><!--</-->".repeat(100_000)), "nest over 200"),
        (svg(&format!(r#"<image href="data:image/svg+xml,{inner}"/>"#)), "nest over 200"),
        (svg(&"<g/>".repeat(200_000)), "over 200000 nodes"),
        (with_entity(&"x".repeat(100_000), 1000), "over 32 MB"),
        (with_entity("&b;&b;", 1), "entities hold markup"),
        (multiplying("g", |at| format!(r##"<use href="#a{at}"/>"##)), "over 1000000 elements"),
        (multiplying("mask", |at| rect(&format!(r#"mask="url(#a{at})""#))), "over 1000000 elements"),
        (svg(&(pattern + &rect(r#"fill="url(#p)""#))), "too long to draw"),
        (svg(&(filter + &rect(r#"filter="url(#f)""#).repeat(20))), "too long to draw"),
        (svg(&rect(r#"stroke="red" stroke-dasharray="0.00001""#)), "too long to draw"),
        (svg(&rect(r#"rx="2" stroke="red" transform="scale(1e30)""#)), "too long to draw"),
        (svg(r#"<image href="A.svg"/>"#), "show itself"),
        (svg(r#"<image href="gone.png"/>"#), "symbols/gone.png"),
        (svg(r#"<image href="/outside/picture.png"/>"#), "outside the theme"),
        (svg(r#"<use href="gone.svg#part"/>"#), "symbols/gone.svg"),
        (svg(r#"<g><animate attributeName="x" values="0;1"/></g>"#), "line 1 needs a dur"),
    ];
    for (bytes, expected) in cases {
        assert_says(&tried(&bytes).expect_err(expected), &["symbols/A.svg", expected]);
    }
}

#[test]
fn an_editors_entities_and_comments_are_welcome() {
    assert_eq!(tried(&with_entity("fill:#f00;", 1000)), Ok(()));
    assert_eq!(tried(&svg(&"<!-- <g> -->".repeat(1000))), Ok(()));
}

#[test]
fn a_damaged_svg_is_drawn_or_refused_by_name() {
    let root = oddsmith_testkit::repo_path("crates/pack/tests/fixtures/theme-v1");
    let files = Folder::read(&root).unwrap();
    let edits = (
        prop::sample::select(&["symbols/FADE.svg", "art/shared.svg"][..]),
        any::<prop::sample::Index>(),
        "[-<>/\"#%;&.0-9eé]{0,4}",
    );
    proptest!(oddsmith_testkit::seeded(400), |((path, at, damage) in edits)| {
        let (mut files, mut bytes) = (files.clone(), std::fs::read(root.join(path)).unwrap());
        let at = at.index(bytes.len());
        bytes.splice(at..=at, damage.bytes());
        files.insert(path, bytes);
        let error = try_picture(&files, path).err();
        prop_assert!(error.as_ref().is_none_or(|error| error.problems[0].place.ends_with(".svg")), "{error:?}");
    });
}
