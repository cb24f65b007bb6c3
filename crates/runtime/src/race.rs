//! Referees the two copies of a loop that `if-convert` keeps, one with branches and one with selections.
//!
//! What is timed is the whole program, for a number of the loop's rounds. That costs the loop no more than counting them,
//! and takes in the work that the processor overlaps with it.

use alloc::vec::Vec;
use core::{arch::x86_64::_rdtsc, cell::RefCell};

use tcc_abi::{TICKET_ROUND, TICKET_SELECTS};

use crate::Global;

/// Branches run first, for this many rounds, so that the processor has learned any pattern before they are timed.
const FIRST_LEAD: i64 = 1 << 17;
const TIMED_ROUNDS: i64 = 1 << 13;
/// A winner runs for this many times as long as the trial lost, so that trials cost little.
const PATIENCE: f64 = 64.0;
/// In lengths of the trial. A new or narrow lead is soon tested again, as one timing may be noise.
const SHORTEST_LEAD: f64 = 8.0;
const LONGEST_LEAD: f64 = 128.0;

static RACES: Global<RefCell<Vec<Race>>> = Global::new(RefCell::new(Vec::new()));

/// Gives a loop a new ticket for one that has run out.
#[unsafe(no_mangle)]
extern "C" fn tcc_referee(number: usize, ticket: i64) -> i64 {
    let mut races = RACES.borrow_mut();
    if races.len() <= number {
        races.resize(number + 1, Race::default());
    }
    // SAFETY: every x86-64 processor has the instruction, and it touches no memory.
    races[number].renew(ticket, unsafe { _rdtsc() })
}

#[derive(Clone, Copy, Default)]
struct Race {
    stage: Stage,
    /// When the ticket was given, and for how many rounds.
    since: u64,
    granted: i64,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Start,
    Leading,
    TimingLeader,
    /// The other copy is timed, against so many ticks a round.
    Trial(f64),
}

impl Race {
    fn renew(&mut self, ticket: i64, now: u64) -> i64 {
        let (same, other) = (ticket & TICKET_SELECTS, !ticket & TICKET_SELECTS);
        let rounds = (self.granted - ticket.div_euclid(TICKET_ROUND)) as f64;
        let pace = now.wrapping_sub(self.since) as f64 / rounds;
        let lead = |lengths: f64| (rounds * lengths.clamp(SHORTEST_LEAD, LONGEST_LEAD)) as i64;
        let (stage, copy, granted) = match self.stage {
            Stage::Start => (Stage::Leading, same, FIRST_LEAD),
            Stage::Leading => (Stage::TimingLeader, same, TIMED_ROUNDS),
            Stage::TimingLeader => (Stage::Trial(pace), other, TIMED_ROUNDS),
            Stage::Trial(leader) if pace < leader => (Stage::Leading, same, lead(SHORTEST_LEAD)),
            Stage::Trial(leader) => (Stage::Leading, other, lead((pace / leader - 1.0) * PATIENCE)),
        };
        *self = Self { stage, since: now, granted };
        granted * TICKET_ROUND + copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How much longer a loop takes than its best copy would, given the ticks a round of each copy in each run.
    fn overhead(runs: u64, rounds: i64, paces: impl Fn(u64) -> [u64; 2]) -> f64 {
        let (mut race, mut ticket, mut now, mut best) = (Race::default(), 0, 0, 0);
        for paces in (0..runs).map(paces) {
            now += paces[(ticket & TICKET_SELECTS) as usize] * rounds as u64;
            best += paces[0].min(paces[1]) * rounds as u64;
            ticket -= rounds * TICKET_ROUND;
            if ticket < 0 {
                ticket = race.renew(ticket, now);
            }
        }
        now as f64 / best as f64 - 1.0
    }

    #[test]
    fn the_quicker_copy_runs_nearly_always() {
        for paces in [[2, 6], [15, 6], [10, 11]] {
            assert!(overhead(1_000_000, 50, |_| paces) < 0.03, "short runs of {paces:?}");
            assert!(overhead(1_000, 1_000_000, |_| paces) < 0.03, "long runs of {paces:?}");
        }
    }

    #[test]
    fn the_lead_follows_the_data() {
        assert!(overhead(1_000_000, 50, |run| if run / 250_000 % 2 == 0 { [15, 6] } else { [2, 6] }) < 0.1);
    }
}
