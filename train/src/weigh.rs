//! `narabe-train weigh`

use std::io::{Write, stdout};
use std::time::Duration;

use anyhow::{Context, bail};
use narabe_engine::training::tunables;
use narabe_engine::{Engine, Request, Time};
use narabe_rules::{Game, Move};

use crate::cpu_timer::CpuTimer;
use crate::pairs::{Pair, Pairs};

const PAIRS_PER_REPORT: u64 = 500;
/// A game is cut short once both engines give one side this chance, or after so many moves.
const CLEAR_CHANCE: f64 = 0.9;
const MOST_MOVES: usize = 70;
/// The slope of the Elo curve at an even score.
const ELO_PER_SCORE: f64 = 1600.0 / std::f64::consts::LN_10;

/// Measures many changes of the search in the same games, at equal time: in each pair, a coin gives
/// each change to one engine or the other. The best ones together still have to pass a match.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// NAME=VALUE weighs that value against the shipped one, and NAME=A,B weighs B against A
    #[arg(required = true, value_name = "CHANGE", value_parser = change)]
    changes: Vec<Change>,
    /// The pairs of games to play
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(2..))]
    pairs: u64,
    /// The milliseconds of processor time for each move
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    millis: u32,
    #[command(flatten)]
    drawn: Pairs,
}

/// Two values for one of the search's numbers.
#[derive(Clone, Copy)]
struct Change {
    place: usize,
    values: [i32; 2],
}

fn change(text: &str) -> anyhow::Result<Change> {
    let (name, values) = text.split_once('=').context("write NAME=VALUE or NAME=A,B")?;
    let numbers = tunables();
    let Some(place) = numbers.iter().position(|number| number.name == name.trim()) else {
        let names = Vec::from_iter(numbers.iter().map(|number| number.name));
        bail!("the search has no such number; it has {}", names.join(", "))
    };
    let read = |text: &str| {
        let value = text.trim().parse::<i16>().ok().filter(|value| value.unsigned_abs() <= 2000);
        value.map(i32::from).context("a value is a whole number from -2000 to 2000")
    };
    let values = match values.split_once(',') {
        Some((first, second)) => [read(first)?, read(second)?],
        None => [numbers[place].value, read(values)?],
    };
    Ok(Change { place, values })
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let numbers = tunables();
    let mut values = Vec::from_iter(numbers.iter().map(|number| [number.value; 2]));
    for (count, change) in args.changes.iter().enumerate() {
        if args.changes[..count].iter().any(|earlier| earlier.place == change.place) {
            bail!("{} is named twice", numbers[change.place].name);
        }
        values[change.place] = change.values;
    }
    let time = Time::fixed(Duration::from_millis(args.millis.into()));
    let mut played = Vec::new();
    for first in (0..args.pairs).step_by(PAIRS_PER_REPORT as usize) {
        let done = args.pairs.min(first + PAIRS_PER_REPORT);
        played.extend(args.drawn.play(first..done, &values, |mut pair| {
            let score =
                f64::midpoint(short_game(&mut pair, 0, time), short_game(&mut pair, 1, time));
            (score - 0.5, pair.has_second_value)
        }));
        writeln!(stdout(), "{done} pairs:")?;
        for &Change { place, values: [from, to] } in &args.changes {
            let leads = played.iter().map(|(lead, has)| if has[place] { *lead } else { -lead });
            let [elo, margin] = elo(&Vec::from_iter(leads));
            let name = numbers[place].name;
            writeln!(stdout(), "  {name} {from} to {to}: {elo:+.0} +/- {margin:.0} Elo")?;
        }
    }
    Ok(())
}

/// The Elo difference that these leads over an even score show, and the margin of its 95% interval.
fn elo(leads: &[f64]) -> [f64; 2] {
    let count = leads.len() as f64;
    let mean = leads.iter().sum::<f64>() / count;
    let variance = leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>() / (count - 1.0);
    [mean, 1.96 * (variance / count).sqrt()].map(|score| score * ELO_PER_SCORE)
}

/// Plays until the result is clear, and gives the first engine's chance then. The end of a won or
/// a dead game takes long and tells little.
fn short_game(pair: &mut Pair, first_to_move: usize, time: Time) -> f64 {
    let mut game = Game::new(pair.variant);
    for &point in &pair.opening {
        game.play_on(Move::Place(point)).expect("an opening's stones are on empty points");
    }
    pair.engines.iter_mut().for_each(Engine::clear);
    let mut request = Request::default();
    request.time = Some(time);
    let mut chances = [0.5; 2];
    for mover in (first_to_move..).map(|turn| turn % 2).take(MOST_MOVES) {
        let engine = &mut pair.engines[mover];
        let report = engine.think(game.position(), &request, &CpuTimer::start(), &mut |_| {});
        let chance = report.score().chance();
        chances[mover] = if mover == 0 { chance } else { 1.0 - chance };
        game.play(report.best()).expect("the engine's moves are legal");
        if report.score().is_win() || game.outcome().is_some() {
            return chances[mover];
        }
        if chances.iter().all(|&it| it > CLEAR_CHANCE)
            || chances.iter().all(|&it| it < 1.0 - CLEAR_CHANCE)
        {
            break;
        }
    }
    f64::midpoint(chances[0], chances[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_of_one_point_in_a_hundred_is_seven_elo() {
        let leads = [0.21, -0.19].repeat(800);
        assert_eq!(elo(&leads).map(f64::round), [7.0, 7.0]);
    }

    #[test]
    fn a_change_names_a_number_of_the_search() {
        let shipped = tunables()[0];
        let values = |text: &str| change(&text.replace('N', shipped.name)).map(|it| it.values);
        assert_eq!(values("N=7").unwrap(), [shipped.value, 7]);
        assert_eq!(values("N = -3, 9").unwrap(), [-3, 9]);
        for text in ["N", "N=", "N=1,2,3", "N=20000", "luck=1"] {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
