//! Line tables.
//!
//! Only the user's code has lines. Inlined library code has the line of its call, and a debugger steps over the rest.

use std::{cell::RefCell, env};

use inkwell::{
    debug_info::{
        AsDIScope, DICompileUnit, DIFile, DIFlags, DIFlagsConstants, DIScope, DWARFEmissionKind, DWARFSourceLanguage,
        DebugInfoBuilder, debug_metadata_version,
    },
    module::{FlagBehavior, Module},
    values::FunctionValue,
};
use rustc_hash::FxHashMap;
use tcc_diagnostics::{FileId, Origin, Span};
use tcc_sil::FuncId;

use super::cached;
use crate::{Optimization, llvm::Builder, plan::Plan};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    None,
    /// For debuggers.
    Real,
    /// Each span gets a line number of its own, by which listings and remarks find it again.
    Numbered,
}

pub struct DebugInfo<'a, 'ctx> {
    plan: &'a Plan<'a>,
    lines: Lines,
    builder: DebugInfoBuilder<'ctx>,
    unit: DICompileUnit<'ctx>,
    directory: String,
    spans: RefCell<Vec<(Span, FuncId)>>,
    numbers: RefCell<FxHashMap<(Span, FuncId), u32>>,
    /// A function may have code from several files.
    scopes: RefCell<FxHashMap<(FuncId, FileId), DIScope<'ctx>>>,
}

/// A function that has lines.
#[derive(Clone, Copy)]
pub struct Subprogram<'ctx> {
    id: FuncId,
    file: FileId,
    scope: DIScope<'ctx>,
}

impl<'a, 'ctx> DebugInfo<'a, 'ctx> {
    pub fn new(module: &Module<'ctx>, plan: &'a Plan<'a>, lines: Lines) -> Option<Self> {
        const DWARF_VERSION: u32 = 4;
        if lines == Lines::None {
            return None;
        }
        for (flag, value) in [("Debug Info Version", debug_metadata_version()), ("Dwarf Version", DWARF_VERSION)] {
            let value = module.get_context().i32_type().const_int(value.into(), false);
            module.add_basic_value_flag(flag, FlagBehavior::Warning, value);
        }
        let directory = env::current_dir().map(|path| path.display().to_string()).unwrap_or_default();
        let first_file = plan.sources.files(Origin::User).next().map_or("main.swift", |(_, file)| &file.name);
        let is_optimized = plan.options.optimization != Optimization::None;
        let (language, kind) = (DWARFSourceLanguage::Swift, DWARFEmissionKind::Full);
        let (builder, unit) = module.create_debug_info_builder(
            true,
            language,
            first_file,
            &directory,
            "tcc",
            is_optimized,
            "",
            0,
            "",
            kind,
            0,
            false,
            false,
            "",
            "",
        );
        let (spans, numbers, scopes) = Default::default();
        Some(Self { plan, lines, builder, unit, directory, spans, numbers, scopes })
    }

    /// `span` is where the function starts.
    pub fn describe(&self, id: FuncId, function: FunctionValue<'ctx>, span: Span) -> Subprogram<'ctx> {
        let (file, (line, _)) = (self.file(span.file), self.position(id, span));
        let ty = self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO);
        let name = &self.plan.module.functions[id].name;
        let is_optimized = self.plan.options.optimization != Optimization::None;
        let scope = self.unit.as_debug_info_scope();
        let subprogram = self.builder.create_function(
            scope,
            name,
            None,
            file,
            line,
            ty,
            false,
            true,
            line,
            DIFlags::ZERO,
            is_optimized,
        );
        function.set_subprogram(subprogram);
        Subprogram { id, file: span.file, scope: subprogram.as_debug_info_scope() }
    }

    /// Gives the instructions that are built from now on the place of a span of the user's.
    pub fn move_to(&self, builder: &Builder<'ctx>, function: Subprogram<'ctx>, span: Span) {
        let (line, column) = self.position(function.id, span);
        let scope = match span.file == function.file {
            true => function.scope,
            false => cached(&self.scopes, (function.id, span.file), || {
                self.builder
                    .create_lexical_block(function.scope, self.file(span.file), line, column)
                    .as_debug_info_scope()
            }),
        };
        builder.inner.set_current_debug_location(self.builder.create_debug_location(
            builder.context,
            line,
            column,
            scope,
            None,
        ));
    }

    fn file(&self, id: FileId) -> DIFile<'ctx> {
        self.builder.create_file(&self.plan.sources.file(id).name, &self.directory)
    }

    fn position(&self, id: FuncId, span: Span) -> (u32, u32) {
        if self.lines == Lines::Real {
            let place = self.plan.sources.location(span);
            return (place.line, place.column);
        }
        let number = cached(&self.numbers, (span, id), || {
            let mut spans = self.spans.borrow_mut();
            spans.push((span, id));
            spans.len() as u32
        });
        (number, 0)
    }

    pub fn finish(self) -> Vec<(Span, FuncId)> {
        self.builder.finalize();
        self.spans.into_inner()
    }
}
