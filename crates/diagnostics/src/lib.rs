//! Sources, spans, errors and remarks as data. Knows nothing of any stage.

mod diagnostic;
mod render;
mod source;
mod symbol;

pub use diagnostic::{Diagnostic, Label, Remark, Severity};
pub use render::{Annotation, Tone, annotate, render};
pub use source::{FileId, Location, Origin, SourceFile, Sources, Span};
pub use symbol::Symbol;
