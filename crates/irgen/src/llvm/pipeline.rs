//! The LLVM passes that run.
//!
//! `default<O2>` repeats itself, and much of what it looks for the SIL passes have done. This list goes over the code
//! once. It has no inliner, as SIL's has run.

use crate::{Optimization, Options, plan::Effort};

const SIMPLIFY: &str = "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>";

const PROPAGATE: &str = "correlated-propagation,simplifycfg<switch-range-to-icmp>";

const MODULE: &str = "globalopt,cgscc(function-attrs),require<globals-aa>,function(invalidate<aa>)";

const LOOPS: &str = "\
    reassociate,constraint-elimination,\
    loop-mssa(licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch),\
    loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),\
    gvn,memcpyopt,dse,adce,simplifycfg<switch-range-to-icmp>";

const FINISH: &str = "\
    instcombine<no-verify-fixpoint>,div-rem-pairs,\
    simplifycfg<switch-range-to-icmp;switch-to-lookup;no-keep-loops;hoist-common-insts;sink-common-insts>";

/// In the syntax of `opt -passes`.
pub fn text(options: &Options, effort: Effort) -> Option<String> {
    let Effort::Full { has_lanes, has_wide_switch } = effort else {
        let is_asked_for = options.tailcallelim && options.optimization == Optimization::None;
        return is_asked_for.then(|| "function(tailcallelim)".to_owned());
    };
    // It walks the whole function for each case that it threads.
    let thread = if has_wide_switch { "" } else { "jump-threading," };
    let tail_calls = if options.tailcallelim { "tailcallelim," } else { "" };
    let widen = match (options.optimization, has_lanes) {
        (Optimization::Size, _) => "",
        (_, true) => "loop-vectorize,slp-vectorizer,loop-unroll<O2>,",
        // Elsewhere the SLP vectorizer only pairs up moves, and its wide loads stall on recent narrow stores.
        (_, false) => "loop-vectorize,loop-unroll<O2>,",
    };
    Some(format!("function({SIMPLIFY},{thread}{PROPAGATE}),{MODULE},function({tail_calls}{LOOPS},{widen}{FINISH})"))
}
