//! Runs the stages and links.
