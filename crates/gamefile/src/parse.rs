//! From text to [`Node`]s.

use std::collections::BTreeSet;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use crate::problem::MAX_PROBLEMS;
use crate::{Data, Member, Node, Problem, Problems, Source, Span, quoted};

/// The deepest nesting that is read. The parser's own limit is far higher, and keeps the stack safe.
const MAX_DEPTH: usize = 32;

impl Source {
    /// Parses the text as JSON that may have comments and trailing commas.
    pub fn parse(&self) -> Result<Node, Problems> {
        self.parse_or_advise("write a JSON object, from { to }")
    }

    /// As [`parse`](Self::parse), with this fix for a file that holds no value.
    #[doc(hidden)]
    pub fn parse_or_advise(&self, if_empty: &str) -> Result<Node, Problems> {
        parse(&self.text, if_empty).map_err(|problems| Problems::new(self.clone(), problems))
    }
}

fn span_of(ranged: &impl Ranged) -> Span {
    Span { start: ranged.start(), end: ranged.end() }
}

fn parse(text: &str, if_empty: &str) -> Result<Node, Vec<Problem>> {
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_single_quoted_strings: true,
        allow_loose_object_property_names: true,
        allow_missing_commas: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options)
        .map_err(|error| vec![syntax_problem(text, &error)])?;
    let empty = || vec![Problem::error(None, "the file is empty", if_empty)];
    let mut problems = Vec::new();
    let node = convert(parsed.value.ok_or_else(empty)?, 1, &mut problems);
    if problems.is_empty() { Ok(node) } else { Err(problems) }
}

fn convert(value: ast::Value<'_>, depth: usize, problems: &mut Vec<Problem>) -> Node {
    let span = span_of(&value);
    let data = match value {
        _ if problems.len() >= MAX_PROBLEMS => Data::Null,
        _ if depth > MAX_DEPTH => {
            problems.push(too_deep(span));
            Data::Null
        }
        ast::Value::NullKeyword(_) => Data::Null,
        ast::Value::BooleanLit(literal) => Data::Bool(literal.value),
        ast::Value::NumberLit(literal) => Data::Number(literal.value.to_owned()),
        ast::Value::StringLit(literal) => Data::Text(literal.value.into_owned()),
        ast::Value::Array(array) => {
            Data::List(array.elements.into_iter().map(|item| convert(item, depth + 1, problems)).collect())
        }
        ast::Value::Object(object) => {
            let mut seen = BTreeSet::new();
            let members = object.properties.into_iter().map(|property| {
                let key_span = span_of(&property.name);
                let key = property.name.into_string();
                if problems.len() < MAX_PROBLEMS && !seen.insert(key.clone()) {
                    let message =
                        format!("{} is given twice, so it is unclear which one counts", quoted(&key));
                    problems.push(Problem::error(key_span, message, "remove one of them"));
                }
                Member { key, key_span, value: convert(property.value, depth + 1, problems) }
            });
            Data::Object(members.collect())
        }
    };
    Node { span, data }
}

fn too_deep(span: Span) -> Problem {
    Problem::error(span, format!("values are nested more than {MAX_DEPTH} deep"), "remove the extra brackets")
}

fn syntax_problem(text: &str, error: &ParseError) -> Problem {
    let span = Span { start: error.range().start, end: error.range().end };
    let rest = text.get(span.start..).unwrap_or_default();
    let fix = match error.kind() {
        ParseErrorKind::NestingDepthExceeded => return too_deep(span),
        _ if rest.starts_with(['“', '”', '‘', '’', '„', '«']) => {
            "use straight quotes (\"), not typographic ones"
        }
        _ if rest.starts_with('#') => "start a comment with //",
        ParseErrorKind::ExpectedComma => "add a comma here, or close the list or object that ends here",
        ParseErrorKind::ExpectedColonAfterObjectKey => {
            "write each field as \"name\": value, and numbers with a point and no thousands separator"
        }
        ParseErrorKind::UnexpectedWord => {
            "put text in double quotes, and write true, false and null in lower case"
        }
        ParseErrorKind::UnexpectedComma => "remove the extra comma",
        ParseErrorKind::UnterminatedArray => "close this list with ]",
        ParseErrorKind::UnterminatedObject => "close this object with }",
        ParseErrorKind::UnterminatedCommentBlock => "close this comment with */",
        ParseErrorKind::MultipleRootJsonValues => "keep everything inside one pair of braces",
        ParseErrorKind::String(_) => "close the text with \", and write a backslash as \\\\",
        ParseErrorKind::BareDecimalPointNumbersNotAllowed
        | ParseErrorKind::HexadecimalNumbersNotAllowed
        | ParseErrorKind::UnaryPlusNumbersNotAllowed
        | ParseErrorKind::NonFiniteNumbersNotAllowed => "write a plain number, such as 5 or 0.5",
        _ => "check the brackets, quotes and commas here and just before",
    };
    Problem::error(span, format!("this is not JSON: {}", error.kind().to_string().to_lowercase()), fix)
}
