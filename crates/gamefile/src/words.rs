//! Users' words in messages.

/// A user's text, made safe and short enough for a message.
pub fn quoted(text: &str) -> String {
    let short: String = text.chars().take(60).collect();
    format!("{short:?}{}", if short.len() < text.len() { "…" } else { "" })
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |text: &str| {
        text.chars().take(100).filter(|c| !"_- ".contains(*c)).collect::<String>().to_lowercase()
    };
    let word = fold(word);
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let overlaps =
            word.len().min(candidate.len()) >= 3 && (word.contains(&candidate) || candidate.contains(&word));
        let most = word.len().max(candidate.len()) / 3;
        let may_be_near = overlaps || word.chars().count().abs_diff(candidate.chars().count()) <= most;
        let edits = may_be_near.then(|| strsim::damerau_levenshtein(&word, &candidate))?;
        (edits <= most || overlaps).then_some(edits)
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min()
        .map(|(_, name)| name)
}
