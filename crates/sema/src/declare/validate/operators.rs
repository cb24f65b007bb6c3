//! Operator declarations, precedence groups, and the functions that implement operators.

use tcc_diagnostics::Diagnostic;

use crate::{DeclKind, Program, declare::*, infer::Fixity};

impl Program {
    pub(super) fn validate_operators(&mut self) {
        let mut declared = FxHashMap::default();
        let mut mentioned = Vec::new();
        for decl in self.operators.user_decls.clone() {
            let (name, fixity) = match &decl.kind {
                ast::DeclKind::Operator { name, group } => {
                    mentioned.extend(*group);
                    (name, Some(Fixity::of(decl.prefix.modifiers)))
                }
                ast::DeclKind::PrecedenceGroup(group) => {
                    mentioned.extend(group.higher_than.iter().chain(&group.lower_than));
                    if self.binds_tighter(group.name.name, group.name.name) {
                        let message = format!("the precedence group '{}' is higher than itself", group.name);
                        self.report(Diagnostic::error(group.name.span, message));
                    }
                    (&group.name, None)
                }
                _ => continue,
            };
            let earlier = declared.insert((name.name, fixity, name.span.file), name.span);
            self.report_any(earlier.map(|earlier| redeclaration(name.name, name.span, earlier)));
        }
        for group in mentioned {
            if self.precedence_group(group.name).is_none() {
                self.report(Diagnostic::error(group.span, format!("cannot find the precedence group '{group}'")));
            }
        }
    }

    pub(super) fn operator_error(&mut self, id: DeclId) -> Option<Diagnostic> {
        let decl = self.decl(id);
        if !matches!(decl.kind, DeclKind::Func) || !is_operator_name(decl.name) {
            return None;
        }
        let (name, fixity) = (decl.name, decl.fixity());
        if !self.declares_operator(name, fixity) {
            let error = Diagnostic::error(decl.span, format!("there is no {} operator '{name}'", fixity.keyword()));
            return Some(error.with_help(format!("add '{} operator {name}' at the top level", fixity.keyword())));
        }
        let owner = decl.owner.filter(|&owner| !self.is_protocol(owner) && decl.span.is_user())?;
        let mut is_owner = |ty: Ty| ty.has_error() || ty.as_nominal().is_some_and(|(id, _)| id == owner);
        let takes_owner = self.signature(id).params.iter().any(|param| param.ty.ty.mentions(&mut is_owner));
        let message =
            format!("an operator that is declared in '{}' must have an operand of that type", self.nominal(owner).name);
        (!takes_owner).then(|| Diagnostic::error(decl.span, message).with_help("declare it outside the type"))
    }
}
