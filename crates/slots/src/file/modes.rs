//! The fields `modes` and `jackpots`.

use oddsmith_gamefile::{Data, Identity, Member, Node, Reader, Span, quoted};

use super::Settings;
use super::settings::{Context, multiple_of_cost};
use crate::limits::{MAX_COST, MAX_JACKPOTS, MAX_MODES};
use crate::{Jackpot, ModeSheet, Rules};

const FIELDS: &[&str] = &["title", "cost", "reelSet", "prize", "maxWin", "bonusBuy"];
const MAX_NAME_LENGTH: usize = 40;

/// A bet mode, with what the rules need of it.
pub(super) struct Mode {
    pub sheet: ModeSheet,
    pub paid_set: usize,
    pub place: Span,
}

impl Mode {
    /// The game as it is played in this mode.
    pub fn applied_to(&self, rules: &Rules) -> Rules {
        let ModeSheet { cost, max_win, ref prize, .. } = self.sheet;
        Rules { cost, max_win, bought: prize.clone(), paid_set: self.paid_set, ..rules.clone() }
    }
}

fn shown_name(reader: &mut Reader, span: Span, what: &str, name: &str) -> Option<String> {
    if name.trim().is_empty() || name.chars().count() > MAX_NAME_LENGTH {
        return reader.error(
            span,
            format!("{what} is 1 to {MAX_NAME_LENGTH} printable characters"),
            "change it",
        );
    }
    Some(name.into())
}

fn at_most<'a>(reader: &mut Reader, node: &'a Node, key: &str, most: usize) -> Option<&'a [Member]> {
    let members = reader.members(node, &format!("\"{key}\""))?;
    if members.len() > most {
        return reader.error(node.span, format!("there are more than {most} {key}"), "remove some");
    }
    Some(members)
}

pub(super) fn read_jackpots(
    reader: &mut Reader,
    node: Option<&Node>,
    cost: Option<u64>,
) -> Option<Vec<Jackpot>> {
    let Some(node) = node else { return Some(Vec::new()) };
    let members = at_most(reader, node, "jackpots", MAX_JACKPOTS)?;
    reader.each(members, |reader, _, member| {
        let name = shown_name(reader, member.key_span, "a jackpot's name", &member.key);
        let credits = multiple_of_cost(reader, &member.value, "a jackpot", cost);
        Some(Jackpot { name: name?, credits: credits? })
    })
}

pub(super) fn read_cap(reader: &mut Reader, node: &Node, cost: Option<u64>) -> Option<u64> {
    match multiple_of_cost(reader, node, "\"maxWin\"", cost)? {
        0 => reader.error(
            node.span,
            "a \"maxWin\" of 0 lets nothing be won",
            "raise it, or remove it for no cap",
        ),
        credits => Some(credits),
    }
}

/// `max_win` is the game's own cap, which a mode has unless it says otherwise.
pub(super) fn read(reader: &mut Reader, context: Context<'_>, max_win: Option<u64>) -> Option<Vec<Mode>> {
    let Some(node) = context.top.get("modes") else { return Some(Vec::new()) };
    let members = at_most(reader, node, "modes", MAX_MODES)?;
    reader.each(members, |reader, _, member| {
        let id = Identity::checked_id(reader, member.key_span, "a mode's name", &member.key);
        let entry = &member.value;
        reader.object(entry, "a mode", FIELDS)?;
        let mut settings = Settings { reader, entry, context };
        let cost = settings.required("cost", "1.25, a multiple of the game's cost").and_then(|node| {
            Some(settings.multiple_of_cost(node, "a mode's \"cost\"")?)
                .filter(|cost| (1..=MAX_COST).contains(cost))
                .or_else(|| {
                    let message = format!("a mode must cost from 1 to {MAX_COST} credits");
                    settings.reader.error(node.span, message, "change the multiple")
                })
        });
        let title = entry.get("title").map_or(Some(member.key.clone()), |node| {
            let title = settings.reader.text(node, "\"title\"")?;
            shown_name(settings.reader, node.span, "a mode's title", title)
        });
        let paid_set = settings.reel_set("reelSet");
        let prize = entry.get("prize").map_or(Some(None), |node| settings.prize(node, &[]).map(Some));
        let bonus_buy = settings.flag("bonusBuy", entry.get("prize").is_some());
        let lifts_cap =
            matches!(&entry.data, Data::Object(fields) if fields.iter().any(|field| field.key == "maxWin"));
        let max_win = match entry.get("maxWin") {
            Some(node) => read_cap(reader, node, context.cost).map(Some),
            None => Some(max_win.filter(|_| !lifts_cap)),
        };
        let sheet = ModeSheet {
            id: id?,
            title: title?,
            cost: cost?,
            max_win: max_win?,
            bonus_buy: bonus_buy?,
            reel_set: context.set_ids.get(paid_set?)?.clone(),
            prize: prize?,
        };
        Some(Mode { sheet, paid_set: paid_set?, place: member.key_span })
    })
}

/// Players are quoted one price for a mode, whatever their profile.
pub(super) fn require_same_terms<'a>(
    reader: &mut Reader,
    (profile, place): (&str, Span),
    of_game: impl Iterator<Item = &'a ModeSheet>,
    of_profile: impl Iterator<Item = &'a ModeSheet>,
) {
    let terms = |mode: &'a ModeSheet| (&mode.id, mode.cost, mode.bonus_buy);
    if !of_game.map(terms).eq(of_profile.map(terms)) {
        reader.error::<()>(
            place,
            format!("the profile {} has other bet modes than the game", quoted(profile)),
            "list the game's modes in its order, each with the same \"cost\" and \"bonusBuy\"",
        );
    }
}
