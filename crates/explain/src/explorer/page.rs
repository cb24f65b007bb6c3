//! The data that the page's scripts read.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use similar::{DiffTag, TextDiff};
use tcc_diagnostics::{Origin, Remark, Sources, Span};
use tcc_driver::{Section, StepKind};

use super::{
    Snapshot, Trace,
    listing::{Language, Listing, Place, split_tree_line},
};
use crate::{
    Explanation,
    diff::PATIENCE,
    topics::{TOPICS, rank},
};

/// Indexes [`Data::listings`].
type ListingId = usize;
/// Indexes [`Data::functions`].
type FunctionId = usize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data {
    files: Vec<File>,
    /// In source order.
    #[serde(serialize_with = "as_list")]
    functions: IndexSet<String>,
    first_function: Option<FunctionId>,
    /// Each distinct listing once: most passes leave most functions alone.
    #[serde(serialize_with = "as_list")]
    listings: IndexSet<Listing>,
    /// Under `"OLD>NEW"`, the runs of lines that differ: old start and length, new start and length.
    diffs: BTreeMap<String, Vec<[usize; 4]>>,
    levels: Vec<Level>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File {
    name: String,
    first_place: Place,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Level {
    flag: String,
    steps: Vec<Step>,
    stack: BTreeMap<FunctionId, StackUse>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StackUse {
    text: String,
    is_constant: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Step {
    name: &'static str,
    purpose: &'static str,
    language: Language,
    is_pass: bool,
    milliseconds: f64,
    remarks: Vec<Note>,
    /// A tree, which is not split by function.
    whole: Option<ListingId>,
    functions: BTreeMap<FunctionId, ListingId>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Note {
    applied: bool,
    place: Place,
    function: Option<FunctionId>,
    message: String,
    /// The lower, the more it matters.
    rank: usize,
    /// Whether it is shown without being asked for.
    is_major: bool,
}

impl Data {
    pub fn new(traces: &[Trace]) -> Self {
        let sources = &traces[0].explanation.compilation.sources;
        let sections = traces.iter().flat_map(|trace| &trace.steps).flat_map(|step| &step.sections);
        let mut functions: Vec<_> = sections.filter_map(|section| section.function.as_ref()).collect();
        functions.sort_by_key(|(_, span)| span);
        let mut data = Self {
            files: files(sources),
            functions: functions.into_iter().map(|(name, _)| name.clone()).collect(),
            first_function: None,
            listings: IndexSet::new(),
            diffs: BTreeMap::new(),
            levels: Vec::new(),
        };
        traces.iter().for_each(|trace| data.add_level(trace));
        data
    }

    pub fn open_on(&mut self, function: &str) {
        self.first_function = self.functions.get_index_of(function);
    }

    fn add_level(&mut self, trace: &Trace) {
        let steps: Vec<Step> = trace.steps.iter().map(|snapshot| self.step(snapshot, &trace.explanation)).collect();
        for [before, after] in steps.array_windows().filter(|[before, after]| before.language == after.language) {
            for (function, &old) in &before.functions {
                after.functions.get(function).into_iter().for_each(|&new| self.add_diff(old, new));
            }
        }
        let stack = trace.explanation.compilation.recursion.iter().filter_map(|recursion| {
            let stack = StackUse {
                text: trace.explanation.stack_use(recursion),
                is_constant: recursion.bytes_per_level.is_none(),
            };
            Some((self.functions.get_index_of(&recursion.function)?, stack))
        });
        self.levels.push(Level { flag: trace.explanation.level.to_string(), steps, stack: stack.collect() });
    }

    fn step(&mut self, snapshot: &Snapshot, explanation: &Explanation) -> Step {
        let sources = &explanation.compilation.sources;
        let language = Language::after(snapshot.kind);
        let mut functions = BTreeMap::new();
        for Section { function, lines } in &snapshot.sections {
            let Some(function) = function.as_ref().and_then(|(name, _)| self.functions.get_index_of(name)) else {
                continue;
            };
            let lines =
                lines.iter().map(|line| (line.text.clone(), line.span.map_or(0, |span| self.place(span, sources))));
            let listing = Listing::new(language, lines);
            functions.insert(function, self.listings.insert_full(listing).0);
        }
        Step {
            name: snapshot.kind.name(),
            purpose: snapshot.kind.purpose(),
            language,
            is_pass: matches!(snapshot.kind, StepKind::Pass(_)),
            milliseconds: snapshot.time.as_secs_f64() * 1e3,
            remarks: snapshot.remarks.iter().map(|remark| self.note(remark, explanation)).collect(),
            whole: (language == Language::Tree).then(|| self.add_tree(&snapshot.sections)),
            functions,
        }
    }

    /// There is a section for each file.
    fn add_tree(&mut self, sections: &[Section]) -> ListingId {
        let lines = sections.iter().zip(&self.files).flat_map(|(section, file)| {
            section.lines.iter().map(|line| {
                let (text, number) = split_tree_line(&line.text);
                (text.to_owned(), number.map_or(0, |number| file.first_place + number - 1))
            })
        });
        self.listings.insert_full(Listing::new(Language::Tree, lines)).0
    }

    fn add_diff(&mut self, old: ListingId, new: ListingId) {
        if old == new {
            return;
        }
        let lines = |id: ListingId| self.listings[id].lines.iter().map(String::as_str).collect::<Vec<_>>();
        self.diffs.entry(format!("{old}>{new}")).or_insert_with(|| {
            let (old, new) = (lines(old), lines(new));
            let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
            let changes = diff.ops().iter().map(|op| op.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
            changes.map(|(_, old, new)| [old.start, old.len(), new.start, new.len()]).collect()
        });
    }

    fn note(&self, remark: &Remark, explanation: &Explanation) -> Note {
        let rank = rank(remark).topic;
        Note {
            applied: remark.applied,
            place: self.place(remark.span, &explanation.compilation.sources),
            function: self.functions.get_index_of(&remark.function),
            message: remark.message.clone(),
            rank,
            is_major: TOPICS[rank].is_major && explanation.still_holds(remark),
        }
    }

    fn place(&self, span: Span, sources: &Sources) -> Place {
        self.files[usize::from(span.file.index)].first_place + sources.location(span).line - 1
    }
}

fn files(sources: &Sources) -> Vec<File> {
    let mut first_place = 1;
    let file = |(_, source): (_, &tcc_diagnostics::SourceFile)| {
        let lines = source.lines().map(str::to_owned).collect();
        let file = File { name: source.name.to_string(), first_place, lines };
        first_place += file.lines.len() as Place;
        file
    };
    sources.files(Origin::User).map(file).collect()
}

fn as_list<S: Serializer>(set: &IndexSet<impl Serialize>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(set)
}
