//! Text to tokens. logos finds the words, numbers and operators; what depends on context is settled here.

mod operators;
mod strays;
mod strings;

use std::{ops::Range, rc::Rc};

use logos::Logos;
use tcc_diagnostics::{Diagnostic, FileId, Span};

use crate::token::{Gap, Kind, Token};

pub struct Lexed<'a> {
    /// Ends with [`Kind::End`].
    pub tokens: Vec<Token<'a>>,
    /// The values of string literals and of the text between interpolations.
    pub strings: Vec<Rc<str>>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn lex(span: Span, text: &str) -> Lexed<'_> {
    let tokens = Vec::with_capacity(span.range().len() / 4 + 1);
    let mut lexer = Lexer {
        file: span.file,
        text: &text[..span.end as usize],
        at: span.start as usize,
        gap: Gap::Newline,
        indent: 0,
        depth: 0,
        out: Lexed { tokens, strings: Vec::new(), diagnostics: Vec::new() },
    };
    lexer.skip_preamble();
    while lexer.step() {}
    // Errors at the end of the file are best shown just after the last code.
    let end = lexer.out.tokens.last().map_or(span.start, |token| token.span.end) as usize;
    lexer.gap = Gap::Newline;
    lexer.push(Kind::End, end..end);
    lexer.out
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(subpattern head = r"[a-zA-Z_\u{A8}\u{AA}\u{AD}\u{AF}\u{B2}-\u{B5}\u{B7}-\u{BA}\u{BC}-\u{BE}\u{C0}-\u{D6}\u{D8}-\u{F6}\u{F8}-\u{2FF}\u{370}-\u{167F}\u{1681}-\u{180D}\u{180F}-\u{1DBF}\u{1E00}-\u{1FFF}\u{200B}-\u{200D}\u{202A}-\u{202E}\u{203F}-\u{2040}\u{2054}\u{2060}-\u{20CF}\u{2100}-\u{218F}\u{2460}-\u{24FF}\u{2776}-\u{2793}\u{2C00}-\u{2DFF}\u{2E80}-\u{2FFF}\u{3004}-\u{3007}\u{3021}-\u{302F}\u{3031}-\u{D7FF}\u{F900}-\u{FD3D}\u{FD40}-\u{FDCF}\u{FDF0}-\u{FE1F}\u{FE30}-\u{FE44}\u{FE47}-\u{FFFD}\u{10000}-\u{EFFFD}]")]
#[logos(subpattern tail = r"(?&head)|[0-9$\u{300}-\u{36F}\u{1DC0}-\u{1DFF}\u{20D0}-\u{20FF}\u{FE20}-\u{FE2F}]")]
#[logos(subpattern decimal = r"[0-9][0-9_]*")]
#[logos(subpattern hex = r"[0-9a-fA-F][0-9a-fA-F_]*")]
enum Lexeme {
    #[regex(r"[ \t\x0B\x0C\x00]+")]
    Space,
    #[regex(r"[\n\r][ \t\n\r]*")]
    Newline,
    #[token("//")]
    LineComment,
    #[token("/*")]
    BlockComment,
    #[regex(r"((?&head)|\$)(?&tail)*")]
    Word,
    #[regex(r"`[^` \t\n\r]+`")]
    QuotedWord,
    #[regex(r"#[a-zA-Z_][a-zA-Z0-9_]*")]
    Directive,
    #[regex(r"(?&decimal)|0x(?&hex)|0o[0-7][0-7_]*|0b[01][01_]*")]
    Integer,
    #[regex(r"(?&decimal)(\.(?&decimal)|(\.(?&decimal))?[eE][+-]?(?&decimal))")]
    #[regex(r"0x(?&hex)(\.(?&hex))?[pP][+-]?(?&decimal)")]
    Float,
    #[regex(r##"#*""##)]
    Quote,
    #[regex(r"['‘“]")]
    WrongQuote,
    #[regex(r"#+/")]
    Regex,
    #[regex(r"[()\[\]{},:;@\\]")]
    Punctuation,
    /// The first character only.
    #[regex(r"[-/=+!*%<>&|^~?.\u{A1}-\u{A7}\u{A9}\u{AB}\u{AC}\u{AE}\u{B0}\u{B1}\u{B6}\u{BB}\u{BF}\u{D7}\u{F7}\u{2016}\u{2017}\u{2020}-\u{2027}\u{2030}-\u{203E}\u{2041}-\u{2053}\u{2055}-\u{205E}\u{2190}-\u{23FF}\u{2500}-\u{2775}\u{2794}-\u{2BFF}\u{2E00}-\u{2E7F}\u{3001}-\u{3003}\u{3008}-\u{3020}\u{3030}]")]
    Operator,
}

/// The first lexeme of `text` and its length. What is no lexeme has the length of one character.
fn first_lexeme(text: &str) -> (Option<Lexeme>, usize) {
    let mut lexer = Lexeme::lexer(text);
    match lexer.next() {
        Some(Ok(lexeme)) => (Some(lexeme), lexer.span().end),
        _ => (None, text.ceil_char_boundary(1)),
    }
}

#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "_" | "Any" | "Self" | "as" | "associatedtype" | "break" | "case" | "catch" | "class" | "continue" | "default"
            | "defer" | "deinit" | "do" | "else" | "enum" | "extension" | "fallthrough" | "false" | "fileprivate"
            | "for" | "func" | "guard" | "if" | "import" | "in" | "init" | "inout" | "internal" | "is" | "let" | "nil"
            | "operator" | "precedencegroup" | "private" | "protocol" | "public" | "repeat" | "rethrows" | "return"
            | "self" | "static" | "struct" | "subscript" | "super" | "switch" | "throw" | "throws" | "true" | "try"
            | "typealias" | "var" | "where" | "while"
    )
}

struct Lexer<'a> {
    file: FileId,
    text: &'a str,
    at: usize,
    /// What has been skipped since the last token.
    gap: Gap,
    indent: u16,
    /// How many interpolations are open.
    depth: usize,
    out: Lexed<'a>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span { file: self.file, start: range.start as u32, end: range.end as u32 }
    }

    fn push(&mut self, kind: Kind, range: Range<usize>) {
        let is_string = matches!(kind, Kind::String(_) | Kind::StringStart | Kind::StringText(_) | Kind::StringEnd);
        let text = if is_string { "" } else { &self.text[range.clone()] };
        self.out.tokens.push(Token {
            kind,
            text,
            span: self.span(range),
            gap: self.gap,
            indent: self.indent,
            partner: 0,
        });
        self.gap = Gap::None;
    }

    fn error(&mut self, range: Range<usize>, message: impl Into<String>, help: impl Into<String>) {
        self.out.diagnostics.push(Diagnostic::error(self.span(range), message).with_help(help));
    }

    /// The text from `start` to here is no token.
    fn invalid(&mut self, start: usize, message: impl Into<String>, help: impl Into<String>) {
        self.error(start..self.at, message, help);
        self.push(Kind::Invalid, start..self.at);
    }

    fn skip_preamble(&mut self) {
        if self.rest().starts_with('\u{feff}') {
            self.at += '\u{feff}'.len_utf8();
        }
        if self.rest().starts_with("#!") {
            self.skip_line();
        }
    }

    fn skip_line(&mut self) {
        self.at += self.rest().bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(self.rest().len());
    }

    /// Deals with the next lexeme, if there is one.
    fn step(&mut self) -> bool {
        if self.at == self.text.len() {
            return false;
        }
        let start = self.at;
        let (lexeme, length) = first_lexeme(self.rest());
        self.at += length;
        let range = start..self.at;
        match lexeme {
            Some(Lexeme::Space) => self.gap = self.gap.max(Gap::Space),
            Some(Lexeme::Newline) => {
                let indent = self.text[range].bytes().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                (self.gap, self.indent) = (Gap::Newline, indent.try_into().unwrap_or(u16::MAX));
            }
            Some(Lexeme::LineComment) => self.skip_line(),
            Some(Lexeme::BlockComment) => self.block_comment(start),
            Some(Lexeme::Word) if is_keyword(&self.text[range.clone()]) => self.push(Kind::Keyword, range),
            Some(Lexeme::Word) => self.name(start),
            Some(Lexeme::QuotedWord) => self.quoted_word(start),
            Some(Lexeme::Directive) => self.push(Kind::Directive, range),
            Some(Lexeme::Integer) => self.number(Kind::Integer, start),
            Some(Lexeme::Float) => self.number(Kind::Float, start),
            Some(Lexeme::Quote) => self.string(start),
            Some(Lexeme::WrongQuote) => self.wrongly_quoted_string(start),
            Some(Lexeme::Regex) => self.regex(start),
            Some(Lexeme::Punctuation) => self.push(Kind::Punctuation, range),
            Some(Lexeme::Operator) => self.operator(start),
            None => self.stray_character(start),
        }
        true
    }

    fn block_comment(&mut self, start: usize) {
        let bytes = self.text.as_bytes();
        let mut depth = 1_usize;
        self.gap = self.gap.max(Gap::Space);
        while depth > 0 {
            match bytes[self.at..] {
                [] => return self.error(start..start + 2, "this comment never ends", "close each '/*' with '*/'"),
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [b'\n' | b'\r', ..] => (self.gap, self.at) = (Gap::Newline, self.at + 1),
                _ => self.at += 1,
            }
        }
    }

    fn name(&mut self, start: usize) {
        if !self.text[start..self.at].is_ascii() {
            self.warn_of_disguises(start);
        }
        self.push(Kind::Name, start..self.at);
    }

    fn quoted_word(&mut self, start: usize) {
        let inner = &self.text[start + 1..self.at - 1];
        if first_lexeme(inner) == (Some(Lexeme::Word), inner.len()) {
            self.push(Kind::Name, start..self.at);
        } else {
            self.invalid(start, "only a name can go between backticks", "a string goes between double quotes");
        }
    }

    fn number(&mut self, mut kind: Kind, start: usize) {
        // In `pair.0.1`, the digits are two tuple indices.
        if self.gap == Gap::None
            && self.out.tokens.last().is_some_and(|last| (last.kind, last.text) == (Kind::Punctuation, "."))
        {
            kind = Kind::Integer;
            self.at = start + self.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        }
        let is_alphanumeric = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let stray = self.rest().bytes().take_while(is_alphanumeric).count();
        if stray == 0 {
            return self.push(kind, start..self.at);
        }
        self.at += stray;
        let message = format!("'{}' is not a valid number", &self.text[start..self.at.min(start + 40)]);
        self.invalid(
            start,
            message,
            "numbers look like 1_000, 1.5e3, 0xFF, 0o17 or 0b101; a name cannot start with a digit",
        );
    }

    fn regex(&mut self, start: usize) {
        let closing: String = self.text[start..self.at].chars().rev().collect();
        self.at += self.rest().find(&closing).map_or(self.rest().len(), |at| at + closing.len());
        self.out.diagnostics.push(Diagnostic::unsupported(self.span(start..self.at), "regex literals"));
        self.push(Kind::Invalid, start..self.at);
    }
}
