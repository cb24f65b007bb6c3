//! The trees of the samples, and what must hold of any input. The wording of errors is in `testdata/errors/`.

use std::{env, fs, path::Path, thread};

use fastrand::Rng;
use tcc_diagnostics::{Origin, Sources, Span, render};
use tcc_syntax::{CHAIN_LIMIT, NESTING_LIMIT, dump, parse_decls, parse_file};

const SAMPLES: [(&str, &str); 3] = [
    ("declarations", include_str!("samples/declarations.swift")),
    ("expressions", include_str!("samples/expressions.swift")),
    ("statements", include_str!("samples/statements.swift")),
];

/// The dump, or the drawn errors.
fn parse(text: &str) -> Result<String, String> {
    let mut sources = Sources::default();
    let file = sources.add(Origin::User, "test.swift", text.to_owned());
    let parsed = parse_file(file, text);
    let errors = parsed.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let errors: String = errors.map(|error| render(error, &sources, false)).collect();
    let tree = dump(&parsed.tree, &sources);
    if errors.is_empty() { Ok(tree) } else { Err(errors) }
}

fn without_places(dump: &str) -> Vec<&str> {
    dump.lines().map(|line| line.rsplit_once(" @").expect("each line has a place").0).collect()
}

/// Dropping a tree recurses as deep as the tree is, which the compiler's own stack allows for.
fn on_large_stack(test: fn()) {
    thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn samples_have_their_recorded_trees() {
    for (name, text) in SAMPLES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/{name}.tree"));
        let tree = parse(text).unwrap();
        if env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&path, &tree).unwrap();
        }
        assert_eq!(tree, fs::read_to_string(path).unwrap(), "UPDATE_SNAPSHOTS=1 rewrites {name}.tree");
    }
}

#[test]
fn the_way_a_file_is_saved_does_not_change_its_tree() {
    for (_, text) in SAMPLES {
        let clean = parse(text).unwrap();
        let forms = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.trim_end().to_owned(),
        ];
        for form in forms {
            assert_eq!(without_places(&parse(&form).unwrap()), without_places(&clean));
        }
    }
    assert_eq!(parse("").unwrap(), "");
}

#[test]
fn a_fragment_may_be_the_heading_of_a_type() {
    let text = "let before = 0\nextension Array: P where Element: P { var x: Int { 1 } }";
    let mut sources = Sources::default();
    let file = sources.add(Origin::Library, "test.swift", text);
    let parsed = parse_decls(Span { file, start: 15, end: text.find('{').unwrap() as u32 }, text);
    assert_eq!(parsed.diagnostics, []);
    assert_eq!(sources.text(parsed.tree[0].span), "extension Array: P where Element: P");
}

#[test]
fn hexadecimal_floats_are_exact() {
    for (text, value) in [("0x1p-1074", 5e-324), ("0x1.fffffffffffffp1023", f64::MAX), ("0x0.0_8p5", 1.0)] {
        assert_eq!(parse(text).unwrap(), format!("float {value:?} @1:1\n"));
    }
}

/// Each would take exponential time if an alternative were ever parsed twice.
#[test]
fn nesting_is_quick_up_to_the_limit_and_refused_beyond() {
    on_large_stack(|| {
        let shapes = [
            ("(", "1", ")"),
            ("[", "1", "]"),
            ("f { ", "1", " }"),
            ("{ (", "1", ") }"),
            ("{ [a = ", "1", "] in 1 }"),
            ("if a { ", "1", " }"),
            ("switch a { default: ", "1", " }"),
            ("struct S { ", "", " }"),
            ("\"\\(", "1", ")\""),
            ("a ? ", "1", " : 0"),
            ("try ", "1", ""),
            ("A<", "B", ">.C"),
        ];
        for (open, inner, close) in shapes {
            let nest = |depth| format!("{}{inner}{}", open.repeat(depth), close.repeat(depth));
            assert_eq!(parse(&nest(NESTING_LIMIT / 4)).err(), None, "{open}");
            let error = parse(&nest(NESTING_LIMIT * 5)).expect_err(open);
            assert!(error.contains("levels deep"), "{open}: {}", &error[..200]);
        }
    });
}

#[test]
fn long_chains_are_not_nesting() {
    on_large_stack(|| {
        for (first, link) in [("a", " + a"), ("a", ".b"), ("if a {}", " else if a {}"), ("let a: A", "?")] {
            let chain = |links| format!("{first}{}", link.repeat(links));
            assert!(parse(&chain(10 * NESTING_LIMIT)).is_ok());
            assert!(parse(&chain(2 * CHAIN_LIMIT)).unwrap_err().contains("links"));
        }
        let half = ".b".repeat(CHAIN_LIMIT / 2 + 1);
        assert!(parse(&format!("(a{half}){half}")).unwrap_err().contains("links"));
    });
}

#[test]
fn damaged_samples_give_a_tree_or_a_located_error() {
    let pieces: Vec<&str> =
        SAMPLES.iter().flat_map(|(_, text)| text.split_inclusive([' ', '(', '.', '"', '\n'])).collect();
    let strays =
        ["\"", "\"\"\"", "\\(", "#", "\\", "/*", "`", "“", "é", "\r", "\0", "{", "}", ")", "<", "#if ", "#endif"];
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let mut text = rng.choice(SAMPLES).unwrap().1.to_owned();
        for _ in 0..rng.usize(1..5) {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let length = if rng.u8(..20) == 0 { text.len() } else { rng.usize(..8) };
            let insertion = *rng.choice(if rng.clone().bool() { &pieces[..] } else { &strays }).unwrap();
            text.replace_range(start..text.floor_char_boundary(start + length), insertion);
        }
        if let Err(errors) = parse(&text) {
            assert_eq!(errors.matches("\nerror: ").count() + 1, errors.matches("[ test.swift:").count(), "seed {seed}");
        }
    }
}
