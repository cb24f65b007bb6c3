//! What a check works on: a declaration's body or the top-level code, with the closures and functions inside it.

use std::{cell::OnceCell, rc::Rc};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    DeclId, LocalId, Part, Program,
    typed::{Body, Closure, Expr, ExprKind, PatternKind, StmtKind},
};

use crate::{
    constants::Constants,
    walk::{Node, call_in},
};

pub struct Context<'p> {
    pub program: &'p mut Program,
    pub diagnostics: Vec<Diagnostic>,
}

impl Context<'_> {
    /// Code that the compiler wrote is not the user's to mend, so nothing is said of it.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if diagnostic.span.is_user() {
            self.diagnostics.push(diagnostic);
        }
    }
}

/// The outermost bodies that the user wrote.
pub fn roots(program: &mut Program) -> Vec<Code> {
    let mut roots = vec![Code::Main(program.main())];
    for (decl, part) in program.user_bodies() {
        roots.extend(program.body(decl, part).map(|body| Code::Decl(decl, part, body)));
    }
    roots
}

/// One body.
#[derive(Clone)]
pub enum Code {
    Main(Rc<Body>),
    Decl(DeclId, Part, Rc<Body>),
    Closure(Rc<Closure>),
}

impl Code {
    pub fn body(&self) -> &Body {
        match self {
            Self::Main(body) | Self::Decl(_, _, body) => body,
            Self::Closure(closure) => &closure.body,
        }
    }

    pub fn decl(&self) -> Option<DeclId> {
        if let Self::Decl(decl, ..) = self { Some(*decl) } else { None }
    }

    pub fn for_each_node<'a>(&'a self, mut visit: impl FnMut(Node<'a>)) {
        Node::Block(&self.body().block).for_each(&mut visit);
    }

    pub fn for_each_expr<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        self.for_each_node(|node| {
            if let Node::Expr(expr) = node {
                visit(expr);
            }
        });
    }
}

/// Locals of enclosing bodies, each with a place where it is used.
pub type Captures = IndexMap<LocalId, Span, FxBuildHasher>;

#[derive(PartialEq, Eq, Hash)]
enum Name {
    Function(DeclId),
    Closure(*const Closure),
}

pub struct Unit {
    /// The outermost first.
    pub codes: Vec<Code>,
    pub constants: Constants,
    positions: FxHashMap<Name, usize>,
    /// The position of the code that declares each local.
    declarers: FxHashMap<LocalId, usize>,
    captures: OnceCell<Vec<Captures>>,
}

impl Unit {
    pub fn new(program: &mut Program, root: Code) -> Self {
        let mut unit = Self {
            codes: vec![root],
            constants: Constants::default(),
            positions: FxHashMap::default(),
            declarers: FxHashMap::default(),
            captures: OnceCell::new(),
        };
        let mut position = 0;
        while let Some(code) = unit.codes.get(position).cloned() {
            let body = code.body();
            let inputs = body.receiver.iter().chain(&body.constructed_type).chain(&body.params);
            unit.declarers.extend(inputs.map(|&local| (local, position)));
            code.for_each_node(|node| unit.note(program, node, position));
            position += 1;
        }
        unit.constants = Constants::of(program, &unit.codes);
        unit
    }

    fn note(&mut self, program: &mut Program, node: Node<'_>, position: usize) {
        match node {
            Node::Pattern(pattern) => {
                if let PatternKind::Bind(local) | PatternKind::Test(local, _) = pattern.kind {
                    self.declarers.insert(local, position);
                }
            }
            Node::Expr(Expr { kind: ExprKind::Closure(closure), .. }) => {
                self.add(Name::Closure(Rc::as_ptr(closure)), Code::Closure(closure.clone()))
            }
            Node::Stmt(stmt) => {
                if let StmtKind::Func(decl) = stmt.kind
                    && let Some(body) = program.body(decl, Part::Main)
                {
                    self.add(Name::Function(decl), Code::Decl(decl, Part::Main, body));
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, name: Name, code: Code) {
        self.positions.entry(name).or_insert_with(|| {
            self.codes.push(code);
            self.codes.len() - 1
        });
    }

    pub fn root(&self) -> &Code {
        &self.codes[0]
    }

    pub fn has_local(&self, local: LocalId) -> bool {
        self.declarers.contains_key(&local)
    }

    pub fn declares(&self, code: &Code, local: LocalId) -> bool {
        self.declarers.get(&local).is_some_and(|&position| std::ptr::eq(self.codes[position].body(), code.body()))
    }

    /// The closure that an expression makes, or the local functions that it calls.
    fn entered_by(&self, expr: &Expr) -> impl Iterator<Item = usize> {
        let names = match &expr.kind {
            ExprKind::Closure(closure) => [Some(Name::Closure(Rc::as_ptr(closure))), None],
            ExprKind::LocalProperty { getter, setter } => {
                [Some(getter), setter.as_ref()].map(|part| Some(Name::Function(part?.decl)))
            }
            _ => [call_in(expr).map(|call| Name::Function(call.callee.decl)), None],
        };
        names.into_iter().flatten().filter_map(|name| self.positions.get(&name).copied())
    }

    /// What the closure that an expression makes, or the local function that it calls, uses from outside.
    pub fn captured_by(&self, expr: &Expr) -> impl Iterator<Item = (LocalId, Span)> {
        self.entered_by(expr).flat_map(|position| &self.captures()[position]).map(|(&local, &span)| (local, span))
    }

    /// Every local that a body other than its own uses.
    pub fn all_captured(&self) -> FxHashSet<LocalId> {
        self.captures()[1..].iter().flat_map(Captures::keys).copied().collect()
    }

    /// For each code. Local functions may call each other, so what is captured spreads to users until none is new.
    fn captures(&self) -> &[Captures] {
        self.captures.get_or_init(|| {
            let mut users = vec![Vec::new(); self.codes.len()];
            let mut pending = Vec::new();
            for (position, code) in self.codes.iter().enumerate().skip(1) {
                code.for_each_expr(|expr| match expr.kind {
                    ExprKind::Local(local) => pending.push((position, local, expr.span)),
                    _ => self.entered_by(expr).for_each(|used| users[used].push(position)),
                });
            }
            pending.reverse();
            let mut captures = vec![Captures::default(); self.codes.len()];
            while let Some((position, local, span)) = pending.pop() {
                if self.declarers.get(&local) != Some(&position) && !captures[position].contains_key(&local) {
                    captures[position].insert(local, span);
                    pending.extend(users[position].iter().map(|&user| (user, local, span)));
                }
            }
            captures
        })
    }
}
