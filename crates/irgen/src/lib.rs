//! SIL to LLVM IR and object code.
