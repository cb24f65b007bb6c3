//! Makes syntax, for the constructs that are checked as the simpler code that they stand for.

use std::rc::Rc;

use tcc_diagnostics::{Span, Symbol};
use tcc_syntax::ast::*;

/// Puts all that it makes at one place in the source.
#[derive(Clone, Copy)]
pub(crate) struct At(pub Span);

impl At {
    pub fn ident(self, name: impl Into<Symbol>) -> Ident {
        Ident { name: name.into(), span: self.0 }
    }

    pub fn expr(self, kind: ExprKind) -> Expr {
        Expr::new(kind, self.0)
    }

    pub fn name(self, name: impl Into<Symbol>) -> Expr {
        self.expr(ExprKind::Name(self.ident(name).into()))
    }

    pub fn member(self, base: Expr, name: impl Into<Symbol>) -> Expr {
        self.expr(ExprKind::Member(base, self.ident(name).into()))
    }

    pub fn arg(self, label: Option<&str>, value: Expr) -> Arg {
        Arg { label: label.map(|label| self.ident(label)), value, is_trailing: false }
    }

    pub fn call(self, callee: Expr, args: Vec<Arg>) -> Expr {
        self.expr(ExprKind::Call(callee, args))
    }

    pub fn infix(self, left: Expr, operator: &str, right: Expr) -> Expr {
        self.expr(ExprKind::Sequence(left, vec![Infix::Operator(self.ident(operator), right)]))
    }

    pub fn stmt(self, kind: StmtKind) -> Stmt {
        Stmt::new(kind, self.0)
    }

    pub fn assign(self, place: Expr, value: Expr) -> Stmt {
        self.stmt(StmtKind::Expr(self.infix(place, "=", value)))
    }

    pub fn block(self, stmts: Vec<Stmt>) -> Block {
        Block { stmts: stmts.into(), span: self.0 }
    }

    /// `do { stmts }`
    pub fn grouped(self, body: Block) -> Stmt {
        self.stmt(StmtKind::Do { throws: Throws::No, body, catches: Vec::new() })
    }

    pub fn named_type(self, name: impl Into<Symbol>, args: Vec<TypeExpr>) -> TypeExpr {
        TypeExpr { kind: TypeKind::Named { base: None, name: self.ident(name), args }, span: self.0 }
    }

    pub fn param_type(ty: TypeExpr) -> ParamType {
        ParamType {
            ty,
            is_inout: false,
            is_variadic: false,
            is_escaping: true,
            is_autoclosure: false,
            is_consuming: false,
        }
    }

    pub fn closure(self, params: Vec<(&str, Option<ParamType>)>, body: Stmt) -> Expr {
        self.capturing_closure(Vec::new(), params, body)
    }

    pub fn capturing_closure(self, captures: Vec<Capture>, params: Vec<(&str, Option<ParamType>)>, body: Stmt) -> Expr {
        let params = params.into_iter().map(|(name, ty)| ClosureParam { name: self.ident(name), ty }).collect();
        self.expr(ExprKind::Closure(Rc::new(Closure {
            captures,
            params: Some(params),
            anonymous_params: 0,
            throws: Throws::No,
            result: None,
            body: self.block(vec![body]),
        })))
    }

    /// `func name(_ param: ty) -> result { body }`
    pub fn func(
        self,
        name: &str,
        param: Option<(Ident, TypeExpr)>,
        result: Option<TypeExpr>,
        throws: Throws,
        body: Block,
    ) -> Decl {
        let params = param
            .into_iter()
            .map(|(name, ty)| Param { label: None, name, ty: Self::param_type(ty), default: None })
            .collect();
        let func = Func {
            kind: FuncKind::Plain,
            name: self.ident(name),
            generics: Generics::default(),
            params,
            throws,
            result,
            body: Some(body),
        };
        Decl { prefix: Rc::default(), kind: DeclKind::Func(Rc::new(func)), span: self.0 }
    }

    /// An accessor with no span is known to be the compiler's.
    pub fn accessor(self, kind: AccessorKind, modifiers: Modifiers, body: Stmt) -> Accessor {
        Accessor {
            kind,
            modifiers,
            param: None,
            throws: Throws::No,
            body: Some(self.block(vec![body])),
            span: Span::NONE,
        }
    }
}
