//! The menu's settings, and how each is turned to its next value.

use std::time::Duration;

use narabe_players::{Method, Opponent, TimeControl};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Rule, Side, Size, Variant};
use narabe_session::{Ratings, Setup};

use crate::text::{is_noughts_and_crosses, mark};

/// Main times in minutes, with increments in seconds.
const CLOCKS: [(u64, u64); 5] = [(1, 1), (3, 2), (5, 3), (10, 5), (30, 30)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Game,
    Board,
    Connect,
    Opening,
    Opponent,
    Level,
    Colour,
    Clock,
    Coach,
}

impl Setting {
    pub(super) const ALL: [Setting; 9] = {
        use Setting::*;
        [Game, Opponent, Level, Colour, Board, Connect, Opening, Clock, Coach]
    };

    pub(super) fn label(self) -> &'static str {
        match self {
            Setting::Game => "Game",
            Setting::Board => "Board",
            Setting::Connect => "In a row",
            Setting::Opening => "Opening",
            Setting::Opponent => "Opponent",
            Setting::Level => "Level",
            Setting::Colour => "You play",
            Setting::Clock => "Clock",
            Setting::Coach => "Coach",
        }
    }

    pub(super) fn value(self, setup: &Setup) -> String {
        let variant = setup.start.variant();
        let side = setup.host_side;
        match self {
            Setting::Game if variant == Variant::TIC_TAC_TOE => "tic-tac-toe".to_owned(),
            Setting::Game => variant.name().to_owned(),
            Setting::Board => variant.size().to_string().replace('x', " × "),
            Setting::Connect => variant.connect().to_string(),
            Setting::Opening => setup.opening.title().to_owned(),
            Setting::Opponent => setup.guest.name().to_owned(),
            Setting::Level if setup.is_even => "auto: an even game".to_owned(),
            Setting::Level => setup.guest.player().map_or("-".to_owned(), |player| {
                format!("{}: {}", player.level(), player.level_name())
            }),
            Setting::Colour if is_noughts_and_crosses(variant) => mark(variant, side).to_string(),
            Setting::Colour => side.to_string(),
            Setting::Clock => setup.clock.map_or("none".to_owned(), |control| control.to_string()),
            Setting::Coach => if setup.has_coach { "on" } else { "off" }.to_owned(),
        }
    }

    /// A line on the value that the setting has.
    pub(super) fn about(self, setup: &Setup, ratings: &Ratings) -> String {
        let variant = setup.start.variant();
        let method = setup.guest.player().map(|p| p.method());
        let words = match (self, method) {
            (Setting::Game, _) => about_game(variant),
            (Setting::Board, _) => "From 3 × 3 to 26 × 26. For a rectangle, use --size.",
            (Setting::Connect, _) => "How many stones win. Renju and omok take five.",
            (Setting::Opening, _) => setup.opening.summary(),
            (Setting::Opponent | Setting::Level, None) if setup.guest != Opponent::Human => {
                "An outside engine, which --opponent has named."
            }
            (Setting::Opponent | Setting::Level, None) => "A second person, at this keyboard.",
            (Setting::Opponent, Some(Method::Minimax)) => "Tries every move and every reply.",
            (Setting::Opponent, Some(Method::Experience)) => "Scores each point by rules of thumb.",
            (Setting::Opponent, Some(Method::Wintable)) => "Counts stones on every winning line.",
            (Setting::Opponent, _) => "A tournament engine, from gentle to full strength.",
            (Setting::Level, _) => return about_level(setup, ratings),
            (Setting::Colour, _) if setup.host_side == Side::Black => "You move first.",
            (Setting::Colour, _) => "Your opponent moves first.",
            (Setting::Clock, _) => "Each player's time for the game, and what a move adds.",
            (Setting::Coach, _) if setup.guest == Opponent::Human => {
                "The coach is for a game against the computer."
            }
            (Setting::Coach, _) => {
                "Stops a losing move, and offers it back. Such a game is not rated."
            }
        };
        words.to_owned()
    }

    /// Goes to the next value that suits the other settings, or to the one before.
    pub(super) fn turn(self, setup: &mut Setup, is_forward: bool) {
        let variant = setup.start.variant();
        let rule = variant.rule();
        let size = variant.size();
        let connect = variant.connect();
        let mut choose = |values: Vec<Variant>, now| {
            setup.start = Game::new(next(values, now, is_forward));
        };
        match self {
            Setting::Game => {
                let usual = Rule::ALL.iter().map(|&rule| Variant::usual(rule));
                let now =
                    if variant == Variant::TIC_TAC_TOE { variant } else { Variant::usual(rule) };
                choose([Variant::TIC_TAC_TOE].into_iter().chain(usual).collect(), now);
            }
            Setting::Board => {
                let on = |side| Variant::new(rule, Size::new(side, side).ok()?, connect).ok();
                choose((Size::SHORTEST..=Size::LONGEST).filter_map(on).collect(), variant);
            }
            Setting::Connect => {
                choose((3..=6).filter_map(|k| Variant::new(rule, size, k).ok()).collect(), variant);
            }
            Setting::Opening => {
                let suited = OpeningRule::ALL.iter().copied().filter(|rule| rule.suits(variant));
                setup.opening = next(suited.collect(), setup.opening, is_forward);
            }
            Setting::Opponent => {
                let methods = Method::ALL.iter().copied().map(Some).chain([None]).collect();
                let method = next(methods, setup.guest.player().map(|p| p.method()), is_forward);
                setup.guest = method.map_or(Opponent::Human, |it| Opponent::Computer(it.usual()));
                setup.is_even = method == Some(Method::Engine);
            }
            Setting::Level => {
                let Some(player) = setup.guest.player() else { return };
                // The engine's levels begin with auto.
                let auto = (player.method() == Method::Engine).then_some(None);
                let levels = auto.into_iter().chain(player.method().players().map(Some)).collect();
                let level = next(levels, Some(player).filter(|_| !setup.is_even), is_forward);
                setup.is_even = level.is_none();
                setup.guest = Opponent::Computer(level.unwrap_or(player));
            }
            Setting::Coach => setup.has_coach = !setup.has_coach,
            Setting::Colour => setup.host_side = setup.host_side.opponent(),
            Setting::Clock => {
                let seconds = Duration::from_secs;
                let clocks =
                    CLOCKS.map(|(m, s)| Some(TimeControl::new(seconds(60 * m), seconds(s))));
                setup.clock = next([&[None], &clocks[..]].concat(), setup.clock, is_forward);
            }
        }
        setup.has_coach &= setup.guest != Opponent::Human;
        if !setup.opening.suits(setup.start.variant()) {
            setup.opening = OpeningRule::Free;
        }
    }
}

/// The value after `now`, or before it, in a ring.
fn next<T: Copy + PartialEq>(mut values: Vec<T>, now: T, is_forward: bool) -> T {
    if !is_forward {
        values.reverse();
    }
    let after = values.iter().skip_while(|&&value| value != now).nth(1);
    after.or(values.first()).copied().unwrap_or(now)
}

fn about_level(setup: &Setup, ratings: &Ratings) -> String {
    if !setup.is_even {
        return setup.guest.player().map(|it| it.level_about().to_string()).unwrap_or_default();
    }
    let rating = ratings.at(setup.start.variant());
    let even = rating.even_opponent(setup.start_of_person());
    let level = format!("level {}, {}", even.level(), even.level_name());
    match rating.value() {
        Some(rating) => format!("For your rating of {rating}, that is {level}."),
        None => format!("It starts at {level}, and follows your results."),
    }
}

fn about_game(variant: Variant) -> &'static str {
    match variant.rule() {
        _ if variant == Variant::TIC_TAC_TOE => "Three in a row on 3 × 3.",
        Rule::Standard => "Exactly five in a row win. Six do nothing.",
        Rule::Renju => "Black may make no double three, double four or overline.",
        Rule::Caro => "Exactly five win, unless both ends are blocked.",
        Rule::CaroOverlines => "Five win unless both ends are blocked. Six always win.",
        Rule::Omok => "Exactly five win, and nobody may make a double three.",
        _ => "Five or more in a row win.",
    }
}
