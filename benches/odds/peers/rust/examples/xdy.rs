//! Times xdy on the text given as the argument, and prints as `solve.rs` does.

#[path = "../../../timing.rs"]
mod timing;

use xdy::{Budget, Evaluator, Unobserved, compile};

fn main() {
    let text = std::env::args().nth(1).expect("a text is given");
    let odds = timing::print_times(|| {
        let evaluator = Evaluator::new(compile(&text).expect("the text compiles"));
        let plan = evaluator.plan_distribution([]).expect("the text takes no arguments");
        plan.build(Budget::UNLIMITED, &Unobserved).expect("the budget is unlimited")
    });
    println!("{}", odds.total());
    for (outcome, weight) in &odds {
        println!("{outcome} {weight}");
    }
}
