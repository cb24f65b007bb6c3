//! `#if`, `#warning` and `#error`. They are dealt with among the tokens, so they work alike around statements,
//! members, cases, attributes and member accesses.

use std::mem;

use tcc_diagnostics::{Diagnostic, Span};

use crate::{
    ast::{Expr, ExprKind, Infix},
    grammar,
    lexer::Lexed,
    token::{Cursor, Fixity, Gap, Kind, Token, pair_brackets},
};

/// What `swift(...)` compares with: the version that Swift 6.0 reports in language mode 5.
const LANGUAGE_VERSION: [u32; 3] = [5, 10, 0];
const COMPILER_VERSION: [u32; 3] = [6, 0, 3];

/// Removes the directives and the inactive code, with the lexer's complaints about that code.
pub fn apply(lexed: &mut Lexed<'_>, text: &str) {
    if !lexed.tokens.iter().any(is_directive) {
        return;
    }
    pair_brackets(&mut lexed.tokens);
    let mut filter = Filter { lexed, text, open: Vec::new(), inactive: Vec::new(), diagnostics: Vec::new() };
    let tokens = filter.active_tokens();
    let Filter { inactive, mut diagnostics, .. } = filter;
    lexed.tokens = tokens;
    lexed.diagnostics.retain(|diagnostic| {
        let after = inactive.partition_point(|span| span.start <= diagnostic.span.start);
        after == 0 || inactive[after - 1].end <= diagnostic.span.start
    });
    lexed.diagnostics.append(&mut diagnostics);
}

fn is_directive(token: &Token<'_>) -> bool {
    token.kind == Kind::Directive
        && matches!(token.text, "#if" | "#elseif" | "#else" | "#endif" | "#warning" | "#error")
}

/// An `#if` whose `#endif` has not come yet.
struct Conditional {
    span: Span,
    is_active: bool,
    /// No later branch can be active.
    is_decided: bool,
    has_else: bool,
}

struct Filter<'l, 'a> {
    lexed: &'l Lexed<'a>,
    text: &'l str,
    open: Vec<Conditional>,
    /// The dropped tokens, in order.
    inactive: Vec<Span>,
    diagnostics: Vec<Diagnostic>,
}

impl<'l, 'a> Filter<'l, 'a> {
    fn is_active(&self) -> bool {
        self.open.last().is_none_or(|conditional| conditional.is_active)
    }

    fn active_tokens(&mut self) -> Vec<Token<'a>> {
        let all = &self.lexed.tokens;
        let mut kept = Vec::with_capacity(all.len());
        let (mut index, mut skipped) = (0, Gap::None);
        while let Some(token) = all.get(index) {
            if is_directive(token) {
                index = self.directive(Cursor::new(all, index)).index;
                skipped = Gap::Directive;
                continue;
            }
            if self.is_active() || token.kind == Kind::End {
                kept.push(Token { partner: 0, gap: token.gap.max(mem::replace(&mut skipped, Gap::None)), ..*token });
            } else {
                self.inactive.push(token.span);
            }
            index += 1;
        }
        if let Some(unclosed) = self.open.last() {
            self.diagnostics.push(Diagnostic::error(unclosed.span, "this '#if' never ends").with_help("add '#endif'"));
        }
        kept
    }

    /// Gives the first token after the directive.
    fn directive(&mut self, at: Cursor<'l>) -> Cursor<'l> {
        if matches!(at.text, "#warning" | "#error") {
            return self.message(at);
        }
        let end = if matches!(at.text, "#if" | "#elseif") { end_of_condition(at.next()) } else { at.next() };
        if at.text == "#if" {
            self.open.push(Conditional {
                span: at.span,
                is_active: false,
                is_decided: !self.is_active(),
                has_else: false,
            });
        }
        let Some(mut conditional) = self.open.pop() else {
            self.diagnostics.push(Diagnostic::error(at.span, format!("found '{}' with no '#if' before it", at.text)));
            return end;
        };
        if at.text == "#endif" {
            return end;
        }
        if conditional.has_else {
            let error = Diagnostic::error(at.span, format!("expected '#endif' after '#else', found '{}'", at.text));
            self.diagnostics.push(error);
        }
        conditional.has_else |= at.text == "#else";
        conditional.is_active = !conditional.is_decided && (at.text == "#else" || self.condition(at.next(), end));
        conditional.is_decided |= conditional.is_active;
        self.open.push(conditional);
        end
    }

    fn message(&mut self, at: Cursor<'l>) -> Cursor<'l> {
        let (open, text) = (at.next(), at.next().next());
        if self.is_active() {
            self.diagnostics.push(match (open.text, text.kind, text.next().text) {
                ("(", Kind::String(index), ")") => {
                    let report = if at.text == "#error" { Diagnostic::error } else { Diagnostic::warning };
                    report(text.span, self.lexed.strings[index as usize].to_string())
                }
                _ => Diagnostic::error(at.span, format!("expected a plain string in parentheses after '{}'", at.text)),
            });
        }
        if open.text == "(" { open.after_group() } else { open }
    }

    fn condition(&mut self, start: Cursor<'l>, end: Cursor<'l>) -> bool {
        let mut tokens = self.lexed.tokens[start.index..end.index].to_vec();
        let span = end.previous().span;
        tokens.push(Token { kind: Kind::End, text: "", span: Span { start: span.end, ..span }, partner: 0, ..*end });
        let mut parsed = grammar::compilation_condition(&tokens, &self.lexed.strings);
        self.diagnostics.append(&mut parsed.diagnostics);
        let value = parsed.tree.map_or(Ok(false), |condition| evaluate(&condition, self.text));
        value.unwrap_or_else(|error| {
            self.diagnostics.push(error);
            false
        })
    }
}

/// A condition ends with its line, unless an operator joins it to the next.
fn end_of_condition(mut at: Cursor<'_>) -> Cursor<'_> {
    let is_infix = |at: Cursor<'_>| at.kind == Kind::Operator(Fixity::Infix);
    while at.kind != Kind::End && (!at.starts_line() || is_infix(at) || is_infix(at.previous())) {
        at = at.after_group();
    }
    at
}

fn evaluate(condition: &Expr, text: &str) -> Result<bool, Diagnostic> {
    let invalid = || {
        Diagnostic::error(condition.span, "this is not a condition that '#if' can test")
            .with_help("combine flags and tests such as os(Linux), swift(>=5.9) and canImport(Glibc) with !, && and ||")
    };
    match &*condition.kind {
        ExprKind::Bool(value) => Ok(*value),
        // No flag is ever defined.
        ExprKind::Name(_) => Ok(false),
        ExprKind::Paren(inner) => evaluate(inner, text),
        ExprKind::Prefix(operator, operand) if operator.name == "!" => Ok(!evaluate(operand, text)?),
        ExprKind::Sequence(first, rest) => {
            let (mut any, mut all) = (false, evaluate(first, text)?);
            for infix in rest {
                match infix {
                    Infix::Operator(operator, right) if operator.name == "&&" => all &= evaluate(right, text)?,
                    Infix::Operator(operator, right) if operator.name == "||" => {
                        (any, all) = (any || all, evaluate(right, text)?)
                    }
                    _ => return Err(invalid()),
                }
            }
            Ok(any || all)
        }
        ExprKind::Call(test, args) if !args.is_empty() => {
            platform_test(&text[test.span.range()], &text[args[0].value.span.range()]).ok_or_else(invalid)
        }
        _ => Err(invalid()),
    }
}

fn platform_test(test: &str, argument: &str) -> Option<bool> {
    Some(match test {
        "os" => argument == "Linux",
        "arch" => argument == "x86_64",
        "_endian" => argument == "little",
        "_pointerBitWidth" => argument == "_64",
        "_runtime" => argument == "_Native",
        "canImport" => matches!(argument, "Swift" | "Foundation" | "Glibc"),
        "hasAttribute" => matches!(
            argument,
            "tailrec"
                | "inline"
                | "inlinable"
                | "discardableResult"
                | "main"
                | "propertyWrapper"
                | "frozen"
                | "available"
                | "usableFromInline"
                | "dynamicMemberLookup"
                | "retroactive"
        ),
        "hasFeature" | "targetEnvironment" => false,
        "swift" => version_test(LANGUAGE_VERSION, argument)?,
        "compiler" => version_test(COMPILER_VERSION, argument)?,
        _ => return None,
    })
}

fn version_test(ours: [u32; 3], test: &str) -> Option<bool> {
    let (at_least, version) = match test.strip_prefix(">=") {
        Some(version) => (true, version),
        None => (false, test.strip_prefix('<')?),
    };
    let version: Vec<u32> = version.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    Some((ours[..] >= version[..]) == at_least)
}
