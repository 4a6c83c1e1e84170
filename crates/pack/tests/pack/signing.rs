use std::fs;

use ed25519_compact::{PublicKey, Signature};
use oddsmith_pack::manifest::{SignedManifest, ThemeManifest};
use oddsmith_pack::{Cache, StudioKey};
use sha2::{Digest, Sha256};

use crate::support::*;

fn verified(text: &str) -> Option<ThemeManifest> {
    let signed: SignedManifest = serde_json::from_str(text).unwrap();
    let key = PublicKey::from_slice(&hex::decode(&signed.key).unwrap()).unwrap();
    let signature = Signature::from_slice(&hex::decode(&signed.signature).unwrap()).unwrap();
    key.verify(&signed.payload, &signature).ok().map(|()| serde_json::from_str(&signed.payload).unwrap())
}

#[test]
fn a_manifest_in_format_1_still_opens() {
    let manifest = verified(include_str!("../fixtures/manifest-v1.json")).unwrap();
    assert_eq!((manifest.format, manifest.symbols["RED"].label.as_str()), (1, "Red square"));
}

#[test]
fn the_signature_covers_every_file_that_is_written() {
    need_fonts!();
    let (folder, key) = (scratch("written"), StudioKey::generate());
    FIXTURE.write(&folder, &key).unwrap();
    let text = fs::read_to_string(folder.join("manifest.json")).unwrap();
    let manifest = verified(&text).unwrap();
    assert!(text.contains(&key.public_hex()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), manifest.files.len() + FIXTURE.aliases().len() + 1);
    for (path, entry) in &manifest.files {
        let bytes = fs::read(folder.join(path)).unwrap();
        assert_eq!((&hex::encode(Sha256::digest(&bytes)), bytes.len() as u64), (&entry.sha256, entry.bytes));
    }
    assert_eq!(verified(&text.replace("Red square", "Red circle")), None);
}

#[test]
fn writing_replaces_an_earlier_pack_and_nothing_else() {
    need_fonts!();
    let (folder, key) = (scratch("replaced"), StudioKey::generate());
    let mine = folder.join("mine.txt");
    fs::write(&mine, "mine").unwrap();
    assert!(FIXTURE.write(&folder, &key).unwrap_err().to_string().contains("new or empty folder"));

    let logo = &FIXTURE.manifest().lobby.png;
    fs::write(folder.join("manifest.json"), FIXTURE.signed_manifest(&key).replace(logo, "stale.png"))
        .unwrap();
    fs::write(folder.join("stale.png"), "").unwrap();
    FIXTURE.write(&folder, &key).unwrap();
    assert_eq!(
        [&mine, &folder.join(logo), &folder.join("stale.png")].map(|path| path.exists()),
        [true, true, false]
    );
}

#[test]
fn the_key_is_made_once_kept_private_and_never_replaced() {
    let path = scratch("key").join("new/studio.pem");
    let open = || StudioKey::open_or_create(&path).map(|key| key.public_hex());
    let racers =
        std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(open)).map(|racer| racer.join().unwrap()));
    assert!(racers.iter().all(|key| key.is_ok() && *key == open()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o777, 0o600);

    let pem = fs::read_to_string(&path).unwrap();
    fs::write(&path, format!("\u{feff}{}", pem.replace('\n', "\r\n"))).unwrap();
    assert_eq!(open(), racers[0]);
    fs::write(&path, &pem[..40]).unwrap();
    assert!(open().unwrap_err().to_string().contains("Restore it"));
    assert_eq!(fs::read_to_string(&path).unwrap(), pem[..40]);
}

#[test]
fn the_cache_gives_what_packing_gives_even_when_damaged() {
    need_fonts!();
    let folder = scratch("cache");
    let (cache, theme) = (Cache::at(&folder), fixture_theme());
    assert!(cache.pack(&theme).unwrap() == *FIXTURE, "packing twice gives the same bytes");
    let file =
        fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path().join(&FIXTURE.manifest().lobby.webp);
    let written = || fs::metadata(&file).unwrap().modified().unwrap();
    let first = written();
    assert!(cache.pack(&theme).unwrap() == *FIXTURE && written() == first, "a hit draws nothing");
    fs::write(&file, "damaged").unwrap();
    assert!(cache.pack(&theme).unwrap() == *FIXTURE);
    assert_eq!(cache.pack(&open(&[]).unwrap()).unwrap().manifest().symbols.keys().collect::<Vec<_>>(), ["A"]);
}
