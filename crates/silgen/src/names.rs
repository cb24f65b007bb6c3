//! Names of types and functions: as Swift prints them, and as dumps show them.

use tcc_sema::{AccessorKind, Bounds, DeclRef, FunctionTy, NominalId, Part, Ty, TyKind};
use tcc_sil::Type;

use crate::{
    context::{Context, nominal_of},
    objects::{FamilyKey, ObjectKey},
};

/// Where a name in a dump is cut short. A type can double in length with each level of nesting.
const MAX_READABLE_LENGTH: usize = 240;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `Inner<Int>`, as `print` shows a type.
    Simple,
    /// `main.Outer.Inner<Swift.Int>`, as `debugPrint` does.
    Qualified,
    /// `Outer.Inner<Int>`, for dumps.
    Readable,
}

struct TypeWriter<'c, 'p> {
    cx: &'c Context<'p>,
    style: Style,
    text: String,
}

impl TypeWriter<'_, '_> {
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, separator: &str, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text += separator;
            }
            write(self, item);
        }
    }

    fn ty(&mut self, ty: Ty) {
        if self.style == Style::Readable && self.text.len() > MAX_READABLE_LENGTH {
            self.text += "...";
            return;
        }
        match ty.kind() {
            TyKind::Nominal(id, arguments) => self.nominal(*id, arguments),
            TyKind::Tuple(elements) => {
                self.text += "(";
                self.list(elements, ", ", |this, (label, element)| {
                    if let Some(label) = label {
                        this.text += &format!("{label}: ");
                    }
                    this.ty(*element);
                });
                self.text += ")";
            }
            TyKind::Function(function) => self.function(function),
            TyKind::Existential(bounds) => self.existential(bounds),
            TyKind::Metatype(instance) => {
                let is_compound = instance.as_function().is_some()
                    || instance.as_existential().is_some_and(|bounds| bounds.protocols.len() > 1);
                self.text += if is_compound { "(" } else { "" };
                self.ty(*instance);
                self.text += if is_compound { ").Type" } else { ".Type" };
            }
            _ => self.text += &self.cx.program.show(ty),
        }
    }

    fn nominal(&mut self, id: NominalId, arguments: &[Ty]) {
        let nominal = self.cx.program.nominal(id);
        let (outer, own) = arguments.split_at(arguments.len().saturating_sub(nominal.own_params));
        match (nominal.parent, self.style) {
            (_, Style::Simple) | (None, Style::Readable) => {}
            (None, Style::Qualified) => {
                let is_foundation = self.cx.program.sources.file(nominal.span.file).name.starts_with("Foundation/");
                self.text += match (nominal.span.is_user(), is_foundation) {
                    (true, _) => "main.",
                    (false, true) => "Foundation.",
                    (false, false) => "Swift.",
                };
            }
            (Some(parent), _) => {
                let count = self.cx.program.nominal(parent).params.len().min(outer.len());
                self.nominal(parent, &outer[..count]);
                self.text += ".";
            }
        }
        self.text += &nominal.name;
        self.arguments(own);
    }

    fn arguments(&mut self, arguments: &[Ty]) {
        if !arguments.is_empty() {
            self.text += "<";
            self.list(arguments.iter().copied(), ", ", Self::ty);
            self.text += ">";
        }
    }

    fn function(&mut self, function: &FunctionTy) {
        self.text += "(";
        self.list(&function.params, ", ", |this, param| {
            this.text += if param.is_inout { "inout " } else { "" };
            match param.ty.as_nominal() {
                Some((_, &[element])) if param.is_variadic => {
                    this.ty(element);
                    this.text += "...";
                }
                _ => this.ty(param.ty),
            }
        });
        self.text += if function.throws { ") throws -> " } else { ") -> " };
        self.ty(function.result);
    }

    fn existential(&mut self, bounds: &Bounds) {
        if bounds.protocols.is_empty() && bounds.superclass.is_none() {
            self.text += "Any";
            return;
        }
        self.text += if self.style == Style::Readable { "any " } else { "" };
        let mut protocols = bounds.protocols.clone();
        protocols.sort_by_key(|&id| self.cx.program.nominal(id).name.as_str());
        let parts = bounds.superclass.into_iter().chain(protocols.into_iter().map(|id| Ty::nominal(id, [])));
        self.list(parts, " & ", Self::ty);
        self.arguments(&bounds.members.iter().map(|member| member.1).collect::<Vec<_>>());
    }
}

fn shorten(mut name: String) -> String {
    if name.len() > MAX_READABLE_LENGTH {
        name.truncate(name.floor_char_boundary(MAX_READABLE_LENGTH));
        name += "...";
    }
    name
}

impl Context<'_> {
    fn write_type(&self, style: Style, write: impl FnOnce(&mut TypeWriter)) -> String {
        let mut writer = TypeWriter { cx: self, style, text: String::new() };
        write(&mut writer);
        writer.text
    }

    /// As a running program prints the type.
    pub fn printed_name(&self, ty: Ty, is_qualified: bool) -> String {
        self.write_type(if is_qualified { Style::Qualified } else { Style::Simple }, |writer| writer.ty(ty))
    }

    pub fn readable_name(&self, ty: Ty) -> String {
        self.write_type(Style::Readable, |writer| writer.ty(ty))
    }

    pub fn sil_name(&self, ty: Type) -> String {
        let types = &self.module.types;
        match ty {
            Type::Unit => "()".to_owned(),
            Type::Bool => "Bool".to_owned(),
            Type::Int(int) => {
                let sign = if int.is_signed { "" } else { "U" };
                if int.bits == 64 { format!("{sign}Int") } else { format!("{sign}Int{}", int.bits) }
            }
            Type::Float32 => "Float".to_owned(),
            Type::Float64 => "Double".to_owned(),
            Type::Address => "Address".to_owned(),
            Type::Ref(family) => types.families[family].name.clone(),
            Type::Struct(id) => types.structs[id].name.clone(),
            Type::Enum(id) => types.enums[id].name.clone(),
        }
    }

    pub fn tuple_name(&self, parts: &[Type]) -> String {
        shorten(format!("({})", parts.iter().map(|&part| self.sil_name(part)).collect::<Vec<_>>().join(", ")))
    }

    pub fn object_name(&mut self, key: &ObjectKey) -> String {
        match *key {
            ObjectKey::Instance(ty) => self.readable_name(ty),
            ObjectKey::Metatype(ty) => format!("{}.self", self.readable_name(ty.instance().unwrap_or(ty))),
            ObjectKey::Cell(ty) => format!("Cell<{}>", self.readable_name(ty)),
            ObjectKey::Buffer(element) => format!("Buffer<{}>", self.readable_name(element)),
            ObjectKey::Case(ty, case) => {
                let decl = self.program.cases(nominal_of(ty))[case as usize];
                format!("{}.{}", self.readable_name(ty), self.program.decl(decl).name)
            }
            ObjectKey::Variable(local, _) => format!("var {}", self.program.local(local).name),
            ObjectKey::Closure(ref code) => code.name.clone(),
        }
    }

    pub fn family_name(&mut self, key: &FamilyKey) -> String {
        match key {
            FamilyKey::Exact(object @ ObjectKey::Instance(class)) if self.is_dynamic(*class) => {
                format!("exactly {}", self.object_name(object))
            }
            FamilyKey::Exact(object) => self.object_name(object),
            FamilyKey::Dynamic(ty) => self.readable_name(*ty),
            FamilyKey::Functions(signature) => {
                let show = |&(ty, is_inout)| format!("{}{}", if is_inout { "inout " } else { "" }, self.sil_name(ty));
                let params: Vec<_> = signature.params.iter().map(show).collect();
                shorten(format!("({}) -> {}", params.join(", "), self.sil_name(signature.result)))
            }
        }
    }

    /// Such as `Array<Int>.map<String>(_:)` or `Point.x.didSet`.
    pub fn function_name(&mut self, callee: &DeclRef, part: Part) -> String {
        let mut name = self.owner_type(callee).map_or_else(String::new, |owner| self.readable_name(owner) + ".");
        let generics = &self.program.signature(callee.decl).generics;
        let arguments: Vec<Ty> = generics.iter().filter_map(|&param| callee.subst.get(param)).collect();
        let full_name = self.program.full_name(callee.decl);
        let (base, labels) = full_name.split_at(full_name.find('(').unwrap_or(full_name.len()));
        name += base;
        name += &self.write_type(Style::Readable, |writer| writer.arguments(&arguments));
        name += labels;
        match part {
            Part::Main => name,
            Part::InitialValue => format!("initial value of {name}"),
            Part::DefaultArgument(index) => format!("default argument {index} of {name}"),
            Part::Accessor(kind) => {
                let accessor = match kind {
                    AccessorKind::Get => "get",
                    AccessorKind::Set => "set",
                    AccessorKind::WillSet => "willSet",
                    AccessorKind::DidSet => "didSet",
                    AccessorKind::Address => "address",
                    AccessorKind::Take => "take",
                };
                format!("{name}.{accessor}")
            }
        }
    }
}
