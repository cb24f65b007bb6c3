//! Derives `Encodable`, `Decodable` and `CodingKey`, as Swift source.

use super::*;
use crate::{Modifiers, NominalKind, Program};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Encode,
    Decode,
}

/// A stored property, or a part of a case's payload.
struct Item {
    key: Symbol,
    /// The name of the property's storage, or the label of the part.
    name: Option<Symbol>,
    ty: Ty,
    has_initial_value: bool,
    is_settable: bool,
}

/// Whether a member of this name may be derived here.
pub(super) fn is_coding_name(name: Symbol) -> bool {
    matches!(name.as_str(), "encode" | "stringValue" | "intValue") || name.ends_with("CodingKeys")
}

/// The enum of keys for a case's payload.
fn payload_keys(case: Symbol) -> String {
    let mut letters = case.chars();
    format!("{}{}CodingKeys", letters.next().unwrap_or_default().to_uppercase(), letters.as_str())
}

impl Program {
    /// Adds the member of this name that a conformance needs, unless one is written.
    pub(super) fn derive_coding(&mut self, id: NominalId, name: Symbol) {
        if self.nominal(id).span.file.origin == tcc_diagnostics::Origin::Library {
            return;
        }
        self.derive_key_members(id, name);
        match name.as_str() {
            "encode" => self.derive_coder(id, Direction::Encode),
            "init" => self.derive_coder(id, Direction::Decode),
            _ if name.ends_with("CodingKeys") => self.derive_keys(id, name),
            _ => {}
        }
    }

    /// Where the type itself, and not a superclass, declares that it conforms.
    fn adoption(&mut self, id: NominalId, protocol: &str) -> Option<ContextId> {
        let conformances = self.conformances(id);
        let (_, conformance) = conformances.iter().find(|(adopted, _)| self.is_library_type(**adopted, protocol))?;
        Some(conformance.context).filter(|&context| self.contexts[context].owner() == Some(id))
    }

    /// Whether the type, or an extension of one of its protocols, has the member.
    fn has_coding_member(&mut self, id: NominalId, name: &str, label: Option<&str>) -> bool {
        let holders: Vec<_> = self.conformances(id).keys().copied().chain([id]).collect();
        let decls: Vec<_> = holders.into_iter().flat_map(|holder| self.own_decls(holder, name.into())).collect();
        let labels: Vec<_> = label.map(|label| Some(Symbol::new(label))).into_iter().collect();
        decls.into_iter().any(|decl| !self.decl(decl).is_requirement && self.labels(decl) == labels)
    }

    fn case_names(&self, id: NominalId) -> Vec<Symbol> {
        self.nominals[id].cases.iter().map(|&case| self.decls[case].decl.name).collect()
    }

    fn derive_key_members(&mut self, id: NominalId, name: Symbol) {
        let is_enum = self.nominal(id).kind == NominalKind::Enum;
        let Some(context) = self.adoption(id, "CodingKey").filter(|_| is_enum) else { return };
        let raw = self.raw_type(id).map(|(ty, _)| ty);
        let (is_text, is_number) = (raw == Some(self.simple_type("String")), raw == Some(self.simple_type("Int")));
        let arms = |arm: fn(Symbol) -> String| self.case_names(id).into_iter().map(arm).collect::<String>();
        let (spell, parse) = match is_text {
            true => ("rawValue".to_owned(), "self.init(rawValue: stringValue)".to_owned()),
            false => (
                format!("switch self {{\n{}}}", arms(|case| format!("case .`{case}`: return \"{case}\"\n"))),
                format!(
                    "switch stringValue {{\n{}default: return nil\n}}",
                    arms(|case| format!("case \"{case}\": self = .`{case}`\n"))
                ),
            ),
        };
        let (number, from_number) =
            if is_number { ("rawValue", "self.init(rawValue: intValue)") } else { ("nil", "return nil") };
        for (member, label, text) in [
            ("stringValue", None, format!("var stringValue: Swift.String {{ {spell} }}")),
            ("intValue", None, format!("var intValue: Swift.Int? {{ {number} }}")),
            ("init", Some("stringValue"), format!("init?(stringValue: Swift.String) {{ {parse} }}")),
            ("init", Some("intValue"), format!("init?(intValue: Swift.Int) {{ {from_number} }}")),
        ] {
            if name == member && !self.has_coding_member(id, member, label) {
                self.add_source(text, context);
            }
        }
    }

    /// The properties that can have keys, each with its storage.
    fn coded_fields(&self, id: NominalId) -> Vec<(Symbol, DeclId)> {
        let fields = self.nominals[id].fields.iter().filter(|&&field| !self.decl(field).attributes.is(Modifiers::LAZY));
        let property = |field: DeclId| self.decls[field].wrapped_property.as_ref().map_or(field, |it| it.property);
        fields.map(|&field| (self.decl(property(field)).name, field)).collect()
    }

    fn field_items(&mut self, id: NominalId) -> Vec<Item> {
        let fields = self.coded_fields(id);
        let item = |(key, field)| {
            let decl = self.decl(field);
            let has_initial_value = decl.storage().is_some_and(|storage| storage.has_initial_value);
            let ty = self.signature(field).result;
            Item { key, name: Some(decl.name), ty, has_initial_value, is_settable: decl.is_settable() }
        };
        fields.into_iter().map(item).collect()
    }

    fn payload_items(&mut self, case: DeclId) -> Vec<Item> {
        let item = |(at, param): (usize, &crate::Param)| Item {
            key: param.label.unwrap_or_else(|| format!("_{at}").as_str().into()),
            name: param.label,
            ty: param.ty.ty,
            has_initial_value: param.has_default,
            is_settable: true,
        };
        self.signature(case).params.iter().enumerate().map(item).collect()
    }

    fn derive_keys(&mut self, id: NominalId, name: Symbol) {
        let is_coded = self.adoption(id, "Encodable").or_else(|| self.adoption(id, "Decodable")).is_some();
        if !is_coded || !self.own_members(id, name).is_empty() {
            return;
        }
        let mut cases = self.nominals[id].cases.iter().copied();
        let keys: Vec<_> = match cases.find(|&case| name == payload_keys(self.decl(case).name).as_str()) {
            Some(case) => self.payload_items(case).iter().map(|item| item.key).collect(),
            None if name != "CodingKeys" => return,
            None => self.coded_fields(id).into_iter().map(|field| field.0).chain(self.case_names(id)).collect(),
        };
        let cases: String = keys.iter().map(|key| format!("case `{key}`\n")).collect();
        self.add_source(format!("enum {name}: Swift.CodingKey {{\n{cases}}}"), self.nominals[id].context);
    }

    /// The cases of one of the type's enums of keys.
    fn keys_in(&mut self, id: NominalId, name: &str) -> Option<Vec<Symbol>> {
        let (holder, _) = self.project(self.declared_type(id), name.into()).as_nominal()?;
        Some(self.case_names(holder))
    }

    fn derive_coder(&mut self, id: NominalId, direction: Direction) {
        let (protocol, name, label) = match direction {
            Direction::Encode => ("Encodable", "encode", "to"),
            Direction::Decode => ("Decodable", "init", "from"),
        };
        let Some(context) = self.adoption(id, protocol) else { return };
        if self.has_coding_member(id, name, Some(label)) {
            return;
        }
        let (kind, protocol) = (self.nominal(id).kind, self.library_type(protocol));
        let mut coder = Coder { program: self, id, context, direction, protocol };
        let Some(body) = (if kind == NominalKind::Enum { coder.cases() } else { coder.fields() }) else { return };
        let text = match direction {
            Direction::Encode => format!(
                "func encode(to encoder: any Swift.Encoder) throws {{
                var container = encoder.container(keyedBy: CodingKeys.self)\n{body}}}"
            ),
            Direction::Decode => format!(
                "{} init(from decoder: any Swift.Decoder) throws {{
                let container = try decoder.container(keyedBy: CodingKeys.self)\n{body}}}",
                if kind == NominalKind::Class { "required" } else { "" }
            ),
        };
        let derived = self.add_source(text, context);
        self.derived_coders.extend(derived.into_iter().filter_map(Entity::as_decl));
    }
}

/// Writes the body of `encode(to:)` or `init(from:)`. Each method gives `None` if the keys or types rule that out.
struct Coder<'a> {
    program: &'a mut Program,
    id: NominalId,
    context: ContextId,
    direction: Direction,
    protocol: NominalId,
}

impl Coder<'_> {
    /// The items that have keys, in the order of the keys.
    fn keyed<'i>(&mut self, items: &'i [Item], keys: &str) -> Option<Vec<(usize, &'i Item)>> {
        let keys = self.program.keys_in(self.id, keys)?;
        let lacks_value = |item: &Item| !item.has_initial_value && !keys.contains(&item.key);
        if self.direction == Direction::Decode && items.iter().any(lacks_value) {
            return None;
        }
        let keyed = |key: &Symbol| {
            let (at, item) = items.iter().enumerate().find(|(_, item)| item.key == *key)?;
            self.program.conforms_in(item.ty, self.protocol, self.context).then_some((at, item))
        };
        keys.iter().map(keyed).collect()
    }

    /// The call that writes `value`, or reads the item.
    fn transfer(&mut self, container: &str, item: &Item, value: &str) -> String {
        let payload = self.program.wrapped(item.ty);
        let (method, argument) = match self.direction {
            Direction::Encode => ("encode", value.to_owned()),
            Direction::Decode => {
                let scope = self.program.contexts[self.context].scope.clone();
                let alias = self.program.alias_for(payload.unwrap_or(item.ty), Span::NONE, &scope);
                ("decode", format!("{alias}.self"))
            }
        };
        let suffix = if payload.is_some() { "IfPresent" } else { "" };
        format!("try {container}.{method}{suffix}({argument}, forKey: .`{}`)", item.key)
    }

    fn fields(&mut self) -> Option<String> {
        let (items, mut body) = (self.program.field_items(self.id), String::new());
        for (_, item) in self.keyed(&items, "CodingKeys")? {
            let field = format!("self.`{}`", item.name?);
            let transfer = self.transfer("container", item, &field);
            body += &match self.direction {
                Direction::Encode => format!("{transfer}\n"),
                Direction::Decode if item.has_initial_value && !item.is_settable => continue,
                Direction::Decode => format!("{field} = {transfer}\n"),
            };
        }
        Some(body)
    }

    /// A value is an object with one key, its case, which holds an object with the parts of its payload.
    fn cases(&mut self) -> Option<String> {
        let (keys, mut arms) = (self.program.keys_in(self.id, "CodingKeys")?, String::new());
        for case in self.program.nominals[self.id].cases.clone() {
            if keys.contains(&self.program.decl(case).name) {
                arms += &self.case(case)?;
            }
        }
        let context = |text: &str| format!(".init(codingPath: container.codingPath, debugDescription: \"{text}\")");
        Some(match self.direction {
            Direction::Encode => format!(
                "switch self {{\n{arms}default: throw Swift.EncodingError.invalidValue(self, {})\n}}\n",
                context("Case '\\(self)' cannot be encoded because it is not defined in CodingKeys.")
            ),
            Direction::Decode => format!(
                "let keys = container.allKeys\nswitch keys.count == 1 ? keys.first : nil {{
                {arms}default: throw Swift.DecodingError.typeMismatch(Self.self, {})\n}}\n",
                context("Invalid number of keys found, expected one.")
            ),
        })
    }

    fn case(&mut self, case: DeclId) -> Option<String> {
        let (name, items) = (self.program.decl(case).name, self.program.payload_items(case));
        let (keys, mut keyed) = (payload_keys(name), Vec::new());
        for (at, item) in self.keyed(&items, &keys)? {
            keyed.push((at, item.name, self.transfer("payload", item, &format!("part{at}"))));
        }
        let nested = format!("container.nestedContainer(keyedBy: {keys}.self, forKey: .`{name}`)");
        let with_parts = |parts: Vec<String>| match items[..] {
            [] => format!(".`{name}`"),
            _ => format!(".`{name}`({})", parts.join(", ")),
        };
        Some(match self.direction {
            Direction::Encode => {
                let pattern = with_parts((0..items.len()).map(|at| format!("let part{at}")).collect());
                let steps: String = keyed.iter().map(|(.., transfer)| format!("{transfer}\n")).collect();
                format!("case {pattern}:\nvar payload = {nested}\n{steps}")
            }
            Direction::Decode => {
                keyed.sort_by_key(|part| part.0);
                let argument = |(_, label, transfer)| match label {
                    Some(label) => format!("`{label}`: {transfer}"),
                    None => transfer,
                };
                let value = with_parts(keyed.into_iter().map(argument).collect());
                format!("case .`{name}`?:\nlet payload = try {nested}\nself = {value}\n")
            }
        })
    }
}
