//! Levels, dumps, pass switches and help.

use crate::{Folder, HELLO, assert_says};

const ONLY_A_FUNCTION: &str = "func sum(_ n: Int, _ total: Int) -> Int { n == 0 ? total : sum(n - 1, total + n) }\n";

#[test]
fn early_dumps_are_alike_at_both_levels_and_late_ones_differ() {
    let folder = Folder::with(ONLY_A_FUNCTION);
    let flags = ["-dump-parse", "-dump-ast", "-emit-silgen", "-emit-sil", "-emit-ir", "-emit-assembly"];
    for (index, flag) in flags.iter().enumerate() {
        let [plain, optimized] =
            ["-Onone", "-O"].map(|level| folder.output(&format!("tcc build {level} {flag} main.swift")));
        assert_says(&plain, &["sum"]);
        assert_says(&optimized, &["sum"]);
        assert_eq!(plain == optimized, index < 3, "{flag}");
    }
    assert_eq!(folder.names(), ["main.swift"]);
}

#[test]
fn assembly_has_two_syntaxes_and_an_object_keeps_uncalled_functions() {
    let folder = Folder::with(ONLY_A_FUNCTION);
    assert_says(&folder.output("tcc build -emit-assembly main.swift"), &["%rdi"]);
    let intel = folder.output("tcc build -emit-assembly --asm-syntax intel main.swift");
    assert!(intel.contains("rdi") && !intel.contains("%rdi"), "{intel}");
    assert_says(&folder.output("tcc build -O -emit-object main.swift && nm main.o"), &["sum"]);
}

#[test]
fn dumps_show_the_library_only_on_request() {
    let folder = Folder::with("print([3, 1, 2].sorted())\n");
    for flag in ["-emit-sil", "-emit-ir", "-emit-assembly"] {
        let [own, all] =
            ["", "--show-library"].map(|more| folder.output(&format!("tcc build {flag} {more} main.swift")));
        assert!(all.len() > 4 * own.len(), "{flag}");
    }
}

#[test]
fn either_tail_call_pass_keeps_the_stack_constant() {
    let folder = Folder::copying("testdata/recursion/tail_self.swift");
    let script = |flags| format!("tcc run --stack-size 8M {flags} main.swift -- 10000000");
    let right = folder.output("tcc run main.swift -- 10000000");
    for flags in
        ["-O", "-Onone --enable-pass tailcallelim", "-O --disable-pass tail-calls", "-O --disable-pass tailcallelim"]
    {
        assert_eq!(folder.output(&script(flags)), right, "{flags}");
    }
    for flags in ["-Onone", "-O -Onone", "-O --disable-pass tail-calls --disable-pass tailcallelim"] {
        let ran = folder.run(&script(flags));
        assert!(!ran.status.success(), "{flags}");
        assert_says(&ran.stderr.to_lowercase(), &["stack overflow", "churn"]);
    }
}

#[test]
fn every_level_builds() {
    let folder = Folder::copying("examples/sum.swift");
    for flags in ["-Osize", "-Ounchecked", "-O -g --target-cpu native"] {
        assert_eq!(folder.output(&format!("tcc run {flags} main.swift -- 100")), "5050\n");
    }
}

#[test]
fn wrong_calls_say_what_is_wrong() {
    let folder = Folder::with(HELLO);
    for (call, phrase) in [
        ("build --disable-pass tail-call", "did you mean 'tail-calls'"),
        ("build --disable-pass missing-return", "required"),
        ("build --enable-pass inline --disable-pass inline", "both"),
        ("build --print-after nonsense", "unknown pass"),
        ("build -Onone --print-after tailcallelim", "does not run"),
        ("build -emit-sil -emit-ir", "'-emit-sil' cannot be used with '-emit-ir'"),
        ("build -swift-version 5", "no option '-swift-version'"),
        ("build -O2", "'-O2'"),
        ("build --stack-size lots", "such as"),
        ("build --target-cpu abacus", "abacus"),
        ("diff --stage middle", "silgen"),
        ("explain --function absent", "absent"),
        ("", "tcc run main.swift"),
        ("-O", "tcc build -O main.swift"),
    ] {
        folder.fails(&format!("tcc {call} main.swift"), 2, &["error:", phrase]);
    }
    assert_eq!(folder.names(), ["main.swift"]);
}

#[test]
fn passes_can_be_listed_watched_and_timed() {
    let folder = Folder::with(ONLY_A_FUNCTION);
    assert_says(&folder.output("tcc passes"), &["definite-initialization", "required", "tail-calls", "tailcallelim"]);
    let watched = |flags| folder.run(&format!("tcc build -O {flags} -emit-object main.swift")).stderr;
    let one = watched("--print-after tail-calls");
    assert_says(&one, &["after tail-calls", "sum"]);
    assert!(!one.contains("after mem2reg"));
    assert_says(&watched("--print-after all"), &["after mem2reg", "after llvm-passes", "define"]);
    assert_says(&watched("--time-passes"), &["parse", "type-check", "tail-calls", "codegen", "total", " ms"]);
}

#[test]
fn help_and_completions_spell_flags_as_swiftc_does() {
    let folder = Folder::new();
    assert_says(&folder.output("tcc --help"), &["Examples:", "tcc run"]);
    for text in ["tcc build --help", "tcc completions bash", "tcc completions zsh"].map(|script| folder.output(script))
    {
        assert!(text.contains("-emit-sil") && !text.contains("--emit-sil") && !text.contains("--Onone"), "{text}");
    }
    folder.output("tcc completions bash | bash -n");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let folder = Folder::with("let x: Int = \"one\"\n");
    let is_coloured = |script| folder.run(script).stdout.contains('\x1b');
    assert!(is_coloured("TERM=xterm script -qec '\"$TCC\" check main.swift' /dev/null"));
    assert!(!is_coloured("TERM=xterm NO_COLOR=1 script -qec '\"$TCC\" check main.swift' /dev/null"));
    assert!(!is_coloured("TERM=xterm tcc check main.swift 2>&1"));
}

#[test]
fn a_flood_of_errors_is_cut_short_and_in_order() {
    let program: String = (0..300).map(|index| format!("print(absent{index})\n")).collect();
    let stderr = Folder::with(program).run("tcc check main.swift").stderr;
    assert!(stderr.find("'absent0'") < stderr.find("'absent1'") && !stderr.contains("absent299"), "{stderr}");
    assert_says(&stderr, &["250 more errors"]);
}
