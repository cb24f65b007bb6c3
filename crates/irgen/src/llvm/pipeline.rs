//! The LLVM passes that run.
//!
//! `default<O2>` repeats itself, and much of what it looks for the SIL passes have done. This list goes over the code
//! once.

use crate::{Optimization, Options};

const EARLY: &str =
    "function(sroa,early-cse,simplifycfg),globalopt,ipsccp,require<globals-aa>,function(invalidate<aa>)";

const SIMPLIFY: &str = "\
    sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,correlated-propagation,\
    simplifycfg<switch-range-to-icmp>";

const LOOPS: &str = "\
    reassociate,constraint-elimination,\
    loop-mssa(licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch),\
    loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),\
    gvn,memcpyopt,dse,adce,simplifycfg<switch-range-to-icmp>";

const WIDEN: &str = "loop-vectorize,slp-vectorizer,loop-unroll<O2>,";

const FINISH: &str = "\
    instcombine<no-verify-fixpoint>,div-rem-pairs,\
    simplifycfg<switch-range-to-icmp;switch-to-lookup;no-keep-loops;hoist-common-insts;sink-common-insts>";

/// In the syntax of `opt -passes`.
pub fn text(options: &Options, is_optimizing: bool) -> Option<String> {
    if !is_optimizing {
        let is_asked_for = options.tailcallelim && options.optimization == Optimization::None;
        return is_asked_for.then(|| "function(tailcallelim)".to_owned());
    }
    if let Ok(text) = std::env::var("TCC_LLVM_PASSES") {
        return Some(text);
    }
    let tail_calls = if options.tailcallelim { "tailcallelim," } else { "" };
    let widen = if options.optimization == Optimization::Size { "" } else { WIDEN };
    Some(format!(
        "{EARLY},cgscc(inline,function({SIMPLIFY}),function-attrs),globaldce,function({tail_calls}{LOOPS},{widen}{FINISH})"
    ))
}
