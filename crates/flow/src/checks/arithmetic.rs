//! Integer arithmetic that is sure to trap is a mistake, as it is to swiftc.
//!
//! ```swift
//! var n = Int.max
//! n += 1
//! ```
//!
//! Like swiftc, this knows nothing of the values of globals.

use rustc_hash::FxHashSet;
use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    LocalId,
    typed::{Expr, ExprKind, PatternKind, Stmt, StmtKind},
};

use crate::{
    constants::{Constants, Value, arithmetic, evaluate, library_name},
    paths::{Analysis, Paths, analyze},
    places::{change_by, for_each_target},
    unit::{Code, Context, Unit},
    walk::Node,
};

/// How many variables' values are remembered at once, so that copying them at a branch costs little.
const VARIABLE_LIMIT: usize = 16;

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    let mut captured = unit.all_captured();
    unit.codes.iter().for_each(|code| add_deferred_uses(code, &mut captured));
    for code in &unit.codes {
        analyze(
            cx,
            &unit.constants,
            code.body(),
            Arithmetic { constants: &unit.constants, captured: &captured },
            Vec::new(),
        );
    }
}

fn add_deferred_uses(code: &Code, locals: &mut FxHashSet<LocalId>) {
    code.for_each_node(|node| {
        if let Node::Stmt(Stmt { kind: StmtKind::Defer(body), .. }) = node {
            Node::Block(body).for_each(&mut |inner| {
                if let Node::Expr(&Expr { kind: ExprKind::Local(local), .. }) = inner {
                    locals.insert(local);
                }
            });
        }
    });
}

struct Arithmetic<'a> {
    constants: &'a Constants,
    /// A closure or a `defer` may change these out of sight.
    captured: &'a FxHashSet<LocalId>,
}

impl Analysis for Arithmetic<'_> {
    /// The variables whose present values are known.
    type State = Vec<(LocalId, Value)>;

    fn join(state: &mut Self::State, other: Self::State) {
        state.retain(|known| other.contains(known));
    }

    fn loop_starts(paths: &mut Paths<'_, '_, Self>) {
        paths.state.iter_mut().for_each(Vec::clear);
    }

    fn stmt(paths: &mut Paths<'_, '_, Self>, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Let(pattern, Some(value)) if let PatternKind::Bind(local) = pattern.kind => {
                let known = paths.value(value);
                paths.follow_stmt(stmt);
                paths.remember(local, known);
            }
            _ => paths.follow_stmt(stmt),
        }
    }

    fn expr(paths: &mut Paths<'_, '_, Self>, expr: &Expr) {
        if let ExprKind::Call(call) = &expr.kind
            && let [left, right] = &call.args[..]
            && let Some(name) = library_name(paths.cx.program, call)
            && matches!(name.trim_end_matches('='), "+" | "-" | "*" | "/" | "%")
        {
            let place = if let ExprKind::InOut(place) = &left.kind { Some(&**place) } else { None };
            let left = place.unwrap_or(left);
            paths.expr(left);
            paths.expr(right);
            let result = paths.check_operator(name, call.name_span, left, right);
            return place.into_iter().for_each(|place| paths.store(place, result));
        }
        paths.follow_expr(expr);
        if let Some((place, _)) = change_by(paths.cx.program, expr) {
            let value = if let ExprKind::Assign(_, value) = &expr.kind { paths.value(value) } else { None };
            for_each_target(place, &mut |target| paths.store(target, value));
        }
    }
}

impl Paths<'_, '_, Arithmetic<'_>> {
    fn value(&self, expr: &Expr) -> Option<Value> {
        self.state.as_ref()?;
        let variable = |local| self.state.iter().flatten().find(|known| known.0 == local).map(|known| known.1);
        evaluate(self.cx.program, expr, &|local| self.analysis.constants.local(local).or_else(|| variable(local)))
    }

    fn remember(&mut self, local: LocalId, value: Option<Value>) {
        let Some(known) = &mut self.state else { return };
        known.retain(|known| known.0 != local);
        if !self.cx.program.local(local).is_global && !self.analysis.captured.contains(&local) {
            known.extend(value.map(|value| (local, value)));
            known.drain(..known.len().saturating_sub(VARIABLE_LIMIT));
        }
    }

    fn store(&mut self, place: &Expr, value: Option<Value>) {
        if let ExprKind::Local(local) = place.kind {
            self.remember(local, value);
        }
    }

    /// Gives the result of an operator such as `+` or `+=`, if that is known.
    fn check_operator(&mut self, name: &str, span: Span, left: &Expr, right: &Expr) -> Option<Value> {
        let operator = name.trim_end_matches('=');
        let range = self.cx.program.integer_range(left.ty)?;
        let (divisor, right) = (right.span, self.value(right)?);
        let is_division = matches!(operator, "/" | "%");
        if is_division && right == 0 {
            self.cx.report(Diagnostic::error(span, "division by zero").with_label(divisor, "this is always 0"));
            return None;
        }
        let (ty, left) = (left.ty, self.value(left)?);
        // A remainder traps when its quotient does not fit.
        if !range.contains(&arithmetic(if is_division { "/" } else { operator }, left, right)?) {
            let ty = self.cx.program.show(ty);
            let mut help = format!("'{ty}' holds {} to {}", range.start(), range.end());
            if !is_division {
                help += &format!("; to wrap around, write '&{name}'");
            }
            self.cx
                .report(Diagnostic::error(span, format!("{left} {operator} {right} overflows '{ty}'")).with_help(help));
            return None;
        }
        arithmetic(operator, left, right)
    }
}
