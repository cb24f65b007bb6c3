//! The tokens of one line of SIL.

use logos::Logos;
use tcc_diagnostics::{Diagnostic, Span};

use super::names::unquote;

pub(super) type Parsed<T> = Result<T, Diagnostic>;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r]+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
pub(super) enum Kind {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex(r"-?[0-9]+(\.[0-9]+)?(e-?[0-9]+)?|0x[0-9a-f]+")]
    Number,
    #[regex(r#""([^"\\]|\\.)*""#)]
    Quoted,
    #[regex(r"[%@$&.,:=(){}\[\]]|->")]
    Mark,
}

#[derive(Clone, Copy)]
struct Token<'t> {
    kind: Kind,
    text: &'t str,
    span: Span,
}

/// A position in a line that is not blank.
#[derive(Clone)]
pub(super) struct Cursor<'t> {
    tokens: Vec<Token<'t>>,
    next: usize,
}

impl<'t> Cursor<'t> {
    /// `start` is an empty span at the line's first byte.
    pub fn new(line: &'t str, start: Span) -> Parsed<Option<Self>> {
        let mut tokens = Vec::new();
        for (kind, range) in Kind::lexer(line).spanned() {
            let span = Span { start: start.start + range.start as u32, end: start.start + range.end as u32, ..start };
            let kind = kind.map_err(|()| Diagnostic::error(span, "unexpected character"))?;
            tokens.push(Token { kind, text: &line[range], span });
        }
        Ok((!tokens.is_empty()).then_some(Self { tokens, next: 0 }))
    }

    /// Of the whole line.
    pub fn span(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len() - 1].span)
    }

    pub fn first(&self) -> &'t str {
        self.tokens[0].text
    }

    /// The text of the next token, or nothing at the end.
    pub fn peek(&self) -> &'t str {
        self.tokens.get(self.next).map_or("", |token| token.text)
    }

    pub fn is_at(&self, kind: Kind) -> bool {
        self.tokens.get(self.next).is_some_and(|token| token.kind == kind)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("'{text}'"))) }
    }

    /// Steps over a comma, so that operands read as `line.comma()?.value()`.
    pub fn comma(&mut self) -> Parsed<&mut Self> {
        self.expect(",").map(|()| self)
    }

    pub fn end(&self) -> Parsed<()> {
        if self.next == self.tokens.len() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let span = self.tokens.get(self.next).map_or(self.span().last_byte(), |token| token.span);
        Diagnostic::error(span, format!("expected {what}"))
    }

    /// An error about the token just read.
    pub fn unknown(&self, what: &str) -> Diagnostic {
        let token = self.tokens[self.next - 1];
        Diagnostic::error(token.span, format!("unknown {what} {}", token.text))
    }

    /// Reads the next token if `read` can make something of its text.
    pub fn read<T>(&mut self, what: &str, read: impl FnOnce(&'t str) -> Option<T>) -> Parsed<T> {
        let value = read(self.peek()).ok_or_else(|| self.expected(what))?;
        self.next += 1;
        Ok(value)
    }

    pub fn word(&mut self) -> Parsed<&'t str> {
        let is_word = self.is_at(Kind::Word);
        self.read("a word", |text| is_word.then_some(text))
    }

    pub fn quoted(&mut self) -> Parsed<String> {
        self.read("quoted text", |text| unquote(text.strip_prefix('"')?.strip_suffix('"')?))
    }

    pub fn name(&mut self) -> Parsed<String> {
        if self.is_at(Kind::Quoted) { self.quoted() } else { self.word().map(str::to_owned) }
    }

    /// A name after its sigil.
    pub fn marked_name(&mut self, sigil: &str) -> Parsed<String> {
        self.expect(sigil)?;
        self.name()
    }

    /// Items between brackets, with commas between them.
    pub fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }
}

pub(super) const PARENTHESES: [&str; 2] = ["(", ")"];
pub(super) const BRACES: [&str; 2] = ["{", "}"];
