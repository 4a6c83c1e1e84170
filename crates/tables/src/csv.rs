//! Delimited text in any encoding that a spreadsheet saves.
//!
//! The fields are split here because messages need the row numbers that a spreadsheet shows, blank lines
//! included, and because an unclosed quote must be an error.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::sheet::{Cell, MAX_CELLS, Result, Stored, TableError, too_many_cells};

fn decode(place: &str, bytes: &[u8]) -> Result<String> {
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes.len() / 6 {
        many if zeros(1) > many.max(zeros(0) * 2) => (UTF_16LE, 0),
        many if zeros(0) > many.max(zeros(1) * 2) => (UTF_16BE, 0),
        _ if std::str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    let is_binary =
        |text: &str| text.chars().filter(|c| matches!(c, '\0'..='\u{8}')).count() * 10 > text.len() + 20;
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
        Some(text) if !is_binary(&text) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => {
            Err(TableError::new(place, "it is not readable as text", "save it as CSV in UTF-8, or as .xlsx"))
        }
    }
}

/// Commas also turn up in numbers and titles, so another separator wins if it is on half as many lines.
fn guess_separator(text: &str) -> char {
    let lines_with = |separator: char| {
        let unquoted = |line: &&str| line.trim().split('"').step_by(2).any(|part| part.contains(separator));
        text.lines().take(1000).filter(unquoted).count()
    };
    let commas = lines_with(',');
    // A tab next to a comma or semicolon is only a stray space.
    let padded =
        [",\t", ";\t"].iter().any(|pair| text.matches(pair).count() * 2 > text.matches('\t').count());
    let others = ['|', ';', '\t'].into_iter().filter(|&separator| separator != '\t' || !padded);
    others
        .max_by_key(|&other| lines_with(other))
        .filter(|&other| lines_with(other) * 2 > commas)
        .unwrap_or(',')
}

/// The separator and the filled cells.
pub(crate) fn read(place: &str, bytes: &[u8]) -> Result<(char, Vec<Cell>)> {
    let text = decode(place, bytes)?;
    let (first_line, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let declared = first_line.trim_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let (separator, text) = declared.map_or_else(|| (guess_separator(&text), &*text), |found| (found, rest));

    let mut cells = Vec::new();
    let (mut row, mut column, mut field, mut quoted) = (0, 0, String::new(), false);
    let mut chars = text.chars().chain(['\n']).peekable();
    while let Some(c) = chars.next() {
        match c {
            '"' if quoted && chars.next_if_eq(&'"').is_some() => field.push('"'),
            '"' if quoted => quoted = false,
            '"' if field.is_empty() => quoted = true,
            _ if !quoted && (c == separator || c == '\n') => {
                let cell = Cell::new(row, column, &std::mem::take(&mut field), Stored::Text);
                let is_code_fence = column == 0 && cell.text.starts_with("```");
                if !cell.is_blank() && !is_code_fence {
                    cells.push(cell);
                }
                if cells.len() > MAX_CELLS {
                    return Err(too_many_cells(place));
                }
                (row, column) = if c == '\n' { (row + 1, 0) } else { (row, column + 1) };
            }
            _ if field.is_empty() && c.is_whitespace() => {}
            _ => field.push(c),
        }
    }
    if quoted {
        let place = format!("{place}, cell {}", Cell::new(row, column, "", Stored::Text).address());
        return Err(TableError::new(&place, "a quote opens here and never closes", "close it or remove it"));
    }
    Ok((separator, cells))
}
