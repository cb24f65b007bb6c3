//! Draws diagnostics and annotations on the source, through ariadne.

use std::{borrow::Cow, collections::BTreeMap, fmt::Write, ops::Range};

use ariadne::{Color, Config, Fmt, IndexType, Report, ReportKind, Source};

use crate::{Diagnostic, FileId, Severity, Sources, Span};

/// How many bytes of a long line are shown on each side of what is marked.
const CONTEXT: usize = 100;

/// A message that is longer quotes some enormous name or literal, and loses its middle.
const LONGEST_MESSAGE: usize = 1000;

/// Stands for the file's name in ariadne's output, until the true location replaces it.
const LOCATION_MARK: &str = "\0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Neutral,
}

/// A note to draw beside a piece of source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    pub span: Span,
    pub text: String,
    pub tone: Tone,
}

struct Mark<'a> {
    span: Span,
    text: &'a str,
    color: Color,
}

/// The message, then the location and the marked source, then the help. Ends with a newline.
pub fn render(diagnostic: &Diagnostic, sources: &Sources, color: bool) -> String {
    let (heading, tint) = match diagnostic.severity {
        Severity::Error => ("error:", Color::Red),
        Severity::Warning => ("warning:", Color::Yellow),
    };
    let mut out = format!("{} {}\n", heading.fg(color.then_some(tint)), abridged(&diagnostic.message));

    let (primary, others): (Vec<_>, Vec<_>) = diagnostic.labels.iter().partition(|label| label.span == diagnostic.span);
    let text = primary.first().map_or("here", |label| &label.text);
    let mut marks = vec![Mark { span: diagnostic.span, text, color: tint }];
    let others = primary.iter().skip(1).chain(&others).filter(|label| label.span.is_user());
    marks.extend(others.map(|label| Mark { span: label.span, text: &label.text, color: Color::Cyan }));
    draw(&mut out, marks, sources, color);

    if let Some(help) = &diagnostic.help {
        let _ = writeln!(out, "{} {}", "help:".fg(color.then_some(Color::Green)), abridged(help));
    }
    out
}

fn abridged(message: &str) -> Cow<'_, str> {
    if message.len() <= LONGEST_MESSAGE {
        return message.into();
    }
    let (head, tail) = (message.floor_char_boundary(CONTEXT), message.ceil_char_boundary(message.len() - CONTEXT));
    format!("{}…{}", &message[..head], &message[tail..]).into()
}

/// The annotated lines of each file, under the location of its first annotation.
pub fn annotate(annotations: &[Annotation], sources: &Sources, color: bool) -> String {
    let marks = annotations.iter().map(|annotation| Mark {
        span: annotation.span,
        text: &annotation.text,
        color: match annotation.tone {
            Tone::Good => Color::Green,
            Tone::Bad => Color::Yellow,
            Tone::Neutral => Color::Cyan,
        },
    });
    let mut out = String::new();
    draw(&mut out, marks.collect(), sources, color);
    out
}

fn draw(out: &mut String, mut marks: Vec<Mark<'_>>, sources: &Sources, color: bool) {
    marks.retain(|mark| mark.span.file != Span::NONE.file);
    while let Some(first) = marks.first().map(|mark| mark.span) {
        let in_file: Vec<_> = marks.extract_if(.., |mark| mark.span.file == first.file).collect();
        draw_file(out, first, &in_file, sources, color);
    }
}

fn draw_file(out: &mut String, first: Span, marks: &[Mark<'_>], sources: &Sources, color: bool) {
    let excerpt = Excerpt::new(first.file, marks, sources);
    let labels = excerpt.ranges.iter().map(|(mark, range)| {
        let Mark { text, color, .. } = marks[*mark];
        ariadne::Label::new((LOCATION_MARK, range.clone())).with_message(abridged(text)).with_color(color)
    });
    let report = Report::build(ReportKind::Error, (LOCATION_MARK, 0..0))
        .with_config(Config::new().with_color(color).with_index_type(IndexType::Byte))
        .with_labels(labels)
        .finish();
    let source = Source::from(excerpt.text.as_str());
    let mut drawn = Vec::new();
    report.write((LOCATION_MARK, source), &mut drawn).expect("writing to memory succeeds");

    // ariadne's heading is dropped, and its location replaced: it counts columns in the excerpt.
    for line in String::from_utf8_lossy(&drawn).lines().skip(1) {
        let _ = match line.split_once(LOCATION_MARK) {
            Some((before, after)) => {
                let after = after.trim_start_matches(|c: char| c == ':' || c == '?' || c.is_ascii_digit());
                writeln!(out, "{before}{}{after}", sources.location(first))
            }
            None => writeln!(out, "{}", line.trim_end()),
        };
    }
}

/// The marked lines of a file, shortened where they are long, with empty lines for the others to keep the numbering.
struct Excerpt {
    text: String,
    /// Each mark's index and its place in `text`, in source order.
    ranges: Vec<(usize, Range<usize>)>,
}

impl Excerpt {
    fn new(file: FileId, marks: &[Mark<'_>], sources: &Sources) -> Self {
        let mut by_line = BTreeMap::<u32, Vec<(usize, Range<usize>)>>::new();
        for (index, mark) in marks.iter().enumerate() {
            let location = sources.location(mark.span);
            let start = location.column as usize - 1;
            by_line.entry(location.line).or_default().push((index, start..start + mark.span.range().len()));
        }
        let mut excerpt = Self { text: String::new(), ranges: Vec::new() };
        let mut current = 1;
        for (number, mut ranges) in by_line {
            excerpt.text.extend((current..number).map(|_| '\n'));
            current = number;
            ranges.sort_by_key(|(_, range)| range.start);
            excerpt.add_line(sources.file(file).line(number), ranges);
        }
        excerpt
    }

    /// A mark that runs past the line, or far along it, is cut short.
    fn add_line(&mut self, line: &str, ranges: Vec<(usize, Range<usize>)>) {
        let boundary = |at: usize| line.floor_char_boundary(at);
        // `line[..copied]` has been dealt with, and ends at the end of `self.text`.
        let mut copied = 0;
        for (mark, range) in ranges {
            let start = boundary(range.start);
            let end = boundary(range.end.min(start + CONTEXT)).max(line.ceil_char_boundary(start + 1));
            if start > copied + CONTEXT {
                self.text.push('…');
                copied = boundary(start - CONTEXT);
            }
            let shown = boundary(end + CONTEXT).max(copied);
            self.add_text(&line[copied..shown]);
            copied = shown;
            let place = |at: usize| self.text.len() - (copied - at);
            self.ranges.push((mark, place(start)..place(end).max(place(start) + 1)));
        }
        // The space is something for a mark at the end of the line to point at.
        self.text.push(if copied < line.len() { '…' } else { ' ' });
    }

    /// Characters that would break the line or command the terminal become as many spaces as they have bytes.
    fn add_text(&mut self, text: &str) {
        for c in text.chars() {
            if c != '\t' && (c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}')) {
                self.text.extend((0..c.len_utf8()).map(|_| ' '));
            } else {
                self.text.push(c);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Origin;

    fn rendered(text: &str, range: Range<u32>) -> String {
        let mut sources = Sources::default();
        let file = sources.add(Origin::User, "a.swift", text.to_owned());
        let span = Span { file, start: range.start, end: range.end };
        render(&Diagnostic::error(span, "wrong").with_help("mend it"), &sources, false)
    }

    #[test]
    fn gives_message_location_source_and_help() {
        let expected = "\
error: wrong
   ╭─[ a.swift:2:5 ]
   │
 2 │ let x = 1
   │     ┬
   │     ╰── here
───╯
help: mend it
";
        assert_eq!(rendered("// é\r\nlet x = 1\r\n", 11..12), expected);
    }

    #[test]
    fn shortens_a_long_line_and_keeps_its_column() {
        let text = "é".repeat(100_000);
        let out = rendered(&text, 100_000..150_000);
        assert!(out.contains("a.swift:1:100001") && out.len() < 2000, "{out}");
    }

    #[test]
    fn counts_lines_however_they_end() {
        for text in ["a\nb\nc", "a\rb\rc", "\r\n\r\nc"] {
            assert!(rendered(text, 4..5).contains("a.swift:3:1"), "{text:?}");
        }
    }

    #[test]
    fn marks_the_end_of_a_file() {
        for text in ["", "x", "x\n", "x\r\n"] {
            let end = text.len() as u32;
            assert!(rendered(text, end..end).contains("here"));
        }
    }
}
