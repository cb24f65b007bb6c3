//! A `switch` must match every value of its subject's type.
//!
//! The patterns form a matrix, which is split by the constructors in its first column, as in Maranget's "Warnings for
//! pattern matching" (2007). Rows are grouped in one pass, so a switch over one enum takes linear time.

use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    NominalKind, Program, Ty, TyKind,
    typed::{Case, Pattern, PatternKind, Stmt, StmtKind},
};

use crate::{
    unit::{Context, Unit},
    walk::Node,
};

/// How many missing patterns an error names.
const SHOWN: usize = 6;

/// How many rows may be looked at, for each row written. The problem is NP-hard, though not on programs that people write.
const WORK_PER_ROW: usize = 20_000;

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    for code in &unit.codes {
        code.for_each_node(|node| {
            if let Node::Stmt(Stmt { kind: StmtKind::Switch { subject, cases, .. }, span }) = node {
                let heading = Span { end: subject.span.end.clamp(span.start, span.end), ..*span };
                check(cx.program, subject.ty, cases, heading).into_iter().for_each(|error| cx.report(error));
            }
        });
    }
}

fn check(program: &mut Program, subject: Ty, cases: &[Case], span: Span) -> Option<Diagnostic> {
    let labels = || cases.iter().flat_map(|case| &case.labels);
    let mut has_error = subject.has_error();
    for (pattern, _) in labels() {
        Node::Pattern(pattern)
            .for_each(&mut |node| has_error |= matches!(node, Node::Pattern(inner) if inner.ty.has_error()));
    }
    if has_error {
        return None;
    }
    let rows: Vec<Row<'_>> =
        labels().filter(|(_, guard)| guard.is_none()).map(|(pattern, _)| vec![Some(pattern)]).collect();
    let mut search = Search { program, work_left: WORK_PER_ROW * (rows.len() + 1) };
    let Ok(missing) = search.missing(vec![subject], rows) else {
        return Some(
            Diagnostic::error(span, "this switch has too many combinations to check").with_help("add a 'default:'"),
        );
    };
    let mut names: Vec<_> = missing.into_iter().flatten().collect();
    let subject = program.show(subject);
    let error = Diagnostic::error(span, format!("this switch does not cover every value of '{subject}'"));
    if names.first()?.chars().all(|c| "(_, )".contains(c)) {
        return Some(error.with_help("add a 'default:'"));
    }
    let more = if names.len() > SHOWN { " and more" } else { "" };
    names.truncate(SHOWN);
    let mut help = format!("add 'case {}:', or a 'default:'", names[0]);
    if labels().any(|(_, guard)| guard.is_some()) {
        help += "; a case with 'where' does not count";
    }
    Some(error.with_label(span, format!("missing {}{more}", names.join(", "))).with_help(help))
}

/// Whether the pattern matches every value by its form alone.
pub fn is_irrefutable(program: &mut Program, pattern: &Pattern) -> bool {
    match &without_trivial_casts(pattern).kind {
        PatternKind::Wildcard | PatternKind::Bind(_) => true,
        PatternKind::Tuple(elements) => elements.iter().all(|element| is_irrefutable(program, element)),
        PatternKind::Cast(inner) => is_upcast(program, pattern.ty, inner.ty) && is_irrefutable(program, inner),
        PatternKind::Case(..) | PatternKind::Bool(_) | PatternKind::Integer(_) | PatternKind::Test(..) => false,
    }
}

fn without_trivial_casts(mut pattern: &Pattern) -> &Pattern {
    while let PatternKind::Cast(inner) = &pattern.kind
        && inner.ty == pattern.ty
    {
        pattern = inner;
    }
    pattern
}

pub fn is_upcast(program: &mut Program, from: Ty, to: Ty) -> bool {
    match (from.as_existential(), to.as_existential()) {
        (Some(known), Some(wanted)) => {
            wanted.superclass.is_none() && wanted.protocols.iter().all(|protocol| known.protocols.contains(protocol))
        }
        (None, Some(wanted)) => program.satisfies(from, wanted),
        (Some(_), None) => false,
        (None, None) => {
            from.as_nominal().is_some()
                && std::iter::successors(Some(from), |&class| program.superclass(class)).any(|class| class == to)
        }
    }
}

/// A pattern for each column, the first last; `None` matches anything.
type Row<'a> = Vec<Option<&'a Pattern>>;

/// Values that no row matches, written as a pattern for each column, the first last.
type Witness = Vec<String>;

struct TooMuchWork;

/// One of the forms that the values of a type take.
struct Constructor {
    /// As written before the parts; empty for a tuple.
    name: String,
    parts: Vec<Ty>,
}

impl Constructor {
    fn write(&self, parts: Vec<String>) -> String {
        match &parts[..] {
            [] if !self.name.is_empty() => self.name.clone(),
            [part] if part == "_" && !self.name.is_empty() => self.name.clone(),
            [part] if part.starts_with('(') => format!("{}{part}", self.name),
            _ => format!("{}({})", self.name, parts.join(", ")),
        }
    }
}

struct Search<'p> {
    program: &'p mut Program,
    work_left: usize,
}

impl Search<'_> {
    /// Gives up to one more than are shown.
    fn missing(&mut self, mut columns: Vec<Ty>, rows: Vec<Row<'_>>) -> Result<Vec<Witness>, TooMuchWork> {
        self.work_left = self.work_left.checked_sub(rows.len() + 1).ok_or(TooMuchWork)?;
        if rows.iter().any(|row| row.iter().flatten().all(|pattern| is_irrefutable(self.program, pattern))) {
            return Ok(Vec::new());
        }
        let Some(ty) = columns.pop() else { return Ok(vec![Vec::new()]) };
        if self.has_no_values(ty) {
            return Ok(Vec::new());
        }

        let (mut general, mut specific) = (Vec::new(), Vec::new());
        for mut row in rows {
            match row.pop().flatten().filter(|pattern| !is_irrefutable(self.program, pattern)) {
                None => general.push(row),
                Some(pattern) => {
                    specific.extend(split(without_trivial_casts(pattern)).map(|(index, parts)| (index, parts, row)))
                }
            }
        }
        if specific.is_empty() {
            let mut found = self.missing(columns, general)?;
            found.iter_mut().for_each(|witness| witness.push("_".to_owned()));
            return Ok(found);
        }

        let constructors = self.constructors(ty);
        let mut groups = vec![Vec::new(); constructors.len()];
        for (index, parts, mut row) in specific {
            let Some(constructor) = constructors.get(index) else { continue };
            row.extend((0..constructor.parts.len()).rev().map(|at| parts.get(at)));
            groups[index].push(row);
        }
        let mut found = Vec::new();
        for (constructor, mut group) in constructors.iter().zip(groups) {
            let arity = constructor.parts.len();
            group.extend(
                general.iter().map(|row| row.iter().copied().chain(std::iter::repeat_n(None, arity)).collect()),
            );
            let columns = columns.iter().chain(constructor.parts.iter().rev()).copied().collect();
            for mut witness in self.missing(columns, group)? {
                let parts = witness.drain(witness.len() - arity..).rev().collect();
                witness.push(constructor.write(parts));
                found.push(witness);
            }
            if found.len() > SHOWN {
                found.truncate(SHOWN + 1);
                break;
            }
        }
        Ok(found)
    }

    fn has_no_values(&mut self, ty: Ty) -> bool {
        match ty.kind() {
            TyKind::Tuple(elements) => elements.iter().any(|element| self.has_no_values(element.1)),
            _ => self.program.is_uninhabited(ty),
        }
    }

    /// For a type that has been matched by a tuple, case or truth value.
    fn constructors(&mut self, ty: Ty) -> Vec<Constructor> {
        match ty.kind() {
            TyKind::Tuple(elements) => {
                vec![Constructor { name: String::new(), parts: elements.iter().map(|element| element.1).collect() }]
            }
            TyKind::Nominal(id, _) if self.program.nominal(*id).kind == NominalKind::Enum => (0..)
                .zip(self.program.cases(*id).iter())
                .map(|(index, &case)| {
                    let payload = self.program.payload(ty, index);
                    Constructor {
                        name: format!(".{}", self.program.decl(case).name),
                        parts: if payload.is_void() { Vec::new() } else { vec![payload] },
                    }
                })
                .collect(),
            _ => ["false", "true"].map(|name| Constructor { name: name.to_owned(), parts: Vec::new() }).into(),
        }
    }
}

/// The position of a pattern's constructor and the patterns for its parts; none for a test that covers nothing for sure.
fn split(pattern: &Pattern) -> Option<(usize, &[Pattern])> {
    match &pattern.kind {
        PatternKind::Tuple(elements) => Some((0, elements)),
        PatternKind::Case(index, payload) => {
            Some((*index as usize, payload.as_deref().map_or(&[], std::slice::from_ref)))
        }
        PatternKind::Bool(value) => Some((usize::from(*value), &[])),
        _ => None,
    }
}
