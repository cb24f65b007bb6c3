//! Pattern matching.
//!
//! Rows are tried in order, but each run of rows that test the same value for a case or number shares one `Switch`.
//! No row is ever copied, so code is linear in the patterns.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tcc_sema::{
    LocalId, Ty, TyKind,
    typed::{Case, Expr, ExprKind, Pattern, PatternKind},
};
use tcc_sil::{Block, Edge, Terminator, Type, Value};

use crate::{emitter::Emitter, literals::integer_bits, locals::Binding, places::Place};

/// A value to be matched. A tuple stays in parts unless something wants it whole.
#[derive(Clone)]
pub(crate) enum Subject {
    Whole(Value),
    Parts(Rc<[Subject]>),
}

impl Subject {
    pub fn of_parts(parts: impl IntoIterator<Item = Value>) -> Self {
        Self::Parts(parts.into_iter().map(Self::Whole).collect())
    }

    pub fn for_each_value(&self, visit: &mut impl FnMut(Value)) {
        match self {
            Self::Whole(value) => visit(*value),
            Self::Parts(parts) => parts.iter().for_each(|part| part.for_each_value(visit)),
        }
    }
}

/// Where a match leads: a block that takes the values of these locals.
#[derive(Clone)]
pub(crate) struct Arm {
    pub block: Block,
    pub locals: Rc<[LocalId]>,
}

/// One pattern, partly matched.
struct Row<'a> {
    /// What is left to test, the next last.
    tests: Vec<(Value, &'a Pattern)>,
    bindings: Vec<(LocalId, Subject)>,
    guard: Option<&'a Expr>,
    arm: Arm,
}

impl Emitter<'_, '_> {
    pub fn subject(&mut self, expr: &Expr) -> Subject {
        match &expr.kind {
            ExprKind::Tuple(elements) => Subject::Parts(elements.iter().map(|element| self.subject(element)).collect()),
            _ => Subject::Whole(self.expr(expr)),
        }
    }

    pub fn whole(&mut self, subject: &Subject) -> Value {
        match subject {
            Subject::Whole(value) => *value,
            Subject::Parts(parts) => {
                let values = parts.iter().map(|part| self.whole(part)).collect();
                self.tuple(values)
            }
        }
    }

    /// The parts of a tuple.
    pub fn split(&mut self, subject: &Subject, count: usize) -> Rc<[Subject]> {
        match subject {
            Subject::Whole(tuple) => (0..count as u32).map(|index| Subject::Whole(self.field(*tuple, index))).collect(),
            Subject::Parts(parts) => Rc::clone(parts),
        }
    }

    /// The payload of an enum of a concrete type that is known to be this case.
    pub fn case_payload(&mut self, value: Value, ty: Ty, case: u32) -> Subject {
        let payload = self.payload(value, case);
        let Some(cell) = self.cx.case_cell(ty, case) else { return Subject::Whole(payload) };
        let kind = self.cx.object(cell);
        let fields = self.project_all(payload, kind);
        match self.cx.program.payload(ty, case).kind() {
            TyKind::Tuple(_) => Subject::of_parts(fields),
            _ => Subject::Whole(fields[0]),
        }
    }

    /// Declares the locals of a pattern that cannot fail.
    pub fn bind(&mut self, pattern: &Pattern, subject: &Subject) {
        match &pattern.kind {
            PatternKind::Bind(local) => {
                let value = self.whole(subject);
                self.declare(*local, value);
            }
            PatternKind::Tuple(patterns) => {
                for (pattern, part) in patterns.iter().zip(self.split(subject, patterns.len()).iter()) {
                    self.bind(pattern, part);
                }
            }
            _ => {}
        }
    }

    /// Goes on, with the pattern's locals declared, only if it matches.
    pub fn require_match(&mut self, pattern: &Pattern, subject: &Subject, otherwise: Block) {
        let arm = self.new_arm(pattern);
        let row = self.row(pattern, subject, None, &arm);
        self.match_rows(vec![row], otherwise);
        self.enter_arm(&arm);
    }

    /// Branches to an arm for each case, or to `otherwise`.
    pub fn match_cases(&mut self, subject: &Subject, cases: &[Case], otherwise: Block) -> Vec<Arm> {
        let labels = cases.iter().flat_map(|case| &case.labels);
        let subject = self.split_for(subject, labels.map(|label| &label.0));
        let (mut rows, mut arms) = (Vec::new(), Vec::new());
        for case in cases {
            let arm = self.new_arm(&case.labels[0].0);
            rows.extend(case.labels.iter().map(|(pattern, guard)| self.row(pattern, &subject, guard.as_ref(), &arm)));
            arms.push(arm);
        }
        self.match_rows(rows, otherwise);
        arms
    }

    fn new_arm(&mut self, pattern: &Pattern) -> Arm {
        let locals: Rc<[_]> = bound_locals(pattern).into();
        let types: Vec<_> = locals.iter().map(|&local| self.lower(self.cx.program.local(local).ty)).collect();
        Arm { block: self.function.add_block(&types), locals }
    }

    pub fn enter_arm(&mut self, arm: &Arm) {
        let values = self.enter(arm.block);
        if self.is_reachable() {
            arm.locals.iter().zip(values).for_each(|(&local, value)| self.declare(local, value));
        }
    }

    /// Takes a tuple apart once for all the patterns, so that their tests can be seen to be of the same values.
    fn split_for<'a>(&mut self, subject: &Subject, patterns: impl IntoIterator<Item = &'a Pattern>) -> Subject {
        let parts = patterns.into_iter().find_map(|pattern| match &pattern.kind {
            PatternKind::Tuple(parts) => Some(parts.len()),
            _ => None,
        });
        parts.map_or_else(|| subject.clone(), |count| Subject::Parts(self.split(subject, count)))
    }

    fn row<'a>(&mut self, pattern: &'a Pattern, subject: &Subject, guard: Option<&'a Expr>, arm: &Arm) -> Row<'a> {
        let mut row = Row { tests: Vec::new(), bindings: Vec::new(), guard, arm: arm.clone() };
        self.add_to_row(&mut row, pattern, subject);
        row
    }

    /// Puts a pattern's tests before those that the row has.
    fn add_to_row<'a>(&mut self, row: &mut Row<'a>, pattern: &'a Pattern, subject: &Subject) {
        match &pattern.kind {
            PatternKind::Wildcard => {}
            PatternKind::Bind(local) => row.bindings.push((*local, subject.clone())),
            PatternKind::Tuple(patterns) => {
                for (pattern, part) in patterns.iter().zip(self.split(subject, patterns.len()).iter()).rev() {
                    self.add_to_row(row, pattern, part);
                }
            }
            _ => row.tests.push((self.whole(subject), pattern)),
        }
    }

    /// The value that the row tests next and what a `Switch` would look for, if one can do the test.
    fn next_key(&self, row: &Row) -> Option<(Value, Option<u64>)> {
        let &(value, pattern) = row.tests.last()?;
        match (&pattern.kind, self.type_of(value)) {
            (&PatternKind::Case(case, _), _) => Some((value, Some(case.into()))),
            (&PatternKind::Bool(truth), _) => Some((value, Some(truth.into()))),
            (&PatternKind::Integer(number), Type::Int(int)) => Some((value, integer_bits(number, int))),
            _ => None,
        }
    }

    fn match_rows(&mut self, rows: Vec<Row>, otherwise: Block) {
        let mut rows = rows.into_iter().peekable();
        while let Some(first) = rows.next().filter(|_| self.is_reachable()) {
            let tested = self.next_key(&first).map(|(value, _)| value);
            let mut run = vec![first];
            while let Some(row) = rows.next_if(|row| tested.is_some() && self.next_key(row).map(|it| it.0) == tested) {
                run.push(row);
            }
            let next = if rows.peek().is_some() { self.new_block() } else { otherwise };
            match tested {
                Some(value) => self.switch_rows(value, run, next),
                None => self.match_row(run.remove(0), next),
            }
            if next != otherwise {
                self.enter(next);
            }
        }
    }

    /// A row whose next test, if it has one, needs code of its own.
    fn match_row(&mut self, mut row: Row, otherwise: Block) {
        let Some((value, pattern)) = row.tests.pop() else { return self.finish_row(&row, otherwise) };
        self.at(pattern.span, |this| match &pattern.kind {
            PatternKind::Test(local, test) => {
                this.locals.insert(*local, Binding::Value(value));
                this.require_true(test, otherwise);
            }
            PatternKind::Cast(inner) => {
                let (source, ty) = (Place::value(value, this.concrete(pattern.ty)), this.concrete(inner.ty));
                if matches!(inner.kind, PatternKind::Wildcard) {
                    this.require_type(&source, ty, otherwise);
                } else {
                    let value = this.cast(&source, ty, otherwise);
                    this.add_to_row(&mut row, inner, &Subject::Whole(value));
                }
            }
            _ => unreachable!("other patterns are switched on"),
        });
        self.match_rows(vec![row], otherwise);
    }

    fn finish_row(&mut self, row: &Row, otherwise: Block) {
        let bound = |local| &row.bindings.iter().find(|it| it.0 == local).expect("each label binds the same locals").1;
        let values: Vec<_> = row.arm.locals.iter().map(|&local| self.whole(bound(local))).collect();
        if let Some(guard) = row.guard {
            self.locals
                .extend(row.arm.locals.iter().zip(&values).map(|(&local, &value)| (local, Binding::Value(value))));
            self.require_true(guard, otherwise);
        }
        self.jump(row.arm.block, &values);
    }

    fn switch_rows(&mut self, value: Value, rows: Vec<Row>, otherwise: Block) {
        let mut groups = IndexMap::<u64, (Block, Vec<Row>), FxBuildHasher>::default();
        for row in rows {
            if let Some((_, Some(key))) = self.next_key(&row) {
                groups.entry(key).or_insert_with(|| (self.function.add_block(&[]), Vec::new())).1.push(row);
            }
        }
        let target = |key| groups.get(&key).map_or(otherwise, |group| group.0);
        let mut cases: Vec<(u64, Edge)> = groups.iter().map(|(&key, group)| (key, group.0.into())).collect();
        match self.type_of(value) {
            Type::Bool => self.branch(value, target(1), target(0)),
            Type::Enum(id) => {
                let is_exhaustive = cases.len() == self.cx.module.types.enums[id].cases.len();
                let default = cases.pop_if(|_| is_exhaustive).map_or(otherwise.into(), |last| last.1);
                if cases.is_empty() {
                    self.jump(default.target, &[]);
                } else {
                    let value = self.tag(value);
                    self.terminate(Terminator::Switch { value, cases, default });
                }
            }
            _ => self.terminate(Terminator::Switch { value, cases, default: otherwise.into() }),
        }
        for (key, (block, mut rows)) in groups {
            self.enter(block);
            self.add_payloads(value, key as u32, &mut rows);
            self.match_rows(rows, otherwise);
        }
    }

    /// Replaces the test that each row has just passed with those of its payload.
    fn add_payloads(&mut self, value: Value, case: u32, rows: &mut [Row]) {
        let passed: Vec<_> = rows.iter_mut().filter_map(|row| row.tests.pop()).map(|test| test.1).collect();
        let inner = passed.iter().map(|pattern| match &pattern.kind {
            PatternKind::Case(_, inner) => inner.as_deref(),
            _ => None,
        });
        if inner.clone().all(|inner| inner.is_none()) {
            return;
        }
        let ty = self.concrete(passed[0].ty);
        let payload = self.case_payload(value, ty, case);
        let payload = self.split_for(&payload, inner.clone().flatten());
        for (row, inner) in rows.iter_mut().zip(inner) {
            if let Some(inner) = inner {
                self.add_to_row(row, inner, &payload);
            }
        }
    }
}

/// In the order written.
pub(crate) fn bound_locals(pattern: &Pattern) -> Vec<LocalId> {
    match &pattern.kind {
        PatternKind::Bind(local) => vec![*local],
        PatternKind::Tuple(parts) => parts.iter().flat_map(bound_locals).collect(),
        PatternKind::Case(_, Some(inner)) | PatternKind::Cast(inner) => bound_locals(inner),
        _ => Vec::new(),
    }
}
