//! Which remarks matter most.

use tcc_diagnostics::Remark;

pub const ACCUMULATE: &str = "accumulate";
pub const MERGE_CALLS: &str = "merge-calls";
pub const RETRACE: &str = "retrace";
pub const TAIL_CALLS: &str = "tail-calls";
pub const INLINE_RECURSION: &str = "inline-recursion";

pub struct Topic {
    pub title: &'static str,
    /// Most interesting first.
    passes: &'static [&'static str],
    /// How many remarks a brief report draws.
    pub room: usize,
    /// Whether the explorer shows its remarks without being asked.
    pub is_major: bool,
}

/// In order of interest. The last takes every pass that no other names.
pub static TOPICS: &[Topic] = &[
    Topic {
        title: "Recursion",
        passes: &[
            ACCUMULATE,
            RETRACE,
            MERGE_CALLS,
            "constructor-calls",
            "tailrec",
            TAIL_CALLS,
            "tailcallelim",
            "merge-tail-calls",
            "specialize-constants",
            INLINE_RECURSION,
        ],
        room: 6,
        is_major: true,
    },
    Topic {
        title: "Loops",
        passes: &["closed-form", "loop-fusion", "loop-vectorize", "loop-deletion", "loop-idiom", "if-convert"],
        room: 5,
        is_major: true,
    },
    Topic { title: "Costs in loops", passes: &["report-costs", "hoist-uniqueness"], room: 4, is_major: true },
    Topic { title: "Checks", passes: &["exclusivity", "hoist-checks", "prove", "licm"], room: 3, is_major: false },
    Topic {
        title: "Calls and objects",
        passes: &["cse", "promote-objects", "reuse-cells", "inline", "devirtualize", "specialize-closures"],
        room: 3,
        is_major: false,
    },
    Topic { title: "Other", passes: &[], room: 0, is_major: false },
];

/// The lower, the more a remark matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// Indexes [`TOPICS`].
    pub topic: usize,
    pass: usize,
}

pub fn rank(remark: &Remark) -> Rank {
    let in_topic = |(topic, Topic { passes, .. }): (usize, &Topic)| {
        Some(Rank { topic, pass: passes.iter().position(|&pass| pass == remark.pass)? })
    };
    TOPICS.iter().enumerate().find_map(in_topic).unwrap_or(Rank { topic: TOPICS.len() - 1, pass: 0 })
}

#[cfg(test)]
mod tests {
    #[test]
    fn topics_name_real_passes() {
        for pass in super::TOPICS.iter().flat_map(|topic| topic.passes) {
            let is_llvms = ["loop-vectorize", "loop-deletion", "loop-idiom"].contains(pass);
            assert!(is_llvms || tcc_driver::Pass::named(pass).is_ok(), "{pass}");
        }
    }
}
