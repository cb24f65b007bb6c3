//! Reads LLVM's text back, to say which function and which source each line belongs to.

use cranelift_entity::SecondaryMap;
use inkwell::module::Module;
use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::{CallGraph, FuncId};

use crate::{Frame, Line, Listing, Owner, emit::Lines, plan::Plan};

pub struct Reader<'a> {
    plan: &'a Plan<'a>,
    functions: FxHashMap<String, FuncId>,
    /// Whether debug information is there for its own sake, and so stays in the text.
    keeps_debug_info: bool,
    spans: &'a [(Span, FuncId)],
}

impl<'a> Reader<'a> {
    pub fn new(plan: &'a Plan<'a>, lines: Lines, spans: &'a [(Span, FuncId)]) -> Self {
        let functions = plan.module.bodies().into_iter().map(|id| (plan.function_symbol(id), id)).collect();
        Self { plan, functions, keeps_debug_info: lines == Lines::Real, spans }
    }

    /// What a line number in the debug information stands for.
    pub fn source(&self, line: u32) -> Option<(Span, FuncId)> {
        self.spans.get((line as usize).checked_sub(1)?).copied()
    }

    fn span(&self, line: &str) -> Option<Span> {
        Some(self.source(line.parse().ok()?)?.0)
    }

    fn owner(&self, symbol: &str) -> Owner {
        self.functions.get(symbol).map_or(Owner::Helper, |&id| Owner::Function(id))
    }

    pub fn ir(&self, module: &Module) -> Listing {
        let text = module.print_to_string().to_string();
        let spans: FxHashMap<&str, Span> = (text.lines())
            .filter_map(|line| {
                let (node, fields) = line.split_once(" = ")?;
                let fields = fields.trim_start_matches("distinct ").strip_prefix("!DILocation(line: ")?;
                Some((node, self.span(fields.split(',').next()?)?))
            })
            .collect();
        let mut definitions = module.get_functions().filter(|function| function.get_first_basic_block().is_some());
        let mut lines: Vec<Line> = Vec::new();
        let mut owner = Owner::Module;
        for line in text.lines() {
            if line.starts_with("define ") {
                owner = definitions
                    .next()
                    .map_or(Owner::Helper, |function| self.owner(&function.get_name().to_string_lossy()));
                if let Some(attributes) = lines.last_mut().filter(|last| last.text.starts_with("; Function Attrs")) {
                    attributes.owner = owner;
                }
            }
            let (stripped, node) = without_location(line);
            if self.keeps_debug_info
                || !(line.starts_with('!') && (line.contains("!DI") || line.starts_with("!llvm.dbg")))
            {
                let text = if self.keeps_debug_info { line.to_owned() } else { stripped };
                lines.push(Line { text, owner, span: node.and_then(|node| spans.get(node).copied()) });
            }
            if line == "}" {
                owner = Owner::Module;
            }
        }
        Listing { lines }
    }

    /// Also measures the frames, if the code has unwind tables.
    pub fn assembly(&self, text: &str) -> (Listing, Vec<Frame>) {
        let mut lines = Vec::new();
        let mut frames = Frames::default();
        let (mut owner, mut span, mut is_debug_section) = (Owner::Module, None, false);
        for line in text.lines() {
            if let Some((_, symbol)) = line.split_once("# -- Begin function ") {
                owner = self.owner(symbol);
            }
            let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            match word {
                ".loc" => span = rest.split_whitespace().nth(1).and_then(|line| self.span(line)),
                ".section" | ".text" | ".data" => is_debug_section = rest.starts_with(".debug_"),
                _ => {}
            }
            if let Owner::Function(id) = owner {
                frames.read(id, word, rest, &self.functions);
            }
            let is_debug_line = [".loc", ".cfi_", ".Ltmp", ".Lfunc_begin"].iter().any(|start| word.starts_with(start))
                && word != ".local"
                || (word == ".file" && !rest.starts_with('"'));
            if self.keeps_debug_info || !(is_debug_section || is_debug_line) {
                let is_instruction = line.starts_with('\t') && !word.starts_with(['.', '#']);
                lines.push(Line { text: line.to_owned(), owner, span: span.filter(|_| is_instruction) });
            }
            if line.ends_with("# -- End function") {
                (owner, span) = (Owner::Module, None);
            }
        }
        (Listing { lines }, frames.finish(self.plan))
    }
}

/// A line of IR without its `!dbg`, and the node that it named.
fn without_location(line: &str) -> (String, Option<&str>) {
    match line.rsplit_once(" !dbg ").filter(|_| line.starts_with("  ") || line.starts_with("define ")) {
        Some((before, after)) => {
            let (node, after) = after.split_at(after.find([',', ' ']).unwrap_or(after.len()));
            (format!("{}{after}", before.trim_end_matches(',')), Some(node))
        }
        None => (line.to_owned(), None),
    }
}

/// What the assembly says of each function's use of the stack.
#[derive(Default)]
struct Frames {
    bytes: SecondaryMap<FuncId, Option<u64>>,
    calls: SecondaryMap<FuncId, Vec<FuncId>>,
    jumps: SecondaryMap<FuncId, Vec<FuncId>>,
}

impl Frames {
    fn read(&mut self, id: FuncId, word: &str, operands: &str, functions: &FxHashMap<String, FuncId>) {
        const RETURN_ADDRESS: u64 = 8;
        let bytes = self.bytes[id].get_or_insert(RETURN_ADDRESS);
        let symbol =
            operands.strip_prefix('"').map_or(operands.split_whitespace().next(), |quoted| quoted.split('"').next());
        let target = || symbol.and_then(|symbol| functions.get(symbol.trim_end_matches("@PLT"))).copied();
        match word {
            ".cfi_def_cfa_offset" => *bytes = operands.parse().unwrap_or(0).max(*bytes),
            "call" | "callq" => self.calls[id].extend(target()),
            _ if word.starts_with('j') => self.jumps[id].extend(target()),
            _ => {}
        }
    }

    fn finish(self, plan: &Plan) -> Vec<Frame> {
        let graph = CallGraph::with_edges(plan.module, |id, _| [&self.calls[id][..], &self.jumps[id]].concat());
        let mut is_recursive = SecondaryMap::<FuncId, bool>::new();
        for cycle in graph.components() {
            if cycle.iter().any(|&id| self.calls[id].iter().any(|&callee| graph.can_recur(id, callee))) {
                cycle.iter().for_each(|&id| is_recursive[id] = true);
            }
        }
        let frame = |(function, bytes): (FuncId, &Option<u64>)| {
            Some(Frame { function, bytes: (*bytes)?, is_recursive: is_recursive[function] })
        };
        self.bytes.iter().filter_map(frame).collect()
    }
}
