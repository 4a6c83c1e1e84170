//! One run of the fuzzer: its seeds, its dictionary and its findings.

use std::path::PathBuf;
use std::sync::Mutex;
use std::{env, fs, panic};

use oddsmith_core::{Dice, Digest, Seed};
use serde_json::Value;

use crate::mutation::Mutator;
use crate::{TARGETS, Target};

/// The place and message of the first panic of the current input, on any thread.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

pub struct Campaign {
    target: Target,
    mutator: Mutator,
}

/// Where this run keeps its files.
pub fn folder() -> PathBuf {
    env::var_os("FUZZ_FOLDER").expect("start it with fuzz/run").into()
}

impl Campaign {
    pub fn prepare() -> Self {
        let name = env::var("FUZZ_TARGET").unwrap_or_default();
        let target = TARGETS.into_iter().find(|target| target.name == name);
        let target = target.unwrap_or_else(|| panic!("name one of {:?}", TARGETS.map(|target| target.name)));
        let seeds = (target.seeds)();
        for (index, seed) in seeds.iter().enumerate() {
            fs::write(folder().join(format!("corpus/seed-{index}")), seed).unwrap();
        }
        let examples: Vec<Value> =
            seeds.iter().filter_map(|seed| serde_json::from_slice(seed).ok()).collect();
        let mutator = Mutator::new(&examples);
        let entry = |word: &str| {
            let escaped: String = word.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
            format!("\"{escaped}\"\n")
        };
        let dictionary: String = mutator.keys().chain(target.words.split_whitespace()).map(entry).collect();
        fs::write(folder().join("dictionary"), dictionary).unwrap();
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            PANIC.lock().unwrap().get_or_insert((place, panic.to_string()));
        }));
        Self { target, mutator }
    }

    /// Keeps the shortest input for each place that panics, and goes on, so that one fault hides no other.
    pub fn test(&self, input: &[u8]) {
        let has_escaped = panic::catch_unwind(|| (self.target.test)(input)).is_err();
        let Some((place, message)) = PANIC.lock().unwrap().take() else { return };
        // A library's panic that the product catches has become a refusal.
        if !has_escaped && place.contains("registry") && self.target.name != "socket" {
            return;
        }
        let path = folder().join(format!("findings/panic-{:.12}", Digest::of(place.as_bytes()).to_string()));
        if !fs::metadata(&path).is_ok_and(|kept| kept.len() <= input.len() as u64) {
            fs::write(&path, input).unwrap();
            fs::write(path.with_extension("txt"), message).unwrap();
        }
    }

    /// Most changes of bytes break JSON, so three times in four JSON is changed as a tree.
    pub fn mutated(&self, input: &[u8], seed: u32) -> Option<String> {
        let mut dice = Dice::new(&Seed::from(u64::from(seed)));
        let value = dice.chance(3, 4).then(|| serde_json::from_slice(input).ok())??;
        Some(self.mutator.mutated(&value, &mut dice).to_string())
    }
}
