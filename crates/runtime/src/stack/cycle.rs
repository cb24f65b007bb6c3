//! Finds the functions whose recursion filled the stack.
//!
//! Frames have no frame pointers, so this looks for return addresses that come up again and again near the deep end.

use core::fmt;

use super::symbols::{Function, Symbols};
use crate::trap::Lossy;

const WORDS_SEARCHED: usize = 1 << 18;
/// A return address that is seen this often belongs to the recursion, not to a call that it was making at the time.
const RECURRING: u32 = 3;
const MOST_SITES: usize = 256;
const MOST_NAMES: usize = 6;

/// Displays as " in f()", " in the cycle f(), g()", or nothing.
#[derive(Default)]
pub struct Place {
    functions: [Option<Function>; MOST_NAMES],
    has_more: bool,
}

#[derive(Clone, Copy)]
struct CallSite {
    return_address: usize,
    caller: Function,
    /// Known if the call is direct.
    callee: Option<usize>,
    times: u32,
}

impl Place {
    /// `stack` starts at the deep end.
    pub fn find(instruction: usize, stack: &[usize]) -> Self {
        let mut place = Self::default();
        let Some(symbols) = Symbols::load() else { return place };
        let sites = call_sites(&symbols, &stack[..stack.len().min(WORDS_SEARCHED)]);
        let recurring = sites.map(|site| site.filter(|site| site.times >= RECURRING));
        // A cycle that passes through jumps has no chain of direct calls.
        for candidates in [chained(recurring), recurring] {
            if place.functions[0].is_none() {
                candidates.iter().flatten().for_each(|site| place.add(site.caller));
            }
        }
        if place.functions[0].is_none() {
            place.functions[0] = symbols.function_at(instruction).or(sites[0].map(|site| site.caller));
        }
        // The order must not depend on where in the cycle the stack ran out.
        place.functions.sort_unstable_by_key(|function| function.map_or(usize::MAX, |function| function.start));
        place
    }

    fn add(&mut self, function: Function) {
        match self.functions.iter_mut().find(|slot| slot.is_none_or(|known| known == function)) {
            Some(slot) => *slot = Some(function),
            None => self.has_more = true,
        }
    }
}

type CallSites = [Option<CallSite>; MOST_SITES];

fn call_sites(symbols: &Symbols, words: &[usize]) -> CallSites {
    const CALL: u8 = 0xE8;
    const CALL_LENGTH: usize = 5;
    let code = symbols.code();
    let mut sites: CallSites = [None; _];
    for &word in words.iter().filter(|&&word| code.start + CALL_LENGTH <= word && word <= code.end) {
        match sites.iter_mut().find(|slot| slot.is_none_or(|site| site.return_address == word)) {
            Some(Some(site)) => site.times += 1,
            Some(empty) => {
                // SAFETY: the bytes are in the program's code, which is readable.
                let [opcode, offset @ ..] = unsafe { *((word - CALL_LENGTH) as *const [u8; CALL_LENGTH]) };
                let callee = (opcode == CALL).then(|| word.wrapping_add_signed(i32::from_le_bytes(offset) as isize));
                let caller = symbols.function_at(word - 1);
                *empty = caller.map(|caller| CallSite { return_address: word, caller, callee, times: 1 });
            }
            None => {}
        }
    }
    sites
}

/// Keeps the calls that lead to another of them. The rest are stale words from calls that have returned.
fn chained(mut sites: CallSites) -> CallSites {
    let leads_nowhere = |site: CallSite, sites: &CallSites| {
        !sites.iter().flatten().any(|other| Some(other.caller.start) == site.callee)
    };
    while let Some(index) = sites.iter().position(|site| site.is_some_and(|site| leads_nowhere(site, &sites))) {
        sites[index] = None;
    }
    sites
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = if self.functions[1].is_some() { " in the cycle " } else { " in " };
        for function in self.functions.iter().flatten() {
            write!(f, "{separator}{}", Lossy(function.name))?;
            separator = ", ";
        }
        if self.has_more { f.write_str(" and more") } else { Ok(()) }
    }
}
