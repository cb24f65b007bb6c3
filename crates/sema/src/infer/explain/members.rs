//! Why a type lacks the member that is used.

use super::plural;
use crate::{declare::similar_name, infer::*};

impl Solver<'_> {
    pub(super) fn explain_use(&mut self, usage: &Use) -> Diagnostic {
        let (name, span) = (usage.name.name, usage.name.span);
        let base = match usage.source {
            Source::Operator { fixity, .. } => return self.explain_operator(usage, fixity),
            Source::Decls(ref decls) => return self.explain_call(usage, decls),
            Source::Dot(context) => self.unwrapped(context).metatype(),
            Source::Member(base) | Source::Value(base) => self.head(base),
        };
        let (this, mut decls) = self.members_of(usage, base);
        let (is_on_type, shown) = (base.instance().is_some(), self.show(this));
        if let (Source::Value(_), Some(function)) = (&usage.source, base.as_function()) {
            let (wanted, given) = (function.params.len(), usage.arguments().len());
            return match usage.arguments().iter().find(|arg| arg.label.is_some()) {
                Some(arg) if wanted == given => {
                    Diagnostic::error(arg.label_span, "a function value takes no argument labels")
                        .with_help("remove the label")
                }
                _ => Diagnostic::error(
                    usage.span,
                    format!(
                        "a function of type '{shown}' takes {wanted} argument{}, but is given {given}",
                        plural(wanted)
                    ),
                ),
            };
        }
        if decls.is_empty()
            || name == "subscript" && decls.iter().all(|&decl| self.p.labels(decl) == [Some("keyPath".into())])
        {
            return self.explain_missing_member(usage, this, is_on_type);
        }
        decls.retain(|&decl| self.p.decl(decl).is_static == is_on_type);
        match (decls.is_empty(), is_on_type) {
            (true, true) => {
                let help = match usage.scope.local("self".into()) {
                    _ if usage.scope.enclosing_type() != this.as_nominal().map(|(id, _)| id) => {
                        "use it on an instance, or make it 'static'"
                    }
                    Some(_) => "a static member has no instance; make this one 'static' too",
                    None => {
                        "initial and default values come before 'self' exists: use 'lazy var', an initializer, or a static member"
                    }
                };
                Diagnostic::error(span, format!("instance member '{name}' cannot be used on type '{shown}'"))
                    .with_help(help)
            }
            (true, false) => Diagnostic::error(
                span,
                format!("static member '{name}' cannot be used on an instance of type '{shown}'"),
            )
            .with_help(format!("write '{shown}.{name}'")),
            _ => self.explain_call(usage, &decls),
        }
    }

    fn explain_missing_member(&mut self, usage: &Use, this: Ty, is_on_type: bool) -> Diagnostic {
        let (name, span, shown) = (usage.name.name, usage.name.span, self.show(this));
        let holder = if is_on_type { "type" } else { "value of type" };
        if let Some(payload) = self.p.wrapped(this).and_then(|payload| self.known(payload)).filter(|_| !is_on_type) {
            let has_element = matches!(payload.kind(), TyKind::Tuple(_) | TyKind::Function(_));
            if has_element || !self.members_of(usage, payload).1.is_empty() {
                let message = format!("value of optional type '{shown}' must be unwrapped to use its member '{name}'");
                return Diagnostic::error(span, message).with_help("chain with '?', or unwrap it with 'if let' or '!'");
            }
        }
        match usage.source {
            Source::Value(_) if is_on_type => {
                return Diagnostic::error(
                    span,
                    format!("'{shown}' cannot be constructed, because it has no initializers"),
                );
            }
            Source::Value(_) => {
                return Diagnostic::error(span, format!("cannot call a value of non-function type '{shown}'"));
            }
            _ if name == "subscript" => {
                return Diagnostic::error(usage.span, format!("{holder} '{shown}' has no subscripts"));
            }
            _ => {}
        }
        let error = Diagnostic::error(span, format!("{holder} '{shown}' has no member '{name}'"));
        let names = self.p.all_member_names(this, self.context);
        let is_library = this.as_nominal().is_some_and(|(id, _)| !self.p.nominal(id).span.is_user());
        match (similar_name(&name, names), self.p.library.module_declaring(&name, true).filter(|_| is_library)) {
            (_, Some(module)) if !self.p.imports.contains(&module) => error.with_help(format!("add 'import {module}'")),

            (Some(similar), _) => error.with_help(format!("did you mean '{similar}'?")),
            _ if matches!(name.as_str(), "length" | "size") && is_library => error.with_help("did you mean 'count'?"),

            _ => error,
        }
    }
}
