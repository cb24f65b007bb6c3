//! Inputs as people save them, and outputs that are whole or absent.

use std::{fs, os::unix::fs::FileTypeExt};

use crate::{Folder, HELLO, assert_says};

#[test]
fn an_executable_is_named_after_its_source_and_needs_only_the_c_library() {
    let folder = Folder::new();
    folder.write("my greeting.swift", HELLO);
    assert_eq!(folder.output("PATH= tcc build 'my greeting.swift' && './my greeting'"), "hello\n");
    assert_eq!(folder.names(), ["my greeting", "my greeting.swift"]);
    for library in folder.output("ldd './my greeting'").lines() {
        assert!(["libc.so", "libm.so", "ld-linux", "vdso"].iter().any(|name| library.contains(name)), "{library}");
    }
}

#[test]
fn several_files_make_one_module() {
    let folder = Folder::with("print(Square(side: unit).area)\n");
    folder
        .write("shapes.swift", "let unit = 7\nstruct Square {\n  var side: Int\n  var area: Int { side * side }\n}\n");
    assert_eq!(folder.output("tcc build shapes.swift main.swift && ./main"), "49\n");
    folder.write("loose.swift", HELLO);
    folder.fails("tcc check shapes.swift loose.swift main.swift", 1, &["loose.swift:1", "main.swift"]);
    folder.fails("tcc check main.swift ./main.swift", 2, &["more than once"]);
}

#[test]
fn sources_behave_alike_however_they_were_saved() {
    let program = "#!/usr/bin/env tcc\nlet größe = 2 // 大きさ\nif größe > 1 {\n\tprint(\"\"\"\n\ta\n\tb\n\t\"\"\".utf8.count, #line)\n}";
    for text in
        [program.to_owned(), program.replace('\n', "\r\n"), program.replace('\n', "\r"), format!("\u{feff}{program}")]
    {
        assert_eq!(Folder::with(&text).output("tcc run main.swift"), "3 7\n", "{text:?}");
    }
    assert_eq!(Folder::with("").output("tcc run main.swift"), "");
    assert_eq!(Folder::with("print(1,\u{a0}2)\0\n").output("tcc run main.swift"), "1 2\n");
}

#[test]
fn a_source_may_be_a_stream_or_have_any_name() {
    let folder = Folder::with(HELLO);
    let odd = "$'caf\\xe9 \"1\"'";
    for script in [
        "tcc run - < main.swift",
        "tcc run <(cat main.swift)",
        &format!("cp main.swift {odd}.swift && tcc build -g {odd}.swift && ./{odd}"),
    ] {
        assert_eq!(folder.output(script), "hello\n");
    }
}

#[test]
fn what_is_not_utf8_is_named() {
    let check = "tcc check main.swift";
    Folder::with(b"let a = 1\nprint(\"caf\xe9\")\n").fails(check, 1, &["not valid UTF-8", "main.swift:2:", "0xE9"]);
    Folder::with(b"\xff\xfel\0e\0t\0").fails(check, 1, &["UTF-16", "main.swift:1:"]);
    Folder::with(b"\x7fELF\x02\x01\0\0").fails(check, 1, &["an executable"]);
    Folder::with("print(“hello”)\n").fails(check, 1, &["curly"]);
}

#[test]
fn an_unreadable_input_is_a_wrong_call() {
    let folder = Folder::new();
    folder.fails("tcc build absent.swift", 2, &["error:", "absent.swift", "no such file"]);
    folder.fails("tcc build .", 2, &["is a directory"]);
    folder.write("main.swift", HELLO);
    folder.fails("tcc run main.swift 100", 2, &["'100'", "arguments go after `--`"]);
    folder.fails("tcc check /dev/zero", 1, &["over the limit"]);
}

#[test]
fn an_error_leaves_an_existing_output_untouched() {
    for program in ["let x = (1 +\n", "let x: Int = \"one\"\n"] {
        let folder = Folder::with(program);
        folder.write("main", "precious");
        folder.fails("tcc build main.swift", 1, &["error:", "main.swift:"]);
        assert_eq!(folder.read("main"), b"precious");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with(HELLO);
    folder.output("ln -s main.swift soft && ln main.swift hard && cp main.swift script");
    for command in [
        "build main.swift -o ./main.swift",
        "build main.swift -o soft",
        "build -emit-sil main.swift -o hard",
        "build script",
        "build - -o hard < main.swift",
        "build -o main.swift script",
        "explain main.swift --html main.swift",
    ] {
        folder.fails(&format!("tcc {command}"), 2, &["would overwrite a source file"]);
    }
    assert_eq!(folder.read("main.swift"), HELLO.as_bytes());
}

#[test]
fn pipes_and_links_are_written_through() {
    let folder = Folder::with(HELLO);
    let dump = folder.output("tcc build -dump-parse main.swift");
    assert_eq!(folder.output("mkfifo pipe; cat pipe & tcc build -dump-parse main.swift -o pipe; wait"), dump);
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    folder.output("touch target && ln -s target link && tcc build -dump-parse main.swift -o link && test -L link");
    assert_eq!(folder.read("target"), dump.as_bytes());
    folder.output("mkdir sub && ln -s ../later sub/link && tcc build -dump-parse main.swift -o sub/link");
    assert_eq!(folder.read("later"), dump.as_bytes());
    folder.fails("ln -s loop loop && tcc build main.swift -o loop", 1, &["symbolic links"]);
    folder.output("tcc build main.swift -o /dev/null && test -c /dev/null");
    let appended =
        folder.output("echo first > log && tcc build -dump-parse main.swift -o /proc/self/fd/1 >> log && cat log");
    assert_eq!(appended, format!("first\n{dump}"));
}

#[test]
fn a_failed_write_ends_cleanly() {
    let folder = Folder::with(HELLO);
    folder.fails("tcc build main.swift -o absent/main", 2, &["absent/main", "folder does not exist"]);
    folder.fails("tcc build main.swift -o .", 2, &["is a folder"]);
    folder.fails("tcc build -dump-parse main.swift > /dev/full", 1, &["no space left"]);
    folder.write("main", "precious");
    folder.fails("ulimit -f 4; tcc build main.swift", 1, &["error:"]);
    assert_eq!(folder.read("main"), b"precious");
    assert_eq!(folder.names(), ["main", "main.swift"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let ran = Folder::with(HELLO.repeat(5000)).run("tcc build -dump-parse main.swift | head -c 1");
    assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    assert_says(&Folder::with("let").output("tcc check main.swift 2>&- ; echo $?"), &["1"]);
}

#[test]
fn parallel_builds_give_the_same_bytes_and_leave_nothing() {
    let folder = Folder::copying("testdata/seeds/sum_command_line.swift");
    folder.output("for name in a b b b; do tcc build -O main.swift -o $name & done; wait");
    assert!(folder.read("a") == folder.read("b"));
    assert_eq!(folder.names(), ["a", "b", "main.swift"]);
}

#[test]
fn neither_the_folder_nor_the_number_of_processors_changes_the_bytes() {
    let functions: String =
        (0..200).map(|n| format!("func f{n}() {{ print([{n}: \"\\({n}.5)\"]) }}\nf{n}()\n")).collect();
    let folder = Folder::with(functions);
    let one_processor = "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')";
    for level in ["-Onone", "-O"] {
        folder.output(&format!(
            "tcc build {level} main.swift && mkdir -p other && cp main.swift other && cd other && \
             {one_processor} \"$TCC\" build {level} main.swift && cmp main ../main"
        ));
    }
}

#[test]
fn an_interrupted_build_leaves_all_or_nothing() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::with(HELLO);
        // Ever later interruptions, until one comes too late.
        for delay in (0..).map(|step| 0.005 * 1.4_f64.powi(step)) {
            let ran = folder.run(&format!("timeout -s {signal} {delay:.3} \"$TCC\" build main.swift"));
            if folder.names() != ["main.swift"] || ran.status.code() != Some(124) {
                break;
            }
        }
        assert_eq!(folder.names(), ["main", "main.swift"]);
        assert_eq!(folder.output("./main"), "hello\n");
    }
}
