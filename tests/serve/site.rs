//! What the real program serves besides the API.

use crate::folder_with_game;
use crate::support::{Connection, Process, oddsmith};

#[tokio::test]
async fn a_par_sheet_is_served_only_where_it_is_published() {
    let folder = folder_with_game();
    std::fs::write(folder.path().join("play.html"), "<head></head>").unwrap();
    for flags in [[].as_slice(), &["--par-sheets"]] {
        let arguments = [&["serve", "tiny.json", "--web-dir", "."], flags].concat();
        let server = Process::start(oddsmith(folder.path(), &arguments));
        let mut http = Connection::open(&server.address).await.unwrap();
        let mut get = async |path: &str| {
            let (status, body) = http.send(&format!("GET {path}"), "", "", "").await.unwrap();
            (status == 200).then(|| String::from_utf8_lossy(body).into_owned())
        };
        let is_published = !flags.is_empty();
        // One round in eight pays 5, and one pays 2.
        assert_eq!(get("/par/tiny").await.map(|sheet| sheet.contains("87.5")), is_published.then_some(true));
        assert_eq!(get("/play/tiny").await.unwrap().contains("content=\"/par/tiny\""), is_published);
        assert_eq!((get("/par/tiny/94").await, get("/par/other").await), (None, None));
    }
}
