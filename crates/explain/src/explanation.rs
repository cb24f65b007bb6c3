//! The passes' remarks, on the user's own lines.

use std::collections::{BTreeMap, HashMap};

use anstyle::Style;
use serde::Serialize;
use tcc_diagnostics::{Remark, Span};
use tcc_driver::{Compilation, Goal, Input, Level, Observer, Options, Recursion, Section, Step, StepKind};

use crate::{
    annotate::annotate,
    table,
    topics::{ACCUMULATE, INLINE_RECURSION, MERGE_CALLS, RETRACE, TAIL_CALLS, TOPICS, rank},
};

pub struct Explanation {
    pub compilation: Compilation,
    pub(crate) level: Level,
    /// In the order that the passes made them.
    pub(crate) remarks: Vec<Remark>,
    /// The user's functions, before any pass.
    pub(crate) functions: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub remarks: Vec<Remark>,
    functions: Vec<String>,
    /// For each piece of source, the functions that have code for it before any inlining.
    owners: HashMap<Span, Vec<usize>>,
}

impl Recorder {
    /// A pass names the function that it is working on, but a reader looks for inlined code where it was written.
    fn attribute(&self, remark: &Remark) -> Remark {
        let mut owners = self.owners.get(&remark.span).into_iter().flatten().map(|&owner| &self.functions[owner]);
        let owner = owners.clone().next().filter(|_| owners.all(|owner| *owner != remark.function));
        Remark { function: owner.unwrap_or(&remark.function).clone(), ..remark.clone() }
    }
}

impl Observer for Recorder {
    fn wants_code(&self, kind: StepKind) -> bool {
        matches!(kind, StepKind::Silgen)
    }

    fn wants_remarks(&self) -> bool {
        true
    }

    fn step(&mut self, step: &Step) {
        for remark in step.remarks {
            self.remarks.push(self.attribute(remark));
        }
        if !self.wants_code(step.kind) {
            return;
        }
        for Section { function, lines } in step.sections() {
            for span in lines.iter().filter_map(|line| line.span) {
                self.owners.entry(span).or_default().push(self.functions.len());
            }
            self.functions.extend(function.map(|(name, _)| name));
        }
    }
}

/// A remark as `--format json` prints it.
#[derive(Serialize)]
struct Record<'a> {
    pass: &'a str,
    applied: bool,
    file: &'a str,
    line: u32,
    column: u32,
    function: &'a str,
    message: &'a str,
}

impl Explanation {
    pub fn record(inputs: Vec<Input>, options: &Options) -> Self {
        let mut recorder = Recorder::default();
        let compilation = tcc_driver::compile(inputs, options, Goal::Object, &mut recorder);
        Self::new(compilation, options, recorder)
    }

    pub(crate) fn new(
        compilation: Compilation,
        options: &Options,
        Recorder { remarks, functions, .. }: Recorder,
    ) -> Self {
        Self { compilation, level: options.passes.level(), remarks, functions }
    }

    /// Forgets what is not about the functions of this name and their closures.
    ///
    /// # Errors
    /// If there is none, with the names that there are.
    pub fn keep_function(&mut self, name: &str) -> Result<(), String> {
        if !self.functions.iter().any(|function| is_named(function, name)) {
            const MOST_LISTED: usize = 12;
            let mut known: Vec<&str> = self.functions.iter().map(String::as_str).take(MOST_LISTED).collect();
            known.extend((self.functions.len() > MOST_LISTED).then_some("..."));
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(format!(
                "no function with code is named '{name}' (a generic one has code only if it is called); \
                 the program has {known}"
            ));
        }
        self.functions.retain(|function| is_named(function, name));
        self.remarks.retain(|remark| is_named(&remark.function, name));
        self.compilation.recursion.retain(|recursion| is_named(&recursion.function, name));
        Ok(())
    }

    /// Every remark, in the order of the text.
    pub fn json(&self) -> String {
        let mut remarks: Vec<&Remark> = self.remarks.iter().collect();
        remarks.sort_by_key(|remark| (rank(remark).topic, remark.span));
        let record = |Remark { pass, applied, span, function, message }: &'_ Remark| {
            let place = self.compilation.sources.location(*span);
            let (file, line, column) = (place.file, place.line, place.column);
            serde_json::to_string(&Record { pass, applied: *applied, file, line, column, function, message })
                .expect("a record is plain data")
        };
        let lines: Vec<String> = remarks.into_iter().map(|remark| format!("\n  {}", record(remark))).collect();
        format!("[{}\n]\n", lines.join(","))
    }

    /// Annotated source under a heading for each topic, then each recursive function's use of the stack.
    /// Unless `is_complete`, what does not fit a topic's room is only counted.
    pub fn text(&self, is_complete: bool, has_color: bool) -> String {
        let bold = if has_color { Style::new().bold() } else { Style::new() };
        let heading = |title: &str| format!("{bold}{title}{bold:#}\n");
        let mut paragraphs = Vec::new();
        let mut left_out = Vec::new();
        for (index, topic) in TOPICS.iter().enumerate() {
            let mut remarks: Vec<&Remark> =
                self.remarks.iter().filter(|remark| rank(remark).topic == index && self.still_holds(remark)).collect();
            remarks.sort_by_key(|remark| (rank(remark), !remark.applied));
            if !is_complete && remarks.len() > topic.room {
                // Each function gets a turn before any has a second.
                let mut turns = HashMap::<(&str, &str), usize>::new();
                remarks.sort_by_cached_key(|remark| {
                    *turns.entry((&remark.function, remark.pass)).and_modify(|turn| *turn += 1).or_default()
                });
                left_out.extend(remarks.split_off(topic.room));
            }
            if !remarks.is_empty() {
                let source = annotate(&remarks, &self.compilation.sources, has_color);
                paragraphs.push(heading(topic.title) + &source);
            }
        }
        if !self.compilation.recursion.is_empty() {
            let row = |recursion: &Recursion| [String::new(), recursion.function.clone(), self.stack_use(recursion)];
            paragraphs.push(heading("Stack") + &table(&self.compilation.recursion.iter().map(row).collect::<Vec<_>>()));
        }
        if !left_out.is_empty() {
            paragraphs.push(tally(&left_out));
        }
        if paragraphs.is_empty() {
            paragraphs.push(format!("No pass had anything to say at {}.\n", self.level));
        }
        paragraphs.join("\n")
    }

    /// A call that one pass found to take stack may have been made a loop by another.
    pub(crate) fn still_holds(&self, remark: &Remark) -> bool {
        let is_constant =
            |recursion: &Recursion| recursion.function == remark.function && recursion.bytes_per_level.is_none();
        !takes_stack(remark)
            || !(self.compilation.recursion.iter().any(is_constant)
                || [ACCUMULATE, RETRACE].iter().any(|pass| self.applied(pass, remark.span)))
    }

    pub(crate) fn stack_use(&self, recursion: &Recursion) -> String {
        let Some(bytes) = recursion.bytes_per_level else { return "constant stack".to_owned() };
        let calls = self.remarks.iter().filter(|remark| takes_stack(remark) && remark.function == recursion.function);
        let are_loops =
            |pass| calls.clone().next().is_some() && calls.clone().all(|call| self.applied(pass, call.span));
        if are_loops(ACCUMULATE) {
            // The loop falls back on the call.
            format!("constant stack, but {bytes} bytes for each term that is unsafe to accumulate")
        } else if are_loops(RETRACE) {
            format!("constant stack, but {bytes} bytes a level if it goes over a billion deep")
        } else if [INLINE_RECURSION, MERGE_CALLS].iter().any(|pass| self.applied(pass, recursion.span)) {
            // Several levels share a frame.
            format!("at most {bytes} bytes a level")
        } else {
            format!("{bytes} bytes a level")
        }
    }

    fn applied(&self, pass: &str, span: Span) -> bool {
        self.remarks.iter().any(|remark| remark.span == span && remark.applied && remark.pass == pass)
    }
}

fn takes_stack(remark: &Remark) -> bool {
    !remark.applied && remark.pass == TAIL_CALLS
}

/// Whether `wanted` is the function's whole name, or a part that a person would call it by:
/// `Stack<Int>.push(_:)` answers to `push`, `push(_:)` and `Stack.push`.
fn is_named(function: &str, wanted: &str) -> bool {
    let mut depth = 0_u32;
    let is_outside_brackets = |&c: &char| {
        let was_inside = depth > 0;
        depth = if c == '<' { depth + 1 } else { depth.saturating_sub((c == '>').into()) };
        !was_inside && depth == 0
    };
    let plain: String = function.chars().filter(is_outside_brackets).collect();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    [function, &plain].into_iter().any(|name| {
        name.match_indices(wanted).any(|(at, _)| {
            let (before, after) = (&name[..at], &name[at + wanted.len()..]);
            !before.ends_with(is_word) && !after.starts_with(is_word) && !after.starts_with(':')
        })
    })
}

fn tally(remarks: &[&Remark]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    remarks.iter().for_each(|remark| *counts.entry(remark.pass).or_default() += 1);
    let counts: Vec<String> = counts.iter().map(|(pass, count)| format!("{count} {pass}")).collect();
    format!("--all shows the other remarks: {}.\n", counts.join(", "))
}
