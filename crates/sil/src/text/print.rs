//! Writes SIL as text.

use std::borrow::Cow;

use cranelift_entity::{EntityRef, SecondaryMap};
use tcc_diagnostics::Span;

use super::keywords::{Keyword, SCALARS};
use super::names::{quote, spell, spell_apart};
use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The functions that the user wrote.
    User,
    /// Every type, global and function. This form reads back.
    All,
}

/// A line of text, and the source that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub span: Span,
}

pub fn print(module: &Module, scope: Scope) -> String {
    let printer = Printer::new(module);
    let mut paragraphs = Vec::new();
    if scope == Scope::All {
        paragraphs.push(printer.declarations());
    }
    for (id, function) in module.live_functions() {
        if scope == Scope::All || (function.has_body() && function.span.is_user()) {
            paragraphs.push(printer.function(id).into_iter().map(|line| line.text).collect());
        }
    }
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

/// Holds the spelling of a module's names, so that its functions can be printed one at a time.
pub struct Printer<'m> {
    module: &'m Module,
    /// Structs, and then enums.
    aggregates: Vec<Cow<'m, str>>,
    families: Vec<Cow<'m, str>>,
    objects: Vec<Cow<'m, str>>,
    globals: Vec<Cow<'m, str>>,
    functions: Vec<Cow<'m, str>>,
}

fn list<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

fn values(values: &[Value]) -> String {
    list(values, Value::to_string)
}

fn braces(inside: &str) -> String {
    if inside.is_empty() { "{}".to_owned() } else { format!("{{ {inside} }}") }
}

/// A field or case, by name if that tells it from the others.
fn member<'a>(names: impl Iterator<Item = &'a String> + Clone, index: u32) -> String {
    let is_clear =
        |name: &&String| spell(name) == **name && !names.clone().take(index as usize).any(|earlier| earlier == *name);
    names.clone().nth(index as usize).filter(is_clear).map_or_else(|| format!(".{index}"), |name| format!(".{name}"))
}

fn field(fields: &[FieldDef], index: u32) -> String {
    member(fields.iter().map(|field| &field.name), index)
}

fn edge(edge: &Edge) -> String {
    if edge.args.is_empty() { edge.target.to_string() } else { format!("{}({})", edge.target, values(&edge.args)) }
}

fn constant(bits: u64, ty: Type) -> String {
    let finite = |number: f64, text: String| if number.is_finite() { text } else { format!("{bits:#x}") };
    match ty {
        Type::Bool => (bits != 0).to_string(),
        Type::Int(IntType { bits: width, is_signed: true }) => {
            ((bits << (64 - width)).cast_signed() >> (64 - width)).to_string()
        }
        Type::Float64 => finite(f64::from_bits(bits), format!("{:?}", f64::from_bits(bits))),
        Type::Float32 => finite(f32::from_bits(bits as u32).into(), format!("{:?}", f32::from_bits(bits as u32))),
        _ if bits > u64::from(u32::MAX) => format!("{bits:#x}"),
        _ => bits.to_string(),
    }
}

fn position(position: Position) -> String {
    let pending = match position {
        Position::Tail => return " tail".to_owned(),
        Position::Before(Pending::MoreCode, _) => return String::new(),
        Position::Before(Pending::Operation(name), _) => &quote(&name),
        Position::Before(Pending::Defer, _) => "defer",
        Position::Before(Pending::Catch, _) => "catch",
        Position::Before(Pending::Conversion, _) => "conversion",
        Position::Before(Pending::WriteBack, _) => "write_back",
        Position::Before(Pending::LentLocal, _) => "lent_local",
        Position::Before(Pending::Lifetime, _) => "lifetime",
    };
    format!(" before {pending}")
}

impl<'m> Printer<'m> {
    pub fn new(module: &'m Module) -> Self {
        let types = &module.types;
        let enums = types.enums.values().map(|def| &def.name);
        Self {
            module,
            aggregates: spell_apart(types.structs.values().map(|def| &def.name).chain(enums)),
            families: spell_apart(types.families.values().map(|def| &def.name)),
            objects: spell_apart(types.objects.values().map(|def| &def.name)),
            globals: spell_apart(module.globals.values().map(|global| &global.name)),
            functions: spell_apart(module.functions.values().map(|function| &function.name)),
        }
    }

    pub fn function(&self, id: FuncId) -> Vec<Line> {
        let function = &self.module.functions[id];
        let (attributes, name, result) = (self.attributes(id), self.callee(id), self.ty(function.result));
        if !function.has_body() {
            let params = list(function.params(), |&param| self.ty(function.ty(param)));
            return vec![Line { text: format!("func {attributes}{name}({params}) -> {result}"), span: function.span }];
        }

        let mut lines = vec![Line { text: format!("func {attributes}{name} -> {result} {{"), span: function.span }];
        let cfg = Cfg::new(function);
        let uses = use_counts(function, &cfg);
        for &block in cfg.order() {
            let data = &function.blocks[block];
            let params = list(&data.params, |param| {
                let convention = if function.borrowed.contains(param) { "borrowed " } else { "" };
                format!("{param}: {convention}{}", self.ty(function.ty(*param)))
            });
            let text = if params.is_empty() { format!("{block}:") } else { format!("{block}({params}):") };
            lines.push(Line { text, span: Span::NONE });
            lines.extend(data.insts.iter().map(|inst| self.line(function, inst, &uses)));
            let text = format!("  {}", self.terminator(function, &data.terminator));
            lines.push(Line { text, span: data.terminator_span });
        }
        lines.push(Line { text: "}".to_owned(), span: Span::NONE });
        lines
    }

    fn attributes(&self, id: FuncId) -> String {
        let function = &self.module.functions[id];
        let attributes = [
            (self.module.main == Some(id), "main"),
            (function.linkage == Linkage::Exported, "exported"),
            (function.linkage == Linkage::External { is_pure: false }, "external"),
            (function.linkage == Linkage::External { is_pure: true }, "pure"),
            (function.role != Role::Declared, function.role.keyword()),
            (function.inlining != Inlining::Default, function.inlining.keyword()),
            (function.is_tailrec, "tailrec"),
            (function.is_cold, "cold"),
            (function.has_body() && !function.span.is_user(), "library"),
        ];
        attributes.iter().filter(|(applies, _)| *applies).map(|(_, word)| format!("[{word}] ")).collect()
    }

    fn declarations(&self) -> Vec<String> {
        let types = &self.module.types;
        let mut lines = Vec::from_iter(self.module.is_lowered.then(|| "lowered".to_owned()));
        for (id, def) in &types.structs {
            lines.push(format!("struct {} {}", self.ty(Type::Struct(id)), self.fields(&def.fields)));
        }
        for (id, def) in &types.enums {
            let cases = list(&def.cases, |(name, payload)| match payload {
                Type::Unit => spell(name).into_owned(),
                _ => format!("{}: {}", spell(name), self.ty(*payload)),
            });
            let attribute = if def.is_outcome { "[outcome] " } else { "" };
            lines.push(format!("enum {} {attribute}{}", self.ty(Type::Enum(id)), braces(&cases)));
        }
        for (id, def) in &types.families {
            let objects = list(&def.objects, |&object| self.object(object));
            lines.push(format!("family {} {}", self.ty(Type::Ref(id)), braces(&objects)));
        }
        lines.extend(types.objects.iter().map(|(id, def)| self.object_declaration(id, def)));
        for (id, global) in &self.module.globals {
            let keyword = if global.is_constant { "let" } else { "var" };
            lines.push(format!("{keyword} @{}: {}", self.globals[id.index()], self.ty(global.ty)));
        }
        lines
    }

    fn object_declaration(&self, id: ObjectId, def: &ObjectDef) -> String {
        let name = self.object(id);
        let head = match def.kind {
            ObjectKind::Class => format!("class {name}"),
            ObjectKind::Variable => format!("variable {name}"),
            ObjectKind::Closure => format!("closure {name}"),
            ObjectKind::Cell => format!("cell {name}"),
            ObjectKind::Buffer(element) => format!("buffer {name} of {}", self.ty(element)),
        };
        let words = [
            Some(head),
            Some(self.fields(&def.fields)),
            def.base.map(|base| format!("base {}", self.object(base))),
            def.deinit.map(|deinit| format!("deinit {}", self.callee(deinit))),
            def.is_weakly_referenced.then(|| "weak".to_owned()),
            def.has_observed_count.then(|| "observed".to_owned()),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn fields(&self, fields: &[FieldDef]) -> String {
        braces(&list(fields, |field| {
            format!("{}{}: {}", if field.is_constant { "let " } else { "" }, spell(&field.name), self.ty(field.ty))
        }))
    }

    pub fn ty(&self, ty: Type) -> String {
        match ty {
            Type::Ref(id) => format!("&{}", self.families[id.index()]),
            Type::Struct(id) => self.aggregates[id.index()].to_string(),
            Type::Enum(id) => self.aggregates[self.module.types.structs.len() + id.index()].to_string(),
            _ => SCALARS.iter().find(|(scalar, _)| *scalar == ty).map_or("?", |(_, name)| name).to_owned(),
        }
    }

    fn object(&self, id: ObjectId) -> String {
        format!("${}", self.objects[id.index()])
    }

    fn callee(&self, id: FuncId) -> String {
        format!("@{}", self.functions[id.index()])
    }

    /// A field or case of the type. Code that does not verify must print too, so this takes any type.
    fn member(&self, ty: Type, index: u32) -> String {
        match ty {
            Type::Struct(id) => field(&self.module.types.structs[id].fields, index),
            Type::Enum(id) => member(self.module.types.enums[id].cases.iter().map(|(name, _)| name), index),
            _ => format!(".{index}"),
        }
    }

    fn object_field(&self, kind: ObjectId, index: u32) -> String {
        format!("{}, {}", self.object(kind), field(&self.module.types.objects[kind].fields, index))
    }

    fn line(&self, function: &Function, inst: &Inst, uses: &SecondaryMap<Value, u32>) -> Line {
        let (ty, op) = (function.ty(inst.result), self.op(function, inst));
        let text = match ty {
            Type::Unit if uses[inst.result] == 0 => format!("  {op}"),
            _ => format!("  {}: {} = {op}", inst.result, self.ty(ty)),
        };
        Line { text, span: inst.span }
    }

    pub(crate) fn op(&self, function: &Function, inst: &Inst) -> String {
        let ty = function.ty(inst.result);
        match &inst.op {
            Op::Const(bits) => format!("const {}", constant(*bits, ty)),
            Op::Zero => "zero".to_owned(),
            Op::Unary(op, a) => format!("{} {a}", op.keyword()),
            Op::Binary(op, a, b) => format!("{} {a}, {b}", op.keyword()),
            Op::Compare(op, a, b) => format!("{} {a}, {b}", op.keyword()),
            Op::Convert(op, a) => format!("{} {a}", op.keyword()),
            Op::Select { condition, then, otherwise } => format!("select {condition}, {then}, {otherwise}"),
            Op::Check(condition, message) => format!("check {condition}, {}", quote(message)),
            Op::CheckIndex { index, count } => format!("check_index {index}, {count}"),
            Op::Location => "location".to_owned(),
            Op::AssertsEnabled => "asserts_enabled".to_owned(),
            Op::Layout(measure, ty) => format!("{} {}", measure.keyword(), self.ty(*ty)),
            Op::Struct(fields) => format!("struct ({})", values(fields)),
            Op::Field(whole, index) => format!("field {whole}, {}", self.member(function.ty(*whole), *index)),
            Op::Case(index, payload) => format!("case {}, {payload}", self.member(ty, *index)),
            Op::Tag(value) => format!("tag {value}"),
            Op::Payload(whole, index) => format!("payload {whole}, {}", self.member(function.ty(*whole), *index)),
            Op::Alloc(kind, fields) => format!("alloc {}({})", self.object(*kind), values(fields)),
            Op::AllocBuffer(kind, capacity) => format!("alloc_buffer {}, {capacity}", self.object(*kind)),
            Op::ConstantBuffer(kind, words) => {
                format!(
                    "constant_buffer {}({})",
                    self.object(*kind),
                    list(words.iter(), |&word| constant(word, Type::WORD))
                )
            }
            Op::StaticObject(kind) => format!("static_object {}", self.object(*kind)),
            Op::StaticBytes(kind, text) => format!("static_bytes {}, {}", self.object(*kind), quote(text)),
            Op::Project { object, kind, field } => format!("project {object}, {}", self.object_field(*kind, *field)),
            Op::CastRef(value) => format!("cast_ref {value}"),
            Op::MakeWeak(value) => format!("make_weak {value}"),
            Op::LoadWeak(value) => format!("load_weak {value}"),
            Op::Slot(ty) => format!("slot {}", self.ty(*ty)),
            Op::GlobalAddress(global) => format!("global_address @{}", self.globals[global.index()]),
            Op::ObjectField { object, kind, field } => {
                format!("object_field {object}, {}", self.object_field(*kind, *field))
            }
            Op::Element { buffer, kind, index } => format!("element {buffer}, {}, {index}", self.object(*kind)),
            Op::StructField { base, ty, field } => {
                format!(
                    "struct_field {base}, {}, {}",
                    self.ty(Type::Struct(*ty)),
                    self.member(Type::Struct(*ty), *field)
                )
            }
            Op::Offset { base, stride, index } => format!("offset {base}, {}, {index}", self.ty(*stride)),
            Op::Load(address) => format!("load {address}"),
            Op::Take(address) => format!("take {address}"),
            Op::Store { address, value } => format!("store {value} to {address}"),
            Op::Init { address, value } => format!("init {value} to {address}"),
            Op::Destroy(address, ty) => format!("destroy {address}, {}", self.ty(*ty)),
            Op::IsUnique(address) => format!("is_unique {address}"),
            Op::BeginAccess(address) => format!("begin_access {address}"),
            Op::EndAccess(address) => format!("end_access {address}"),
            Op::Call { callee, args, position: at } => {
                format!("call {}({}){}", self.callee(*callee), values(args), position(*at))
            }
            Op::KeepAlive(value) => format!("keep_alive {value}"),
            Op::EndLifetime(value) => format!("end_lifetime {value}"),
            Op::Retain(value) => format!("retain {value}"),
            Op::Release(value) => format!("release {value}"),
            Op::Adopt { value, from: None } => format!("adopt {value}"),
            Op::Adopt { value, from: Some(from) } => format!("adopt {value} from {from}"),
            Op::IsSole(object) => format!("is_sole {object}"),
            Op::Vacate(object) => format!("vacate {object}"),
            Op::Refill { memory, kind, fields } => {
                format!("refill {memory}, {}({})", self.object(*kind), values(fields))
            }
            Op::Free(kind, memory) => format!("free {}, {memory}", self.object(*kind)),
        }
    }

    pub(crate) fn terminator(&self, function: &Function, terminator: &Terminator) -> String {
        let arms = |cases: String, default: &Edge| {
            format!("{cases}{}default {}", if cases.is_empty() { "" } else { ", " }, edge(default))
        };
        match terminator {
            Terminator::Jump(to) => format!("jump {}", edge(to)),
            Terminator::Branch { condition, then, otherwise } => {
                format!("branch {condition}, {}, {}", edge(then), edge(otherwise))
            }
            Terminator::Switch { value, cases, default } => {
                let cases = list(cases, |(bits, to)| format!("{}: {}", constant(*bits, function.ty(*value)), edge(to)));
                format!("switch {value}, {}", arms(cases, default))
            }
            Terminator::SwitchObject { object, cases, default } => {
                let cases = list(cases, |(kind, to)| format!("{}: {}", self.object(*kind), edge(to)));
                format!("switch_object {object}, {}", arms(cases, default))
            }
            Terminator::Return(value) => format!("return {value}"),
            Terminator::TailCall { callee, args } => format!("tail_call {}({})", self.callee(*callee), values(args)),
            Terminator::Trap(message) => format!("trap {}", quote(message)),
            Terminator::Unreachable => "unreachable".to_owned(),
        }
    }
}
