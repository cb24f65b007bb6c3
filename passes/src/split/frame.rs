//! The memory that the parts of a function share.

use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::{Block, Cfg, FieldDef, Function, Inst, Op, Places, Root, StructId, Summaries, Type, Types, Value};

/// A struct with a field for each value that goes from part to part, and for each variable that outlasts its part.
pub struct Frame {
    pub ty: StructId,
    fields: Vec<FieldDef>,
    /// By the value of the original function.
    numbers: FxHashMap<Value, u32>,
}

impl Frame {
    pub fn new(ty: StructId) -> Self {
        Self { ty, fields: Vec::new(), numbers: FxHashMap::default() }
    }

    /// The address of the field for a value or variable, which is added if it is new.
    pub fn address(&mut self, base: Value, original: Value, ty: Type) -> Op {
        let field = *self.numbers.entry(original).or_insert_with(|| {
            self.fields.push(FieldDef { name: self.fields.len().to_string(), ty, is_constant: false });
            self.fields.len() as u32 - 1
        });
        Op::StructField { base, ty: self.ty, field }
    }

    pub fn load(&mut self, part: &mut Cursor, original: Value, ty: Type) -> Value {
        let address = part.emit(self.address(part.frame, original, ty), Type::Address);
        part.emit(Op::Load(address), ty)
    }

    pub fn store(&mut self, part: &mut Cursor, original: Value, value: Value) {
        let address = part.emit(self.address(part.frame, original, part.function.ty(value)), Type::Address);
        part.emit(Op::Init { address, value }, Type::Unit);
    }

    pub fn finish(self, types: &mut Types) {
        types.structs[self.ty].fields = self.fields;
    }
}

/// The end of a block of a part.
pub struct Cursor<'a> {
    pub function: &'a mut Function,
    /// The frame's address there.
    pub frame: Value,
    pub block: Block,
    pub span: Span,
}

impl Cursor<'_> {
    pub fn emit(&mut self, op: Op, ty: Type) -> Value {
        self.function.append(self.block, op, ty, self.span)
    }

    pub fn push(&mut self, inst: Inst) {
        self.function.blocks[self.block].insts.push(inst);
    }
}

/// The variables whose addresses may be used where nothing shows whose they are.
pub fn escaping_slots(types: &Types, function: &Function, cfg: &Cfg, summaries: &Summaries) -> Vec<Value> {
    let places = Places::new(types, function, cfg);
    let mut slots = Vec::new();
    let mut escape = |address| {
        if let Root::Slot(slot) = places.root(address) {
            slots.push(slot);
        }
    };
    for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
        data.for_each_kept_address(function, &mut escape);
        for inst in &data.insts {
            if let Op::Offset { base, .. } = inst.op {
                escape(base);
            }
        }
        for (callee, args) in data.calls() {
            let is_kept = |&(index, _): &(usize, &Value)| summaries.keeps_address(callee, index);
            args.iter().enumerate().filter(is_kept).for_each(|(_, &arg)| escape(arg));
        }
    }
    slots
}
