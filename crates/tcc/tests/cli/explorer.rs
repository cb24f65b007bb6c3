//! The pass explorer, used by clicks and keys.

use crate::{Folder, assert_says, browser::Browser};

const PROGRAM: &str = r#"// </script><img src=x onerror=alert(1)> <!-- {{script}}
func sum(_ n: Int, _ total: Int) -> Int {
    if n == 0 { return total }
    return sum(n - 1, total + n)
}
func twice(_ x: Int) -> Int {
    x * 2
}
print(twice(sum(CommandLine.arguments.count, 0)), "</script>")
"#;

fn step(name: &str) -> String {
    format!(".step[data-title='{name}']")
}

#[test]
fn the_explorer_follows_a_line_and_a_value_through_the_stages() {
    let folder = Folder::with(PROGRAM);
    folder.output("tcc explain --html page.html main.swift");
    let mut page = Browser::open(&folder.path("page.html"));

    // The source stays text, and the page opens on what matters most.
    assert_eq!(page.texts("#source .line"), PROGRAM.lines().collect::<Vec<_>>());
    assert!(page.texts("img").is_empty());
    assert_eq!(page.texts("#function option:checked"), ["sum(_:_:)"]);
    assert_eq!(page.texts("#stack"), ["constant stack"]);

    // A pass has a diff, remarks, a time and a graph.
    page.click(&step("tail-calls"));
    assert_says(&page.texts("#content .removed").concat(), &["sum"]);
    assert_says(&page.texts("#content .added").concat(), &["bb"]);
    assert_says(&page.texts("#remarks").concat(), &["line 4", "loop"]);
    assert_says(&page.texts("#about").concat(), &["tail-calls", " ms"]);
    page.click("[data-view=graph]");
    assert!(page.texts(".block").len() >= 3);
    assert_eq!(page.texts(".edge.back").len(), 1);

    // A source line lights up in every stage.
    page.press("Escape");
    page.click("[data-view=stages]");
    page.click("#source .line[data-place='3']");
    let lit_stages = page.texts("#content .pane:has(.line.lit) h3");
    for stage in ["parse", "type-check", "silgen", "tail-calls", "irgen", "llvm-passes", "codegen"] {
        assert!(lit_stages.iter().any(|name| name == stage), "{stage} is not among {lit_stages:?}");
    }

    // So does a value, with the line that it came from.
    page.click("#content .pane:has([data-name^='sil ']) .line[data-place='4'] .value");
    let mut values = page.texts("#content .value.lit");
    assert!(page.texts("#content .pane:has(.value.lit)").len() > 1);
    values.dedup();
    assert_eq!(values.len(), 1);
    assert_says(&page.texts("#source .line.lit").concat(), &["return sum"]);

    // Only -Onone still has the call.
    page.click(&step("codegen"));
    page.click("[data-view=levels]");
    let calls_itself = |code: &String| code.contains("callq\t\"sum(_:_:)");
    assert_eq!(page.texts("#content .code").iter().map(calls_itself).collect::<Vec<_>>(), [true, false]);

    page.press("o");
    assert_says(&page.texts("#stack").concat(), &["bytes a level"]);
    page.press("ArrowLeft");
    assert_eq!(page.texts("#about h2"), ["llvm-passes"]);
    page.press("]");
    assert_eq!(page.texts("#function option:checked"), ["twice(_:)"]);
    page.click("#source .line[data-place='3']");
    assert_eq!(page.texts("#function option:checked"), ["sum(_:_:)"]);

    let background = "getComputedStyle(document.body).backgroundColor";
    let light = page.evaluate(background);
    page.click("#theme");
    assert_ne!(page.evaluate(background), light);

    // Every view of every step draws, and none is wider than a phone.
    page.resize(380, 700);
    page.press("o");
    for index in page.evaluate("listedSteps()").as_array().unwrap() {
        page.click(&format!(".step[data-step='{index}']"));
        for view in ["1", "2", "3", "4", "5"] {
            page.press(view);
            assert_eq!(page.evaluate("document.documentElement.scrollWidth"), 380);
        }
    }
    assert_eq!(page.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn a_page_can_hold_several_files_or_an_empty_one() {
    let folder = Folder::with("");
    folder.write("twice.swift", "// Doubles.\nfunc twice(_ x: Int) -> Int {\n    x * 2\n}\n");
    folder.output("tcc explain --html page.html --function twice main.swift twice.swift");
    let mut page = Browser::open(&folder.path("page.html"));
    assert_eq!(page.texts("#source h3"), ["main.swift", "twice.swift"]);
    page.click("#source .line[data-place='4']");
    page.click(&step("silgen"));
    assert_says(&page.texts("#content .line.lit").concat(), &["multiply"]);
    assert_eq!(page.complaints(), Vec::<&serde_json::Value>::new());
}

#[test]
fn a_page_for_a_real_program_is_small() {
    let folder = Folder::copying("testdata/programs/lisp_interpreter.swift");
    folder.output("tcc explain --html page.html main.swift");
    assert!(folder.read("page.html").len() < 10 << 20);
}
