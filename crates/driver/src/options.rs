//! What a caller can ask for.

use std::fmt;

use tcc_passes::{Level, Selection};

use crate::AsmSyntax;

#[derive(Clone, Debug)]
pub struct Options {
    /// The level, and the passes to run.
    pub passes: Selection,
    pub debug_info: bool,
    /// In bytes. Otherwise the program takes a share of memory when it starts.
    pub stack_size: Option<u64>,
    pub target_cpu: Option<String>,
    pub asm_syntax: AsmSyntax,
    /// Whether dumps show the library's functions as well as the user's.
    pub show_library: bool,
    pub verify_sil: bool,
    pub check_leaks: bool,
}

impl Options {
    pub fn new(level: Level) -> Self {
        Self {
            passes: Selection::new(level),
            debug_info: false,
            stack_size: None,
            target_cpu: None,
            asm_syntax: AsmSyntax::Att,
            show_library: false,
            verify_sil: false,
            check_leaks: false,
        }
    }
}

/// How far to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Every diagnostic, and no product.
    Check,
    Dump(Stage),
    Object,
    Executable,
}

/// A form that the program takes on its way to machine code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Parse,
    Ast,
    Silgen,
    Sil,
    Ir,
    Assembly,
}

impl Stage {
    pub const ALL: [Self; 6] = [Self::Parse, Self::Ast, Self::Silgen, Self::Sil, Self::Ir, Self::Assembly];

    pub fn name(self) -> &'static str {
        match self {
            Self::Parse => "parse",
            Self::Ast => "ast",
            Self::Silgen => "silgen",
            Self::Sil => "sil",
            Self::Ir => "ir",
            Self::Assembly => "assembly",
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
