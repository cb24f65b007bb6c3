//! `print(a, b)` is checked as Swift declares it, with `Any...`. The call then goes to the library's overload for that
//! many items, if there is one, which takes each by its own type.

use crate::{
    DeclRef, Program, Ty,
    typed::{Call, Expr, ExprKind},
};

/// The type that a value has before it becomes an `Any`, if that is the same on every path.
fn own_type(item: &Expr) -> Option<Ty> {
    match &item.kind {
        ExprKind::Convert(value) => Some(value.ty),
        ExprKind::If(_, then, otherwise) => own_type(then).filter(|&ty| own_type(otherwise) == Some(ty)),
        _ => None,
    }
}

fn unboxed(item: Expr, ty: Ty) -> Expr {
    match item.kind {
        ExprKind::Convert(value) => *value,
        ExprKind::If(test, then, otherwise) => {
            let [then, otherwise] = [then, otherwise].map(|arm| Box::new(unboxed(*arm, ty)));
            Expr { kind: ExprKind::If(test, then, otherwise), ty, span: item.span }
        }
        _ => item,
    }
}

impl Program {
    pub(super) fn unbox_items(&mut self, call: &mut Call) {
        let Some(Expr { kind: ExprKind::Array(items), .. }) = call.args.first_mut() else { return };
        let overloads = self.library_globals(self.decl(call.callee.decl).name);
        let overload = overloads.into_iter().filter_map(|entity| entity.as_decl()).find(|&decl| {
            self.decl(decl).attributes.has("_unboxed") && self.signature(decl).generics.len() == items.len()
        });
        let Some(decl) = overload else { return };
        let unbox = |item| match own_type(&item) {
            Some(ty) => unboxed(item, ty),
            None => item,
        };
        let items: Vec<_> = std::mem::take(items).into_iter().map(unbox).collect();
        let subst = self.signature(decl).generics.iter().copied().zip(items.iter().map(|item| item.ty)).collect();
        call.callee = DeclRef { decl, subst };
        call.args.splice(..1, items);
    }
}
