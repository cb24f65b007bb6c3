//! Which passes one compilation runs.

use std::fmt;

use crate::{Level, Pass, passes, schedule};

/// A level's passes, with the changes that `--enable-pass` and `--disable-pass` ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    level: Level,
    enabled: Vec<&'static str>,
}

impl Selection {
    pub fn new(level: Level) -> Self {
        Self { level, enabled: passes().filter(|pass| pass.levels.contains(&level)).map(|pass| pass.name).collect() }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn enable(&mut self, name: &str) -> Result<(), SelectionError> {
        self.disable(name)?;
        self.enabled.push(Pass::named(name)?.name);
        Ok(())
    }

    pub fn disable(&mut self, name: &str) -> Result<(), SelectionError> {
        let pass = Pass::named(name)?;
        if pass.is_required {
            return Err(SelectionError::Required(pass.name));
        }
        self.enabled.retain(|&enabled| enabled != name);
        Ok(())
    }

    pub fn is_enabled(&self, name: &str) -> bool {
        debug_assert!(Pass::named(name).is_ok(), "no pass is named {name}");
        self.enabled.contains(&name)
    }

    /// Each run of a selected pass, of every stage, in order.
    pub fn schedule(&self) -> impl Iterator<Item = &'static Pass> {
        schedule().filter(|pass| self.enabled.contains(&pass.name))
    }
}

impl Pass {
    pub fn named(name: &str) -> Result<&'static Self, SelectionError> {
        passes().find(|pass| pass.name == name).ok_or_else(|| {
            let likeness = |pass: &Self| strsim::jaro_winkler(pass.name, name);
            let closest =
                passes().filter(|pass| likeness(pass) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            SelectionError::Unknown { name: name.to_owned(), closest: closest.map(|pass| pass.name) }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SelectionError {
    Unknown { name: String, closest: Option<&'static str> },
    Required(&'static str),
}

impl fmt::Display for SelectionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { name, closest: Some(closest) } => {
                write!(f, "unknown pass '{name}'; did you mean '{closest}'?")
            }
            Self::Unknown { name, closest: None } => write!(f, "unknown pass '{name}'; `tcc passes` lists them"),
            Self::Required(name) => write!(f, "'{name}' is a required pass: it always runs, and cannot be switched"),
        }
    }
}

impl std::error::Error for SelectionError {}
