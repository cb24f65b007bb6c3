//! The inner loops of common algorithms, in the shapes that the loop passes look for.

use crate::{generator::Generator, statements::LENGTH};

impl Generator {
    pub fn algorithm(&mut self) {
        match self.random.u8(..16) {
            0 => self.partition(),
            1 => self.merge(),
            2 => self.bisection(),
            3 => self.modular_sums(),
            4 => self.stencil(),
            5 => self.record(),
            6 => self.conjunction(),
            7 => self.long_walk(),
            8 | 9 => self.periodic_sums(),
            10 => self.divisions(),
            11 => self.neighbours(),
            12 => self.modular_recurrence(),
            13 => self.long_choice(),
            14 => self.descent(),
            _ => self.choice(),
        }
    }

    fn ordering(&mut self) -> &'static str {
        self.one_of(&["<", "<=", ">", ">="])
    }

    /// Declares a variable for an index, which starts out of range only if a risk is taken.
    fn cursor(&mut self) -> String {
        let (name, start) = (self.name("cursor"), if self.takes_risk() { self.random.i128(-1..=LENGTH) } else { 0 });
        let start = self.disguised(start, "Int");
        self.line(format!("var {name} = {start}"));
        name
    }

    /// Declares a number ahead of a loop, in which a call would keep these passes away.
    fn constant(&mut self) -> String {
        let (name, value) = (self.name("constant"), self.atom());
        self.line(format!("let {name}: {} = {value}", self.ty));
        name
    }

    /// An element near the one at this index.
    fn neighbour(&mut self, index: &str) -> String {
        let offset =
            if self.takes_risk() { self.one_of(&[" - 1", " + 2", " * 2"]) } else { self.one_of(&["", " / 2"]) };
        format!("{}[{index}{offset}]", self.array())
    }

    /// A loop whose counter is an index.
    fn over_indices(&mut self, body: impl FnOnce(&mut Self, &str)) {
        let (index, (low, high)) = (self.name("i"), self.index_bounds());
        self.nested(format!("for {index} in {low}..<{high} {{"), "}", |it| {
            it.enter_loop(index.clone(), true, false);
            body(it, &index);
        });
    }

    fn partition(&mut self) {
        let (array, other, cursor, pivot) = (self.array(), self.array(), self.cursor(), self.constant());
        self.over_indices(|it, i| {
            let change = match it.random.u8(..3) {
                0 => format!("{array}.swapAt({cursor}, {i})"),
                1 => format!("{array}[{cursor}] = {array}[{i}]"),
                _ => format!("{other}[{cursor}] {}= {array}[{i}]", it.operator()),
            };
            let ordering = it.ordering();
            it.line(format!("if {array}[{i}] {ordering} {pivot} {{ {change}; {cursor} += 1 }}"));
        });
        self.line(format!("show({cursor})"));
    }

    fn merge(&mut self) {
        let (left, right, out, ty) = (self.array(), self.array(), self.array(), self.ty);
        let ([i, j, k], (_, end)) = ([(); 3].map(|()| self.cursor()), self.index_bounds());
        let (merged, appends, ordering) = (self.name("merged"), self.random.bool(), self.ordering());
        let [then, otherwise] = [(&left, &i), (&right, &j)].map(|(array, index)| match appends {
            true => format!("{merged}.append({array}[{index}]); {index} += 1"),
            false => format!("{out}[{k} / 2] = {array}[{index}]; {index} += 1"),
        });
        self.line(format!("var {merged} = [{ty}]()"));
        self.line(format!("let {k}_end = {end}"));
        self.nested(format!("while {i} < {k}_end && {j} < {k}_end {{"), "}", |it| {
            it.line(format!("if {left}[{i}] {ordering} {right}[{j}] {{ {then} }} else {{ {otherwise} }}"));
            it.line(format!("{k} += 1"));
        });
        self.line(format!("show({merged}.reduce(0) {{ $0 &* 3 &+ $1 }} as {ty}); show({i}); show({j})"));
    }

    /// Two cursors, often enough that both copies of a race get to run.
    fn long_walk(&mut self) {
        let (array, ordering, [i, j]) = (self.array(), self.ordering(), [(); 2].map(|()| self.cursor()));
        let (mask, lap) = (if self.takes_risk() { 31 } else { self.one_of(&[1, 15]) }, self.name("lap"));
        let laps = if self.scope.loop_depth == 0 { 40 } else { 1 };
        let laps = self.disguised(laps, "Int");
        self.nested(format!("for {lap} in 1...{laps} {{"), "}", |it| {
            it.nested(format!("while {i} + {j} < {lap} * 5000 {{"), "}", |it| {
                it.line(format!(
                    "if {array}[{i} & {mask}] {ordering} {array}[{j} & 7] {{ {i} += 1 }} else {{ {j} += 1 }}"
                ));
                it.line(format!("{array}[17] ^= 1"));
            });
        });
        self.line(format!("show({i}); show({j})"));
    }

    /// Costly arms, in one loop that is long enough to change copies on its way.
    fn long_choice(&mut self) {
        let (array, bound, ordering, [i, total]) =
            (self.array(), self.constant(), self.ordering(), ["i", "total"].map(|it| self.name(it)));
        let rounds = if self.scope.loop_depth == 0 { 200_000 } else { 20 };
        let (rounds, start) = (self.disguised(rounds, "Int"), if self.takes_risk() { i64::MAX - 500_000 } else { 0 });
        self.line(format!("var {total} = {start}"));
        self.nested(format!("for {i} in 0..<{rounds} {{"), "}", |it| {
            it.line(format!(
                "if {array}[{i} & 15] {ordering} {bound} {{ {total} += {i} * 3 + 1 }} else {{ {total} -= {i} * 5 }}"
            ));
        });
        self.line(format!("show({total})"));
    }

    /// Down a heap, by the better child.
    fn descent(&mut self) {
        let (array, ordering, node, (_, end)) = (self.array(), self.ordering(), self.cursor(), self.index_bounds());
        self.line(format!("let {node}_end = {end}"));
        self.nested(format!("while {node} >= 0 && 2 * {node} + 2 < {node}_end {{"), "}", |it| {
            it.line(format!("{node} = 2 * {node} + 1"));
            it.line(format!("if {array}[{node}] {ordering} {array}[{node} + 1] {{ {node} += 1 }}"));
        });
        self.line(format!("show({node})"));
    }

    /// Sums under tests of remainders, for long enough that periods are skipped.
    fn periodic_sums(&mut self) {
        let (counter, ty, factor) = (self.name("n"), self.ty, self.constant());
        let low = self.literal();
        let (step, rounds) = (self.one_of(&[1, 1, 2, 3]), self.random.i128(0..400));
        let high = low + step * rounds.min((self.greatest - low) / step);
        let (low, high, totals) =
            (self.disguised(low, ty), self.disguised(high, ty), [(); 2].map(|()| self.name("total")));
        for total in &totals {
            let start = self.atom();
            self.line(format!("var {total}: {ty} = {start}"));
        }
        self.line(format!("var {counter} = {low}; let {counter}_end = {high}"));
        let test = self.one_of(&["<", "!="]);
        self.nested(format!("while {counter} {test} {counter}_end {{"), "}", |it| {
            for total in &totals {
                let [term, tested] = [(); 2].map(|()| it.quasi_polynomial(&counter, &factor));
                let (divisor, operator) = (it.one_of(&[2, 3, 4, 5]), it.one_of(&["+", "+", "&+", "&-"]));
                let change = format!("{total} {operator}= {term}");
                let line = match it.random.u8(..3) {
                    0 => change,
                    1 => format!("if {tested} % {divisor} == 0 {{ {change} }}"),
                    _ => format!(
                        "if {tested} % {divisor} == 1 || {counter} & 2 == 0 {{ {change} }} else {{ {total} &+= 1 }}"
                    ),
                };
                it.line(line);
            }
            it.line(format!("{counter} += {step}"));
        });
        self.scope.variables.extend(totals);
    }

    fn quasi_polynomial(&mut self, counter: &str, factor: &str) -> String {
        let divisor = self.one_of(&[2, 3, 7]);
        match self.random.u8(..8) {
            0 => format!("({counter} / {divisor})"),
            1 => format!("({counter} % {divisor})"),
            2 => format!("({counter} >> 1)"),
            3 => format!("({counter} {} {factor})", self.operator()),
            4 => format!("({counter} {} {counter})", self.one_of(&["*", "&*"])),
            5 => format!("{}(truncatingIfNeeded: Int8(truncatingIfNeeded: {counter}))", self.ty),
            _ => counter.to_owned(),
        }
    }

    /// By what the loop does not change, and of numbers all over the type's range.
    fn divisions(&mut self) {
        let (divisor, dividend, total, ty) = (self.name("divisor"), self.name("dividend"), self.variable(), self.ty);
        let largest = self.greatest >> self.random.u32(..7);
        let number = if self.takes_risk() { self.literal() } else { self.random.i128(1..=largest) };
        let number = if self.random.bool() { number } else { (number % 100).max(1) };
        let (value, start, constant) = (self.disguised(number, ty), self.atom(), self.random.u8(3..100));
        self.line(format!("let {divisor} = {value}; var {dividend}: {ty} = {start}"));
        self.over_indices(|it, _| {
            let (operator, test, next) = (it.one_of(&["/", "%"]), it.one_of(&["==", "!="]), it.random.usize(..3));
            it.line(format!("{total} = {total} &* 3 &+ {dividend} {operator} {divisor}"));
            if it.random.bool() {
                let twin = it.one_of(&["/", "%"]);
                it.line(format!("{total} ^= {dividend} {twin} {divisor}"));
            }
            it.line(format!("if {dividend} % {constant} {test} 0 {{ {total} ^= 5 }}"));
            let change = &["&* 101 &+ 1".to_owned(), format!("&* {constant}"), format!("&- {divisor}")][next];
            it.line(format!("{dividend} = {dividend} {change}"));
        });
    }

    /// A loop over an array literal, inside another.
    fn neighbours(&mut self) {
        let (pair, ty, count) = (self.name("pair"), self.ty, self.random.usize(1..6));
        let pairs =
            Vec::from_iter((0..count).map(|_| format!("({}, {})", self.random.u8(..2), self.literal()))).join(", ");
        self.over_indices(|it, i| {
            it.nested(format!("for {pair} in [{pairs}] as [(Int, {ty})] {{"), "}", |it| {
                it.enter_loop(format!("{pair}.1"), false, true);
                it.scope.indices.push(format!("({i} + {pair}.0)"));
                it.statement(0);
            });
        });
    }

    /// Remainders whose quotients `prove` finds to be small.
    fn modular_recurrence(&mut self) {
        let ([a, b], ty) = ([(); 2].map(|()| self.name("term")), self.ty);
        let (modulus, factor) = (self.greatest / self.random.i128(2..7), self.random.u8(1..5));
        self.line(format!("var {a}: {ty} = 1, {b}: {ty} = {}", modulus - 1));
        self.over_indices(|it, _| it.line(format!("({a}, {b}) = ({b}, ({factor} * {b} + {a}) % {modulus})")));
        self.line(format!("show({b})"));
    }

    fn bisection(&mut self) {
        let (array, wanted, ordering) = (self.array(), self.constant(), self.ordering());
        let (low, high, (_, end)) = (self.cursor(), self.name("high"), self.index_bounds());
        self.line(format!("var {high} = {end}"));
        self.nested(format!("while {low} < {high} {{"), "}", |it| {
            it.line(format!("let middle = {low} + ({high} - {low}) / 2"));
            it.line(format!(
                "if {array}[middle] {ordering} {wanted} {{ {low} = middle + 1 }} else {{ {high} = middle }}"
            ));
        });
        self.line(format!("show({low})"));
    }

    fn modular_sums(&mut self) {
        let (array, total, modulus, ty) = (self.array(), self.name("total"), self.name("modulus"), self.ty);
        let number = if self.takes_risk() { self.literal() } else { self.one_of(&[7, 13, 1031]).min(self.greatest) };
        let (value, start) = (self.disguised(number, ty), self.atom());
        self.line(format!("let {modulus} = {value}"));
        self.line(format!("var {total}: {ty} = {start}"));
        self.over_indices(|it, i| {
            it.line(format!("{array}[{i}] = ({array}[{i}] + {array}[{i} / 2]) % {modulus}"));
            let sum = match it.random.u8(..5) {
                3 | 4 => format!("{total} + {}", it.number(1)),
                0 => format!("{total} + 1"),
                1 => format!("{total} + {array}[{i}]"),
                _ => format!("{total} - {array}[{i}] + {modulus}"),
            };
            it.line(format!("{total} = ({sum}) % {modulus}"));
        });
        self.scope.variables.push(total);
    }

    fn stencil(&mut self) {
        let (array, near, target) = (self.array(), self.name("near"), self.variable());
        let range = self.one_of(&["0...1", "0..<2", "(0...1).reversed()", "0..<0", "stride(from: 0, to: 2, by: 1)"]);
        let range = if self.takes_risk() { self.one_of(&["-1...1", "0..<4"]) } else { range };
        self.over_indices(|it, i| {
            it.nested(format!("for {near} in {range} {{"), "}", |it| {
                if it.random.bool() {
                    let limit = if it.takes_risk() { it.random.i128(0..LENGTH) } else { LENGTH };
                    let limit = it.disguised(limit, "Int").replace("hidden(", "plain(nothing + ");
                    it.line(format!("precondition({i} + {near} >= 0 && {i} + {near} < {limit})"));
                }
                let operator = it.operator();
                it.line(format!("{target} {operator}= {array}[{i} + {near}]"));
                it.scope.loop_depth += 1;
                if it.random.bool() {
                    it.assignment();
                }
            });
        });
    }

    fn record(&mut self) {
        let (array, best, ordering) = (self.array(), self.cursor(), self.ordering());
        self.over_indices(|it, i| it.line(format!("if {array}[{i}] {ordering} {array}[{best}] {{ {best} = {i} }}")));
        self.line(format!("show({best})"));
    }

    /// Later parts may trap, unless earlier ones keep them from running.
    fn conjunction(&mut self) {
        let [term, bound] = [(); 2].map(|()| self.constant());
        self.over_indices(|it, i| {
            let parts = Vec::from_iter(
                (0..it.random.u8(2..4))
                    .map(|_| format!("({} {} {term}) {} {bound}", it.neighbour(i), it.operator(), it.ordering())),
            );
            let condition = parts.join(it.one_of(&[" && ", " || "]));
            it.nested(format!("if {condition} {{"), "}", |it| it.statement(0));
        });
    }

    /// Small arms under a test of data.
    fn choice(&mut self) {
        let [term, bound] = [(); 2].map(|()| self.constant());
        self.over_indices(|it, i| {
            let (tested, ordering) = (it.neighbour(i), it.ordering());
            let target = if it.random.bool() { it.neighbour(i) } else { it.variable() };
            let [then, otherwise] = [term, it.neighbour(i)].map(|value| format!("{target} {}= {value}", it.operator()));
            it.line(format!("if {tested} {ordering} {bound} {{ {then} }} else {{ {otherwise} }}"));
        });
    }
}
