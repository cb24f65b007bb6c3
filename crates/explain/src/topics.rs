//! Which remarks matter most.

use tcc_diagnostics::Remark;

pub struct Topic {
    pub title: &'static str,
    passes: &'static [&'static str],
    /// How many remarks a brief report draws.
    pub room: usize,
}

/// In order of interest. The last takes every pass that no other names.
pub static TOPICS: &[Topic] = &[
    Topic { title: "Recursion", passes: &["tail-calls", "tailcallelim"], room: 6 },
    Topic { title: "Loops", passes: &["loop-fusion"], room: 5 },
    Topic { title: "Other", passes: &[], room: 0 },
];

/// An index into [`TOPICS`].
pub fn topic_of(remark: &Remark) -> usize {
    TOPICS.iter().position(|topic| topic.passes.contains(&remark.pass)).unwrap_or(TOPICS.len() - 1)
}
