//! Lists of statements, members and cases, which go on after a mistake in one of them.

use chumsky::prelude::*;

use super::{
    combinators::{Grammar, Input, advance, declined, peek, position, token},
    errors::{Failure, Problem},
};
use crate::token::{Cursor, Fixity, Kind};

/// What a list lies in, which says where it ends and where its items start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    File,
    Braces,
    Cases,
    CaseBody,
}

impl Layout {
    pub fn ends_at(self, next: Cursor<'_>) -> bool {
        next.kind == Kind::End
            || (self != Self::File && next.text == "}")
            || (self == Self::CaseBody && starts_case(next))
    }

    /// Whether to go on from here after a mistake.
    fn resumes_at(self, at: Cursor<'_>) -> bool {
        let continues = matches!(at.text, "." | "{" | "}" | ")" | "]" | "," | "else" | "catch" | "where" | "in")
            || at.kind == Kind::Operator(Fixity::Infix)
            || at.previous().text == ",";
        at.starts_line() && !continues && (self != Self::Cases || starts_case(at))
    }
}

pub fn starts_case(at: Cursor<'_>) -> bool {
    matches!(at.text, "case" | "default") || (at.text == "@" && at.next().text == "unknown")
}

/// Items that are separated by newlines or semicolons. `item` must not decline.
pub fn items<'a, T>(item: impl Grammar<'a, T>, layout: Layout) -> impl Grammar<'a, Vec<T>> {
    custom(move |input: &mut Input<'a, '_>| {
        let mut found = Vec::new();
        loop {
            let start = peek(input)?;
            if layout.ends_at(start) {
                return Ok(found);
            }
            let checkpoint = input.save();
            let parsed = input.parse(item.then(token(";").is_present()));
            if input.state().failure.as_ref().is_some_and(Failure::is_past_a_limit) {
                return declined();
            }
            let next = position(input);
            if matches!(parsed, Ok((_, false)))
                && !next.starts_line()
                && !layout.ends_at(next)
                && layout != Layout::Cases
            {
                input.state().fail(next, Problem::Unseparated);
            }
            match (input.state().report_failure(start), parsed) {
                (None, Ok((value, _))) => found.push(value),
                (failure, _) => {
                    input.rewind(checkpoint);
                    advance(input, next_item(start, failure.unwrap_or(start), layout).index - start.index);
                }
            }
        }
    })
}

/// The first place after a failure that looks like the start of an item, outside any brackets opened since `start`.
fn next_item<'a>(start: Cursor<'a>, failure: Cursor<'a>, layout: Layout) -> Cursor<'a> {
    let mut at = start.after_group();
    while at.kind != Kind::End {
        let is_past = at.index > failure.index || (at.index == failure.index && at.kind == Kind::Keyword);
        if (is_past && layout.resumes_at(at)) || (at.text == "}" && at.partner > 0) {
            break;
        }
        at = at.after_group();
    }
    at
}
