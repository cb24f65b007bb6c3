//! `#if`, `#warning` and `#error`. They are dealt with among the tokens, so they work alike around statements,
//! members, cases, attributes and member accesses.

mod conditions;

use std::mem;

use tcc_diagnostics::{Diagnostic, Span};

use crate::{
    grammar,
    lexer::Lexed,
    token::{Cursor, Fixity, Gap, Kind, Token, pair_brackets},
};

/// Removes the directives and the inactive code, with the lexer's complaints about that code.
pub fn apply(lexed: &mut Lexed<'_>, text: &str) {
    if !lexed.tokens.iter().any(is_directive) {
        return;
    }
    pair_brackets(&mut lexed.tokens);
    let (open, brackets, inactive, diagnostics) = Default::default();
    let mut filter = Filter { lexed, text, open, brackets, inactive, diagnostics };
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
    /// How many brackets are open around it.
    depth: usize,
}

struct Filter<'l, 'a> {
    lexed: &'l Lexed<'a>,
    text: &'l str,
    open: Vec<Conditional>,
    /// The brackets that are open in the active code.
    brackets: Vec<&'a str>,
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
                match token.text {
                    "(" | "[" | "{" => self.brackets.push(token.text),
                    ")" | "]" | "}" => drop(self.brackets.pop()),
                    _ => {}
                }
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
        let is_alone = matches!(at.text, "#else" | "#endif") && at.next().starts_line();
        let end = if is_alone { at.next() } else { end_of_condition(at.next()) };
        if at.text == "#if" {
            self.open.push(Conditional {
                span: at.span,
                is_active: false,
                is_decided: !self.is_active(),
                has_else: false,
                depth: self.brackets.len(),
            });
        }
        let Some(mut conditional) = self.open.pop() else {
            self.diagnostics.push(Diagnostic::error(at.span, format!("found '{}' with no '#if' before it", at.text)));
            return end;
        };
        if let Some(error) = self.misplacement(at, end, &conditional) {
            self.diagnostics.push(error);
        }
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

    /// Dropping tokens would give these a meaning, but Swift's `#if` encloses only whole parts of the tree.
    fn misplacement(&self, at: Cursor<'_>, end: Cursor<'_>, conditional: &Conditional) -> Option<Diagnostic> {
        let next = at.next();
        let is_in_list = matches!(self.brackets.last(), Some(&("(" | "[")));
        let (span, message, help) = match at.text {
            "#else" if next.continues_with("if") => (next.span, "'if' cannot follow '#else'", "write '#elseif'"),
            "#else" | "#endif" if !next.starts_line() => {
                (next.span, "nothing can follow this directive on its line", "break the line here")
            }
            "#if" if is_in_list && self.is_active() && end.text != "." && !is_directive(&end) => {
                (at.span, "'#if' cannot choose among elements or arguments", "put it around the whole statement")
            }
            _ if conditional.is_active && conditional.depth != self.brackets.len() => {
                (at.span, "the brackets before this directive do not balance", "enclose only whole statements")
            }
            _ => return None,
        };
        Some(Diagnostic::error(span, message).with_help(help))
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
        let value = parsed.tree.map_or(Ok(false), |condition| conditions::evaluate(&condition, self.text));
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
