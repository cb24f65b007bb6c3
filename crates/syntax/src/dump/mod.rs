//! The syntax tree as an outline: a line for each node, indented under its parent and ending in `@LINE:COLUMN`.

mod decls;
mod exprs;
mod stmts;
mod types;

use std::fmt::{Display, Write};

use tcc_diagnostics::{Sources, Span};

use crate::{ast::Stmt, with_stack};

/// Deeper lines are indented no further, which keeps the text linear in the size of the tree.
const INDENT_LIMIT: usize = 100;

/// The text of `-dump-parse`.
pub fn dump(stmts: &[Stmt], sources: &Sources) -> String {
    let mut printer = Printer { sources, out: String::new(), depth: 0 };
    printer.stmts(stmts);
    printer.out
}

struct Printer<'a> {
    sources: &'a Sources,
    out: String,
    depth: usize,
}

impl Printer<'_> {
    fn node(&mut self, heading: impl Display, span: Span, children: impl FnOnce(&mut Self)) {
        let place = self.sources.location(span);
        let indent = 2 * self.depth.min(INDENT_LIMIT);
        let _ = writeln!(self.out, "{:indent$}{heading} @{}:{}", "", place.line, place.column);
        self.depth += 1;
        with_stack(|| children(self));
        self.depth -= 1;
    }

    fn leaf(&mut self, heading: impl Display, span: Span) {
        self.node(heading, span, |_| {});
    }
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The item between two texts, or nothing.
fn optional(before: &str, item: Option<impl Display>, after: &str) -> String {
    item.map(|item| format!("{before}{item}{after}")).unwrap_or_default()
}

/// The items between two texts and separated by commas, or nothing if there are none.
fn listed<T: Display>(before: &str, items: impl IntoIterator<Item = T>, after: &str) -> String {
    optional(before, Some(joined(items, ", ")).filter(|list| !list.is_empty()), after)
}

fn introducer(is_mutable: bool) -> &'static str {
    if is_mutable { "var" } else { "let" }
}
