//! Programs that grow in one direction, to show whether compile time grows linearly.

pub struct Shape {
    pub name: &'static str,
    /// A program of about this many lines.
    pub generate: fn(usize) -> String,
}

pub const SHAPES: &[Shape] = &[
    Shape { name: "many-functions", generate: many_functions },
    Shape { name: "long-function", generate: long_function },
    Shape { name: "array-literal", generate: array_literal },
    Shape { name: "dictionary-literal", generate: dictionary_literal },
    Shape { name: "long-switch", generate: long_switch },
    Shape { name: "operator-chain", generate: operator_chain },
    Shape { name: "long-script", generate: long_script },
    Shape { name: "live-references", generate: live_references },
];

/// A value that the optimizer cannot know.
const SEED: &str = "let seed = CommandLine.arguments.count\n";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn many_functions(size: usize) -> String {
    let count = size / 5;
    let function = |i| {
        format!(
            "func f{i}(_ x: Int) -> Int {{\n    if x % 7 == {} {{ return x / 2 }}\n    return (x * 3 + {i}) % 1_000_003\n}}",
            i % 7
        )
    };
    format!(
        "{SEED}{}var total = seed\n{}print(total)\n",
        lines(count, function),
        lines(count, |i| format!("total = f{i}(total)"))
    )
}

fn long_function(size: usize) -> String {
    let statement = |i| match i % 4 {
        0 => format!("    let v{i} = (a * 31 + {i}) % 1_000_003"),
        1 => format!("    b = (b + v{}) % 999_983", i - 1),
        2 => format!("    if b % 3 == 0 {{ a = b + {i} }} else {{ a += 1 }}"),
        _ => "    kept.append(a - b)".to_owned(),
    };
    let start = "func work(_ x: Int) -> Int {\n    var a = x, b = 1, kept = [0]\n";
    format!("{SEED}{start}{}    return a + b + kept.count\n}}\nprint(work(seed))\n", lines(size, statement))
}

fn array_literal(size: usize) -> String {
    format!("{SEED}let table = [\n{}]\nprint(table[seed])\n", lines(size, |i| format!("    {},", i * 7919 % 10_007)))
}

fn dictionary_literal(size: usize) -> String {
    let entries = lines(size, |i| format!("    \"key{i}\": {},", i * 7919 % 10_007));
    format!("{SEED}let table = [\n{entries}]\nprint(table[\"key\\(seed)\"]!)\n")
}

fn long_switch(size: usize) -> String {
    let cases = lines(size, |i| format!("    case {i}: return y + {}", i * 7919 % 10_007));
    format!(
        "{SEED}func pick(_ x: Int, _ y: Int) -> Int {{\n    switch x {{\n{cases}    default: return 0\n    }}\n}}\nprint(pick(seed, seed))\n"
    )
}

fn long_script(size: usize) -> String {
    let statement = |i| match i % 4 {
        0 => format!("let name{i} = \"name \\(seed + {i})\""),
        1 => format!("var list{i} = [seed, {i}]"),
        2 => format!("list{}.append(name{}.count)", i - 1, i - 2),
        _ => format!("print(\"\\(name{}): \\(list{})\")", i - 3, i - 2),
    };
    format!("{SEED}{}", lines(size, statement))
}

/// Each `try` is a way out on which all the arrays above it must be released.
fn live_references(size: usize) -> String {
    let start = "struct Failure: Error {}
func make(_ x: Int) throws -> [Int] {
    guard x >= 0 else { throw Failure() }
    return [x]
}
func work(_ x: Int) throws -> Int {
    var total = 0
";
    let made = lines(size / 2, |i| format!("    let v{i} = try make(x + {i})"));
    let used = lines(size / 2, |i| format!("    total += v{i}[0]"));
    format!("{SEED}{start}{made}{used}    return total\n}}\nprint(try work(seed))\n")
}

/// One expression, a term to a line, whose literals take their type from a variable.
pub fn operator_chain(terms: usize) -> String {
    let term = |i| if i % 2 == 0 { format!("    + x * {}", i % 10) } else { format!("    - {}", i % 10) };
    format!("{SEED}let x = Double(seed)\nlet total = 1\n{}print(total)\n", lines(terms, term))
}
