//! The studio's page, and the calls that it makes.

use std::convert::Infallible;
use std::sync::{Arc, PoisonError};

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use miette::{IntoDiagnostic, WrapErr, miette};
use oddsmith_gamefile::MAX_FILE_BYTES;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};

use super::document::Saved;
use super::draft::{self, Edit};
use super::tasks::{Job, Task};
use super::worker::Watcher;
use super::{Studio, guard};
use crate::{output, site};

const PAGE: &str = "studio.html";
/// Reports have inline styles. The sandbox keeps them from the studio's routes.
const OUTPUT_POLICY: &str = "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// More jobs than this wait their turn.
static JOBS: Semaphore = Semaphore::const_new(8);

type Shared = State<Arc<Studio>>;

impl Studio {
    pub fn router(self) -> Router {
        let guard = middleware::from_fn_with_state(self.port, guard::guard);
        Router::new()
            .route("/", get(async |studio: Shared| file(&studio, PAGE)))
            .route("/assets/{*path}", get(asset))
            .route("/healthz", get(async || "ok"))
            .route("/studio/file", get(read).put(save))
            .route("/studio/stamp", get(stamp))
            .route("/studio/copies", post(keep_copy))
            .route("/studio/draft", post(edit))
            .route("/studio/schemas/{kind}", get(schema))
            .route("/studio/jobs", post(job))
            .route("/studio/outputs/{name}", get(download))
            .layer(DefaultBodyLimit::max(2 * MAX_FILE_BYTES))
            .layer(guard)
            .with_state(Arc::new(self))
    }
}

fn file(studio: &Studio, path: &str) -> Response {
    match site::page_file(studio.web_dir.as_deref(), path) {
        Some(bytes) => ([(header::CONTENT_TYPE, oddsmith_pack::media_type(path))], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "This build has no such page. Build it with the `web` feature.")
            .into_response(),
    }
}

async fn asset(studio: Shared, Path(path): Path<String>) -> Response {
    file(&studio, &format!("assets/{path}"))
}

async fn download(studio: Shared, Path(name): Path<String>) -> Response {
    let bytes = studio.outputs.lock().unwrap_or_else(PoisonError::into_inner).get(&name).cloned();
    let headers = [
        (header::CONTENT_TYPE, oddsmith_pack::media_type(&name)),
        (header::CONTENT_SECURITY_POLICY, OUTPUT_POLICY),
    ];
    bytes.map_or(StatusCode::NOT_FOUND.into_response(), |bytes| (headers, bytes).into_response())
}

fn outcome(result: miette::Result<Value>) -> Value {
    match result {
        Ok(result) => json!({ "result": result }),
        Err(report) => json!({ "error": output::describe_error(&report).trim_start_matches("error: ") }),
    }
}

/// Answers `{"result": …}` or `{"error": …}`, from a thread that may block.
async fn answer(work: impl FnOnce() -> miette::Result<Value> + Send + 'static) -> Response {
    let result = tokio::task::spawn_blocking(work).await.into_diagnostic().flatten();
    let status = if result.is_ok() { StatusCode::OK } else { StatusCode::UNPROCESSABLE_ENTITY };
    (status, [(header::CONTENT_TYPE, "application/json")], outcome(result).to_string()).into_response()
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> miette::Result<T> {
    serde_json::from_slice(body)
        .into_diagnostic()
        .wrap_err("the studio cannot read the request; reload the page")
}

#[derive(Deserialize)]
struct Text<Rest = ()> {
    text: String,
    #[serde(flatten)]
    rest: Rest,
}

async fn read(studio: Shared) -> Response {
    answer(move || {
        let mut file = json!(studio.document.read()?);
        file["name"] = studio.document.name().into();
        file["folder"] = studio.document.folder.to_string_lossy().into();
        Ok(file)
    })
    .await
}

async fn stamp(studio: Shared) -> Response {
    let document = move || {
        Ok(
            json!({ "revision": studio.document.read()?.revision, "others": studio.document.stamp_of_others() }),
        )
    };
    answer(document).await
}

async fn save(studio: Shared, body: Bytes) -> Response {
    #[derive(Deserialize)]
    struct Base {
        revision: String,
    }
    answer(move || {
        let Text { text, rest: Base { revision } } = parse(&body)?;
        if text.len() > MAX_FILE_BYTES {
            return Err(miette!(
                help = "make it smaller",
                "a game file may have {} MB",
                MAX_FILE_BYTES >> 20
            ));
        }
        Ok(match studio.document.save(&text, &revision)? {
            Saved::Done(file) => json!({ "isSaved": true, "file": file }),
            Saved::Conflict(file) => json!({ "isSaved": false, "file": file }),
        })
    })
    .await
}

async fn keep_copy(studio: Shared, body: Bytes) -> Response {
    answer(move || Ok(studio.document.keep_copy(&parse::<Text>(&body)?.text)?.into())).await
}

async fn edit(studio: Shared, body: Bytes) -> Response {
    #[derive(Deserialize)]
    struct Edits {
        edits: Vec<Edit>,
    }
    answer(move || {
        let Text { text, rest: Edits { edits } } = parse(&body)?;
        Ok(draft::describe(&studio.document.source(&draft::edited(&text, edits)?), &studio.registry))
    })
    .await
}

async fn schema(studio: Shared, Path(kind): Path<String>) -> Response {
    answer(move || {
        let schema = studio.registry.kind(&kind).and_then(|kind| kind.schema());
        Ok(schema.and_then(|schema| serde_json::from_str(&schema).ok()).unwrap_or_default())
    })
    .await
}

impl Watcher for mpsc::Sender<Value> {
    fn progress(&self, line: &str) {
        if !line.trim().is_empty() {
            let _ = self.try_send(json!({ "progress": line.trim() }));
        }
    }

    fn has_left(&self) -> bool {
        self.is_closed()
    }
}

/// Streams JSON lines: any `{"progress": …}`, then the outcome. Closing the request cancels the job.
async fn job(studio: Shared, body: Bytes) -> Response {
    let turn = JOBS.acquire().await;
    let (sender, mut lines) = mpsc::channel(16);
    tokio::task::spawn_blocking(move || {
        let run = |Text { text, rest }: Text<Task>| {
            Job { studio: &studio, text: &text, watcher: &sender }.run(rest)
        };
        let _ = sender.blocking_send(outcome(parse(&body).and_then(run)));
        drop(turn);
    });
    let stream = futures_util::stream::poll_fn(move |context| {
        lines.poll_recv(context).map(|line| line.map(|line| Ok::<_, Infallible>(format!("{line}\n"))))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(stream)).into_response()
}
