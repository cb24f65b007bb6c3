//! The steps of a compilation, as an observer sees them.

use std::time::Duration;

use tcc_diagnostics::{Remark, Span};
use tcc_irgen::{Listing, Owner};
use tcc_passes::Pass;
use tcc_sil::{FuncId, Module, Printer, Scope};

use crate::Stage;

/// Is told of each step as it ends. `()` ignores them all.
pub trait Observer {
    /// Whether [`Step::text`] or [`Step::sections`] will be called on this step. Otherwise they may give nothing.
    fn wants_code(&self, _: StepKind) -> bool {
        false
    }

    /// Whether lines of LLVM IR and assembly should be traced back to the source.
    fn wants_spans(&self) -> bool {
        false
    }

    fn wants_remarks(&self) -> bool {
        false
    }

    fn step(&mut self, step: &Step);
}

impl Observer for () {
    fn step(&mut self, _: &Step) {}
}

#[derive(Clone, Copy, Debug)]
pub enum StepKind {
    Parse,
    TypeCheck,
    FlowChecks,
    Silgen,
    /// One run of a SIL pass.
    Pass(&'static Pass),
    Irgen,
    LlvmPasses,
    Codegen,
    Link,
}

impl StepKind {
    pub fn name(self) -> &'static str {
        self.description().0
    }

    pub fn purpose(self) -> &'static str {
        self.description().1
    }

    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Parse => ("parse", "Builds the syntax tree"),
            Self::TypeCheck => ("type-check", "Resolves each name and gives each expression its type"),
            Self::FlowChecks => ("flow-checks", "Follows the paths through each body, looking for mistakes"),
            Self::Silgen => ("silgen", "Turns the typed tree into SIL, specializing each generic function"),
            Self::Pass(pass) => (pass.name, pass.purpose),
            Self::Irgen => ("irgen", "Lays out values and turns SIL into LLVM IR"),
            Self::LlvmPasses => ("llvm-passes", "Runs LLVM's own optimizer"),
            Self::Codegen => ("codegen", "Chooses instructions and registers"),
            Self::Link => ("link", "Joins the program with the runtime"),
        }
    }

    /// The stage whose dump shows the code as the last step of this kind leaves it.
    pub fn completed_stage(self) -> Option<Stage> {
        match self {
            Self::Parse => Some(Stage::Parse),
            Self::TypeCheck => Some(Stage::Ast),
            Self::Silgen => Some(Stage::Silgen),
            Self::Pass(_) => Some(Stage::Sil),
            Self::LlvmPasses => Some(Stage::Ir),
            Self::Codegen => Some(Stage::Assembly),
            Self::FlowChecks | Self::Irgen | Self::Link => None,
        }
    }

    /// The rows of the pipeline table that this step runs.
    pub fn passes(self) -> impl Iterator<Item = &'static Pass> {
        tcc_passes::passes().filter(move |pass| match self {
            Self::Pass(own) => own.name == pass.name,
            Self::FlowChecks => pass.stage == tcc_passes::Stage::TypedAst,
            Self::LlvmPasses => pass.stage == tcc_passes::Stage::Llvm,
            _ => false,
        })
    }
}

pub struct Step<'a> {
    pub kind: StepKind,
    pub time: Duration,
    pub remarks: &'a [Remark],
    pub(crate) code: Code<'a>,
}

/// The program as a step left it.
#[derive(Clone, Copy)]
pub(crate) enum Code<'a> {
    /// A tree's dump for each of the user's files.
    Trees(&'a [String]),
    Sil(&'a Module, Scope),
    Llvm(&'a Listing, &'a Module, Scope),
}

/// The lines of one of the user's functions, or of a tree.
pub struct Section {
    /// The function's name, and where that is in the source.
    pub function: Option<(String, Span)>,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub text: String,
    /// The user's code that the line came from, for a line of a function.
    pub span: Option<Span>,
}

impl Step<'_> {
    /// As the flag for the stage prints it.
    pub fn text(&self) -> String {
        self.code.text()
    }

    pub fn sections(&self) -> Vec<Section> {
        self.code.sections()
    }
}

impl Code<'_> {
    pub(crate) const NONE: Self = Self::Trees(&[]);

    pub(crate) fn text(self) -> String {
        match self {
            Self::Trees(trees) => trees.concat(),
            Self::Sil(module, Scope::All) => tcc_sil::print(module, Scope::All),
            Self::Llvm(listing, _, Scope::All) => listing.to_string(),
            Self::Sil(_, Scope::User) | Self::Llvm(_, _, Scope::User) => {
                let paragraph = |section: Section| section.lines.into_iter().map(|line| line.text + "\n").collect();
                self.sections().into_iter().map(paragraph).collect::<Vec<String>>().join("\n")
            }
        }
    }

    /// In source order.
    fn sections(self) -> Vec<Section> {
        let mut sections: Vec<Section> = match self {
            Self::Trees(trees) => {
                let line = |text: &str| Line { text: text.to_owned(), span: None };
                trees.iter().map(|tree| Section { function: None, lines: tree.lines().map(line).collect() }).collect()
            }
            Self::Sil(module, _) => {
                let printer = Printer::new(module);
                let line =
                    |line: tcc_sil::Line| Line { text: line.text, span: Some(line.span).filter(|span| span.is_user()) };
                let section = |id| user_section(module, id, || printer.function(id).into_iter().map(line).collect());
                module.bodies().into_iter().filter_map(section).collect()
            }
            Self::Llvm(listing, module, _) => {
                let line = |line: &tcc_irgen::Line| Line { text: line.text.clone(), span: line.span };
                let section = |lines: &[tcc_irgen::Line]| match lines[0].owner {
                    Owner::Function(id) => user_section(module, id, || lines.iter().map(line).collect()),
                    Owner::Module | Owner::Helper => None,
                };
                listing.lines.chunk_by(|a, b| a.owner == b.owner).filter_map(section).collect()
            }
        };
        sections.sort_by_key(|section| section.function.as_ref().map(|&(_, span)| span));
        sections
    }
}

fn user_section(module: &Module, id: FuncId, lines: impl FnOnce() -> Vec<Line>) -> Option<Section> {
    let function = &module.functions[id];
    function.span.is_user().then(|| Section { function: Some((function.name.clone(), function.span)), lines: lines() })
}
