//! The passes that take dispatch and allocation out of code that uses classes, protocols and closures.

pub mod constructor_calls;
pub mod costs;
pub mod devirtualize;
pub mod promote;
pub mod specialize;

use indexmap::IndexSet;
use tcc_sil::{Block, Definitions, Edge, Function, ObjectId, Op, Role, Terminator, Type, Value};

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
    blocks.insert(Block::ENTRY);

    let params: Vec<Type> = entry.params.iter().map(|&param| dispatcher.ty(param)).collect();
    let empty = Function::new(dispatcher.name.clone(), dispatcher.span, dispatcher.role, &params, dispatcher.result);
    let mut function = Function { inlining: dispatcher.inlining, is_cold: dispatcher.is_cold, ..empty };
    let copies = Copies::across(dispatcher, &Vec::from_iter(blocks), &mut function);
    let start = Edge { target: copies.block(Block::ENTRY), args: function.params().into() };
    let onward =
        Edge { target: copies.block(arm.target), args: arm.args.iter().map(|&arg| copies.value(arg)).collect() };
    function.blocks[start.target].terminator = Terminator::Jump(onward);
    function.terminate(Block::ENTRY, Terminator::Jump(start), entry.terminator_span);
    function
}
