//! Draws remarks on the source, within the width of a terminal.

use std::collections::BTreeMap;

use tcc_diagnostics::{Annotation, Remark, Sources, Span, Tone};

const WIDTH: usize = 100;
/// However far to the right a remark starts, it gets this many columns.
const LEAST_WIDTH: usize = 40;
/// Comes before each message. The renderer blanks control characters in source, so it cannot come from there.
const MESSAGE_START: char = '\u{1f}';

/// Remarks on one piece of source share an arrow, in the order given.
pub fn annotate(remarks: &[&Remark], sources: &Sources, has_color: bool) -> String {
    let mut by_span = BTreeMap::<Span, Annotation>::new();
    for remark in remarks {
        let span = head(remark.span, sources);
        let annotation = by_span.entry(span).or_insert(Annotation { span, text: String::new(), tone: Tone::Good });
        annotation.text += &format!("{MESSAGE_START}{} {}", if remark.applied { '✓' } else { '✗' }, remark.message);
        if !remark.applied {
            annotation.tone = Tone::Bad;
        }
    }
    let annotations: Vec<Annotation> = by_span.into_values().collect();
    let drawn = tcc_diagnostics::annotate(&annotations, sources, has_color);
    let lines = drawn.lines().zip(drawn.lines().skip(1).chain([""]));
    lines.flat_map(|(line, next)| wrap(line, next)).map(|line| line + "\n").collect()
}

/// The name or keyword that a whole call or statement starts with. A message begins to the right of its mark, so short marks leave it room.
fn head(span: Span, sources: &Sources) -> Span {
    let text = sources.text(span);
    let length = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').unwrap_or(text.len());
    let mut depth = 0;
    let is_inside_brackets = |c| {
        depth += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
        depth > 0
    };
    let arguments = text[length..].trim_start().strip_suffix([')', '}']);
    let is_call = length > 0 && arguments.is_some_and(|arguments| arguments.chars().all(is_inside_brackets));
    if is_call || matches!(&text[..length], "for" | "while" | "repeat" | "if") {
        Span { end: span.start + length as u32, ..span }
    } else {
        span
    }
}

/// Breaks a line's messages at spaces, and carries on the arrows that pass by them to the next line.
fn wrap(line: &str, next: &str) -> Vec<String> {
    let Some((arrow, messages)) = line.split_once(MESSAGE_START) else { return vec![line.to_owned()] };
    let indent = visible(arrow).count();
    let width = WIDTH.saturating_sub(indent).max(LEAST_WIDTH);
    let margin = if visible(next).all(|c| matches!(c, ' ' | '│')) {
        next.to_owned() + &" ".repeat(indent.saturating_sub(visible(next).count()))
    } else {
        arrow.replace(['╰', '─'], " ")
    };
    let mut rows: Vec<String> = Vec::new();
    for message in messages.split(MESSAGE_START) {
        for (index, word) in message.split(' ').enumerate() {
            match rows.last_mut().filter(|_| index > 0) {
                Some(row) if row.chars().count() + word.chars().count() < width => *row += &format!(" {word}"),
                Some(_) => rows.push(format!("  {word}")),
                None => rows.push(word.to_owned()),
            }
        }
    }
    rows.iter().enumerate().map(|(index, row)| format!("{}{row}", if index == 0 { arrow } else { &margin })).collect()
}

/// The characters of a line, without its colours.
fn visible(line: &str) -> impl Iterator<Item = char> {
    anstream::adapter::strip_str(line).flat_map(str::chars)
}
