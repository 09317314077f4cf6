//! Times eurydice_engine on the text given as the argument, and prints as `solve.rs` does.

#[path = "../../../timing.rs"]
mod timing;

use eurydice_engine::Engine;

fn main() {
    let text = std::env::args().nth(1).expect("a text is given");
    let report = timing::print_times(|| Engine::new().run_source(&text));
    assert!(report.diagnostics.first_error().is_none(), "{:?}", report.diagnostics);
    println!("1.0");
    for (outcome, probability) in report.outputs[0].distribution.entries() {
        outcome.iter().for_each(|value| print!("{value} "));
        println!("{probability:e}");
    }
}
