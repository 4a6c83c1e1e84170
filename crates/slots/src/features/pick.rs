//! A pick bonus. The whole board is dealt before the first choice, and only opened tiles are told of until it ends.

use std::sync::Arc;

use super::pick_stops::Stops;
use super::{BonusStart, bonus};
use crate::limits::MAX_PRIZES;
use crate::{
    CellSet, Choice, Feature, FeatureSheet, Footprint, Opened, Outcome, Prize, Round, Rules, Settings,
    SlotAction, SlotEvent, SymbolId, Tile,
};

/// The settings of a pick. Where its methods take `opened`, that is how many of each of `tiles` are open.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// The symbols that start it, unless only prizes do.
    pub start: Option<BonusStart>,
    /// What the board is made of.
    pub tiles: Vec<Tile>,
    /// The most tiles that are opened.
    pub picks: Option<u8>,
    /// If set, it ends when one kind of tile has been opened this often, and gives that prize alone, once.
    pub matches: Option<u8>,
    /// Whether the player may stop after any tile.
    pub collect: bool,
    /// Whether default play collects where that is worst, instead of where it is best.
    pub plays_worst: bool,
    stops: Arc<Stops>,
}

impl Pick {
    /// Its name in a file.
    pub const ID: &'static str = "pick";
    /// Metric: how often it started.
    pub const STARTS: &'static str = "pick.starts";
    /// Metric: the credits that it paid.
    pub const CREDITS: &'static str = "pick.credits";
    /// Memory: each position's index into `tiles`.
    const BOARD: &'static str = "pick.board";
    /// Memory: the open positions, in the order that they were picked.
    const OPEN: &'static str = "pick.open";
    pub(crate) const FIELDS: &'static [&'static str] =
        &["symbol", "trigger", "tiles", "picks", "matches", "collect"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let (start, collect) = (BonusStart::read(settings), settings.flag("collect", false));
        let picks = settings.whole("picks", 1..=MAX_PRIZES as u64, 0);
        let matches = settings.whole("matches", 2..=MAX_PRIZES as u64, 0);
        let node =
            settings.required("tiles", r#"[{ "value": 2, "count": 8 }, { "value": 10, "count": 4 }]"#)?;
        let tiles = settings.each(node, "\"tiles\"", 1..=MAX_PRIZES, |settings, item| {
            let (prize, mut tile) =
                (settings.prize(item, &["count", "ends", "busts"]), settings.within(item));
            let count = tile.whole("count", 1..=MAX_PRIZES as u64, 1);
            let (ends, busts) = (tile.flag("ends", false), tile.flag("busts", false));
            Some(Tile { prize: prize?, count: count? as u8, ends: ends?, busts: busts? })
        })?;
        let [picks, matches] =
            [picks?, matches?].map(|number| Some(number as u8).filter(|&number| number > 0));
        let has_end = matches.is_some() || tiles.iter().any(|tile| tile.ends || tile.busts);
        let mut pick = Self {
            start: start?,
            tiles,
            picks: picks.or((!has_end).then_some(1)),
            matches,
            collect: collect?,
            plays_worst: false,
            stops: Arc::default(),
        };
        if let Some((message, fix)) = pick.fault() {
            return settings.refuse(&message, fix);
        }
        if pick.collect {
            let too_many = "this board has too many positions to work out when to collect";
            pick.stops = Arc::new(Stops::of(&pick).or_else(|| {
                settings
                    .refuse(too_many, "use fewer kinds of tile, with a \"count\" each, or fewer \"picks\"")
            })?);
        }
        Some(Arc::new(pick))
    }

    fn fault(&self) -> Option<(String, &'static str)> {
        let any = |test: fn(&Tile) -> bool| self.tiles.iter().any(test);
        let ends_otherwise = self.picks.is_some() || self.collect || any(|tile| tile.ends || tile.busts);
        let (size, most) = (self.size(), self.tiles.iter().map(|tile| tile.count).max().unwrap_or(0));
        Some(match self.matches {
            _ if !(2..=MAX_PRIZES).contains(&size) => (
                format!("a board has 2 to {MAX_PRIZES} tiles, and this one has {size}"),
                "change their counts",
            ),
            _ if self.picks.is_some_and(|picks| usize::from(picks) > size) => {
                (format!("there are more \"picks\" than the board's {size} tiles"), "lower them")
            }
            Some(_) if ends_otherwise => (
                "\"matches\" cannot go with \"picks\", \"collect\", or a tile that ends or busts".into(),
                "keep one way for the pick to end",
            ),
            Some(matches) if matches > most => {
                (format!("no tile has the {matches} copies that a match needs"), "raise a \"count\"")
            }
            _ if self.collect && any(|tile| !tile.prize.is_only_credits()) => (
                "with \"collect\", tiles can hold only values and jackpots".into(),
                "take the spins and bonuses off the board, or remove \"collect\"",
            ),
            _ if any(|tile| tile.busts && tile.prize != Prize::default()) => {
                ("a tile that busts gives nothing, so it cannot have a prize".into(), "remove its prize")
            }
            _ => return None,
        })
    }

    /// How many positions the board has.
    pub fn size(&self) -> usize {
        self.tiles.iter().map(|tile| usize::from(tile.count)).sum()
    }

    /// Whether the rules end the pick here.
    pub fn is_over(&self, opened: &[u8]) -> bool {
        let stops_it = |(tile, &times): (&Tile, &u8)| {
            times > 0 && (tile.ends || tile.busts || self.matches == Some(times))
        };
        let total: usize = opened.iter().copied().map(usize::from).sum();
        total >= self.picks.map_or(self.size(), usize::from) || self.tiles.iter().zip(opened).any(stops_it)
    }

    /// What it gives if it ends here: each prize once for each time that it is won.
    pub fn winnings<'a>(&'a self, opened: &'a [u8]) -> impl Iterator<Item = &'a Prize> {
        let is_bust = self.tiles.iter().zip(opened).any(|(tile, &times)| tile.busts && times > 0);
        self.tiles.iter().zip(opened).flat_map(move |(tile, &times)| {
            let won = self.matches.map_or(times, |matches| u8::from(times == matches));
            std::iter::repeat_n(&tile.prize, if is_bust { 0 } else { won.into() })
        })
    }

    /// Whether default play collects here.
    pub fn collects(&self, opened: &[u8]) -> bool {
        self.stops.collects(opened, self.plays_worst)
    }

    fn count(&self, open_tiles: impl Iterator<Item = usize>) -> Vec<u8> {
        let mut opened = vec![0; self.tiles.len()];
        open_tiles.for_each(|tile| opened[tile] += 1);
        opened
    }

    fn opened(outcome: &Outcome) -> impl Iterator<Item = Opened> + '_ {
        let board = outcome.recall_list(Self::BOARD);
        let open = outcome.recall_list(Self::OPEN).iter();
        open.map(|&index| Opened { index: index.into(), tile: board[usize::from(index)].into() })
    }
}

impl Feature for Pick {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        FeatureSheet::Pick {
            start: self.start.map(|start| start.sheet(rules)),
            tiles: self.tiles.clone(),
            picks: self.picks,
            matches: self.matches,
            collect: self.collect,
        }
    }

    fn trigger_symbol(&self) -> Option<SymbolId> {
        self.start.map(|start| start.symbol)
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::of_bonus(self.start).giving(self.tiles.iter().map(|tile| &tile.prize))
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS, Self::CREDITS]
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        bonus::start_if_shown(self.start, Self::ID, round);
    }

    fn play_bonus(&self, round: &mut Round<'_>, cells: CellSet) {
        bonus::begin(Self::ID, Self::STARTS, round, cells);
        let copies = |(index, tile): (u8, &Tile)| std::iter::repeat_n(index, tile.count.into());
        let mut board: Vec<u8> = (0..).zip(&self.tiles).flat_map(copies).collect();
        round.dice().shuffle(&mut board);
        round.remember_list(Self::BOARD, board);
        round.remember_list(Self::OPEN, Vec::new());
        round.ask(Self::ID);
    }

    fn choice(&self, outcome: &Outcome) -> Option<Choice> {
        let open = outcome.recall_list(Self::OPEN);
        let closed = (0..self.size() as u8).filter(|index| !open.contains(index)).map(u32::from);
        let mut choice = Choice::new(Self::ID, closed.collect());
        (choice.can_collect, choice.opened) =
            (self.collect && !open.is_empty(), Self::opened(outcome).collect());
        Some(choice)
    }

    fn default_action(&self, choice: &Choice) -> Option<SlotAction> {
        let collects = || self.collects(&self.count(choice.opened.iter().map(|open| open.tile as usize)));
        if choice.can_collect && collects() { Some(SlotAction::Collect) } else { choice.actions().next() }
    }

    fn chosen(&self, round: &mut Round<'_>, action: SlotAction) {
        if let SlotAction::Pick { index } = action {
            round.remember_list(
                Self::OPEN,
                [round.outcome().recall_list(Self::OPEN), &[index as u8]].concat(),
            );
            round.emit(|round| SlotEvent::Chosen {
                feature: Self::ID.into(),
                index,
                tile: Self::opened(round.outcome()).last().map(|open| open.tile),
            });
        }
        let opened = self.count(Self::opened(round.outcome()).map(|open| open.tile as usize));
        if action != SlotAction::Collect && !self.is_over(&opened) {
            return round.ask(Self::ID);
        }
        for prize in self.winnings(&opened).filter(|&prize| *prize != Prize::default()) {
            let credits = round.give(Self::ID, prize);
            round.count_up(Self::CREDITS, credits);
        }
        round.emit(|round| SlotEvent::BonusEnded {
            feature: Self::ID.into(),
            board: Some(round.outcome().recall_list(Self::BOARD).to_vec()),
        });
    }

    fn redraw_hidden(&self, round: &mut Round<'_>) {
        let mut board = round.outcome().recall_list(Self::BOARD).to_vec();
        let open = round.outcome().recall_list(Self::OPEN);
        let closed: Vec<usize> = (0..board.len()).filter(|&index| !open.contains(&(index as u8))).collect();
        let mut hidden: Vec<u8> = closed.iter().map(|&index| board[index]).collect();
        round.dice().shuffle(&mut hidden);
        closed.into_iter().zip(hidden).for_each(|(index, tile)| board[index] = tile);
        round.remember_list(Self::BOARD, board);
    }
}
