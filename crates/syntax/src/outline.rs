//! An index of declarations, made when tcc is built, so that a build parses only the library that it reaches.

/// One file of the library.
#[derive(Debug)]
pub struct OutlinedFile {
    pub name: &'static str,
    pub text: &'static str,
    /// The first folder of its path: `Core` is always visible; `Glibc` and `Foundation` need an import.
    pub module: &'static str,
    pub decls: &'static [Outline],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutlineKind {
    /// A struct, enum, class or protocol.
    Nominal,
    Extension,
    /// A `typealias` or `associatedtype`.
    TypeName,
    /// An operator or precedence group declaration.
    Operator,
    /// An instance property without accessors other than observers, or enum cases: what a layout needs.
    Layout,
    /// A function, computed or static property, global, `init`, `subscript` or `deinit`.
    Value,
    /// Top-level names that Swift has and the library lacks. One that ends in `*` is a prefix.
    Unsupported,
}

#[derive(Debug)]
pub struct Outline {
    pub kind: OutlineKind,
    /// The base names declared: `init`, `subscript` and `deinit` for those. For an extension, the path of its type.
    pub names: &'static [&'static str],
    /// The bytes of the declaration, attributes included; of those before `{` if it can have members.
    pub span: (u32, u32),
    pub members: &'static [Outline],
}
