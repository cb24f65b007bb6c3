//! The command line, as data.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint, builder::PossibleValuesParser, builder::TypedValueParser};
use tcc_driver::{AsmSyntax, Goal, Level, Options, Selection, Stage};

use crate::{failure::Failure, swiftc_flags};

pub fn parse() -> Result<Command, Failure> {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    // As swiftc is called: `tcc main.swift`, or `tcc -O main.swift`.
    if words.iter().any(|word| is_source(word))
        && (is_source(&words[0]) || words[0].as_encoded_bytes().starts_with(b"-"))
    {
        let rest = words.join(" ".as_ref());
        let rest = rest.display();
        return Err(Failure::WrongCall(format!("a command must come first: `tcc run {rest}` or `tcc build {rest}`")));
    }
    if let Some(flag) = swiftc_flags::first_foreign(&words) {
        return Err(Failure::WrongCall(format!("tcc has no option '{flag}'; `tcc help COMMAND` lists its options")));
    }
    Ok(Tcc::try_parse_from(swiftc_flags::to_clap(env::args_os())).map_err(Failure::Arguments)?.command)
}

pub fn is_source(word: &OsStr) -> bool {
    word.as_encoded_bytes().ends_with(b".swift")
}

/// Compiles Swift to x86-64 Linux executables, and says what it did.
#[derive(Parser)]
#[command(
    name = "tcc",
    version,
    after_help = "Examples:
  tcc run sum.swift -- 100          Build and run, with an argument
  tcc build -O sum.swift -o sum     Make an optimized executable
  tcc explain sum.swift             Did my recursion become a loop?
  tcc help build                    A command's options and examples

Exit status: 1 for an error in the program, 2 for a wrong call."
)]
pub struct Tcc {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make an executable, or print one stage of the compilation
    #[command(after_help = "Examples:
  tcc build -O sum.swift                          Make ./sum
  tcc build main.swift shapes.swift -o draw       Top-level code goes in main.swift
  tcc build -O -emit-assembly --asm-syntax intel sum.swift
  tcc build -O --disable-pass tail-calls --print-after inline sum.swift")]
    Build(Build),
    /// Build a program and run it, leaving no file behind
    #[command(after_help = "Examples:
  tcc run hello.swift
  tcc run -O sum.swift -- 1000000
  tcc run -O solve.swift < input.txt")]
    Run(Run),
    /// Report errors and warnings without building
    #[command(after_help = "Example:\n  tcc check main.swift shapes.swift")]
    Check(Files),
    /// Say what the optimizer did to each line, and why not (at -O unless told otherwise)
    #[command(after_help = "Examples:
  tcc explain sum.swift
  tcc explain --function solve sudoku.swift
  tcc explain --format json sum.swift
  tcc explain --html sum.html sum.swift           Every stage and pass, in one offline page")]
    Explain(Explain),
    /// Compare -Onone with -O, stage by stage
    #[command(after_help = "Examples:
  tcc diff sum.swift                  Which stages differ?
  tcc diff --stage sil sum.swift      How?")]
    Diff(Diff),
    /// Compare time, peak memory and size at each level
    #[command(after_help = "Examples:
  tcc measure sum.swift -- 1000000
  tcc measure --runs 10 solve.swift < input.txt")]
    Measure(Measure),
    /// List the passes, in the order that they run
    Passes,
    /// Print a script that completes tcc's commands and options
    #[command(after_help = "Examples:
  source <(tcc completions bash)
  tcc completions fish > ~/.config/fish/completions/tcc.fish")]
    Completions { shell: clap_complete::Shell },
    /// Check every declaration of the standard library
    #[command(hide = true)]
    CheckLibrary,
    /// Panic on another thread, to show how an internal error ends
    #[command(hide = true)]
    Panic,
}

#[derive(Args)]
pub struct Files {
    /// Swift source files, which make one module; `-` is standard input
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    pub files: Files,
    /// Where to write; an executable is named after its source otherwise
    #[arg(short, value_name = "OUT", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub code: Code,
    #[command(flatten)]
    pub product: Product,
    #[command(flatten)]
    pub watching: Watching,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub files: Files,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
    #[command(flatten)]
    pub code: Code,
    #[command(flatten)]
    pub watching: Watching,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub files: Files,
    /// Only this function, by its name with or without labels; shows all its remarks
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Show every remark, not only those that matter most
    #[arg(long)]
    pub all: bool,
    /// Annotated source, or a list of every remark
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Write the pass explorer to this file instead
    #[arg(long, value_name = "OUT", conflicts_with_all = ["format", "all"], value_hint = ValueHint::FilePath)]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub code: Code,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    pub files: Files,
    /// Print a unified diff of this stage
    #[arg(long, value_name = "NAME", value_parser = stage_parser())]
    pub stage: Option<Stage>,
    #[command(flatten)]
    pub code: Code,
}

#[derive(Args)]
pub struct Measure {
    #[command(flatten)]
    pub files: Files,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
    /// How many times to run each build
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,
    /// Measure -Osize and -Ounchecked too
    #[arg(long)]
    pub all_levels: bool,
    #[command(flatten)]
    pub code: Code,
}

const LEVELS: [&str; 4] = ["none", "speed", "size", "unchecked"];

/// What decides the code that is made. Of several levels the last counts, as in swiftc.
#[derive(Args)]
#[command(next_help_heading = "Code")]
pub struct Code {
    /// Do not optimize (the default for build and run)
    #[arg(long = "Onone", overrides_with_all = LEVELS)]
    none: bool,
    /// Optimize for speed, with every check kept
    #[arg(long = "O", overrides_with_all = LEVELS)]
    speed: bool,
    /// Optimize for size
    #[arg(long = "Osize", overrides_with_all = LEVELS)]
    size: bool,
    /// Optimize for speed, without overflow, bounds and precondition checks
    #[arg(long = "Ounchecked", overrides_with_all = LEVELS)]
    unchecked: bool,
    /// Add line tables for gdb and perf
    #[arg(short = 'g')]
    debug_info: bool,
    /// The most stack that the program may use, such as 8M [default: a quarter of memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    stack_size: Option<u64>,
    /// The processor to use the instructions of, or `native` [default: x86-64]
    #[arg(long, value_name = "NAME")]
    target_cpu: Option<String>,
    /// How assembly is spelled
    #[arg(long, value_name = "SYNTAX", default_value = "att", value_parser = syntax_parser())]
    asm_syntax: AsmSyntax,
    /// Run an optional pass that the level leaves out; `tcc passes` lists them
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    enable_pass: Vec<String>,
    /// Leave out an optional pass
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    disable_pass: Vec<String>,
    /// Show the library's code in dumps, as well as your own
    #[arg(long)]
    show_library: bool,
    /// Verify SIL after each pass
    #[arg(long, hide = true)]
    verify_sil: bool,
    /// Make the program check, as it ends, that its reference counts balanced
    #[arg(long, hide = true)]
    check_leaks: bool,
}

impl Code {
    /// The options at the level that was asked for, if any was.
    pub fn options_or(&self, default: Level) -> Result<Options, Failure> {
        let flags = [
            (self.none, Level::None),
            (self.speed, Level::Speed),
            (self.size, Level::Size),
            (self.unchecked, Level::Unchecked),
        ];
        self.options_at(flags.into_iter().find(|&(is_given, _)| is_given).map_or(default, |(_, level)| level))
    }

    pub fn options_at(&self, level: Level) -> Result<Options, Failure> {
        let mut passes = Selection::new(level);
        if let Some(name) = self.enable_pass.iter().find(|name| self.disable_pass.contains(name)) {
            return Err(Failure::WrongCall(format!("the pass '{name}' is both enabled and disabled")));
        }
        self.enable_pass.iter().try_for_each(|name| passes.enable(name))?;
        self.disable_pass.iter().try_for_each(|name| passes.disable(name))?;
        Ok(Options {
            passes,
            debug_info: self.debug_info,
            stack_size: self.stack_size,
            target_cpu: self.target_cpu.clone(),
            asm_syntax: self.asm_syntax,
            show_library: self.show_library,
            verify_sil: self.verify_sil,
            check_leaks: self.check_leaks,
        })
    }
}

#[derive(Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Instead of an executable")]
pub struct Product {
    /// Print the syntax tree
    #[arg(long)]
    dump_parse: bool,
    /// Print the type-checked tree
    #[arg(long)]
    dump_ast: bool,
    /// Print SIL before any pass
    #[arg(long)]
    emit_silgen: bool,
    /// Print SIL after the passes
    #[arg(long)]
    emit_sil: bool,
    /// Print LLVM IR after LLVM's passes
    #[arg(long)]
    emit_ir: bool,
    /// Print assembly
    #[arg(long, short_alias = 'S')]
    emit_assembly: bool,
    /// Write an object file
    #[arg(long, short_alias = 'c')]
    emit_object: bool,
}

impl Product {
    pub fn goal(&self) -> Goal {
        let flags = [
            (self.dump_parse, Goal::Dump(Stage::Parse)),
            (self.dump_ast, Goal::Dump(Stage::Ast)),
            (self.emit_silgen, Goal::Dump(Stage::Silgen)),
            (self.emit_sil, Goal::Dump(Stage::Sil)),
            (self.emit_ir, Goal::Dump(Stage::Ir)),
            (self.emit_assembly, Goal::Dump(Stage::Assembly)),
            (self.emit_object, Goal::Object),
        ];
        flags.into_iter().find(|&(is_given, _)| is_given).map_or(Goal::Executable, |(_, goal)| goal)
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Watching the passes, on standard error")]
pub struct Watching {
    /// Print the code after each run of this pass, or of `all`
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub print_after: Vec<String>,
    /// Print the time that each stage and pass took
    #[arg(long)]
    pub time_passes: bool,
}

fn stage_parser() -> impl TypedValueParser<Value = Stage> {
    let named =
        |name: String| Stage::ALL.into_iter().find(|stage| stage.name() == name).expect("clap checked the name");
    PossibleValuesParser::new(Stage::ALL.map(Stage::name)).map(named)
}

fn syntax_parser() -> impl TypedValueParser<Value = AsmSyntax> {
    PossibleValuesParser::new(["att", "intel"])
        .map(|name| if name == "intel" { AsmSyntax::Intel } else { AsmSyntax::Att })
}

/// Bytes, with `K`, `M` or `G` for powers of 1024.
fn parse_size(text: &str) -> Result<u64, String> {
    const LEAST: u64 = 64 << 10;
    const MOST: u64 = 1 << 45;
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let (count, shift) = digits.parse::<u64>().ok().zip(shift).ok_or("expected a size such as 512K, 8M or 2G")?;
    match count.saturating_mul(1 << shift) {
        ..LEAST => Err(format!("a stack must have at least {}K", LEAST >> 10)),
        bytes @ ..=MOST => Ok(bytes),
        _ => Err(format!("a stack can have at most {}G", MOST >> 30)),
    }
}
