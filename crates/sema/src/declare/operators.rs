//! Operator declarations and precedence groups.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tcc_diagnostics::Symbol;
use tcc_syntax::ast;

use crate::{Program, infer::Fixity};

#[derive(Default)]
pub(crate) struct Operators {
    /// The group of each infix operator.
    infix: FxHashMap<Symbol, Symbol>,
    unary: Vec<(Symbol, Fixity)>,
    groups: FxHashMap<Symbol, Rc<ast::PrecedenceGroup>>,
    pub user_decls: Vec<ast::Decl>,
    user_groups: Vec<Rc<ast::PrecedenceGroup>>,
    binds_tighter: FxHashMap<(Symbol, Symbol), bool>,
}

pub(crate) type Precedence = Rc<ast::PrecedenceGroup>;

pub(crate) fn is_operator_name(name: Symbol) -> bool {
    // The characters beyond ASCII are the symbols, arrows and punctuation that Swift sets aside for operators.
    name.starts_with(|c: char| {
        "/=-+!*%<>&|^~?.".contains(c)
            || matches!(c, '\u{A1}'..='\u{F7}' | '\u{2016}'..='\u{205E}' | '\u{2190}'..='\u{3030}')
                && !c.is_alphanumeric()
    })
}

impl Operators {
    /// The user's declarations come first, and stay.
    pub fn declare(&mut self, decl: &ast::Decl) {
        self.user_decls.extend(decl.span.is_user().then(|| decl.clone()));
        let fixity = Fixity::of(decl.prefix.modifiers);
        match &decl.kind {
            ast::DeclKind::Operator { name, group } if fixity == Fixity::Infix => {
                self.infix.entry(name.name).or_insert(group.map_or("DefaultPrecedence".into(), |group| group.name));
            }
            ast::DeclKind::Operator { name, .. } => self.unary.push((name.name, fixity)),
            ast::DeclKind::PrecedenceGroup(group) => {
                self.groups.entry(group.name.name).or_insert_with(|| group.clone());
                if decl.span.is_user() {
                    self.user_groups.push(group.clone());
                }
            }
            _ => {}
        }
    }
}

impl Program {
    pub(crate) fn precedence_group(&mut self, name: Symbol) -> Option<Precedence> {
        self.load_operator(name);
        self.operators.groups.get(&name).cloned()
    }

    pub(crate) fn declares_operator(&mut self, name: Symbol, fixity: Fixity) -> bool {
        self.load_operator(name);
        fixity == Fixity::Infix && self.operators.infix.contains_key(&name)
            || self.operators.unary.contains(&(name, fixity))
    }

    /// The group of an infix operator, if it is one.
    pub(crate) fn infix_precedence(&mut self, operator: Symbol) -> Option<Precedence> {
        self.load_operator(operator);
        let group =
            if operator == "=" { "AssignmentPrecedence".into() } else { *self.operators.infix.get(&operator)? };
        self.precedence_group(group)
    }

    pub(crate) fn binds_tighter(&mut self, group: Symbol, other: Symbol) -> bool {
        if let Some(&known) = self.operators.binds_tighter.get(&(group, other)) {
            return known;
        }
        // Ends the search in groups that are ordered in a circle.
        self.operators.binds_tighter.insert((group, other), false);
        let mut below: Vec<_> =
            self.precedence_group(group).iter().flat_map(|g| &g.higher_than).map(|name| name.name).collect();
        let declared_lower =
            self.operators.user_groups.iter().filter(|g| g.lower_than.iter().any(|name| name.name == group));
        below.extend(declared_lower.map(|g| g.name.name));
        let is_tighter = below.into_iter().any(|lower| lower == other || self.binds_tighter(lower, other));
        self.operators.binds_tighter.insert((group, other), is_tighter);
        is_tighter
    }
}
