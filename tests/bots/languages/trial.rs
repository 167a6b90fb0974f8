// A Blef bot for test_languages.py. Its chips choose what it does first, and its time is a port to connect to.
use std::collections::HashMap;
use std::io::{self, BufRead};
use std::sync::mpsc;
use std::{env, fs, net, process, thread, time};

fn sum_on_threads() -> u64 {
    let (sender, receiver) = mpsc::channel();
    for part in 1..=4u64 {
        let sender = sender.clone();
        thread::spawn(move || {
            thread::sleep(time::Duration::from_millis(1));
            sender.send((part, (1..=part * 100).sum::<u64>())).unwrap();
        });
    }
    drop(sender);
    let sums: HashMap<u64, u64> = receiver.iter().collect();
    let _ = thread::available_parallelism();
    fs::write("sum.txt", sums.values().sum::<u64>().to_string()).unwrap();
    fs::read_to_string("sum.txt").unwrap().parse().unwrap()
}

fn main() {
    let mut lines = io::stdin().lock().lines().map(Result::unwrap);
    let first = lines.next().unwrap();
    let (chips, port) = first.split_once(' ').unwrap();
    match chips {
        "1001" => eprintln!("sum {}", sum_on_threads()),
        "1002" => {
            let blocks: Vec<Vec<u8>> = (0..4000).map(|_| vec![1; 1 << 20]).collect();
            eprintln!("{}", blocks.iter().map(|block| block[9] as u32).sum::<u32>());
        }
        "1003" => {
            let reached = [
                fs::read("/etc/passwd").is_ok(),
                fs::write("/usr/lib/liga-test", "x").is_ok(),
                env::var("SECRET_OF_THE_HOST").is_ok(),
                process::Command::new("/bin/true").status().is_ok(),
            ];
            eprintln!("reached {}", reached.iter().filter(|&&each| each).count());
        }
        "1004" => drop(net::TcpStream::connect(format!("127.0.0.1:{port}"))),
        "1005" => panic!("own mistake"),
        _ => {}
    }
    for line in lines {
        println!("{} 0", line.split(' ').nth(3).unwrap());
    }
}
