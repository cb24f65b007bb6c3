//! What the grammar adds to chumsky: matching tokens, looking ahead, and committing.
//!
//! chumsky has no cut, so one is made from the parser's state. When something [`Grammar::required`] is missing, the
//! state records a [`Failure`], and no token matches from then on. Every enclosing alternative therefore gives up at
//! once, back to the list of statements or members, where [`super::recovery`] reports the failure and goes on.

use std::{mem, rc::Rc};

use chumsky::{
    input::{self, Checkpoint, InputRef},
    inspector::Inspector,
    prelude::*,
    primitive::Custom,
};
use tcc_diagnostics::{Diagnostic, Span};

use super::errors::{Failure, Problem};
use crate::{
    CHAIN_LIMIT, NESTING_LIMIT,
    token::{Cursor, Token},
    with_stack,
};

type Tokens<'a> = &'a [Token<'a>];
type Extra<'a> = extra::Full<EmptyErr, State<'a>, ()>;
pub type Input<'a, 'p> = InputRef<'a, 'p, Tokens<'a>, Extra<'a>>;
pub type Outcome<T> = Result<T, EmptyErr>;
pub type Rule<'a, T> = Custom<fn(&mut Input<'a, '_>) -> Outcome<T>, Tokens<'a>, T, Extra<'a>>;

/// Makes a [`Rule`] of combinators, which are put together only when it runs.
macro_rules! rule {
    ($parser:expr) => {
        $crate::grammar::combinators::procedure(|input| input.parse($parser))
    };
}
pub(super) use rule;

/// Makes a [`Rule`] of a function.
pub fn procedure<'a, T>(run: fn(&mut Input<'a, '_>) -> Outcome<T>) -> Rule<'a, T> {
    custom(run)
}

/// Where an expression stands.
#[derive(Clone, Copy, Default)]
pub struct Mode {
    /// A `{` is most likely the statement's block, and not a trailing closure.
    pub before_block: bool,
    /// `let`, `var` and `is` may start an operand, and `=` ends the expression.
    pub in_pattern: bool,
    /// A `let` or `var` of the pattern covers it.
    pub in_binding: bool,
}

impl Mode {
    pub const BEFORE_BLOCK: Self = Self { before_block: true, in_pattern: false, in_binding: false };
}

pub struct State<'a> {
    pub tokens: Tokens<'a>,
    pub strings: &'a [Rc<str>],
    pub diagnostics: Vec<Diagnostic>,
    pub failure: Option<Failure<'a>>,
    /// The token of the last failure reported: the constructs around it tend to fail there too.
    pub last_failure: Option<usize>,
    pub mode: Mode,
    /// One more than the highest `$n` so far in the innermost closure.
    pub anonymous_params: usize,
    pub is_fragment: bool,
    depth: usize,
    /// The most links in any chain so far within the innermost one.
    inner_links: usize,
}

impl<'a> State<'a> {
    pub fn new(tokens: Tokens<'a>, strings: &'a [Rc<str>]) -> Self {
        Self {
            tokens,
            strings,
            diagnostics: Vec::new(),
            failure: None,
            last_failure: None,
            mode: Mode::default(),
            anonymous_params: 0,
            is_fragment: false,
            depth: 0,
            inner_links: 0,
        }
    }

    /// Complains of something that does not stop the parse.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.failure.is_none() {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn report_all(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    /// Abandons the statement or member.
    pub fn fail(&mut self, at: Cursor<'a>, problem: Problem<'a>) -> EmptyErr {
        self.failure.get_or_insert(Failure { at, problem });
        EmptyErr::default()
    }

    fn span(&self, tokens: SimpleSpan) -> Span {
        let first = Cursor::new(self.tokens, tokens.start).span;
        let end = if tokens.end > tokens.start { self.tokens[tokens.end - 1].own_end() } else { first.start };
        Span { end, ..first }
    }
}

impl<'a> Inspector<'a, Tokens<'a>> for State<'a> {
    type Checkpoint = ();

    fn on_token(&mut self, _: &Token<'a>) {}
    fn on_save<'p>(&self, _: &input::Cursor<'a, 'p, Tokens<'a>>) {}
    fn on_rewind<'p>(&mut self, _: &Checkpoint<'a, 'p, Tokens<'a>, ()>) {}
}

pub fn position<'a>(input: &mut Input<'a, '_>) -> Cursor<'a> {
    let index = *input.cursor().inner();
    Cursor::new(input.state().tokens, index)
}

/// The next token, unless there has been a failure.
pub fn peek<'a>(input: &mut Input<'a, '_>) -> Outcome<Cursor<'a>> {
    if input.state().failure.is_some() { declined() } else { Ok(position(input)) }
}

pub fn declined<T>() -> Outcome<T> {
    Err(EmptyErr::default())
}

pub fn advance(input: &mut Input<'_, '_>, tokens: usize) {
    for _ in 0..tokens {
        input.next_ref();
    }
}

/// Takes as many tokens as `measure` says, if it says any, and gives the first.
pub fn tokens<'a>(measure: impl Fn(Cursor<'a>) -> Option<usize> + Copy) -> impl Grammar<'a, Cursor<'a>> {
    custom(move |input: &mut Input<'a, '_>| {
        let next = peek(input)?;
        advance(input, measure(next).ok_or_else(EmptyErr::default)?);
        Ok(next)
    })
}

/// A token, or a whole operator, that passes a test.
pub fn token_if<'a>(test: fn(Cursor<'a>) -> bool) -> impl Grammar<'a, Cursor<'a>> {
    tokens(move |next| test(next).then(|| next.width()))
}

pub fn token<'a>(text: &'static str) -> impl Grammar<'a, Cursor<'a>> {
    tokens(move |next| (next.text == text).then(|| next.width()))
}

/// The first character of an operator.
pub fn operator_start<'a>(first: char) -> impl Grammar<'a, Cursor<'a>> {
    tokens(move |next| next.text.starts_with(first).then_some(1))
}

/// A `?` or `!` that touches what it follows.
pub fn suffix<'a>(mark: char) -> impl Grammar<'a, Cursor<'a>> {
    tokens(move |next| (next.touches_previous() && next.text.starts_with(mark)).then_some(1))
}

/// Brackets and all that is in them.
pub fn skipped_group<'a>() -> impl Grammar<'a, Cursor<'a>> {
    tokens(|next| (next.text == "(" && next.partner > 0).then(|| next.partner as usize + 1))
}

/// Takes nothing, and declines unless the next token passes a test.
pub fn ahead<'a>(test: fn(Cursor<'a>) -> bool) -> impl Grammar<'a, Cursor<'a>> {
    tokens(move |next| test(next).then_some(0))
}

/// Picks a rule by the next tokens.
pub fn dispatch<'a, T>(pick: fn(Cursor<'a>, Mode) -> Option<Rule<'a, T>>) -> impl Grammar<'a, T> {
    custom(move |input: &mut Input<'a, '_>| {
        let rule = pick(peek(input)?, input.state().mode).ok_or_else(EmptyErr::default)?;
        input.parse(rule)
    })
}

/// Fails at the next token.
pub fn reject<'a, T>(complaint: fn(Cursor<'a>) -> Diagnostic) -> impl Grammar<'a, T> {
    custom(move |input: &mut Input<'a, '_>| {
        let next = peek(input)?;
        Err(input.state().fail(next, Problem::Other(complaint(next))))
    })
}

/// `inner` between brackets. Once the first is there, the second is required.
pub fn enclosed<'a, T>(open: &'static str, inner: impl Grammar<'a, T>, close: &'static str) -> impl Grammar<'a, T> {
    bracketed(open, inner, close, false)
}

/// The same, for items with commas between them.
pub fn enclosed_list<'a, T>(open: &'static str, list: impl Grammar<'a, T>, close: &'static str) -> impl Grammar<'a, T> {
    bracketed(open, list, close, true)
}

fn bracketed<'a, T>(
    open: &'static str,
    inner: impl Grammar<'a, T>,
    close: &'static str,
    is_list: bool,
) -> impl Grammar<'a, T> {
    custom(move |input: &mut Input<'a, '_>| {
        let opener = input.parse(token(open))?;
        let value = input.parse(inner)?;
        let next = position(input);
        input
            .parse(token(close))
            .map_err(|_| input.state().fail(next, Problem::Unclosed { opener, close, is_list }))?;
        Ok(value)
    })
}

/// Any number of items between parentheses.
pub fn parenthesized<'a, T>(item: impl Grammar<'a, T>, wanted: &'static str) -> impl Grammar<'a, Vec<T>> {
    let none = ahead(|next| next.text == ")").map(|_| Vec::new());
    enclosed_list("(", none.or(item.list(wanted)), ")")
}

pub trait Grammar<'a, T>: Parser<'a, Tokens<'a>, T, Extra<'a>> + Copy {
    /// Commits: if this declines, the error is "expected `wanted`".
    fn required(self, wanted: &'static str) -> impl Grammar<'a, T> {
        custom(move |input: &mut Input<'a, '_>| {
            let next = peek(input)?;
            input.parse(self).map_err(|_| input.state().fail(next, Problem::Expected(wanted)))
        })
    }

    /// Undoes any commitment: if this fails, it declines.
    fn speculative(self) -> impl Grammar<'a, T> {
        custom(move |input: &mut Input<'a, '_>| {
            peek(input)?;
            let reported = input.state().diagnostics.len();
            let outcome = input.parse(self);
            let undone = input.state().failure.take_if(|failure| !failure.is_past_a_limit());
            if undone.is_none() && outcome.is_ok() {
                return outcome;
            }
            input.state().diagnostics.truncate(reported);
            declined()
        })
    }

    /// One or more, with commas between.
    fn list(self, wanted: &'static str) -> impl Grammar<'a, Vec<T>> {
        self.required(wanted).separated_by(token(",")).at_least(1).collect()
    }

    fn or_default(self) -> impl Grammar<'a, T>
    where
        T: Default,
    {
        self.or_not().map(Option::unwrap_or_default)
    }

    fn is_present(self) -> impl Grammar<'a, bool> {
        self.or_not().map(|found| found.is_some())
    }

    fn located<U>(self, build: impl Fn(T, Span) -> U + Copy) -> impl Grammar<'a, U> {
        self.checked(move |value, span, _| build(value, span))
    }

    /// Like `located`, for a step that may complain.
    fn checked<U>(self, build: impl Fn(T, Span, &mut State<'a>) -> U + Copy) -> impl Grammar<'a, U> {
        self.map_with(move |value, extra| {
            let tokens = extra.span();
            let state = extra.state();
            build(value, state.span(tokens), state)
        })
    }

    fn in_mode(self, change: fn(Mode) -> Mode) -> impl Grammar<'a, T> {
        custom(move |input: &mut Input<'a, '_>| {
            let outer = input.state().mode;
            input.state().mode = change(outer);
            let outcome = input.parse(self);
            input.state().mode = outer;
            outcome
        })
    }

    /// Counts as a chain, of which `links` gives the length. The rule itself must stop soon after [`CHAIN_LIMIT`].
    fn chain(self, links: fn(&T) -> usize) -> impl Grammar<'a, T> {
        custom(move |input: &mut Input<'a, '_>| {
            let start = peek(input)?;
            let outer = mem::take(&mut input.state().inner_links);
            let outcome = input.parse(self);
            let total = input.state().inner_links + outcome.as_ref().map_or(0, links);
            input.state().inner_links = outer.max(total);
            if total > CHAIN_LIMIT { Err(input.state().fail(start, Problem::TooLong)) } else { outcome }
        })
    }

    /// Counts as a level of nesting. Every cycle of rules passes through one of these.
    fn nested(self) -> impl Grammar<'a, T> {
        custom(move |input: &mut Input<'a, '_>| {
            let next = peek(input)?;
            if input.state().depth == NESTING_LIMIT {
                return Err(input.state().fail(next, Problem::TooDeep));
            }
            input.state().depth += 1;
            let outcome = with_stack(|| input.parse(self));
            input.state().depth -= 1;
            outcome
        })
    }
}

impl<'a, T, P: Parser<'a, Tokens<'a>, T, Extra<'a>> + Copy> Grammar<'a, T> for P {}
