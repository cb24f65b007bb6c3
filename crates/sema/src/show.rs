//! Types and declarations as programmers write them.

use crate::{Bounds, DeclId, DeclKind, NominalId, ParamTy, Program, Throws, Ty, TyKind};

impl Program {
    /// A type as a programmer writes it: `[Int?]`.
    pub fn show(&self, ty: Ty) -> String {
        match ty.kind() {
            TyKind::Nominal(id, args) => match args[..] {
                [wrapped] if *id == self.optional_id => format!("{}?", self.show_operand(wrapped)),
                [element] if *id == self.array_id => format!("[{}]", self.show(element)),
                [key, value] if self.is_library_type(*id, "Dictionary") => {
                    format!("[{}: {}]", self.show(key), self.show(value))
                }
                _ => self.show_nominal(*id, args),
            },
            TyKind::Tuple(elements) => {
                let show = |(label, ty): &(Option<_>, Ty)| {
                    label.map_or_else(|| self.show(*ty), |label| format!("{label}: {}", self.show(*ty)))
                };
                format!("({})", elements.iter().map(show).collect::<Vec<_>>().join(", "))
            }
            TyKind::Function(function) => {
                let params: Vec<_> = function.params.iter().map(|param| self.show_param(param)).collect();
                let result = if function.result.is_void() { "Void".to_owned() } else { self.show(function.result) };
                format!("({}){} -> {result}", params.join(", "), if function.throws { " throws" } else { "" })
            }
            TyKind::Existential(bounds) => match self.show_bounds(bounds) {
                name if name == "Any" || name == "AnyObject" => name,
                name => format!("any {name}"),
            },
            TyKind::Metatype(instance) if instance.as_function().is_some() => {
                format!("({}).Type", self.show(*instance))
            }
            TyKind::Metatype(instance) => format!("{}.Type", self.show(*instance)),
            TyKind::Param(param) => self.param_name(*param).to_string(),
            TyKind::Member(base, name) => format!("{}.{name}", self.show_operand(*base)),
            TyKind::Opaque(decl, _) => format!(
                "some {}",
                self.decls[*decl].opaque.as_ref().map(|opaque| self.show_bounds(&opaque.bounds)).unwrap_or_default()
            ),
            TyKind::Var(_) | TyKind::Error => "_".to_owned(),
        }
    }

    fn show_operand(&self, ty: Ty) -> String {
        let text = self.show(ty);
        if ty.as_function().is_some() || text.starts_with("any ") || text.starts_with("some ") {
            format!("({text})")
        } else {
            text
        }
    }

    fn show_nominal(&self, id: NominalId, args: &[Ty]) -> String {
        let nominal = &self.nominals[id].nominal;
        let (outer, own) = args.split_at(args.len().saturating_sub(nominal.own_params));
        let parent = nominal.parent.map(|parent| format!("{}.", self.show_nominal(parent, outer))).unwrap_or_default();
        let own: Vec<_> = own.iter().map(|&arg| self.show(arg)).collect();
        if own.is_empty() {
            format!("{parent}{}", nominal.name)
        } else {
            format!("{parent}{}<{}>", nominal.name, own.join(", "))
        }
    }

    pub(crate) fn show_bounds(&self, bounds: &Bounds) -> String {
        let mut parts: Vec<_> = bounds.protocols.iter().map(|&id| self.nominal_path(id)).collect();
        parts.sort();
        parts.splice(..0, bounds.superclass.map(|class| self.show(class)));
        let members: Vec<_> = bounds.members.iter().map(|member| self.show(member.1)).collect();
        match (parts.is_empty(), members.is_empty()) {
            (true, _) => "Any".to_owned(),
            (false, true) => parts.join(" & "),
            (false, false) => format!("{}<{}>", parts.join(" & "), members.join(", ")),
        }
    }

    fn show_param(&self, param: &ParamTy) -> String {
        match self.element_of_array(param.ty) {
            Some(element) if param.is_variadic => format!("{}...", self.show(element)),
            _ if param.is_inout => format!("inout {}", self.show(param.ty)),
            _ => self.show(param.ty),
        }
    }

    /// `Unicode.Scalar`
    pub(crate) fn nominal_path(&self, id: NominalId) -> String {
        self.show_nominal(id, &[])
    }

    /// A declaration's name with its labels: `insert(_:at:)`.
    pub fn full_name(&mut self, decl: DeclId) -> String {
        let (labels, decl) = (self.labels(decl), self.decl(decl));
        match decl.kind {
            DeclKind::Var(_) | DeclKind::Deinit => decl.name.to_string(),
            DeclKind::Case { .. } if labels.is_empty() => decl.name.to_string(),
            _ => format!(
                "{}({})",
                decl.name,
                labels
                    .iter()
                    .map(|label| format!("{}:", label.map_or("_", |label| label.as_str())))
                    .collect::<String>()
            ),
        }
    }

    /// A declaration's head: `func area(of: Shape) -> Double`.
    pub(crate) fn show_signature(&mut self, id: DeclId) -> String {
        let (decl, signature) = (self.decl(id), self.signature(id));
        let params = signature.params.iter().map(|param| {
            format!("{}: {}", param.label.map_or("_", |label| label.as_str()), self.show_param(&param.ty))
        });
        let params = params.collect::<Vec<_>>().join(", ");
        let throws = match signature.throws {
            Throws::No => "",
            Throws::Yes => " throws",
            Throws::Rethrows => " rethrows",
        };
        let (name, result) = (decl.name, self.show(signature.result));
        let modifier = if decl.is_static { "static " } else { "" };
        match decl.kind {
            DeclKind::Var(_) => format!("{modifier}var {name}: {result}"),
            DeclKind::Init { is_failable } => format!("init{}({params}){throws}", if is_failable { "?" } else { "" }),
            DeclKind::Deinit => name.to_string(),
            DeclKind::Case { .. } if params.is_empty() => format!("case {name}"),
            DeclKind::Case { .. } => format!("case {name}({params})"),
            DeclKind::Subscript(_) => format!("{modifier}subscript({params}) -> {result}"),
            DeclKind::Func if signature.result.is_void() => format!("{modifier}func {name}({params}){throws}"),
            DeclKind::Func => format!("{modifier}func {name}({params}){throws} -> {result}"),
        }
    }
}
