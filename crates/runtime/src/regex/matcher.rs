//! Runs a program by backtracking.

use alloc::{vec, vec::Vec};
use core::{iter, ops::Range};

use super::parse::{Assertion, Enclosure};
use super::program::{Instruction, Program};
use super::set::{ends_line, fold, is_attached, is_word};
use crate::text::first_character_len;

const UNSET: usize = usize::MAX;

/// What to undo, or to try next, when the way taken fails.
enum Choice {
    Restore {
        register: usize,
        value: usize,
    },
    Resume {
        at: usize,
        offset: usize,
    },
    /// Resumes one scalar earlier, but not before the floor.
    GiveBack {
        at: usize,
        offset: usize,
        floor: usize,
    },
}

/// Finds the matches in a text from left to right.
pub struct Matcher<'a> {
    program: &'a Program,
    text: &'a str,
    /// Whether each match must start where the last one ended.
    is_anchored: bool,
    next_start: usize,
    registers: Vec<usize>,
    choices: Vec<Choice>,
}

impl<'a> Matcher<'a> {
    pub fn new(program: &'a Program, text: &'a str, is_anchored: bool) -> Self {
        let registers = vec![UNSET; program.registers];
        Self { program, text, is_anchored, next_start: 0, registers, choices: Vec::new() }
    }

    pub fn find_next(&mut self) -> Option<Range<usize>> {
        self.registers.fill(UNSET);
        self.choices.clear();
        while let Some(rest) = self.text.get(self.next_start..) {
            let start = self.next_start;
            let step = rest.chars().next().map_or(1, char::len_utf8);
            self.next_start = if self.is_anchored { UNSET } else { start + step };
            if let Some(end) = self.run(0, start, None) {
                if end > start {
                    self.next_start = end;
                }
                self.registers[..2].copy_from_slice(&[start, end]);
                return Some(start..end);
            }
        }
        None
    }

    /// What a group took in the last match.
    pub fn group(&self, group: usize) -> Option<Range<usize>> {
        Some(self.registers[2 * group]..self.registers[2 * group + 1]).filter(|range| range.start != UNSET)
    }

    /// Gives the offset at which an `Accept` is reached. A failure leaves the registers as they were.
    fn run(&mut self, mut at: usize, mut offset: usize, required_end: Option<usize>) -> Option<usize> {
        let depth = self.choices.len();
        loop {
            let next = match self.program.instructions[at] {
                Instruction::Accept if required_end.is_none_or(|end| end == offset) => return Some(offset),
                _ => self.step(at, offset),
            };
            (at, offset) = next.or_else(|| self.backtrack(depth))?;
        }
    }

    /// The next instruction and offset, unless this one fails.
    #[inline]
    fn step(&mut self, at: usize, mut offset: usize) -> Option<(usize, usize)> {
        match self.program.instructions[at] {
            Instruction::Run { ref class, least, most } => {
                for _ in 0..least {
                    offset += class.match_len(self.text, offset)?;
                }
                let floor = offset;
                for _ in least..most {
                    let Some(len) = class.match_len(self.text, offset) else { break };
                    offset += len;
                }
                if offset > floor {
                    self.choices.push(Choice::GiveBack { at: at + 1, offset, floor });
                }
            }
            Instruction::Assert(assertion) => holds(assertion, self.text, offset).then_some(())?,
            Instruction::Character => {
                offset += Some(first_character_len(&self.text[offset..])).filter(|&len| len > 0)?
            }
            Instruction::Backreference { group, folds } => {
                let mut rest = self.text[offset..].chars();
                let fits = |wanted, found| wanted == found || folds && fold(wanted) == fold(found);
                let mut wanted = self.text[self.group(group)?].chars();
                wanted.all(|wanted| rest.next().is_some_and(|found| fits(wanted, found))).then_some(())?;
                offset = self.text.len() - rest.as_str().len();
            }
            Instruction::Fork(other) => self.choices.push(Choice::Resume { at: other, offset }),
            Instruction::Jump(target) => return Some((target, offset)),
            Instruction::Mark(register) => self.set(register, offset),
            Instruction::Capture { group, mark } => {
                self.set(2 * group, self.registers[mark]);
                self.set(2 * group + 1, offset);
            }
            Instruction::Enter(of) => self.set(of.count, 0),
            Instruction::Iterate { of, exit } => {
                let count = self.registers[of.count];
                let is_stuck = count > 0 && of.most == usize::MAX && self.registers[of.mark] == offset;
                if count == of.most || count >= of.least && is_stuck {
                    return Some((exit, offset));
                }
                self.set(of.count, count + 1);
                if count >= of.least {
                    let (first, second) = if of.is_lazy { (exit, at + 1) } else { (at + 1, exit) };
                    self.choices.push(Choice::Resume { at: second, offset });
                    return Some((first, offset));
                }
            }
            Instruction::Enclosed { kind, exit } => return Some((exit, self.enclosed(kind, at + 1, offset)?)),
            Instruction::Accept => return None,
        }
        Some((at + 1, offset))
    }

    fn enclosed(&mut self, kind: Enclosure, body: usize, offset: usize) -> Option<usize> {
        let depth = self.choices.len();
        let end = match kind {
            Enclosure::Atomic | Enclosure::Ahead { .. } => self.run(body, offset, None),
            Enclosure::Behind { reach, .. } => {
                let earlier = self.text[..offset].char_indices().rev().map(|(start, _)| start).take(reach);
                iter::once(offset).chain(earlier).find_map(|start| self.run(body, start, Some(offset)))
            }
        };
        // The body's other ways are dropped, but what it captured must still be undone if the rest fails.
        self.choices.extract_if(depth.., |choice| !matches!(choice, Choice::Restore { .. })).for_each(drop);
        match kind {
            Enclosure::Atomic => end,
            Enclosure::Ahead { wanted } | Enclosure::Behind { wanted, .. } => {
                (end.is_some() == wanted).then_some(offset)
            }
        }
    }

    fn set(&mut self, register: usize, value: usize) {
        self.choices.push(Choice::Restore { register, value: self.registers[register] });
        self.registers[register] = value;
    }

    fn backtrack(&mut self, depth: usize) -> Option<(usize, usize)> {
        while self.choices.len() > depth {
            match self.choices.pop()? {
                Choice::Restore { register, value } => self.registers[register] = value,
                Choice::Resume { at, offset } => return Some((at, offset)),
                Choice::GiveBack { at, offset, floor } => {
                    let offset = self.text.floor_char_boundary(offset - 1);
                    if offset > floor {
                        self.choices.push(Choice::GiveBack { at, offset, floor });
                    }
                    return Some((at, offset));
                }
            }
        }
        None
    }
}

fn holds(assertion: Assertion, text: &str, offset: usize) -> bool {
    let (before, after) = text.split_at(offset);
    let is_in_pair = || before.ends_with('\r') && after.starts_with('\n');
    let is_at_line_end = || after.starts_with(ends_line) && !is_in_pair();
    match assertion {
        Assertion::Start => before.is_empty(),
        Assertion::End => after.is_empty(),
        Assertion::LastLineEnd => {
            after.is_empty() || after == "\r\n" || is_at_line_end() && after.chars().nth(1).is_none()
        }
        Assertion::LineStart => before.is_empty() || before.ends_with(ends_line) && !after.is_empty() && !is_in_pair(),
        Assertion::LineEnd => after.is_empty() || is_at_line_end(),
        Assertion::WordEdge(wanted) => {
            let follows_word = || before.trim_end_matches(is_attached).ends_with(is_word);
            wanted == (!after.starts_with(is_attached) && after.starts_with(is_word) != follows_word())
        }
    }
}
