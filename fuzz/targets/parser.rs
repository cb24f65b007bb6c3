//! Any text gives a tree that can be dumped and errors that can be drawn.
#![no_main]

use tcc_diagnostics::{Origin, Sources, render};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut sources = Sources::default();
    let file = sources.add(Origin::User, "main.swift", text.to_owned());
    let parsed = tcc_syntax::parse_file(file, text);
    tcc_syntax::dump(&parsed.tree, &sources);
    for diagnostic in parsed.diagnostics.iter().take(4) {
        assert!(render(diagnostic, &sources, false).contains("main.swift:"));
    }
});
