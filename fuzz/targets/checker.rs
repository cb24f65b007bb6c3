//! Any program that parses is checked without a panic, and is blamed only in its own file.
#![no_main]

use libfuzzer_sys::Corpus;
use tcc_diagnostics::{Origin, Sources, render};
use tcc_sema::Program;

libfuzzer_sys::fuzz_target!(|text: &str| -> Corpus {
    let mut sources = Sources::default();
    let file = sources.add(Origin::User, "main.swift", text.to_owned());
    let parsed = tcc_syntax::parse_file(file, text);
    if parsed.diagnostics.iter().any(|diagnostic| diagnostic.is_error()) {
        return Corpus::Reject;
    }
    let mut program = Program::check(sources, vec![parsed.tree], tcc_stdlib::LIBRARY);
    let faults = tcc_flow::check(&mut program);
    for diagnostic in program.diagnostics.iter().chain(&faults) {
        let drawn = render(diagnostic, &program.sources, false);
        assert!(diagnostic.span.is_user(), "{drawn}");
    }
    Corpus::Keep
});
