//! Names that are safe to show to other players: no markup, formula, link, invisible text or change of direction.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::engine::Reply;
use crate::wire::ProblemCode;

const LONGEST: usize = 20;
/// More marks on one letter than any script needs would spill over the lines around it.
const MOST_MARKS: usize = 3;

/// Letters and marks by their category, which draw nothing.
fn is_blank(letter: char) -> bool {
    matches!(letter, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}')
        || matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// The name as it is stored: in compatibility form, with single spaces.
pub(super) fn clean(typed: &str) -> Reply<String> {
    let normal: String = typed.nfkc().collect();
    let letters: Vec<char> = normal.split_whitespace().collect::<Vec<_>>().join(" ").chars().collect();
    let is_allowed = |&letter: &char| {
        (letter.is_alphanumeric() || is_combining_mark(letter) || " -_'’".contains(letter))
            && !is_blank(letter)
    };
    let is_fit = letters.len() <= LONGEST
        && letters.first().is_some_and(|&first| first.is_alphanumeric() && !is_combining_mark(first))
        && letters.iter().all(is_allowed)
        && !letters.windows(MOST_MARKS + 1).any(|run| run.iter().all(|&letter| is_combining_mark(letter)));
    if is_fit {
        return Ok(letters.into_iter().collect());
    }
    Err(ProblemCode::BadRequest.because(format!(
        "a name is 1 to {LONGEST} letters, digits, spaces, hyphens, underscores and apostrophes, \
         and begins with a letter or a digit"
    )))
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn names_in_any_script_are_kept_and_tidied() {
        for (typed, stored) in [
            ("  Zoe\u{308}\t O’Neil ", "Zoë O’Neil"),
            ("ليلى", "ليلى"),
            ("प्रिया", "प्रिया"),
            ("ｘ_9-明", "x_9-明"),
        ] {
            assert_eq!(clean(typed).unwrap(), stored);
        }
    }

    #[test]
    fn names_that_could_mislead_are_refused() {
        let stacked = format!("x{}", "\u{338}".repeat(6));
        for typed in [
            "",
            " ",
            "<b>x</b>",
            "=1+1",
            "-2",
            "spam.example",
            "a\u{202e}b",
            "a\u{200b}",
            "a\0",
            "\u{3164}",
            "\u{301}a",
            &stacked,
            &"a".repeat(21),
            "\u{fdfa}\u{fdfa}",
        ] {
            assert!(clean(typed).is_err(), "{typed:?} was accepted");
        }
    }
}
