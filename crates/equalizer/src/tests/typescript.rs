use crate::file::cards::Operation;
use crate::file::fights::{Enemy, Family, Look, Range, Scene};
use crate::file::lessons::{Lesson, Topic};
use crate::file::*;
use crate::*;

#[test]
fn the_browser_has_the_current_types() {
    oddsmith_testkit::TypeScript::generated_from("oddsmith-equalizer")
        .with::<Operation>()
        .with::<Card>()
        .with::<Duel>()
        .with::<Campaign>()
        .with::<Hero>()
        .with::<Range>()
        .with::<Scene>()
        .with::<Family>()
        .with::<Look>()
        .with::<Enemy>()
        .with::<Fight>()
        .with::<Topic>()
        .with::<Aim>()
        .with::<Lesson>()
        .with::<Tutorial>()
        .with::<File>()
        .with::<Phase>()
        .with::<Side>()
        .with::<Intent>()
        .with::<Fighter>()
        .with::<View>()
        .with::<Action>()
        .with::<Event>()
        .with::<Carry>()
        .assert_committed("web/src/generated/equalizer.ts");
}
