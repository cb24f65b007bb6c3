//! Swift's concrete types as SIL types.
//!
//! Tuples, optionals and functions are lowered by structure, so those that differ only in labels, `throws` or
//! escapingness get one SIL type, and converting between them costs nothing.

use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sema::{DeclId, DeclKind, Modifiers, NominalId, NominalKind, Ownership, ParamTy, Ty, TyKind};
use tcc_sil::{EnumDef, FieldDef, IntType, StructDef, Type};

use crate::{
    context::{Context, nominal_of},
    objects::{FamilyKey, FunctionSignature, ObjectKey},
};

const MAX_LAYOUT_NESTING: u32 = 1024;

/// The cases of an optional.
pub(crate) const NONE: u32 = 0;
pub(crate) const SOME: u32 = 1;

#[derive(Default)]
pub(crate) struct LoweredTypes {
    by_type: FxHashMap<Ty, Type>,
    tuples: FxHashMap<Vec<Type>, Type>,
    optionals: FxHashMap<Type, Type>,
    outcomes: FxHashMap<Type, Type>,
    observable: FxHashMap<Ty, bool>,
    /// How many types are being lowered at once.
    nesting: u32,
}

/// A stored property of a concrete struct or class.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub decl: DeclId,
    /// As declared, but optional for a `lazy` one.
    pub ty: Ty,
    pub ownership: Ownership,
}

fn primitive(name: &str) -> Type {
    match name {
        "bool" => Type::Bool,
        "f32" => Type::Float32,
        "f64" => Type::Float64,
        "address" => Type::Address,
        _ => {
            let bits = name[1..].parse().expect("a primitive that Builtins.swift lists");
            Type::Int(IntType { bits, is_signed: name.starts_with('i') })
        }
    }
}

impl Context<'_> {
    pub fn lower(&mut self, ty: Ty) -> Type {
        if let Some(&lowered) = self.types.by_type.get(&ty) {
            return lowered;
        }
        // A layout can be endless, as that of `struct A<T> { var next: () -> A<[T]> }` is.
        self.types.nesting += 1;
        let is_finite = self.types.nesting <= MAX_LAYOUT_NESTING || self.check_depth(ty);
        let lowered = if is_finite { self.lower_anew(ty) } else { Type::Unit };
        self.types.nesting -= 1;
        self.types.by_type.insert(ty, lowered);
        lowered
    }

    fn lower_anew(&mut self, ty: Ty) -> Type {
        if self.is_dynamic(ty) {
            return Type::Ref(self.family(FamilyKey::Dynamic(ty)));
        }
        match ty.kind() {
            TyKind::Nominal(id, arguments) => self.lower_nominal(ty, *id, arguments),
            TyKind::Tuple(elements) => {
                let parts = elements.iter().map(|element| self.lower(element.1)).collect();
                self.tuple_type(parts)
            }
            TyKind::Function(function) => {
                let params = function.params.iter().map(|param| (self.lower(param.ty), param.is_inout)).collect();
                let signature = FunctionSignature { params, result: self.lower(function.result) };
                Type::Ref(self.family(FamilyKey::Functions(signature)))
            }
            TyKind::Metatype(_) => Type::Unit,
            _ => unreachable!("'{}' is not concrete", self.program.show(ty)),
        }
    }

    fn lower_nominal(&mut self, ty: Ty, id: NominalId, arguments: &[Ty]) -> Type {
        let nominal = self.program.nominal(id);
        match (nominal.attributes.argument("_primitive"), nominal.kind) {
            (Some("buffer"), _) => self.exact_type(ObjectKey::Buffer(arguments[0])),
            (Some(name), _) => primitive(name),
            (None, NominalKind::Struct) => self.lower_struct(ty),
            (None, NominalKind::Enum) => match self.program.wrapped(ty) {
                Some(wrapped) => {
                    let payload = self.lower(wrapped);
                    self.optional_type(payload)
                }
                None => self.lower_enum(ty),
            },
            (None, _) => self.exact_type(ObjectKey::Instance(ty)),
        }
    }

    fn lower_struct(&mut self, ty: Ty) -> Type {
        let name = self.readable_name(ty);
        let id = self.module.types.structs.push(StructDef { name, fields: Vec::new() });
        // A field of function type may mention the struct.
        self.types.by_type.insert(ty, Type::Struct(id));
        let fields = self.field_defs(ty).into_iter().map(|field| FieldDef { is_constant: false, ..field });
        self.module.types.structs[id].fields = fields.collect();
        Type::Struct(id)
    }

    fn lower_enum(&mut self, ty: Ty) -> Type {
        let decls = self.program.cases(nominal_of(ty));
        if decls.is_empty() {
            return Type::Unit;
        }
        let name = self.readable_name(ty);
        let id = self.module.types.enums.push(EnumDef { name, cases: Vec::new(), is_outcome: false });
        self.types.by_type.insert(ty, Type::Enum(id));
        for (case, &decl) in (0..).zip(decls.iter()) {
            let payload = if let Some(cell) = self.case_cell(ty, case) {
                self.exact_type(cell)
            } else {
                let payload = self.program.payload(ty, case);
                self.lower(payload)
            };
            self.module.types.enums[id].cases.push((self.program.decl(decl).name.to_string(), payload));
        }
        Type::Enum(id)
    }

    /// The object that holds the payload of an indirect case.
    pub fn case_cell(&mut self, ty: Ty, case: u32) -> Option<ObjectKey> {
        let decl = self.program.cases(nominal_of(ty))[case as usize];
        let is_indirect = matches!(self.program.decl(decl).kind, DeclKind::Case { is_indirect: true, .. });
        (is_indirect && !self.program.payload(ty, case).is_void()).then_some(ObjectKey::Case(ty, case))
    }

    pub fn field(&mut self, owner: Ty, decl: DeclId) -> Field {
        let subst = self.program.type_subst(owner);
        let declared = self.program.signature(decl).result;
        let ty = self.program.substitute(declared, &subst);
        let attributes = &self.program.decl(decl).attributes;
        let ty = if attributes.is(Modifiers::LAZY) { self.program.optional(ty) } else { ty };
        Field { decl, ty, ownership: attributes.ownership() }
    }

    /// A struct's or class's own stored properties.
    pub fn fields(&mut self, owner: Ty) -> Vec<Field> {
        self.program.fields(nominal_of(owner)).iter().map(|&decl| self.field(owner, decl)).collect()
    }

    pub fn field_defs(&mut self, owner: Ty) -> Vec<FieldDef> {
        let fields = self.fields(owner);
        let define = |field: Field| {
            let decl = self.program.decl(field.decl);
            let is_constant = decl.storage().is_some_and(|storage| !storage.is_settable);
            FieldDef { name: decl.name.to_string(), ty: self.lower_stored(field.ty, field.ownership), is_constant }
        };
        fields.into_iter().map(define).collect()
    }

    /// What memory holds for a variable: for a weak or unowned one, a handle.
    pub fn lower_stored(&mut self, ty: Ty, ownership: Ownership) -> Type {
        if ownership == Ownership::Strong { self.lower(ty) } else { Type::WORD }
    }

    pub fn lower_param(&mut self, param: ParamTy) -> Type {
        if param.is_inout { Type::Address } else { self.lower(param.ty) }
    }

    pub fn tuple_type(&mut self, parts: Vec<Type>) -> Type {
        if parts.is_empty() {
            return Type::Unit;
        }
        if let Some(&ty) = self.types.tuples.get(&parts) {
            return ty;
        }
        let name = self.tuple_name(&parts);
        let fields = positional_fields(parts.iter().copied(), false);
        let ty = Type::Struct(self.module.types.structs.push(StructDef { name, fields }));
        self.types.tuples.insert(parts, ty);
        ty
    }

    pub fn optional_type(&mut self, payload: Type) -> Type {
        if let Some(&ty) = self.types.optionals.get(&payload) {
            return ty;
        }
        let ty = self.wrapper_enum("Optional", payload, [("none", Type::Unit), ("some", payload)], false);
        self.types.optionals.insert(payload, ty);
        ty
    }

    /// What a function returns: its result or, if it throws, an enum of that and the error.
    pub fn return_type(&mut self, result: Type, throws: bool) -> Type {
        if !throws {
            return result;
        }
        if let Some(&ty) = self.types.outcomes.get(&result) {
            return ty;
        }
        let error = self.error_type();
        let ty = self.wrapper_enum("Throws", result, [("success", result), ("failure", error)], true);
        self.types.outcomes.insert(result, ty);
        ty
    }

    pub fn error_type(&mut self) -> Type {
        let error = self.any_error();
        self.lower(error)
    }

    fn wrapper_enum(&mut self, name: &str, wrapped: Type, cases: [(&str, Type); 2], is_outcome: bool) -> Type {
        let name = format!("{name}<{}>", self.sil_name(wrapped));
        let cases = cases.map(|(name, payload)| (name.to_owned(), payload)).into();
        Type::Enum(self.module.types.enums.push(EnumDef { name, cases, is_outcome }))
    }

    /// Whether a value of the type might hold a class instance, whose death a program could notice.
    pub fn may_observe_death(&mut self, ty: Ty) -> bool {
        if !self.classes.exist {
            return false;
        }
        if let Some(&known) = self.types.observable.get(&ty) {
            return known;
        }
        let found = self.may_hold_instance(ty, &mut FxHashSet::default());
        self.types.observable.insert(ty, found);
        found
    }

    /// Looks at declarations and their arguments apart, since substituting might make new types for ever.
    fn may_hold_instance(&mut self, ty: Ty, seen: &mut FxHashSet<Ty>) -> bool {
        if !seen.insert(ty) {
            return false;
        }
        let parts: Vec<Ty> = match ty.kind() {
            TyKind::Param(_) | TyKind::Metatype(_) => return false,
            TyKind::Tuple(elements) => elements.iter().map(|element| element.1).collect(),
            TyKind::Nominal(id, arguments) if !self.is_class(ty) => {
                let mut parts = arguments.clone();
                if self.nominal_kind(ty) == Some(NominalKind::Enum) {
                    for &case in self.program.cases(*id).iter() {
                        parts.extend(self.program.signature(case).params.iter().map(|param| param.ty.ty));
                    }
                } else {
                    parts.extend(self.program.fields(*id).iter().map(|&field| self.program.signature(field).result));
                }
                parts
            }
            _ => return true,
        };
        parts.into_iter().any(|part| self.may_hold_instance(part, seen))
    }
}

/// Whether the type has no parts and is not a reference.
pub(crate) fn is_plain(ty: Type) -> bool {
    !matches!(ty, Type::Ref(_) | Type::Struct(_) | Type::Enum(_))
}

pub(crate) fn positional_fields(types: impl IntoIterator<Item = Type>, is_constant: bool) -> Vec<FieldDef> {
    types.into_iter().enumerate().map(|(index, ty)| FieldDef { name: index.to_string(), ty, is_constant }).collect()
}

/// The elements of a tuple type, or any other type alone.
pub(crate) fn parts_of(ty: Ty) -> Vec<Ty> {
    match ty.kind() {
        TyKind::Tuple(elements) => elements.iter().map(|element| element.1).collect(),
        _ => vec![ty],
    }
}
