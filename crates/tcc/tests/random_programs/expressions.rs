//! Numbers, conditions and subscripts.

use crate::generator::Generator;

impl Generator {
    /// Small, or else near a place where something overflows.
    pub fn literal(&mut self) -> i128 {
        let offset = self.random.i128(0..20);
        let number = match self.random.u8(..6) {
            _ if !self.takes_risk() => self.random.i128(-3..12),
            0 | 1 => self.greatest - offset,
            2 => self.least + offset,
            3 => self.greatest.isqrt() + offset - 10,
            4 => self.greatest / self.random.i128(2..30) + offset,
            _ => -self.greatest / self.random.i128(2..30),
        };
        if number < self.least { -number } else { number }.min(self.greatest)
    }

    /// A number that the type checker does not see.
    pub fn disguised(&mut self, number: i128, ty: &str) -> String {
        format!("{}({number} as {ty})", self.one_of(&["plain", "hidden", "hidden"]))
    }

    pub fn atom(&mut self) -> String {
        let name = match self.random.u8(..8) {
            0..3 => self.pick(|scope| &scope.constants),
            3..7 => self.pick(|scope| &scope.variables),
            _ => None,
        };
        name.unwrap_or_else(|| {
            let number = self.literal();
            self.disguised(number, self.ty)
        })
    }

    pub fn number(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.atom() };
        let (left, ty) = (self.number(depth), self.ty);
        match self.random.u8(..20) {
            0..8 => format!("({left} {} {})", self.operator(), self.operand(depth)),
            8 | 9 if self.takes_risk() => format!("({left} {} {})", self.one_of(&["/", "%"]), self.atom()),
            8..11 => format!("({left} {} {})", self.one_of(&["/", "%"]), self.one_of(&[2, 3, 4, 7, 16, 101])),
            11 => format!("({left} {} {})", self.one_of(&["<<", ">>", "&<<", "&>>"]), self.random.u8(..5)),
            12 => format!("({} ? {left} : {})", self.condition(0), self.number(depth)),
            13 => format!("{}({left}, {})", self.one_of(&["min", "max"]), self.atom()),
            14 | 15 => self.element().unwrap_or(left),
            16 => match self.pick(|scope| &scope.functions) {
                Some(function) => format!("{function}({left}, {})", self.atom()),
                None => left,
            },
            17 => {
                let other = self.one_of(&["Int", "UInt", "Int8", "UInt16", "Int32"]);
                let label = if self.takes_risk() { "" } else { "truncatingIfNeeded: " };
                format!("{ty}({label}{other}({label}{left}))")
            }
            18 => match self.pick(|scope| &scope.indices) {
                Some(index) => format!("{ty}(truncatingIfNeeded: {index})"),
                None => left,
            },
            _ => left,
        }
    }

    pub fn operator(&mut self) -> &'static str {
        match self.random.u8(..10) {
            0..4 => "+",
            4 if self.least < 0 || self.takes_risk() => "-",
            5 if self.greatest > 1 << 20 || self.takes_risk() => "*",
            _ => self.one_of(&["&+", "&-", "&*", "&", "|", "^", "&", "&+"]),
        }
    }

    pub fn operand(&mut self, depth: usize) -> String {
        if self.random.bool() { self.number(depth) } else { format!("({})", self.literal()) }
    }

    pub fn condition(&mut self, depth: usize) -> String {
        match self.random.u8(..8) {
            0 if depth > 0 => {
                format!("({} {} {})", self.condition(depth - 1), self.one_of(&["&&", "||"]), self.condition(depth - 1))
            }
            1 | 2 => format!("{} % {} == 0", self.atom(), self.one_of(&[2, 2, 3])),
            _ => {
                let comparison = self.one_of(&["<", "<=", ">", ">=", "==", "!="]);
                format!("{} {comparison} {}", self.number(depth), self.operand(0))
            }
        }
    }

    pub fn element(&mut self) -> Option<String> {
        let array = self.pick(|scope| &scope.arrays)?;
        let index = match self.pick(|scope| &scope.indices) {
            Some(index) if self.takes_risk() => {
                format!("{index} {} {}", self.one_of(&["+", "-", "*"]), self.random.u8(1..3))
            }
            Some(index) if self.random.u8(..4) > 0 => index,
            _ if self.takes_risk() => format!("Int(truncatingIfNeeded: {})", self.atom()),
            _ => format!("Int(truncatingIfNeeded: {}) & 7", self.atom()),
        };
        Some(format!("{array}[{index}]"))
    }
}
