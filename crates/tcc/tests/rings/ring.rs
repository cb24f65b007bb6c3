//! One ring, as Swift and as a model that works out what it prints.

use std::fmt::Write;

use fastrand::Rng;

const MODULUS: i64 = 1_000_003;
/// Even frames of 16 bytes would overflow the stack.
const DEPTH: i64 = 50_000;

/// A type of argument or result. In its Swift, `#` stands for the operand.
struct Kind {
    name: &'static str,
    make: &'static str,
    read: &'static str,
    /// What reading a value made from this number gives.
    model: fn(i64) -> i64,
}

const fn kind(name: &'static str, make: &'static str, read: &'static str, model: fn(i64) -> i64) -> Kind {
    Kind { name, make, read, model }
}

#[rustfmt::skip]
static KINDS: &[Kind] = &[
    kind("Int", "#", "#", |x| x),
    kind("UInt8", "UInt8(# % 256)", "Int(#)", |x| x % 256),
    kind("Bool", "# % 2 == 1", "(# ? 1 : 0)", |x| x % 2),
    kind("Double", "Double(#)", "Int(#)", |x| x),
    kind("Float", "Float(#)", "Int(#)", |x| x),
    kind("Int?", "# % 3 == 0 ? nil : #", "(# ?? 7)", |x| if x % 3 == 0 { 7 } else { x }),
    kind("Pair", "Pair(low: Int32(#), high: 2)", "Int(#.low) * Int(#.high)", |x| x * 2),
    kind("Wide", "wide(#)", "read(#)", |x| 3 * x + 36),
    kind("Box", "Box(#)", "#.value", |x| x),
    kind("[Int]", "[#, 5]", "#[0] + #.count", |x| x + 2),
    kind("String", "String(repeating: \"x\", count: # % 40)", "#.utf8.count", |x| x % 40),
    kind("Mixed", "Mixed(box: Box(#), flag: true, items: [#])", "#.box.value + #.items[0]", |x| x * 2),
    kind("Tree", "Tree.fork(.leaf(#), .leaf(1))", "read(#)", |x| x + 1),
];

/// How a function is reached.
#[derive(Clone, Copy)]
enum Link {
    Direct,
    Closure,
    Method,
    Witness,
}

struct Member {
    link: Link,
    /// Indices into `KINDS`.
    params: Vec<usize>,
    /// For each parameter, the one of the previous member's that is passed on as it, if it is not made anew.
    sources: Vec<Option<usize>>,
}

pub struct Ring {
    id: usize,
    members: Vec<Member>,
    result: &'static Kind,
    throws: bool,
}

impl Ring {
    pub fn new(id: usize, random: &mut Rng) -> Self {
        let mut members: Vec<Member> = (0..random.usize(1..=4))
            .map(|_| Member {
                link: [Link::Direct, Link::Direct, Link::Closure, Link::Method, Link::Witness][random.usize(..5)],
                params: (0..random.usize(0..=20)).map(|_| random.usize(..KINDS.len())).collect(),
                sources: Vec::new(),
            })
            .collect();
        for at in 0..members.len() {
            let given = &members[(at + members.len() - 1) % members.len()].params;
            let source = |&kind: &usize| {
                let fitting: Vec<usize> = (0..given.len()).filter(|&index| given[index] == kind).collect();
                random.choice(fitting).filter(|_| random.bool())
            };
            members[at].sources = members[at].params.iter().map(source).collect();
        }
        Self { id, members, result: &KINDS[random.usize(..KINDS.len())], throws: random.bool() }
    }

    pub fn source(&self, attribute: &str) -> String {
        let mut code: String = (0..self.members.len()).map(|at| self.declaration(at, attribute)).collect();
        let (call, read) = (self.call(0, &DEPTH.to_string(), false), self.result.read.replace('#', "result"));
        let catch = if self.throws { " catch let stop as Stop {\n    print(\"thrown\", stop.value)\n}" } else { "" };
        writeln!(code, "do {{\n    let s = 1\n    let result = {call}\n    print(s, {read})\n}}{catch}").unwrap();
        code
    }

    fn declaration(&self, at: usize, attribute: &str) -> String {
        let (member, name) = (&self.members[at], format!("step{}_{at}", self.id));
        let types = || member.params.iter().map(|&kind| KINDS[kind].name);
        let params: String = types().enumerate().map(|(index, ty)| format!(", _ a{index}: {ty}")).collect();
        let result = format!("{}-> {}", if self.throws { "throws " } else { "" }, self.result.name);
        let signature = format!("(_ n: Int{params}) {result}");

        let mut body = String::from("{\n    var s = n\n");
        for (index, &kind) in member.params.iter().enumerate() {
            writeln!(body, "    s = (s * 31 + {}) % {MODULUS}", KINDS[kind].read.replace('#', &format!("a{index}")))
                .unwrap();
        }
        if self.throws {
            body.push_str("    if n == 0 && s % 2 == 0 { throw Stop(value: s) }\n");
        }
        let (made, next) =
            (self.result.make.replace('#', "s"), self.call((at + 1) % self.members.len(), "n - 1", true));
        write!(body, "    if n == 0 {{ return {made} }}\n    return {next}\n}}").unwrap();

        let method = format!("{attribute}func call{signature} {body}");
        match member.link {
            Link::Direct => format!("{attribute}func {name}{signature} {body}\n"),
            Link::Closure => {
                let ty = format!("(Int{}) {result}", types().map(|ty| format!(", {ty}")).collect::<String>());
                format!("{attribute}func {name}_code{signature} {body}\nlet {name}: [{ty}] = [{name}_code]\n")
            }
            Link::Method => format!(
                "class Base_{name} {{ func call{signature} {{ fatalError() }} }}\n\
                 class Sub_{name}: Base_{name} {{\n{attribute}override func call{signature} {body}\n}}\n\
                 let {name} = [Sub_{name}(), Base_{name}()]\n"
            ),
            Link::Witness => format!(
                "protocol Has_{name} {{ func call{signature} }}\n\
                 struct Is_{name}: Has_{name} {{\nvar tag = 1\n{method}\n}}\n\
                 let {name}: [any Has_{name}] = [Is_{name}()]\n"
            ),
        }
    }

    /// A call of a member, from code that has the number `s`, and if `passes_on` the previous member's parameters.
    fn call(&self, at: usize, depth: &str, passes_on: bool) -> String {
        let member = &self.members[at];
        let argument = |(index, (&kind, &source)): (usize, (&usize, &Option<usize>))| match source {
            Some(source) if passes_on => format!(", a{source}"),
            _ => format!(", {}", KINDS[kind].make.replace('#', &format!("(s ^ {index})"))),
        };
        let arguments: String = member.params.iter().zip(&member.sources).enumerate().map(argument).collect();
        let route = match member.link {
            Link::Direct => "",
            Link::Closure => "[0]",
            Link::Method | Link::Witness => "[0].call",
        };
        format!("{}step{}_{at}{route}({depth}{arguments})", if self.throws { "try " } else { "" }, self.id)
    }

    pub fn expected_output(&self) -> String {
        let mut readings: Vec<i64> = Vec::new();
        let mut s = 1;
        for (n, member) in (0..=DEPTH).rev().zip(self.members.iter().cycle()) {
            let reading = |(index, (&kind, &source)): (i64, (&usize, &Option<usize>))| match source {
                Some(source) if n < DEPTH => readings[source],
                _ => (KINDS[kind].model)(s ^ index),
            };
            readings = (0..).zip(member.params.iter().zip(&member.sources)).map(reading).collect();
            s = readings.iter().fold(n, |s, reading| (s * 31 + reading) % MODULUS);
        }
        if self.throws && s % 2 == 0 { format!("thrown {s}\n") } else { format!("1 {}\n", (self.result.model)(s)) }
    }
}
