//! Every path gives a variable a value before using it, and gives a constant only one.
//!
//! ```swift
//! let fee: Int
//! if age < 18 { fee = 5 }
//! print(fee)
//! ```
//!
//! In an initializer the same goes for the stored properties and for the call of another initializer, all of which
//! must come before any other use of `self` and before the return.

mod receiver;
mod slots;

use receiver::Receiver;
use rustc_hash::{FxHashMap, FxHashSet};
use slots::{Role, SlotRange, Slots, State, element_slots};
use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    LocalId, LocalKind,
    typed::{Block, Call, Expr, ExprKind, Pattern, Stmt, StmtKind},
};

use crate::{
    paths::{Analysis, Exit, Paths, analyze},
    places::for_each_target,
    unit::{Code, Context, Unit},
    walk::{Node, call_in, for_each_binding, unconverted},
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    for code in &unit.codes {
        let mut slots = Slots::default();
        let receiver = Receiver::of(cx.program, code, &mut slots);
        let mut entry = State::default();
        entry.mark(0..slots.len(), false);
        let body = code.body();
        let analysis = Initialization {
            unit,
            code,
            slots,
            receiver,
            variables: FxHashMap::default(),
            declared: body.receiver.iter().chain(&body.constructed_type).chain(&body.params).copied().collect(),
            loops: Vec::new(),
            defers: Vec::new(),
        };
        analyze(cx, &unit.constants, body, analysis, entry);
    }
}

struct Initialization<'a> {
    unit: &'a Unit,
    code: &'a Code,
    slots: Slots,
    receiver: Option<Receiver>,
    /// The locals that were declared without a value.
    variables: FxHashMap<LocalId, SlotRange>,
    /// The locals whose declarations have been passed.
    declared: FxHashSet<LocalId>,
    loops: Vec<Loop>,
    /// For each `defer` in scope, what it uses that had no value when it was met.
    defers: Vec<(usize, Span)>,
}

struct Loop {
    /// The slots from here on are declared anew in each round.
    first_slot: usize,
    /// Where slots that can be set only once are set.
    settings: Vec<(usize, Span)>,
}

impl Analysis for Initialization<'_> {
    type State = State;

    fn join(state: &mut State, other: State) {
        state.join(&other);
    }

    fn bound(paths: &mut Paths<'_, '_, Self>, pattern: &Pattern) {
        for_each_binding(pattern, |local| {
            paths.analysis.declared.insert(local);
        });
    }

    fn block(paths: &mut Paths<'_, '_, Self>, block: &Block) {
        let outer = paths.analysis.defers.len();
        paths.follow_block(block);
        paths.run_defers(outer);
        paths.analysis.defers.truncate(outer);
    }

    fn stmt(paths: &mut Paths<'_, '_, Self>, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Let(pattern, None) => for_each_binding(pattern, |local| paths.declare(local)),
            StmtKind::Defer(body) => return paths.defer(body),
            _ => {}
        }
        paths.follow_stmt(stmt);
    }

    fn expr(paths: &mut Paths<'_, '_, Self>, expr: &Expr) {
        match &expr.kind {
            _ if let Some(slots) = paths.slots_of(expr) => paths.require(slots, expr.span, paths.is_receiver(expr)),
            ExprKind::TypeOf(inner) if paths.is_receiver(inner) => {}
            ExprKind::Assign(place, value) => paths.assign(place, value),
            ExprKind::Delegate(call) => paths.delegate(expr, call),
            _ => {
                paths.check_captures(expr);
                paths.follow_expr(expr);
            }
        }
    }

    fn loop_starts(paths: &mut Paths<'_, '_, Self>) {
        paths.analysis.loops.push(Loop { first_slot: paths.analysis.slots.len(), settings: Vec::new() });
    }

    fn loop_repeats(paths: &mut Paths<'_, '_, Self>) {
        let Some(Loop { first_slot, settings }) = paths.analysis.loops.pop() else { return };
        for (slot, span) in settings.into_iter().filter(|(slot, _)| *slot < first_slot) {
            if paths.state.as_ref().is_some_and(|state| state.may_be_set.contains(slot)) {
                paths.report_second_setting(slot, span, "the loop can come here again");
            } else if let Some(outer) = paths.analysis.loops.last_mut() {
                outer.settings.push((slot, span));
            }
        }
    }

    fn exit(paths: &mut Paths<'_, '_, Self>, exit: Exit, span: Span) {
        if matches!(exit, Exit::Return | Exit::End) {
            paths.run_defers(0);
            paths.check_return(span);
        }
    }
}

impl Paths<'_, '_, Initialization<'_>> {
    fn declare(&mut self, id: LocalId) {
        let local = self.cx.program.local(id);
        let role = if local.kind == LocalKind::Var { Role::Variable } else { Role::Constant };
        if local.ty.has_error() || (role == Role::Variable && self.cx.program.wrapped(local.ty).is_some()) {
            return;
        }
        let first = self.analysis.slots.len();
        self.analysis.slots.add(local.name.to_string(), local.span, local.ty, role);
        let slots = first..self.analysis.slots.len();
        self.mark(slots.clone(), false);
        self.analysis.variables.insert(id, slots);
    }

    fn mark(&mut self, slots: SlotRange, is_set: bool) {
        if let Some(state) = &mut self.state {
            state.mark(slots, is_set);
        }
    }

    fn unset_among(&self, slots: SlotRange) -> Vec<usize> {
        self.state.as_ref().map(|state| state.unset_among(slots)).unwrap_or_default()
    }

    fn is_receiver(&self, expr: &Expr) -> bool {
        matches!((&unconverted(expr).kind, &self.analysis.receiver), (ExprKind::Local(local), Some(receiver)) if *local == receiver.local)
    }

    fn slots_of_local(&self, local: LocalId) -> Option<SlotRange> {
        let receiver = self.analysis.receiver.as_ref().filter(|receiver| receiver.local == local);
        receiver.map(|receiver| &receiver.slots).or_else(|| self.analysis.variables.get(&local)).cloned()
    }

    /// The slots that make up a place, if it is one that is followed.
    fn slots_of(&self, place: &Expr) -> Option<SlotRange> {
        match &place.kind {
            ExprKind::Local(local) => self.slots_of_local(*local),
            ExprKind::TupleElement(tuple, index) => {
                Some(element_slots(self.slots_of(tuple)?, tuple.ty, *index as usize))
            }
            ExprKind::Storage(call) if self.is_receiver(call.receiver.as_ref()?) => {
                self.analysis.receiver.as_ref()?.fields.get(&call.callee.decl).cloned()
            }
            _ => None,
        }
    }

    /// Complains if any of the slots may have no value.
    fn require(&mut self, slots: SlotRange, span: Span, is_receiver: bool) {
        let unset = self.unset_among(slots.clone());
        let Some(&first) = unset.first() else { return };
        let error = if is_receiver {
            let (lack, help) = self.lack(&unset);
            Diagnostic::error(span, format!("'self' is used before {lack}")).with_help(help)
        } else {
            let slot = self.analysis.slots.get(first);
            let is_partly_set = self.state.as_ref().is_some_and(|state| state.may_be_set.contains(first));
            Diagnostic::error(span, format!("'{}' is used before it has a value", slot.name))
                .with_label(slot.declared, "declared here without one")
                .with_help(if is_partly_set {
                    "some paths give it a value, but every path to here must"
                } else {
                    "give it a value first"
                })
        };
        self.cx.report(error);
        // One complaint is enough.
        for slot in unset {
            self.state.iter_mut().for_each(|state| state.may_be_unset.remove(slot));
        }
    }

    /// What is still to be done for `self`, and how to do it.
    fn lack(&self, unset: &[usize]) -> (String, String) {
        let slots = unset.iter().map(|&slot| self.analysis.slots.get(slot));
        let (calls, values): (Vec<_>, Vec<_>) = slots.partition(|slot| slot.role == Role::Delegation);
        let names: Vec<_> = values.iter().map(|slot| format!("'{}'", slot.name.trim_start_matches("self."))).collect();
        match &names[..] {
            [] => (format!("'{}' is called", calls[0].name), format!("call '{}' first, on every path", calls[0].name)),
            [name] if name == "'self'" => {
                ("it has a value".to_owned(), "first call 'self.init', or assign to 'self'".to_owned())
            }
            [name] => {
                (format!("{name} has a value"), format!("assign {name} first, or give it a value where it is declared"))
            }
            [names @ .., last] => (
                format!("{} and {last} have values", names.join(", ")),
                "assign every stored property first".to_owned(),
            ),
        }
    }

    fn assign(&mut self, place: &Expr, value: &Expr) {
        let mut followed = Vec::new();
        for_each_target(place, &mut |target| match self.slots_of(target) {
            Some(slots) => followed.push((slots, target.span)),
            None => {
                self.check_delegating_constant(target);
                self.expr(target);
            }
        });
        self.expr(value);
        for (slots, span) in followed {
            self.set(slots, span);
        }
    }

    /// The mutability check lets any initializer assign a `let` property, but one that delegates has no right to.
    fn check_delegating_constant(&mut self, target: &Expr) {
        let ExprKind::Storage(call) = &target.kind else { return };
        let (decl, initializer) = (self.cx.program.decl(call.callee.decl), self.analysis.code.decl());
        let is_own = initializer.is_some_and(|initializer| self.cx.program.decl(initializer).owner == decl.owner);
        let is_constant = decl
            .storage()
            .is_some_and(|storage| storage.is_stored && !storage.is_settable && !storage.has_initial_value);
        if is_own && is_constant && call.receiver.as_ref().is_some_and(|receiver| self.is_receiver(receiver)) {
            let error = Diagnostic::error(
                target.span,
                format!("cannot assign to the constant '{}' in an initializer that calls 'self.init'", decl.name),
            );
            self.cx.report(error.with_help("pass the value to the other initializer"));
        }
    }

    fn set(&mut self, slots: SlotRange, span: Span) {
        let Some(state) = &self.state else { return };
        let once: Vec<_> = slots.clone().filter(|&slot| self.analysis.slots.get(slot).role != Role::Variable).collect();
        if let Some(&slot) = once.iter().find(|&&slot| state.may_be_set.contains(slot)) {
            self.report_second_setting(slot, span, "this may be the second time");
        } else if let Some(innermost) = self.analysis.loops.last_mut() {
            innermost.settings.extend(once.into_iter().map(|slot| (slot, span)));
        }
        self.mark(slots, true);
    }

    fn report_second_setting(&mut self, slot: usize, span: Span, label: &str) {
        let slot = self.analysis.slots.get(slot);
        let error = match slot.role {
            Role::Delegation => Diagnostic::error(span, format!("'{}' can be called only once", slot.name)),
            _ => Diagnostic::error(span, format!("the constant '{}' can be given a value only once", slot.name))
                .with_label(slot.declared, "declared here")
                .with_help("declare it with 'var'"),
        };
        self.cx.report(error.with_label(span, label));
    }

    fn delegate(&mut self, expr: &Expr, call: &Call) {
        call.args.iter().for_each(|arg| self.expr(arg));
        let Some(&Receiver { ref slots, delegation: Some(delegation), .. }) = self.analysis.receiver.as_ref() else {
            return;
        };
        let fields = slots.start..delegation;
        let unset = self.unset_among(fields.clone());
        if !unset.is_empty() {
            let (lack, help) = self.lack(&unset);
            self.cx
                .report(Diagnostic::error(expr.span, format!("'super.init' is called before {lack}")).with_help(help));
            self.state.iter_mut().for_each(|state| state.may_be_unset.remove_range(fields.clone()));
        }
        self.finish_call(expr);
        self.set(delegation..delegation + 1, expr.span);
    }

    fn check_return(&mut self, span: Span) {
        let Some(receiver) = &self.analysis.receiver else { return };
        let unset = self.unset_among(receiver.slots.clone());
        if unset.is_empty() {
            return;
        }
        let (lack, help) = self.lack(&unset);
        let lack = lack.replace("it has", "'self' has");
        let mut error = Diagnostic::error(span, format!("the initializer can return before {lack}"));
        for slot in unset
            .iter()
            .map(|&slot| self.analysis.slots.get(slot))
            .filter(|slot| slot.name.starts_with("self.") && slot.role != Role::Delegation)
        {
            error = error.with_label(slot.declared, "has no value");
        }
        self.cx.report(error.with_help(help));
    }

    /// A closure or local function needs all that it uses to have a value. Globals are beyond this check.
    fn check_captures(&mut self, expr: &Expr) {
        let (unit, code) = (self.analysis.unit, self.analysis.code);
        for (id, used) in unit.captured_by(expr) {
            let local = self.cx.program.local(id);
            if local.is_global || !unit.declares(code, id) {
                continue;
            }
            if !self.analysis.declared.contains(&id) {
                let capturer = call_in(expr).map_or(expr.span, |call| self.cx.program.decl(call.callee.decl).span);
                let error = Diagnostic::error(
                    capturer,
                    format!("this captures '{}', and is used before that is declared", local.name),
                )
                .with_label(used, "captured here")
                .with_label(expr.span, "used here")
                .with_label(local.span, "declared here");
                self.cx.report(error.with_help("move the declaration up"));
            } else if let Some(slots) = self.slots_of_local(id) {
                self.require(
                    slots,
                    if expr.span.contains(used) { used } else { expr.span },
                    code.body().receiver == Some(id),
                );
            }
        }
    }

    /// What a deferred block uses from outside must have a value when the block runs, which is later.
    fn defer(&mut self, body: &Block) {
        let outside = self.state.clone();
        let mut uses = Vec::new();
        Node::Block(body).for_each(&mut |node| {
            if let Node::Expr(expr) = node
                && !self.is_receiver(expr)
                && let Some(slots) = self.slots_of(expr)
            {
                uses.extend(self.unset_among(slots).into_iter().map(|slot| (slot, expr.span)));
            }
        });
        self.analysis.defers.append(&mut uses);
        self.state.iter_mut().for_each(|state| state.may_be_unset.clear());
        self.aside(body);
        self.state = outside;
    }

    fn run_defers(&mut self, outer: usize) {
        for index in outer..self.analysis.defers.len() {
            let (slot, span) = self.analysis.defers[index];
            self.require(slot..slot + 1, span, false);
        }
    }
}
