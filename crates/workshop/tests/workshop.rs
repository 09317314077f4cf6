//! Edits, armies, measures and archives.

use std::fs;
use std::io::{Cursor, Write};

use sandtable_engine::{Scenario, Setup, Viewer};
use sandtable_text::{Diagnostic, Source};
use sandtable_workshop::{Folders, blame_the_sheet, edited, units_in, with_armies};
use serde_json::json;

const RULES: &str = r#"unit Squad { range = 12" }
game { play(); draw }
turn play() { for s in sides { ask s to fire() or pass } }
## It reaches 10".
action fire(u: my Squad, target: enemy Squad) { needs distance(u, target) <= u.range, "It reaches {u.range}." }"#;

fn scenario(header: &str, table: &str, red: &str) -> Source {
    let header = format!("[scenario]\nformat = 1\ngame = \"rules.dice\"\ntitle = \"T\"\n{header}");
    let sides = format!("[sides.red]\n{red}\n[sides.blue]\nunits = [{{ at = [5, 5] }}]");
    Source::new(
        "scenario.toml",
        format!("table = {table}\n{header}\n[troops.light_foot]\n{sides}\n"),
    )
}

fn load(scenario: &Source) -> Result<Scenario, Diagnostic> {
    let rules = sandtable_rules::gather(&Source::new("rules.dice", RULES), &|_| None, &[])?;
    sandtable_games::load(scenario.clone(), &rules, &[]).map_err(|it| blame_the_sheet(it, scenario))
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn workbook(cells: &str) -> Vec<u8> {
    let relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let related = |kind: &str, to: &str| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{relations}/{kind}" Target="{to}"/></Relationships>"#
        )
    };
    let book = format!(
        r#"<workbook xmlns:r="{relations}"><sheets><sheet name="Red" sheetId="1" r:id="r1"/></sheets></workbook>"#
    );
    zip_of(&[
        ("_rels/.rels", related("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", related("worksheet", "worksheets/sheet1.xml").as_bytes()),
        (
            "xl/worksheets/sheet1.xml",
            format!("<worksheet><sheetData>{cells}</sheetData></worksheet>").as_bytes(),
        ),
    ])
}

#[test]
fn edits_keep_every_comment_but_that_of_what_is_removed() {
    let text = "# Top\nterrain = [\n  { a = 1 }, # one\n  # Above two\n  { a = 2 }, # two\n  { a = 3 }, # three\n]\n";
    let changes = json!([
        { "path": ["terrain", 1], "value": null },
        { "path": ["terrain", 0, "a"], "value": 1.5 },
        { "path": ["terrain", 2], "value": { "a": "\"4\"" } },
    ]);
    let changes: Vec<_> = serde_json::from_value(changes).unwrap();
    assert_eq!(
        edited(&Source::new("scenario.toml", text), &changes).unwrap(),
        "# Top\nterrain = [\n  { a = 1.5 }, # one\n  # Above two\n  { a = 3 }, # three\n  { a = '\"4\"' },\n]\n"
    );
}

#[test]
fn an_army_is_the_same_however_a_spreadsheet_saved_it() {
    let text = |cell: &str, words: &str| {
        format!(r#"<c r="{cell}" t="inlineStr"><is><t>{words}</t></is></c>"#)
    };
    let headings = [("B2", "Name"), ("C2", "Type"), ("D2", "X"), ("E2", "Y")]
        .map(|it| text(it.0, it.1))
        .concat();
    let row = text("B3", "Jäger, 1st")
        + &text("C3", "Light foot")
        + r#"<c r="D3"><v>10.5</v></c><c r="E3"><v>20</v></c>"#;
    let tabbed = "\u{feff}name\ttype\tx\ty\r\nJäger, 1st\tlight_foot\t10,5\t20\r\n";
    let sheets = [
        ("red.csv", "name,type,x,y\n\"Jäger, 1st\",light_foot,10.5,20".into()),
        (
            "red.csv",
            b"sep=;\r\nName ;TYPE;x;y;\r\n;;;;\r\nJ\xe4ger, 1st; Light Foot;10,50;20,0;\r\n\r\n"
                .to_vec(),
        ),
        (
            "red.csv",
            "Red, 1815\nname;type;x;y;Notes\nJäger, 1st;light_foot;10,5;20;paint\nTotal;;;;".into(),
        ),
        ("red.txt", tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("red.xlsx", workbook(&format!(r#"<row r="2">{headings}</row><row r="3">{row}</row>"#))),
    ];
    for (name, bytes) in sheets {
        let units = units_in(name, &bytes, &scenario("", "[48, 36]", "")).unwrap();
        assert_eq!(
            units,
            [json!({ "name": "Jäger, 1st", "type": "light_foot", "at": [10.5, 20] })]
        );
    }
}

#[test]
fn each_kind_of_workbook_is_read_as_its_csv_is() {
    let read = |name, bytes: &[u8]| units_in(name, bytes, &scenario("", "[48, 36]", "")).unwrap();
    let csv = read(
        "red.csv",
        "Name,Type,Count,x,y,Range (cm)\nJäger,Scouts,1,30.5,33,60\n,Rifles,2,,,".as_bytes(),
    );
    assert_eq!(read("red.xls", include_bytes!("data/red.xls")), csv);
    assert_eq!(read("red.xlsx", include_bytes!("data/red.xlsx")), csv);
    assert_eq!(read("red.ods", include_bytes!("data/red.ods")), csv);
}

#[test]
fn a_fault_in_an_army_is_blamed_on_its_row() {
    let folder = tempfile::tempdir().unwrap();
    let with = |name: &str, sheet: &str| {
        fs::write(folder.path().join("red.csv"), sheet).unwrap();
        load(&with_armies(scenario("", "[48, 36]", &format!("army = \"{name}\"")), folder.path())?)
    };
    let game =
        with("red.csv", "type,count,x,y\nlight_foot,2,9,9").unwrap().start(Setup::playtest(0, 0));
    assert_eq!(game.unwrap().scene(Viewer::Spectator).pieces.len(), 3);
    for (name, sheet, says) in [
        (
            "red.csv",
            "type\nlight_foot\n\nlight_fot",
            ["red.csv:4", "no troop type called `light_fot`"],
        ),
        ("red.csv", "x,y\n10,5,20", ["red.csv:2", "no heading"]),
        ("red.csv", "x;y\n1.250;20", ["red.csv:2", "may be in thousands"]),
        ("red.csv", "name,type\nA,light_foot\nPainted in May", ["red.csv:3", "may be a remark"]),
        ("red.csv", "x,x\n1,2", ["red.csv:1", "two columns"]),
        ("../red.csv", "", ["scenario.toml:9", "in the scenario's folder"]),
    ] {
        let error = with(name, sheet).err().unwrap().to_string();
        assert!(says.iter().all(|it| error.contains(it)), "{error}");
    }
    let far = workbook(r#"<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>"#);
    let vast = workbook(&" ".repeat(33 << 20));
    for book in [far, vast] {
        let error = units_in("red.xlsx", &book, &scenario("", "[48, 36]", "")).unwrap_err();
        assert!(error.message().contains("the limit"), "{error}");
    }
}

#[test]
fn a_table_is_the_same_in_any_measure_and_is_spoken_of_in_its_own() {
    for (header, table, reach) in [
        ("", "[47½, 35 1/2]", "10\""),
        ("", "[120.65cm, '901.7 mm']", "10\""),
        ("unit = \"cm\"", "[120.65, 35.5\"]", "25.4 cm"),
        ("scale = 0.5", "[23 3/4, 17.75]", "5\""),
    ] {
        let loaded = load(&scenario(header, table, "units = [{}]")).unwrap();
        let size = loaded.backdrop().size;
        assert_eq!([size.x.as_mils(), size.y.as_mils()], [47_500, 35_500], "{table}");
        let mut clauses = loaded.about().chapters.iter().flat_map(|it| &it.clauses);
        assert!(clauses.any(|it| it.text.contains(&format!("It reaches {reach}."))), "{header}");
    }
}

#[test]
fn a_strangers_archive_writes_only_in_its_own_folder() {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders(root.path().join("scenarios"));
    let both = [("a/scenario.toml", &b"x"[..]), ("a/rules.dice", b"y")];
    let import = |more: &[(&str, &[u8])]| {
        folders.import(&zip_of(&[&both, more].concat()), |_| "../../Mine".to_owned())
    };
    let wild = [
        ("a/../../evil.dice", &b"z"[..]),
        ("/evil.dice", b"z"),
        ("a\\..\\evil.dice", b"z"),
        ("a/page.html", b"z"),
    ];
    let folder = import(&wild).unwrap();
    let names = |path: &std::path::Path| {
        let mut names =
            Vec::from_iter(fs::read_dir(path).unwrap().map(|it| it.unwrap().file_name()));
        names.sort();
        names
    };
    assert_eq!(names(folder.path()), ["rules.dice", "scenario.toml", "versions"]);
    assert_eq!([names(root.path()), names(&folders.0)], [["scenarios"], ["my-mine"]]);
    let vast = vec![b' '; 2 << 20];
    for (file, says) in [
        (("a/big.dice", &vast[..]), "limit of 1 MB"),
        (("a/photo.jpg", b"<svg onload=x>"), "not a JPEG"),
    ] {
        assert!(import(&[file]).err().unwrap().message().contains(says));
    }
    assert!(folders.find("..").is_none() && folders.all().len() == 1);
}
