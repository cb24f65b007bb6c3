//! The shape of a program, and what is in scope as it is written.
//!
//! A program computes in one integer type, with values near that type's ends. Every loop and recursion is short, so it
//! always finishes. No operation has two literal operands, which swiftc would check for overflow as it compiles.

use std::fmt::Write;

use fastrand::Rng;

/// A file that runs the program whose seed is its argument.
pub fn file(seeds: &[u64]) -> String {
    let (mut declarations, mut cases) = (String::from(PRELUDE), String::new());
    for &seed in seeds {
        let (functions, top_level) = Generator::new(seed).program();
        declarations += &functions;
        writeln!(cases, "if chosen == {seed} {{\n{top_level}}}").unwrap();
    }
    declarations + &cases
}

const PRELUDE: &str = include_str!("prelude.swift");

const TYPES: [(&str, i128, i128); 6] = [
    ("Int", i64::MIN as i128, i64::MAX as i128),
    ("UInt", 0, u64::MAX as i128),
    ("Int32", i32::MIN as i128, i32::MAX as i128),
    ("UInt32", 0, u32::MAX as i128),
    ("Int16", i16::MIN as i128, i16::MAX as i128),
    ("UInt8", 0, u8::MAX as i128),
];

#[derive(Clone, Default)]
pub struct Scope {
    pub constants: Vec<String>,
    /// Anything that can be assigned a number: variables, and fields of structs and objects.
    pub variables: Vec<String>,
    pub arrays: Vec<String>,
    /// Of type `Int`, and likely to be valid subscripts.
    pub indices: Vec<String>,
    /// Functions of two numbers.
    pub functions: Vec<String>,
    /// Functions of a depth and a number.
    pub recursions: Vec<String>,
    pub loop_depth: usize,
    pub can_break: bool,
}

pub struct Generator {
    pub random: Rng,
    pub ty: &'static str,
    pub least: i128,
    pub greatest: i128,
    /// In a hundred choices, how many may take a risk of trapping.
    pub risk: u8,
    pub scope: Scope,
    seed: u64,
    names: usize,
    text: String,
    indent: usize,
}

impl Generator {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (ty, least, greatest) = TYPES[if random.bool() { 0 } else { random.usize(..TYPES.len()) }];
        let risk = [2, 8, 20, 40][random.usize(..4)];
        Self {
            random,
            ty,
            least,
            greatest,
            risk,
            scope: Scope::default(),
            seed,
            names: 0,
            text: String::new(),
            indent: 0,
        }
    }

    /// The declarations, and the top-level code.
    fn program(mut self) -> (String, String) {
        for _ in 0..self.random.usize(1..3) {
            self.declare_variable();
        }
        self.declare_array();
        let (name, value) = (self.name("limit"), self.literal());
        self.line(format!("let {name}: {} = plain({value})", self.ty));
        self.scope.constants.push(name);
        for _ in 0..self.random.usize(..3) {
            self.declare_function();
        }
        for _ in 0..self.random.usize(..3) {
            self.declare_recursion();
        }
        if self.random.bool() {
            self.declare_recurrence();
        }
        if self.random.u8(..4) == 0 {
            self.declare_automaton();
        }
        // No function can name this one.
        self.declare_variable();

        let in_function = self.random.bool().then(|| self.name("run"));
        let declarations = match &in_function {
            Some(name) => {
                self.nested(format!("func {name}() {{"), "}", Self::body);
                let declarations = std::mem::take(&mut self.text);
                self.line(format!("{name}()"));
                declarations
            }
            None => {
                let declarations = std::mem::take(&mut self.text);
                self.body();
                declarations
            }
        };
        (declarations, self.text)
    }

    fn body(&mut self) {
        self.declare_variable();
        self.declare_array();
        for _ in 0..self.random.usize(3..7) {
            self.statement(2);
        }
        for function in self.scope.recursions.clone() {
            self.call_recursion(&function);
        }
        for variable in self.scope.variables.clone() {
            self.line(format!("show({variable})"));
        }
        for array in self.scope.arrays.clone() {
            self.line(format!("show({array}.reduce(0) {{ $0 &* 3 &+ $1 }} as {})", self.ty));
        }
    }

    pub fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}_{}", self.seed, self.names)
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "{}{}", "    ".repeat(self.indent), line.as_ref()).unwrap();
    }

    /// Writes a block with a scope of its own.
    pub fn nested(&mut self, open: impl AsRef<str>, close: impl AsRef<str>, inside: impl FnOnce(&mut Self)) {
        self.line(open);
        self.indent += 1;
        self.scoped(inside);
        self.indent -= 1;
        self.line(close);
    }

    pub fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let result = inside(self);
        self.scope = outer;
        result
    }

    pub fn takes_risk(&mut self) -> bool {
        self.random.u8(..100) < self.risk
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// Prefers the names declared last, which are the most local.
    pub fn pick(&mut self, names: impl Fn(&Scope) -> &Vec<String>) -> Option<String> {
        let count = names(&self.scope).len().checked_sub(1)?;
        let index = self.random.usize(..=count).max(self.random.usize(..=count));
        Some(names(&self.scope)[index].clone())
    }
}
