//! Makes the constraints for an expression.

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast::{self, ExprKind as Syntax, TryKind};

use crate::{
    Ty,
    infer::{Argument, Fixity, Form, Kind, Node, Purpose, Site, Solver},
    scope::{Marker, Scope},
    typed::{Expr, ExprKind},
};

/// What has been met along a chain of members, calls and subscripts.
#[derive(Default)]
pub(super) struct Chain {
    pub has_optional: bool,
    /// Whether there is a `!` further along.
    pub is_forced: bool,
    /// Whether it is `self.init(...)` or `super.init(...)`, which gives no value.
    pub is_delegation: bool,
    /// The type that a leading dot looks in.
    pub dot: Option<Ty>,
}

impl Solver<'_> {
    pub fn expr(&mut self, expr: &ast::Expr, scope: &Scope) -> Node {
        let mut chain = Chain::default();
        let node = self.link(expr, scope, &mut chain);
        if let Syntax::Name(name) = &*expr.kind
            && node.ty.instance().is_some()
            && expr.span.is_user()
            && name.ident.name == self.p.sources.text(expr.span)
            && self.p.as_type(expr, scope).is_some()
        {
            let help = format!("write '{0}()' to make one, or '{0}.self' for the type itself", name.ident);
            return self.rejected(
                Diagnostic::error(expr.span, format!("'{}' is a type, not a value", name.ident)).with_help(help),
            );
        }
        self.end_chain(node, &chain)
    }

    pub(super) fn end_chain(&mut self, mut node: Node, chain: &Chain) -> Node {
        if chain.has_optional {
            node = self.optional_chain(node);
        }
        if let Some(context) = chain.dot {
            self.add(Kind::DotResult { from: node.ty, context }, &Site::new(node.span, Purpose::Other));
            node = Node::new(context, node.span, move |solver| solver.build_as(&node, context));
        }
        node
    }

    fn optional_chain(&mut self, inner: Node) -> Node {
        let result = self.fresh();
        self.add(Kind::Flatten { inner: inner.ty, result }, &Site::new(inner.span, Purpose::Other));
        Node::new(result, inner.span, move |solver| {
            let value = solver.build_as(&inner, result);
            let ty = value.ty;
            value.wrapped_in(ExprKind::OptionalChain, ty)
        })
    }

    /// Adds a conversion, and gives a node that makes it.
    pub(super) fn converted(&mut self, node: Node, wanted: Ty, purpose: Purpose) -> Node {
        self.convert(node.ty, wanted, node.span, purpose);
        Node::new(wanted, node.span, move |solver| solver.build_as(&node, wanted))
    }

    pub(super) fn never_ends(&mut self, node: &Node) -> bool {
        self.p.is_one_of(self.head(node.ty), &["Never"])
    }

    pub(super) fn arguments(&mut self, args: &[ast::Arg], scope: &Scope) -> Vec<Argument> {
        args.iter()
            .map(|arg| Argument {
                label: arg.label.map(|label| label.name),
                label_span: arg.label.map_or(arg.value.span, |label| label.span),
                node: match &*arg.value.kind {
                    Syntax::InOut(place) => {
                        Node { span: arg.value.span, ..self.expr(place, scope) }.with_form(Form::InOut)
                    }
                    _ => self.expr(&arg.value, scope),
                },
                is_trailing: arg.is_trailing,
            })
            .collect()
    }

    /// An expression that may be the start or the middle of a chain.
    pub(super) fn link(&mut self, expr: &ast::Expr, scope: &Scope, chain: &mut Chain) -> Node {
        let span = expr.span;
        if let Some(node) = self.type_node(expr, scope) {
            return node;
        }
        match &*expr.kind {
            Syntax::Integer { .. }
            | Syntax::Float(_)
            | Syntax::Bool(_)
            | Syntax::Nil
            | Syntax::String(_)
            | Syntax::Interpolation(_) => self.scalar_literal(expr, scope),
            Syntax::Magic(magic) => {
                let literal = self.p.magic_literal(*magic, span, scope);
                self.scalar_literal(&literal, scope)
            }
            Syntax::Array(elements) => self.array_literal(elements, span, scope),
            Syntax::Dictionary(entries) => self.dictionary_literal(entries, span, scope),
            Syntax::Name(_) | Syntax::Member(..) | Syntax::ImplicitMember(_) => {
                self.reference(expr, None, span, scope, chain)
            }
            Syntax::Call(callee, args) => self.reference(callee, Some(args), span, scope, chain),
            Syntax::Subscript(base, args) => self.subscript(base, args, span, scope, chain),
            Syntax::Paren(inner) => self.expr(inner, scope),
            Syntax::Tuple(elements) => self.tuple(elements, span, scope),
            Syntax::Prefix(operator, operand) => {
                let operand = self.expr(operand, scope);
                self.operator(*operator, Fixity::Prefix, vec![operand], span, scope)
            }
            Syntax::Postfix(operator, operand) => {
                let operand = self.expr(operand, scope);
                self.operator(*operator, Fixity::Postfix, vec![operand], span, scope)
            }
            Syntax::Sequence(first, rest) => self.sequence(first, rest, scope),
            Syntax::ForceUnwrap(operand) => {
                chain.is_forced = true;
                let operand = self.link(operand, scope, chain);
                if chain.is_delegation {
                    return operand;
                }
                self.unwrap(operand, span, ExprKind::ForceUnwrap)
            }
            Syntax::BindOptional(operand) => {
                let operand = self.link(operand, scope, chain);
                chain.has_optional = true;
                self.unwrap(operand, span, ExprKind::BindOptional)
            }
            Syntax::Try(kind, operand) => self.attempt(*kind, operand, span, scope),
            Syntax::Closure(closure) => self.closure(closure, span, scope),
            Syntax::KeyPath(root, steps) => self.key_path(root.as_ref(), steps, span, scope),
            Syntax::Statement(stmt) => self.branches(stmt, scope),
            Syntax::Discard if self.is_in_assignee => {
                let ty = self.fresh();
                Node::new(ty, span, move |solver| Expr { kind: ExprKind::Discard, ty: solver.resolve(ty), span })
            }
            Syntax::Discard => self
                .rejected(Diagnostic::error(span, "'_' can only appear in a pattern or on the left of an assignment")),
            Syntax::Super => {
                self.rejected(Diagnostic::error(span, "'super' must be followed by a member or a subscript"))
            }
            Syntax::InOut(_) => {
                self.rejected(Diagnostic::error(span, "'&' may only be used to pass an argument to an inout parameter"))
            }
            Syntax::Binding { .. } | Syntax::IsType(_) | Syntax::Type(_) => {
                self.rejected(Diagnostic::error(span, "a pattern cannot appear in an expression"))
            }
        }
    }

    fn tuple(&mut self, elements: &[ast::Arg], span: Span, scope: &Scope) -> Node {
        let parts: Vec<_> = elements
            .iter()
            .map(|element| (element.label.map(|label| label.name), self.expr(&element.value, scope)))
            .collect();
        if let [(_, only)] = &parts[..] {
            return only.clone();
        }
        let ty = Ty::tuple(parts.iter().map(|(label, node)| (*label, node.ty)).collect());
        if let Some(error) = ty.size_error(span) {
            return self.rejected(error);
        }
        Node::new(ty, span, move |solver| {
            let values = parts.iter().map(|(_, node)| solver.build(node)).collect();
            Expr { kind: ExprKind::Tuple(values), ty: solver.resolve(ty), span }
        })
    }

    fn unwrap(&mut self, operand: Node, span: Span, wrap: fn(Box<Expr>) -> ExprKind) -> Node {
        let wrapped = self.fresh();
        self.add(Kind::Unwrap { optional: operand.ty, wrapped }, &Site::new(span.last_byte(), Purpose::Other));
        Node::new(wrapped, span, move |solver| Expr {
            kind: wrap(Box::new(solver.build(&operand))),
            ty: solver.resolve(wrapped),
            span,
        })
    }

    /// `try?` fails with the outermost `nil` of whatever optional is wanted of it.
    fn optional_try(&mut self, inner: Node) -> Node {
        let (flat, result) = (self.fresh(), self.flexible());
        self.add(Kind::Flatten { inner: inner.ty, result: flat }, &Site::new(inner.span, Purpose::Other));
        self.convert(flat, result, inner.span, Purpose::Other);
        Node::new(result, inner.span, move |solver| {
            let own =
                solver.resolve(if solver.optional_depth(result) > solver.optional_depth(flat) { result } else { flat });
            let value = solver.build_as(&inner, own).wrapped_in(|value| ExprKind::Try(TryKind::Optional, value), own);
            let wanted = solver.resolve(result);
            solver.p.coerce(value, wanted)
        })
    }

    /// Builds code whose errors do not reach the expression around it.
    pub(super) fn containing_errors<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let (throwing_calls, thrown) = (self.throwing_calls, self.p.thrown.len());
        let built = build(self);
        self.throwing_calls = throwing_calls;
        self.p.thrown.truncate(thrown);
        built
    }

    fn attempt(&mut self, kind: TryKind, operand: &ast::Expr, span: Span, scope: &Scope) -> Node {
        let is_handled = kind != TryKind::Propagate;
        if !is_handled {
            scope.note_throw();
        }
        let operand = self.expr(operand, &if is_handled { scope.marked(Marker::CatchAll) } else { scope.clone() });
        let inner = Node::new(operand.ty, span, move |solver| {
            if is_handled { solver.containing_errors(|solver| solver.build(&operand)) } else { solver.build(&operand) }
        });
        let wrap = move |value| ExprKind::Try(kind, value);
        let node = match kind {
            TryKind::Optional => self.optional_try(inner),
            _ => Node::new(inner.ty, span, move |solver| {
                let value = solver.build(&inner);
                let ty = value.ty;
                value.wrapped_in(wrap, ty)
            }),
        };
        Node::new(node.ty, span, move |solver| Expr { span, ..solver.build(&node) })
    }
}
