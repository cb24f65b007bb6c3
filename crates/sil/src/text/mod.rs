//! SIL as text, which reads back.
//!
//! ```text
//! enum List { empty, node: &Node }
//! family &Node { $Node }
//! cell $Node { head: Int, rest: List }
//!
//! func @first -> Int {
//! bb0(%0: List):
//!   %1: &Node = payload %0, .node
//!   %2: Int = project %1, $Node, .head
//!   return %2
//! }
//! ```
//!
//! `%` marks a value, `@` a function or global, `$` a kind of object and `&` a reference to a family of objects. A name
//! that is not a plain word is quoted. Each declaration and instruction takes one line, and `//` starts a comment.

mod keywords;
mod lexer;
mod names;
mod parse;
mod parse_code;
mod print;

pub use parse::parse;
pub use print::{Line, Printer, Scope, print};
