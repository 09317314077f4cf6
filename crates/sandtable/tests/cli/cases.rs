//! Every known answer in the dice crate's table, asked as a user would ask it.

use std::fs;

use crate::desk::{Desk, has, repository};

#[test]
fn every_case_gives_its_mean_or_is_refused() {
    let (desk, data) = (Desk::new(), repository("crates/dice/tests/data"));
    desk.write("cases.dice", fs::read(data.join("cases.dice")).unwrap());
    let table = fs::read_to_string(data.join("cases.tsv")).unwrap();
    assert!(table.lines().count() > 90);
    for row in table.lines().skip(1) {
        let [target, args, field, mean] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("`{row}` does not have four columns");
        };
        for exact in ["", "--exact"] {
            let line = format!("odds '{target}' {args} {exact}");
            if mean == "refused" {
                desk.refuses(&line, &["error:", "-->"]);
                continue;
            }
            let answer = desk.json(&line);
            let found = if field.is_empty() { &answer["mean"] } else { &answer["mean"][field] };
            let (above, below) = mean.split_once('/').unwrap_or((mean, "1"));
            let expected = above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap();
            assert!((found.as_f64().unwrap() - expected).abs() < 1e-8, "{line} gave {found}");
            if !exact.is_empty() && !mean.contains('.') && answer["cut"] == 0.0 {
                let text = desk.out(&line);
                let is_truth = answer["outcomes"][0]["value"].is_boolean();
                has(
                    &text,
                    &[&if is_truth { format!("% {mean} ") } else { format!("(exactly {mean})") }],
                );
            }
        }
    }
}
