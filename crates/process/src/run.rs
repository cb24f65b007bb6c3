//! Runs a program to its end, and measures it.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Seek},
    mem,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

#[derive(Debug)]
pub struct Run {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub time: Duration,
    /// The most memory that was resident at once, in bytes.
    pub peak_memory: u64,
}

/// Runs `command`, whose standard input the caller has chosen. Its output goes to files, so that no reader slows it.
///
/// # Errors
/// If the program cannot be started or its output cannot be stored.
pub fn run(mut command: Command) -> io::Result<Run> {
    let (stdout, stderr) = (scratch_file()?, scratch_file()?);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    // SAFETY: the closure makes one system call and touches no state of the parent's.
    unsafe {
        command.pre_exec(|| {
            // Where tracing is forbidden, the kernel's cruder figure for memory has to do.
            trace(libc::PTRACE_TRACEME, 0, 0);
            Ok(())
        });
    }
    let (status, time, peak_memory) = follow(command.spawn()?.id().cast_signed())?;
    let stderr = String::from_utf8_lossy(&contents(stderr)?).into_owned();
    Ok(Run { status, stdout: contents(stdout)?, stderr, time, peak_memory })
}

/// A temporary file without a name, which therefore cannot be left behind.
pub fn scratch_file() -> io::Result<File> {
    let explained = |error: io::Error| {
        io::Error::new(error.kind(), format!("no temporary file can be made in {}: {error}", env::temp_dir().display()))
    };
    tempfile::tempfile().map_err(explained)
}

/// Makes the kernel end the program, by `SIGXCPU`, once it has computed for this long.
pub fn limit_processor_time(command: &mut Command, seconds: u64) {
    let limit = libc::rlimit { rlim_cur: seconds, rlim_max: seconds + 1 };
    // SAFETY: the closure makes one system call, on a value that it owns.
    unsafe {
        command.pre_exec(move || {
            libc::setrlimit(libc::RLIMIT_CPU, &raw const limit);
            Ok(())
        });
    }
}

/// Waits for a traced child. The peak that `wait4` reports is never less than what the child inherited from this
/// process before `exec`, which dwarfs a small program; so the child is stopped as it exits, to read its own.
fn follow(child: libc::pid_t) -> io::Result<(ExitStatus, Duration, u64)> {
    let mut start = Instant::now();
    let mut has_started = false;
    let mut own_peak = None;
    loop {
        let (status, usage) = wait(child)?;
        if !libc::WIFSTOPPED(status) {
            let time = start.elapsed();
            let reported = usage.ru_maxrss.cast_unsigned() * 1024;
            // A figure above ours is not inherited, and it covers the child's own children too.
            let is_inherited = peak_memory("self").is_some_and(|ours| reported <= ours);
            return Ok((ExitStatus::from_raw(status), time, own_peak.filter(|_| is_inherited).unwrap_or(reported)));
        }
        let mut signal = 0;
        match status >> 16 {
            _ if !has_started => {
                let options = libc::PTRACE_O_TRACEEXIT | libc::PTRACE_O_TRACEEXEC | libc::PTRACE_O_EXITKILL;
                trace(libc::PTRACE_SETOPTIONS, child, options);
                (start, has_started) = (Instant::now(), true);
            }
            libc::PTRACE_EVENT_EXIT => own_peak = peak_memory(&child.to_string()),
            libc::PTRACE_EVENT_EXEC => {}
            _ => signal = libc::WSTOPSIG(status),
        }
        trace(libc::PTRACE_CONT, child, signal);
    }
}

fn wait(child: libc::pid_t) -> io::Result<(libc::c_int, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers are to locals that outlive the call.
    unsafe {
        let mut usage = mem::zeroed();
        if libc::wait4(child, &raw mut status, 0, &raw mut usage) < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((status, usage))
    }
}

fn trace(request: libc::c_uint, child: libc::pid_t, data: libc::c_int) {
    // SAFETY: none of the requests made here reads or writes memory.
    unsafe { libc::ptrace(request, child, 0_usize, libc::c_long::from(data)) };
}

fn peak_memory(process: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let figure = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    figure.trim().strip_suffix(" kB")?.parse().ok().map(|kilobytes: u64| kilobytes * 1024)
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
