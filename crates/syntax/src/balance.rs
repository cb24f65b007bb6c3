//! Finds a missing or surplus brace by the indentation.
//!
//! The grammar meets such a mistake far from where it was made, and often many times over, as every later brace takes
//! the wrong partner. Its complaints from there on are replaced with one that shows the likely place.

use std::{iter, ops::Range};

use tcc_diagnostics::{Diagnostic, Span};

use crate::token::{Cursor, Fixity, Kind, Token};

struct Imbalance {
    error: Diagnostic,
    /// The bytes that lack the brace. Any other error there explains more than this one would.
    suspect: Range<u32>,
    /// From this byte on, the grammar has lost its way.
    cutoff: u32,
}

/// Revises the grammar's `complaints`.
pub fn blame_braces(tokens: &[Token<'_>], complaints: &mut Vec<Diagnostic>, lexical: &[Diagnostic]) {
    let is_lonely = |brace| tokens.iter().any(|token| token.text == brace && token.partner == 0);
    let imbalance = match (is_lonely("{"), is_lonely("}")) {
        (true, false) => lines(tokens).find_map(unclosed),
        (false, true) => lines(tokens).find(is_surplus).map(|(closer, _)| unopened(closer)),
        _ => None,
    };
    let Some(Imbalance { error, suspect, cutoff }) = imbalance else { return };
    complaints.retain(|complaint| complaint.span.start < cutoff);
    let has_error = |list: &[Diagnostic], range: Range<u32>| {
        list.iter().any(|other| other.is_error() && range.contains(&other.span.start))
    };
    // A string that never ends takes the braces on its line with it.
    if !has_error(lexical, suspect.start..cutoff) && !has_error(complaints, suspect) {
        complaints.push(error);
    }
}

#[derive(Clone, Copy)]
struct Block<'a> {
    opener: Cursor<'a>,
    /// Of the line on which its statement starts.
    indent: u16,
}

/// The first token of each line that does not continue the one before, with the innermost block around it.
fn lines<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = (Cursor<'a>, Option<Block<'a>>)> {
    let (mut open, mut indent) = (Vec::<Block>::new(), 0);
    (0..tokens.len()).map(|index| Cursor::new(tokens, index)).filter_map(move |at| {
        let line = (at.starts_line() && !continues_line(at)).then(|| (at, open.last().copied()));
        if line.is_some() {
            indent = at.indent;
        }
        match at.text {
            "{" => open.push(Block { opener: at, indent }),
            "}" => indent = open.pop().map_or(indent, |block| block.indent),
            _ => {}
        }
        line
    })
}

fn continues_line(at: Cursor<'_>) -> bool {
    let is_infix = |at: Cursor<'_>| at.kind == Kind::Operator(Fixity::Infix);
    let follows_on = matches!(at.previous().text, "," | "(" | "[") || is_infix(at.previous());
    at.kind != Kind::End && at.text != "}" && (follows_on || is_infix(at) || matches!(at.text, "." | "where"))
}

/// If this line has left its block, by its indentation, though no brace has closed that.
fn unclosed((first, block): (Cursor<'_>, Option<Block<'_>>)) -> Option<Imbalance> {
    let Block { opener, indent } = block?;
    let may_be_level = matches!(first.text, "}" | "case" | "default") || first.next().text == "unknown";
    let has_left = first.kind == Kind::End || first.indent < indent || (first.indent == indent && !may_be_level);
    let has_own_closer = opener.partner > 0 && opener.after_group().previous().indent >= indent;
    (has_left && !has_own_closer).then(|| {
        let error = Diagnostic::error(opener.span, "this '{' is never closed")
            .with_label(first.span, "going by the indentation, a '}' is missing before this");
        Imbalance { error, suspect: opener.span.start..end_of_line(opener), cutoff: first.span.start }
    })
}

/// Whether this line starts with a `}` that is too far in to close its block.
fn is_surplus((first, block): &(Cursor<'_>, Option<Block<'_>>)) -> bool {
    // A closure in a chain of calls ends level with the line that it starts on.
    first.text == "}" && block.is_none_or(|block| first.indent > block.indent && first.indent != block.opener.indent)
}

fn unopened(closer: Cursor<'_>) -> Imbalance {
    let mut earlier = iter::successors(Some(closer), |at| (at.index > 0).then(|| at.previous())).skip(1);
    let heading = earlier.find(|at| at.starts_line() && at.indent <= closer.indent);
    let error = Diagnostic::error(closer.span, "this '}' closes nothing");
    let start = heading.map_or(0, |heading| heading.span.start);
    let lacks_brace = |heading: &Cursor<'_>| {
        let next_line = heading.after_line();
        next_line.index < closer.index && next_line.indent > heading.indent && next_line.previous().text != "{"
    };
    let Some(heading) = heading.filter(lacks_brace) else {
        let cutoff = closer.span.start;
        return Imbalance { error: error.with_help("delete it"), suspect: start..cutoff, cutoff };
    };
    let end = end_of_line(heading);
    let label = "going by the indentation, a '{' is missing here";
    // If the grammar has asked for the brace, it did so at the next token.
    let cutoff = heading.after_line().span.end;
    Imbalance {
        error: error.with_label(Span { start: end, end, ..heading.span }, label),
        suspect: start..cutoff,
        cutoff,
    }
}

fn end_of_line(at: Cursor<'_>) -> u32 {
    at.after_line().previous().span.end
}
