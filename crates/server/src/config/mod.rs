//! The server's configuration file. Every field has a default, so play money needs no file at all.

mod check;

use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

pub(crate) use check::{is_currency, toggle_fault};
use oddsmith_core::Money;
use oddsmith_gamefile::{Problems, Source};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::compliance::{self, Jurisdiction};
use crate::wire::RemoteConfig;

/// Money as people write it: in currency units, such as `5` or `"0.20"`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Amount(pub Money);

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let money: Money = value
            .as_str()
            .map_or_else(|| value.to_string().parse(), str::parse)
            .map_err(serde::de::Error::custom)?;
        if money > Money::ZERO {
            Ok(Self(money))
        } else {
            Err(serde::de::Error::custom("expected an amount above 0"))
        }
    }
}

/// Declares a section of the file, with a default for each field.
macro_rules! section {
    ($(#[$doc:meta])* $vis:vis struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Deserialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields, default)]
        $vis struct $name { $($(#[$meta])* pub(crate) $field: $type,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

const fn count(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap()
}

const fn span(number: u16) -> NonZeroU16 {
    NonZeroU16::new(number).unwrap()
}

section! {
    pub(crate) struct PlayMoney {
        enabled: bool = true,
        currency: String = "FUN".into(),
        starting_balance: Option<Amount> = None,
        jurisdiction: Option<String> = None,
        profiles: BTreeMap<String, Option<String>> = BTreeMap::new(),
    }
}

section! {
    pub(crate) struct Retention {
        telemetry_days: NonZeroU16 = span(30),
        max_reports: NonZeroU32 = count(200_000),
        idle_play_money_days: NonZeroU16 = span(30),
        reply_days: NonZeroU16 = span(7),
        runs_per_profile: NonZeroU32 = count(500),
    }
}

section! {
    pub(crate) struct Limits {
        body_bytes: NonZeroU32 = count(64 * 1024),
        connections: NonZeroU32 = count(10_000),
        connections_per_address: NonZeroU32 = count(1_000),
        sockets: NonZeroU32 = count(8_000),
        sockets_per_address: NonZeroU32 = count(100),
        sessions_per_player: NonZeroU32 = count(50),
        calls_per_second_per_session: NonZeroU32 = count(30),
        calls_per_second_per_address: NonZeroU32 = count(300),
        inputs_per_second: NonZeroU32 = count(40),
        operator_calls_per_second: NonZeroU32 = count(1_000),
        sessions_per_minute_per_address: NonZeroU32 = count(120),
        runs_per_minute_per_address: NonZeroU32 = count(600),
        reports_per_minute_per_address: NonZeroU32 = count(120),
    }
}

impl Limits {
    /// Lowers `connections` and `sockets` in proportion, if need be, to leave a quarter of the process's open files to
    /// the store, the wallets and the pages. Says whether that has more than halved them.
    pub fn fit(&mut self, open_files: u64) -> bool {
        let (wanted, room) =
            (u64::from(self.connections.get()) + u64::from(self.sockets.get()), open_files / 4 * 3);
        for most in [&mut self.connections, &mut self.sockets] {
            let share = u128::from(most.get()) * u128::from(room.min(wanted)) / u128::from(wanted);
            *most = NonZeroU32::new(share as u32).unwrap_or(NonZeroU32::MIN);
        }
        room < wanted / 2
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct WalletConfig {
    pub url: String,
    pub signing_key: PathBuf,
    #[serde(default = "default_timeout_ms")]
    pub timeout_ms: u16,
}

fn default_timeout_ms() -> u16 {
    5000
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Operator {
    pub id: String,
    pub api_key_hashes: Vec<String>,
    /// All of them if left out.
    pub games: Option<Vec<String>>,
    pub jurisdiction: Option<String>,
    /// The built-in ledger if left out.
    pub wallet: Option<WalletConfig>,
    #[serde(default)]
    pub profiles: BTreeMap<String, Option<String>>,
    #[serde(default)]
    pub toggles: BTreeMap<String, BTreeMap<String, u32>>,
}

impl Operator {
    pub fn offers(&self, game: &str) -> bool {
        self.games.as_ref().is_none_or(|games| games.iter().any(|offered| offered == game))
    }
}

section! {
    /// A server's configuration. The default serves play money and has no operators.
    pub struct Config {
        /// Checked before the other fields are read.
        #[serde(rename = "format")]
        _format: serde::de::IgnoredAny = serde::de::IgnoredAny,
        play_money: PlayMoney = PlayMoney::default(),
        operators: Vec<Operator> = Vec::new(),
        /// Decimals by currency, where they differ from the built-in ones.
        currencies: BTreeMap<String, u8> = BTreeMap::new(),
        jurisdictions: BTreeMap<String, Jurisdiction> = compliance::built_in(),
        toggles: BTreeMap<String, BTreeMap<String, u32>> = BTreeMap::new(),
        frame_origins: Vec<String> = Vec::new(),
        cors_origins: Vec<String> = Vec::new(),
        proxy_hops: u8 = 0,
        metrics_key_hash: Option<String> = None,
        session_idle_minutes: NonZeroU16 = span(120),
        abandon_after_minutes: NonZeroU16 = span(24 * 60),
        rotate_seed_after_rounds: NonZeroU32 = count(1_000),
        share_game_files: bool = true,
        telemetry_sample_rate: f64 = 0.25,
        retention: Retention = Retention::default(),
        limits: Limits = Limits::default(),
    }
}

impl Config {
    const FORMAT: u32 = 1;

    /// Reads a configuration file. The keys that it names are found beside it.
    pub fn read(path: &Path) -> Result<Self, Problems> {
        Self::parse(&Source::read(path)?)
    }

    pub(crate) fn parse(source: &Source) -> Result<Self, Problems> {
        let root = source.parse()?;
        let mut config: Self =
            crate::typed::read(source, &root, Self::FORMAT, "see docs/configuration.md for every field")?;
        for (code, rules) in compliance::built_in() {
            config.jurisdictions.entry(code).or_insert(rules);
        }
        for wallet in config.operators.iter_mut().filter_map(|operator| operator.wallet.as_mut()) {
            wallet.signing_key = source.folder.clone().unwrap_or_default().join(&wallet.signing_key);
        }
        let problems = check::problems(&config, &root);
        if problems.is_empty() { Ok(config) } else { Err(Problems::new(source.clone(), problems)) }
    }

    /// Stops anyone from opening or using a play-money session.
    pub fn disable_play_money(&mut self) {
        self.play_money.enabled = false;
    }

    /// The operators' ids, and the empty one of play money.
    pub(crate) fn owners(&self) -> Vec<&str> {
        self.operators.iter().map(|operator| operator.id.as_str()).chain([""]).collect()
    }

    pub(crate) fn operator(&self, id: &str) -> Option<&Operator> {
        self.operators.iter().find(|operator| operator.id == id)
    }

    /// The file's profiles and toggles for an operator, or for play money if `operator` is empty.
    pub(crate) fn remote_config(&self, operator: &str) -> RemoteConfig {
        let mut toggles = self.toggles.clone();
        let Some(operator) = self.operator(operator) else {
            return RemoteConfig { profiles: self.play_money.profiles.clone(), toggles };
        };
        toggles.extend(operator.toggles.clone());
        RemoteConfig { profiles: operator.profiles.clone(), toggles }
    }

    pub(crate) fn decimals(&self, currency: &str) -> u8 {
        const WHOLE: [&str; 8] = ["CLP", "ISK", "JPY", "KRW", "PYG", "UGX", "VND", "XOF"];
        self.currencies.get(currency).copied().unwrap_or(if WHOLE.contains(&currency) { 0 } else { 2 })
    }

    pub(crate) fn smallest_unit(&self, currency: &str) -> Money {
        Money::from_units(1).scaled(1, 10u64.pow(self.decimals(currency).into())).unwrap_or(Money::CENT)
    }
}
