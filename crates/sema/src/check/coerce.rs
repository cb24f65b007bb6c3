//! Spells out the conversions that the solver has allowed.

use std::rc::Rc;

use tcc_diagnostics::Symbol;

use crate::{
    LocalKind, ParamTy, Program, Ty, TyKind,
    infer::{Node, Solver},
    typed::{Expr, ExprKind, Pattern, PatternKind, Stmt, StmtKind},
};

/// Whether a label of the tuple is wanted at another position.
fn is_shuffled(tuple: Ty, wanted: &[(Option<Symbol>, Ty)]) -> bool {
    let TyKind::Tuple(elements) = tuple.kind() else { return false };
    elements.iter().zip(wanted).any(|(own, there)| own.0.is_some() && there.0.is_some() && own.0 != there.0)
}

impl Solver<'_> {
    pub fn build_as(&mut self, node: &Node, wanted: Ty) -> Expr {
        let (value, wanted) = (self.build(node), self.resolve(wanted));
        self.p.coerce(value, wanted)
    }
}

impl Program {
    fn optional_depth(&self, ty: Ty) -> usize {
        std::iter::successors(self.wrapped(ty), |&inner| self.wrapped(inner)).count()
    }

    pub(crate) fn coerce(&mut self, value: Expr, wanted: Ty) -> Expr {
        if value.ty == wanted || value.ty.has_error() {
            return value;
        }
        if let Some(payload) =
            self.wrapped(wanted).filter(|_| self.optional_depth(value.ty) < self.optional_depth(wanted))
        {
            return self.coerce(value, payload).wrapped_in(|payload| ExprKind::Case(1, Some(payload)), wanted);
        }
        match (value.kind, wanted.kind()) {
            (ExprKind::Tuple(parts), TyKind::Tuple(elements)) if !is_shuffled(value.ty, elements) => {
                let parts =
                    parts.into_iter().zip(elements).map(|(part, element)| self.coerce(part, element.1)).collect();
                Expr { kind: ExprKind::Tuple(parts), ty: wanted, span: value.span }
            }
            (kind, TyKind::Function(function))
                if value.ty.as_function().is_some_and(|own| own.params.len() != function.params.len()) =>
            {
                let spread = self.taking_tuple(Expr { kind, ..value }, function.params[0].ty);
                self.coerce(spread, wanted)
            }
            (kind, _) => Expr { kind, ..value }.wrapped_in(ExprKind::Convert, wanted),
        }
    }

    /// Turns a function of several arguments into one of a tuple of them.
    fn taking_tuple(&mut self, mut function: Expr, tuple: Ty) -> Expr {
        let (Some(ty), TyKind::Tuple(elements)) = (function.ty.as_function(), tuple.kind()) else {
            return Expr::error(function.span);
        };
        let span = function.span;
        if let ExprKind::Closure(closure) = &mut function.kind
            && let Some(closure) = Rc::get_mut(closure)
            && ty.params.iter().zip(elements).all(|(param, element)| param.ty == element.1)
        {
            let whole = self.add_local("$tuple".into(), span, tuple, LocalKind::Param { is_escaping: true });
            let parts = std::mem::replace(&mut closure.body.params, vec![whole]).into_iter().map(|part| {
                self.locals[part].kind = LocalKind::Let;
                Pattern { kind: PatternKind::Bind(part), ty: self.locals[part].ty, span }
            });
            let pattern = Pattern { kind: PatternKind::Tuple(parts.collect()), ty: tuple, span };
            closure
                .body
                .block
                .stmts
                .insert(0, Stmt { kind: StmtKind::Let(pattern, Some(self.local_expr(whole, span))), span });
            return Expr { ty: Ty::function(vec![ParamTy::plain(tuple)], ty.throws, ty.result), ..function };
        }
        let mut setup = Vec::new();
        let function = self.held(function, &mut setup);
        let spread = self.thunk(&[ParamTy::plain(tuple)], ty.throws, span, |this, whole| {
            let args = (0..).zip(elements.iter().zip(&ty.params)).map(|(at, (element, param))| {
                this.coerce(whole[0].clone().wrapped_in(|whole| ExprKind::TupleElement(whole, at), element.1), param.ty)
            });
            Expr { kind: ExprKind::Apply(Box::new(function), args.collect()), ty: ty.result, span }
        });
        spread.after(setup)
    }
}
