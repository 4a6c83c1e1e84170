use proptest::prelude::*;

use super::*;
use crate::{file, names, record, wares, wire, world};

#[test]
fn the_shipped_game_is_the_template() {
    let shipped = std::fs::read_to_string(oddsmith_testkit::repo_path("games/chests/game.json")).unwrap();
    let [shipped, template] = [&shipped, Chests::TEMPLATE].map(|text| Kind::load::<Chests>(text).unwrap());
    assert_eq!(shipped.definition(), template.definition());
}

#[test]
fn each_mistake_is_reported_with_its_cause() {
    let cases = [
        (json!({ "tiers.health.first": 0 }), "a chest has no health"),
        (json!({ "tiers.weights": [1, 0] }), "own tier never comes"),
        (json!({ "tiers.weights": [1] }), "tiers.weights"),
        (json!({ "upgrades.damage.base": 0 }), "does no damage"),
        (json!({ "upgrades.returnSpeed.base": 0 }), "never returns"),
        (json!({ "upgrades.oneShot.base": 1001 }), "level 0 comes to 1001, and the most is 1000"),
        (json!({ "upgrades.damage.price.growthPercent": 99 }), "growthPercent"),
        (json!({ "offers": { "everyMs": 1000, "openMs": 1001 } }), "outlast"),
        (json!({ "caps.chests": 20 }), "level 1 comes to 2, and the most is 0"),
        (json!({ "skills.luck.currency": "coins" }), "cannot cost coins"),
        (json!({ "skills.luck.requires": "storeroom" }), "\"luck\" depends on itself"),
        (json!({ "skills.luck.requires": "fortun" }), "fortune"),
        (
            json!({ "effectors.money.weight": 0, "effectors.damage.weight": 0, "effectors.chests.weight": 0 }),
            "nothing can be offered",
        ),
    ];
    for (edits, cause) in cases {
        let problems = Kind::load::<Chests>(&edited(&edits)).expect_err(cause).to_string();
        assert!(problems.contains(cause), "{edits} gave:\n{problems}");
    }
}

/// The path and the range of every number that the schema allows in `value`.
fn numbers(root: &Value, schema: &Value, value: &Value, path: &str, found: &mut Vec<(String, [Value; 2])>) {
    let schema = schema["$ref"].as_str().and_then(|name| root.pointer(&name[1..])).unwrap_or(schema);
    if value.is_number() && path != ".format" {
        assert!(schema["maximum"].is_number(), "{path} has no upper limit");
        found.push((path[1..].into(), [schema["minimum"].clone(), schema["maximum"].clone()]));
    }
    for (key, value) in value.as_object().into_iter().flatten().filter(|(key, _)| *key != "intentions") {
        numbers(root, &schema["properties"][key], value, &format!("{path}.{key}"), found);
    }
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(150))]

    #[test]
    fn a_file_with_numbers_at_their_limits_is_refused_or_plays(picks: [(prop::sample::Index, bool); 8]) {
        let (schema, mut all) = (crate::kind().schema(), Vec::new());
        numbers(&schema, &schema, &serde_json::from_str(Chests::TEMPLATE).unwrap(), "", &mut all);
        let edits = picks.map(|(pick, is_top)| (pick.get(&all).0.clone(), pick.get(&all).1[usize::from(is_top)].clone()));
        if let Ok(game) = Kind::load::<Chests>(&edited(&Value::Object(edits.into_iter().collect()))) {
            let state = super::pace::play(&game, game.bot("expert").unwrap().as_mut(), 1, 3, |_| {});
            prop_assert!(state.save.next_id > 0 && !game.tables().is_empty() && !game.curves().is_empty());
            game.observe(&game.view(&state), &mut [0; 8]);
        }
    }
}

#[test]
fn the_browser_has_the_current_types() {
    oddsmith_testkit::TypeScript::generated_from("oddsmith-chests")
        .with::<Amount>()
        .with::<names::Upgrade>()
        .with::<names::Upgrades<u32>>()
        .with::<names::Skill>()
        .with::<names::Skills<u32>>()
        .with::<names::Effector>()
        .with::<names::Effectors<u32>>()
        .with::<names::Effect>()
        .with::<names::Effects<u32>>()
        .with::<names::Loot>()
        .with::<names::Loots<u32>>()
        .with::<names::Currency>()
        .with::<world::Place>()
        .with::<world::Chest>()
        .with::<world::Pickup>()
        .with::<world::Offer>()
        .with::<world::World>()
        .with::<record::Record>()
        .with::<world::Save>()
        .with::<wares::Level>()
        .with::<wares::Ware>()
        .with::<wares::Shop>()
        .with::<wares::Prestige>()
        .with::<wire::View>()
        .with::<wire::Action>()
        .with::<wire::Blow>()
        .with::<wire::Event>()
        .with::<file::EffectRule>()
        .with::<file::EffectorRule>()
        .with::<file::LootRule>()
        .with::<wire::Branch>()
        .with::<wire::Sheet>()
        .assert_committed("web/src/generated/chests.ts");
}
