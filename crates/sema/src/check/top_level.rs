//! The user's files: their declarations, and the top-level code.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tcc_diagnostics::{Diagnostic, Origin, Span, Symbol};
use tcc_syntax::ast;

use crate::{
    LocalId, Modifiers, Program, Throws, Ty,
    compose::At,
    declare::{ContextId, bound_names},
    scope::{Entity, Marker, Routine, RoutineKind, Scope},
    typed::{Block, Body, Stmt},
};

#[derive(Default)]
pub(crate) struct TopLevel {
    /// The variables checked so far.
    pub variables: FxHashMap<Symbol, LocalId>,
    /// The statement that declares each variable. A type's initial values may need one before its turn.
    declarations: FxHashMap<Symbol, usize>,
    unchecked: Vec<Option<ast::Stmt>>,
    checked: Vec<Vec<Stmt>>,
    scope: Option<Scope>,
    pub body: Option<Rc<Body>>,
}

/// Whether a statement of the main file runs in its turn, rather than declaring something for the whole module.
fn runs_in_order(stmt: &ast::Stmt) -> bool {
    let ast::StmtKind::Decl(decl) = &*stmt.kind else { return true };
    matches!(&decl.kind, ast::DeclKind::Var { bindings, .. } if bindings.iter().all(|binding| binding.accessors.is_empty()))
        && !decl.prefix.modifiers.contains(Modifiers::LAZY)
}

impl Program {
    pub(crate) fn check_files(&mut self, files: &[Vec<ast::Stmt>]) {
        let is_entry = |stmt: &ast::Stmt| matches!(&*stmt.kind, ast::StmtKind::Decl(decl) if decl.prefix.attributes.iter().any(|a| a.name.name == "main"));
        let entry = files.iter().flatten().find(|stmt| is_entry(stmt));
        let named_main =
            self.sources.files(Origin::User).position(|(_, file)| file.name.rsplit('/').next() == Some("main.swift"));
        let main_file = if files.len() == 1 { Some(0) } else { named_main }.filter(|_| entry.is_none());
        let (home, mut extensions, mut code) = (self.home(ContextId::MODULE), Vec::new(), Vec::new());
        for (index, file) in files.iter().enumerate() {
            let is_main = Some(index) == main_file;
            for stmt in file {
                match &*stmt.kind {
                    _ if is_main && runs_in_order(stmt) => code.push(stmt.clone()),
                    ast::StmtKind::Decl(decl) => match &decl.kind {
                        ast::DeclKind::Import(_) => {}
                        ast::DeclKind::Extension(extension) => extensions.push((decl.clone(), extension.clone())),
                        _ => {
                            let declared = self.collect(decl, &home);
                            code.extend(
                                declared.into_iter().filter(|_| is_main).filter_map(|entity| self.eager_read(entity)),
                            );
                        }
                    },
                    _ => {
                        let error =
                            Diagnostic::error(stmt.span, "statements are not allowed at the top level of this file");
                        self.report(error.with_help(if entry.is_some() {
                            "move it into 'main()'"
                        } else {
                            "move it to main.swift"
                        }));
                    }
                }
            }
        }
        self.collect_user_extensions(extensions);
        code.extend(entry.and_then(|entry| self.call_of_entry(entry)));
        self.start_top_level(&code);
        self.prepare_user_types();
        let stmts = (0..code.len()).flat_map(|index| {
            self.check_top_level(index);
            std::mem::take(&mut self.top_level.checked[index])
        });
        let stmts = stmts.collect();
        let span = code.first().zip(code.last()).map_or(Span::NONE, |(first, last)| first.span.to(last.span));
        let body = Body {
            receiver: None,
            constructed_type: None,
            params: Vec::new(),
            result: Ty::void(),
            throws: true,
            block: Block { stmts, span },
        };
        self.top_level.body = Some(Rc::new(body));
        self.validate_user_declarations();
    }

    /// An observed variable of the main file is a lazy global, so it is read where it stands to get its value in order.
    fn eager_read(&self, entity: Entity) -> Option<ast::Stmt> {
        let decl = &self.decls[entity.as_decl()?].decl;
        let at = At(decl.span);
        let is_eager = decl.storage()?.has_initial_value && !decl.attributes.is(Modifiers::LAZY);
        is_eager.then(|| at.assign(at.expr(ast::ExprKind::Discard), at.name(decl.name)))
    }

    fn call_of_entry(&mut self, entry: &ast::Stmt) -> Option<ast::Stmt> {
        let ast::StmtKind::Decl(ast::Decl { kind: ast::DeclKind::Nominal(nominal), .. }) = &*entry.kind else {
            self.report(Diagnostic::error(entry.span, "'@main' can only be put on a type"));
            return None;
        };
        let at = At(nominal.name.span);
        let scope = self.home(ContextId::MODULE).scope;
        let ty = self.type_named(nominal.name, &[], &scope)?;
        let mains = self.members(ty, "main".into(), at.0, ContextId::MODULE);
        let throws = mains.into_iter().any(|main| self.signature(main).throws != Throws::No);
        let call = at.call(at.member(at.name(nominal.name.name), "main"), Vec::new());
        Some(at.stmt(ast::StmtKind::Expr(if throws {
            at.expr(ast::ExprKind::Try(ast::TryKind::Propagate, call))
        } else {
            call
        })))
    }

    fn start_top_level(&mut self, code: &[ast::Stmt]) {
        for (index, stmt) in code.iter().enumerate() {
            if let ast::StmtKind::Decl(ast::Decl { kind: ast::DeclKind::Var { bindings, .. }, .. }) = &*stmt.kind {
                for (name, _) in bindings.iter().flat_map(|binding| bound_names(&binding.pattern)) {
                    self.top_level.declarations.entry(name.name).or_insert(index);
                }
            }
        }
        self.top_level.unchecked = code.iter().cloned().map(Some).collect();
        self.top_level.checked = vec![Vec::new(); code.len()];
        let routine = Routine::new(RoutineKind::TopLevel, None, Ty::void());
        self.top_level.scope = Some(self.home(ContextId::MODULE).scope.for_routine(routine).marked(Marker::TopLevel));
    }

    fn check_top_level(&mut self, index: usize) {
        if let (Some(stmt), Some(scope)) = (self.top_level.unchecked[index].take(), self.top_level.scope.clone()) {
            let mut checked = Vec::new();
            self.aloud(|this| this.stmt(&stmt, None, &scope, &mut checked));
            self.top_level.checked[index] = checked;
        }
    }

    /// A variable of the main file, for code that is not simply a later statement there.
    pub(crate) fn top_level_variable(&mut self, name: Symbol, from: &Scope) -> Option<Entity> {
        if from.routine.as_ref().is_some_and(|routine| routine.kind == RoutineKind::TopLevel) {
            return None;
        }
        if !self.top_level.variables.contains_key(&name) {
            self.check_top_level(*self.top_level.declarations.get(&name)?);
        }
        self.top_level.variables.get(&name).map(|&local| Entity::Local(local))
    }
}
