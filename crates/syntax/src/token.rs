//! Tokens, and looking ahead among them.

use std::ops::Deref;

use tcc_diagnostics::{Span, Symbol};

use crate::ast::Ident;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Contextual keywords are names, as are `$0` and words in backticks.
    Name,
    Keyword,
    /// `#if`, `#line`
    Directive,
    Integer,
    Float,
    /// A whole literal, by the index of its value.
    String(u32),
    /// An interpolated literal is `StringStart`, then `StringText`s and parenthesized arguments, then `StringEnd`.
    StringStart,
    StringText(u32),
    StringEnd,
    /// There is a token for each character of an operator, holding the text from there to the operator's end, so that
    /// the grammar can take the `>` off `>>` or `>?`.
    Operator(Fixity),
    /// Brackets, separators, `@`, `\` and a lone `.`.
    Punctuation,
    /// Something that the lexer has complained of.
    Invalid,
    End,
}

/// How an operator is used, which the space around it decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

/// What separates a token from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Newline,
    /// The line of an `#if`, `#else` or `#endif`.
    Directive,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// As written, but empty for the parts of a string, which must never be mistaken for code.
    pub text: &'a str,
    pub span: Span,
    pub gap: Gap,
    /// How many spaces and tabs start its line.
    pub indent: u16,
    /// For a bracket that has a partner, how many tokens away that is; otherwise zero.
    pub partner: u32,
}

impl<'a> Token<'a> {
    pub fn starts_line(&self) -> bool {
        self.gap >= Gap::Newline
    }

    pub fn touches_previous(&self) -> bool {
        self.gap == Gap::None
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Keyword)
    }

    pub fn is_operator(&self) -> bool {
        matches!(self.kind, Kind::Operator(_))
    }

    /// Whether this is `text`, on the same line as the token before.
    pub fn continues_with(&self, text: &str) -> bool {
        self.text == text && !self.starts_line()
    }

    pub fn ident(&self) -> Ident {
        Ident { name: Symbol::new(self.text.trim_matches('`')), span: self.span }
    }

    /// How many tokens make up what is left of this operator; one for anything else.
    pub fn width(&self) -> usize {
        if self.is_operator() { self.text.chars().count() } else { 1 }
    }

    /// Where this token ends, apart from the rest of its operator.
    pub fn own_end(&self) -> u32 {
        if self.is_operator() { self.span.start + self.text.ceil_char_boundary(1) as u32 } else { self.span.end }
    }

    /// For "found ...".
    pub fn describe(&self) -> String {
        match self.kind {
            Kind::End => "the end of the file".into(),
            Kind::String(_) | Kind::StringStart | Kind::StringText(_) | Kind::StringEnd => "a string".into(),
            Kind::Keyword if self.text != "_" => format!("the keyword '{}'", self.text),
            _ => format!("'{}'", &self.text[..self.text.floor_char_boundary(40)]),
        }
    }

    fn bracket(&self) -> Option<(Bracket, bool)> {
        match (self.kind, self.text) {
            (Kind::StringStart, _) => Some((Bracket::Quote, true)),
            (Kind::StringEnd, _) => Some((Bracket::Quote, false)),
            (Kind::Punctuation, "(" | ")") => Some((Bracket::Round, self.text == "(")),
            (Kind::Punctuation, "[" | "]") => Some((Bracket::Square, self.text == "[")),
            (Kind::Punctuation, "{" | "}") => Some((Bracket::Curly, self.text == "{")),
            _ => None,
        }
    }
}

/// In order of trust: a closing bracket gives up on the weaker ones that are still open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bracket {
    Square,
    Round,
    Curly,
    Quote,
}

/// Fills in [`Token::partner`].
pub fn pair_brackets(tokens: &mut [Token<'_>]) {
    // The positions of the open brackets of each kind.
    let mut open: [Vec<usize>; 4] = Default::default();
    for at in 0..tokens.len() {
        let Some((bracket, opens)) = tokens[at].bracket() else { continue };
        let (weaker, rest) = open.split_at_mut(bracket as usize);
        let (own, stronger) = rest.split_first_mut().expect("each kind has a stack");
        if opens {
            own.push(at);
        } else if let Some(start) = own.pop_if(|start| stronger.iter().all(|stack| stack.last() < Some(start))) {
            for stack in weaker {
                stack.truncate(stack.partition_point(|&inner| inner < start));
            }
            tokens[start].partner = (at - start) as u32;
            tokens[at].partner = (at - start) as u32;
        }
    }
}

/// A position in a list of tokens that ends with [`Kind::End`], past which it never moves.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    tokens: &'a [Token<'a>],
    pub index: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>], index: usize) -> Self {
        Self { tokens, index: index.min(tokens.len() - 1) }
    }

    /// The token after this one, or after this operator.
    pub fn next(self) -> Self {
        Self::new(self.tokens, self.index + self.width())
    }

    pub fn previous(self) -> Self {
        Self::new(self.tokens, self.index.saturating_sub(1))
    }

    /// This token and those after it on its line.
    pub fn rest_of_line(self) -> impl Iterator<Item = &'a Token<'a>> {
        let rest = self.tokens[self.index + 1..].iter().take_while(|token| !token.starts_line());
        [&self.tokens[self.index]].into_iter().chain(rest)
    }

    /// The first token of the next line.
    pub fn after_line(self) -> Self {
        Self::new(self.tokens, self.index + self.rest_of_line().count())
    }

    /// The token after this one, or after the brackets that it opens.
    pub fn after_group(self) -> Self {
        match self.bracket() {
            Some((_, true)) => Self::new(self.tokens, self.index + self.partner as usize + 1),
            _ => self.next(),
        }
    }
}

impl<'a> Deref for Cursor<'a> {
    type Target = Token<'a>;

    fn deref(&self) -> &Token<'a> {
        &self.tokens[self.index]
    }
}
