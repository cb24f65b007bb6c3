//! From the tree to instructions for the matcher.

use alloc::vec::Vec;

use super::parse::{Assertion, Enclosure, Node};
use super::set::Class;

/// Each goes on to the next unless it says otherwise. A register holds an offset in the text, or a count.
pub enum Instruction {
    /// As many members as there are, within the limits; the surplus is given back one at a time.
    Run {
        class: Class,
        least: usize,
        most: usize,
    },
    Assert(Assertion),
    Character,
    Backreference {
        group: usize,
        folds: bool,
    },
    /// If what follows fails, goes on from there.
    Fork(usize),
    Jump(usize),
    /// Keeps the offset in a register.
    Mark(usize),
    /// Sets a group, whose start was marked.
    Capture {
        group: usize,
        mark: usize,
    },
    /// Zeroes a loop's count.
    Enter(Loop),
    /// Decides between the body, which follows, and the exit.
    Iterate {
        of: Loop,
        exit: usize,
    },
    /// The body follows, up to an `Accept`.
    Enclosed {
        kind: Enclosure,
        exit: usize,
    },
    Accept,
}

#[derive(Clone, Copy)]
pub struct Loop {
    pub least: usize,
    pub most: usize,
    pub is_lazy: bool,
    /// The register with the number of rounds begun.
    pub count: usize,
    /// The register with the offset at which the last round began.
    pub mark: usize,
}

/// The first registers are the start and end of each group.
pub struct Program {
    pub instructions: Vec<Instruction>,
    pub registers: usize,
}

impl Program {
    pub fn new(tree: Node, groups: usize) -> Self {
        let mut program = Self { instructions: Vec::new(), registers: 2 * groups };
        program.add(tree);
        program.push(Instruction::Accept);
        program
    }

    fn add(&mut self, node: Node) {
        match node {
            Node::Scalar(set) => _ = self.push(Instruction::Run { class: Class::new(set), least: 1, most: 1 }),
            Node::Assertion(assertion) => _ = self.push(Instruction::Assert(assertion)),
            Node::Character => _ = self.push(Instruction::Character),
            Node::Backreference { group, folds } => _ = self.push(Instruction::Backreference { group, folds }),
            Node::Sequence(parts) => parts.into_iter().for_each(|part| self.add(part)),
            Node::Choice(choices) => self.add_choice(choices),
            Node::Capture { group, body } => {
                let mark = self.new_register();
                self.push(Instruction::Mark(mark));
                self.add(*body);
                self.push(Instruction::Capture { group, mark });
            }
            Node::Repeat { body, least, most, is_lazy } => {
                self.add_repeat(*body, least, most.unwrap_or(usize::MAX), is_lazy);
            }
            Node::Enclosed { kind, body } => {
                let head = self.push(Instruction::Accept);
                self.add(*body);
                self.instructions[head] = Instruction::Enclosed { kind, exit: self.push(Instruction::Accept) + 1 };
            }
        }
    }

    fn add_choice(&mut self, mut choices: Vec<Node>) {
        let last = choices.pop();
        let mut exits = Vec::new();
        for choice in choices {
            let fork = self.push(Instruction::Accept);
            self.add(choice);
            exits.push(self.push(Instruction::Accept));
            self.instructions[fork] = Instruction::Fork(self.instructions.len());
        }
        last.into_iter().for_each(|choice| self.add(choice));
        for exit in exits {
            self.instructions[exit] = Instruction::Jump(self.instructions.len());
        }
    }

    fn add_repeat(&mut self, body: Node, least: usize, most: usize, is_lazy: bool) {
        match body {
            Node::Scalar(set) if !is_lazy => _ = self.push(Instruction::Run { class: Class::new(set), least, most }),
            body => {
                let of = Loop { least, most, is_lazy, count: self.new_register(), mark: self.new_register() };
                self.push(Instruction::Enter(of));
                let head = self.push(Instruction::Accept);
                self.push(Instruction::Mark(of.mark));
                self.add(body);
                self.instructions[head] = Instruction::Iterate { of, exit: self.push(Instruction::Jump(head)) + 1 };
            }
        }
    }

    /// Gives its place. `Accept` holds the place of an instruction that must know where its body ends.
    fn push(&mut self, instruction: Instruction) -> usize {
        self.instructions.push(instruction);
        self.instructions.len() - 1
    }

    fn new_register(&mut self) -> usize {
        self.registers += 1;
        self.registers - 1
    }
}
