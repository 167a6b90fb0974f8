// A bot for Blef. Copy this file, and change choose().
// Try it with: liga match mybot.rs house:timid
use std::cell::Cell;
use std::{env, io};

thread_local! {
    // Random numbers start from the seed in the match's log, so that a match can be repeated.
    static SEED: Cell<u32> = Cell::new(env::var("LIGA_SEED").map_or(1, |text| text.parse().unwrap()));
}

// Returns a random number that is at least 0 and below 1.
#[allow(dead_code)]
fn chance() -> f64 {
    SEED.with(|seed| {
        seed.set(seed.get().wrapping_mul(1664525).wrapping_add(1013904223));
        f64::from(seed.get()) / 4294967296.0
    })
}

// Returns the bid (at least the stake), and how much more you would add if your opponent bid more.
// The cards come in rising order, each from 1 to 8.
fn choose(low: i64, middle: i64, top: i64, stake: i64) -> (i64, i64) {
    let three = low == top;
    let straight = middle == low + 1 && top == middle + 1;
    let pair = low == middle || middle == top;

    if three || straight {
        (3 * stake, 20 * stake)
    } else if pair {
        (2 * stake, 2 * stake)
    } else {
        (stake, 0)
    }
}

fn main() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    // Once: the chips that each bot starts with, and its milliseconds for the whole match.
    lines.next();

    // Then seven numbers for each deal.
    for line in lines {
        let words = line.split_whitespace();
        let numbers: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
        if let [low, middle, top, stake, _my_chips, _their_chips, _time_left_ms] = numbers[..] {
            let (bid, more) = choose(low, middle, top, stake);
            // println! sends the line at once. Print anything else with eprintln!.
            println!("{bid} {more}");
        }
    }
}
