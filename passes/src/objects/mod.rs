//! The passes that take dispatch and allocation out of code that uses classes, protocols and closures.

pub mod constructor_calls;
pub mod costs;
pub mod devirtualize;
pub mod promote;
pub mod specialize;
mod uses;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tcc_sil::{
    Block, BlockData, Definitions, Edge, FuncId, Function, Module, ObjectId, Op, Role, Terminator, Type, Value,
};

use crate::rewrite::Copies;

/// An object whose making is in sight.
#[derive(Clone, Copy)]
struct Known<'f> {
    kind: ObjectId,
    fields: &'f [Value],
}

impl<'f> Known<'f> {
    fn of(function: &'f Function, definitions: &Definitions, mut value: Value) -> Option<Self> {
        loop {
            match *definitions.op(function, value)? {
                Op::CastRef(inner) => value = inner,
                Op::Alloc(kind, ref fields) => return Some(Self { kind, fields }),
                Op::StaticObject(kind) => return Some(Self { kind, fields: &[] }),
                _ => return None,
            }
        }
    }
}

/// Which parameters of which function are which kinds of object.
type Key = (FuncId, SmallVec<[(usize, ObjectId); 2]>);

/// The names that functions have, for no two may share one.
struct Names(FxHashSet<String>);

impl Names {
    fn new(module: &Module) -> Self {
        Self(module.functions.values().map(|function| function.name.clone()).collect())
    }

    fn for_copy(&mut self, module: &Module, (original, kinds): &Key) -> String {
        let objects: Vec<&str> = kinds.iter().map(|&(_, kind)| &*module.types.objects[kind].name).collect();
        let mut name = format!("{} for {}", module.functions[*original].name, objects.join(" and "));
        if self.0.contains(&name) {
            name = format!("{name} #{}", module.functions.len());
        }
        self.0.insert(name.clone());
        name
    }
}

/// Which parameter a dispatcher switches on, if that is the first thing that it does.
fn subject(function: &Function) -> Option<usize> {
    let Terminator::SwitchObject { object, .. } = function.blocks[Block::ENTRY].terminator else { return None };
    function.params().iter().position(|&param| param == object).filter(|_| function.role == Role::Dispatcher)
}

/// A dispatcher with a [`subject`], as it runs for one kind of object. It may have thousands of other arms, which are
/// not copied.
fn only_arm(dispatcher: &Function, kind: ObjectId) -> Function {
    let entry = &dispatcher.blocks[Block::ENTRY];
    let Terminator::SwitchObject { cases, default, .. } = &entry.terminator else { unreachable!("it has a subject") };
    let arm = cases.iter().find(|case| case.0 == kind).map_or(default, |case| &case.1);
    let mut blocks = IndexSet::from([arm.target]);
    let mut done = 0;
    while let Some(&block) = blocks.get_index(done) {
        blocks.extend(dispatcher.successors(block));
        done += 1;
    }
    let (params, insts) = (entry.params.clone(), entry.insts.clone());
    let start = BlockData { params, insts, terminator: Terminator::Jump(arm.clone()), ..*entry };
    let rest = blocks.into_iter().map(|block| (block, dispatcher.blocks[block].clone()));

    let params: Vec<Type> = entry.params.iter().map(|&param| dispatcher.ty(param)).collect();
    let empty = Function::new(dispatcher.name.clone(), dispatcher.span, dispatcher.role, &params, dispatcher.result);
    let mut function = Function { inlining: dispatcher.inlining, is_cold: dispatcher.is_cold, ..empty };
    let copies = Copies::of_parts(dispatcher, rest.chain([(Block::ENTRY, start)]).collect(), &mut function);
    let enter = Edge { target: copies.block(Block::ENTRY), args: function.params().into() };
    function.terminate(Block::ENTRY, Terminator::Jump(enter), entry.terminator_span);
    function
}
