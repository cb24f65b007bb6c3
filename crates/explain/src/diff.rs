//! One program at two levels, compared stage by stage.

use std::{collections::BTreeMap, time::Duration};

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};
use tcc_driver::{Compilation, Goal, Input, Level, Observer, Options, Stage, Step, StepKind};

use crate::table;

/// After this long, a diff settles for being correct without being the shortest.
pub(crate) const PATIENCE: Duration = Duration::from_secs(2);

/// What each stage's flag would print.
pub struct Dumps {
    pub compilation: Compilation,
    level: Level,
    texts: BTreeMap<Stage, String>,
}

#[derive(Default)]
struct Recorder(BTreeMap<Stage, String>);

impl Observer for Recorder {
    fn wants_code(&self, kind: StepKind) -> bool {
        kind.completed_stage().is_some()
    }

    fn step(&mut self, step: &Step) {
        self.0.extend(step.kind.completed_stage().map(|stage| (stage, step.text())));
    }
}

impl Dumps {
    /// Compiles as far as `last`, or through every stage.
    pub fn record(inputs: Vec<Input>, options: &Options, last: Option<Stage>) -> Self {
        let mut recorder = Recorder::default();
        let compilation =
            tcc_driver::compile(inputs, options, Goal::Dump(last.unwrap_or(Stage::Assembly)), &mut recorder);
        Self { compilation, level: options.passes.level(), texts: recorder.0 }
    }

    /// Which stages differ, and which does first.
    pub fn summary(&self, other: &Self) -> String {
        let mut rows = vec![["stage".into(), String::new(), self.level.to_string(), other.level.to_string()]];
        let mut first = None;
        for ((stage, ours), theirs) in self.texts.iter().zip(other.texts.values()) {
            let verdict = if ours == theirs { "same" } else { "differs" };
            first = first.or((ours != theirs).then_some(stage));
            let size = |text: &str| format!("{} lines", text.lines().count());
            rows.push([stage.to_string(), verdict.into(), size(ours), size(theirs)]);
        }
        let conclusion = first.map_or_else(
            || "No stage differs.".to_owned(),
            |stage| format!("The first stage that differs is {stage}; `--stage {stage}` shows how."),
        );
        format!("{}\n{conclusion}\n", table(&rows))
    }

    pub fn unified_diff(&self, other: &Self, stage: Stage, has_color: bool) -> String {
        let (ours, theirs) = (&self.texts[&stage], &other.texts[&stage]);
        if ours == theirs {
            return format!("{stage} is the same at {} and {}.\n", self.level, other.level);
        }
        let line = |style: Style, text: String| {
            if has_color { format!("{style}{text}{style:#}\n") } else { text + "\n" }
        };
        let mut text = line(Style::new().bold(), format!("--- {stage} at {}", self.level));
        text += &line(Style::new().bold(), format!("+++ {stage} at {}", other.level));
        let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(ours, theirs);
        for hunk in diff.unified_diff().iter_hunks() {
            text += &line(AnsiColor::Cyan.on_default(), hunk.header().to_string());
            for change in hunk.iter_changes() {
                let style = match change.tag() {
                    ChangeTag::Equal => Style::new(),
                    ChangeTag::Delete => AnsiColor::Red.on_default(),
                    ChangeTag::Insert => AnsiColor::Green.on_default(),
                };
                text += &line(style, format!("{}{}", change.tag(), change.value().trim_end_matches('\n')));
            }
        }
        text
    }
}
