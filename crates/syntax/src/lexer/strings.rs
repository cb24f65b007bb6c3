//! String literals: raw, multi-line and interpolated.

use std::{mem, ops::Range};

use super::Lexer;
use crate::{
    NESTING_LIMIT,
    token::{Gap, Kind},
    too_deep, with_stack,
};

#[derive(Clone, Copy)]
struct Delimiter {
    hashes: usize,
    is_multiline: bool,
}

impl Delimiter {
    fn quotes(self) -> &'static str {
        if self.is_multiline { "\"\"\"" } else { "\"" }
    }

    /// What follows `prefix` and this delimiter's hashes, if `text` starts with them.
    fn after<'t>(self, prefix: &str, text: &'t [u8]) -> Option<&'t [u8]> {
        let (hashes, rest) = text.strip_prefix(prefix.as_bytes())?.split_at_checked(self.hashes)?;
        hashes.iter().all(|&byte| byte == b'#').then_some(rest)
    }
}

enum TextEnd {
    Quote,
    Interpolation,
    Unterminated,
}

impl<'a> Lexer<'a> {
    /// Any hashes and the first quote, from `start`, have been read.
    pub(super) fn string(&mut self, start: usize) {
        let delimiter = self.opening_delimiter(self.at - start - 1);
        let (first_token, gap) = (self.out.tokens.len(), self.gap);
        let opening = start..self.at;
        self.push(Kind::StringStart, opening.clone());

        let first_string = self.out.strings.len();
        // The texts get their values at the end, when the indentation is known.
        let mut texts = Vec::new();
        let is_closed = loop {
            let text_start = self.at;
            let end = self.skip_text(delimiter);
            texts.push((self.out.strings.len(), text_start..self.at));
            self.push(Kind::StringText(self.out.strings.len() as u32), text_start..self.at);
            self.out.strings.push("".into());
            match end {
                TextEnd::Quote => break true,
                TextEnd::Interpolation if self.interpolation(delimiter) => {}
                _ => break false,
            }
        };
        if !is_closed {
            self.out.tokens.truncate(first_token);
            let gap_after = mem::replace(&mut self.gap, gap);
            // Of nested literals that run to the same end, the innermost has complained.
            if self.out.diagnostics.last().is_none_or(|last| (last.span.start as usize) < start) {
                let closing = format!("{}{}", delimiter.quotes(), "#".repeat(delimiter.hashes));
                let help = match texts.len() {
                    1 if self.depth > 0 => "if this quote ends the outer string, close the '\\(' with ')' first".into(),
                    1 => format!("end it with {closing}"),
                    _ => format!("close each '\\(' with ')', and end the string with {closing}"),
                };
                self.error(opening.clone(), "this string never ends", help);
            }
            self.push(Kind::Invalid, opening);
            self.gap = gap_after;
            return;
        }

        let indent = if delimiter.is_multiline { self.closing_indent(opening) } else { None };
        let closing_start = self.at;
        self.at += delimiter.quotes().len() + delimiter.hashes;
        let last = texts.len() - 1;
        for (position, (index, range)) in texts.into_iter().enumerate() {
            let mut value = self.decode(range, delimiter, indent);
            // The line breaks next to the delimiters are not part of the value.
            if indent.is_some() && position == last {
                value.pop();
            }
            let skipped = usize::from(indent.is_some() && position == 0 && value.starts_with('\n'));
            self.out.strings[index] = value[skipped..].into();
        }
        if last == 0 {
            self.out.tokens.truncate(first_token);
            self.gap = gap;
            self.push(Kind::String(first_string as u32), start..self.at);
        } else {
            self.push(Kind::StringEnd, closing_start..self.at);
        }
    }

    fn opening_delimiter(&mut self, hashes: usize) -> Delimiter {
        let single = Delimiter { hashes, is_multiline: false };
        if !self.rest().starts_with("\"\"") {
            return single;
        }
        // `#"""#` is a raw string that holds one quote.
        let line = &self.rest().as_bytes()[1..];
        let mut places = (0..line.len()).take_while(|&at| !matches!(line[at], b'\n' | b'\r'));
        if hashes > 0 && places.any(|at| single.after("\"", &line[at..]).is_some()) {
            return single;
        }
        self.at += 2;
        Delimiter { hashes, is_multiline: true }
    }

    /// Stops before the closing delimiter or the backslash of an interpolation.
    fn skip_text(&mut self, delimiter: Delimiter) -> TextEnd {
        let bytes = self.text.as_bytes();
        loop {
            let rest = &bytes[self.at..];
            self.at += match rest.first() {
                None => return TextEnd::Unterminated,
                Some(b'\n' | b'\r') if !delimiter.is_multiline => return TextEnd::Unterminated,
                Some(b'"') if delimiter.after(delimiter.quotes(), rest).is_some() => return TextEnd::Quote,
                Some(b'\\') => match delimiter.after("\\", rest) {
                    Some([b'(', ..]) => return TextEnd::Interpolation,
                    Some([b'"' | b'\\', ..]) => delimiter.hashes + 2,
                    _ => 1,
                },
                Some(_) => 1,
            };
        }
    }

    /// Reads the tokens from `(` to its `)`, and says whether that was found.
    fn interpolation(&mut self, delimiter: Delimiter) -> bool {
        self.at += delimiter.hashes + 1;
        if self.depth == NESTING_LIMIT {
            self.out.diagnostics.push(too_deep(self.span(self.at..self.at + 1)));
            self.at = self.text.len();
            return false;
        }
        self.depth += 1;
        let mut open = 0_usize;
        let is_closed = loop {
            match self.rest().bytes().next() {
                Some(b'(') => open += 1,
                Some(b')') => open -= 1,
                _ => {}
            }
            if !with_stack(|| self.step()) || (self.gap == Gap::Newline && !delimiter.is_multiline) {
                break false;
            }
            if open == 0 {
                break true;
            }
        };
        self.depth -= 1;
        is_closed
    }

    /// The space before the closing delimiter of a multi-line literal, if both delimiters are placed rightly.
    fn closing_indent(&mut self, opening: Range<usize>) -> Option<&'a str> {
        if !self.text[opening.end..].trim_start_matches([' ', '\t']).starts_with(['\n', '\r']) {
            self.error(
                opening,
                "the text of a multi-line string must start on a new line",
                "break the line after \"\"\"",
            );
            return None;
        }
        let before = self.text[..self.at].trim_end_matches([' ', '\t']);
        if !before.ends_with(['\n', '\r']) {
            let message = "the end of a multi-line string must be on a line of its own";
            self.error(self.at..self.at + 3, message, "break the line before \"\"\"");
            return None;
        }
        Some(&self.text[before.len()..self.at])
    }

    fn decode(&mut self, range: Range<usize>, delimiter: Delimiter, indent: Option<&str>) -> String {
        let mut value = String::with_capacity(range.len());
        let mut rest = &self.text[range.clone()];
        if indent.is_some() && self.text[..range.start].ends_with('"') {
            rest = rest.trim_start_matches([' ', '\t']);
        }
        while let Some(special) = rest.find(['\\', '\n', '\r']) {
            value.push_str(&rest[..special]);
            rest = &rest[special..];
            let at = range.end - rest.len();
            if !rest.starts_with('\\') {
                value.push('\n');
                rest = self.next_line(rest, range.end, indent);
            } else if delimiter.after("\\", rest.as_bytes()).is_none() {
                value.push('\\');
                rest = &rest[1..];
            } else {
                rest = &rest[delimiter.hashes + 1..];
                let line_end = rest.trim_start_matches([' ', '\t']);
                if line_end.starts_with(['\n', '\r']) {
                    rest = self.next_line(line_end, range.end, indent);
                    if rest.is_empty() && self.text[range.end..].starts_with('"') {
                        self.error(at..at + 1, "the last line of a string cannot be continued", "delete the backslash");
                    }
                } else if let Some((character, length)) = escape(rest) {
                    value.push(character);
                    rest = &rest[length..];
                } else {
                    let end = range.end - rest.len() + rest.ceil_char_boundary(1);
                    let help = r#"the escapes are \0 \\ \t \n \r \" \' \(value) and \u{1F600}, with a Unicode scalar"#;
                    self.error(at..end, format!("'{}' is not a valid escape", &self.text[at..end]), help);
                }
            }
        }
        value + rest
    }

    /// What follows the line break that starts `rest`, and the next line's indentation. `rest` ends at `end`.
    fn next_line(&mut self, rest: &'a str, end: usize, indent: Option<&str>) -> &'a str {
        let line = rest.strip_prefix("\r\n").unwrap_or(&rest[1..]);
        line.strip_prefix(indent.unwrap_or("")).unwrap_or_else(|| {
            let text = line.trim_start_matches([' ', '\t']);
            if !text.starts_with(['\n', '\r']) {
                let at = end - text.len();
                let help = "start each line with the same spaces or tabs as the closing \"\"\"";
                self.error(at..at, "this line is indented less than the end of its string", help);
            }
            text
        })
    }

    /// A string between single or curly quotes, of which the first has been read.
    pub(super) fn wrongly_quoted_string(&mut self, start: usize) {
        let is_straight = self.text[start..].starts_with('\'');
        let ends: &[char] = if self.text[start..].starts_with('“') { &['”', '“', '"'] } else { &['\'', '’'] };
        match self.rest().char_indices().find(|(_, c)| ends.contains(c) || matches!(c, '\n' | '\r')) {
            Some((at, quote)) if ends.contains(&quote) => self.at += at + quote.len_utf8(),
            _ => self.skip_line(),
        }
        let message =
            if is_straight { "single quotes cannot enclose a string" } else { "curly quotes cannot enclose a string" };
        self.invalid(start, message, "strings and characters go between straight double quotes: \"text\"");
    }
}

/// The character that the text after a backslash stands for, and the length of that text.
fn escape(text: &str) -> Option<(char, usize)> {
    let character = match text.bytes().next()? {
        b'0' => '\0',
        b't' => '\t',
        b'n' => '\n',
        b'r' => '\r',
        byte @ (b'\\' | b'"' | b'\'') => char::from(byte),
        b'u' => {
            let inner = text.strip_prefix("u{")?;
            let digits = inner.bytes().take(8).take_while(u8::is_ascii_hexdigit).count();
            let code = u32::from_str_radix(&inner[..digits], 16).ok().filter(|_| inner[digits..].starts_with('}'))?;
            return Some((char::from_u32(code)?, digits + 3));
        }
        _ => return None,
    };
    Some((character, 1))
}
