//! Commands in random order, with absurd values and damaged bytes.

use std::ops::Range;

use fastrand::Rng;
use narabe_rules::{Position, Rule, Side, Size, Variant};

use crate::manager::{EngineProcess, Pair, xy};

const ODD: [&str; 9] =
    ["", "0", "1", "-1", "26", "2147483647", "-9223372036854775808", "99999999999999999999", "1e3"];

/// The keys that lift no limit on a search's nodes or memory.
const TAME_KEYS: &str = "timeout_turn timeout_match time_left time_increment hash_size thread_num \
    max_depth pondering show_detail level strength seed";

/// `NARABE_FUZZ=100` runs that many sessions.
fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("NARABE_FUZZ").map_or(usual, |count| count.parse().unwrap())
}

fn word(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(Vec::from_iter(words.split_whitespace())).unwrap()
}

#[test]
fn a_move_comes_under_any_value_of_any_key() {
    for key in TAME_KEYS.split_whitespace().chain(["max_node", "max_memory"]) {
        let mut engine = EngineProcess::started("INFO max_node 300");
        for value in ODD {
            let request = format!("INFO {key} {value}|START 9|BOARD|4,4,1|4,5,2|DONE|STOP");
            assert_eq!(engine.ask(&request), "OK");
            let (x, y) = xy(&engine.listen().1);
            assert!(x < 9 && y < 9 && ![(4, 4), (4, 5)].contains(&(x, y)), "{key} {value}");
        }
        engine.send("END");
        assert_eq!(engine.final_lines(), [""; 0]);
    }
}

/// A manager that keeps the board itself, and so knows which commands must be refused.
struct FuzzManager {
    engine: EngineProcess,
    rng: Rng,
    size: Size,
    stones: Vec<Pair>,
    /// The value of `INFO rule`.
    rule: u8,
    /// All that was sent, to show after a failure.
    log: String,
    moves: usize,
}

impl FuzzManager {
    /// Sends a command, and gives all that it prints but a search's progress.
    fn lines(&mut self, command: &str) -> Vec<String> {
        self.log += &format!("{command}\n");
        let mut lines = self.engine.transcript(command);
        let is_answer = |line: &str| line.starts_with("MESSAGE S");
        lines
            .retain(|it| is_answer(it) || !(it.starts_with("MESSAGE ") || it.starts_with("INFO ")));
        lines
    }

    /// The one answer to a command if it is sound. Otherwise that must be a refusal.
    fn answer(&mut self, command: &str, is_sound: bool) -> Option<String> {
        let mut lines = self.lines(command);
        let is_right = lines.len() == 1 && lines[0].starts_with("ERROR ") != is_sound;
        assert!(is_right, "{lines:?} after\n{}", self.log);
        lines.pop().filter(|_| is_sound)
    }

    /// A point, now and then off the board.
    fn point(&mut self) -> Pair {
        let x = self.rng.usize(..self.size.width());
        let y = self.rng.usize(..self.size.height());
        match self.rng.u8(..40) {
            0 => (self.size.width(), y),
            1 => (x, usize::MAX),
            _ => (x, y),
        }
    }

    /// So many different points of the board, or all of them.
    fn points(&mut self, count: usize) -> Vec<Pair> {
        let mut points = Vec::from_iter(self.size.points().map(|point| self.size.xy(point)));
        self.rng.shuffle(&mut points);
        points.truncate(count);
        points
    }

    fn is_free(&self, stones: &[Pair], (x, y): Pair) -> bool {
        self.size.point(x, y).is_some() && !stones.contains(&(x, y))
    }

    fn knows_rule(&self) -> bool {
        [0, 1, 4, 8, 9].contains(&self.rule)
    }

    /// Asks for a search on these stones, and gives its first move.
    fn search(&mut self, command: &str, mut stones: Vec<Pair>, is_sound: bool) -> Option<Pair> {
        let can_move = is_sound && self.knows_rule() && stones.len() < self.size.area();
        let stop = if self.rng.u8(..4) == 0 { "|yxstop" } else { "" };
        let answer = self.answer(&format!("{command}{stop}"), can_move)?;
        for point in answer.split(' ').map(xy) {
            assert!(self.is_free(&stones, point), "{answer} after\n{}", self.log);
            stones.push(point);
        }
        self.stones = stones;
        self.moves += 1;
        answer.split(' ').next().map(xy)
    }

    fn start(&mut self) {
        let [width, height] =
            [(); 2].map(|()| self.rng.choice([2, 3, 5, 6, 9, 15, 26, 27]).unwrap());
        let (command, height) = match self.rng.bool() {
            true => (format!("START {width}"), width),
            false => (format!("RECTSTART {width},{height}"), height),
        };
        let size = Size::new(width, height).ok().filter(|_| width.max(height) >= 5);
        if self.answer(&command, size.is_some()).is_some() {
            self.size = size.unwrap();
            self.stones = Vec::new();
        }
    }

    /// Any stones at all. The first is the engine's, so that under renju it is Black.
    fn board(&mut self) {
        let most = self.rng.choice([8, self.size.area() / 2, self.size.area() + 3]).unwrap();
        let count = self.rng.usize(..most);
        let stones = self.points(count);
        let mut position = Position::new(Variant::new(Rule::Renju, self.size, 5).unwrap());
        let mut list = String::new();
        for (index, &(x, y)) in stones.iter().enumerate() {
            let owner = if index == 0 { 0 } else { self.rng.usize(..2) };
            position.set(self.size.point(x, y).unwrap(), Some(Side::BOTH[owner])).unwrap();
            list += &format!("{x},{y},{}|", owner + 1);
        }
        if self.knows_rule() && self.rng.u8(..4) == 0 {
            assert_eq!(self.lines(&format!("yxboard|{list}DONE")), [""; 0]);
            self.stones = stones;
        } else if let Some((x, y)) = self.search(&format!("BOARD|{list}DONE"), stones, true) {
            let is_foul = |point| position.foul(point, Side::Black).is_some();
            let is_fair = self.rule != 4 || !is_foul(self.size.point(x, y).unwrap());
            assert!(is_fair || position.empty_points().all(is_foul), "{x},{y} after\n{}", self.log);
        }
    }

    /// A question of an opening rule. Stones that the engine lays must go on free points.
    fn opening(&mut self) {
        let offers = self.rng.usize(1..10);
        let (command, count) = self
            .rng
            .choice([
                ("SWAP2BOARD", 0),
                ("SWAP2BOARD", 3),
                ("SWAP2BOARD", 5),
                ("yxswap2step1", 0),
                ("yxswap2step2", 3),
                ("yxswap2step3", 5),
                ("yxsoosorvstep1", 0),
                ("yxsoosorvstep2", 3),
                ("yxsoosorvstep3", 3),
                ("yxsoosorvstep4", 4),
                ("yxsoosorvstep5", 4),
                ("yxsoosorvstep6", 4 + offers),
            ])
            .unwrap();
        // Soosõrv-8 wants its first stones near the centre.
        let x = self.size.width() / 2;
        let y = self.size.height() / 2;
        let mut stones = vec![(x, y), (x, y + 1), (x + 1, y - 1)];
        stones.extend(self.points(count));
        stones.truncate(count);
        let list = String::from_iter(stones.iter().map(|(x, y)| format!("{x},{y}|")));
        self.lines("RESTART");
        let lines = if command.starts_with("yxswap2") || command.ends_with('1') {
            self.lines(&String::from_iter(stones.iter().map(|(x, y)| format!("PLAY {x},{y}|"))));
            self.lines(command)
        } else {
            self.lines(&format!("{command} {offers}|{list}DONE"))
        };
        assert!(!lines.is_empty(), "no answer after\n{}", self.log);
        for line in &lines {
            let laid = match Vec::from_iter(line.split(' '))[..] {
                ["MESSAGE", _, step, x, y, ..] if step != "MOVE5C" => vec![xy(&format!("{x},{y}"))],
                ["MESSAGE" | "ERROR" | "SWAP", ..] => Vec::new(),
                ref points => points.iter().copied().map(xy).collect(),
            };
            for point in laid {
                assert!(self.is_free(&stones, point), "{lines:?} after\n{}", self.log);
                stones.push(point);
            }
        }
        self.answer("RESTART", true);
        self.stones.clear();
    }

    fn step(&mut self) {
        let point = self.point();
        let odd = self.rng.choice(ODD).unwrap();
        let (x, y) = point;
        let is_free = self.is_free(&self.stones, point);
        let stones = self.stones.clone();
        let is_number = !matches!(odd, "" | "1e3");
        match self.rng.u8(..16) {
            0 => self.start(),
            1 | 2 => self.board(),
            3 => self.opening(),
            4..=6 => {
                _ = self.search(&format!("TURN {x},{y}"), [stones, vec![point]].concat(), is_free)
            }
            7 => {
                let played = self.answer(&format!("PLAY {x},{y}"), is_free);
                self.stones.extend(played.as_deref().map(xy));
            }
            8 => {
                let (x, y) = self
                    .rng
                    .choice(stones.iter().copied().chain([point]).collect::<Vec<_>>())
                    .unwrap();
                self.answer(&format!("TAKEBACK {x},{y}"), stones.contains(&(x, y)));
                self.stones.retain(|&stone| stone != (x, y));
            }
            9 => {
                let command = word(&mut self.rng, "BEGIN yxsearchdefend yxbalanceone yxbalancetwo");
                self.search(
                    &format!("{command} {}", if is_number { odd } else { "" }),
                    stones,
                    true,
                );
            }
            10 => {
                let is_count = is_number && odd != "0" && !odd.starts_with('-');
                self.search(&format!("yxnbest {odd}"), stones, is_count);
            }
            11 => {
                self.rule = self.rng.choice([0, 1, 4, 4, 4, 4, 8, 9, 200]).unwrap();
                assert_eq!(self.lines(&format!("INFO rule {}", self.rule)), [""; 0]);
            }
            12 => {
                let count = self.rng.choice([1, 20, usize::MAX]).unwrap();
                let list =
                    String::from_iter(self.points(count).iter().map(|(x, y)| format!("{x},{y}|")));
                let command = word(&mut self.rng, "yxblock yxblockundo");
                assert_eq!(self.lines(&format!("{command}|{list}DONE")), [""; 0]);
            }
            13 => {
                let quiet = "yxblockreset yxhashclear yxhashdump yxshowhashusage yxshowinfo STOP";
                let command = word(&mut self.rng, quiet);
                assert_eq!(self.lines(command), [""; 0]);
                self.answer("yxshowforbid", self.knows_rule());
            }
            _ => {
                let key = word(&mut self.rng, TAME_KEYS);
                assert_eq!(self.lines(&format!("INFO {key} {odd}")), [""; 0]);
            }
        }
    }
}

#[test]
fn in_any_order_a_sound_command_gets_a_legal_move_and_an_unsound_one_a_refusal() {
    for seed in seeds(6) {
        let mut manager = FuzzManager {
            engine: EngineProcess::started("INFO max_node 300|INFO max_memory 25000000"),
            rng: Rng::with_seed(seed),
            size: Variant::GOMOKU.size(),
            stones: Vec::new(),
            rule: 0,
            log: format!("seed {seed}:\n"),
            moves: 0,
        };
        (0..250).for_each(|_| manager.step());
        assert!(manager.moves > 25, "only {} moves with seed {seed}", manager.moves);
    }
}

/// A line that is a command, nearly one, or noise. None ends the program or lifts its node limit.
fn random_line(rng: &mut Rng) -> Vec<u8> {
    const COMMANDS: &str = "START #|start # #|RECTSTART #,#|RESTART|BEGIN|TURN #,#|TURN #,#|turn #,#|\
        PLAY #,#|TAKEBACK #,#|BOARD|yxboard|SWAP2BOARD|#,#,1|#,#,2|#,#,#|#,#|DONE|DONE|done|yxstop|\
        INFO rule #|INFO rule 4|INFO rule 0|INFO timeout_turn #|INFO timeout_match #|INFO time_left #|\
        INFO time_increment #|INFO max_depth #|INFO level #|INFO strength #|INFO seed #|\
        INFO hash_size #|INFO thread_num #|INFO pondering #|INFO show_detail #|yxnbest #|\
        yxbalanceone #|yxbalancetwo #|yxsearchdefend|yxblock|yxblockundo|yxblockreset|yxshowforbid|\
        yxhashclear|yxhashload|yxshowhashusage|yxswap2step1|yxswap2step2|yxswap2step3|\
        yxsoosorvstep1|yxsoosorvstep2|yxsoosorvstep3|yxsoosorvstep4 #|yxsoosorvstep5 #|yxsoosorvstep6";
    let command = rng.choice(Vec::from_iter(COMMANDS.split('|'))).unwrap();
    let mut line = Vec::new();
    for byte in command.bytes() {
        match byte {
            b'#' if rng.u8(..8) == 0 => line.extend(rng.choice(ODD).unwrap().bytes()),
            b'#' => line.extend(rng.u8(..10).to_string().bytes()),
            _ if rng.u8(..200) == 0 => line.push(rng.u8(..)),
            _ => line.push(byte),
        }
    }
    line.push(b'\n');
    line
}

#[test]
fn random_lines_never_end_the_program_or_bring_a_stray_line() {
    const STARTS: [&str; 7] = ["OK", "SWAP", "ERROR ", "UNKNOWN ", "MESSAGE ", "INFO ", "FORBID "];
    let mut moves = 0;
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let mut engine = EngineProcess::started("INFO max_node 300|INFO max_memory 33554432");
        for _ in 0..25 {
            let lines = Vec::from_iter((0..40).flat_map(|_| random_line(&mut rng)));
            engine.send_bytes(&lines);
            for line in engine.transcript("DONE") {
                assert!(line.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{line:?}");
                if !STARTS.iter().any(|start| line.starts_with(start)) {
                    assert!(line.split(' ').map(xy).all(|(x, y)| x < 26 && y < 26), "{line:?}");
                    moves += 1;
                }
            }
        }
        let sane = "INFO rule 0|INFO level 10|yxblockreset|START 15";
        assert_eq!(engine.ask(sane), "OK");
        assert_eq!(engine.ask("BOARD|0,0,1|1,0,1|2,0,1|3,0,1|DONE"), "4,0");
    }
    assert!(moves > 100, "only {moves} searches were reached");
}
