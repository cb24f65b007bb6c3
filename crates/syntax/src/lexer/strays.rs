//! Characters that come into code by mistake, mostly when it is pasted from a page.

use tcc_diagnostics::Diagnostic;

use super::Lexer;
use crate::token::Gap;

/// How far the full-width forms of East Asian keyboards lie from the ASCII characters that they resemble.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

impl Lexer<'_> {
    /// What has been read from `start` begins no token.
    pub(super) fn stray_character(&mut self, start: usize) {
        let character = self.text[start..].chars().next().unwrap_or_default();
        let code = u32::from(character);
        // A run of one character is one mistake.
        self.at = self.text.len() - self.rest().trim_start_matches(character).len();
        if character.is_whitespace() {
            return self.unusual_space(start, character);
        }
        if self.text[start..self.at].starts_with("```") {
            self.skip_line();
            return self.invalid(start, "this is a Markdown code fence, not Swift", "delete the line");
        }
        let (shown, help) = match character {
            '–' | '—' => (format!("'{character}' (U+{code:04X})"), "a minus sign is written '-'"),
            '’' | '”' => (format!("curly quote {character}"), "a string goes between straight double quotes: \""),
            '#' => ("'#'".to_owned(), "a comment starts with '//'"),
            _ if character.is_control() => (format!("U+{code:04X}"), "delete it"),
            _ => (format!("'{character}'"), "delete it"),
        };
        self.invalid(start, format!("the character {shown} cannot appear in code"), help);
    }

    fn unusual_space(&mut self, start: usize, space: char) {
        let span = self.span(start..self.at);
        let complaint = match space {
            '\u{a0}' => Diagnostic::warning(span, "a non-breaking space (U+00A0) is used as a space"),
            _ => Diagnostic::error(span, format!("the character U+{:04X} cannot appear in code", u32::from(space))),
        };
        self.out.diagnostics.push(complaint.with_help("replace it with an ordinary space"));
        self.gap = self.gap.max(Gap::Space);
    }

    /// Swift lets a name hold characters that cannot be seen, or that look like punctuation.
    pub(super) fn warn_of_disguises(&mut self, start: usize) {
        let found = self.text[start..self.at].char_indices().find_map(|(at, c)| Some((start + at, c, disguise(c)?)));
        if let Some((at, character, appearance)) = found {
            let message = format!("U+{:04X} {appearance}, but is part of a name", u32::from(character));
            let warning = Diagnostic::warning(self.span(at..at + character.len_utf8()), message);
            self.out.diagnostics.push(warning.with_help("type this part of the line again, in ASCII"));
        }
    }
}

fn disguise(character: char) -> Option<String> {
    match character {
        '\u{AD}' | '\u{200B}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}' => Some("is invisible".to_owned()),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET)
            .filter(|plain| plain.is_ascii_punctuation() && *plain != '_')
            .map(|plain| format!("looks like '{plain}'")),
        _ => None,
    }
}
