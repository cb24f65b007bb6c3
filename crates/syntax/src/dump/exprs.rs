use std::fmt::Display;

use tcc_diagnostics::Span;

use super::{Printer, decls::ownership, introducer, joined, listed, optional};
use crate::ast::{Arg, CastKind, Closure, Expr, ExprKind, Infix, KeyPathStep, NameRef, Segment, TryKind};

impl Printer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) {
        let span = expr.span;
        match &*expr.kind {
            ExprKind::Integer { .. } => self.leaf(format_args!("integer {}", self.sources.text(span)), span),
            ExprKind::Float(value) => self.leaf(format_args!("float {value:?}"), span),
            ExprKind::Bool(value) => self.leaf(value, span),
            ExprKind::Nil | ExprKind::Magic(_) | ExprKind::Super | ExprKind::Discard => {
                self.leaf(self.sources.text(span), span)
            }
            ExprKind::String(text) => self.leaf(format_args!("string {text:?}"), span),
            ExprKind::Interpolation(segments) => self.node("interpolation", span, |this| {
                for segment in segments {
                    match segment {
                        Segment::Text(text) => this.leaf(format_args!("text {text:?}"), span),
                        Segment::Value(args, span) => this.applied("value", *span, None, args),
                    }
                }
            }),
            ExprKind::Array(elements) => self.parent("array", span, elements),
            ExprKind::Dictionary(entries) => self.node("dictionary", span, |this| {
                entries.iter().for_each(|(key, value)| this.parent("entry", key.span, [key, value]));
            }),
            ExprKind::Name(name) => self.leaf(format_args!("name {}", full_name(name)), span),
            ExprKind::Member(base, name) => {
                self.parent(format_args!("member .{}", full_name(name)), name.ident.span, [base])
            }
            ExprKind::ImplicitMember(name) => self.leaf(format_args!("implicit member .{}", full_name(name)), span),
            ExprKind::Paren(inner) => self.parent("parentheses", span, [inner]),
            ExprKind::Tuple(elements) => self.applied("tuple", span, None, elements),
            ExprKind::Call(callee, args) => self.applied("call", span, Some(callee), args),
            ExprKind::Subscript(base, args) => self.applied("subscript", span, Some(base), args),
            ExprKind::Prefix(operator, inner) => self.parent(format_args!("prefix {operator}"), span, [inner]),
            ExprKind::Postfix(operator, inner) => self.parent(format_args!("postfix {operator}"), span, [inner]),
            ExprKind::Sequence(first, rest) => self.node("sequence", span, |this| {
                this.expr(first);
                rest.iter().for_each(|infix| this.infix(infix));
            }),
            ExprKind::InOut(place) => self.parent("inout", span, [place]),
            ExprKind::ForceUnwrap(inner) => self.parent("unwrap !", span, [inner]),
            ExprKind::BindOptional(inner) => self.parent("unwrap ?", span, [inner]),
            ExprKind::Try(TryKind::Propagate, inner) => self.parent("try", span, [inner]),
            ExprKind::Try(TryKind::Optional, inner) => self.parent("try?", span, [inner]),
            ExprKind::Try(TryKind::Forced, inner) => self.parent("try!", span, [inner]),
            ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::KeyPath(root, steps) => {
                self.node(format_args!("key path{}", optional(" ", root.as_ref(), "")), span, |this| {
                    steps.iter().for_each(|step| this.key_path_step(step));
                })
            }
            ExprKind::Statement(stmt) => self.stmt(stmt),
            ExprKind::Type(ty) => self.leaf(format_args!("type {ty}"), span),
            ExprKind::Binding { is_mutable, pattern } => self.parent(introducer(*is_mutable), span, [pattern]),
            ExprKind::IsType(ty) => self.leaf(format_args!("is {ty}"), span),
        }
    }

    pub(super) fn parent<'e>(
        &mut self,
        heading: impl Display,
        span: Span,
        children: impl IntoIterator<Item = &'e Expr>,
    ) {
        self.node(heading, span, |this| children.into_iter().for_each(|child| this.expr(child)));
    }

    pub(super) fn applied(&mut self, heading: impl Display, span: Span, base: Option<&Expr>, args: &[Arg]) {
        self.node(heading, span, |this| {
            base.into_iter().for_each(|base| this.expr(base));
            for Arg { label, value, is_trailing } in args {
                match (label, is_trailing) {
                    (None, false) => this.expr(value),
                    (Some(label), false) => this.parent(format_args!("{label}:"), label.span, [value]),
                    (_, true) => {
                        this.parent(format_args!("trailing{}", optional(" ", *label, ":")), value.span, [value])
                    }
                }
            }
        });
    }

    fn infix(&mut self, infix: &Infix) {
        match infix {
            Infix::Operator(operator, right) => {
                self.leaf(format_args!("operator {operator}"), operator.span);
                self.expr(right);
            }
            Infix::Ternary { then, otherwise } => {
                self.parent("operator ?:", then.span, [then]);
                self.expr(otherwise);
            }
            Infix::Cast(CastKind::Is, ty) => self.leaf(format_args!("is {ty}"), ty.span),
            Infix::Cast(CastKind::As, ty) => self.leaf(format_args!("as {ty}"), ty.span),
            Infix::Cast(CastKind::Conditional, ty) => self.leaf(format_args!("as? {ty}"), ty.span),
            Infix::Cast(CastKind::Forced, ty) => self.leaf(format_args!("as! {ty}"), ty.span),
        }
    }

    fn closure(&mut self, closure: &Closure) {
        let params = match &closure.params {
            Some(params) => joined(
                params.iter().map(|param| format!("{}{}", param.name, optional(": ", param.ty.as_ref(), ""))),
                ", ",
            ),
            None => joined((0..closure.anonymous_params).map(|index| format!("${index}")), ", "),
        };
        let heading = format!("closure ({params}){}{}", closure.throws, optional(" -> ", closure.result.as_ref(), ""));
        self.node(heading, closure.body.span, |this| {
            for capture in &closure.captures {
                let heading = format!("capture {}{}", optional("", ownership(capture.ownership), " "), capture.name);
                this.parent(heading, capture.name.span, &capture.value);
            }
            this.stmts(&closure.body.stmts);
        });
    }

    fn key_path_step(&mut self, step: &KeyPathStep) {
        match step {
            KeyPathStep::Member(name) => self.leaf(format_args!("member .{name}"), name.span),
            KeyPathStep::Subscript(args, span) => self.applied("subscript", *span, None, args),
            KeyPathStep::BindOptional(span) => self.leaf("unwrap ?", *span),
            KeyPathStep::ForceUnwrap(span) => self.leaf("unwrap !", *span),
        }
    }
}

fn full_name(name: &NameRef) -> String {
    let labels = name
        .labels
        .as_ref()
        .map(|labels| joined(labels.iter().map(|label| label.map_or("_", |label| label.as_str())), ":"));
    format!("{}{}{}", name.ident, listed("<", &name.generic_args, ">"), optional("(", labels, ":)"))
}
