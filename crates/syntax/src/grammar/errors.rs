//! The wording of syntax errors.

use std::iter;

use tcc_diagnostics::{Diagnostic, Span};

use super::combinators::State;
use crate::{
    CHAIN_LIMIT,
    token::{Cursor, Fixity, Kind},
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
    },
    /// Something more follows a whole statement or member on its line.
    Unseparated,
    TooDeep,
    Other(Diagnostic),
}

impl<'a> State<'a> {
    /// Reports and clears the failure, if there is one, and says where it was.
    pub fn report_failure(&mut self) -> Option<Cursor<'a>> {
        let Failure { at, problem } = self.failure.take()?;
        let is_known = at.kind == Kind::Invalid || (at.kind == Kind::End && at.previous().kind == Kind::Invalid);
        if self.last_failure.replace(at.index) != Some(at.index) && !is_known {
            self.diagnostics.push(explain(at, problem));
        }
        Some(at)
    }
}

fn explain(at: Cursor<'_>, problem: Problem<'_>) -> Diagnostic {
    let (error, fallback) = match problem {
        Problem::Other(diagnostic) => return diagnostic,
        Problem::TooDeep => return too_deep(at.span),
        Problem::Expected(wanted) => (expected(wanted, at), reserved_word_help(wanted, at)),
        Problem::Unclosed { opener, close } => {
            let wanted = if close == "}" { "'}'".to_owned() } else { format!("',' or '{close}'") };
            let mut error = expected(&wanted, at);
            if opener.partner == 0 {
                let (span, is_sure) = misaligned_brace(opener).map_or((opener.span, true), |span| (span, false));
                let verdict = if is_sure { "is never closed" } else { "looks unclosed, going by the indentation" };
                error = error.with_label(span, format!("this '{}' {verdict}", opener.text));
            }
            (error, None)
        }
        Problem::Unseparated => (
            Diagnostic::error(at.span, format!("expected the end of the statement, found {}", at.describe())),
            Some("put each statement on its own line, or separate them with ';'".to_owned()),
        ),
    };
    Diagnostic { help: habit_help(at).or(fallback), ..error }
}

/// A missing `}` makes each brace around it take the next one's. This finds the innermost to do so, after `unclosed`.
fn misaligned_brace(unclosed: Cursor<'_>) -> Option<Span> {
    let closers = iter::successors(Some(unclosed), |at| (at.kind != Kind::End).then(|| at.next()));
    closers
        .filter(|at| unclosed.text == "{" && at.text == "}" && at.partner > 0 && at.starts_line())
        .map(|closer| (closer.opener(), closer))
        .find(|(opener, closer)| closer.indent < opener.indent)
        .map(|(opener, _)| opener.span)
}

fn expected(wanted: &str, at: Cursor<'_>) -> Diagnostic {
    Diagnostic::error(at.span, format!("expected {wanted}, found {}", at.describe()))
}

fn reserved_word_help(wanted: &str, at: Cursor<'_>) -> Option<String> {
    (wanted.contains("name") && at.kind == Kind::Keyword && at.text != "_" && !at.starts_line())
        .then(|| format!("to use a keyword as a name, put it in backticks: `{}`", at.text))
}

/// Recognises slips of spacing, and the habits of other languages.
fn habit_help(at: Cursor<'_>) -> Option<String> {
    let before = at.previous();
    let help = match (before.text, at.text) {
        ("?", _) if before.touches_previous() && !at.touches_previous() => {
            "the '?' of a conditional needs a space before it"
        }
        ("function" | "fn" | "def" | "fun", _) if at.is_name() => "a function is declared with 'func'",
        ("const" | "val", _) if at.is_name() => "a constant is declared with 'let'",
        ("int" | "double" | "float" | "bool" | "char" | "string" | "String" | "Int", _) if at.is_name() => {
            "the type goes after the name: 'var name: Type'"
        }
        ("new", _) if at.is_name() => "an instance is made without 'new': 'Type()'",
        ("elif" | "elseif" | "elsif", _) | (_, "elif" | "elseif" | "elsif") => "write 'else if'",
        (_, "and") => "write '&&'",
        (_, "or") => "write '||'",
        ("not", _) => "write '!'",
        (_, "extends" | "implements") => "write ':' before a superclass or protocols",
        (_, "else") if at.starts_line() || before.text == "}" => "'else' must follow the block of an 'if'",
        (_, "throws" | "rethrows") => "'throws' goes after the parameters, before '->'",
        (",", ")") => "delete the last comma",
        _ if matches!(at.kind, Kind::Operator(Fixity::Prefix)) && !at.starts_line() && !before.is_operator() => {
            return Some(format!(
                "to use '{}' between two values, put a space on both sides of it, or on neither",
                at.text
            ));
        }
        _ if matches!(before.kind, Kind::Operator(Fixity::Postfix)) && !matches!(before.text, "?" | "!" | ">") => {
            "an operator between two values needs a space on both sides, or on neither"
        }
        _ => return None,
    };
    Some(help.to_owned())
}

pub fn concurrency(at: Cursor<'_>) -> Diagnostic {
    Diagnostic::unsupported(at.span, format_args!("concurrency ('{}')", at.text))
}

pub fn parameter_packs(at: Cursor<'_>) -> Diagnostic {
    Diagnostic::unsupported(at.span, "parameter packs")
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

pub fn chain_too_long(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this chain has more than {CHAIN_LIMIT} links")).with_help("break it into parts")
}
