//! What comes of compiling.

use tcc_diagnostics::{Diagnostic, Sources};

use crate::Recursion;

/// Of each severity. Nobody reads further, and the first ones should not scroll far away.
const MOST_SHOWN: usize = 50;

pub struct Compilation {
    pub sources: Sources,
    /// In the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    /// The text of a dump, or the bytes of an object or executable.
    pub product: Result<Vec<u8>, Stop>,
    /// Filled in for an observer that wants remarks.
    pub recursion: Vec<Recursion>,
}

/// Why there is no product.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The diagnostics say.
    Errors,
    WrongOption(String),
    /// The machine lacks something, such as the C library.
    System(String),
}

impl Compilation {
    pub fn render_diagnostics(&self, has_color: bool) -> String {
        let (mut errors, mut warnings) = (0, 0);
        let mut parts = Vec::new();
        for diagnostic in &self.diagnostics {
            let count = if diagnostic.is_error() { &mut errors } else { &mut warnings };
            // Whoever works on the library wants all of its faults.
            *count += usize::from(diagnostic.span.is_user());
            if *count <= MOST_SHOWN {
                parts.push(tcc_diagnostics::render(diagnostic, &self.sources, has_color));
            }
        }
        for (count, kind) in [(warnings, "warning"), (errors, "error")] {
            match count.saturating_sub(MOST_SHOWN) {
                0 => {}
                1 => parts.push(format!("1 more {kind} is not shown.\n")),
                hidden => parts.push(format!("{hidden} more {kind}s are not shown.\n")),
            }
        }
        parts.join("\n")
    }
}
