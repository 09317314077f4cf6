//! `web/src/protocol.ts` and `looks.ts` are made from the Rust. `UPDATE_PROTOCOL=1` writes them afresh.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::{env, fs};

use sandtable_engine::looks::{self, Look, Surface, Symbol};
use sandtable_server::protocol::*;
use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src");

const OPENING: &str = r#"// Generated from crates/server/src/protocol; docs/server.md lists the routes. To make it afresh:
// UPDATE_PROTOCOL=1 cargo test -p sandtable-server typescript
"#;

struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        let clash = self.by_name.insert(T::ident(&self.config), tidy(&text));
        assert_eq!(clash, None, "two types have one name");
        T::visit_dependencies(self);
    }
}

/// Puts short comments on one line, drops their Rust examples, and indents fields.
fn tidy(declaration: &str) -> String {
    let (mut lines, mut tidied) = (declaration.lines().map(str::trim).peekable(), String::new());
    let mut indent = "";
    while let Some(line) = lines.next() {
        if line == "/**" {
            let words = lines.by_ref().take_while(|line| *line != "*/");
            let words: Vec<_> = words.map(|line| line.trim_start_matches('*').trim()).collect();
            let words = words.split(|line| *line == "```").next().unwrap_or_default();
            let words = words.join("\n").trim().replace('\n', &format!("\n{indent} * "));
            tidied += &format!("{indent}/** {words} */\n");
        } else {
            // A field that is left out when it has no value is never null.
            let line = if line.contains("?: ") {
                line.replacen(" | null,", ",", 1)
            } else {
                line.to_owned()
            };
            tidied += &format!("{indent}{}\n", line.replace(" } | {", "\n} | {"));
            indent = "  ";
        }
    }
    tidied.replace(", };", ",\n};").replace(" \n", "\n")
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, seen: HashSet::new(), by_name: BTreeMap::new() };
    macro_rules! visit {
        ($($root:ty),*) => { $(all.visit::<$root>();)* };
    }
    visit!(ServerInfo, ScenarioEntry, ScenarioQuery, ScenarioDetail, NewGame, Created, GameEntry);
    visit!(ScenarioFiles, SheetQuery, QrQuery, Replay, Request, Action, Message);
    visit!(Problem, LibraryText, OpenedText, CheckQuery, Checked, SolveQuery, Solution);
    visit!(ChartQuery, Chart, Series, NextGame);
    visit!(NewRun, RunEntry, RunGame);
    visit!(MyScenario, NewScenario, Workpiece, Saving, NewVersion, Editing, Inspection);
    visit!(TerrainQuery, TrialQuery, PairTrial);
    all.by_name.values().fold(OPENING.to_owned(), |text, declaration| text + "\n" + declaration)
}

fn generate_looks() -> String {
    macro_rules! table {
        ($kind:ty) => {{
            let rows =
                <$kind>::ALL.iter().map(|it| format!("  {}: {},\n", json!(it), json!(it.look())));
            format!("{{\n{}}}", rows.collect::<String>())
        }};
    }
    let plain = |value: Value| value.to_string();
    let constants = [
        ("SURFACES", table!(Surface)),
        ("SYMBOLS", table!(Symbol)),
        ("FEATURES", table!(Look)),
        ("BASES", plain(json!(looks::BASES))),
        ("FLAGS", plain(json!(looks::FLAGS))),
        ("COLOURS", plain(json!(looks::COLOURS))),
        ("NOBODY", plain(json!(looks::NOBODY))),
        ("ALLOWED", plain(json!(looks::ALLOWED))),
        ("BARRED", plain(json!(looks::BARRED))),
    ];
    let constants = constants.map(|(name, it)| format!("\nexport const {name} = {it} as const;\n"));
    let command = OPENING.lines().nth(1).unwrap();
    format!("// Generated from crates/engine/src/looks.rs. To make it afresh:\n{command}\n")
        + &constants.concat()
}

#[test]
fn the_clients_types_and_looks_are_the_servers() {
    for (name, fresh) in [("protocol.ts", generate()), ("looks.ts", generate_looks())] {
        let path = format!("{FOLDER}/{name}");
        if env::var_os("UPDATE_PROTOCOL").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        let committed = fs::read_to_string(path).unwrap();
        assert!(committed == fresh, "web/src/{name} is stale; its first lines say how to mend it");
    }
}
