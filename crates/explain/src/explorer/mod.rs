//! The pass explorer: one offline page that holds every stage of a program at two levels.

mod listing;
mod page;

use std::time::Duration;

use tcc_diagnostics::Remark;
use tcc_driver::{Goal, Input, Observer, Options, Section, Step, StepKind};

use crate::{Explanation, explanation};

const PAGE: &str = include_str!("../../explorer/page.html");
const STYLE: &str = include_str!("../../explorer/style.css");
const SCRIPTS: [&str; 5] = [
    include_str!("../../explorer/code.js"),
    include_str!("../../explorer/model.js"),
    include_str!("../../explorer/graph.js"),
    include_str!("../../explorer/views.js"),
    include_str!("../../explorer/main.js"),
];

/// A compilation, with the user's code as each step left it.
pub struct Trace {
    pub explanation: Explanation,
    steps: Vec<Snapshot>,
}

struct Snapshot {
    kind: StepKind,
    time: Duration,
    remarks: Vec<Remark>,
    sections: Vec<Section>,
}

#[derive(Default)]
struct Recorder {
    explanation: explanation::Recorder,
    steps: Vec<Snapshot>,
}

impl Observer for Recorder {
    fn wants_code(&self, kind: StepKind) -> bool {
        !matches!(kind, StepKind::FlowChecks | StepKind::Link)
    }

    fn wants_spans(&self) -> bool {
        true
    }

    fn wants_remarks(&self) -> bool {
        true
    }

    fn step(&mut self, step: &Step) {
        let earlier_remarks = self.explanation.remarks.len();
        self.explanation.step(step);
        if self.wants_code(step.kind) {
            let (remarks, sections) = (self.explanation.remarks[earlier_remarks..].to_vec(), step.sections());
            self.steps.push(Snapshot { kind: step.kind, time: step.time, remarks, sections });
        }
    }
}

impl Trace {
    pub fn record(inputs: Vec<Input>, options: &Options) -> Self {
        let mut recorder = Recorder::default();
        let compilation = tcc_driver::compile(inputs, options, Goal::Object, &mut recorder);
        Self { explanation: Explanation::new(compilation, options, recorder.explanation), steps: recorder.steps }
    }
}

/// The page for an unoptimized trace and an optimized one. It opens on `function`, if one is named.
///
/// # Errors
/// If the program has no such function.
pub fn explorer(mut traces: [Trace; 2], function: Option<&str>) -> Result<String, String> {
    let mut data = page::Data::new(&traces);
    if let Some(name) = function {
        let explanation = &mut traces[1].explanation;
        explanation.keep_function(name)?;
        data.open_on(&explanation.functions[0]);
    }
    // Escaped so, no text of the user's can end the script element or start a comment in it.
    let data = serde_json::to_string(&data).expect("the page's data is plain").replace('<', "\\u003c");
    // The data goes in last, so that nothing in it is taken for a placeholder.
    Ok(PAGE.replace("{{style}}", STYLE).replace("{{script}}", &SCRIPTS.join("\n")).replacen("{{data}}", &data, 1))
}
