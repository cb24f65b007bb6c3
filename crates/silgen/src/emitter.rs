//! The state of one function being written, and the plain instructions and branches.
//!
//! Where control cannot arrive there is no current block. Instructions are then dropped and no function is asked
//! for, so code behind a condition that specialization has decided costs nothing.

use rustc_hash::FxHashMap;
use tcc_diagnostics::{Span, Symbol};
use tcc_sema::{DeclRef, LocalId, Subst, Ty, typed::Target};
use tcc_sil::{Block, Comparison, Edge, Function, Inst, ObjectId, Op, Terminator, Type, Value, Values};

use crate::{
    cleanups::{Exit, Handler, PendingCleanup},
    context::Context,
    expressions::Sink,
    initializers::Initialization,
    locals::Binding,
    objects::{ObjectKey, family_of},
    returns::Calls,
    statements::{Destinations, Fallthrough},
    types::{NONE, SOME},
};

pub(crate) struct Emitter<'c, 'p> {
    pub cx: &'c mut Context<'p>,
    pub function: Function,
    pub block: Option<Block>,
    /// Given to each instruction.
    pub span: Span,
    pub subst: Subst,
    /// Whether errors may leave the function.
    pub throws: bool,
    /// Whether this is, or is a closure within, a quiet [`crate::instances::Instance`].
    pub is_quiet: bool,
    pub locals: FxHashMap<LocalId, Binding>,
    pub cleanups: Vec<PendingCleanup>,
    pub handlers: Vec<Handler>,
    /// Where each enclosing optional chain goes on `nil`.
    pub chains: Vec<Exit>,
    /// Where each enclosing block expression's value goes.
    pub sinks: Vec<Sink>,
    pub destinations: FxHashMap<Target, Destinations>,
    pub fallthroughs: Vec<Fallthrough>,
    pub initialization: Option<Initialization>,
    /// Where `return` goes in an initializer.
    pub initializer_end: Option<Exit>,
    pub calls: Calls,
    pub closure_count: u32,
    arrivals: FxHashMap<Block, Arrivals>,
    substituted: FxHashMap<Ty, Ty>,
    truths: FxHashMap<Value, bool>,
    unit: Option<Value>,
}

/// How a block is reached.
#[derive(Clone, Copy)]
enum Arrivals {
    OneJumpFrom(Block),
    Other,
}

impl<'c, 'p> Emitter<'c, 'p> {
    pub fn new(cx: &'c mut Context<'p>, function: Function) -> Self {
        Self {
            cx,
            span: function.span,
            function,
            block: Some(Block::ENTRY),
            subst: Subst::default(),
            throws: false,
            is_quiet: false,
            locals: FxHashMap::default(),
            cleanups: Vec::new(),
            handlers: Vec::new(),
            chains: Vec::new(),
            sinks: Vec::new(),
            destinations: FxHashMap::default(),
            fallthroughs: Vec::new(),
            initialization: None,
            initializer_end: None,
            calls: Calls::default(),
            closure_count: 0,
            arrivals: FxHashMap::default(),
            substituted: FxHashMap::default(),
            truths: FxHashMap::default(),
            unit: None,
        }
    }

    pub fn finish(mut self) -> Function {
        if let Some(result) = self.unit {
            let mut is_used = false;
            self.function.blocks.values().for_each(|block| block.for_each_use(|value| is_used |= value == result));
            if is_used {
                let inst = Inst { result, op: Op::Zero, span: self.function.span };
                self.function.blocks[Block::ENTRY].insts.insert(0, inst);
            }
        }
        self.function
    }

    /// A type of the code being lowered, as it is in this instance.
    pub fn concrete(&mut self, ty: Ty) -> Ty {
        if !ty.is_abstract() {
            return ty;
        }
        *self.substituted.entry(ty).or_insert_with(|| self.cx.program.substitute(ty, &self.subst))
    }

    pub fn concrete_ref(&mut self, reference: &DeclRef) -> DeclRef {
        DeclRef { decl: reference.decl, subst: reference.subst.map(|ty| self.concrete(ty)) }
    }

    /// Writes code from another declaration's body.
    pub fn with_subst<T>(&mut self, subst: Subst, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::replace(&mut self.subst, subst), std::mem::take(&mut self.substituted));
        let result = write(self);
        (self.subst, self.substituted) = outer;
        result
    }

    pub fn lower(&mut self, ty: Ty) -> Type {
        let ty = self.concrete(ty);
        self.cx.lower(ty)
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function.ty(value)
    }

    /// Writes code that belongs to a piece of source.
    pub fn at<T>(&mut self, span: Span, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.span, self.cx.cause.site);
        if span != Span::NONE {
            self.span = span;
        }
        if span.is_user() {
            self.cx.cause.site = span;
        }
        let result = write(self);
        (self.span, self.cx.cause.site) = outer;
        result
    }

    pub fn is_reachable(&self) -> bool {
        self.block.is_some()
    }

    pub fn new_block(&mut self) -> Block {
        self.function.add_block(&[])
    }

    /// Goes on in a block to which no more edges will be added, and gives its parameters. If all that reaches it is
    /// one jump, that is taken back and the code goes on where it stood.
    pub fn enter(&mut self, block: Block) -> Values {
        if let Some(&Arrivals::OneJumpFrom(source)) = self.arrivals.get(&block) {
            let jump = std::mem::replace(&mut self.function.blocks[source].terminator, Terminator::Unreachable);
            let Terminator::Jump(edge) = jump else { unreachable!("the block was reached by a jump") };
            self.block = Some(source);
            return edge.args;
        }
        self.block = self.arrivals.contains_key(&block).then_some(block);
        self.function.blocks[block].params.iter().copied().collect()
    }

    /// Jumps to a new block that later code may jump back to, and gives it with its parameters.
    pub fn start_loop(&mut self, initial: &[Value]) -> (Block, Values) {
        let types: Vec<_> = initial.iter().map(|&value| self.type_of(value)).collect();
        let header = self.function.add_block(&types);
        self.jump(header, initial);
        self.arrivals.entry(header).and_modify(|arrivals| *arrivals = Arrivals::Other);
        (header, self.enter(header))
    }

    /// Fills a block on the side, and comes back.
    pub fn fill(&mut self, block: Block, write: impl FnOnce(&mut Self)) {
        let resume = self.block.replace(block);
        write(self);
        self.block = resume;
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        let Some(block) = self.block.take() else { return };
        let first =
            if matches!(terminator, Terminator::Jump(_)) { Arrivals::OneJumpFrom(block) } else { Arrivals::Other };
        for edge in terminator.edges() {
            self.arrivals.entry(edge.target).and_modify(|arrivals| *arrivals = Arrivals::Other).or_insert(first);
        }
        self.function.terminate(block, terminator, self.span);
    }

    pub fn jump(&mut self, target: Block, args: &[Value]) {
        self.terminate(Terminator::Jump(Edge { target, args: args.into() }));
    }

    pub fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        match self.known_truth(condition) {
            Some(truth) => self.jump(if truth { then } else { otherwise }, &[]),
            None => self.terminate(Terminator::Branch { condition, then: then.into(), otherwise: otherwise.into() }),
        }
    }

    /// Goes on only if the condition holds.
    pub fn require(&mut self, condition: Value, otherwise: Block) {
        let then = self.new_block();
        self.branch(condition, then, otherwise);
        self.enter(then);
    }

    pub fn trap(&mut self, message: &str) {
        self.terminate(Terminator::Trap(Symbol::new(message)));
    }

    pub fn emit(&mut self, op: Op, ty: Type) -> Value {
        match self.block {
            Some(block) => self.function.append(block, op, ty, self.span),
            None => self.undefined(ty),
        }
    }

    pub fn effect(&mut self, op: Op) {
        self.emit(op, Type::Unit);
    }

    /// Stands for the value of code that never runs.
    pub fn undefined(&mut self, ty: Type) -> Value {
        self.function.value_types.push(ty)
    }

    pub fn unit(&mut self) -> Value {
        *self.unit.get_or_insert_with(|| self.function.value_types.push(Type::Unit))
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        if ty == Type::Unit { self.unit() } else { self.emit(Op::Zero, ty) }
    }

    pub fn int(&mut self, number: usize) -> Value {
        self.emit(Op::Const(number as u64), Type::INT)
    }

    pub fn boolean(&mut self, truth: bool) -> Value {
        let value = self.emit(Op::Const(truth.into()), Type::Bool);
        self.truths.insert(value, truth);
        value
    }

    pub fn known_truth(&self, value: Value) -> Option<bool> {
        self.truths.get(&value).copied()
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Value {
        self.emit(Op::Compare(comparison, left, right), Type::Bool)
    }

    pub fn load(&mut self, address: Value, ty: Type) -> Value {
        self.emit(Op::Load(address), ty)
    }

    pub fn store(&mut self, address: Value, value: Value) {
        self.effect(Op::Store { address, value });
    }

    /// A stack variable that holds the value.
    pub fn slot(&mut self, value: Value) -> Value {
        let address = self.emit(Op::Slot(self.type_of(value)), Type::Address);
        self.effect(Op::Init { address, value });
        address
    }

    pub fn field_type(&self, ty: Type, index: u32) -> Type {
        let Type::Struct(id) = ty else { unreachable!("{} has no fields", self.cx.sil_name(ty)) };
        self.cx.module.types.structs[id].fields[index as usize].ty
    }

    pub fn field(&mut self, value: Value, index: u32) -> Value {
        self.emit(Op::Field(value, index), self.field_type(self.type_of(value), index))
    }

    pub fn tuple(&mut self, parts: Values) -> Value {
        let ty = self.cx.tuple_type(parts.iter().map(|&part| self.function.ty(part)).collect());
        if parts.is_empty() { self.unit() } else { self.emit(Op::Struct(parts), ty) }
    }

    /// A struct of one field.
    pub fn wrap_in_struct(&mut self, value: Value, ty: Type) -> Value {
        self.emit(Op::Struct([value].into_iter().collect()), ty)
    }

    pub fn tag(&mut self, value: Value) -> Value {
        self.emit(Op::Tag(value), Type::INT)
    }

    pub fn payload(&mut self, value: Value, case: u32) -> Value {
        let Type::Enum(id) = self.type_of(value) else { unreachable!("only an enum has a payload") };
        self.emit(Op::Payload(value, case), self.cx.module.types.enums[id].cases[case as usize].1)
    }

    /// Goes on, with the payload, only if the enum is this case.
    pub fn require_case(&mut self, value: Value, case: u32, otherwise: Block) -> Value {
        let (tag, matched) = (self.tag(value), self.new_block());
        let cases = vec![(case.into(), matched.into())];
        self.terminate(Terminator::Switch { value: tag, cases, default: otherwise.into() });
        self.enter(matched);
        self.payload(value, case)
    }

    pub fn some(&mut self, payload: Value) -> Value {
        let ty = self.cx.optional_type(self.type_of(payload));
        self.emit(Op::Case(SOME, payload), ty)
    }

    pub fn none(&mut self, optional: Type) -> Value {
        let unit = self.unit();
        self.emit(Op::Case(NONE, unit), optional)
    }

    pub fn is_some(&mut self, optional: Value) -> Value {
        let (tag, some) = (self.tag(optional), self.int(SOME as usize));
        self.compare(Comparison::Equal, tag, some)
    }

    pub fn unwrap_or_trap(&mut self, optional: Value, message: &str) -> Value {
        let is_some = self.is_some(optional);
        self.effect(Op::Check(is_some, Symbol::new(message)));
        self.payload(optional, SOME)
    }

    /// One value or another: `attempt` gives the first or jumps to the block, which leads to `fallback`.
    pub fn or_else(
        &mut self,
        ty: Type,
        attempt: impl FnOnce(&mut Self, Block) -> Value,
        fallback: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (failed, join) = (self.new_block(), self.function.add_block(&[ty]));
        let value = attempt(self, failed);
        self.jump(join, &[value]);
        self.enter(failed);
        if self.is_reachable() {
            let value = fallback(self);
            self.jump(join, &[value]);
        }
        self.enter(join)[0]
    }

    /// A new object or, if it has no fields and no identity, the static one.
    pub fn allocate(&mut self, key: ObjectKey, fields: Values) -> (Value, ObjectId) {
        let is_static = fields.is_empty() && !matches!(key, ObjectKey::Instance(_));
        let (ty, kind) = (self.cx.exact_type(key.clone()), self.cx.object(key));
        (self.emit(if is_static { Op::StaticObject(kind) } else { Op::Alloc(kind, fields) }, ty), kind)
    }

    pub fn project(&mut self, object: Value, kind: ObjectId, field: u32) -> Value {
        self.emit(Op::Project { object, kind, field }, self.cx.module.types.objects[kind].fields[field as usize].ty)
    }

    pub fn project_all(&mut self, object: Value, kind: ObjectId) -> Values {
        let count = self.cx.module.types.objects[kind].fields.len() as u32;
        (0..count).map(|field| self.project(object, kind, field)).collect()
    }

    /// A reference known to be this object, as one of another family.
    pub fn retype(&mut self, reference: Value, kind: ObjectId, ty: Type) -> Value {
        if self.is_reachable() {
            self.cx.admit(kind, family_of(ty));
        }
        if self.type_of(reference) == ty { reference } else { self.emit(Op::CastRef(reference), ty) }
    }

    /// A reference as one of another family, which any of its own family's objects may thereby join.
    pub fn cast_reference(&mut self, reference: Value, ty: Type) -> Value {
        if self.type_of(reference) == ty {
            return reference;
        }
        self.cx.connect(family_of(self.type_of(reference)), family_of(ty));
        self.emit(Op::CastRef(reference), ty)
    }
}
