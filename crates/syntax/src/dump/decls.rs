use std::fmt::Display;

use super::{Printer, introducer, joined, listed, optional};
use crate::ast::{
    Accessor, AccessorKind, Decl, DeclKind, FuncKind, Generics, Modifiers, Ownership, Param, PrecedenceGroup,
};

impl Printer<'_> {
    pub(super) fn decl(&mut self, decl: &Decl) {
        match &decl.kind {
            DeclKind::Import(module) => self.declared(decl, format_args!("import {module}"), |_| {}),
            DeclKind::Var { is_mutable, bindings } => self.declared(decl, introducer(*is_mutable), |this| {
                for binding in bindings {
                    let pattern = joined(this.sources.text(binding.pattern.span).split_whitespace(), " ");
                    let heading = format!("{pattern}{}", optional(": ", binding.annotation.as_ref(), ""));
                    this.node(heading, binding.pattern.span, |this| {
                        binding.value.iter().for_each(|value| this.expr(value));
                        this.accessors(&binding.accessors);
                    });
                }
            }),
            DeclKind::Func(func) => {
                let name = match func.kind {
                    FuncKind::Plain | FuncKind::Operator => format!("func {}", func.name),
                    FuncKind::Init | FuncKind::Deinit => func.name.to_string(),
                    FuncKind::FailableInit { is_implicitly_unwrapped: false } => "init?".to_owned(),
                    FuncKind::FailableInit { is_implicitly_unwrapped: true } => "init!".to_owned(),
                };
                let result = format!("{}{}", func.throws, optional(" -> ", func.result.as_ref(), ""));
                self.declared(decl, generic(name, &func.generics, result), |this| {
                    this.params(&func.params);
                    func.body.iter().for_each(|body| this.block("body", body));
                });
            }
            DeclKind::Subscript(subscript) => {
                self.declared(
                    decl,
                    generic("subscript", &subscript.generics, format_args!(" -> {}", subscript.result)),
                    |this| {
                        this.params(&subscript.params);
                        this.accessors(&subscript.accessors);
                    },
                );
            }
            DeclKind::Nominal(nominal) => {
                let name = format!("{} {}", keyword(nominal.kind), nominal.name);
                self.members(
                    decl,
                    generic(name, &nominal.generics, listed(": ", &nominal.inherits, "")),
                    &nominal.members,
                );
            }
            DeclKind::Extension(extension) => {
                let name = format!("extension {}", extension.extended);
                self.members(
                    decl,
                    generic(name, &extension.generics, listed(": ", &extension.inherits, "")),
                    &extension.members,
                );
            }
            DeclKind::Cases(cases) => self.declared(decl, "case", |this| {
                for case in cases {
                    this.node(case.name, case.name.span, |this| {
                        this.params(&case.payload);
                        case.raw_value.iter().for_each(|value| this.expr(value));
                    });
                }
            }),
            DeclKind::TypeAlias(alias) => {
                let heading =
                    generic(format_args!("typealias {}", alias.name), &alias.generics, format_args!(" = {}", alias.ty));
                self.declared(decl, heading, |_| {});
            }
            DeclKind::AssociatedType(associated) => {
                let details =
                    listed(": ", &associated.inherits, "") + &optional(" = ", associated.default.as_ref(), "");
                self.declared(
                    decl,
                    generic(format!("associatedtype {}", associated.name), &associated.generics, details),
                    |_| {},
                );
            }
            DeclKind::Operator { name, group } => {
                self.declared(decl, format_args!("operator {name}{}", optional(": ", *group, "")), |_| {})
            }
            DeclKind::PrecedenceGroup(group) => self.declared(decl, precedence_group(group), |_| {}),
        }
    }

    /// The declaration's line, with its modifiers, and under it the attributes and then the children.
    fn declared(&mut self, decl: &Decl, heading: impl Display, children: impl FnOnce(&mut Self)) {
        let prefix = &decl.prefix;
        let access =
            optional("", prefix.access.map(keyword), " ") + &optional("", prefix.setter_access.map(keyword), "(set) ");
        let ownership = optional("", ownership(prefix.ownership), " ");
        self.node(format_args!("{access}{}{ownership}{heading}", modifiers(prefix.modifiers)), decl.span, |this| {
            for attribute in &prefix.attributes {
                let heading = format!("attribute {}{}", attribute.name, listed("<", &attribute.generic_args, ">"));
                this.applied(heading, attribute.name.span, None, &attribute.args);
            }
            children(this);
        });
    }

    fn members(&mut self, decl: &Decl, heading: String, members: &[Decl]) {
        self.declared(decl, heading, |this| members.iter().for_each(|member| this.decl(member)));
    }

    fn params(&mut self, params: &[Param]) {
        for Param { label, name, ty, default } in params {
            let label =
                optional("", Some(label.map_or("_", |label| label.as_str())).filter(|label| name.name != *label), " ");
            self.parent(format_args!("parameter {label}{name}: {ty}"), name.span, default);
        }
    }

    fn accessors(&mut self, accessors: &[Accessor]) {
        for accessor in accessors {
            let name = match accessor.kind {
                AccessorKind::Get => "get",
                AccessorKind::Set => "set",
                AccessorKind::WillSet => "willSet",
                AccessorKind::DidSet => "didSet",
                AccessorKind::Address => "_address",
                AccessorKind::Take => "_take",
            };
            let heading = format!(
                "{}{name}{}{}",
                modifiers(accessor.modifiers),
                optional("(", accessor.param, ")"),
                accessor.throws
            );
            self.node(heading, accessor.span, |this| accessor.body.iter().for_each(|body| this.stmts(&body.stmts)));
        }
    }
}

/// For an enum whose cases are named after Swift's keywords.
fn keyword(case: impl std::fmt::Debug) -> String {
    format!("{case:?}").to_lowercase()
}

pub(super) fn ownership(ownership: Ownership) -> Option<String> {
    (ownership != Ownership::Strong).then(|| keyword(ownership))
}

fn modifiers(modifiers: Modifiers) -> String {
    modifiers.iter_names().map(|(name, _)| name.to_lowercase() + " ").collect()
}

fn generic(name: impl Display, generics: &Generics, details: impl Display) -> String {
    let params = generics.params.iter().map(|(name, bound)| format!("{name}{}", optional(": ", bound.as_ref(), "")));
    format!("{name}{}{details}{}", listed("<", params, ">"), listed(" where ", &generics.requirements, ""))
}

fn precedence_group(group: &PrecedenceGroup) -> String {
    format!(
        "precedencegroup {} associativity: {}{}{}{}",
        group.name,
        keyword(group.associativity),
        if group.is_assignment { " assignment: true" } else { "" },
        listed(" higherThan: ", &group.higher_than, ""),
        listed(" lowerThan: ", &group.lower_than, ""),
    )
}
