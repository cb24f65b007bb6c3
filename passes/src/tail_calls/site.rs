//! Decides whether a call may become a jump, and makes it one.

use cranelift_entity::EntitySet;
use tcc_diagnostics::Span;
use tcc_sil::*;

use crate::Context;

/// How many jumps may lie between a call and the return of its result.
const LONGEST_EXIT: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Site {
    pub block: Block,
    pub index: usize,
    pub callee: FuncId,
    pub span: Span,
    /// What keeps it from being a jump.
    pub obstacle: Option<(Pending, Span)>,
    /// What must be done before the jump, as it can no longer be done after.
    cleanups: Vec<Inst>,
}

/// What to do about locals whose death can be observed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Locals {
    /// They keep the frame alive.
    Observed,
    /// They die before the jump, as `@tailrec` allows.
    FreedEarly,
}

pub fn obstacle_text(pending: Pending) -> String {
    match pending {
        Pending::Operation(name) => return format!("`{name}` still needs its result"),
        Pending::MoreCode => "more code runs after it",
        Pending::Defer => "a `defer` runs after it",
        Pending::Catch => "a `catch` is waiting for its errors",
        Pending::Conversion => "its result still has to be converted",
        Pending::WriteBack => "a variable that it changes is still being accessed, or has to be written back",
        Pending::LentLocal => "it is lent a local variable, `inout` or in a closure",
        Pending::Lifetime => "a value with a `deinit`, a weak reference or an observed count must outlive it",
    }
    .to_owned()
}

/// Judges each call of a callee that `wanted` picks.
pub(super) fn examine(
    module: &Module,
    observability: &Observability,
    id: FuncId,
    locals: Locals,
    wanted: impl Fn(FuncId) -> bool,
) -> Vec<Site> {
    let function = &module.functions[id];
    let cfg = Cfg::new(function);
    let frame = Frame::new(module, function, &cfg);
    let judge = Judge { module, observability, function, frame, locals };
    let mut sites = Vec::new();
    for &block in cfg.order() {
        for (index, inst) in function.blocks[block].insts.iter().enumerate() {
            let Op::Call { callee, ref args, position } = inst.op else { continue };
            if !wanted(callee) {
                continue;
            }
            let stated = match position {
                Position::Tail => None,
                Position::Before(pending, span) => Some((pending, span)),
            };
            // A call that the source does not show as last is trusted only if no pointer into the frame can exist.
            let is_trusted = stated.is_none() || !judge.frame.is_pointed_at;
            let verdict = match judge.exit(block, index, callee) {
                Some(cleanups) if is_trusted => judge.obstacle(args, cleanups),
                _ => Err(stated.unwrap_or((Pending::MoreCode, Span::NONE))),
            };
            let (obstacle, cleanups) = (verdict.as_ref().err().copied(), verdict.unwrap_or_default());
            sites.push(Site { block, index, callee, span: inst.span, obstacle, cleanups });
        }
    }
    sites
}

struct Judge<'a> {
    module: &'a Module,
    observability: &'a Observability,
    function: &'a Function,
    frame: Frame,
    locals: Locals,
}

impl Judge<'_> {
    /// The cleanups between a call and the return of its result, if nothing else is.
    fn exit(&self, mut block: Block, index: usize, callee: FuncId) -> Option<Vec<Inst>> {
        let function = self.function;
        if self.module.functions[callee].result != function.result {
            return None;
        }
        let result = function.blocks[block].insts[index].result;
        let mut renamed = Substitution::default();
        let mut cleanups = Vec::new();
        let mut start = index + 1;
        for _ in 0..LONGEST_EXIT {
            let data = &function.blocks[block];
            for inst in &data.insts[start..] {
                match inst.op {
                    Op::EndLifetime(value) | Op::KeepAlive(value) if renamed.resolve(value) == result => {}
                    Op::EndLifetime(_) | Op::KeepAlive(_) | Op::Destroy(..) => {
                        let mut cleanup = inst.clone();
                        cleanup.op.for_each_operand_mut(|value| *value = renamed.resolve(*value));
                        cleanups.push(cleanup);
                    }
                    Op::Zero if function.ty(inst.result) == Type::Unit => {}
                    _ => return None,
                }
            }
            match &data.terminator {
                Terminator::Return(value) if renamed.resolve(*value) == result || function.result == Type::Unit => {
                    return Some(cleanups);
                }
                Terminator::Unreachable => return Some(cleanups),
                Terminator::Jump(edge) => {
                    let params = &function.blocks[edge.target].params;
                    params.iter().zip(&edge.args).for_each(|(&param, &arg)| renamed.insert(param, arg));
                    (block, start) = (edge.target, 0);
                }
                _ => return None,
            }
        }
        None
    }

    /// Gives back the cleanups that are still needed, or else what needs the frame.
    fn obstacle(&self, args: &[Value], mut cleanups: Vec<Inst>) -> Result<Vec<Inst>, (Pending, Span)> {
        let function = self.function;
        // A pointer that the library made into an array is valid only as long as the array is kept alive.
        let keeps_alive = cleanups.iter().any(|inst| matches!(inst.op, Op::KeepAlive(_)));
        let is_pointer = |arg| !function.params().contains(&arg) && self.module.types.holds_address(function.ty(arg));
        if args.iter().any(|&arg| self.frame.pointers.contains(arg) || (keeps_alive && is_pointer(arg))) {
            return Err((Pending::LentLocal, Span::NONE));
        }
        if self.locals == Locals::FreedEarly {
            return Ok(cleanups);
        }

        let is_local =
            |value| self.observability.is_observable(function.ty(value)) && !self.frame.given.contains(value);
        for inst in &cleanups {
            let is_observed = match inst.op {
                Op::Destroy(_, ty) => self.observability.is_observable(ty),
                Op::EndLifetime(value) | Op::KeepAlive(value) => is_local(value),
                _ => false,
            };
            if is_observed {
                return Err((Pending::Lifetime, inst.span));
            }
        }
        if args.iter().any(|&arg| is_local(arg)) {
            return Err((Pending::Lifetime, Span::NONE));
        }
        cleanups.retain(|inst| matches!(inst.op, Op::Destroy(..)));
        Ok(cleanups)
    }
}

/// Which values depend on the function's frame, and which on its caller's.
struct Frame {
    /// Those that may point at a stack variable, or into an object that only this function keeps alive.
    pointers: EntitySet<Value>,
    /// Whether any of those is more than a plain address, and so could have been put anywhere.
    is_pointed_at: bool,
    /// The parameters and their unchanging parts, which the caller keeps alive until the call returns.
    given: EntitySet<Value>,
}

impl Frame {
    fn new(module: &Module, function: &Function, cfg: &Cfg) -> Self {
        let mut frame = Self { pointers: EntitySet::new(), is_pointed_at: false, given: EntitySet::new() };
        function.params().iter().for_each(|&param| _ = frame.given.insert(param));
        let places = Places::new(&module.types, function, cfg);
        for inst in cfg.order().iter().flat_map(|&block| &function.blocks[block].insts) {
            if frame.is_given(module, &places, &inst.op) {
                frame.given.insert(inst.result);
            }
        }
        let mut holders = EntitySet::new();
        while frame.spread_pointers(module, function, cfg, &places, &mut holders) {}
        frame
    }

    fn is_given(&self, module: &Module, places: &Places, op: &Op) -> bool {
        match *op {
            Op::Field(whole, _) | Op::Payload(whole, _) | Op::CastRef(whole) | Op::Project { object: whole, .. } => {
                self.given.contains(whole)
            }
            Op::Case(_, payload) => self.given.contains(payload),
            Op::Struct(ref fields) => fields.iter().all(|&field| self.given.contains(field)),
            Op::Load(address) => {
                let place = places.of(address);
                place.is_constant(module) && place.root.container().is_none_or(|object| self.given.contains(object))
            }
            Op::Const(_) | Op::Zero | Op::StaticObject(_) | Op::StaticBytes(..) => true,
            _ => false,
        }
    }

    /// One sweep; tells whether it found more. `holders` are the stack variables that a pointer was stored in.
    fn spread_pointers(
        &mut self,
        module: &Module,
        function: &Function,
        cfg: &Cfg,
        places: &Places,
        holders: &mut EntitySet<Value>,
    ) -> bool {
        let mut changed = false;
        for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
            for inst in &data.insts {
                let ty = function.ty(inst.result);
                let mut reads_pointer = false;
                inst.op.for_each_operand(|operand| reads_pointer |= self.pointers.contains(operand));
                let is_pointer = match inst.op {
                    Op::Slot(_) | Op::ObjectField { .. } | Op::Element { .. } => true,
                    Op::Store { address, value } | Op::Init { address, value } if self.pointers.contains(value) => {
                        self.is_pointed_at = true;
                        changed |= matches!(places.root(address), Root::Slot(slot) if holders.insert(slot));
                        false
                    }
                    Op::Load(address) | Op::Take(address) => {
                        matches!(places.root(address), Root::Slot(slot) if holders.contains(slot))
                    }
                    Op::Call { .. } => reads_pointer && module.types.holds_address(ty),
                    Op::Convert(..) => reads_pointer,
                    _ => reads_pointer && matches!(ty, Type::Address | Type::Ref(_) | Type::Struct(_) | Type::Enum(_)),
                };
                changed |= is_pointer && self.pointers.insert(inst.result);
                self.is_pointed_at |= is_pointer && ty != Type::Address;
            }
            for edge in data.terminator.edges() {
                for (&arg, &param) in edge.args.iter().zip(&function.blocks[edge.target].params) {
                    changed |= self.pointers.contains(arg) && self.pointers.insert(param);
                }
            }
        }
        changed
    }
}

/// Turns the sites, none of which has an obstacle, into tail calls, and the function's tail calls of itself into a
/// loop.
pub(super) fn make_jumps(module: &mut Module, id: FuncId, sites: Vec<Site>, context: &mut Context) {
    for site in sites {
        let callee = &module.functions[site.callee];
        context.applied(&module.functions[id], site.span, || match callee.role {
            _ if site.callee == id => "this tail call became a loop, so it takes no stack".to_owned(),
            Role::Dispatcher | Role::Thunk => "this dynamic tail call became a jump, so it takes no stack".to_owned(),
            _ => format!("this tail call of `{}` became a jump, so it takes no stack", callee.name),
        });
        let function = &mut module.functions[id];
        let call = function.blocks[site.block].insts.drain(site.index..).next();
        let Some(Inst { op: Op::Call { callee, args, .. }, .. }) = call else { unreachable!("a site is a call") };
        for cleanup in site.cleanups {
            function.append(site.block, cleanup.op, Type::Unit, cleanup.span);
        }
        function.terminate(site.block, Terminator::TailCall { callee, args }, site.span);
    }
    let function = &mut module.functions[id];
    function.clear_unreachable_blocks(&Cfg::new(function));
    make_loop(function, id);
}

/// A parameter that is always passed on as it is stays a parameter of the function, where more is known of it.
fn make_loop(function: &mut Function, id: FuncId) {
    let self_call = |data: &BlockData| match &data.terminator {
        Terminator::TailCall { callee, args } if *callee == id => Some(args.clone()),
        _ => None,
    };
    let calls: Vec<Values> = function.blocks.values().filter_map(self_call).collect();
    if calls.is_empty() {
        return;
    }
    let params = function.params().to_vec();
    let changing: Vec<usize> =
        (0..params.len()).filter(|&at| calls.iter().any(|args| args[at] != params[at])).collect();

    let start = function.split_block(Block::ENTRY, 0);
    let mut first = Edge::from(start);
    for &at in &changing {
        let incoming = function.value_types.push(function.ty(params[at]));
        function.blocks[Block::ENTRY].params[at] = incoming;
        function.blocks[start].params.push(params[at]);
        first.args.push(incoming);
    }
    function.terminate(Block::ENTRY, Terminator::Jump(first), function.span);
    for data in function.blocks.values_mut() {
        if let Some(args) = self_call(data) {
            data.terminator =
                Terminator::Jump(Edge { target: start, args: changing.iter().map(|&at| args[at]).collect() });
        }
    }
}
