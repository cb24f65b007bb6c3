//! Rules about declarations and tuples that their form alone decides, but that would clutter the grammar.

use std::collections::HashSet;

use tcc_diagnostics::Diagnostic;

use crate::ast::{
    Accessor, AccessorKind, Binding, Decl, DeclKind, DeclPrefix, ExprKind, FuncKind, Generics, Ident, Modifiers,
    NominalKind, Ownership, Param, Throws,
};

pub fn check_decl(decl: &Decl) -> Option<Diagnostic> {
    let error = |message: &str| Some(Diagnostic::error(decl.span, message));
    if let Some((modifier, _)) = (decl.prefix.modifiers - allowed_modifiers(&decl.kind)).iter_names().next() {
        return error(&format!("this kind of declaration cannot be '{}'", modifier.to_lowercase()));
    }
    let is_lazy = decl.prefix.modifiers.contains(Modifiers::LAZY);
    match &decl.kind {
        _ if decl.prefix.setter_access.is_some() && !is_settable(&decl.kind) => {
            error("only what can be set has an access level for setting")
        }
        DeclKind::Var { is_mutable: false, .. } if is_lazy || decl.prefix.ownership == Ownership::Weak => {
            error("a 'let' cannot be lazy or weak, as its value would change")
                .map(|error| error.with_help("declare it with 'var'"))
        }
        DeclKind::Var { bindings, .. } if is_lazy && bindings.iter().any(|binding| binding.value.is_none()) => {
            error("a lazy variable needs an initial value")
        }
        DeclKind::Var { bindings, .. } => bindings.iter().find_map(|binding| check_accessors(&binding.accessors)),
        _ if decl.prefix.ownership != Ownership::Strong => error("only a variable can be 'weak' or 'unowned'"),
        DeclKind::Func(func) if func.result.is_some() && !matches!(func.kind, FuncKind::Plain | FuncKind::Operator) => {
            error("'init' and 'deinit' have no result type")
        }
        DeclKind::Func(func) if func.kind == FuncKind::Operator && func.params.iter().any(|p| p.label.is_some()) => {
            error("the parameters of an operator cannot have labels")
        }
        DeclKind::Operator { .. } | DeclKind::PrecedenceGroup(_)
            if decl.prefix.access.is_some() || !decl.prefix.attributes.is_empty() =>
        {
            error("operators and precedence groups have no access levels or attributes")
        }
        DeclKind::Func(func) => check_generics(&func.generics).or_else(|| check_params(&func.params, true)),
        DeclKind::Subscript(subscript) if subscript.accessors.iter().any(is_observer) => {
            error("a subscript cannot have observers")
        }
        DeclKind::Subscript(subscript) => check_generics(&subscript.generics)
            .or_else(|| check_params(&subscript.params, false))
            .or_else(|| check_accessors(&subscript.accessors)),
        DeclKind::Cases(cases) => cases.iter().find_map(|case| check_params(&case.payload, false)),
        DeclKind::Nominal(nominal) => check_generics(&nominal.generics)
            .or_else(|| nominal.members.iter().find_map(|member| check_member(member, nominal.kind))),
        DeclKind::Operator { name, group } => check_operator(&decl.prefix, *name, *group),
        _ => None,
    }
}

fn allowed_modifiers(kind: &DeclKind) -> Modifiers {
    let member = Modifiers::STATIC | Modifiers::CLASS | Modifiers::FINAL | Modifiers::OVERRIDE | Modifiers::DYNAMIC;
    let unary = Modifiers::PREFIX | Modifiers::POSTFIX;
    match kind {
        DeclKind::Var { .. } => member | Modifiers::LAZY,
        DeclKind::Subscript(_) => member,
        DeclKind::Func(func) => match func.kind {
            FuncKind::Plain => member | Modifiers::MUTATING | Modifiers::NONMUTATING,
            FuncKind::Operator => member | unary,
            FuncKind::Init | FuncKind::FailableInit { .. } => {
                Modifiers::OVERRIDE | Modifiers::REQUIRED | Modifiers::CONVENIENCE | Modifiers::DYNAMIC
            }
            FuncKind::Deinit => Modifiers::empty(),
        },
        DeclKind::Nominal(nominal) if nominal.kind == NominalKind::Class => Modifiers::FINAL,
        DeclKind::Nominal(nominal) if nominal.kind == NominalKind::Enum => Modifiers::INDIRECT,
        DeclKind::Cases(cases) if cases.iter().all(|case| !case.payload.is_empty()) => Modifiers::INDIRECT,
        DeclKind::Operator { .. } => unary | Modifiers::INFIX,
        _ => Modifiers::empty(),
    }
}

fn check_operator(prefix: &DeclPrefix, operator: Ident, group: Option<Ident>) -> Option<Diagnostic> {
    let is_reserved = match prefix.modifiers {
        Modifiers::INFIX => matches!(&*operator.name, "=" | "?" | "->"),
        Modifiers::PREFIX => matches!(&*operator.name, "=" | "?" | "->" | "&" | "<"),
        Modifiers::POSTFIX => matches!(&*operator.name, "=" | "->" | ">") || operator.name.starts_with(['?', '!']),
        _ => {
            let error = Diagnostic::error(operator.span, "an operator must say where it stands");
            return Some(error.with_help("write 'infix', 'prefix' or 'postfix' before 'operator'"));
        }
    };
    if is_reserved {
        return Some(Diagnostic::error(operator.span, format!("in this position, '{operator}' is reserved")));
    }
    let group = group.filter(|_| prefix.modifiers != Modifiers::INFIX)?;
    Some(Diagnostic::error(group.span, "only an infix operator has a precedence"))
}

/// The bindings of one `var`.
pub fn check_computed(bindings: &[Binding]) -> Option<Diagnostic> {
    let computed = bindings.iter().find(|binding| !binding.accessors.is_empty())?;
    (bindings.len() > 1 || !matches!(*computed.pattern.kind, ExprKind::Name(_)))
        .then(|| Diagnostic::error(computed.pattern.span, "a 'var' with accessors declares just one name"))
}

/// The labels of a tuple's elements, or of its type's.
pub fn check_labels(labels: impl ExactSizeIterator<Item = Option<Ident>>) -> Option<Diagnostic> {
    let is_single = labels.len() == 1;
    let mut labels = labels.flatten().filter(|label| label.name != "_");
    let error = if is_single {
        Diagnostic::error(labels.next()?.span, "a tuple cannot have just one element")
    } else {
        Diagnostic::error(first_repeated(labels)?.span, "a tuple cannot use a label twice")
    };
    Some(error.with_help("delete the label"))
}

pub fn first_repeated(mut names: impl Iterator<Item = Ident>) -> Option<Ident> {
    let mut seen = HashSet::new();
    names.find(|name| !seen.insert(name.name))
}

fn is_observer(accessor: &Accessor) -> bool {
    matches!(accessor.kind, AccessorKind::WillSet | AccessorKind::DidSet)
}

fn is_settable(kind: &DeclKind) -> bool {
    let can_set = |accessors: &[Accessor]| !matches!(accessors, [Accessor { kind: AccessorKind::Get, .. }]);
    match kind {
        DeclKind::Var { is_mutable, bindings } => {
            *is_mutable && bindings.iter().all(|binding| can_set(&binding.accessors))
        }
        DeclKind::Subscript(subscript) => can_set(&subscript.accessors),
        _ => false,
    }
}

fn check_accessors(accessors: &[Accessor]) -> Option<Diagnostic> {
    let has = |kind| accessors.iter().any(|accessor| accessor.kind == kind);
    accessors.iter().enumerate().find_map(|(index, accessor)| {
        let message = match accessor.kind {
            kind if accessors[..index].iter().any(|earlier| earlier.kind == kind) => "this accessor is already defined",
            AccessorKind::Set if !has(AccessorKind::Get) && !has(AccessorKind::Address) => {
                "a 'set' needs a 'get' beside it"
            }
            AccessorKind::Get if accessor.param.is_some() => "a 'get' is given no value to name",
            _ if is_observer(accessor) && has(AccessorKind::Get) => "a computed property cannot have observers",
            _ if accessors.len() > 1 && !matches!(accessor.throws, Throws::No) => {
                "only a 'get' that is the one accessor can throw"
            }
            _ => return None,
        };
        Some(Diagnostic::error(accessor.span, message))
    })
}

fn check_generics(generics: &Generics) -> Option<Diagnostic> {
    let repeated = first_repeated(generics.params.iter().map(|&(name, _)| name))?;
    Some(Diagnostic::error(repeated.span, format!("invalid redeclaration of '{repeated}'")))
}

fn check_params(params: &[Param], allows_inout: bool) -> Option<Diagnostic> {
    params.iter().enumerate().find_map(|(index, param)| {
        let message = match param.ty.is_inout {
            true if !allows_inout => "only a function's or initializer's parameters can be 'inout'",
            true if param.ty.is_variadic => "a variadic parameter cannot be 'inout'",
            _ if param.label.is_none() && index > 0 && params[index - 1].ty.is_variadic => {
                "a parameter after a variadic one needs a label"
            }
            _ => return None,
        };
        Some(Diagnostic::error(param.name.span, message))
    })
}

fn is_metatype_name(name: Ident) -> bool {
    let has_backticks = name.span.range().len() > name.name.len();
    matches!(&*name.name, "Type" | "Protocol") && !has_backticks
}

fn check_member(member: &Decl, owner: NominalKind) -> Option<Diagnostic> {
    let is_class_only = member.prefix.modifiers.intersects(Modifiers::FINAL | Modifiers::REQUIRED);
    let message = match &member.kind {
        DeclKind::Nominal(_) if owner == NominalKind::Protocol => "a protocol cannot hold a type; use 'associatedtype'",
        DeclKind::Nominal(nominal) if is_metatype_name(nominal.name) => {
            "a nested type of this name would be taken for the metatype; rename it, or put the name in backticks"
        }
        DeclKind::Nominal(_) => return None,
        DeclKind::AssociatedType(_) if owner != NominalKind::Protocol => {
            "only a protocol has associated types; use 'typealias'"
        }
        DeclKind::Operator { .. } | DeclKind::PrecedenceGroup(_) => "this declaration is only valid at file scope",
        _ if is_class_only && owner != NominalKind::Class => "only a class has 'final' or 'required' members",
        _ => return None,
    };
    Some(Diagnostic::error(member.span, message))
}
