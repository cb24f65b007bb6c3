//! Foundation's regular expressions, which are ICU's.
//!
//! The `regex` crate has neither lookaround nor backreferences, and those that do differ from ICU in their syntax
//! and in what groups capture. A search sees only the span that it is given.

mod matcher;
mod parse;
mod program;
mod set;

use alloc::{boxed::Box, string::String, vec::Vec};

use matcher::Matcher;
use parse::Error;
use program::Program;

use crate::array::Array;
use crate::text::{Lent, Span, Text, utf16_offset};
use crate::trap::{self, Location};

bitflags::bitflags! {
    /// The values are those of `NSRegularExpression.Options`.
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    struct Options: usize {
        const CASE_INSENSITIVE = 1;
        const COMMENTS = 2;
        const LITERAL = 4;
        const DOT_ALL = 8;
        const MULTILINE = 16;
    }
}

struct Regex {
    program: Program,
    /// The name of each group, empty if it has none. The whole match is group zero.
    groups: Vec<String>,
}

/// Gives null for a pattern that is not valid.
#[unsafe(no_mangle)]
extern "C" fn tcc_regex_new(pattern: Lent<Text>, options: Options, location: Location) -> Option<Box<Regex>> {
    match parse::parse(&pattern, options) {
        Ok((tree, groups)) => Some(Box::new(Regex { program: Program::new(tree, groups.len()), groups })),
        Err(Error::Invalid) => None,
        Err(Error::Unsupported(what)) => {
            trap::fatal(format_args!("not supported: {what} in the regular expression {}", &**pattern), location)
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_regex_free(_: Option<Box<Regex>>) {}

/// The whole match counts as one.
#[unsafe(no_mangle)]
extern "C" fn tcc_regex_group_count(regex: &Regex) -> usize {
    regex.groups.len()
}

/// Gives zero if no group has the name.
#[unsafe(no_mangle)]
extern "C" fn tcc_regex_group_named(name: Lent<Text>, regex: &Regex) -> usize {
    regex.groups.iter().position(|group| **group == **name).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn tcc_regex_find(text: Lent<Text>, span: Span, regex: &Regex, is_anchored: bool) -> Span {
    let found = Matcher::new(&regex.program, text.at(span), is_anchored).find_next();
    found.map_or(Span::NONE, |range| text.aligned(span).within(range))
}

/// The layout of `NSRange`, in UTF-16 units.
#[derive(Clone, Copy)]
#[repr(C)]
struct UnitRange {
    location: usize,
    length: usize,
}

/// The range of each group of each of the first `limit` matches, counted from the start of the span.
#[unsafe(no_mangle)]
extern "C" fn tcc_regex_matches(
    text: Lent<Text>,
    span: Span,
    regex: &Regex,
    is_anchored: bool,
    limit: usize,
) -> Array<UnitRange> {
    let part = text.at(span);
    let mut matcher = Matcher::new(&regex.program, part, is_anchored);
    let mut ranges = Array::with_capacity(regex.groups.len());
    // Each offset is measured from the one before it, which is near.
    let mut last = (0, 0);
    let mut to_units = |offset| {
        last = (offset, utf16_offset(part.as_bytes(), last, offset));
        last.1
    };
    while ranges.len() / regex.groups.len() < limit && matcher.find_next().is_some() {
        for group in 0..regex.groups.len() {
            ranges.push(matcher.group(group).map_or(UnitRange { location: isize::MAX as usize, length: 0 }, |range| {
                let location = to_units(range.start);
                UnitRange { location, length: to_units(range.end) - location }
            }));
        }
    }
    ranges
}

/// The whole text, with the matches in the span replaced.
#[unsafe(no_mangle)]
extern "C" fn tcc_regex_replacing(
    text: Lent<Text>,
    span: Span,
    template: Lent<Text>,
    regex: &Regex,
    is_anchored: bool,
) -> Text {
    let (span, part) = (text.aligned(span), text.at(span));
    let mut matcher = Matcher::new(&regex.program, part, is_anchored);
    let mut result = Text::EMPTY;
    let mut copied = 0;
    while let Some(found) = matcher.find_next().map(|range| span.within(range)) {
        result.push_str(&text[copied..found.start]);
        expand(&template, regex.groups.len(), |group| matcher.group(group).map(|range| &part[range]), &mut result);
        copied = found.end;
    }
    result.push_str(&text[copied..]);
    result
}

/// In a template, a backslash quotes, and `$` takes as many digits as the number of the last group has.
fn expand<'a>(mut template: &str, groups: usize, captured: impl Fn(usize) -> Option<&'a str>, result: &mut Text) {
    let most_digits = (groups - 1).max(1).ilog10() as usize + 1;
    while let Some(special) = template.find(['\\', '$']) {
        result.push_str(&template[..special]);
        let rest = &template[special + 1..];
        let taken;
        if template[special..].starts_with('\\') {
            (taken, template) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
            result.push_str(taken);
        } else {
            (taken, template) = rest.split_at(rest.bytes().take(most_digits).take_while(u8::is_ascii_digit).count());
            let group = taken.parse::<usize>();
            result
                .push_str(group.map_or("$", |group| (group < groups).then(|| captured(group)).flatten().unwrap_or("")));
        }
    }
    result.push_str(template);
}
