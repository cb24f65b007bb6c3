//! Lines of code, with the source line that each came from and the blocks that they form.

use std::collections::HashMap;

use serde::Serialize;
use tcc_driver::StepKind;

/// A source line, counted from 1 through all the files together. Zero is no line.
pub type Place = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Tree,
    Sil,
    Ir,
    Assembly,
}

impl Language {
    pub fn after(step: StepKind) -> Self {
        match step {
            StepKind::Parse | StepKind::TypeCheck | StepKind::FlowChecks => Self::Tree,
            StepKind::Silgen | StepKind::Pass(_) => Self::Sil,
            StepKind::Irgen | StepKind::LlvmPasses => Self::Ir,
            StepKind::Codegen | StepKind::Link => Self::Assembly,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Listing {
    pub lines: Vec<String>,
    places: Vec<Place>,
    blocks: Vec<Block>,
}

/// A range of lines, and the blocks that it can go to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Block {
    start: usize,
    end: usize,
    successors: Vec<usize>,
}

impl Listing {
    pub fn new(language: Language, lines: impl Iterator<Item = (String, Place)>) -> Self {
        let is_noise = |line: &str| match language {
            Language::Tree | Language::Sil => false,
            Language::Ir => line.starts_with("; Function Attrs"),
            Language::Assembly => {
                let word = opcode(line);
                word.starts_with('.') && !word.starts_with(".LBB") || word == "#" && !line.starts_with('#')
            }
        };
        // LLVM's comments stand far to the right, and mostly repeat what the graph shows.
        let trim = |(mut line, place): (String, Place)| {
            let comment = match language {
                Language::Tree | Language::Sil => None,
                Language::Ir => line.find("  ; preds"),
                Language::Assembly => line.find("  # "),
            };
            line.truncate(comment.map_or(line.len(), |at| line[..at].trim_end().len()));
            (line, place)
        };
        let (lines, places): (Vec<_>, _) = lines.filter(|(line, _)| !is_noise(line)).map(trim).unzip();
        Self { blocks: blocks(&lines, language), lines, places }
    }
}

/// Splits a line of a tree's dump into its text and the line number in its closing ` @LINE:COLUMN`.
pub fn split_tree_line(line: &str) -> (&str, Option<u32>) {
    let split = line.rsplit_once(" @").and_then(|(text, place)| {
        let (line, column) = place.split_once(':')?;
        Some((text, column.parse::<u32>().and(line.parse()).ok()?))
    });
    split.map_or((line, None), |(text, number)| (text, Some(number)))
}

/// All three languages start a block with a label at the margin, and name the labels that they can jump to.
fn blocks(lines: &[String], language: Language) -> Vec<Block> {
    if language == Language::Tree {
        return Vec::new();
    }
    let end = lines.iter().rposition(|line| line.starts_with(char::is_whitespace)).map_or(0, |last| last + 1);
    let is_instruction = |line: &String| line.starts_with(char::is_whitespace);
    let mut starts: Vec<(usize, &str)> = Vec::new();
    for (index, line) in lines[..end].iter().enumerate() {
        if let Some(label) = label(line, language) {
            starts.push((index, label));
        } else if is_instruction(line) && starts.is_empty() {
            starts.push((index, ""));
        }
    }
    let by_label: HashMap<&str, usize> = starts.iter().enumerate().map(|(block, &(_, label))| (label, block)).collect();
    let block = |(index, &(start, _)): (usize, &(usize, &str))| {
        let end = starts.get(index + 1).map_or(end, |&(next, _)| next);
        let instructions = || lines[start..end].iter().filter(|line| is_instruction(line));
        let targets = instructions().flat_map(|line| targets(line, language));
        let mut successors: Vec<usize> = targets.filter_map(|target| by_label.get(target).copied()).collect();
        if language == Language::Assembly && index + 1 < starts.len() {
            let last = instructions().next_back().map_or("", |line| opcode(line));
            let falls_through = !["jmp", "ret", "ud2"].iter().any(|ending| last.starts_with(ending));
            successors.extend(falls_through.then_some(index + 1));
        }
        successors.sort_unstable();
        successors.dedup();
        let end = (start + 1..end).rfind(|&line| !lines[line].is_empty()).unwrap_or(start) + 1;
        Block { start, end, successors }
    };
    starts.iter().enumerate().map(block).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "._$-".contains(c)
}

fn label(line: &str, language: Language) -> Option<&str> {
    let (name, rest) = line.split_at(line.find(|c| !is_in_name(c))?);
    let is_label = match language {
        Language::Tree => false,
        Language::Sil => name.starts_with("bb"),
        Language::Ir => !name.is_empty() && rest.starts_with(':'),
        Language::Assembly => name.starts_with(".LBB") || line.starts_with("# %bb."),
    };
    is_label.then_some(name)
}

/// The words of an instruction that may be labels to jump to.
fn targets(line: &str, language: Language) -> Vec<&str> {
    let words = line.split(|c| !is_in_name(c)).filter(|word| !word.is_empty());
    match language {
        Language::Ir => {
            words.clone().zip(words.skip(1)).filter_map(|(before, word)| (before == "label").then_some(word)).collect()
        }
        _ => words.collect(),
    }
}

fn opcode(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn successors(text: &str, language: Language) -> Vec<Vec<usize>> {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        blocks(&lines, language).into_iter().map(|block| block.successors).collect()
    }

    #[test]
    fn a_phi_is_not_a_jump() {
        let text = "define void @f() {\n  br label %1\n\n1:\n  %2 = phi i1 [ true, %0 ], [ false, %1 ]\n  br i1 %2, label %1, label %3\n\n3:\n  ret void\n}";
        assert_eq!(successors(text, Language::Ir), [vec![1], vec![1, 2], vec![]]);
    }

    #[test]
    fn assembly_falls_through_a_conditional_jump() {
        let text = "f:\n\ttestq %rdi, %rdi\n.LBB0_1:\n\tdecq %rdi\n\tjne .LBB0_1\n# %bb.2:\n\tretq\n.LBB0_2:\n\tud2";
        assert_eq!(successors(text, Language::Assembly), [vec![1], vec![1, 2], vec![], vec![]]);
    }
}
