//! How soon `pbrain-narabe` is ready, how much of a short turn it uses, and its peak memory.
//!
//! `cargo bench --bench protocol -- [ENGINE...]` measures other Gomocup engines in the same run.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const LAUNCHES: usize = 31;
const TIMEOUT: Duration = Duration::from_secs(20);
const POSITION: &str = "BOARD\n7,7,1\n7,8,2\n10,10,1\n8,8,2\nDONE";
const TIGHT_MEMORY: &str = "INFO max_memory 33554432";

struct TimedEngine {
    child: Child,
    output: Receiver<String>,
}

impl TimedEngine {
    fn launch(program: &str) -> Result<TimedEngine> {
        let mut command = Command::new(program);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {program}"))?;
        let lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(TimedEngine { child, output })
    }

    /// The milliseconds until `OK` or a move.
    fn ask(&mut self, lines: &str) -> Result<f64> {
        let asked = Instant::now();
        self.child
            .stdin
            .as_mut()
            .context("no input")?
            .write_all(format!("{lines}\n").as_bytes())?;
        loop {
            let line = self.output.recv_timeout(TIMEOUT).context("the engine gave no answer")?;
            if line.starts_with("OK") || line.starts_with(|c: char| c.is_ascii_digit()) {
                return Ok(asked.elapsed().as_secs_f64() * 1e3);
            }
        }
    }

    /// Only Linux tells of this.
    fn peak_memory(&self) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_string()))
    }
}

impl Drop for TimedEngine {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn summary(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("median {:.1} ms, longest {:.1} ms", times[times.len() / 2], times[times.len() - 1])
}

fn measure(program: &str) -> Result<()> {
    let mut ready = Vec::new();
    let mut moved = Vec::new();
    let mut turns = Vec::new();
    for _ in 0..LAUNCHES {
        let launched = Instant::now();
        let mut engine = TimedEngine::launch(program)?;
        engine.ask("START 15")?;
        ready.push(launched.elapsed().as_secs_f64() * 1e3);
        engine.ask(&format!("INFO timeout_turn 100\n{POSITION}"))?;
        moved.push(launched.elapsed().as_secs_f64() * 1e3);
        // The opponent's turn. An engine may drop a request that follows its move at once.
        thread::sleep(Duration::from_millis(50));
        turns.push(engine.ask(POSITION)?);
    }
    let mut engine = TimedEngine::launch(program)?;
    engine.ask(&format!("START 15\n{TIGHT_MEMORY}\nINFO timeout_turn 10000"))?;
    engine.ask(POSITION)?;
    println!("{program}");
    println!("  launch to OK:                      {}", summary(ready));
    println!("  launch to a first move of 100 ms:  {}", summary(moved));
    println!("  a later move of 100 ms:            {}", summary(turns));
    let peak = engine.peak_memory().unwrap_or("not known".into());
    println!("  peak memory in 10 s, within 32 MB: {peak}");
    Ok(())
}

fn main() -> Result<()> {
    measure(env!("CARGO_BIN_EXE_pbrain-narabe"))?;
    std::env::args().skip(1).filter(|word| word != "--bench").try_for_each(|peer| measure(&peer))
}
