//! `@dynamicMemberLookup` and `@dynamicCallable`: a use that finds no member stands for a subscript or method.

use std::rc::Rc;

use tcc_diagnostics::Symbol;
use tcc_syntax::ast::{self, KeyPathStep};

use crate::{
    DeclId, Ty,
    compose::At,
    infer::{Argument, ConstraintId, Kind, Node, Purpose, Site, Solver, Source, Use},
    typed::{Expr, ExprKind},
};

impl Solver<'_> {
    /// The use that this one is short for, if the type of its base allows any.
    pub fn dynamic_use(&mut self, usage: &Use) -> Option<ConstraintId> {
        let base = self.resolve(usage.base()?);
        let this = base.instance().unwrap_or(base);
        let (name, argument, result) = match usage.source {
            Source::Member(_) if usage.labels.is_none() && self.members_of(usage, base).1.is_empty() => {
                ("subscript", self.member_argument(usage, this)?, self.fresh())
            }
            Source::Value(_) if base == this => ("dynamicallyCall", self.call_argument(usage, this)?, usage.result),
            _ => return None,
        };
        let longhand = Use {
            name: At(usage.name.span).ident(name),
            source: Source::Member(base),
            args: Some([argument].into()),
            labels: None,
            result,
            scope: usage.scope.clone(),
            span: usage.span,
        };
        Some(self.add(Kind::Use(Rc::new(longhand)), &Site::new(usage.name.span, Purpose::Other)))
    }

    /// The members with one labelled parameter that belong to a type with the attribute.
    fn handlers(&mut self, usage: &Use, this: Ty, attribute: &str, name: &str, label: &str) -> Vec<DeclId> {
        let mut members = self.p.members(this, name.into(), usage.name.span, self.context);
        members.retain(|&member| {
            self.p.decl(member).owner.is_some_and(|owner| self.p.nominal(owner).attributes.has(attribute))
                && self.p.labels(member) == [Some(Symbol::new(label))]
        });
        members
    }

    /// `dynamicMember: \Root.name` or `dynamicMember: "name"`.
    fn member_argument(&mut self, usage: &Use, this: Ty) -> Option<Argument> {
        let subscripts = self.handlers(usage, this, "dynamicMemberLookup", "subscript", "dynamicMember");
        subscripts.first()?;
        let at = At(usage.name.span);
        let takes_key_path = subscripts.into_iter().any(|subscript| {
            let key = self.p.signature(subscript).params[0].ty.ty.as_nominal();
            key.is_some_and(|(class, _)| self.p.nominal(class).name.ends_with("KeyPath"))
        });
        let key = at.expr(if takes_key_path {
            ast::ExprKind::KeyPath(None, vec![KeyPathStep::Member(usage.name)])
        } else {
            ast::ExprKind::String(usage.name.name.as_str().into())
        });
        self.arguments(&[at.arg(Some("dynamicMember"), key)], &usage.scope).pop()
    }

    /// `withArguments: [a, b]` or `withKeywordArguments: ["label": a, "": b]`.
    fn call_argument(&mut self, usage: &Use, this: Ty) -> Option<Argument> {
        let labels = ["withArguments", "withKeywordArguments"];
        let has_labels = usage.arguments().iter().any(|arg| arg.label.is_some());
        let label = labels[usize::from(has_labels)..]
            .iter()
            .find(|label| !self.handlers(usage, this, "dynamicCallable", "dynamicallyCall", label).is_empty())?;
        let (element, key) = (self.fresh(), (*label == labels[1]).then(|| self.fresh()));
        let mut items: Vec<(Option<Node>, Node)> = Vec::new();
        for arg in usage.arguments() {
            let text = At(arg.label_span).expr(ast::ExprKind::String(arg.label.as_deref().unwrap_or("").into()));
            let name = key.map(|key| {
                let name = self.expr(&text, &usage.scope);
                self.converted(name, key, Purpose::Element)
            });
            items.push((name, self.converted(arg.node.clone(), element, Purpose::Element)));
        }
        let node = self.collection(key, element, usage.span, move |solver| {
            let mut build = |(name, value): &(Option<Node>, Node)| {
                let (name, value) = (name.as_ref().map(|name| solver.build(name)), solver.build(value));
                let Some(name) = name else { return value };
                let ty = Ty::tuple(vec![(None, name.ty), (None, value.ty)]);
                Expr { span: value.span, kind: ExprKind::Tuple(vec![name, value]), ty }
            };
            items.iter().map(&mut build).collect()
        });
        Some(Argument { label: Some(Symbol::new(label)), ..Argument::plain(node) })
    }
}
