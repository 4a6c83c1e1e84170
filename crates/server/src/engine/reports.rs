//! Clients' telemetry and crash reports. They name no player.

use serde_json::{Value, json};

use super::{Engine, Reply};
use crate::metrics;
use crate::records::Terms;
use crate::store::{Access, Database, Db, Stored, params};
use crate::wire::{CrashReport, Device, Empty, ProblemCode, ReportKind, Reports, ReportsQuery, Telemetry};
use crate::world::{hash_of, is_id};

const MAX_VALUES: usize = 200;
const MAX_NAMES: usize = 32;
const MAX_BREADCRUMBS: usize = 50;
/// The timings that become metrics. Any other is only stored, or clients could make series without end.
const CHARTED: [&str; 3] = ["load", "spin", "round"];

impl ReportKind {
    fn name(self) -> &'static str {
        if self == Self::Crash { "crash" } else { "telemetry" }
    }
}

fn cut(text: &mut String, characters: usize) {
    if let Some((end, _)) = text.char_indices().nth(characters) {
        text.truncate(end);
    }
}

fn trim(device: &mut Device) {
    let texts = [&mut device.user_agent, &mut device.renderer, &mut device.connection, &mut device.language];
    texts.into_iter().flatten().for_each(|text| cut(text, 200));
}

/// A page of reports, from one operator's players or from everyone's.
fn page(db: &mut dyn Db, kind: ReportKind, operator: Option<&str>, after: &str) -> Stored<Vec<Value>> {
    let rows = db.query(
        "SELECT data FROM reports WHERE id > ?1 AND kind = ?2 AND operator = COALESCE(?3, operator) ORDER BY id LIMIT 200",
        params![after, kind.name(), operator],
    )?;
    rows.iter().map(|row| row.json(0)).collect()
}

impl Database {
    /// Up to 200 of the clients' reports, oldest first, after the one whose `id` is `after`.
    pub async fn reports(&self, kind: ReportKind, after: Option<String>) -> Result<Vec<Value>, crate::Error> {
        Ok(self.0.transact(Access::Read, move |db| page(db, kind, None, &after.unwrap_or_default())).await?)
    }
}

impl Engine {
    /// Stores a report, and gives the game that it is from.
    async fn file(&self, token: Option<&str>, kind: ReportKind, mut report: Value) -> Reply<String> {
        let hash = token.map(hash_of);
        self.transact(Access::Write, move |context, db, now| {
            // A last report is often sent after the session has expired, and a crash may come before there is one.
            let (operator, game, terms) = match hash.map(|hash| context.identify(db, Access::Read, &hash)) {
                Some(Ok(table)) => (table.player.operator, Some(table.game), table.terms),
                Some(Err(problem)) if kind != ReportKind::Crash => return Err(problem),
                _ => context.require_play_money().map(|()| (String::new(), None, Terms::default()))?,
            };
            let id = context.world.id(now);
            for (field, value) in [
                ("id", json!(id)),
                ("at", json!(now)),
                ("game", json!(game)),
                ("toggles", json!(terms.toggles)),
            ] {
                report[field] = value;
            }
            db.execute(
                "INSERT INTO reports (id, kind, operator, data) VALUES (?1, ?2, ?3, ?4)",
                params![&id, kind.name(), &operator, &report.to_string()],
            )?;
            Ok(game.unwrap_or_default())
        })
        .await
    }

    pub async fn telemetry(&self, token: &str, mut batch: Telemetry) -> Reply<Empty> {
        let lists = batch.timings.values().map(Vec::len).chain([batch.fps.len(), batch.errors.len()]);
        if lists.max() > Some(MAX_VALUES)
            || batch.timings.len() > MAX_NAMES
            || batch.timings.keys().any(|name| name.len() > 64)
        {
            let detail =
                format!("send at most {MAX_VALUES} values in a list, under {MAX_NAMES} names of 64 bytes");
            return Err(ProblemCode::TooLarge.because(detail));
        }
        batch.errors.iter_mut().for_each(|code| cut(code, 64));
        trim(&mut batch.device);
        let game = &self.file(Some(token), ReportKind::Telemetry, json!(batch)).await?;
        let metrics = &self.context.metrics;
        for name in CHARTED {
            for milliseconds in batch.timings.get(name).into_iter().flatten() {
                metrics.record(
                    metrics::CLIENT_TIMINGS,
                    &[game, name],
                    (milliseconds / 1000.0).clamp(0.0, 600.0),
                );
            }
        }
        for fps in &batch.fps {
            metrics.record(metrics::CLIENT_FPS, &[game], fps.clamp(0.0, 1000.0));
        }
        for code in &batch.errors {
            let is_known = serde_json::from_value::<ProblemCode>(json!(code)).is_ok();
            metrics.record(metrics::CLIENT_ERRORS, &[game, if is_known { code } else { "other" }], 1.0);
        }
        Ok(Empty {})
    }

    pub async fn crash(&self, token: Option<&str>, mut report: CrashReport) -> Reply<Empty> {
        report.breadcrumbs.drain(..report.breadcrumbs.len().saturating_sub(MAX_BREADCRUMBS));
        let crumbs = report.breadcrumbs.iter_mut().map(|crumb| (&mut crumb.message, 200));
        for (text, longest) in crumbs.chain([(&mut report.message, 1000), (&mut report.stack, 16_000)]) {
            cut(text, longest);
            // A launch address holds the token, and stack traces quote addresses.
            while let Some(at) = text.find("#token=") {
                let digits = text[at + 7..].bytes().take_while(u8::is_ascii_hexdigit).count();
                text.replace_range(at..at + 7 + digits, "");
            }
        }
        trim(&mut report.device);
        let game = self.file(token, ReportKind::Crash, json!(report)).await?;
        self.context.metrics.record(metrics::CLIENT_CRASHES, &[&game], 1.0);
        Ok(Empty {})
    }

    pub async fn reports(&self, operator: &str, query: ReportsQuery) -> Reply<Reports> {
        if !query.after.as_deref().is_none_or(is_id) {
            return Err(ProblemCode::BadRequest.because("after must be the id of a report"));
        }
        let (operator, after) = (operator.to_owned(), query.after.unwrap_or_default());
        self.transact(Access::Read, move |_, db, _| {
            Ok(Reports { reports: page(db, query.kind, Some(&operator), &after)? })
        })
        .await
    }
}
