//! Parses the library and writes its index, so that a build of a program parses only what it reaches.

use std::{
    env,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
    process::ExitCode,
};

use tcc_diagnostics::{Origin, Sources, Symbol, render};
use tcc_syntax::{
    ast::{AccessorKind, Binding, Decl, DeclKind, Expr, ExprKind, Modifiers, StmtKind, TypeExpr, TypeKind},
    outline::OutlineKind,
};

fn main() -> io::Result<ExitCode> {
    println!("cargo::rerun-if-changed=swift");
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("swift");
    let mut paths = Vec::new();
    find_files(&root, &mut paths)?;
    paths.sort();

    let mut sources = Sources::default();
    let mut index = String::from("[\n");
    let mut status = ExitCode::SUCCESS;
    for path in paths {
        let name = path.strip_prefix(&root).expect("it was found there").display().to_string();
        let file = sources.add(Origin::Library, name.clone(), fs::read_to_string(&path)?);
        let text = &sources.file(file).text;
        let module = name.split('/').next().unwrap_or_default();
        let _ = writeln!(
            index,
            r#"OutlinedFile {{ name: {name:?}, module: {module:?}, text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/swift/", {name:?})), decls: &["#
        );
        if name.ends_with(".txt") {
            write_unsupported(&mut index, text);
            index.push_str("] },\n");
            continue;
        }
        let parsed = tcc_syntax::parse_file(file, text);
        for diagnostic in &parsed.diagnostics {
            eprint!("{}", render(diagnostic, &sources, false));
            status = ExitCode::FAILURE;
        }
        for stmt in &parsed.tree {
            if let StmtKind::Decl(decl) = &*stmt.kind {
                write_outline(&mut index, decl, false, text);
            } else {
                eprintln!("error: {}: the library holds only declarations", sources.location(stmt.span));
                status = ExitCode::FAILURE;
            }
        }
        index.push_str("] },\n");
    }
    index.push(']');
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("library.rs"), index)?;
    Ok(status)
}

fn find_files(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_files(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "swift" || extension == "txt") {
            found.push(path);
        }
    }
    Ok(())
}

/// The words of a list, in which `#` starts a line of comment.
fn write_unsupported(index: &mut String, list: &str) {
    let names: Vec<_> = list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect();
    let _ =
        write!(index, "Outline {{ kind: OutlineKind::Unsupported, names: &{names:?}, span: (0, 0), members: &[] }}");
}

fn write_outline(index: &mut String, decl: &Decl, is_member: bool, text: &str) {
    let (kind, names, members) = match &decl.kind {
        DeclKind::Import(_) => return,
        DeclKind::Nominal(nominal) => (OutlineKind::Nominal, vec![nominal.name.name], Some(&nominal.members)),
        DeclKind::Extension(extension) => {
            (OutlineKind::Extension, path_of(&extension.extended), Some(&extension.members))
        }
        DeclKind::TypeAlias(alias) => (OutlineKind::TypeName, vec![alias.name.name], None),
        DeclKind::AssociatedType(associated) => (OutlineKind::TypeName, vec![associated.name.name], None),
        DeclKind::Operator { name, .. } => (OutlineKind::Operator, vec![name.name], None),
        DeclKind::PrecedenceGroup(group) => (OutlineKind::Operator, vec![group.name.name], None),
        DeclKind::Cases(cases) => (OutlineKind::Layout, cases.iter().map(|case| case.name.name).collect(), None),
        DeclKind::Func(function) => (OutlineKind::Value, vec![function.name.name], None),
        DeclKind::Subscript(subscript) => (OutlineKind::Value, vec![subscript.name.name], None),
        DeclKind::Var { bindings, .. } => {
            let is_instance = is_member && !decl.prefix.modifiers.intersects(Modifiers::STATIC | Modifiers::CLASS);
            let is_field = is_instance && bindings.iter().any(|binding| is_stored(binding));
            let names = bindings.iter().flat_map(|binding| names_in(&binding.pattern)).collect();
            (if is_field { OutlineKind::Layout } else { OutlineKind::Value }, names, None)
        }
    };
    let start = decl.span.start as usize;
    // No heading of a type holds a brace.
    let heading = members.and_then(|_| text[decl.span.range()].find('{'));
    let end = heading.map_or(decl.span.end as usize, |length| start + length);
    let names: Vec<_> = names.iter().map(|name| name.as_str()).collect();
    let _ =
        write!(index, "Outline {{ kind: OutlineKind::{kind:?}, names: &{names:?}, span: ({start}, {end}), members: &[");
    for member in members.into_iter().flatten() {
        write_outline(index, member, true, text);
    }
    index.push_str("] },\n");
}

fn is_stored(binding: &Binding) -> bool {
    binding.accessors.iter().all(|accessor| matches!(accessor.kind, AccessorKind::WillSet | AccessorKind::DidSet))
}

fn names_in(pattern: &Expr) -> Vec<Symbol> {
    match &*pattern.kind {
        ExprKind::Name(name) => vec![name.ident.name],
        ExprKind::Paren(inner) => names_in(inner),
        ExprKind::Tuple(elements) => elements.iter().flat_map(|element| names_in(&element.value)).collect(),
        _ => Vec::new(),
    }
}

fn path_of(ty: &TypeExpr) -> Vec<Symbol> {
    match &ty.kind {
        TypeKind::Named { base, name, .. } => base.iter().flat_map(|base| path_of(base)).chain([name.name]).collect(),
        TypeKind::Array(_) => vec![Symbol::new("Array")],
        TypeKind::Dictionary(..) => vec![Symbol::new("Dictionary")],
        TypeKind::Optional(_) => vec![Symbol::new("Optional")],
        _ => Vec::new(),
    }
}
