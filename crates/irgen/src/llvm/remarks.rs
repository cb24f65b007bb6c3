//! What LLVM's passes say that they did.

use std::{
    ffi::{CStr, c_void},
    ptr,
};

use inkwell::{
    context::Context,
    llvm_sys::{
        core::{LLVMContextSetDiagnosticHandler, LLVMDisposeMessage, LLVMGetDiagInfoDescription},
        prelude::LLVMDiagnosticInfoRef,
    },
};

use super::machine::set_options;

pub struct LlvmRemark {
    pub pass: &'static str,
    /// From the debug location of the code.
    pub line: u32,
    pub message: &'static str,
}

/// The C interface gives only a remark's text, so the pass is told by how that starts.
const PHRASES: [(&str, &str, &str); 5] = [
    ("transforming tail recursion into loop", "tailcallelim", "LLVM turned this tail call into a loop"),
    ("vectorized loop", "loop-vectorize", "LLVM vectorized this loop, so it handles several elements at once"),
    ("completely unrolled loop", "loop-unroll", "LLVM unrolled this loop completely"),
    ("Loop deleted", "loop-deletion", "LLVM removed this loop, as nothing needs it to run"),
    ("Transformed loop-strided store", "loop-idiom", "LLVM replaced this loop's stores by one call to fill memory"),
];

/// Runs passes, and gives what they reported if that is wanted.
pub fn collect_remarks<T>(context: &Context, is_wanted: bool, work: impl FnOnce() -> T) -> (T, Vec<LlvmRemark>) {
    if is_wanted {
        // This stays on for the whole process, so every context needs the handler, or its remarks would be printed.
        set_options(&[c"-pass-remarks=tailcallelim|loop-vectorize|loop-unroll|loop-delete|loop-idiom"]);
    }
    let mut remarks = Vec::new();
    // SAFETY: the handler is removed before the list that it fills is moved.
    unsafe {
        LLVMContextSetDiagnosticHandler(context.raw(), Some(on_diagnostic), (&raw mut remarks).cast());
        let result = work();
        LLVMContextSetDiagnosticHandler(context.raw(), None, ptr::null_mut());
        (result, remarks)
    }
}

extern "C" fn on_diagnostic(info: LLVMDiagnosticInfoRef, remarks: *mut c_void) {
    // SAFETY: the description is a C string for the caller to free, and `collect_remarks` passed its list.
    unsafe {
        let description = LLVMGetDiagInfoDescription(info);
        (*remarks.cast::<Vec<LlvmRemark>>()).extend(parse(&CStr::from_ptr(description).to_string_lossy()));
        LLVMDisposeMessage(description);
    }
}

/// Reads `FILE:LINE:COLUMN: text`.
fn parse(description: &str) -> Option<LlvmRemark> {
    PHRASES.iter().find_map(|&(phrase, pass, message)| {
        let place = description[..description.find(phrase)?].strip_suffix(": ")?;
        Some(LlvmRemark { pass, line: place.rsplit(':').nth(1)?.parse().ok()?, message })
    })
}
