//! The one table of passes. It drives `tcc passes`, the toggles, timing, dumps and the explorer.

use std::fmt;

use tcc_sil::Module;

use crate::*;

/// In the order that they run. Required passes come first, so that what they settle is the same at every level.
#[rustfmt::skip]
static PIPELINE: &[Row] = &[
    check("definite-initialization", "Rejects a variable that is read before it is set, or a `let` set twice"),
    check("missing-return", "Rejects a function that can reach its end without a result"),

    required("tailrec", tail_calls::tailrec::run, "Checks each `@tailrec` function, and makes its recursive calls jumps"),
    required("lifetimes", ownership::lifetimes::run, "Lets a value die at its last use unless its death can be observed"),
    required("dead-functions", dead_functions::run, "Removes the functions that nothing can call"),
    required("mandatory-inline", inline::mandatory::run, "Inlines `@_transparent` functions, and settles whether `assert` is on"),
    Row::Again("dead-functions"),
    required("exclusivity", exclusivity::run, "Checks exclusive access at run time where two accesses could overlap"),

    optional("tail-calls", tail_calls::run, OPTIMIZED, "Turns recursive tail calls into loops and jumps"),
    optional("drop-checks", prove::drop_checks, &[Level::Unchecked], "Takes it on trust that no overflow, bounds or nil check would fail"),
    optional("mem2reg", mem2reg::run, Level::ALL, "Keeps local variables in SSA values instead of stack slots"),
    optional("constant-folding", simplify::fold::run, OPTIMIZED, "Works out constants, and simplifies instructions"),
    optional("simplify-cfg", simplify::cfg::run, OPTIMIZED, "Removes needless blocks, branches and copies, and threads jumps"),
    optional("promote-globals", globals::run, OPTIMIZED, "Makes top-level variables constants or locals, or holds them in registers"),

    optional("devirtualize", objects::devirtualize::run, OPTIMIZED, "Calls a method or closure directly where its object's type is known"),
    optional("specialize-closures", objects::specialize::run, OPTIMIZED, "Copies a function for the closure that it is given"),
    Row::Again("devirtualize"),
    optional("specialize-constants", recursion::specialize::run, FAST, "Copies a recursive function for a constant that chooses what it does"),
    Row::Again("tail-calls"),
    optional("merge-calls", recursion::overlap::run, FAST, "Inlines a few levels of a pure recursion, and makes each of their equal calls once"),
    optional("merge-tail-calls", recursion::merge::run, FAST, "Makes one loop of functions that tail-call each other"),
    optional("accumulate", recursion::accumulate::run, OPTIMIZED, "Turns recursion such as `n + sum(n - 1)` into a loop"),
    Row::Again("dead-functions"),
    optional("inline", inline::run, OPTIMIZED, "Replaces calls by their bodies where that pays"),
    Row::Again("devirtualize"),
    optional("promote-objects", objects::promote::run, OPTIMIZED, "Keeps an object that never leaves its function in registers"),
    Row::Again("dead-functions"),
    Row::Again("tail-calls"),
    Row::Again("promote-globals"),
    optional("prune-arguments", arguments::run, OPTIMIZED, "Stops passing arguments that are unused, or always one constant"),
    optional("cse", cse::run, OPTIMIZED, "Merges repeated computations, checks, loads and calls of pure functions"),
    optional("known-unique", ownership::uniqueness::known::run, OPTIMIZED, "Drops the test that an array is not shared where it is sure to pass"),
    optional("loop-fusion", loops::fusion::run, OPTIMIZED, "Joins loops over one range, and chains of map, filter and reduce"),
    optional("inline-collectors", inline::run_on_collectors, OPTIMIZED, "Inlines the code that fills the arrays that fusion has left"),

    Row::Again("merge-tail-calls"),
    optional("constructor-calls", objects::constructor_calls::run, OPTIMIZED, "Turns recursion such as `.node(x, map(rest))` into a loop"),
    Row::Again("merge-calls"),
    Row::Again("accumulate"),
    optional("retrace", recursion::retrace::run, FAST, "Turns recursion such as `(f(n - 1) + k) % n` into a loop down and a loop up"),
    optional("unroll-loops", loops::unroll::run, FAST, "Writes out the few rounds of a small loop inside another"),
    optional("inline-recursion", recursion::unroll::run, FAST, "Inlines a recursive function into itself, and peels its base case"),
    Row::Again("dead-functions"),

    optional("rotate-loops", loops::rotate::run, FAST, "Moves a loop's test to its bottom"),
    optional("hoist-uniqueness", ownership::uniqueness::hoist::run, FAST, "Tests that an array is not shared once, before the loop that changes it"),
    Row::Again("unroll-loops"),
    optional("licm", loops::licm::run, OPTIMIZED, "Lifts out of a loop what is the same in every round"),
    Row::Again("known-unique"),
    Row::Again("cse"),
    Row::Again("promote-objects"),
    optional("prove", prove::run, OPTIMIZED, "Removes the checks that the ranges of their operands rule out"),
    optional("closed-form", loops::closed_form::run, FAST, "Replaces a loop that adds up polynomials by a formula"),
    optional("hoist-checks", loops::hoist_checks::run, FAST, "Tests a loop's checks once, before a copy of it that has none"),
    optional("if-convert", loops::if_convert::run, FAST, "Computes both arms of a small unpredictable `if`, checks included"),
    optional("reduce-sums", loops::remainders::run, FAST, "Subtracts in place of dividing, in `(a + b) % m` of remainders"),
    optional("reduce-divisions", loops::divisions::run, FAST, "Multiplies in place of dividing by what a loop does not change"),
    optional("dead-code", dead_code::run, OPTIMIZED, "Removes unused results and calls, and stores that nothing reads"),

    Row::Again("dead-functions"),
    optional("report-costs", objects::costs::run, OPTIMIZED, "Says which allocations and dynamic calls are left in loops"),
    optional("infer-borrows", ownership::borrows::run, Level::ALL, "Passes an argument without counting if the callee only reads it"),
    optional("move-last-loads", ownership::last_loads::run, Level::ALL, "Moves a value out of a variable that is about to be replaced"),
    required("lower-ownership", ownership::run, "Places the retains and releases that are needed"),
    optional("reuse-cells", ownership::reuse::run, FAST, "Builds an indirect enum case in the memory of one that has just died"),
    optional("split-functions", split::run, Level::ALL, "Cuts a very large function into parts that LLVM can compile in linear time"),

    llvm("tailcallelim", OPTIMIZED, "LLVM's own pass that turns a self tail call into a loop"),
];

/// Every level but `-Onone`.
const OPTIMIZED: &[Level] = &[Level::Speed, Level::Size, Level::Unchecked];
/// The levels that spend code size on speed.
const FAST: &[Level] = &[Level::Speed, Level::Unchecked];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Level {
    #[default]
    None,
    Speed,
    Size,
    Unchecked,
}

impl Level {
    pub const ALL: &[Self] = &[Self::None, Self::Speed, Self::Size, Self::Unchecked];
}

/// As its flag is spelled.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "-Onone",
            Self::Speed => "-O",
            Self::Size => "-Osize",
            Self::Unchecked => "-Ounchecked",
        })
    }
}

/// What a pass works on. This crate runs the SIL passes; the driver sees to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    TypedAst,
    Sil,
    Llvm,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TypedAst => "AST",
            Self::Sil => "SIL",
            Self::Llvm => "LLVM",
        })
    }
}

type Run = fn(&mut Module, &mut Context);

#[derive(Debug)]
pub struct Pass {
    pub name: &'static str,
    pub stage: Stage,
    pub is_required: bool,
    /// Where it runs unless told otherwise.
    pub levels: &'static [Level],
    pub purpose: &'static str,
    pub(crate) run: Option<Run>,
}

enum Row {
    First(Pass),
    /// Another run of the pass with this name.
    Again(&'static str),
}

const fn check(name: &'static str, purpose: &'static str) -> Row {
    Row::First(Pass { name, stage: Stage::TypedAst, is_required: true, levels: Level::ALL, purpose, run: None })
}

const fn required(name: &'static str, run: Run, purpose: &'static str) -> Row {
    Row::First(Pass { name, stage: Stage::Sil, is_required: true, levels: Level::ALL, purpose, run: Some(run) })
}

const fn optional(name: &'static str, run: Run, levels: &'static [Level], purpose: &'static str) -> Row {
    Row::First(Pass { name, stage: Stage::Sil, is_required: false, levels, purpose, run: Some(run) })
}

const fn llvm(name: &'static str, levels: &'static [Level], purpose: &'static str) -> Row {
    Row::First(Pass { name, stage: Stage::Llvm, is_required: false, levels, purpose, run: None })
}

/// Each pass once, in the order of first runs.
pub fn passes() -> impl Iterator<Item = &'static Pass> {
    PIPELINE.iter().filter_map(|row| match row {
        Row::First(pass) => Some(pass),
        Row::Again(_) => None,
    })
}

/// Each run of a pass, in order.
pub fn schedule() -> impl Iterator<Item = &'static Pass> {
    PIPELINE.iter().map(|row| match row {
        Row::First(pass) => pass,
        Row::Again(name) => passes().find(|pass| pass.name == *name).expect("a repeated pass has a row of its own"),
    })
}
