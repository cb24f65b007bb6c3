//! Reads a function's blocks.

use cranelift_entity::EntityRef;
use tcc_diagnostics::Symbol;

use super::keywords::Keyword;
use super::lexer::{Cursor, Kind, PARENTHESES, Parsed};
use super::parse::Parser;
use crate::*;

/// Value and block numbers index tables, so a slip of the keyboard must not ask for a huge one.
const HIGHEST_NUMBER: usize = 1 << 24;

pub(super) fn parse_body(parser: &Parser, function: Function, mut lines: Vec<Cursor>) -> Parsed<Function> {
    let mut body = Body { parser, function };
    // Results first, as a field's name is read by its operand's type, and unnamed results take the numbers left over.
    let mut block = Block::ENTRY;
    let mut code = Vec::new();
    for line in &mut lines {
        if block_named(line.peek()).is_some() {
            block = body.block_head(line)?;
        } else {
            let result = (line.peek() == "%").then(|| body.definition(line)).transpose()?;
            result.map_or(Ok(()), |_| line.expect("="))?;
            code.push((block, result, line));
        }
    }
    for (block, result, line) in code {
        let word = line.word()?;
        if let Some(terminator) = body.terminator(word, line)? {
            body.function.terminate(block, terminator, line.span());
        } else {
            let result = result.unwrap_or_else(|| body.function.value_types.push(Type::Unit));
            let op = body.op(word, body.function.ty(result), line)?;
            body.function.blocks[block].insts.push(Inst { result, op, span: line.span() });
        }
        line.end()?;
    }
    Ok(body.function)
}

fn number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|&number| number < HIGHEST_NUMBER)
}

fn block_named(word: &str) -> Option<Block> {
    number(word.strip_prefix("bb")?).map(Block::new)
}

fn constant(line: &mut Cursor, ty: Type) -> Parsed<u64> {
    line.read("a constant", |text| match (text.strip_prefix("0x"), ty) {
        (Some(digits), _) => u64::from_str_radix(digits, 16).ok(),
        (_, Type::Bool) => text.parse::<bool>().ok().map(u64::from),
        (_, Type::Float64) => text.parse().ok().map(f64::to_bits),
        (_, Type::Float32) => text.parse().ok().map(|number: f32| number.to_bits().into()),
        (_, Type::Int(int)) => text.parse().ok().map(|number: i128| number as u64 & (u64::MAX >> (64 - int.bits))),
        _ => text.parse().ok(),
    })
}

fn symbol(line: &mut Cursor) -> Parsed<Symbol> {
    line.quoted().map(|text| Symbol::new(&text))
}

/// A field or case, by its number or as the first with its name.
fn member<'a>(line: &mut Cursor, mut names: impl Iterator<Item = &'a String>) -> Parsed<u32> {
    line.expect(".")?;
    line.read("a field or case", |text| text.parse().ok().or_else(|| Some(names.position(|name| name == text)? as u32)))
}

fn position(line: &mut Cursor) -> Parsed<Position> {
    if line.eat("tail") {
        return Ok(Position::Tail);
    }
    if !line.eat("before") {
        return Ok(Position::INNER);
    }
    if line.is_at(Kind::Quoted) {
        return Ok(Position::Before(Pending::Operation(symbol(line)?), line.span()));
    }
    let pending = match line.word()? {
        "defer" => Pending::Defer,
        "catch" => Pending::Catch,
        "conversion" => Pending::Conversion,
        "write_back" => Pending::WriteBack,
        "lent_local" => Pending::LentLocal,
        "lifetime" => Pending::Lifetime,
        _ => return Err(line.unknown("position")),
    };
    Ok(Position::Before(pending, line.span()))
}

struct Body<'p> {
    parser: &'p Parser,
    function: Function,
}

impl Body<'_> {
    fn block_head(&mut self, line: &mut Cursor) -> Parsed<Block> {
        let block = line.read("a block", block_named)?;
        while !self.function.blocks.is_valid(block) {
            self.function.add_block(&[]);
        }
        if line.peek() == "(" {
            self.function.blocks[block].params = line.list(PARENTHESES, |line| self.definition(line))?;
        }
        line.expect(":")?;
        line.end().map(|()| block)
    }

    /// `%1: Int`
    fn definition(&mut self, line: &mut Cursor) -> Parsed<Value> {
        line.expect("%")?;
        let value = Value::new(line.read("a value's number", number)?);
        line.expect(":")?;
        if line.eat("borrowed") {
            self.function.borrowed.insert(value);
        }
        while !self.function.value_types.is_valid(value) {
            self.function.value_types.push(Type::Unit);
        }
        self.function.value_types[value] = self.parser.ty(line)?;
        Ok(value)
    }

    fn value(&self, line: &mut Cursor) -> Parsed<Value> {
        line.expect("%")?;
        let value = Value::new(line.read("a value's number", number)?);
        if self.function.value_types.is_valid(value) { Ok(value) } else { Err(line.unknown("value")) }
    }

    /// A value after a comma.
    fn next(&self, line: &mut Cursor) -> Parsed<Value> {
        self.value(line.comma()?)
    }

    fn values(&self, line: &mut Cursor) -> Parsed<Values> {
        line.list(PARENTHESES, |line| self.value(line)).map(Values::from_vec)
    }

    fn member(&self, line: &mut Cursor, ty: Type) -> Parsed<u32> {
        let types = &self.parser.module.types;
        match ty {
            Type::Struct(id) => member(line, types.structs[id].fields.iter().map(|field| &field.name)),
            Type::Enum(id) => member(line, types.enums[id].cases.iter().map(|(name, _)| name)),
            _ => member(line, std::iter::empty()),
        }
    }

    /// `%1, .name`
    fn value_and_member(&self, line: &mut Cursor) -> Parsed<(Value, u32)> {
        let whole = self.value(line)?;
        Ok((whole, self.member(line.comma()?, self.function.ty(whole))?))
    }

    /// `%1, $Kind, .name`
    fn object_field(&self, line: &mut Cursor) -> Parsed<(Value, ObjectId, u32)> {
        let (object, kind) = (self.value(line)?, self.parser.object(line.comma()?)?);
        let names = self.parser.module.types.objects[kind].fields.iter().map(|field| &field.name);
        Ok((object, kind, member(line.comma()?, names)?))
    }

    fn op(&self, word: &str, ty: Type, line: &mut Cursor) -> Parsed<Op> {
        let parser = self.parser;
        if let Some(op) = UnaryOp::from_keyword(word) {
            return Ok(Op::Unary(op, self.value(line)?));
        } else if let Some(op) = BinaryOp::from_keyword(word) {
            return Ok(Op::Binary(op, self.value(line)?, self.next(line)?));
        } else if let Some(op) = Comparison::from_keyword(word) {
            return Ok(Op::Compare(op, self.value(line)?, self.next(line)?));
        } else if let Some(op) = Conversion::from_keyword(word) {
            return Ok(Op::Convert(op, self.value(line)?));
        } else if let Some(measure) = Measure::from_keyword(word) {
            return Ok(Op::Layout(measure, parser.ty(line)?));
        }
        Ok(match word {
            "const" => Op::Const(constant(line, ty)?),
            "zero" => Op::Zero,
            "select" => {
                Op::Select { condition: self.value(line)?, then: self.next(line)?, otherwise: self.next(line)? }
            }
            "check" => Op::Check(self.value(line)?, symbol(line.comma()?)?),
            "check_index" => Op::CheckIndex { index: self.value(line)?, count: self.next(line)? },
            "location" => Op::Location,
            "asserts_enabled" => Op::AssertsEnabled,
            "struct" => Op::Struct(self.values(line)?),
            "field" => self.value_and_member(line).map(|(whole, field)| Op::Field(whole, field))?,
            "case" => Op::Case(self.member(line, ty)?, self.next(line)?),
            "tag" => Op::Tag(self.value(line)?),
            "payload" => self.value_and_member(line).map(|(whole, case)| Op::Payload(whole, case))?,
            "alloc" => Op::Alloc(parser.object(line)?, self.values(line)?),
            "alloc_buffer" => Op::AllocBuffer(parser.object(line)?, self.next(line)?),
            "constant_buffer" => {
                let kind = parser.object(line)?;
                Op::ConstantBuffer(kind, line.list(PARENTHESES, |line| constant(line, Type::WORD))?.into())
            }
            "static_object" => Op::StaticObject(parser.object(line)?),
            "static_bytes" => Op::StaticBytes(parser.object(line)?, symbol(line.comma()?)?),
            "project" => self.object_field(line).map(|(object, kind, field)| Op::Project { object, kind, field })?,
            "cast_ref" => Op::CastRef(self.value(line)?),
            "make_weak" => Op::MakeWeak(self.value(line)?),
            "load_weak" => Op::LoadWeak(self.value(line)?),
            "slot" => Op::Slot(parser.ty(line)?),
            "global_address" => Op::GlobalAddress(parser.global(line)?),
            "object_field" => {
                self.object_field(line).map(|(object, kind, field)| Op::ObjectField { object, kind, field })?
            }
            "element" => {
                Op::Element { buffer: self.value(line)?, kind: parser.object(line.comma()?)?, index: self.next(line)? }
            }
            "struct_field" => {
                let base = self.value(line)?;
                let Type::Struct(id) = parser.ty(line.comma()?)? else { return Err(line.unknown("struct")) };
                Op::StructField { base, ty: id, field: self.member(line.comma()?, Type::Struct(id))? }
            }
            "offset" => {
                Op::Offset { base: self.value(line)?, stride: parser.ty(line.comma()?)?, index: self.next(line)? }
            }
            "load" => Op::Load(self.value(line)?),
            "take" => Op::Take(self.value(line)?),
            "store" | "init" => {
                let value = self.value(line)?;
                let address = line.expect("to").and_then(|()| self.value(line))?;
                if word == "store" { Op::Store { address, value } } else { Op::Init { address, value } }
            }
            "destroy" => Op::Destroy(self.value(line)?, parser.ty(line.comma()?)?),
            "is_unique" => Op::IsUnique(self.value(line)?),
            "begin_access" => Op::BeginAccess(self.value(line)?),
            "end_access" => Op::EndAccess(self.value(line)?),
            "call" => Op::Call { callee: parser.function(line)?, args: self.values(line)?, position: position(line)? },
            "keep_alive" => Op::KeepAlive(self.value(line)?),
            "end_lifetime" => Op::EndLifetime(self.value(line)?),
            "retain" => Op::Retain(self.value(line)?),
            "release" => Op::Release(self.value(line)?),
            "adopt" => {
                Op::Adopt { value: self.value(line)?, from: line.eat("from").then(|| self.value(line)).transpose()? }
            }
            "is_sole" => Op::IsSole(self.value(line)?),
            "vacate" => Op::Vacate(self.value(line)?),
            "refill" => Op::Refill {
                memory: self.value(line)?,
                kind: parser.object(line.comma()?)?,
                fields: self.values(line)?,
            },
            "free" => Op::Free(parser.object(line)?, self.next(line)?),
            _ => return Err(line.unknown("instruction")),
        })
    }

    fn edge(&self, line: &mut Cursor) -> Parsed<Edge> {
        let target = line.read("a block", block_named)?;
        if !self.function.blocks.is_valid(target) {
            return Err(line.unknown("block"));
        }
        Ok(Edge { target, args: if line.peek() == "(" { self.values(line)? } else { Values::new() } })
    }

    /// `, KEY: EDGE, ..., default EDGE`
    fn arms<K>(&self, line: &mut Cursor, key: impl Fn(&mut Cursor) -> Parsed<K>) -> Parsed<(Vec<(K, Edge)>, Edge)> {
        let mut cases = Vec::new();
        while !line.comma()?.eat("default") {
            let key = key(line)?;
            line.expect(":")?;
            cases.push((key, self.edge(line)?));
        }
        Ok((cases, self.edge(line)?))
    }

    fn terminator(&self, word: &str, line: &mut Cursor) -> Parsed<Option<Terminator>> {
        Ok(Some(match word {
            "jump" => Terminator::Jump(self.edge(line)?),
            "branch" => Terminator::Branch {
                condition: self.value(line)?,
                then: self.edge(line.comma()?)?,
                otherwise: self.edge(line.comma()?)?,
            },
            "switch" => {
                let value = self.value(line)?;
                let (cases, default) = self.arms(line, |line| constant(line, self.function.ty(value)))?;
                Terminator::Switch { value, cases, default }
            }
            "switch_object" => {
                let object = self.value(line)?;
                let (cases, default) = self.arms(line, |line| self.parser.object(line))?;
                Terminator::SwitchObject { object, cases, default }
            }
            "return" => Terminator::Return(self.value(line)?),
            "tail_call" => Terminator::TailCall { callee: self.parser.function(line)?, args: self.values(line)? },
            "trap" => Terminator::Trap(symbol(line)?),
            "unreachable" => Terminator::Unreachable,
            _ => return Ok(None),
        }))
    }
}
