//! Cards, and the arithmetic that they do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Numbers stop here, either way, so that a product always fits.
const MAX_NUMBER: i32 = 999_999;
/// One, in the fixed point of [`Face`].
const ONE: i64 = 1 << 32;

/// What a card does to the number of the side that plays it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// A card. Its effects take hold as it is played.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Card {
    /// Its name in decks.
    #[schemars(length(min = 1, max = 40))]
    pub id: String,
    /// The name that players see.
    #[serde(default)]
    #[schemars(length(min = 0, max = 40))]
    pub name: String,
    /// Division drops the remainder.
    pub operation: Operation,
    /// The number that it works with.
    #[schemars(range(min = 1, max = 999))]
    pub value: i32,
    /// Damage to the other side at the end of each turn, for `burnTurns` turns.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub burn: u16,
    /// Taken off this turn's hit.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000))]
    pub shield: u16,
    /// Added to every hit for the rest of the fight.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub power: u16,
    /// Cards to draw. Heroes only.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3))]
    pub draw: u8,
    /// Whether another card may follow in the same round. Heroes only.
    #[serde(default)]
    pub again: bool,
    /// Whether the enemy misses its next reply. Heroes only.
    #[serde(default)]
    pub stall: bool,
    /// Whether the turn gains a round. Heroes only.
    #[serde(default)]
    pub overtime: bool,
}

/// A card's arithmetic, as one formula without branches or division.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Face {
    scale: i64,
    plus: i32,
    pub operation: Operation,
    pub has_effect: bool,
}

impl Face {
    pub fn of(card: &Card) -> Self {
        let value = i64::from(card.value);
        let (scale, plus) = match card.operation {
            Operation::Add => (ONE, card.value),
            Operation::Subtract => (ONE, -card.value),
            Operation::Multiply => (ONE * value, 0),
            // Rounded up, a reciprocal gives exact quotients while number times divisor is below `ONE`.
            Operation::Divide => ((ONE + value - 1) / value, 0),
        };
        let has_effect = card.burn > 0 || card.shield > 0 || card.power > 0 || is_for_heroes(card);
        Self { scale, plus, operation: card.operation, has_effect }
    }

    #[inline]
    pub fn on(&self, number: i32) -> i32 {
        let scaled = (i64::from(number).wrapping_mul(self.scale) / ONE) as i32;
        scaled.wrapping_add(self.plus).clamp(-MAX_NUMBER, MAX_NUMBER)
    }
}

pub(super) fn is_for_heroes(card: &Card) -> bool {
    card.draw > 0 || card.again || card.stall || card.overtime
}

/// The card that a deck writes as "+7", if `text` has that form.
pub(super) fn plain(text: &str) -> Option<Card> {
    let mut letters = text.chars();
    let operation = match letters.next()? {
        '+' => Operation::Add,
        '-' | '−' => Operation::Subtract,
        'x' | '*' | '×' => Operation::Multiply,
        '/' | '÷' => Operation::Divide,
        _ => return None,
    };
    let digits = letters.as_str();
    let value = digits.parse().unwrap_or(i32::MAX);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| Card {
        id: text.into(),
        name: String::new(),
        operation,
        value,
        burn: 0,
        shield: 0,
        power: 0,
        draw: 0,
        again: false,
        stall: false,
        overtime: false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_is_plain_arithmetic_for_every_card() {
        for value in 1..=999 {
            let last_multiple = MAX_NUMBER / value * value;
            let sizes = [0, 1, value - 1, value, value + 1, last_multiple - 1, last_multiple, MAX_NUMBER];
            for n in sizes.into_iter().flat_map(|size| [size, -size]) {
                for (sign, result) in [('+', n + value), ('-', n - value), ('x', n * value), ('/', n / value)]
                {
                    let face = Face::of(&plain(&format!("{sign}{value}")).unwrap());
                    assert_eq!(face.on(n), result.clamp(-MAX_NUMBER, MAX_NUMBER), "{n} {sign} {value}");
                }
            }
        }
    }
}
