use oddsmith_slots::*;

#[test]
fn the_browser_has_the_current_slot_types() {
    oddsmith_testkit::TypeScript::generated_from("oddsmith-slots")
        .with::<Cell>()
        .with::<WinKind>()
        .with::<PaidWin>()
        .with::<Coin>()
        .with::<SlotEvent>()
        .with::<WinSummary>()
        .with::<FeatureSummary>()
        .with::<SlotSummary>()
        .with::<CountRow>()
        .with::<Direction>()
        .with::<WildMultipliers>()
        .with::<MechanicSheet>()
        .with::<ComboSheet>()
        .with::<WildSheet>()
        .with::<SymbolSheet>()
        .with::<FeatureSheet>()
        .with::<ReelSetSheet>()
        .with::<SlotSheet>()
        .assert_committed("web/src/generated/slot.ts");
}
