//! From a pattern in ICU's syntax to a tree.

use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::mem;

use super::Options;
use super::set::{Set, ends_line};

pub enum Node {
    Scalar(Set),
    Assertion(Assertion),
    /// `\X`
    Character,
    Backreference {
        group: usize,
        folds: bool,
    },
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Capture {
        group: usize,
        body: Box<Node>,
    },
    Repeat {
        body: Box<Node>,
        least: usize,
        most: Option<usize>,
        is_lazy: bool,
    },
    Enclosed {
        kind: Enclosure,
        body: Box<Node>,
    },
}

#[derive(Clone, Copy)]
pub enum Assertion {
    Start,
    End,
    /// At the end, or before a line's end that is the last thing.
    LastLineEnd,
    LineStart,
    LineEnd,
    WordEdge(bool),
}

/// A part that is matched on its own, and is never backtracked into.
#[derive(Clone, Copy)]
pub enum Enclosure {
    Atomic,
    Ahead {
        wanted: bool,
    },
    /// The part is at most `reach` scalars long.
    Behind {
        wanted: bool,
        reach: usize,
    },
}

pub enum Error {
    Invalid,
    Unsupported(&'static str),
}

type Result<T> = core::result::Result<T, Error>;

/// The tree, and the name of each group, empty if it has none. The whole match is group zero.
pub fn parse(pattern: &str, options: Options) -> Result<(Node, Vec<String>)> {
    let mut parser = Parser { rest: pattern, options, groups: vec![String::new()], last_referred: 0 };
    let tree = if options.contains(Options::LITERAL) {
        parser.rest = "";
        Node::Sequence(parser.literal(pattern))
    } else {
        parser.choice()?
    };
    require(!pattern.is_empty() && parser.rest.is_empty() && parser.last_referred < parser.groups.len())?;
    Ok((tree, parser.groups))
}

fn require(condition: bool) -> Result<()> {
    condition.then_some(()).ok_or(Error::Invalid)
}

struct Parser<'a> {
    rest: &'a str,
    options: Options,
    groups: Vec<String>,
    /// The highest group that a backreference has named.
    last_referred: usize,
}

// Tokens

impl<'a> Parser<'a> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Result<char> {
        let scalar = self.rest.chars().next().ok_or(Error::Invalid)?;
        self.rest = &self.rest[scalar.len_utf8()..];
        Ok(scalar)
    }

    /// Takes the end too.
    fn until(&mut self, end: &str) -> Result<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_once(end).ok_or(Error::Invalid)?;
        Ok(taken)
    }

    fn number(&mut self, radix: u32, least_digits: usize, most_digits: usize) -> Result<u32> {
        let count = self.rest.chars().take(most_digits).take_while(|digit| digit.is_digit(radix)).count();
        require(count >= least_digits)?;
        let digits;
        (digits, self.rest) = self.rest.split_at(count);
        u32::from_str_radix(digits, radix).or(Err(Error::Invalid))
    }

    fn skip_comments(&mut self) {
        while self.options.contains(Options::COMMENTS) {
            self.rest = self.rest.trim_start();
            if !self.eat("#") {
                break;
            }
            self.rest = self.rest.trim_start_matches(|scalar| !ends_line(scalar));
        }
    }
}

// Structure

impl Parser<'_> {
    fn choice(&mut self) -> Result<Node> {
        let mut choices = vec![self.sequence()?];
        while self.eat("|") {
            choices.push(self.sequence()?);
        }
        Ok(if choices.len() == 1 { choices.remove(0) } else { Node::Choice(choices) })
    }

    fn sequence(&mut self) -> Result<Node> {
        let mut parts = Vec::new();
        loop {
            self.skip_comments();
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Ok(if parts.len() == 1 { parts.remove(0) } else { Node::Sequence(parts) });
            }
            let atom = if self.eat("\\Q") {
                // A quantifier after quoted text is for its last scalar.
                let text = self.until("\\E").unwrap_or_else(|_| mem::take(&mut self.rest));
                parts.extend(self.literal(text));
                let Some(last) = parts.pop() else { continue };
                last
            } else {
                self.atom()?
            };
            parts.push(self.quantified(atom)?);
        }
    }

    fn literal(&self, text: &str) -> Vec<Node> {
        text.chars().map(|scalar| Node::Scalar(self.folded(Set::of(scalar)))).collect()
    }

    fn quantified(&mut self, body: Node) -> Result<Node> {
        self.skip_comments();
        let (least, most) = if self.eat("*") {
            (0, None)
        } else if self.eat("+") {
            (1, None)
        } else if self.eat("?") {
            (0, Some(1))
        } else if self.eat("{") {
            let least = self.number(10, 1, 9)? as usize;
            let most = if self.eat(",") { self.number(10, 1, 9).ok().map(|most| most as usize) } else { Some(least) };
            require(self.eat("}") && most.is_none_or(|most| least <= most))?;
            (least, most)
        } else {
            return Ok(body);
        };
        require(!matches!(
            body,
            Node::Assertion(Assertion::WordEdge(_))
                | Node::Enclosed { kind: Enclosure::Ahead { .. } | Enclosure::Behind { .. }, .. }
        ))?;
        let is_lazy = self.eat("?");
        let repeat = Node::Repeat { body: Box::new(body), least, most, is_lazy };
        let is_possessive = !is_lazy && self.eat("+");
        Ok(if is_possessive { Node::Enclosed { kind: Enclosure::Atomic, body: Box::new(repeat) } } else { repeat })
    }

    fn atom(&mut self) -> Result<Node> {
        let has_lines = self.options.contains(Options::MULTILINE);
        Ok(match self.next()? {
            '(' => self.group()?,
            '[' => Node::Scalar(self.bracketed()?),
            '\\' => self.escape()?,
            '^' => Node::Assertion(if has_lines { Assertion::LineStart } else { Assertion::Start }),
            '$' => Node::Assertion(if has_lines { Assertion::LineEnd } else { Assertion::LastLineEnd }),
            '.' if self.options.contains(Options::DOT_ALL) => line_end_or(Set::Range('\0', char::MAX)),
            '.' => Node::Scalar(Set::Test(ends_line).negated_if(true)),
            '*' | '+' | '?' | '{' | '}' => return Err(Error::Invalid),
            scalar => Node::Scalar(self.folded(Set::of(scalar))),
        })
    }

    /// What follows an opening parenthesis.
    fn group(&mut self) -> Result<Node> {
        let outer = self.options;
        let enclosed = |parser: &mut Self| -> Result<Box<Node>> {
            let body = parser.choice()?;
            parser.options = outer;
            require(parser.eat(")"))?;
            Ok(Box::new(body))
        };
        let wanted = !self.rest.starts_with("?!") && !self.rest.starts_with("?<!");
        Ok(if self.eat("?=") || self.eat("?!") {
            Node::Enclosed { kind: Enclosure::Ahead { wanted }, body: enclosed(self)? }
        } else if self.eat("?<=") || self.eat("?<!") {
            let body = enclosed(self)?;
            Node::Enclosed { kind: Enclosure::Behind { wanted, reach: body.reach().ok_or(Error::Invalid)? }, body }
        } else if self.eat("?>") {
            Node::Enclosed { kind: Enclosure::Atomic, body: enclosed(self)? }
        } else if self.eat("?#") {
            self.until(")")?;
            Node::Sequence(Vec::new())
        } else if self.rest.starts_with("?<") || !self.eat("?") {
            Node::Capture { group: self.new_group()?, body: enclosed(self)? }
        } else if self.flags()? {
            // In parentheses, even an assertion may be repeated.
            match *enclosed(self)? {
                scalar @ Node::Scalar(_) => scalar,
                body => Node::Sequence(vec![body]),
            }
        } else {
            Node::Sequence(Vec::new())
        })
    }

    fn new_group(&mut self) -> Result<usize> {
        let mut name = "";
        if self.eat("?<") {
            name = self.until(">")?;
            require(name.starts_with(|first: char| first.is_ascii_alphabetic()))?;
            require(name.chars().all(|letter| letter.is_ascii_alphanumeric()))?;
            require(!self.groups.iter().any(|earlier| earlier == name))?;
        }
        self.groups.push(name.into());
        Ok(self.groups.len() - 1)
    }

    /// Reads `i-s:` or `i-s)`, and tells whether a body follows.
    fn flags(&mut self) -> Result<bool> {
        let mut is_on = true;
        loop {
            match self.next()? {
                'i' => self.options.set(Options::CASE_INSENSITIVE, is_on),
                'x' => self.options.set(Options::COMMENTS, is_on),
                's' => self.options.set(Options::DOT_ALL, is_on),
                'm' => self.options.set(Options::MULTILINE, is_on),
                '-' => is_on = false,
                'd' | 'u' | 'w' => return Err(Error::Unsupported("the flags d, u and w")),
                end => return require(matches!(end, ':' | ')')).map(|()| end == ':'),
            }
        }
    }

    /// What follows a backslash outside brackets.
    fn escape(&mut self) -> Result<Node> {
        let before = self.rest;
        Ok(match self.next()? {
            'A' => Node::Assertion(Assertion::Start),
            'z' => Node::Assertion(Assertion::End),
            'Z' => Node::Assertion(Assertion::LastLineEnd),
            letter @ ('b' | 'B') => Node::Assertion(Assertion::WordEdge(letter == 'b')),
            'R' => line_end_or(Set::Test(ends_line)),
            'X' => Node::Character,
            'G' => return Err(Error::Unsupported("\\G")),
            'k' => {
                require(self.eat("<"))?;
                let name = self.until(">")?;
                self.backreference(self.groups.iter().position(|group| group == name).ok_or(Error::Invalid)?)
            }
            digit @ '1'..='9' => {
                let mut group = digit as usize - '0' as usize;
                while group + 1 < self.groups.len()
                    && let Ok(digit) = self.number(10, 1, 1)
                {
                    group = group * 10 + digit as usize;
                }
                self.backreference(group)
            }
            _ => {
                self.rest = before;
                let set = self.escaped_set()?;
                Node::Scalar(self.folded(set))
            }
        })
    }

    fn backreference(&mut self, group: usize) -> Node {
        self.last_referred = self.last_referred.max(group);
        Node::Backreference { group, folds: self.options.contains(Options::CASE_INSENSITIVE) }
    }
}

// Sets

impl Parser<'_> {
    fn folded(&self, set: Set) -> Set {
        match set {
            _ if !self.options.contains(Options::CASE_INSENSITIVE) => set,
            Set::Not(inner) => self.folded(*inner).negated_if(true),
            _ => Set::Folded(Box::new(set)),
        }
    }

    /// What follows a backslash, and stands for one scalar or any of a set.
    fn escaped_set(&mut self) -> Result<Set> {
        let code = match self.next()? {
            letter if let Some(set) = Set::escaped(letter) => return Ok(set),
            letter @ ('p' | 'P') => {
                require(self.eat("{"))?;
                return Ok(self.property("}")?.negated_if(letter == 'P'));
            }
            'N' => return Err(Error::Unsupported("\\N")),
            'x' if self.eat("{") => (self.number(16, 1, 8)?, require(self.eat("}"))?).0,
            'x' => self.number(16, 1, 2)?,
            'u' => self.number(16, 4, 4)?,
            'U' => self.number(16, 8, 8)?,
            '0' => self.number(8, 1, if self.rest.starts_with(['0', '1', '2', '3']) { 3 } else { 2 })?,
            'c' => u32::from(self.next()?) & 31,
            'a' => 7,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            'e' => 27,
            other => other.into(),
        };
        char::from_u32(code).map(Set::of).ok_or(Error::Unsupported("a surrogate"))
    }

    fn property(&mut self, end: &str) -> Result<Set> {
        Set::named(self.until(end)?).ok_or(Error::Unsupported("a script, block or rare property"))
    }

    /// What follows an opening bracket.
    fn bracketed(&mut self) -> Result<Set> {
        let is_name =
            |(name, _): (&str, &str)| name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '^');
        if self.rest.strip_prefix(':').and_then(|rest| rest.split_once(":]")).is_some_and(is_name) && self.eat(":") {
            let is_negated = self.eat("^");
            let set = self.property(":]")?;
            return Ok(self.folded(set).negated_if(is_negated));
        }
        let is_negated = self.eat("^");
        let mut set = self.union(true)?;
        while !self.eat("]") {
            let subtracts = self.rest.starts_with('-');
            require(self.eat("&&") || self.eat("--"))?;
            set = Set::Intersection(Box::new([set, self.union(false)?.negated_if(subtracts)]));
        }
        Ok(set.negated_if(is_negated))
    }

    /// The members up to an operator or the closing bracket, which is itself a member if it comes first of all.
    fn union(&mut self, is_first: bool) -> Result<Set> {
        let mut members = Vec::new();
        loop {
            self.skip_comments();
            let ends = ["]", "&&", "--"].iter().any(|end| self.rest.starts_with(end));
            if ends && !(is_first && members.is_empty()) {
                return require(!members.is_empty()).map(|()| Set::Union(members));
            }
            if self.rest.starts_with("\\Q") || self.rest.starts_with(['-', '&']) && self.rest[1..].starts_with('[') {
                return Err(Error::Unsupported("\\Q, or a single - or & before a bracket, in brackets"));
            }
            if self.eat("[") {
                members.push(self.bracketed()?);
                continue;
            }
            let mut member = self.member()?;
            if let Set::Range(first, _) = member
                && !["-]", "--", "-["].iter().any(|other| self.rest.starts_with(other))
                && self.eat("-")
            {
                let Set::Range(last, _) = self.member()? else { return Err(Error::Invalid) };
                require(first <= last)?;
                member = Set::Range(first, last);
            }
            members.push(self.folded(member));
        }
    }

    fn member(&mut self) -> Result<Set> {
        if self.eat("\\") { self.escaped_set() } else { self.next().map(Set::of) }
    }
}

/// CR LF as one, or else a member of the set.
fn line_end_or(set: Set) -> Node {
    let pair = Node::Sequence(['\r', '\n'].map(Set::of).map(Node::Scalar).into());
    Node::Enclosed { kind: Enclosure::Atomic, body: Box::new(Node::Choice(vec![pair, Node::Scalar(set)])) }
}

impl Node {
    /// The most scalars that a match can take, if there is a limit.
    fn reach(&self) -> Option<usize> {
        match self {
            Self::Scalar(_) => Some(1),
            Self::Character | Self::Backreference { .. } => None,
            Self::Sequence(parts) => parts.iter().try_fold(0usize, |sum, part| sum.checked_add(part.reach()?)),
            Self::Choice(choices) => choices.iter().try_fold(0, |most, choice| Some(most.max(choice.reach()?))),
            Self::Capture { body, .. } | Self::Enclosed { kind: Enclosure::Atomic, body } => body.reach(),
            Self::Repeat { body, most, .. } => body.reach()?.checked_mul((*most)?),
            Self::Assertion(_) | Self::Enclosed { .. } => Some(0),
        }
    }
}
