//! Declarations, assignments, branches and loops.

use crate::generator::Generator;

/// Arrays are at least this long, and indices stay below it unless a risk is taken.
pub const LENGTH: i128 = 18;

impl Generator {
    pub fn declare_variable(&mut self) {
        let (name, value, ty) = (self.name("v"), self.atom(), self.ty);
        let (declaration, parts) = match self.random.u8(..8) {
            0 => (format!("var {name} = Pair<{ty}>(first: {value}, second: plain(1))"), &[".first", ".second"][..]),
            1 => (format!("let {name} = Box<{ty}>({value})"), &[".value"][..]),
            _ => (format!("var {name}: {ty} = {value}"), &[""][..]),
        };
        self.line(declaration);
        self.scope.variables.extend(parts.iter().map(|part| format!("{name}{part}")));
    }

    pub fn declare_array(&mut self) {
        let (name, ty) = (self.name("a"), self.ty);
        let (count, number) = (self.disguised(LENGTH, "Int"), self.literal());
        let value = match self.pick(|scope| &scope.arrays) {
            Some(other) if self.random.bool() => other,
            _ if self.random.bool() => format!("[{ty}](repeating: {number}, count: {count})"),
            _ => format!("(0..<{count}).map({{ (i: Int) -> {ty} in {ty}(i * 7 % 11) &+ ({number}) }})"),
        };
        let (declaration, parts) = match self.random.u8(..8) {
            0 => (format!("var {name} = [[{ty}]](repeating: {value}, count: 2)"), &["[0]", "[1]"][..]),
            1 => (format!("let {name} = Box<[{ty}]>({value})"), &[".value"][..]),
            _ => (format!("var {name}: [{ty}] = {value}"), &[""][..]),
        };
        self.line(declaration);
        self.scope.arrays.extend(parts.iter().map(|part| format!("{name}{part}")));
    }

    /// `depth` is how many more blocks may nest inside.
    pub fn statement(&mut self, depth: usize) {
        let can_loop = self.scope.loop_depth < 2;
        match (self.random.u8(..40), depth.checked_sub(1)) {
            (0..5, Some(depth)) if can_loop => self.any_loop(|it| it.statements(depth)),
            (5..8, Some(_)) if can_loop => self.polynomial_loop(),
            (8 | 9, Some(_)) if can_loop => self.twin_loops(),
            (10 | 11, Some(_)) if can_loop => self.chain(),
            (12..15, Some(depth)) => self.branch(depth),
            (15, Some(depth)) => self.unusual(depth),
            (16, _) => self.declare_variable(),
            (17, Some(_)) if can_loop => self.declare_array(),
            (18, _) => {
                let value = self.number(1);
                self.line(format!("show({value})"));
            }
            (19..22, _) if self.scope.loop_depth == 0 && !self.scope.recursions.is_empty() => {
                let function = self.pick(|scope| &scope.recursions).expect("there is one");
                self.call_recursion(&function);
            }
            (22, _) if self.scope.can_break => {
                let (condition, action) = (self.condition(1), self.one_of(&["break", "continue"]));
                self.line(format!("if {condition} {{ {action} }}"));
            }
            (23..27 | 33..36, Some(_)) if can_loop => self.algorithm(),
            (27 | 28, Some(_)) if self.scope.loop_depth == 0 => self.declare_callable(),
            (29..32, _) => self.array_change(),
            (32, Some(_)) if can_loop => self.list(),
            _ => self.assignment(),
        }
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..self.random.usize(1..3) {
            self.statement(depth);
        }
    }

    pub fn array(&mut self) -> String {
        self.pick(|scope| &scope.arrays).expect("where there are variables, there is an array")
    }

    pub fn variable(&mut self) -> String {
        self.pick(|scope| &scope.variables).expect("statements are written where there are variables")
    }

    pub fn assignment(&mut self) {
        let target = self.random.bool().then(|| self.element()).flatten().unwrap_or_else(|| self.variable());
        let operator = if self.random.u8(..3) == 0 { "" } else { self.operator() };
        let depth = self.random.usize(..3);
        let value = self.number(depth);
        // Swift rejects `x = x`.
        let value = if value == target { format!("plain({value})") } else { value };
        self.line(format!("{target} {operator}= {value}"));
    }

    fn branch(&mut self, depth: usize) {
        let condition = self.condition(1);
        let has_else = self.random.bool();
        self.nested(format!("if {condition} {{"), if has_else { "} else {" } else { "}" }, |it| it.statements(depth));
        if has_else {
            self.nested("", "}", |it| it.statements(depth));
        }
    }

    /// Optionals, errors, lifetimes and growth.
    fn unusual(&mut self, depth: usize) {
        let (name, ty, condition, value) = (self.name("x"), self.ty, self.condition(0), self.number(1));
        match self.random.u8(..5) {
            0 => self.nested(format!("if let {name}: {ty} = {condition} ? {value} : nil {{"), "}", |it| {
                it.scope.constants.push(name);
                it.statements(depth);
            }),
            1 => self.nested("do {", "} catch { show(-1) }", |it| {
                it.line(format!("defer {{ show({value}) }}"));
                it.line(format!("if {condition} {{ throw Refusal() }}"));
                it.statements(depth);
            }),
            2 => self.nested("do {", "}", |it| {
                it.line(format!("let {name} = Noisy(-2)"));
                it.statements(depth);
                it.line(format!("show({name}.id)"));
            }),
            3 => {
                let risk = if self.takes_risk() { condition } else { "nothing == 0".to_owned() };
                self.line(format!("precondition({risk})"));
            }
            _ => {
                let array = self.array();
                self.line(format!("if {array}.count < 30 {{ {array}.append({value}) }}"));
            }
        }
    }

    /// Two indices, the first no greater than the second unless a risk is taken.
    pub fn index_bounds(&mut self) -> (String, String) {
        let (low, high) = match self.takes_risk() {
            true => (self.random.i128(-1..3), self.random.i128(0..LENGTH + 2)),
            false => (self.random.i128(0..3), self.one_of(&[2, 5, LENGTH - 1, LENGTH - 1])),
        };
        (self.disguised(low, "Int"), self.disguised(high, "Int"))
    }

    /// Two numbers of the program's type, a few apart.
    fn number_bounds(&mut self) -> (String, String) {
        let low = self.literal();
        let high = (low + self.random.i128(0..25)).min(self.greatest);
        (self.disguised(low, self.ty), self.disguised(high, self.ty))
    }

    pub fn any_loop(&mut self, body: impl FnOnce(&mut Self)) {
        let (name, is_index) = (self.name("i"), self.random.bool());
        let (low, high) = if is_index { self.index_bounds() } else { self.number_bounds() };
        let array = self.pick(|scope| &scope.arrays).filter(|_| !is_index);
        let (mut close, mut can_break) = ("}".to_owned(), true);
        let open = match (self.random.u8(..10), array) {
            (0 | 1, _) => format!("for {name} in {low}..<{high} {{"),
            (2 | 3, _) => format!("for {name} in {low}...{high} {{"),
            (4, _) => format!("for {name} in ({low}..<{high}).reversed() {{"),
            (5, _) => format!("for {name} in stride(from: {low}, to: {high}, by: {}) {{", self.random.u8(1..4)),
            (6, Some(array)) => format!("for {name} in {array} {{"),
            (choice, _) => {
                let (start, end, step, test) = match choice % 2 {
                    0 => (low, high, "+=", self.one_of(&["<", "<="])),
                    _ => (high, low, "-=", self.one_of(&[">", ">="])),
                };
                let (test, amount) =
                    if !is_index && self.random.bool() { ("!=", 1) } else { (test, self.random.u8(1..4)) };
                self.line(format!("var {name} = {start}"));
                self.line(format!("let {name}_end = {end}"));
                (close, can_break) = (format!("    {name} {step} {amount}\n}}"), false);
                format!("while {name} {test} {name}_end {{")
            }
        };
        self.nested(open, close, |it| {
            it.enter_loop(name, is_index, can_break);
            body(it);
        });
    }

    pub fn enter_loop(&mut self, counter: String, is_index: bool, can_break: bool) {
        if is_index {
            self.scope.constants.push(format!("{}(truncatingIfNeeded: {counter})", self.ty));
            self.scope.indices.push(counter);
        } else {
            self.scope.constants.push(counter);
        }
        self.scope.loop_depth += 1;
        self.scope.can_break = can_break;
    }

    /// Sums of powers of the counter, and sums of those sums.
    fn polynomial_loop(&mut self) {
        let totals = [self.name("sum"), self.name("sum")];
        for total in &totals {
            let start = self.atom();
            self.line(format!("var {total}: {} = {start}", self.ty));
        }
        let factor = self.name("factor");
        let value = self.atom();
        self.line(format!("let {factor}: {} = {value}", self.ty));
        self.any_loop(|it| {
            let counter = it.scope.constants.last().expect("the counter").clone();
            let (add, times) = it.one_of(&[("+", "*"), ("+", "*"), ("&+", "&*"), ("-", "*")]);
            let factors: Vec<&str> =
                (0..it.random.u8(1..4)).map(|_| it.one_of(&[&*counter, &counter, &factor])).collect();
            let update = format!("{} {add}= {}", totals[0], factors.join(&format!(" {times} ")));
            let update = if it.random.u8(..4) == 0 { format!("if {} {{ {update} }}", it.condition(0)) } else { update };
            it.line(update);
            if it.random.bool() {
                it.line(format!("{} {add}= {}", totals[1], totals[0]));
            }
        });
        self.scope.variables.extend(totals);
    }

    fn twin_loops(&mut self) {
        let (range, is_index) = (self.name("range"), self.random.bool());
        let (low, high) = if is_index { self.index_bounds() } else { self.number_bounds() };
        let operator = self.one_of(&["..<", "..."]);
        self.declare_variable();
        self.declare_variable();
        self.line(format!("let {range} = {low}{operator}{high}"));
        for _ in 0..2 {
            let name = self.name("i");
            let open = if self.random.bool() {
                format!("{range}.forEach {{ {name} in")
            } else {
                format!("for {name} in {range} {{")
            };
            self.nested(open, "}", |it| {
                it.enter_loop(name, is_index, false);
                it.statement(0);
            });
        }
    }

    fn chain(&mut self) {
        let ty = self.ty;
        let mut chain = self.array();
        for _ in 0..self.random.u8(1..4) {
            let name = self.name("x");
            chain += &self.scoped(|it| {
                it.scope.constants.extend([name.clone(), name.clone(), name.clone()]);
                let (value, condition) = (it.number(2), it.condition(0));
                match it.random.u8(..5) {
                    0 | 1 => format!(".map {{ ({name}: {ty}) -> {ty} in {value} }}"),
                    2 | 3 => format!(".filter {{ ({name}: {ty}) -> Bool in {condition} }}"),
                    _ => format!(".compactMap {{ ({name}: {ty}) -> {ty}? in {condition} ? {value} : nil }}"),
                }
            });
        }
        let end = match self.random.u8(..5) {
            0 => ".count".to_owned(),
            1 => format!(".last ?? (0 as {ty})"),
            _ => format!(".reduce(0 as {ty}) {{ $0 {} $1 }}", self.one_of(&["+", "&+", "^"])),
        };
        self.line(format!("show({chain}{end})"));
    }
}
