//! The opening policy: who decides for a player under an opening rule.

use narabe_engine::Timer;
use narabe_engine::opening::{Balanced, Recipe, decide, generate};
use narabe_rules::Variant;
use narabe_rules::opening::{Action, Opening};

use crate::computer::request;
use crate::{Computer, Method, Player, ThinkLimits};

impl Player {
    /// Who decides for this player under an opening rule. The classic players know nothing of even
    /// positions or of choosing sides, so the engine at its usual level opens for them.
    pub fn opener(self) -> Player {
        if self.method() == Method::Engine { self } else { Method::Engine.usual() }
    }
}

impl Computer {
    /// The actor's whole turn under an opening rule, as the player's [opener](Player::opener)
    /// takes it.
    pub fn open(
        &mut self,
        player: Player,
        opening: &Opening,
        limits: &ThinkLimits,
        timer: &dyn Timer,
    ) -> Vec<Action> {
        let request = request(player.opener(), limits);
        let actor = opening.actor();
        let mut opening = opening.clone();
        let mut actions = Vec::new();
        while opening.actor() == actor
            && let Some(action) = decide(self.engine(), &opening, &request, timer)
            && opening.act(action).is_ok()
        {
            actions.push(action);
        }
        actions
    }

    /// The opening of this seed that the engine finds about even. There is none if the timer is
    /// stopped, or in a game that one side always wins.
    pub fn balanced_opening(
        &mut self,
        variant: Variant,
        recipe: &Recipe,
        seed: u64,
        timer: &dyn Timer,
    ) -> Option<Balanced> {
        generate(self.engine(), variant, recipe, seed, timer)
    }
}
