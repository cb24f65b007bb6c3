//! Makes a function of each part.

use cranelift_entity::{EntitySet, SecondaryMap, packed_option::PackedOption};
use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::*;

use super::frame::{Cursor, Frame, escaping_slots};

/// The part that stays in the original function.
const HUB: usize = 0;

pub fn outline(module: &mut Module, id: FuncId, blocks: &[Vec<Block>], summaries: &Summaries) {
    let hub = empty_like(&module.functions[id]);
    let whole = std::mem::replace(&mut module.functions[id], hub);
    let mut ids = vec![id];
    for number in 1..blocks.len() {
        let name = format!("{} part {number}", whole.name);
        let part = Function::new(name, whole.span, Role::Part, &[Type::Address, Type::INT], Type::INT);
        ids.push(module.functions.push(Function { is_cold: whole.is_cold, ..part }));
    }
    let frame = module.types.structs.push(StructDef { name: format!("frame of {}", whole.name), fields: Vec::new() });

    let cfg = Cfg::new(&whole);
    let mut outliner = Outliner::new(&whole, &cfg, blocks, &ids, Frame::new(frame));
    outliner.shared.extend(escaping_slots(&module.types, &whole, &cfg, summaries));
    let frames: Vec<Value> =
        (0..ids.len()).map(|part| outliner.write(part, &mut module.functions[ids[part]])).collect();
    // Only now is it known what each part must leave in the frame.
    for (part, frame) in frames.into_iter().enumerate() {
        blocks[part].iter().for_each(|&block| outliner.share(&mut module.functions[ids[part]], frame, block));
    }
    outliner.frame.finish(&mut module.types);
}

/// A function with the same name, signature and conventions, and no code.
fn empty_like(whole: &Function) -> Function {
    let params: Vec<Type> = whole.params().iter().map(|&param| whole.ty(param)).collect();
    let empty = Function::new(whole.name.clone(), whole.span, whole.role, &params, whole.result);
    let borrowed = (0..params.len()).filter(|&index| whole.borrows(index)).map(|index| empty.params()[index]).collect();
    Function { linkage: whole.linkage, is_tailrec: whole.is_tailrec, is_cold: whole.is_cold, borrowed, ..empty }
}

struct Outliner<'a> {
    whole: &'a Function,
    definitions: Definitions,
    blocks: &'a [Vec<Block>],
    ids: &'a [FuncId],
    part_of: SecondaryMap<Block, usize>,
    /// The number by which other parts ask for a block.
    entrances: FxHashMap<Block, u64>,
    frame: Frame,
    /// The values and variables that are wanted from the frame.
    shared: EntitySet<Value>,
    /// What each block and value has become, in its own part.
    new_blocks: SecondaryMap<Block, PackedOption<Block>>,
    new_values: SecondaryMap<Value, PackedOption<Value>>,
}

/// What is known of the part being written.
struct Part {
    number: usize,
    dominators: Dominators,
    loops: Loops,
    /// What each block has already taken from the frame.
    fetched: FxHashMap<(Block, Value), Value>,
    /// And what has been loaded before each loop.
    hoisted: FxHashMap<(LoopId, Value), Value>,
}

impl<'a> Outliner<'a> {
    fn new(whole: &'a Function, cfg: &Cfg, blocks: &'a [Vec<Block>], ids: &'a [FuncId], frame: Frame) -> Self {
        let mut part_of = SecondaryMap::new();
        for (part, blocks) in blocks.iter().enumerate() {
            blocks.iter().for_each(|&block| part_of[block] = part);
        }
        let is_entrance = |&block: &Block| {
            block == Block::ENTRY || cfg.predecessors(block).iter().any(|&from| part_of[from] != part_of[block])
        };
        let entrances = blocks.iter().flat_map(|blocks| blocks.iter().copied().filter(is_entrance).zip(0..)).collect();
        let (shared, new_blocks, new_values) = Default::default();
        let definitions = Definitions::new(whole, cfg);
        Self { whole, definitions, blocks, ids, part_of, entrances, frame, shared, new_blocks, new_values }
    }

    fn new_block(&self, block: Block) -> Block {
        self.new_blocks[block].expect("its part has been started")
    }

    fn new_value(&self, value: Value) -> Value {
        self.new_values[value].expect("its part has been started")
    }

    /// Writes a part, and gives the frame's address there.
    fn write(&mut self, number: usize, function: &mut Function) -> Value {
        let (whole, blocks) = (self.whole, &self.blocks[number]);
        for &block in blocks {
            let copy = function.add_block(&self.param_types(block));
            self.new_blocks[block] = copy.into();
            for (&param, &new) in whole.blocks[block].params.iter().zip(&function.blocks[copy].params) {
                self.new_values[param] = new.into();
            }
            for inst in &whole.blocks[block].insts {
                self.new_values[inst.result] = function.value_types.push(whole.ty(inst.result)).into();
            }
        }
        let (frame, entrance) = match number {
            HUB => self.call_first_part(function),
            _ => (function.params()[0], function.params()[1]),
        };
        let cursor = &mut Cursor { function, frame, block: Block::ENTRY, span: whole.span };
        self.write_entrances(cursor, number, entrance);
        self.write_edges(cursor, number);

        let cfg = Cfg::new(cursor.function);
        let dominators = Dominators::new(cursor.function, &cfg);
        let (fetched, hoisted) = Default::default();
        let part = &mut Part { number, loops: Loops::new(&cfg, &dominators), dominators, fetched, hoisted };
        blocks.iter().for_each(|&block| self.write_code(cursor, part, block));
        frame
    }

    fn param_types(&self, block: Block) -> Vec<Type> {
        self.whole.blocks[block].params.iter().map(|&param| self.whole.ty(param)).collect()
    }

    /// Gives the frame, and the number of the exit that the parts come to.
    fn call_first_part(&mut self, function: &mut Function) -> (Value, Value) {
        let span = self.whole.span;
        let frame = function.append(Block::ENTRY, Op::Slot(Type::Struct(self.frame.ty)), Type::Address, span);
        let cursor = &mut Cursor { function, frame, block: Block::ENTRY, span };
        let args = [frame, self.pass_params(cursor, Block::ENTRY)].into_iter().collect();
        let call = Op::Call { callee: self.ids[self.part_of[Block::ENTRY]], args, position: Position::INNER };
        (frame, cursor.emit(call, Type::INT))
    }

    /// Hands the current block's parameters to a block of another part, and gives that block's number.
    fn pass_params(&mut self, cursor: &mut Cursor, target: Block) -> Value {
        let values = cursor.function.blocks[cursor.block].params.clone();
        for (&param, value) in self.whole.blocks[target].params.iter().zip(values) {
            self.frame.store(cursor, param, value);
        }
        cursor.emit(Op::Const(self.entrances[&target]), Type::INT)
    }

    fn write_entrances(&mut self, cursor: &mut Cursor, part: usize, number: Value) {
        let mut cases: Vec<(u64, Edge)> = Vec::new();
        for &block in &self.blocks[part] {
            let Some(&number) = self.entrances.get(&block) else { continue };
            cursor.block = cursor.function.add_block(&[]);
            let params = self.whole.blocks[block].params.iter();
            let args = params.map(|&param| self.frame.load(cursor, param, self.whole.ty(param))).collect();
            let jump = Terminator::Jump(Edge { target: self.new_block(block), args });
            cursor.function.terminate(cursor.block, jump, Span::NONE);
            cases.push((number, cursor.block.into()));
        }
        let choice = match cases.pop() {
            Some((_, only)) if cases.is_empty() => Terminator::Jump(only),
            Some((_, default)) => Terminator::Switch { value: number, cases, default },
            None => Terminator::Unreachable,
        };
        cursor.function.terminate(Block::ENTRY, choice, Span::NONE);
    }

    /// Copies the terminators, for now with the original's values.
    fn write_edges(&mut self, cursor: &mut Cursor, part: usize) {
        let mut ways_out = FxHashMap::default();
        for &block in &self.blocks[part] {
            let data = &self.whole.blocks[block];
            let mut terminator = data.terminator.clone();
            for Edge { target, .. } in terminator.edges_mut() {
                *target = match self.part_of[*target] == part {
                    true => self.new_block(*target),
                    false => *ways_out.entry(*target).or_insert_with(|| self.write_way_out(cursor, *target)),
                };
            }
            cursor.function.terminate(self.new_block(block), terminator, data.terminator_span);
        }
    }

    /// A block that stands for one of another part.
    fn write_way_out(&mut self, cursor: &mut Cursor, target: Block) -> Block {
        cursor.block = cursor.function.add_block(&self.param_types(target));
        let number = self.pass_params(cursor, target);
        let terminator = match self.part_of[target] {
            HUB => Terminator::Return(number),
            part => Terminator::TailCall { callee: self.ids[part], args: [cursor.frame, number].into_iter().collect() },
        };
        cursor.function.terminate(cursor.block, terminator, Span::NONE);
        cursor.block
    }

    fn write_code(&mut self, cursor: &mut Cursor, part: &mut Part, block: Block) {
        cursor.block = self.new_block(block);
        for inst in &self.whole.blocks[block].insts {
            cursor.span = inst.span;
            let op = self.translate(cursor, part, &inst.op);
            cursor.push(Inst { result: self.new_value(inst.result), op, span: inst.span });
        }
        let mut terminator = cursor.function.blocks[cursor.block].terminator.clone();
        terminator.for_each_value_mut(|value| *value = self.operand(cursor, part, *value));
        cursor.function.blocks[cursor.block].terminator = terminator;
    }

    fn translate(&mut self, cursor: &mut Cursor, part: &mut Part, op: &Op) -> Op {
        let mut op = op.clone();
        op.for_each_operand_mut(|value| *value = self.operand(cursor, part, *value));
        op
    }

    /// What stands for one of the original's values at the cursor.
    fn operand(&mut self, cursor: &mut Cursor, part: &mut Part, value: Value) -> Value {
        let home = self.definitions.block(value).expect("a value in use is defined");
        let is_foreign = self.part_of[home] != part.number;
        // Even within its part, a definition may be reached only by way of another.
        if !is_foreign && part.dominators.dominates(self.new_block(home), cursor.block) {
            return self.new_value(value);
        }
        if let Some(&fetched) = part.fetched.get(&(cursor.block, value)) {
            return fetched;
        }
        let ty = self.whole.ty(value);
        let fetched = match self.definitions.op(self.whole, value) {
            _ if ty == Type::Unit => cursor.emit(Op::Zero, ty),
            Some(&Op::Slot(held)) => {
                self.shared.insert(value);
                cursor.emit(self.frame.address(cursor.frame, value, held), ty)
            }
            Some(op) if is_remade(op) => {
                let op = self.translate(cursor, part, op);
                cursor.emit(op, ty)
            }
            _ => {
                self.shared.insert(value);
                // Another part's value cannot change while this one runs, so it is loaded before any loop.
                if let Some(id) = part.loops.around(cursor.block).last().filter(|_| is_foreign) {
                    let block = part.dominators.parent(part.loops[id].header).expect("nothing jumps to the entry");
                    let before = &mut Cursor { function: cursor.function, block, ..*cursor };
                    return *part.hoisted.entry((id, value)).or_insert_with(|| self.frame.load(before, value, ty));
                }
                self.frame.load(cursor, value, ty)
            }
        };
        part.fetched.insert((cursor.block, value), fetched);
        fetched
    }

    /// Moves a block's shared variables into the frame, and stores its shared values there as they are defined.
    fn share(&mut self, function: &mut Function, frame: Value, block: Block) {
        let data = &self.whole.blocks[block];
        let shared = data.definitions().filter(|&value| self.shared.contains(value));
        let originals: FxHashMap<Value, Value> = shared.map(|value| (self.new_value(value), value)).collect();
        if originals.is_empty() {
            return;
        }
        let cursor = &mut Cursor { function, frame, block: self.new_block(block), span: Span::NONE };
        let insts = std::mem::take(&mut cursor.function.blocks[cursor.block].insts);
        for &param in data.params.iter().filter(|&&param| self.shared.contains(param)) {
            self.frame.store(cursor, param, self.new_values[param].expect("its part has been written"));
        }
        for inst in insts {
            let (result, span) = (inst.result, inst.span);
            cursor.span = span;
            match (originals.get(&result), &inst.op) {
                (Some(&slot), &Op::Slot(ty)) => {
                    cursor.push(Inst { result, op: self.frame.address(frame, slot, ty), span });
                    let empty = cursor.emit(Op::Zero, ty);
                    cursor.emit(Op::Init { address: result, value: empty }, Type::Unit);
                }
                (Some(&original), _) => {
                    cursor.push(inst);
                    self.frame.store(cursor, original, result);
                }
                (None, _) => cursor.push(inst),
            }
        }
    }
}

/// Whether it is made again where it is needed: a constant, or an address that the back end must be able to trace.
fn is_remade(op: &Op) -> bool {
    op.is_place() || matches!(op, Op::Const(_) | Op::Zero | Op::StaticObject(_) | Op::StaticBytes(..) | Op::Layout(..))
}
