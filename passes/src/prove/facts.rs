//! What is known of the integers at one point: a range for each, and differences `a <= b + c` between them.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use tcc_sil::{Comparison, Function, Value};

use super::range::Range;

/// A search follows this many differences at most, so that the whole pass stays linear.
const SEARCH_STEPS: u32 = 24;
const SEARCH_DEPTH: u32 = 4;

pub struct Facts<'f> {
    function: &'f Function,
    ranges: SecondaryMap<Value, Option<Range>>,
    /// A value that is exactly another plus a constant is known through that other.
    offsets: SecondaryMap<Value, Option<(Value, i128)>>,
    /// For `a`, each `(b, c)` with `a <= b + c`.
    ceilings: SecondaryMap<Value, SmallVec<[(Value, i128); 1]>>,
    undo: Vec<Change>,
}

enum Change {
    Range(Value, Option<Range>),
    Ceiling(Value),
}

/// A state of knowledge to go back to.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl<'f> Facts<'f> {
    pub fn new(function: &'f Function) -> Self {
        let (ranges, offsets, ceilings) = Default::default();
        Self { function, ranges, offsets, ceilings, undo: Vec::new() }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.undo.len())
    }

    pub fn forget_since(&mut self, mark: Mark) {
        for change in self.undo.drain(mark.0..).rev() {
            match change {
                Change::Range(value, earlier) => self.ranges[value] = earlier,
                Change::Ceiling(value) => drop(self.ceilings[value].pop()),
            }
        }
    }

    fn split(&self, value: Value) -> (Value, i128) {
        self.offsets[value].unwrap_or((value, 0))
    }

    fn own_range(&self, value: Value) -> Range {
        self.ranges[value].unwrap_or_else(|| Range::of(self.function.ty(value)))
    }

    pub fn range(&self, value: Value) -> Range {
        let own = self.own_range(value);
        let through_base = self.offsets[value].map(|(base, offset)| self.own_range(base).shifted(offset));
        through_base.and_then(|range| range.intersection(own)).unwrap_or(own)
    }

    /// Says what a value's definition shows, which tells nothing of any other.
    pub fn define(&mut self, value: Value, range: Range) {
        // A contradiction means that this code cannot run, and then it is simply not learned from.
        let own = self.own_range(value);
        if let Some(narrower) = own.intersection(range).filter(|&narrower| narrower != own) {
            self.undo.push(Change::Range(value, self.ranges[value].replace(narrower)));
        }
    }

    pub fn define_offset(&mut self, value: Value, base: Value, offset: i128) {
        let (root, so_far) = self.split(base);
        self.offsets[value] = Some((root, so_far + offset));
    }

    pub fn learn_range(&mut self, value: Value, range: Range) {
        self.define(value, range);
        if let Some((base, offset)) = self.offsets[value] {
            self.define(base, self.own_range(value).shifted(-offset));
        }
    }

    /// Records `a <= b + c` without narrowing either range.
    pub fn relate(&mut self, a: Value, b: Value, c: i128) {
        if self.range(a).constant().is_none() && self.range(b).constant().is_none() {
            let ((a, a_offset), (b, b_offset)) = (self.split(a), self.split(b));
            if a != b {
                self.ceilings[a].push((b, c + b_offset - a_offset));
                self.undo.push(Change::Ceiling(a));
            }
        }
    }

    /// `a <= b + c`
    pub fn learn_at_most(&mut self, a: Value, b: Value, c: i128) {
        let (a_range, b_range) = (self.range(a), self.range(b));
        self.relate(a, b, c);
        self.learn_range(a, Range::new(a_range.least, b_range.greatest + c));
        self.learn_range(b, Range::new(a_range.least - c, b_range.greatest));
    }

    pub fn learn(&mut self, comparison: Comparison, a: Value, b: Value) {
        match comparison {
            Comparison::Less => self.learn_at_most(a, b, -1),
            Comparison::LessOrEqual => self.learn_at_most(a, b, 0),
            Comparison::Greater => self.learn_at_most(b, a, -1),
            Comparison::GreaterOrEqual => self.learn_at_most(b, a, 0),
            Comparison::Equal => {
                self.learn_at_most(a, b, 0);
                self.learn_at_most(b, a, 0);
            }
            Comparison::NotEqual if self.is_at_most(a, b, 0) => self.learn_at_most(a, b, -1),
            Comparison::NotEqual if self.is_at_most(b, a, 0) => self.learn_at_most(b, a, -1),
            Comparison::NotEqual => {}
        }
    }

    /// Whether `a <= b + c` is known.
    pub fn is_at_most(&self, a: Value, b: Value, c: i128) -> bool {
        let floor = self.range(b).least + c;
        if self.range(a).greatest <= floor {
            return true;
        }
        let ((a, a_offset), (b, b_offset)) = (self.split(a), self.split(b));
        let goal = Goal { base: b, offset: b_offset + c, floor };
        let mut steps = SEARCH_STEPS;
        self.search(a, a_offset, &goal, SEARCH_DEPTH, &mut steps)
    }

    /// Whether `value + offset` is known to be no more than the goal.
    fn search(&self, value: Value, offset: i128, goal: &Goal, depth: u32, steps: &mut u32) -> bool {
        if value == goal.base {
            return offset <= goal.offset;
        } else if self.own_range(value).greatest + offset <= goal.floor {
            return true;
        }
        for &(above, difference) in self.ceilings[value].iter().rev() {
            if depth == 0 || *steps == 0 {
                break;
            }
            *steps -= 1;
            if self.search(above, offset + difference, goal, depth - 1, steps) {
                return true;
            }
        }
        false
    }

    pub fn decide(&self, comparison: Comparison, a: Value, b: Value) -> Option<bool> {
        let either = |holds: bool, fails: &dyn Fn() -> bool| if holds { Some(true) } else { fails().then_some(false) };
        match comparison {
            Comparison::Less => either(self.is_at_most(a, b, -1), &|| self.is_at_most(b, a, 0)),
            Comparison::Greater => self.decide(Comparison::Less, b, a),
            Comparison::GreaterOrEqual => self.decide(Comparison::Less, a, b).map(|is_less| !is_less),
            Comparison::LessOrEqual => self.decide(Comparison::GreaterOrEqual, b, a),
            Comparison::NotEqual => either(self.is_at_most(a, b, -1) || self.is_at_most(b, a, -1), &|| {
                self.is_at_most(a, b, 0) && self.is_at_most(b, a, 0)
            }),
            Comparison::Equal => self.decide(Comparison::NotEqual, a, b).map(|differs| !differs),
        }
    }
}

/// `base + offset`, which is at least `floor`.
struct Goal {
    base: Value,
    offset: i128,
    floor: i128,
}
