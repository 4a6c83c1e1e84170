//! What a well-typed configuration can still get wrong. Every fault is reported at once.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_gamefile::{Node, Problem, quoted};
use reqwest::Url;

use super::{Config, Operator};

pub(crate) fn is_currency(code: &str) -> bool {
    code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_uppercase())
}

fn is_name(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

const NAME_RULE: &str = "1 to 64 letters, digits, dots, dashes or underscores";

/// What is wrong with a set of toggles, and how to mend it.
pub(crate) fn toggle_fault(toggles: &BTreeMap<String, BTreeMap<String, u32>>) -> Option<(String, String)> {
    if toggles.len() > 32 {
        return Some(("there are more than 32 toggles".into(), "remove those that are settled".into()));
    }
    toggles.iter().find_map(|(name, variants)| {
        if let Some(bad) = variants.keys().chain([name]).find(|name| !is_name(name)) {
            return Some((
                format!("{} cannot name a toggle or a variant", quoted(bad)),
                format!("use {NAME_RULE}"),
            ));
        }
        variants.values().all(|weight| *weight == 0).then(|| {
            (
                format!("the toggle {} has no variant with a weight", quoted(name)),
                r#"write {"on": 50, "off": 50}"#.into(),
            )
        })
    })
}

fn is_origin(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-:*[]".contains(&byte);
    let host = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"));
    text == "*" || host.is_some_and(|host| !host.is_empty() && host.bytes().all(is_plain))
}

struct Checker<'a> {
    config: &'a Config,
    root: &'a Node,
    problems: Vec<Problem>,
}

impl Checker<'_> {
    fn require(&mut self, holds: bool, path: &[&str], message: impl Into<String>, fix: impl Into<String>) {
        if !holds {
            self.problems.push(Problem::error(self.root.locate(path), message, fix));
        }
    }

    fn jurisdiction(&mut self, code: Option<&String>, path: &[&str]) {
        let Some(code) = code else { return };
        let known: Vec<&str> = self.config.jurisdictions.keys().map(String::as_str).collect();
        let fix = format!("use one of {}, or define it under \"jurisdictions\"", known.join(", "));
        self.require(
            known.contains(&code.as_str()),
            path,
            format!("unknown jurisdiction {}", quoted(code)),
            fix,
        );
    }

    fn toggles(&mut self, toggles: &BTreeMap<String, BTreeMap<String, u32>>, path: &[&str]) {
        if let Some((message, fix)) = toggle_fault(toggles) {
            self.require(false, path, message, fix);
        }
    }

    fn key_hash(&mut self, hash: &str, path: &[&str]) {
        let is_hash = hash.len() == 64 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        let fix = "run `oddsmith api-key`, keep the key, and put its hash here";
        self.require(is_hash, path, "this is not the SHA-256 hash of a key", fix);
    }

    fn operator(&mut self, at: &str, operator: &Operator) {
        let field = |name| ["operators", at, name];
        self.require(
            is_name(&operator.id),
            &field("id"),
            "this cannot be an operator's id",
            format!("use {NAME_RULE}"),
        );
        self.jurisdiction(operator.jurisdiction.as_ref(), &field("jurisdiction"));
        self.toggles(&operator.toggles, &field("toggles"));
        for hash in &operator.api_key_hashes {
            self.key_hash(hash, &field("apiKeyHashes"));
        }
        let Some(wallet) = &operator.wallet else { return };
        let is_base = |url: Url| matches!(url.scheme(), "http" | "https") && url.query().is_none();
        self.require(
            Url::parse(&wallet.url).is_ok_and(is_base),
            &["operators", at, "wallet", "url"],
            "this is not the base address of a wallet",
            "write it as https://wallet.example.com/api",
        );
        self.require(
            wallet.timeout_ms >= 50,
            &["operators", at, "wallet", "timeoutMs"],
            "no wallet answers within this time",
            "use 50 to 65535 milliseconds",
        );
    }
}

pub(super) fn problems(config: &Config, root: &Node) -> Vec<Problem> {
    let mut check = Checker { config, root, problems: Vec::new() };
    let play = &config.play_money;
    let (not_currency, capitals) = ("this is not a currency code", "use three capital letters, such as EUR");
    check.require(is_currency(&play.currency), &["playMoney", "currency"], not_currency, capitals);
    check.jurisdiction(play.jurisdiction.as_ref(), &["playMoney", "jurisdiction"]);
    check.toggles(&config.toggles, &["toggles"]);
    for (code, decimals) in &config.currencies {
        check.require(is_currency(code), &["currencies", code], not_currency, capitals);
        check.require(
            *decimals <= 5,
            &["currencies", code],
            "a wallet holds at most 5 decimals",
            "use 0 to 5",
        );
    }
    for (code, rules) in &config.jurisdictions {
        check.require(
            rules.break_every_minutes.is_some() == (rules.break_minutes > 0),
            &["jurisdictions", code],
            "a forced break needs both breakEveryMinutes and breakMinutes",
            "give both, or neither",
        );
        for (fields, currency) in rules.capped_currencies() {
            let path = [&["jurisdictions", code], fields, &[currency]].concat();
            check.require(is_currency(currency), &path, not_currency, capitals);
        }
    }
    for (at, origin) in config.frame_origins.iter().enumerate() {
        let fix = "write it as https://casino.example.com, with no path or last slash";
        check.require(is_origin(origin), &["frameOrigins", &at.to_string()], "this is not an origin", fix);
    }
    for (at, origin) in config.cors_origins.iter().enumerate() {
        let fix =
            "write it as https://games.example.com or https://*.example.com, with no path or last slash";
        let is_pattern = origin == "*" || is_origin(origin) && !origin.replacen("://*.", "", 1).contains('*');
        check.require(is_pattern, &["corsOrigins", &at.to_string()], "this is not an origin", fix);
    }
    check.require(
        (0.0..=1.0).contains(&config.telemetry_sample_rate),
        &["telemetrySampleRate"],
        "this is not a share",
        "use 0 to 1, such as 0.25",
    );
    if let Some(hash) = &config.metrics_key_hash {
        check.key_hash(hash, &["metricsKeyHash"]);
    }
    let (mut ids, mut hashes) = (BTreeSet::new(), BTreeSet::new());
    for (at, operator) in config.operators.iter().enumerate() {
        let at = &at.to_string();
        check.operator(at, operator);
        check.require(
            ids.insert(&operator.id),
            &["operators", at, "id"],
            "two operators have this id",
            "rename one",
        );
        check.require(
            operator.api_key_hashes.iter().all(|hash| hashes.insert(hash.to_lowercase())),
            &["operators", at, "apiKeyHashes"],
            "this key is listed twice",
            "give each operator keys of its own",
        );
    }
    check.problems
}
