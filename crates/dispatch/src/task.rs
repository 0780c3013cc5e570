//! One task, as it is sent to a node, and how the node performs it. Both ends are the same build of
//! one program, so this is no stored format.

use std::ops::RangeInclusive;
use std::path::{self, Path};

use narabe_arena::{
    Adjudication, Balancer, Book, Entrant, EntrantKind, EntrantLimits, Fixture, MatchError,
    MatchGame, MatchPlan, MatchStart, NetworkFile, Program, Runner,
};
use narabe_players::{Recipe, Stopwatch, Weights};
use narabe_rules::{Variant, spaced};
use narabe_selfplay::{SelfPlayPlan, Shard};
use serde::{Deserialize, Serialize};

use crate::AnyError;

/// Performs the task that a [`Dispatcher`](crate::Dispatcher) sent to this process.
pub fn serve_task() -> Result<(), AnyError> {
    let stop = Stopwatch::start();
    let abandon = stop.clone();
    narabe_cluster::serve_task(|input| perform(input, &stop), move || abandon.stop())
}

fn perform(input: &str, stop: &Stopwatch) -> Result<Vec<u8>, AnyError> {
    let output = match serde_json::from_str(input)? {
        TaskInput::Shard(task) => task.play(stop)?.map(|shard| shard.to_bytes()),
        TaskInput::Game(task) => task.play(stop)?.as_ref().map(serde_json::to_vec).transpose()?,
    };
    Ok(output.ok_or("the task was stopped")?)
}

#[derive(Serialize, Deserialize)]
pub(crate) enum TaskInput {
    Shard(ShardTask),
    Game(Box<GameTask>),
}

/// One shard of self-play.
#[derive(Serialize, Deserialize)]
pub(crate) struct ShardTask {
    variant: SentVariant,
    nodes: u32,
    stray_percent: u8,
    network: Option<String>,
    seed: u64,
    games: usize,
}

impl ShardTask {
    pub(crate) fn new(
        plan: SelfPlayPlan,
        network: Option<&NetworkFile>,
        seed: u64,
        games: usize,
    ) -> ShardTask {
        ShardTask {
            variant: SentVariant::of(plan.variant),
            nodes: plan.nodes,
            stray_percent: plan.stray_percent,
            network: network.map(network_name),
            seed,
            games,
        }
    }

    fn play(self, stop: &Stopwatch) -> Result<Option<Shard>, AnyError> {
        let ShardTask { variant, nodes, stray_percent, network, seed, games } = self;
        let plan = SelfPlayPlan { variant: variant.read()?, nodes, stray_percent };
        let network = NetworkFile::or_built_in(sent_network(network)?.as_ref());
        Ok(Shard::play(plan, &network, seed, games, stop, &|| {}))
    }
}

/// One game of a match.
#[derive(Serialize, Deserialize)]
pub(crate) struct GameTask {
    variant: SentVariant,
    number: u64,
    round: u64,
    /// The entrant who starts with Black, and the other.
    entrants: [SentEntrant; 2],
    start: SentStart,
    draw_after: Option<usize>,
    adjudication: Adjudication,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
enum SentStart {
    Rule(String),
    /// The round's opening from the book.
    Stones(String),
    /// Left for the node to make, which takes a tenth as long as a short game.
    Balanced {
        seed: u64,
        stones: RangeInclusive<usize>,
        nodes: u64,
        margin: u32,
    },
}

impl GameTask {
    pub(crate) fn new(plan: &MatchPlan, fixture: Fixture) -> Result<GameTask, MatchError> {
        let [first, second] = fixture.seats.map(|seat| SentEntrant::of(&plan.entrants[seat]));
        let start = match &plan.start {
            MatchStart::Rule(rule) => SentStart::Rule(rule.to_string()),
            MatchStart::Book(book) => {
                SentStart::Stones(spaced(book.opening(fixture.round, plan.variant.size())))
            }
            MatchStart::Balanced(Balancer { recipe, seed }) => SentStart::Balanced {
                seed: *seed,
                stones: recipe.stones.clone(),
                nodes: recipe.nodes,
                margin: recipe.margin,
            },
        };
        Ok(GameTask {
            variant: SentVariant::of(plan.variant),
            number: fixture.number,
            round: fixture.round,
            entrants: [first?, second?],
            start,
            draw_after: plan.draw_after,
            adjudication: plan.adjudication,
            seed: plan.seed,
        })
    }

    fn play(self, stop: &Stopwatch) -> Result<Option<MatchGame>, AnyError> {
        let [first, second] = self.entrants.map(SentEntrant::read);
        let mut plan = MatchPlan::new(self.variant.read()?, vec![first?, second?]);
        plan.draw_after = self.draw_after;
        plan.adjudication = self.adjudication;
        plan.seed = self.seed;
        let mut fixture =
            Fixture { number: self.number, round: self.round, encounter: 0, seats: [0, 1] };
        plan.start = match self.start {
            SentStart::Rule(rule) => MatchStart::Rule(rule.parse()?),
            SentStart::Stones(stones) => {
                // The stones are turned already, and round 0 leaves them as they are.
                fixture.round = 0;
                MatchStart::Book(Book::parse(&stones, plan.variant)?)
            }
            SentStart::Balanced { seed, stones, nodes, margin } => {
                let mut recipe = Recipe::default();
                recipe.stones = stones;
                recipe.nodes = nodes;
                recipe.margin = margin;
                MatchStart::Balanced(Balancer { recipe, seed })
            }
        };
        Ok(Runner { stop: stop.clone(), ..Runner::default() }.play_alone(&plan, fixture)?)
    }
}

#[derive(Serialize, Deserialize)]
struct SentEntrant {
    name: String,
    kind: SentKind,
    network: Option<String>,
    weights: Weights,
    limits: EntrantLimits,
}

#[derive(Serialize, Deserialize)]
enum SentKind {
    BuiltIn(String),
    /// With the checksum of its executable. That is not sent along, for it may need other files.
    Outside(Program, u32),
}

impl SentEntrant {
    fn of(entrant: &Entrant) -> Result<SentEntrant, MatchError> {
        let kind = match &entrant.kind {
            EntrantKind::BuiltIn(player) => SentKind::BuiltIn(player.to_string()),
            EntrantKind::Guest => unreachable!("guests meet by `play_guests`"),
            EntrantKind::Outside(program) => {
                // A task runs in a scratch folder, where relative paths would lead nowhere.
                let folder = program.folder.as_deref().unwrap_or(Path::new("."));
                let folder =
                    Some(path::absolute(folder).map_err(|why| MatchError::file(folder, why))?);
                SentKind::Outside(Program { folder, ..program.clone() }, program.checksum()?)
            }
        };
        Ok(SentEntrant {
            name: entrant.name.clone(),
            kind,
            network: entrant.network.as_ref().map(network_name),
            weights: entrant.weights.clone(),
            limits: entrant.limits.clone(),
        })
    }

    fn read(self) -> Result<Entrant, AnyError> {
        let SentEntrant { name, kind, network, weights, limits } = self;
        let kind = match kind {
            SentKind::BuiltIn(player) => EntrantKind::BuiltIn(player.parse()?),
            SentKind::Outside(program, checksum) if program.checksum()? == checksum => {
                EntrantKind::Outside(program)
            }
            SentKind::Outside(program, _) => {
                return Err(
                    MatchError::file(&program.path, "this node has another build of it").into()
                );
            }
        };
        Ok(Entrant { name, kind, network: sent_network(network)?, weights, limits })
    }
}

#[derive(Serialize, Deserialize)]
struct SentVariant {
    rule: String,
    size: String,
    connect: usize,
}

impl SentVariant {
    fn of(variant: Variant) -> SentVariant {
        SentVariant {
            rule: variant.rule().to_string(),
            size: variant.size().to_string(),
            connect: variant.connect(),
        }
    }

    fn read(&self) -> Result<Variant, AnyError> {
        Ok(Variant::new(self.rule.parse::<Variant>()?.rule(), self.size.parse()?, self.connect)?)
    }
}

/// The name under which a network's file lies in the task's folder.
pub(crate) fn network_name(file: &NetworkFile) -> String {
    format!("{:08x}.bin", file.network().checksum())
}

fn sent_network(name: Option<String>) -> Result<Option<NetworkFile>, AnyError> {
    let Some(name) = name else { return Ok(None) };
    let file = NetworkFile::read(Path::new(&name))?;
    if network_name(&file) != name {
        return Err("a network's file was changed while it was in use".into());
    }
    Ok(Some(file))
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Rule, Size};

    use super::*;

    fn entrant(name: &str) -> Entrant {
        let mut entrant =
            Entrant::new(name.to_owned(), EntrantKind::BuiltIn(name.parse().unwrap()));
        entrant.limits.nodes = Some(200);
        entrant.limits.memory = 2 << 20;
        entrant
    }

    #[test]
    fn a_sent_game_goes_as_it_would_here() {
        let mut weighted = entrant("experience:1");
        weighted.weights = Weights::from_toml("edge = 1000").unwrap();
        let variant = Variant::new(Rule::Standard, Size::new(11, 9).unwrap(), 5).unwrap();
        let mut plan =
            MatchPlan::new(variant, vec![entrant("engine:7"), weighted, entrant("engine:10")]);
        plan.start = MatchStart::Book(Book::parse("c3 d5\nb2 f4 e6", variant).unwrap());
        plan.adjudication.draw = Some("5000,1,8".parse().unwrap());
        plan.draw_after = Some(12);
        plan.seed = 7;
        for seats in [[1, 0], [0, 2]] {
            let fixture = Fixture { number: 22, round: 5, encounter: 1, seats };
            let input = TaskInput::Game(Box::new(GameTask::new(&plan, fixture).unwrap()));
            let output = perform(&serde_json::to_string(&input).unwrap(), &Stopwatch::start());
            let there: MatchGame = serde_json::from_slice(&output.unwrap()).unwrap();
            let here = Runner::default().play_alone(&plan, fixture).unwrap().unwrap();
            assert_eq!(there.moves, here.moves);
            assert_eq!((there.number, there.black, there.detail), (22, here.black, here.detail));
        }
    }
}
