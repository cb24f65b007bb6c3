//! Matches a call's arguments to parameters, by label and position.

use std::ops::Range;

use tcc_diagnostics::{Span, Symbol};

use super::Node;
use crate::declare::ParamShape;

#[derive(Clone)]
pub(crate) struct Argument {
    pub label: Option<Symbol>,
    /// Of its label, or of itself without one.
    pub label_span: Span,
    pub node: Node,
    pub is_trailing: bool,
}

impl Argument {
    pub fn plain(node: Node) -> Self {
        Self { label: None, label_span: node.span, node, is_trailing: false }
    }
}

/// Where a parameter's value comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ArgSource {
    Given(usize),
    Variadic(Range<usize>),
    Default,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    /// The parameter at this position gets nothing.
    Missing(usize),
    /// The argument at this position goes nowhere.
    Extra(usize),
    Label {
        argument: usize,
        parameter: usize,
    },
}

/// `takes_closure` is asked only of parameters that an unlabelled trailing closure might skip.
pub(crate) fn match_arguments(
    params: &[ParamShape],
    args: &[Argument],
    mut takes_closure: impl FnMut(usize) -> bool,
) -> Result<Vec<ArgSource>, Mismatch> {
    let mut sources = Vec::with_capacity(params.len());
    let mut next = 0;
    for (at, param) in params.iter().enumerate() {
        let is_optional = param.has_default || param.is_variadic;
        let matches = args.get(next).is_some_and(|arg| match arg.label {
            None if arg.is_trailing => {
                let needed_later =
                    params[at + 1..].iter().filter(|later| !later.has_default && !later.is_variadic).count();
                !is_optional || takes_closure(at) && needed_later < args.len() - next
            }
            None => param.label.is_none(),
            label => {
                label == param.label
                    || arg.is_trailing && param.label.is_none() && label.is_some_and(|label| label == "_")
            }
        });
        let start = next;
        next += usize::from(matches);
        if param.is_variadic {
            while matches && args.get(next).is_some_and(|arg| arg.label.is_none() && !arg.is_trailing) {
                next += 1;
            }
            sources.push(ArgSource::Variadic(start..next));
        } else if matches {
            sources.push(ArgSource::Given(start));
        } else if param.has_default {
            sources.push(ArgSource::Default);
        } else {
            let belongs_later =
                |arg: &Argument| arg.label.is_some() && params[at + 1..].iter().any(|later| later.label == arg.label);
            return Err(match args.get(next) {
                Some(arg) if !belongs_later(arg) || args.len() - next >= params.len() - at => {
                    Mismatch::Label { argument: next, parameter: at }
                }
                _ => Mismatch::Missing(at),
            });
        }
    }
    if next < args.len() { Err(Mismatch::Extra(next)) } else { Ok(sources) }
}

/// For each argument, the position of its parameter.
pub(crate) fn positions(sources: &[ArgSource]) -> Vec<usize> {
    let count = |source: &ArgSource| match source {
        ArgSource::Given(_) => 1,
        ArgSource::Variadic(range) => range.len(),
        ArgSource::Default => 0,
    };
    sources.iter().enumerate().flat_map(|(at, source)| std::iter::repeat_n(at, count(source))).collect()
}
