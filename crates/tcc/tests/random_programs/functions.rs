//! Helper functions, and recursion in the shapes that the passes look for.

use crate::generator::Generator;

impl Generator {
    pub fn declare_function(&mut self) {
        let (name, ty) = (self.name("step"), self.ty);
        let open = match self.random.u8(..4) {
            0 => format!("let {name} = {{ (a: {ty}, b: {ty}) -> {ty} in"),
            _ => format!("func {name}(_ a: {ty}, _ b: {ty}) -> {ty} {{"),
        };
        self.nested(open, "}", |it| {
            it.enter_function(&["a", "b"]);
            if !it.scope.variables.is_empty() {
                it.statement(1);
            }
            let result = it.number(2);
            it.line(format!("return {result}"));
        });
        self.scope.functions.push(name);
    }

    /// Half of all functions are pure. None calls another, or nests loops, so none takes long.
    fn enter_function(&mut self, params: &[&str]) {
        self.scope.functions.clear();
        self.scope.recursions.clear();
        self.scope.loop_depth = 1;
        self.scope.can_break = false;
        if self.random.bool() {
            self.scope.variables.clear();
            self.scope.arrays.clear();
            self.scope.constants.clear();
        }
        self.scope.constants.extend(params.iter().map(ToString::to_string));
    }

    pub fn declare_recursion(&mut self) {
        let (name, other) = (self.name("descend"), self.name("partner"));
        let is_mutual = self.random.u8(..4) == 0;
        self.recursion(&name, if is_mutual { &other } else { &name });
        if is_mutual {
            self.recursion(&other, &name);
        }
        self.scope.recursions.push(name);
    }

    /// One function or two, whose arguments go in even steps. Each has a mode, which starts as a constant.
    pub fn declare_recurrence(&mut self) {
        let (ty, entry, names) =
            (self.ty, self.name("recur"), Vec::from_iter((0..self.random.u8(1..3)).map(|_| self.name("rule"))));
        let (table, constants) = (self.name("Table"), [(); 4].map(|()| self.literal().to_string()).join(", "));
        self.line(format!(
            "enum {table} {{ static let terms: [{ty}] = [{constants}]; static var calls = 0, deepest = -9 }}"
        ));
        let (fan_out, counts_calls) = (self.random.u8(1..4), self.random.u8(..4) == 0);
        let step = self.one_of(&["x", "x + 1", "x - 2"]);
        for name in &names {
            self.nested(format!("func {name}(_ depth: Int, _ x: {ty}, _ mode: Int) -> {ty} {{"), "}", |it| {
                it.enter_function(&["x", &format!("{ty}(truncatingIfNeeded: depth)"), &format!("{table}.terms[mode]")]);
                if counts_calls {
                    it.line(format!("{table}.calls += 1; {table}.deepest = max({table}.deepest, -depth)"));
                }
                let (base, other, condition) = (it.number(1), it.number(1), it.condition(0));
                it.line(format!("if depth <= 0 {{ return {base} }}"));
                let stop = it.one_of(&["mode == 0", "mode == 0", &condition]).to_owned();
                it.line(format!("if {stop} {{ return {other} }}"));
                let first = it.number(1);
                it.line(format!("var result = {first}"));
                for _ in 0..fan_out {
                    let (callee, less) = (&names[it.random.usize(..names.len())], it.one_of(&[1, 1, 2]));
                    let (x, mode) = (it.one_of(&["x", step, step]), it.one_of(&["mode", "mode", "mode", "mode - 1"]));
                    let change = format!("result {}= {callee}(depth - {less}, {x}, {mode})", it.operator());
                    let (condition, is_conditional) = (it.condition(0), it.random.u8(..4) == 0);
                    it.line(if is_conditional { format!("if {condition} {{ {change} }}") } else { change });
                }
                it.line("return result");
            });
        }
        let mode = self.random.i128(1..4);
        let mode = if self.random.bool() { mode.to_string() } else { self.disguised(mode, "Int") };
        self.nested(format!("func {entry}(_ depth: Int, _ x: {ty}) -> {ty} {{"), "}", |it| {
            it.line(format!("defer {{ show({table}.calls); show({table}.deepest) }}"));
            it.line(format!("return {}(min(depth, 8), x, {mode})", names[0]));
        });
        self.scope.recursions.push(entry);
    }

    /// Functions that consume a number's bits, and differ only in their results and in which they go on to.
    pub fn declare_automaton(&mut self) {
        let (ty, names) = (self.ty, Vec::from_iter((0..self.random.u8(2..6)).map(|_| self.name("state"))));
        let (odd, step) = (self.one_of(&["x % 2 == 1", "x & 1 == 0"]), self.one_of(&["x / 2", "x &* 5 ^ 3", "x + 3"]));
        for (index, name) in names.iter().enumerate() {
            let (then, otherwise) = (&names[(index + 1) % names.len()], &names[self.random.usize(..names.len())]);
            let result = self.literal();
            self.nested(format!("func {name}(_ depth: Int, _ x: {ty}) -> {ty} {{"), "}", |it| {
                it.line(format!("if depth == 0 {{ return {result} }}"));
                it.line(format!("return {odd} ? {then}(depth - 1, {step}) : {otherwise}(depth - 1, {step})"));
            });
        }
        self.scope.recursions.extend(names.into_iter().take(2));
    }

    pub fn call_recursion(&mut self, function: &str) {
        let depth = self.random.i128(0..12);
        let (depth, value) = (self.disguised(depth, "Int"), self.atom());
        self.line(format!("show({function}({depth}, {value}))"));
    }

    fn recursion(&mut self, name: &str, callee: &str) {
        let ty = self.ty;
        self.nested(format!("func {name}(_ depth: Int, _ x: {ty}) -> {ty} {{"), "}", |it| {
            it.enter_function(&["x", &format!("{ty}(truncatingIfNeeded: depth)")]);
            let base = it.number(1);
            it.line(format!("if depth <= 0 {{ return {base} }}"));
            if !it.scope.variables.is_empty() {
                it.statement(0);
            }
            let operator = if it.random.bool() { it.one_of(&["+", "+", "*"]) } else { it.operator() };
            let (next, term) = (it.number(1), it.number(1));
            let call = format!("{callee}(depth - 1, {next})");
            if it.random.u8(..3) == 0 {
                let (condition, constant) = (it.condition(0), it.literal());
                it.line(format!("if {condition} {{ return {callee}(depth - 1, x) {operator} ({constant}) }}"));
            }
            let result = match it.random.u8(..if name == callee { 6 } else { 2 }) {
                0 | 1 => call,
                2 => format!("{term} {operator} {call}"),
                3 => format!("{call} {operator} {term}"),
                4 => format!("{callee}(depth - 1, x) {operator} {callee}(depth - 2, x)"),
                _ => format!("{callee}(depth - 2, {call})"),
            };
            it.line(format!("return {result}"));
        });
    }
}
