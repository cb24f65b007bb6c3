//! Classes, protocols and closures; arrays that are copied, lent and changed; and persistent lists.

use crate::{generator::Generator, statements::LENGTH};

impl Generator {
    /// Something that later expressions may call.
    pub fn declare_callable(&mut self) {
        let (name, ty) = (self.name("callee"), self.ty);
        let (start, condition) = (self.atom(), self.condition(0));
        let (declared, choices) = match self.random.u8(..5) {
            0 | 1 => return self.declare_function(),
            2 => return self.declare_recursion(),
            3 => (format!("Tally<{ty}>"), ["Tally", "StrictTally"].map(|class| format!("{class}<{ty}>({start})"))),
            _ => ("any Rule".to_owned(), ["Sum() as any Rule", "Mix(shift: 2) as any Rule"].map(String::from)),
        };
        let value = match self.random.usize(..3) {
            2 => format!("{condition} ? {} : {}", choices[0], choices[1]),
            known => choices[known].clone(),
        };
        self.line(format!("let {name}: {declared} = {value}"));
        self.scope.functions.push(format!("{name}.apply"));
        self.scope.variables.extend(declared.starts_with("Tally").then(|| format!("{name}.total")));
    }

    /// None leaves an array shorter than it was.
    pub fn array_change(&mut self) {
        let (name, array, other, value) = (self.name("copy"), self.array(), self.array(), self.number(1));
        let [i, j] = [(); 2].map(|()| self.index());
        let line = match self.random.u8(..8) {
            0 if array != other => format!("{array} = {other}"),
            0 | 1 => format!("{array}.swapAt({i}, {j})"),
            2 => format!("spread(&{array}, from: {other}, {value})"),
            3 => format!("{array} = changed({other}, at: {i}, to: {value})"),
            4 => format!("add(to: &{}, {value})", self.element().expect("there is an array")),
            5 => format!("add(to: &{}, {value})", self.variable()),
            6 => format!("{array}.append({value}); {other}[{i}] &+= 1; show({array}.removeLast())"),
            _ => {
                self.line(format!("let {name} = {array}"));
                self.assignment();
                format!("{array}[{i}] = {value}; show({name}[{i}])")
            }
        };
        self.line(line);
    }

    fn index(&mut self) -> String {
        self.pick(|scope| &scope.indices).unwrap_or_else(|| {
            let index = self.random.i128(0..LENGTH);
            self.disguised(index, "Int")
        })
    }

    /// A list that is rebuilt in a loop, while another variable may hold an earlier one.
    pub fn list(&mut self) {
        let (name, earlier, ty) = (self.name("list"), self.name("earlier"), self.ty);
        self.line(format!("var {earlier} = List<{ty}>.end"));
        let list = if self.random.bool() {
            self.line(format!("let {name} = Box({earlier})"));
            format!("{name}.value")
        } else {
            self.line(format!("var {name} = {earlier}"));
            name
        };
        self.any_loop(|it| {
            let (value, condition, operator) = (it.number(1), it.condition(0), it.operator());
            it.line(format!("{list} = {list}.inserting({value})"));
            it.line(format!("if {condition} {{ {earlier} = {list} }}"));
            if it.random.bool() {
                it.line(format!("{list} = {list}.map {{ $0 {operator} 3 }}"));
            }
        });
        self.line(format!("show({list}.digest); show({earlier}.digest)"));
    }
}
