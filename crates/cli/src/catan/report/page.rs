//! The report as text: the verdict first, then the figures behind it.

use catan_tracker::{Game, Player, Total};

use super::Judged;
use crate::catan::verdict::{self, signed};
use crate::report::text::{Page, counted, listed, percent, table};

const KEY: &str = "Blessedness is received / owed. The dice, the robber and thieves add up to \
    received - owed. \"At most\" and \"at least\" are the chances that fair dice produce so little, \
    or so much, with the same buildings.";

pub fn game(judged: &Judged) -> Page {
    figures(lead(judged, "game"), judged)
}

pub fn season(games: &[Judged], pooled: &Judged) -> Page {
    let mut page = lead(pooled, "season");
    for (number, Judged { label, game, dice }) in (1..).zip(games) {
        let label = label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
        let (rolls, statistic) =
            (counted(game.rolls(), "roll"), dice.statistic().unwrap_or_default());
        page = page.say(format!("Game {number}{label}: {rolls}. {statistic}"));
        if !game.players().is_empty() {
            page = page.block(luck_table(game));
        }
    }
    figures(page.say(format!("All {}, pooled:", counted(games.len() as u64, "game"))), pooled)
}

fn lead(Judged { game, dice, .. }: &Judged, span: &str) -> Page {
    let only_rolls = game.players().is_empty() && game.rolls() > 0;
    let players = if only_rolls { Vec::new() } else { verdict::paragraphs(game, span) };
    players.into_iter().chain(dice.verdict()).fold(Page::default(), Page::say)
}

fn figures(mut page: Page, Judged { game, dice, .. }: &Judged) -> Page {
    if !game.players().is_empty() {
        page = page.block(luck_table(game)).block(cards_table(game)).say(KEY);
    }
    let thefts: Vec<_> = game.players().iter().filter_map(thefts).collect();
    if !thefts.is_empty() {
        page = page.say("Who robbed whom:").block(thefts.join("\n"));
    }
    if let Some(statistic) = dice.statistic() {
        let droughts = Total::ALL.map(|total| game.drought(total).to_string());
        page = page.block(dice.table(&[("drought", droughts)]));
        page = page
            .say(format!("{statistic} A drought is the longest run of rolls without that number."));
    }
    page
}

fn luck_table(game: &Game) -> String {
    let header =
        ["player", "blessedness", "received", "owed", "dice", "robber", "thieves", "dice were"];
    let rows = game.players().iter().zip(game.luck()).map(|(player, luck)| {
        let split = player.split();
        vec![
            player.name().to_owned(),
            verdict::blessedness(player.blessedness()),
            player.received().to_string(),
            format!("{:.1}", player.owed()),
            signed(split.dice, 1),
            signed(split.robber as f64, 0),
            signed(split.thieves as f64, 0),
            luck.map_or("-".to_owned(), verdict::rarity),
        ]
    });
    table(1, header, rows)
}

fn cards_table(game: &Game) -> String {
    let header =
        ["player", "produced", "at most", "at least", "blocked", "stole", "stolen", "discarded"];
    let rows = game.players().iter().map(|player| {
        let tails = player.tails();
        let lead = [player.name().to_owned(), player.produced().to_string()];
        let chances = [tails.at_most, tails.at_least].map(|chance| percent(chance, 1));
        let cards = [player.blocked(), player.stole(), player.stolen(), player.discarded()];
        [&lead[..], &chances, &cards.map(|cards| cards.to_string())].concat()
    });
    table(1, header, rows)
}

fn thefts(thief: &Player) -> Option<String> {
    let victims = thief.victims().map(|(victim, cards)| format!("{cards} from {victim}"));
    (thief.stole() > 0).then(|| format!("  {} took {}", thief.name(), listed(victims)))
}
