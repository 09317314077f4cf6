//! The man page, and completions for the shell.

use crate::desk::{Desk, has};

#[test]
fn the_man_page_has_every_command_with_its_flags() {
    let desk = Desk::new();
    let page = desk.out("man").replace("\\-", "-");
    has(&page, &[".TH SANDTABLE 1", ".SH \"EXIT STATUS\"", "[one of: text, json, csv]"]);
    let sections: Vec<_> = page.split("\n.SS ").skip(1).collect();
    assert!(sections.len() > 10);
    for section in sections {
        let help = desk.out(&format!("{} -h", section.lines().next().unwrap()));
        let flags =
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        flags.for_each(|flag| has(section, &[&format!("\\fB--{flag}")]));
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_scenarios() {
    let desk = Desk::new();
    desk.write("completions", desk.out("completions bash"));
    let complete = |line: &str| {
        let script = format!(
            "source completions; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _sandtable sandtable ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD-1]}}; \
             echo ${{COMPREPLY[*]}}"
        );
        let mut bash = std::process::Command::new("bash");
        let output = bash.args(["-c", &script]).current_dir(desk.path("")).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    assert_eq!(complete("sandtable pl"), "playtest");
    assert_eq!(complete("sandtable playtest tma6-m"), "tma6-musket");
    assert_eq!(complete("sandtable playtest alamo --fi"), "--first-game");
    assert_eq!(complete("sandtable odds d6 --format j"), "json");
    assert_eq!(complete("sandtable new gunf"), "gunfight");
}

#[test]
fn zsh_and_fish_offer_scenarios_beside_files() {
    let desk = Desk::new();
    has(&desk.out("completions zsh"), &["{compadd alamo", " tma6-musket", "; _files}"]);
    has(&desk.out("completions fish"), &["using_subcommand playtest\" -a \"alamo"]);
}
