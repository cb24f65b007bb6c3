//! Typed AST to raw SIL, specializing generics.
