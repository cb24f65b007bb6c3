//! Random nested types survive being built, passed round a ring of tail calls, stored and taken apart.

use std::fmt::Write as _;

use crate::run_at_each_level;

const PROGRAMS: u64 = 5;
const TYPES: usize = 30;
const VALUES_OF_EACH_TYPE: usize = 4;
const MOST_SCALARS: usize = 60;
const SCALARS: [&str; 8] = ["Bool", "Bool", "UInt8", "UInt16", "UInt32", "Int", "Float", "Double"];

#[test]
fn values_keep_their_parts() {
    for seed in 0..PROGRAMS {
        for run in run_at_each_level(&Generator::new(seed).program()) {
            assert!(run.status.success(), "seed {seed}: {}", String::from_utf8_lossy(&run.stderr));
            assert_eq!(run.stdout.len(), TYPES * VALUES_OF_EACH_TYPE);
        }
    }
}

#[derive(Clone)]
struct Type {
    name: String,
    shape: Shape,
    /// In the largest value.
    scalars: usize,
}

#[derive(Clone)]
enum Shape {
    Void,
    Scalar,
    /// A reference to a cell with one field.
    Cell(Box<Type>),
    Struct(Vec<Type>),
    Enum(Vec<Type>),
}

/// The bits of a scalar or the case of an enum, and the parts.
struct Value(u64, Vec<Value>);

struct Generator {
    random: fastrand::Rng,
    types: Vec<Type>,
    declarations: String,
    code: String,
    next_value: usize,
    next_name: usize,
}

impl Generator {
    fn new(seed: u64) -> Self {
        let (types, declarations, code) = Default::default();
        Self { random: fastrand::Rng::with_seed(seed), types, declarations, code, next_value: 0, next_name: 0 }
    }

    fn program(mut self) -> String {
        let mut calls = String::new();
        for index in 0..TYPES {
            let ty = self.aggregate();
            self.ring(&ty.name);
            self.trial(&ty);
            writeln!(calls, "  %{index}: Void = call @try_{}()", ty.name).unwrap();
            self.types.push(ty);
        }
        let main = format!("func [main] @start -> Void {{\nbb0:\n{calls}  return %0\n}}\n");
        format!("lowered\nfunc [external] @tcc_put_byte(Int32) -> Int32\n{}{}{main}", self.declarations, self.code)
    }

    fn fresh_name(&mut self) -> String {
        self.next_name += 1;
        format!("T{}", self.next_name)
    }

    fn part(&mut self) -> Type {
        let earlier: Vec<_> = self.types.iter().filter(|ty| ty.scalars <= MOST_SCALARS).cloned().collect();
        match self.random.u8(..10) {
            0..5 if !earlier.is_empty() => earlier[self.random.usize(..earlier.len())].clone(),
            5 | 6 => self.cell(),
            _ => {
                Type { name: SCALARS[self.random.usize(..SCALARS.len())].to_owned(), shape: Shape::Scalar, scalars: 1 }
            }
        }
    }

    fn cell(&mut self) -> Type {
        let (held, name) = (self.part(), self.fresh_name());
        writeln!(self.declarations, "family &{name} {{ ${name} }}\ncell ${name} {{ held: {} }}", held.name).unwrap();
        Type { name: format!("&{name}"), scalars: held.scalars, shape: Shape::Cell(Box::new(held)) }
    }

    fn aggregate(&mut self) -> Type {
        let void = || Type { name: "Void".to_owned(), shape: Shape::Void, scalars: 0 };
        let style = self.random.u8(..6);
        let parts: Vec<_> = match style {
            0 | 1 => (0..self.random.usize(1..10)).map(|_| self.part()).collect(),
            2 => vec![void(), self.part()],
            3 => (0..self.random.usize(2..6))
                .map(|_| if self.random.u8(..3) == 0 { void() } else { self.cell() })
                .collect(),
            _ => (0..self.random.usize(1..6)).map(|_| if self.random.bool() { void() } else { self.part() }).collect(),
        };
        let name = self.fresh_name();
        let members: Vec<_> =
            parts.iter().enumerate().map(|(index, part)| format!("m{index}: {}", part.name)).collect();
        let sizes = parts.iter().map(|part| part.scalars);
        let (keyword, scalars, shape) = match style {
            0 | 1 => ("struct", sizes.sum(), Shape::Struct(parts)),
            _ => ("enum", sizes.max().unwrap_or(0), Shape::Enum(parts)),
        };
        writeln!(self.declarations, "{keyword} {name} {{ {} }}\nvar @last_{name}: {name}", members.join(", ")).unwrap();
        Type { name, shape, scalars }
    }

    /// Two functions of different signatures that hand two values to and fro, and swap them each time.
    fn ring(&mut self, ty: &str) {
        writeln!(
            self.code,
            "func [inline_never] @there_{ty} -> {ty} {{
bb0(%0: {ty}, %1: {ty}, %2: Int):
  switch %2, 0: bb1, default bb2
bb1:
  release %1
  return %0
bb2:
  %3: Double = zero
  tail_call @back_{ty}(%2, %3, %1, %2, %0)
}}
func [inline_never] @back_{ty} -> {ty} {{
bb0(%0: Int, %1: Double, %2: {ty}, %3: Int, %4: {ty}):
  %5: Int = const 1
  %6: Int = subtract %3, %5
  tail_call @there_{ty}(%2, %4, %6)
}}"
        )
        .unwrap();
    }

    fn trial(&mut self, ty: &Type) {
        let name = &ty.name;
        self.next_value = 0;
        writeln!(self.code, "func @try_{name} -> Void {{\nbb0:").unwrap();
        let variable = self.inst("Address", format!("global_address @last_{name}"));
        if let Shape::Enum(_) = ty.shape {
            let empty = self.inst(name, format!("load %{variable}"));
            self.expect_case(empty, 0);
        }
        for _ in 0..VALUES_OF_EACH_TYPE {
            let ((other, _), (built, value)) = (self.build(ty), self.build(ty));
            let rounds = self.inst("Int", "const 20001".to_owned());
            let returned = self.inst(name, format!("call @there_{name}(%{other}, %{built}, %{rounds})"));
            let old = self.inst(name, format!("take %{variable}"));
            writeln!(self.code, "  init %{returned} to %{variable}\n  release %{old}").unwrap();
            let loaded = self.inst(name, format!("load %{variable}"));
            self.expect(loaded, ty, &value);
            let dot = self.inst("Int32", "const 46".to_owned());
            self.inst("Int32", format!("call @tcc_put_byte(%{dot})"));
        }
        let nothing = self.inst("Void", "zero".to_owned());
        writeln!(self.code, "  return %{nothing}\n}}").unwrap();
    }

    fn inst(&mut self, ty: &str, op: String) -> usize {
        writeln!(self.code, "  %{}: {ty} = {op}", self.next_value).unwrap();
        self.next_value += 1;
        self.next_value - 1
    }

    fn constant(&mut self, ty: &str, number: u64) -> usize {
        let number = self.inst("UInt", format!("const {number}"));
        if ty == "Bool" {
            let zero = self.inst("UInt", "zero".to_owned());
            return self.inst(ty, format!("not_equal %{number}, %{zero}"));
        }
        self.inst(ty, format!("convert %{number}"))
    }

    fn build(&mut self, ty: &Type) -> (usize, Value) {
        let name = &ty.name;
        match &ty.shape {
            Shape::Void => (self.inst(name, "zero".to_owned()), Value(0, Vec::new())),
            Shape::Scalar => {
                let number = if self.random.bool() { self.random.u64(..2) } else { self.random.u64(..) };
                (self.constant(name, number), Value(number, Vec::new()))
            }
            Shape::Cell(held) => {
                let (built, value) = self.build(held);
                (self.inst(name, format!("alloc ${}(%{built})", &name[1..])), Value(0, vec![value]))
            }
            Shape::Struct(fields) => {
                let (built, values): (Vec<_>, _) = fields.iter().map(|field| self.build(field)).unzip();
                let operands: Vec<_> = built.iter().map(|field| format!("%{field}")).collect();
                (self.inst(name, format!("struct ({})", operands.join(", "))), Value(0, values))
            }
            Shape::Enum(cases) => {
                let case = self.random.usize(..cases.len());
                let (built, value) = self.build(&cases[case]);
                (self.inst(name, format!("case .m{case}, %{built}")), Value(case as u64, vec![value]))
            }
        }
    }

    fn expect(&mut self, found: usize, ty: &Type, Value(number, parts): &Value) {
        match &ty.shape {
            Shape::Void => {}
            Shape::Scalar => self.expect_number(found, &ty.name, *number),
            Shape::Cell(held) => {
                let field = self.inst(&held.name, format!("project %{found}, ${}, .held", &ty.name[1..]));
                self.expect(field, held, &parts[0]);
            }
            Shape::Struct(fields) => {
                for (index, (ty, value)) in fields.iter().zip(parts).enumerate() {
                    let field = self.inst(&ty.name, format!("field %{found}, .m{index}"));
                    self.expect(field, ty, value);
                }
            }
            Shape::Enum(cases) => {
                self.expect_case(found, *number);
                let ty = &cases[*number as usize];
                let payload = self.inst(&ty.name, format!("payload %{found}, .m{number}"));
                self.expect(payload, ty, &parts[0]);
            }
        }
    }

    fn expect_case(&mut self, found: usize, case: u64) {
        let tag = self.inst("Int", format!("tag %{found}"));
        self.expect_number(tag, "Int", case);
    }

    fn expect_number(&mut self, found: usize, ty: &str, number: u64) {
        let wanted = self.constant(ty, number);
        let is_equal = self.inst("Bool", format!("equal %{found}, %{wanted}"));
        writeln!(self.code, "  check %{is_equal}, \"a part has changed\"").unwrap();
    }
}
