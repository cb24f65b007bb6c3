//! What the back end is asked for, and what it gives.

use std::{fmt, time::Duration};

use tcc_diagnostics::{Remark, Span};
use tcc_sil::FuncId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimization {
    #[default]
    None,
    Speed,
    Size,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AsmSyntax {
    #[default]
    Att,
    Intel,
}

/// How code is generated.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub optimization: Optimization,
    /// `-Ounchecked`: assume that every check passes.
    pub omit_checks: bool,
    /// Run LLVM's `tailcallelim`, at any level.
    pub tailcallelim: bool,
    /// An LLVM processor name, or `native`. The default is portable x86-64.
    pub target_cpu: Option<String>,
    pub debug_info: bool,
    pub asm_syntax: AsmSyntax,
    /// In bytes. The default is a quarter of the memory that the program may use.
    pub stack_size: Option<u64>,
    /// The program traps on any use of a freed object, and at its end if a reference count does not balance.
    pub check_memory: bool,
}

/// Which parts of an [`Inspection`] to make.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub initial_ir: bool,
    pub optimized_ir: bool,
    pub assembly: bool,
    /// One object file, with every function in it.
    pub object: bool,
    pub remarks: bool,
    pub frames: bool,
    /// Fill in [`Line::span`]. This and `remarks` use the debug information for their own ends.
    pub spans: bool,
}

/// A program's code, ready to link with the runtime.
#[derive(Clone, Debug, Default)]
pub struct Objects {
    pub files: Vec<Vec<u8>>,
    pub timings: Timings,
}

/// The stages of the back end, on show. What was not requested is empty.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    pub initial_ir: Listing,
    pub optimized_ir: Listing,
    pub assembly: Listing,
    pub object: Vec<u8>,
    /// What LLVM's passes did to the user's code.
    pub remarks: Vec<Remark>,
    /// One for each function that is left after LLVM's passes.
    pub frames: Vec<Frame>,
    pub timings: Timings,
}

/// Summed over threads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    pub generation: Duration,
    pub passes: Duration,
    pub machine_code: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub function: FuncId,
    /// The stack that one call takes, with its return address.
    pub bytes: u64,
    /// Whether it can still reach itself by a call that is not a jump.
    pub is_recursive: bool,
}

/// LLVM IR or assembly. It displays as the whole text.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub owner: Owner,
    /// The user's code that the line came from.
    pub span: Option<Span>,
}

/// What a line of a listing is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Directives, declarations, data and metadata.
    Module,
    Function(FuncId),
    /// A function that the back end wrote, such as one that frees an object.
    Helper,
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{}", line.text))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A wrong call: [`Options::target_cpu`] names no x86-64 processor.
    UnknownCpu(String),
    /// The program is past a limit. The text names it, to follow "not supported: ".
    Unsupported(String),
    /// A fault in the compiler.
    Internal(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCpu(name) => write!(f, "'{name}' is not a known x86-64 processor"),
            Self::Unsupported(feature) => write!(f, "not supported: {feature}"),
            Self::Internal(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}
