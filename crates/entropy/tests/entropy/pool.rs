use std::collections::HashSet;
use std::time::{Duration, Instant};

use oddsmith_entropy::{EntropyPool, ErisConfig, POOL_BYTES};

use crate::stand_in::{KEY, StandIn, data, good_reply, reply};

fn wait_until(done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn assert_distinct_seeds(pool: &EntropyPool, count: usize) {
    assert_eq!((0..count).map(|_| pool.seed()).collect::<HashSet<_>>().len(), count);
}

#[test]
fn the_system_pool_starts_full_and_refills_itself() {
    let pool = EntropyPool::system().unwrap();
    assert_eq!(pool.stats().buffered, POOL_BYTES);
    assert_distinct_seeds(&pool, 79);
    wait_until(|| pool.stats().refills == 1);
    assert_eq!((pool.stats().buffered, pool.stats().seeds), (POOL_BYTES, 79));
}

#[test]
fn a_remote_pool_prefetches_with_its_key_and_refills_when_half_empty() {
    let source = StandIn::start(|number| Some(good_reply(number)));
    let pool = EntropyPool::with_eris(source.config()).unwrap();
    wait_until(|| pool.stats().buffered == POOL_BYTES);
    assert_distinct_seeds(&pool, 78);
    let [request] = &source.requests()[..] else { panic!("one fetch serves many seeds") };
    assert!(request.starts_with("GET /api/eris/invoke?size=5000 "), "{request}");
    assert!(request.contains(&format!("x-api-key: {KEY}")));
    pool.seed();
    wait_until(|| pool.stats().refills == 2);
    assert_eq!((pool.stats().buffered, pool.stats().unbuffered_seeds), (POOL_BYTES, 0));
}

#[test]
fn a_source_that_chooses_its_bytes_cannot_choose_the_seeds() {
    let source = StandIn::start(|_| Some(good_reply(1)));
    let [first, second] = [(); 2].map(|()| {
        let pool = EntropyPool::with_eris(source.config()).unwrap();
        wait_until(|| pool.stats().refills == 1);
        pool.seed()
    });
    assert_ne!(first, second);
}

#[test]
fn seeds_flow_while_a_fetch_hangs() {
    let source = StandIn::start(|_| None);
    let mut config = source.config();
    config.timeout = Duration::from_secs(3600);
    let pool = EntropyPool::with_eris(config).unwrap();
    wait_until(|| source.requests().len() == 1);
    assert_distinct_seeds(&pool, 1000);
    assert_eq!((pool.stats().unbuffered_seeds, pool.stats().failures), (1000, 0));
}

#[test]
fn a_slow_source_times_out_and_is_used_again_when_it_recovers() {
    let source = StandIn::start(|number| (number > 0).then(|| good_reply(number)));
    let mut config = source.config();
    config.timeout = Duration::from_millis(300);
    let pool = EntropyPool::with_eris(config).unwrap();
    wait_until(|| pool.stats().refills == 1);
    assert!(pool.stats().failures >= 1);
    assert_eq!(pool.stats().last_failure, None);
}

#[test]
fn every_bad_reply_is_named_without_the_key_and_play_goes_on() {
    let elsewhere = StandIn::start(|number| Some(good_reply(number)));
    for (answer, cause) in [
        (reply("401 Unauthorized", KEY), "refused the key"),
        (reply("500 Oops", KEY), "HTTP 500"),
        (reply(&format!("302 Found\r\nLocation: {}", elsewhere.url), ""), "HTTP 302"),
        (reply("200 OK", &format!("\"{KEY}\"")), "not JSON"),
        (reply("200 OK", r#"{"data":"!!"}"#), "not base64"),
        (reply("200 OK", &" ".repeat(2 << 20)), "larger than"),
        (data(&[1, 2, 3]), "fewer than"),
        (data(&[0; 5000]), "not random"),
        (data(&(0..64).collect::<Vec<_>>()), "same bytes"),
        (String::new(), "broke off"),
    ] {
        let source = StandIn::start(move |_| Some(answer.clone()));
        let pool = EntropyPool::with_eris(source.config()).unwrap();
        wait_until(|| pool.stats().failures > 0);
        assert_distinct_seeds(&pool, 10);
        let shown = format!("{pool:?} {:?}", source.config());
        assert!(shown.contains(cause) && !shown.contains(KEY), "{shown}");
    }
    assert_eq!(elsewhere.requests(), [""; 0], "a redirect must not carry the key away");
}

#[test]
fn a_bad_address_or_key_is_refused_at_the_start() {
    let source = StandIn::start(|number| Some(good_reply(number)));
    for (url, key, cause) in [("", KEY, "not a URL"), (&source.url, " ", "key"), (&source.url, "a\nb", "key")]
    {
        let error = EntropyPool::with_eris(ErisConfig::new(url, key)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
