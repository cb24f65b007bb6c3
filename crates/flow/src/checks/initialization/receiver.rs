//! What an initializer must do before its `self` is whole.

use rustc_hash::FxHashMap;
use tcc_sema::{DeclId, DeclKind, LocalId, Modifiers, NominalKind, Program, typed::ExprKind};

use super::slots::{Role, SlotRange, Slots};
use crate::unit::Code;

pub struct Receiver {
    pub local: LocalId,
    /// Every slot of `self`.
    pub slots: SlotRange,
    /// The type's own stored properties, if the initializer sets them one by one.
    pub fields: FxHashMap<DeclId, SlotRange>,
    /// Set by `self.init` or `super.init`.
    pub delegation: Option<usize>,
}

impl Receiver {
    pub fn of(program: &mut Program, code: &Code, slots: &mut Slots) -> Option<Self> {
        let decl = program.decl(code.decl()?);
        let (local, owner) = (code.body().receiver?, decl.owner?);
        if !matches!(decl.kind, DeclKind::Init { .. }) {
            return None;
        }
        let kind = program.nominal(owner).kind;
        let is_class = kind == NominalKind::Class;
        let mut delegates = false;
        code.for_each_expr(|expr| delegates |= matches!(expr.kind, ExprKind::Delegate(_)));
        let sets_fields = match kind {
            NominalKind::Class => !decl.attributes.is(Modifiers::CONVENIENCE),
            NominalKind::Struct => !delegates && program.nominal(owner).span.is_user(),
            NominalKind::Enum | NominalKind::Protocol => false,
        };

        let first = slots.len();
        let mut fields = FxHashMap::default();
        let delegation = if sets_fields {
            for &field in program.fields(owner).iter() {
                let property = program.decl(field);
                let storage = property.storage()?;
                // Reading a lazy property uses all of `self`.
                if property.attributes.is(Modifiers::LAZY) {
                    continue;
                }
                let start = slots.len();
                if !storage.has_initial_value {
                    let role = if storage.is_settable { Role::Variable } else { Role::Constant };
                    slots.add(format!("self.{}", property.name), property.span, program.signature(field).result, role);
                }
                fields.insert(field, start..slots.len());
            }
            let ty = program.local(local).ty;
            (is_class && program.superclass(ty).is_some())
                .then(|| slots.add_step("super.init", decl.span, Role::Delegation))
        } else if is_class {
            Some(slots.add_step("self.init", decl.span, Role::Delegation))
        } else {
            Some(slots.add_step("self", decl.span, Role::Variable))
        };
        Some(Self { local, slots: first..slots.len(), fields, delegation })
    }
}
