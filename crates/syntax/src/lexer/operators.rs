//! Operators, whose meaning depends on the space around them.

use super::{Lexeme, Lexer, first_lexeme};
use crate::token::{Fixity, Gap, Kind};

impl Lexer<'_> {
    /// The first character, at `start`, has been read.
    pub(super) fn operator(&mut self, start: usize) {
        let first = self.text.as_bytes()[start];
        let bound_left = self.gap == Gap::None
            && self.out.tokens.last().is_some_and(|last| !matches!(last.text, "(" | "[" | "{" | "," | ";" | ":"));
        if bound_left && matches!(first, b'?' | b'!') {
            return self.push(Kind::Operator(Fixity::Postfix), start..self.at);
        }
        self.skip_rest_of_operator(first == b'.');
        let bound_right = match self.rest().as_bytes() {
            [] | [b' ' | b'\t' | b'\n' | b'\r' | b')' | b']' | b'}' | b',' | b';' | b':', ..] => false,
            [b'/', b'/' | b'*', ..] => false,
            [b'.', ..] => !bound_left,
            _ => !self.rest().starts_with(char::is_whitespace),
        };
        let mut fixity = match (bound_left, bound_right) {
            (false, true) => Fixity::Prefix,
            (true, false) => Fixity::Postfix,
            _ => Fixity::Infix,
        };
        match &self.text[start..self.at] {
            "." => return self.push(Kind::Punctuation, start..self.at),
            "*/" => {
                return self.invalid(
                    start,
                    "found '*/' outside a comment",
                    "delete it, or start the comment with '/*'",
                );
            }
            "=" if fixity != Fixity::Infix => {
                let help = "put a space on both sides of it, or on neither";
                self.error(start..self.at, "'=' must have the same spacing on both sides", help);
                fixity = Fixity::Infix;
            }
            _ => {}
        }
        for (offset, _) in self.text[start..self.at].char_indices() {
            self.push(Kind::Operator(fixity), start + offset..self.at);
        }
    }

    /// Only an operator that starts with a dot may hold more dots.
    fn skip_rest_of_operator(&mut self, allows_dots: bool) {
        while let Some(next) = self.rest().chars().next() {
            let continues = match next {
                '.' => allows_dots,
                '/' => !matches!(self.rest().as_bytes().get(1), Some(b'/' | b'*')),
                '-' | '=' | '+' | '!' | '*' | '%' | '<' | '>' | '&' | '|' | '^' | '~' | '?' => true,
                '\u{300}'..='\u{36F}' | '\u{1DC0}'..='\u{1DFF}' | '\u{20D0}'..='\u{20FF}' => true,
                '\u{FE00}'..='\u{FE0F}' | '\u{FE20}'..='\u{FE2F}' | '\u{E0100}'..='\u{E01EF}' => true,
                _ => !next.is_ascii() && first_lexeme(self.rest()).0 == Some(Lexeme::Operator),
            };
            if !continues {
                break;
            }
            self.at += next.len_utf8();
        }
    }
}
