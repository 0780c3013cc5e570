//! The opening policy: who decides for a player under an opening rule.

use narabe_engine::Timer;
use narabe_engine::opening::{Balanced, Recipe, decide, generate};
use narabe_rules::opening::{Action, Choice, Opening};
use narabe_rules::{Phrase, Variant, phrase};

use crate::computer::request;
use crate::{Computer, Method, Opponent, Player, ThinkLimits};

impl Player {
    /// Who decides for this player under an opening rule. The classic players know nothing of even
    /// positions or of choosing sides, so the engine at its usual level opens for them.
    pub fn opener(self) -> Player {
        if self.method() == Method::Engine { self } else { Method::Engine.usual() }
    }
}

impl Opponent {
    /// The built-in player that thinks for it, unless it is a person. For an outside engine that is
    /// only under an opening rule, since the protocol has commands for few of those.
    pub fn built_in(self) -> Option<Player> {
        self.player().or(self.outside().map(|_| Method::Engine.strongest()))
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

/// An action as something to do: `swap and take black`.
pub fn advice(opening: &Opening, action: Action) -> Phrase {
    let held = opening.side_of(opening.actor());
    match action {
        Action::Place(point) => phrase!(
            "advice.place",
            "place {side} on {point}",
            side = opening.game().to_move(),
            point
        ),
        Action::Choose(Choice::Swap) => {
            phrase!("advice.swap", "swap and take {side}", side = held.opponent())
        }
        Action::Choose(Choice::Stay) => phrase!("advice.stay", "stay {side}", side = held),
        Action::Choose(Choice::AddTwo) => phrase!("advice.add-two", "add two stones"),
        Action::Choose(Choice::OfferTen) => phrase!("advice.offer-ten", "offer ten fifth moves"),
        Action::Name(n) => phrase!("advice.name", "name {n} fifth {n|move|moves}", n),
        Action::Offer(point) => phrase!("advice.offer", "offer {point}", point),
        Action::Keep(point) => phrase!("advice.keep", "keep {point}", point),
    }
}
