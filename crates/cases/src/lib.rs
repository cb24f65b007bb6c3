//! A Swift program with the result that it must give. `testdata/README.md` describes the format.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    os::unix::process::ExitStatusExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tcc_process::Run;

/// Directives are looked for in this many lines at the top of a file.
const HEADER_LINES: usize = 10;
const SIGSEGV: i32 = 11;
/// Far more than any case needs, so that a hang fails instead of holding up the rest.
const SECONDS_ALLOWED: u64 = 120;

#[derive(Clone, Debug)]
pub struct Case {
    pub source: PathBuf,
    /// The path under the folder that was searched, without `.swift`: `core/fizz_buzz`.
    pub name: String,
    header: Vec<String>,
}

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in crates/")
}

impl Case {
    /// Every case in and under `folder`, in order of name.
    pub fn all_in(folder: &Path) -> io::Result<Vec<Self>> {
        let mut cases = Vec::new();
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let source = entry?.into_path();
            if source.extension().is_some_and(|extension| extension == "swift") {
                let name = source.strip_prefix(folder).unwrap_or(&source).with_extension("").display().to_string();
                let text = fs::read(&source)?;
                let header = String::from_utf8_lossy(&text).lines().take(HEADER_LINES).map(str::to_owned).collect();
                cases.push(Self { source, name, header });
            }
        }
        Ok(cases)
    }

    /// The text after `// name:`.
    pub fn directive(&self, name: &str) -> Option<&str> {
        self.header
            .iter()
            .find_map(|line| Some(line.strip_prefix("// ")?.strip_prefix(name)?.strip_prefix(':')?.trim()))
    }

    /// A directive's text, split as a shell would.
    pub fn words(&self, directive: &str) -> Vec<String> {
        shlex::split(self.directive(directive).unwrap_or_default()).expect("quotes in a directive are closed")
    }

    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.directive("levels").unwrap_or("-Onone -O").split_whitespace()
    }

    pub fn file_name(&self) -> &str {
        self.source.file_name().and_then(|name| name.to_str()).expect("a case's name is Unicode")
    }

    /// Runs a compiler on the case from the case's folder, so that messages name the bare file.
    pub fn compile(&self, mut compiler: Command) -> io::Result<Run> {
        let folder = self.source.parent().expect("a file is in a folder");
        compiler.arg(self.file_name()).current_dir(folder).stdin(Stdio::null());
        tcc_process::limit_processor_time(&mut compiler, SECONDS_ALLOWED);
        tcc_process::run(compiler)
    }

    /// Runs a build of the case, in the folder that it is in, with the case's arguments and input.
    pub fn run(&self, executable: &Path) -> io::Result<Run> {
        self.run_with(executable, &self.words("args"))
    }

    pub fn run_with(&self, executable: &Path, arguments: &[String]) -> io::Result<Run> {
        let mut command = Command::new(executable);
        command.args(arguments).stdin(self.input()?).current_dir(executable.with_file_name("."));
        tcc_process::limit_processor_time(&mut command, SECONDS_ALLOWED);
        tcc_process::run(command)
    }

    /// Why the run did not end as it should, if it did not. What it printed is judged apart.
    pub fn judge_ending(&self, run: &Run) -> Result<(), String> {
        let Run { status, stderr, .. } = run;
        if let Some(reason) = self.directive("traps") {
            let is_trap = !status.success() && status.signal() != Some(SIGSEGV);
            if !is_trap || !stderr.to_lowercase().contains(&reason.to_lowercase()) {
                return Err(format!("wanted a trap that says {reason:?}, got {status}\n{stderr}"));
            }
        } else if status.code() != self.directive("exit").unwrap_or("0").parse().ok() {
            return Err(format!("{status}\n{stderr}"));
        }
        let megabytes = run.peak_memory >> 20;
        match self.directive("max-memory").and_then(|limit| limit.parse().ok()) {
            Some(limit) if megabytes > limit => Err(format!("took {megabytes} MB of memory; the limit is {limit}")),
            _ => Ok(()),
        }
    }

    pub fn expected_output(&self) -> io::Result<Vec<u8>> {
        fs::read(self.source.with_extension("stdout"))
    }

    /// What the run printed, in the form that [`Self::expected_output`] has.
    pub fn actual_output(&self, run: &Run) -> io::Result<Vec<u8>> {
        match self.directive("stdout-through") {
            Some(filter) => shell(filter, file_with(&run.stdout)?.into()),
            None => Ok(run.stdout.clone()),
        }
    }

    fn input(&self) -> io::Result<Stdio> {
        match self.directive("stdin-from") {
            Some(generator) => Ok(file_with(&shell(generator, Stdio::null())?)?.into()),
            None => Ok(File::open(self.source.with_extension("stdin")).map_or(Stdio::null(), Stdio::from)),
        }
    }
}

fn shell(script: &str, input: Stdio) -> io::Result<Vec<u8>> {
    Ok(Command::new("sh").args(["-c", script]).stdin(input).stderr(Stdio::inherit()).output()?.stdout)
}

fn file_with(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}
