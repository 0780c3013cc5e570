//! The gating match: a new network against the best one, in every game of the mix.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use narabe_arena::{
    Balancer, Entrant, EntrantKind, MatchJournal, MatchPlan, MatchStart, NetworkFile, Results,
    Sprt, Standings,
};
use narabe_dispatch::Dispatcher;
use narabe_players::Method;
use narabe_rules::Variant;

use crate::card::{GatingMatch, MoveLimit, pooled};
use crate::mix;

/// Each player's memory, in bytes.
const MEMORY: u64 = 32 << 20;
/// A game is drawn at so many stones.
const STONES: usize = 130;
/// The pairs of games between two looks at the SPRT: at least one whole mix, and enough to keep
/// each job busy in the rarest game.
const PAIRS_PER_ROUND: u64 = 50;
const PAIRS_PER_JOB: u64 = 16;

/// What a new network must pass.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Gate {
    /// The bounds of the SPRT, as narabe match takes them
    #[arg(long, default_value = "0,15", allow_hyphen_values = true)]
    sprt: Sprt,
    /// The milliseconds for a move in the SPRT
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    match_millis: u32,
    /// The nodes for a move, in place of a time. That is fair only between equally fast networks,
    /// but a busy machine cannot sway it
    #[arg(long, conflicts_with = "match_millis", value_parser = clap::value_parser!(u32).range(1..))]
    match_nodes: Option<u32>,
    /// About the most games of the SPRT. A network that is still undecided then is rejected
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    match_games: u32,
}

/// One match at the gate.
pub(crate) struct Challenge<'a> {
    pub(crate) new: NetworkFile,
    pub(crate) best: NetworkFile,
    /// Where each game of the mix has its journal.
    pub(crate) folder: &'a Path,
    pub(crate) seed: u64,
    pub(crate) dispatcher: &'a Dispatcher,
    pub(crate) jobs: usize,
}

impl Gate {
    /// Plays the match, or what is left of it. It goes round the mix, so that every look at the
    /// SPRT sees each game in its share.
    pub(crate) fn play(&self, challenge: &Challenge) -> anyhow::Result<GatingMatch> {
        let most = u64::from(self.match_games.div_ceil(2));
        let round = PAIRS_PER_ROUND.max(PAIRS_PER_JOB * challenge.jobs as u64);
        let mut pairs = 0;
        loop {
            pairs = most.min(pairs + round);
            let play = |(variant, pairs)| Ok((variant, self.play_in(variant, pairs, challenge)?));
            let results = mix::shares(pairs).into_iter().map(play);
            let results = results.collect::<anyhow::Result<Vec<_>>>()?;
            if pairs == most || self.sprt.verdict(pooled(&results).pairs).is_some() {
                return Ok(GatingMatch::of(&results, self.sprt, self.limit()));
            }
        }
    }

    fn limit(&self) -> MoveLimit {
        self.match_nodes.map_or(MoveLimit::Millis(self.match_millis), MoveLimit::Nodes)
    }

    /// Brings one game's journal up to so many pairs, and gives the new network's results.
    fn play_in(
        &self,
        variant: Variant,
        pairs: u64,
        challenge: &Challenge,
    ) -> anyhow::Result<Results> {
        let entrants =
            vec![self.entrant("new", &challenge.new), self.entrant("best", &challenge.best)];
        let mut plan = MatchPlan::new(variant, entrants);
        plan.games = 2 * pairs;
        plan.seed = challenge.seed;
        plan.start = MatchStart::Balanced(Balancer { seed: plan.seed, ..Balancer::default() });
        plan.draw_after = Some(STONES);
        let mut standings = Standings::new(&plan)?;
        let path = challenge.folder.join(format!("match-{}.jsonl", mix::name(variant)));
        let mut journal = MatchJournal::open(&path, &mut standings)?;
        let mut saved = Ok(());
        challenge.dispatcher.runner(challenge.jobs).run(&mut standings, &mut |_, game| {
            saved = journal.write(game);
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        saved?;
        Ok(standings.encounters()[0].all)
    }

    fn entrant(&self, name: &str, network: &NetworkFile) -> Entrant {
        let kind = EntrantKind::BuiltIn(Method::Engine.strongest());
        let mut entrant = Entrant::new(name.to_owned(), kind);
        entrant.network = Some(network.clone());
        entrant.limits.memory = MEMORY;
        match self.limit() {
            MoveLimit::Nodes(nodes) => entrant.limits.nodes = Some(nodes.into()),
            MoveLimit::Millis(ms) => entrant.limits.time = Some(Duration::from_millis(ms.into())),
        }
        entrant
    }
}
