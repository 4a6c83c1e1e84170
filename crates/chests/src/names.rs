//! The things that a game file, a save and the browser all call by the same name.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Declares an enum of names, and a struct that holds one value under each of them.
macro_rules! names {
    ($(#[$doc:meta])* $name:ident, $each:ident { $($(#[$about:meta])* $variant:ident $field:ident $key:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
        #[serde(rename_all = "camelCase")]
        pub enum $name {
            $($(#[$about])* $variant,)+
        }

        impl $name {
            pub(crate) const ALL: [Self; [$($key),+].len()] = [$(Self::$variant),+];

            #[allow(dead_code, reason = "not every set of names needs it")]
            pub(crate) fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)+
                }
            }
        }

        #[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub struct $each<T> {
            $($(#[$about])* pub $field: T,)+
        }

        impl<T> $each<T> {
            #[allow(dead_code, reason = "not every set of names needs it")]
            pub(crate) fn from_fn(mut value: impl FnMut($name) -> T) -> Self {
                Self { $($field: value($name::$variant),)+ }
            }
        }

        impl<T> Index<$name> for $each<T> {
            type Output = T;

            fn index(&self, name: $name) -> &T {
                match name {
                    $($name::$variant => &self.$field,)+
                }
            }
        }

        impl<T> IndexMut<$name> for $each<T> {
            fn index_mut(&mut self, name: $name) -> &mut T {
                match name {
                    $($name::$variant => &mut self.$field,)+
                }
            }
        }
    };
}

names! {
    /// Bought with coins, and lost at a rebirth.
    Upgrade, Upgrades {
        /// The damage of a hit.
        Damage damage "damage",
        /// The chests that a tap on the button brings.
        ChestsPerTap chests_per_tap "chestsPerTap",
        /// How fast the button returns, in percent.
        ReturnSpeed return_speed "returnSpeed",
        /// The chance of a crit, in thousandths.
        CritChance crit_chance "critChance",
        /// The damage that a crit adds.
        CritBonus crit_bonus "critBonus",
        /// The chance of a one-shot, in thousandths.
        OneShot one_shot "oneShot",
    }
}

names! {
    /// Learned with stars or gems, and kept for ever.
    Skill, Skills {
        /// Percent more coins.
        Fortune fortune "fortune",
        /// Percent more damage and crit bonus.
        Might might "might",
        /// The percent of a hit that every other chest takes too.
        Shockwave shockwave "shockwave",
        /// Percent longer Frenzy.
        Fury fury "fury",
        /// Percent more chance of each chest effect.
        Luck luck "luck",
        /// More live chests.
        Storeroom storeroom "storeroom",
        /// The percent of drops that are picked up unaided.
        Magnet magnet "magnet",
        /// Percent more coins for items.
        Appraiser appraiser "appraiser",
        /// Percent longer effectors.
        Hourglass hourglass "hourglass",
        /// Percent more chance of a gem.
        Prospector prospector "prospector",
    }
}

names! {
    /// A multiplier that runs for a while once its offer is taken.
    Effector, Effectors {
        /// Multiplies coins as they are granted.
        Money money "money",
        /// Multiplies the damage of a hit.
        Damage damage "damage",
        /// Multiplies the chests that a tap brings.
        Chests chests "chests",
    }
}

names! {
    /// What may set a chest apart. Each is rolled on its own.
    Effect, Effects {
        /// Shines, and is meant to be worth more.
        Gilded gilded "gilded",
        /// Wears plates, and is meant to be tougher.
        Armored armored "armored",
        /// Has a fuse, and is meant to blow up.
        Powder powder "powder",
        /// Always drops a gem.
        Jeweled jeweled "jeweled",
    }
}

names! {
    /// What a chest may drop.
    Loot, Loots {
        /// One gem.
        Gem gem "gem",
        /// A pouch of coins.
        Pouch pouch "pouch",
        /// A ring.
        Ring ring "ring",
        /// A goblet.
        Goblet goblet "goblet",
        /// A crown.
        Crown crown "crown",
    }
}

/// What a price is paid in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Currency {
    Coins,
    Gems,
    Stars,
}
