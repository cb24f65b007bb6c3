//! Intervals of mathematical integers.

use tcc_sil::Type;

use crate::rewrite::integers::{Arithmetic, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i128,
    pub greatest: i128,
}

impl Range {
    pub fn new(least: i128, greatest: i128) -> Self {
        Self { least, greatest }
    }

    pub fn exactly(number: i128) -> Self {
        Self::new(number, number)
    }

    pub fn of(ty: Type) -> Self {
        let (least, greatest) = limits(ty);
        Self::new(least, greatest)
    }

    pub fn constant(self) -> Option<i128> {
        (self.least == self.greatest).then_some(self.least)
    }

    pub fn contains(self, number: i128) -> bool {
        (self.least..=self.greatest).contains(&number)
    }

    pub fn is_within(self, outer: Self) -> bool {
        outer.least <= self.least && self.greatest <= outer.greatest
    }

    pub fn is_natural(self) -> bool {
        self.least >= 0
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.greatest.max(other.greatest))
    }

    /// None if they have no number in common.
    pub fn intersection(self, other: Self) -> Option<Self> {
        Some(Self::new(self.least.max(other.least), self.greatest.min(other.greatest)))
            .filter(|it| it.least <= it.greatest)
    }

    pub fn shifted(self, amount: i128) -> Self {
        Self::new(self.least + amount, self.greatest + amount)
    }

    /// The results of an operation, before any overflow. A divisor is taken not to be zero.
    pub fn apply(self, arithmetic: Arithmetic, other: Self) -> Self {
        let magnitude = |range: Self| range.least.abs().max(range.greatest.abs());
        let corners = |operation: fn(i128, i128) -> i128| {
            let ends = [self.least, self.greatest];
            let [[a, b], [c, d]] = ends.map(|left| [other.least, other.greatest].map(|right| operation(left, right)));
            Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
        };
        match arithmetic {
            Arithmetic::Add => Self::new(self.least + other.least, self.greatest + other.greatest),
            Arithmetic::Subtract => Self::new(self.least - other.greatest, self.greatest - other.least),
            Arithmetic::Multiply => corners(i128::saturating_mul),
            Arithmetic::Divide if !other.contains(0) => corners(|left, right| left / right),
            Arithmetic::Divide if other.is_natural() => self.union(Self::exactly(0)),
            Arithmetic::Divide => Self::new(-magnitude(self), magnitude(self)),
            Arithmetic::Remainder => {
                let largest = (magnitude(other) - 1).max(0);
                Self::new(self.least.clamp(-largest, 0), self.greatest.clamp(0, largest))
            }
        }
    }

    /// Every number that has no more bits than the greatest one, of a range that is natural.
    pub fn filled(self) -> Self {
        Self::new(0, (self.greatest as u128 + 1).next_power_of_two() as i128 - 1)
    }

    /// Keeps no more than the sign, so that repeated widening soon ends.
    pub fn widened(self, ty: Type) -> Self {
        let all = Self::of(ty);
        Self::new(if self.least >= -1 { self.least.min(1) } else { all.least }, all.greatest)
    }
}

/// Makes a range, which may so far be empty, take in another.
pub fn include(so_far: &mut Option<Range>, range: Range) {
    *so_far = Some(so_far.map_or(range, |so_far| so_far.union(range)));
}
