//! Numbers and lists as they are written in sentences.

/// With commas between the thousands.
pub fn whole(number: impl Into<i128>) -> String {
    let number = number.into();
    let mut digits = number.unsigned_abs().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    if number < 0 { format!("-{digits}") } else { digits }
}

/// Such as "1 game" or "1,000 games".
pub fn counted(count: u64, noun: &str) -> String {
    counted_as(count, noun, &format!("{noun}s"))
}

/// Such as "1 man" or "3 men".
pub fn counted_as(count: impl TryInto<i128>, one: &str, many: &str) -> String {
    let count = count.try_into().unwrap_or(i128::MAX);
    format!("{} {}", whole(count), if count == 1 { one } else { many })
}

/// Such as `["2 men", "1 gun"]`: each count with its singular or plural, less any that are 0.
pub fn those_counted(things: &[(usize, &str, &str)]) -> Vec<String> {
    let some = things.iter().filter(|thing| thing.0 > 0);
    some.map(|&(count, one, many)| counted_as(count, one, many)).collect()
}

/// To about three figures. Nothing but zero is written as 0.
pub fn figure(value: f64) -> String {
    let places = match value.abs() {
        ..1e-12 => return "0".to_owned(),
        ..0.001 => return format!("{value:.9}").trim_end_matches('0').to_owned(),
        ..0.1 => 3,
        ..10.0 => 2,
        ..1000.0 => 1,
        _ => return whole(value.round() as i128),
    };
    trimmed(value, places)
}

fn trimmed(value: f64, places: usize) -> String {
    format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Thousandths of an inch as inches, with no unit.
pub fn inches(mils: i64) -> String {
    trimmed(mils as f64 / 1000.0, 3)
}

/// A share, never rounded to look impossible or certain.
pub fn percent(share: f64) -> String {
    percent_to(share, 1).replace(".0%", "%")
}

/// To so many places. It looks certain only if it is within a billionth of that.
pub fn percent_to(share: f64, places: usize) -> String {
    let least = 0.1_f64.powi(places as i32);
    match share * 100.0 {
        ..=0.0 => "0%".to_owned(),
        99.999_999_9.. => "100%".to_owned(),
        percent if percent < least / 2.0 => format!("<{least:.places$}%"),
        percent if percent >= 100.0 - least / 2.0 - 1e-9 => format!(">{:.places$}%", 100.0 - least),
        percent => decimal(percent, places) + "%",
    }
}

/// A number to so many places, with no minus sign on a zero.
///
/// Halves round away from zero. Dice give many exact halves, such as 9.375%, and the nudge keeps a
/// float's last digit from sending equal chances different ways.
pub fn decimal(value: f64, places: usize) -> String {
    let text = format!("{:.places$}", value + 1e-9_f64.copysign(value));
    let is_zero = text.chars().all(|digit| matches!(digit, '-' | '0' | '.'));
    if is_zero { text.replace('-', "") } else { text }
}

/// The difference between two shares, in points of percentage.
pub fn points(change: f64) -> String {
    if change.abs() < 0.001 { figure(change * 100.0) } else { trimmed(change * 100.0, 1) }
}

/// Such as "a, b and c".
pub fn in_a_list(items: &[String]) -> String {
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Such as "a, b and c"; beyond `most` of them, "a, b and 5 more".
pub fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > most + 1 {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }
    in_a_list(&items)
}

/// With a capital letter, to begin a sentence or a heading.
pub fn capital(words: &str) -> String {
    let start = words.find(|letter| letter != '“').unwrap_or(0);
    let (quote, mut letters) = (&words[..start], words[start..].chars());
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    quote.chars().chain(first).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_and_never_round_to_nothing() {
        let shown = [0.0, 0.0004, -0.026, 1.5, 100.04, -1_234_567.8].map(figure);
        assert_eq!(shown, ["0", "0.0004", "-0.026", "1.5", "100", "-1,234,568"]);
        let shown = [0.0, 1e-6, 0.1, 0.667, 0.999_9, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "10%", "66.7%", ">99.9%", "100%"]);
    }

    #[test]
    fn a_long_list_is_cut_short() {
        let list = |length| listed((1..=length).map(|n: u32| n.to_string()), 2);
        assert_eq!([0, 1, 3, 5].map(list), ["", "1", "1, 2 and 3", "1, 2 and 3 more"]);
    }
}
