//! The slot file, format 1. One pass reads as much as it can, so that every mistake is reported at once.

mod aliases;
mod conflicts;
mod counts;
mod decimals;
mod features;
mod header;
mod layouts;
mod lint;
mod mechanics;
mod modes;
mod paylines;
mod places;
mod reels;
mod settings;
mod size;
mod strip_file;
mod symbols;
mod tables;
mod values;

use std::cell::OnceCell;

use oddsmith_core::{BetMode, GameInfo, Wager};
use oddsmith_gamefile::{Data, Identity, Member, Node, Object, Problems, Reader, Source, check_format};

pub use places::Places;
pub use settings::Settings;
use symbols::SymbolNames;

use crate::limits::MAX_COST;
use crate::variant::Variant;
use crate::{FeatureSet, Mechanic, Rules, Slot};

/// The JSON Schema of the slot file.
pub const SCHEMA: &str = include_str!("../../slot.schema.json");

/// The fields of the slot file, in the order that people read them.
pub const FIELDS: &[&str] = &[
    "$schema",
    "format",
    "kind",
    "id",
    "title",
    "grid",
    "symbols",
    "aliases",
    "reels",
    "mechanics",
    "cost",
    "paytable",
    "combos",
    "wilds",
    "scatters",
    "jackpots",
    "features",
    "maxWin",
    "modes",
    "stakes",
    "profiles",
    "intentions",
];
const PROFILE_FIELDS: &[&str] =
    &["reels", "paytable", "combos", "wilds", "scatters", "jackpots", "features", "maxWin", "modes"];

/// What came of reading a file.
#[non_exhaustive]
pub struct Reading {
    /// The game, unless the file has an error that leaves its rules undefined.
    pub slot: Option<Slot>,
    /// Every error and warning.
    pub problems: Problems,
}

/// Reads a slot from text, with the built-in features. For tests and small tools.
pub fn read_text(text: &str) -> Result<Slot, Problems> {
    let source = Source::new("game.json", text);
    let reading = read(&source, source.parse()?, &FeatureSet::default());
    reading.slot.ok_or(reading.problems)
}

/// Reads a slot from `root`, the parsed text of `source`.
pub fn read(source: &Source, mut root: Node, features: &FeatureSet) -> Reading {
    let mut reader = Reader::default();
    let slot = read_slot(&mut reader, source, &mut root, features);
    let slot = slot.filter(|_| reader.errors() == 0);
    Reading { slot, problems: Problems::new(source.clone(), reader.finish()) }
}

/// What every profile is read with.
struct Shared<'a> {
    features: &'a FeatureSet,
    /// A large grid has millions to choose from.
    built_in_lines: OnceCell<Vec<Vec<u8>>>,
}

fn read_slot(reader: &mut Reader, source: &Source, root: &mut Node, features: &FeatureSet) -> Option<Slot> {
    check_format(reader, root, header::FORMAT)?;
    tables::inline(reader, source, root)?;
    let shared = Shared { features, built_in_lines: OnceCell::new() };
    let top = reader.object(root, "the game", FIELDS)?;
    let identity = header::read_identity(reader, source, root);
    let stakes =
        top.get("stakes").map_or_else(|| Some(Default::default()), |node| header::read_stakes(reader, node));
    let mut profiles = vec![read_profile(reader, None, top, &shared)];
    if let Some(node) = top.get("profiles") {
        profiles.extend(read_overlays(reader, root, node, &shared).unwrap_or_default());
    }
    let profiles: Vec<Vec<Variant>> = profiles.into_iter().collect::<Option<_>>()?;
    fn modes_of(profile: &[Variant]) -> impl Iterator<Item = &crate::ModeSheet> {
        profile.iter().filter_map(|variant| variant.mode.as_ref())
    }
    for profile in &profiles[1..] {
        let name = profile[0].setup.profile.as_deref().unwrap_or_default();
        let place = (name, root.locate(["profiles", name, "modes"]));
        modes::require_same_terms(reader, place, modes_of(&profiles[0]), modes_of(profile));
    }
    let identity = identity?;
    // Intentions change no outcome, so editing them must not make a new version of the game.
    let mut fields = root.to_json();
    fields.as_object_mut().map(|fields| fields.shift_remove("intentions"));
    let definition = identity.definition(header::FORMAT, fields);
    let mut info = GameInfo::new(Slot::KIND, &identity.id);
    info.title = identity.title;
    let mut wager = Wager::new(profiles[0][0].rules.cost);
    wager.modes =
        modes_of(&profiles[0]).map(|mode| BetMode::new(&mode.id, mode.cost, mode.bonus_buy)).collect();
    wager.stakes = stakes?;
    info.wager = Some(wager);
    Some(Slot::new(info, definition, profiles.into_iter().flatten().collect()))
}

/// Each profile is the game with some of its top-level fields replaced.
fn read_overlays(
    reader: &mut Reader,
    root: &Node,
    node: &Node,
    shared: &Shared,
) -> Option<Vec<Option<Vec<Variant>>>> {
    let members = reader.members(node, "\"profiles\"")?;
    let inherit = |field: &Member| {
        let is_read =
            FIELDS.contains(&field.key.as_str()) && !["profiles", "intentions"].contains(&&*field.key);
        let value =
            if is_read { field.value.clone() } else { Node { span: field.value.span, data: Data::Null } };
        Member { key: field.key.clone(), key_span: field.key_span, value }
    };
    let mut read_one = |member: &Member| {
        let name = Identity::checked_id(reader, member.key_span, "a profile's name", &member.key)?;
        reader.object(&member.value, "a profile", PROFILE_FIELDS)?;
        let fields = reader.members(root, "the game").filter(|_| !reader.is_full())?;
        let mut merged = Node { span: root.span, data: Data::Object(fields.iter().map(inherit).collect()) };
        // A `null` is copied too, and so takes the field away.
        for field in reader
            .members(&member.value, "a profile")?
            .iter()
            .filter(|field| PROFILE_FIELDS.contains(&field.key.as_str()))
        {
            merged.set(&field.key, field.value.clone());
        }
        let top = reader.object(&merged, "the game", FIELDS)?;
        read_profile(reader, Some(name), top, shared)
    };
    Some(members.iter().map(&mut read_one).collect())
}

/// One profile, in its ordinary bet mode and then in its others.
fn read_profile(
    reader: &mut Reader,
    name: Option<String>,
    top: Object<'_>,
    shared: &Shared,
) -> Option<Vec<Variant>> {
    let mut places = Places::default();
    let rows = reader.required(top, "grid", r#"{ "reels": 5, "rows": [3, 3, 3, 3, 3] }"#);
    let rows = rows.and_then(|node| reels::read_grid(reader, node));
    let names = reader.required(top, "symbols", r#"["A", "K", "WILD"]"#);
    let reels = reader.required(top, "reels", r#"{ "strips": [["A", "K"], …] }"#);
    let mechanics = reader.required(top, "mechanics", r#"{ "type": "lines", "lines": 20 }"#);
    let names = SymbolNames::read(reader, names?, &mut places)?;

    let (set_ids, reel_sets) = reels
        .map(|node| reels::read_sets(reader, node, &names, rows.as_deref(), &mut places))
        .unwrap_or_default();
    let mechanics = mechanics.and_then(|node| {
        mechanics::read(
            reader,
            node,
            top.get("combos"),
            &names,
            rows.as_deref(),
            &shared.built_in_lines,
            &mut places,
        )
    });
    let cost = read_cost(reader, top, mechanics.as_ref().map(|(mechanic, _)| mechanic));
    let jackpots = modes::read_jackpots(reader, top.get("jackpots"), cost);
    let context = settings::Context {
        names: &names,
        set_ids: &set_ids,
        cost,
        rows: rows.as_deref(),
        jackpots: jackpots.as_deref(),
        top,
    };
    let errors_before = reader.errors();
    let features = features::read(reader, top.get("features"), shared.features, context, &mut places);
    let has_all_features = reader.errors() == errors_before;
    let symbols = symbols::read_roles(reader, context, &features, &mut places);
    let max_win = top.get("maxWin").map_or(Some(None), |node| {
        places.max_win = Some(node.span);
        modes::read_cap(reader, node, cost).map(Some)
    });
    let modes = modes::read(reader, context, max_win.flatten());
    let pays_nothing =
        symbols.as_ref().is_some_and(|symbols| lint::pays_nothing(reader, top, symbols, &features));

    let (mechanic, wild_multipliers) = mechanics?;
    let rules = Rules {
        rows: rows?,
        symbols: symbols?,
        reel_sets: reel_sets?,
        mechanic,
        wild_multipliers,
        paid_set: 0,
        bought: None,
        jackpots: jackpots?,
        cost: cost?,
        features,
        max_win: max_win?,
    };
    let modes = modes?;
    conflicts::check(reader, &rules, &modes, &places);
    lint::check(reader, &rules, &modes, &places, has_all_features && !pays_nothing);
    let in_mode = |mode: &modes::Mode| {
        Variant::new(name.clone(), Some(mode.sheet.clone()), mode.applied_to(&rules), places.clone())
    };
    let mut variants: Vec<Variant> = modes.iter().map(in_mode).collect();
    variants.insert(0, Variant::new(name, None, rules, places));
    Some(variants)
}

fn read_cost(reader: &mut Reader, top: Object<'_>, mechanic: Option<&Mechanic>) -> Option<u64> {
    let node = match (top.get("cost"), mechanic) {
        (Some(node), _) => node,
        (None, Some(Mechanic::Lines(lines))) => return Some(lines.paylines.len() as u64),
        (None, Some(_)) => {
            reader.required(top, "cost", "20, the credits that a round costs; only lines have a default")?
        }
        (None, None) => return None,
    };
    reader.whole(node, "\"cost\"", 1..=MAX_COST)
}
