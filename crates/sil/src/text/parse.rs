//! Reads a module's declarations. Names may be used before they are declared, so all are gathered first.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use tcc_diagnostics::{Diagnostic, FileId, Span};

use super::keywords::{Keyword, scalar_named};
use super::lexer::{BRACES, Cursor, Kind, PARENTHESES, Parsed};
use super::parse_code::parse_body;
use crate::*;

/// Each instruction's span is its line of the file. Values and blocks keep their numbers. The result is not verified.
pub fn parse(text: &str, file: FileId) -> Result<Module, Diagnostic> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split('\n') {
        lines.extend(Cursor::new(line, Span { file, start, end: start })?);
        start += line.len() as u32 + 1;
    }

    // A function's body is the lines between its head and a closing brace.
    let mut items: Vec<(Cursor, Vec<Cursor>)> = Vec::new();
    let mut lines = lines.into_iter().peekable();
    while let Some(head) = lines.next() {
        let has_body = head.peek() == "func" && lines.peek().is_some_and(|line| line.peek() == "bb0");
        let body = if has_body { lines.by_ref().take_while(|line| line.peek() != "}").collect() } else { Vec::new() };
        items.push((head, body));
    }

    let mut parser = Parser::default();
    for (head, _) in &items {
        parser.declare(&mut head.clone())?;
    }
    for (head, _) in &mut items {
        parser.define(head)?;
        head.end()?;
    }
    let bodies = items.into_iter().filter(|(head, _)| head.first() == "func").map(|(_, body)| body);
    for (index, body) in bodies.enumerate().filter(|(_, body)| !body.is_empty()) {
        let id = FuncId::new(index);
        parser.module.functions[id] = parse_body(&parser, parser.module.functions[id].clone(), body)?;
    }
    Ok(parser.module)
}

#[derive(Default)]
pub(super) struct Parser {
    pub module: Module,
    aggregates: Namespace<Type>,
    families: Namespace<FamilyId>,
    objects: Namespace<ObjectId>,
    globals: Namespace<GlobalId>,
    functions: Namespace<FuncId>,
    struct_count: usize,
    enum_count: usize,
}

struct Namespace<T>(FxHashMap<String, T>);

impl<T> Default for Namespace<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Copy> Namespace<T> {
    fn insert(&mut self, name: String, entry: T, span: Span) -> Parsed<()> {
        self.0.insert(name, entry).map_or(Ok(()), |_| Err(Diagnostic::error(span, "this name is already declared")))
    }

    fn find(&self, line: &mut Cursor, what: &str) -> Parsed<T> {
        self.0.get(&line.name()?).copied().ok_or_else(|| line.unknown(what))
    }
}

impl<T: EntityRef> Namespace<T> {
    fn declare_next(&mut self, line: &mut Cursor, sigil: &str) -> Parsed<()> {
        self.insert(line.marked_name(sigil)?, T::new(self.0.len()), line.span())
    }
}

fn attributes<'t>(line: &mut Cursor<'t>) -> Parsed<Vec<&'t str>> {
    let mut words = Vec::new();
    while line.peek() == "[" {
        words.extend(line.list(["[", "]"], Cursor::word)?);
    }
    Ok(words)
}

impl Parser {
    fn declare(&mut self, line: &mut Cursor) -> Parsed<()> {
        match line.word()? {
            "lowered" => Ok(()),
            "struct" => {
                self.struct_count += 1;
                self.aggregates.insert(line.name()?, Type::Struct(StructId::new(self.struct_count - 1)), line.span())
            }
            "enum" => {
                self.enum_count += 1;
                self.aggregates.insert(line.name()?, Type::Enum(EnumId::new(self.enum_count - 1)), line.span())
            }
            "family" => self.families.declare_next(line, "&"),
            "class" | "variable" | "closure" | "cell" | "buffer" => self.objects.declare_next(line, "$"),
            "let" | "var" => self.globals.declare_next(line, "@"),
            "func" => attributes(line).and_then(|_| self.functions.declare_next(line, "@")),
            _ => Err(line.unknown("declaration")),
        }
    }

    fn define(&mut self, line: &mut Cursor) -> Parsed<()> {
        match line.word()? {
            "lowered" => self.module.is_lowered = true,
            "struct" => {
                let def = StructDef { name: line.name()?, fields: self.fields(line)? };
                self.module.types.structs.push(def);
            }
            "enum" => {
                let case =
                    |line: &mut Cursor| Ok((line.name()?, if line.eat(":") { self.ty(line)? } else { Type::Unit }));
                let (name, is_outcome) = (line.name()?, attributes(line)?.contains(&"outcome"));
                let def = EnumDef { name, cases: line.list(BRACES, case)?, is_outcome };
                self.module.types.enums.push(def);
            }
            "family" => {
                let def =
                    FamilyDef { name: line.marked_name("&")?, objects: line.list(BRACES, |line| self.object(line))? };
                self.module.types.families.push(def);
            }
            keyword @ ("let" | "var") => {
                let name = line.marked_name("@")?;
                line.expect(":")?;
                let global = Global { name, ty: self.ty(line)?, is_constant: keyword == "let" };
                self.module.globals.push(global);
            }
            "func" => self.define_function(line)?,
            keyword => {
                let def = self.object_def(keyword, line)?;
                self.module.types.objects.push(def);
            }
        }
        Ok(())
    }

    fn object_def(&self, keyword: &str, line: &mut Cursor) -> Parsed<ObjectDef> {
        let name = line.marked_name("$")?;
        let kind = match keyword {
            "class" => ObjectKind::Class,
            "variable" => ObjectKind::Variable,
            "closure" => ObjectKind::Closure,
            "cell" => ObjectKind::Cell,
            _ => ObjectKind::Buffer(line.expect("of").and_then(|()| self.ty(line))?),
        };
        Ok(ObjectDef {
            name,
            kind,
            fields: self.fields(line)?,
            base: line.eat("base").then(|| self.object(line)).transpose()?,
            deinit: line.eat("deinit").then(|| self.function(line)).transpose()?,
            is_weakly_referenced: line.eat("weak"),
            has_observed_count: line.eat("observed"),
        })
    }

    fn define_function(&mut self, line: &mut Cursor) -> Parsed<()> {
        let attributes = attributes(line)?;
        let name = line.marked_name("@")?;
        let is_external = line.peek() == "(";
        let params = if is_external { line.list(PARENTHESES, |line| self.ty(line))? } else { Vec::new() };
        line.expect("->")?;
        let mut function = Function::new(name, line.span(), Role::Declared, &params, self.ty(line)?);
        if !is_external {
            line.expect("{")?;
        }
        for word in attributes {
            match (word, Role::from_keyword(word), Inlining::from_keyword(word)) {
                (_, Some(role), _) => function.role = role,
                (_, _, Some(inlining)) => function.inlining = inlining,
                ("main", ..) => self.module.main = Some(self.module.functions.next_key()),
                ("exported", ..) => function.linkage = Linkage::Exported,
                ("external" | "pure", ..) => function.linkage = Linkage::External { is_pure: word == "pure" },
                ("tailrec", ..) => function.is_tailrec = true,
                ("cold", ..) => function.is_cold = true,
                ("library", ..) => function.span = Span::NONE,
                _ => return Err(Diagnostic::error(line.span(), format!("unknown attribute {word}"))),
            }
        }
        self.module.functions.push(function);
        Ok(())
    }

    fn fields(&self, line: &mut Cursor) -> Parsed<Vec<FieldDef>> {
        line.list(BRACES, |line| {
            let (is_constant, name) = (line.eat("let"), line.name()?);
            line.expect(":")?;
            Ok(FieldDef { name, ty: self.ty(line)?, is_constant })
        })
    }

    pub fn ty(&self, line: &mut Cursor) -> Parsed<Type> {
        if line.eat("&") {
            self.families.find(line, "family").map(Type::Ref)
        } else if line.is_at(Kind::Word) && scalar_named(line.peek()).is_some() {
            line.read("a type", scalar_named)
        } else {
            self.aggregates.find(line, "type")
        }
    }

    pub fn object(&self, line: &mut Cursor) -> Parsed<ObjectId> {
        line.expect("$").and_then(|()| self.objects.find(line, "object"))
    }

    pub fn global(&self, line: &mut Cursor) -> Parsed<GlobalId> {
        line.expect("@").and_then(|()| self.globals.find(line, "global"))
    }

    pub fn function(&self, line: &mut Cursor) -> Parsed<FuncId> {
        line.expect("@").and_then(|()| self.functions.find(line, "function"))
    }
}
