//! Parses and enters the library's declarations when their names are first looked up.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tcc_diagnostics::{FileId, Origin, Sources, Span, Symbol};
use tcc_syntax::{
    ast,
    outline::{Outline, OutlineKind, OutlinedFile},
};

use super::ContextId;
use crate::{
    NominalId, Program,
    scope::{Entities, Entity, TypeDecl},
};

/// A declaration that has not been parsed.
#[derive(Clone, Copy)]
struct Entry {
    file: FileId,
    text: &'static str,
    outline: &'static Outline,
}

impl Entry {
    fn span(self) -> Span {
        Span { file: self.file, start: self.outline.span.0, end: self.outline.span.1 }
    }

    fn members(self) -> impl Iterator<Item = Self> {
        self.outline.members.iter().map(move |outline| Self { outline, ..self })
    }

    /// Whether an extension's header has an inheritance clause.
    fn adds_conformance(self) -> bool {
        self.text[self.span().range()].split(" where ").next().is_some_and(|header| header.contains(':'))
    }
}

#[derive(Default)]
pub(crate) struct LibraryIndex {
    pub globals: FxHashMap<Symbol, Entities>,
    files: &'static [OutlinedFile],
    unloaded: FxHashMap<&'static str, SmallVec<[Entry; 1]>>,
    operators: FxHashMap<&'static str, SmallVec<[Entry; 1]>>,
    /// By the path of the type extended.
    extensions: FxHashMap<String, Vec<Entry>>,
    loaded: FxHashSet<Span>,
    by_path: FxHashMap<String, NominalId>,
}

/// A library type's body and extensions, and their members that are still to be parsed.
pub(crate) struct Unloaded {
    containers: Vec<(Entry, Option<ContextId>)>,
    members: FxHashMap<&'static str, SmallVec<[(usize, Entry); 1]>>,
}

impl LibraryIndex {
    pub fn new(files: &'static [OutlinedFile], sources: &mut Sources, is_imported: impl Fn(&str) -> bool) -> Self {
        let mut index = Self { files, ..Self::default() };
        for source in files.iter().filter(|file| file.module == "Core" || is_imported(file.module)) {
            let file = sources.add(Origin::Library, source.name, source.text);
            for outline in source.decls {
                let entry = Entry { file, text: source.text, outline };
                let table = match outline.kind {
                    OutlineKind::Extension => {
                        index.extensions.entry(outline.names.join(".")).or_default().push(entry);
                        continue;
                    }
                    OutlineKind::Unsupported => continue,
                    OutlineKind::Operator => &mut index.operators,
                    _ => &mut index.unloaded,
                };
                outline.names.iter().for_each(|name| table.entry(name).or_default().push(entry));
            }
        }
        index
    }

    /// A module that must be imported and declares this name, at its top level or (`as_member`) in an extension.
    pub fn module_declaring(&self, name: &str, as_member: bool) -> Option<&'static str> {
        let declares = |outline: &Outline| match outline.kind {
            OutlineKind::Extension => as_member && outline.members.iter().any(|member| member.names.contains(&name)),
            OutlineKind::Unsupported => false,
            _ => !as_member && outline.names.contains(&name),
        };
        self.files.iter().find(|file| file.module != "Core" && file.decls.iter().any(declares)).map(|file| file.module)
    }

    /// The module that has this top-level name in Swift, but not here.
    pub fn module_lacking(&self, name: &str) -> Option<&'static str> {
        let fits = |listed: &&str| listed.strip_suffix('*').map_or(*listed == name, |prefix| name.starts_with(prefix));
        let lists = |outline: &Outline| outline.kind == OutlineKind::Unsupported && outline.names.iter().any(fits);
        self.files.iter().find(|file| file.decls.iter().any(lists)).map(|file| file.module)
    }

    pub fn global_names(&self) -> impl Iterator<Item = &'static str> {
        self.unloaded.keys().copied().chain(self.globals.keys().map(|name| name.as_str()))
    }
}

impl Program {
    fn parse_entry(&mut self, entry: Entry) -> Vec<ast::Decl> {
        if !self.library.loaded.insert(entry.span()) {
            return Vec::new();
        }
        let parsed = tcc_syntax::parse_decls(entry.span(), entry.text);
        self.diagnostics.extend(parsed.diagnostics);
        parsed.tree
    }

    fn load(&mut self, entry: Entry, container: ContextId) {
        let home = self.home(container);
        for decl in self.parse_entry(entry) {
            if let [Entity::Type(TypeDecl::Nominal(id))] = self.collect(&decl, &home)[..] {
                self.index_members(id, entry);
            }
        }
    }

    fn index_members(&mut self, id: NominalId, body: Entry) {
        let context = self.nominals[id].context;
        let extensions = self.library.extensions.remove(&self.nominal_path(id)).unwrap_or_default();
        let containers: Vec<_> =
            [(body, Some(context))].into_iter().chain(extensions.into_iter().map(|e| (e, None))).collect();
        let mut members = FxHashMap::<_, SmallVec<_>>::default();
        for (at, (container, _)) in containers.iter().enumerate() {
            for member in container.members() {
                member.outline.names.iter().for_each(|&name| members.entry(name).or_default().push((at, member)));
            }
        }
        self.nominals[id].unloaded = Some(Unloaded { containers, members });
        // Fields and cases are numbered as they are entered.
        for member in body.members().filter(|member| member.outline.kind == OutlineKind::Layout) {
            self.load(member, context);
        }
    }

    fn load_container(&mut self, id: NominalId, at: usize) -> ContextId {
        let (entry, context) = self.nominals[id].unloaded.as_ref().expect("a library type").containers[at];
        context.unwrap_or_else(|| {
            let decl = self.parse_entry(entry).pop().expect("the library was parsed when it was indexed");
            let ast::DeclKind::Extension(syntax) = &decl.kind else { unreachable!("indexed as an extension") };
            let context = self.collect_extension(&decl, syntax, id);
            self.nominals[id].unloaded.as_mut().expect("a library type").containers[at].1 = Some(context);
            context
        })
    }

    pub(crate) fn load_members_named(&mut self, id: NominalId, name: &str) {
        let entries = self.nominals[id].unloaded.as_mut().and_then(|unloaded| unloaded.members.remove(name));
        for (at, entry) in entries.unwrap_or_default() {
            let container = self.load_container(id, at);
            self.load(entry, container);
        }
    }

    /// Loads the members of a type's own body that are of these kinds.
    pub(crate) fn load_body(&mut self, id: NominalId, wanted: impl Fn(OutlineKind) -> bool) {
        let Some(unloaded) = &self.nominals[id].unloaded else { return };
        let body = unloaded.containers[0].0;
        for member in body.members().filter(|member| wanted(member.outline.kind)) {
            self.load(member, self.nominals[id].context);
        }
    }

    /// Loads those of a library protocol's requirements whose text has this word in it.
    pub(crate) fn load_requirements_mentioning(&mut self, id: NominalId, word: &str) {
        let Some(unloaded) = &self.nominals[id].unloaded else { return };
        let body = unloaded.containers[0].0;
        for member in body.members().filter(|member| member.text[member.span().range()].contains(word)) {
            self.load(member, self.nominals[id].context);
        }
    }

    pub(crate) fn load_conformances(&mut self, id: NominalId) {
        let Some(unloaded) = &self.nominals[id].unloaded else { return };
        let wanted: Vec<usize> =
            (1..unloaded.containers.len()).filter(|&at| unloaded.containers[at].0.adds_conformance()).collect();
        for at in wanted {
            self.load_container(id, at);
        }
    }

    pub(crate) fn member_names(&self, id: NominalId) -> Vec<&'static str> {
        let info = &self.nominals[id];
        let unloaded = info.unloaded.iter().flat_map(|unloaded| unloaded.members.keys().copied());
        let mut names: Vec<_> = unloaded.chain(info.members.keys().map(|name| name.as_str())).collect();
        names.sort_unstable();
        names
    }

    pub(crate) fn library_globals(&mut self, name: Symbol) -> Entities {
        for entry in self.library.unloaded.remove(name.as_str()).unwrap_or_default() {
            self.load(entry, ContextId::MODULE);
        }
        self.library.globals.get(&name).cloned().unwrap_or_default()
    }

    pub(crate) fn load_operator(&mut self, name: Symbol) {
        for entry in self.library.operators.remove(name.as_str()).unwrap_or_default() {
            self.load(entry, ContextId::MODULE);
        }
    }

    /// A type or protocol of the library, by a path such as `Unicode.Scalar`.
    pub fn library_type(&mut self, path: &str) -> NominalId {
        if let Some(&id) = self.library.by_path.get(path) {
            return id;
        }
        let entities = match path.rsplit_once('.') {
            None => self.library_globals(path.into()),
            Some((outer, name)) => {
                let outer = self.library_type(outer);
                self.own_members(outer, name.into())
            }
        };
        let Some(TypeDecl::Nominal(id)) = entities.iter().find_map(|entity| entity.as_type()) else {
            panic!("the library has no type {path}")
        };
        self.library.by_path.insert(path.to_owned(), id);
        id
    }

    pub(crate) fn load_whole_library(&mut self) {
        let mut names: Vec<_> = self.library.global_names().collect();
        names.sort_unstable();
        for name in names {
            self.library_globals(name.into());
        }
        let mut done = 0;
        while let Some(id) = self.nominals.keys().nth(done) {
            self.load_conformances(id);
            for name in self.member_names(id) {
                self.load_members_named(id, name);
            }
            done += 1;
        }
        let mut strays: Vec<_> = self.library.extensions.values().flatten().map(|entry| entry.span()).collect();
        strays.sort_unstable();
        for span in strays {
            self.report(tcc_diagnostics::Diagnostic::error(span, "the library must extend a type by its full path"));
        }
    }
}
