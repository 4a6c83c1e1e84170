//! The fields that name a game and set its stakes.

use std::collections::BTreeMap;

use oddsmith_core::Money;
use oddsmith_gamefile::{Data, Identity, Node, Reader, Source, quoted};

use crate::Slot;

/// The newest version of the slot file.
pub(super) const FORMAT: u64 = 1;
const MAX_STAKES: usize = 100;

pub(super) fn read_identity(reader: &mut Reader, source: &Source, root: &Node) -> Option<Identity> {
    if let Some(node) = root.get("kind") {
        reader.choice(node, "kind", &[(Slot::KIND, ())]);
    }
    Identity::read(reader, source, root)
}

pub(super) fn read_stakes(reader: &mut Reader, node: &Node) -> Option<BTreeMap<String, Vec<Money>>> {
    let members = reader.members(node, "\"stakes\"")?;
    let ladders = reader.each(members, |reader, _, member| {
        let is_code = (2..=10).contains(&member.key.len())
            && member.key.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit());
        if !is_code {
            return reader.error(
                member.key_span,
                format!("{} is not a currency code", quoted(&member.key)),
                "write it in capitals, such as \"EUR\"",
            );
        }
        let items = reader.list(&member.value, "a ladder of stakes", 1..=MAX_STAKES)?;
        let mut ladder = reader.each(items, |reader, _, item| read_stake(reader, item))?;
        ladder.sort();
        ladder.dedup();
        Some((member.key.clone(), ladder))
    });
    Some(ladders?.into_iter().collect())
}

fn read_stake(reader: &mut Reader, node: &Node) -> Option<Money> {
    let (Data::Number(written) | Data::Text(written)) = &node.data else {
        return reader.error(
            node.span,
            format!("a stake must be an amount, not {}", node.describe()),
            "write it as 0.20",
        );
    };
    // A number may have an exponent, as small ones do in a stored definition.
    let micros = node.as_decimal().and_then(|(above, below)| {
        above
            .checked_mul(Money::UNIT as u128)
            .filter(|scaled| scaled % below == 0)
            .map(|scaled| scaled / below)
    });
    match micros
        .and_then(|micros| i128::try_from(micros).ok())
        .map_or_else(|| written.parse(), Money::from_micros)
    {
        Ok(stake) if stake > Money::ZERO => Some(stake),
        Ok(_) => reader.error(node.span, "a stake must be above 0", "raise it or remove it"),
        Err(error) => reader.error(
            node.span,
            format!("this is not a stake: {error}"),
            "write it in currency units, as 0.20",
        ),
    }
}
