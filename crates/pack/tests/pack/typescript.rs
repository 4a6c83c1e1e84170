use oddsmith_pack::manifest::*;

#[test]
fn the_browser_has_the_current_theme_types() {
    oddsmith_testkit::TypeScript::generated_from("oddsmith-pack")
        .with::<SignedManifest>()
        .with::<ThemeManifest>()
        .with::<ThemeColors>()
        .with::<ThemeFonts>()
        .with::<FontFile>()
        .with::<SymbolArt>()
        .with::<SpriteAnimation>()
        .with::<Backdrop>()
        .with::<Panels>()
        .with::<NineSlice>()
        .with::<Picture>()
        .with::<Atlas>()
        .with::<AtlasVariant>()
        .with::<FileEntry>()
        .with::<ThemeAudio>()
        .with::<SoundSource>()
        .with::<Score>()
        .with::<Track>()
        .with::<Instrument>()
        .with::<Wave>()
        .assert_committed("web/src/generated/theme.ts");
}
