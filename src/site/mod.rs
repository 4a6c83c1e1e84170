//! What a browser loads: the lobby, the game pages, their assets and each game's theme or cover.

mod covers;
pub(crate) mod packing;
mod par;
mod reply;
mod themes;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use miette::miette;
use oddsmith_pack::StudioKey;
use tokio::sync::Semaphore;

use self::covers::Cover;
use self::packing::KeyOption;
use self::par::ParSheets;
use self::reply::{Asset, Caching, refusal};
use self::themes::ServedTheme;
use crate::{GameFolder, LoadedGame, embedded, output};

const LOBBY: &str = "index.html";
const PLAY: &str = "play.html";
/// The page of a game without a stake.
const ARCADE: &str = "arcade.html";
const NO_PAGES: &str = "This build has no pages. Build it with the `web` feature, or serve with --web-dir.";

/// The flags of `serve` that concern pages and themes.
#[derive(clap::Args, Default)]
pub struct SiteOptions {
    /// Serve your own build of the pages: a folder with play.html or arcade.html, assets/ and, if you wish, index.html
    #[arg(long, value_name = "DIR", env = "ODDSMITH_WEB_DIR")]
    pub web_dir: Option<PathBuf>,
    /// Link each slot's rules page to its PAR sheet, which shows its strips and weights; shipped slots always do
    #[arg(long)]
    pub par_sheets: bool,
    #[command(flatten)]
    pub key: KeyOption,
}

struct Site {
    web_dir: Option<PathBuf>,
    public_key: String,
    themes: BTreeMap<String, Arc<ServedTheme>>,
    covers: BTreeMap<String, Cover>,
    par_sheets: BTreeMap<String, ParSheets>,
}

/// The site's routes. A theme is checked now, and drawn when a browser first wants it.
pub fn router(games: &[LoadedGame], options: SiteOptions) -> miette::Result<Router> {
    let SiteOptions { web_dir, par_sheets, key } = options;
    let has_page = |folder: &PathBuf| [PLAY, ARCADE].iter().any(|page| folder.join(page).is_file());
    if let Some(folder) = web_dir.as_ref().filter(|folder| !has_page(folder)) {
        let help = "name the folder that `vite build` wrote";
        return Err(miette!(
            help = help,
            "{} has no {PLAY} or {ARCADE}, so it cannot be the --web-dir",
            folder.display()
        ));
    }
    if web_dir.is_none() && embedded::packages().is_empty() {
        return Ok(Router::new().route("/", get(async || refusal(StatusCode::NOT_FOUND, NO_PAGES))));
    }
    let key = match key.open() {
        // A container often has no home to write to, and its pages name whichever key it has.
        Err(error) if !key.is_named() && !key.exists() => {
            output::note(format_args!("warning: themes are signed with a key that is not kept: {error}"));
            StudioKey::generate()
        }
        opened => opened?,
    };
    let serve =
        |game: &LoadedGame| Ok((game.game.info().id.clone(), Arc::new(ServedTheme::open(game, &key)?)));
    let (staked, free): (Vec<_>, Vec<_>) = games.iter().partition(|game| game.game.info().wager.is_some());
    let themes = staked.into_iter().map(serve).collect::<miette::Result<_>>()?;
    let covers = free.into_iter().map(|game| (game.game.info().id.clone(), Cover::of(game))).collect();
    let is_open = |game: &&LoadedGame| par_sheets || matches!(game.folder, GameFolder::Shipped(_));
    let published = games.iter().filter(is_open).filter(|game| game.slot().is_ok());
    let par_sheets = published.map(|game| (game.game.info().id.clone(), ParSheets::of(game))).collect();
    Ok(Router::new()
        .route("/", get(lobby))
        .route("/play/{id}", get(play))
        .route("/assets/{*path}", get(asset))
        .route("/themes/{id}/{file}", get(theme_file))
        .route("/covers/{id}", get(cover))
        .route("/par/{id}", get(async |site, Path(id), request| par_sheet(site, id, None, request).await))
        .route(
            "/par/{id}/{profile}",
            get(async |site, Path((id, name)), request| par_sheet(site, id, Some(name), request).await),
        )
        .route("/notices.txt", get(notices))
        .with_state(Arc::new(Site { web_dir, public_key: key.public_hex(), themes, covers, par_sheets })))
}

/// A page or asset from `web_dir` if it is there, else the built-in one.
pub fn page_file(web_dir: Option<&std::path::Path>, path: &str) -> Option<Bytes> {
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
    if !path.split('/').all(is_plain)
        || path.to_ascii_lowercase().trim_end_matches(['.', ' ']).ends_with(".map")
    {
        return None;
    }
    let own = web_dir.and_then(|folder| std::fs::read(folder.join(path)).ok());
    own.map(Bytes::from).or_else(|| embedded::page_file(path).map(Bytes::from_static))
}

impl Site {
    fn file(&self, path: &str) -> Option<Bytes> {
        page_file(self.web_dir.as_deref(), path)
    }

    /// A page, with the key that its themes must be signed by, and any `more` for its head.
    fn page(&self, name: &str, more: &str, request: &HeaderMap) -> Response {
        let Some(bytes) = self.file(name) else { return refusal(StatusCode::NOT_FOUND, NO_PAGES) };
        let mut html =
            oddsmith_gamefile::decode_text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        let lower = html.to_ascii_lowercase();
        let place = lower.find("</head").or_else(|| lower.find("<script")).unwrap_or(html.len());
        html.insert_str(
            place,
            &format!("<meta name=\"oddsmith-theme-key\" content=\"{}\">\n{more}", self.public_key),
        );
        Asset::new(name, html.into(), Caching::Revalidate).reply(request)
    }

    fn no_such_game(&self) -> Response {
        refusal(StatusCode::NOT_FOUND, "There is no such game here. The lobby at / lists the games.")
    }
}

async fn lobby(State(site): State<Arc<Site>>, request: HeaderMap) -> Response {
    site.page(LOBBY, "", &request)
}

async fn play(State(site): State<Arc<Site>>, Path(id): Path<String>, request: HeaderMap) -> Response {
    if site.covers.contains_key(&id) {
        return site.page(ARCADE, "", &request);
    }
    let Some(theme) = site.themes.get(&id) else { return site.no_such_game() };
    // The theme is packed while the scripts load.
    tokio::spawn(theme.clone().refresh());
    let has_par = site.par_sheets.contains_key(&id);
    let more =
        if has_par { format!("<meta name=\"oddsmith-par\" content=\"/par/{id}\">\n") } else { String::new() };
    site.page(PLAY, &more, &request)
}

async fn par_sheet(
    State(site): State<Arc<Site>>,
    id: String,
    profile: Option<String>,
    request: HeaderMap,
) -> Response {
    let none = || refusal(StatusCode::NOT_FOUND, "No such PAR sheet is published here.");
    let Some(sheets) = site.par_sheets.get(&id) else { return none() };
    let policy = [(CONTENT_SECURITY_POLICY, par::POLICY)];
    sheets.page(profile).await.map_or_else(none, |page| (policy, page.reply(&request)).into_response())
}

/// Reading and compressing must neither hold up the threads that play rounds nor fill the memory.
async fn read_aside(read: impl FnOnce() -> Option<Response> + Send + 'static) -> Option<Response> {
    static READERS: Semaphore = Semaphore::const_new(2);
    let turn = READERS.acquire().await.ok()?;
    tokio::task::spawn_blocking(move || (read(), turn).0).await.ok()?
}

async fn asset(State(site): State<Arc<Site>>, Path(path): Path<String>, request: HeaderMap) -> Response {
    let reply = read_aside(move || {
        let path = format!("assets/{path}");
        // A studio's file may change under the same name, unless that holds a hash as Vite's names do.
        let hash = path
            .rsplit_once('.')
            .and_then(|(stem, _)| stem.get(stem.len().checked_sub(9)?..)?.strip_prefix('-'));
        let is_hashed =
            site.web_dir.is_none() || hash.is_some_and(|hash| !hash.bytes().all(|c| c.is_ascii_lowercase()));
        let caching = if is_hashed { Caching::Forever } else { Caching::Revalidate };
        Some(Asset::new(&path, site.file(&path)?, caching).shared().reply(&request))
    });
    reply.await.unwrap_or_else(|| refusal(StatusCode::NOT_FOUND, "There is no such file."))
}

async fn cover(State(site): State<Arc<Site>>, Path(id): Path<String>, request: HeaderMap) -> Response {
    let reply = read_aside(move || {
        let (name, bytes) = site.covers.get(&id)?.read()?;
        Some(Asset::new(name, bytes, Caching::Revalidate).shared().reply(&request))
    });
    reply.await.unwrap_or_else(|| refusal(StatusCode::NOT_FOUND, "There is no such picture."))
}

async fn theme_file(
    State(site): State<Arc<Site>>,
    Path((id, file)): Path<(String, String)>,
    request: HeaderMap,
) -> Response {
    let Some(theme) = site.themes.get(&id) else { return site.no_such_game() };
    match theme.file(&file).await {
        Ok(Some(asset)) => asset.reply(&request),
        Ok(None) => refusal(StatusCode::NOT_FOUND, "This theme has no such file."),
        Err(themes::Broken) => refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "This theme could not be packed. The server's log says why.",
        ),
    }
}

async fn notices(State(site): State<Arc<Site>>, request: HeaderMap) -> Response {
    let mut text = embedded::notices().unwrap_or_default().to_vec();
    let themes: String = site.themes.keys().map(|id| format!("  /themes/{id}/notices.txt\n")).collect();
    text.extend(format!("\nEach theme has its own notices:\n{themes}").bytes());
    Asset::new("notices.txt", text.into(), Caching::Revalidate).shared().reply(&request)
}
