//! swiftc spells long flags with one dash, and clap with two. This translates in both directions.

use std::ffi::OsString;

use clap::error::ErrorKind;

use crate::terminal;

/// How those flags start.
const PREFIXES: [&str; 3] = ["-O", "-dump-", "-emit-"];

/// The command line as clap must see it. What follows `--` is the program's, and stays as it is.
pub fn to_clap(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut is_ours = true;
    arguments.map(move |argument| {
        is_ours &= argument != "--";
        match argument.to_str() {
            Some(flag) if is_ours && PREFIXES.iter().any(|prefix| flag.starts_with(prefix)) => {
                format!("-{flag}").into()
            }
            _ => argument,
        }
    })
}

/// The first of swiftc's other long flags, such as `-module-name`, which clap would take for a row of short ones.
pub fn first_foreign(arguments: &[OsString]) -> Option<&str> {
    let mut ours = arguments.iter().take_while(|&word| word != "--").filter_map(|word| word.to_str());
    ours.find(|word| {
        let is_long = word.len() > 2 && word.starts_with('-') && !word[1..].starts_with(['-', 'o']);
        is_long && !PREFIXES.iter().any(|prefix| word.starts_with(prefix)) && !word[1..].chars().all(is_short_switch)
    })
}

fn is_short_switch(letter: char) -> bool {
    matches!(letter, 'g' | 'c' | 'S' | 'o')
}

/// Text that clap wrote, with `filler` in place of each extra dash.
pub fn from_clap(text: &str, filler: &str) -> String {
    PREFIXES
        .iter()
        .fold(text.to_owned(), |text, prefix| text.replace(&format!("-{prefix}"), &format!("{filler}{prefix}")))
}

/// Prints clap's help, version or complaint, and gives the exit status.
pub fn report(error: &clap::Error) -> u8 {
    let has_color = if error.use_stderr() { terminal::stderr_has_color() } else { terminal::stdout_has_color() };
    let styled = error.render();
    let text = if has_color { styled.ansi().to_string() } else { styled.to_string() };
    // A space keeps the columns of the help in line.
    let text = from_clap(&text, if error.kind() == ErrorKind::DisplayHelp { " " } else { "" });
    if error.use_stderr() {
        terminal::note(&text);
        2
    } else {
        terminal::print(&text).is_err().into()
    }
}
