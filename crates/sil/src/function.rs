//! Functions, blocks and values.

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tcc_diagnostics::Span;

use crate::{FuncId, Inst, Op, Terminator, Type};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "%");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "bb");

impl Block {
    /// Its parameters are the function's, and nothing jumps to it.
    pub const ENTRY: Self = Self(0);
}

#[derive(Clone, Debug)]
pub struct BlockData {
    pub params: Vec<Value>,
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
    pub terminator_span: Span,
}

impl BlockData {
    /// The callee and arguments of each call, and of the terminator if that is a tail call.
    pub fn calls(&self) -> impl Iterator<Item = (FuncId, &[Value])> {
        let inner = self.insts.iter().filter_map(|inst| match &inst.op {
            Op::Call { callee, args, .. } => Some((*callee, &args[..])),
            _ => None,
        });
        inner.chain(match &self.terminator {
            Terminator::TailCall { callee, args } => Some((*callee, &args[..])),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    Internal,
    /// Kept, with its signature, even if nothing calls it.
    Exported,
    /// A runtime or C function, whose symbol is the name. It has an entry block for its parameters, which are
    /// scalars and borrowed, and no code. It touches no memory of the program's but through addresses given to it.
    External {
        /// Its result depends on its arguments alone, and it has no effect.
        is_pure: bool,
    },
    Removed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    Default,
    /// `@_transparent`: inlined at every level.
    Mandatory,
    /// `@inline(__always)`
    Always,
    /// `@inline(never)`
    Never,
}

/// Why a function exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Declared in source: the user's or the library's, as its span tells.
    Declared,
    Closure,
    /// Switches on an object to call the right method, witness or closure, each in tail position.
    Dispatcher,
    /// Gives a lazy global its value, and lastly sets the flag that keeps it from being called again.
    Initializer,
    /// Any other code that the compiler wrote.
    Thunk,
    /// `@_collects`: a step in building an array, which `loop-fusion` may find that it can do without.
    Collects(Collecting),
    /// `@_unshares`: takes a buffer and gives a new one with the same elements, and does nothing else.
    Unshares,
    /// `@_reallocates`: takes the address of a buffer, and leaves there a unique one. It changes no buffer that is shared.
    Reallocates,
    /// Some of the blocks of a very large function, whose frame it is given.
    Part,
}

/// A collector goes by value from one `Start`, through any number of `Add`s, to a `Finish`, and nowhere else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collecting {
    /// `(capacity) -> collector`
    Start,
    /// `(collector, element, mayGrow) -> collector`. Unless it may grow, exactly `capacity` elements are added.
    Add,
    /// `(collector) -> buffer`
    Finish,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Readable, and unique in the module: `sumUpTo(_:carrying:)`, `Array<Int>.append(_:)`.
    pub name: String,
    /// Its name in the source.
    pub span: Span,
    pub role: Role,
    pub linkage: Linkage,
    pub inlining: Inlining,
    pub is_tailrec: bool,
    /// `Never`, or a path that the library marks `@_cold`.
    pub is_cold: bool,
    pub result: Type,
    /// A block that nothing reaches may linger, with `Unreachable` as its terminator or with stale code.
    pub blocks: PrimaryMap<Block, BlockData>,
    pub value_types: PrimaryMap<Value, Type>,
    /// The parameters, of the function or of a block, that are given no count of their own. Empty until borrows are
    /// inferred, just before ownership is lowered.
    pub borrowed: FxHashSet<Value>,
}

impl Function {
    /// A function whose entry block has the parameters and no code yet.
    pub fn new(name: String, span: Span, role: Role, params: &[Type], result: Type) -> Self {
        let mut function = Self {
            name,
            span,
            role,
            linkage: Linkage::Internal,
            inlining: Inlining::Default,
            is_tailrec: false,
            is_cold: false,
            result,
            blocks: PrimaryMap::new(),
            value_types: PrimaryMap::new(),
            borrowed: FxHashSet::default(),
        };
        function.add_block(params);
        function
    }

    pub fn params(&self) -> &[Value] {
        &self.blocks[Block::ENTRY].params
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.value_types[value]
    }

    /// Whether it has code: it is neither external nor removed.
    pub fn has_body(&self) -> bool {
        matches!(self.linkage, Linkage::Internal | Linkage::Exported)
    }

    /// Whether a caller keeps its count of this argument.
    pub fn borrows(&self, index: usize) -> bool {
        !self.has_body() || self.borrowed.contains(&self.params()[index])
    }

    #[inline]
    pub fn successors(&self, block: Block) -> SmallVec<[Block; 2]> {
        // Every analysis starts here, so the usual cases are spelled out.
        match &self.blocks[block].terminator {
            Terminator::Jump(edge) => SmallVec::from_buf_and_len([edge.target; 2], 1),
            Terminator::Branch { then, otherwise, .. } => SmallVec::from_buf([then.target, otherwise.target]),
            other => other.edges().iter().map(|edge| edge.target).collect(),
        }
    }

    /// Every instruction, those of unreachable blocks included.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|data| &data.insts)
    }

    /// The callee and arguments of each call and tail call, those of unreachable blocks included.
    pub fn calls(&self) -> impl Iterator<Item = (FuncId, &[Value])> {
        self.blocks.values().flat_map(BlockData::calls)
    }

    pub fn callees(&self) -> impl Iterator<Item = FuncId> {
        self.calls().map(|(callee, _)| callee)
    }

    pub fn tail_callees(&self) -> impl Iterator<Item = FuncId> {
        self.blocks.values().filter_map(|data| match data.terminator {
            Terminator::TailCall { callee, .. } => Some(callee),
            _ => None,
        })
    }

    pub fn add_block(&mut self, params: &[Type]) -> Block {
        let params = params.iter().map(|&ty| self.value_types.push(ty)).collect();
        let terminator = Terminator::Unreachable;
        self.blocks.push(BlockData { params, insts: Vec::new(), terminator, terminator_span: Span::NONE })
    }

    /// An instruction with a fresh result, not yet in any block.
    pub fn make_inst(&mut self, op: Op, ty: Type, span: Span) -> Inst {
        Inst { result: self.value_types.push(ty), op, span }
    }

    pub fn append(&mut self, block: Block, op: Op, ty: Type, span: Span) -> Value {
        let inst = self.make_inst(op, ty, span);
        let result = inst.result;
        self.blocks[block].insts.push(inst);
        result
    }

    pub fn terminate(&mut self, block: Block, terminator: Terminator, span: Span) {
        self.blocks[block].terminator = terminator;
        self.blocks[block].terminator_span = span;
    }
}
