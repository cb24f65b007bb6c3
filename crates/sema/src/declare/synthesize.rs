//! Members that the compiler writes: initializers, raw values and derived conformances. Most are written as Swift.

use std::{fmt::Write, rc::Rc};

use tcc_diagnostics::Origin;
use tcc_syntax::ast;

use super::*;
use crate::{DeclKind, NominalKind, Program, scope::TypeDecl};

/// The protocols that can be derived, by the member that each needs.
pub(crate) const DERIVED: [(&str, &str); 4] =
    [("==", "Equatable"), ("hash", "Hashable"), ("<", "Comparable"), ("allCases", "CaseIterable")];

impl Program {
    /// Adds whatever members of this name the type gets for free.
    pub(crate) fn synthesize(&mut self, id: NominalId, name: Symbol) {
        let is_derived = matches!(name.as_str(), "init" | "==" | "hash" | "<" | "allCases" | "rawValue" | "RawValue");
        if !(is_derived || coding::is_coding_name(name))
            || self.is_protocol(id)
            || self.nominals[id].synthesized.contains(&name)
        {
            return;
        }
        self.nominals[id].synthesized.push(name);
        let written = self.own_members(id, name);
        let decls: Vec<_> = written.iter().filter_map(|entity| entity.as_decl()).collect();
        let body = self.nominals[id].context;
        match name.as_str() {
            "init" => self.synthesize_initializers(id, &decls),
            "RawValue" | "rawValue" => match self.raw_type(id).filter(|_| written.is_empty()) {
                Some((ty, _)) if name == "RawValue" => {
                    let alias = self.add_resolved_alias(ast::Ident { name, span: Span::NONE }, ty, body);
                    self.enter(name, Entity::Type(TypeDecl::Alias(alias)), Span::NONE, &self.home(body));
                }
                Some(_) => {
                    let text = self.raw_value_text(id);
                    self.add_source(text, body);
                }
                None => {}
            },
            _ => self.derive(id, name, &decls),
        }
        self.derive_coding(id, name);
    }

    pub(super) fn add_source(&mut self, text: String, container: ContextId) -> Vec<Entity> {
        let end = text.len() as u32;
        let file = self.sources.add(Origin::Synthesized, "<derived>", text);
        let parsed = tcc_syntax::parse_decls(Span { file, start: 0, end }, &self.sources.file(file).text);
        self.diagnostics.extend(parsed.diagnostics);
        let home = self.home(container);
        self.derived_files.insert(file, self.contexts[container].span);
        parsed.tree.iter().flat_map(|decl| self.collect(decl, &home)).collect()
    }

    fn synthesize_initializers(&mut self, id: NominalId, written: &[DeclId]) {
        let (nominal, body) = (self.nominal(id), self.nominals[id].context);
        match nominal.kind {
            NominalKind::Struct if !written.iter().any(|&init| self.decls[init].container == body) => {
                let (home, name) = (self.home(body), ast::Ident { name: "init".into(), span: nominal.span });
                let labels: Vec<_> =
                    self.nominals[id].fields.iter().map(|&field| Some(self.decls[field].decl.name)).collect();
                if nominal.span.is_user() || !written.iter().any(|&init| self.labels(init) == labels) {
                    let init = self.add_decl(
                        DeclKind::Init { is_failable: false },
                        name,
                        &Rc::default(),
                        Syntax::MemberwiseInit,
                        &home,
                    );
                    let taken = self
                        .memberwise_fields(init)
                        .into_iter()
                        .filter(|&field| self.decls[field].wrapped_property.is_none());
                    let access = taken.map(|field| self.decls[field].access).fold(Access::Internal, Access::min);
                    self.decls[init].access = access;
                    self.enter(name.name, Entity::Decl(init), Span::NONE, &home);
                    // Defaults alone would not meet a requirement, or let `init` be a function of nothing.
                    if self.has_all_initial_values(id)
                        && !self.memberwise_fields(init).is_empty()
                        && !written.iter().any(|&init| self.labels(init).is_empty())
                    {
                        self.add_source("init() {}".to_owned(), body);
                    }
                }
            }
            NominalKind::Class => match self.declared_superclass(id).and_then(Ty::as_nominal) {
                Some((base, _)) => self.inherit_initializers(id, base, written),
                None if !written.iter().any(|&init| self.is_designated(init)) && self.has_all_initial_values(id) => {
                    self.add_source("init() {}".to_owned(), body);
                }
                None => {}
            },
            NominalKind::Enum if self.raw_type(id).is_some() => {
                let label = [Some(Symbol::new("rawValue"))];
                if !written.iter().any(|&init| self.labels(init) == label) {
                    let cases: String = self
                        .raw_values(id)
                        .iter()
                        .map(|(case, raw)| format!("case {raw}: self = .`{case}`\n"))
                        .collect();
                    self.add_source(
                        format!("init?(rawValue: RawValue) {{\nswitch rawValue {{\n{cases}default: return nil\n}}\n}}"),
                        body,
                    );
                }
            }
            _ => {}
        }
    }

    /// Each case's name and the literal for its raw value.
    pub(crate) fn raw_values(&mut self, id: NominalId) -> Vec<(Symbol, String)> {
        let string_literal = self.library_type("ExpressibleByStringLiteral");
        let is_text = self.raw_type(id).is_some_and(|(ty, _)| self.conforms(ty, string_literal));
        let mut next = 0;
        let mut values = Vec::new();
        for &case in &self.nominals[id].cases {
            let Syntax::Case(case) = &self.decls[case].syntax else { continue };
            let text = match &case.raw_value {
                Some(value) => match &*value.kind {
                    ast::ExprKind::Integer { digits, radix, is_negative }
                        if let Ok(magnitude) = i128::from_str_radix(digits, *radix) =>
                    {
                        next = if *is_negative { -magnitude } else { magnitude };
                        next.to_string()
                    }
                    _ => self.sources.text(value.span).to_owned(),
                },
                None if is_text => format!("\"{}\"", case.name.name),
                None => next.to_string(),
            };
            next = next.saturating_add(1);
            values.push((case.name.name, text));
        }
        values
    }

    fn raw_value_text(&mut self, id: NominalId) -> String {
        let cases: String =
            self.raw_values(id).iter().map(|(case, raw)| format!("case .`{case}`: return {raw}\n")).collect();
        format!("var rawValue: RawValue {{\nswitch self {{\n{cases}}}\n}}")
    }

    /// The types whose conformance a derived one rests on.
    pub(crate) fn component_types(&mut self, id: NominalId) -> Vec<Ty> {
        let info = &self.nominals[id];
        let (fields, cases) = (info.fields.clone(), info.cases.clone());
        let mut types: Vec<_> = fields.into_iter().map(|field| self.signature(field).result).collect();
        for case in cases {
            types.extend(self.signature(case).params.iter().map(|param| param.ty.ty));
        }
        types
    }

    fn derive(&mut self, id: NominalId, name: Symbol, written: &[DeclId]) {
        let kind = self.nominals[id].nominal.kind;
        let Some(&(_, protocol)) = DERIVED.iter().find(|derived| name == derived.0) else { return };
        let can_derive = match name.as_str() {
            "==" | "hash" => kind != NominalKind::Class && !self.nominals[id].nominal.attributes.has("_primitive"),
            "<" => kind == NominalKind::Enum && self.raw_type(id).is_none(),
            _ => kind == NominalKind::Enum,
        };
        let protocol = self.library_type(protocol);
        let Some(&Conformance { context, .. }) = self.conformances(id).get(&protocol) else { return };
        if name == "hash" && written.is_empty() && self.has_own_hash_value(id) {
            let text = "func hash(into hasher: inout Swift.Hasher) { hasher.combine(hashValue) }";
            self.add_source(text.to_owned(), self.nominals[id].context);
            return;
        }
        if !can_derive || self.is_provided(id, name, written) {
            return;
        }
        let components = self.component_types(id);
        if !components.iter().all(|&ty| name != "allCases" && self.conforms_in(ty, protocol, context)) {
            return;
        }
        let text = match kind {
            NominalKind::Enum => self.derive_for_enum(id, name, components.is_empty()),
            _ => self.derive_for_struct(id, name),
        };
        self.add_source(text, context);
    }

    fn has_own_hash_value(&mut self, id: NominalId) -> bool {
        self.own_decls(id, "hashValue".into())
            .into_iter()
            .map(|decl| self.decl(decl))
            .any(|decl| decl.span.is_user() && !decl.attributes.is(crate::Modifiers::OVERRIDE))
    }

    /// Whether the program has its own version of a member that could be derived.
    fn is_provided(&mut self, id: NominalId, name: Symbol, written: &[DeclId]) -> bool {
        let nominal = self.nominal(id);
        let mut candidates = written.to_vec();
        candidates.extend(self.user_globals.get(&name).into_iter().flatten().filter_map(|entity| entity.as_decl()));
        for &protocol in self.conformances(id).keys() {
            // The library's defaults lose to derived members, but only in the user's types.
            let defaults = self.own_decls(protocol, name).into_iter().filter(|&decl| {
                let info = &self.decls[decl];
                let is_unconditional = self.contexts[info.container].generics.requirements.is_empty();
                !info.decl.is_requirement && (info.decl.span.is_user() || !nominal.span.is_user() && is_unconditional)
            });
            candidates.extend(defaults);
        }
        candidates.into_iter().any(|decl| match name.as_str() {
            "hash" => self.labels(decl) == [Some(Symbol::new("into"))],
            "allCases" => self.decls[decl].decl.is_static,
            _ => {
                let this = self.decls[decl].decl.owner.map(|owner| self.declared_type(owner));
                let is_self = |ty: Ty| Some(ty) == this || ty.as_nominal().is_some_and(|(other, _)| other == id);
                self.signature(decl).params.iter().all(|param| is_self(param.ty.ty))
            }
        })
    }

    fn derive_for_struct(&self, id: NominalId, name: Symbol) -> String {
        let fields = self.nominals[id].fields.iter().map(|&field| self.decls[field].decl.name);
        if name == "hash" {
            let steps: String = fields.map(|field| format!("hasher.combine(self.`{field}`)\n")).collect();
            return format!("func hash(into hasher: inout Swift.Hasher) {{\n{steps}}}");
        }
        let tests: Vec<_> = fields.map(|field| format!("a.`{field}` == b.`{field}`")).collect();
        let test = if tests.is_empty() { "true".to_owned() } else { tests.join(" && ") };
        format!("static func == (a: Self, b: Self) -> Swift.Bool {{ {test} }}")
    }

    fn derive_for_enum(&mut self, id: NominalId, name: Symbol, is_plain: bool) -> String {
        let cases: Vec<_> = self.nominals[id]
            .cases
            .clone()
            .into_iter()
            .map(|case| (self.decls[case].decl.name, self.labels(case).len()))
            .collect();
        if name == "allCases" {
            let list: Vec<_> = cases.iter().map(|(case, _)| format!(".`{case}`")).collect();
            return format!("static var allCases: [Self] {{ [{}] }}", list.join(", "));
        }
        let inline = if is_plain { "@_transparent " } else { "" };
        let bind = |case: Symbol, side: char, count: usize| {
            format!("let .`{case}`({})", (0..count).map(|at| format!("{side}{at}")).collect::<Vec<_>>().join(", "))
        };
        let mut arms = String::new();
        for &(case, count) in cases.iter().filter(|case| case.1 > 0) {
            let (left, right, last) = (bind(case, 'a', count), bind(case, 'b', count), count - 1);
            let each = |step: &dyn Fn(usize) -> String| (0..last).map(step).collect::<String>();
            let _ = match name.as_str() {
                "hash" => writeln!(
                    arms,
                    "case {left}:\n{}hasher.combine(a{last})",
                    each(&|at| format!("hasher.combine(a{at})\n"))
                ),
                "==" => writeln!(
                    arms,
                    "case ({left}, {right}): return {}a{last} == b{last}",
                    each(&|at| format!("a{at} == b{at} && "))
                ),
                _ => writeln!(
                    arms,
                    "case ({left}, {right}):\n{}return a{last} < b{last}",
                    each(&|at| format!("if a{at} != b{at} {{ return a{at} < b{at} }}\n"))
                ),
            };
        }
        let switch = |subject: &str| {
            if is_plain { String::new() } else { format!("switch {subject} {{\n{arms}default: break\n}}\n") }
        };
        if name == "hash" {
            format!(
                "func hash(into hasher: inout Swift.Hasher) {{\nhasher.combine(_caseIndex(self))\n{}}}",
                switch("self")
            )
        } else {
            format!(
                "{inline}static func {name} (a: Self, b: Self) -> Swift.Bool {{\n{}return _caseIndex(a) {name} _caseIndex(b)\n}}",
                switch("(a, b)")
            )
        }
    }
}
