//! The wording of syntax errors.

use tcc_diagnostics::{Diagnostic, Span};

use super::{combinators::State, hints::hint};
use crate::{
    CHAIN_LIMIT,
    token::{Cursor, Kind},
    too_deep,
};

/// Why a statement or member was abandoned. It is put into words late, as speculation discards most.
pub struct Failure<'a> {
    pub at: Cursor<'a>,
    pub problem: Problem<'a>,
}

pub enum Problem<'a> {
    Expected(&'static str),
    Unclosed {
        opener: Cursor<'a>,
        close: &'static str,
        is_list: bool,
    },
    /// Something more follows a whole statement or member on its line.
    Unseparated,
    TooDeep,
    TooLong,
    Other(Diagnostic),
}

impl Failure<'_> {
    /// Such a failure ends the parse: all that is around it would only fail again.
    pub fn is_past_a_limit(&self) -> bool {
        matches!(self.problem, Problem::TooDeep | Problem::TooLong)
    }
}

impl<'a> State<'a> {
    /// Reports and clears the failure, if there is one in the item that begins at `start`, and says where it was.
    pub fn report_failure(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        let Failure { at, problem } = self.failure.take()?;
        let is_known = at.kind == Kind::Invalid || (at.kind == Kind::End && at.previous().kind == Kind::Invalid);
        if self.last_failure.replace(at.index) != Some(at.index) && !is_known {
            self.diagnostics.push(explain(start, at, problem));
        }
        Some(at)
    }
}

fn explain(start: Cursor<'_>, at: Cursor<'_>, problem: Problem<'_>) -> Diagnostic {
    match problem {
        Problem::Other(diagnostic) => diagnostic,
        Problem::TooDeep => too_deep(at.span),
        Problem::TooLong => Diagnostic::error(at.span, format!("this chain has more than {CHAIN_LIMIT} links"))
            .with_help("break it into parts"),
        Problem::Expected("a statement") | Problem::Unseparated if is_unmatched_closer(at) => {
            Diagnostic::error(at.span, format!("this '{}' closes nothing", at.text))
                .with_help("delete it, or add the opening bracket that is missing before it")
        }
        Problem::Expected(wanted) => expected(wanted, start, at),
        Problem::Unclosed { opener, close, is_list } => {
            let error = expected(&format!("{}'{close}'", if is_list { "',' or " } else { "" }), start, at);
            let label = format!("this '{}' is never closed", opener.text);
            if opener.partner == 0 { error.with_label(opener.span, label) } else { error }
        }
        Problem::Unseparated => {
            let mut error = expected("the end of the statement", start, at);
            error.help.get_or_insert_with(|| "put each statement on its own line, or separate them with ';'".into());
            error
        }
    }
}

fn is_unmatched_closer(at: Cursor<'_>) -> bool {
    matches!(at.text, ")" | "]" | "}") && at.partner == 0
}

fn expected(wanted: &str, start: Cursor<'_>, at: Cursor<'_>) -> Diagnostic {
    let message = format!("expected {wanted}, found {}", at.describe());
    Diagnostic { help: hint(start, at, wanted), ..Diagnostic::error(at.span, message) }
}

pub fn concurrency(at: Cursor<'_>) -> Diagnostic {
    Diagnostic::unsupported(at.span, format_args!("concurrency ('{}')", at.text))
}

pub fn parameter_packs(at: Cursor<'_>) -> Diagnostic {
    Diagnostic::unsupported(at.span, "parameter packs")
}

pub fn parameter_attribute(at: Cursor<'_>) -> Diagnostic {
    match at.next().text {
        name @ ("escaping" | "autoclosure") => Diagnostic::error(at.span, format!("'@{name}' goes before the type"))
            .with_help(format!("write 'name: @{name} Type'")),
        _ => Diagnostic::unsupported(at.span, "property wrappers and result builders on parameters"),
    }
}

pub fn unknown_directive(at: Cursor<'_>) -> Diagnostic {
    match at.text {
        "#selector" | "#keyPath" => Diagnostic::unsupported(at.span, format_args!("Objective-C ('{}')", at.text)),
        "#sourceLocation" | "#dsohandle" => Diagnostic::unsupported(at.span, format_args!("'{}'", at.text)),
        "#available" | "#unavailable" => {
            Diagnostic::error(at.span, format!("'{}' can only be a condition of 'if', 'guard' or 'while'", at.text))
        }
        "#include" | "#define" | "#ifdef" | "#ifndef" | "#pragma" | "#import" | "#elif" => {
            Diagnostic::error(at.span, format!("Swift has no '{}'", at.text))
                .with_help("it has 'import', and '#if', '#elseif', '#else' and '#endif'")
        }
        _ => Diagnostic::unsupported(at.span, format_args!("macros ('{}')", at.text)),
    }
}

pub fn misplaced_branches(span: Span) -> Diagnostic {
    Diagnostic::error(span, "an 'if' or 'switch' expression can only be returned, thrown or assigned")
        .with_help("give it a name with 'let' first, or use '? :'")
}
