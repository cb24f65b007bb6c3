//! Any text splits into tokens that are in order and lie between characters.
#![no_main]

use tcc_diagnostics::Span;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let spans = tcc_syntax::token_spans(Span::NONE.file, text);
    assert!(spans.is_sorted_by_key(|span| span.start));
    assert!(spans.iter().all(|span| text.get(span.range()).is_some()));
});
